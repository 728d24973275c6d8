package csharp

import (
	"slices"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/dispatch"
)

// verdict says which of two methods a call means.
type verdict int

const (
	alike verdict = iota
	plainWins
	genericWins
	undecided
	plainUnfit // for one argument, which outweighs the others
)

// weigh keeps the methods that no other is sure to beat. An inferred type needs no
// conversion, so a method with no type parameters wins only where it needs none either.
func weigh(at *dispatch.Site, plain, generic *resolve.Value) *resolve.Value {
	if generic = dispatch.Keep(generic, func(f resolve.Symbol) bool { return isInferable(at.Session, f) }); generic == nil {
		return plain
	}
	var args []*resolve.Value
	if plain.Receiver != nil {
		args = append(args, plain.Receiver)
	}
	for _, id := range at.Args {
		args = append(args, at.Eval(at.In, id))
	}
	var beaten []resolve.Symbol
	for _, p := range plain.Symbols {
		for _, g := range generic.Symbols {
			switch compare(at, p, g, args) {
			case genericWins, plainUnfit:
				beaten = append(beaten, p)
			case plainWins, alike:
				beaten = append(beaten, g)
			case undecided:
			}
		}
	}
	kept := *plain
	kept.Symbols = slices.DeleteFunc(slices.Concat(plain.Symbols, generic.Symbols), func(f resolve.Symbol) bool { return slices.Contains(beaten, f) })
	if len(kept.Symbols) == 0 {
		return plain
	}
	if kept.Usage &^= resolve.Settled; len(kept.Symbols) == 1 {
		kept.Usage |= resolve.Settled
	}
	return &kept
}

// isInferable reports whether each of a method's type parameters may stand in the type of a parameter.
func isInferable(s *resolve.Session, f resolve.Symbol) bool {
	const maxDepth = 6
	var holds func(t, wanted *resolve.Value, depth int) bool
	holds = func(t, wanted *resolve.Value, depth int) bool {
		return t != nil && (depth == 0 || t.Equal(wanted) || holds(t.Result, wanted, depth-1) ||
			slices.ContainsFunc(t.Args, func(arg *resolve.Value) bool { return holds(arg, wanted, depth-1) }))
	}
	return !slices.ContainsFunc(s.TypeParams(f), func(wanted *resolve.Value) bool {
		return !slices.ContainsFunc(f.Decl().Params, func(p facts.Param) bool { return holds(s.Eval(f, p.Type), wanted, maxDepth) })
	})
}

func compare(at *dispatch.Site, plain, generic resolve.Symbol, args []*resolve.Value) verdict {
	result := alike
	for i, arg := range args {
		name := ""
		if written := i - (len(args) - len(at.Args)); written >= 0 {
			name = at.ArgName(written)
		}
		switch v := compareAt(at.Session, paramType(at, plain, i, name, arg), paramType(at, generic, i, name, arg), arg); {
		case v == plainUnfit:
			return genericWins
		case v == alike:
		case result == alike:
			result = v
		case result != v:
			result = undecided
		}
	}
	return result
}

// paramType is the type that takes argument i, which may have a name.
func paramType(at *dispatch.Site, f resolve.Symbol, i int, name string, arg *resolve.Value) *resolve.Value {
	params := f.Decl().Params
	if name != "" {
		i = slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == name })
	}
	if i < 0 || len(params) == 0 {
		return resolve.Unknown
	}
	p := params[min(i, len(params)-1)]
	if t := at.Eval(f, p.Type); p.Mode&facts.Variadic == 0 || !arg.Is("Array") {
		return t
	} else if !t.Is("Object") || rank(arg.Arg(0)) < 0 { // an array of numbers is no array of objects
		return at.Builtin("Array", t)
	}
	return at.Builtin("Object")
}

func compareAt(s *resolve.Session, plain, generic, arg *resolve.Value) verdict {
	p, g := s.Fits(plain, arg), s.Fits(generic, arg)
	switch inferred := generic.IsParameter() && generic.Symbol().Parent().Decl().Kind.IsCallable(); {
	case p == resolve.Unlikely && g != resolve.Unlikely && rank(plain) < 0:
		return plainUnfit
	case plain.Equal(generic), plain.IsParameter(), arg.Form == resolve.Func:
		return alike
	case arg == resolve.Nothing && inferred:
		return plainWins
	case plain.Is("Object") && !arg.Is("Object"):
		return genericWins
	case p == resolve.Exactly || plain.Is("Object"):
		return alike
	case p >= resolve.Perhaps || !inferred && g >= resolve.Perhaps:
		return undecided
	case inferred || g < p:
		return genericWins
	case p < g:
		return plainWins
	}
	return alike
}
