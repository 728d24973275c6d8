package rename

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/mention"
	"jarvis/domain/xref"
)

// lineageDepth is more levels than a hierarchy of types has.
const lineageDepth = 32

// gather finds the declarations that have to share the subject's name, and edits their references.
func (r *renaming) gather() error {
	r.family[r.subject.ID], r.members = true, []xref.Symbol{r.subject}
	namesakes := r.namesakes(r.subject.Name)
	for i := 0; i < len(r.members); i++ {
		s := r.members[i]
		for _, site := range r.Xrefs.References(&s) {
			if r.take(&site) {
				r.joinAt(&site)
			}
		}
		if !isMember(&s) {
			continue
		}
		if s.Declaration().IsFunction() || s.Declaration().Kind == domain.KindProperty {
			for _, e := range slices.Concat(r.Xrefs.Supertypes(&s, 1).Edges, r.Xrefs.Subtypes(&s, 1).Edges) {
				r.join(e.Other)
			}
		}
		for _, other := range namesakes {
			if !r.family[other.ID] && r.redeclares(&s, &other) {
				r.join(other.ID)
			}
		}
	}
	if len(r.rewrites()) == 0 {
		return refuse("the name of %s is not written in its declaration", r.subject.Label())
	}
	return nil
}

// namesakes returns the declarations of a name in the subject's family of languages.
func (r *renaming) namesakes(name string) []xref.Symbol {
	return slices.DeleteFunc(r.Xrefs.Named(name), func(s xref.Symbol) bool {
		return s.Outline == nil || s.Decl == 0 || s.Outline.Family != r.subject.Outline.Family
	})
}

// join adds a declaration to the family, if it has the name.
func (r *renaming) join(id domain.SymbolID) {
	if r.family[id] {
		return
	}
	if s, ok := r.Xrefs.Symbol(id); ok && s.Outline != nil && s.Decl != 0 && r.bare(s.Name) == r.old {
		r.family[id], r.members = true, append(r.members, s)
	}
}

// joinAt adds what else an edited name stands for: the other members of a union, the overloads that one import
// brings, the field that embeds a type, the accessors of one attribute, and a type's constructors.
func (r *renaming) joinAt(site *xref.Site) {
	f, defines := r.file(site.Path), site.Role == domain.RoleDefinition
	if defines {
		r.join(site.Target) // its twin in another build
	}
	for _, ref := range f.refsAt(site.Span.Start) {
		if !defines && ref.Via == domain.Direct && ref.Confidence != domain.Possible && (ref.Role == domain.RoleImport || !r.isShorthand(f, site.Span)) {
			r.join(ref.Target)
		}
	}
	for _, id := range f.namesakes {
		d := &f.outline.Decls[id]
		constructs := (d.Kind == domain.KindConstructor || d.Name == "~"+r.old) && r.family[f.outline.Symbol(d.Parent)]
		if !d.Flags.Has(facts.Hidden) && (constructs || defines && isAttributeOf(d, &f.outline.Decls[site.From]) || d.NameSpan == site.Span && (defines || d.Flags.Has(facts.Embedded))) {
			r.join(f.outline.Symbol(id))
		}
	}
}

// isAttributeOf tells Ruby's `attr_reader :total` and its @total, in either order.
func isAttributeOf(a, b *facts.Decl) bool {
	if strings.HasPrefix(b.Name, "@") {
		a, b = b, a
	}
	return a.Parent == b.Parent && strings.HasPrefix(a.Name, "@") && strings.HasPrefix(b.Signature, "attr")
}

// redeclares reports whether one of two members overrides the other. The resolver tells that of two functions.
func (r *renaming) redeclares(a, b *xref.Symbol) bool {
	x, y := a.Declaration(), b.Declaration()
	if !isMember(b) || x.IsFunction() && y.IsFunction() || (x.Flags | y.Flags).Has(facts.Private) || !x.Space.Meets(y.Space) {
		return false
	}
	if r.dialect.ownFields || a.Outline.Language == "java" && b.Outline.Language == "java" {
		return false
	}
	return r.inherits(a, b) || r.inherits(b, a)
}

// inherits reports whether the type of one member is below that of another.
func (r *renaming) inherits(sub, super *xref.Symbol) bool {
	above := r.Xrefs.Parent(super)
	return above != "" && slices.Contains(r.ancestors(sub), above)
}

