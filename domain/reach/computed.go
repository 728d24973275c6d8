package reach

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/fragment"
)

// choice is a computed name among the members of a holder, or with none among those of a family.
type choice struct {
	holder       id
	family, name string
	forms        fragment.Forms
}

// findUnknowns notes where code picks by a name of which nothing is known, so that a name from elsewhere may get there.
func (a *analysis) findUnknowns() {
	a.picksAny = map[string]bool{}
	for _, s := range a.sources {
		if s.Traits.Has(fragment.CallsAny) || s.rules.MissesUses && !s.loading().Bundled {
			a.picksAny[s.Family] = true
		}
		if s.Traits.Has(fragment.LoadsAny) {
			a.loaders = append(a.loaders, s)
		}
	}
}

// isNew reports whether a mention is the first to make a choice. What it could pick has been offered since.
func (a *analysis) isNew(m *mention, holder id) bool {
	key := choice{holder, m.source.Family, m.text(), m.Forms}
	known := a.picked[key]
	a.picked[key] = true
	return !known
}

// fits reports whether a name is one of those of a pattern, whose stars are any text.
func fits(pattern, name string) bool {
	matched, _ := path.Match(strings.ReplaceAll(pattern, "?", `\?`), name) // a pattern that is malformed fits nothing
	return matched
}

// followComputed doubts what a name or a path that is made at run time can reach, and no more.
func (a *analysis) followComputed(m *mention) {
	if m.Forms.Has(fragment.Pattern) || m.Forms.Has(fragment.Listing) && (m.source.rules.Linked || a.isBesideLoader(m.source)) {
		for _, named := range a.filesMatching(m.text()) {
			if named != m.source && (named.Family == m.source.Family || convention.IsScriptFile(m.text())) {
				a.raiseDoubt(m, named.First, none)
			}
		}
	}
	switch {
	case m.Forms.Has(fragment.TypeName):
		a.pickTypes(m)
	case m.Forms.Has(fragment.Anywhere) && m.text() == "*":
		a.pickFromArguments(m)
	case m.Forms.Has(fragment.Anywhere | fragment.TopLevel), m.Forms.Has(fragment.Prefix) && a.picksAny[m.source.Family]:
		a.pickAnywhere(m)
	case m.Forms.Has(fragment.Computed):
		for e := range a.edges(a.owningUnit(m.from)) {
			if to := m.source.Target(e); e.Kind == fragment.Picks && e.Line == m.Line && to != none {
				a.pickFrom(m, to, 0)
			}
		}
	}
}

// isBesideLoader reports whether a file loads files of unknown names, or imports or is imported by one that does.
func (a *analysis) isBesideLoader(s *source) bool {
	imports := func(from, to *source) bool {
		return slices.ContainsFunc(from.EdgesOf(0), func(e fragment.Edge) bool { return e.Kind == fragment.DependsOn && from.Target(&e) == to.First })
	}
	return slices.ContainsFunc(a.loaders, func(loader *source) bool { return loader == s || imports(loader, s) || imports(s, loader) })
}

// doubtPackage doubts the modules below a package's own file, where that is handed on beside a loader, as in import_all(plugins).
func (a *analysis) doubtPackage(user, pkg *source, by id, line int32) {
	if user == nil || path.Base(pkg.Path) != pkg.loading().PackageFile || !a.isBesideLoader(user) {
		return
	}
	for _, f := range a.graph.Under(pkg.dir) {
		if f.Family == pkg.Family && a.isDead(f.First) {
			a.doubt(f.First, by, "its package is named at "+user.place(line)+", beside code that loads files by computed names")
		}
	}
}

// filesMatching returns the files that some gitignore-style lines name: as they are, as they are imported, or as they are built.
func (a *analysis) filesMatching(lines string) []*source {
	found, known := a.patterns[lines]
	if known {
		return found
	}
	patterns, fixed := convention.NewPatterns(lines), ""
	if !strings.Contains(lines, "\n") { // most files are passed over for the lack of the pattern's longest word
		for part := range strings.FieldsFuncSeq(strings.TrimSuffix(lines, path.Ext(lines)), func(r rune) bool { return strings.ContainsRune("*?[]/", r) }) {
			if len(part) > len(fixed) {
				fixed = part
			}
		}
	}
	for _, s := range a.loadable {
		if !strings.Contains(s.Path, fixed) {
			continue
		}
		built := s.loading().Bundled && !s.rules.MissesUses && patterns.Name(strings.TrimSuffix(s.Path, path.Ext(s.Path))+".js")
		if patterns.Name(s.Path) || built || !strings.Contains(lines, "!") && patterns.Name(s.module) {
			found = append(found, s)
		}
	}
	a.patterns[lines] = found
	return found
}

