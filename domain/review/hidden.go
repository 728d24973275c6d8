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

// findHiddenUses reports the uses of a declaration from which it is now hidden, whether they are still bound to it or to nothing.
func (c *comparison) findHiddenUses() {
	var keys []domain.Key
	narrowed, names := map[domain.SymbolID]change{}, map[string]bool{}
	for _, ch := range c.changes {
		if ch.then != nil && ch.now != nil && ch.now.level > ch.then.level {
			for _, id := range c.now.twins(ch.now.place) {
				narrowed[id], names[ch.now.decl().Name], keys = ch, true, append(keys, domain.TargetKey(id))
			}
		}
	}
	if len(keys) == 0 {
		return
	}
	c.sourcesWith(keys, c.rebound(), func(f *source) {
		before := c.then.source(f.Path)
		for i := range f.refs {
			ref := &f.refs[i]
			ch, ok := narrowed[ref.Target]
			if !isOurs(ref.Target) && names[ref.Name] && ref.Role != domain.RoleImport {
				if old := before.earlier(f, i); old != nil {
					ref = old
					ch, ok = narrowed[old.Target]
				}
			}
			if at := &f.refs[i]; ok && !f.conventions().Template && !c.now.mayName(place{f.Outline, facts.DeclID(at.From)}, ch.now.place) {
				// An overload that it may name can take the call.
				possible := ref.Confidence == domain.Possible || len(ch.now.forms) > 1 || f.Language != ch.now.Language && !f.conventions().Names.Prototypes ||
					f.conventions().Names.Dynamic && (!at.Member || f.inspect(at).Open)
				c.addBroken(f.item(at, "uses %s, which is no longer visible there", ch.now.name()), possible)
			}
		}
	})
}

// twins returns a symbol with its prototypes or definitions, and its declarations for other builds.
func (s *side) twins(p place) (ids []domain.SymbolID) {
	if ids = []domain.SymbolID{p.symbol()}; s.Resolver.MayHaveTwins(p.Outline) && s.err == nil {
		ids, s.err = s.Resolver.Twins(ids[0])
	}
	return ids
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
	if p.access() == convention.InModule {
		return inModuleOf(user, p)
	}
	var outermost *facts.Decl
	for around := p.parent(); around.id != 0; around = around.parent() {
		if around.decl().Kind != domain.KindModule {
			outermost = around.decl()
		}
	}
	// Another part of the same type may be in another file.
	if user.Path == p.Path && (outermost == nil || p.conventions().Names.PrivateToFile || outermost.Span.Contains(user.decl().Span)) ||
		outermost != nil && (slices.Contains(user.Names(user.id), outermost.Name) || strings.HasSuffix(user.decl().Owner, p.ownerName()) || s.isFriend(user, p)) {
		return true
	}
	if p.access() <= convention.InPackage && p.conventions().Names.PackageAccess && user.Package == p.Package {
		return true
	}
	member, _ := s.Symbol(p.symbol())
	for owner := s.Parent(&member); p.access() == convention.InSubtypes && user.id != 0; user = user.parent() {
		if user.decl().Kind.IsType() || user.decl().Kind == domain.KindObject {
			subtype, ok := s.declared(user.symbol())
			if !ok || user.decl().Flags.Has(facts.Hidden) || slices.ContainsFunc(s.Supertypes(subtype, lineageDepth).Edges, func(e xref.Edge) bool { return e.Other == owner }) {
				return true
			}
		}
	}
	return false
}

// isFriend reports whether the class of a C++ member may have made some code its friend.
func (s *side) isFriend(user, p place) bool {
	if !p.conventions().Names.Prototypes {
		return false
	}
	for line := range strings.Lines(without(string(s.text(p.Path)), p.parent().decl().Span, nil)) {
		if strings.Contains(strings.ToLower(line), "friend") && (user.Test || slices.ContainsFunc(user.Names(user.id), func(name string) bool { return strings.Contains(line, name) })) {
			return true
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
