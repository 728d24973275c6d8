// Package resolve binds uses to declarations, for every language alike.
//
// It evaluates a file's expressions to Values: a name through the enclosing
// declarations, the file, its package and its imports; a member through the
// receiver's type and what that inherits; a call through the declared or
// returned type, with type arguments inferred. A use ends as bound, as a
// library's, or as unknown. It is never bound by its name alone.
//
// A family of languages supplies Rules, and a prelude: stubs of the generic
// parts of its standard library, read like any other source. That is how a
// loop over a list finds the type of its elements with no rule about lists.
//
// Each file is resolved in a Session of its own, which remembers nothing from
// other files and notes every question that it asks of them. So the result
// depends only on the repository's state, and an edit relinks just the files
// whose questions it touches (see Changed and Propagate).
//
// Not handled: values that flow into untyped parameters, types that are
// computed (conditional and mapped types, macros, metaclasses), and libraries
// beyond the prelude, of which only the imported names are known.
package resolve

import (
	"sync"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// World is the repository as the resolver reads it.
type World interface {
	// Outline returns nil for a file that is absent or has no facts.
	Outline(path string) (*facts.Outline, error)
	// File reports whether a file is in the index.
	File(path string) (domain.File, bool)
	// FilesWith returns, sorted, the files that hold any of the keys.
	FilesWith(keys ...domain.Key) ([]string, error)
}

// What a Resolver keeps while it works, and after Trim, counted in declarations and cache entries.
const (
	maxCached = 300_000
	maxKept   = 20_000
)

// Resolver answers for one state of a repository. It is safe for concurrent use.
type Resolver struct {
	world    World
	families map[string]*family

	mu             sync.RWMutex
	cached         int
	units          map[string]*unit
	filesByKey     map[domain.Key][]string
	modules        map[moduleQuery]moduleAnswer
	knownRelatives map[relativesQuery][]Relative
	computed       map[cachedQuery]cachedAnswer
	providers      map[providersQuery][]provider
	searchOrders   map[*node]map[*node]subtree
}

// family is a family's rules with what they derive from one repository.
type family struct {
	*Rules
	modules    func() (Modules, error)
	imports    *importGraph
	frameworks func() (*framework.Table, error)
}

// New returns a resolver over world, whose sources must not change while the resolver is in use.
func New(world World, rules []*Rules) *Resolver {
	r := &Resolver{world: world, families: map[string]*family{}}
	r.forget()
	for _, rule := range rules {
		r.families[rule.Family] = &family{
			Rules: rule, imports: newImportGraph(),
			modules:    sync.OnceValues(func() (Modules, error) { return r.readModules(rule) }),
			frameworks: sync.OnceValues(func() (*framework.Table, error) { return r.readFrameworks(rule) }),
		}
	}
	return r
}

// Trim lets go of what the resolver has read, if that is much.
func (r *Resolver) Trim() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cached > maxKept {
		r.forget()
	}
}

func (r *Resolver) forget() {
	r.cached = 0
	r.units = map[string]*unit{}
	r.filesByKey = map[domain.Key][]string{}
	r.modules = map[moduleQuery]moduleAnswer{}
	r.knownRelatives = map[relativesQuery][]Relative{}
	r.computed = map[cachedQuery]cachedAnswer{}
	r.providers = map[providersQuery][]provider{}
	r.searchOrders = map[*node]map[*node]subtree{}
}

// remember is the one cache: it looks key up in a table of r, and fills it from load.
func remember[K comparable, V any](r *Resolver, table *map[K]V, key K, load func() (V, int, error)) (V, error) {
	r.mu.RLock()
	value, ok := (*table)[key]
	r.mu.RUnlock()
	if ok {
		return value, nil
	}
	value, weight, err := load()
	if err != nil {
		return value, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cached += weight; r.cached > maxCached {
		r.forget()
	}
	(*table)[key] = value
	return value, nil
}

func (r *Resolver) unit(path string) (*unit, error) {
	return remember(r, &r.units, path, func() (*unit, int, error) {
		outline, err := r.world.Outline(path)
		if outline == nil {
			return nil, 1, err
		}
		return newUnit(&facts.File{Outline: *outline}), len(outline.Decls), nil
	})
}

func (r *Resolver) filesWith(key domain.Key) ([]string, error) {
	return remember(r, &r.filesByKey, key, func() ([]string, int, error) {
		paths, err := r.world.FilesWith(key)
		return paths, 1 + len(paths)/16, err
	})
}
