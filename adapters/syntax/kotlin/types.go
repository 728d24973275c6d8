package kotlin

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/jvm"
)

// primitives are Java's names for Kotlin's basic types, plain and nullable.
var primitives = map[string][2]string{
	"Int": {"int", "Integer"}, "Long": {"long", "Long"}, "Short": {"short", "Short"}, "Byte": {"byte", "Byte"},
	"Double": {"double", "Double"}, "Float": {"float", "Float"}, "Char": {"char", "Character"}, "Boolean": {"boolean", "Boolean"},
	"Unit": {"void", "void"}, "Any": {"Object", "Object"},
}

func isType(n tree.Node) bool {
	return slices.Contains([]string{"user_type", "nullable_type", "function_type", "parenthesized_type", "not_nullable_type"}, n.Kind())
}

// typeIn walks the first type among a node's children, if there is one.
func (w *walker) typeIn(n tree.Node) facts.ExprID {
	for c := range n.Children() {
		if isType(c) {
			return w.typ(c)
		}
	}
	return 0
}

// typ walks a type and returns a value of it.
func (w *walker) typ(n tree.Node) facts.ExprID {
	if names, ok := primitives[strings.TrimSuffix(n.Text(), "?")]; ok {
		return w.Builtin(names[strings.Count(n.Text(), "?")])
	}
	switch n.Kind() {
	case "user_type":
		t, args := w.typeName(n)
		return w.Instance(t, args...)
	case "function_type":
		return w.functionType(n)
	}
	return w.typeIn(n)
}

// typeName walks the names of a type, and returns the type itself and its arguments.
func (w *walker) typeName(n tree.Node) (t facts.ExprID, args []facts.ExprID) {
	var parts []tree.Node
	for c := range n.Children() {
		switch c.Kind() {
		case "type_identifier":
			parts, args = append(parts, c), nil
		case "type_arguments":
			args = walk.Each(c, w.typeIn)
		}
	}
	if len(parts) == 1 && strings.Contains(parts[0].Text(), ".") {
		return w.joined(parts[0]), args
	}
	return w.Qualified(parts), args
}

// joined walks a dotted name of which a mend has made one.
func (w *walker) joined(n tree.Node) (t facts.ExprID) {
	at, inPackage := n.Span().Start, true
	for name := range strings.SplitSeq(n.Text(), ".") {
		span := domain.Span{Start: at, End: at + int32(len(name))}
		switch inPackage = inPackage && !walk.Capitalized(name); {
		case inPackage:
			t = w.Module(w.Source[n.Span().Start:span.End])
		case t == 0:
			t = w.Use(span, w.Free(name, facts.Types))
		default:
			t = w.Use(span, w.Member(t, name, facts.Types))
		}
		at = span.End + 1
	}
	return t
}

func (w *walker) functionType(n tree.Node) facts.ExprID {
	list := n.Find("function_type_parameters")
	params := walk.Each(list, func(p tree.Node) facts.ExprID {
		if isType(p) {
			return w.typ(p)
		}
		return w.typeIn(p)
	})
	result := w.typ(walk.Last(n))
	if list.Prev().Kind() != "." {
		return w.Func(result, params...)
	}
	receiver := w.typ(n.Child(0))
	if n.Child(0).Kind() == "type_identifier" && receiver == 0 {
		t, args := w.typeName(n)
		receiver = w.Instance(t, args...)
	}
	return w.Custom(jvm.OpWithReceiver, w.Func(result, append([]facts.ExprID{receiver}, params...)...), 0)
}
