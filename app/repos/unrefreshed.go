package repos

import (
	"context"
	"errors"

	"jarvis/domain"
	"jarvis/ports"
)

// Unrefreshed is a repository that has not been caught up with its working tree.
type Unrefreshed struct {
	// Last leases the last snapshot. It is nil where there is none that this version can use.
	Last *Lease
	// Changes separate that, or nothing, from the working tree.
	Changes domain.Changes

	tree ports.Tree
	own  bool // the tree is not that of an open checkout
}

// ReadUnrefreshed implements Reader.
func (r *Service) ReadUnrefreshed(ctx context.Context, repo domain.Repo) (_ *Unrefreshed, err error) {
	g := &Unrefreshed{}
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
func (u *Unrefreshed) Read(path string) ([]byte, error) {
	text, _, err := u.tree.Read(path)
	return text, err
}

// Close ends the lease.
func (u *Unrefreshed) Close() (err error) {
	if u.Last != nil {
		err = u.Last.Close()
	}
	if u.own {
		err = errors.Join(err, u.tree.Close())
	}
	return err
}
