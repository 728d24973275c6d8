package java

import (
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/java"
)

// typ walks a type and returns a value of it. A bounded wildcard is its bound.
func (w *walker) typ(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "integral_type", "floating_point_type", "boolean_type", "void_type":
		return w.Builtin(n.Text())
	case "type_identifier", "scoped_type_identifier", "identifier", "scoped_identifier":
		return w.Instance(w.typeName(n))
	case "generic_type":
		return w.generic(n)
	case "array_type":
		return w.arrayOf(w.typ(n.Field("element")), n.Field("dimensions"))
	case "annotated_type", "wildcard":
		t := w.Builtin("Object")
		for c := range n.Children() {
			if kind := c.Kind(); kind == "annotation" || kind == "marker_annotation" {
				w.annotation(c, false)
			} else if kind != "super" {
				t = w.typ(c)
			}
		}
		return t
	}
	return 0
}

func (w *walker) generic(n tree.Node) facts.ExprID {
	list := n.Find("type_arguments")
	t := w.Instance(w.typeName(n.Child(0)), w.typeArguments(list)...)
	for arg := range list.Children() {
		// A base never has a wildcard of its own, so its use can still be told by its value.
		if arg.Text() == "?" {
			return w.Custom(rules.OpWildcards, t, 0)
		}
	}
	return t
}

func (w *walker) typeArguments(list tree.Node) []facts.ExprID {
	return walk.Each(list, w.typ)
}

// typeName walks the name of a type, which may be qualified, and returns the type itself.
func (w *walker) typeName(n tree.Node) facts.ExprID {
	parts := segments(n)
	switch {
	case n.Kind() == "generic_type":
		w.typeArguments(n.Find("type_arguments"))
		return w.typeName(n.Child(0))
	case len(parts) == 0 && n.Kind() == "scoped_type_identifier":
		return w.Dot(w.typeName(n.Child(0)), walk.Last(n), facts.Types)
	case len(parts) == 0:
		return 0
	}
	var value facts.ExprID
	split := packageLength(parts[:len(parts)-1])
	if split == 0 || walk.Capitalized(parts[0].Text()) {
		value, split = w.Ident(parts[0], facts.Types), 1
	} else {
		value = w.Module(walk.Dotted(parts[:split]))
	}
	for _, part := range parts[split:] {
		value = w.Dot(value, part, facts.Types)
	}
	return value
}

func (w *walker) array(element facts.ExprID) facts.ExprID { return w.Builtin(rules.Array, element) }

// arrayOf wraps a type once for each pair of brackets.
func (w *walker) arrayOf(element facts.ExprID, dimensions tree.Node) facts.ExprID {
	for c := range dimensions.All() {
		if c.Kind() == "[" {
			element = w.array(element)
		}
	}
	return element
}

// isInferred reports whether a variable takes its type from its value.
func (w *walker) isInferred(t tree.Node) bool {
	return t.Text() == "var" || w.lombok && t.Text() == "val"
}

// annotation walks one, which is the current declaration's if own is set.
func (w *walker) annotation(n tree.Node, own bool) {
	class := w.typeName(n.Field("name"))
	var args []facts.ExprID
	for argument := range n.Field("arguments").Children() {
		name := "value"
		if key := argument.Field("key"); argument.Kind() == "element_value_pair" {
			w.Dot(w.Instance(class), key, facts.Methods)
			name, argument = key.Text(), argument.Field("value")
		}
		args = append(args, w.Named(name, w.expr(argument, 0)))
	}
	walk.Annotation(w.Builder, n.Field("name"), class, args, own)
}
