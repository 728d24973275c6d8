package explore

import (
	"fmt"
	"slices"
	"strings"

	"jarvis/app/navigate"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/framework"
	"jarvis/domain/xref"
)

// maxHandlers is how many of the routes of one URL, or of the listeners of one event, are shown as source.
const maxHandlers = 4

// fewReaders is how many places may read a setting or a translation for their source to be shown.
const fewReaders = 3

// keys shows what runs for some keys, and then where they are declared, what they pass through and who asks for them.
func (e *exploration) keys(keys []xref.Symbol) {
	shown := map[domain.SymbolID]bool{}
	for i := range keys {
		e.handlers(&keys[i], shown)
	}
	for i := range keys[:min(len(keys), maxHandlers)] {
		e.surroundings(&keys[i])
	}
	if len(keys) > maxHandlers {
		e.add(list("Also", keys[maxHandlers:], 1, "search_symbol", func(s *xref.Symbol) string { return "  " + s.Key.Label() }))
	}
	if handler, ok := e.graph.Symbol(keys[0].Key.Handler.ID); ok && handler.Declaration().IsFunction() {
		e.callees(&handler)
	}
	e.mentions(&keys[0])
}

func (e *exploration) handlers(key *xref.Symbol, shown map[domain.SymbolID]bool) {
	for _, edge := range e.graph.Application().From(key.ID) {
		handler, _ := e.graph.Symbol(edge.To)
		if edge.Kind != application.Handles || shown[edge.To] || len(shown) == maxHandlers {
			continue
		}
		shown[edge.To] = true
		switch h := key.Key.Handler; {
		case h.Anonymous:
			lines := e.linesOf(h.Site.Path)
			e.add(e.source(key.Key.Label(), h.Site.Path, lines.Position(h.Site.Span.Start).Line+1, lines.Position(h.Site.Span.End-1).Line+1, sourceWeight))
		case handler.IsFile():
			e.add(e.source(key.Key.Label(), string(edge.To), 1, e.linesOf(string(edge.To)).Count(), sourceWeight))
		default:
			e.definitionsAs(&handler, fmt.Sprintf("%s, for %s", nameOf(&handler), key.Key.Label()), sourceWeight)
		}
	}
}

func (e *exploration) surroundings(key *xref.Symbol) {
	label, app := key.Key.Label(), e.graph.Application()
	line := func(site *xref.Site) string { return strings.Replace(e.site(site, ""), " : ", " ", 1) }
	declared := slices.DeleteFunc(e.graph.Definitions(key), func(site xref.Site) bool { return site.Target != key.ID || key.Key.Handler.Anonymous })
	if key.Key.IsRun() {
		e.add(capped(list(label+" is declared", declared, 2, "goToDefinition", line), shortList))
	} else if e.add(capped(list(label+" is set", declared, 2, "goToDefinition", line), longList)); len(declared) == 0 {
		e.notef("No file that is indexed is known to set %s.", label)
	}
	passed := slices.DeleteFunc(slices.Clone(app.From(key.ID)), func(edge *application.Edge) bool { return edge.Kind != application.Through })
	e.add(capped(list("Passes through", passed, 1, "callHierarchy", func(edge **application.Edge) string {
		s, _ := e.graph.Symbol((*edge).To)
		if s.Outline == nil || s.Decl == 0 || s.Declaration().IsCallback() || s.Holds(&xref.Site{Path: (*edge).Site.Path, Ref: domain.Ref{Span: (*edge).Site.Span}}) && s.ID == key.Key.Within {
			return fmt.Sprintf("  %s:%d (anonymous)", (*edge).Site.Path, (*edge).Site.Line)
		}
		return fmt.Sprintf("  %s:%d %s", s.Outline.Path, s.Declaration().Line, nameOf(&s))
	}), shortList))

	title := "Asked for by"
	if key.Key.Kind == framework.Route {
		title = "Clients"
	} else if !key.Key.IsRun() {
		title = "Read by"
	}
	asks := e.graph.UsersOf(key)
	if len(asks) == 0 {
		e.notef("No code here is known to ask for %s.", label)
	}
	asks = slices.DeleteFunc(asks, func(edge xref.Edge) bool { return e.inTest(&edge) })
	asks = slices.CompactFunc(asks, func(a, b xref.Edge) bool { return sameLine(a.Site, b.Site) })
	e.add(capped(list(title, asks, 2, "findReferences", e.edge), longList))
	if !key.Key.IsRun() && len(asks) > 0 && len(asks) <= fewReaders {
		var places []place
		for _, edge := range asks {
			places = append(places, place{path: edge.Path, line: int(edge.Line)})
		}
		e.sourceAt(places)
	}
	e.tests(key)
	e.handled(key)
}

// missingRoute says that no route takes a URL, and names the nearest.
func (e *exploration) missingRoute(query string) {
	near := e.graph.Application().Nearest(query, shortList)
	e.Missing = fmt.Sprintf("No known route takes %q.", domain.Clip(query, maxLine))
	e.add(list("The nearest", near, 1, "search_symbol", func(n **application.Node) string {
		return fmt.Sprintf("  %s:%d %s", (*n).Site.Path, (*n).Site.Line, (*n).Name)
	}))
}

// handled says which routes and other keys run a function.
func (e *exploration) handled(s *xref.Symbol) {
	e.Notes = append(e.Notes, navigate.KeyNotes(e.graph, s)...)
}
