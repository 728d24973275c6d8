package codegraph

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

// guesses gives the possible targets of calls, by the rules that list a symbol's possible callers.
type guesses struct {
	graph      *xref.Index
	named      map[string][]xref.Symbol
	overriders map[domain.SymbolID][]domain.SymbolID
}

func newGuesses(g *xref.Index) *guesses {
	return &guesses{graph: g, named: map[string][]xref.Symbol{}, overriders: map[domain.SymbolID][]domain.SymbolID{}}
}

// add takes in what a file declares that can be called.
func (g *guesses) add(o *facts.Outline) error {
	for i := range o.Decls {
		d := &o.Decls[i]
		if d.Flags.Has(facts.Hidden) || !d.IsFunction() && d.Kind != domain.KindClass {
			continue
		}
		if s, found := g.graph.Symbol(o.Symbol(facts.DeclID(i))); found {
			g.named[d.Name] = append(g.named[d.Name], s)
			for _, above := range g.graph.Overridden(&s) {
				g.overriders[above] = append(g.overriders[above], s.ID)
			}
		}
	}
	return g.graph.Err()
}

func (g *guesses) of(in *facts.Outline, ref *domain.Ref) []domain.SymbolID {
	if ref.Target != "" && ref.Super && !xref.SuperDispatches(in) {
		return []domain.SymbolID{ref.Target}
	}
	if ref.Target != "" {
		return append(slices.Clone(g.overriders[ref.Target]), ref.Target)
	}
	var targets []domain.SymbolID
	for _, s := range g.named[ref.Name] {
		if xref.Fits(ref, in, s.Outline, s.Decl) {
			targets = append(targets, s.ID)
		}
	}
	return targets
}
