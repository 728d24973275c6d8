package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// candidate is a function with the fit of each argument to it.
type candidate struct {
	Symbol
	params []*Value
	fits   []Fit
	// gathers is set if a variadic parameter takes single arguments, or none.
	gathers bool
}

// admit returns a function as a candidate, unless the arguments rule it out.
// With whole, a variadic parameter takes one array.
func (s *Session) admit(f Symbol, callee *Value, args []argument, whole bool) (candidate, bool) {
	params := f.Decl().Params
	c := candidate{Symbol: f, gathers: !whole && slices.ContainsFunc(params, func(p facts.Param) bool { return p.Mode&facts.Variadic != 0 })}
	if !takes(params, args) {
		return c, false
	}
	for i, arg := range args {
		param, fit := Unknown, Perhaps
		if p := paramFor(params, args, i); p != nil && !arg.spread {
			param = s.paramType(f, p, callee.env, whole)
			if fit = s.Fits(param, s.valueOf(arg)); fit == Never {
				return c, false
			}
		}
		c.params, c.fits = append(c.params, param), append(c.fits, fit)
	}
	if c.gathers && isVariadic(params) && len(args) < len(params) { // with no argument, its type still ranks it
		c.params, c.fits = append(c.params, s.paramType(f, &params[len(params)-1], callee.env, false)), append(c.fits, Exactly+1)
	}
	return c, true
}

func (s *Session) paramType(f Symbol, p *facts.Param, e *env, whole bool) *Value {
	t := s.substitute(s.Eval(f, p.Type), e)
	if whole && p.Mode&facts.Variadic != 0 {
		return s.Builtin(s.rules.VariadicArray, t)
	}
	return t
}

func isVariadic(params []facts.Param) bool {
	return len(params) > 0 && params[len(params)-1].Mode&facts.Variadic != 0
}

// takes reports whether parameters take this number of arguments, and these names.
func takes(params []facts.Param, args []argument) bool {
	if slices.ContainsFunc(args, func(arg argument) bool { return arg.spread }) {
		return true
	}
	for i := range args {
		if paramFor(params, args, i) == nil {
			return false
		}
	}
	required := 0
	for _, p := range params {
		if p.Mode&(facts.Optional|facts.Variadic) == 0 {
			required++
		}
	}
	return len(args) >= required
}

// firstFit narrows the signatures of one symbol to the first that the arguments fit.
func (s *Session) firstFit(callee *Value, functions []Symbol, args []argument) []Symbol {
	if len(functions) > 1 {
		for _, f := range functions {
			if _, ok := s.admit(f, callee, args, false); ok {
				return []Symbol{f}
			}
		}
	}
	return functions[len(functions)-1:]
}

// choose returns the functions of callee that a call refers to, at least one,
// and whether that is certain.
func (s *Session) choose(callee *Value, args []argument) (_ []Symbol, certain bool) {
	functions := prefer(callee.Symbols, func(y Symbol) bool { return y.Decl().Kind.IsCallable() })
	if s.rules.Overloads != BestFit || len(functions) == 1 && (!s.rules.MustFit || callee.Usage&Settled != 0 || functions[0].Builtin()) {
		return functions, true
	}
	functions = prefer(functions, func(f Symbol) bool { return takes(f.Decl().Params, args) })
	functions = s.withoutOverridden(prefer(functions, s.mayCall), callee.env)
	if len(functions) == 1 && !s.rules.MustFit {
		return functions, true
	}
	best := s.best(functions, callee, args)
	if len(best) == 0 {
		return functions, isOneStub(functions)
	}
	return best, len(best) == 1 || isOneStub(best)
}

// isOneStub reports whether functions are all the prelude's, whose overloads are one symbol.
func isOneStub(functions []Symbol) bool {
	return !slices.ContainsFunc(functions, func(f Symbol) bool { return !f.Builtin() || f.Parent() != functions[0].Parent() })
}

func (s *Session) mayCall(f Symbol) bool { return s.rules.Accessible(s, f) }

// Select narrows functions to those that arguments of these types may mean. It is nil if they suit none.
func (s *Session) Select(functions *Value, types ...*Value) *Value {
	args := make([]argument, len(types))
	for i, t := range types {
		args[i].value = t
	}
	selected := *functions
	selected.Symbols = s.best(s.withoutOverridden(prefer(functions.Symbols, s.mayCall), functions.env), functions, args)
	if len(selected.Symbols) == 0 {
		return nil
	}
	return &selected
}

