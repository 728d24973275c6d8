package ask

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain/application"
	"jarvis/domain/relevance"
)

// addHandlers puts first the handlers of the routes and URLs in a query, and names anonymous ones after their routes.
func (s *Service) addHandlers(lease *repos.Lease, app *application.Application, query string, ranking *Ranking) error {
	var handlers []relevance.Match
	for _, key := range routesIn(app, query) {
		at := key.Handler.Site
		file, ok := lease.Snapshot.File(at.Path)
		if !ok {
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

// route is a URL or a path in a text, with its method if it has one.
var route = regexp.MustCompile(`(?:^|[\s"'(` + "`" + `])((?:[A-Z]{3,7} )?(?:https?://[^\s/]+)?/[\w{:<][^\s"')` + "`" + `]*)`)

// maxRoutes is how many of the routes in a text lead the results.
const maxRoutes = 3

// routesIn returns the routes that a query is, or else the first that it has among its words.
func routesIn(app *application.Application, query string) (routes []*application.Node) {
	if query = strings.TrimSpace(query); application.IsRoute(query) {
		if routes = app.Find(query); len(routes) > 0 {
			return routes
		}
	}
	for _, match := range route.FindAllStringSubmatch(query, -1) {
		url := strings.TrimRight(match[1], ".,:;")
		for _, n := range app.Find(url) {
			// A route that takes any path takes every link and every file's path too.
			if fixed, _, _ := strings.Cut(n.Path, "{"); len(fixed) > 1 && len(routes) < maxRoutes {
				routes = append(routes, n)
			}
		}
	}
	return routes
}
