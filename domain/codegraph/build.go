package codegraph

import (
	"context"
	"path"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/userinput"
	"jarvis/domain/xref"
)

type builder struct {
	world    xref.World
	resolver *resolve.Resolver
	guesses  *guesses // nil unless possible edges are wanted
	graph    Graph
	nodes    map[domain.SymbolID]int // to its index in the graph
	tests    map[string]bool         // the files that are tests
	packages map[string][]string     // a folder, to its files that belong to a package and are no tests
}

// Build returns the graph of a snapshot, with or without the edges that are only possible.
func Build(ctx context.Context, world xref.World, resolver *resolve.Resolver, possible bool) (*Graph, error) {
	b := builder{
		world: world, resolver: resolver,
		nodes: map[domain.SymbolID]int{}, tests: map[string]bool{}, packages: map[string][]string{},
	}
	passes := []func(*facts.Outline) error{b.addNodes, b.addSupertypes, b.addUses}
	if possible {
		b.guesses = newGuesses(xref.New(ctx, world, resolver, userinput.Root{}))
		passes = slices.Insert(passes, 0, b.guesses.add)
	}
	for _, pass := range passes {
		for _, file := range world.Files() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			outline, err := world.Outline(file.Path)
			if err == nil && outline != nil && outline.Language != "" {
				err = pass(outline)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	b.graph.sort()
	return &b.graph, nil
}

func (b *builder) node(id domain.SymbolID) *Node {
	if at, found := b.nodes[id]; found {
		return &b.graph.Nodes[at]
	}
	return nil
}

// addEdge passes over an edge that leaves the graph, or is less sure than was asked for.
func (b *builder) addEdge(e Edge) {
	if b.node(e.From) != nil && b.node(e.To) != nil && (e.Confidence > domain.Possible || b.guesses != nil) {
		b.graph.Edges = append(b.graph.Edges, e)
	}
}

func (b *builder) addNodes(o *facts.Outline) error {
	if b.tests[o.Path] = o.Test; o.Package != "" && !o.Test {
		b.packages[path.Dir(o.Path)] = append(b.packages[path.Dir(o.Path)], o.Path)
	}
	for i := range o.Decls {
		d := &o.Decls[i]
		if d.Flags.Has(facts.Hidden) {
			continue
		}
		n := Node{ID: o.Symbol(facts.DeclID(i)), Type: typeOf(d), Kind: d.Kind, File: o.Path, Name: d.Name, Line: int(d.Line), Language: o.Language}
		if i == 0 {
			n.Name, n.Line = path.Base(o.Path), 1
		}
		if merged := b.node(n.ID); merged != nil {
			if d.IsFunction() && merged.Type != n.Type { // a function that shares its name with a type or a namespace
				*merged = n
			}
			continue
		}
		b.nodes[n.ID] = len(b.graph.Nodes)
		b.graph.Nodes = append(b.graph.Nodes, n)
		if i > 0 {
			b.addEdge(Edge{From: o.Symbol(visible(o, d.Parent)), To: n.ID, Type: Contains, Line: n.Line, Confidence: domain.Resolved})
		}
	}
	return nil
}

// visible returns a declaration, or the nearest one around it that is not Hidden.
func visible(o *facts.Outline, id facts.DeclID) facts.DeclID {
	for id != 0 && o.Decls[id].Flags.Has(facts.Hidden) {
		id = o.Decls[id].Parent
	}
	return id
}

func (b *builder) addSupertypes(o *facts.Outline) error {
	for i := range o.Decls {
		d := &o.Decls[i]
		if typeOf(d) != "class" || d.Flags.Has(facts.Hidden) {
			continue
		}
		id := o.Symbol(facts.DeclID(i))
		supertypes, err := b.resolver.Supertypes(id)
		if err != nil {
			return err
		}
		for _, super := range supertypes {
			b.addEdge(Edge{From: id, To: super.ID, Type: Inherits, Line: int(d.Line), Confidence: super.Confidence})
		}
	}
	return nil
}

func (b *builder) addUses(o *facts.Outline) error {
	links, err := b.world.Links(o.Path)
	if err != nil || links == nil {
		return err
	}
	refs := slices.DeleteFunc(slices.Clone(links.Refs), func(ref domain.Ref) bool {
		return ref.Via != domain.Direct || ref.Role == domain.RoleDefinition
	})
	b.addImports(o, refs)
	for _, ref := range refs {
		if ref.Role == domain.RoleBase && ref.Confidence == domain.Exact && o.Decls[ref.From].Kind.IsType() {
			b.addEdge(Edge{From: o.Symbol(facts.DeclID(ref.From)), To: ref.Target, Type: Inherits, Line: int(o.Decls[ref.From].Line), Confidence: domain.Exact})
		}
	}
	calls := slices.DeleteFunc(refs, func(ref domain.Ref) bool { return ref.Role != domain.RoleCall })
	for len(calls) > 0 {
		n := 1
		for n < len(calls) && calls[n].Span == calls[0].Span {
			n++
		}
		b.addCall(o, calls[:n])
		calls = calls[n:]
	}
	return nil
}

// addCall gives a site one sure edge. Its other targets (twins for other
// builds, the members of a union, overrides) are possible.
func (b *builder) addCall(o *facts.Outline, site []domain.Ref) {
	caller, line := xref.Caller(o, site[0].From), int(site[0].Line)
	seen := map[domain.SymbolID]bool{}
	add := func(to domain.SymbolID, confidence domain.Confidence) {
		callee := b.node(to)
		if callee == nil || seen[to] {
			return
		}
		seen[to] = true
		b.addEdge(Edge{From: o.Symbol(caller), To: to, Type: Calls, Line: line, Confidence: confidence})
		if test, ok := testAround(o, caller); ok && callee.Type == "function" && !b.tests[callee.File] && to != o.Symbol(test) {
			b.addEdge(Edge{From: to, To: o.Symbol(test), Type: TestedBy, Line: line, Confidence: confidence})
		}
	}
	if at := slices.IndexFunc(site, func(ref domain.Ref) bool { return ref.Confidence > domain.Possible && b.node(ref.Target) != nil }); at >= 0 {
		add(site[at].Target, site[at].Confidence)
	}
	if b.guesses == nil {
		return
	}
	for _, ref := range site {
		for _, target := range b.guesses.of(o, &ref) {
			add(target, domain.Possible)
		}
	}
}

// testAround returns the test that a declaration is or is in. The top level of
// a test file counts as one, since some runners take unnamed functions.
func testAround(o *facts.Outline, id facts.DeclID) (facts.DeclID, bool) {
	if id == 0 {
		return 0, o.Test
	}
	for ; id != 0; id = o.Decls[id].Parent {
		if flags := o.Decls[id].Flags; flags.Has(facts.Test) && !flags.Has(facts.Hidden) {
			return id, true
		}
	}
	return 0, false
}
