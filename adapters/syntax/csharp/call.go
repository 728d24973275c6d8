package csharp

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	rules "jarvis/domain/resolve/csharp"
)

func (w *walker) index(x facts.ExprID, list tree.Node) facts.ExprID {
	return w.Invoke(w.arguments(list), walk.Fixed(w.Member(x, indexer, facts.Methods)), func(callee facts.ExprID, args ...facts.ExprID) facts.ExprID {
		return w.Invocation(list.Span(), callee, args...)
	})
}

func (w *walker) invocation(n tree.Node) facts.ExprID {
	name, list := n.Field("function"), n.Field("arguments")
	var receiver facts.ExprID
	member := strings.HasSuffix(name.Kind(), "_access_expression") && name.Kind() != "element_access_expression"
	switch {
	case name.Text() == "nameof":
		w.arguments(list)
		return w.Text(w.Builtin("String"), framework.LastWord(list.Child(0).Text()))
	case member:
		receiver, name = w.access(name)
	case name.Kind() != "identifier" && name.Kind() != "generic_name":
		receiver, name = w.Visit(name), tree.Node{}
	}
	var types []facts.ExprID
	return w.Invoke(w.argumentsOf(name.Text(), list), func(args []facts.ExprID) facts.ExprID {
		if !name.OK() {
			return receiver
		}
		types = walk.Each(name.Find("type_argument_list"), w.typ)
		return w.Generic(types, func() facts.ExprID {
			if member {
				return w.selected(receiver, cmp.Or(name.Child(0), name), args)
			}
			return w.Bare(cmp.Or(name.Child(0), name), terms, args)
		})
	}, func(callee facts.ExprID, args ...facts.ExprID) facts.ExprID {
		if len(types) != 1 || w.Peek(types[0]).Op != facts.OpInstance {
			return w.Call(callee, args...)
		}
		// As a value, a call has its only type argument under the name "type".
		return w.Like(w.Applied(callee, args...), w.Invocation(name.Child(0).Span(), callee, append(slices.Clip(args), w.Named("type", w.Peek(types[0]).X))...))
	})
}

// selected is the callee x.name. As a value it is the repository's extension of that name where no type says
// otherwise, since what a library's call returns, as a builder of routes, has no known type.
func (w *walker) selected(x facts.ExprID, name tree.Node, args []facts.ExprID) facts.ExprID {
	callee := w.Select(x, name, args)
	return w.Like(callee, w.Selection(w.First(callee, w.Peek(callee).Args[0]), x, name.Text()))
}

func (w *walker) arguments(list tree.Node) []walk.Argument { return w.argumentsOf("", list) }

// argumentsOf walks the arguments of a method. A lambda that comes after a path is named for both, as `MapGet /items`.
func (w *walker) argumentsOf(method string, list tree.Node) (args []walk.Argument) {
	for c := range list.Children() {
		n, arg := cmp.Or(c.Find("this"), walk.Last(c)), walk.Argument{Name: c.Field("name").Text()}
		switch n.Kind() {
		case "lambda_expression", "anonymous_method_expression":
			arg.Value = w.Lambda(w.evidentResult(n), make([]facts.ExprID, len(lambdaParameters(n)))...)
			arg.Late = func(expected facts.ExprID) facts.ExprID { return w.lambda(n, expected, callbackName(method, list)) }
		case "implicit_object_creation_expression", "declaration_expression":
			arg.Late = func(expected facts.ExprID) facts.ExprID { return w.expr(n, expected) }
		case "member_access_expression":
			if arg.Value = w.Visit(n); n.Field("expression").Kind() == "identifier" && walk.Capitalized(n.Text()) {
				arg.Value = w.Like(w.Custom(rules.OpStatic, arg.Value, 0, w.Builtin(n.Field("expression").Text())), arg.Value)
			}
		default:
			arg.Value = w.Visit(n)
		}
		if c.Find("ref").OK() || c.Find("out").OK() {
			arg.Value = w.Like(w.Custom(rules.OpByReference, arg.Value, 0), arg.Value)
		}
		args = append(args, arg)
	}
	return args
}

