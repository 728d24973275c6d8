package workspace

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/ports/porttest"
)

func TestWatchedTreeEqualsAFreshOne(t *testing.T) {
	d := newFolder(t)
	d.in("../outside")
	watched := d.watch()
	r := rand.New(rand.NewPCG(3, 4))
	place := func() string {
		return d.path(pick(r, "", "", "a/", "b/", "a/b/", "b/a/", "../outside/") + pick(r, "a", "b", "c.go", "node_modules", "private"))
	}
	for round := range 1500 {
		// Many steps fail, such as a write below a file, and so change nothing.
		switch path := place(); r.IntN(9) {
		case 0, 1:
			_ = os.WriteFile(path, []byte(strconv.Itoa(round)), 0o644)
		case 2, 3:
			_ = os.MkdirAll(path, 0o755)
		case 4, 5:
			_ = os.Rename(path, place())
		case 6:
			_ = os.RemoveAll(path)
		case 7:
			rule := pick(r, "", "a", "/b", "*.go", "!c.go", "a/*")
			_ = os.WriteFile(filepath.Join(filepath.Dir(path), pick(r, gitignore, ".jarvisignore")), []byte(rule), 0o644)
		default:
			_ = os.Symlink("absent/target", path)
		}
		if r.IntN(3) == 0 {
			fresh, now := porttest.Scan(t, d.open()), porttest.Scan(t, watched)
			require.Equal(t, fresh, now, "round %d", round)
			require.Len(t, watched.watcher.watches, len(watched.inventory.watches))
		}
	}
}

func TestScansBesideWritesEndRight(t *testing.T) {
	d := newFolder(t)
	watched := d.watch()
	done := make(chan struct{})
	go func() {
		defer close(done)
		for i := range 300 {
			dir := "d" + strconv.Itoa(i%7)
			d.Write("new/deep/"+strconv.Itoa(i), "x")
			d.Remove(dir)
			d.Rename("new", dir)
			d.Write(dir+"/deep/late", strconv.Itoa(i))
		}
	}()
	for writing := true; writing; {
		select {
		case <-done:
			writing = false
		default:
		}
		porttest.Scan(t, watched)
	}
	assert.Equal(t, porttest.Scan(t, d.open()), porttest.Scan(t, watched))
}

func TestCostFollowsTheEdit(t *testing.T) {
	d := newClone(t)
	d.Write(gitignore, "out/\n")
	d.touch("out/a/b.js")
	d.populate()
	watched := d.watch()
	assert.Len(t, watched.watcher.watches, 12, "the root, src and its folders, but none that is ignored")

	watched.hashed.Store(0)
	d.Write("src/1/1.go", "edited")
	d.Write("src/2/.tmp", "saved")
	d.Rename("src/2/.tmp", "src/2/2.go")
	edited := porttest.Scan(t, watched)
	assert.EqualValues(t, 2, watched.hashed.Load())

	<-watched.Watch()
	d.touch("out/a/c.js")
	assert.Same(t, edited, porttest.Scan(t, watched))
	assert.EqualValues(t, 2, watched.hashed.Load())
	assert.Empty(t, watched.Watch(), "neither an ignored write nor our own reads wake anyone")
	assert.Nil(t, watched.poll)

	d.commit()
	<-watched.Watch()
}

func TestReplacedRootIsFollowed(t *testing.T) {
	d := newFolder(t)
	d.touch("old.go")
	watched := d.watch()
	d.Destroy()
	d.touch("new.go")
	d.expect(watched, "new.go")
	d.touch("later.go")
	d.expect(watched, "new.go", "later.go")
}

func TestOutOfWatchesFallsBackToFileTimes(t *testing.T) {
	d := newFolder(t)
	d.workspace.limits.watches = 2
	watched := d.watch()
	d.touch("a/a.go", "b/b.go")
	assert.Contains(t, porttest.Scan(t, watched).Note, "comparing file times")
	assert.Nil(t, watched.watcher, "the watches are given back")
	assert.NotNil(t, watched.poll)
	d.touch("a/c.go", "b/d.go")
	d.expect(watched, "a/a.go", "a/c.go", "b/b.go", "b/d.go")
}

func TestOverflowLosesNoChange(t *testing.T) {
	d := newFolder(t)
	watched := d.watch()
	watched.watcher.mu.Lock()
	watched.watcher.pending.count = maxPending
	watched.watcher.mu.Unlock()
	d.touch("a.go", "b/c.go")
	assert.Contains(t, porttest.Scan(t, watched).Note, "overflowed")
	d.touch("b/\xff.go")
	d.expect(watched, "a.go", "b/c.go", "b/\xff.go: name not UTF-8")
	assert.Empty(t, porttest.Scan(t, watched).Note)
}
