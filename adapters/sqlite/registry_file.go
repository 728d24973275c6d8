package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/jmoiron/sqlx"
	"golang.org/x/sys/unix"

	"jarvis/adapters/datadir"
	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
)

// migrations[n] takes the registry from version n to n+1. They are only ever added to.
var migrations = []string{
	`CREATE TABLE repos (
		slug             TEXT PRIMARY KEY,
		root             TEXT NOT NULL UNIQUE,
		scip             INTEGER NOT NULL,
		languages        TEXT NOT NULL,
		scheme           TEXT NOT NULL,
		semantic         INTEGER NOT NULL,
		semantic_include TEXT NOT NULL,
		run_at           TEXT NOT NULL,
		run_outcome      TEXT NOT NULL,
		run_reason       TEXT NOT NULL,
		run_recovery     TEXT NOT NULL
	) STRICT`,
	`CREATE TABLE summaries (
		content BLOB PRIMARY KEY,
		summary TEXT NOT NULL
	) STRICT, WITHOUT ROWID`,
	`CREATE TABLE adopted (slug TEXT NOT NULL, root TEXT NOT NULL, PRIMARY KEY (slug, root)) STRICT, WITHOUT ROWID`,
}

const (
	// With a rollback journal, unlike a write-ahead log, a reader makes no files.
	registryQuery = "mode=rw&_txlock=immediate&_pragma=busy_timeout(30000)"
	journalSuffix = "-journal"
	damagedSuffix = ".damaged-"
)

var errOutdated = errors.New("the registry needs migrating")

// Registry is the ports.Registry on disk. A registry that cannot be read is
// renamed and begun anew, with a warning on stderr; one from a newer
// jarvis is left alone and refused.
type Registry struct {
	path     string
	warnings io.Writer
	adoption sync.Once

	mu sync.Mutex // held for a whole transaction
	db *sqlx.DB
	// The file that db has open. It stays open as long as db, since closing any
	// descriptor of a file drops the process's SQLite locks on it.
	file     *os.File
	identity fs.FileInfo
	listed   []domain.Repo // as of listedAt
	listedAt revision
}

// revision tells the states of one registry file apart. The zero value is none.
type revision struct {
	counter  [4]byte // SQLite's own, which each commit raises
	modified int64
}

// changeCounterOffset is where SQLite's file format has that counter.
const changeCounterOffset = 24

// NewRegistry returns the registry of a data directory. Its file is made by the first change.
func NewRegistry(dataDir string) *Registry {
	return &Registry{path: filepath.Join(reposDir(dataDir), registryName), warnings: os.Stderr}
}

// Close releases the connection.
func (r *Registry) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.disconnect()
}

// read runs query on one state of the registry, or not at all when it is empty.
func (r *Registry) read(ctx context.Context, query func(*sqlx.Tx) error) error {
	err := r.transact(ctx, true, func(tx *sqlx.Tx, version int) error {
		switch version {
		case 0:
			return nil
		case len(migrations):
			return query(tx)
		}
		return errOutdated
	})
	if errors.Is(err, errOutdated) {
		return r.write(ctx, func(tx *sqlx.Tx, _ []domain.Repo) error { return query(tx) })
	}
	return err
}

// write runs change with the repositories, while no other process can change them.
func (r *Registry) write(ctx context.Context, change func(*sqlx.Tx, []domain.Repo) error) error {
	return r.transact(ctx, false, func(tx *sqlx.Tx, version int) error {
		if version == 0 {
			if err := r.claim(tx); err != nil {
				return err
			}
		}
		for ; version < len(migrations); version++ {
			if _, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", migrations[version], version+1)); err != nil {
				return err
			}
		}
		repos, err := allRepos(tx)
		if err != nil {
			return err
		}
		return change(tx, repos)
	})
}

// claim refuses a database with no version that another program has filled. It closes the folders of a new registry to other users.
func (r *Registry) claim(tx *sqlx.Tx) error {
	var tables int
	if err := tx.Get(&tables, "SELECT count(*) FROM sqlite_schema"); err != nil {
		return err
	} else if tables > 0 {
		return datadir.Foreign(r.path)
	}
	datadir.MakePrivate(filepath.Dir(r.path))
	datadir.Protect(r.dataDir())
	return nil
}

