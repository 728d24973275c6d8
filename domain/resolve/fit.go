package resolve

import (
	"slices"
	"strings"

	"jarvis/domain"
)

// Fit is how well an argument suits a parameter: Exactly, a greater number for
// each step of conversion, or one of the special values.
type Fit int

// The special fits.
const (
	Never   Fit = -1
	Exactly Fit = 0
	// Converted is added to a fit that counts only if no function takes the arguments without one, as boxing does.
	Converted Fit = 1 << 12
	// Perhaps is the fit where a type is not known well enough to say.
	Perhaps Fit = 1 << 16
	// Unlikely is Never, unless that leaves no function at all.
	Unlikely Fit = 1 << 17
)

// Fits judges an argument for a parameter.
func (s *Session) Fits(param, arg *Value) Fit {
	if fit, ok := s.rules.Fit(s, param, arg); ok {
		return fit
	}
	switch {
	case param.Form == Union:
		return bestFit(param.Args, func(option *Value) Fit { return s.Fits(option, arg) })
	case arg.Form == Union:
		return bestFit(arg.Args, func(option *Value) Fit { return s.Fits(param, option) })
	case param.IsParameter() || param.Is(s.rules.Root):
		return maxAncestors
	case param == Unknown || arg == Unknown || arg == Nothing:
		return Perhaps
	case arg.Form == Func || arg.isFunction():
		return s.fitsFunction(param, arg)
	case param.Form != Instance && param.Form != External || arg.Form == Declared:
		return Perhaps
	}
	return s.fitsType(param, arg)
}

func bestFit(options []*Value, fit func(*Value) Fit) Fit {
	best := Never
	for _, option := range options {
		if f := fit(option); f != Never && (best == Never || f < best) {
			best = f
		}
	}
	return best
}

func (s *Session) fitsFunction(param, arg *Value) Fit {
	signature := s.Signature(param)
	switch {
	case signature == nil && param.Form == External:
		return Perhaps
	case signature == nil:
		return Never
	case arg.Literal && s.rules.FunctionalInterfaces && len(arg.Args) != len(signature.Args):
		return Never
	}
	return Exactly
}

func (s *Session) fitsType(param, arg *Value) Fit {
	fit := Never
	for i, a := range s.lineage(arg) {
		switch {
		case a.Form == param.Form && a.Form == Instance && a.Symbol().canonical() == param.Symbol().canonical(),
			a.Form == param.Form && a.Form == External && a.Name == param.Name && a.Name != "":
			return Fit(i)
		case a.Value == Unknown, a.IsParameter(), a.Form == External && (param.Form == External || param.Symbol().Builtin()):
			fit = Perhaps
		}
	}
	if fit == Never && s.rules.Overloads == FirstFit && param.Form == Instance && param.Symbol().Decl().Kind == domain.KindInterface {
		return Perhaps // it may fit by its structure
	}
	return fit
}

// SameClass reports whether two values are of one class, whatever its type
// arguments. A library's type that one file imports by name and another on demand is the same.
func SameClass(a, b *Value) bool {
	switch {
	case a.Form != b.Form:
		return false
	case a.Form == Instance:
		return a.Symbol().canonical() == b.Symbol().canonical()
	case len(a.Name) > len(b.Name):
		a, b = b, a
	}
	outer, ends := strings.CutSuffix(b.Name, a.Name)
	return a.Form == External && a.Name != "" && ends && (outer == "" || strings.HasSuffix(outer, "."))
}

// Undecided reports whether a value's type is a type parameter of another file,
// which cannot be in scope: one that a call or a raw type has left open.
func (s *Session) Undecided(v *Value) bool { return v.IsParameter() && v.Symbol().unit != s.home }

// Common returns a value of the nearest type that both values have, or Unknown.
func (s *Session) Common(a, b *Value) *Value {
	if a.Form == External && b.Form == External && !SameClass(a, b) && !anyMayBeOurs([]*Value{a, b}, maxNesting) {
		return someLibrary
	}
	theirs := s.Ancestors(b)
	for _, own := range s.Ancestors(a) {
		i := slices.IndexFunc(theirs, func(other *Value) bool { return SameClass(own, other) })
		switch {
		case own == Unknown || own.Form == External && i < 0 || own.Is(s.rules.Root) && slices.ContainsFunc(theirs, isOpen):
			return Unknown
		case i >= 0 && slices.ContainsFunc(own.Args, s.Undecided):
			return theirs[i]
		case i >= 0:
			return own
		}
	}
	return Unknown
}

// isOpen reports whether an ancestor may have ancestors that are not known.
func isOpen(ancestor *Value) bool { return ancestor.Form != Instance }

// erased puts its first bound in the place of each type parameter, where every type has a Root.
func (s *Session) erased(v *Value, depth int) *Value {
	switch {
	case !v.open || s.rules.Root == "":
		return v
	case depth == 0:
		return Unknown
	case v.IsParameter() && len(v.Symbol().Decl().Bases) == 0:
		return s.Builtin(s.rules.Root)
	case v.IsParameter():
		return s.erased(s.Eval(v.Symbol(), v.Symbol().Decl().Bases[0]), depth-1)
	case v.Is(s.rules.VariadicArray):
		return InstanceOf(v.Symbol(), s.erased(v.Arg(0), depth-1))
	}
	return v
}

// sameErasure reports whether two erased types may be the same.
func (s *Session) sameErasure(a, b *Value) bool {
	if a.Is(s.rules.VariadicArray) && b.Is(s.rules.VariadicArray) {
		return s.sameErasure(a.Arg(0), b.Arg(0))
	}
	return a == Unknown || b == Unknown || SameClass(a, b) || a.Form == Func && b.Form == Func && len(a.Args) == len(b.Args)
}

// sameType reports whether two types may be the same, to a depth of type arguments.
// What is unknown or a type parameter matches anything.
func sameType(a, b *Value, depth int) bool {
	if depth == 0 || a == Unknown || b == Unknown || a.isVariable() || b.isVariable() {
		return true
	}
	same := func(a, b *Value) bool { return sameType(a, b, depth-1) }
	switch {
	case a.Form == Union:
		return slices.ContainsFunc(a.Args, func(option *Value) bool { return sameType(option, b, depth) })
	case b.Form == Union:
		return sameType(b, a, depth)
	case a.Form != b.Form || a.Name != b.Name:
		return false
	case a.Form == Instance && a.Symbol().Decl().Kind == domain.KindObject:
		return b.Symbol().Decl().Kind == domain.KindObject
	case a.Form == Func && !same(a.Result, b.Result):
		return false
	}
	return slices.Equal(a.Symbols, b.Symbols) && (depth == 1 || slices.EqualFunc(a.Args, b.Args, same))
}
