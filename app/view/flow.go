package view

import (
	"context"
	"fmt"
	"slices"

	"jarvis/app/navigate"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/chart"
	"jarvis/domain/framework"
	"jarvis/domain/xref"
)

// flowDepth is through how many calls a handler is followed to an event, a job or a template.
const flowDepth = 4

// Flow is what leads to a route, and what follows from it.
type Flow struct {
	Route, Handler             Entry
	Clients, Tests, Middleware []Entry
	// Calls are what the handler calls in the repository. Those that lead to effects come first.
	Calls []Entry
	// Effects are the keys that the handler asks for, itself or through a call, and Listeners what those run.
	Effects, Listeners []Step
	Notes              []string
}

// Step follows from the one before it.
type Step struct {
	Entry
	// After is the id of the call or the effect that leads to it. It is empty for the handler.
	After domain.SymbolID
}

// Flow follows one route.
func (v *Viewer) Flow(ctx context.Context, repo Choice, id domain.SymbolID) (*Flow, error) {
	return withChart(ctx, v, repo, func(r *repos.Lease, c *chart.Chart) (*Flow, error) {
		g := r.Xrefs(ctx)
		s, _ := g.Symbol(id)
		if err := g.Err(); err != nil {
			return nil, err
		} else if s.Key == nil || s.Key.Kind != framework.Route {
			return nil, domain.Errorf(domain.NotFound, "%s has no route %q: it may have been moved or removed", r.Repo.Slug, domain.Clip(id.Shown(), 200))
		}
		clients, tests := c.Clients(s.Key)
		f := &Flow{
			Route: symbolEntry(&s).possibleUnless(s.Key.Confidence != domain.Possible), Handler: handlerEntry(g, s.Key),
			Clients: clientEntries(g, clients), Tests: clientEntries(g, tests), Notes: navigate.KeyNotes(g, &s),
		}
		for _, e := range g.Application().From(id) {
			if e.Kind == application.Through || e.Kind == application.Handles && e.To != s.Key.Handler.ID {
				f.Middleware = append(f.Middleware, runEntry(g, e))
			} else if e.Kind == application.Handles {
				f.Handler = f.Handler.possibleUnless(e.Confidence != domain.Possible)
			}
		}
		f.follow(g, s.Key.Handler)
		return f, g.Err()
	})
}

func clientEntries(g *xref.Index, clients []chart.Client) []Entry {
	return listOf(clients, len(clients), func(client chart.Client) Entry {
		e := idEntry(g, client.ID).at(client.Path, client.Line, "").possibleUnless(!client.Possible)
		if client.Via != "" {
			e.Via = shortName(client.Via)
		}
		return e
	}).Entries
}

// runEntry is the code that a key runs. What has no name stands where it is registered.
func runEntry(g *xref.Index, edge *application.Edge) Entry {
	e := idEntry(g, edge.To).possibleUnless(edge.Confidence != domain.Possible)
	if e.ID == "" || e.Kind == chart.File.String() && e.Path == edge.Site.Path {
		return e.at(edge.Site.Path, int(edge.Site.Line), "")
	}
	return e
}

// follow adds what a handler calls, and the keys that those calls come to.
func (f *Flow) follow(g *xref.Index, h application.Handler) {
	handler, known := g.Symbol(h.ID)
	if !known {
		return
	}
	walk := g.Callees(&handler, flowDepth)
	// The walk has the sure edges first, and among them the nearest, so the way to each edge's origin is known before it.
	through := map[domain.SymbolID]domain.SymbolID{} // for each function that is reached, the handler's call that leads to it
	for _, passed := range f.Middleware {            // a handler may be taken to call what it declares as a dependency
		walk.Edges = slices.DeleteFunc(walk.Edges, func(e xref.Edge) bool { return e.Other == passed.ID && e.Depth == 1 })
	}
	for i := range walk.Edges {
		e := &walk.Edges[i]
		first, reached := through[e.Origin]
		if e.Depth == 1 {
			reached = !h.Anonymous || h.Site.Span.Contains(e.Span) // the walk starts at the code around a literal that has no declaration
		}
		if _, seen := through[e.Other]; seen || !reached || e.Other == "" || e.Other == h.ID {
			continue
		}
		switch other := g.Reached(e); {
		case other.Key != nil:
			f.addEffect(g, e, &other, first)
		case other.Outline != nil && e.Depth == 1:
			f.Calls, through[e.Other] = append(f.Calls, symbolEntry(&other).possibleUnless(!e.IsPossible())), e.Other
		case other.Outline != nil:
			through[e.Other] = first
		}
	}
	leads := func(call Entry) bool {
		return slices.ContainsFunc(f.Effects, func(s Step) bool { return s.After == call.ID })
	}
	f.Calls = append(slices.DeleteFunc(slices.Clone(f.Calls), func(call Entry) bool { return !leads(call) }), slices.DeleteFunc(f.Calls, leads)...)
	if walk.Cut {
		f.Notes = append(f.Notes, fmt.Sprintf("The handler reaches so much that it was not followed through all of %d calls.", flowDepth))
	}
}

func (f *Flow) addEffect(g *xref.Index, e *xref.Edge, key *xref.Symbol, after domain.SymbolID) {
	if slices.ContainsFunc(f.Effects, func(s Step) bool { return s.Name == key.Name && s.Kind == key.Kind() }) {
		return
	}
	effect := symbolEntry(key).possibleUnless(!e.IsPossible())
	if e.Depth > 2 {
		effect.Via = shortName(e.Origin)
	}
	for _, runs := range g.Application().From(key.ID) {
		switch run := runEntry(g, runs); {
		case runs.Kind != application.Handles:
		case key.Key.Kind == framework.Template:
			effect.ID, effect.Path, effect.Line = run.ID, run.Path, 0
		default:
			f.Listeners = append(f.Listeners, Step{run.possibleUnless(!e.IsPossible()), key.ID})
		}
	}
	f.Effects = append(f.Effects, Step{effect, after})
}
