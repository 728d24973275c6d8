package overview

import (
	"context"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/framework"
	"jarvis/domain/page"
)

// RoutesRequest asks for the routes of an application.
type RoutesRequest struct {
	Repo string
	// Filter is a part of a route's name or of its handler's id, or a URL that it takes.
	Filter string
	// Untied asks for the requests that meet no route, in place of the routes.
	Untied bool
	Window page.Window
}

// Routes is a page of routes, or of the requests that meet none.
type Routes struct {
	RoutesRequest
	Entries  []*application.Node
	Requests []application.Ask
	Page     page.Info
	// OfTests counts the routes that are left out because only a test's own application has them.
	OfTests int
	// InTests and Elsewhere count the places that make a request. Those to other hosts are in neither.
	InTests, Elsewhere Requests
	Hidden             domain.Hidden
	Freshness          domain.Freshness
}

// Requests counts those that are tied to a route surely, only possibly, and not at all.
type Requests struct{ Tied, Possible, Untied int }

// Routes lists an application's routes by path.
func (s *Service) Routes(ctx context.Context, req RoutesRequest) (*Routes, error) {
	return repos.With(ctx, s.reader, req.Repo, func(r *repos.Lease) (*Routes, error) {
		app, err := r.Application(ctx)
		if err != nil {
			return nil, err
		}
		result := &Routes{RoutesRequest: req, Hidden: r.Hidden(), Freshness: r.Freshness}
		result.countRequests(r, app)
		fits := func(texts ...string) bool {
			return strings.Contains(strings.ToLower(strings.Join(texts, "\n")), strings.ToLower(req.Filter))
		}
		if req.Untied {
			untied := slices.DeleteFunc(slices.Clone(app.Loose), func(ask application.Ask) bool {
				return !isRequest(&ask) || !fits(ask.Method+" "+ask.Key, ask.Site.Path)
			})
			result.Requests, result.Page = page.Cut(untied, req.Window, func(k domain.Key, ask *application.Ask) domain.Key { return k.With(ask.Key) })
			return result, nil
		}
		var routes []*application.Node
		taking := app.Find(req.Filter)
		for i := range app.Nodes {
			switch n := &app.Nodes[i]; {
			case n.Kind != framework.Route || !fits(n.Name, string(n.Handler.ID)) && !slices.Contains(taking, n):
			case n.Test:
				result.OfTests++
			default:
				routes = append(routes, n)
			}
		}
		result.Entries, result.Page = page.Cut(routes, req.Window, func(k domain.Key, n **application.Node) domain.Key { return k.With(string((*n).ID)) })
		return result, nil
	})
}

func isRequest(ask *application.Ask) bool {
	return ask.Kind == framework.Route && !ask.Link && !ask.Remote
}

// countRequests counts each place once, by the surest thing that is known of it.
func (result *Routes) countRequests(r *repos.Lease, app *application.Application) {
	const untied, possible, tied = 0, 1, 2
	places := map[application.Site]int{}
	for i := range app.Loose {
		if isRequest(&app.Loose[i]) {
			places[app.Loose[i].Site] = untied
		}
	}
	for _, e := range app.Edges {
		if n := app.Node(e.To); e.Kind == application.Asks && n.Kind == framework.Route {
			if places[e.Site] = max(places[e.Site], possible); e.Confidence != domain.Possible {
				places[e.Site] = tied
			}
		}
	}
	for site, known := range places {
		counts := &result.Elsewhere
		if file, _ := r.Snapshot.File(site.Path); file.Test {
			counts = &result.InTests
		}
		*[...]*int{&counts.Untied, &counts.Possible, &counts.Tied}[known]++
	}
}
