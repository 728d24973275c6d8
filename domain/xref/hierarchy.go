package xref

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// maxSteps bounds the edges, repeats included, that a walk meets. Its first level is always whole.
const maxSteps = 20_000

// Edge is one step of a walk away from a symbol.
type Edge struct {
	// Site is the call, or for a relative its definition. Its confidence is the least along the way.
	Site
	// Other is the symbol that the step reaches. Index.Reached gives it in full.
	Other domain.SymbolID
	// Origin is the symbol that the step starts from.
	Origin domain.SymbolID
	Depth  int // from 1
	// Alternatives are the further symbols that an outgoing call may go to.
	Alternatives []domain.SymbolID
}

// Walk is the edges within some depth: sure ones before possible ones, and then the nearest first.
type Walk struct {
	Edges []Edge
	// Cut is set when the walk stopped at its bound, short of the depth.
	Cut bool
}

// Reached returns the symbol at the far end of an edge.
func (g *Index) Reached(e *Edge) Symbol {
	if e.Other == "" {
		return g.Target(&e.Site)
	}
	s, _ := g.Symbol(e.Other)
	return s
}

// Caller returns the declaration that a call belongs to: the nearest function or
// type around it, and else the file. From is the call's enclosing declaration.
func (g *Index) Caller(o *facts.Outline, from int32) facts.DeclID {
	at := facts.DeclID(from)
	for at != 0 {
		d := &o.Decls[at]
		if !d.Flags.Has(facts.Hidden) && (d.IsFunction() && !g.isInline(o, at) || d.Kind.IsType() || d.Kind == domain.KindProperty) {
			break
		}
		at = d.Parent
	}
	return at
}

// Callers walks from a symbol to the calls of it, one edge for each call site.
func (g *Index) Callers(s *Symbol, depth int) Walk {
	return g.walk(s, depth, placeOf, func(s *Symbol) []Edge {
		return append(g.callersAt(g.ordered(s, g.uses(s, func(ref *domain.Ref) bool { return ref.Role == domain.RoleCall }))), g.passers(s)...)
	})
}

// UsersOf gives each use of a symbol, be it a call or not, as a step to the code that makes it.
func (g *Index) UsersOf(s *Symbol) []Edge { return g.callersAt(g.Users(s)) }

func (g *Index) callersAt(sites []Site) []Edge {
	edges := make([]Edge, len(sites))
	for i, site := range sites {
		edges[i] = Edge{Site: site, Other: domain.SymbolID(site.Path)}
		if i > 0 && sites[i-1].From == site.From && sites[i-1].Path == site.Path {
			edges[i].Other = edges[i-1].Other
		} else if o := g.outline(site.Path); o != nil {
			edges[i].Other = o.Symbol(g.Caller(o, site.From))
		}
	}
	return edges
}

// Callees walks from a symbol to the calls in its body, one edge for each call site.
func (g *Index) Callees(s *Symbol, depth int) Walk {
	return g.walk(s, depth, callOf, func(s *Symbol) []Edge {
		if s.Key != nil {
			return g.keyCallees(s.Key)
		}
		var edges []Edge
		for _, id := range g.ids(s) {
			if file, local, ok := id.Declaration(); ok && s.Origin == Declared && g.outline(file) != nil {
				edges = append(edges, g.callsIn(g.outline(file), local)...)
			}
		}
		return append(edges, g.implementers(edges)...)
	})
}

// implementers returns a possible edge to each implementation of a called method that has no body, and
// to each function that is put in a called field or variable, at the first call of it.
func (g *Index) implementers(calls []Edge) (edges []Edge) {
	seen := map[domain.SymbolID]bool{}
	for _, call := range calls {
		if _, _, ours := call.Other.Declaration(); !ours || seen[call.Other] {
			continue
		}
		seen[call.Other] = true
		callee, _ := g.Symbol(call.Other)
		if d := callee.Declaration(); callee.Outline == nil || d.Kind.IsType() ||
			!d.Kind.IsValue() && !d.Flags.Has(facts.Abstract) && callee.Outline.Decls[d.Parent].Kind != domain.KindInterface {
			continue
		}
		for _, below := range g.AllSubtypes(&callee, anyDepth).Edges {
			if !below.test || callee.Outline.Test {
				edges = append(edges, Edge{Site: possible(call.Path, &call.Ref, true), Other: below.Other})
			}
		}
	}
	return edges
}

// makes reports whether the calls in the declaration from are those of any of some others. The
// methods of an object literal count for the function or the value that it is written in, but not for a file.
func (g *Index) makes(o *facts.Outline, decls []facts.DeclID, from int32) bool {
	inLiteral := false
	for at := facts.DeclID(from); ; at = o.Decls[at].Parent {
		switch holder := &o.Decls[o.Decls[at].Parent]; {
		case at == 0:
			return !inLiteral && slices.Contains(decls, at)
		case slices.Contains(decls, at):
			return true
		case g.Caller(o, int32(at)) != at:
		case holder.Kind == domain.KindObject || holder.Kind.IsValue() && !holder.IsFunction():
			inLiteral = true
		default:
			return false
		}
	}
}

