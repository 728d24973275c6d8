package mcp

import (
	"context"
	"fmt"

	"jarvis/adapters/mcp/render"
	"jarvis/app/ask"
	"jarvis/app/explore"
	"jarvis/app/overview"
	"jarvis/app/search"
	"jarvis/domain"
	"jarvis/domain/repomap"
)

// searchTools find code from text.
var searchTools = []*tool{{
	name: "explore",
	description: `Start here: one call replaces a grep and several file reads. "Cart.total" gives its source, callers, callees and tests; "A ->` +
		` B" the call path; a path its outline and users; a URL, path:line, stack trace, error message, issue or question the code behind it. ` +
		"Like all of jarvis's tools, it needs no set-up and sees every edit on disk.",
	groups: []string{groupCore},
	params: textParams(
		param{name: "query", typ: typeString, required: true},
		budgetParam.withDefault(2000).withFlag("fit this many `tokens`"),
	),
	alwaysLoad: true,
	command: &Command{
		Use:     "explore <symbols, place, trace, message or question>...",
		Short:   "Show the source that a query is about, with its callers, callees and tests",
		Example: "  jarvis explore Cart.total\n  jarvis explore 'checkout -> Tax.rate'\n  jarvis explore 'where is retry handled'",
	},
	action: using(explore.New, func(ctx context.Context, explorer *explore.Explorer, args *arguments) (render.Reply, error) {
		show := func(r *explore.Result) render.Reply {
			for i := range r.Sections {
				r.Sections[i].Rest = args.advise(r.Sections[i].Rest)
			}
			return render.Explored(r, args.room())
		}
		return replying(show)(explorer.Explore(ctx, args.repo(), args.text("query"), args.room()))
	}),
}, {
	name: "searchCode",
	description: "Indexed grep over every text file, declarations first. Use it for strings, comments and config; for a symbol's uses prefer findReferences. " +
		`Zoekt syntax: regexes, "a phrase", file:\.go$, -file:test, lang:python, case:yes, sym:Name, a or b. repo "*" searches all repositories.`,
	groups: []string{groupCore, groupJarvis},
	params: listParams(
		param{name: "query", typ: typeString, required: true},
		param{name: "literal", typ: typeBoolean, about: "Take the query as exact text", short: "F", flag: "take the query as plain text"},
		param{name: "context", typ: typeInteger, max: search.MaxContext, about: "Lines around each hit", short: "C", flag: "show this many lines around each hit"},
	),
	asksRemote: true,
	command: &Command{
		Use: "grep <query>", Short: "Search the text of the repository",
		Long: `Search the text of the repository, in Zoekt's syntax: regular expressions, with
filters such as file:, lang:, case: and sym:. A query that does not parse is
searched literally.`,
		Example: "  jarvis grep 'file:\\.go$ Timeout'\n  jarvis grep -F 'a or b' --repo '*'",
	},
	action: using(search.New, func(ctx context.Context, searcher *search.Service, args *arguments) (render.Reply, error) {
		window := args.window()
		req := search.Request{
			Repo: args.repo(), Also: args.others, Query: args.text("query"), Literal: args.flag("literal"),
			Context: args.number("context"), Offset: window.Offset, Limit: window.Limit,
		}
		args.others = nil
		result, err := searcher.Code(ctx, req)
		if err != nil {
			return render.Reply{}, err
		}
		if !args.limited && trimContext(result.Hits) {
			result.Notes = append(result.Notes, "some context was cut to fit; pass limit to get all of it")
		}
		return render.Hits(req, result), nil
	}),
}, {
	name: "semanticSearch",
	description: `Finds code by what it does when you know no name to grep for, e.g. "where are failed requests retried". Ranked declarations ` +
		"with their source.",
	groups: []string{groupJarvis},
	params: []param{
		{name: "query", typ: typeString, required: true},
		repoParam, formatParam, cursorParam, limitParam.withDefault(10).withFlag("list this many declarations"),
	},
	fallback: "searchCode",
	command: &Command{
		Use: "ask <question>...", Short: "Find code by what it does, in plain words",
		Long:    "Find the declarations that best match a question. Without an embedding model, use the words that the code would.",
		Example: "  jarvis ask 'where are failed requests retried'",
	},
	action: using(ask.New, func(ctx context.Context, asker *ask.Service, args *arguments) (render.Reply, error) {
		return replying(render.Found)(asker.Search(ctx, ask.Request{Repo: args.repo(), Query: args.text("query"), Window: args.window()}))
	}),
}, {
	name:        "search_symbol",
	description: `Declarations whose name holds a text, e.g. "retry", in any case, best first. Unlike grep, no uses or comments.`,
	groups:      []string{groupLarkx},
	params:      textListParams(param{name: "name", typ: typeString, required: true}),
	fallback:    "searchCode",
	command: &Command{
		Use: "search <name>", Map: true, Short: "Find symbols by a part of their name",
		Example: "  jarvis search total\n  jarvis search Cart.tot",
	},
	action: using(overview.New, func(ctx context.Context, overviews *overview.Service, args *arguments) (render.Reply, error) {
		return replying(symbolMatches)(overviews.Search(ctx, args.repo(), args.text("name"), args.window()))
	}),
}}

func symbolMatches(m *overview.Matches) render.Reply {
	const maxNameBytes = 200
	none := fmt.Sprintf("No symbol's name holds %q; searchCode searches all text.", domain.Clip(m.Text, maxNameBytes))
	return render.Matches(m.Matches, m.Page, m.Freshness, m.Notes, none, func(s *repomap.Match) (string, any) {
		name := domain.Clip(s.Name, maxNameBytes)
		line := fmt.Sprintf("%s@%d %s (%s)", name, s.Line, s.Path, s.Kind)
		if s.Owner != "" {
			line += " in " + s.Owner
		}
		return line, struct {
			Name  string `json:"name"`
			Owner string `json:"owner,omitempty"`
			Kind  string `json:"kind"`
			Path  string `json:"path"`
			Line  int32  `json:"lineNumber"`
		}{name, s.Owner, s.Kind, s.Path, s.Line}
	})
}

// trimContext drops the outer lines around each hit that would not fit the budget
// even alone, and reports whether it dropped any.
func trimContext(hits []search.Hit) (trimmed bool) {
	const perSide = budget / 3
	fitting := func(n int, line func(int) string) int {
		for i, size := 0, 0; i < n; i++ {
			if size += len(line(i)) + len(`  12345- `); size > perSide {
				trimmed = true
				return i
			}
		}
		return n
	}
	for i := range hits {
		h := &hits[i]
		h.Before = h.Before[len(h.Before)-fitting(len(h.Before), func(n int) string { return h.Before[len(h.Before)-1-n] }):]
		h.After = h.After[:fitting(len(h.After), func(n int) string { return h.After[n] })]
	}
	return trimmed
}
