package mcp

import (
	"cmp"
	"context"

	"jarvis/adapters/mcp/render"
	"jarvis/app/repos"
)

// defaultSkips is how many skipped files a status names unasked. It counts them all by reason.
const defaultSkips = 25

func adminOf(r *repos.Service) repos.Admin { return r }

// indexTools describe and build indexes.
var indexTools = []*tool{{
	name: "getIndexStatus",
	description: "The root, freshness, languages and skipped files of a repository's index, and the progress of a run. " +
		"Starts nothing. Use it when an answer says indexing, or a file seems to be missing.",
	groups: []string{groupJarvis},
	params: listParams(param{name: "repo_path", typ: typeString, about: "A checkout to compare repo with"}),
	action: using(adminOf, func(ctx context.Context, admin repos.Admin, args *arguments) (render.Reply, error) {
		status, err := admin.StatusAgainst(ctx, args.repo(), args.text("repo_path"))
		if err != nil {
			return render.Reply{}, err
		}
		window := args.window()
		window.Limit = cmp.Or(args.number(limitParam.name), defaultSkips)
		reply := render.Status(status, window)
		if status.Repo.Root == "" {
			reply.Objection = status.Note
		}
		return reply, nil
	}),
}, {
	name: "indexRepo",
	description: "Start indexing a folder and return at once. Rarely needed: the other tools index a checkout on demand " +
		"and see every edit. Use it for a folder outside git, or to change an option.",
	groups: []string{groupJarvis},
	writes: true,
	params: []param{
		{name: "path", typ: typeString, required: true, about: "Absolute path of the folder"},
		{name: "scip", typ: typeBoolean, about: "Run the installed compiler-based indexers"},
		{name: "semantic", typ: typeBoolean, about: "Build embeddings"},
		formatParam,
	},
	action: using(adminOf, func(ctx context.Context, admin repos.Admin, args *arguments) (render.Reply, error) {
		return replying(render.Started)(admin.Start(ctx, args.text("path"), args.choice("scip"), args.choice("semantic")))
	}),
}}
