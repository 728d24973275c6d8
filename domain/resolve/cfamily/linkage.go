package cfamily

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// linkage implements resolve.SplitRules. No type has parts in several files.
type linkage struct{}

func (linkage) Parts(*resolve.Session, resolve.Symbol) []resolve.Symbol { return nil }

func (linkage) Counterparts(s *resolve.Session, y resolve.Symbol) []resolve.Symbol {
	return counterparts(s, y)
}

// counterparts pairs prototypes with definitions, as a linker would if it knew which files go together.
func counterparts(s *resolve.Session, y resolve.Symbol) []resolve.Symbol {
	m := memoOf(s)
	found, ok := m.others[y]
	if ok || y.Builtin() || y.Decl().Flags.Has(facts.Local) {
		return found
	}
	m.others[y] = nil
	if y.Decl().Flags.Has(facts.Forward) {
		found = definitions(s, y)
	} else {
		found = slices.DeleteFunc(announcements(s, y), func(f resolve.Symbol) bool { return !slices.Contains(counterparts(s, f), y) })
	}
	m.others[y] = found
	return found
}

func anyFile(string) bool { return true }

func definitions(s *resolve.Session, forward resolve.Symbol) []resolve.Symbol {
	d, holder := forward.Decl(), s.Note(forward.Parent())
	reachable := anyFile
	if d.Flags.Has(facts.Shared) && !d.Flags.Has(facts.Exported) && !d.Kind.IsType() {
		reachable = func(file string) bool { return file == fileOf(forward) }
	}
	var found []resolve.Symbol
	if d.Flags.Has(facts.Shared) {
		found = s.Shared("", d.Name, reachable)
	} else if own := s.Find(resolve.InstanceOf(holder), d.Name, d.Space); own != nil && own.Form == resolve.Declared && d.Kind.IsType() {
		found = slices.Clone(own.Symbols) // a class may announce a type and define it further down
	}
	if holder != holder.File() {
		found = append(found, s.Shared(holder.Decl().Name, d.Name, reachable)...)
	}
	home := holderPath(s, forward)
	found = slices.DeleteFunc(found, func(y resolve.Symbol) bool {
		other := y.Decl()
		private := !other.Flags.Has(facts.Exported) && other.Owner == "" && !other.Kind.IsType()
		return other.Flags.Has(facts.Forward|facts.Hidden) || class(other) != class(d) || private && y.File() != forward.File() && !viewOf(s, forward).Has(fileOf(y)) ||
			holderPath(s, y) != home || d.Kind.IsCallable() && !sameFunction(s, forward, y)
	})
	if len(found) > 1 && d.Kind.IsCallable() {
		found = prefer(found, func(y resolve.Symbol) bool { return sameSpelling(forward, y) })
	}
	return likeliest(s, forward, found)
}

// likeliest narrows the definitions of one name to those that are built with a prototype, and with the file at hand.
func likeliest(s *resolve.Session, forward resolve.Symbol, found []resolve.Symbol) []resolve.Symbol {
	if len(found) < 2 {
		return found
	}
	found = prefer(found, func(y resolve.Symbol) bool { return y.File() == forward.File() })
	found = prefer(found, func(y resolve.Symbol) bool { return viewOf(s, y).Has(fileOf(forward)) })
	home, linking := s.Home()
	if !linking {
		if !viewOf(s, found[0]).Has(fileOf(forward)) {
			return nearest(found, fileOf(forward), fileOf)
		}
		return found
	}
	found = prefer(found, func(y resolve.Symbol) bool { return viewOf(s, home).Has(fileOf(y)) })
	found = prefer(found, func(y resolve.Symbol) bool { return !y.Outline().Test || path.Dir(fileOf(y)) == path.Dir(fileOf(home)) })
	return nearest(found, fileOf(home), fileOf)
}

// announcements returns the Forward declarations that go by a definition's name.
func announcements(s *resolve.Session, y resolve.Symbol) []resolve.Symbol {
	d := y.Decl()
	var found []resolve.Symbol
	switch owner := ownerOf(s, y); {
	case owner == nil && !d.Flags.Has(facts.Shared):
	case owner == nil || owner.Form == resolve.Package:
		found = s.Shared("", d.Name, anyFile)
	case owner.Form == resolve.Instance:
		if members := s.Find(owner, d.Name, d.Space); members != nil {
			found = slices.Clone(members.Symbols)
		}
	}
	return slices.DeleteFunc(found, func(f resolve.Symbol) bool { return !f.Decl().Flags.Has(facts.Forward) })
}

// class sorts declarations into those that can be of one thing.
func class(d *facts.Decl) domain.Kind {
	switch {
	case d.Space == Nameless && d.Kind != domain.KindConstructor, d.Kind == domain.KindMacro, d.Kind == domain.KindModule:
		return domain.KindMacro
	case d.Kind.IsType():
		return domain.KindType
	case d.Kind.IsCallable():
		return domain.KindFunction
	}
	return domain.KindVariable
}

// spelling is a parameter's type as written, less what cannot tell two overloads apart.
func spelling(f resolve.Symbol, i int) string { return f.Expr(f.Decl().Params[i].Type).Name }

func isConst(f resolve.Symbol) bool { return slices.Contains(f.Decl().Decorators, Const) }

func sameSpelling(a, b resolve.Symbol) bool {
	if len(a.Decl().Params) != len(b.Decl().Params) {
		return false
	}
	for i := range a.Decl().Params {
		if spelling(a, i) != spelling(b, i) {
			return false
		}
	}
	return true
}

// sameFunction reports whether two declarations of one name in one scope are of one function.
func sameFunction(s *resolve.Session, a, b resolve.Symbol) bool {
	return a.Outline().Language == C && b.Outline().Language == C || sameParams(s, a, b, func(x, y *resolve.Value) bool {
		return x.IsParameter() && y.IsParameter() || x == resolve.Unknown || y == resolve.Unknown
	})
}

// SameParams is sameFunction for methods, of which the inherited one may be a template's.
func (hooks) SameParams(s *resolve.Session, pair resolve.Override) bool {
	return pair.Method.Decl().Kind == domain.KindMethod && sameParams(s, pair.Method, pair.Inherited, func(x, y *resolve.Value) bool {
		return y.IsParameter() && y.Symbol().Parent() != pair.Inherited || x == resolve.Unknown || y == resolve.Unknown
	})
}

// sameParams compares parameters as they are written, and where that differs by what they mean.
func sameParams(s *resolve.Session, a, b resolve.Symbol, alike func(x, y *resolve.Value) bool) bool {
	if len(a.Decl().Params) != len(b.Decl().Params) || isConst(a) != isConst(b) {
		return false
	}
	var same func(x, y *resolve.Value, depth int) bool
	same = func(x, y *resolve.Value, depth int) bool {
		return depth == 0 || alike(x, y) || x.Form == y.Form && x.Name == y.Name && slices.Equal(x.Symbols, y.Symbols) &&
			slices.EqualFunc(x.Args, y.Args, func(x, y *resolve.Value) bool { return same(x, y, depth-1) })
	}
	for i, p := range a.Decl().Params {
		if p.Mode&facts.Variadic != b.Decl().Params[i].Mode&facts.Variadic {
			return false
		}
		x, y := spelling(a, i), spelling(b, i)
		if x != y && (strings.Count(x, "&") != strings.Count(y, "&") || !same(s.Eval(a, p.Type), s.Eval(b, b.Decl().Params[i].Type), maxNesting)) {
			return false
		}
	}
	return true
}
