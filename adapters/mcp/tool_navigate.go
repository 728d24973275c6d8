package mcp

import (
	"context"

	"jarvis/adapters/mcp/render"
	"jarvis/app/navigate"
)

// maxDepth bounds a hierarchy. Real ones have reached everything long before.
const maxDepth = 50

// possibleLegend is in each description that needs it, since a subagent never sees the server's instructions.
const possibleLegend = `Read a "possible" entry before you rely on it: only its name or an interface matches.`

var (
	symbolParam = param{name: "symbol", typ: typeString, required: true, about: "Name, Type.name, path::Name, path:line or path:line:name"}
	depthParam  = param{name: "depth", typ: typeInteger, min: 1, max: maxDepth, fallback: 1}
)

func (a *arguments) symbolRequest() navigate.Request {
	return navigate.Request{Repo: a.repo(), Symbol: a.text(symbolParam.name), Window: a.window()}
}

var documentSymbols = tool{
	name: "documentSymbols",
	description: "A file's declarations with signatures and line ranges, e.g. src/cart.ts. Far smaller than the file, and surer than a grep for" +
		" def: use it to choose which lines to read.",
	groups: []string{groupCore, groupJarvis},
	params: listParams(param{name: "path", typ: typeString, required: true}),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		return replying(render.Outline)(uses.Navigator.Outline(ctx, args.repo(), args.text("path"), args.window()))
	},
}

var goToDefinition = tool{
	name: "goToDefinition",
	description: "Where a symbol is defined, with its signature, doc comment and last line. Unlike grep, src/till.ts:31:total follows that use " +
		"through imports, aliases and the receiver's type. An ambiguous name gives candidates to ask for.",
	groups: []string{groupCore, groupJarvis},
	params: listParams(symbolParam),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		return replying(render.Definitions)(uses.Navigator.Definitions(ctx, args.symbolRequest()))
	},
}

var findReferences = tool{
	name: "findReferences",
	description: "Every use of one symbol, e.g. Cart.total or os.Exit, with the line's text. Unlike grep it leaves out namesakes, finds " +
		"aliased uses, and ranks mentions in templates and strings. Use it before renaming, changing or deleting. " + possibleLegend,
	groups: []string{groupCore, groupJarvis},
	params: listParams(symbolParam, param{name: "role", typ: typeString, enum: navigate.Roles},
		param{name: "folder", typ: typeString}, param{name: "tests", typ: typeBoolean, about: "Only tests, or none"}),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		only := navigate.Filter{Role: args.text("role"), Folder: args.text("folder"), Tests: args.choice("tests")}
		return replying(render.References)(uses.Navigator.References(ctx, args.symbolRequest(), only))
	},
}

var callHierarchy = tool{
	name: "callHierarchy",
	description: "Who calls a function, e.g. Cart.total, and what it calls, by call site, to any depth. Unlike grep it names the calling " +
		"function and includes calls through interfaces. " + possibleLegend,
	groups: []string{groupCore, groupJarvis},
	params: listParams(symbolParam, depthParam, param{
		name: "direction", typ: typeString, fallback: string(navigate.Both),
		enum: []string{string(navigate.Incoming), string(navigate.Outgoing), string(navigate.Both)},
	}),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		direction := navigate.Direction(args.text("direction"))
		calls, err := uses.Navigator.Calls(ctx, args.symbolRequest(), direction, args.number(depthParam.name))
		if err != nil {
			return render.Reply{}, err
		}
		return render.Calls(calls, direction), nil
	},
}

var typeHierarchy = tool{
	name: "typeHierarchy",
	description: "The supertypes and implementations of a type, e.g. Store, or the overrides of a method. Finds indirect ones and Go's implicit" +
		" ones, which grep cannot.",
	groups: []string{groupJarvis},
	params: listParams(symbolParam, depthParam),
	run: func(ctx context.Context, uses *Uses, args *arguments) (render.Reply, error) {
		return replying(render.Types)(uses.Navigator.Types(ctx, args.symbolRequest(), args.number(depthParam.name)))
	},
}
