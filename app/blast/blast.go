// Package blast answers what depends on a package or on a symbol, in every indexed repository.
//
// Packages and their requirements are taken from the manifests as they are on disk,
// so another repository is caught up with its working tree only when its uses of a symbol
// are wanted. One that cannot be read, or is stale, is named in a note and fails nothing.
package blast

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jarvis/app/navigate"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/packages"
	"jarvis/domain/page"
	"jarvis/domain/xref"
	"jarvis/ports"
)

// Tracer holds the use case. It is safe for concurrent use.
type Tracer struct {
	reader    repos.Reader
	navigator *navigate.Navigator
	syntax    ports.Syntax
}

// New returns a Tracer.
func New(reader repos.Reader, navigator *navigate.Navigator, syntax ports.Syntax) *Tracer {
	return &Tracer{reader: reader, navigator: navigator, syntax: syntax}
}

// Radius is a page of what depends on a package or a symbol.
type Radius struct {
	Repo, Asked string
	Package     string          // the id of the package, or of the symbol's
	Symbol      domain.SymbolID // empty when a package was asked about
	// Entries has one entry for each use, and one for each dependent that has none.
	Entries    []Entry
	Dependents int // on all pages
	Notes      []string
	Page       page.Info
	Freshness  domain.Freshness
}

// Entry is a dependent, with one of its uses of the symbol if it has any.
type Entry struct {
	packages.Dependent
	Use      *navigate.Location
	UseTotal int

	site *xref.Site
}

// Radius finds the dependents, within some hops, of the package or symbol that req.Symbol means.
func (t *Tracer) Radius(ctx context.Context, req navigate.Request, hops int) (*Radius, error) {
	return repos.With(ctx, t.reader, req.Repo, func(home *repos.Lease) (r *Radius, err error) {
		tr, err := t.begin(ctx, home)
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, tr.close()) }()
		tr.noteFaults()
		r = &Radius{Repo: home.Repo.Slug, Asked: req.Symbol, Freshness: home.Freshness}
		all, err := tr.entries(r, req, hops)
		if err != nil {
			return nil, err
		}
		r.Entries, r.Page = page.Cut(all, req.Window, func(k domain.Key, e *Entry) domain.Key { return k.With(e.Repo).With(e.ID()) })
		for i := range r.Entries {
			if e := &r.Entries[i]; e.site != nil {
				if e.Use, err = t.navigator.Locate(ctx, tr.leases[e.Repo], e.site); err != nil {
					return nil, err
				}
			}
		}
		if r.Notes = tr.notes; len(all) == 0 {
			r.Notes = append(r.Notes, home.HiddenNotes(false)...)
		}
		return r, nil
	})
}

// Beyond returns the packages of other repositories that depend, within some hops,
// on the packages of these files, and notes on what could not be read.
func (t *Tracer) Beyond(ctx context.Context, home *repos.Lease, files []domain.File, hops int) ([]packages.Dependent, []string, error) {
	inventory, err := inventoryOf(ctx, home)
	if err != nil {
		return nil, nil, err
	}
	var changed []*packages.Package
	for _, file := range files {
		if p := inventory.Owner(file); p != nil && p.Name != "" && !slices.Contains(changed, p) {
			changed = append(changed, p)
		}
	}
	if len(changed) == 0 {
		return nil, nil, nil
	}
	tr, err := t.begin(ctx, home)
	if err != nil {
		return nil, nil, err
	}
	var all []packages.Dependent
	for _, p := range changed {
		for _, d := range tr.graph.Dependents(p.ID(), tr.graph.Providers(p.ID(), p.Repo), hops) {
			if d.Repo != p.Repo && !slices.ContainsFunc(all, func(e packages.Dependent) bool { return e.Package == d.Package && e.Via == d.Via }) {
				all = append(all, d)
			}
		}
	}
	if len(tr.inventories) > 1 {
		tr.noteFaults()
	}
	return all, tr.notes, nil
}

// entries takes the text for a package where it can be one, and else for a symbol.
func (t *trace) entries(r *Radius, req navigate.Request, hops int) ([]Entry, error) {
	text := strings.TrimSpace(req.Symbol)
	switch ids := t.graph.Named(text, r.Repo); {
	case len(ids) > 1:
		return nil, ambiguous(text, ids, req.Window)
	case len(ids) == 1:
		r.Package = ids[0]
	case packages.IsID(text):
		return nil, domain.Errorf(domain.NotFound, "no indexed repository provides or requires %q; %s", domain.Clip(text, 200), t.advice())
	default:
		return t.symbolEntries(r, req, hops)
	}
	providers := t.graph.Providers(r.Package, r.Repo)
	if len(providers) == 0 {
		t.notef("No indexed repository provides %s.", r.Package)
	}
	var entries []Entry
	for _, d := range t.graph.Dependents(r.Package, providers, hops) {
		entries = append(entries, Entry{Dependent: d})
	}
	r.Dependents = len(entries)
	return entries, nil
}

// advice names some of the repository's own packages.
func (t *trace) advice() string {
	const most = 8
	own := t.inventories[t.home.Repo.Slug].Packages
	if len(own) == 0 {
		return strings.Join(append([]string{"this repository has no package manifest that jarvis can read."}, t.notes...), " ")
	}
	var ids []string
	for _, p := range own[:min(len(own), most)] {
		ids = append(ids, p.ID())
	}
	if len(own) > most {
		ids = append(ids, fmt.Sprintf("and %d more", len(own)-most))
	}
	return strings.Join(append([]string{"this repository's packages are " + strings.Join(ids, ", ") + "."}, t.notes...), " ")
}

func ambiguous(text string, ids []string, window page.Window) error {
	unmatched := &navigate.Unmatched{Message: fmt.Sprintf("%q names %d packages; ask again with the symbol of one candidate", text, len(ids))}
	ids, unmatched.Page = page.Cut(ids, window, func(k domain.Key, id *string) domain.Key { return k.With(*id) })
	for _, id := range ids {
		unmatched.Candidates = append(unmatched.Candidates,
			navigate.Candidate{Symbol: navigate.Symbol{ID: domain.SymbolID(id), Name: id, QualifiedName: id, Kind: "package"}})
	}
	return &domain.Error{Code: domain.Ambiguous, Err: unmatched}
}
