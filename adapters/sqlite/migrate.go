package sqlite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jmoiron/sqlx"

	"jarvis/adapters/datadir"
	"jarvis/adapters/sqlite/format6"
	"jarvis/domain"
)

// dropFormat6 removes every repository's snapshot in format 6, which may hold secrets, and keeps
// its imported data. One that is being written, or cannot be migrated, is left for the next process.
func (s *Store) dropFormat6() {
	entries, _ := os.ReadDir(s.dir) // whoever writes there meets the error
	for _, entry := range entries {
		if f, err := s.folder(entry.Name()); err == nil && entry.IsDir() && f.format6Head() != nil && datadir.IsOurFolder(f.dir) {
			if p := (&publisher{folder: f}); p.tryLock() == nil {
				if f.migrate() == nil {
					f.sweep(nil)
				}
				_ = p.Unlock() // never fails
			}
		}
	}
}

// migrate moves the imported data of a snapshot in format 6 into the archive of imports.
// It then removes `current`, until which no layer of that snapshot is swept away.
func (f *folder) migrate() error {
	if f.format6Head() == nil || !datadir.IsOurFolder(f.dir) {
		return nil
	}
	return f.changeImports(func() error {
		head := f.format6Head() // another process may have been first
		if head == nil {
			return nil
		}
		layers := format6Layers{dir: f.dir, open: map[int64]*sqlx.DB{}}
		defer layers.close()
		found, err := format6.Imports(head, layers.blob)
		switch {
		case errors.Is(err, format6.ErrDamaged):
			return nil
		case err != nil:
			return err
		case found == nil:
			return os.Remove(filepath.Join(f.dir, currentName))
		}
		earlier, err := f.readImports()
		if err != nil && domain.CodeOf(err) != domain.NotIndexed {
			return err
		}
		if err := f.writeImports(earlier.With(found)); err != nil {
			return err
		}
		return os.Remove(filepath.Join(f.dir, currentName))
	})
}

// format6Head returns the head in `current` if that is in format 6, and else nil.
func (f *folder) format6Head() []byte {
	file, err := os.Open(filepath.Join(f.dir, currentName))
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	var h header
	if _, err := io.ReadFull(file, h[:]); err != nil || binary.LittleEndian.Uint16(h[len(currentMagic):]) != format6.Version {
		return nil
	}
	head, _ := io.ReadAll(file) // a short read fails the head's checksum
	return head
}

// format6Layers reads the databases of a snapshot in format 6.
type format6Layers struct {
	dir  string
	open map[int64]*sqlx.DB
}

func (l format6Layers) blob(layer, id int64) (blob []byte, err error) {
	path := filepath.Join(l.dir, fmt.Sprintf("index-%d.db", layer))
	if l.open[layer] == nil {
		db, err := openDatabase(path, readQuery, 1)
		if err != nil {
			return nil, err
		}
		l.open[layer] = db
	}
	if err = l.open[layer].Get(&blob, "SELECT data FROM blobs WHERE id = ?", id); err != nil {
		if _, gone := os.Stat(path); isDamage(err) || errors.Is(gone, fs.ErrNotExist) {
			return nil, format6.ErrDamaged
		}
	}
	return blob, err
}

func (l format6Layers) close() {
	for _, db := range l.open {
		_ = db.Close()
	}
}
