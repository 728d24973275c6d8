package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// argument is one argument of a call. It is evaluated only if a type depends on it.
type argument struct {
	in     Symbol
	expr   facts.ExprID
	value  *Value
	name   string
	spread bool
}

func (s *Session) arguments(in Symbol, ids []facts.ExprID) []argument {
	args := make([]argument, len(ids))
	for i, id := range ids {
		args[i] = argument{in: in, expr: id}
		if id != 0 {
			if e := in.Expr(id); e.Op == facts.OpNamed {
				args[i].name = e.Name
			} else {
				args[i].spread = e.Op == facts.OpSpread
			}
		}
	}
	return args
}

func (s *Session) valueOf(arg argument) *Value {
	if arg.value != nil {
		return arg.value
	}
	return s.Eval(arg.in, arg.expr)
}

func (s *Session) valuesOf(args []argument) []*Value {
	values := make([]*Value, len(args))
	for i, arg := range args {
		values[i] = s.valueOf(arg)
	}
	return values
}

// paramFor returns the parameter that takes argument i, or nil.
func paramFor(params []facts.Param, args []argument, i int) *facts.Param {
	if i < len(args) && args[i].name == Trailing && i < len(params) {
		last := len(params) - 1
		for last > 0 && params[last].Mode&facts.Skipped != 0 {
			last--
		}
		return &params[last]
	}
	if i < len(args) && args[i].name != "" {
		for _, open := range [...]bool{false, true} {
			for j, p := range params {
				if p.Mode&facts.Variadic == 0 && p.Name == args[i].name || open && p.Mode&facts.Variadic != 0 && p.Mode&facts.ByName != 0 {
					return &params[j]
				}
			}
		}
		return nil
	}
	for j, p := range params {
		if p.Mode&facts.ByName == 0 && (j == i || p.Mode&facts.Variadic != 0) {
			return &params[j]
		}
	}
	return nil
}

// Call returns the result of calling a value.
func (s *Session) Call(callee *Value, values ...*Value) *Value {
	args := make([]argument, len(values))
	for i, v := range values {
		args[i].value = v
	}
	return s.call(s.Read(callee), args, false)
}

func (s *Session) call(callee *Value, args []argument, construct bool) *Value {
	return callee.Each(func(callee *Value) *Value {
		switch {
		case callee.isType() && (construct || !callee.isFunction()):
			return s.construct(callee, args)
		case callee.isFunction():
			return s.result(callee, callee.given(args))
		case callee.Form == Func:
			return s.funcResult(callee, args)
		case callee.Form == External && construct:
			return s.libraryInstance(callee, args)
		case callee.Form == External:
			if v := s.rules.LibraryResult(s, callee, func() []*Value { return s.valuesOf(args) }); v != nil {
				return v
			}
			return s.fromLibrary(callee, args)
		case callee.Form == Instance:
			return s.deeper(func() *Value { return s.call(orUnknown(s.callable(callee)), args, false) })
		}
		return Unknown
	})
}

func (v *Value) isFunction() bool {
	return v.Form == Declared && slices.ContainsFunc(v.Symbols, func(y Symbol) bool { return y.Decl().Kind.IsCallable() })
}

// libraryInstance constructs a library's type. What of ours goes in stands for its type arguments.
func (s *Session) libraryInstance(t *Value, args []argument) *Value {
	if len(t.Args) == 0 && anyMayBeOurs(s.valuesOf(args), maxNesting) {
		return &Value{Form: External, Name: t.Name, Args: []*Value{Unknown}}
	}
	return t
}

func (s *Session) result(callee *Value, args []argument) *Value {
	chosen, _ := s.choose(callee, args)
	if s.rules.Overloads == FirstFit && len(chosen) > 1 {
		chosen = s.firstFit(callee, chosen, args)
	}
	results := make([]*Value, len(chosen))
	for i, f := range chosen {
		if results[i] = s.holds(f); results[i].open {
			results[i] = s.substitute(results[i], s.withOwnDefaults(s.inferCall(f, callee, args), f))
		}
	}
	return s.rules.MergeResults(orUnknown(UnionOf(results...)))
}

