package rename

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

// lineageDepth is more levels than a hierarchy of types has.
const lineageDepth = 32

// gather finds the declarations that have to share the subject's name, and edits their references.
func (r *renaming) gather() error {
	r.family[r.subject.ID], r.members = true, []xref.Symbol{r.subject}
	namesakes := r.namesakes(r.subject.Name)
	for i := 0; i < len(r.members); i++ { //nolint:intrange // the body adds to it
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
		r.joinThroughSubtypes(&s, namesakes)
	}
	r.takeExamples()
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

// joinThroughSubtypes adds the members that meet a member in a type below both, as where a class inherits the method that its interface asks for.
func (r *renaming) joinThroughSubtypes(s *xref.Symbol, namesakes []xref.Symbol) {
	owner, owned := r.owner(s)
	d, calls := s.Declaration(), &r.language.Calls
	strangers := slices.DeleteFunc(slices.Clone(namesakes), func(other xref.Symbol) bool {
		theirs := other.Declaration()
		return r.family[other.ID] || !isMember(&other) || (d.Flags | theirs.Flags).Has(facts.Private|facts.Static) ||
			calls.Overloads && (!d.IsFunction() || !theirs.IsFunction() || len(d.Params) != len(theirs.Params))
	})
	if !owned || len(strangers) == 0 || calls.ImplicitInterfaces || calls.StrictOverrides {
		return
	}
	inLaws := map[domain.SymbolID]bool{}
	for _, below := range r.Xrefs.Subtypes(&owner, lineageDepth).Edges {
		subtype, _ := r.Xrefs.Symbol(below.Other)
		for _, above := range r.Xrefs.Supertypes(&subtype, lineageDepth).Edges {
			inLaws[above.Other] = true
		}
	}
	for _, other := range strangers {
		if theirs := r.Xrefs.Parent(&other); inLaws[theirs] && theirs != owner.ID && !r.inherits(s, &other) && !r.inherits(&other, s) {
			r.join(other.ID)
		}
	}
}

// takeExamples edits the names of Go's examples, as in ExampleCart_Total, which `go vet` holds to those of the symbols.
func (r *renaming) takeExamples() {
	for _, s := range r.members {
		if s.Outline.Language != "go" {
			return
		}
		if s.Outline.Test && strings.HasPrefix(s.Name, "Example") && s.Declaration().Kind == domain.KindFunction {
			r.doubt(&s, "an example is named after what it shows")
		}
		name := "Example" + strings.Join(s.Outline.Names(s.Decl), "_")
		for _, o := range r.filesBeside(s.Outline) {
			for i := 1; o.Test && i < len(o.Decls); i++ {
				if d := &o.Decls[i]; d.Kind == domain.KindFunction && strings.HasPrefix(d.Name+"_", name+"_") {
					end := d.NameSpan.Start + int32(len(name))
					word := domain.Span{Start: end - int32(len(r.old)), End: end}
					r.file(o.Path).edits[word.Start] = &edit{Replacement: domain.Replacement{Span: word, New: r.new}, ref: domain.Ref{Member: true}}
				}
			}
		}
	}
}

// filesBeside returns the outlines of a file's folder.
func (r *renaming) filesBeside(home *facts.Outline) (outlines []*facts.Outline) {
	files, prefix := r.World.Files(), strings.TrimSuffix(home.Path, path.Base(home.Path))
	at, _ := slices.BinarySearchFunc(files, prefix, func(f domain.File, prefix string) int { return strings.Compare(f.Path, prefix) })
	for ; at < len(files) && strings.HasPrefix(files[at].Path, prefix); at++ {
		if f := &files[at]; f.Language == home.Language && !strings.Contains(f.Path[len(prefix):], "/") {
			if o := read(r, r.World.Outline, f.Path); o != nil {
				outlines = append(outlines, o)
			}
		}
	}
	return outlines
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
