package view

import (
	"context"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/xref"
)

// results are what a text means to the tools, and then all else whose name holds it.
type results struct {
	chart *chart.Chart
	meant []Entry
	like  []chart.Match
}

func search(g *xref.Index, c *chart.Chart, text string) (*results, error) {
	found := &results{chart: c, like: c.Search(text)}
	if !strings.ContainsAny(text, ".:#\\") && len(found.like) > 0 || strings.TrimSpace(text) == "" {
		return found, nil // what a plain word or path means is among the names that hold it
	}
	m, _ := g.Find(text) // a text that is half typed means nothing yet
	symbols := slices.Concat(m.Symbols, m.Passed)
	if len(symbols) == 0 && m.Line > 0 {
		// A line that declares nothing means the declaration around it, or else its file.
		symbols = g.FileSymbols([]string{m.File})
		if around := g.Around(m.File, m.Line); len(around) > 0 && around[0].Outline != nil && around[0].Outline.Path == m.File {
			symbols = append(around[:1], symbols...)
		}
	}
	ids, holders := map[domain.SymbolID]bool{}, map[chart.Index]bool{}
	for i := range symbols {
		e := symbolEntry(&symbols[i])
		if e.ID == "" || ids[e.ID] {
			continue
		}
		if len(m.Symbols) == 0 && m.Line > 0 {
			e.Line = m.Line
		}
		at, _ := c.Find(e.ID)
		found.meant, ids[e.ID], holders[at] = append(found.meant, e), true, true
	}
	found.like = slices.DeleteFunc(found.like, func(like chart.Match) bool { return holders[like.At] && ids[c.ID(like)] })
	return found, g.Err()
}

// nodes returns, for each result that the chart has, the node that is it or holds it.
func (found *results) nodes() []chart.Index {
	nodes := make([]chart.Index, 0, len(found.meant)+len(found.like))
	for _, e := range found.meant {
		if at, charted := found.chart.Find(e.ID); charted {
			nodes = append(nodes, at)
		}
	}
	for _, like := range found.like {
		nodes = append(nodes, like.At)
	}
	return nodes
}

// Search finds what the tools take a text for, and then folders, files, symbols and keys by a part of their name.
func (v *Viewer) Search(ctx context.Context, repo Choice, text string, limit int) (*List, error) {
	return withChart(ctx, v, repo, func(r *repos.Lease, c *chart.Chart) (*List, error) {
		g := r.Xrefs(ctx)
		found, err := search(g, c, text)
		if err != nil {
			return nil, err
		}
		meant := found.meant[:min(len(found.meant), limit)]
		like := listOf(found.like, limit-len(meant), func(m chart.Match) Entry {
			if e := entryOf(c, m.At); e.ID == c.ID(m) {
				return e
			}
			return idEntry(g, c.ID(m))
		})
		return &List{append(meant, like.Entries...), len(found.meant) + like.Total}, g.Err()
	})
}
