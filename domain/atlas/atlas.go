// Package atlas is the map of a repository: its source files, which of them use
// which, how central each is, and the outline that shows this within a budget.
//
// A file depends on another when it imports it or surely uses one of its symbols,
// so the siblings of a Go or Java package count, and so does a use through a
// re-export. Uses that are only possible do not.
//
// An atlas is made of one small Sheet per file, so that after an edit only the
// sheets of the files that were linked again are made anew. Signatures and import
// specifiers are not kept: they are read for just the files that are shown.
package atlas

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/rank"
)

// Atlas is the map of one snapshot. It is never changed once made.
type Atlas struct {
	sheets     []*Sheet // by path
	scores     []float64
	dependents [][]int32            // of each sheet, by path
	users      map[domain.Key]int32 // a symbol, to how many other files use it
}

// New joins the sheets of all source files, which are sorted by path.
func New(sheets []*Sheet) *Atlas {
	a := &Atlas{sheets: sheets, dependents: make([][]int32, len(sheets)), users: map[domain.Key]int32{}}
	votes := make([]float64, len(sheets))
	for i, s := range sheets {
		votes[i] = s.vote()
		for _, key := range s.uses {
			a.users[key]++
		}
	}
	edges := a.edges()
	for _, e := range edges {
		a.dependents[e.To] = append(a.dependents[e.To], e.From)
	}
	a.scores = rank.Centrality(votes, edges)
	for i, s := range sheets {
		a.scores[i] *= s.prominence()
	}
	return a
}

func (a *Atlas) edges() []rank.Edge {
	numbers, packages := make(map[string]int32, len(a.sheets)), map[string][]int32{}
	for i, s := range a.sheets {
		if numbers[s.Path] = int32(i); s.packaged && !s.Test {
			packages[path.Dir(s.Path)] = append(packages[path.Dir(s.Path)], int32(i))
		}
	}
	var edges []rank.Edge
	for i, s := range a.sheets {
		from, first := int32(i), len(edges)
		for file, symbols := range s.needs {
			if to, found := numbers[file]; found {
				edges = append(edges, rank.Edge{From: from, To: to, Weight: float32(math.Sqrt(float64(symbols)))})
			}
		}
		for _, dir := range s.wholes {
			for _, to := range packages[dir] {
				if to != from {
					edges = append(edges, rank.Edge{From: from, To: to, Weight: 1 / float32(len(packages[dir]))})
				}
			}
		}
		slices.SortFunc(edges[first:], func(x, y rank.Edge) int { return cmp.Compare(x.To, y.To) })
	}
	return edges
}

func (a *Atlas) find(file string) (int, bool) {
	return slices.BinarySearchFunc(a.sheets, file, func(s *Sheet, p string) int { return strings.Compare(s.Path, p) })
}

// Under returns, by path, the sheets in a folder and below it. The root is ".".
func (a *Atlas) Under(folder string) []*Sheet {
	if folder == "." {
		return a.sheets
	}
	from, _ := a.find(folder + "/")
	to, _ := a.find(folder + "0") // the byte after "/"
	return a.sheets[from:to]
}

// Score is a file's centrality, from 0 to 1. That of tests, examples and generated files is lowered.
func (a *Atlas) Score(file string) float64 {
	if at, found := a.find(file); found {
		return a.scores[at]
	}
	return 0
}

// Ranked returns the sheets under a folder, the most central first.
func (a *Atlas) Ranked(folder string) []*Sheet {
	sheets := slices.Clone(a.Under(folder))
	scores := make(map[*Sheet]float64, len(sheets))
	for _, s := range sheets {
		scores[s] = a.Score(s.Path)
	}
	slices.SortStableFunc(sheets, func(x, y *Sheet) int { return cmp.Compare(scores[y], scores[x]) })
	return sheets
}

// Dependent is a file that depends on another.
type Dependent struct {
	Path  string
	Depth int    // from 1
	Via   string // the file that it uses directly
	Test  bool
}

// Dependents returns the files that depend on a file within a depth: the nearest first, then tests last, then by path.
func (a *Atlas) Dependents(file string, depth int) []Dependent {
	start, found := a.find(file)
	if !found {
		return nil
	}
	var all []Dependent
	seen, frontier := map[int32]bool{int32(start): true}, []int32{int32(start)}
	for step := 1; step <= depth && len(frontier) > 0; step++ {
		var next []int32
		for _, used := range frontier {
			for _, user := range a.dependents[used] {
				if !seen[user] {
					seen[user], next = true, append(next, user)
					all = append(all, Dependent{Path: a.sheets[user].Path, Depth: step, Via: a.sheets[used].Path, Test: a.sheets[user].Test})
				}
			}
		}
		frontier = next
	}
	slices.SortFunc(all, func(x, y Dependent) int {
		return cmp.Or(x.Depth-y.Depth, oneIf(x.Test)-oneIf(y.Test), strings.Compare(x.Path, y.Path))
	})
	return all
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
