package mcp

import (
	"context"
	"strings"

	"jarvis/adapters/mcp/render"
	"jarvis/app/deadcode"
	"jarvis/app/overview"
	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/repomap"
)

// outlineTokens is the budget of an outline that was given none.
const outlineTokens = 2000

var (
	filepathParam     = param{name: "filepath", typ: typeString, required: true}
	omitInternalParam = param{name: "omit_internal", typ: typeBoolean, flag: "leave out the symbols that are not exported"}
	outlineOrders     = [...]repomap.Order{domain.Unset: repomap.ByPart, domain.On: repomap.ByRank, domain.Off: repomap.ByPath}
)

// mapTools answer about a whole repository, or a file's place in it.
var mapTools = []*tool{{
	name: "get_project_index",
	description: "A map in place of ls and grep: the main folders and files (e.g. of folder src/api), most central first, in 2,000 tokens. " +
		"Levels: 1 paths, 2 names, 3 signatures, 4 summaries.",
	groups: []string{groupLarkx},
	params: textListParams(
		param{name: "level", typ: typeInteger, min: repomap.LevelPaths, max: repomap.LevelSummaries, fallback: repomap.LevelNames, flag: "the level of detail, from 1 to 4"},
		folderParam, param{name: "rank", typ: typeBoolean},
		param{name: "expand", typ: typeStrings, flag: "list the files of this `folder` before any other; repeatable"},
		omitInternalParam, budgetParam.withFlag("fit this many `tokens` (default 2000)"),
		param{name: "file", typ: typeString, unlisted: true, flag: "print the whole entry of this `file`, and its source if it is short"},
	),
	command: &Command{
		Use: "context", Map: true, Short: "Print the outline of the repository, of a folder or of a file",
		Long: `Print one line for each source file, the most central first. To fit the budget, the
least central folders collapse to one line each, unless --limit is given. Level 1 has
paths, 2 adds names and imports, 3 has signatures for names, and 4 adds summaries.`,
		Example:   "  jarvis context\n  jarvis context --folder src/auth --level 4\n  jarvis context --file login.ts",
		Exclusive: [][2]string{{"file", "folder"}, {"file", "budget"}, {"file", "expand"}},
	},
	action: using(overview.New, func(ctx context.Context, overviews *overview.Service, args *arguments) (render.Reply, error) {
		if file := args.text("file"); file != "" {
			return summarizeFile(ctx, overviews, args, file, overview.InlineAuto)
		}
		req := overview.OutlineRequest{
			Repo: args.repo(), Folder: args.text("folder"), Level: args.number("level"), OmitInternal: args.flag(omitInternalParam.name),
			Order: outlineOrders[args.choice("rank")], Expand: args.list("expand"), Window: args.window(),
		}
		if !args.limited && args.cursor == nil {
			room := outlineTokens * page.TokenBytes
			if args.number(budgetParam.name) > 0 {
				room = args.room()
			}
			req.Room = func(o *overview.Outline) int { return room - render.IndexMargin(o, args.notes, room) }
		}
		return replying(render.ProjectIndex)(overviews.Outline(ctx, req))
	}),
}, {
	name:        "get_file_summary",
	description: "One file's summary, signatures and imports (e.g. login.ts), cheaper than grep or reading it; with its source if short.",
	groups:      []string{groupLarkx},
	params: textListParams(filepathParam, omitInternalParam, param{
		name: "inline", typ: typeString, fallback: string(overview.InlineAuto),
		enum: []string{string(overview.InlineAuto), string(overview.InlineAlways), string(overview.InlineNever)},
	}),
	action: using(overview.New, func(ctx context.Context, overviews *overview.Service, args *arguments) (render.Reply, error) {
		return summarizeFile(ctx, overviews, args, args.text(filepathParam.name), overview.Inline(args.text("inline")))
	}),
}, {
	name:        "get_impact",
	description: "The files that import a file (e.g. src/cart.ts) or use its symbols, also by aliases and re-exports that grep misses.",
	groups:      []string{groupLarkx},
	params:      textListParams(filepathParam, depthParam.withFlag("also list what depends on those, to this depth")),
	fallback:    "findReferences",
	command: &Command{
		Use: "impact <file>", Map: true, Short: "List the files that import a file or use its symbols",
		Example: "  jarvis impact src/cart.ts --depth 2",
	},
	action: using(overview.New, func(ctx context.Context, overviews *overview.Service, args *arguments) (render.Reply, error) {
		req := overview.FileRequest{Repo: args.repo(), Path: args.text(filepathParam.name), Window: args.window()}
		return replying(render.Impact)(overviews.Impact(ctx, req, args.number(depthParam.name)))
	}),
}, {
	name: "get_dead_code",
	description: "Files and symbols that no entry point reaches (e.g. in folder src), even if grep finds uses in other dead code. Check before " +
		"deleting.",
	groups: []string{groupLarkx},
	params: textListParams(
		folderParam,
		param{name: "all", typ: typeBoolean, about: "Add test-only and doubtful", flag: "also list what only tests use, and what is doubtful"},
		param{name: "why", typ: typeString, about: "Show what keeps this symbol alive", flag: "show the path that keeps this `symbol` alive"},
		param{name: "fail", typ: typeBoolean, unlisted: true, flag: "exit with 1 if there is dead code"},
	),
	command: &Command{
		Use: "deadcode", Map: true, Short: "List the files and symbols that no entry point reaches",
		Long: `List the files and symbols that no entry point reaches. Entry points are found by
convention and from manifests; add your own under "entryPoints" in .jarvis.json.` + symbolForms,
		Example:   "  jarvis deadcode --all --folder src\n  jarvis deadcode --why Cart.total\n  jarvis deadcode --fail",
		Exclusive: [][2]string{{"why", "fail"}},
	},
	action: using(deadcode.New, func(ctx context.Context, finder *deadcode.Finder, args *arguments) (render.Reply, error) {
		if symbol := args.text("why"); symbol != "" {
			return replying(render.WhyAlive)(finder.Why(ctx, args.repo(), symbol))
		}
		req := deadcode.Request{Repo: args.repo(), Folder: args.text("folder"), All: args.flag("all"), Window: args.window()}
		report, err := finder.List(ctx, req)
		if err != nil {
			return render.Reply{}, err
		}
		return render.DeadCode(report, args.flag("fail")), nil
	}),
}, {
	name:        "routes",
	params:      textListParams(param{name: "filter", typ: typeString}, param{name: "requests", typ: typeBoolean, flag: "list the requests that are tied to no route"}),
	commandOnly: true,
	command: &Command{
		Use: "routes [filter]...", Map: true, Short: "List the application's routes, with their handlers",
		Long:    "List the application's routes, with their handlers. The filter is a part of a route or of its\nhandler's name or file, or a URL.",
		Example: "  jarvis routes /api/items\n  jarvis routes 'GET /api/items/7'\n  jarvis routes --requests",
	},
	action: using(overview.New, func(ctx context.Context, overviews *overview.Service, args *arguments) (render.Reply, error) {
		req := overview.RoutesRequest{Repo: args.repo(), Filter: strings.TrimSpace(args.text("filter")), Untied: args.flag("requests"), Window: args.window()}
		return replying(render.Routes)(overviews.Routes(ctx, req))
	}),
}}

func summarizeFile(ctx context.Context, overviews *overview.Service, args *arguments, path string, inline overview.Inline) (render.Reply, error) {
	req := overview.FileRequest{Repo: args.repo(), Path: path, Window: args.window()}
	if !args.limited {
		req.Window.Limit = page.MaxLimit // lines are short, so the budget decides
	}
	return replying(render.FileSummary)(overviews.File(ctx, req, args.flag(omitInternalParam.name), inline))
}
