package ask

import (
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain/application"
	"jarvis/domain/relevance"
)

// addHandlers puts first the handlers of a query that is a route or a URL, and names anonymous ones after their routes.
func (s *Service) addHandlers(lease *repos.Lease, app *application.Application, query string, ranking *Ranking) error {
	var handlers []relevance.Match
	for _, key := range app.Find(strings.TrimSpace(query)) {
		at := key.Handler.Site
		file, ok := lease.Snapshot.File(at.Path)
		if !ok || !application.IsRoute(strings.TrimSpace(query)) {
			continue
		}
		document, err := s.documents.of(lease.Snapshot, file)
		if err != nil {
			return err
		}
		if m, ok := document.MatchAt(int(at.Line), ranking.Matches); ok && !slices.ContainsFunc(handlers, m.Same) {
			handlers, ranking.Matches = append(handlers, m), slices.DeleteFunc(ranking.Matches, m.Same)
		}
	}
	ranking.Matches = slices.Insert(ranking.Matches, 0, handlers...)
	for i := range ranking.Matches {
		m := &ranking.Matches[i]
		if keys := app.Handled(m.Symbol); len(keys) > 0 && m.Callback {
			m.Chunk = new(*m.Chunk) // the document is shared
			m.Name = keys[0].Label()
		}
	}
	return nil
}
