package codegraph

import (
	"cmp"
	"context"
	"path"
	"slices"

	"jarvis/domain"
	"jarvis/domain/fragment"
	"jarvis/domain/resolve"
)

// Export is the graph as users get it. It holds no time, number or absolute path, and no library. It is
// sorted, nodes by id and edges by their fields in order, so equal trees give equal exports.
type Export struct {
	Nodes []Node
	Edges []Edge
}

// Node is a source file or a declaration in an Export.
type Node struct {
	ID domain.SymbolID
	// Type is coarser than Kind: "function" for all that is called, and "class" for every type that can have methods. A key has its own kind.
	Type     string
	Kind     domain.Kind
	File     string
	Name     string
	Line     int // of the name, from 1
	Language string
}

// Relation is the type of an edge.
type Relation string

// The relations.
const (
	Contains Relation = "contains"  // a file or declaration, to what is declared directly in it
	Imports  Relation = "imports"   // a file, to a file that it depends on
	Calls    Relation = "calls"     // one for each call site
	Uses     Relation = "uses"      // code, to a key that it reads, sets or names
	Inherits Relation = "inherits"  // a type, to a type that it extends or implements
	TestedBy Relation = "tested_by" // a function, to a test that calls it
)

// Edge joins two nodes in an Export.
type Edge struct {
	From, To domain.SymbolID
	Type     Relation
	// Line counts from 1, in the file of From, or in that of To for Contains and TestedBy.
	Line       int
	Confidence domain.Confidence
}

func typeOf(n *fragment.Node) string {
	switch {
	case n.Flags.Has(fragment.Function):
		return "function"
	case n.Kind.IsType() && n.Kind != domain.KindAlias && n.Kind != domain.KindTypeParameter:
		return "class"
	}
	return n.Kind.String()
}

func isVisible(n *fragment.Node) bool {
	return !n.Flags.Has(fragment.Hidden) && (!n.Flags.Has(fragment.Callback) || n.Flags.Has(fragment.Function))
}

type exporter struct {
	*Graph
	Export
	relatives   *Relatives
	possible    bool
	symbols     []domain.SymbolID   // of each visible node
	functions   []bool              // the nodes that are exported as functions
	substitutes map[ID][]ID         // what may run in the place of a node
	overriders  map[domain.Key][]ID // by the TargetKey of the library's member that they override
}

// Export lists the nodes and the edges, with or without those that are only possible. The resolver is that of the same state.
func (g *Graph) Export(ctx context.Context, resolver *resolve.Resolver, possible bool) (*Export, error) {
	x := &exporter{
		Graph: g, relatives: g.Relatives(resolver), possible: possible,
		symbols: make([]domain.SymbolID, g.Len()), functions: make([]bool, g.Len()),
		substitutes: map[ID][]ID{}, overriders: map[domain.Key][]ID{},
	}
	for _, pass := range []func(*File){x.addNodes, x.addRelatives, x.addUses} {
		for _, f := range g.Sources {
			if err := cmp.Or(ctx.Err(), x.relatives.Err); err != nil {
				return nil, err
			}
			pass(f)
		}
	}
	x.sort()
	return &x.Export, x.relatives.Err
}

// add passes over an edge that leaves the graph, or is less sure than was asked for.
func (x *exporter) add(from, to ID, relation Relation, line int32, confidence domain.Confidence) {
	if to != None && x.symbols[from] != "" && x.symbols[to] != "" && (confidence > domain.Possible || x.possible) {
		x.Edges = append(x.Edges, Edge{From: x.symbols[from], To: x.symbols[to], Type: relation, Line: int(line), Confidence: confidence})
	}
}

func (x *exporter) addNodes(f *File) {
	listed := make([]int, len(f.Nodes)) // where each node is in the export
	for i := range f.Nodes {
		n, id := &f.Nodes[i], f.First+ID(i)
		if !isVisible(n) {
			continue
		}
		node := Node{ID: x.Symbol(id), Type: typeOf(n), Kind: n.Kind, File: f.Path, Name: f.Name(n), Line: int(n.Line), Language: f.Language}
		if i == 0 {
			node.Name, node.Line = path.Base(f.Path), 1
		} else if key := x.Key(id); key != nil {
			node.Type, node.File, node.Line = string(key.Kind), key.Site.Path, int(key.Site.Line)
		}
		if first := f.First + n.Parent; !n.Flags.Has(fragment.Repeat) {
			listed[i], x.Nodes = len(x.Nodes), append(x.Nodes, node)
			if x.symbols[id], x.functions[id] = node.ID, n.Flags.Has(fragment.Function); i > 0 {
				x.add(x.Around(first, isVisible), id, Contains, n.Line, domain.Resolved)
			}
		} else if n.Flags.Has(fragment.Function) && !x.functions[first] { // it shares its name with a type or a namespace
			x.Nodes[listed[n.Parent]], x.functions[first] = node, true
		}
	}
}

