package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"

	"jarvis/adapters/datadir"
	"jarvis/domain"
)

const databaseSuffix = ".db"

func (f *folder) pathPrefix(id domain.LayerID) string {
	return filepath.Join(f.dir, fmt.Sprintf("index-%016d", id))
}

func (f *folder) leasePath(id domain.LayerID) string {
	return filepath.Join(f.dir, fmt.Sprintf("lease-%016d", id))
}

// list returns the names of our files in the folder by the layer that they belong to, and the
// names of our other files. It leaves out whatever else is there, so that nothing else is ever removed.
func (f *folder) list() (byLayer map[domain.LayerID][]string, others []string, err error) {
	entries, err := os.ReadDir(f.dir)
	byLayer = map[domain.LayerID][]string{}
	for _, entry := range entries {
		if !datadir.IsOurFile(entry) {
			continue
		}
		if match := datadir.LayerFile.FindStringSubmatch(entry.Name()); match != nil {
			id, _ := strconv.ParseInt(match[1], 10, 64) // the pattern allows only digits that fit
			byLayer[domain.LayerID(id)] = append(byLayer[domain.LayerID(id)], entry.Name())
		} else {
			others = append(others, entry.Name())
		}
	}
	return byLayer, others, err
}

// sweep removes every layer but the kept ones that is neither live nor leased,
// what a crash left behind included.
func (f *folder) sweep(kept []domain.LayerID) {
	byLayer, _, _ := f.list()
	var unused []domain.LayerID
	for id := range byLayer {
		if !slices.Contains(kept, id) {
			unused = append(unused, id)
		}
	}
	f.remove(unused)
}

// remove removes those of the layers that are neither live nor leased. What it
// fails to remove is left to the next sweep.
func (f *folder) remove(ids []domain.LayerID) {
	ids = slices.DeleteFunc(ids, func(id domain.LayerID) bool { return !f.retire(id) })
	// The rename that made them unused must not be lost while their removal is kept.
	if len(ids) == 0 || syncPath(f.dir) != nil {
		return
	}
	byLayer, others, _ := f.list()
	for _, id := range ids {
		for _, name := range byLayer[id] {
			_ = os.Remove(filepath.Join(f.dir, name))
		}
	}
	if len(others) == 0 {
		_ = unix.Rmdir(f.dir) // of an erased repository; this fails if anything is left
	}
}

// retire removes the lease file of a layer that is neither live nor leased, after
// which nobody can lease or publish it. `current` is read under the exclusive
// lock, since a publisher holds a lease on every layer that it names.
func (f *folder) retire(id domain.LayerID) bool {
	lock, err := lockFile(f.leasePath(id), 0, unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, fs.ErrNotExist) {
		return true
	} else if err != nil {
		return false
	}
	defer lock.unlock()
	return !f.mayBeLive(id) && os.Remove(f.leasePath(id)) == nil
}

func (f *folder) mayBeLive(id domain.LayerID) bool {
	_, head, err := f.readCurrent(nil)
	if err != nil {
		return domain.CodeOf(err) != domain.NotIndexed || f.format6Head() != nil
	}
	for _, l := range head.Layers {
		if l.ID == id {
			return true
		}
	}
	return false
}
