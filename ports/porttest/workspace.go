package porttest

import (
	"context"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports"
)

// Editor changes the files of a checkout, as its user would.
type Editor interface {
	Write(path, text string)
	Remove(path string)
	Rename(from, to string)
	Destroy()
}

// Machine is a workspace with one empty git checkout.
type Machine struct {
	Workspace ports.Workspace
	Root      string
	Editor
	// Commit moves HEAD and returns it. Worktree adds a linked worktree, after a Commit, and returns its root.
	Commit, Worktree func() string
	AddOrigin        func(url string)
}

// Workspace checks the contract of ports.Workspace and ports.Tree. Each call of start gives a new machine.
func Workspace(t *testing.T, start func(*testing.T) Machine) {
	t.Run("paths lead to their checkout and project", func(t *testing.T) { workspacePaths(t, start(t)) })
	for name, check := range map[string]func(*testing.T, Machine, ports.Tree){
		"a scan follows edits":              treeEdits,
		"a scan follows HEAD":               treeHead,
		"a scan misses no finished write":   treeBarrier,
		"only listed files are read":        treeReads,
		"what is left out names its rule":   treeOmissions,
		"a root that is gone is not found":  treeGone,
		"an ended context spoils no scan":   treeCancelled,
		"a change is signalled to watchers": treeSignals,
	} {
		for _, watched := range []bool{false, true} {
			t.Run(name+"/watched="+strconv.FormatBool(watched), func(t *testing.T) {
				m := start(t)
				tree, err := m.Workspace.Open("shop", m.Root)
				require.NoError(t, err)
				if watched {
					tree.Watch()
				}
				check(t, m, tree)
				require.NoError(t, tree.Close())
			})
		}
	}
}

// Scan lists a tree, or ends the test.
func Scan(t *testing.T, tree ports.Tree) *domain.Listing {
	t.Helper()
	listing, err := tree.Scan(t.Context())
	require.NoError(t, err)
	return listing
}

// Listed returns the paths of a listing's entries.
func Listed(listing *domain.Listing) (paths []string) {
	for _, entry := range listing.Entries {
		paths = append(paths, entry.Path)
	}
	return paths
}

func workspacePaths(t *testing.T, m Machine) {
	w := m.Workspace
	m.Write("lib/go.mod", "module lib\n")
	m.Write("lib/deep/a.go", "package deep\n")
	dir, err := w.Canonical(m.Root + "/lib/deep/..")
	require.NoError(t, err)
	assert.Equal(t, m.Root+"/lib", dir)
	assert.Equal(t, m.Root+"/lib", w.Project(m.Root+"/lib/deep"))
	assert.Empty(t, w.Project(m.Root))
	assert.True(t, w.TooWide("/"))
	assert.False(t, w.TooWide(m.Root))

	assert.True(t, w.Same(m.Root+"/lib", m.Root+"/lib/deep/.."))
	assert.False(t, w.Same(m.Root, m.Root+"/lib"))
	assert.False(t, w.Same(m.Root+"/absent", m.Root+"/absent"))

	const composed, decomposed = "lib/m\u00e5l.go", "lib/ma\u030al.go"
	m.Write(composed, "package lib\n")
	assert.Equal(t, composed, w.Composed(decomposed))
	_, err = w.Checkout(w.Locate(m.Root, decomposed))
	assert.NoError(t, err)
	assert.Equal(t, m.Root+"/lib/absent", w.Locate(m.Root+"/lib/deep", "../absent/"))
	assert.Equal(t, m.Root, w.Locate("/", m.Root+"/."))
	assert.True(t, w.TooWide(w.Locate(m.Root, "~")))

	for _, notFolder := range []string{"/absent", "/lib/go.mod"} {
		_, err = w.Canonical(m.Root + notFolder)
		assert.Equal(t, domain.Invalid, domain.CodeOf(err), notFolder)
	}
	_, err = w.Checkout(m.Root + "/absent")
	assert.Equal(t, domain.Invalid, domain.CodeOf(err))

	m.Commit()
	second := m.Worktree()
	for root, other := range map[string]string{m.Root: second, second: m.Root} {
		found, err := w.Checkout(root + "/lib/deep/a.go")
		require.NoError(t, err)
		assert.Equal(t, root, found)
		siblings, err := w.Siblings(t.Context(), root)
		require.NoError(t, err)
		assert.Equal(t, []string{other}, siblings)
	}

	assert.Empty(t, w.Origins(t.Context(), m.Root))
	m.AddOrigin("git@example.com:acme/shop.git")
	assert.Equal(t, []string{"git@example.com:acme/shop.git"}, w.Origins(t.Context(), second))
	assert.True(t, w.Secret("lib/.env"))
	assert.False(t, w.Secret("lib/env.go"))
}

