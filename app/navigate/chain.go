package navigate

import (
	"cmp"
	"context"
	"slices"

	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/xref"
)

// Certainty says how a Link is known.
type Certainty uint8

// The certainties, in the order in which they are listed.
const (
	Sure     Certainty = iota
	Possible           // only possible
	Library            // a call of a library's symbol
	Unknown            // a call that is bound to nothing
)

// Chain is a call hierarchy by names alone, with each caller or callee once.
type Chain struct {
	Answer
	Name  string
	Links []Link
	// Totals counts the links of each side, on all pages, that are sure and direct.
	Totals [Below + 1]int
	// NoBody is set when what the symbol calls is not known.
	NoBody   bool
	Mentions *Mentions
}

// Link says that Name calls, or is called by, Of.
type Link struct {
	Side      Side
	Certainty Certainty
	Depth     int
	Name, Of  string
}

// Chain finds who calls a symbol and what it calls, to a depth. The two sides
// are paged in turns, so that a long one does not hide the other.
func (n *Navigator) Chain(ctx context.Context, req Request, depth int) (*Chain, error) {
	return about(ctx, n, req, func(v *lookup, s *xref.Symbol, answer Answer) (*Chain, error) {
		c := &Chain{Answer: answer, Name: shortName(s), NoBody: s.Outline == nil && s.Key == nil}
		walks := [...]xref.Walk{v.graph.Callers(s, depth), v.graph.Callees(s, depth)}
		c.Mentions = v.mentions(s, req, len(walks[Above].Edges) > 0)
		if len(walks[Above].Edges) == 0 {
			c.Notes = append(c.Notes, v.noCallerNotes(s)...)
		}
		c.Notes = slices.Concat(c.Notes, KeyNotes(v.graph, s), v.HiddenNotes(len(walks[Above].Edges) > 0))
		names := v.chainNames(s, walks)
		var all []Link
		for _, link := range interleave(linksOf(Above, walks[Above], names), linksOf(Below, walks[Below], names)) {
			if all = append(all, *link.entry); link.entry.Certainty == Sure && link.entry.Depth == 1 {
				c.Totals[link.side]++
			}
		}
		c.Links, c.Page = page.Cut(all, req.Window, func(k domain.Key, l *Link) domain.Key { return k.With(l.Name).With(l.Of) })
		if c.Page.AtLeast = walks[Above].Cut || walks[Below].Cut; c.Page.AtLeast {
			c.Notes = append(c.Notes, "The walk stopped at its bound; ask with a smaller depth.")
		}
		return c, nil
	})
}

// shortName is a declaration's name within its file, a file's path, or a library's imported name.
func shortName(s *xref.Symbol) string {
	if s.IsFile() {
		return string(s.ID)
	}
	return domain.Clip(s.Label(), maxLineBytes)
}

// chainNames gives each symbol of the walks its short name or, where two would share one, its id.
func (l *lookup) chainNames(start *xref.Symbol, walks [Below + 1]xref.Walk) map[domain.SymbolID]string {
	names, bearers := map[domain.SymbolID]string{start.ID: shortName(start)}, map[string]int{shortName(start): 1}
	for _, walk := range walks {
		for i := range walk.Edges {
			if e := &walk.Edges[i]; e.Other != "" && names[e.Other] == "" {
				names[e.Other] = shortName(new(l.graph.Reached(e)))
				bearers[names[e.Other]]++
			}
		}
	}
	for id, name := range names {
		if bearers[name] > 1 && id != start.ID {
			names[id] = string(id)
		}
	}
	return names
}

// linksOf keeps the surest link between each two symbols, the nearest first.
func linksOf(side Side, walk xref.Walk, names map[domain.SymbolID]string) []Link {
	var links []Link
	seen := map[[2]string]bool{}
	for i := range walk.Edges {
		e := &walk.Edges[i]
		link := Link{Side: side, Depth: e.Depth, Name: cmp.Or(names[e.Other], e.Name), Of: names[e.Origin]}
		switch _, library := e.Target.Library(); {
		case side == Below && library:
			link.Certainty = Library
		case e.Other == "":
			link.Certainty = Unknown
		case e.IsPossible():
			link.Certainty = Possible
		}
		if pair := [...]string{link.Name, link.Of}; !seen[pair] && (link.Certainty < Library || link.Depth == 1) {
			seen[pair], links = true, append(links, link)
		}
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Or(a.Depth-b.Depth, cmp.Compare(a.Certainty, b.Certainty)) })
	return links
}
