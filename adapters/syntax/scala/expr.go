package scala

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/jvm"
)

const terms = facts.Values | facts.Methods

var literals = map[string]string{
	"string": "String", "character_literal": "char", "boolean_literal": "boolean", "floating_point_literal": "double", "integer_literal": "int",
}

func (w *walker) expr(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "generic_function":
		if function := n.Field("function"); walk.Capitalized(cmp.Or(function.Field("field"), function).Text()) { // Show[A] runs Show.apply
			return w.Call(w.callee(n)([]facts.ExprID{}))
		}
		return w.callee(n)(nil)
	case "identifier", "operator_identifier", "field_expression":
		return w.callee(n)(nil)
	case "call_expression":
		callee := w.callee(n.Field("function"))
		return w.Invoke(w.arguments(n.Field("arguments")), callee, w.Call)
	case "infix_expression":
		return w.infix(n)
	case "postfix_expression":
		return w.Select(w.Visit(n.Child(0)), n.Child(1), nil)
	case "instance_expression":
		return w.creation(n)
	case "wildcard":
		return w.hole()
	case "lambda_expression", "case_block", "indented_cases", "block", "indented_block":
		return w.expect(n, 0)
	case "match_expression":
		return w.cases(n.Field("body"), w.Visit(n.Field("value")))
	case "if_expression":
		w.Visit(n.Field("condition"))
		return w.Custom(java.OpEither, 0, 0, w.Visit(n.Field("consequence")), w.Visit(n.Field("alternative")))
	case "for_expression":
		w.loop(n)
	case "try_expression":
		return append(walk.Each(n, w.Visit), 0)[0]
	case "tuple_expression":
		return w.Tuple(walk.Each(n, w.element)...)
	case "parenthesized_expression", "prefix_expression":
		return w.Children(n)
	case "compilation_unit": // a body that was parsed apart
		return w.Block(n)
	case "ascription_expression":
		w.Visit(n.Child(0))
		return w.typ(n.Child(1))
	case "null_literal", "throw_expression", "return_expression":
		w.Children(n)
		return w.Nothing()
	case "interpolated_string_expression":
		if w.Children(n.Child(1)); n.Child(0).Text() == "s" {
			return w.Builtin("String")
		}
	case "type_identifier", "stable_type_identifier", "generic_type":
		return w.typ(n)
	default:
		if w.Children(n); n.Kind() == "integer_literal" && strings.HasSuffix(n.Text(), "L") {
			return w.Builtin("long")
		} else if name := literals[n.Kind()]; name != "" {
			return w.Builtin(name)
		}
	}
	return 0
}

// element walks one of a tuple's, whose name is no use.
func (w *walker) element(n tree.Node) facts.ExprID {
	if n.Kind() == "assignment_expression" && n.Field("left").Kind() == "identifier" {
		n = n.Field("right")
	}
	return w.Visit(n)
}

// callee walks all of an expression but its last name, whose meaning the arguments decide. They are nil if it is not called.
func (w *walker) callee(n tree.Node) func(args []facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "identifier", "operator_identifier":
		return func(args []facts.ExprID) facts.ExprID { return w.name(n, args) }
	case "field_expression":
		receiver, name := w.receiver(n.Field("value"), n.Field("field")), n.Field("field")
		if name.Text() == "this" {
			return walk.Fixed(w.Labelled(n.Field("value").Text()))
		}
		return func(args []facts.ExprID) facts.ExprID { return w.Select(receiver, name, args) }
	case "generic_function":
		function, types := n.Field("function"), walk.Each(n.Field("type_arguments"), w.typ)
		if function.Field("field").Text() == "asInstanceOf" && len(types) == 1 {
			w.Visit(function.Field("value"))
			return walk.Fixed(types[0])
		}
		if (function.Text() == "implicitly" || function.Text() == "summon") && len(types) == 1 {
			return walk.Fixed(types[0])
		}
		inner := w.callee(function)
		return func(args []facts.ExprID) facts.ExprID { return w.Apply(inner(args), types...) }
	}
	return walk.Fixed(w.Visit(n))
}

