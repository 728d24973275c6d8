package python

import (
	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// assume narrows what a condition, which has been walked, says of names where it is true or false.
func (w *walker) assume(n tree.Node, holds bool) {
	switch n.Kind() {
	case "parenthesized_expression":
		w.assume(n.Child(0), holds)
	case "not_operator":
		w.assume(n.Child(0), !holds)
	case "boolean_operator":
		if (n.Field("operator").Kind() == "and") == holds {
			w.assume(n.Child(0), holds)
			w.assume(n.Child(1), holds)
		} else if holds {
			w.assumeEither(n.Child(0), n.Child(1))
		}
	case "call":
		w.assumeCall(n.Child(0), n.Child(1), holds)
	case "comparison_operator":
		call, operator := n.Child(0), n.Field("operators").Kind()
		if call.Kind() == "call" && call.Child(0).Text() == "type" && oneOf(operator, "is", "==", "is not", "!=") &&
			oneOf(operator, "is", "==") == holds {
			w.narrowTo(call.Child(1).Child(0), w.peek(n.Child(1)), true)
		}
	}
}

// assumeEither narrows what both of two conditions narrow.
func (w *walker) assumeEither(a, b tree.Node) {
	first, second := w.branch(func() { w.assume(a, true) }), w.branch(func() { w.assume(b, true) })
	for _, key := range first.keys {
		if s, both := second.slots[key]; both {
			s.value = w.Union(first.slots[key].value, s.value)
			w.frame.set(key, s)
		}
	}
}

func (w *walker) assumeCall(function, args tree.Node, holds bool) {
	subject := args.Child(0)
	switch name := lastName(function); {
	case oneOf(name, "isinstance", "assertIsInstance"):
		w.narrowTo(subject, w.peek(args.Child(1)), holds)
	case name == "issubclass" && holds:
		w.narrow(subject, func(x facts.ExprID) facts.ExprID {
			return w.TypeOf(w.Custom(rules.OpIs, w.Instance(x), 0, w.peek(args.Child(1))))
		})
	case holds && function.Kind() == "identifier" && !args.Child(1).OK() && !oneOf(name, "len", "callable", "any", "all"):
		w.narrow(subject, func(x facts.ExprID) facts.ExprID { return w.Custom(rules.OpGuard, w.peek(function), 0, x) })
	}
}

func (w *walker) narrowTo(subject tree.Node, classes facts.ExprID, holds bool) {
	negated := 1
	if holds {
		negated = 0
	}
	w.narrow(subject, func(x facts.ExprID) facts.ExprID { return w.Custom(rules.OpIs, x, negated, classes) })
}

func (w *walker) narrow(subject tree.Node, to func(facts.ExprID) facts.ExprID) {
	for oneOf(subject.Kind(), "named_expression", "parenthesized_expression") {
		subject = subject.Child(0)
	}
	key := w.pathKey(subject)
	if key == "" {
		return
	}
	s := w.find(key)
	if s.kind == empty {
		s.kind = refined
	}
	if s.kind != symbol {
		w.frame.set(key, slot{kind: s.kind, value: to(w.peek(subject)), checked: true})
	}
}
