package java

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/java"
)

// expr walks any node and returns its value. Expected is a value of the type that its place asks for, or 0.
func (w *walker) expr(n tree.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "":
	case "identifier":
		return w.Ident(n, facts.Values)
	case "this":
		return w.this()
	case "field_access":
		return w.fieldAccess(n, facts.Values)
	case "method_invocation":
		return w.invocation(n, expected)
	case "object_creation_expression":
		return w.creation(n, expected)
	case "lambda_expression":
		return w.lambda(n, expected)
	case "method_reference":
		return w.methodReference(n, expected)
	case "parenthesized_expression":
		return w.parenthesized(n, expected)
	case "cast_expression":
		return w.cast(n)
	case "assignment_expression":
		left := w.expr(n.Field("left"), 0)
		walk.Reassign(w.Builder, n.Field("left").Text(), left, w.expr(n.Field("right"), left), n.Field("operator").Kind() != "=")
		return left
	case "ternary_expression":
		w.expr(n.Field("condition"), 0)
		return w.either(w.expr(n.Field("consequence"), expected), w.expr(n.Field("alternative"), expected))
	case "switch_expression":
		return w.switchOn(n, expected)
	case "annotation", "marker_annotation":
		w.annotation(n, false)
	default:
		return w.operation(n)
	}
	return 0
}

// operation walks the expressions whose type does not depend on their place.
func (w *walker) operation(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "binary_expression":
		return w.binary(n)
	case "unary_expression":
		operand := w.expr(n.Field("operand"), 0)
		if n.Field("operator").Kind() == "!" {
			return w.Builtin("boolean")
		}
		return w.Custom(rules.OpPromote, operand, 0, w.Builtin("int"))
	case "update_expression":
		return w.expr(n.Child(0), 0)
	case "instanceof_expression":
		w.instanceTest(n)
		return w.Builtin("boolean")
	case "array_access":
		array := w.expr(n.Field("array"), 0)
		return w.Index(w.Argument(array, rules.Array, 0), array, w.expr(n.Field("index"), 0))
	case "array_initializer", "element_value_array_initializer":
		return w.List(0, walk.Each(n, func(c tree.Node) facts.ExprID { return w.expr(c, 0) })...)
	case "string_literal":
		return quotes.Text(w.Builder, w.Builtin("String"), n, nil)
	case "true", "false":
		return w.Text(w.Builtin("boolean"), n.Text())
	case "array_creation_expression":
		return w.newArray(n)
	case "class_literal":
		t := w.typ(n.Child(0))
		return w.Like(w.Builtin("Class", t), w.Peek(t).X)
	case "null_literal":
		return w.Nothing()
	}
	if t := literalType(n); t != "" {
		return w.Builtin(t)
	}
	w.compound(n)
	return 0
}

