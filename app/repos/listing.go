package repos

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
)

// Root returns the checkout around the working directory. Outside any the error is ErrNoCheckout.
func (r *Service) Root(ctx context.Context) (string, error) {
	repo, err := r.locate(ctx, "")
	return repo.Root, err
}

// Files lists the checkout around the working directory without indexing it. Only
// the files' entries are set. Outside any checkout the error is ErrNoCheckout.
func (r *Service) Files(ctx context.Context) (root string, files []domain.File, err error) {
	repo, err := r.locate(ctx, "")
	if err != nil {
		return "", nil, err
	}
	listing, err := r.scanOnce(ctx, repo)
	if listing == nil {
		return repo.Root, nil, cmp.Or(err, ctx.Err())
	}
	for _, entry := range listing.Entries {
		files = append(files, domain.File{Entry: entry})
	}
	return repo.Root, files, nil
}

// PathStatus says whether a file or folder is in the index of its repository.
type PathStatus struct {
	Root, Path string
	Omission   *domain.Omission // nil unless a rule leaves it out
	// Listed counts the files at or below Path that belong in the index, and
	// Indexed are those of them that it holds as they are now.
	Listed  int
	Indexed []domain.File
}

// PathStatus looks at a path as the next question would, and changes no index. A
// link in the checkout is not followed, since it is not when files are listed.
func (r *Service) PathStatus(ctx context.Context, place string) (*PathStatus, error) {
	repo, name, err := r.locatePath(ctx, r.absolute(place))
	if err != nil {
		return nil, err
	}
	tree, err := r.workspace.Open(repo.Slug, repo.Root)
	if err != nil {
		return nil, err
	}
	defer func() { _ = tree.Close() }() // it holds only a cache of file times
	s := &PathStatus{Root: repo.Root, Path: name}
	if s.Omission, err = tree.Omission(ctx, name); err != nil || s.Omission != nil {
		return s, err
	}
	listing, err := tree.Scan(ctx)
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(slices.Clone(listing.Entries), func(e domain.Entry) bool { return !domain.Within(e.Path, name) })
	if s.Listed = len(entries); repo.Slug == "" {
		return s, nil
	}
	snap, err := r.indexer.Open(repo.Slug)
	if domain.CodeOf(err) == domain.NotIndexed {
		return s, nil
	} else if err != nil {
		return nil, err
	}
	defer closeRead(snap)
	for _, entry := range entries {
		if file, ok := snap.File(entry.Path); ok && file.Hash == entry.Hash {
			s.Indexed = append(s.Indexed, file)
		}
	}
	return s, nil
}

// locatePath returns the repository to ask about a clean, absolute path, and the path within it. The
// working directory's comes first: from there, a nested clone or a link's target may be out of reach.
func (r *Service) locatePath(ctx context.Context, place string) (repo domain.Repo, name string, err error) {
	if _, err := r.workspace.Checkout(place); err != nil {
		return repo, "", err
	}
	if repo, err = r.locate(ctx, ""); err != nil || !domain.Within(place, repo.Root) {
		if dir, err := r.workspace.Canonical(place); err == nil {
			place = dir
		} else if dir, err := r.workspace.Canonical(path.Dir(place)); err == nil {
			place = path.Join(dir, path.Base(place))
		}
		repo, err = r.locate(ctx, place)
		place, _ = r.under(repo.Root, place)
	}
	if err == nil && !domain.Within(place, repo.Root) {
		err = domain.Errorf(domain.Invalid, "%s is a link into %s: give the path that it leads to", place, repo.Root)
	}
	return repo, path.Clean("./" + strings.TrimPrefix(place, repo.Root)), err
}
