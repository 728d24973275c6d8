// Package chart is a repository as a picture shows it: a tree of folders, source
// files and symbols, with the uses between them summed to whatever depth is open.
//
// It is a query on the graph. Only sure uses count. A use of a field or of a local
// function ends at the symbol that holds it, and a folder that holds nothing but
// one folder is one node with it.
//
// Blind spot: a Go type that implements an interface does not name it, so nothing joins the two.
package chart

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/domain/framework"
)

// Relation is the type of a use.
type Relation uint8

// The relations.
const (
	Imports Relation = iota
	Calls
	Inherits
	References // any other use of a symbol
	Tests      // any use of the product's code by a test
	relations
)

// Level says what a node stands for.
type Level uint8

// The levels.
const (
	Folder Level = iota
	File
	Symbol
)

func (l Level) String() string { return [...]string{"folder", "file", "symbol"}[l] }

// Index is the number of a node in one chart. The root is 0.
type Index = int32

// Node is a folder, a file or a symbol.
type Node struct {
	Name   string
	Parent Index // -1 for the root
	// Files and Lines are of the source files in a folder, or of a file.
	Files, Lines int32
	// Dependents counts the files outside a folder or a file that use it, or the symbols and files that use a symbol.
	Dependents int32
	Children   int32
	Level      Level
	Test       bool // all of it is test code

	end    Index           // follows the last node inside it
	tested int32           // of Lines, those in test files
	number int32           // of a folder among all folders
	at     codegraph.ID    // of a file or a symbol
	file   *codegraph.File // nil for a folder
	folder *string         // a folder's path
}

// ID is a folder's path with a final slash, a file's path or a symbol's id.
func (n *Node) ID() domain.SymbolID {
	if n.Level == Folder {
		return domain.PackageID(*n.folder)
	}
	return domain.DeclarationID(n.file.Path, n.file.String(n.inGraph().ID))
}

func (n *Node) inGraph() *fragment.Node { return &n.file.Nodes[n.at-n.file.First] }

// Path is that of a folder, a file or a symbol's file.
func (n *Node) Path() string {
	if n.Level == Folder {
		return *n.folder
	}
	return n.file.Path
}

// Kind names what the node is: "folder", "file", "method".
func (n *Node) Kind() string {
	if n.Level == Symbol {
		return n.inGraph().Kind.String()
	}
	return n.Level.String()
}

// Line is that of a symbol, or 1.
func (n *Node) Line() int {
	if n.Level == Symbol {
		return int(n.inGraph().Line)
	}
	return 1
}

// Number counts folders in the order of their paths, whatever is open. It is 0 for other nodes.
func (n *Node) Number() int { return int(n.number) }

// use counts the uses of one kind that one node makes of another.
type use struct {
	from, to Index
	count    int32
	relation Relation
	routed   bool // it is of a route, or by one
}

// Chart is the picture of one graph. It is never changed once made.
type Chart struct {
	graph   *codegraph.Graph
	nodes   []Node  // each before what it holds
	uses    []use   // by their start
	places  []Index // for each node of the graph, its own or that of what it lies in
	folders map[string]Index
	files   []Index
}

// New draws a graph.
func New(title string, g *codegraph.Graph) *Chart {
	nodes := len(g.Sources)
	for _, f := range g.Sources {
		for i := range f.Nodes {
			nodes += domain.OneIf(f.Nodes[i].Flags.Has(fragment.Drawn))
		}
	}
	c := &Chart{graph: g, nodes: make([]Node, 0, nodes+len(g.Sources)/2), places: make([]Index, g.Len()), folders: map[string]Index{}}
	c.addFolder(-1, title, "", g.Sources)
	c.addUses()
	c.countDependents()
	return c
}

// Node returns a node, which nobody may change.
func (c *Chart) Node(at Index) *Node { return &c.nodes[at] }

// Find returns the node of an id, or that which holds a declaration that is not drawn.
func (c *Chart) Find(id domain.SymbolID) (at Index, found bool) {
	if dir, isFolder := id.Package(); isFolder {
		at, found = c.folders[dir]
	} else if n := c.graph.Find(id); n != codegraph.None {
		at, found = c.places[n], !c.graph.Node(n).Flags.Has(fragment.Hidden)
	}
	return at, found
}

// Children returns what lies directly in a node, by path or by line.
func (c *Chart) Children(of Index) []Index {
	children := make([]Index, 0, c.nodes[of].Children)
	for at := of + 1; at < c.nodes[of].end; at = c.nodes[at].end {
		children = append(children, at)
	}
	return children
}

// Holds reports whether inner is outer or lies in it.
func (c *Chart) Holds(outer, inner Index) bool { return outer <= inner && inner < c.nodes[outer].end }

// Symbols counts the symbols in a node.
func (c *Chart) Symbols(in Index) (n int) {
	for _, file := range c.filesIn(in) {
		n += int(c.nodes[file].Children)
	}
	return n
}

func (c *Chart) add(n Node) Index {
	at := Index(len(c.nodes))
	n.end = at + 1
	c.nodes = append(c.nodes, n)
	return at
}

