package csharp

import (
	"cmp"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/csharp"
)

// keywords are the prelude's names for the predefined types.
var keywords = map[string]string{
	"object": "Object", "string": "String", "bool": "Boolean", "char": "Char", "byte": "Byte", "sbyte": "Byte", "short": "Int16", "ushort": "Int16",
	"int": "Int32", "uint": "UInt32", "long": "Int64", "ulong": "UInt64", "float": "Single", "double": "Double", "decimal": "Decimal",
}

// typ walks a type and returns a value of it, or 0 for var.
func (w *walker) typ(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "predefined_type":
		return w.Builtin(cmp.Or(keywords[n.Text()], n.Text()))
	case "array_type":
		if n.Field("rank").Text() == "" { // a collection of params, which was respelled
			return w.typ(n.Field("type"))
		}
		w.Children(n.Field("rank"))
		return w.Builtin("Array", w.typ(n.Field("type")))
	case "tuple_type":
		return w.Tuple(walk.Each(n, w.typ)...)
	case "nullable_type", "pointer_type", "ref_type", "scoped_type", "tuple_element":
		return w.typ(n.Child(0))
	case "identifier", "generic_name", "qualified_name", "alias_qualified_name":
		if f := w.delegate(n); f != 0 || n.Text() == "var" || n.Text() == "dynamic" {
			return f
		}
		return w.Instance(w.typeName(n))
	}
	return 0
}

// delegate gives the function type that one of the standard library's delegates is, or 0.
func (w *walker) delegate(n tree.Node) facts.ExprID {
	name, list := cmp.Or(n.Child(0), n).Text(), n.Find("type_argument_list")
	if name == "Action" {
		return w.Func(w.Builtin(rules.Void), walk.Each(list, w.typ)...)
	}
	switch {
	case !list.Child(0).OK():
	case name == "Func":
		types := walk.Each(list, w.typ)
		return w.Func(types[len(types)-1], types[:len(types)-1]...)
	case name == "Predicate":
		return w.Func(w.Builtin("Boolean"), walk.Each(list, w.typ)...)
	case name == "Expression":
		return w.typ(list.Child(0))
	}
	return 0
}

// typeName walks the name of a type and returns the type itself.
func (w *walker) typeName(n tree.Node) facts.ExprID {
	if n.Kind() == "qualified_name" {
		qualifier := w.typeName(n.Field("qualifier"))
		return w.simple(n.Field("name"), 0, func(name tree.Node, space facts.Space) facts.ExprID { return w.Dot(qualifier, name, space) })
	}
	return w.simple(cmp.Or(n.Field("name"), n), 0, w.Ident)
}

// simple walks a name with any type arguments. It may mean a type, or something in the namespaces also.
func (w *walker) simple(n tree.Node, also facts.Space, refer func(tree.Node, facts.Space) facts.ExprID) facts.ExprID {
	list := n.Find("type_argument_list")
	if !list.OK() {
		return refer(n, facts.Types|also)
	}
	args := walk.Each(list, w.typ)
	arity := max(len(args), 1)
	if len(args) == 0 {
		arity += strings.Count(list.Text(), ",")
	}
	return w.Apply(refer(n.Child(0), rules.Arity(arity)|also&facts.Methods), args...)
}
