package navigate

import (
	"jarvis/domain"
	"jarvis/domain/mention"
	"jarvis/domain/xref"
)

// How many mentions an answer lists.
const (
	// usualMentions is raised to one for every entriesPerMention of a page's limit.
	usualMentions, entriesPerMention = 15, 15
	// fewMentions is for a plain word that has more mentions than fit, and uses as well. Most of those are not of the symbol.
	fewMentions = 5
)

// Mentions is what, besides its references, may be a use of a symbol.
type Mentions struct {
	xref.Mentions
	// Shown are the likeliest. Only an answer's first page has them.
	Shown []Mention
}

// Mention is a place where a symbol's name is bound to nothing.
type Mention struct {
	Location
	Kind mention.Kind
}

// mentions finds the mentions of a symbol, for a page of its uses.
func (l *lookup) mentions(s *xref.Symbol, req Request, used bool) *Mentions {
	m, most := &Mentions{Mentions: l.graph.MentionsOf(s)}, max(usualMentions, req.Window.Limit/entriesPerMention)
	if req.Window.Offset > 0 {
		most = 0
	} else if used && m.Total > most && !mention.IsDistinctive(s.Word()) {
		most = fewMentions
	}
	for _, found := range m.Likeliest[:min(most, len(m.Likeliest))] {
		m.Shown = append(m.Shown, Mention{l.locate(&xref.Site{Path: found.Path, Ref: domain.Ref{Span: found.Span}}), found.Kind})
	}
	return m
}
