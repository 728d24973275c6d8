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
	inferred := *callee
	if callee.isType() {
		inferred.Args = s.viewAs(callee.Symbol(), place()).Args
		return &inferred
	}
	inferred.env = callee.env.clone()
	for _, f := range callee.Symbols {
		if result := s.holds(f); len(f.Decl().TypeParams) > 0 && result.open && !result.isVariable() {
			s.inferFromResult(inferred.env, f, result, place())
		}
	}
	return &inferred
}

// inferFromResult binds those of a function's type parameters that the type of its place decides.
func (s *Session) inferFromResult(e *env, f Symbol, result, place *Value) {
	if result.Form == Instance && place.Form == Instance && !place.isVariable() {
		result = orUnknown(s.As(result, place.Symbol()))
	}
	found := &env{}
	s.infer(found, result, place, maxNesting)
	for _, b := range found.bound {
		if b.parameter.Parent() == f && !s.Undecided(b.value) && !b.value.Is(s.rules.Root) {
			e.bind(b.parameter, b.value)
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
