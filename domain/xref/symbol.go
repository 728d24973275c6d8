package xref

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/overlay"
	"jarvis/domain/userinput"
)

// Origin says how a symbol is known.
type Origin uint8

// The origins.
const (
	Declared Origin = iota // a declaration or a file of the repository
	Package                // a folder whose files share their names
	Compiled               // defined in the repository, as only a compiler knows
	Library                // defined outside it
	Unbound                // what one use refers to, where that is not known
	Key                    // a route, an event or another key of the application
)

// Symbol is a node of the graph.
type Symbol struct {
	// ID finds the symbol again. For what has no id of its own it is path:line:name (or :column) of a use.
	ID     domain.SymbolID
	Name   string // never empty
	Origin Origin
	// Outline and Decl are the first declaration of a Declared symbol. A file that is not parsed has none.
	Outline *facts.Outline
	Decl    facts.DeclID
	// Key is set with that origin.
	Key *application.Node
	// Anonymous is set on a function literal that handles a key, and has that key's name.
	Anonymous bool

	// also holds further ids that are the same symbol.
	also []domain.SymbolID
	// scip is the SCIP symbol that was asked for. A getter's and its setter's share one id.
	scip string
	// use is the site that stands for a symbol with no id of its own.
	use *Site

	// AnyLabels asks that its possible uses include the calls whose labels it does not take.
	AnyLabels bool
	// Removed is set on one of an earlier state that the snapshot no longer has.
	Removed bool
}

var undeclared facts.Decl

// Declaration returns the symbol's first declaration, which is empty where it has none.
func (s *Symbol) Declaration() *facts.Decl {
	if s.Outline == nil {
		return &undeclared
	}
	return &s.Outline.Decls[s.Decl]
}

// IsFile reports whether the symbol is a whole file.
func (s *Symbol) IsFile() bool { return s.Origin == Declared && s.Decl == 0 }

// Kind names what the symbol is. It is never empty.
func (s *Symbol) Kind() string {
	switch s.Origin {
	case Package:
		return "package"
	case Compiled:
		return s.description().Kind.String()
	case Library:
		return "external"
	case Unbound:
		return "unknown"
	case Key:
		return string(s.Key.Kind)
	default:
		return s.Declaration().Kind.String()
	}
}

// QualifiedName is the dotted name whose suffixes find the symbol.
func (s *Symbol) QualifiedName() string {
	switch name, library := s.ID.Library(); {
	case s.Anonymous:
	case s.Outline != nil:
		return cmp.Or(s.Outline.QualifiedName(s.Decl), s.Name)
	case library:
		return name
	case s.Origin == Compiled:
		d := s.description()
		return strings.Join(slices.Concat(d.Module, d.Names), ".")
	case s.Origin == Package:
		return cmp.Or(userinput.Dotted(string(s.ID)), s.Name)
	}
	return s.Name
}

// Label is a declaration's name after those of all that enclose it in its file, and otherwise the symbol's name.
func (s *Symbol) Label() string {
	switch {
	case s.Key != nil:
		return s.Key.Label()
	case s.Outline == nil || s.Anonymous:
		return s.Name
	}
	return strings.Join(s.Outline.Names(s.Decl), ".")
}

func (s *Symbol) description() overlay.Description {
	scip, _ := s.ID.Compiler()
	return overlay.Describe(scip)
}

// Parent returns the id of the visible declaration that encloses or owns the symbol, or "" at the top level.
func (g *Index) Parent(s *Symbol) domain.SymbolID {
	if s.Outline == nil {
		return ""
	}
	if owner := s.Declaration().Owner; owner != "" {
		return g.typeNamed(s.Outline, owner)
	}
	for at := s.Declaration().Parent; at != 0; at = s.Outline.Decls[at].Parent {
		switch d := &s.Outline.Decls[at]; {
		case d.Kind == domain.KindExtension:
			return g.typeNamed(s.Outline, d.Name)
		case !d.Flags.Has(facts.Hidden):
			return s.Outline.Symbol(at)
		}
	}
	return ""
}

