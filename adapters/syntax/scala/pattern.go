package scala

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/jvm"
)

func (w *walker) cases(n tree.Node, subject facts.ExprID) facts.ExprID {
	var values []facts.ExprID
	for clause := range n.Children() {
		var value facts.ExprID
		w.Open()
		w.within(true, func() {
			for c := range clause.Children() {
				if c.FieldName() == "pattern" {
					w.pattern(c, subject, w.let)
				} else {
					value = w.Visit(c)
				}
			}
		})
		w.Close()
		values = append(values, value)
	}
	if len(values) == 0 {
		return 0
	}
	return w.Custom(java.OpEither, 0, 0, values...)
}

func (w *walker) loop(n tree.Node) {
	w.Open()
	defer w.Close()
	for c := range n.Find("enumerators").Children() {
		source := cmp.Or(c.Child(1), c.Child(0))
		value := w.Visit(source)
		if c.Find("<-").OK() {
			value = w.Custom(jvm.OpElement, value, 0)
		}
		if c.Child(1).OK() {
			w.pattern(c.Child(0), value, w.let)
		}
		if guard := walk.Last(c); guard != source {
			w.Visit(guard)
		}
	}
	w.Visit(walk.Last(n))
}

// pattern binds the variables of a pattern that is matched against subject.
func (w *walker) pattern(n tree.Node, subject facts.ExprID, bind func(name tree.Node, value facts.ExprID)) {
	parts := slices.Collect(n.Children())
	part := func(int) facts.ExprID { return 0 }
	switch n.Kind() {
	case "identifier":
		if n.Parent().Kind() != "identifiers" && (walk.Capitalized(n.Text()) || strings.HasPrefix(n.Text(), "`")) {
			w.Visit(n)
		} else {
			bind(n, subject)
		}
	case "stable_identifier":
		w.typeName(n, facts.Values)
		return
	case "typed_pattern":
		w.pattern(n.Field("pattern"), w.typ(n.Field("type")), bind)
		return
	case "case_class_pattern":
		class := w.typeName(n.Field("type"), facts.Types|facts.Values)
		parts, part = parts[min(len(parts), 1):], func(i int) facts.ExprID { return w.Custom(jvm.OpExtracted, class, i, subject) }
	case "tuple_pattern":
		part = func(i int) facts.ExprID { return w.At(subject, i) }
	case "infix_pattern":
		parts = []tree.Node{n.Field("left"), n.Field("right")}
	case "identifiers", "alternative_pattern":
		part = func(int) facts.ExprID { return subject }
	}
	for i, c := range parts {
		w.pattern(c, part(i), bind)
	}
}