func (g *Index) callsIn(o *facts.Outline, local string) []Edge {
	decls := o.Find(local)
	holds := func(from int32) bool { return g.makes(o, decls, from) }
	var edges []Edge
	for _, ref := range g.links(o.Path).Refs {
		if ref.Role != domain.RoleCall || !ref.Via.Leads() || !holds(ref.From) {
			continue
		}
		if last := len(edges) - 1; last >= 0 && edges[last].Span == ref.Span && ref.Via == domain.Direct {
			if ref.Target != "" && ref.Target != domain.LibraryID("") {
				edges[last].Alternatives = append(edges[last].Alternatives, ref.Target)
			}
			continue
		}
		edge := Edge{Site: Site{Path: o.Path, Ref: ref}}
		if ref.Target != domain.LibraryID("") {
			edge.Other = ref.Target
		}
		edges = append(edges, edge)
	}
	return g.withAsks(edges, o, holds)
}

// Supertypes walks up from a type or a method, one edge for each relative.
func (g *Index) Supertypes(s *Symbol, depth int) Walk { return g.supertypes(s, depth, false) }

// AllSupertypes is Supertypes with the relatives that are resolve.Relative.Unstated.
func (g *Index) AllSupertypes(s *Symbol, depth int) Walk { return g.supertypes(s, depth, true) }

func (g *Index) supertypes(s *Symbol, depth int, unstated bool) Walk {
	return g.walk(s, depth, relativeOf, func(s *Symbol) []Edge {
		edges := g.relatives(s, unstated, g.resolver.Supertypes)
		for i := range edges {
			if edges[i].Path == "" {
				edges[i].Site = g.baseClause(s, &edges[i])
			}
		}
		return edges
	})
}

// Subtypes walks down from a type or a method, one edge for each relative.
func (g *Index) Subtypes(s *Symbol, depth int) Walk { return g.subtypes(s, depth, false) }

// AllSubtypes is Subtypes with the relatives that are resolve.Relative.Unstated.
func (g *Index) AllSubtypes(s *Symbol, depth int) Walk { return g.subtypes(s, depth, true) }

func (g *Index) subtypes(s *Symbol, depth int, unstated bool) Walk {
	return g.walk(s, depth, relativeOf, func(s *Symbol) []Edge {
		all := g.relatives(s, unstated, func(id domain.SymbolID) ([]resolve.Relative, error) { return g.resolver.Subtypes(id, g.world) })
		if s.Declaration().IsFunction() {
			return all
		}
		edges := make([]Edge, 0, len(all))
		for i := range all {
			if unnamed := g.unnamedSubtypes(&all[i], s.ID, all); unnamed != nil {
				edges = append(edges, unnamed...)
			} else {
				edges = append(edges, all[i])
			}
		}
		return edges
	})
}

func (g *Index) relatives(s *Symbol, unstated bool, direct func(domain.SymbolID) ([]resolve.Relative, error)) []Edge {
	var edges []Edge
	for _, id := range g.ids(s) {
		for _, relative := range read(g, direct, id) {
			other, _ := g.Symbol(relative.ID)
			if relative.Unstated && !unstated || relative.Filled && (s.Declaration().Kind.IsType() || other.Declaration().IsCalledParameter()) {
				continue
			}
			edge := Edge{Other: relative.ID}
			if other.Outline != nil {
				edge.Site = g.definition(other.Outline, other.Decl)
				edge.test = other.Outline.Test
			}
			edge.Confidence = relative.Confidence
			edges = append(edges, edge)
		}
	}
	return edges
}

// unnamedSubtypes turns an edge to the function or file around subtypes that have
// no name into one edge for each place in it where they name their base.
func (g *Index) unnamedSubtypes(around *Edge, base domain.SymbolID, all []Edge) []Edge {
	o := g.outline(around.Path)
	if o == nil || o.Decls[around.From].Kind.IsType() {
		return nil
	}
	var edges []Edge
	for _, ref := range g.links(o.Path).Refs {
		if ref.Role != domain.RoleBase || ref.Target != base || o.Enclosing(ref.Span) != facts.DeclID(around.From) {
			continue
		}
		// An extension block of a type that is listed by its name is no subtype of its own.
		if !slices.ContainsFunc(all, func(e Edge) bool { return e.Name != "" && e.Name == o.Decls[ref.From].Name }) {
			e := *around
			e.Span, e.Line, e.Role = ref.Span, ref.Line, domain.RoleBase
			edges = append(edges, e)
		}
	}
	return edges
}

