// Package application finds where control leaves the language: a test requests a URL, a
// signal runs a receiver, a view renders a template. One end offers a key, another
// asks for it, and neither names the other. Join makes each key a node, with edges
// from those who ask for it and to what handles it.
//
// It evaluates the files' wiring, and applies the rows of package framework to the
// calls there. A value that depends on a parameter or a loop is worked out again for
// each caller or each element, which is how wrappers pass a key on, and how a router
// that is passed to a function gets its prefix. Nothing is stored, so an edit to a
// prefix is in the next Join. Update spares that where an edit only moves what was read.
//
// Doubt is kept. A route of which a part is unknown is Possible, and an ask whose key
// cannot be worked out is listed as such.
//
// Not handled: conditions (both branches register their routes), values that change
// in place, and the order of middleware.
package application

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/framework"
	"jarvis/domain/resolve"
)

// World is a state of a repository, as Join reads it.
type World interface {
	resolve.World
	resolve.Linked
	// Files returns all files, sorted by path.
	Files() []domain.File
}

// Application is the keys of one state of a repository. It never changes, and is safe for concurrent use.
type Application struct {
	// Nodes are sorted by kind, then routes by path and the rest by name.
	Nodes []Node
	// Edges are sorted by site.
	Edges []Edge
	// Loose are the asks that meet no offer, sorted by site.
	Loose []Ask

	byID     map[domain.SymbolID]*Node
	from, to map[domain.SymbolID][]*Edge
	routes   *router
	inputs   *inputs
}

// Node is a route, an event, a job, a template, a fixture or a setting.
type Node struct {
	ID   domain.SymbolID // IsKey holds
	Kind framework.Kind
	// Name is the key. That of a route is its Method and its Path: "GET /items/{id}".
	Name string
	// Method is "ANY" for a route that takes all. In Path, Unknown stands for a part that could not be worked out.
	Method, Path string
	// Aliases are the names by which code can ask for a route.
	Aliases    []string
	Confidence domain.Confidence
	// Test is set on a route of an application that a test builds.
	Test bool
	// Site is where the key is offered first, or else asked for first.
	Site Site
	// Within is the declaration or the file around that.
	Within domain.SymbolID
	// Handler is that of a route or a template. It is empty where it is unknown or a library's.
	Handler Handler
}

// Unknown stands in a key for a part that could not be worked out.
const Unknown = "{…}"

// Handler is code that runs for a key.
type Handler struct {
	ID domain.SymbolID
	// Site is that of its name, or of the whole of a function literal.
	Site Site
	// Anonymous is set for a function literal. If it has no declaration, ID is that of the code around it.
	Anonymous bool
}

// Site is a place in a file.
type Site struct {
	Path string
	Span domain.Span
	Line int32 // from 1
}

func (s Site) compare(t Site) int {
	return cmp.Or(cmp.Compare(s.Path, t.Path), cmp.Compare(s.Span.Start, t.Span.Start))
}

// Edge says that From can make To run, or depends on it. An end that is no key is a declaration or a file.
type Edge struct {
	From, To   domain.SymbolID
	Kind       EdgeKind
	Site       Site
	Confidence domain.Confidence
	// Follows is set on a request whose client goes on to where it is redirected.
	Follows bool
}

// EdgeKind says how the two ends of an Edge are related.
type EdgeKind uint8

// The kinds.
const (
	Asks    EdgeKind = iota // code requests, emits, renders or reads a key
	Links                   // code names a route or a template, and does not request it
	Handles                 // a key runs its handler; a template's is its file
	Through                 // a route runs middleware or a dependency, or puts its handler's class to use
	Runs                    // code has a framework call other code, with no key between
	Gives                   // code or a file sets a key that has no handler, as a setting is set
)

// Ask is a request for a key that the repository is not known to offer.
type Ask struct {
	Kind framework.Kind
	// Key is as the code gives it, with Unknown for its holes. A route that is asked for by name has that name.
	Key, Method string
	From        domain.SymbolID
	Site        Site
	// Vague is set where too little of the key is known to tell what it means: it may be any of its kind.
	Vague bool
	// Remote is set on a request to another host.
	Remote bool
	// Link is set where the key is only named.
	Link bool
}

// Node returns the node with an id, or nil.
func (a *Application) Node(id domain.SymbolID) *Node { return a.byID[id] }

// From returns the edges that start at a symbol or a key.
func (a *Application) From(id domain.SymbolID) []*Edge { return a.from[id] }

// To returns the edges that end at a symbol or a key.
func (a *Application) To(id domain.SymbolID) []*Edge { return a.to[id] }

// Each calls do for every number below n, in any order or at once, and stops at the first error.
type Each = func(n int, do func(i int) error) error

// Join finds the keys of a repository, and what offers and asks for them.
func Join(world World, resolver *resolve.Resolver, each Each) (*Application, error) {
	j := newJoiner(newReader(world, resolver, each))
	j.gatherOffers()
	j.composeRoutes()
	j.gatherAsks()
	return j.finish(), j.err
}

func (j *joiner) finish() *Application {
	a := &Application{Edges: j.edges, Loose: j.loose, routes: j.routes, inputs: j.inputs()}
	for _, n := range j.nodes {
		a.Nodes = append(a.Nodes, *n)
	}
	slices.SortFunc(a.Nodes, func(m, n Node) int {
		return cmp.Or(cmp.Compare(m.Kind, n.Kind), cmp.Compare(m.Path, n.Path), cmp.Compare(m.ID, n.ID))
	})
	same := func(e, f Edge) int {
		return cmp.Or(e.Site.compare(f.Site), cmp.Compare(e.From, f.From), cmp.Compare(e.To, f.To), cmp.Compare(e.Kind, f.Kind))
	}
	slices.SortFunc(a.Edges, func(e, f Edge) int { return cmp.Or(same(e, f), cmp.Compare(f.Confidence, e.Confidence)) })
	a.Edges = slices.CompactFunc(a.Edges, func(e, f Edge) bool { return same(e, f) == 0 })
	slices.SortStableFunc(a.Loose, func(x, y Ask) int {
		return cmp.Or(x.Site.compare(y.Site), cmp.Compare(x.Key, y.Key), cmp.Compare(x.Method, y.Method))
	})
	a.Loose = slices.Compact(a.Loose)
	a.index()
	return a
}

func (a *Application) index() {
	a.byID, a.from, a.to = make(map[domain.SymbolID]*Node, len(a.Nodes)), map[domain.SymbolID][]*Edge{}, map[domain.SymbolID][]*Edge{}
	for i := range a.Nodes {
		a.byID[a.Nodes[i].ID] = &a.Nodes[i]
	}
	for i := range a.Edges {
		e := &a.Edges[i]
		a.from[e.From], a.to[e.To] = append(a.from[e.From], e), append(a.to[e.To], e)
	}
}
