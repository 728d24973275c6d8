package blast

import (
	"cmp"
	"slices"

	"jarvis/app/navigate"
	"jarvis/domain"
	"jarvis/domain/packages"
	"jarvis/domain/xref"
)

// symbolEntries lists the dependents of a symbol's package, each direct one with its uses of the symbol.
func (t *trace) symbolEntries(r *Radius, req navigate.Request, hops int) ([]Entry, error) {
	found, err := t.navigator.FindUses(t.ctx, t.home, req)
	if err != nil {
		return nil, err
	}
	if len(found.Routes) > 0 {
		if owner := t.owner(found.Home); owner != nil {
			r.Package = owner.ID()
		}
		r.Symbol, t.notes = found.Symbol.ID, append(t.notes, found.Notes...)
		return t.clientEntries(r, found)
	}
	if found.Home == "" {
		return nil, domain.Errorf(domain.Unavailable,
			"%s is not defined in %s; ask in the repository that defines it, or ask about its package", found.Symbol.ID, r.Repo)
	}
	owner := t.owner(found.Home)
	if owner == nil {
		return nil, domain.Errorf(domain.Unavailable,
			"%s is in no package, as no manifest lies above %s; findReferences lists its uses in this repository", found.Symbol.ID, found.Home)
	}
	r.Package, r.Symbol, t.notes = owner.ID(), found.Symbol.ID, append(t.notes, found.Notes...)
	offer := &packages.ExportedSymbol{Package: owner, Symbol: found.Symbol, Overridden: found.Overridden, Resolver: t.home.Resolver}
	var entries []Entry
	for _, d := range t.graph.Dependents(owner.ID(), []*packages.Package{owner}, hops) {
		var sites []xref.Site
		switch {
		case d.Hops > 1:
		case d.Repo == r.Repo:
			sites = slices.DeleteFunc(slices.Clone(found.Sites), func(site xref.Site) bool { return t.owner(site.Path) != d.Package })
		default:
			if sites, err = t.usesIn(d.Package, offer); err != nil {
				return nil, err
			}
		}
		if r.Dependents++; len(sites) == 0 {
			entries = append(entries, Entry{Dependent: d})
		}
		for i := range sites {
			entries = append(entries, Entry{Dependent: d, UseTotal: len(sites), site: &sites[i]})
		}
	}
	return entries, nil
}

// owner returns the package of a file of the repository that was asked about.
func (t *trace) owner(path string) *packages.Package {
	file, _ := t.home.Snapshot.File(path)
	return t.inventories[t.home.Repo.Slug].Owner(file)
}

// usesIn returns the uses of a symbol in a package of another repository, those that are only possible last.
func (t *trace) usesIn(user *packages.Package, offer *packages.ExportedSymbol) ([]xref.Site, error) {
	m := t.read(user.Repo)
	if m == nil {
		return nil, t.ctx.Err()
	}
	if hidden := m.Hidden(); len(hidden) > 0 {
		t.notef("In %s: %s", user.Repo, hidden.Note())
	}
	var sites []xref.Site
	for _, file := range m.Snapshot.Files() {
		if t.inventories[user.Repo].Owner(file) != user {
			continue
		}
		links, err := m.Snapshot.Links(file.Path)
		if err = cmp.Or(err, t.ctx.Err()); err != nil {
			return nil, err
		}
		if links == nil || !offer.Mentioned(links) {
			continue
		}
		f, err := m.Snapshot.Facts(file.Path)
		if err == nil && f != nil {
			var more []xref.Site
			more, err = offer.UsesIn(file, f, links)
			sites = append(sites, more...)
		}
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(sites, func(a, b xref.Site) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return sites, nil
}
