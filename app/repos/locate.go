package repos

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
)

// locate finds what a request's `repo` means. The Slug of a checkout that is not registered is empty.
func (r *Service) locate(ctx context.Context, name string) (domain.Repo, error) {
	all, err := r.registry.All(ctx)
	if err != nil {
		return domain.Repo{}, err
	}
	switch {
	case name == "":
		return r.around(all, r.dir(), false)
	case isPath(name):
		return r.around(all, r.absolute(name), true)
	}
	return bySlug(all, name)
}

// UseClientFolders implements Admin.
func (r *Service) UseClientFolders(ctx context.Context, folders []string) (others []string) {
	all, _ := r.registry.All(ctx) // the request that follows meets the same failure
	var roots []string
	dir := r.settings.Dir
	for _, folder := range append([]string{dir}, folders...) {
		if repo, err := r.around(all, folder, false); err == nil && !slices.Contains(roots, repo.Root) {
			if roots = append(roots, repo.Root); len(roots) == 1 {
				dir = folder
			}
		}
	}
	r.clientDir.Store(&dir)
	return roots[min(1, len(roots)):]
}

func bySlug(all []domain.Repo, slug string) (domain.Repo, error) {
	if i := slices.IndexFunc(all, func(repo domain.Repo) bool { return strings.EqualFold(repo.Slug, slug) }); i >= 0 {
		return all[i], nil
	}
	return domain.Repo{}, domain.Errorf(domain.NotIndexed,
		"no repository has the slug %q: give an absolute path in a checkout, or run `jarvis index PATH`%s", domain.Clip(slug, domain.MaxSlug), known(all))
}

// known lists slugs for the end of a message.
func known(all []domain.Repo) string {
	const most = 12
	if len(all) == 0 {
		return ""
	}
	var slugs []string
	for _, repo := range all[:min(len(all), most)] {
		slugs = append(slugs, repo.Slug)
	}
	if len(all) > most {
		slugs = append(slugs, fmt.Sprintf("and %d more in `jarvis list`", len(all)-most))
	}
	return " (indexed: " + strings.Join(slugs, ", ") + ")"
}

// around finds the repository that holds a file or folder: the innermost of the
// registered roots and its git checkout. So a worktree inside another checkout
// is never answered from that one. Outside both it is the enclosing project, or
// else a folder that the request named.
func (r *Service) around(all []domain.Repo, place string, named bool) (domain.Repo, error) {
	// Nearly every request comes from a registered root, and no repository lies further in than that.
	if i := slices.IndexFunc(all, func(repo domain.Repo) bool { return repo.Root == place }); i >= 0 && !r.gone(place) {
		return all[i], nil
	}
	dir, checkout, isFolder, err := r.placeOf(place)
	if err != nil && !named {
		return domain.Repo{}, noCheckout(all, place)
	} else if err != nil {
		return domain.Repo{}, err
	}
	if spelled := r.asRegistered(all, dir); spelled != dir {
		dir = spelled
		if checkout != "" {
			checkout = leading(dir, checkout)
		}
	}
	found := domain.Repo{Root: checkout}
	for _, repo := range all {
		if domain.Within(dir, repo.Root) && len(repo.Root) >= len(found.Root) {
			found = repo
		}
	}
	if found.Root == "" {
		found.Root = r.workspace.Project(dir)
	}
	switch {
	case found.Root != "":
		return found, nil
	case !named:
		return domain.Repo{}, noCheckout(all, dir)
	case !isFolder:
		return domain.Repo{}, domain.Errorf(domain.NotIndexed, "%s is in no checkout: give the folder that should be indexed", place)
	case r.workspace.TooWide(dir):
		return domain.Repo{}, tooWide(dir)
	}
	return domain.Repo{Root: dir}, nil
}

// asRegistered spells the start of a folder's path as the innermost registered root around it does.
func (r *Service) asRegistered(all []domain.Repo, dir string) string {
	spelled, depth := dir, 0
	for _, repo := range all {
		deeper := strings.Count(repo.Root, "/") - depth
		if respelled, within := r.under(repo.Root, dir); within && (deeper > 0 || deeper == 0 && respelled == dir) {
			spelled, depth = respelled, depth+deeper
		}
	}
	return spelled
}

// under reports whether a path is within root, and returns it with root's spelling. A file system
// that ignores case, or how accents are encoded, has several paths for one folder.
func (r *Service) under(root, place string) (string, bool) {
	start := leading(place, root)
	if start == root || strings.EqualFold(r.workspace.Composed(start), r.workspace.Composed(root)) && r.workspace.Same(start, root) {
		return root + place[len(start):], true
	}
	return place, false
}

// leading returns as many of a path's first names as another path has.
func leading(place, other string) string {
	names := strings.Split(place, "/")
	return strings.Join(names[:min(len(names), strings.Count(other, "/")+1)], "/")
}

// placeOf returns the canonical folder of a file or folder, and the root of its
// git checkout, if it has one that may be indexed.
func (r *Service) placeOf(place string) (dir, checkout string, isFolder bool, err error) {
	dir, notFolder := r.workspace.Canonical(place)
	if notFolder == nil {
		place = dir
	}
	checkout, err = r.workspace.Checkout(place)
	if notFolder != nil {
		if err != nil {
			return "", "", false, notFolder
		}
		dir, err = r.workspace.Canonical(path.Dir(place))
	}
	if checkout != "" && r.workspace.TooWide(checkout) {
		checkout = ""
	}
	return dir, checkout, notFolder == nil, err
}

func noCheckout(all []domain.Repo, dir string) error {
	return domain.Errorf(domain.NotIndexed,
		"%w: %s is in no checkout; give `repo` (--repo) a slug or an absolute path, or run `jarvis index` in the folder%s", ErrNoCheckout, dir, known(all))
}

func tooWide(dir string) error {
	return domain.Errorf(domain.Invalid,
		"%s is a home folder or the root of the file system: name a project's folder, or run `jarvis index --force %s` if all of it is meant", dir, dir)
}

// register returns the repository at root, which it adds if need be. Slug may be empty.
func (r *Service) register(ctx context.Context, root, slug string) (domain.Repo, error) {
	if slug == "" {
		return r.registry.Register(ctx, root, domain.Slugs(root))
	}
	if spelled := domain.SlugOf(slug); spelled != "" && !isPath(slug) {
		slug = spelled
	}
	if err := domain.CheckSlug(slug); err != nil {
		return domain.Repo{}, err
	}
	repo, err := r.registry.Register(ctx, root, []string{slug})
	if err == nil && repo.Slug != slug {
		err = domain.Errorf(domain.Invalid, "%s is already indexed as %s: run `jarvis forget %[2]s` first to give it another slug", root, repo.Slug)
	}
	return repo, err
}

// gone reports whether a repository's root is no longer that folder.
func (r *Service) gone(root string) bool {
	now, err := r.workspace.Canonical(root)
	return err != nil || now != root
}

func errGone(id identity) error {
	return domain.Errorf(domain.NotFound, "%s, the checkout of %s, is gone: run `jarvis prune` to drop its index", id.root, id.slug)
}

// otherWorktrees returns the slugs of the other worktrees of a checkout. They only save
// work, so a failure to list them is no failure.
func (r *Service) otherWorktrees(ctx context.Context, root string) []string {
	all, err := r.registry.All(ctx)
	if err != nil || len(all) < 2 {
		return nil
	}
	siblings, _ := r.workspace.Siblings(ctx, root)
	var slugs []string
	for _, repo := range all {
		if slices.Contains(siblings, repo.Root) {
			slugs = append(slugs, repo.Slug)
		}
	}
	return slugs
}
