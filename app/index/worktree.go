package index

import (
	"context"

	"jarvis/domain"
	"jarvis/ports"
)

// startFromWorktree leases the snapshot of the repository's other worktree that is nearest
// to the listing, and inherits its imported data. The snapshot is nil when starting from any would
// be no less work than a build, or when the repository has imported data of its own.
func (u *update) startFromWorktree(ctx context.Context) (ports.Snapshot, error) {
	if own, err := u.store.Imports(u.job.Slug); own != nil || err != nil || u.job.Worktrees == nil {
		return nil, nil // the build meets such an error again
	}
	worktrees := u.job.Worktrees(ctx)
	slug, nearest := u.nearestWorktree(worktrees)
	if nearest != nil {
		worktrees = []string{slug} // its layers hold its imports, and no other's
	} else if u.job.options(ctx).SCIP == domain.Off {
		return nil, nil
	}
	if err := u.inheritImports(worktrees); err != nil {
		release(nearest)
		return nil, err
	}
	return nearest, nil
}

func (u *update) nearestWorktree(worktrees []string) (nearestSlug string, nearest ports.Snapshot) {
	least := len(u.listing.Entries)
	for _, slug := range worktrees {
		snap, err := u.Open(slug)
		if err != nil {
			continue
		}
		if n := domain.Diff(snap.Files(), u.listing.Entries).Count(); n < least {
			nearestSlug, nearest, snap, least = slug, snap, nearest, n
		}
		release(snap)
	}
	return nearestSlug, nearest
}

// inheritImports copies the imported data of the first worktree that has some.
func (u *update) inheritImports(worktrees []string) error {
	for _, slug := range worktrees {
		if imports, _ := u.store.Imports(slug); imports != nil { // damage is reported in that worktree
			return u.writer.PutImports(imports)
		}
	}
	return nil
}
