package walk

import (
	"slices"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
)

// Argument is one argument of a call.
type Argument struct {
	Name  string       // under which it is passed, if any
	Value facts.ExprID // for one that is Late, what is known of it so far
	// Late walks an argument that takes types from its parameter, as a lambda does.
	Late func(expected facts.ExprID) facts.ExprID
}

// maxLateArguments bounds the calls whose arguments are told their types, as each of those holds all the others.
const maxLateArguments = 32

// Invoke builds a call. Callee is given the arguments as they are known before
// the late ones are walked, and finish is Call or New.
func (w *Walker) Invoke(
	args []Argument, callee func(early []facts.ExprID) facts.ExprID, finish func(facts.ExprID, ...facts.ExprID) facts.ExprID,
) facts.ExprID {
	values := make([]facts.ExprID, len(args))
	set := func(i int, value facts.ExprID) {
		if values[i] = value; args[i].Name != "" {
			values[i] = w.Named(args[i].Name, value)
		}
	}
	for i, arg := range args {
		set(i, arg.Value)
	}
	target := callee(slices.Clone(values))
	for i, arg := range args {
		switch {
		case arg.Late == nil:
		case len(args) > maxLateArguments:
			set(i, arg.Late(0))
		default:
			set(i, arg.Late(w.Expected(target, values, i)))
		}
	}
	return finish(target, values...)
}

// Fixed is a callee that does not depend on its arguments.
func Fixed(callee facts.ExprID) func([]facts.ExprID) facts.ExprID {
	return func([]facts.ExprID) facts.ExprID { return callee }
}

// Delegate records a constructor's call of another, by the keyword `this` or by the one for its base.
func (w *Walker) Delegate(keyword tree.Node, args []Argument) {
	receiver := w.Parent()
	if keyword.Kind() == "this" {
		receiver = w.This()
	}
	w.Invoke(args, Fixed(w.UseAs(keyword.Span(), keyword.Text(), w.TypeOf(receiver))), w.New)
}
