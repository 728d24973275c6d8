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

// symbolForms ends the help of a command that takes a symbol.
const symbolForms = `

A symbol is a name (total, Cart.total), path::Name, path:line (what is declared
there) or path:line:name (what that use refers to).`

var (
	folderParam = param{name: "folder", typ: typeString, flag: "list only what is in this `folder`"}
	symbolParam = param{name: "symbol", typ: typeString, required: true, about: "Name, Type.name, path::Name, path:line or path:line:name"}
	depthParam  = param{name: "depth", typ: typeInteger, min: 1, max: maxDepth, fallback: 1}
)

func (a *arguments) symbolRequest() navigate.Request {
	return navigate.Request{Repo: a.repo(), Symbol: a.text(symbolParam.name), Window: a.window()}
}

// navigationTools answer about one file or symbol.
var navigationTools = []*tool{{
	name: "documentSymbols",
	description: "A file's declarations with signatures and line ranges, e.g. src/cart.ts. Far smaller than the file, and surer than a grep for" +
		" def: use it to choose which lines to read.",
	groups: []string{groupCore, groupJarvis},
	params: listParams(param{name: "path", typ: typeString, required: true}),
	action: using(navigate.New, func(ctx context.Context, navigator *navigate.Navigator, args *arguments) (render.Reply, error) {
		return replying(render.Outline)(navigator.Outline(ctx, args.repo(), args.text("path"), args.window()))
	}),
}, {
	name: "goToDefinition",
	description: "Where a symbol is defined, with its signature, doc comment and last line. Unlike grep, src/till.ts:31:total follows that use " +
		"through imports, aliases and the receiver's type. An ambiguous name gives candidates to ask for.",
	groups: []string{groupCore, groupJarvis},
	params: listParams(symbolParam),
	command: &Command{
		Use: "def <symbol>", Short: "Show where a symbol is defined", Long: "Show where a symbol is defined." + symbolForms,
		Example: "  jarvis def Cart.total\n  jarvis def shop/till.py:31:total",
	},
	action: using(navigate.New, func(ctx context.Context, navigator *navigate.Navigator, args *arguments) (render.Reply, error) {
		return replying(render.Definitions)(navigator.Definitions(ctx, args.symbolRequest()))
	}),
}, {
	name: "findReferences",
	description: "Every use of one symbol, e.g. Cart.total or os.Exit, with the line's text. Unlike grep it leaves out namesakes, finds " +
		"aliased uses, and ranks mentions in templates and strings. Use it before renaming, changing or deleting. " + possibleLegend,
	groups: []string{groupCore, groupJarvis},
	params: listParams(symbolParam,
		param{name: "role", typ: typeString, enum: navigate.Roles, flag: "list only this `role`: read, write, call, import or definition"},
		folderParam,
		param{name: "tests", typ: typeBoolean, about: "Only tests, or none", flag: "list only the uses in tests; --tests=false leaves them out"},
	),
	command: &Command{
		Use: "refs <symbol>", Short: "List the uses of a symbol",
		Long:    "List the uses of a symbol, each with how it is known: exact, resolved or possible." + symbolForms,
		Example: "  jarvis refs Cart.total\n  jarvis refs os.Exit --json",
	},
	action: using(navigate.New, func(ctx context.Context, navigator *navigate.Navigator, args *arguments) (render.Reply, error) {
		only := navigate.Filter{Role: args.text("role"), Folder: args.text("folder"), Tests: args.choice("tests")}
		return replying(render.References)(navigator.References(ctx, args.symbolRequest(), only))
	}),
}, {
	name: "callHierarchy",
	description: "Who calls a function, e.g. Cart.total, and what it calls, by call site, to any depth. Unlike grep it names the calling " +
		"function and includes calls through interfaces. " + possibleLegend,
	groups: []string{groupCore, groupJarvis},
	params: listParams(symbolParam, depthParam.withFlag("also list the callers' callers, to this depth"), param{
		name: "direction", typ: typeString, fallback: string(navigate.Both),
		enum: []string{string(navigate.Incoming), string(navigate.Outgoing), string(navigate.Both)},
	}),
	command: &Command{
		Use: "callers <symbol>", Short: "List the calls of a function", Long: "List the calls of a function." + symbolForms,
		Example: "  jarvis callers Cart.total --depth 2", Fixed: map[string]any{"direction": navigate.Incoming},
	},
	action: using(navigate.New, func(ctx context.Context, navigator *navigate.Navigator, args *arguments) (render.Reply, error) {
		direction := navigate.Direction(args.text("direction"))
		calls, err := navigator.Calls(ctx, args.symbolRequest(), direction, args.number(depthParam.name))
		if err != nil {
			return render.Reply{}, err
		}
		return render.Calls(calls, direction), nil
	}),
}, {
	name: "typeHierarchy",
	description: "The supertypes and implementations of a type, e.g. Store, or the overrides of a method. Finds indirect ones and Go's implicit" +
		" ones, which grep cannot.",
	groups:   []string{groupJarvis},
	params:   listParams(symbolParam, depthParam),
	fallback: "findReferences",
	action: using(navigate.New, func(ctx context.Context, navigator *navigate.Navigator, args *arguments) (render.Reply, error) {
		return replying(render.Types)(navigator.Types(ctx, args.symbolRequest(), args.number(depthParam.name)))
	}),
}, {
	name:        "get_call_chain",
	description: "The names of the callers and callees of a function, e.g. Cart.total; unlike grep, not of its namesakes.",
	groups:      []string{groupLarkx},
	params:      textListParams(param{name: symbolParam.name, typ: typeString, required: true}, depthParam),
	action: using(navigate.New, func(ctx context.Context, navigator *navigate.Navigator, args *arguments) (render.Reply, error) {
		return replying(render.Chain)(navigator.Chain(ctx, args.symbolRequest(), args.number(depthParam.name)))
	}),
}}