// ancestors returns the types whose members a member may override.
func (r *renaming) ancestors(s *xref.Symbol) (ids []domain.SymbolID) {
	if r.language.Calls.StrictOverrides { // only the trait that its block names
		for _, ref := range r.file(s.Outline.Path).refs {
			if ref.Role == domain.RoleBase && ref.From == int32(s.Declaration().Parent) && holder(s).Kind == domain.KindExtension {
				ids = append(ids, ref.Target)
			}
		}
	} else if owner, ok := r.owner(s); ok {
		for _, e := range r.Xrefs.Supertypes(&owner, lineageDepth).Edges {
			ids = append(ids, e.Other)
		}
	}
	return ids
}

// refuseFixed refuses a member whose name a library's type requires. Where that is only possible, it says so.
func (r *renaming) refuseFixed() error {
	for i := range r.members {
		s := &r.members[i]
		if s.Outline.Generated {
			r.doubt(s, "a generator wrote this file, and would undo the rename")
		}
		if !isMember(s) || s.Declaration().Kind == domain.KindConstructor || s.Declaration().Flags.Has(facts.Embedded) {
			continue
		}
		for _, id := range r.Xrefs.Overridden(s) {
			if name, library := id.Library(); library {
				return refuse("%s implements or overrides %s, which is a library's", s.Label(), name)
			}
		}
		if r.anyMember(func(other *xref.Symbol) bool { return r.inherits(s, other) }) {
			continue // the member above it is judged
		}
		bases, protocol := r.libraryBases(s), r.isProtocol(s, r.old)
		switch {
		case r.mustOverride(s), protocol && (len(bases) > 0 && !r.language.Calls.ImplicitInterfaces || mention.IsDistinctive(r.old) && holder(s).Kind != domain.KindInterface):
			return refuse("%s has its name from a type of a library or of the language", s.Label())
		case r.dialect.shapes && isInLiteral(s) && !r.anyMember(func(other *xref.Symbol) bool { return !isInLiteral(other) }):
			r.doubt(s, "its object may be handed to code that expects this name")
		case protocol:
			r.doubt(s, "a library may call a member of this name")
		case len(bases) > 0 && !r.marksOverrides(s):
			r.doubt(s, "it may override a member of "+domain.SomeOf(bases, 3))
		}
	}
	return nil
}

// isInLiteral reports whether a member is one of an object that is written out, as against one of a type.
func isInLiteral(s *xref.Symbol) bool {
	return holder(s).Kind == domain.KindObject && !s.Outline.Decls[holder(s).Parent].Kind.IsType()
}

// marksOverrides reports whether a member is in a file of the JVM's languages that marks its overrides, so that one with no mark is none.
func (r *renaming) marksOverrides(s *xref.Symbol) bool {
	return s.Outline.Family == "jvm" && slices.ContainsFunc(s.Outline.Decls, func(d facts.Decl) bool { return saysOverride(&d) })
}

func saysOverride(d *facts.Decl) bool {
	modifiers, _, _ := strings.Cut(d.Signature, d.Name)
	return slices.ContainsFunc(slices.Concat(d.Decorators, strings.Fields(modifiers)), func(word string) bool {
		return strings.EqualFold(strings.TrimLeft(word, `\@`), "override")
	})
}

// mustOverride reports whether it would be an error for a member to override nothing.
func (r *renaming) mustOverride(s *xref.Symbol) bool {
	return r.language.Calls.StrictOverrides && holder(s).Kind == domain.KindExtension && len(holder(s).Bases) > 0 || saysOverride(s.Declaration())
}

// isProtocol reports whether the language or a framework calls a member of some name in a symbol's place.
func (r *renaming) isProtocol(s *xref.Symbol, name string) bool {
	known := r.language.Dead
	if known == nil || r.language.Calls.ImplicitInterfaces && !s.Declaration().Kind.IsCallable() {
		return false
	}
	for _, framework := range known.Frameworks {
		if framework.Hooks[name] && len(r.libraryBases(s)) > 0 {
			return true
		}
	}
	return known.IsProtocol(name)
}

// libraryBases returns the names of the libraries' types above a member's own that may have such a member.
func (r *renaming) libraryBases(s *xref.Symbol) (names []string) {
	d, calls := s.Declaration(), &r.language.Calls
	owner, _ := r.owner(s)
	if d.Flags.Has(facts.Private) || calls.StrictOverrides || len(owner.Declaration().Bases) == 0 ||
		(calls.Overloads || r.dialect.ownFields) && (!d.Kind.IsCallable() || d.Flags.Has(facts.Static)) ||
		calls.ImplicitInterfaces && !d.Flags.Has(facts.Exported) {
		return nil
	}
	for _, id := range r.ancestors(s) {
		if base, _ := r.Xrefs.Symbol(id); base.Origin == xref.Library && (r.language.Dead == nil || !r.language.Dead.PlainBases[base.Word()]) {
			names = append(names, base.Name)
		}
	}
	return names
}
