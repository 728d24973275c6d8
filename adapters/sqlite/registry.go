package sqlite

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/jmoiron/sqlx"

	"jarvis/adapters/datadir"
	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
)

// repoRow is a row of the table repos.
type repoRow struct {
	Slug            string        `db:"slug"`
	Root            string        `db:"root"`
	SCIP            domain.Choice `db:"scip"`
	Languages       string        `db:"languages"`
	Scheme          string        `db:"scheme"`
	Semantic        domain.Choice `db:"semantic"`
	SemanticInclude string        `db:"semantic_include"`
	RunAt           string        `db:"run_at"`
	RunOutcome      string        `db:"run_outcome"`
	RunReason       string        `db:"run_reason"`
	RunRecovery     string        `db:"run_recovery"`
}

const (
	selectRepos = "SELECT * FROM repos ORDER BY slug"
	storeRepo   = `REPLACE INTO repos (slug, root, scip, languages, scheme, semantic, semantic_include,
			run_at, run_outcome, run_reason, run_recovery)
		VALUES (:slug, :root, :scip, :languages, :scheme, :semantic, :semantic_include,
			:run_at, :run_outcome, :run_reason, :run_recovery)`
	deleteRepo = "DELETE FROM repos WHERE slug = ?"
)

// All implements ports.Registry.
func (r *Registry) All(ctx context.Context) (repos []domain.Repo, err error) {
	r.adoption.Do(func() { r.adopt(context.WithoutCancel(ctx)) })
	if listed, ok := r.unchanged(); ok {
		return listed, nil
	}
	err = r.read(ctx, func(tx *sqlx.Tx) (err error) {
		if repos, err = allRepos(tx); err == nil {
			r.listed, r.listedAt = repos, r.revision() // the transaction keeps writers out
		}
		return err
	})
	return repos, err
}

// Register implements ports.Registry. A slug that cannot be a folder's name, or names a folder of the user's, counts as taken.
func (r *Registry) Register(ctx context.Context, root string, slugs []string) (repo domain.Repo, err error) {
	atRoot := func(known domain.Repo) bool { return known.Root == root }
	repos, err := r.All(ctx)
	if err != nil {
		return repo, err
	}
	if i := slices.IndexFunc(repos, atRoot); i >= 0 {
		return repos[i], nil
	}
	err = r.write(ctx, func(tx *sqlx.Tx, repos []domain.Repo) error {
		if i := slices.IndexFunc(repos, atRoot); i >= 0 {
			repo = repos[i]
			return nil
		}
		for _, slug := range slugs {
			if _, err := findRepo(repos, slug); err != nil && usableSlug(slug) && datadir.IsOurFolder(filepath.Join(filepath.Dir(r.path), slug)) {
				repo = domain.Repo{Slug: slug, Root: root}
				_, err := tx.NamedExec(storeRepo, rowOf(repo))
				return err
			}
		}
		return domain.Errorf(domain.Invalid, "no free slug for %s among %q: choose another with --slug", root, slugs)
	})
	return repo, err
}

// Update implements ports.Registry. A change that changes nothing writes nothing.
func (r *Registry) Update(ctx context.Context, slug string, change func(*domain.Repo)) error {
	return r.write(ctx, func(tx *sqlx.Tx, repos []domain.Repo) error {
		repo, err := findRepo(repos, slug)
		if err != nil {
			return err
		}
		before := rowOf(repo)
		change(&repo)
		repo.Slug, repo.Root = before.Slug, before.Root
		if after := rowOf(repo); after != before {
			_, err = tx.NamedExec(storeRepo, after)
		}
		return err
	})
}

// Remove implements ports.Registry.
func (r *Registry) Remove(ctx context.Context, slug string) error {
	return r.write(ctx, func(tx *sqlx.Tx, repos []domain.Repo) error {
		_, err := findRepo(repos, slug)
		if err == nil {
			_, err = tx.Exec(deleteRepo, slug)
		}
		return err
	})
}

func findRepo(repos []domain.Repo, slug string) (domain.Repo, error) {
	for _, repo := range repos {
		if repo.Slug == slug {
			return repo, nil
		}
	}
	return domain.Repo{}, domain.Errorf(domain.NotFound, "no repository is named %q: see `jarvis list`", slug)
}

func allRepos(tx *sqlx.Tx) (repos []domain.Repo, err error) {
	var rows []repoRow
	if err := tx.Select(&rows, selectRepos); err != nil {
		return nil, err
	}
	for _, row := range rows {
		repo, err := row.repo()
		if err != nil {
			return nil, fmt.Errorf("the row of %s: %w: %w", row.Slug, packed.ErrDamaged, err)
		}
		repos = append(repos, repo)
	}
	return repos, nil
}

func rowOf(repo domain.Repo) repoRow {
	o, run := repo.Options, repo.LastRun
	return repoRow{
		Slug: repo.Slug, Root: repo.Root,
		SCIP: o.SCIP, Languages: jsonList(o.Languages), Scheme: o.Scheme,
		Semantic: o.Semantic, SemanticInclude: jsonList(o.SemanticInclude),
		RunAt:      run.At.UTC().Format(time.RFC3339Nano),
		RunOutcome: run.Outcome, RunReason: run.Reason, RunRecovery: run.Recovery,
	}
}

func jsonList(list []string) string {
	text, _ := json.Marshal(list) // strings always marshal
	return string(text)
}

func (row repoRow) repo() (repo domain.Repo, err error) {
	repo = domain.Repo{
		Slug: row.Slug, Root: row.Root,
		Options: domain.RepoOptions{SCIP: row.SCIP, Scheme: row.Scheme, Semantic: row.Semantic},
		LastRun: domain.Run{Outcome: row.RunOutcome, Reason: row.RunReason, Recovery: row.RunRecovery},
	}
	if err := json.Unmarshal([]byte(row.Languages), &repo.Options.Languages); err != nil {
		return repo, err
	}
	if err := json.Unmarshal([]byte(row.SemanticInclude), &repo.Options.SemanticInclude); err != nil {
		return repo, err
	}
	repo.LastRun.At, err = time.Parse(time.RFC3339Nano, row.RunAt)
	return repo, err
}
