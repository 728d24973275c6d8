package sqlite

import (
	"database/sql"
	"errors"
	"net/url"
	"time"

	"github.com/jmoiron/sqlx"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
)

// idleTime is how long connections outlast their last use. An
// open connection would keep the disk space of a layer that has been removed.
const idleTime = 20 * time.Second

// openDatabase returns a pool on a file. It connects when it is first used.
func openDatabase(path, query string, connections int) (*sqlx.DB, error) {
	db, err := sqlx.Open("sqlite", databaseURI(path, query))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	db.SetConnMaxIdleTime(idleTime)
	return db, nil
}

// databaseURI escapes the path, which may hold "?", "#" or "%". SQLite heeds the query only after "file:".
func databaseURI(path, query string) string {
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()
}

// primaryCode returns SQLite's result code in an error, or 0.
func primaryCode(err error) int {
	if e, ok := errors.AsType[*driver.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// isDamage tells a file that is not what was written from a passing failure,
// such as a lack of descriptors. Our statements are fixed, so SQLite's generic
// error means that the schema is not ours.
func isDamage(err error) bool {
	switch primaryCode(err) {
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB, codes.SQLITE_ERROR:
		return true
	}
	return errors.Is(err, packed.ErrDamaged) || errors.Is(err, sql.ErrNoRows)
}

// unusable explains a failure of the disk under dir.
func unusable(dir string, err error) error {
	return domain.Errorf(domain.Unavailable,
		"cannot use %s: %w; check its free space and permissions, or set JARVIS_DATA_DIR to another folder", dir, err)
}
