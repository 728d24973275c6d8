package repos

import (
	"context"

	"jarvis/domain"
)

// ReadLast leases the snapshot that the repository around a folder has now, without looking at the
// working tree. It indexes nothing: with no snapshot that this version can use, the error is NotIndexed.
func (r *Service) ReadLast(ctx context.Context, folder string) (*Lease, error) {
	repo, err := r.locate(ctx, folder)
	if err != nil {
		return nil, err
	} else if repo.Slug == "" {
		return nil, domain.Errorf(domain.NotIndexed, "%s has no index yet; any question builds one", repo.Root)
	}
	snap, err := r.indexer.Open(repo.Slug)
	if err != nil {
		return nil, err
	}
	return r.lease(r.share(snap), repo, domain.Unchecked, 0), nil
}
