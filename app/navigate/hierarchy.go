package navigate

import (
	"context"
	"fmt"
	"slices"

	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/xref"
)

// Direction chooses the sides of a call hierarchy.
type Direction string

// The directions.
const (
	Incoming Direction = "incoming"
	Outgoing Direction = "outgoing"
	Both     Direction = "both"
)

// Side is one of a hierarchy's two lists.
type Side uint8

// The sides.
const (
	Above Side = iota // callers, or supertypes
	Below             // callees, or subtypes
)

// Hierarchy is the two lists around a symbol. They are paged as one list that
// takes from each in turn, so that a long one does not hide the other.
type Hierarchy struct {
	Answer
	Entries []Relation
	Totals  [Below + 1]int
	// Gaps are the files that hold the name where a caller or a subtype may have been missed.
	Gaps []string
	// Mentions is set where callers were asked for.
	Mentions *Mentions
}

// Relation is a call site or a relative.
type Relation struct {
	Side     Side
	Symbol   Symbol
	Location Location
	Depth    int
	// Of is the symbol that this is a caller, callee or relative of.
	Of domain.SymbolID
	// Through is the overridden or implemented method that a call names, if it does.
	Through domain.SymbolID
	// Alternatives are the further symbols that a call may go to.
	Alternatives []domain.SymbolID
}

// Calls finds the call sites into and out of a symbol, to a depth.
func (n *Navigator) Calls(ctx context.Context, req Request, direction Direction, depth int) (*Hierarchy, error) {
	return about(ctx, n, req, func(v *lookup, s *xref.Symbol, answer Answer) (*Hierarchy, error) {
		result := &Hierarchy{Answer: answer}
		var in, out xref.Walk
		if direction != Outgoing {
			in = v.graph.Callers(s, depth)
			result.Mentions = v.mentions(s, req, len(in.Edges) > 0)
			result.Gaps = result.Mentions.Gaps
			if len(in.Edges) == 0 {
				result.Notes = append(result.Notes, v.noCallerNotes(s)...)
			}
			result.Notes = slices.Concat(result.Notes, KeyNotes(v.graph, s), v.HiddenNotes(len(in.Edges) > 0))
		}
		switch {
		case direction == Incoming:
		case s.Outline != nil || s.Key != nil:
			out = v.graph.Callees(s, depth)
			if line := s.ProblemLine(); line > 0 {
				result.Notes = append(result.Notes, fmt.Sprintf("Line %d of its body could not be parsed, so outgoing calls may be missing.", line))
			}
		case direction == Outgoing:
			return nil, domain.Errorf(domain.Unavailable, "%s has no body that jarvis has parsed, so its calls are not known; ask for incoming calls", s.ID)
		default:
			result.Notes = append(result.Notes, "It has no body that jarvis has parsed, so its outgoing calls are not known.")
		}
		v.fill(result, req.Window, in, out)
		return result, nil
	})
}

// noCallerNotes gives the reasons why a symbol with no callers may be in use all the same.
func (l *lookup) noCallerNotes(s *xref.Symbol) []string {
	others := slices.DeleteFunc(l.graph.References(s), func(site xref.Site) bool { return site.Role == domain.RoleDefinition })
	if len(others) == 0 {
		return l.unseenUses(s)
	}
	note := fmt.Sprintf("Nothing calls it by name, but it has other references (%d, the first at %s:%d); findReferences lists them.",
		len(others), others[0].Path, others[0].Line)
	return append([]string{note}, l.unseenUses(s)...)
}

// Types finds the supertypes and subtypes of a type, or what a method overrides and is overridden by, to a depth.
func (n *Navigator) Types(ctx context.Context, req Request, depth int) (*Hierarchy, error) {
	return about(ctx, n, req, func(v *lookup, s *xref.Symbol, answer Answer) (*Hierarchy, error) {
		if s.Origin == xref.Compiled || s.Origin == xref.Unbound {
			return nil, domain.Errorf(domain.Unavailable, "%s has no declaration that jarvis has parsed, so its relatives are not known; use findReferences", s.ID)
		}
		result := &Hierarchy{Answer: answer, Gaps: v.graph.MentionsOf(s).Gaps}
		v.fill(result, req.Window, v.graph.AllSupertypes(s, depth), v.graph.AllSubtypes(s, depth))
		switch {
		case s.Origin == xref.Library:
			result.Notes = append(result.Notes, "It is defined outside this repository: its supertypes are not known, and its subtypes are only those that name it.")
		case result.Page.Total == 0 && !s.CanHaveRelatives():
			result.Notes = append(result.Notes, fmt.Sprintf("Only types and their methods have supertypes and subtypes; this is of kind %s.", s.Kind()))
		case result.Totals[Above] == 0:
			if bases := v.graph.LibraryAncestors(s); len(bases) > 0 {
				result.Notes = append(result.Notes, fmt.Sprintf("It may override a member of %s, whose members are not known.", domain.SomeOf(bases, maxNamed)))
			}
		}
		result.Notes = append(result.Notes, v.HiddenNotes(result.Totals[Below] > 0)...)
		return result, nil
	})
}

// sideEntry is an entry of one of the two lists.
type sideEntry[T any] struct {
	entry *T
	side  Side
}

// interleave makes one list that takes from each of two in turn.
func interleave[T any](above, below []T) []sideEntry[T] {
	all := make([]sideEntry[T], 0, len(above)+len(below))
	for i := range max(len(above), len(below)) {
		for side, list := range [...][]T{above, below} {
			if i < len(list) {
				all = append(all, sideEntry[T]{&list[i], Side(side)})
			}
		}
	}
	return all
}

func (l *lookup) fill(h *Hierarchy, window page.Window, above, below xref.Walk) {
	h.Totals = [...]int{len(above.Edges), len(below.Edges)}
	var shown []sideEntry[xref.Edge]
	shown, h.Page = page.Cut(interleave(above.Edges, below.Edges), window, func(k domain.Key, s *sideEntry[xref.Edge]) domain.Key {
		return k.With(string(s.entry.Other)) + domain.Key(s.side)
	})
	if h.Page.AtLeast = above.Cut || below.Cut; h.Page.AtLeast {
		h.Notes = append(h.Notes, "The walk stopped at its bound, so the totals are lower bounds; ask with a smaller depth.")
	}
	for _, s := range shown {
		e := s.entry
		h.Entries = append(h.Entries, Relation{
			Side: s.side, Symbol: describe(new(l.graph.Reached(e))), Location: l.locate(&e.Site),
			Depth: e.Depth, Of: e.Origin, Through: through(&e.Site), Alternatives: e.Alternatives,
		})
	}
}
