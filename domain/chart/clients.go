package chart

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
)

// Client is code that leads to a route.
type Client struct {
	ID       domain.SymbolID
	Path     string
	Line     int
	Possible bool
	// Via is the function that a test calls, if it does not make the request itself.
	Via domain.SymbolID
}

// Clients lists, once each and the sure first, the product's code that requests a route or links to it, and the test
// code that reaches it: by a request, by calling a client within testDepth calls, or by calling its handler.
func (c *Chart) Clients(route *application.Node) (clients, tests []Client) {
	g, seen := c.graph, map[domain.SymbolID]bool{}
	var level []Client // the product's code whose callers are still to be looked at
	visit := func(client Client, runs bool) (isNew, isTest bool) {
		if sure, known := seen[client.ID]; known && (sure || client.Possible) {
			return false, false
		}
		at, charted := c.Find(client.ID)
		isTest = charted && c.nodes[at].Test
		if isTest && !runs {
			return false, true
		}
		if seen[client.ID] = !client.Possible; isTest {
			tests = append(tests, client)
		} else if runs && charted {
			level = append(level, client)
		}
		return true, isTest
	}
	for _, e := range g.Application.To(route.ID) {
		client := Client{ID: e.From, Path: e.Site.Path, Line: int(e.Site.Line), Possible: e.Confidence == domain.Possible}
		if isNew, isTest := visit(client, e.Kind == application.Asks); isNew && !isTest {
			clients = append(clients, client)
		}
	}
	callers := func(of Client, wanted func(codegraph.ID) bool) {
		for _, use := range g.UsesOf(of.ID) {
			e, caller := g.Edge(use), g.Caller(use.From)
			if e.Kind == fragment.Call && !e.Flags.Has(fragment.Framework) && wanted(use.From) {
				possible := of.Possible || e.Flags.Has(fragment.Possible)
				visit(Client{ID: g.Symbol(caller), Path: g.FileOf(caller).Path, Line: int(e.Line), Possible: possible, Via: of.ID}, true)
			}
		}
	}
	if h := route.Handler; h.ID != "" && !h.Anonymous {
		callers(Client{ID: h.ID}, func(caller codegraph.ID) bool { return c.nodes[c.places[caller]].Test })
	}
	for range testDepth - 1 {
		called := level
		level = nil
		for _, client := range called {
			callers(client, func(codegraph.ID) bool { return true })
		}
	}
	surestFirst := func(all []Client) []Client {
		all = slices.DeleteFunc(all, func(client Client) bool { return client.Possible && seen[client.ID] })
		slices.SortStableFunc(all, func(a, b Client) int { return domain.FalseFirst(a.Possible, b.Possible) })
		return all
	}
	return surestFirst(clients), surestFirst(tests)
}
