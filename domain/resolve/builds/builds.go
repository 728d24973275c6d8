// Package builds relates the modules, projects or packages that a repository's
// manifests define. It serves languages in which a name's scope spans them all, so
// that they only decide between declarations of one qualified name. Versions are ignored.
package builds

import (
	"path"
	"slices"
	"sync"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

// ParentSetting names the build whose dependencies a manifest inherits.
const ParentSetting = "parent"

// build is all the manifests of one folder.
type build struct {
	dir        string
	needs, dev []*build
	group      *build // leads to the one that stands for all with which it is connected
}

// Graph is a repository's builds. A family's resolve.Modules may be one, or embed one.
type Graph struct {
	byDir     map[string]*build
	distances sync.Map // of each viewpoint, a map[*build]int
}

// Naming is how a family's manifests refer to each other.
type Naming struct {
	// Aliases gives the further names of the build in a folder.
	Aliases func(dir string) []string
	// Plain makes the spellings of one name alike.
	Plain func(name string) string
}

// Read makes the graph of manifests that refer to each other by folder, or by name as written.
func Read(manifests []*facts.Outline) *Graph {
	return Naming{func(string) []string { return nil }, func(name string) string { return name }}.Read(manifests)
}

// Read makes the graph of some manifests.
func (n Naming) Read(manifests []*facts.Outline) *Graph {
	g, byName := &Graph{byDir: map[string]*build{}}, map[string][]*build{}
	for _, o := range manifests {
		dir := path.Dir(o.Path)
		if g.byDir[dir] == nil {
			g.byDir[dir] = &build{dir: dir}
		}
		for _, name := range append(n.Aliases(dir), o.Manifest.Name) {
			byName[n.Plain(name)] = append(byName[n.Plain(name)], g.byDir[dir])
		}
	}
	for _, o := range manifests {
		b, requires := g.byDir[path.Dir(o.Path)], slices.Clone(o.Manifest.Requires)
		for _, parent := range o.Manifest.Get(ParentSetting) {
			requires = append(requires, facts.Requirement{Name: parent})
		}
		for _, r := range requires {
			providers := byName[n.Plain(r.Name)]
			if at := g.byDir[r.Dir]; at != nil {
				providers = []*build{at}
			}
			b.require(nearby.Best(providers, func(other *build) int { return nearby.Folders(b.dir+"/", other.dir+"/") }), r.Dev)
		}
	}
	return g
}

func (b *build) require(others []*build, dev bool) {
	if dev {
		b.dev = append(b.dev, others...)
	} else {
		b.needs = append(b.needs, others...)
	}
	for _, other := range others {
		if own, theirs := b.leader(), other.leader(); own != theirs {
			own.group = theirs
		}
	}
}

func (b *build) leader() *build {
	for b != nil && b.group != nil {
		b = b.group
	}
	return b
}

// Find takes every specifier for the name of a package.
func (*Graph) Find(_ *resolve.Tree, _ *facts.Outline, name string) resolve.Module {
	return resolve.Module{Package: name}
}

func (g *Graph) graph() *Graph { return g }

// Of returns the graph of a session's family.
func Of(s *resolve.Session) *Graph {
	if modules, ok := s.Modules().(interface{ graph() *Graph }); ok {
		return modules.graph()
	}
	return &Graph{}
}

// around returns the innermost build that holds a file, or nil.
func (g *Graph) around(file string) *build {
	for dir := range nearby.Around(file) {
		if b := g.byDir[dir]; b != nil {
			return b
		}
	}
	return nil
}

// Connected reports whether dependencies, in either direction, lead from the build of one file to that of another.
func (g *Graph) Connected(a, b string) bool {
	return len(g.byDir) == 0 || g.around(a).leader() == g.around(b).leader()
}

type viewpoint struct {
	*build
	test bool
}

// steps counts those from a build to each one that it depends on.
func (g *Graph) steps(from viewpoint) map[*build]int {
	cached, _ := g.distances.Load(from)
	steps, ok := cached.(map[*build]int)
	if ok || from.build == nil {
		return steps
	}
	steps = map[*build]int{from.build: 0}
	for queue := []*build{from.build}; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		needs := b.needs
		if from.test && b == from.build {
			needs = slices.Concat(needs, b.dev)
		}
		for _, next := range needs {
			if _, seen := steps[next]; !seen {
				steps[next], queue = steps[b]+1, append(queue, next)
			}
		}
	}
	g.distances.Store(from, steps)
	return steps
}

// Proximity scores declarations for a file: highest in its own build, then by
// how directly it depends on theirs, and among equals by the folders in common.
func (g *Graph) Proximity(from *facts.Outline) func(resolve.Symbol) int {
	const step = 1 << 12 // more than any path has folders
	steps := g.steps(viewpoint{g.around(from.Path), from.Test})
	return func(y resolve.Symbol) int {
		n, reached := steps[g.around(y.Outline().Path)]
		if !reached {
			n = len(steps)
		}
		return nearby.Closeness(from.Path, y.Outline().Path) - n*step
	}
}

// Nearest keeps the declarations of the highest Standing. Code that is no test prefers code that is none.
func Nearest(s *resolve.Session, from *facts.Outline, symbols []resolve.Symbol) []resolve.Symbol {
	if len(symbols) < 2 {
		return symbols
	}
	if isTest := func(y resolve.Symbol) bool { return y.Outline().Test }; !from.Test {
		if others := slices.DeleteFunc(slices.Clone(symbols), isTest); len(others) > 0 {
			symbols = others
		}
	}
	return nearby.Best(symbols, Of(s).Proximity(from))
}

// InOneFile reports whether some declarations, sorted by path, leave no doubt about the file that is meant.
func InOneFile(symbols []resolve.Symbol) bool {
	return symbols[0].File() == symbols[len(symbols)-1].File()
}
