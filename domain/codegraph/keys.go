package codegraph

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/fragment"
)

// extender turns an application into extensions of the fragments that it touches.
type extender struct {
	*Graph
	extensions map[*File]*fragment.Extension
	numbers    map[*File]map[string]int32 // the declarations of a file by their ids
	keys       map[domain.SymbolID]place
}

// place is a node, before the graph has numbered them.
type place struct {
	file *File
	node int32
}

// addKeys makes each key a node in the file that offers it. A key of a file that is no source
// goes to the first code that has to do with it, and one that no code has is left out.
func (g *Graph) addKeys() {
	app := g.Application
	x := &extender{Graph: g, extensions: map[*File]*fragment.Extension{}, numbers: map[*File]map[string]int32{}, keys: map[domain.SymbolID]place{}}
	for i := range app.Nodes {
		x.addKey(&app.Nodes[i])
	}
	for i := range app.Edges {
		x.addEdge(&app.Edges[i])
	}
	for f, extension := range x.extensions {
		f.Fragment = f.With(extension)
	}
}

func (x *extender) extension(f *File) *fragment.Extension {
	if x.extensions[f] == nil {
		x.extensions[f] = &fragment.Extension{}
	}
	return x.extensions[f]
}

func (x *extender) find(id domain.SymbolID) (at place, found bool) {
	path, local, declared := id.Declaration()
	if !declared {
		at, found = x.keys[id]
		return at, found
	}
	if at.file = x.File(path); at.file == nil {
		return at, false
	}
	if x.numbers[at.file] == nil {
		x.numbers[at.file] = make(map[string]int32, len(at.file.Nodes))
		for i, n := range slices.Backward(at.file.Nodes) {
			x.numbers[at.file][at.file.String(n.ID)] = int32(i)
		}
	}
	at.node, found = x.numbers[at.file][local]
	return at, found
}

func (x *extender) addKey(n *application.Node) {
	home, found := x.find(n.Within)
	line := n.Site.Line
	for users := x.Application.To(n.ID); !found && len(users) > 0; users = users[1:] {
		home, found = x.find(users[0].From)
		line = users[0].Site.Line
	}
	if found {
		extension := x.extension(home.file)
		x.keys[n.ID] = place{home.file, int32(len(home.file.Nodes) + len(extension.Keys))}
		extension.Keys = append(extension.Keys, fragment.KeyNode{ID: n.ID, Name: n.Name, Line: line, Parent: home.node})
	}
}

func (x *extender) addEdge(e *application.Edge) {
	from, ok := x.find(e.From)
	to, found := x.find(e.To)
	if !ok || !found {
		return
	}
	edge := fragment.KeyEdge{From: from.node, Line: e.Site.Line, To: e.To, Kind: fragment.Kind(x.Application.Role(e))}
	if e.Site.Path != from.file.Path && e.From.IsKey() {
		edge.Line = x.extension(from.file).Keys[int(from.node)-len(from.file.Nodes)].Line
	}
	if e.Confidence == domain.Possible {
		edge.Flags = fragment.Possible
	} else if edge.Kind == fragment.Call {
		edge.Flags = fragment.Primary
	}
	extension := x.extension(from.file)
	extension.Edges = append(extension.Edges, edge)
	if !e.To.IsKey() && to.file.Nodes[to.node].Flags.Has(fragment.Callback) {
		extension = x.extension(to.file)
		extension.Handlers = append(extension.Handlers, to.node)
	}
}

// Key returns the route, the event or the other key that a node is, or nil for a file or a declaration.
func (g *Graph) Key(id ID) *application.Node {
	if g.Node(id).Kind != domain.KindKey {
		return nil
	}
	return g.Application.Node(g.Symbol(id))
}
