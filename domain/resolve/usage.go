package resolve

import "jarvis/domain/facts"

// Trailing is the name of an argument that goes to the last parameter, as a
// lambda after the parentheses does.
const Trailing = "<trailing>"

// Usage says how a use treats the declarations that a family's rules found for it.
type Usage uint8

// The usages, which combine.
const (
	// Settled is set on a function that the rules have chosen, whatever the arguments are.
	Settled Usage = 1 << iota
	// Invoked is set on a function that runs where it is named, as a getter read as a property does.
	Invoked
	// Accessed is set on a property that is called, by the name of its getter or setter.
	Accessed
)

// given returns the arguments of a call, after the receiver if that is passed as one.
func (v *Value) given(args []argument) []argument {
	if v.Receiver == nil {
		return args
	}
	return append([]argument{{value: v.Receiver}}, args...)
}

// Applicable narrows functions to those that a call with these argument expressions
// may mean. It is nil if they suit none. What it returns is Settled if it is one function.
func (s *Session) Applicable(functions *Value, in Symbol, ids []facts.ExprID) *Value {
	args, selected := functions.given(s.arguments(in, ids)), *functions
	symbols := prefer(functions.Symbols, func(f Symbol) bool { return takes(f.Decl().Params, args) })
	selected.Symbols = s.best(s.withoutOverridden(prefer(symbols, s.mayCall), functions.env), functions, args)
	switch len(selected.Symbols) {
	case 0:
		return nil
	case 1:
		selected.Usage |= Settled
	}
	return &selected
}

// Takes reports whether one of functions takes this number of arguments, and their names.
func (s *Session) Takes(functions *Value, f, in Symbol, ids []facts.ExprID) bool {
	return takes(f.Decl().Params, functions.given(s.arguments(in, ids)))
}
