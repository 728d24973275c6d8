package codegraph_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/fake/harness"
	"jarvis/adapters/syntax"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/domain/repomap"
	"jarvis/domain/review"
	"jarvis/domain/xref"
)

// eachProject runs a test on the projects of the languages', the frameworks' and dead code's own tests.
func eachProject(t *testing.T, test func(t *testing.T, files map[string]string)) {
	for _, pattern := range []string{"../../adapters/syntax/*/testdata/*.txtar", "../framework/catalog/testdata/*.txtar", "../../app/deadcode/testdata/*.txtar"} {
		names, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, names)
		for _, name := range names {
			t.Run(filepath.Base(filepath.Dir(filepath.Dir(name)))+" "+filepath.Base(name), func(t *testing.T) {
				t.Parallel()
				archive, err := txtar.ParseFile(name)
				require.NoError(t, err)
				files := map[string]string{}
				for _, f := range archive.Files {
					files[f.Name] = string(f.Data)
				}
				test(t, files)
			})
		}
	}
}

func graphOf(t *testing.T, h *harness.Harness) (*repos.Lease, *codegraph.Graph) {
	lease, err := h.Repos.Read(t.Context(), "")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, lease.Close()) })
	g, err := lease.Graph(t.Context())
	require.NoError(t, err)
	return lease, g
}

// described has a line for each node and each edge.
func described(g *codegraph.Graph) string {
	var out strings.Builder
	for _, f := range g.Sources {
		for i, n := range f.Nodes {
			id := f.First + codegraph.ID(i)
			fmt.Fprintln(&out, g.Symbol(id), n.Line, n.Parent, n.Kind, n.Flags, n.Life, f.Reason(n.Kept), f.Reason(n.Doubt), len(g.Uses(id)))
		}
		for from, e := range f.AllEdges() {
			to := "?"
			if e.Flags.Has(fragment.Named) {
				to = f.NameOf(e)
			} else if id := f.Target(e); id != codegraph.None {
				to = string(g.Symbol(id))
			}
			fmt.Fprintln(&out, g.Symbol(from), "->", to, e.Line, e.Kind, e.Flags, e.Count)
		}
	}
	return out.String()
}

// Each round drops a line or a file. The graph is patched forwards by the index, and backwards by a review.
func TestAPatchedGraphEqualsOneBuiltClean(t *testing.T) {
	eachProject(t, func(t *testing.T, whole map[string]string) {
		random, paths := rand.New(rand.NewPCG(1, uint64(len(whole)))), slices.Sorted(maps.Keys(whole))
		files, h := maps.Clone(whole), harness.New(t, whole)
		first, original := graphOf(t, h)
		earlier := map[string]review.EarlierFile{}
		for round := range 4 {
			path := paths[random.IntN(len(paths))]
			if _, indexed := first.Snapshot.File(path); !indexed || strings.HasPrefix(filepath.Base(path), ".") {
				continue // a review leaves out what is not indexed, and the files that say what is
			}
			text := []byte(whole[path])
			earlier[path] = review.EarlierFile{Path: path, Existed: true, Text: text, Facts: syntax.New().Extract(path, text)}
			if lines := strings.SplitAfter(files[path], "\n"); round == 2 {
				delete(files, path)
				h.Folder.Remove(path)
			} else {
				at := random.IntN(len(lines))
				files[path] = strings.Join(slices.Delete(lines, at, at+1), "")
				h.Folder.Write(path, files[path])
			}
			lease, patched := graphOf(t, h)
			_, clean := graphOf(t, harness.New(t, files))
			require.Equal(t, described(clean), described(patched), "after an edit of %s", path)

			now := review.State{World: lease.Snapshot, Resolver: lease.Resolver, Graph: patched}
			past, err := review.Rewind(now, slices.Collect(maps.Values(earlier)), syntax.New().Rules(), inOrder)
			require.NoError(t, err)
			require.Equal(t, described(original), described(past.Then.Graph), "before an edit of %s", path)
		}
	})
}

func inOrder(n int, do func(int) error) error {
	for i := range n {
		if err := do(i); err != nil {
			return err
		}
	}
	return nil
}

func TestEveryViewAgreesOnEveryCall(t *testing.T) {
	eachProject(t, func(t *testing.T, files map[string]string) {
		lease, g := graphOf(t, harness.New(t, files))
		export, err := g.Export(t.Context(), lease.Resolver, false)
		require.NoError(t, err)
		index, impact, picture := lease.Xrefs(t.Context()), repomap.New(g), chart.New("", g)
		step := func(walk func(*xref.Symbol, int) xref.Walk, id domain.SymbolID) []xref.Edge {
			s, _ := index.Symbol(id)
			return slices.DeleteFunc(walk(&s, 1).Edges, func(e xref.Edge) bool { return e.IsPossible() })
		}
		leads := func(edges []xref.Edge, to domain.SymbolID) bool {
			return slices.ContainsFunc(edges, func(e xref.Edge) bool { return e.Other == to || slices.Contains(e.Alternatives, to) })
		}
		exported := map[[2]domain.SymbolID]bool{}
		for _, e := range export.Edges {
			if e.Type != codegraph.Calls {
				continue
			}
			exported[[...]domain.SymbolID{e.From, e.To}] = true
			assert.True(t, leads(step(index.Callees, e.From), e.To), "%v is no outgoing call", e)
			// A handler's callers are those who ask for its key.
			handles := slices.Contains(g.Application.Handled(e.To), g.Application.Node(e.From))
			assert.True(t, handles || leads(step(index.Callers, e.To), e.From), "%v is no incoming call", e)
			if from, to := g.FileOf(g.Find(e.From)).Path, g.FileOf(g.Find(e.To)).Path; from != to {
				assert.True(t, slices.ContainsFunc(impact.Dependents(to, 1), func(d repomap.Dependent) bool { return d.Path == from }), "%v has no impact", e)
				assert.True(t, draws(picture, from, to), "%v is not in the scene", e)
			}
		}
		for _, n := range export.Nodes {
			if n.Type != "function" && !n.ID.IsKey() {
				continue
			}
			for _, e := range step(index.Callees, n.ID) {
				// The call hierarchy adds the calls of a function's twins, as of one for another platform.
				file, _ := index.Symbol(domain.SymbolID(e.Path))
				own := n.ID.IsKey() || file.Outline.Symbol(index.Caller(file.Outline, e.From)) == n.ID
				if own && g.Find(e.Other) != codegraph.None && len(e.Alternatives) == 0 {
					assert.True(t, exported[[...]domain.SymbolID{n.ID, e.Other}], "the call of %s in %s is not exported", e.Other, n.ID)
				}
			}
		}
		require.NoError(t, index.Err())
	})
}

// draws reports whether the scene in which two files are in view has an edge between them.
func draws(c *chart.Chart, from, to string) bool {
	framing := chart.SceneOptions{Closed: []domain.SymbolID{domain.SymbolID(from), domain.SymbolID(to)}}
	for _, file := range framing.Closed {
		for at, _ := c.Find(file); at != 0; {
			at = c.Node(at).Parent
			framing.Open = append(framing.Open, c.Node(at).ID())
		}
	}
	scene := c.Scene(framing)
	return slices.ContainsFunc(scene.Edges, func(e chart.Edge) bool { return scene.Shown[e.From].Path() == from && scene.Shown[e.To].Path() == to })
}
