package xref

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// Application returns the snapshot's routes, events and other keys. They are joined when first needed.
func (g *Index) Application() *application.Application {
	if g.keys == nil && g.join != nil && g.err == nil {
		g.keys, g.err = g.join(g.ctx)
	}
	if g.keys == nil {
		return application.Empty
	}
	return g.keys
}

// KeySymbols returns the symbols of keys.
func KeySymbols(keys []*application.Node) []Symbol {
	symbols := make([]Symbol, len(keys))
	for i, n := range keys {
		symbols[i] = Symbol{ID: n.ID, Name: n.Name, Origin: Key, Key: n}
	}
	return symbols
}

// findKey tries a text as a key, before or after it is tried as code. A route comes first
// unless it may as well be an absolute path of the repository's; any other key only if no code has its name.
func (g *Index) findKey(text string, asCode func() (Match, error)) (Match, error) {
	isPath := strings.HasPrefix(text, "/")
	isRoute := application.IsRoute(text) && (!isPath || !strings.Contains(text, "::") && convention.Reach(strings.TrimRight(text, ":0123456789")) == "")
	first := domain.SymbolID(text).IsKey() || isRoute && (!isPath || !domain.Within(text, g.root.Dir))
	if first {
		if keys := g.Application().Find(text); len(keys) > 0 || !isPath {
			return keyMatch(keys), nil
		}
	}
	m, err := asCode()
	switch {
	case len(m.Symbols) > 0, m.File != "", isPath && !isRoute:
	case first && len(g.Application().Nodes) > 0:
		return Match{Key: true}, nil
	default:
		if keys := g.Application().Find(text); len(keys) > 0 {
			return keyMatch(keys), nil
		}
	}
	return m, err
}

// keyMatch takes a URL without a method as a browser would.
func keyMatch(keys []*application.Node) Match {
	m := Match{Key: true}
	gets := slices.ContainsFunc(keys, func(key *application.Node) bool { return key.Method == application.MethodGet })
	for _, s := range KeySymbols(keys) {
		if gets && s.Key.Method != application.MethodGet {
			m.Passed = append(m.Passed, s)
		} else {
			m.Symbols = append(m.Symbols, s)
		}
	}
	return m
}

// underRoute gives an anonymous handler the name of its route.
func (g *Index) underRoute(s Symbol) Symbol {
	if s.Declaration().IsCallback() {
		if keys := g.Application().Handled(s.ID); len(keys) > 0 {
			s.Name, s.Anonymous = keys[0].Label(), true
		}
	}
	return s
}

// isInline reports whether a declaration is a callback that no framework runs, and so a mere part of the code around it.
func (g *Index) isInline(o *facts.Outline, decl facts.DeclID) bool {
	return o.Decls[decl].IsCallback() && len(g.Application().To(o.Symbol(decl))) == 0
}

// siteOf is the place of an edge of the application, as a use of target.
func (g *Index) siteOf(e *application.Edge, target domain.SymbolID) Site {
	site := Site{Path: e.Site.Path, joined: true, Ref: domain.Ref{
		Span: e.Site.Span, Line: e.Site.Line, Name: target.Shown(), Target: target, Role: g.Application().Role(e), Confidence: e.Confidence,
	}}
	if from, ok := g.Symbol(e.From); ok && from.Outline != nil && from.Outline.Path == site.Path {
		site.From = int32(from.Decl)
	} else if o := g.outline(site.Path); o != nil {
		site.From = int32(o.Enclosing(site.Span))
	}
	return site
}

// keyDefinitions returns where a key is offered or set, and the definition of a route's handler.
func (g *Index) keyDefinitions(key *application.Node) (sites []Site) {
	app := g.Application()
	edges := slices.DeleteFunc(slices.Concat(app.To(key.ID), app.From(key.ID)), func(e *application.Edge) bool {
		return e.Kind != application.Gives && e.Kind != application.Handles
	})
	if len(edges) == 0 && key.IsRun() {
		edges = []*application.Edge{{Site: key.Site, Confidence: domain.Resolved}}
	}
	for _, e := range edges {
		site := g.siteOf(e, key.ID)
		site.Role, site.Confidence = domain.RoleDefinition, min(e.Confidence, key.Confidence)
		sites = append(sites, site)
	}
	if h, ok := g.Symbol(key.Handler.ID); ok && h.Outline != nil && h.Decl != 0 && !key.Handler.Anonymous {
		sites = slices.DeleteFunc(sites, func(site Site) bool { return h.Holds(&site) })
		sites = append(sites, g.definition(h.Outline, h.Decl))
	}
	return sites
}

