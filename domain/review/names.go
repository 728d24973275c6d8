package review

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
)

// whole returns what a review speaks of in place of a node.
func (x *flow) whole(id codegraph.ID) codegraph.ID {
	return x.graph.Around(id, func(n *fragment.Node) bool { return n.Flags.Has(fragment.Whole) })
}

// name is a node's name after those of all that enclose it.
func (x *flow) name(id codegraph.ID) string {
	if key := x.graph.Key(id); key != nil {
		return key.Label()
	}
	if x.graph.Node(id).Flags.Has(fragment.Callback) {
		if keys := x.graph.Application.Handled(x.graph.Symbol(id)); len(keys) > 0 {
			return keys[0].Label()
		}
	}
	var names []string
	for f, n := x.graph.At(id); id != f.First; f, n = x.graph.At(id) {
		if n.Flags.Has(fragment.Owned) {
			names = append(names, f.String(n.Label))
		} else if f.Name(n) != "" {
			names = append(names, f.Name(n))
		}
		id = x.graph.Parent(id)
	}
	slices.Reverse(names)
	return cmp.Or(strings.Join(names, "."), topLevel)
}

// owner returns the visible declaration that encloses or owns a node, or None at the top level.
func (x *flow) owner(id codegraph.ID) codegraph.ID {
	for id = x.graph.Owner(id); id != codegraph.None && id != x.graph.FileOf(id).First; id = x.graph.Owner(id) {
		if !x.graph.Node(id).Flags.Has(fragment.Hidden) {
			return id
		}
	}
	return codegraph.None
}
