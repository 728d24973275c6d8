package resolve

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

type scopedName struct {
	in    Symbol
	name  string
	space facts.Space
}

// viewer says from where a module's names are being looked at.
type viewer uint8

const (
	fromInside viewer = iota
	byName
	byStar
	anyViewer // sees every import
)

// Lookup returns what a name means inside a declaration, or Unknown.
func (s *Session) Lookup(from Symbol, name string, space facts.Space) *Value {
	var stars starSearch
	if v := s.inScopes(from, name, space, &stars); v != nil {
		return v
	}
	if v := s.global(from, name, space); v != nil {
		return v
	}
	if v := s.rules.Undeclared(s, from, name, space); v != nil {
		return v
	}
	return orUnknown(stars.fallback(s, name))
}

func (s *Session) inScopes(from Symbol, name string, space facts.Space, stars *starSearch) *Value {
	inMethod := false
	for y := from; y.id != 0; y = s.Note(y.Parent()) {
		d := y.Decl()
		if v := s.enclosed(y, from, name, space, inMethod); v != nil {
			return v
		}
		if isModule(d.Kind) || d.Kind.IsCallable() {
			if v := stars.search(s, y, name, space, fromInside); v != nil {
				return v
			}
		}
		if isModule(d.Kind) && s.rules.ClosedModules {
			return nil
		}
		inMethod = inMethod || d.Kind.IsCallable() || d.Kind.IsType()
	}
	return s.inFile(from.File(), name, space, stars)
}

// enclosed looks a name up among the children of one of the declarations around from.
func (s *Session) enclosed(y, from Symbol, name string, space facts.Space, inMethod bool) *Value {
	d := y.Decl()
	switch {
	case isModule(d.Kind):
		return s.own(y, name, space, fromInside)
	case !holdsMembers(d.Kind) && (d.Kind != domain.KindExtension || s.rules.Extensions != Reopens):
		return nil
	case s.rules.Members == MembersEverywhere:
		return s.find(y.unit, s.receiver(y, false), name, space)
	case s.rules.Members == MembersInBody && !inMethod:
		// A member's own initialiser or annotation means something further out.
		found := slices.DeleteFunc(y.unit.symbols(s.entry(y, name).decls, space), func(m Symbol) bool { return m == from })
		if len(found) > 0 {
			return Declaration(found...)
		}
	}
	return nil
}

func (s *Session) inFile(file Symbol, name string, space facts.Space, stars *starSearch) *Value {
	key := scopedName{file, name, space}
	if v := s.names[key]; v != nil {
		return v
	}
	v := s.own(file, name, space, fromInside)
	if pkg := file.unit.Package; v == nil && pkg != "" {
		if found := s.inPackage(file.unit, pkg, "", name, space); len(found) > 0 {
			v = cmp.Or(s.rules.ShadowingImport(s, file, name, space), Declaration(found...))
		}
	}
	if v == nil {
		v = stars.search(s, file, name, space, fromInside)
	}
	if v != nil && v != Unknown {
		s.names[key] = v
	}
	return v
}

func (s *Session) global(from Symbol, name string, space facts.Space) *Value {
	for _, module := range s.rules.Globals {
		if u := s.prelude.modules[module]; u != nil {
			if v := s.own(Symbol{u, 0}, name, space, fromInside); v != nil {
				return v
			}
		}
	}
	if y, ok := s.prelude.types[name]; ok && from.Builtin() {
		return Declaration(y)
	}
	return nil
}

// own returns what a module declares or binds under a name, or nil.
func (s *Session) own(module Symbol, name string, space facts.Space, by viewer) *Value {
	return s.offered(module.unit, s.entry(module, name), space, by)
}

func (s *Session) offered(u *unit, e entry, space facts.Space, by viewer) *Value {
	var v *Value
	found := u.symbols(e.decls, space)
	if s.exportsOnly(by) && !u.prelude {
		found = slices.DeleteFunc(found, func(y Symbol) bool { return !y.Decl().Flags.Has(facts.Exported) })
	}
	if len(found) > 0 {
		v = Declaration(found...)
	}
	for _, b := range e.bindings {
		if !s.sees(b, by) {
			continue
		}
		// An import yields to a declaration of the same name unless it is a symbol of ours too.
		bound := narrow(s.referUnlessBusy(u, b.Value), space)
		if bound != nil && (len(found) == 0 || bound.Form == Declared) {
			v = either(v, bound)
		}
	}
	return v
}

func (s *Session) exportsOnly(by viewer) bool {
	return by == byStar && s.rules.Visibility != SeeAll || by == byName && s.rules.Visibility == SeeExported
}

func (s *Session) sees(b *facts.Binding, by viewer) bool {
	if by == fromInside {
		return b.Reach&facts.Inside != 0
	}
	return b.Reach&facts.Outside != 0 || !s.exportsOnly(by)
}

// either joins two meanings of one name. Functions join as overloads.
func either(a, b *Value) *Value {
	if a == nil || b == nil || a.Form != Declared || b.Form != Declared || a.Equal(b) ||
		!a.Symbol().Decl().Kind.IsCallable() || !b.Symbol().Decl().Kind.IsCallable() {
		return UnionOf(a, b)
	}
	return Declaration(slices.Concat(a.Symbols, b.Symbols)...)
}

// narrow keeps of an imported name the declarations in a namespace, or gives nil.
func narrow(v *Value, space facts.Space) *Value {
	if v == nil || space == 0 {
		return v
	}
	return v.Each(func(v *Value) *Value {
		outside := func(y Symbol) bool { return !y.Decl().Space.Meets(space) }
		if v.Form != Declared || !slices.ContainsFunc(v.Symbols, outside) {
			return v
		}
		kept := *v
		if kept.Symbols = slices.DeleteFunc(slices.Clone(v.Symbols), outside); len(kept.Symbols) == 0 {
			return nil
		}
		return &kept
	})
}
