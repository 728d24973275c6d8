package review

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

// findHiddenUses reports the uses that are still bound to a declaration, and from which it is now hidden.
func (c *comparison) findHiddenUses() {
	var keys []domain.Key
	narrowed := map[domain.SymbolID]change{}
	for _, ch := range c.changes {
		if ch.then != nil && ch.now != nil && ch.now.access() > ch.then.access() {
			narrowed[ch.now.symbol()], keys = ch, append(keys, domain.TargetKey(ch.now.symbol()))
		}
	}
	c.sourcesWith(keys, nil, func(f *source) {
		for i := range f.refs {
			ref := &f.refs[i]
			if ch, ok := narrowed[ref.Target]; ok && !f.conventions().Template && !c.now.mayName(place{f.Outline, facts.DeclID(ref.From)}, ch.now.place) {
				// An overload that it may name can take the call.
				possible := ref.Confidence == domain.Possible || len(ch.now.forms) > 1 || f.Language != ch.now.Language || f.conventions().Names.Dynamic
				c.addBroken(f.item(ref, "uses %s, which is no longer visible there", ch.now.name()), possible)
			}
		}
	})
}

func (p place) access() convention.Access {
	if access := p.conventions().Names.Access; access != nil && p.id != 0 {
		head, _, _ := strings.Cut(p.decl().Signature, "(")
		return access(p.decl(), tokens(p.Language, head))
	}
	return convention.Public
}

// mayName reports whether the access of a declaration lets some code name it.
func (s *side) mayName(user, p place) bool {
	names := p.Names(p.id)
	if p.access() == convention.InModule {
		return inModuleOf(user, p)
	}
	// Another part of the same type may be in another file.
	if user.Path == p.Path || len(names) > 1 && slices.Contains(user.Names(user.id), names[0]) {
		return true
	}
	if p.access() <= convention.InPackage && p.conventions().Names.PackageAccess && user.Package == p.Package {
		return true
	}
	member, _ := s.Symbol(p.symbol())
	for owner := s.Parent(&member); p.access() == convention.InHeirs && user.id != 0; user = user.parent() {
		if user.decl().Kind.IsType() || user.decl().Kind == domain.KindObject {
			heir, ok := s.declared(user.symbol())
			if !ok || user.decl().Flags.Has(facts.Hidden) || slices.ContainsFunc(s.Supertypes(heir, lineageDepth).Edges, func(e xref.Edge) bool { return e.Other == owner }) {
				return true
			}
		}
	}
	return false
}

// inModuleOf reports whether some code is in the module around a declaration, or in one below it.
func inModuleOf(user, p place) bool {
	module := p.parent()
	for module.id != 0 && module.decl().Kind != domain.KindModule {
		module = module.parent()
	}
	if user.Path == p.Path {
		return module.id == 0 || module.decl().Span.Contains(user.decl().Span)
	}
	folder := strings.TrimSuffix(p.Path, path.Ext(p.Path))
	if p.Test || p.conventions().Names.ModuleRoots.Name(p.Path) {
		folder = path.Dir(p.Path)
	}
	return folder == "." || strings.HasPrefix(user.Path, path.Join(folder, path.Join(module.Names(module.id)...))+"/")
}
