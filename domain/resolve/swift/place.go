package swift

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// place is where a name is looked up: in a receiver, or else in the scopes around a declaration.
type place struct {
	*resolve.Session
	in       resolve.Symbol
	receiver *resolve.Value
	static   bool
}

func placeOf(s *resolve.Session, in resolve.Symbol, e *facts.Expr) place {
	if e.N == OpMember || e.N == OpMethod {
		receiver := s.Eval(in, e.X)
		return place{s, in, receiver, receiver.Form == resolve.Declared}
	}
	from := s.Refer(in, e.X)
	if from.Form != resolve.Declared { // it lies too deep to be followed
		return place{s, in, resolve.Unknown, false}
	}
	p := place{Session: s, in: from.Symbol()}
	for y := p.in; y != y.Parent() && !y.Decl().Kind.IsType(); y = s.Note(y.Parent()) {
		p.static = p.static || y.Decl().Flags.Has(facts.Static)
	}
	return p
}

func isFunction(y resolve.Symbol) bool { return y.Decl().Kind.IsCallable() }

// with returns a value with other symbols, or nil if there are none.
func with(v *resolve.Value, symbols []resolve.Symbol) *resolve.Value {
	if len(symbols) == 0 {
		return nil
	}
	narrowed := *v
	narrowed.Symbols = symbols
	return &narrowed
}

// prefer keeps the symbols that pass a test, or all if none does.
func prefer(symbols []resolve.Symbol, test func(resolve.Symbol) bool) []resolve.Symbol {
	if kept := keep(symbols, test); len(kept) > 0 {
		return kept
	}
	return symbols
}

func keep(symbols []resolve.Symbol, test func(resolve.Symbol) bool) []resolve.Symbol {
	return slices.DeleteFunc(slices.Clone(symbols), func(y resolve.Symbol) bool { return !test(y) })
}

// find looks a name up, and drops the members that are out of reach.
func (p place) find(name string, space facts.Space) *resolve.Value {
	var v *resolve.Value
	if p.receiver == nil {
		v = p.Lookup(p.in, name, space)
	} else {
		v = p.Member(p.receiver, name, space)
	}
	if v.Form != resolve.Declared {
		return v
	}
	from, t := p.in.Outline(), targetsOf(p.Session)
	found := keep(v.Symbols, func(y resolve.Symbol) bool {
		if y.Builtin() || y.Parent().Decl().Kind != domain.KindExtension {
			return !hidden(from, y)
		}
		if p.unmet(y.Parent()) {
			return false
		}
		// A module's public extensions reach even those who import it only indirectly.
		return !hidden(from, y) && (y.Decl().Flags.Has(facts.Exported) || imports(p.Session, from, t.of(y.Outline().Path), maxPassing))
	})
	if len(found) > 1 && (p.receiver == nil || p.receiver.Form != resolve.External) {
		found = prefer(found, func(y resolve.Symbol) bool { return y.Decl().Flags.Has(facts.Static) == p.static })
	}
	return cmp.Or(with(v, found), resolve.Unknown)
}

// unmet reports whether a type argument of the receiver surely fails a condition of an extension.
func (p place) unmet(block resolve.Symbol) bool {
	if p.receiver == nil || p.receiver.Form != resolve.Instance {
		return false
	}
	return slices.ContainsFunc(p.Note(block).Decl().Params, func(condition facts.Param) bool {
		arg := resolve.Unknown
		if i := slices.IndexFunc(p.TypeParams(p.receiver.Symbol()), func(t *resolve.Value) bool {
			return t.IsParameter() && t.Symbol().Decl().Name == condition.Name
		}); i >= 0 {
			arg = p.receiver.Arg(i)
		} else if condition.Name == "Element" {
			arg = p.Argument(p.receiver, "Sequence", 0)
		}
		// A conformance may be declared where it is not seen, so only a demand for a type of its own can fail.
		wanted := p.Eval(block, condition.Type)
		return isDefinite(arg) && isDefinite(wanted) && p.Fits(wanted, arg) == resolve.Never
	})
}

func isDefinite(t *resolve.Value) bool {
	return isConcrete(t) || t.Form == resolve.Instance && !t.IsParameter() && t.Symbol().Decl().Kind != domain.KindInterface
}

