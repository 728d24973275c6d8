// Package codegraph is the one graph of a snapshot: every file and declaration
// under a dense number, with edges forwards and backwards. Dead code, the outline,
// impact, the review, the export and the browser's picture are queries on it.
//
// It is joined from one fragment per file. After an edit the fragments of the other
// files are used again, so nothing is read or decoded for them, and the earlier
// state of a review is the same join with some fragments put back. What belongs
// to no one file is joined here: the ends of edges, the types of methods that are
// declared apart from them, and the declarations that an unbound use may mean.
// So is the application: each route, event or other key is a node of the file that
// offers it, with calls from those who ask for it and to what it runs.
//
// Overrides and implicit interfaces take the resolver's knowledge of types. They
// are asked of it only for a method that the graph shows to have a namesake in use.
package codegraph

import (
	"cmp"
	"iter"
	"math/bits"
	"path"
	"slices"
	"strings"
	"sync"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
)

// ID numbers a node in one graph. The nodes of a file follow each other, in the order of its outline.
type ID = int32

// None is no node.
const None ID = -1

// File is a file with its part of the graph.
type File struct {
	*domain.File
	*fragment.Fragment
	// Conventions are those of its language.
	Conventions *convention.Language
	// First is the file's own node. A file that is no source has none.
	First ID

	// Stored is its Fragment without what the application adds.
	Stored *fragment.Fragment

	targets []ID // of Fragment.Targets
}

// Target returns the node that an edge of the file leads to. It is None for a name, and for a symbol that the graph lacks.
func (f *File) Target(e *fragment.Edge) ID {
	switch own := int32(len(f.Nodes)); {
	case e.Flags.Has(fragment.Named):
		return None
	case e.To < own:
		return f.First + e.To
	default:
		return f.targets[e.To-own]
	}
}

// NameOf returns the name that a named edge leads to.
func (f *File) NameOf(e *fragment.Edge) string { return f.String(f.Names[e.To].Text) }

// AllEdges yields the file's edges, each with the node that it leaves.
func (f *File) AllEdges() iter.Seq2[ID, *fragment.Edge] {
	return func(yield func(ID, *fragment.Edge) bool) {
		for node := range int32(len(f.Nodes)) {
			edges := f.EdgesOf(node)
			for i := range edges {
				if !yield(f.First+node, &edges[i]) {
					return
				}
			}
		}
	}
}

// Graph is never changed once joined, and is safe for concurrent use.
type Graph struct {
	// Files are all the files, and Sources those that have nodes. Both are sorted by path.
	Files   []File
	Sources []*File
	// Application is what its keys are made from.
	Application *application.Application

	sourceOf []int32            // for each node, its file among Sources
	slots    []ID               // a hash table of the nodes by the keys of their ids, each plus 1
	owners   map[ID]ID          // the types of the members and blocks that are declared apart from them
	packages map[string][]*File // a folder, to its files that belong to a package

	byName func() *nameIndex
	uses   func() *useIndex
}

var empty fragment.Fragment

// Join makes the graph of some files, which are sorted by path. Each has the fragment of the same index, or nil.
func Join(files []domain.File, fragments []*fragment.Fragment, app *application.Application) *Graph {
	g := &Graph{Files: make([]File, len(files)), Application: app, owners: map[ID]ID{}, packages: map[string][]*File{}}
	g.byName, g.uses = sync.OnceValue(g.indexNames), sync.OnceValue(g.indexUses)
	for i := range files {
		stored := cmp.Or(fragments[i], &empty)
		g.Files[i] = File{File: &files[i], Fragment: stored, Stored: stored, Conventions: convention.Of(files[i].Language), First: None}
	}
	g.addKeys()
	var nodes ID
	for i := range files {
		f := &g.Files[i]
		if len(f.Nodes) > 0 {
			f.First, nodes = nodes, nodes+ID(len(f.Nodes))
			g.Sources = append(g.Sources, f)
		}
		if f.Package != "" {
			dir := path.Dir(f.Path)
			g.packages[dir] = append(g.packages[dir], f)
		}
	}
	g.sourceOf = make([]int32, nodes)
	g.bindTargets()
	g.findOwners()
	return g
}

