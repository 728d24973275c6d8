package review

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/framework"
)

// This file has the arcs into the application's keys: from requests to routes, from those who emit to events, and so on.

// requests are junctions of the tests' requests.
type requests struct {
	// all are those of any route, untied those that meet none, and following those whose client follows a redirect.
	all, untied, following vertex
	// vague has one ask for each key that could not be worked out, and askers the code that makes such asks.
	vague  application.Application
	askers map[vagueKey]vertex
}

type vagueKey struct {
	kind        framework.Kind
	method, key string
}

func (x *flow) isTest(at application.Site) bool {
	f := x.graph.File(at.Path)
	return f != nil && f.Test
}

func (x *flow) testRequests() *requests {
	if x.requests != nil {
		return x.requests
	}
	app := x.graph.Application
	made := func(purpose string) vertex {
		v := x.junction(junctionKey{purpose: purpose, number: int32(len(x.arcs))}, nil)
		x.arcs[v] = []arc{}
		return v
	}
	r := &requests{all: made("all"), untied: made("untied"), following: made("following"), askers: map[vagueKey]vertex{}}
	add := func(to vertex, e *application.Edge) {
		if from := x.graph.Find(e.From); from != nowhere {
			x.arcs[to] = append(x.arcs[to], arc{from: x.whole(from), guard: nowhere, line: e.Site.Line})
		}
	}
	texts := map[string]string{}
	follows := func(e *application.Edge) bool {
		marks, from := x.graph.File(e.Site.Path).Conventions.Tests.Follows, x.graph.Find(e.From)
		if len(marks) == 0 || from == nowhere || x.graph.FileOf(from).Path != e.Site.Path {
			return false
		} else if texts[e.Site.Path] == "" {
			texts[e.Site.Path] = string(x.state.text(e.Site.Path))
		}
		return slices.ContainsFunc(marks, func(mark string) bool {
			return strings.Contains(texts[e.Site.Path], mark) && strings.Contains(without(texts[e.Site.Path], x.state.outline(e.Site.Path).Decls[x.graph.Declaration(x.whole(from))].Span, nil), mark)
		})
	}
	for i := range app.Edges {
		if e := &app.Edges[i]; e.Kind == application.Asks && app.Node(e.To).Kind == framework.Route && x.isTest(e.Site) {
			if add(r.all, e); e.Follows || follows(e) {
				add(r.following, e)
			}
		}
	}
	for _, ask := range app.Loose {
		e, key := &application.Edge{From: ask.From, Site: ask.Site}, vagueKey{ask.Kind, ask.Method, ask.Key}
		if ask.Kind == framework.Route && (ask.Remote || ask.Link || !x.isTest(ask.Site)) {
			continue // what the product requests at an unknown URL is another's, as a rule
		} else if ask.Kind == framework.Route {
			add(r.untied, e)
		}
		if _, known := r.askers[key]; ask.Vague && !known {
			r.askers[key], r.vague.Loose = made("vague"), append(r.vague.Loose, ask)
		}
		if ask.Vague {
			add(r.askers[key], e)
		}
	}
	if len(x.arcs[r.all]) > 0 {
		x.arcs[r.all] = append(x.arcs[r.all], implied(r.untied, certain))
	}
	x.requests = r
	return r
}

// testsRequest reports whether any test's request is tied to a route.
func (x *flow) testsRequest() bool { return len(x.into(x.testRequests().all)) > 0 }

// registeredIn returns the files that hand a symbol to a framework, for keys that tests are known to ask for.
// Where no test is seen to request any route, they may do so in a way that is not known.
// So may a test that registers the symbol itself.
func (x *flow) registeredIn(id vertex) map[string]bool {
	app, files := x.graph.Application, map[string]bool{}
	for _, e := range app.To(x.graph.Symbol(id)) {
		if key := app.Node(e.From); key != nil && !x.isTest(e.Site) && (key.Kind != framework.Route || x.testsRequest()) {
			files[e.Site.Path] = true
		}
	}
	return files
}

// given returns the settings and the other keys that a declaration sets.
func (x *flow) given(id vertex) (keys []vertex) {
	for _, e := range x.graph.Application.From(x.graph.Symbol(id)) {
		if key := x.graph.Find(e.To); e.Kind == application.Gives && key != nowhere {
			keys = append(keys, key)
		}
	}
	return keys
}

// intoKey finds those who ask for a key. A test that names a route may request it in a way that is not seen.
// Other code that names one may redirect to it, which counts for the tests that follow redirects.
func (x *flow) intoKey(id vertex) (arcs []arc) {
	key, r := x.graph.Key(id), x.testRequests()
	for _, e := range x.graph.Application.To(key.ID) {
		from := x.graph.Find(e.From)
		if from == nowhere || e.Kind == application.Gives {
			continue
		}
		a := arc{from: x.whole(from), guard: nowhere, line: e.Site.Line}
		switch {
		case e.Kind != application.Links:
			a.doubt = doubtIf(e.Confidence == domain.Possible)
		case x.isTest(e.Site), key.Kind != framework.Route:
			a.doubt = faintly
		case !x.graph.FileOf(from).Conventions.Template && key.TakesGet():
			a.doubt, a.guard = faintly, r.following
		default:
			continue
		}
		arcs = append(arcs, a)
	}
	x.loose[id] = key.IsRun() && !slices.ContainsFunc(arcs, func(a arc) bool { return a.guard == nowhere && (key.Kind != framework.Route || x.inTest(a.from)) })
	for _, ask := range r.vague.Doubts(key) {
		arcs = append(arcs, implied(r.askers[vagueKey{ask.Kind, ask.Method, ask.Key}], possibly))
	}
	if key.Kind == framework.Route && key.Confidence == domain.Possible {
		arcs = append(arcs, implied(r.untied, faintly))
	}
	return arcs
}
