package render

import (
	"cmp"
	"fmt"

	"jarvis/app/overview"
	"jarvis/domain"
	"jarvis/domain/application"
)

type placeJSON struct {
	Symbol domain.SymbolID `json:"symbol"`
	Path   string          `json:"path"`
	Line   int32           `json:"line"`
}

type routeJSON struct {
	Method     string     `json:"method"`
	Path       string     `json:"path"`
	Confidence string     `json:"confidence"`
	Handler    *placeJSON `json:"handler"` // null where it is unknown or a library's
	Declared   placeJSON  `json:"declared"`
	Names      []string   `json:"names,omitempty"`
}

func routeOf(route **application.Node) routeJSON {
	n := *route
	out := routeJSON{n.Method, n.Path, n.Confidence.String(), nil, placeJSON{n.ID, n.Site.Path, n.Site.Line}, n.Aliases}
	if h := &n.Handler; h.ID != "" {
		out.Handler = &placeJSON{h.ID, h.Site.Path, h.Site.Line}
	}
	return out
}

type requestJSON struct {
	Method string    `json:"method"`
	URL    string    `json:"url"`
	From   placeJSON `json:"from"`
}

type requestCountsJSON struct {
	Tied     int `json:"tied"`
	Possible int `json:"possible"`
	Untied   int `json:"untied"`
}

// Routes renders an application's routes, or the requests that meet none.
func Routes(r *overview.Routes) Reply {
	var notes []string
	if r.OfTests > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %s of applications that tests build.", domain.Count(r.OfTests, "route")))
	}
	if untied := r.InTests.Untied + r.Elsewhere.Untied; untied > 0 && !r.Untied {
		notes = append(notes, fmt.Sprintf("%s could not be tied to a route; --requests lists them.", domain.Count(untied, "request")))
	}
	notes = append(notes, r.Hidden.Note())
	return Reply{
		Page: r.Page, Entries: len(r.Entries) + len(r.Requests),
		json: func(f Frame) any {
			return struct {
				tailJSON
				Requests map[string]requestCountsJSON `json:"requests"`
				Routes   []routeJSON                  `json:"routes"`
				Untied   []requestJSON                `json:"untied,omitempty"`
			}{
				tailOf(f, r.Freshness, notes),
				map[string]requestCountsJSON{"inTests": requestCountsJSON(r.InTests), "elsewhere": requestCountsJSON(r.Elsewhere)},
				mapped(r.Entries[:min(f.Shown, len(r.Entries))], routeOf),
				mapped(r.Requests[:min(f.Shown, len(r.Requests))], func(ask *application.Ask) requestJSON {
					return requestJSON{ask.Method, ask.Key, placeJSON{ask.From, ask.Site.Path, ask.Site.Line}}
				}),
			}
		},
		text: func(w *writer, f Frame) {
			switch {
			case r.Untied:
				w.untied(r.Requests[:f.Shown], f)
			case f.Total == 0 && r.Filter == "":
				w.linef("No route was found. Only some frameworks are known; rows in .jarvis.json describe another.")
			default:
				w.routes(r.Entries[:f.Shown], f)
			}
			w.close(f, r.Freshness, notes...)
		},
	}
}

func (w *writer) routes(routes []*application.Node, f Frame) {
	w.linef("%s", domain.Count(f.Total, "route"))
	for _, n := range routes {
		site, name := cmp.Or(n.Handler.Site, n.Site), within(n.Handler.Site.Path, n.Handler.ID)
		switch {
		case n.Handler.ID == "":
			name = "(a library's handler, or unknown)"
		case n.Handler.Anonymous:
			name = "(anonymous)"
		}
		w.linef("  %s -> %s:%d %s%s", n.Name, site.Path, site.Line, name, tagged(doubtOf(n.Confidence)))
	}
}

func (w *writer) untied(requests []application.Ask, f Frame) {
	w.linef("%s tied to no route", domain.Count(f.Total, "request"))
	for _, ask := range requests {
		w.under(ask.Site.Path)
		w.linef("  %d %s", ask.Site.Line, joined(" ", ask.Method, ask.Key))
	}
}
