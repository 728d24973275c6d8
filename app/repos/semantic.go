package repos

import (
	"context"
	"fmt"
	"slices"

	"jarvis/domain"
	"jarvis/ports"
)

// chooseSemantic remembers whether a repository is embedded.
func (r *Service) chooseSemantic(ctx context.Context, repo domain.Repo, choice domain.Choice) error {
	if choice == domain.Unset || choice == repo.Options.Semantic {
		return nil
	}
	return r.registry.Update(ctx, repo.Slug, func(repo *domain.Repo) {
		if repo.Options.Semantic = choice; choice == domain.Off {
			repo.Options.SemanticInclude = nil
		}
	})
}

// includeSemantic remembers the request's paths, which have to be in the index. To name one is to ask for embeddings.
func (t *task) includeSemantic(ctx context.Context, snap ports.Snapshot) error {
	if len(t.SemanticInclude) == 0 {
		return nil
	}
	var paths []string
	for _, given := range t.SemanticInclude {
		name, err := t.open.repos.root(t.open.root).Relative(given, snap.Files())
		if err != nil {
			return err
		}
		if given == "" || !slices.ContainsFunc(snap.Files(), func(f domain.File) bool { return domain.Within(f.Path, name) }) {
			return domain.Errorf(domain.Invalid,
				"cannot embed %q: no file of the index is there; give a path from %s, or see `jarvis status` for what is skipped", given, t.open.root)
		}
		paths = append(paths, name)
	}
	return t.open.repos.registry.Update(ctx, t.open.slug, func(repo *domain.Repo) {
		repo.Options.Semantic, repo.Options.SemanticInclude = domain.On, paths
	})
}

// semantic says how far questions in plain words have the embeddings that were asked for.
func (r *Service) semantic(repo domain.Repo, files []domain.File) Capability {
	recipe, err := r.indexer.Recipe(repo.Options, files)
	if err != nil {
		return Capability{Available: true, Reason: "ranked without embeddings: " + err.Error()}
	}
	lacking := 0
	for _, file := range files {
		if recipe != nil && !recipe.Made(file) {
			lacking++
		}
	}
	if lacking > 0 {
		return Capability{Available: true, Reason: fmt.Sprintf("%d of %d files have no vectors of the present model; run `jarvis index`", lacking, len(files))}
	}
	return Capability{Available: true}
}
