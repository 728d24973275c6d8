package resolve

import (
	"jarvis/domain"
	"jarvis/domain/facts"
)

// Eval returns the value of an expression of the file that in stands in.
func (s *Session) Eval(in Symbol, id facts.ExprID) *Value { return s.Read(s.refer(in.unit, id)) }

// Refer is Eval that stops at the declaration which a name or a member refers to.
func (s *Session) Refer(in Symbol, id facts.ExprID) *Value { return s.refer(in.unit, id) }

func (s *Session) evalAll(u *unit, ids []facts.ExprID) []*Value {
	if len(ids) == 0 {
		return nil
	}
	values := make([]*Value, len(ids))
	for i, id := range ids {
		values[i] = s.Read(s.refer(u, id))
	}
	return values
}

func (s *Session) refer(u *unit, id facts.ExprID) *Value { return orUnknown(s.referUnlessBusy(u, id)) }

// referUnlessBusy gives nil for an expression that is met again while it is being evaluated.
func (s *Session) referUnlessBusy(u *unit, id facts.ExprID) *Value {
	if id == 0 {
		return Unknown
	}
	if s.depth > maxDepth {
		s.cuts++
		return Unknown
	}
	at := expression{u, id}
	v := s.recall(at)
	switch v {
	case busy:
		s.cuts++
		return nil
	case nil:
		s.keep(at, busy)
		s.depth++
		v = orUnknown(s.compute(Symbol{u, 0}, u.Expr(id)))
		s.depth--
		s.keep(at, v)
	}
	return v
}

type expression struct {
	unit *unit
	id   facts.ExprID
}

// busy stands for the value of an expression while it is being evaluated.
var busy = new(Value)

func (s *Session) recall(e expression) *Value {
	if e.unit == s.home {
		return s.homeValues[e.id]
	}
	return s.values[e]
}

func (s *Session) keep(e expression, v *Value) {
	if e.unit == s.home {
		s.homeValues[e.id] = v
	} else {
		s.values[e] = v
	}
}

// maxUnguarded bounds the recursion that passes through no expression, and so meets no cycle guard.
const maxUnguarded = 8

// deeper runs a step that a cycle of definitions could repeat for ever.
func (s *Session) deeper(step func() *Value) *Value {
	if s.unguarded >= maxUnguarded {
		return Unknown
	}
	s.unguarded++
	defer func() { s.unguarded-- }()
	return step()
}

func (s *Session) compute(in Symbol, e *facts.Expr) *Value {
	if e.Op.RefersToDecl() {
		return s.computeAt(Symbol{in.unit, facts.DeclID(e.N)}, e)
	}
	switch e.Op {
	case facts.OpNothing:
		return Nothing
	case facts.OpModule:
		return s.Module(in, e.Name)
	case facts.OpMember:
		return s.member(in.unit, s.Eval(in, e.X), e.Name, e.Space)
	case facts.OpCall, facts.OpNew:
		return s.call(s.Eval(in, e.X), s.arguments(in, e.Args), e.Op == facts.OpNew)
	case facts.OpApply:
		return s.apply(s.Eval(in, e.X), s.evalAll(in.unit, e.Args))
	case facts.OpInstance:
		return s.Instance(s.Refer(in, e.X), s.evalAll(in.unit, e.Args)...)
	case facts.OpBuiltin:
		return s.Builtin(e.Name, s.evalAll(in.unit, e.Args)...)
	case facts.OpTypeOf:
		return s.TypeOf(s.Eval(in, e.X))
	case facts.OpTuple:
		return TupleOf(s.evalAll(in.unit, e.Args)...)
	case facts.OpAt:
		return s.At(s.Eval(in, e.X), int(e.N))
	case facts.OpArgument:
		return s.Argument(s.Eval(in, e.X), e.Name, int(e.N))
	case facts.OpUnion:
		return UnionOf(s.evalAll(in.unit, e.Args)...)
	case facts.OpFirst:
		return s.first(in, e.Args)
	case facts.OpFunc:
		return sealed(Value{Form: Func, Args: s.evalAll(in.unit, e.Args), Result: s.Eval(in, e.X), Literal: e.N == 1})
	case facts.OpParam:
		return s.Param(s.Eval(in, e.X), int(e.N))
	case facts.OpExpected:
		return s.expected(s.Eval(in, e.X), s.arguments(in, e.Args), int(e.N))
	case facts.OpNamed:
		return s.Eval(in, e.X)
	case facts.OpHeld:
		return s.Refer(in, e.X)
	case facts.OpCustom:
		return s.rules.EvalCustom(s, in, e)
	default:
		return Unknown
	}
}

// computeAt evaluates the forms that start from a declaration of their file.
func (s *Session) computeAt(y Symbol, e *facts.Expr) *Value {
	switch s.Note(y); e.Op {
	case facts.OpName:
		return s.Lookup(y, e.Name, e.Space)
	case facts.OpDecl:
		return Declaration(y)
	case facts.OpObject:
		return InstanceOf(y)
	default:
		if e.X != 0 {
			return s.Eval(y, e.X)
		}
		return s.receiver(y, e.Op == facts.OpSuper)
	}
}

