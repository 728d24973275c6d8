package fragment

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
)

// Extension is what the application adds to a file's fragment. It is never stored, since it depends on other files.
type Extension struct {
	Keys  []KeyNode
	Edges []KeyEdge
	// Handlers are the callbacks that a framework runs. They become functions of their own.
	Handlers []int32
}

// KeyNode is a route, an event or another key. The first has the number after the file's last declaration.
type KeyNode struct {
	ID           domain.SymbolID
	Name         string
	Line, Parent int32
}

// KeyEdge is an edge of the application.
type KeyEdge struct {
	From, Line int32
	To         domain.SymbolID
	Kind       Kind
	Flags      EdgeFlags
}

// With returns a copy of a source file's fragment that has an extension.
func (f *Fragment) With(x *Extension) *Fragment {
	g := *f
	g.Nodes, g.Targets = slices.Grow(slices.Clone(f.Nodes), len(x.Keys)), slices.Clip(f.Targets)
	var text strings.Builder
	store := func(s string) Text {
		start := uint32(len(f.Strings) + text.Len())
		text.WriteString(s)
		return Text{start, start + uint32(len(s))}
	}
	for _, k := range x.Keys {
		g.Nodes = append(g.Nodes, Node{ID: store(string(k.ID)), Label: store(k.Name), Line: k.Line, Parent: k.Parent, Kind: domain.KindKey, Flags: Whole})
	}
	g.Strings += text.String()
	for _, handler := range x.Handlers {
		g.Nodes[handler].Flags |= Function | Whole
	}

	added := slices.SortedStableFunc(slices.Values(x.Edges), func(a, b KeyEdge) int { return cmp.Compare(a.From, b.From) })
	g.Edges = make([]Edge, 0, len(f.Edges)+len(added))
	for node := range int32(len(g.Nodes)) {
		g.Nodes[node].FirstEdge = int32(len(g.Edges))
		if int(node) < len(f.Nodes) {
			for _, e := range f.EdgesOf(node) {
				if !e.Flags.Has(Named) && int(e.To) >= len(f.Nodes) {
					e.To += int32(len(x.Keys))
				}
				g.Edges = append(g.Edges, e)
			}
		}
		for ; len(added) > 0 && added[0].From == node; added = added[1:] {
			e := &added[0]
			g.Edges = append(g.Edges, Edge{To: int32(len(g.Nodes) + len(g.Targets)), Line: e.Line, Kind: e.Kind, Flags: e.Flags | Framework, Count: 1})
			g.Targets = append(g.Targets, HashID(e.To))
		}
	}
	return &g
}