func (w *walker) name(n tree.Node, args []facts.ExprID) facts.ExprID {
	switch {
	case n.Text() == "this" && args != nil:
		return w.UseAs(n.Span(), "this", w.TypeOf(w.This()))
	case n.Text() == "this":
		return w.This()
	case n.Text() == "super":
		return w.Parent()
	}
	name := walk.Name(n)
	v, _, bound := w.Lookup(name, terms)
	switch imported := w.Peek(v.Value); {
	case bound && v.Symbol && imported.Op == facts.OpMember:
		return w.UseAs(n.Span(), name, w.Dispatch(dispatch.Select, imported.X, imported.Name, args))
	case args == nil && (!bound || v.Symbol) && w.Announced(nullary+name):
		return w.Call(w.Ident(n, terms))
	case !bound && slices.Contains(w.siblings.names, name):
		return w.Select(w.siblings.receiver, n, args)
	}
	if v, _, ok := w.Lookup(name, facts.Types); ok && args != nil && w.Peek(v.Value).Op != facts.OpUnknown {
		return w.Ident(n, facts.Types) // a local case class
	}
	return w.Bare(n, terms, args)
}

func (w *walker) receiver(n, member tree.Node) facts.ExprID {
	if w.IsPackage(n.Text(), member.Text()) {
		return w.Custom(jvm.OpPath, w.Module(n.Text()), 0)
	}
	return w.Visit(n)
}

func (w *walker) creation(n tree.Node) facts.ExprID {
	t, body := n.Child(0), n.Find("template_body")
	if body.OK() || t.Kind() == "compound_type" {
		id := w.Anonymous(n)
		w.template(id, body, func() { w.bases(n) })
		return w.Object(id)
	}
	class := w.typeName(cmp.Or(t.Field("type"), t), facts.Types)
	if types := walk.Each(t.Field("type_arguments"), w.typ); len(types) > 0 {
		class = w.Apply(class, types...)
	}
	return w.Invoke(w.arguments(n.Field("arguments")), walk.Fixed(class), w.New)
}

// arguments walks a list in brackets, or a block that is the one argument.
func (w *walker) arguments(n tree.Node) (args []walk.Argument) {
	if kind := n.Kind(); kind == "block" || kind == "case_block" || kind == "colon_argument" {
		return []walk.Argument{w.argument(n)}
	}
	for c := range n.Children() {
		if name := c.Field("left"); c.Kind() == "assignment_expression" && name.Kind() == "identifier" {
			arg := w.argument(c.Field("right"))
			arg.Name = walk.Name(name)
			args = append(args, arg)
		} else {
			args = append(args, w.argument(c))
		}
	}
	return args
}

func (w *walker) argument(n tree.Node) walk.Argument {
	switch {
	case isFunction(n):
		return walk.Argument{Value: w.unwalked(n), Late: func(expected facts.ExprID) facts.ExprID { return w.expect(n, expected) }}
	case (n.Kind() == "ascription_expression" || n.Kind() == "postfix_expression") && strings.HasSuffix(n.Text(), "*"):
		return walk.Argument{Value: w.Spread(w.Visit(n.Child(0)))}
	}
	return walk.Argument{Value: w.Visit(n)}
}

func (w *walker) literal(result facts.ExprID) facts.ExprID {
	return w.Custom(jvm.OpLiteral, w.Func(result), 0)
}

// unwalked is a function of which only the number of parameters is known, if they are written.
func (w *walker) unwalked(n tree.Node) facts.ExprID {
	if n.Kind() == "block" || n.Kind() == "colon_argument" {
		if n.Child(0).Next().Kind() != "=>" {
			return w.unwalked(n.Child(0))
		}
	} else if n.Kind() != "lambda_expression" {
		return w.literal(0)
	}
	count := 1
	if list := n.Child(0); list.Kind() == "bindings" {
		count = len(slices.Collect(list.Children()))
	}
	return w.Custom(jvm.OpLiteral, w.Lambda(0, make([]facts.ExprID, count)...), 0)
}

