package xref

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/userinput"
)

// precedence orders the ways in which a symbol fits a name. The least wins, and equals are ambiguous.
type precedence uint8

const (
	byFullName  precedence = iota // the text is its whole qualified name
	bySuffix                      // the text is the end of it
	asAccessory                   // named after a type, or declared in a function's body
	asModule                      // the text is the module's whole name
	asModuleSuffix
	asLibrary
	unspelled
)

type fit struct {
	Symbol
	precedence precedence
}

func precedenceOf(s *Symbol, spelled precedence) precedence {
	if s.Outline == nil || spelled != bySuffix {
		return spelled
	}
	if s.isNamedAfterType() {
		return asAccessory
	}
	for at := s.Decl; at != 0; at = s.Outline.Decls[at].Parent {
		if d := &s.Outline.Decls[at]; d.Flags.Has(facts.Local) || at != s.Decl && d.IsFunction() {
			return asAccessory
		}
	}
	return spelled
}

// isNamedAfterType reports whether the symbol's name is really a type's: a constructor's, or an embedded field's.
func (s *Symbol) isNamedAfterType() bool {
	d := s.Declaration()
	return d.Flags.Has(facts.Embedded) || d.Kind == domain.KindConstructor && d.Name == s.Outline.Decls[d.Parent].Name
}

// best splits off the symbols of the least precedence, and the declarations among the rest.
func best(fits []fit) (first, passed []Symbol) {
	least := unspelled
	for i := range fits {
		least = min(least, fits[i].precedence)
	}
	for _, f := range fits {
		switch {
		case f.precedence == unspelled:
		case f.precedence == least:
			first = append(first, f.Symbol)
		case f.precedence < asModule && !f.isNamedAfterType():
			passed = append(passed, f.Symbol)
		}
	}
	return first, passed
}

func (g *Index) findDotted(text, dotted string) (first, passed []Symbol) {
	name := userinput.Last(dotted)
	var fits []fit
	for _, s := range g.namedIn(g.mayDeclare(dotted), name) {
		fits = append(fits, fit{s, precedenceOf(&s, g.spelledBy(&s, dotted))})
	}
	if text != name { // a name may hold any character, as a quoted key or a test's title does
		fits = append(fits, g.literally(text, text)...)
	}
	if first, _ = best(fits); len(first) == 0 && (text != dotted || strings.Contains(text, " ")) {
		for _, rest, more := strings.Cut(text, "."); more; _, rest, more = strings.Cut(rest, ".") {
			fits = append(fits, g.literally(text, rest)...)
		}
	}
	ours := asLibrary
	if first, _ = best(fits); len(first) == 0 {
		fits = append(fits, g.modules(dotted)...)
	} else if len(first) == 1 && name == dotted && !first[0].isNamedAfterType() {
		return best(fits) // a bare name that we declare once does not mean a builtin
	}
	for i := range fits {
		ours = min(ours, fits[i].precedence)
	}
	if ours == byFullName {
		return best(fits)
	}
	for _, s := range g.librarySymbols(dotted) {
		fits = append(fits, fit{s, libraryPrecedence(s.Name, dotted, ours)})
	}
	return best(fits)
}

// literally returns the symbols of a name that a text spells letter for letter.
func (g *Index) literally(text, name string) (fits []fit) {
	for _, s := range g.Named(name) {
		if s.endsIn(text) {
			fits = append(fits, fit{s, precedenceOf(&s, bySuffix)})
		}
	}
	return fits
}

// endsIn reports whether a text is, letter for letter, the symbol's name or more of the end of its qualified name.
func (s *Symbol) endsIn(text string) bool {
	_, ok := userinput.CutSuffix(s.QualifiedName(), text)
	return s.Name == text || ok && len(text) > len(s.Name)
}

// libraryPrecedence ranks a library's symbol last, unless the text is its whole imported
// name: then it equals a suffix of ours, as errors.New does beside util/errors.New.
func libraryPrecedence(imported, dotted string, ours precedence) precedence {
	switch rest, ok := userinput.CutSuffix(userinput.Dotted(imported), dotted); {
	case !ok:
		return unspelled
	case rest != "":
		return asLibrary
	}
	return max(bySuffix, min(ours, asModule))
}

// librarySymbols returns the library symbols in use whose names end in the same word as name.
func (g *Index) librarySymbols(name string) []Symbol {
	word := name[strings.LastIndexAny(name, "./")+1:]
	var symbols []Symbol
	seen := map[domain.SymbolID]bool{}
	g.scan([]domain.Key{domain.LibraryKey(name)}, func(_ string, ref *domain.Ref) {
		if full, ok := ref.Target.Library(); ok && full != "" && strings.HasSuffix(full, word) && !seen[ref.Target] {
			seen[ref.Target] = true
			symbols = append(symbols, Symbol{ID: ref.Target, Name: full, Origin: Library})
		}
	})
	return symbols
}

