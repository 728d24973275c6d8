// Package zoekt keeps each layer's text in Zoekt shards, built and searched in
// this process.
//
// Zoekt parses the query, narrows the files down by their trigrams, and knows
// where the declared names are. The lines of those files are then matched here,
// one by one as grep does. Zoekt's own matching would cap the count, let "\s"
// run across lines, drop empty matches, and run a regular expression over whole
// files; here it runs only on the lines that hold the text it cannot do without,
// and that a DFA has let through.
//
// A shard holds no slug, time or absolute path, so worktrees can share it.
// Blind spots: a NUL is stored as U+001A, and where case is ignored, "k" and "s"
// may miss the Kelvin sign and the long s.
package zoekt

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/sourcegraph/zoekt"
	"github.com/sourcegraph/zoekt/index"
	"golang.org/x/sync/errgroup"

	"jarvis/domain"
)

// idleLimit is how long a shard set stays mapped after its last search.
const idleLimit = 5 * time.Minute

// Index implements ports.TextIndex and ports.TextSearcher.
type Index struct {
	shardWeight int

	mu     sync.Mutex
	mapped map[string]*shardSet
}

// shardSet is the mapped shards of one layer.
type shardSet struct {
	first  fs.FileInfo // of shard 0, which tells this layer from a later one of its name
	shards []zoekt.Searcher
	files  int
	users  int // the searches, and the cache while it lists the shard set
	idle   *time.Timer
}

// New returns an Index. It does no I/O.
func New() *Index { return &Index{shardWeight: shardWeight, mapped: map[string]*shardSet{}} }

// Close unmaps all shards, each once its searches have ended.
func (x *Index) Close() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	for path := range x.mapped {
		x.evict(path)
	}
	return nil
}

// acquire returns a shard set for release to take back. It first lets go of the
// sets whose layers are gone, since a mapping keeps a file's space in use.
func (x *Index) acquire(path string) (*shardSet, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for other, s := range x.mapped {
		if now, err := os.Stat(shardPath(other, 0)); err != nil || !os.SameFile(now, s.first) {
			x.evict(other)
		}
	}
	s := x.mapped[path]
	if s == nil {
		s = &shardSet{users: 1}
		if err := s.open(path); err != nil {
			s.drop()
			return nil, damaged(err)
		}
		if len(s.shards) == 0 {
			return s, nil
		}
		x.mapped[path] = s
		s.idle = time.AfterFunc(idleLimit, func() {
			x.mu.Lock()
			defer x.mu.Unlock()
			x.evict(path)
		})
	}
	s.idle.Reset(idleLimit)
	s.users++
	return s, nil
}

func (x *Index) release(s *shardSet) {
	x.mu.Lock()
	defer x.mu.Unlock()
	s.drop()
}

func (x *Index) evict(path string) {
	if s := x.mapped[path]; s != nil {
		delete(x.mapped, path)
		s.idle.Stop()
		s.drop()
	}
}

func (s *shardSet) drop() {
	if s.users--; s.users == 0 {
		for _, shard := range s.shards {
			shard.Close()
		}
	}
}

// open loads the shards side by side: each takes milliseconds, which a one-shot command pays in full.
func (s *shardSet) open(path string) error {
	var group errgroup.Group
	var mu sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	for n := 0; ; n++ {
		info, err := os.Stat(shardPath(path, n))
		if errors.Is(err, fs.ErrNotExist) {
			return group.Wait()
		} else if err != nil {
			return errors.Join(err, group.Wait())
		}
		if n == 0 {
			s.first = info
		}
		group.Go(func() error {
			shard, files, err := openShard(shardPath(path, n))
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				s.shards, s.files = append(s.shards, shard), s.files+files
			}
			return err
		})
	}
}

func openShard(path string) (shard zoekt.Searcher, files int, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	mapped, err := index.NewIndexFile(f) // closes f
	if err != nil {
		return nil, 0, err
	}
	err = guard(func() error {
		file, err := newCheckedFile(mapped)
		if err != nil {
			return err
		}
		if shard, err = index.NewSearcher(file); err == nil {
			shard = checkedShard{shard, file}
			files, err = countFiles(shard)
		}
		return err
	})
	if err != nil {
		mapped.Close()
	}
	return shard, files, err
}

func damaged(cause error) error {
	return domain.Errorf(domain.Unavailable, "cannot read the text index (%w): rebuild it with `jarvis index --force`", cause)
}
