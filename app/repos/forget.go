package repos

import (
	"context"
	"errors"

	"jarvis/domain"
)

// Forget removes a repository's index and options. Its checkout is not touched.
func (r *Service) Forget(ctx context.Context, name string) (domain.Repo, error) {
	if name == "" {
		return domain.Repo{}, domain.Errorf(domain.Invalid, "name the repository to forget: `jarvis list` has the slugs")
	}
	repo, err := r.locateRegistered(ctx, name)
	if err != nil {
		return domain.Repo{}, err
	}
	return repo, r.erase(ctx, repo)
}

// Prune forgets the repositories whose checkouts are gone, and returns them.
// With dryRun it only returns them.
func (r *Service) Prune(ctx context.Context, dryRun bool) ([]domain.Repo, error) {
	all, err := r.registry.All(ctx)
	if err != nil {
		return nil, err
	}
	var pruned []domain.Repo
	for _, repo := range all {
		if !r.gone(repo.Root) {
			continue
		}
		if !dryRun {
			if err := r.erase(ctx, repo); err != nil {
				return pruned, err
			}
		}
		pruned = append(pruned, repo)
	}
	return pruned, nil
}

// locateRegistered finds a repository that jarvis already knows.
func (r *Service) locateRegistered(ctx context.Context, name string) (domain.Repo, error) {
	repo, err := r.locate(ctx, name)
	if err == nil && repo.Slug == "" {
		err = domain.Errorf(domain.NotIndexed, "%s is not indexed: run `jarvis index %[1]s`", repo.Root)
	}
	return repo, err
}

// erase removes the index before the entry, so that a crash leaves nothing that no command can name.
func (r *Service) erase(ctx context.Context, repo domain.Repo) error {
	if c := r.opened(repo); c != nil {
		r.retire(c, domain.Errorf(domain.NotIndexed, "%s was forgotten: ask again to index it anew", repo.Slug))
		c.tasks.Wait()
	}
	writer, err := r.store.Lock(ctx, repo.Slug)
	if err != nil {
		return err
	}
	if err = writer.Erase(); err == nil {
		err = r.registry.Remove(ctx, repo.Slug)
	}
	return errors.Join(err, writer.Unlock())
}
