package web

import (
	"context"

	"jarvis/app/view"
	"jarvis/domain"
)

func (s *Server) addApplicationRoutes() {
	v := s.viewer
	s.route("routes", func(q *query) answer {
		return shaped(s.routesShape, func(ctx context.Context) (*view.Routes, error) { return v.Routes(ctx, q.repo, q.Get("q")) })
	})
	s.route("flow", func(q *query) answer {
		id := domain.SymbolID(q.required("id"))
		return shaped(flowShape, func(ctx context.Context) (*view.Flow, error) { return v.Flow(ctx, q.repo, id) })
	})
	s.route("changes", func(q *query) answer {
		limit := q.number("limit", defaultLimit)
		return shaped(s.changesShape, func(ctx context.Context) (*view.Changes, error) { return v.Changes(ctx, q.repo, q.Get("base"), limit) })
	})
}

type routesJSON struct {
	Meta   metaJSON    `json:"meta"`
	Routes []routeJSON `json:"routes"`
	Notes  []string    `json:"notes,omitempty"`
}

type routeJSON struct {
	ID       domain.SymbolID `json:"id"`
	Method   string          `json:"method"`
	Path     string          `json:"path"`
	Possible bool            `json:"possible,omitempty"`
	Handler  entryJSON       `json:"handler"`
	Clients  tallyJSON       `json:"clients"`
	Tests    tallyJSON       `json:"tests"`
}

type tallyJSON struct {
	Sure     int `json:"sure"`
	Possible int `json:"possible"`
}

func (s *Server) routesShape(table *view.Routes) routesJSON {
	return routesJSON{s.metaShape(&table.Meta), each(table.Rows, func(r view.Route) routeJSON {
		return routeJSON{r.ID, r.Method, r.Path, r.Confidence == domain.Possible, entryJSON(r.Handler), tallyJSON(r.Clients), tallyJSON(r.Tests)}
	}), table.Notes}
}

type flowJSON struct {
	Route      entryJSON   `json:"route"`
	Clients    []entryJSON `json:"clients"`
	Tests      []entryJSON `json:"tests"`
	Middleware []entryJSON `json:"middleware"`
	Handler    entryJSON   `json:"handler"`
	Calls      []entryJSON `json:"calls"`
	Effects    []stepJSON  `json:"effects"`
	Listeners  []stepJSON  `json:"listeners"`
	Notes      []string    `json:"notes,omitempty"`
}

type stepJSON struct {
	entryJSON
	After domain.SymbolID `json:"after,omitempty"`
}

func flowShape(f *view.Flow) flowJSON {
	step := func(s view.Step) stepJSON { return stepJSON{entryJSON(s.Entry), s.After} }
	return flowJSON{
		entryJSON(f.Route), entriesShape(f.Clients), entriesShape(f.Tests), entriesShape(f.Middleware), entryJSON(f.Handler),
		entriesShape(f.Calls), each(f.Effects, step), each(f.Listeners, step), f.Notes,
	}
}

type changesJSON struct {
	Meta     metaJSON            `json:"meta"`
	Commit   string              `json:"commit"`
	Files    int                 `json:"files"`
	Lists    map[string]listJSON `json:"lists"`
	Commands []string            `json:"commands,omitempty"`
	Notes    []string            `json:"notes,omitempty"`
}

func (s *Server) changesShape(c *view.Changes) changesJSON {
	return changesJSON{s.metaShape(&c.Meta), c.Commit, c.Differ, sectionsShape(c.Sections), c.Commands, c.Notes}
}
