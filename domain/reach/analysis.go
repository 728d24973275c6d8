package reach

import (
	"cmp"
	"iter"
	"path"
	"strconv"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/fragment"
	"jarvis/domain/resolve"
)

type id = codegraph.ID

const none = codegraph.None

// source is a source file of the graph.
type source struct {
	*codegraph.File
	rules   *convention.Liveness // empty where the language has none
	dir     string
	module  string   // the path by which it is imported
	project *project // nil if no code that is judged can be named from the file
	// settled has a bit for each way of using each of its Names that has been followed.
	settled []uint8
}

var noRules convention.Liveness

func (s *source) judged() bool                 { return s.Conventions.Dead != nil }
func (s *source) judgesOnlyPrivate() bool      { return s.rules.IsPrivate != nil }
func (s *source) isEntered() bool              { return s.project.entered || s.judgesOnlyPrivate() }
func (s *source) isTest() bool                 { return s.Traits.Has(fragment.TestLike) }
func (s *source) loading() *convention.Loading { return &s.Conventions.Loading }

func (s *source) place(line int32) string { return s.Path + ":" + strconv.Itoa(int(line)) }

// isGlobal reports whether the file is a script whose names every other can use.
func (s *source) isGlobal() bool { return s.loading().Bundled && s.Package != "" }

// units yields the file's own node and those of its units.
func (s *source) units() iter.Seq2[id, *fragment.Node] {
	return func(yield func(id, *fragment.Node) bool) {
		for i := range s.Nodes {
			if n := &s.Nodes[i]; n.Flags.Has(fragment.Unit) && !yield(s.First+id(i), n) {
				return
			}
		}
	}
}

// analysis is the state of one run.
type analysis struct {
	graph    *codegraph.Graph
	resolver *resolve.Resolver
	options  Options
	err      error

	all      []source          // one for each of the graph's sources
	sources  []*source         // those that have a project
	loadable []*source         // those that a computed name can load
	texts    []*codegraph.File // the files that are read as mere text
	byDir    map[string][]*source
	byStem   map[string][]*source // those that a path can load
	projects map[place]*project
	// These have an entry for each node. Its unit is itself, or the one that it lies in.
	unitOf []id
	links  []link

	inheritance
	marking
}

// link ties a node to the units. Its lists are chained through the nodes, in their order.
type link struct {
	owner id // of a unit: the type, module or file that holds it
	// A unit's members are the units that it owns. Its parts are the nodes whose uses depend on its life.
	firstMember, nextMember id
	firstPart, nextPart     id
}

func newAnalysis(g *codegraph.Graph, resolver *resolve.Resolver, options Options) *analysis {
	a := &analysis{
		graph: g, resolver: resolver, options: options, all: make([]source, len(g.Sources)),
		byDir: map[string][]*source{}, byStem: map[string][]*source{}, projects: map[place]*project{},
	}
	for i := range g.Files {
		f := &g.Files[i]
		if a.addManifest(f); f.Conventions.Dead == nil || f.First == none {
			a.texts = append(a.texts, f)
		}
	}
	for i, f := range g.Sources {
		s := &a.all[i]
		if *s = (source{File: f, dir: path.Dir(f.Path), rules: cmp.Or(f.Conventions.Dead, &noRules)}); !s.judged() && !convention.IsJudged(f.Family) {
			continue
		}
		if s.module = convention.ModulePath(f.Path); !s.loading().Static {
			a.loadable = append(a.loadable, s)
		}
		dir, stem := s.dir, path.Base(s.module)
		s.project = a.projectOf(f.Family, dir)
		a.sources, s.project.sources = append(a.sources, s), append(s.project.sources, s)
		if a.byDir[dir] = append(a.byDir[dir], s); !s.loading().WholePackages {
			a.byStem[stem] = append(a.byStem[stem], s)
		}
	}
	for _, text := range options.Ignored {
		file := &domain.File{Entry: domain.Entry{Path: text.Path}}
		a.texts = append(a.texts, &codegraph.File{File: file, Fragment: fragment.Of(*file, []byte(text.Content), nil, nil)})
	}
	a.linkUnits()
	return a
}