// addFolder adds the folder whose files' paths start with prefix.
func (c *Chart) addFolder(parent Index, title, prefix string, files []*codegraph.File) Index {
	at := c.add(Node{Name: title, Parent: parent, Level: Folder, Test: len(files) > 0, folder: new(path.Clean(prefix)), number: int32(len(c.folders))})
	c.folders[path.Clean(prefix)] = at
	for len(files) > 0 {
		var child Index
		if first, _, deeper := strings.Cut(files[0].Path[len(prefix):], "/"); deeper {
			n, below := 1, prefix+first+"/"
			for n < len(files) && strings.HasPrefix(files[n].Path, below) {
				n++
			}
			shared := sharedFolder(files[0].Path, files[n-1].Path)
			child, files = c.addFolder(at, shared[len(prefix):len(shared)-1], shared, files[:n]), files[n:]
		} else {
			child, files = c.addFile(at, files[0]), files[1:]
		}
		folder, added := &c.nodes[at], &c.nodes[child]
		folder.Children++
		folder.Files += added.Files
		folder.Lines += added.Lines
		folder.tested += added.tested
		folder.Test = folder.Test && added.Test
		folder.end = added.end
	}
	return at
}

// sharedFolder returns the deepest folder that holds two paths, with its final slash.
func sharedFolder(a, b string) string {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return a[:strings.LastIndexByte(a[:n], '/')+1]
}

func (c *Chart) addFile(parent Index, f *codegraph.File) Index {
	at := c.add(Node{Name: path.Base(f.Path), Parent: parent, Level: File, Test: f.Test, Files: 1, Lines: f.Lines, tested: f.Lines * int32(domain.OneIf(f.Test)), file: f, at: f.First})
	c.files = append(c.files, at)
	for i := range f.Nodes {
		if n := &f.Nodes[i]; n.Flags.Has(fragment.Drawn) {
			c.add(Node{Name: f.String(n.Label), Parent: at, Level: Symbol, Test: f.Test || n.Flags.Has(fragment.InTest), file: f, at: f.First + codegraph.ID(i)})
		}
	}
	symbols := c.nodes[at+1:]
	slices.SortStableFunc(symbols, func(a, b Node) int { return cmp.Compare(a.Line(), b.Line()) })
	c.nodes[at].Children, c.nodes[at].end, c.places[f.First] = int32(len(symbols)), Index(len(c.nodes)), at
	for i := range symbols {
		c.places[symbols[i].at], symbols[i].end = at+1+Index(i), at+2+Index(i)
	}
	for i := 1; i < len(f.Nodes); i++ {
		if n := &f.Nodes[i]; !n.Flags.Has(fragment.Drawn) {
			c.places[f.First+codegraph.ID(i)] = c.places[f.First+n.Parent]
		}
	}
	return at
}

// relationOf gives the relations of the graph's uses. Its imports are no uses of what they name.
var relationOf = [...]Relation{fragment.Refers: References, fragment.Call: Calls, fragment.Inherits: Inherits}

// addUses counts each site once, for the same target as the export does.
func (c *Chart) addUses() {
	var own []use
	add := func(from, to codegraph.ID, relation Relation, count int32) {
		t := use{c.places[from], c.places[to], count, relation, c.isRoute(from) || c.isRoute(to)}
		if c.nodes[t.from].Test && !c.nodes[t.to].Test {
			t.relation = Tests
		}
		if t.from != t.to {
			own = append(own, t)
		}
	}
	for _, f := range c.graph.Sources {
		own = own[:0]
		for used := range c.graph.Dependencies(f) {
			add(f.First, used.First, Imports, 1)
		}
		for from, e := range f.AllEdges() {
			if to := f.Target(e); e.Flags.Has(fragment.Primary) && to != codegraph.None {
				add(from, to, relationOf[e.Kind], int32(e.Count))
			}
		}
		slices.SortFunc(own, func(a, b use) int { return cmp.Or(int(a.from-b.from), int(a.to-b.to), int(a.relation)-int(b.relation)) })
		for _, t := range own {
			if n := len(c.uses) - 1; n >= 0 && c.uses[n].from == t.from && c.uses[n].to == t.to && c.uses[n].relation == t.relation && c.uses[n].routed == t.routed {
				c.uses[n].count += t.count
			} else {
				c.uses = append(c.uses, t)
			}
		}
	}
}

func (c *Chart) isRoute(id codegraph.ID) bool {
	key := c.graph.Key(id)
	return key != nil && key.Kind == framework.Route
}

func (c *Chart) countDependents() {
	counted := make([]Index, len(c.nodes)) // the last user that each node has counted; the root uses nothing
	for _, t := range c.uses {
		at, file := t.to, c.fileOf(t.from)
		if c.nodes[at].Level == Symbol {
			if counted[at] != t.from {
				counted[at] = t.from
				c.nodes[at].Dependents++
			}
			at = c.nodes[at].Parent
		}
		for ; counted[at] != file && !c.Holds(at, file); at = c.nodes[at].Parent {
			counted[at] = file
			c.nodes[at].Dependents++
		}
	}
}

func (c *Chart) fileOf(at Index) Index {
	if c.nodes[at].Level == Symbol {
		return c.nodes[at].Parent
	}
	return at
}
