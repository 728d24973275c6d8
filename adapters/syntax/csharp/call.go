package csharp

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/csharp"
)

func (w *walker) index(x facts.ExprID, list tree.Node) facts.ExprID {
	return w.Invoke(w.arguments(list), walk.Fixed(w.Member(x, indexer, facts.Methods)), w.Call)
}

func (w *walker) invocation(n tree.Node) facts.ExprID {
	name, list := n.Field("function"), n.Field("arguments")
	var receiver facts.ExprID
	member := strings.HasSuffix(name.Kind(), "_access_expression") && name.Kind() != "element_access_expression"
	switch {
	case name.Text() == "nameof":
		w.arguments(list)
		return w.Builtin("String")
	case member:
		receiver, name = w.access(name)
	case name.Kind() != "identifier" && name.Kind() != "generic_name":
		receiver, name = w.Visit(name), tree.Node{}
	}
	return w.Invoke(w.arguments(list), func(args []facts.ExprID) facts.ExprID {
		if !name.OK() {
			return receiver
		}
		return w.Generic(walk.Each(name.Find("type_argument_list"), w.typ), func() facts.ExprID {
			if member {
				return w.Select(receiver, cmp.Or(name.Child(0), name), args)
			}
			return w.Bare(cmp.Or(name.Child(0), name), terms, args)
		})
	}, w.Call)
}

func (w *walker) arguments(list tree.Node) (args []walk.Argument) {
	for c := range list.Children() {
		n, arg := cmp.Or(c.Find("this"), walk.Last(c)), walk.Argument{Name: c.Field("name").Text()}
		switch n.Kind() {
		case "lambda_expression", "anonymous_method_expression":
			arg.Value = w.Lambda(0, make([]facts.ExprID, len(lambdaParameters(n)))...)
			fallthrough
		case "implicit_object_creation_expression", "declaration_expression":
			arg.Late = func(expected facts.ExprID) facts.ExprID { return w.expr(n, expected) }
		case "member_access_expression":
			if arg.Value = w.Visit(n); n.Field("expression").Kind() == "identifier" && walk.Capitalized(n.Text()) {
				arg.Value = w.Custom(rules.OpStatic, arg.Value, 0, w.Builtin(n.Field("expression").Text()))
			}
		default:
			arg.Value = w.Visit(n)
		}
		args = append(args, arg)
	}
	return args
}

func (w *walker) creation(n tree.Node, expected facts.ExprID) facts.ExprID {
	var class facts.ExprID
	switch t := n.Field("type"); t.Kind() {
	case "":
		class = w.UseAs(n.Find("new").Span(), "new", w.TypeOf(expected))
	case "identifier", "generic_name", "qualified_name", "alias_qualified_name":
		class = w.typeName(t)
	default:
		class = w.TypeOf(w.typ(t))
	}
	value := w.Invoke(w.arguments(n.Find("argument_list")), walk.Fixed(class), w.New)
	w.initialize(n.Find("initializer_expression"), value)
	return value
}

// initialize walks what sets the members of an object, or adds to a collection.
func (w *walker) initialize(n tree.Node, object facts.ExprID) {
	switch left := n.Field("left"); {
	case n.Kind() == "initializer_expression":
		for c := range n.Children() {
			w.initialize(c, object)
		}
	case n.Kind() != "assignment_expression" || left.Kind() != "identifier":
		w.expr(n, w.element(object))
	case n.Field("right").Kind() == "initializer_expression":
		w.initialize(n.Field("right"), w.Dot(object, left, facts.Values))
	default:
		w.expr(n.Field("right"), w.Dot(object, left, facts.Values))
	}
}

func lambdaParameters(n tree.Node) []tree.Node {
	list := n.Field("parameters")
	if list.Kind() == "implicit_parameter" {
		return []tree.Node{list}
	}
	return slices.Collect(list.Children())
}

func (w *walker) lambda(n tree.Node, expected facts.ExprID) facts.ExprID {
	nodes, outer := lambdaParameters(n), w.returns
	params := make([]facts.ExprID, len(nodes))
	w.returns = 0
	result := w.Returned(func() {
		for i, p := range nodes {
			params[i] = w.typ(p.Field("type"))
			w.Let(cmp.Or(p.Field("name"), p).Text(), cmp.Or(params[i], w.Param(expected, i)))
		}
		if value := w.Visit(cmp.Or(n.Field("body"), n.Find("block"))); value != 0 {
			w.Return(value)
		}
	})
	if w.returns = outer; hasModifier(n, "async") {
		result = w.Builtin("Task", result)
	}
	return w.Lambda(result, params...)
}