// receiver is `this` or `super` in a type or an extension.
func (s *Session) receiver(y Symbol, super bool) *Value {
	v := InstanceOf(s.primary(y), s.TypeParams(y)...)
	if y.Decl().Kind == domain.KindExtension {
		v = s.Eval(y, y.Decl().Type)
	}
	if v.Form != Instance || v.isVariable() {
		return v
	}
	return sealed(Value{Form: Instance, Symbols: v.Symbols, Args: v.Args, self: true, super: super})
}

func (s *Session) first(in Symbol, options []facts.ExprID) *Value {
	for _, id := range options {
		if v := s.Refer(in, id); s.Read(v) != Unknown {
			return v
		}
	}
	return Unknown
}

// Read returns what a variable, field or property holds. Any other value stays as it is.
func (s *Session) Read(v *Value) *Value {
	if v.Form == Union {
		return v.Each(s.Read)
	}
	if v.Form != Declared {
		return v
	}
	switch {
	case v.Usage&Invoked != 0 || v.Receiver != nil && v.Symbol().Decl().Kind.IsValue():
		return s.result(v, v.given(nil))
	case v.Usage&Accessed != 0:
		return FuncOf(s.substitute(s.holds(v.Symbol()), v.env))
	}
	var held []*Value
	for _, y := range v.Symbols {
		if y.Decl().Kind.IsValue() {
			held = append(held, readFrom(y, s.substitute(s.holds(y), v.env)))
		}
	}
	if len(held) == 0 {
		return v
	}
	// Of a getter and its setter, or of twins, those with a known type speak for all.
	for i, value := range held {
		if value == Unknown {
			held[i] = nil
		}
	}
	return orUnknown(UnionOf(held...))
}

// holds is the value of a variable, or the result of a function, before any substitution.
func (s *Session) holds(y Symbol) *Value {
	d := y.Decl()
	id := d.Type
	if id == 0 {
		id = d.Value
	}
	v := s.refer(y.unit, id)
	if v.Form != Declared && v.Form != Union {
		return v
	}
	if s.reading[y] {
		s.cuts++
		return Unknown
	}
	s.reading[y] = true
	defer delete(s.reading, y)
	return s.Read(v)
}

// At returns element n of a tuple.
func (s *Session) At(v *Value, n int) *Value {
	return v.Each(func(v *Value) *Value {
		for _, a := range s.Ancestors(v) {
			if a.Form == Tuple {
				return a.Arg(n)
			}
		}
		return s.fromLibrary(v, nil)
	})
}

// Argument returns type argument n of a value, seen as the prelude's type of that name.
func (s *Session) Argument(v *Value, builtin string, n int) *Value {
	target, ok := s.prelude.types[builtin]
	if !ok {
		return Unknown
	}
	return v.Each(func(v *Value) *Value {
		if seen := s.As(v, target); seen != nil {
			return seen.Arg(n)
		}
		return s.fromLibrary(v, nil)
	})
}

// Builtin returns a value of the prelude's type of this name.
func (s *Session) Builtin(name string, args ...*Value) *Value {
	if y, ok := s.prelude.types[name]; ok {
		return s.Instance(Declaration(y), args...)
	}
	return s.reduced(sealed(Value{Form: External, Name: name, Args: args}))
}

func (s *Session) reduced(v *Value) *Value {
	if v.Form != External || len(v.Args) == 0 {
		return v
	}
	if computed := s.deeper(func() *Value { return s.rules.ReduceType(s, v) }); computed != nil {
		return computed
	}
	return v
}

// Library returns the library's module or symbol of this imported name: the
// prelude's module where there is one.
func (s *Session) Library(name string) *Value {
	if u := s.prelude.modules[name]; u != nil {
		return Declaration(Symbol{u, 0})
	}
	return &Value{Form: External, Name: name}
}

var someLibrary = &Value{Form: External}

// fromLibrary is what comes out of v, if that is a library's: another value of
// the library's, unless it has been given one of ours to hand back.
func (s *Session) fromLibrary(v *Value, given []argument) *Value {
	if v == Nothing {
		return v
	}
	if v.Form != External || anyMayBeOurs(v.Args, maxNesting) {
		return Unknown
	}
	if !s.rules.IsOpaque(v.Name) && anyMayBeOurs(s.valuesOf(given), maxNesting) {
		return Unknown
	}
	return someLibrary
}

func (s *Session) apply(x *Value, args []*Value) *Value {
	return x.Each(func(x *Value) *Value {
		if x.Form != Declared && x.Form != External {
			return orUnknown(s.rules.Subscript(s, x, args))
		}
		applied := *x
		applied.Args = nil
		for _, arg := range args {
			applied.Args = append(applied.Args, s.Instance(arg))
		}
		if x.Form == External {
			applied.Args = append(applied.Args, x.Args...)
		}
		return sealed(applied)
	})
}