// addRelatives adds the supertypes of a file's types, and finds what its methods override.
func (x *exporter) addRelatives(f *File) {
	for i := 1; i < len(f.Nodes) && x.relatives.Err == nil; i++ {
		switch n, id := &f.Nodes[i], x.Around(f.First+ID(i), isVisible); {
		case !isVisible(n):
		case typeOf(n) == "class":
			var supertypes []resolve.Relative
			supertypes, x.relatives.Err = x.relatives.resolver.Supertypes(x.symbols[id])
			for _, super := range supertypes {
				if above := x.Find(super.ID); super.Filled {
					x.substitutes[above] = append(x.substitutes[above], id)
				} else {
					x.add(id, above, Inherits, n.Line, super.Confidence)
				}
			}
		case x.possible && n.Flags.Has(fragment.Function):
			for _, symbol := range x.relatives.Overridden(id) {
				if above := x.Find(symbol); above != None {
					x.substitutes[above] = append(x.substitutes[above], id)
				} else {
					x.overriders[domain.TargetKey(symbol)] = append(x.overriders[domain.TargetKey(symbol)], id)
				}
			}
		}
	}
}

func (x *exporter) addUses(f *File) {
	for used, e := range x.Dependencies(f) {
		x.add(f.First, used.First, Imports, e.Line, e.Confidence())
	}
	var site []*fragment.Edge
	var holder ID
	for from, e := range f.AllEdges() {
		switch {
		case e.Flags.Has(fragment.Indirect | fragment.Compiled):
			if to := f.Target(e); to != None && x.Node(to).Flags.Has(fragment.Hidden) { // a parameter that is called
				for _, passed := range x.substitutes[to] {
					x.add(x.Caller(from), passed, Calls, e.Line, domain.Possible)
				}
			}
		case e.Kind == fragment.Inherits && e.Flags.Has(fragment.Exact) && x.Node(from).Kind.IsType():
			x.add(from, f.Target(e), Inherits, x.Node(from).Line, domain.Exact)
		case e.Kind == fragment.Refers && e.Flags.Has(fragment.Framework):
			x.add(x.Caller(from), f.Target(e), Uses, e.Line, e.Confidence())
		case e.Kind == fragment.Call && e.Flags.Has(fragment.SameSite):
			site = append(site, e)
		case e.Kind == fragment.Call:
			x.addCall(f, holder, site)
			site, holder = append(site[:0], e), from
		}
	}
	x.addCall(f, holder, site)
}

// addCall gives a site one sure edge. Its other targets (twins for other
// builds, the members of a union, overrides) are possible.
func (x *exporter) addCall(f *File, holder ID, site []*fragment.Edge) {
	if len(site) == 0 {
		return
	}
	caller, seen := x.Caller(holder), map[ID]bool{None: true}
	// The top level of a test file counts as a test, since some runners take unnamed functions.
	test := x.Around(caller, func(n *fragment.Node) bool { return isVisible(n) && n.Flags.Has(fragment.Test) })
	inTest := test != f.First || caller == f.First && f.Test
	add := func(to ID, confidence domain.Confidence) {
		if seen[to] {
			return
		}
		seen[to] = true
		x.add(caller, to, Calls, site[0].Line, confidence)
		if inTest && x.functions[to] && !x.FileOf(to).Test && to != test {
			x.add(to, test, TestedBy, site[0].Line, confidence)
		}
	}
	for _, e := range site {
		if e.Flags.Has(fragment.Primary) {
			add(f.Target(e), e.Confidence())
		}
	}
	for i := 0; i < len(site) && x.possible; i++ {
		for _, to := range x.candidates(f, site[i]) {
			add(to, domain.Possible)
		}
	}
}

// candidates gives the possible targets of a call, by the rules that list a symbol's possible callers.
func (x *exporter) candidates(f *File, e *fragment.Edge) (found []ID) {
	to := f.Target(e)
	switch {
	case e.Flags.Has(fragment.Unbound):
		for id := range x.Named(f.NameOf(e)) {
			if (x.functions[id] || x.Node(id).Kind == domain.KindClass) && x.MayMean(f, e, id) {
				found = append(found, id)
			}
		}
	case e.Flags.Has(fragment.Super) && !f.Conventions.Names.Mixins:
	case e.Flags.Has(fragment.Library):
		found = x.overriders[f.Names[e.To].Library]
	case to != None && !e.Flags.Has(fragment.Framework):
		found = x.substitutes[to]
	}
	return append(slices.Clip(found), to)
}

// sort puts the export in order, and keeps the surest and then the first of the
// edges that say the same. Calls are all kept.
func (g *Export) sort() {
	slices.SortFunc(g.Nodes, func(a, b Node) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(g.Edges, func(a, b Edge) int {
		if order := cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Type, b.Type)); order != 0 {
			return order
		}
		surer := cmp.Compare(b.Confidence, a.Confidence)
		if a.Type == Calls {
			return cmp.Or(a.Line-b.Line, surer)
		}
		return cmp.Or(surer, a.Line-b.Line)
	})
	g.Edges = slices.CompactFunc(g.Edges, func(a, b Edge) bool {
		return a.Type != Calls && a.From == b.From && a.To == b.To && a.Type == b.Type
	})
}
