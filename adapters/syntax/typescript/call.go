package typescript

import (
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// callee walks what is called.
func (w *walker) callee(n tree.Node) facts.ExprID {
	if n.Kind() == "non_null_expression" && n.Child(0).Kind() == "binary_expression" {
		return w.expr(n, 0)
	}
	switch n = bare(n); n.Kind() {
	case "super":
		base := w.Super(w.class)
		return w.Like(w.UseAs(w.span(n), "super", w.TypeOf(base)), w.Member(base, "constructor", facts.Values))
	case "member_expression":
		return w.access(n)
	case "identifier":
		if v, _, local := w.Lookup(w.source(n), facts.Values); local && !v.Symbol {
			return w.localCallee(n, v)
		}
	}
	return w.expr(n, 0)
}

// localCallee is a variable that is called. The call counts for the symbol that the variable stands for, if any.
func (w *walker) localCallee(n tree.Node, v facts.Variable) facts.ExprID {
	value, span := w.Peek(v.Value), w.span(n)
	if w.traits[v.Value]&destructured != 0 && value.Name == v.Name {
		return w.Like(w.Use(span, w.Add(value)), v.Value)
	}
	return w.Held(span, v.Name, w.Name(v.Name, facts.Values))
}

func (w *walker) call(n tree.Node, expected facts.ExprID) facts.ExprID {
	if value, ok := w.macro(n); ok {
		return value
	}
	target, list, construct := n.Field("function"), n.Field("arguments"), n.Kind() == "new_expression"
	switch {
	case construct:
		target = n.Field("constructor")
	case isRequire(n):
		return w.require(n)
	case target.Kind() == "import":
		return w.dynamicImport(list.Child(0))
	case w.classCall(target, list):
		return 0
	}
	// The grammar reads `await f<T>(x)` and `!f<T>(x)` as calls of the whole operation.
	awaits := target.Kind() == "await_expression"
	if awaits || target.Kind() == "unary_expression" {
		target = target.Child(0)
	}
	callee := w.callee(target)
	w.borrowed(target, callee, list)
	if typeArgs := n.Field("type_arguments"); typeArgs.OK() {
		callee = w.Apply(callee, w.types(typeArgs)...)
	}
	args := w.arguments(n, callee, expected)
	switch {
	case construct || target.Kind() == "super":
		return w.New(callee, args...)
	case awaits:
		return w.awaited(w.Call(callee, args...))
	}
	return w.called(n, target, w.Call(callee, args...), callee, args)
}

// borrowed marks f as called in f.call(this) and f.apply(null, args).
func (w *walker) borrowed(target tree.Node, callee facts.ExprID, args tree.Node) {
	name, receiver := target.Field("property").Text(), args.Child(0).Kind()
	if (name == "call" || name == "apply") && (receiver == "this" || receiver == "null" || receiver == "undefined") {
		w.SetRole(w.Peek(callee).X, domain.RoleCall)
	}
}

func (w *walker) dynamicImport(specifier tree.Node) facts.ExprID {
	if kind := specifier.Kind(); kind == "string" || kind == "template_string" && !specifier.Find("template_substitution").OK() {
		module := w.specifier(specifier)
		return w.Like(w.Builtin("Promise", module), module)
	}
	w.expr(specifier, 0)
	return w.Builtin("Promise", 0)
}

// maxContextual bounds the arguments of a call that are given an expected type.
const maxContextual = 16

// arguments walks the plain arguments of a call first, so that their types can
// decide those of the callbacks and literals among the others.
func (w *walker) arguments(call tree.Node, callee, expected facts.ExprID) []facts.ExprID {
	list := call.Field("arguments")
	if list.Kind() == "template_string" {
		return []facts.ExprID{w.expr(list, 0)}
	}
	defer w.restore(w.place)
	if w.keep == show && w.source(call.Field("function")) != "Object.freeze" {
		w.keep = hide
	}
	if handler, name := w.handlerIn(call, callee); name != "" {
		w.handlers[handler] = name
	}
	var (
		args  []facts.ExprID
		later []int
		nodes []tree.Node
	)
	for n := range list.Children() {
		var value facts.ExprID
		switch {
		case len(args) < maxContextual && takesContext(n):
			later, nodes = append(later, len(args)), append(nodes, n)
			if isFunction(n) {
				value = w.Lambda(0)
			}
		case n.Kind() == "string":
			value = w.spelled(w.literal(n), n)
		default:
			value = w.expr(n, 0)
		}
		args = append(args, value)
	}
	test := w.testCase(call)
	for j, i := range later {
		wanted := w.Expected(callee, args, i)
		if expected != 0 && i == 0 && holdsFunction(call) && lastName(call.Field("function")) != "forwardRef" {
			wanted = w.First(expected, wanted)
		} else if expected != 0 && isFunction(nodes[j]) {
			result := w.Add(facts.Expr{Op: facts.OpCall, X: callee, Args: w.Peek(wanted).Args})
			wanted = w.Custom(rules.OpInContext, wanted, 0, result, expected)
		}
		switch {
		case !isFunction(nodes[j]):
			args[i] = w.expr(nodes[j], wanted)
		case test != 0:
			w.function(test, nodes[j], function{expected: wanted})
		default:
			args[i] = w.lambda(nodes[j], function{expected: wanted, doc: w.docOf(nodes[j]), element: w.looped(callee)})
		}
	}
	return args
}

// takesContext reports whether an argument has parts that get their types from the parameter.
func takesContext(n tree.Node) bool {
	switch n.Kind() {
	case "object", "array", "ternary_expression":
		return true
	case "call_expression":
		return isFunction(n.Field("arguments").Child(0))
	}
	return isFunction(n)
}