// baseClause stands in for the definition of a library's supertype: it is where
// the subtype names it, or else the subtype's own definition.
func (g *Index) baseClause(subtype *Symbol, e *Edge) Site {
	if subtype.Outline == nil {
		return e.Site
	}
	site := g.definition(subtype.Outline, subtype.Decl)
	for _, ref := range g.links(site.Path).Refs {
		if ref.Role == domain.RoleBase && ref.Target == e.Other && facts.DeclID(ref.From) == subtype.Decl {
			site.Ref = ref
		}
	}
	site.Confidence = e.Confidence
	return site
}

// identity is what makes two edges of a walk the same entry.
type identity struct {
	name string
	span domain.Span
	// other tells apart the edges of the application, of which one site may have several.
	other domain.SymbolID
}

func placeOf(e *Edge) identity {
	if e.joined {
		return identity{e.Path, e.Span, e.Other}
	}
	return identity{name: e.Path, span: e.Span}
}

// callOf tells apart the implementations that one call may run.
func callOf(e *Edge) identity {
	if e.Through || e.Via == domain.Behind {
		return identity{e.Path, e.Span, e.Other}
	}
	return placeOf(e)
}

func relativeOf(e *Edge) identity {
	if _, library := e.Other.Library(); e.Role == domain.RoleBase && !library {
		return placeOf(e) // a subtype with no name
	}
	return identity{name: string(e.Other)}
}

// walker goes breadth first. It takes each symbol once, or twice when a sure way
// to it turns up after a possible one, so cycles end.
type walker struct {
	Walk
	steps    int
	identify func(*Edge) identity
	entries  map[identity]int         // indexes Edges
	surely   map[domain.SymbolID]bool // the symbols reached, and whether by a sure way
	next     []Edge                   // the edges that the next level starts from
}

func (g *Index) walk(start *Symbol, depth int, identify func(*Edge) identity, step func(*Symbol) []Edge) Walk {
	w := walker{identify: identify, entries: map[identity]int{}, surely: map[domain.SymbolID]bool{start.ID: true}}
	w.add(step(start), &Edge{Other: start.ID, Site: Site{Ref: domain.Ref{Confidence: domain.Exact}}}, depth)
	for len(w.next) > 0 && !w.Cut {
		level := w.next
		w.next = nil
		slices.SortStableFunc(level, func(a, b Edge) int { return domain.FalseFirst(a.IsPossible(), b.IsPossible()) })
		for i := range level {
			if w.Cut = w.steps >= maxSteps; w.Cut {
				break
			}
			if s, ok := g.Symbol(level[i].Other); ok {
				w.add(step(&s), &level[i], depth)
			}
		}
	}
	slices.SortStableFunc(w.Edges, func(a, b Edge) int {
		if order := cmp.Or(domain.FalseFirst(a.IsPossible(), b.IsPossible()), cmp.Compare(a.Depth, b.Depth), domain.FalseFirst(a.test, b.test)); order != 0 {
			return order
		}
		return comparePlaces(&a.Site, &b.Site)
	})
	return w.Walk
}

// add takes the edges that start where the edge from ends.
func (w *walker) add(edges []Edge, from *Edge, depth int) {
	w.steps += len(edges)
	w.Edges = slices.Grow(w.Edges, len(edges))
	for i := range edges {
		e := &edges[i]
		e.Origin, e.Depth, e.Confidence = from.Other, from.Depth+1, min(e.Confidence, from.Confidence)
		if at, listed := w.entries[w.identify(e)]; !listed {
			w.entries[w.identify(e)] = len(w.Edges)
			w.Edges = append(w.Edges, *e)
		} else if w.Edges[at].IsPossible() && !e.IsPossible() {
			w.Edges[at] = *e
		}
		if e.Depth == depth || e.Other == "" {
			continue
		}
		if sure, reached := w.surely[e.Other]; !reached || !sure && !e.IsPossible() {
			w.surely[e.Other] = !e.IsPossible()
			w.next = append(w.next, *e)
		}
	}
}

// LibraryAncestors returns the library types above a method's own type. Their
// members are not known, so the method may override one.
func (g *Index) LibraryAncestors(s *Symbol) []domain.SymbolID {
	if d := s.Declaration(); !d.IsFunction() || d.Flags.Has(facts.Private|facts.Static) || d.Kind == domain.KindConstructor {
		return nil
	}
	var libraries []domain.SymbolID
	if owner, ok := g.Symbol(g.Parent(s)); ok {
		for _, e := range g.Supertypes(&owner, anyDepth).Edges {
			if _, library := e.Other.Library(); library {
				libraries = append(libraries, e.Other)
			}
		}
	}
	return libraries
}

// CanHaveRelatives reports whether the symbol is a type or a member of one.
func (s *Symbol) CanHaveRelatives() bool {
	return s.Outline != nil && s.Decl != 0 && (s.Declaration().Kind.IsType() || isMember(s.Outline, s.Decl))
}
