package web

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"

	"jarvis/adapters/graphjson"
	"jarvis/app/index"
	"jarvis/app/view"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/codegraph"
)

const (
	defaultLimit = 50
	defaultLines = 200
	// mostEntries bounds a number that a request gives.
	mostEntries = 10_000_000
)

// query reads a request's parameters, and keeps the first fault in them.
type query struct {
	url.Values
	repo view.Choice
	err  error
}

func (q *query) reject(format string, args ...any) {
	if q.err == nil {
		q.err = domain.Errorf(domain.Invalid, format, args...)
	}
}

func (q *query) number(name string, otherwise int) int {
	if !q.Has(name) {
		return otherwise
	}
	n, err := strconv.Atoi(q.Get(name))
	if err != nil || n < 1 || n > mostEntries {
		q.reject("%s is %q: give a whole number from 1 to %d", name, domain.Clip(q.Get(name), 40), mostEntries)
	}
	return n
}

func (q *query) flag(name string) bool {
	on, err := strconv.ParseBool(q.Get(name))
	if err != nil && q.Has(name) {
		q.reject("%s is %q: give 1 or 0", name, domain.Clip(q.Get(name), 40))
	}
	return on
}

func (q *query) required(name string) string {
	if q.Get(name) == "" {
		q.reject("the parameter %s is missing", name)
	}
	return q.Get(name)
}

func (q *query) ids(name string) []domain.SymbolID {
	var ids []domain.SymbolID
	for _, id := range q.Values[name] {
		ids = append(ids, domain.SymbolID(id))
	}
	return ids
}

// answer does a request's work, once its parameters are known to be sound.
type answer func(context.Context) (any, error)

// shaped gives a use case's result its form as JSON.
func shaped[T, J any](shape func(T) J, use func(context.Context) (T, error)) answer {
	return func(ctx context.Context) (any, error) {
		result, err := use(ctx)
		if err != nil {
			return nil, err
		}
		return shape(result), nil
	}
}

func (s *Server) addRoutes() {
	v := s.viewer
	meta := func(q *query) func(context.Context) (*view.Meta, error) {
		return func(ctx context.Context) (*view.Meta, error) { return v.Meta(ctx, q.repo) }
	}
	s.route("meta", func(q *query) answer { return shaped(s.metaShape, meta(q)) })
	s.route("root", func(q *query) answer {
		return shaped(func(m *view.Meta) any { return map[string]string{"root": m.Repo.Root} }, meta(q))
	})
	s.route("graph", func(q *query) answer {
		possible := q.flag("possible")
		return func(ctx context.Context) (any, error) { return v.Graph(ctx, q.repo, possible) }
	})
	s.route("summaries", func(q *query) answer {
		return func(ctx context.Context) (any, error) { return v.Summaries(ctx, q.repo) }
	})
	s.route("scene", func(q *query) answer {
		req := view.Request{Search: q.Get("q"), Dead: q.flag("dead"), Base: q.Get("base"), SceneOptions: chart.SceneOptions{
			Open: q.ids("open"), Closed: q.ids("close"), Boxes: q.flag("boxes"), Layers: q.flag("layers"),
			Selected: domain.SymbolID(q.Get("select")),
		}}
		return shaped(s.sceneShape, func(ctx context.Context) (*view.Picture, error) { return v.Picture(ctx, q.repo, req) })
	})
	s.route("search", func(q *query) answer {
		text, limit := q.required("q"), q.number("limit", defaultLimit)
		return shaped(listShape, func(ctx context.Context) (*view.List, error) { return v.Search(ctx, q.repo, text, limit) })
	})
	s.route("detail", func(q *query) answer {
		req := view.DetailRequest{ID: domain.SymbolID(q.required("id")), Limit: q.number("limit", defaultLimit), Dead: q.flag("dead")}
		return shaped(detailShape, func(ctx context.Context) (*view.Detail, error) { return v.Detail(ctx, q.repo, req) })
	})
	s.route("source", func(q *query) answer {
		path, first, count := q.required("path"), q.number("from", 1), q.number("limit", defaultLines)
		return shaped(sourceShape, func(ctx context.Context) (*view.Source, error) { return v.Source(ctx, q.repo, path, first, count) })
	})
	s.route("dead", func(q *query) answer {
		limit := q.number("limit", defaultLimit)
		return shaped(deadShape, func(ctx context.Context) (*view.DeadCode, error) { return v.DeadCode(ctx, q.repo, limit) })
	})
	s.addApplicationRoutes()
	s.addRepositoryRoutes()
	s.mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		writeFailure(w, domain.Errorf(domain.NotFound, "there is no route %q; docs/ui.md lists them", domain.Clip(r.URL.Path, 100)))
	})
}

func (s *Server) route(name string, read func(*query) answer) {
	s.mux.HandleFunc("/api/"+name, func(w http.ResponseWriter, r *http.Request) {
		values, err := url.ParseQuery(r.URL.RawQuery)
		q := &query{Values: values, repo: view.Choice{Slug: values.Get("repo"), Home: s.options.Home}}
		if err != nil {
			q.reject("the query cannot be read: %w", err)
		}
		work := read(q)
		var result any
		if err = q.err; err == nil {
			err = index.Guard(func() (err error) {
				result, err = work(r.Context())
				return err
			})
		}
		if err != nil {
			writeFailure(w, err)
		} else {
			writeJSON(w, http.StatusOK, result)
		}
	})
}

type failureJSON struct {
	Error string      `json:"error"`
	Code  domain.Code `json:"code"`
}

func writeFailure(w http.ResponseWriter, err error) {
	code, status := domain.CodeOf(err), http.StatusInternalServerError
	switch code {
	case domain.Invalid, domain.Ambiguous:
		status = http.StatusBadRequest
	case domain.NotFound, domain.NotIndexed:
		status = http.StatusNotFound
	case domain.Indexing, domain.Unavailable:
		status = http.StatusServiceUnavailable
	}
	writeJSON(w, status, failureJSON{Error: err.Error(), Code: code})
}

// writeJSON drops a failure to write, which means that the client has gone.
func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if g, isGraph := value.(*codegraph.Export); isGraph {
		_ = graphjson.Write(w, g)
	} else {
		_ = json.NewEncoder(w).Encode(value)
	}
}