// Holds reports whether a site is within a symbol's declaration, as its decorators are.
func (s *Symbol) Holds(site *Site) bool {
	return s.Outline != nil && s.Outline.Path == site.Path && s.Declaration().Span.Contains(site.Span)
}

// keyUses returns the places where the application leads to a symbol: the asks for a key and, for a
// handler, those for its keys. Known are its ordinary uses, among which it is most often registered.
func (g *Index) keyUses(s *Symbol, known []Site) (sites []Site) {
	app := g.Application()
	asks := func(key domain.SymbolID, most domain.Confidence) {
		for _, e := range app.To(key) {
			if e.Kind != application.Gives {
				site := g.siteOf(e, key)
				site.Through, site.Confidence = key != s.ID, min(site.Confidence, most)
				sites = append(sites, site)
			}
		}
	}
	if s.Key != nil {
		asks(s.ID, domain.Resolved)
		return sites
	}
	type line struct {
		path   string
		number int32
	}
	var named map[line]bool
	for _, e := range app.To(s.ID) {
		if named == nil {
			named = map[line]bool{}
			for _, site := range known {
				named[line{site.Path, site.Line}] = true
			}
		}
		if e.Kind == application.Handles {
			asks(e.From, e.Confidence)
		}
		site := g.siteOf(e, s.ID)
		if e.Kind == application.Runs {
			site.Via = domain.Implied
		} else if site.Role = domain.RoleReference; named[line{site.Path, site.Line}] || s.Holds(&site) || s.Anonymous {
			continue
		}
		sites = append(sites, site)
	}
	return sites
}

// passers returns an edge for each route that passes through middleware. Its requests are one step further.
func (g *Index) passers(s *Symbol) (edges []Edge) {
	for _, e := range g.Application().To(s.ID) {
		if e.Kind == application.Through {
			at := *e
			at.Site = g.Application().Node(e.From).Site
			edges = append(edges, Edge{Site: g.siteOf(&at, s.ID), Other: e.From})
		}
	}
	return edges
}

// keyCallees returns what a key runs: its handlers, and then its middleware.
func (g *Index) keyCallees(key *application.Node) (edges []Edge) {
	for _, e := range g.Application().From(key.ID) {
		edges = append(edges, Edge{Site: g.siteOf(e, e.To), Other: e.To})
	}
	return edges
}

// withAsks adds, to the calls that some declarations of a file make, what they have a framework run.
// An ask takes the place of the library's call that makes it.
func (g *Index) withAsks(calls []Edge, o *facts.Outline, holds func(from int32) bool) []Edge {
	app, asked := g.Application(), map[domain.Span]bool{}
	var asks []Edge
	for _, e := range app.In(o.Path) {
		if e.From.IsKey() || app.Role(&e) != domain.RoleCall {
			continue
		}
		if site := g.siteOf(&e, e.To); holds(site.From) {
			asks, asked[site.Span] = append(asks, Edge{Site: site, Other: e.To}), true
		}
	}
	return append(slices.DeleteFunc(calls, func(e Edge) bool {
		_, _, ours := e.Other.Declaration()
		return asked[e.Span] && !ours
	}), asks...)
}

// Keys returns the key that a symbol is, or those that it handles.
func (g *Index) Keys(s *Symbol) []*application.Node {
	if s.Key != nil {
		return []*application.Node{s.Key}
	}
	return g.Application().Handled(s.ID)
}

// withoutAsks takes out of a key's mentions the places that are known to set it or ask for it.
func (g *Index) withoutAsks(m Mentions, key *application.Node) Mentions {
	known := map[application.Site]bool{}
	for _, e := range slices.Concat(g.Application().To(key.ID), g.Application().From(key.ID)) {
		known[application.Site{Path: e.Site.Path, Line: e.Site.Line}] = true
	}
	all := len(m.Likeliest)
	m.Likeliest = slices.DeleteFunc(m.Likeliest, func(found Mention) bool { return known[application.Site{Path: found.Path, Line: found.Line}] })
	m.Total -= all - len(m.Likeliest)
	return m
}
