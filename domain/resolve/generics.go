package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// maxNesting bounds how deep into type arguments a value is compared or rewritten.
const maxNesting = 6

// env gives values to type parameters and to the receiver. A nil env gives none.
type env struct {
	self  *Value
	bound []typeArgument // few, so a list is faster than a map
}

type typeArgument struct {
	parameter Symbol
	value     *Value
}

func (e *env) clone() *env {
	if e == nil {
		return &env{}
	}
	return &env{self: e.self, bound: slices.Clone(e.bound)}
}

// valueOf returns nil for a parameter that is not bound.
func (e *env) valueOf(parameter Symbol) *Value {
	for _, b := range e.bound {
		if b.parameter == parameter {
			return b.value
		}
	}
	return nil
}

func (e *env) bind(parameter Symbol, v *Value) {
	for i := range e.bound {
		if e.bound[i].parameter == parameter {
			e.bound[i].value = v
			return
		}
	}
	if e.bound == nil {
		e.bound = make([]typeArgument, 0, 4)
	}
	e.bound = append(e.bound, typeArgument{parameter, v})
}

func (e *env) equal(other *env, same func(a, b *Value) bool) bool {
	if e == nil || other == nil {
		return e == other
	}
	return same(e.self, other.self) && len(e.bound) == len(other.bound) &&
		!slices.ContainsFunc(e.bound, func(b typeArgument) bool { return !same(b.value, other.valueOf(b.parameter)) })
}

// TypeParams returns a declaration's type parameters, as instances.
func (s *Session) TypeParams(y Symbol) []*Value { return s.evalAll(y.unit, y.Decl().TypeParams) }

// bindArgs binds a declaration's type parameters to args, by position.
func (s *Session) bindArgs(e *env, y Symbol, args []*Value) {
	if len(args) == 0 {
		return
	}
	for _, part := range s.parts(y) {
		params := part.Decl().TypeParams
		for i, id := range params[:min(len(params), len(args))] {
			if param := s.Eval(part, id); param.IsParameter() {
				e.bind(param.Symbol(), args[i])
			}
		}
	}
}

// envOf gives the type parameters of an instance's type their values.
func (s *Session) envOf(instance, self *Value) *env {
	e := &env{self: self}
	s.bindArgs(e, instance.Symbol(), instance.Args)
	return e
}

// withDefaults completes type arguments with the defaults of the remaining parameters.
func (s *Session) withDefaults(y Symbol, args []*Value) []*Value {
	if len(args) >= len(y.Decl().TypeParams) {
		return args
	}
	args = slices.Clone(args)
	for _, param := range s.TypeParams(y)[len(args):] {
		v := s.defaultOf(param)
		if v.open && v != param { // a default may name the parameters before it
			e := &env{}
			s.bindArgs(e, y, args)
			v = s.substitute(v, e)
		}
		args = append(args, v)
	}
	return args
}

// defaultOf is a type parameter's default, or else the parameter, whose bounds still give it members.
func (s *Session) defaultOf(param *Value) *Value {
	if param.IsParameter() && param.Symbol().Decl().Value != 0 {
		return s.Eval(param.Symbol(), param.Symbol().Decl().Value)
	}
	return param
}

// substitute replaces in v what e gives values to.
func (s *Session) substitute(v *Value, e *env) *Value { return s.rewrite(v, e, maxNesting) }

func (s *Session) rewrite(v *Value, e *env, depth int) *Value {
	if e == nil || !v.open {
		return v
	}
	if depth == 0 {
		return Unknown
	}
	if replacement := s.replacement(v, e, depth); replacement != nil {
		if v.Form == Declared {
			return s.TypeOf(replacement)
		}
		return replacement
	}
	out, changed := *v, false
	for i, arg := range v.Args {
		if rewritten := s.rewrite(arg, e, depth-1); rewritten != arg {
			if !changed {
				out.Args, changed = slices.Clone(v.Args), true
			}
			out.Args[i] = rewritten
		}
	}
	if v.Result != nil {
		out.Result = s.rewrite(v.Result, e, depth-1)
	}
	switch {
	case v.Form == Union:
		return UnionOf(out.Args...)
	case !changed && out.Result == v.Result:
		return s.reduced(v)
	}
	return s.reduced(sealed(out))
}

// Specialize replaces in v the type parameters that pattern has to be given to match actual.
func (s *Session) Specialize(v, pattern, actual *Value) *Value {
	e := &env{}
	s.infer(e, pattern, actual, maxNesting)
	return s.substitute(v, e)
}

