package cfamily

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/cfamily"
)

// maxFields bounds the items of a list that may be the fields of a struct.
const maxFields = 256

// slot is the field or the variable outside any function that a value is in, be it as an element or behind a pointer, or 0.
func (w *walker) slot(value facts.ExprID) facts.ExprID {
	switch e := w.Peek(value); {
	case e.Op == facts.OpCustom && (e.N == rules.OpTarget || e.N == rules.OpIndex):
		return w.slot(e.X)
	case e.Op == facts.OpMember, e.Op == facts.OpFirst && len(e.Args) == 1, e.Op == facts.OpCustom && e.N == rules.OpScoped:
		return value
	}
	return 0
}

// pass records the arguments of a call that may be functions, which the callee may store.
func (w *walker) pass(callee facts.ExprID, list tree.Node) {
	i := 0
	for arg := range list.Children() {
		if functions := w.functionsIn(arg); len(functions) > 0 {
			w.fillWith(w.At(callee, i), functions)
		}
		i++
	}
}

// fill records that a slot is given a value, if that may be a function.
func (w *walker) fill(slot facts.ExprID, value tree.Node) {
	if slot != 0 {
		w.fillWith(slot, w.functionsIn(value))
	}
}

func (w *walker) fillWith(slot facts.ExprID, functions []facts.ExprID) {
	for _, f := range functions {
		w.Fill(slot, f)
	}
}

// functionsIn returns the names that an expression may have the value of, and that may be functions or pointers to them.
func (w *walker) functionsIn(n tree.Node) []facts.ExprID {
	switch name := n.Text(); n.Kind() {
	case "parenthesized_expression", "pointer_expression":
		return w.functionsIn(n.Child(0))
	case "cast_expression":
		return w.functionsIn(n.Field("value"))
	case "conditional_expression":
		return append(w.functionsIn(n.Field("consequence")), w.functionsIn(n.Field("alternative"))...)
	case "qualified_identifier":
		var meaning facts.ExprID
		for _, part := range segments(n) {
			meaning = w.lookup(meaning, part.Text(), anything, rules.OpName)
		}
		return []facts.ExprID{meaning}
	case "identifier":
		v, _, local := w.Lookup(name, facts.Values)
		if !local && name != strings.ToUpper(name) {
			return []facts.ExprID{w.lookup(0, name, facts.Values, rules.OpName)}
		}
		if op, i := w.Peek(v.Value).Op, w.parameterNamed(name); i >= 0 && (op == facts.OpFunc || op == facts.OpInstance) {
			return []facts.ExprID{w.At(w.Ref(w.Current()), i)}
		}
	}
	return nil
}

// parameterNamed is the position of a parameter of the function at hand, or -1.
func (w *walker) parameterNamed(name string) int {
	return slices.IndexFunc(w.Decl(w.Current()).Params, func(p facts.Param) bool { return p.Name == name })
}

// calledParameter records the call of `visit` or `(*visit)`, if that is a parameter.
func (w *walker) calledParameter(n tree.Node) {
	for n.Kind() == "parenthesized_expression" || n.Kind() == "pointer_expression" {
		n = n.Child(0)
	}
	if i := w.parameterNamed(n.Text()); i >= 0 && n.Kind() == "identifier" {
		w.CalledParameter(w.Current(), i, n.Span())
	}
}
