package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"jarvis/domain"
)

// tree implements ports.Tree.
type tree struct {
	root, prefix string // prefix is root with a slash at its end
	dataDir      string
	cachePath    string
	limits       limits

	changed   chan struct{}
	wanted    atomic.Bool // Watch was called
	listing   atomic.Pointer[domain.Listing]
	encodings atomic.Pointer[map[string]string] // the inventory's, for Read
	hashed    atomic.Int64                      // how often a scan has read a file

	// turn is held by the one scan that may use the fields below.
	turn      chan struct{}
	closed    bool
	top       *node
	inventory inventory
	identity  fs.FileInfo // of the root folder
	current   bool        // top is whole, and the watcher has followed it since
	config    probes
	commit    string
	head      probes

	watcher   *watcher
	unwatched error       // why there is no watcher although one is wanted
	poll      *time.Timer // stands in for it
}

func newTree(root, dataDir string, l limits) *tree {
	return &tree{
		root: root, prefix: slashed(root), dataDir: dataDir, limits: l,
		changed: make(chan struct{}, 1), turn: make(chan struct{}, 1),
	}
}

// Watch signals at once, for it is the next scan that sets the watches.
func (t *tree) Watch() <-chan struct{} {
	if !t.wanted.Swap(true) {
		t.signal()
	}
	return t.changed
}

