package resolve

import (
	"cmp"
	"slices"

	"jarvis/domain"
)

// maxFiltered is how many files may declare a name before the importGraph indexes them.
const maxFiltered = 32

// Included is a file and all that it includes, however indirectly. See Scoping.Includes.
type Included struct {
	s    *Session
	file Symbol
	*closure
}

// Included returns what a file includes.
func (s *Session) Included(file Symbol) Included {
	if n := s.importsOf(file, byStar); n != nil {
		return Included{s, file, n.closure}
	}
	return Included{s, file, &closure{}}
}

// Has reports whether a file is among them.
func (in Included) Has(path string) bool {
	g := in.s.rules.imports
	g.mu.RLock()
	defer g.mu.RUnlock()
	n := g.nodes[nodeKey{declRef{path, 0}, byStar}]
	if n == nil {
		return false
	}
	next, ok := in.from(n.number)
	return ok && next == n.number
}

// Shared returns, by path, their Shared declarations of a name that have no Owner.
func (in Included) Shared(name string) []Symbol {
	s, at := in.s, sharedSlot("", name)
	key := sharedKey(s.rules.Family, at)
	paths := s.filesWith(key)
	if len(paths) <= maxFiltered {
		return s.declaredAt(at, paths, in.Has)
	}
	g := s.rules.imports
	g.index(key, paths)
	var within []string
	for _, o := range g.offered(key, in.closure) {
		within = append(within, o.path)
	}
	slices.Sort(within)
	return s.declaredAt(at, within, func(string) bool { return true })
}

// index lists files among the offers under a key, once.
func (g *importGraph) index(key domain.Key, paths []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, done := g.offers[key]; done {
		return
	}
	var offers []offer
	for _, path := range paths {
		if n := g.node(nodeKey{declRef{path, 0}, byStar}); n.number == 0 {
			n.names[key] = 0
		} else {
			offers = append(offers, offer{node: n})
		}
	}
	slices.SortFunc(offers, func(a, b offer) int { return cmp.Compare(a.number, b.number) })
	g.offers[key] = offers
}

// WithUsings returns the file itself, and enough of the others to have each spelling of a using-directive.
func (in Included) WithUsings() []Symbol {
	files := []Symbol{in.file}
	for _, using := range in.loose {
		if file, ok := in.s.symbol(using.in); ok && file != in.file && file != files[len(files)-1] {
			files = append(files, file)
		}
	}
	return files
}

// Listed returns the elements of the tuple that a file binds to a name.
func (s *Session) Listed(file Symbol, name string) []*Value {
	if list := s.own(file, name, 0, fromInside); list != nil && list.Form == Tuple {
		return list.Args
	}
	return nil
}
