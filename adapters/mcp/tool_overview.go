package mcp

import (
	"context"

	"jarvis/adapters/mcp/render"
	"jarvis/app/overview"
	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/repomap"
)

// outlineTokens is the budget of an outline that was given none.
const outlineTokens = 2000

var (
	filepathParam     = param{name: "filepath", typ: typeString, required: true}
	omitInternalParam = param{name: "omit_internal", typ: typeBoolean}
	outlineOrders     = [...]repomap.Order{domain.Unset: repomap.ByPart, domain.On: repomap.ByRank, domain.Off: repomap.ByPath}
)

func (a *arguments) fileRequest() overview.FileRequest {
	return overview.FileRequest{Repo: a.repo(), Path: a.text(filepathParam.name), Window: a.window()}
}

var getProjectIndex = tool{
	name: "get_project_index",
	description: "A map in place of ls and grep: the main folders and files (e.g. of folder src/api), most central first, in 2,000 tokens. " +
		"Levels: 1 paths, 2 names, 3 signatures, 4 summaries.",
	groups: []string{groupLarkx},
	params: textListParams(
		param{name: "level", typ: typeInteger, min: repomap.LevelPaths, max: repomap.LevelSummaries, fallback: repomap.LevelNames},
		param{name: "folder", typ: typeString}, param{name: "rank", typ: typeBoolean},
		param{name: "expand", typ: typeStrings}, omitInternalParam, budgetParam,
	),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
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
		return replying(render.ProjectIndex)(uses.Overview.Outline(ctx, req))
	},
}

var getFileSummary = tool{
	name:        "get_file_summary",
	description: "One file's summary, signatures and imports (e.g. login.ts), cheaper than grep or reading it; with its source if short.",
	groups:      []string{groupLarkx},
	params: textListParams(filepathParam, omitInternalParam, param{
		name: "inline", typ: typeString, fallback: string(overview.InlineAuto),
		enum: []string{string(overview.InlineAuto), string(overview.InlineAlways), string(overview.InlineNever)},
	}),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		req := args.fileRequest()
		if !args.limited {
			req.Window.Limit = page.MaxLimit // lines are short, so the budget decides
		}
		return replying(render.FileSummary)(uses.Overview.File(ctx, req, args.flag(omitInternalParam.name), overview.Inline(args.text("inline"))))
	},
}

var searchSymbol = tool{
	name:        "search_symbol",
	description: `Declarations whose name holds a text, e.g. "retry", in any case, best first. Unlike grep, no uses or comments.`,
	groups:      []string{groupLarkx},
	params:      textListParams(param{name: "name", typ: typeString, required: true}),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		return replying(render.Matches)(uses.Overview.Search(ctx, args.repo(), args.text("name"), args.window()))
	},
}

var getImpact = tool{
	name:        "get_impact",
	description: "The files that import a file (e.g. src/cart.ts) or use its symbols, also by aliases and re-exports that grep misses.",
	groups:      []string{groupLarkx},
	params:      textListParams(filepathParam, depthParam),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		return replying(render.Impact)(uses.Overview.Impact(ctx, args.fileRequest(), args.number(depthParam.name)))
	},
}

var getCallChain = tool{
	name:        "get_call_chain",
	description: "The names of the callers and callees of a function, e.g. Cart.total; unlike grep, not of its namesakes.",
	groups:      []string{groupLarkx},
	params:      textListParams(param{name: symbolParam.name, typ: typeString, required: true}, depthParam),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		return replying(render.Chain)(uses.Navigator.Chain(ctx, args.symbolRequest(), args.number(depthParam.name)))
	},
}

var listRoutes = tool{
	name:   "routes",
	params: textListParams(param{name: "filter", typ: typeString}, param{name: "requests", typ: typeBoolean}),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		req := overview.RoutesRequest{Repo: args.repo(), Filter: args.text("filter"), Untied: args.flag("requests"), Window: args.window()}
		return replying(render.Routes)(uses.Overview.Routes(ctx, req))
	},
}
