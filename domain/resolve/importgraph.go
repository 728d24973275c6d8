package resolve

import (
	"cmp"
	"slices"
	"sync"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// importGraph holds the imports that bring in a whole module and pass it on: star
// imports, and #include and its like. It is read once for all sessions, as far as they
// need it, so that none of them walks a barrel of thousands of modules by itself.
//
// A session that uses it notes one key, closureKey of the file that it started from.
// Each file notes what its own edges rest on, and Propagate carries a change back along them.
//
// Nodes are numbered in postorder, so that what one reaches is a few ranges of
// numbers. The numbers depend on the order of work. No answer does.
type importGraph struct {
	mu       sync.RWMutex
	nodes    map[nodeKey]*node
	numbered int32
	// offers lists, by number, the nodes that have a name: under starredKey, or a crowded sharedKey.
	offers map[domain.Key][]offer
}

// declRef is a declaration apart from any session.
type declRef struct {
	path string
	id   facts.DeclID
}

func refTo(y Symbol) declRef { return declRef{y.unit.Path, y.id} }

// symbol is the inverse of refTo. It reports false for a file that is no source of the family.
func (s *Session) symbol(ref declRef) (Symbol, bool) {
	u := s.unit(ref.path)
	return Symbol{u, ref.id}, u != nil
}

// nodeKey is a module with those of its imports that one viewer sees. Edges lead to nodes seen byStar.
type nodeKey struct {
	declRef
	by viewer
}

type node struct {
	nodeKey
	loaded bool
	edges  []*node
	// names and loose are the node's own until it has a number.
	names map[domain.Key]digest
	loose []looseImport

	number        int32 // from 1, once closure is set
	closure       *closure
	visit, lowest int32 // of Tarjan's algorithm
}

// offer is a node that has a name. Spelling is that of its import, if it only imports the name.
type offer struct {
	*node
	spelling digest
}

// looseImport is an import that leads to no node, such as a library's, and that a
// session evaluates by itself. One stands for all that have its meaning.
type looseImport struct {
	in      declRef
	index   int // among the stars of in
	meaning digest
}

// closure is all that a node reaches. The nodes of a cycle share one.
type closure struct {
	ranges []numbers // sorted and apart
	loose  []looseImport
}

type numbers struct{ first, last int32 }

// from returns the lowest number in the closure that is at least n, if there is one.
func (c *closure) from(n int32) (int32, bool) {
	i, _ := slices.BinarySearchFunc(c.ranges, n, func(r numbers, n int32) int { return cmp.Compare(r.last, n) })
	if i == len(c.ranges) {
		return 0, false
	}
	return max(n, c.ranges[i].first), true
}

func newImportGraph() *importGraph {
	return &importGraph{nodes: map[nodeKey]*node{}, offers: map[domain.Key][]offer{}}
}

func (g *importGraph) node(key nodeKey) *node {
	n := g.nodes[key]
	if n == nil {
		n = &node{nodeKey: key, names: map[domain.Key]digest{}}
		g.nodes[key] = n
	}
	return n
}

// importsOf returns a module's node with its closure, or nil if the world has failed.
func (s *Session) importsOf(module Symbol, by viewer) *node {
	s.ask(closureKey(module.unit.Path))
	g, key := s.rules.imports, nodeKey{refTo(module), by}
	g.mu.RLock()
	n := g.nodes[key]
	ready := n != nil && n.number != 0
	g.mu.RUnlock()
	if ready {
		return n
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	n = g.node(key)
	seen := map[*node]bool{}
	for queue := []*node{n}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; next.number == 0 && !seen[next] {
			if err := g.load(s, next); err != nil {
				s.fail(err)
				return nil
			}
			seen[next], queue = true, append(queue, next.edges...)
		}
	}
	if n.number == 0 {
		(&components{importGraph: g}).visit(n)
	}
	return n
}

func (g *importGraph) load(asker *Session, n *node) error {
	if n.loaded {
		return nil
	}
	s := asker.edgeSession()
	module, ok := s.symbol(n.declRef)
	if !ok {
		return s.err
	}
	targets, loose := s.edges(module, n.by)
	if s.err != nil {
		return s.err
	}
	for _, target := range targets {
		n.edges = append(n.edges, g.node(nodeKey{target, byStar}))
	}
	if n.by == byStar && s.rules.StarsImportFiles {
		s.starredNames(module, n.names)
	}
	n.loose, n.loaded = loose, true
	return nil
}

// components numbers loaded nodes, by Tarjan's algorithm for the cycles of a graph.
type components struct {
	*importGraph
	visits int32
	stack  []*node
}

func (c *components) visit(n *node) {
	c.visits++
	n.visit, n.lowest = c.visits, c.visits
	bottom := len(c.stack)
	c.stack = append(c.stack, n)
	for _, next := range n.edges {
		if next.visit == 0 {
			c.visit(next)
		}
		if next.number == 0 {
			n.lowest = min(n.lowest, next.lowest)
		}
	}
	if n.lowest == n.visit {
		c.number(c.stack[bottom:])
		c.stack = c.stack[:bottom]
	}
}

// number finishes the nodes of one cycle, all of whose other edges lead to finished nodes.
func (g *importGraph) number(cycle []*node) {
	all := &closure{ranges: []numbers{{g.numbered + 1, g.numbered + int32(len(cycle))}}}
	merged := map[*closure]bool{nil: true, all: true}
	for _, n := range cycle {
		g.numbered++
		n.number, n.closure, all.loose = g.numbered, all, append(all.loose, n.loose...)
		for key, spelling := range n.names {
			g.offers[key] = append(g.offers[key], offer{n, spelling})
		}
		n.names, n.loose = nil, nil
		for _, next := range n.edges {
			if c := next.closure; !merged[c] {
				merged[c], all.ranges, all.loose = true, append(all.ranges, c.ranges...), append(all.loose, c.loose...)
			}
		}
	}
	all.ranges, all.loose = joined(all.ranges), distinct(all.loose)
}

func joined(ranges []numbers) []numbers {
	slices.SortFunc(ranges, func(a, b numbers) int { return cmp.Compare(a.first, b.first) })
	out := ranges[:1]
	for _, r := range ranges[1:] {
		if last := &out[len(out)-1]; r.first <= last.last+1 {
			last.last = max(last.last, r.last)
		} else {
			out = append(out, r)
		}
	}
	return slices.Clone(out)
}

// distinct sorts imports by their place, and keeps the first of each meaning.
func distinct(loose []looseImport) []looseImport {
	slices.SortFunc(loose, func(a, b looseImport) int {
		return cmp.Or(cmp.Compare(a.in.path, b.in.path), cmp.Compare(a.in.id, b.in.id), cmp.Compare(a.index, b.index), cmp.Compare(a.meaning, b.meaning))
	})
	seen := map[digest]bool{}
	return slices.Clone(slices.DeleteFunc(loose, func(l looseImport) bool {
		repeat := seen[l.meaning]
		seen[l.meaning] = true
		return repeat
	}))
}

// offered returns the offers under a key that lie in a closure, in no fixed order.
func (g *importGraph) offered(key domain.Key, in *closure) []offer {
	g.mu.RLock()
	defer g.mu.RUnlock()
	var found []offer
	for rest := g.offers[key]; len(rest) > 0; {
		next, ok := in.from(rest[0].number)
		if !ok {
			break
		}
		skipped, _ := slices.BinarySearchFunc(rest, next, func(o offer, n int32) int { return cmp.Compare(o.number, n) })
		if skipped == 0 {
			found, skipped = append(found, rest[0]), 1
		}
		rest = rest[skipped:]
	}
	return found
}
