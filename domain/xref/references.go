package xref

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/resolve"
	"jarvis/domain/userinput"
)

// Site is a place where a symbol is defined or used. At a definition, From is the declaration itself.
type Site struct {
	Path string
	domain.Ref
	// Through is set on a use of a method that the symbol overrides or implements, or of a key that it handles, which is its Target.
	Through bool
	test    bool
	joined  bool // it is an edge of the application
}

// IsPossible reports whether the site may be another symbol's.
func (s *Site) IsPossible() bool { return s.Confidence == domain.Possible }

// Definitions returns where a symbol is defined. For an unbound use they are the declarations that it may mean.
func (g *Index) Definitions(s *Symbol) []Site {
	var sites []Site
	switch s.Origin {
	case Declared:
		for _, id := range g.ids(s) {
			sites = append(sites, g.declarationSites(id)...)
		}
	case Package:
		dir, _ := s.ID.Package()
		for _, o := range describing(g.packageFiles(dir)) {
			sites = append(sites, g.definition(o, 0))
		}
	case Compiled:
		scip, _ := s.ID.Compiler()
		for _, file := range g.filesWith(domain.SCIPKey(scip)) {
			sites = append(sites, g.compilerDefinitions(file, s.ID)...)
		}
	case Unbound:
		for _, candidate := range g.Named(s.use.Name) {
			if candidate.Outline != nil && Fits(&s.use.Ref, g.outline(s.use.Path), candidate.Outline, candidate.Decl) {
				site := g.definition(candidate.Outline, candidate.Decl)
				site.Confidence = domain.Possible
				sites = append(sites, site)
			}
		}
	case Key:
		sites = g.keyDefinitions(s.Key)
	case Library:
	}
	return g.ordered(s, sites)
}

// describing returns the files that stand for a package: those that are not tests, if there are any.
func describing(files []*facts.Outline) []*facts.Outline {
	if code := slices.DeleteFunc(slices.Clone(files), func(o *facts.Outline) bool { return o.Test }); len(code) > 0 {
		return code
	}
	return files
}

func (g *Index) declarationSites(id domain.SymbolID) []Site {
	file, local, _ := id.Declaration()
	sites := g.compilerDefinitions(file, id)
	if o := g.outline(file); o != nil && (local != "" || len(sites) == 0) {
		for _, decl := range o.Find(local) {
			sites = append(sites, g.definition(o, decl))
		}
	}
	return sites
}

func (g *Index) definition(o *facts.Outline, decl facts.DeclID) Site {
	d := &o.Decls[decl]
	site := Site{Path: o.Path, Ref: domain.Ref{
		Span: d.NameSpan, Line: max(d.Line, 1), From: int32(decl), Name: d.Name,
		Target: o.Symbol(decl), Role: domain.RoleDefinition, Confidence: domain.Resolved,
	}}
	if slices.ContainsFunc(g.compilerDefinitions(o.Path, site.Target), func(exact Site) bool { return exact.Span == site.Span }) {
		site.Confidence = domain.Exact
	}
	return site
}

func (g *Index) compilerDefinitions(file string, id domain.SymbolID) []Site {
	if f, _ := g.world.File(file); !f.Compiled {
		return nil
	}
	var sites []Site
	refs := g.links(file).Refs
	for i := range refs {
		if refs[i].Role == domain.RoleDefinition && refs[i].Target == id {
			sites = append(sites, Site{Path: file, Ref: refs[i]})
		}
	}
	return sites
}

// References returns a symbol's definitions and uses, one entry for each site.
func (g *Index) References(s *Symbol) []Site {
	sites := g.uses(s, func(ref *domain.Ref) bool { return ref.Via != domain.Implied })
	if s.Origin == Package || s.Origin == Unbound {
		return g.ordered(s, sites) // every file of a package would come before its first importer
	}
	return g.ordered(s, append(sites, g.Definitions(s)...))
}

// Users returns every site that names or runs a symbol: its references and its
// calls, without its definitions.
func (g *Index) Users(s *Symbol) []Site {
	return g.ordered(s, g.uses(s, func(ref *domain.Ref) bool { return ref.Role != domain.RoleDefinition }))
}

// uses gathers, in no order, the wanted places where the language or the application leads to a symbol.
func (g *Index) uses(s *Symbol, wanted func(*domain.Ref) bool) (sites []Site) {
	if s.Key == nil {
		sites = g.usesInCode(s, wanted)
	}
	return append(sites, slices.DeleteFunc(g.keyUses(s, sites), func(site Site) bool { return !wanted(&site.Ref) })...)
}

