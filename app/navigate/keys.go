package navigate

import (
	"fmt"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/xref"
)

// KeyNotes says which keys a symbol handles, and how many asks could not be worked out and may be for those.
func KeyNotes(g *xref.Index, s *xref.Symbol) (notes []string) {
	keys := g.Keys(s)
	if s.Key == nil && !s.Anonymous && len(keys) > 0 {
		labels := make([]string, len(keys))
		for i, key := range keys {
			labels[i] = key.Label()
		}
		notes = append(notes, fmt.Sprintf("It handles %s.", domain.SomeOf(labels, maxNamed)))
	}
	if s.Key != nil && s.Key.Confidence == domain.Possible {
		notes = append(notes, "Only a part of it could be worked out, or where it is mounted is not known.")
	}
	if doubts := g.Application().Doubts(keys...); len(doubts) > 0 {
		notes = append(notes, fmt.Sprintf("It may also be asked for in %s whose key could not be worked out, the first at %s:%d.",
			domain.Count(len(doubts), "place"), doubts[0].Site.Path, doubts[0].Site.Line))
	}
	return notes
}

// missingRoute suggests the routes that are nearest to a URL which none takes.
func (l *lookup) missingRoute(text string) error {
	message := fmt.Sprintf("no route of %s takes %s; `jarvis routes` lists those that are known", l.Repo.Root, quoted(text))
	if !application.IsRoute(text) {
		message = fmt.Sprintf("no key %s in %s", quoted(text), l.Repo.Root)
	}
	return l.notFound(domain.NotFound, message, xref.KeySymbols(l.graph.Application().Nearest(text, maxSuggestions)))
}
