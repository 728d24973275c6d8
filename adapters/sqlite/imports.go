package sqlite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"

	"jarvis/adapters/datadir"
	"jarvis/adapters/sqlite/imports"
	"jarvis/domain"
)

const (
	importsName     = "imports.zip"
	nextImportsName = "imports.next"
)

// openImports is the archive of imports as this process last checked it. Its file is
// closed by the garbage collector, since a refresh may still be reading one that was replaced.
type openImports struct {
	mu      sync.Mutex
	info    fs.FileInfo
	content *domain.Imports
	damage  error // met by a read since the check
}

// Imports implements ports.Store.
func (s *Store) Imports(slug string) (*domain.Imports, error) {
	f, err := s.folder(slug)
	if err != nil {
		return nil, err
	}
	if err := f.migrate(); err != nil {
		return nil, err
	}
	return f.readImports()
}

func (p *publisher) PutImports(content *domain.Imports) error {
	return p.locked(func() error {
		if err := p.folder.migrate(); err != nil {
			return err
		}
		return p.folder.changeImports(func() error { return p.folder.writeImports(content) })
	})
}

func (f *folder) readImports() (*domain.Imports, error) {
	f.imports.mu.Lock()
	defer f.imports.mu.Unlock()
	path, known := filepath.Join(f.dir, importsName), f.imports.info
	info, err := os.Stat(path)
	if err == nil && os.SameFile(info, known) && info.Size() == known.Size() && info.ModTime().Equal(known.ModTime()) {
		return f.imports.content, f.imports.damage
	}
	f.imports.info, f.imports.content, f.imports.damage = nil, nil, nil
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, unusable(f.dir, err)
	}
	content, err := imports.Read(file)
	if err != nil {
		_ = file.Close()
		if !datadir.IsOurFolder(f.dir) {
			return nil, datadir.Foreign(f.dir)
		} else if errors.Is(err, imports.ErrNewer) {
			return nil, domain.Errorf(domain.Unavailable, "cannot read %s: %w; upgrade jarvis, or set JARVIS_DATA_DIR to another folder", path, err)
		}
		return nil, f.importsDamaged(err)
	}
	for name, imported := range content.Files {
		read := imported.Overlay
		imported.Overlay = func() (*domain.Overlay, error) {
			overlay, err := read()
			if err != nil {
				f.imports.mu.Lock()
				defer f.imports.mu.Unlock()
				if f.imports.content == content {
					f.imports.content, f.imports.damage = nil, f.importsDamaged(err)
				}
			}
			return overlay, err
		}
		content.Files[name] = imported
	}
	f.imports.info, f.imports.content = info, content
	return content, nil
}

func (f *folder) importsDamaged(cause error) error {
	return domain.Errorf(domain.NotIndexed, "the imported SCIP data of %s is damaged (%s: %w)", f.slug, importsName, cause)
}

func (f *folder) forgetImports() {
	f.imports.mu.Lock()
	defer f.imports.mu.Unlock()
	f.imports.info, f.imports.content, f.imports.damage = nil, nil, nil
}

// changeImports runs change while no other process changes the archive. The writer's
// lock is not enough for that, since any reader may migrate a snapshot.
func (f *folder) changeImports(change func() error) error {
	lock, err := lockFile(f.dir, unix.O_DIRECTORY, unix.LOCK_EX)
	if err == nil {
		defer lock.unlock()
		err = change()
	}
	if _, explained := errors.AsType[*domain.Error](err); err == nil || explained {
		return err
	}
	return unusable(f.dir, err)
}

// writeImports replaces the archive by one rename, or removes it for nil.
func (f *folder) writeImports(content *domain.Imports) error {
	path, next := filepath.Join(f.dir, importsName), filepath.Join(f.dir, nextImportsName)
	defer f.forgetImports()
	if content == nil {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	file, err := createAnew(next)
	if err != nil {
		return err
	}
	if err = errors.Join(imports.Write(file, content), file.Sync(), file.Close()); err == nil {
		err = os.Rename(next, path)
	}
	if err != nil {
		_ = os.Remove(next)
		return err
	}
	return syncPath(f.dir)
}
