package web_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
)

type node struct {
	ID                            string
	Dependents, Matches, Findings int
	Broken, Changed               int
	Open, Dead                    bool
}

type scene struct {
	Nodes               []node
	Edges, Focus        [][]int
	EdgeTotal, Selected int
}

func (s scene) node(id string) node {
	for _, n := range s.Nodes {
		if n.ID == id {
			return n
		}
	}
	return node{}
}

// named gives each edge's counts of imports, calls, inherits, references and tests.
func (s scene) named(edges [][]int) map[string][]int {
	all := map[string][]int{}
	for _, e := range edges {
		all[s.Nodes[e[0]].ID+" > "+s.Nodes[e[1]].ID] = e[2:]
	}
	return all
}

type entry struct{ ID, Confidence, Via string }

type list struct {
	Entries []entry
	Total   int
}

func TestTiesAreSummedToWhatIsOpen(t *testing.T) {
	s := newSite(t, shop)
	closed := get[scene](s, "/api/scene?close=internal/cart/&select="+round)
	assert.Equal(t, map[string][]int{"main.go > internal/cart/": {1, 2, 0, 0, 0}}, closed.named(closed.Edges))
	assert.Equal(t, node{ID: "internal/cart/", Dependents: 1}, closed.Nodes[closed.Selected], "what hides the selection stands for it")

	open := get[scene](s, "/api/scene?open=internal/cart/cart.go&open=gone/&select="+total)
	assert.Equal(t, map[string][]int{
		"main.go > " + total:                     {0, 1, 0, 0, 0},
		"internal/cart/cart_test.go > " + total:  {0, 0, 0, 0, 1},
		total + " > internal/cart/round.go":      {0, 2, 0, 0, 0},
		total + " > internal/cart/cart.go::Cart": {0, 0, 0, 2, 0},
	}, open.named(open.Focus))
	assert.Equal(t, 2, open.node(total).Dependents)

	boxes := get[scene](s, "/api/scene?boxes=1")
	assert.Equal(t, 1, boxes.node(round).Dependents, "a box lists its symbols unasked")
	assert.Empty(t, boxes.Edges)
}

func TestSearchMarksWhatHidesAMatch(t *testing.T) {
	s := newSite(t, shop)
	assert.Equal(t, list{[]entry{{ID: total}}, 2}, get[list](s, "/api/search?q=total&limit=1"))
	assert.Equal(t, list{[]entry{{ID: total}}, 1}, get[list](s, "/api/search?q=cart.tot"))
	assert.Equal(t, "internal/cart/round.go", get[list](s, "/api/search?q=cart/round").Entries[0].ID)
	marked := get[scene](s, "/api/scene?q=total&close=internal/cart/")
	assert.Equal(t, []int{2, 0}, []int{marked.node("internal/cart/").Matches, marked.node("main.go").Matches})
}

func TestDeadCodeIsThatOfTheTool(t *testing.T) {
	s := newSite(t, shop)
	const orphan = "internal/cart/cart.go::orphan"
	assert.Contains(t, s.Call("get_dead_code", harness.Args{}).Text, "orphan")
	assert.Equal(t, list{[]entry{{ID: orphan}}, 1}, get[list](s, "/api/dead"))
	marked := get[scene](s, "/api/scene?dead=1&boxes=1")
	for _, n := range marked.Nodes {
		assert.Equal(t, n.ID == orphan, n.Dead, n.ID)
	}
	assert.Equal(t, 1, marked.node("internal/cart/").Findings)

	s.Folder.Write("internal/cart/round.go", "package cart\nfunc round(n int) int { orphan(); return n }\n")
	assert.NotContains(t, s.Call("get_dead_code", harness.Args{}).Text, "orphan")
	assert.Zero(t, get[scene](s, "/api/scene?dead=1").Nodes[0].Findings)
}