func (t *tree) signal() {
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

func (t *tree) Close() error {
	t.turn <- struct{}{}
	defer func() { <-t.turn }()
	t.closed = true
	t.stopWatching(nil)
	if t.poll != nil {
		t.poll.Stop()
	}
	return nil
}

func (t *tree) Scan(ctx context.Context) (*domain.Listing, error) {
	select {
	case t.turn <- struct{}{}:
		defer func() { <-t.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	start := time.Now()
	err := t.scan(ctx)
	t.current = err == nil && t.watcher != nil
	if t.wanted.Load() && !t.current {
		t.pollAfter(time.Since(start))
	}
	if err != nil {
		return nil, t.explain(err)
	}
	return t.listing.Load(), nil
}

func (t *tree) explain(err error) error {
	_, explained := errors.AsType[*domain.Error](err)
	switch {
	case explained || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return err
	case gone(err):
		return domain.Errorf(domain.NotFound, "%s no longer exists: restore it, or drop its index with `jarvis forget`", t.root)
	case exhausted(err):
		return domain.Errorf(domain.Unavailable, "cannot list %s: %w; close other programs or raise `ulimit -n`, and try again", t.root, err)
	}
	return domain.Errorf(domain.Unavailable, "cannot list %s: %w; check that you may read it", t.root, err)
}

// pollAfter asks for the next scan, seldom enough to keep scans near 1% of a core.
func (t *tree) pollAfter(cost time.Duration) {
	if t.poll != nil {
		t.poll.Stop()
	}
	if !t.closed {
		t.poll = time.AfterFunc(min(max(100*cost, time.Second), 30*time.Second), t.signal)
	}
}

func (t *tree) scan(ctx context.Context) error {
	identity, err := os.Stat(t.root)
	if err != nil {
		return err
	}
	if t.wanted.Load() && t.watcher == nil && t.unwatched == nil && !t.closed {
		t.watcher, t.unwatched = newWatcher(t.limits.watches, t.signal)
	}
	var news events
	if t.watcher != nil {
		news = t.watcher.take()
	}
	moved := true
	if t.current && !news.lost && os.SameFile(identity, t.identity) && !t.config.changed() {
		moved, err = t.catchUp(ctx, news)
	} else {
		t.identity, err = identity, t.walkAll(ctx)
	}
	if err != nil {
		return err
	}
	if moved {
		t.inventory = t.top.inventory(&t.inventory)
	}
	moved = t.followHead(ctx) || moved
	moved = t.followAbsent(ctx) || moved
	if err := ctx.Err(); err != nil { // it may have cut a git call short
		t.head = nil
		return err
	}
	if moved {
		t.publish(ctx, news.lost)
	}
	return nil
}

// walkAll compares every file with its stamp.
func (t *tree) walkAll(ctx context.Context) error {
	root, err := os.OpenRoot(t.root)
	if err != nil {
		return err
	}
	defer root.Close()
	t.config = nil
	c, err := loadConfig(root, &t.config)
	if err != nil {
		return err
	}
	known := make(map[string]content, len(t.inventory.entries))
	if t.top.remember(known); t.top == nil {
		known = loadCache(t.cachePath)
	}
	top := &node{folder: &folder{outer: newScope(t.root, &c)}}
	if err := t.newWalk(ctx, root, known).fill(top); err != nil {
		return err
	}
	t.top = top
	saveCache(t.cachePath, top)
	return nil
}

// catchUp looks at what had events, and at the folders whose unwatched rules have changed.
func (t *tree) catchUp(ctx context.Context, news events) (moved bool, err error) {
	work := map[string]map[string]struct{}{}
	for id, names := range news.names {
		if path, ok := t.inventory.watches[id]; ok {
			work[path] = names
		}
	}
	for _, n := range t.inventory.dependent {
		if f := n.folder; f.basis.changed() || f.repo != nil && f.repo.reconsider(ctx) {
			work[n.path] = map[string]struct{}{dotGit: {}}
		}
	}
	if len(work) == 0 {
		return false, nil
	}
	root, err := os.OpenRoot(t.root)
	if err != nil {
		return false, err
	}
	defer root.Close()
	w := t.newWalk(ctx, root, map[string]content{})
	for _, path := range slices.Sorted(maps.Keys(work)) { // a folder before those in it
		if n := t.top.find(path); n != nil {
			if err := w.update(n, work[path]); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

// followHead reports whether HEAD has moved.
func (t *tree) followHead(ctx context.Context) bool {
	before, repo := t.commit, t.top.folder.scope.repo
	switch {
	case repo == nil:
		t.commit, t.head = "", nil
	case t.head == nil || t.head.changed():
		t.commit, t.head = repo.head(ctx)
	}
	return t.commit != before
}

// publish turns the inventory into a listing, unless the last one says the same.
func (t *tree) publish(ctx context.Context, eventsLost bool) {
	t.encodings.Store(new(t.inventory.encodings))
	if t.watcher != nil {
		gitDir := ""
		if repo := t.top.folder.scope.repo; repo != nil {
			gitDir = repo.dirs.own
		}
		if err := t.watcher.keep(t.inventory.watches, gitDir); err != nil {
			t.stopWatching(err)
		}
	}
	skipped := slices.Concat(t.inventory.skipped, t.absent(ctx))
	slices.SortFunc(skipped, func(a, b domain.Skip) int { return strings.Compare(a.Path, b.Path) })
	now := &domain.Listing{Entries: t.inventory.entries, Skipped: skipped, Commit: t.commit, Note: t.note(eventsLost)}
	last := t.listing.Load()
	if last == nil || last.Commit != now.Commit || last.Note != now.Note ||
		!slices.Equal(last.Entries, now.Entries) || !slices.Equal(last.Skipped, now.Skipped) {
		t.listing.Store(now)
	}
}

func (t *tree) stopWatching(why error) {
	if t.watcher != nil {
		t.watcher.close()
	}
	t.watcher, t.unwatched, t.current = nil, why, false
}

func (t *tree) note(eventsLost bool) string {
	notes := slices.Clone(t.top.folder.outer.config.doubts)
	if t.unwatched != nil {
		notes = append(notes, fmt.Sprintf("changes are found by comparing file times: %v", t.unwatched))
	} else if eventsLost {
		notes = append(notes, "the watcher's queue overflowed, so the last changes were found by comparing file times")
	}
	for _, n := range t.inventory.dependent {
		if repo := n.folder.repo; repo != nil && repo.failure != nil {
			notes = append(notes, fmt.Sprintf("%v, so the commit of %s is unknown and its tracked files that an ignore rule matches are left out", repo.failure, repo.root))
			break
		}
	}
	return strings.Join(notes, "; ")
}

// Read serves only what a scan has listed, so one policy guards both.
func (t *tree) Read(path string) ([]byte, domain.Entry, error) {
	if !listed(t.listing.Load(), path) {
		listing, err := t.Scan(context.Background())
		if err != nil {
			return nil, domain.Entry{}, err
		}
		if !listed(listing, path) {
			return nil, domain.Entry{}, domain.Errorf(domain.NotFound, "%s is not among the indexed files of %s", path, t.root)
		}
	}
	c, text, err := readFile(t.root, path, (*t.encodings.Load())[path])
	switch {
	case exhausted(err):
		return nil, domain.Entry{}, t.explain(err)
	case err != nil:
		return nil, domain.Entry{}, domain.Errorf(domain.NotFound, "cannot read %s: %w", path, err)
	case c.skip != "":
		return nil, domain.Entry{}, domain.Errorf(domain.NotFound, "%s is no longer fit to index: %s", path, c.skip)
	}
	return served(text), domain.Entry{Path: path, Size: c.stamp.size, Hash: c.hash}, nil
}

func readFile(dir, path, encoding string) (content, []byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return content{}, nil, err
	}
	defer root.Close()
	info, err := root.Lstat(path)
	if err != nil {
		return content{}, nil, err
	}
	return readContent(root, path, encoding, info, new(bytes.Buffer))
}

func listed(listing *domain.Listing, path string) bool {
	if listing == nil {
		return false
	}
	_, found := slices.BinarySearchFunc(listing.Entries, path, func(e domain.Entry, path string) int { return strings.Compare(e.Path, path) })
	return found
}
