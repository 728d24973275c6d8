package syntax_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/markertest"
	"jarvis/domain"
)

// wholeImports is how a language imports all of module n, declares function n, and calls it.
type wholeImports struct{ path, imports, declares, calls string }

// Random graphs of imports, with cycles and with barrels too wide for a search to walk. A call is bound just if a
// path of imports leads to its function, and no edit changes the links of a file that is not linked again.
func TestCallsFollowChainsOfWholeImports(t *testing.T) {
	const modules = 24
	for name, language := range map[string]wholeImports{
		"c":          {"m%d.c", "#include \"m%d.c\"\n", "int f%d(void) { return 0; }\n", "int use%d(void) { return f%d(); }\n"},
		"python":     {"m%d.py", "from m%d import *\n", "def f%d(): pass\n", "def use%d(): f%d()\n"},
		"rust":       {"src/m%d.rs", "pub use crate::m%d::*;\n", "pub fn f%d() {}\n", "fn use%d() { f%d() }\n"},
		"typescript": {"m%d.ts", "export * from './m%d';\n", "export function f%d() {}\n", "import * as self from './m%d'; self.f%d();\n"},
	} {
		t.Run(name, func(t *testing.T) {
			random, edges := rand.New(rand.NewPCG(1, 2)), make([][]int, modules)
			files, callee := map[string]string{}, make([]int, modules)
			for i := range modules {
				edges[i], callee[i] = random.Perm(modules)[:random.IntN(2)], random.IntN(modules)
				if i%12 == 0 {
					edges[i] = random.Perm(modules)[:18]
				} else if i%3 == 0 {
					edges[i] = append(edges[i], 12*random.IntN(2))
				}
				var text strings.Builder
				for _, j := range edges[i] {
					fmt.Fprintf(&text, language.imports, j)
				}
				files[fmt.Sprintf(language.path, i)] = text.String() + fmt.Sprintf(language.declares, i) + fmt.Sprintf(language.calls, i, callee[i])
				if name == "rust" {
					files["src/lib.rs"] += fmt.Sprintf("mod m%d;\n", i)
				}
			}
			links, outcomes := markertest.Edits(t, syntax.New(), files), map[bool]bool{}
			for i := range modules {
				target := domain.SymbolID(fmt.Sprintf(language.path+"::f%d", callee[i], callee[i]))
				bound := slices.ContainsFunc(links[fmt.Sprintf(language.path, i)].Refs, func(ref domain.Ref) bool { return ref.Target == target })
				want := slices.Contains(reached(edges, i), callee[i])
				outcomes[want] = true
				require.Equal(t, want, bound, "%d calls %s", i, target)
			}
			require.Len(t, outcomes, 2)
		})
	}
}

func reached(edges [][]int, from int) []int {
	all := []int{from}
	for i := 0; i < len(all); i++ {
		for _, next := range edges[all[i]] {
			if !slices.Contains(all, next) {
				all = append(all, next)
			}
		}
	}
	return all
}