// Patch returns the graph of other files, which are sorted by path. Those that are not in changed keep their fragments.
func (g *Graph) Patch(files []domain.File, changed map[string]*fragment.Fragment, app *application.Application) *Graph {
	fragments, old := make([]*fragment.Fragment, len(files)), g.Files
	for i := range files {
		for len(old) > 0 && old[0].Path < files[i].Path {
			old = old[1:]
		}
		if part, differs := changed[files[i].Path]; differs {
			fragments[i] = part
		} else if len(old) > 0 && old[0].Path == files[i].Path {
			fragments[i] = old[0].Stored
		}
	}
	return Join(files, fragments, app)
}

// bindTargets numbers the symbols that each file's edges lead to.
func (g *Graph) bindTargets() {
	keys, targets := make([]fragment.IDHash, g.Len()), 0
	g.slots = make([]ID, 1<<bits.Len(uint(g.Len()*3/2)))
	for at, f := range g.Sources {
		inFile := fragment.HashID(domain.SymbolID(f.Path)).With(domain.DeclarationSeparator)
		for i := range f.Nodes {
			id := f.First + ID(i)
			if g.sourceOf[id], keys[id] = int32(at), inFile.With(f.String(f.Nodes[i].ID)); i == 0 {
				keys[id] = fragment.HashID(domain.SymbolID(f.Path))
			} else if f.Nodes[i].Kind == domain.KindKey {
				keys[id] = fragment.HashID(g.Symbol(id))
			}
		}
		targets += len(f.Targets)
	}
	for id, key := range keys {
		if slot := g.slot(key, func(other ID) bool { return keys[other] == key }); *slot == 0 {
			*slot = ID(id) + 1
		}
	}
	bound := make([]ID, targets)
	for _, f := range g.Sources {
		f.targets, bound = bound[:len(f.Targets)], bound[len(f.Targets):]
		for i, key := range f.Targets {
			f.targets[i] = *g.slot(key, func(other ID) bool { return keys[other] == key }) - 1
		}
	}
}

// slot returns the place of a key in the table: that of the node which matches, or else a free one.
func (g *Graph) slot(key fragment.IDHash, matches func(ID) bool) *ID {
	mask := uint64(len(g.slots) - 1)
	at := uint64(key^key>>32) & mask
	for g.slots[at] != 0 && !matches(g.slots[at]-1) {
		at = (at + 1) & mask
	}
	return &g.slots[at]
}

// findOwners finds the types that members and blocks in other places belong to.
func (g *Graph) findOwners() {
	type typeName struct{ pkg, name string }
	types := map[typeName]ID{}
	var apart []ID
	for _, f := range g.Sources {
		for i := range f.Nodes {
			switch n, id := &f.Nodes[i], f.First+ID(i); {
			case n.Flags.Has(fragment.Owned):
				apart = append(apart, id)
			case n.Kind.IsType() && n.Flags.Has(fragment.Unit) && f.Package != "":
				types[typeName{f.Package, f.Name(n)}] = id
			case n.Kind == domain.KindExtension:
				for _, e := range f.EdgesOf(int32(i)) {
					if to := f.Target(&e); e.Kind == fragment.Extends && to != None {
						g.owners[id] = to
					}
				}
			}
		}
	}
	for _, id := range apart {
		f, n := g.At(id)
		if owner, found := types[typeName{f.Package, f.Owner(n)}]; found {
			g.owners[id] = owner
		}
	}
}

// Len counts the nodes.
func (g *Graph) Len() int { return len(g.sourceOf) }

// SourceOf returns the place in Sources of a node's file.
func (g *Graph) SourceOf(id ID) int32 { return g.sourceOf[id] }

// FileOf returns a node's file.
func (g *Graph) FileOf(id ID) *File { return g.Sources[g.sourceOf[id]] }

// At returns a node with its file.
func (g *Graph) At(id ID) (*File, *fragment.Node) {
	f := g.FileOf(id)
	return f, &f.Nodes[id-f.First]
}

// Node returns a node.
func (g *Graph) Node(id ID) *fragment.Node {
	_, n := g.At(id)
	return n
}