// funcResult calls a value of a function type, whose own type parameters the arguments may decide.
func (s *Session) funcResult(f *Value, args []argument) *Value {
	if !f.Result.open {
		return f.Result
	}
	e := &env{}
	s.inferEach(e, f.Args, s.valuesOf(args), maxNesting)
	return s.substitute(f.Result, e)
}

// inferCall gives the type parameters of a function their values in one call.
func (s *Session) inferCall(f Symbol, callee *Value, args []argument) *env {
	e := callee.env.clone()
	s.bindArgs(e, f, callee.Args)
	// On a type that is named without its arguments, they are the call's to decide.
	e.bound = slices.DeleteFunc(e.bound, func(b typeArgument) bool {
		return b.value == Unknown || b.value.IsParameter() && b.value.Symbol() == b.parameter && (e.self == nil || !e.self.self)
	})
	for i, arg := range args {
		if p := paramFor(f.Decl().Params, args, i); p != nil && !arg.spread {
			if want := s.Eval(f, p.Type); want.open {
				given := s.valueOf(arg)
				if p.Mode&facts.Variadic != 0 && len(args) == len(f.Decl().Params) && given.Is(s.rules.VariadicArray) {
					given = given.Arg(0)
				}
				if want.IsParameter() && want.Symbol().Parent() == f && len(callee.Args) == 0 && e.valueOf(want.Symbol()) != nil {
					e.bind(want.Symbol(), s.rules.Widen(s, e.valueOf(want.Symbol()), given))
				}
				s.infer(e, want, given, maxNesting)
			}
		}
	}
	s.inferBounds(e, f)
	if e.self != nil && e.self.open && !e.self.self {
		e.self = s.substitute(e.self, &env{bound: e.bound})
	}
	return e
}

// inferBounds lets the bounds of bound type parameters decide others, as in [S ~[]E, E any].
func (s *Session) inferBounds(e *env, f Symbol) {
	for _, param := range s.TypeParams(f) {
		if !param.IsParameter() || e.valueOf(param.Symbol()) == nil {
			continue
		}
		for _, bound := range s.evalAll(param.Symbol().unit, param.Symbol().Decl().Bases) {
			s.infer(e, bound, e.valueOf(param.Symbol()), maxNesting)
		}
	}
}

func (s *Session) withOwnDefaults(e *env, f Symbol) *env {
	for _, param := range s.TypeParams(f) {
		if param.IsParameter() && e.valueOf(param.Symbol()) == nil {
			e.bind(param.Symbol(), s.substitute(s.defaultOf(param), e))
		}
	}
	return e
}

// Constructors returns the constructors of an instance's type, or nil.
func (s *Session) Constructors(instance *Value) *Value {
	if instance.Form != Instance {
		return nil
	}
	for i, a := range s.lineage(instance) {
		if a.Form != Instance || i == 0 && instance.super {
			continue
		}
		if found := s.children(a.Symbol(), constructors, 0); len(found) > 0 {
			return &Value{Form: Declared, Symbols: found, env: s.envOf(s.seenFrom(instance, a.Value), nil)}
		}
		if !s.rules.InheritsConstructors {
			break
		}
	}
	return nil
}

// construct calls a type. Its constructor's arguments decide the type arguments that are not written.
func (s *Session) construct(t *Value, args []argument) *Value {
	return s.Instance(t).Each(func(instance *Value) *Value {
		if len(t.Args) > 0 || instance.Form != Instance || len(instance.Args) == 0 || len(args) == 0 {
			return instance
		}
		y := instance.Symbol()
		generic := InstanceOf(y, s.TypeParams(y)...)
		callee := s.Constructors(generic)
		if callee == nil {
			return instance
		}
		chosen, _ := s.choose(callee, args)
		f := s.firstFit(callee, chosen, args)[0]
		return s.substitute(generic, s.withOwnDefaults(s.inferCall(f, callee, args), y))
	})
}

