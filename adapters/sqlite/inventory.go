package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"jarvis/adapters/datadir"
	"jarvis/adapters/sqlite/packed"
)

var (
	errFoundBefore = errors.New("an earlier read failed its check")
	errAltered     = errors.New("its content has changed")
)

// inventory lists the files of leased layers. Those of a layer are fixed when it is first published.
func (f *folder) inventory(layers []*layer) ([]packed.Layer, error) {
	byLayer, _, err := f.list()
	if err != nil {
		return nil, unusable(f.dir, err)
	}
	listed := make([]packed.Layer, len(layers))
	for i, l := range layers {
		files, err := l.checkedFiles()
		if err != nil {
			return nil, err
		}
		if files == nil {
			if files, err = l.measure(byLayer[l.id]); err != nil {
				return nil, l.explain(err)
			}
			f.mu.Lock()
			l.files = files
			f.mu.Unlock()
		}
		listed[i] = packed.Layer{ID: l.id, Files: files}
	}
	return listed, nil
}

func (l *layer) checkedFiles() ([]packed.File, error) {
	l.folder.mu.Lock()
	defer l.folder.mu.Unlock()
	if l.files == nil {
		return nil, nil
	}
	return l.files, l.check()
}

// measure returns the layer's database, and the other files that have its path prefix among names.
func (l *layer) measure(names []string) ([]packed.File, error) {
	files := []packed.File{{Suffix: databaseSuffix}}
	for _, name := range names {
		if suffix, ok := strings.CutPrefix(name, filepath.Base(l.pathPrefix)); ok && suffix != databaseSuffix {
			files = append(files, packed.File{Suffix: suffix})
		}
	}
	for i := range files {
		file := &files[i]
		datadir.MakePrivate(l.pathPrefix + file.Suffix) // SQLite makes files that all can read
		info, err := os.Stat(l.pathPrefix + file.Suffix)
		if err != nil {
			return nil, err
		}
		file.Size, file.Modified = info.Size(), info.ModTime().UnixNano()
		if file.Digest, err = digest(l.pathPrefix + file.Suffix); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// check finds what is wrong with a leased layer. It reads only the files that
// were written to since they were published. The caller holds the folder's lock.
func (l *layer) check() error {
	if l.corrupt.Load() || l.lease.size > 0 {
		return l.folder.damaged(filepath.Base(l.pathPrefix), errFoundBefore)
	}
	for _, file := range l.files {
		path := l.pathPrefix + file.Suffix
		info, err := os.Stat(path)
		if err != nil {
			return l.explain(err)
		}
		if info.Size() != file.Size {
			return l.folder.damaged(info.Name(), fmt.Errorf("%d bytes in place of %d", info.Size(), file.Size))
		}
		modified := info.ModTime().UnixNano()
		if cleared, ok := l.cleared[file.Suffix]; modified == file.Modified || ok && modified == cleared {
			continue
		}
		if found, err := digest(path); err != nil {
			return l.explain(err)
		} else if found != file.Digest {
			return l.folder.damaged(info.Name(), errAltered)
		}
		// It was only copied or touched. With its time put back no process need read
		// it again; where that fails, at least this one need not.
		_ = os.Chtimes(path, time.Time{}, time.Unix(0, file.Modified))
		if l.cleared == nil {
			l.cleared = map[string]int64{}
		}
		l.cleared[file.Suffix] = modified
	}
	return nil
}

// verify finds the damage that check cannot: that which has kept a file's size and time.
func (l *layer) verify(ctx context.Context) error {
	for _, file := range l.files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if found, err := digest(l.pathPrefix + file.Suffix); err != nil {
			return l.explain(err)
		} else if found != file.Digest {
			l.markCorrupt(file.Suffix)
			return l.folder.damaged(filepath.Base(l.pathPrefix)+file.Suffix, errAltered)
		}
	}
	return nil
}

// markCorrupt makes the damage in one of the layer's files known to every next Open: by a mark in
// the lease file, and by a new time on the file itself, which other worktrees may have linked.
func (l *layer) markCorrupt(suffix string) {
	l.corrupt.Store(true)
	_ = os.Truncate(l.folder.leasePath(l.id), 1)
	_ = os.Chtimes(l.pathPrefix+suffix, time.Time{}, time.Now().Add(-time.Hour)) // the present may be within a tick of its writing
}

func digest(path string) (uint64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	sum := xxhash.New()
	_, err = io.Copy(sum, file)
	return sum.Sum64(), err
}
