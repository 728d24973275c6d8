package resolve

import (
	"cmp"
	"slices"

	"jarvis/domain/facts"
)

// maxWalked is how many star imports a search follows by itself before it turns to the importGraph.
const maxWalked = 16

// starSearch is one search through star imports, which may form cycles.
type starSearch struct {
	visited map[Symbol]bool
	// opaque are the starred modules whose members are not all known.
	opaque []*Value
	// walked counts the imports followed, with those that evaluating them follows in turn.
	walked *int
}

// search looks a name up in the modules that a module imports whole.
func (q *starSearch) search(s *Session, module Symbol, name string, space facts.Space, by viewer) *Value {
	stars := s.entry(module, facts.Star).bindings
	if len(stars) == 0 || slices.Contains(s.rules.NotStarred, name) {
		return nil
	}
	if q.visited == nil {
		q.visited, q.walked = map[Symbol]bool{}, cmp.Or(s.walked, new(int))
	}
	q.visited[module] = true
	s.ask(starredKey(name))
	if s.rules.StarsImportFiles && isModule(module.Decl().Kind) && !module.Builtin() {
		if *q.walked+len(stars) > maxWalked {
			return q.inGraph(s, module.canonical(), name, space, by)
		}
		*q.walked += len(stars)
	}
	var found *Value
	for _, star := range stars {
		if s.sees(star, by) && s.searchesOn(found) {
			found = either(found, q.through(s, module, star, name, space))
		}
	}
	return found
}

// searchesOn reports whether more star imports can add to what a search has found.
func (s *Session) searchesOn(found *Value) bool { return found == nil || s.rules.Overloads == BestFit }

// starSources evaluates a star import. The searches that this takes count as part of one that has walked so far.
func (s *Session) starSources(module Symbol, star *facts.Binding, walked *int) []*Value {
	outer := s.walked
	s.walked = walked
	defer func() { s.walked = outer }()
	sources := slices.Clone(s.referUnlessBusy(module.unit, star.Value).Options())
	for i, source := range sources {
		sources[i] = s.Read(source)
	}
	return sources
}

func (q *starSearch) through(s *Session, module Symbol, star *facts.Binding, name string, space facts.Space) (found *Value) {
	for _, source := range s.starSources(module, star, q.walked) {
		v := q.in(s, module.unit, source, name, space)
		if v == nil && source.Form == Declared && isModule(source.Symbol().Decl().Kind) && !q.visited[source.Symbol().canonical()] {
			v = q.search(s, source.Symbol().canonical(), name, space, byStar)
		}
		found = either(found, v)
	}
	return found
}

// in returns what the source of a star import has under a name, apart from its own star imports.
func (q *starSearch) in(s *Session, from *unit, source *Value, name string, space facts.Space) *Value {
	if source.Form != Declared || !isModule(source.Symbol().Decl().Kind) {
		v := s.find(from, source, name, space)
		if v == nil && (source.Form == External || source == Unknown) {
			q.opaque = append(q.opaque, source)
		}
		return v
	}
	module := source.Symbol().canonical()
	if q.visited[module] {
		return nil
	}
	if module.Builtin() {
		q.opaque = append(q.opaque, source)
	}
	return s.offered(module.unit, module.unit.entry(module.id, name), space, byStar)
}

// inGraph is search that visits only the modules which have the name, and then the imports that lead to none.
func (q *starSearch) inGraph(s *Session, module Symbol, name string, space facts.Space, by viewer) (found *Value) {
	if s.readsEdges {
		s.starsCut = true
		return nil
	}
	origin := s.importsOf(module, by)
	if origin == nil {
		return nil
	}
	hidden := 0
	for _, p := range s.providers(origin, name) {
		if y, ok := s.symbol(p.declRef); ok && p.first >= hidden && s.searchesOn(found) {
			if v := q.in(s, module.unit, Declaration(y), name, space); v != nil {
				found, hidden = either(found, v), p.end
			}
		}
	}
	for _, loose := range origin.closure.loose {
		if y, ok := s.symbol(loose.in); ok && s.searchesOn(found) && (!q.visited[y] || y == module) {
			found = either(found, q.through(s, y, y.unit.entry(y.id, facts.Star).bindings[loose.index], name, space))
		}
	}
	return found
}

// fallback is the meaning of a name that only a module with unknown members can have brought in.
func (q *starSearch) fallback(s *Session, name string) *Value {
	switch {
	case len(q.opaque) == 0:
		return nil
	case slices.Contains(q.opaque, Unknown):
		return Unknown
	case len(q.opaque) == 1:
		return s.libraryMember(q.opaque[0], name)
	}
	return someLibrary
}

// provider is a module that has a name.
type provider struct {
	declRef
	subtree
}

// subtree is a module's place in the order of a search. Those from first up to end are reached through it.
type subtree struct{ first, end int }

type providersQuery struct {
	origin *node
	name   string
}

// providers returns the modules that star imports lead to and that have a name, in the order of a search.
// Of those that import it with one spelling, the first stands for all.
func (s *Session) providers(origin *node, name string) []provider {
	r := s.resolver
	found, _ := remember(r, &r.providers, providersQuery{origin, name}, func() ([]provider, int, error) {
		offers := slices.DeleteFunc(s.rules.imports.offered(starredKey(name), origin.closure), func(o offer) bool { return o.declRef == origin.declRef })
		var order map[*node]subtree
		if len(offers) > 1 {
			order = s.searchOrder(origin)
		}
		slices.SortFunc(offers, func(a, b offer) int { return order[a.node].first - order[b.node].first })
		var found []provider
		spelled, hidden := map[digest]bool{}, 0
		for _, o := range offers {
			switch at := order[o.node]; {
			case at.first < hidden:
			case o.spelling != 0 && spelled[o.spelling]:
				hidden = at.end
			default:
				spelled[o.spelling], found = true, append(found, provider{o.declRef, at})
			}
		}
		return found, 1 + len(found)/4, nil
	})
	return found
}

// searchOrder places all that a node reaches, depth first. Where all imports count and not
// just the first, a module belongs to its nearest importer, since no sibling can hide it.
func (s *Session) searchOrder(origin *node) map[*node]subtree {
	r := s.resolver
	order, _ := remember(r, &r.searchOrders, origin, func() (map[*node]subtree, int, error) {
		order, importer := map[*node]subtree{}, map[*node]*node{}
		for queue := []*node{origin}; len(queue) > 0 && s.rules.Overloads == BestFit; queue = queue[1:] {
			for _, next := range queue[0].edges {
				if importer[next] == nil {
					importer[next], queue = queue[0], append(queue, next)
				}
			}
		}
		var place func(n *node)
		place = func(n *node) {
			first := len(order)
			order[n] = subtree{}
			for _, next := range n.edges {
				if _, placed := order[next]; !placed && cmp.Or(importer[next], n) == n {
					place(next)
				}
			}
			order[n] = subtree{first, len(order)}
		}
		place(origin)
		return order, 1 + len(order)/4, nil
	})
	return order
}
