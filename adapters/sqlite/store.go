// Package sqlite keeps snapshots and the registry in the data directory:
//
//	repos/registry.db            the repositories
//	repos/+chores/               one locked file for each chore that a process has reserved
//	repos/<slug>/current         the live snapshot's layers, their files' digests, and its publication
//	repos/<slug>/index-<n>.db    a layer: one table of packed blobs, never changed once sealed
//	repos/<slug>/index-<n>.*     the layer's text index, which another adapter writes
//	repos/<slug>/imports.zip     the SCIP data that the user imported; all else in the folder can be rebuilt
//	repos/<slug>/lease-<n>       empty; locked, shared, by whoever reads or drafts the layer
//	repos/<slug>/lock, writing   locked by the one writer
//
// Processes agree through flock alone, so nothing outlives a crash but files that
// the next process removes. A layer is removed by whoever finds that `current`
// does not name it and that nobody has its lease: the publisher, or its last
// reader. A process holds leases only while a snapshot or draft is open.
//
// Only what the package datadir knows for ours is written to or removed.
//
// The data directory must be on a file system with working flock and atomic
// rename. Damage that keeps a file's size and time, as a failing disk's does, is
// met by the read that touches it, and anywhere by Verify.
package sqlite

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"jarvis/domain"
	"jarvis/ports"
)

const (
	reposFolder  = "repos"
	registryName = "registry.db"
	choresFolder = "+chores"
	folderMode   = 0o700
	fileMode     = 0o600
	maxSlugBytes = 255
)

var errForeignSnapshot = errors.New("the snapshot is closed, or is not one that this store opened")

// Store is the ports.Store on disk. A process needs one.
type Store struct {
	dir      string
	cache    *cache
	upgraded sync.Once

	mu      sync.Mutex
	folders map[string]*folder
}

// NewStore returns the store of a data directory. It touches nothing until it is used.
func NewStore(dataDir string) *Store {
	return &Store{dir: reposDir(dataDir), cache: newCache(cacheBudget), folders: map[string]*folder{}}
}

// Open implements ports.Store.
func (s *Store) Open(slug string) (ports.Snapshot, error) {
	f, err := s.folder(slug)
	if err != nil {
		return nil, err
	}
	live, err := f.leaseLive()
	if err != nil {
		return nil, err
	}
	f.cleanedUp.Do(func() { f.sweep(nil) })
	return &snapshot{view: view{Stack: live.tables, folder: f, layers: live.layers}, state: live}, nil
}

// Close releases connections and memory. Snapshots and drafts are closed by their holders.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.folders {
		f.forgetLive()
		f.forgetImports()
	}
	s.cache.close()
	return nil
}

func (s *Store) folder(slug string) (*folder, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f := s.folders[slug]; f != nil {
		return f, nil
	}
	if !usableSlug(slug) {
		return nil, domain.Errorf(domain.Invalid, "%q cannot name an index: choose another with --slug", slug)
	}
	f := &folder{slug: slug, dir: filepath.Join(s.dir, slug), cache: s.cache, layers: map[domain.LayerID]*layer{}}
	s.folders[slug] = f
	return f, nil
}

// usableSlug reports whether a slug can be a folder beside the registry's files.
func usableSlug(slug string) bool {
	return slug != "" && slug != "." && slug != ".." && len(slug) <= maxSlugBytes &&
		!strings.ContainsAny(slug, "/\x00") && slug != choresFolder && !isRegistryFile(slug)
}

func isRegistryFile(name string) bool {
	suffix, ok := strings.CutPrefix(name, registryName)
	return ok && (suffix == "" || suffix == journalSuffix || suffix == "-wal" || suffix == "-shm" || strings.HasPrefix(suffix, damagedSuffix))
}

func reposDir(dataDir string) string {
	if abs, err := filepath.Abs(dataDir); err == nil {
		dataDir = abs
	}
	return filepath.Join(dataDir, reposFolder)
}
