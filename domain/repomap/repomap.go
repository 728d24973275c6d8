// Package repomap is the map of a repository: its source files, which of them use
// which, how central each is, and the outline that shows this within a budget.
//
// A file depends on another when it imports it or surely uses one of its symbols,
// so the siblings of a Go or Java package count, and so does a use through a
// re-export. Uses that are only possible do not.
//
// All of it is a query on the graph. Signatures and import specifiers are not in
// that: they are read for just the files that are shown.
package repomap

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/domain/rank"
)

// Map is the map of one graph. It is never changed once made.
type Map struct {
	*codegraph.Graph

	// These have an entry for each source file.
	scores     []float64
	auxiliary  []bool // a newcomer should read it later
	dependents [][]int32
	lowerNames func() []string // all of a file's names in lower case, to rule it out of a search at once

	users []int32 // for each node, how many other files use it
}

// auxiliaryWeight is how much a test, an example or a generated file counts beside the product's code.
const auxiliaryWeight = 0.1

// New ranks the files of a graph.
func New(g *codegraph.Graph) *Map {
	n := len(g.Sources)
	m := &Map{Graph: g, auxiliary: make([]bool, n), dependents: make([][]int32, n), users: make([]int32, g.Len())}
	m.lowerNames = sync.OnceValue(m.lowerAllNames)
	weights, votes := make([]float64, n), make([]float64, n)
	for i, f := range g.Sources {
		if m.auxiliary[i], weights[i] = isAuxiliary(f), 1; m.auxiliary[i] {
			weights[i] = auxiliaryWeight
		}
		votes[i] = weights[i] * math.Sqrt(float64(f.Lines+1))
	}
	edges := m.fileEdges()
	for _, e := range edges {
		m.dependents[e.To] = append(m.dependents[e.To], e.From)
	}
	m.scores = rank.Centrality(votes, edges)
	for i := range m.scores {
		m.scores[i] *= weights[i]
	}
	return m
}

// fileEdges joins each file to those that it depends on, weighted by how many of their symbols it uses. It counts the users on the way.
func (m *Map) fileEdges() (edges []rank.Edge) {
	lastUser := make([]int32, m.Len()) // of each node, plus 1
	symbols := make([]int32, len(m.Sources))
	var used []int32
	for i, f := range m.Sources {
		from, first := int32(i), len(edges)
		for j := range f.Edges {
			e := &f.Edges[j]
			to := f.Target(e)
			if to == codegraph.None || !e.Kind.IsUse() || e.Flags.Has(fragment.Possible) || lastUser[to] == from+1 || m.SourceOf(to) == from {
				continue
			}
			if e.Flags.Has(fragment.Framework) && e.Kind != fragment.Call { // the readers of a setting do not depend on each other
				continue
			}
			lastUser[to], m.users[to] = from+1, m.users[to]+1
			if symbols[m.SourceOf(to)]++; symbols[m.SourceOf(to)] == 1 {
				used = append(used, m.SourceOf(to))
			}
		}
		for member, e := range m.Dependencies(f) {
			if to := m.SourceOf(member.First); e.Flags.Has(fragment.Package) && symbols[to] == 0 {
				edges = append(edges, rank.Edge{From: from, To: to, Weight: 1 / float32(m.packageSize(f.NameOf(e)))})
			}
		}
		for _, to := range used {
			edges = append(edges, rank.Edge{From: from, To: to, Weight: float32(math.Sqrt(float64(symbols[to])))})
			symbols[to] = 0
		}
		used = used[:0]
		slices.SortFunc(edges[first:], func(x, y rank.Edge) int { return cmp.Compare(x.To, y.To) })
	}
	return edges
}

func (m *Map) packageSize(dir string) (n int) {
	for _, f := range m.Package(dir) {
		n += domain.OneIf(!f.Test)
	}
	return n
}

// auxiliaryFolders are the names of folders that by convention hold no part of the product.
var auxiliaryFolders = domain.WordSet("test tests __tests__ testdata fixtures example examples _examples samples bench benches benchmarks docs vendor third_party")

func isAuxiliary(f *codegraph.File) bool {
	dir := path.Dir(f.Path)
	if root := f.Conventions.SourceRoot; root != "" {
		dir, _, _ = strings.Cut(dir, root)
	}
	for folder := range strings.SplitSeq(dir, "/") {
		if auxiliaryFolders[folder] {
			return true
		}
	}
	return f.Test || f.Traits.Has(fragment.Generated) || f.Conventions.Template
}

// Score is a file's centrality, from 0 to 1. That of tests, examples and generated files is lowered.
func (m *Map) Score(path string) float64 {
	if f := m.File(path); f != nil && f.First != codegraph.None {
		return m.scores[m.SourceOf(f.First)]
	}
	return 0
}

// Ranked returns the source files under a folder, the most central first.
func (m *Map) Ranked(folder string) []*codegraph.File {
	return slices.SortedStableFunc(slices.Values(m.Under(folder)), func(x, y *codegraph.File) int {
		return cmp.Compare(m.scores[m.SourceOf(y.First)], m.scores[m.SourceOf(x.First)])
	})
}

// Dependent is a file that depends on another.
type Dependent struct {
	Path  string
	Depth int    // from 1
	Via   string // the file that it uses directly
	Test  bool
}

// Dependents returns the files that depend on a file within a depth: the nearest first, then tests last, then by path.
func (m *Map) Dependents(path string, depth int) []Dependent {
	f := m.File(path)
	if f == nil || f.First == codegraph.None {
		return nil
	}
	var all []Dependent
	start := m.SourceOf(f.First)
	seen, frontier := map[int32]bool{start: true}, []int32{start}
	for step := 1; step <= depth && len(frontier) > 0; step++ {
		var next []int32
		for _, used := range frontier {
			for _, user := range m.dependents[used] {
				if !seen[user] {
					seen[user], next = true, append(next, user)
					all = append(all, Dependent{Path: m.Sources[user].Path, Depth: step, Via: m.Sources[used].Path, Test: m.Sources[user].Test})
				}
			}
		}
		frontier = next
	}
	slices.SortFunc(all, func(x, y Dependent) int {
		return cmp.Or(x.Depth-y.Depth, domain.FalseFirst(x.Test, y.Test), strings.Compare(x.Path, y.Path))
	})
	return all
}

// SymbolCount is the number of symbols that an outline could name in these files.
func SymbolCount(files ...*codegraph.File) (n int) {
	for _, f := range files {
		for i := range f.Nodes {
			n += domain.OneIf(f.Nodes[i].Flags.Has(fragment.Listed))
		}
	}
	return n
}

// folderDocStems are the stems of the files whose doc comment speaks for their folder.
var folderDocStems = domain.WordSet("doc package-info __init__ lib mod main index")

// SpeaksForFolder reports whether a file's doc comment is about the whole of its folder.
func SpeaksForFolder(f *codegraph.File) bool {
	stem := domain.FileStem(f.Path)
	switch {
	case f.Doc == "" || f.Test:
		return false
	case f.Conventions.Loading.WholePackages:
		return stem == "doc" || strings.HasPrefix(f.Doc, "Package ") || strings.HasPrefix(f.Doc, "Command ")
	}
	return folderDocStems[stem]
}
