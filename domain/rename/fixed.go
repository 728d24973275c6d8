package rename

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/mention"
	"jarvis/domain/xref"
)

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