// Name returns a node's own name.
func (g *Graph) Name(id ID) string {
	f, n := g.At(id)
	return f.Name(n)
}

// Symbol returns the id by which users know a node.
func (g *Graph) Symbol(id ID) domain.SymbolID {
	f, n := g.At(id)
	if n.Kind == domain.KindKey {
		return domain.SymbolID(f.String(n.ID))
	}
	return domain.DeclarationID(f.Path, f.String(n.ID))
}

// Declaration returns the number of a node in its file's outline.
func (g *Graph) Declaration(id ID) facts.DeclID { return facts.DeclID(id - g.FileOf(id).First) }

// Find returns the node of a file, a declaration or a key, or None.
func (g *Graph) Find(symbol domain.SymbolID) ID {
	file, local, ok := symbol.Declaration()
	if !ok && !symbol.IsKey() {
		return None
	}
	return *g.slot(fragment.HashID(symbol), func(id ID) bool {
		f, n := g.At(id)
		return f.String(n.ID) == local && f.Path == file || n.Kind == domain.KindKey && f.String(n.ID) == string(symbol)
	}) - 1
}

// File returns the file of a path, or nil.
func (g *Graph) File(path string) *File {
	if at, found := slices.BinarySearchFunc(g.Files, path, func(f File, path string) int { return strings.Compare(f.Path, path) }); found {
		return &g.Files[at]
	}
	return nil
}

// Under returns the source files in a folder and below it. The root is ".".
func (g *Graph) Under(folder string) []*File {
	if folder == "." {
		return g.Sources
	}
	from := func(path string) int {
		at, _ := slices.BinarySearchFunc(g.Sources, path, func(f *File, path string) int { return strings.Compare(f.Path, path) })
		return at
	}
	return g.Sources[from(folder+"/"):from(folder+"0")] // "0" is the byte after "/"
}

// Package returns the files of a folder that belong to a package, tests included.
func (g *Graph) Package(dir string) []*File { return g.packages[dir] }

// Parent returns the node around another in its file, or None for a file.
func (g *Graph) Parent(id ID) ID {
	if f, n := g.At(id); id != f.First {
		return f.First + n.Parent
	}
	return None
}

// Owner is Parent, but gives the type for a method or a block that is declared apart from it.
func (g *Graph) Owner(id ID) ID {
	if n := g.Node(id); n.Flags.Has(fragment.Owned) || n.Kind == domain.KindExtension {
		if owner, found := g.owners[id]; found {
			return owner
		}
	}
	return g.Parent(id)
}

// Around returns a node if it is wanted, or else the nearest one around it that is, or else its file.
func (g *Graph) Around(id ID, wanted func(*fragment.Node) bool) ID {
	f := g.FileOf(id)
	at := id - f.First
	for at != 0 && (f.Nodes[at].Flags.Has(fragment.Repeat) || !wanted(&f.Nodes[at])) {
		at = f.Nodes[at].Parent
	}
	return f.First + at
}

// Caller returns the node that the calls in another belong to: the nearest function or type around it, and else the file.
func (g *Graph) Caller(id ID) ID {
	return g.Around(id, func(n *fragment.Node) bool {
		return !n.Flags.Has(fragment.Hidden) && (n.Flags.Has(fragment.Function) || n.Kind.IsType() || n.Kind == domain.KindProperty || n.Kind == domain.KindKey)
	})
}

// Dependencies yields the files that a file imports, each with the edge that says so.
// Those of a package that is imported whole share one edge.
func (g *Graph) Dependencies(f *File) iter.Seq2[*File, *fragment.Edge] {
	return func(yield func(*File, *fragment.Edge) bool) {
		edges := f.EdgesOf(0)
		for i := range edges {
			switch e := &edges[i]; {
			case e.Kind != fragment.DependsOn:
			case e.Flags.Has(fragment.Package):
				for _, member := range g.Package(f.NameOf(e)) {
					if !member.Test && member != f && !yield(member, e) {
						return
					}
				}
			case f.Target(e) != None && !yield(g.FileOf(f.Target(e)), e):
				return
			}
		}
	}
}
