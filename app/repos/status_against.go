package repos

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"jarvis/domain"
)

// StatusAgainst implements Admin.
func (r *Service) StatusAgainst(ctx context.Context, name, path string) (*Status, error) {
	if path != "" {
		path = r.absolute(path)
	}
	s, err := r.Status(ctx, cmp.Or(name, path))
	if name != "" && !isPath(name) && domain.CodeOf(err) == domain.NotIndexed {
		s = absent(domain.Repo{Slug: domain.Clip(name, domain.MaxSlug)}, StateNone, "there is no such repository")
		s.Note = err.Error()
		return s, nil
	}
	if err != nil || name == "" || path == "" || !s.Indexed {
		return s, err
	}
	other, err := r.locate(ctx, path)
	if err != nil || other.Root == s.Repo.Root {
		return s, err
	}
	differing, err := r.differing(ctx, s.Repo, other)
	if err != nil {
		return nil, err
	}
	if s.OtherCheckout, s.Freshness.State, s.Freshness.PendingFiles = true, domain.Fresh, differing; differing > 0 {
		s.Freshness.State = domain.Stale
	}
	s.Note = strings.TrimSpace(fmt.Sprintf("%s is another checkout, which differs from this index in %s: pass its path as repo to ask about it. %s",
		other.Root, domain.Count(differing, "file"), s.Note))
	return s, nil
}

// differing counts the files in which another checkout differs from a repository's index.
func (r *Service) differing(ctx context.Context, repo, other domain.Repo) (int, error) {
	snap, err := r.indexer.Open(repo.Slug)
	if err != nil {
		return 0, err
	}
	defer closeRead(snap)
	tree, err := r.workspace.Open(other.Slug, other.Root)
	if err != nil {
		return 0, err
	}
	defer func() { _ = tree.Close() }() // it only keeps stamps, which save time
	listing, err := tree.Scan(ctx)
	if err != nil {
		return 0, err
	}
	return domain.Diff(snap.Files(), listing.Entries).Count(), nil
}
