package blast

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/packages"
)

// mostFaults bounds the malformed manifests that an answer names.
const mostFaults = 5

// trace is one request's view of all repositories.
type trace struct {
	*Tracer
	ctx         context.Context
	home        *repos.Lease
	inventories map[string]*packages.Inventory // by slug
	leases      map[string]*repos.Lease        // of those that have been caught up; nil where that failed
	graph       *packages.Graph
	notes       []string
}

// begin reads the packages of every repository.
func (t *Tracer) begin(ctx context.Context, home *repos.Lease) (*trace, error) {
	all, err := t.reader.All(ctx)
	if err != nil {
		return nil, err
	}
	own, err := inventoryOf(ctx, home)
	if err != nil {
		return nil, err
	}
	tr := &trace{
		Tracer: t, ctx: ctx, home: home,
		inventories: map[string]*packages.Inventory{home.Repo.Slug: own}, leases: map[string]*repos.Lease{home.Repo.Slug: home},
	}
	for _, repo := range all {
		if repo.Slug == home.Repo.Slug {
			continue
		}
		if inventory, err := tr.addInventory(repo); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			tr.notef("%s is left out: %s.", repo.Slug, domain.Clip(err.Error(), 200))
		} else {
			tr.inventories[repo.Slug] = inventory
		}
	}
	tr.graph = packages.NewGraph(tr.sorted())
	return tr, nil
}

func inventoryOf(ctx context.Context, r *repos.Lease) (*packages.Inventory, error) {
	return repos.Derive(ctx, r, func() (*packages.Inventory, error) { return packages.Read(r.Repo.Slug, r.Snapshot) })
}

// addInventory reads another repository's packages without refreshing its index. Where that fails, as for a folder that is gone or
// a damaged index, it refreshes the index.
func (t *trace) addInventory(repo domain.Repo) (*packages.Inventory, error) {
	if inventory, err := t.peek(repo); err == nil {
		return inventory, nil
	}
	return repos.With(t.ctx, t.reader, repo.Slug, func(r *repos.Lease) (*packages.Inventory, error) {
		t.noteIfStale(r)
		return inventoryOf(t.ctx, r)
	})
}

func (t *trace) peek(repo domain.Repo) (_ *packages.Inventory, err error) {
	g, err := t.reader.ReadUnrefreshed(t.ctx, repo)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, g.Close()) }()
	if g.Last != nil && g.Changes.Count() == 0 {
		return inventoryOf(t.ctx, g.Last)
	}
	world, err := t.patch(g)
	if err != nil {
		return nil, err
	}
	return packages.Read(repo.Slug, world)
}

// read catches a repository up, once. It returns nil, and leaves a note, if that fails.
func (t *trace) read(slug string) *repos.Lease {
	r, tried := t.leases[slug]
	if tried {
		return r
	}
	r, err := t.reader.Read(t.ctx, slug)
	if t.leases[slug] = r; err != nil {
		t.notef("The uses in %s are left out: %s.", slug, domain.Clip(err.Error(), 200))
		return nil
	}
	t.noteIfStale(r)
	return r
}

func (t *trace) sorted() []*packages.Inventory {
	return slices.SortedFunc(maps.Values(t.inventories), func(a, b *packages.Inventory) int { return strings.Compare(a.Repo, b.Repo) })
}

func (t *trace) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(t.notes, note) {
		t.notes = append(t.notes, note)
	}
}

func (t *trace) noteIfStale(r *repos.Lease) {
	if r.Freshness.State == domain.Stale {
		t.notef("The index of %s is stale (%d files differ).", r.Repo.Slug, r.Freshness.PendingFiles)
	}
}

// noteFaults names the malformed manifests.
func (t *trace) noteFaults() {
	var faults []string
	for _, inventory := range t.sorted() {
		for _, fault := range inventory.Faults {
			faults = append(faults, inventory.Repo+" "+fault.String())
		}
	}
	if more := len(faults) - mostFaults; more > 0 {
		faults = append(faults[:mostFaults], fmt.Sprintf("and %d more", more))
	}
	if len(faults) > 0 {
		t.notef("Malformed manifests, whose own dependencies may be missing: %s.", strings.Join(faults, "; "))
	}
}

func (t *trace) close() error {
	var errs []error
	for _, r := range t.leases {
		if r != nil && r != t.home {
			errs = append(errs, r.Close())
		}
	}
	return errors.Join(errs...)
}
