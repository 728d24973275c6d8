package codegraph

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/fragment"
	"jarvis/domain/resolve"
)

// Relatives finds the symbols whose uses may run a declaration in their place. It serves one request.
// A failure to read counts as no relative, and Err reports it.
type Relatives struct {
	graph    *Graph
	resolver *resolve.Resolver
	inUse    map[string]namesakes
	Err      error
}

// namesakes counts the declarations of one name that are in use.
type namesakes struct{ all, inInterfaces int }

// Relatives takes the resolver of the same state.
func (g *Graph) Relatives(resolver *resolve.Resolver) *Relatives {
	return &Relatives{graph: g, resolver: resolver, inUse: map[string]namesakes{}}
}

func (r *Relatives) count(id ID) (n namesakes) {
	if g := r.graph; len(g.Uses(id)) > 0 {
		if n.all = 1; g.Node(g.Parent(id)).Kind == domain.KindInterface {
			n.inInterfaces = 1
		}
	}
	return n
}

// others counts the namesakes of a declaration that are in use.
func (r *Relatives) others(id ID) namesakes {
	name := r.graph.Name(id)
	sum, known := r.inUse[name]
	if !known {
		for namesake := range r.graph.Named(name) {
			n := r.count(namesake)
			sum = namesakes{sum.all + n.all, sum.inInterfaces + n.inInterfaces}
		}
		r.inUse[name] = sum
	}
	own := r.count(id)
	return namesakes{sum.all - own.all, sum.inInterfaces - own.inInterfaces}
}

// mayOverride reports whether a member has a namesake in use that it may override or implement.
func (r *Relatives) mayOverride(id ID) bool {
	f, n := r.graph.At(id)
	if n.Kind.IsType() || !n.Flags.Has(fragment.AsMember) || n.Flags.Has(fragment.Private) {
		return false
	}
	candidates := r.others(id).all
	if f.Conventions.Calls.ImplicitInterfaces {
		candidates = r.others(id).inInterfaces
	}
	return candidates > 0 || r.graph.uses().libraryNames[f.Name(n)]
}

// IsPassed reports whether some code takes a function as a value, and so may put it in a field.
func (g *Graph) IsPassed(id ID) bool {
	return g.Node(id).Flags.Has(fragment.Function) && slices.ContainsFunc(g.Uses(id), func(u Use) bool { return g.Edge(u).Kind == fragment.Refers })
}

// Overridden returns the methods that a method overrides, implements or fits, however far up, and the fields
// and parameters that a function is put in. It may leave out those that nothing uses.
func (r *Relatives) Overridden(id ID) []domain.SymbolID {
	if f := r.graph.FileOf(id); id == f.First || !r.mayOverride(id) && !r.graph.IsPassed(id) && len(f.Detail(id-f.First).Decorators) == 0 {
		return nil
	}
	found := []domain.SymbolID{r.graph.Symbol(id)}
	for i := 0; i < len(found) && r.Err == nil; i++ {
		var above []resolve.Relative
		above, r.Err = r.resolver.Supertypes(found[i])
		for _, method := range above {
			if !slices.Contains(found, method.ID) {
				found = append(found, method.ID)
			}
		}
	}
	return found[1:]
}

// Twins returns a node with the other declarations of it: those for other builds, and its prototypes or definitions.
// It may leave out those that nothing uses.
func (r *Relatives) Twins(id ID) []ID {
	f, twins := r.graph.FileOf(id), []ID{id}
	switch {
	case id == f.First || r.Err != nil:
	case f.Conventions.Names.Prototypes && r.others(id).all > 0:
		var symbols []domain.SymbolID
		symbols, r.Err = r.resolver.Twins(r.graph.Symbol(id))
		for _, symbol := range symbols {
			if twin := r.graph.Find(symbol); twin != None && twin != id {
				twins = append(twins, twin)
			}
		}
	case f.Constraint != "" && f.Conventions.Loading.WholePackages:
		local := f.String(r.graph.Node(id).ID)
		for namesake := range r.graph.Named(r.graph.Name(id)) {
			if other, n := r.graph.At(namesake); other.Package == f.Package && other.Constraint != f.Constraint && other.String(n.ID) == local {
				twins = append(twins, namesake)
			}
		}
	}
	return twins
}
