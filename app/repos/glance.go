package repos

import (
	"context"
	"errors"

	"jarvis/domain"
	"jarvis/ports"
)

// Glance is a repository that has not been caught up with its working tree.
type Glance struct {
	// Last leases the last snapshot. It is nil where there is none that this version can use.
	Last *Lease
	// Changes separate that, or nothing, from the working tree.
	Changes domain.Changes

	tree ports.Tree
	own  bool // the tree is not that of an open checkout
}

// Glance implements Reader.
func (r *Repos) Glance(ctx context.Context, repo domain.Repo) (_ *Glance, err error) {
	g := &Glance{}
	if c := r.opened(repo); c != nil {
		g.tree = c.tree
	} else if g.tree, err = r.workspace.Open(repo.Slug, repo.Root); err != nil {
		return nil, err
	} else {
		g.own = true
	}
	listing, err := g.tree.Scan(ctx)
	if err != nil {
		return nil, errors.Join(err, g.Close())
	}
	var indexed []domain.File
	if snap, none := r.indexer.Open(repo.Slug); none == nil {
		g.Last, indexed = r.lease(r.share(snap), repo, domain.Unchecked, 0), snap.Files()
	}
	g.Changes = domain.Diff(indexed, listing.Entries)
	return g, nil
}

// Read returns a file's text as it is on disk. One that is gone is NotFound.
func (g *Glance) Read(path string) ([]byte, error) {
	text, _, err := g.tree.Read(path)
	return text, err
}

// Close ends the lease.
func (g *Glance) Close() (err error) {
	if g.Last != nil {
		err = g.Last.Close()
	}
	if g.own {
		err = errors.Join(err, g.tree.Close())
	}
	return err
}
