// Package packages says which packages depend on which, within a repository and across several.
//
// Nothing is stored. An Inventory is read from one snapshot's manifests and compiler
// data, and a Graph joins inventories by name when it is asked. So the order of indexing
// cannot matter, and an edge goes when its manifest's line or its repository does.
//
// A requirement means a package of its own repository where there is one, and else
// every package of that name. Versions are not compared.
package packages

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain/convention"
)

// Graph is the dependencies among the packages of some repositories.
type Graph struct {
	spellings     map[string]string       // a key, to the id as a provider spells it, or else a user
	providers     map[string][]*Package   // by key
	local         map[*Package][]*Package // the users in a package's own repository
	externalUsers map[string][]*Package   // a key, to the users whose repositories lack it
}

// keyOf is equal for the ids that a manager takes for the same.
func keyOf(id string) string {
	manager, name, _ := strings.Cut(id, ":")
	return manager + ":" + canonical(manager, name)
}

// NewGraph joins inventories.
func NewGraph(inventories []*Inventory) *Graph {
	g := &Graph{spellings: map[string]string{}, providers: map[string][]*Package{}, local: map[*Package][]*Package{}, externalUsers: map[string][]*Package{}}
	for _, inv := range inventories {
		for _, p := range inv.Packages {
			key := keyOf(p.ID())
			g.spellings[key], g.providers[key] = p.ID(), append(g.providers[key], p)
			for _, r := range p.Requires {
				if provider := inv.provider(p.Manager, r); provider != nil {
					g.local[provider] = append(g.local[provider], p)
					continue
				}
				id := p.Manager + ":" + r.Name
				key := keyOf(id)
				g.spellings[key], g.externalUsers[key] = cmp.Or(g.spellings[key], id), append(g.externalUsers[key], p)
			}
		}
	}
	return g
}

// Named returns the ids of the packages, provided or only required, that a text means:
// "manager:name", a bare name, or a Maven artifact. Those that repo provides hide the others.
func (g *Graph) Named(text, repo string) []string {
	var ids []string
	for key, id := range g.spellings {
		manager, name, _ := strings.Cut(key, ":")
		if typed := canonical(manager, strings.TrimPrefix(text, manager+":")); name == typed || strings.HasSuffix(name, ":"+typed) && conventionsOf(manager).Grouped {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	if own := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return len(g.providedBy(id, repo)) == 0 }); len(own) > 0 {
		return own
	}
	return ids
}

func (g *Graph) providedBy(id, repo string) []*Package {
	return slices.DeleteFunc(slices.Clone(g.providers[keyOf(id)]), func(p *Package) bool { return p.Repo != repo })
}

// Providers returns the packages that have an id: repo's own, if it has any.
func (g *Graph) Providers(id, repo string) []*Package {
	if own := g.providedBy(id, repo); len(own) > 0 {
		return own
	}
	return g.providers[keyOf(id)]
}

// IsID reports whether a text starts as the id of a package does.
func IsID(text string) bool {
	manager, name, _ := strings.Cut(text, ":")
	return name != "" && !strings.HasPrefix(name, ":") && convention.Manager(manager) != nil
}

// Dependent is a package that depends on another.
type Dependent struct {
	*Package
	Hops int    // from 1
	Via  string // the id of the package that it requires itself
}

// Dependents returns what depends on an id and its providers, which may be none,
// within some hops: the nearest first, then by repository and id.
func (g *Graph) Dependents(id string, providers []*Package, hops int) []Dependent {
	var all []Dependent
	seen := map[*Package]bool{}
	add := func(users []*Package, hop int, via string) {
		for _, p := range users {
			if !seen[p] {
				seen[p], all = true, append(all, Dependent{p, hop, via})
			}
		}
	}
	for _, p := range providers {
		seen[p] = true
	}
	add(g.externalUsers[keyOf(id)], 1, id)
	for _, p := range providers {
		add(g.local[p], 1, id)
	}
	for i := 0; i < len(all) && all[i].Hops < hops; i++ {
		d := all[i]
		add(g.local[d.Package], d.Hops+1, d.ID())
		if d.Name != "" {
			add(g.externalUsers[keyOf(d.ID())], d.Hops+1, d.ID())
		}
	}
	slices.SortStableFunc(all, func(a, b Dependent) int {
		return cmp.Or(a.Hops-b.Hops, strings.Compare(a.Repo, b.Repo), strings.Compare(a.ID(), b.ID()))
	})
	return all
}
