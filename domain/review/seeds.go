package review

import (
	"maps"
	"slices"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/framework"
)

// seed adds an arc from each thing that the change touches to the change itself.
func (w *wave) seed() {
	for _, ch := range w.changes {
		if ch.now != nil {
			w.seedSymbol(ch.now.symbol(), certain)
		}
	}
	// What used a symbol that is gone, or that has another signature, may no longer be bound to it.
	for _, ch := range w.changes {
		if ch.now == nil || ch.inSignature() {
			w.seedEarlier(ch.then.symbol())
		}
	}
	for _, item := range w.Broken {
		if id := w.graph.Find(item.ID); id != nowhere {
			w.seeds = append(w.seeds, arc{from: w.whole(id), guard: nowhere, doubt: doubtIf(item.Possible)})
			w.listed[w.whole(id)] = true // what is broken is not said again
		}
	}
	w.seedRoutes()
	w.seedImports()
	w.seedReaders()
}

// seedSymbol starts from a symbol, if it exists, and from the settings that it gives.
func (w *wave) seedSymbol(symbol domain.SymbolID, d doubt) {
	if id := w.graph.Find(symbol); id != nowhere {
		w.seeds, w.changed[w.whole(id)] = append(w.seeds, implied(w.whole(id), d)), true
		for _, key := range w.given(id) {
			if !w.inTest(id) {
				w.seeds = append(w.seeds, implied(key, d))
			}
		}
	}
}

func (w *wave) seedEarlier(symbol domain.SymbolID) {
	if old := w.then.Graph.Find(symbol); old != nowhere {
		if w.before == nil {
			w.before = newFlow(w.then)
		}
		w.before.changed[old] = true
		w.seeds = append(w.seeds, implied(w.earlier(w.before, old, w.past.differs), certain))
	}
}

// seedRoutes starts from the routes that are gone or run other code, as after an edit of a prefix or a list of middleware.
func (w *wave) seedRoutes() {
	then, now := w.then.Graph.Application, w.graph.Application
	runs := func(app *application.Application, key domain.SymbolID) map[domain.SymbolID]bool {
		code := map[domain.SymbolID]bool{}
		for _, e := range app.From(key) {
			code[e.To] = true
		}
		return code
	}
	for _, key := range then.Nodes {
		switch {
		case key.Kind != framework.Route:
		case now.Node(key.ID) == nil:
			w.seedEarlier(key.ID)
		case !maps.Equal(runs(then, key.ID), runs(now, key.ID)):
			if id := w.graph.Find(key.ID); id != nowhere {
				w.seeds = append(w.seeds, implied(id, faintly))
			}
		}
	}
}

// seedImports starts from the code whose names now mean something else, although what they meant is still there.
// Where a changed import binds no such name, it may have been there for its effect on loading.
func (w *wave) seedImports() {
	type meaning struct {
		name   string
		target domain.SymbolID
	}
	rebound := map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(w.past.links)) {
		f, refs := w.graph.File(path), w.now.refs(path)
		if f == nil || f.First == nowhere {
			continue
		}
		present, lost := map[meaning]bool{}, map[string]bool{}
		for i := range refs {
			present[meaning{refs[i].Name, refs[i].Target}] = true
		}
		for _, ref := range w.past.links[path].Refs {
			if _, _, ours := ref.Target.Declaration(); !ref.Member && !present[meaning{ref.Name, ref.Target}] && (!ours || w.graph.Find(ref.Target) != nowhere) {
				lost[ref.Name] = true
			}
		}
		for i := range refs {
			if ref := &refs[i]; lost[ref.Name] && !ref.Member && ref.Role != domain.RoleImport && ref.Role != domain.RoleDefinition {
				w.seeds, rebound[path] = append(w.seeds, implied(w.whole(f.First+ref.From), certain)), true
			}
		}
	}
	for _, item := range w.Changed {
		switch f := w.graph.File(item.Path); {
		case item.Detail != importsChanged, rebound[item.Path]:
		case f.Conventions.Loading.WholePackages:
			w.seeds = append(w.seeds, implied(w.testsOfPackage(f).from, faintly))
		case f.Test:
			w.seeds = append(w.seeds, implied(f.First, faintly))
		default:
			w.seeds, w.unread = w.withOwnTests(f, w.seeds), append(w.unread, "the imports of "+f.Path)
		}
	}
}