// usesInCode gathers the references that are bound to a symbol, to a method that it overrides, or to nothing while they could mean it.
func (g *Index) usesInCode(s *Symbol, wanted func(*domain.Ref) bool) []Site {
	if s.use != nil && s.Origin == Library {
		return slices.DeleteFunc([]Site{*s.use}, func(site Site) bool { return !wanted(&site.Ref) })
	}
	var own []domain.SymbolID
	if s.Origin != Unbound {
		own = g.ids(s)
	}
	overridden, name := g.CalledThrough(s), s.Word()
	keys := []domain.Key{domain.UnknownKey(name)}
	for _, id := range slices.Concat(own, overridden) {
		keys = append(keys, targetKey(id))
	}
	var sites []Site
	editedFor := map[string][]string{}
	// inDoubt holds for a member that only a compiler bound, once a file that its file uses has been edited.
	inDoubt := func(file string, ref *domain.Ref) bool {
		if ref.Confidence != domain.Exact || !ref.Member || ref.Name != name {
			return false
		}
		edited, known := editedFor[file]
		if !known {
			edited = g.editedBehind(file, name)
			editedFor[file] = edited
		}
		// A binding outlasts an edit of its target alone, but the receiver may now be a namesake's.
		home, _, _ := ref.Target.Declaration()
		return slices.ContainsFunc(edited, func(path string) bool { return path != home || !slices.Contains(own, ref.Target) })
	}
	g.scan(keys, func(file string, ref *domain.Ref) {
		switch {
		case inDoubt(file, ref) && wanted(ref) && g.mayMean(file, ref, s):
			sites = append(sites, possible(file, ref, slices.Contains(overridden, ref.Target)))
		case ref.Target == "":
			if ref.Name == name && wanted(ref) && g.mayMean(file, ref, s) {
				sites = append(sites, possible(file, ref, false))
			}
		case slices.Contains(own, ref.Target):
			if wanted(ref) {
				sites = append(sites, Site{Path: file, Ref: *ref})
			}
		case slices.Contains(overridden, ref.Target) && ref.Role != domain.RoleDefinition && wanted(ref):
			if (!ref.Super || SuperDispatches(g.outline(file))) && (ref.Role == domain.RoleCall || isMember(s.Outline, s.Decl)) {
				sites = append(sites, possible(file, ref, true))
			}
		}
	})
	return sites
}

// editedBehind returns the files that a file uses and that have no current compiler data, if
// the resolver cannot bind some member of that name in it.
func (g *Index) editedBehind(file, name string) (edited []string) {
	links := g.links(file)
	if _, unbound := slices.BinarySearch(links.Asked, domain.UnknownKey(name)); !unbound {
		return nil
	}
	for i := range links.Refs {
		if path, _, declared := links.Refs[i].Target.Declaration(); declared && !slices.Contains(edited, path) {
			if used, _ := g.world.File(path); !used.Compiled && g.links(path).Overlay != nil {
				edited = append(edited, path)
			}
		}
	}
	return edited
}

// SuperDispatches reports whether a call through super in a file can reach an override of its target.
func SuperDispatches(in *facts.Outline) bool {
	return in != nil && convention.Of(in.Language).Names.Mixins
}

func possible(file string, ref *domain.Ref, through bool) Site {
	site := Site{Path: file, Ref: *ref, Through: through}
	site.Confidence = domain.Possible
	return site
}

func targetKey(id domain.SymbolID) domain.Key {
	if name, ok := id.Library(); ok {
		return domain.LibraryKey(name)
	}
	return domain.TargetKey(id)
}

// Word is the identifier by which code names the symbol.
func (s *Symbol) Word() string {
	switch {
	case s.Declaration().IsCallback(), s.Key != nil && s.Key.Kind == framework.Route:
		return ""
	case s.Origin == Library:
		return s.Name[strings.LastIndexAny(s.Name, "./")+1:]
	case s.IsFile() && s.Outline != nil:
		return userinput.Last(s.Outline.Qualifier)
	}
	return s.Name
}

// Overridden returns the methods that a method overrides or implements, however far up.
func (g *Index) Overridden(s *Symbol) []domain.SymbolID { return g.above(s, false) }

// CalledThrough is Overridden with the members that a method only fits, and the fields that a function is put in.
func (g *Index) CalledThrough(s *Symbol) []domain.SymbolID { return g.above(s, true) }

