package view

import (
	"context"
	"fmt"

	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/chart"
	"jarvis/domain/xref"
)

// Routes is the table of an application's routes.
type Routes struct {
	Meta
	Rows  []Route
	Notes []string
}

// Route is a row of the table.
type Route struct {
	*application.Node
	Handler        Entry
	Clients, Tests Tally
}

// Tally counts what is sure, and what is only possible.
type Tally struct{ Sure, Possible int }

func tally(clients []chart.Client) (t Tally) {
	for _, client := range clients {
		if client.Possible {
			t.Possible++
		} else {
			t.Sure++
		}
	}
	return t
}

// Routes lists the routes that the routes tool gives for a filter, each with its clients and its tests.
func (v *Viewer) Routes(ctx context.Context, repo Choice, filter string) (*Routes, error) {
	return withChart(ctx, v, repo, func(r *repos.Lease, c *chart.Chart) (*Routes, error) {
		listed, err := v.overviews.Routes(ctx, overview.RoutesRequest{Repo: r.Repo.Slug, Filter: filter})
		if err != nil {
			return nil, err
		}
		g, table := r.Xrefs(ctx), &Routes{Meta: metaOf(r), Notes: listed.Hidden.Notes()}
		for _, route := range listed.Entries {
			clients, tests := c.Clients(route)
			table.Rows = append(table.Rows, Route{route, handlerEntry(g, route), tally(clients), tally(tests)})
		}
		if untied := listed.InTests.Untied + listed.Elsewhere.Untied; untied > 0 {
			table.Notes = append(table.Notes, fmt.Sprintf("%s could not be tied to a route (%d in tests), so the counts may be low. `jarvis routes --requests` lists them.",
				domain.Count(untied, "request"), listed.InTests.Untied))
		}
		return table, g.Err()
	})
}

// handlerEntry stands at the route's declaration if its handler is not known.
func handlerEntry(g *xref.Index, route *application.Node) Entry {
	switch h := route.Handler; {
	case h.ID == "":
		return Entry{Name: "(not known)", Kind: "unknown"}.at(route.Site.Path, int(route.Site.Line), "declared")
	case h.Anonymous:
		e := idEntry(g, h.ID).at(h.Site.Path, int(h.Site.Line), "")
		e.Name, e.Kind = "(anonymous)", domain.KindFunction.String()
		return e
	default:
		return idEntry(g, h.ID)
	}
}
