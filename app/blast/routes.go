package blast

import (
	"cmp"
	"maps"
	"slices"

	"jarvis/app/navigate"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/framework"
	"jarvis/domain/packages"
	"jarvis/domain/xref"
)

// clientEntries lists the packages, of every repository, that request some routes, each with its requests.
func (t *trace) clientEntries(r *Radius, found *navigate.Uses) ([]Entry, error) {
	served, err := t.home.Application(t.ctx)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, slug := range slices.Sorted(maps.Keys(t.inventories)) {
		sites := slices.DeleteFunc(slices.Clone(found.Sites), func(site xref.Site) bool { return !site.Target.IsKey() })
		if slug != r.Repo {
			if sites, err = t.requestsIn(slug, served, found.Routes); err != nil {
				return nil, err
			}
		}
		entries = append(entries, t.byPackage(r, slug, sites)...)
	}
	return entries, nil
}

// requestsIn returns the requests of another repository that it does not serve itself, and that one of some routes would take.
// Nothing says which host they go to, so they are only possible.
func (t *trace) requestsIn(slug string, served *application.Application, routes []*application.Node) (sites []xref.Site, err error) {
	other := t.read(slug)
	if other == nil {
		return nil, t.ctx.Err()
	}
	app, err := other.Application(t.ctx)
	if err != nil {
		return nil, err
	}
	for _, ask := range app.Loose {
		if ask.Kind != framework.Route || ask.Vague {
			continue
		}
		taking, _ := served.Taking(ask.Method, ask.Key)
		if slices.ContainsFunc(taking, func(n *application.Node) bool { return slices.Contains(routes, n) }) {
			sites = append(sites, xref.Site{Path: ask.Site.Path, Ref: domain.Ref{Span: ask.Site.Span, Line: ask.Site.Line}})
		}
	}
	if doubts := app.Doubts(routes...); len(doubts) > 0 {
		t.notef("In %s, the URLs of %s could not be worked out, the first at %s:%d.", slug, domain.Count(len(doubts), "request"), doubts[0].Site.Path, doubts[0].Site.Line)
	}
	if hidden := other.Hidden(); len(hidden) > 0 {
		t.notef("In %s: %s", slug, hidden.Note())
	}
	return slices.Compact(sites), nil
}

// byPackage makes entries of a repository's sites. Those outside any package go under the repository's name.
func (t *trace) byPackage(r *Radius, slug string, sites []xref.Site) (entries []Entry) {
	whole, counts := &packages.Package{Repo: slug, Manager: "repo", Dir: "."}, map[*packages.Package]int{}
	for i := range sites {
		file, _ := t.leases[slug].Snapshot.File(sites[i].Path)
		owner := cmp.Or(t.inventories[slug].Owner(file), whole)
		counts[owner]++
		entries = append(entries, Entry{Dependent: packages.Dependent{Package: owner, Hops: 1}, site: &sites[i]})
	}
	for i := range entries {
		entries[i].UseTotal = counts[entries[i].Package]
	}
	r.Dependents += len(counts)
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.ID(), b.ID()) })
	return entries
}