func (g *Index) above(s *Symbol, unstated bool) []domain.SymbolID {
	if s.Outline == nil || s.Decl == 0 {
		return nil
	}
	overrides := !s.Declaration().Kind.IsType() && isMember(s.Outline, s.Decl)
	if !overrides && !unstated {
		return nil
	}
	found := []domain.SymbolID{s.ID}
	for i := 0; i < len(found); i++ {
		for _, above := range read(g, g.resolver.Supertypes, found[i]) {
			if (unstated || !above.Unstated) && (overrides || above.Filled) && !slices.Contains(found, above.ID) {
				found = append(found, above.ID)
			}
		}
	}
	return found[1:]
}

// mayMean reports whether an unknown use of the symbol's name is possible for it.
// It never is for a library's symbol, since nothing says that the library has that member.
func (g *Index) mayMean(file string, ref *domain.Ref, s *Symbol) bool {
	switch user := g.outline(file); {
	case s.Origin == Unbound:
		home := g.outline(s.use.Path)
		return user != nil && home != nil && user.Family == home.Family && ref.Member == s.use.Member
	case s.Outline != nil && s.AnyLabels:
		unlabelled := *ref
		unlabelled.Labels = 0
		return Fits(&unlabelled, user, s.Outline, s.Decl)
	case s.Outline != nil:
		return Fits(ref, user, s.Outline, s.Decl)
	}
	return false
}

// Fits reports whether an unknown use in the file user could mean a declaration of its name.
func Fits(ref *domain.Ref, user, home *facts.Outline, decl facts.DeclID) bool {
	if user == nil || user.Family != home.Family {
		return false
	}
	d, traits := &home.Decls[decl], &convention.Of(home.Language).Names
	switch member := isMember(home, decl); {
	case decl == 0:
		return ref.Role == domain.RoleImport && home.Package == ""
	case traits.FolderPrivate && !d.Flags.Has(facts.Exported) && path.Dir(user.Path) != path.Dir(home.Path):
		return false
	case !resolve.MayTake(d, ref.Labels):
		return false
	case member:
		return ref.Member || traits.ImplicitReceiver
	case d.Flags.Has(facts.Local):
		return false
	}
	return !ref.Member || traits.ModuleValues
}

// isMember reports whether a declaration is reached through a value or a type.
func isMember(o *facts.Outline, decl facts.DeclID) bool {
	d := &o.Decls[decl]
	switch d.Kind {
	case domain.KindMethod, domain.KindField, domain.KindProperty, domain.KindConstructor:
		return true
	default:
		holder := o.Decls[d.Parent].Kind
		return d.Owner != "" || holder != domain.KindFile && holder != domain.KindModule && !d.Flags.Has(facts.Local)
	}
}

// ordered keeps the surest entry of each site, and puts definitions first and
// what is only possible last. Within each of those, tests come last.
func (g *Index) ordered(s *Symbol, sites []Site) []Site {
	if s.scip != "" {
		sites = slices.DeleteFunc(sites, func(site Site) bool { return g.isOtherAccessor(&site, s.scip) })
	}
	slices.SortFunc(sites, func(a, b Site) int {
		if order := comparePlaces(&a, &b); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(b.Role, a.Role), cmp.Compare(a.Via, b.Via), cmp.Compare(a.Target, b.Target))
	})
	sites = slices.CompactFunc(sites, func(a, b Site) bool { return a.Span == b.Span && a.Path == b.Path })
	var groups [8][]Site
	for i, site := range sites {
		if i > 0 && sites[i-1].Path == site.Path {
			site.test = sites[i-1].test
		} else {
			site.test = g.isTest(site.Path)
		}
		sites[i].test = site.test
		groups[site.group()] = append(groups[site.group()], site)
	}
	return slices.Concat(groups[:]...)
}

func (s *Site) group() int {
	group := 0
	for _, later := range [...]bool{s.IsPossible(), s.Role != domain.RoleDefinition, s.test} {
		if group *= 2; later {
			group++
		}
	}
	return group
}

func comparePlaces(a, b *Site) int {
	if a.Path != b.Path {
		return strings.Compare(a.Path, b.Path)
	}
	return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
}

// isOtherAccessor reports whether a compiler bound the site, but not to this SCIP symbol.
func (g *Index) isOtherAccessor(site *Site, scip string) bool {
	compiled := g.links(site.Path).Overlay
	if site.Confidence != domain.Exact || compiled == nil {
		return false
	}
	return !slices.ContainsFunc(compiled.At(site.Span), func(b domain.CompilerBinding) bool { return b.Symbol == scip })
}
