package view

import (
	"cmp"
	"fmt"
	"slices"

	"jarvis/domain"
	"jarvis/domain/xref"
)

// references gives the uses that are no calls, as steps to what holds them.
func (d *detailer) references(g *xref.Index, s *xref.Symbol) []xref.Edge {
	var edges []xref.Edge
	for _, site := range g.References(s) {
		if site.Role != domain.RoleReference {
			continue
		}
		edge := xref.Edge{Site: site, Other: domain.SymbolID(site.Path)}
		if outline, _ := d.Snapshot.Outline(site.Path); outline != nil { // the graph has read it, and reports a failure
			edge.Other = outline.Symbol(g.Caller(outline, site.From))
		}
		edges = append(edges, edge)
	}
	return edges
}

// group is the steps to one symbol: the first of the surest, and how many are as sure.
type group struct {
	*xref.Edge
	sites int
}

// grouped puts the repository's own symbols first, and what is only possible last.
func (d *detailer) grouped(edges []xref.Edge) (groups []group) {
	known := map[string]int{}
	for i := range edges {
		e := &edges[i]
		key := cmp.Or(string(e.Other), "?"+e.Name)
		at, seen := known[key]
		if !seen {
			at, groups = len(groups), append(groups, group{Edge: e})
			known[key] = at
		}
		if e.Confidence > groups[at].Confidence {
			groups[at] = group{Edge: e}
		}
		if e.Confidence == groups[at].Confidence {
			groups[at].sites++
		}
	}
	order := func(x group) int {
		switch at, ours := d.chart.Find(x.Other); {
		case x.IsPossible():
			return 3
		case !ours:
			return 2
		case d.chart.Node(at).Test:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(groups, func(a, b group) int { return order(a) - order(b) })
	return groups
}

func (x group) entry(g *xref.Index) Entry {
	e := symbolEntry(new(g.Reached(x.Edge)))
	e.Count, e.Confidence = x.sites, x.Confidence.String()
	return e
}

// reached lists the far ends of some edges, each at the place of its edge. Place says what is there.
func (d *detailer) reached(g *xref.Index, edges []xref.Edge, place string) List {
	return listOf(d.grouped(edges), d.limit, func(x group) Entry { return x.entry(g).at(x.Path, int(x.Line), place) })
}

// callees lists what a symbol calls, each at its definition.
func (d *detailer) callees(g *xref.Index, s *xref.Symbol) List {
	return listOf(d.grouped(g.Callees(s, 1).Edges), d.limit, func(x group) Entry {
		e := x.entry(g)
		if e.Place, e.Note = "defined", fmt.Sprintf("called on line %d", x.Line); x.Path != d.Path {
			e.Note = fmt.Sprintf("called at %s:%d", x.Path, x.Line)
		}
		return e
	})
}
