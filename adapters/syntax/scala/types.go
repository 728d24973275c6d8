package scala

import (
	"cmp"
	"slices"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// primitives are Java's names for Scala's basic types.
var primitives = map[string]string{
	"Int": "int", "Long": "long", "Short": "short", "Byte": "byte", "Double": "double", "Float": "float", "Char": "char",
	"Boolean": "boolean", "Unit": "void", "Any": "Object", "AnyRef": "Object", "AnyVal": "Object",
}

// typ walks a type and returns a value of it.
func (w *walker) typ(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "type_identifier", "stable_type_identifier":
		if name := primitives[n.Text()]; name != "" {
			return w.Builtin(name)
		}
		return w.Instance(w.typeName(n, facts.Types))
	case "generic_type":
		return w.Instance(w.typeName(n.Field("type"), facts.Types), walk.Each(n.Field("type_arguments"), w.typ)...)
	case "function_type":
		params := walk.Each(n.Field("parameter_types"), w.typ)
		return w.Func(w.typ(n.Field("return_type")), params...)
	case "tuple_type":
		if !n.Child(1).OK() {
			return w.typ(n.Child(0))
		}
		return w.Tuple(walk.Each(n, w.typ)...)
	case "compound_type":
		return w.Union(walk.Each(n, w.typ)...)
	case "lazy_parameter_type", "repeated_parameter_type", "annotated_type":
		return w.typ(n.Child(0))
	case "singleton_type":
		return w.Visit(n.Child(0))
	case "identifier": // an infix type's operator, or a path
		return 0
	}
	walk.Each(n, w.typ)
	return 0
}

// typeName walks a name, which may be qualified, and returns what it refers to.
func (w *walker) typeName(n tree.Node, space facts.Space) facts.ExprID {
	if !n.Child(1).OK() {
		return w.Ident(n, space)
	}
	var parts []tree.Node
	for q := n.Child(0); q.OK(); q = q.Child(0) {
		parts = append(parts, cmp.Or(q.Child(1), q))
	}
	slices.Reverse(parts)
	return w.Dot(w.path(parts, domain.RoleReference), n.Child(1), space)
}