// typeNamed finds a type in a file or in the rest of its package.
func (g *Index) typeNamed(home *facts.Outline, name string) domain.SymbolID {
	in := func(o *facts.Outline) domain.SymbolID {
		for i := range o.Decls {
			if d := &o.Decls[i]; d.Name == name && d.Kind.IsType() && !d.Flags.Has(facts.Hidden|facts.Local) {
				return o.Symbol(facts.DeclID(i))
			}
		}
		return ""
	}
	if id := in(home); id != "" || home.Package == "" {
		return id
	}
	for _, file := range g.filesWith(domain.NameKey(name)) {
		if path.Dir(file) != path.Dir(home.Path) {
			continue
		}
		if o := g.outline(file); o != nil && o.Package == home.Package && in(o) != "" {
			return in(o)
		}
	}
	return ""
}

func declared(o *facts.Outline, decl facts.DeclID) Symbol {
	name := o.Decls[decl].Name
	if decl == 0 || name == "" {
		name = path.Base(o.Path)
	}
	return Symbol{ID: o.Symbol(decl), Name: name, Outline: o, Decl: decl}
}

// Symbol returns the symbol of an id, and whether the repository has it.
// One that it lacks still has a name.
func (g *Index) Symbol(id domain.SymbolID) (Symbol, bool) {
	if id.IsKey() {
		if key := g.Application().Node(id); key != nil {
			return KeySymbols([]*application.Node{key})[0], true
		}
		return Symbol{ID: id, Name: id.Shown(), Origin: Library}, false
	}
	if name, ok := id.Library(); ok {
		return Symbol{ID: id, Name: cmp.Or(name, "library"), Origin: Library}, name != ""
	}
	if scip, ok := id.Compiler(); ok {
		d := overlay.Describe(scip)
		names := slices.Concat([]string{scip}, d.Module, d.Names)
		return Symbol{ID: id, Name: cmp.Or(names[len(names)-1], scip), Origin: Compiled}, true
	}
	if dir, ok := id.Package(); ok {
		return Symbol{ID: id, Name: path.Base(dir), Origin: Package}, len(g.packageFiles(dir)) > 0
	}
	file, local, _ := id.Declaration()
	if o := g.outline(file); o != nil {
		if decls := o.Find(local); len(decls) > 0 {
			return g.underRoute(declared(o, decls[0])), true
		}
	}
	_, present := g.world.File(file)
	return Symbol{ID: id, Name: cmp.Or(userinput.Last(local), path.Base(file))}, present && local == ""
}

// Target returns what a site refers to.
func (g *Index) Target(site *Site) Symbol {
	if site.Target != "" && site.Target != domain.LibraryID("") {
		s, _ := g.Symbol(site.Target)
		return s
	}
	s := Symbol{Name: cmp.Or(site.Name, "(unnamed)"), Origin: Unbound, use: site}
	s.ID = domain.SymbolID(fmt.Sprintf("%s:%d:%s", site.Path, site.Line, g.handle(site)))
	if site.Target != "" {
		s.Origin = Library
	}
	return s
}

// handle picks a use out of its line: by its name, or by its column where the name would not do.
func (g *Index) handle(site *Site) string {
	refs := g.links(site.Path).Refs
	at, _ := slices.BinarySearchFunc(refs, site.Line, func(ref domain.Ref, line int32) int { return cmp.Compare(ref.Line, line) })
	distinct := site.Name != "" && !strings.ContainsAny(site.Name[:1], "0123456789")
	for ; distinct && at < len(refs) && refs[at].Line == site.Line; at++ {
		distinct = refs[at].Name != site.Name || refs[at].Span == site.Span
	}
	if distinct {
		return site.Name
	}
	return strconv.Itoa(g.linesOf(site.Path).Position(site.Span.Start).Character + 1)
}