func TestADetailHasSourceCallsAndTests(t *testing.T) {
	type detail struct {
		Summary, Signature  string
		FirstLine, LastLine int
		Lists               map[string]list
	}
	s := newSite(t, shop)
	const test = "internal/cart/cart_test.go::TestTotal"
	assert.Equal(t, detail{"Total rounds the sum.", "func (c *Cart) Total() int", 6, 8, map[string]list{
		"callers": {[]entry{{ID: "main.go::main", Confidence: "resolved"}, {ID: test, Confidence: "resolved"}}, 2},
		"callees": {[]entry{{ID: round, Confidence: "resolved"}}, 1},
		"tests":   {[]entry{{ID: test}}, 1},
	}}, get[detail](s, "/api/detail?id="+total))
	assert.Equal(t, []entry{{ID: test, Via: "Cart.Total"}}, get[detail](s, "/api/detail?id="+round).Lists["tests"].Entries)
	assert.JSONEq(t, `{"lines": ["}", "func orphan() {}"], "total": 9}`, s.text("/api/source?path=internal/cart/cart.go&from=8"))

	folder := get[detail](s, "/api/detail?id=internal/cart/&limit=1")
	assert.Equal(t, "Package cart adds up prices.", folder.Summary)
	assert.Equal(t, list{[]entry{{ID: "internal/cart/cart.go::Cart"}}, 4}, folder.Lists["central"])
	assert.Equal(t, []entry{{ID: "main.go"}}, folder.Lists["usedBy"].Entries)
	for _, n := range get[scene](s, "/api/scene?boxes=1").Nodes {
		s.text("/api/detail?dead=1&id=" + n.ID)
	}
}

// tangle is Python files in 30 folders, whose functions each call others at random.
func tangle(random *rand.Rand, files, functions, calls int) map[string]string {
	all := map[string]string{}
	for file := range files {
		var text strings.Builder
		for function := range functions {
			fmt.Fprintf(&text, "def f%d():\n", function)
			for range calls {
				other, callee := random.IntN(files), random.IntN(functions)
				fmt.Fprintf(&text, "    from p%d.m%d import f%d as g%[2]d_%[3]d\n    g%[2]d_%[3]d()\n", other%30, other, callee)
			}
		}
		all[fmt.Sprintf("p%d/m%d.py", file%30, file)] = text.String()
	}
	return all
}

func TestThousandsOfFunctionsOpenOnFoldersAndTheirEdgesAreCapped(t *testing.T) {
	files := tangle(rand.New(rand.NewPCG(1, 1)), 150, 20, 8)
	s := newSite(t, files)
	assert.LessOrEqual(t, len(get[scene](s, "/api/scene").Nodes), 101)

	query := "/api/scene?"
	for name := range files {
		folder, _, _ := strings.Cut(name, "/")
		query += "&open=" + folder + "/&open=" + name
	}
	whole := get[scene](s, query)
	assert.Len(t, whole.Nodes, 1+30+150+3000)
	assert.Equal(t, 20000, len(whole.Edges))
	assert.Greater(t, whole.EdgeTotal, 23000)
}

func TestAnySeriesOfEditsGivesTheSceneOfACleanBuild(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	files := tangle(random, 8, 3, 2)
	s := newSite(t, files)
	for range 12 {
		file := random.IntN(8)
		name := fmt.Sprintf("p%d/m%[1]d.py", file)
		if random.IntN(4) == 0 {
			delete(files, name)
			s.Folder.Remove(name)
		} else {
			files[name] = tangle(random, 8, 1+random.IntN(3), 2)[name]
			s.Folder.Write(name, files[name])
		}
		clean := newSite(t, maps.Clone(files))
		for _, target := range []string{"/api/scene", "/api/scene?boxes=1"} {
			require.Equal(t, get[scene](clean, target), get[scene](s, target))
		}
	}
}

func TestADetailSaysWhereAnUncalledNameIsMentioned(t *testing.T) {
	s := newSite(t, map[string]string{"cart.py": "def grand_total(): pass\n", "cart.html": "{{ grand_total() }}\n"})
	assert.Contains(t, s.text("/api/detail?id=cart.py::grand_total"), "1 mention, bound to nothing; the likeliest is at cart.html:1")
}
