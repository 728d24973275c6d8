package sqlite

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"jarvis/adapters/datadir"
	"jarvis/domain"
	"jarvis/domain/stack"
	"jarvis/ports"
)

// folder is what this process knows of one repository's folder.
type folder struct {
	slug, dir string
	cache     *cache
	cleanedUp sync.Once // of what crashes left behind
	imports   openImports

	// mu guards the fields below, and each layer's lease and list of files. It is
	// never held while a layer is written, synced or removed.
	mu     sync.Mutex
	live   *state                    // as last read; it holds no lease
	layers map[domain.LayerID]*layer // those of live, and those that are leased
	lastID domain.LayerID
}

// state is one published head, shared by the snapshots that are opened on it.
type state struct {
	header      header
	publication domain.Publication
	layers      []*layer

	// These are set by the first lease.
	tables    stack.Stack
	files     func() []domain.File
	described func() []ports.Layer
}

// leaseLive leases the layers of the live snapshot. One may be removed between
// the reading of `current` and its lease; `current` has then moved on, and is read again.
func (f *folder) leaseLive() (*state, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var (
		tried   *state
		failure error
	)
	for {
		if err := f.refresh(); err != nil {
			return nil, err
		}
		if f.live == tried {
			return nil, failure
		}
		tried = f.live
		if failure = f.lease(tried.layers); failure != nil {
			continue
		}
		if failure = tried.load(); failure == nil {
			return tried, nil
		}
		f.endLeases(tried.layers)
	}
}

// load checks the files of leased layers, and reads the tables that are not in memory yet.
func (s *state) load() error {
	for _, l := range s.layers {
		if err := l.check(); err != nil {
			return err
		}
	}
	if s.tables != nil {
		return nil
	}
	tables := make(stack.Stack, len(s.layers))
	for i, l := range s.layers {
		if err := l.load(); err != nil {
			return err
		}
		tables[i] = l.table
	}
	s.tables, s.files = tables, sync.OnceValue(tables.Files)
	s.described = sync.OnceValue(func() []ports.Layer {
		described := make([]ports.Layer, len(s.layers))
		for i, l := range s.layers {
			described[i] = l.described()
		}
		return described
	})
	return nil
}

// refresh brings f.live up to date with `current`. The caller holds f.mu.
func (f *folder) refresh() error {
	var known *header
	if f.live != nil {
		known = &f.live.header
	}
	h, head, err := f.readCurrent(known)
	if domain.CodeOf(err) == domain.NotIndexed {
		f.setLive(nil)
	}
	if head == nil {
		return err
	}
	live := &state{header: h, publication: head.Publication}
	for _, listed := range head.Layers {
		l := f.layers[listed.ID]
		if l == nil {
			l = f.addLayer(listed.ID)
			l.files = listed.Files
			l.sealed.Store(true)
		}
		live.layers = append(live.layers, l)
	}
	f.setLive(live)
	return nil
}

// setLive also lets go of the layers that have no use left. The caller holds f.mu.
func (f *folder) setLive(live *state) {
	f.live = live
	for id, l := range f.layers {
		if l.users == 0 && !f.isLive(id) {
			delete(f.layers, id)
			l.disconnect()
		}
	}
}

func (f *folder) forgetLive() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.setLive(nil)
}

func (f *folder) isLive(id domain.LayerID) bool {
	return f.live != nil && slices.ContainsFunc(f.live.layers, func(l *layer) bool { return l.id == id })
}

// newLayer makes and leases an empty layer. Ids count microseconds, so none is
// used again even after the folder has been erased, and the lease file claims one.
// Each attempt takes a new id: a sweep that got in before the lock goes on to
// remove every file of the old one.
func (f *folder) newLayer() (*layer, error) {
	if !datadir.IsOurFolder(f.dir) {
		return nil, datadir.Foreign(f.dir)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	lock, err := lockIn(f.dir, func() (fileLock, error) {
		f.lastID = max(f.lastID+1, domain.LayerID(time.Now().UnixMicro()))
		return lockFile(f.leasePath(f.lastID), unix.O_CREAT|unix.O_EXCL, unix.LOCK_SH)
	})
	if err != nil {
		return nil, unusable(f.dir, err)
	}
	l := f.addLayer(f.lastID)
	l.lease, l.users = lock, 1
	return l, nil
}

// lease keeps all of the layers from being removed, or none. The caller holds f.mu.
func (f *folder) lease(layers []*layer) error {
	for i, l := range layers {
		if l.users == 0 {
			lock, err := lockFile(f.leasePath(l.id), 0, unix.LOCK_SH)
			if err != nil {
				f.endLeases(layers[:i])
				return l.explain(err)
			}
			l.lease = lock
		}
		l.users++
	}
	return nil
}

// endLeases undoes lease. The caller holds f.mu.
func (f *folder) endLeases(layers []*layer) {
	for _, l := range layers {
		if l.users--; l.users == 0 {
			l.lease.unlock()
		}
	}
}

// share takes a further lease on the layers of a snapshot that is open.
func share(base ports.Snapshot) ([]*layer, error) {
	snap, ok := base.(*snapshot)
	if !ok || snap.closed.Load() {
		return nil, errForeignSnapshot
	}
	snap.folder.mu.Lock()
	defer snap.folder.mu.Unlock()
	return slices.Clone(snap.layers), snap.folder.lease(snap.layers)
}

// release ends leases, and removes the layers of which this was the last use.
func (f *folder) release(layers []*layer) {
	f.mu.Lock()
	f.endLeases(layers)
	if !slices.ContainsFunc(layers, func(l *layer) bool { return l.users == 0 }) {
		f.mu.Unlock()
		return // the last holder clears up
	}
	_ = f.refresh() // removal reads `current` again, and goes no further if it cannot
	f.setLive(f.live)
	var unused []domain.LayerID
	for _, l := range layers {
		if f.layers[l.id] == nil {
			unused = append(unused, l.id)
		}
	}
	f.mu.Unlock()
	f.remove(unused)
}
