package chart

import (
	"cmp"
	"slices"
	"strings"
)

// How well a name fits, best first.
const (
	wholeName = iota
	startsName
	withinName
)

// Search returns the nodes whose names hold a text, in any case. A text with a slash is looked
// for in paths. The closest come first, then the product's before tests, then the more used.
func (c *Chart) Search(text string) []Index {
	text = strings.TrimSpace(text)
	lower := strings.ToLower(text)
	if lower == "" {
		return nil
	}
	type match struct {
		at    Index
		order [4]int
	}
	var matches []match
	for at := Index(1); int(at) < len(c.nodes); at++ {
		n := &c.nodes[at]
		if fit, fits := n.fit(lower); fits {
			order := [...]int{fit, last(n.Test), last(!strings.Contains(n.Name, text)), -int(n.Dependents)}
			matches = append(matches, match{at, order})
		}
	}
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(slices.Compare(a.order[:], b.order[:]), cmp.Compare(a.at, b.at)) })
	found := make([]Index, len(matches))
	for i, m := range matches {
		found[i] = m.at
	}
	return found
}

func (n *Node) fit(lower string) (fit int, fits bool) {
	var full, own string
	switch {
	case n.Level == Symbol:
		// The name of an owner finds its members only when it is followed by a dot.
		if own = n.Name; !strings.Contains(lower, ".") {
			own = own[strings.LastIndexByte(own, '.')+1:]
		}
		own = strings.ToLower(own)
		full = own
	case strings.Contains(lower, "/"):
		full, lower = strings.ToLower(n.Path()), strings.TrimSuffix(lower, "/")
		own = full[max(len(full)-len(lower), 0):]
	default:
		full = strings.ToLower(n.Name)
		own = full[strings.LastIndexByte(full, '/')+1:]
	}
	switch {
	case !strings.Contains(full, lower):
		return 0, false
	case own == lower:
		return wholeName, true
	case strings.HasPrefix(own, lower):
		return startsName, true
	}
	return withinName, true
}