func treeEdits(t *testing.T, m Machine, tree ports.Tree) {
	assert.Empty(t, Scan(t, tree).Entries)
	for _, path := range []string{"a/b.go", "a.go", "a0.go", "größe/mål 1.go"} {
		m.Write(path, "one")
	}
	m.Write("logo.png", "\x89PNG\x00")
	first := Scan(t, tree)
	assert.Equal(t, []string{"a.go", "a/b.go", "a0.go", "größe/mål 1.go"}, Listed(first))
	assert.Equal(t, []domain.Skip{{Path: "logo.png", Reason: domain.SkipBinary}}, first.Skipped)
	m.Write("a.go", "one")
	assert.Same(t, first, Scan(t, tree), "the same bytes are no change")

	m.Write("a.go", "two")
	m.Rename("a", "z")
	m.Remove("größe")
	second := Scan(t, tree)
	assert.Equal(t, []string{"a.go", "a0.go", "z/b.go"}, Listed(second))
	assert.NotEqual(t, first.Entries[0].Hash, second.Entries[0].Hash)
	assert.Equal(t, first.Entries[1].Hash, second.Entries[2].Hash)
	assert.Len(t, first.Entries, 4, "an earlier listing stays as it was")

	m.Write("z/c.go", "")
	assert.Contains(t, Listed(Scan(t, tree)), "z/c.go", "a folder is followed under its new name")
}

func treeHead(t *testing.T, m Machine, tree ports.Tree) {
	m.Write("a.go", "one")
	assert.Empty(t, Scan(t, tree).Commit)
	for range 2 {
		head := m.Commit()
		assert.Equal(t, head, Scan(t, tree).Commit)
	}
}

func treeBarrier(t *testing.T, m Machine, tree ports.Tree) {
	for round := 1000; round < 1300; round++ { // the size never changes
		if round%2 == 0 {
			m.Write("src/a.go", strconv.Itoa(round))
		} else {
			m.Write("src/a.tmp", strconv.Itoa(round))
			m.Rename("src/a.tmp", "src/a.go")
		}
		listing := Scan(t, tree)
		text, entry, err := tree.Read("src/a.go")
		require.NoError(t, err)
		require.Equal(t, strconv.Itoa(round), string(text))
		require.Equal(t, []domain.Entry{entry}, listing.Entries)
	}
}

func treeReads(t *testing.T, m Machine, tree ports.Tree) {
	for _, path := range []string{"a/kept.go", "gone.go", "spoilt.txt"} {
		m.Write(path, "text")
	}
	_, entry, err := tree.Read("a/kept.go")
	require.NoError(t, err, "a read needs no scan before it")
	assert.EqualValues(t, 4, entry.Size)
	m.Remove("gone.go")
	m.Write("spoilt.txt", "\x00\x01")
	for _, path := range []string{"gone.go", "spoilt.txt", "a", "", "a/../a/kept.go", m.Root + "/a/kept.go", ".git/HEAD"} {
		_, _, err := tree.Read(path)
		assert.Equal(t, domain.NotFound, domain.CodeOf(err), path)
	}
}

func treeOmissions(t *testing.T, m Machine, tree ports.Tree) {
	m.Write("a/kept.go", "text")
	m.Write("a/logo.png", "\x89PNG\x00")
	for _, path := range []string{"a/kept.go", "a"} {
		omission, err := tree.Omission(t.Context(), path)
		require.NoError(t, err)
		assert.Nil(t, omission, path)
	}
	omission, err := tree.Omission(t.Context(), "a/logo.png")
	require.NoError(t, err)
	require.NotNil(t, omission)
	assert.Contains(t, omission.Rule, domain.SkipBinary)
	assert.NotEmpty(t, omission.Fix)
}

func treeGone(t *testing.T, m Machine, tree ports.Tree) {
	Scan(t, tree)
	m.Destroy()
	_, err := tree.Scan(t.Context())
	assert.Equal(t, domain.NotFound, domain.CodeOf(err))
}

func treeCancelled(t *testing.T, m Machine, tree ports.Tree) {
	Scan(t, tree)
	m.Write("a.go", "one")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := tree.Scan(ended)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []string{"a.go"}, Listed(Scan(t, tree)))
}

func treeSignals(t *testing.T, m Machine, tree ports.Tree) {
	changed := tree.Watch()
	Scan(t, tree)
	select {
	case <-changed:
	default:
	}
	m.Write("a.go", "one")
	<-changed // a lost signal hangs until the test's time is up
	assert.Equal(t, []string{"a.go"}, Listed(Scan(t, tree)))
}