// best returns the functions that the arguments fit, less those to which another is surely preferred.
func (s *Session) best(functions []Symbol, callee *Value, args []argument) []Symbol {
	var admitted []candidate
	for _, f := range functions {
		if params := f.Decl().Params; s.rules.VariadicArray != "" && isVariadic(params) && len(params) == len(args) {
			if c, ok := s.admit(f, callee, args, true); ok {
				admitted = append(admitted, c)
			}
		}
		if c, ok := s.admit(f, callee, args, false); ok {
			admitted = append(admitted, c)
		}
	}
	admitted = prefer(admitted, func(c candidate) bool { return !slices.Contains(c.fits, Unlikely) })
	var best []Symbol
	for _, c := range admitted {
		beaten := slices.ContainsFunc(admitted, func(other candidate) bool { return other.Symbol != c.Symbol && s.beats(other, c) })
		if !beaten && !slices.Contains(best, c.Symbol) {
			best = append(best, c.Symbol)
		}
	}
	return best
}

// phase orders candidates before their parameters do: first those that need no conversion, last those that gather.
func (c candidate) phase() int {
	switch {
	case c.gathers:
		return 2
	case slices.ContainsFunc(c.fits, func(fit Fit) bool { return Converted <= fit && fit < Perhaps }):
		return 1
	}
	return 0
}

// beats reports whether a is certain to be preferred to b: it takes the arguments
// if b does, and in an earlier phase or with more specific parameters.
func (s *Session) beats(a, b candidate) bool {
	n := min(len(a.fits), len(b.fits))
	for i := range n {
		if a.fits[i] >= Perhaps && !a.params[i].Equal(b.params[i]) && !s.narrower(b.params[i], a.params[i]) {
			return false
		}
	}
	if a.phase() != b.phase() {
		return a.phase() < b.phase()
	}
	// Of two that are alike, the one that needs fewer defaults is meant.
	better := len(a.fits) < len(b.fits) || !a.gathers && len(a.Decl().Params) < len(b.Decl().Params)
	for i := range n {
		switch order := s.specificity(a, b, i); {
		case order < 0:
			return false
		case order > 0:
			better = true
		}
	}
	return better
}

// specificity compares two parameters for argument i. It is positive if that of a is
// surely the better one, 0 if they are alike, and negative if that of b may be.
func (s *Session) specificity(a, b candidate, i int) int {
	if a.params[i].Equal(b.params[i]) {
		return 0
	}
	switch below, above := s.narrower(a.params[i], b.params[i]), s.narrower(b.params[i], a.params[i]); {
	case below && !above:
		return 1
	case above && !below:
		return -1
	case a.fits[i] == Exactly && b.fits[i] != Exactly, a.fits[i] < b.fits[i] && b.fits[i] < Perhaps:
		return 1
	case a.fits[i] == b.fits[i] && (below || a.fits[i] < Perhaps):
		return 0
	}
	return -1
}

// narrower reports whether every value of one type is surely of another too.
func (s *Session) narrower(sub, super *Value) bool {
	fit := s.Fits(s.erased(super, maxNesting), s.erased(sub, maxNesting))
	return fit != Never && fit < Converted
}

// withoutOverridden drops the functions whose parameters an earlier one has too.
// Two that are both in extension blocks stand side by side.
func (s *Session) withoutOverridden(functions []Symbol, e *env) []Symbol {
	var kept []Symbol
	for _, f := range functions {
		if !slices.ContainsFunc(kept, func(nearer Symbol) bool {
			return nearer == f || nearer.Parent() != f.Parent() && (!inExtension(nearer) || !inExtension(f)) && s.overrides(nearer, f, e)
		}) {
			kept = append(kept, f)
		}
	}
	return kept
}

func inExtension(f Symbol) bool { return f.Parent().Decl().Kind == domain.KindExtension }

// overrides reports whether a method stands in for one of the same name further up.
func (s *Session) overrides(method, inherited Symbol, e *env) bool {
	return s.rules.Overloads != BestFit || s.rules.SameParams(s, Override{method, inherited, e})
}

// Override is a method and an inherited one of its name, which it may override.
type Override struct {
	Method, Inherited Symbol
	env               *env // the type arguments that the method's type gives to the other's
}

// all reports whether the two have as many parameters, and each pair of them passes a test.
func (o Override) all(same func(own, inherited *facts.Param) bool) bool {
	return slices.EqualFunc(o.Method.Decl().Params, o.Inherited.Decl().Params, func(a, b facts.Param) bool { return same(&a, &b) })
}

// SameErasures reports whether two methods have the same erased parameters, with or without the type arguments put in.
func (s *Session) SameErasures(pair Override) bool {
	return pair.all(func(own, inherited *facts.Param) bool {
		return slices.ContainsFunc([]*env{pair.env, nil}, func(e *env) bool {
			a, b := s.paramType(pair.Method, own, e, true), s.paramType(pair.Inherited, inherited, e, true)
			return s.sameErasure(s.erased(a, maxNesting), s.erased(b, maxNesting))
		})
	})
}