func (r *Registry) dataDir() string { return filepath.Dir(filepath.Dir(r.path)) }

func (r *Registry) transact(ctx context.Context, readOnly bool, work func(tx *sqlx.Tx, version int) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.attempt(ctx, readOnly, work)
	if isDamage(err) {
		if err = r.setAside(err); err == nil {
			err = r.attempt(ctx, readOnly, work)
		}
	}
	if _, explained := errors.AsType[*domain.Error](err); err == nil || explained {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return unusable(r.path, err)
}

func (r *Registry) attempt(ctx context.Context, readOnly bool, work func(tx *sqlx.Tx, version int) error) error {
	if err := r.connect(!readOnly); readOnly && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	tx, err := r.db.BeginTxx(ctx, &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var version int
	switch err := tx.Get(&version, "PRAGMA user_version"); {
	case err != nil:
		return err
	case version < 0:
		return packed.ErrDamaged
	case version > len(migrations):
		return domain.Errorf(domain.Unavailable,
			"%s has version %d, and this jarvis knows only up to %d: upgrade jarvis, or set JARVIS_DATA_DIR to another folder",
			r.path, version, len(migrations))
	}
	if err := work(tx, version); err != nil {
		return err
	}
	return tx.Commit()
}

// connect makes r.db a pool on the file that has the registry's name now, which
// another process may have replaced.
func (r *Registry) connect(create bool) (err error) {
	if named, _ := os.Stat(r.path); r.db != nil && os.SameFile(named, r.identity) {
		return nil
	}
	_ = r.disconnect()
	flags := os.O_RDONLY
	if create {
		if _, missing := os.Lstat(r.path); missing != nil {
			if err := datadir.CheckRepos(r.dataDir()); err != nil {
				return err
			}
		}
		if err := os.MkdirAll(filepath.Dir(r.path), folderMode); err != nil {
			return err
		}
		flags |= os.O_CREATE
	}
	if r.file, err = os.OpenFile(r.path, flags, fileMode); err != nil {
		return err
	}
	if r.identity, err = r.file.Stat(); err == nil {
		r.db, err = openDatabase(r.path, registryQuery, 1)
	}
	return err
}

func (r *Registry) disconnect() (err error) {
	if r.db != nil {
		err = r.db.Close()
	}
	if r.file != nil {
		err = errors.Join(err, r.file.Close())
	}
	r.db, r.file, r.listedAt = nil, nil, revision{}
	return err
}

// revision returns the state of the open file, if that is still the registry.
func (r *Registry) revision() (now revision) {
	named, _ := os.Stat(r.path)
	if r.file == nil || !os.SameFile(named, r.identity) {
		return revision{}
	}
	if _, err := r.file.ReadAt(now.counter[:], changeCounterOffset); err != nil {
		return revision{}
	}
	now.modified = named.ModTime().UnixNano()
	return now
}

// unchanged returns the repositories as last listed, if no process has committed
// since. Every request asks, and this costs it a small part of a transaction.
func (r *Registry) unchanged() ([]domain.Repo, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.listed, r.listedAt != revision{} && r.listedAt == r.revision()
}

// setAside renames the file that was found damaged, unless another process has done so.
func (r *Registry) setAside(cause error) error {
	_ = r.disconnect()
	if err := datadir.CheckRepos(r.dataDir()); err != nil {
		return err
	}
	lock, err := lockFile(filepath.Dir(r.path), unix.O_DIRECTORY, unix.LOCK_EX)
	if err != nil {
		return err
	}
	defer lock.unlock()
	if named, _ := os.Stat(r.path); !os.SameFile(named, r.identity) {
		return nil
	}
	aside := r.path + damagedSuffix + time.Now().UTC().Format("20060102T150405.000000")
	_ = os.Rename(r.path+journalSuffix, aside+journalSuffix) // there is one only after a crash
	if err := os.Rename(r.path, aside); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(r.warnings, "warning: the list of repositories was damaged (%v) and starts anew; the old one is kept as %s. "+
		"Run `jarvis index` in each repository, with the options that it had.\n", cause, aside)
	return nil
}
