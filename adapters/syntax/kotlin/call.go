package kotlin

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/jvm"
)

func (w *walker) call(n tree.Node) facts.ExprID {
	callee, suffixes := n.Child(0), []tree.Node{n.Find("call_suffix")}
	// The grammar takes f(a) { } for two calls.
	if inner := callee.Find("call_suffix"); inner.OK() && !suffixes[0].Find("value_arguments").OK() && !inner.Find("annotated_lambda").OK() {
		callee, suffixes = callee.Child(0), []tree.Node{inner, suffixes[0]}
	}
	// It also takes a + f<T>() for a call of the sum.
	var parts []facts.ExprID
	sum := true
	for slices.Contains(operations, callee.Kind()) {
		parts, sum = append(parts, w.Visit(callee.Child(0))), sum && callee.Find("+").OK()
		callee = walk.Last(callee)
	}
	if value := w.invoke(callee, suffixes); parts == nil {
		return value
	} else if sum {
		return w.Joined(0, append(parts, value)...)
	}
	return 0
}

var operations = strings.Fields(`additive_expression multiplicative_expression elvis_expression comparison_expression equality_expression
	conjunction_expression disjunction_expression range_expression`)

func (w *walker) invoke(callee tree.Node, suffixes []tree.Node) facts.ExprID {
	name := callee.Find("navigation_suffix").Find("simple_identifier")
	var receiver facts.ExprID
	if name.OK() {
		receiver = w.receiver(callee.Child(0), name)
	} else if callee.Kind() != "simple_identifier" {
		receiver = w.Visit(callee)
	}
	args := []walk.Argument{}
	for _, suffix := range suffixes {
		args = append(args, w.arguments(suffix)...)
		if lambda := suffix.Find("annotated_lambda"); lambda.OK() {
			trailing := w.argument(lambda.Find("lambda_literal"))
			trailing.Name = resolve.Trailing
			args = append(args, trailing)
		}
	}
	value := w.Invoke(args, func(args []facts.ExprID) facts.ExprID {
		return w.Generic(walk.Each(suffixes[0].Find("type_arguments"), w.typeIn), func() facts.ExprID {
			if name.OK() {
				return w.Select(receiver, name, args)
			} else if callee.Kind() == "simple_identifier" {
				return w.called(callee, args)
			}
			return receiver
		})
	}, w.Call)
	if callee.Kind() == "simple_identifier" && walk.Capitalized(callee.Text()) {
		return w.Like(w.Custom(jvm.OpMade, value, 0, w.Peek(value).X), value)
	}
	return value
}

// called walks a name that is called. A variable that is no function hides none, as in `fun size(size: Long) = size(size.toInt())`.
func (w *walker) called(name tree.Node, args []facts.ExprID) facts.ExprID {
	local, ok := w.Local(walk.Name(name))
	if !ok || w.Peek(local).Op == facts.OpFunc || w.Peek(local).Name == jvm.OpWithReceiver || w.Peek(local).Name == jvm.OpLiteral {
		return w.Bare(name, facts.Methods|facts.Values|facts.Types, args)
	}
	function := w.Dispatch(dispatch.Bare, w.Implicit(), walk.Name(name), args)
	return w.Like(w.UseAs(name.Span(), walk.Name(name), w.Custom(jvm.OpShadowed, local, 0, function)), local)
}

// arguments walks those in the brackets among a node's children.
func (w *walker) arguments(n tree.Node) (args []walk.Argument) {
	for c := range n.Find("value_arguments").Children() {
		if equals := c.Find("="); equals.OK() {
			arg := w.argument(walk.After(equals))
			arg.Name = walk.Name(c.Find("simple_identifier"))
			args = append(args, arg)
		} else {
			args = append(args, w.argument(cmp.Or(c.Find("null"), walk.Last(c))))
		}
	}
	return args
}

func (w *walker) argument(n tree.Node) walk.Argument {
	switch n.Kind() {
	case "lambda_literal", "anonymous_function":
		return walk.Argument{Value: w.Custom(jvm.OpLiteral, w.Func(0), 0), Late: func(expected facts.ExprID) facts.ExprID { return w.expect(n, expected) }}
	case "spread_expression":
		return walk.Argument{Value: w.Spread(w.Children(n))}
	}
	return walk.Argument{Value: w.Visit(n)}
}

// expect walks an expression whose place asks for a value of some type.
func (w *walker) expect(n tree.Node, expected facts.ExprID) (result facts.ExprID) {
	if n.Kind() != "lambda_literal" && n.Kind() != "anonymous_function" {
		return w.Visit(n)
	}
	w.OpenLambda(n.Span(), "")
	w.Open()
	defer w.Close()
	params := slices.Collect(n.Find("lambda_parameters").Children())
	for i, p := range params {
		w.bind(p, w.Parameter(w.Custom(jvm.OpParameter, expected, i, 0), i, "", 0), false)
	}
	if w.parameters(n, 0); len(params) == 0 {
		outer, _ := w.Local("it")
		w.Let("it", w.Parameter(w.Custom(jvm.OpParameter, expected, 0, outer), 0, "", 0))
	}
	w.With(func() {
		w.within(true, func() { result = cmp.Or(w.Visit(n.Find("statements")), w.body(n.Find("function_body"), 0)) })
	}, walk.Receiver{Value: w.Custom(jvm.OpReceiver, expected, 0)})
	return w.CloseLambda(w.Custom(jvm.OpLiteral, w.Func(result), 0), result)
}