// value is a name that is not called. It may still be a function's.
func (p place) value(name string) *resolve.Value {
	v := p.find(name, facts.Values|facts.Types)
	if v.Form == resolve.Declared {
		// A protocol's requirement stands for its default.
		return with(v, prefer(v.Symbols, func(y resolve.Symbol) bool { return y.Parent().Decl().Kind != domain.KindExtension }))
	}
	// What a library's type has by that name is more likely a property that we do not know of.
	if f := p.find(name, facts.Methods); f.Form == resolve.Declared && !p.extendsLibrary(f.Symbol()) {
		return f
	}
	return v
}

// callee is what a call of a name runs.
func (p place) callee(name string, args []facts.ExprID) *resolve.Value {
	v := p.find(name, facts.Methods|facts.Types)
	switch {
	case v.Form == resolve.Declared && isFunction(v.Symbol()):
		if chosen := p.applicable(v, args); chosen != nil {
			return chosen
		}
		v = resolve.Unknown
	case v.Form == resolve.Declared && !v.Symbol().Builtin():
		return v
	case v.Form == resolve.Declared, v.Form == resolve.External && v.Name == name:
		return cmp.Or(hooks{}.Initializers(p.Session, p.Instance(v), p.in, args), v)
	}
	held := p.find(name, facts.Values)
	if held.Form == resolve.Declared && (held.Symbol().Decl().Kind == domain.KindEnumMember || p.mayRun(p.Read(held), args)) {
		return held
	}
	if v == resolve.Unknown && p.isLibrarys(name, args) {
		return &resolve.Value{Form: resolve.External, Args: p.receiver.Args}
	}
	return v
}

// isLibrarys reports whether the receiver is a library's, and no extension in the repository has a member that takes the call.
func (p place) isLibrarys(name string, args []facts.ExprID) bool {
	if p.receiver == nil || p.receiver.Form != resolve.External && (p.receiver.Form != resolve.Instance || !p.receiver.Symbol().Builtin()) {
		return false
	}
	return !slices.ContainsFunc(p.Shared("", name, func(string) bool { return true }), func(y resolve.Symbol) bool {
		return p.extendsLibrary(y) && (!isFunction(y) && p.mayRun(p.Read(resolve.Declaration(y)), args) || isFunction(y) && p.match(y, args, 0) != nil)
	})
}

// mayRun reports whether a property's value can be called so. A closure takes no labels.
func (p place) mayRun(v *resolve.Value, args []facts.ExprID) bool {
	if v.Form == resolve.Instance {
		return p.Signature(v) != nil
	}
	return (v.Form == resolve.Func || v == resolve.Unknown) && !slices.ContainsFunc(args, func(arg facts.ExprID) bool {
		return p.label(arg) != "" && p.label(arg) != resolve.Trailing
	})
}

// Initializers returns those of a type, of its extensions and of its ancestors that a call may mean, or nil.
func (hooks) Initializers(s *resolve.Session, instance *resolve.Value, in resolve.Symbol, args []facts.ExprID) *resolve.Value {
	if s.Find(instance, Init, facts.Methods) == nil {
		return nil
	}
	p := place{Session: s, in: in, receiver: instance}
	all := p.find(Init, facts.Methods)
	if all.Form != resolve.Declared {
		return nil
	}
	// A type meets a protocol's requirement by itself, if only with an initializer that is not written.
	written := keep(all.Symbols, func(y resolve.Symbol) bool {
		return !y.Decl().Flags.Has(facts.Abstract) || instance.IsParameter() || slices.Contains(instance.Symbols, y.Parent())
	})
	// A class with a designated initializer inherits none.
	if own := slices.IndexFunc(written, isDesignated); own >= 0 {
		written = keep(written, func(y resolve.Symbol) bool { return !isDesignated(y) || y.Parent() == written[own].Parent() })
	}
	if len(written) == 0 {
		return nil
	}
	return p.applicable(with(all, written), args)
}

func isDesignated(initializer resolve.Symbol) bool {
	return initializer.Parent().Decl().Kind == domain.KindClass && !slices.Contains(initializer.Decl().Decorators, Convenience)
}

// extendsLibrary reports whether a member is added to a type whose own members are not all known.
func (p place) extendsLibrary(y resolve.Symbol) bool {
	block := p.Note(y.Parent())
	if block.Decl().Kind != domain.KindExtension {
		return false
	}
	t := p.Eval(block, block.Decl().Type)
	return t.Form != resolve.Instance || t.Symbol().Builtin()
}
