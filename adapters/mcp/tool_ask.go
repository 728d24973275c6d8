package mcp

import (
	"context"

	"jarvis/adapters/mcp/render"
	"jarvis/app/ask"
	"jarvis/app/explore"
	"jarvis/domain/page"
)

var semanticSearch = tool{
	name: "semanticSearch",
	description: `Finds code by what it does when you know no name to grep for, e.g. "where are failed requests retried". Ranked declarations ` +
		"with their source.",
	groups: []string{groupJarvis},
	params: []param{
		{name: "query", typ: typeString, required: true},
		repoParam, formatParam, cursorParam,
		{name: limitParam.name, typ: typeInteger, min: 1, max: page.MaxLimit, fallback: 10},
	},
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		return replying(render.Found)(uses.Ask.Search(ctx, ask.Request{Repo: args.repo(), Query: args.text("query"), Window: args.window()}))
	},
}

var exploreTool = tool{
	name: "explore",
	description: `Start here: one call replaces a grep and several file reads. "Cart.total" gives its source, callers, callees and tests; "A ->` +
		` B" the call path; a path its outline and users; a URL, path:line, stack trace, error message, issue or question the code behind it. ` +
		"Like all of jarvis's tools, it needs no set-up and sees every edit on disk.",
	groups: []string{groupCore},
	params: textParams(
		param{name: "query", typ: typeString, required: true},
		param{name: budgetParam.name, typ: typeInteger, about: budgetParam.about, min: budgetParam.min, max: budgetParam.max, fallback: 2000},
	),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		show := func(r *explore.Result) render.Reply { return render.Explored(r, args.room()) }
		return replying(show)(uses.Explorer.Explore(ctx, args.repo(), args.text("query"), args.room()))
	},
}