func isFunction(n tree.Node) bool {
	switch n.Kind() {
	case "lambda_expression", "case_block", "indented_cases":
		return true
	case "block", "colon_argument":
		return n.Find("=>").OK() || isFunction(n.Child(0))
	}
	return hasHole(n)
}

// maxHoleDepth bounds how far down the left of an expression an underscore is sought, which keeps long chains linear.
const maxHoleDepth = 12

// hasHole reports whether an expression starts with an underscore, as _.name does.
func hasHole(n tree.Node) bool {
	for range maxHoleDepth {
		if kind := n.Kind(); kind != "field_expression" && kind != "call_expression" && kind != "infix_expression" && kind != "prefix_expression" {
			break
		}
		if n = n.Child(0); n.Kind() == "wildcard" {
			return true
		}
	}
	return false
}

func (w *walker) hole() (value facts.ExprID) {
	if len(w.holes) > 0 {
		value, w.holes = w.holes[0], w.holes[1:]
	}
	return value
}

// expect walks an expression whose place asks for a value of some type.
func (w *walker) expect(n tree.Node, expected facts.ExprID) (value facts.ExprID) {
	switch n.Kind() {
	case "lambda_expression":
		w.Open()
		defer w.Close()
		return w.lambda(n, expected)
	case "case_block", "indented_cases":
		return w.literal(w.cases(n, w.Param(expected, 0)))
	case "block", "indented_block", "colon_argument":
		w.Open()
		defer w.Close()
		w.within(true, func() { value = w.block(n, expected) })
		return value
	}
	if !hasHole(n) {
		return w.Visit(n)
	}
	w.holes = []facts.ExprID{w.Param(expected, 0)}
	return w.literal(w.Visit(n))
}

// block is a function if it starts with parameters, which the grammar may give to its first statement alone.
func (w *walker) block(n tree.Node, expected facts.ExprID) (value facts.ExprID) {
	takes := false
	w.announce(n)
	for c := range n.Children() {
		switch {
		case c.Kind() == "lambda_expression" && c == n.Child(0):
			value, takes = w.Peek(w.Peek(w.lambda(c, expected)).X).X, true
		case c.Next().Kind() == "=>":
			w.bindings(c, expected)
			takes = true
		case c == n.Child(0) && !n.Child(1).OK():
			value = w.expect(c, expected)
		default:
			value = w.Visit(c)
		}
	}
	if takes {
		return w.literal(value)
	}
	return value
}

// nullary starts the announced name of a local method that runs where it is named.
const nullary = "()"

func (w *walker) announce(block tree.Node) {
	for c := range block.Children() {
		if name := walk.Name(c.Field("name")); c.Kind() == "function_definition" {
			if w.Announce(name); !c.Find("parameters").OK() || isImplicit(c.Find("parameters")) {
				w.Announce(nullary + name)
			}
		}
	}
}

func (w *walker) lambda(n tree.Node, expected facts.ExprID) (value facts.ExprID) {
	for c := range n.Children() {
		if c.FieldName() == "parameters" {
			w.bindings(c, expected)
		} else {
			w.within(true, func() { value = w.Visit(c) })
		}
	}
	return w.literal(value)
}

func (w *walker) bindings(n tree.Node, function facts.ExprID) {
	if n.Kind() != "bindings" {
		w.let(n, w.Param(function, 0))
	}
	for i, c := range slices.Collect(n.Children()) {
		w.let(c.Field("name"), cmp.Or(w.typ(c.Field("type")), w.Param(function, i)))
	}
}

func (w *walker) let(name tree.Node, value facts.ExprID) { w.Let(walk.Name(name), value) }
