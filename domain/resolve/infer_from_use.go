package resolve

// InferFromUse gives a function, or a type that is to be constructed, the type arguments
// that follow from where its result goes. The place is evaluated only if it can tell any.
func (s *Session) InferFromUse(callee *Value, place func() *Value) *Value {
	switch {
	case callee.Form == External && place().mayBeOurs(maxNesting):
		return &Value{Form: External, Name: callee.Name, Args: []*Value{Unknown}}
	case callee.Form != Declared || len(callee.Args) > 0:
		return callee
	}
	aimed := *callee
	if callee.isType() {
		aimed.Args = s.viewAs(callee.Symbol(), place()).Args
		return &aimed
	}
	aimed.env = callee.env.clone()
	for _, f := range callee.Symbols {
		if result := s.holds(f); len(f.Decl().TypeParams) > 0 && result.open && !result.isVariable() {
			s.aimResult(aimed.env, f, result, place())
		}
	}
	return &aimed
}

// aimResult binds those of a function's type parameters that the type of its place decides.
func (s *Session) aimResult(e *env, f Symbol, result, place *Value) {
	if result.Form == Instance && place.Form == Instance && !place.isVariable() {
		result = orUnknown(s.As(result, place.Symbol()))
	}
	found := &env{}
	s.infer(found, result, place, maxNesting)
	for parameter, v := range found.bound {
		if parameter.Parent() == f && !s.Undecided(v) && !v.Is(s.rules.Root) {
			e.bind(parameter, v)
		}
	}
}

// viewAs returns an instance of a generic type whose ancestor is place, as far as that tells its type arguments.
func (s *Session) viewAs(t Symbol, place *Value) *Value {
	generic := InstanceOf(t, s.TypeParams(t)...)
	if place.Form != Instance {
		return generic
	}
	e := &env{}
	s.infer(e, orUnknown(s.As(generic, place.Symbol())), place, maxNesting)
	return s.substitute(generic, e)
}

// widen makes a type parameter that an earlier argument has bound cover one more.
func (s *Session) widen(e *env, parameter Symbol, arg *Value) {
	if earlier := e.bound[parameter]; earlier != nil && arg != Nothing && arg.Form != Func && !s.Undecided(arg) && !earlier.Equal(arg) {
		e.bind(parameter, s.Common(earlier, arg))
	}
}
