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

const terms = facts.Values | facts.Methods

// results are the types of the expressions that always have the same.
var results = map[string]string{
	"character_literal": "Char", "is_expression": "Boolean", "integer_literal": "Int32", "real_literal": "Double",
}

var (
	quotes       = walk.Quotes{Escapes: strings.NewReplacer(`\\`, `\`, `\"`, `"`)}
	interpolated = walk.Quotes{
		IsHole:  func(n tree.Node) bool { return n.Kind() == "interpolation" || n.Kind() == "ERROR" },
		Escapes: strings.NewReplacer(`\\`, `\`, `\"`, `"`, "{{", "{", "}}", "}"),
	}
)

var suffixes = map[string]string{"l": "Int64", "u": "UInt32", "f": "Single", "m": "Decimal"}

// expr walks what declares nothing. Expected is a value of the type that its place asks for, or 0.
func (w *walker) expr(n tree.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "identifier", "generic_name":
		if n.Text() == emptyCollection {
			return w.Builtin(rules.Collection)
		}
		return w.simple(n, terms, w.Ident)
	case "this":
		return w.This()
	case "base":
		return w.Parent()
	case "null_literal", "throw_expression":
		w.Children(n)
		return w.Nothing()
	case "member_access_expression", "conditional_access_expression":
		receiver, name := w.access(n)
		if !name.OK() {
			return receiver
		}
		return w.simple(name, terms, func(name tree.Node, space facts.Space) facts.ExprID { return w.Dot(receiver, name, space) })
	case "invocation_expression":
		return w.invocation(n)
	case "object_creation_expression", "implicit_object_creation_expression":
		return w.creation(n, expected)
	case "element_access_expression":
		return w.index(w.Visit(n.Field("expression")), n.Field("subscript"))
	case "lambda_expression", "anonymous_method_expression":
		return w.lambda(n, expected, "")
	case "assignment_expression":
		left := w.Visit(n.Field("left"))
		walk.Reassign(w.Builder, n.Field("left").Text(), left, w.expr(n.Field("right"), left), n.Find("+=").OK())
		return left
	case "conditional_expression":
		w.Visit(n.Field("condition"))
		yes, no := w.expr(n.Field("consequence"), expected), w.expr(n.Field("alternative"), expected)
		return w.Like(w.First(yes, no), w.Union(yes, no))
	case "arrow_expression_clause", "parenthesized_expression":
		return w.expr(cmp.Or(n.Child(0), n.Find("this")), expected)
	case "element_binding_expression", "collection_expression":
		elements := walk.Each(n, func(c tree.Node) facts.ExprID { return w.expr(walk.Last(c), w.element(expected)) })
		return w.List(w.Builtin(rules.Collection, w.First(elements...)), elements...)
	case "return_statement":
		w.Return(w.expr(n.Child(0), w.returns))
	case "declaration_expression":
		t := cmp.Or(w.typ(n.Field("type")), expected)
		w.Let(n.Field("name").Text(), t)
		return t
	default:
		return w.operation(n)
	}
	return 0
}

// operation walks the expressions whose type does not depend on their place.
func (w *walker) operation(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "string_literal", "verbatim_string_literal", "raw_string_literal":
		return quotes.Text(w.Builder, w.Builtin("String"), n, nil)
	case "interpolated_string_expression":
		return interpolated.Text(w.Builder, w.Builtin("String"), n, func(hole tree.Node) facts.ExprID { return cmp.Or(walk.Each(hole, w.Visit)...) })
	case "boolean_literal":
		return w.Text(w.Builtin("Boolean"), n.Text())
	case "initializer_expression":
		return w.List(0, walk.Each(n, w.Visit)...)
	case "predefined_type":
		return w.TypeOf(w.typ(n))
	case "array_type", "nullable_type", "qualified_name", "tuple_type":
		return w.typ(n)
	case "alias_qualified_name":
		return w.typeName(n)
	case "cast_expression", "as_expression":
		value := w.Visit(cmp.Or(n.Field("value"), n.Field("left")))
		return w.Like(w.typ(cmp.Or(n.Field("type"), n.Field("right"))), value)
	case "typeof_expression":
		return w.Like(w.Builtin("Type"), w.Peek(w.typ(n.Field("type"))).X)
	case "default_expression", "array_creation_expression":
		return w.Like(w.typ(n.Field("type")), w.Visit(n.Find("initializer_expression")))
	case "implicit_array_creation_expression":
		elements := walk.Each(n.Find("initializer_expression"), w.Visit)
		return w.List(w.Builtin("Array", w.First(elements[max(len(elements)-1, 0):]...)), elements...)
	case "anonymous_object_creation_expression":
		w.statement(n)
		return w.Builtin(rules.Anonymous, 0)
	case "await_expression":
		task := w.Children(n)
		return w.Like(w.Argument(task, "Task", 0), task)
	case "postfix_unary_expression", "prefix_unary_expression", "ref_expression", "checked_expression":
		return w.Children(n)
	case "tuple_expression":
		return w.Tuple(walk.Each(n, func(c tree.Node) facts.ExprID { return w.Visit(walk.Last(c)) })...)
	case "with_expression":
		value := w.Visit(n.Child(0))
		for c := range n.Children() {
			if c.Kind() == "with_initializer" {
				w.expr(walk.Last(c), w.Dot(value, c.Child(0), facts.Values))
			}
		}
		return value
	case "binary_expression":
		return w.binary(n)
	case "is_pattern_expression":
		w.pattern(n.Field("pattern"), w.Visit(n.Field("expression")))
		return w.Builtin("Boolean")
	}
	w.statement(n)
	result := results[n.Kind()]
	if text := strings.ToLower(n.Text()[max(len(n.Text())-1, 0):]); (result == "Int32" || result == "Double") && !strings.HasPrefix(n.Text(), "0x") {
		result = cmp.Or(suffixes[text], result)
	}
	if result == "" {
		return 0
	}
	return w.Builtin(result)
}

func (w *walker) binary(n tree.Node) facts.ExprID {
	left, right := w.Visit(n.Field("left")), w.Visit(n.Field("right"))
	switch n.Field("operator").Kind() {
	case "??":
		return w.First(left, right)
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||":
		return w.Builtin("Boolean")
	case "+":
		if w.Peek(left).Name == "String" || w.Peek(right).Name == "String" {
			return w.Joined(w.Builtin("String"), left, right)
		}
		return w.Joined(0, left, right)
	}
	return 0
}

func (w *walker) statement(n tree.Node) {
	switch n.Kind() {
	case "block":
		w.Open()
		for c := range n.Children() {
			if c.Kind() == "local_function_statement" {
				w.Announce(c.Field("name").Text())
			}
		}
		w.Children(n)
		w.Close()
	case "for_statement", "using_statement", "catch_clause", "switch_section", "switch_expression_arm", "query_expression":
		w.Block(n)
	case "variable_declaration":
		declared := w.typ(n.Field("type"))
		for c := range n.Children() {
			if c.Kind() == "variable_declarator" {
				value := walk.After(c.Find("="))
				w.bind(c.Child(0), walk.Initialized(w.Builder, declared, w.expr(value, declared), value.OK()))
			}
		}
	case "foreach_statement", "from_clause", "join_clause":
		declared, source := w.typ(n.Field("type")), w.Visit(walk.After(n.Find("in")))
		w.bind(cmp.Or(n.Field("left"), n.Field("name"), n.Find("identifier")), w.Element(cmp.Or(declared, w.element(source)), source))
		for c := walk.After(n.Find("in")).Next(); c.OK(); c = c.Next() {
			w.Visit(c)
		}
	case "let_clause":
		w.bind(n.Child(0), w.Visit(n.Child(1)))
	case "catch_declaration":
		w.bind(n.Field("name"), w.typ(n.Field("type")))
	case "declaration_pattern", "recursive_pattern", "var_pattern":
		w.pattern(n, 0)
	case "anonymous_object_creation_expression", "labeled_statement":
		for c := range n.Children() {
			if next := c.Next().Kind(); next != "=" && next != ":" {
				w.Visit(c)
			}
		}
	case "goto_statement", "attribute_target_specifier", "extern_alias_directive":
	default:
		w.Children(n)
	}
}

func (w *walker) element(collection facts.ExprID) facts.ExprID {
	return w.Argument(collection, "IEnumerable", 0)
}

// bind gives a value to a variable or, part by part, to several.
func (w *walker) bind(target tree.Node, value facts.ExprID) {
	if target.Kind() == "identifier" {
		w.Let(target.Text(), value)
	}
	for i, part := range slices.Collect(target.Children()) {
		w.bind(part, w.First(w.At(value, i), w.Argument(value, "KeyValuePair", i)))
	}
}

func (w *walker) pattern(n tree.Node, subject facts.ExprID) {
	if !strings.HasSuffix(n.Kind(), "pattern") && !strings.HasSuffix(n.Kind(), "_clause") {
		w.Visit(n)
		return
	}
	subject = cmp.Or(w.typ(n.Field("type")), subject)
	for c := range n.Children() {
		switch {
		case c.FieldName() == "type":
		case c.FieldName() == "name":
			w.bind(c, subject)
		case c.Next().Kind() == ":" && c.Kind() == "identifier":
			subject = w.Dot(subject, c, facts.Values)
		case c.Next().Kind() != ":":
			w.pattern(c, subject)
		}
	}
}

// access walks the receiver of x.name or x?.name. For x?[i] it gives the element, and no name.
func (w *walker) access(n tree.Node) (receiver facts.ExprID, name tree.Node) {
	receiver = w.Visit(cmp.Or(n.Field("expression"), n.Field("condition")))
	if subscript := n.Find("element_binding_expression"); subscript.OK() {
		return w.index(receiver, subscript), name
	}
	return receiver, cmp.Or(n.Field("name"), n.Find("member_binding_expression").Field("name"))
}