var quotes = walk.Quotes{Escapes: strings.NewReplacer(`\\`, `\`, `\"`, `"`)}

func literalType(n tree.Node) string {
	switch n.Kind() {
	case "character_literal":
		return "char"
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal":
		if strings.ContainsAny(n.Text(), "lL") {
			return "long"
		}
		return "int"
	case "decimal_floating_point_literal", "hex_floating_point_literal":
		if strings.HasSuffix(n.Text(), "f") || strings.HasSuffix(n.Text(), "F") {
			return "float"
		}
		return "double"
	}
	return ""
}

// parenthesized also walks what did not parse between the brackets.
func (w *walker) parenthesized(n tree.Node, expected facts.ExprID) (value facts.ExprID) {
	for c := range n.Children() {
		value = w.expr(c, expected)
	}
	return value
}

func (w *walker) cast(n tree.Node) facts.ExprID {
	var types []facts.ExprID
	for c := range n.Children() {
		if c.FieldName() == "type" {
			types = append(types, w.typ(c))
		}
	}
	t := w.Union(types...)
	return w.Like(t, w.expr(n.Field("value"), t))
}

func (w *walker) binary(n tree.Node) facts.ExprID {
	left, right := w.expr(n.Field("left"), 0), w.expr(n.Field("right"), 0)
	switch n.Field("operator").Kind() {
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||":
		return w.Builtin("boolean")
	case "+":
		return w.Joined(w.sum(left, right), left, right)
	case "<<", ">>", ">>>":
		right = w.Builtin("int")
	}
	return w.Custom(rules.OpPromote, left, 0, right)
}

func (w *walker) sum(left, right facts.ExprID) facts.ExprID {
	for _, operand := range [...]facts.ExprID{left, right} {
		if e := w.Peek(operand); e.Op == facts.OpBuiltin && e.Name == "String" {
			return operand
		}
	}
	return w.Custom(rules.OpPromote, left, 1, right)
}

// either is a value of the type that several have in common.
func (w *walker) either(values ...facts.ExprID) facts.ExprID {
	if len(values) < 2 {
		return append(values, 0)[0]
	}
	return w.Like(w.Custom(rules.OpEither, 0, 0, values...), w.Union(values...))
}

func (w *walker) instanceTest(n tree.Node) {
	subject := w.expr(n.Field("left"), 0)
	if pattern := n.Field("pattern"); pattern.OK() {
		w.pattern(pattern, subject)
	} else if t, name := w.typ(n.Field("right")), n.Field("name"); name.OK() {
		w.Let(name.Text(), t)
	}
}

func (w *walker) newArray(n tree.Node) facts.ExprID {
	t := w.typ(n.Field("type"))
	for c := range n.Children() {
		switch c.Kind() {
		case "dimensions_expr":
			w.children(c)
			t = w.array(t)
		case "dimensions":
			t = w.arrayOf(t, c)
		case "array_initializer":
			t = w.Like(t, w.expr(c, 0))
		}
	}
	return t
}

// receiver walks what stands before a dot, where a name may also be a type's or a package's.
func (w *walker) receiver(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "identifier":
		return w.Ident(n, facts.Values|facts.Types)
	case "field_access":
		return w.fieldAccess(n, facts.Values|facts.Types)
	case "super":
		return w.super(w.class)
	}
	return w.expr(n, 0)
}

func (w *walker) super(c *class) facts.ExprID {
	switch {
	case c == nil:
		return 0
	case c.superclass != 0:
		return w.Add(facts.Expr{Op: facts.OpSuper, N: int32(c.id), X: c.superclass})
	}
	return w.Builtin("Object")
}

// object walks the receiver of a field or a call, `Outer.super` and `Interface.super` included.
func (w *walker) object(n tree.Node) facts.ExprID {
	object := n.Field("object")
	if keyword := n.Child(1); keyword.Kind() != "super" {
		return w.receiver(object)
	}
	named := w.Instance(w.typeName(object))
	if c := w.enclosing(object.Text()); c != nil {
		return w.super(c)
	}
	return named
}

func (w *walker) fieldAccess(n tree.Node, space facts.Space) facts.ExprID {
	object, name := n.Field("object"), n.Field("field")
	switch {
	case name.Kind() == "this":
		named := w.Instance(w.typeName(object))
		if c := w.enclosing(object.Text()); c != nil {
			return w.Self(c.id)
		}
		return named
	case space&facts.Types != 0 && walk.Capitalized(name.Text()):
		if parts := segments(object); w.isPackage(parts, name.Text()) {
			qualifier := w.Module(walk.Dotted(parts))
			if len(parts) == 1 {
				qualifier = w.First(w.Name(parts[0].Text(), facts.Values), qualifier)
			}
			return w.Dot(qualifier, name, space)
		}
	}
	return w.Dot(w.object(n), name, space)
}

// isPackage reports whether the names before a capitalised one are, by convention, a package's.
func (w *walker) isPackage(parts []tree.Node, next string) bool {
	if len(parts) == 0 || slices.ContainsFunc(parts, func(part tree.Node) bool { return strings.ToLower(part.Text()) != part.Text() }) {
		return false
	}
	_, _, local := w.Lookup(parts[0].Text(), facts.Values)
	return !local && (len(parts) > 1 || strings.ToUpper(next) != next)
}
