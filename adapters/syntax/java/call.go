package java

import (
	"cmp"
	"slices"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/java"
)

// objectResults are the results of methods that every object has, so that they are known on any receiver.
var objectResults = map[string]string{"toString": "String", "hashCode": "int"}

func (w *walker) invocation(n tree.Node, expected facts.ExprID) facts.ExprID {
	name, list := n.Field("name"), n.Field("arguments")
	if name.Text() == "super" || name.Text() == "this" {
		w.delegation(n)
		return 0
	}
	var callee facts.ExprID
	if n.Field("object").OK() {
		callee = w.Dot(w.object(n), name, facts.Methods)
	} else {
		callee = w.Ident(name, facts.Methods)
	}
	if explicit := w.typeArguments(n.Field("type_arguments")); len(explicit) > 0 {
		callee = w.Apply(callee, explicit...)
	}
	if expected != 0 && dependsOnPlace(n) {
		aimed := w.Custom(rules.OpAim, callee, 0, expected)
		args := w.arguments(list, aimed)
		return w.Like(w.Applied(aimed, args...), w.Call(callee, args...))
	}
	args := w.arguments(list, callee)
	call := w.Call(callee, args...)
	if result := objectResults[name.Text()]; result != "" && len(args) == 0 {
		return w.Like(w.Builtin(result), call)
	}
	return call
}

// maxPlaceDepth bounds how deep into an argument dependsOnPlace looks, which keeps nested calls linear.
const maxPlaceDepth = 4

// dependsOnPlace reports whether an expression takes types from where it goes: a
// function does, and so may a call that is given one or, like toList(), nothing.
func dependsOnPlace(n tree.Node) bool { return dependsWithin(n, maxPlaceDepth) }

func dependsWithin(n tree.Node, depth int) bool {
	var parts tree.Node
	switch n.Kind() {
	case "lambda_expression", "method_reference":
		return true
	case "parenthesized_expression", "ternary_expression":
		parts = n
	case "method_invocation", "object_creation_expression":
		parts = n.Field("arguments")
		if object := n.Field("object"); !parts.Child(0).OK() && n.Kind() == "method_invocation" {
			return !object.OK() && !isAccessor(n.Field("name").Text()) || object.Kind() == "identifier" && walk.Capitalized(object.Text())
		}
	}
	for part := range parts.Children() {
		if depth > 0 && dependsWithin(part, depth-1) {
			return true
		}
	}
	return false
}

func isAccessor(name string) bool {
	return len(name) > 3 && name[:3] == "get" && walk.Capitalized(name[3:])
}

// maxPlacedArguments bounds the calls whose arguments are told their types, as each of those holds all the others.
const maxPlacedArguments = 32

// arguments walks first those that decide the overload and its type arguments, and then those that depend on them.
func (w *walker) arguments(list tree.Node, callee facts.ExprID) []facts.ExprID {
	nodes := slices.Collect(list.Children())
	args := make([]facts.ExprID, len(nodes))
	var dependent []int
	for i, n := range nodes {
		switch {
		case len(nodes) > maxPlacedArguments || !dependsOnPlace(n):
			args[i] = w.expr(n, 0)
			continue
		case n.Kind() == "lambda_expression":
			args[i] = w.Lambda(0, make([]facts.ExprID, len(lambdaParameters(n)))...)
		case n.Kind() == "method_reference":
			args[i] = w.Func(0)
		}
		dependent = append(dependent, i)
	}
	for _, i := range dependent {
		args[i] = w.expr(nodes[i], w.Expected(callee, args, i))
	}
	return args
}

func (w *walker) creation(n tree.Node, expected facts.ExprID) facts.ExprID {
	t := n.Field("type")
	name, written := t, t.Find("type_arguments")
	if t.Kind() == "generic_type" {
		name = t.Child(0)
	}
	var class facts.ExprID
	if outer := n.Child(0); outer.Span().Start < n.Find("new").Span().Start {
		class = w.Dot(w.expr(outer, 0), name, facts.Types)
	} else {
		class = w.typeName(name)
	}
	callee, explicit := class, w.typeArguments(written)
	if len(explicit) > 0 {
		callee = w.Apply(class, explicit...)
	}
	aimed := callee
	if written.OK() && len(explicit) == 0 && expected != 0 {
		aimed = w.Custom(rules.OpAim, callee, 0, expected)
	}
	value := w.New(callee, w.arguments(n.Field("arguments"), aimed)...)
	if body := n.Find("class_body"); body.OK() {
		// The name is both a call of the constructor and the base of the class.
		if parts := segments(name); len(parts) > 0 {
			last := parts[len(parts)-1]
			class = w.UseAs(last.Span(), last.Text(), w.Add(w.Peek(class)))
		}
		return w.anonymous(body, w.Instance(class, explicit...))
	}
	return value
}

