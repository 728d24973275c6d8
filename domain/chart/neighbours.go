package chart

import (
	"cmp"
	"maps"
	"slices"
)

// testDepth is through how many calls a test may reach a symbol and still be listed.
const testDepth = 3

// Neighbour is a node that uses another or is used by it.
type Neighbour struct {
	Index Index
	// Uses counts the uses. For a symbol's test it is 0 unless the test uses the symbol itself.
	Uses int
	// Via is the symbol through which a test reaches another, or 0.
	Via Index
}

// Around lists what a folder or a file uses and is used by outside itself, the most used first:
// files for a file, and for a folder the largest parts that lie outside it, each with all that it holds. Tests are always files.
func (c *Chart) Around(of Index) (users, used, tests []Neighbour) {
	var sums [3]map[Index]int
	for i := range sums {
		sums[i] = map[Index]int{}
	}
	peer := func(at Index) Index {
		for at = c.fileOf(at); c.nodes[of].Level == Folder && !c.Holds(c.nodes[at].Parent, of); {
			at = c.nodes[at].Parent
		}
		return at
	}
	for _, t := range c.uses {
		switch leaves, enters := c.Holds(of, t.from), c.Holds(of, t.to); {
		case enters && t.relation == Tests && c.fileOf(t.from) != of:
			sums[2][c.fileOf(t.from)] += int(t.count)
		case enters && !leaves:
			sums[0][peer(t.from)] += int(t.count)
		case leaves && !enters:
			sums[1][peer(t.to)] += int(t.count)
		}
	}
	return byUses(sums[0]), byUses(sums[1]), byUses(sums[2])
}

func byUses(sums map[Index]int) []Neighbour {
	list := make([]Neighbour, 0, len(sums))
	for _, at := range slices.Sorted(maps.Keys(sums)) {
		list = append(list, Neighbour{Index: at, Uses: sums[at]})
	}
	slices.SortStableFunc(list, func(a, b Neighbour) int { return cmp.Compare(b.Uses, a.Uses) })
	return list
}

// TestsOf lists the test code that uses a symbol, and then that which uses its callers, the nearest first.
func (c *Chart) TestsOf(symbol Index) []Neighbour {
	var tests []Neighbour
	steps := make([]uint8, len(c.nodes)) // from the symbol, which is at 1
	steps[symbol] = 1
	for step := uint8(1); step <= testDepth; step++ {
		first := len(tests)
		for _, t := range c.uses {
			if steps[t.to] != step || steps[t.from] != 0 || t.relation != Calls && t.relation != Tests {
				continue
			}
			switch steps[t.from] = step + 1; {
			case t.relation != Tests:
			case step == 1:
				tests = append(tests, Neighbour{Index: t.from, Uses: int(t.count)})
			default:
				tests = append(tests, Neighbour{Index: t.from, Via: t.to})
			}
			if t.relation == Tests {
				steps[t.from] = testDepth + 1 // the walk ends at a test
			}
		}
		slices.SortFunc(tests[first:], func(a, b Neighbour) int { return cmp.Compare(a.Index, b.Index) })
	}
	return tests
}

// Central lists the product's symbols in a folder on which anything depends, the most used first.
func (c *Chart) Central(folder Index) []Index {
	var symbols []Index
	for at := folder; at < c.nodes[folder].end; at++ {
		if n := &c.nodes[at]; n.Level == Symbol && !n.Test && n.Dependents > 0 {
			symbols = append(symbols, at)
		}
	}
	slices.SortFunc(symbols, func(a, b Index) int {
		return cmp.Or(cmp.Compare(c.nodes[b].Dependents, c.nodes[a].Dependents), cmp.Compare(a, b))
	})
	return symbols
}