// pickFrom doubts the members that a name can pick of a type or a module, or of those that a value or a function makes.
func (a *analysis) pickFrom(m *mention, holder id, depth int) {
	const deepest = 2
	s, n := a.at(holder)
	switch {
	case depth > deepest || s.project == nil || !a.isNew(m, holder):
	case n.Kind == domain.KindConstructor:
		a.pickFrom(m, a.graph.Parent(holder), depth)
	case n.Kind.IsType():
		a.pickFromFamily(m, holder)
	case n.Kind <= domain.KindModule && depth == 0:
		a.pickMembers(m, a.unitOf[holder])
		for _, e := range s.EdgesOf(holder - s.First) {
			if to := s.Target(&e); e.Kind == fragment.Reexports && to != none && fits(m.text(), a.graph.Name(to)) {
				a.raiseDoubt(m, a.unitOf[to], none)
			} else if e.Kind == fragment.Reexports && to != none && a.isModule(to) {
				a.pickFrom(m, to, 0)
			}
		}
	case n.Kind > domain.KindModule:
		for _, e := range s.EdgesOf(holder - s.First) {
			// A type on the line of a declaration is its own, or that of its result.
			if to := s.Target(&e); to != none && e.Kind.IsUse() && (e.Line == n.Line || e.Kind == fragment.Call && a.makes(to)) {
				a.pickFrom(m, to, depth+1)
			}
		}
	}
}

// makes reports whether to call a node makes a value of a type of the repository's.
func (a *analysis) makes(n id) bool {
	kind := a.graph.Node(n).Kind
	return kind.IsType() || kind == domain.KindConstructor
}

// pickFromFamily is pickFrom for a value of a type or of one of its subtypes, with all that they inherit.
func (a *analysis) pickFromFamily(m *mention, t id) {
	seen := map[id]bool{t: true}
	for below := []id{t}; len(below) > 0; below = below[1:] {
		a.ancestors(below[0], func(t id) { a.pickMembers(m, t) })
		for _, subtype := range a.subtypes[below[0]] {
			if !seen[subtype] {
				seen[subtype], below = true, append(below, subtype)
			}
		}
	}
}

func (a *analysis) pickMembers(m *mention, holder id) {
	for member := range a.members(holder) {
		s, n := a.at(member)
		hidden := strings.HasPrefix(s.Name(n), "#") || s.loading().Bundled && !a.isMember(member) && !a.isOffered(member)
		if a.isDead(member) && !hidden && (!m.Forms.Has(fragment.OnlyRead) || n.Kind != domain.KindMethod) && fits(m.text(), s.Name(n)) {
			a.raiseDoubt(m, member, a.gate(member))
		}
	}
}

// pickFromArguments is for a function that calls any member of what it is given: a value that a caller makes, or the caller's own.
func (a *analysis) pickFromArguments(m *mention) {
	if m.Forms.Has(fragment.OnlyRead) || !a.isNew(m, m.from) {
		return
	}
	for _, use := range a.graph.Uses(m.from) {
		for e := range a.edges(a.owningUnit(use.From)) {
			if to := a.sourceOf(use.From).Target(e); to != none && e.Kind.IsUse() && (e.Line == a.graph.Edge(use).Line && to != m.from || e.Kind == fragment.Call && a.makes(to)) {
				a.pickFrom(m, to, 1)
			}
		}
		if caller := a.unitOf[use.From]; a.isMember(caller) && !a.isMember(m.from) {
			a.pickFrom(m, a.owner(caller), 1)
		}
	}
}

// pickAnywhere doubts the functions of a name's pattern that are members, or that lie at the top of a file from which the mention can pick.
func (a *analysis) pickAnywhere(m *mention) {
	holder := none
	if m.Forms.Has(fragment.Prefix) {
		holder = m.source.First
	}
	if !a.isNew(m, holder) {
		return
	}
	prefix, _, _ := strings.Cut(m.text(), "*")
	for _, n := range a.functionsFrom(m.source.Family, prefix) {
		home := a.sourceOf(n)
		inReach := a.isMember(n) != m.Forms.Has(fragment.TopLevel) || m.Forms.Has(fragment.Prefix) && (home == m.source || home.rules.Linked)
		if inReach && a.isDead(n) && fits(m.text(), a.graph.Name(n)) {
			a.raiseDoubt(m, n, a.gate(n))
		}
	}
}

// functionsFrom returns a family's functions and properties whose names start with a prefix, of those that were dead when first asked for.
func (a *analysis) functionsFrom(family, prefix string) []id {
	all, listed := a.functions[family]
	if !listed {
		for _, s := range a.sources {
			if s.Family != family {
				continue
			}
			for at, n := range s.units() {
				if a.isDead(at) && (n.Flags.Has(fragment.Function) || n.Kind == domain.KindProperty) {
					all = append(all, at)
				}
			}
		}
		slices.SortStableFunc(all, func(x, y id) int { return strings.Compare(a.graph.Name(x), a.graph.Name(y)) })
		a.functions[family] = all
	}
	start, _ := slices.BinarySearchFunc(all, prefix, func(n id, prefix string) int { return strings.Compare(a.graph.Name(n), prefix) })
	end := start
	for end < len(all) && strings.HasPrefix(a.graph.Name(all[end]), prefix) {
		end++
	}
	return all[start:end]
}

// pickTypes doubts the types that fit the last part of a dotted name, in a namespace or below a folder that fits the part before it.
func (a *analysis) pickTypes(m *mention) {
	if !a.isNew(m, none) {
		return
	}
	qualifier, name, dotted := cutLast(m.text(), ".")
	qualifier = strings.ToLower(lastName(qualifier))
	for _, s := range a.sources {
		if s.Family != m.source.Family || dotted && !fits(qualifier, strings.ToLower(s.String(s.Nodes[0].Label))) && !strings.Contains("/"+strings.ToLower(s.Path), "/"+qualifier+"/") {
			continue
		}
		for at, n := range s.units() {
			if n.Kind.IsType() && fits(name, s.Name(n)) {
				a.raiseDoubt(m, at, none)
			}
		}
	}
}