// ids returns the ids that references to the symbol may carry.
func (g *Index) ids(s *Symbol) []domain.SymbolID {
	ids := append([]domain.SymbolID{s.ID}, s.also...)
	if s.Outline != nil && s.Decl != 0 && g.resolver.MayHaveTwins(s.Outline) {
		ids = append(ids, read(g, g.resolver.Twins, s.ID)...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// packageFiles returns the files of the package in a folder.
func (g *Index) packageFiles(dir string) []*facts.Outline {
	prefix := strings.TrimPrefix(dir+"/", "./")
	files := g.world.Files()
	at, _ := slices.BinarySearchFunc(files, prefix, func(f domain.File, p string) int { return strings.Compare(f.Path, p) })
	var outlines []*facts.Outline
	for ; at < len(files) && strings.HasPrefix(files[at].Path, prefix); at++ {
		if f := &files[at]; f.Language != "" && !strings.Contains(f.Path[len(prefix):], "/") {
			if o := g.outline(f.Path); o != nil && o.Package != "" {
				outlines = append(outlines, o)
			}
		}
	}
	return outlines
}

// Declarations returns a file's symbols in source order. Declarations that merge come once each.
func (g *Index) Declarations(file string) []Declaration {
	var found []Declaration
	if o := g.outline(file); o != nil {
		for i := 1; i < len(o.Decls); i++ {
			if d := &o.Decls[i]; !d.Flags.Has(facts.Hidden) && !g.isInline(o, facts.DeclID(i)) {
				found = append(found, Declaration{Symbol: g.underRoute(declared(o, facts.DeclID(i))), Span: d.Span, NameSpan: d.NameSpan})
			}
		}
	} else {
		for _, ref := range g.links(file).Refs {
			if _, compiled := ref.Target.Compiler(); compiled && ref.Role == domain.RoleDefinition && ref.Span.Start < ref.Span.End {
				if s, _ := g.Symbol(ref.Target); s.description().Nameable {
					found = append(found, Declaration{Symbol: s, Span: ref.Span, NameSpan: ref.Span})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Declaration) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// Declaration is a symbol with its extent in a file.
type Declaration struct {
	Symbol         Symbol
	Span, NameSpan domain.Span
}

// Extent returns the whole declaration whose name is at a definition site. It is empty where there is none.
func (g *Index) Extent(site *Site) domain.Span {
	o := g.outline(site.Path)
	for i := 1; o != nil && i < len(o.Decls); i++ {
		if d := &o.Decls[i]; d.NameSpan == site.Span && !d.Flags.Has(facts.Hidden) {
			return d.Span
		}
	}
	return domain.Span{}
}

// IsRunByLanguage reports whether the symbol is an entry point or a special method, as main and __len__ are.
func (s *Symbol) IsRunByLanguage() bool {
	d := s.Declaration()
	if !d.Kind.IsCallable() || d.Kind == domain.KindConstructor {
		return false
	}
	language := convention.Of(s.Outline.Language)
	return language.Starts(s.Outline, d) || language.Runs(s.Outline, d)
}

// Nesting counts the visible declarations around the symbol in its file.
func (s *Symbol) Nesting() int {
	n := 0
	for at := s.Declaration().Parent; at != 0; at = s.Outline.Decls[at].Parent {
		if !s.Outline.Decls[at].Flags.Has(facts.Hidden) {
			n++
		}
	}
	return n
}

// ProblemLine returns the first line of a symbol's declaration that could not be parsed, or 0.
func (s *Symbol) ProblemLine() int {
	for i := 0; s.Outline != nil && i < len(s.Outline.Problems); i++ {
		p, body := &s.Outline.Problems[i], s.Declaration().Span
		if s.IsFile() || p.Span.Start <= body.End && body.Start <= p.Span.End {
			return int(p.Line)
		}
	}
	return 0
}