// callable returns the function that runs when an instance is called, or nil.
func (s *Session) callable(instance *Value) *Value {
	for _, a := range s.lineage(instance) {
		if a.Form == Func {
			return s.seenFrom(instance, a.Value)
		}
	}
	if member := s.rules.CallOperator(s, instance); member != nil {
		return s.Read(member)
	}
	if !s.rules.FunctionalInterfaces || instance.Symbol().Decl().Kind != domain.KindInterface {
		return nil
	}
	return s.abstractMethod(instance)
}

// abstractMethod returns the first method of an interface that no default implements, nor Root, or nil.
func (s *Session) abstractMethod(instance *Value) *Value {
	for _, a := range s.lineage(instance) {
		own, _ := s.declaredIn(nil, a, anyMember, 0)
		for _, method := range own {
			d := method.Decl()
			if !d.Flags.Has(facts.Abstract) || a.Is(s.rules.Root) {
				continue
			}
			namesakes := s.Find(instance, d.Name, d.Space)
			if namesakes == nil || !slices.Contains(s.withoutOverridden(namesakes.Symbols, namesakes.env), method) {
				continue
			}
			if !slices.ContainsFunc(namesakes.Symbols, func(y Symbol) bool {
				return InstanceOf(y.Parent()).Is(s.rules.Root) && s.overrides(method, y, nil)
			}) {
				return &Value{Form: Declared, Symbols: []Symbol{method}, env: s.envIn(instance, method.Parent())}
			}
		}
	}
	return nil
}

// envIn gives the type parameters of one of an instance's ancestors their values.
func (s *Session) envIn(instance *Value, ancestor Symbol) *env {
	if seen := s.As(instance, ancestor); seen != nil {
		return s.envOf(seen, instance)
	}
	return nil
}

// Signature returns a value as a Func, or nil if it is not known to be callable.
func (s *Session) Signature(v *Value) *Value {
	if v.Form == Instance {
		if v = s.callable(v); v == nil {
			return nil
		}
	}
	switch {
	case v.Form == Func:
		return v
	case v.isFunction():
		f := v.Symbols[slices.IndexFunc(v.Symbols, func(y Symbol) bool { return y.Decl().Kind.IsCallable() })]
		return s.substitute(FuncOf(s.holds(f), s.paramTypes(f)...), v.env)
	case v.isType():
		return FuncOf(s.Instance(v))
	}
	return nil
}

func (s *Session) paramTypes(f Symbol) []*Value {
	params := make([]*Value, len(f.Decl().Params))
	for i, p := range f.Decl().Params {
		params[i] = s.Eval(f, p.Type)
	}
	return params
}

// Param returns what a function receives as parameter n.
func (s *Session) Param(f *Value, n int) *Value {
	return s.rules.MergeResults(orUnknown(f.Each(func(f *Value) *Value {
		if signature := s.Signature(f); signature != nil {
			return signature.Arg(n)
		}
		if f.Form == External || f == Unknown {
			return s.fromLibrary(f, nil)
		}
		return nil // an option that is no function is not the one that a function is given for
	})))
}

// expected returns a value of the type that callee takes as argument n.
func (s *Session) expected(callee *Value, args []argument, n int) *Value {
	return callee.Each(func(callee *Value) *Value {
		switch {
		case callee.Form == External:
			return s.fromLibrary(callee, args[:min(n, len(args))])
		case callee.isType() && s.rules.Construction == Converts:
			return s.Instance(callee)
		case callee.isType() && !callee.isFunction():
			callee = orUnknown(s.Constructors(s.Instance(callee)))
		case callee.Form == Instance:
			callee = orUnknown(s.callable(callee))
		}
		if !callee.isFunction() {
			return s.Param(callee, n)
		}
		args, n := callee.given(args), n+len(callee.given(nil))
		chosen, _ := s.choose(callee, args)
		if s.rules.Overloads == FirstFit {
			chosen = s.firstFit(callee, chosen, args)
		}
		options := make([]*Value, len(chosen))
		for i, f := range chosen {
			if p := paramFor(f.Decl().Params, args, n); p != nil {
				options[i] = s.substitute(s.Eval(f, p.Type), s.inferCall(f, callee, args))
			}
		}
		return orUnknown(UnionOf(options...))
	})
}