func (a *analysis) linkUnits() {
	a.unitOf, a.links = make([]id, a.graph.Len()), make([]link, a.graph.Len())
	for _, f := range a.graph.Sources {
		for i := range f.Nodes {
			at := f.First + id(i)
			if a.unitOf[at], a.links[at] = at, (link{none, none, none, none, none}); !f.Nodes[i].Flags.Has(fragment.Unit) {
				a.unitOf[at] = a.unitOf[f.First+f.Nodes[i].Parent]
			}
		}
	}
	for at := id(len(a.links)) - 1; at >= 0; at-- {
		l := &a.links[at]
		if owner := a.graph.Owner(at); a.unitOf[at] == at && owner != none {
			l.owner = a.unitOf[owner]
			l.nextMember, a.links[l.owner].firstMember = a.links[l.owner].firstMember, at
		}
		owningUnit := &a.links[a.owningUnit(at)]
		l.nextPart, owningUnit.firstPart = owningUnit.firstPart, at
	}
}

// owningUnit returns the unit that a node is or lies in or, for a field, its type: a field stays as long as that does.
func (a *analysis) owningUnit(n id) id {
	unit := a.unitOf[n]
	if a.graph.Node(unit).Life.Has(fragment.Data) {
		return a.unitOf[a.graph.Parent(unit)]
	}
	return unit
}

func (a *analysis) sourceOf(n id) *source { return &a.all[a.graph.SourceOf(n)] }

func (a *analysis) at(n id) (*source, *fragment.Node) {
	s := a.sourceOf(n)
	return s, &s.Nodes[n-s.First]
}

func (a *analysis) owner(n id) id { return a.links[n].owner }

func (a *analysis) members(of id) iter.Seq[id] {
	return func(yield func(id) bool) {
		for m := a.links[of].firstMember; m != none && yield(m); m = a.links[m].nextMember {
		}
	}
}

// edges yields the edges whose life depends on a unit's. They are all of its own file.
func (a *analysis) edges(of id) iter.Seq[*fragment.Edge] {
	return func(yield func(*fragment.Edge) bool) {
		s := a.sourceOf(of)
		for part := a.links[of].firstPart; part != none; part = a.links[part].nextPart {
			edges := s.EdgesOf(part - s.First)
			for i := range edges {
				// To ask for a key keeps nothing alive but a template: what it runs lives with the code that registers it.
				asks := edges[i].Flags.Has(fragment.Framework) && s.Nodes[part-s.First].Kind != domain.KindKey && !a.isTemplate(s.Target(&edges[i]))
				if !asks && !yield(&edges[i]) {
					return
				}
			}
		}
	}
}

// uses yields the units that a unit calls, names or inherits from.
func (a *analysis) uses(of id) iter.Seq[id] {
	return func(yield func(id) bool) {
		s := a.sourceOf(of)
		for e := range a.edges(of) {
			if to := s.Target(e); to != none && e.Kind.IsUse() && e.Kind != fragment.Import && !yield(a.unitOf[to]) {
				return
			}
		}
	}
}

// named yields the units of a name that have not been reached yet.
func (a *analysis) named(name string) iter.Seq[id] {
	return func(yield func(id) bool) {
		for n := range a.graph.Named(name) {
			if a.isDead(n) && a.unitOf[n] == n && a.sourceOf(n).project != nil && !yield(n) {
				return
			}
		}
	}
}

func (a *analysis) isTest(at id) bool {
	s, n := a.at(at)
	return s.isTest() || n.Flags.Has(fragment.InTest)
}

func (a *analysis) isTemplate(n id) bool {
	return n != none && a.sourceOf(n).Conventions.Template && a.sourceOf(n).project != nil
}

func (a *analysis) isModule(n id) bool { return a.graph.Node(n).Kind <= domain.KindModule }

// isMember reports whether a unit belongs to a type.
func (a *analysis) isMember(n id) bool { return a.owner(n) != none && !a.isModule(a.owner(n)) }

// isOffered reports whether the holder of a unit's file or type can name it.
func (a *analysis) isOffered(n id) bool { return a.graph.Node(n).Life.Has(fragment.Offered) }
