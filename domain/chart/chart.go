// Package chart is a repository as a picture shows it: a tree of folders, source
// files and symbols, with the ties between them summed to whatever depth is open.
//
// A chart is joined from one Tile per file, so that after an edit only the tiles of
// the files that were linked again are made anew. Only sure uses are ties. A use of a
// field or of a local function ends at the symbol that holds it, and a folder that
// holds nothing but one folder is one node with it.
//
// Blind spot: a Go type that implements an interface does not name it, so no tie joins the two.
package chart

import (
	"path"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Relation is the type of a tie.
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

	end    Index // follows the last node inside it
	number int32 // of a folder among all folders
	path   string
	tile   *Tile
	symbol *symbol
}

// ID is a folder's path with a final slash, a file's path or a symbol's id.
func (n *Node) ID() domain.SymbolID {
	switch n.Level {
	case Folder:
		return domain.PackageID(n.path)
	case File:
		return domain.SymbolID(n.path)
	}
	return domain.DeclarationID(n.path, n.symbol.local)
}

// Path is that of a folder, a file or a symbol's file.
func (n *Node) Path() string { return n.path }

// Kind names what the node is: "folder", "file", "method".
func (n *Node) Kind() string {
	if n.Level == Symbol {
		return n.symbol.kind.String()
	}
	return n.Level.String()
}

// Declaration returns a symbol's number in its outline and its line, or 0 and 1.
func (n *Node) Declaration() (decl facts.DeclID, line int) {
	if n.Level == Symbol {
		return n.symbol.decl, int(n.symbol.line)
	}
	return 0, 1
}

// Number counts folders in the order of their paths, whatever is open. It is 0 for other nodes.
func (n *Node) Number() int { return int(n.number) }

type tie struct {
	from, to Index
	count    int32
	relation Relation
}

// Chart is the picture of one snapshot. It is never changed once made.
type Chart struct {
	nodes []Node // each before what it holds
	ties  []tie  // those of one file together
	named map[name]Index
	files []Index
	count int32 // of folders
}

// New joins the tiles of all source files, which are sorted by path.
func New(title string, tiles []*Tile) *Chart {
	nodes, anchors, ties := len(tiles), len(tiles), 0
	for _, t := range tiles {
		nodes, anchors, ties = nodes+len(t.symbols)+1, anchors+len(t.anchors), ties+len(t.ties)
	}
	c := &Chart{nodes: make([]Node, 0, nodes), ties: make([]tie, 0, ties), named: make(map[name]Index, anchors)}
	c.addFolder(-1, title, "", tiles)
	c.addTies()
	c.countDependents()
	return c
}

// Node returns a node, which nobody may change.
func (c *Chart) Node(at Index) *Node { return &c.nodes[at] }

// Find returns the node of an id, or that which holds a declaration that is not drawn.
func (c *Chart) Find(id domain.SymbolID) (Index, bool) {
	at, found := c.named[nameOf(id)]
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
	for _, file := range c.files {
		if c.Holds(in, file) {
			n += int(c.nodes[file].Children)
		}
	}
	return n
}

func (c *Chart) add(n Node) Index {
	at := Index(len(c.nodes))
	n.end = at + 1
	c.nodes = append(c.nodes, n)
	if n.Level != Symbol {
		c.named[nameOf(n.ID())] = at
	}
	return at
}

// addFolder adds the folder whose files' paths start with prefix.
func (c *Chart) addFolder(parent Index, title, prefix string, tiles []*Tile) Index {
	at := c.add(Node{Name: title, Parent: parent, Level: Folder, Test: len(tiles) > 0, path: path.Clean(prefix), number: c.count})
	c.count++
	for len(tiles) > 0 {
		var child Index
		if first, _, deeper := strings.Cut(tiles[0].Path[len(prefix):], "/"); deeper {
			n, below := 1, prefix+first+"/"
			for n < len(tiles) && strings.HasPrefix(tiles[n].Path, below) {
				n++
			}
			shared := sharedFolder(tiles[0].Path, tiles[n-1].Path)
			child, tiles = c.addFolder(at, shared[len(prefix):len(shared)-1], shared, tiles[:n]), tiles[n:]
		} else {
			child, tiles = c.addFile(at, tiles[0]), tiles[1:]
		}
		folder, added := &c.nodes[at], &c.nodes[child]
		folder.Children++
		folder.Files += added.Files
		folder.Lines += added.Lines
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

func (c *Chart) addFile(parent Index, t *Tile) Index {
	at := c.add(Node{
		Name: path.Base(t.Path), Parent: parent, Level: File, Test: t.Test,
		Files: 1, Lines: t.Lines, Children: int32(len(t.symbols)), path: t.Path, tile: t,
	})
	c.files = append(c.files, at)
	for i := range t.symbols {
		s := &t.symbols[i]
		c.add(Node{Name: s.name, Parent: at, Level: Symbol, Test: t.Test || s.test, path: t.Path, symbol: s})
	}
	c.nodes[at].end = Index(len(c.nodes))
	for _, a := range t.anchors {
		c.named[a.name] = at + a.at
	}
	return at
}

func (c *Chart) addTies() {
	add := func(t tie) {
		if c.nodes[t.from].Test && !c.nodes[t.to].Test {
			t.relation = Tests
		}
		if t.from != t.to {
			c.ties = append(c.ties, t)
		}
	}
	for _, file := range c.files {
		t := c.nodes[file].tile
		for _, dir := range t.wholes {
			folder, found := c.Find(domain.PackageID(dir))
			if !found {
				continue
			}
			for _, to := range c.Children(folder) {
				if n := &c.nodes[to]; n.Level == File && n.tile.packaged && !n.Test {
					add(tie{from: file, to: to, count: 1, relation: Imports})
				}
			}
		}
		for _, l := range t.ties {
			if to, found := c.named[l.to]; found {
				add(tie{from: file + l.from, to: to, count: l.count, relation: l.relation})
			}
		}
	}
}

func (c *Chart) countDependents() {
	counted := make([]Index, len(c.nodes)) // the last user that each node has counted; the root uses nothing
	for _, t := range c.ties {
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
