package walk

import (
	"slices"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/dispatch"
)

// Select records a use of x.name that may be of an extension. Args is nil unless it is called.
func (w *Walker) Select(x facts.ExprID, name tree.Node, args []facts.ExprID) facts.ExprID {
	return w.Selection(w.UseAs(name.Span(), Name(name), w.Dispatch(dispatch.Select, x, Name(name), args)), x, Name(name))
}

// Bare records a use of a name that may be a member of an implicit receiver. Args is nil unless it is called.
func (w *Walker) Bare(name tree.Node, space facts.Space, args []facts.ExprID) facts.ExprID {
	if _, _, bound := w.Lookup(Name(name), space); bound || args != nil && w.Announced(Name(name)) {
		return w.Ident(name, space)
	}
	return w.UseAs(name.Span(), Name(name), w.Dispatch(dispatch.Bare, w.Implicit(), Name(name), args))
}

// announcement starts the name of the variable that stands for a function which is declared further down.
const announcement = "<announced>"

// Announce says that the block at hand declares a function, which the code before it may call.
func (w *Walker) Announce(name string) { w.Let(announcement+name, 0) }

// Announced reports whether a name has been given to Announce in a block around the code at hand.
func (w *Walker) Announced(name string) bool {
	_, ok := w.Local(announcement + name)
	return ok
}

// Dispatch is one of the operations of package dispatch, with no use.
func (w *Walker) Dispatch(mark string, x facts.ExprID, name string, args []facts.ExprID) facts.ExprID {
	called := 0
	if args != nil {
		called = 1 + w.written
	}
	return w.Custom(mark+name, x, called, append([]facts.ExprID{w.Free(name, dispatch.Extension)}, args...)...)
}

// Generic is what a Select or a Bare gives, with the type arguments that are written after its name.
func (w *Walker) Generic(types []facts.ExprID, callee func() facts.ExprID) facts.ExprID {
	w.written = len(types)
	target := callee()
	if w.written = 0; len(types) == 0 {
		return target
	}
	return w.Apply(target, types...)
}

// Receiver is a value whose members need no qualifier.
type Receiver struct {
	Label string
	Value facts.ExprID
}

// maxReceivers bounds the implicit receivers that a name is tried on.
const maxReceivers = 32

// Implicit is a tuple of the implicit receivers, the innermost first.
func (w *Walker) Implicit() facts.ExprID {
	values := make([]facts.ExprID, 0, min(len(w.Receivers), maxReceivers))
	for _, r := range slices.Backward(w.Receivers[max(len(w.Receivers)-maxReceivers, 0):]) {
		values = append(values, r.Value)
	}
	return w.Tuple(values...)
}

// With walks code that has more implicit receivers, the innermost last. Any that the code adds end with it.
func (w *Walker) With(inside func(), receivers ...Receiver) {
	n := len(w.Receivers)
	w.Receivers = append(w.Receivers, receivers...)
	inside()
	w.Receivers = w.Receivers[:n]
}

// Labelled returns the innermost implicit receiver with a label, or 0.
func (w *Walker) Labelled(label string) facts.ExprID {
	for _, r := range slices.Backward(w.Receivers) {
		if r.Label == label {
			return r.Value
		}
	}
	return 0
}