// Named returns the symbols with a bare name, those in files that only a compiler has read included.
func (g *Index) Named(name string) []Symbol {
	return g.namedIn(g.filesWith(domain.NameKey(name)), name)
}

// mayDeclare returns the files that may declare a dotted name. Hundreds of Go files
// declare a String, so their outlines are read only in a folder that has the part before it.
func (g *Index) mayDeclare(dotted string) []string {
	name := userinput.Last(dotted)
	files := g.filesWith(domain.NameKey(name))
	qualifier, _ := userinput.CutSuffix(dotted, name)
	if qualifier = userinput.Last(qualifier); qualifier == "" || len(files) < 2 {
		return files
	}
	folders := map[string]bool{}
	for _, file := range g.filesWith(domain.NameKey(qualifier)) {
		folders[path.Dir(file)] = true
	}
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		dir, manifest := path.Dir(file), convention.OfFile(file).Loading.PathManifest
		if manifest == "" || folders[dir] || strings.HasSuffix(dir, qualifier) {
			return false
		}
		_, moduleRoot := g.world.File(path.Join(dir, manifest)) // its import path ends as the module's does
		return !moduleRoot
	})
}

func (g *Index) namedIn(files []string, name string) []Symbol {
	var symbols []Symbol
	for _, file := range files {
		o := g.outline(file)
		if o == nil {
			for _, d := range g.Declarations(file) {
				if d.Symbol.Name == name {
					symbols = append(symbols, d.Symbol)
				}
			}
			continue
		}
		for i := 1; i < len(o.Decls); i++ {
			if d := &o.Decls[i]; d.Name == name && !d.Flags.Has(facts.Hidden) {
				symbols = append(symbols, declared(o, facts.DeclID(i)))
			}
		}
	}
	return symbols
}

// modules returns the files and packages that go by a dotted name.
func (g *Index) modules(dotted string) []fit {
	var fits []fit
	for _, file := range g.filesWith(domain.NameKey(userinput.Last(dotted))) {
		o := g.outline(file)
		if o == nil || g.qualifiedBy(o, dotted) == unspelled {
			continue
		}
		s := declared(o, 0)
		if o.Package != "" {
			s = Symbol{ID: domain.PackageID(path.Dir(file)), Name: userinput.Last(dotted), Origin: Package}
		}
		if g.qualifiedBy(o, dotted) == byFullName {
			fits = append(fits, fit{s, asModule})
		} else {
			fits = append(fits, fit{s, asModuleSuffix})
		}
	}
	return fits
}

// spelledBy says how a dotted name fits a symbol, if it does.
func (g *Index) spelledBy(s *Symbol, dotted string) precedence {
	if dotted == s.Name {
		return bySuffix
	}
	own := s.QualifiedName()
	if s.Outline != nil {
		own = strings.Join(s.Outline.Names(s.Decl), ".")
	}
	if _, ok := userinput.CutSuffix(own, dotted); ok {
		return bySuffix
	}
	if qualifier, ok := userinput.CutSuffix(dotted, own); ok && s.Outline != nil {
		return g.qualifiedBy(s.Outline, qualifier)
	}
	return unspelled
}

// qualifiedBy says how a dotted name fits a file's module, under any of the names that it goes by.
func (g *Index) qualifiedBy(o *facts.Outline, dotted string) precedence {
	loading := &convention.Of(o.Language).Loading
	if loading.Root != "" {
		dotted = strings.TrimPrefix(dotted, loading.Root+".")
	}
	place := strings.TrimSuffix(o.Path, path.Ext(o.Path))
	if o.Package != "" {
		place = path.Dir(o.Path)
	}
	fits := func(name string) precedence {
		switch rest, ok := userinput.CutSuffix(userinput.Dotted(name), dotted); {
		case ok && rest == "":
			return byFullName
		case ok:
			return bySuffix
		}
		return unspelled
	}
	if dotted == loading.Root && loading.RootStems[path.Base(place)] {
		return min(fits(o.Qualifier), bySuffix)
	}
	if found := min(fits(o.Qualifier), fits(place)); found != unspelled || loading.PathManifest == "" {
		return found
	}
	return fits(g.importPath(place, loading.PathManifest))
}

// importPath is that of a folder, by the nearest manifest of a name.
func (g *Index) importPath(dir, manifest string) string {
	for at := dir; ; at = path.Dir(at) {
		if o := read(g, g.world.Outline, path.Join(at, manifest)); o != nil && o.Manifest != nil {
			return path.Join(o.Manifest.Name, strings.TrimPrefix(dir+"/", strings.TrimPrefix(at+"/", "./")))
		}
		if at == "." {
			return dir
		}
	}
}
