package export_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/app/export"
	"jarvis/domain/codegraph"
)

var shop = map[string]string{
	"README.md": "Total",
	"go.mod":    "module shop\n",
	"cart/cart.go": `package cart
type Priced interface{ Total() int }
type Cart struct{ Tax func() int }
func (c Cart) Total() int { return c.Tax() + round() + round() }
`,
	"cart/round.go":     "package cart\nvar round = func() int { return len(``) }\n",
	"cart/cart_test.go": "package cart\nimport \"testing\"\nfunc TestTotal(t *testing.T) { Cart{}.Total(); helper() }\nfunc helper() { round() }\n",
	"hooks/hooks.go":    "package hooks\n",
	"main.go": `package main
import ("shop/cart"; _ "shop/hooks")
func pay(p cart.Priced) { p.Total() }
func main() { nowhere.Total() }
`,
}

func graphOf(t *testing.T, h *harness.Harness, possible bool) *codegraph.Export {
	g, err := export.Graph(t.Context(), h.Repos, "", possible)
	require.NoError(t, err)
	return g
}

func edges(g *codegraph.Export, relation codegraph.Relation) (lines []string) {
	for _, e := range g.Edges {
		if e.Type == relation {
			lines = append(lines, fmt.Sprint(e.From, " > ", e.To, " ", e.Line, " ", e.Confidence))
		}
	}
	return lines
}

func TestTheGraphOfAGoModule(t *testing.T) {
	g := graphOf(t, harness.New(t, shop), false)

	var nodes []string
	for _, n := range g.Nodes {
		nodes = append(nodes, fmt.Sprint(n.ID, " ", n.Type, " ", n.Name, " ", n.Line))
	}
	assert.Subset(t, nodes, []string{
		"cart/cart.go file cart.go 1", "cart/cart.go::Cart class Cart 3", "cart/cart.go::Cart.Tax function Tax 3",
		"cart/cart.go::Priced.Total function Total 2", "cart/round.go::round function round 2",
	})
	assert.Len(t, edges(g, codegraph.Contains), len(nodes)-5, "all but the five source files are contained")
	assert.Equal(t, []string{
		"cart/cart.go::Cart.Total > cart/cart.go::Cart.Tax 4 resolved",
		"cart/cart.go::Cart.Total > cart/round.go::round 4 resolved",
		"cart/cart.go::Cart.Total > cart/round.go::round 4 resolved",
		"cart/cart_test.go::TestTotal > cart/cart.go::Cart.Total 3 resolved",
		"cart/cart_test.go::TestTotal > cart/cart_test.go::helper 3 resolved",
		"cart/cart_test.go::helper > cart/round.go::round 4 resolved",
		"main.go::pay > cart/cart.go::Priced.Total 3 resolved",
	}, edges(g, codegraph.Calls))
	assert.Equal(t, []string{
		"cart/cart.go > cart/round.go 4 resolved",
		"cart/cart_test.go > cart/cart.go 3 resolved",
		"cart/cart_test.go > cart/round.go 4 resolved",
		"main.go > cart/cart.go 3 resolved",
		"main.go > hooks/hooks.go 2 resolved",
	}, edges(g, codegraph.Imports))
	assert.Equal(t, []string{"cart/cart.go::Cart > cart/cart.go::Priced 3 resolved"}, edges(g, codegraph.Inherits))
	assert.Equal(t, []string{"cart/cart.go::Cart.Total > cart/cart_test.go::TestTotal 3 resolved"}, edges(g, codegraph.TestedBy))
}

func TestPossibleAddsUnknownReceiversAndImplementations(t *testing.T) {
	h := harness.New(t, shop)
	sure := edges(graphOf(t, h, false), codegraph.Calls)
	assert.Equal(t, []string{
		"main.go::main > cart/cart.go::Cart.Total 4 possible",
		"main.go::main > cart/cart.go::Priced.Total 4 possible",
		"main.go::pay > cart/cart.go::Cart.Total 3 possible",
	}, slices.DeleteFunc(edges(graphOf(t, h, true), codegraph.Calls), func(e string) bool { return slices.Contains(sure, e) }))
}

func TestEqualTreesGiveEqualGraphs(t *testing.T) {
	edited := harness.New(t, map[string]string{"main.go": shop["main.go"], "cart/round.go": "package cart\nfunc Total() {}\n"})
	graphOf(t, edited, true)
	edited.Folder.WriteAll(shop)
	assert.Equal(t, graphOf(t, harness.New(t, shop), true), graphOf(t, edited, true))
}
