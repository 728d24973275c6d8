package mcp

import (
	"context"

	"jarvis/adapters/mcp/render"
	"jarvis/app/search"
)

var searchCode = tool{
	name: "searchCode",
	description: "Indexed grep over every text file, declarations first. Use it for strings, comments and config; for a symbol's uses prefer findReferences. " +
		`Zoekt syntax: regexes, "a phrase", file:\.go$, -file:test, lang:python, case:yes, sym:Name, a or b. repo "*" searches all repositories.`,
	groups: []string{groupCore, groupJarvis},
	params: listParams(
		param{name: "query", typ: typeString, required: true},
		param{name: "literal", typ: typeBoolean, about: "Take the query as exact text"},
		param{name: "context", typ: typeInteger, max: search.MaxContext, about: "Lines around each hit"},
	),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		window := args.window()
		req := search.Request{
			Repo: args.repo(), Query: args.text("query"), Literal: args.flag("literal"),
			Context: args.number("context"), Offset: window.Offset, Limit: window.Limit,
		}
		result, err := uses.Search.Code(ctx, req)
		if err != nil {
			return render.Reply{}, err
		}
		if !args.limited && trimContext(result.Hits) {
			result.Notes = append(result.Notes, "some context was cut to fit; pass limit to get all of it")
		}
		return render.Hits(req, result), nil
	},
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
