package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sys/unix"

	"jarvis/adapters/datadir"
	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
	"jarvis/ports"
)

// Writers contend for lockName. The winner also locks writingName, which is the
// one that Locked probes, so that a probe never makes a writer give up.
const (
	lockName    = "lock"
	writingName = "writing"

	firstPause   = time.Millisecond
	longestPause = 16 * time.Millisecond
)

type publisher struct {
	folder        *folder
	lock, writing fileLock

	mu       sync.Mutex
	adopted  []*layer
	erased   bool
	unlocked bool
}

// Lock implements ports.Store. It polls, because a waiting flock cannot be called off.
func (s *Store) Lock(ctx context.Context, slug string) (ports.Publisher, error) {
	f, err := s.folder(slug)
	if err != nil {
		return nil, err
	}
	if !datadir.IsOurFolder(f.dir) {
		return foreignFolder{datadir.Foreign(f.dir)}, nil
	}
	s.upgraded.Do(s.dropFormat6)
	datadir.MakePrivate(f.dir)
	p := &publisher{folder: f}
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		if err := p.tryLock(); err == nil {
			return p, nil
		} else if !errors.Is(err, errHeld) {
			return nil, unusable(f.dir, err)
		}
		select {
		case <-ctx.Done():
			return nil, domain.Errorf(domain.Indexing,
				"another jarvis is writing the index of %s (it holds %s): try again when it has finished: %w",
				slug, filepath.Join(f.dir, lockName), ctx.Err())
		case <-time.After(pause):
		}
	}
}

// foreignFolder is the publisher of a repository whose folder holds the user's files.
// It stores nothing, and so has nothing to erase: the repository can still be forgotten.
type foreignFolder struct{ refusal error }

func (p foreignFolder) Publish([]domain.LayerID, domain.Publication) error { return p.refusal }
func (p foreignFolder) Adopt(ports.Snapshot) ([]domain.LayerID, error)     { return nil, p.refusal }
func (p foreignFolder) PutImports(*domain.Imports) error                   { return p.refusal }
func (foreignFolder) Erase() error                                         { return nil }
func (foreignFolder) Unlock() error                                        { return nil }

func (p *publisher) tryLock() (err error) {
	if p.lock, err = lockNewFile(filepath.Join(p.folder.dir, lockName), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		return err
	}
	if p.writing, err = lockNewFile(filepath.Join(p.folder.dir, writingName), unix.LOCK_EX); err != nil {
		p.lock.unlock()
	}
	return err
}

// Locked implements ports.Store.
func (s *Store) Locked(slug string) bool {
	f, err := s.folder(slug)
	if err != nil {
		return false
	}
	probe, err := lockFile(filepath.Join(f.dir, writingName), 0, unix.LOCK_SH|unix.LOCK_NB)
	if err == nil {
		probe.unlock()
	}
	return errors.Is(err, errHeld)
}

// Reserve implements ports.Store.
func (s *Store) Reserve(chore string) (release func(), ok bool) {
	path := filepath.Join(s.dir, choresFolder, fmt.Sprintf("%016x", xxhash.Sum64String(chore)))
	lock, err := lockNewFile(path, unix.LOCK_EX|unix.LOCK_NB)
	if err != nil {
		return nil, false
	}
	return sync.OnceFunc(func() {
		_ = os.Remove(path)
		lock.unlock()
	}), true
}

// locked runs change while the right to publish is held.
func (p *publisher) locked(change func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unlocked {
		return errors.New("the writer's lock has been given up")
	}
	return change()
}

func (p *publisher) Publish(ids []domain.LayerID, publication domain.Publication) error {
	return p.locked(func() error {
		f := p.folder
		if err := f.migrate(); err != nil {
			return err
		}
		layers, err := f.leaseSealed(ids)
		if err != nil {
			return err
		}
		defer f.release(layers)
		head := packed.Head{Publication: publication}
		if head.Layers, err = f.inventory(layers); err != nil {
			return err
		}
		if err := f.writeCurrent(head); err != nil {
			return err
		}
		p.erased = false
		f.sweep(ids)
		return nil
	})
}

// leaseSealed leases layers that are live, or that this process has open.
func (f *folder) leaseSealed(ids []domain.LayerID) ([]*layer, error) {
	if len(ids) == 0 {
		return nil, errors.New("a snapshot needs a layer")
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	_ = f.refresh() // a head that cannot be read is about to be replaced
	layers := make([]*layer, len(ids))
	for i, id := range ids {
		if layers[i] = f.layers[id]; layers[i] == nil || !layers[i].sealed.Load() {
			return nil, fmt.Errorf("layer %d of %s is not sealed, or is gone", id, f.slug)
		}
	}
	return layers, f.lease(layers)
}

func (p *publisher) Adopt(from ports.Snapshot) (ids []domain.LayerID, err error) {
	snap, ok := from.(*snapshot)
	if !ok || snap.closed.Load() {
		return nil, errForeignSnapshot
	}
	err = p.locked(func() error {
		for _, source := range snap.layers {
			l, err := p.folder.newLayer()
			if err != nil {
				return err
			}
			p.adopted = append(p.adopted, l)
			if err := l.mirror(source); err != nil {
				return unusable(p.folder.dir, err)
			}
			ids = append(ids, l.id)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

// mirror makes a new layer the same as another, on disk and in memory.
func (l *layer) mirror(source *layer) error {
	for _, file := range source.files {
		from, to := source.pathPrefix+file.Suffix, l.pathPrefix+file.Suffix
		if os.Link(from, to) != nil {
			if err := copyFile(from, to); err != nil {
				return err
			}
		}
	}
	l.content, l.files, l.table, l.sharding = source.content, source.files, source.table, source.sharding
	l.sealed.Store(true)
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), syncPath(to))
}

func (p *publisher) Erase() error {
	return p.locked(func() error {
		f := p.folder
		if err := os.Remove(filepath.Join(f.dir, currentName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return unusable(f.dir, err)
		}
		p.erased = true
		f.forgetLive()
		f.forgetImports()
		f.sweep(nil)
		_, others, err := f.list()
		for _, name := range others {
			if name != lockName && name != writingName {
				err = errors.Join(err, os.Remove(filepath.Join(f.dir, name)))
			}
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return unusable(f.dir, err)
		}
		return nil
	})
}

func (p *publisher) Unlock() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unlocked {
		return nil
	}
	p.unlocked = true
	if len(p.adopted) > 0 {
		p.folder.release(p.adopted)
	}
	if p.erased {
		// A waiting writer finds that its file is gone, and makes the folder anew.
		for _, name := range []string{writingName, lockName} {
			_ = os.Remove(filepath.Join(p.folder.dir, name))
		}
		_ = unix.Rmdir(p.folder.dir) // this fails if anything is left
	}
	p.writing.unlock()
	p.lock.unlock()
	return nil
}