// callbackName is "" unless the first argument is a path. One that has no slash at its start is known by a method that maps it.
func callbackName(method string, list tree.Node) string {
	first := walk.Last(list.Child(0))
	path := strings.Trim(first.Text(), `$@"`)
	if !strings.Contains(first.Kind(), "string") || strings.ContainsAny(path, " \n") || !strings.HasPrefix(path, "/") && !mapsVerb.MatchString(method) {
		return ""
	}
	return strings.TrimSpace(method + " " + path)
}

var mapsVerb = regexp.MustCompile(`^Map(Get|Post|Put|Patch|Delete|Methods)$`)

func (w *walker) creation(n tree.Node, expected facts.ExprID) facts.ExprID {
	var class facts.ExprID
	switch t := n.Field("type"); t.Kind() {
	case "":
		class = w.UseAs(n.Find("new").Span(), "new", w.TypeOf(expected))
		if t := w.Peek(expected); t.Op == facts.OpInstance {
			class = w.Like(class, t.X)
		}
	case "identifier", "generic_name", "qualified_name", "alias_qualified_name":
		class = w.typeName(t)
	default:
		class = w.TypeOf(w.typ(t))
	}
	value := w.Invoke(w.arguments(n.Find("argument_list")), walk.Fixed(class), w.New)
	if members := w.initialize(n.Find("initializer_expression"), value); members != nil {
		return w.Like(value, w.Invocation(cmp.Or(n.Field("type"), n.Find("new")).Span(), class, slices.Concat(w.Peek(value).Args, members)...))
	}
	return value
}

// initialize walks what sets the members of an object, or adds to a collection. It returns the former as named arguments.
func (w *walker) initialize(n tree.Node, object facts.ExprID) (members []facts.ExprID) {
	switch left := n.Field("left"); {
	case n.Kind() == "initializer_expression":
		for c := range n.Children() {
			members = append(members, w.initialize(c, object)...)
		}
	case n.Kind() == "assignment_expression" && left.Kind() == "element_binding_expression":
		w.expr(n.Field("right"), w.index(object, left))
	case n.Kind() != "assignment_expression" || left.Kind() != "identifier":
		w.expr(n, w.element(object))
	case n.Field("right").Kind() == "initializer_expression":
		w.initialize(n.Field("right"), w.Dot(object, left, facts.Values))
	default:
		members = append(members, w.Named(left.Text(), w.expr(n.Field("right"), w.Dot(object, left, facts.Values))))
	}
	return members
}

func lambdaParameters(n tree.Node) []tree.Node {
	list := n.Field("parameters")
	if list.Kind() == "implicit_parameter" {
		return []tree.Node{list}
	}
	return slices.Collect(list.Children())
}

// evidentResult is what a lambda's form tells of its result before its body is walked, or 0.
func (w *walker) evidentResult(lambda tree.Node) facts.ExprID {
	switch body := cmp.Or(lambda.Field("body"), lambda.Find("block")); {
	case hasModifier(lambda, "async"):
		return w.Builtin("Task", 0)
	case body.Kind() == "block" && len(body.Text()) <= maxBody && !strings.Contains(body.Text(), "return") && !strings.Contains(body.Text(), "throw"):
		return w.Builtin(rules.Void)
	case body.Kind() == "boolean_literal":
		return w.Builtin("Boolean")
	}
	return 0
}

// maxBody bounds the text of a lambda that is searched for a way out, which keeps nested ones linear.
const maxBody = 2000

func (w *walker) lambda(n tree.Node, expected facts.ExprID, name string) facts.ExprID {
	nodes, outer := lambdaParameters(n), w.returns
	params := make([]facts.ExprID, len(nodes))
	w.returns = 0
	w.OpenLambda(n.Span(), name)
	result := w.Returned(func() {
		for i, p := range nodes {
			params[i] = w.typ(p.Field("type"))
			w.Let(cmp.Or(p.Field("name"), p).Text(), w.Parameter(cmp.Or(params[i], w.Param(expected, i)), i, "", 0))
		}
		if value := w.Visit(cmp.Or(n.Field("body"), n.Find("block"))); value != 0 {
			w.Return(value)
		}
	})
	if w.returns = outer; hasModifier(n, "async") {
		result = w.Builtin("Task", result)
	}
	return w.CloseLambda(w.Lambda(result, params...), result)
}
