package rename

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

// refuseCollisions refuses a name that is taken where the symbol is declared or imported, even by something that nothing uses.
func (r *renaming) refuseCollisions() error {
	taken := r.namesakes(strings.Replace(r.subject.Name, r.old, r.new, 1))
	for i := range r.members {
		s := &r.members[i]
		for _, other := range taken {
			if s.Declaration().Space.Meets(other.Declaration().Space) && r.shareScope(s, &other) {
				return refuse("%s is declared already, at %s", other.Label(), placeOf(&other))
			}
		}
		renamed := *s.Declaration()
		renamed.Name = r.new
		if r.language.Starts(s.Outline, &renamed) || r.language.Runs(s.Outline, &renamed) ||
			isMember(s) && (r.isProtocol(s, r.new) && !r.language.Calls.ImplicitInterfaces || r.dialect.shapes && r.new == "constructor") {
			return refuse("the language or a library gives the name %s a meaning of its own", r.new)
		}
	}
	for _, f := range r.edited() {
		if err := r.refuseIn(f, taken); err != nil {
			return err
		}
	}
	return r.refuseImportsOfPackage()
}

// refuseImportsOfPackage is for a language in which an import clashes with a declaration in any file of its package.
func (r *renaming) refuseImportsOfPackage() error {
	home := r.subject.Outline
	if !r.language.Loading.WholePackages || isMember(&r.subject) || r.subject.Declaration().Parent != 0 {
		return nil
	}
	for _, o := range r.filesBeside(home) {
		if o.Package == home.Package && slices.ContainsFunc(o.Bindings, func(b facts.Binding) bool { return b.Name == r.new }) {
			return refuse("%s imports another %s", o.Path, r.new)
		}
	}
	return nil
}

func placeOf(s *xref.Symbol) string {
	return fmt.Sprintf("%s:%d", s.Outline.Path, s.Declaration().Line)
}

// shareScope reports whether two declarations of one name would clash, or one override the other.
func (r *renaming) shareScope(a, b *xref.Symbol) bool {
	x, y := a.Declaration(), b.Declaration()
	switch {
	case a.Outline.Path == b.Outline.Path && x.Parent == y.Parent && x.Owner == y.Owner:
		return true
	case isMember(a) != isMember(b):
		return false
	case !isMember(a):
		return x.Parent == 0 && y.Parent == 0 && a.Outline.Package != "" && a.Outline.Package == b.Outline.Package
	}
	owner := r.Xrefs.Parent(a)
	return owner != "" && owner == r.Xrefs.Parent(b) || !y.Flags.Has(facts.Private) && r.inherits(a, b) || !x.Flags.Has(facts.Private) && r.inherits(b, a)
}

// refuseIn looks at a file that gets the new name.
func (r *renaming) refuseIn(f *file, taken []xref.Symbol) error {
	if f.outline == nil {
		return nil
	}
	first, _ := utf8.DecodeRuneInString(r.new)
	if home := r.subject.Outline; r.language.Names.FolderPrivate && !unicode.IsUpper(first) && (f.outline.Package != home.Package || path.Dir(f.path) != path.Dir(home.Path)) {
		return refuse("%s would not be exported, and %s needs it", r.new, f.path)
	}
	for _, e := range f.sorted() {
		if isMember(&r.subject) || e.ref.Member && !e.imports() || e.aliased {
			continue
		}
		scope := f.moduleAround(e.Span)
		for _, b := range f.outline.Bindings {
			if b.Name == r.new && b.In == scope {
				return refuse("%s imports or exports another %s", f.path, r.new)
			}
		}
		for _, other := range taken {
			if d := other.Declaration(); e.imports() && other.Outline.Path == f.path && d.Parent == scope && d.Owner == "" && d.Space.Meets(r.subject.Declaration().Space) {
				return refuse("%s imports the symbol, and declares another %s at line %d", f.path, r.new, d.Line)
			}
		}
	}
	return nil
}

// moveFiles renames the files that have to be named after a type.
func (r *renaming) moveFiles() error {
	for i := range r.members {
		s := &r.members[i]
		from, ext := s.Outline.Path, path.Ext(s.Outline.Path)
		if !s.Declaration().Kind.IsType() || isMember(s) {
			continue
		}
		switch stem := strings.TrimSuffix(path.Base(from), ext); {
		case stem == r.old && filedByType[s.Outline.Language]:
			r.moved[from] = path.Join(path.Dir(from), r.new+ext)
			if _, exists := r.World.File(r.moved[from]); exists {
				return refuse("%s has to be named after its type, and %s exists", from, r.moved[from])
			}
		case s.Outline.Language == "ruby" && strings.EqualFold(strings.ReplaceAll(stem, "_", ""), r.old):
			r.doubt(s, "an autoloader finds it by the name of this file")
		}
	}
	return nil
}
