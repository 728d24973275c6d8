package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"

	"jarvis/domain"
)

// pythonRepo is a repository in the registry of the Python jarvis, which lies at the top of the data directory.
type pythonRepo struct {
	Slug string `db:"slug"`
	Root string `db:"root"`
}

// adopt registers the Python jarvis's repositories under their slugs. It takes
// each only once, so that one that was forgotten stays so.
func (r *Registry) adopt(ctx context.Context) {
	file := filepath.Join(r.dataDir(), registryName)
	if _, err := os.Stat(file); err != nil {
		return
	}
	found, err := pythonRepos(ctx, file)
	if err == nil {
		err = r.read(ctx, func(tx *sqlx.Tx) error {
			var taken []pythonRepo
			err := tx.Select(&taken, "SELECT slug, root FROM adopted")
			found = slices.DeleteFunc(found, func(h pythonRepo) bool { return slices.Contains(taken, h) })
			return err
		})
	}
	if err == nil && len(found) > 0 {
		err = r.write(ctx, func(tx *sqlx.Tx, repos []domain.Repo) error { return r.takeIn(tx, repos, found) })
	}
	if err != nil {
		_, _ = fmt.Fprintf(r.warnings, "warning: the slugs in %s are not adopted: %v; remove that file if the Python jarvis is no longer used\n", file, err)
	}
}

func (r *Registry) takeIn(tx *sqlx.Tx, repos []domain.Repo, found []pythonRepo) error {
	for _, h := range found {
		if _, err := tx.NamedExec("REPLACE INTO adopted VALUES (:slug, :root)", h); err != nil {
			return err
		}
		problem := domain.CheckSlug(h.Slug)
		if at := slices.IndexFunc(repos, func(repo domain.Repo) bool { return repo.Slug == h.Slug || repo.Root == h.Root }); at >= 0 {
			if repos[at].Slug == h.Slug && repos[at].Root == h.Root {
				continue
			}
			problem = fmt.Errorf("%s is registered as %s", repos[at].Root, repos[at].Slug)
		}
		if problem != nil {
			_, _ = fmt.Fprintf(r.warnings, "warning: the Python jarvis's slug %q for %s is not adopted: %v\n", h.Slug, h.Root, problem)
			continue
		}
		repos = append(repos, domain.Repo{Slug: h.Slug, Root: h.Root, LastRun: domain.Run{Outcome: domain.RunAdopted}})
		if _, err := tx.NamedExec(storeRepo, rowOf(repos[len(repos)-1])); err != nil {
			return err
		}
	}
	return nil
}

// pythonRepos reads the repositories whose folders exist, but for a home folder and those above it.
func pythonRepos(ctx context.Context, file string) (found []pythonRepo, err error) {
	// Even a reader makes the files of a write-ahead log, unless it is told that there can be none.
	query := "mode=ro&immutable=1"
	if log, err := os.Stat(file + "-wal"); err == nil && log.Size() > 0 {
		query = "mode=ro&_pragma=busy_timeout(2000)"
	}
	db, err := openDatabase(file, query, 1)
	if err != nil {
		return nil, err
	}
	var rows []pythonRepo
	err = db.SelectContext(ctx, &rows, "SELECT lower(slug) AS slug, path AS root FROM repos WHERE slug NOTNULL AND path NOTNULL ORDER BY 1")
	home, _ := filepath.EvalSymlinks(os.Getenv("HOME"))
	for _, row := range rows {
		root, _ := filepath.EvalSymlinks(row.Root)
		if info, err := os.Stat(root); err == nil && info.IsDir() && filepath.IsAbs(root) && root != "/" && !strings.HasPrefix(home+"/", root+"/") {
			found = append(found, pythonRepo{row.Slug, root})
		}
	}
	return found, errors.Join(err, db.Close())
}