func (s *Session) replacement(v *Value, e *env, depth int) *Value {
	switch {
	case v.self && e.self != nil:
		return e.self
	case v.of != nil:
		if decider := s.rewrite(v.of, e, depth-1); !decider.Equal(v.of) {
			return s.deeper(func() *Value { return s.Instance(s.Member(decider, v.Symbol().Decl().Name, facts.Types)) })
		}
	case v.isVariable():
		return e.valueOf(v.Symbol())
	}
	return nil
}

// infer binds the type parameters in param, that e leaves unbound, so that it matches arg.
func (s *Session) infer(e *env, param, arg *Value, depth int) {
	if !param.open || depth == 0 || arg == Unknown || arg == Nothing {
		return
	}
	switch {
	case param.isVariable():
		if param.Form == Declared {
			arg = s.Instance(arg)
		}
		if e.valueOf(param.Symbol()) == nil && arg != Unknown {
			e.bind(param.Symbol(), arg)
		}
	case param.Form == Union:
		s.inferUnion(e, param, arg, depth)
	case arg.Form == Union:
		for _, option := range arg.Args {
			s.infer(e, param, option, depth-1)
		}
	case param.Form == Func || arg.Form == Func || arg.Form == Declared:
		if want, got := s.Signature(param), s.Signature(arg); want != nil && got != nil {
			s.infer(e, want.Result, got.Result, depth-1)
			s.inferEach(e, want.Args, got.Args, depth)
		}
	case param.Form == Instance:
		if seen := s.As(arg, param.Symbol()); seen != nil {
			s.inferEach(e, param.Args, seen.Args, depth)
		}
	case param.Form == arg.Form && param.Name == arg.Name:
		s.inferEach(e, param.Args, arg.Args, depth)
	}
}

func (s *Session) inferEach(e *env, params, args []*Value, depth int) {
	for i := range min(len(params), len(args)) {
		s.infer(e, params[i], args[i], depth-1)
	}
}

// inferUnion tries the options with a structure first, so that `T | List<T>` takes a list apart.
func (s *Session) inferUnion(e *env, param, arg *Value, depth int) {
	before := len(e.bound)
	for _, bare := range [...]bool{false, true} {
		for _, option := range param.Args {
			if option.isVariable() == bare && len(e.bound) == before {
				s.infer(e, option, arg, depth-1)
			}
		}
	}
}

// Instance returns a value of the type t, with type arguments. What is a value already stays as it is.
func (s *Session) Instance(t *Value, args ...*Value) *Value {
	return t.Each(func(t *Value) *Value {
		switch {
		case t.Form == External && len(args) > 0:
			return s.reduced(sealed(Value{Form: External, Name: t.Name, Args: args}))
		case t.Form == Package:
			return Unknown
		case t.Form != Declared:
			return t
		case len(args) == 0:
			return s.instances(t, t.Args)
		}
		return s.instances(t, args)
	})
}

func (s *Session) instances(t *Value, args []*Value) *Value {
	var options []*Value
	var last Symbol
	for _, y := range t.Symbols {
		if y = s.primary(y); y.Decl().Kind.IsType() && y.canonical() != last {
			options, last = append(options, s.instance(y, t, args)), y.canonical()
		}
	}
	if len(options) > 0 {
		return UnionOf(options...)
	}
	if t.self || t.Symbol().Decl().Kind == domain.KindObject {
		return sealed(Value{Form: Instance, Symbols: t.Symbols, self: t.self})
	}
	// A variable that holds a type.
	return s.deeper(func() *Value {
		if held := s.Read(t); held != t && held.Form != Instance {
			return s.Instance(held, args...)
		}
		return Unknown
	})
}

func (s *Session) instance(y Symbol, t *Value, args []*Value) *Value {
	d := y.Decl()
	args = s.withDefaults(y, args)
	switch {
	case d.Kind != domain.KindAlias:
		return sealed(Value{Form: Instance, Symbols: []Symbol{y}, Args: args, self: t.self})
	case d.Flags.Has(facts.Abstract) && t.env != nil:
		return sealed(Value{Form: Instance, Symbols: []Symbol{y}, Args: args, of: t.env.self})
	}
	e := t.env.clone()
	s.bindArgs(e, y, args)
	return s.substitute(s.Eval(y, d.Type), e)
}

// TypeOf returns the type of a value, as a value.
func (s *Session) TypeOf(v *Value) *Value {
	return s.Read(v).Each(func(v *Value) *Value {
		switch v.Form {
		case Instance:
			return sealed(Value{Form: Declared, Symbols: v.Symbols, Args: v.Args, self: v.self, super: v.super})
		case External:
			return v
		default:
			return Unknown
		}
	})
}
