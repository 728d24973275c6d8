package chart

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
)

// How well a name fits, best first.
const (
	wholeName = iota
	startsName
	withinName
)

// Match is a node whose name fits, or a declaration or a key within it that is not drawn.
type Match struct {
	At    Index
	inner codegraph.ID // None for the node itself
	order [5]int32
}

// ID returns the id of what matches.
func (c *Chart) ID(m Match) domain.SymbolID {
	if m.inner == codegraph.None {
		return c.nodes[m.At].ID()
	}
	return c.graph.Symbol(m.inner)
}

// Search returns all whose names hold a text, in any case. A text with a slash is looked for in paths
// and routes. The closest come first, then the product's before tests, then what is drawn, then the more used.
func (c *Chart) Search(text string) (matches []Match) {
	text = strings.TrimSpace(text)
	lower := strings.ToLower(text)
	if lower == "" {
		return nil
	}
	add := func(at Index, inner codegraph.ID, name, full, own, wanted string) {
		if fit, fits := fitOf(full, own, wanted); fits {
			n := &c.nodes[at]
			order := [...]int32{fit, int32(domain.OneIf(n.Test)), int32(domain.OneIf(inner != codegraph.None)), int32(domain.OneIf(!strings.Contains(name, text))), -n.Dependents}
			matches = append(matches, Match{at, inner, order})
		}
	}
	for at := Index(1); int(at) < len(c.nodes); at++ {
		switch n := &c.nodes[at]; {
		case n.Level == Symbol:
		case strings.Contains(lower, "/"):
			full, wanted := strings.ToLower(n.Path()), strings.TrimSuffix(lower, "/")
			add(at, codegraph.None, n.Name, full, full[max(len(full)-len(wanted), 0):], wanted)
		default:
			full := strings.ToLower(n.Name)
			add(at, codegraph.None, n.Name, full, full[strings.LastIndexByte(full, '/')+1:], lower)
		}
	}
	dotted := strings.Contains(lower, ".") // the name of an owner finds its members only when a dot follows it
	for _, f := range c.graph.Sources {
		for i := 1; i < len(f.Nodes); i++ {
			n, id := &f.Nodes[i], f.First+codegraph.ID(i)
			if n.Flags.Has(fragment.Hidden | fragment.Repeat | fragment.Callback) {
				continue
			}
			name, inner := f.Name(n), id
			if dotted {
				name = f.String(n.Label)
			}
			if n.Flags.Has(fragment.Drawn) {
				inner = codegraph.None
			}
			own := strings.ToLower(name)
			add(c.places[id], inner, name, own, own, lower)
		}
	}
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(slices.Compare(a.order[:], b.order[:]), cmp.Compare(a.At, b.At), cmp.Compare(a.inner, b.inner))
	})
	return matches
}

// fitOf looks for a text in a full name, whose last part is its own.
func fitOf(full, own, wanted string) (fit int32, fits bool) {
	switch {
	case !strings.Contains(full, wanted):
		return 0, false
	case own == wanted:
		return wholeName, true
	case strings.HasPrefix(own, wanted):
		return startsName, true
	}
	return withinName, true
}