// delegation walks this(...) or super(...).
func (w *walker) delegation(n tree.Node) {
	w.expr(n.Field("object"), 0)
	keyword, list := cmp.Or(n.Field("constructor"), n.Field("name")), n.Field("arguments")
	if w.class == nil || keyword.Text() == "super" && w.class.superclass == 0 {
		w.children(list)
		return
	}
	receiver, built := w.this(), w.this()
	if keyword.Text() == "super" {
		receiver, built = w.Super(w.class.id), w.class.superclass
	}
	w.New(w.UseAs(keyword.Span(), keyword.Text(), w.TypeOf(receiver)), w.arguments(list, w.TypeOf(built))...)
}

func lambdaParameters(n tree.Node) []tree.Node {
	list := n.Field("parameters")
	if list.Kind() == "identifier" {
		return []tree.Node{list}
	}
	return slices.Collect(list.Children())
}

func (w *walker) lambda(n tree.Node, expected facts.ExprID) facts.ExprID {
	w.OpenLambda(n.Span(), "")
	w.Open()
	nodes := lambdaParameters(n)
	params := make([]facts.ExprID, len(nodes))
	for i, p := range nodes {
		name := cmp.Or(p.Field("name"), p).Text()
		if p.Kind() != "identifier" && !w.isInferred(p.Field("type")) {
			_, param := w.parameter(p)
			name, params[i] = param.Name, w.held(param)
		}
		w.Let(name, w.Parameter(cmp.Or(params[i], w.Param(expected, i)), i, name, 0))
	}
	outer, body := w.exit, n.Field("body")
	results := &exit{}
	if expected != 0 {
		results.expected = w.Custom(rules.OpResult, expected, 0)
	}
	w.exit = results
	if body.Kind() == "block" {
		w.statement(body)
	} else {
		w.end(results, body)
	}
	w.exit = outer
	w.Close()
	result := w.either(results.values...)
	typed := w.Lambda(result, params...)
	if len(results.values) == 0 && walk.Last(body).Kind() != "throw_statement" {
		typed = w.Lambda(w.Builtin("void"), params...)
	} else if len(results.values) > 0 && !mayBeStatement(body) {
		typed = w.Custom(rules.OpValued, typed, 0)
	}
	return w.CloseLambda(typed, result)
}

// mayBeStatement reports whether an expression's value may be thrown away.
func mayBeStatement(n tree.Node) bool {
	kind := n.Kind()
	return kind == "method_invocation" || kind == "object_creation_expression" || kind == "assignment_expression" || kind == "update_expression"
}

func (w *walker) methodReference(n tree.Node, expected facts.ExprID) facts.ExprID {
	qualifier := n.Child(0)
	w.typeArguments(n.Find("type_arguments"))
	var receiver facts.ExprID
	switch qualifier.Kind() {
	case "generic_type", "array_type", "scoped_type_identifier", "type_identifier":
		receiver = w.TypeOf(w.typ(qualifier))
	default:
		receiver = w.receiver(qualifier)
	}
	if keyword := n.Find("new"); keyword.OK() {
		if qualifier.Kind() == "array_type" {
			return w.Lambda(w.Instance(receiver), w.Builtin("int"))
		}
		w.UseAs(keyword.Span(), keyword.Text(), w.Custom(rules.OpConstructor, receiver, 0, expected))
		return w.Func(w.Instance(receiver))
	}
	name := walk.Last(n)
	if name == qualifier {
		return 0
	}
	method := w.Member(receiver, name.Text(), facts.Methods)
	w.UseAs(name.Span(), name.Text(), w.Custom(rules.OpMethod, method, 0, receiver, expected))
	return w.Like(w.Custom(rules.OpFunction, method, 0, receiver, expected), method)
}
