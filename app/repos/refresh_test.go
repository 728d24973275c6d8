package repos_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake"
	"jarvis/app/repos"
	"jarvis/domain"
)

func TestWorkFollowsTheEdit(t *testing.T) {
	item := func(old, with string) func(*fake.Folder) {
		return func(f *fake.Folder) { f.Write("item.go", strings.Replace(itemGo, old, with, 1)) }
	}
	for name, c := range map[string]struct {
		edit                      func(*fake.Folder)
		parsed, resolved, deleted int
		layers, generation        int
		price                     string
	}{
		"nothing":        {func(*fake.Folder) {}, 0, 0, 0, 1, 1, "item.go::Item.Price resolved"},
		"the same bytes": {item("", ""), 0, 0, 0, 1, 1, "item.go::Item.Price resolved"},
		"a commit":       {func(f *fake.Folder) { f.Commit("c0ffee") }, 0, 0, 0, 1, 2, "item.go::Item.Price resolved"},
		"a skipped file": {func(f *fake.Folder) { f.Write("a.bin", "\x00") }, 0, 0, 0, 1, 2, "item.go::Item.Price resolved"},
		"plain text":     {func(f *fake.Folder) { f.Write("README.md", "Shut.") }, 1, 0, 0, 2, 2, "item.go::Item.Price resolved"},
		"a body":         {item("return 1", "\n\nreturn len(Box{}.s)"), 1, 1, 0, 2, 2, "item.go::Item.Price resolved"},
		"a comment":      {item("type Item", "// Item is sold.\ntype Item"), 1, 1, 0, 2, 2, "item.go::Item.Price resolved"},
		"a result type":  {item("New() Item", "New() Box"), 1, 2, 0, 2, 2, "item.go::Box.Price resolved"},
		"a rename":       {func(f *fake.Folder) { f.Rename("item.go", "ware.go") }, 1, 2, 1, 2, 2, "ware.go::Item.Price resolved"},
		"a deletion":     {func(f *fake.Folder) { f.Remove("item.go") }, 0, 1, 1, 2, 2, "possible"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			shop := m.shop()
			require.Equal(t, 5, m.index(repos.IndexRequest{Path: shopRoot}).Work.Parsed)
			c.edit(shop)
			report := m.index(repos.IndexRequest{Path: shopRoot})
			assert.Equal(t, []int{c.parsed, c.resolved, c.deleted}, []int{report.Work.Parsed, report.Work.Resolved, report.Work.Deleted}, "parsed, resolved, deleted")
			assert.Equal(t, c.layers, report.Layers)
			assert.EqualValues(t, c.generation, report.Freshness.Generation)
			assert.Equal(t, c.price, binding(t, read(t, m.command(shopRoot), ""), "till.go", "Price"))
		})
	}
}

func TestAFailedLookUpIsTriedAgainWhenItsNameAppears(t *testing.T) {
	m := newMachine(t)
	shop, r := m.shop(), m.command(shopRoot)
	shop.Write("till.go", "package shop\n\nfunc Sum() int { return Later() }\n")
	assert.Equal(t, "possible", binding(t, read(t, r, ""), "till.go", "Later"))
	shop.Write("later.go", "package shop\n\nfunc Later() int { return 0 }\n")
	assert.Equal(t, "later.go::Later resolved", binding(t, read(t, r, ""), "till.go", "Later"))
}

func TestFilesThatChangeOrVanishDuringABuild(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that README.md is parsed before the others are read
	m := newMachine(t)
	shop, r := m.shop(), m.command(shopRoot)
	m.syntax.onExtract = func(path, _ string) {
		if path == "README.md" {
			shop.Remove("other/other.go")
			shop.Write("till.go", tillGo+"// meanwhile\n")
		}
	}
	first := read(t, r, "")
	assert.Len(t, first.Snapshot.Files(), 4)
	assert.Equal(t, tillGo+"// meanwhile\n", textOf(t, first, "till.go"))

	// The tree is now as it was listed, and the snapshot is not.
	shop.WriteAll(map[string]string{"other/other.go": otherGo, "till.go": tillGo})
	second := read(t, r, "")
	assert.Len(t, second.Snapshot.Files(), 5)
	assert.Equal(t, tillGo, textOf(t, second, "till.go"))
}

func TestAPanicStopsAtTheFile(t *testing.T) {
	m := newMachine(t)
	m.shop()
	m.syntax.onExtract = func(path, _ string) {
		if path == "other/other.go" {
			panic("odd file")
		}
	}
	report := m.index(repos.IndexRequest{Path: shopRoot})
	require.Len(t, report.Work.Faults, 1)
	assert.Regexp(t, "^other/other.go: .*odd file", report.Work.Faults[0])
	lease := read(t, m.command(shopRoot), "")
	file, _ := lease.Snapshot.File("other/other.go")
	assert.EqualValues(t, 1, file.Problems)
	assert.Equal(t, otherGo, textOf(t, lease, "other/other.go"))
	assert.Equal(t, "item.go::New resolved", binding(t, lease, "till.go", "New"))
}

func TestRebuilds(t *testing.T) {
	for name, cause := range map[string]func(*machine, *repos.IndexRequest){
		"force":           func(_ *machine, o *repos.IndexRequest) { o.Force = true },
		"another version": func(m *machine, _ *repos.IndexRequest) { m.syntax.suffix = "+1" },
		"damage":          func(m *machine, _ *repos.IndexRequest) { m.store.Damage("shop") },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			shop, req := m.shop(), repos.IndexRequest{Path: shopRoot}
			m.index(req)
			cause(m, &req)
			shop.Write("till.go", tillGo+"\n")
			report := m.index(req)
			assert.GreaterOrEqual(t, report.Work.Parsed, 5)
			assert.Equal(t, 1, report.Layers)
			assert.Equal(t, "item.go::New resolved", binding(t, read(t, m.command(shopRoot), ""), "till.go", "New"))
		})
	}
}

func TestAForcedBuildDoesNotHoldUpFreshAnswers(t *testing.T) {
	m := newMachine(t)
	shop := m.shop()
	m.index(repos.IndexRequest{Path: shopRoot})
	g := m.holdAt("package other")
	var forced sync.WaitGroup
	forced.Go(func() { m.index(repos.IndexRequest{Path: shopRoot, Force: true}) })
	<-g.reached

	shop.Write("README.md", "during")
	during := read(t, m.command(shopRoot), "")
	assert.Equal(t, "during", textOf(t, during, "README.md"))
	close(g.opened)
	forced.Wait()

	status, err := m.command(shopRoot).Status(t.Context(), "")
	require.NoError(t, err)
	assert.Equal(t, domain.Fresh, status.Freshness.State, "the forced build takes in the edit")
	assert.Greater(t, status.Freshness.Generation, during.Freshness.Generation)
}

func TestAFailedPublicationKeepsThePreviousSnapshot(t *testing.T) {
	m := newMachine(t)
	shop, server := m.shop(), m.process(repos.Settings{Dir: shopRoot, Server: true, StaleAfter: forever})
	read(t, server, "")
	m.store.FailPublish(errors.New("no space left on device"))
	shop.Write("README.md", "new")

	_, err := m.command(shopRoot).Read(t.Context(), "")
	require.ErrorContains(t, err, "no space left")
	stale := read(t, server, "")
	assert.Equal(t, domain.Stale, stale.Freshness.State)
	assert.Equal(t, "A shop.\n", textOf(t, stale, "README.md"))
	status, err := server.Status(t.Context(), "")
	require.NoError(t, err)
	assert.Equal(t, domain.RunFailed, status.LastRun.Outcome)

	m.store.FailPublish(nil)
	assert.Equal(t, "new", textOf(t, read(t, server, ""), "README.md"))
	status, err = server.Status(t.Context(), "")
	require.NoError(t, err)
	assert.Equal(t, domain.RunSucceeded, status.LastRun.Outcome)
}

func TestOneShotCommandsKeepTheStackShort(t *testing.T) {
	m := newMachine(t)
	shop := m.shop()
	for i := range 60 {
		shop.Write(fmt.Sprintf("f%d.go", i%7), fmt.Sprintf("package shop\n\nfunc F%d() { New() }\n", i))
		shop.Remove(fmt.Sprintf("f%d.go", (i+3)%7))
		r := m.command(shopRoot)
		lease := read(t, r, "")
		assert.LessOrEqual(t, len(lease.Snapshot.Layers()), 8)
		assert.Len(t, lease.Snapshot.Files(), 5+min(i+1, 4))
		require.NoError(t, r.Close())
	}
}

func TestAMergeKeepsWhatWasPublishedMeanwhile(t *testing.T) {
	m := newMachine(t)
	shop, r := m.shop(), m.command(shopRoot)
	for i := range 6 {
		shop.Write("README.md", fmt.Sprint("take ", i))
		read(t, r, "")
	}
	var once sync.Once
	merger := m.process(repos.Settings{Progress: onStage("merging", func() {
		once.Do(func() {
			shop.Write("late.md", "late")
			assert.Len(t, read(t, r, "").Snapshot.Layers(), 7)
		})
	})})
	report, err := merger.Index(t.Context(), repos.IndexRequest{Path: shopRoot})
	require.NoError(t, err)
	assert.Less(t, report.Layers, 5)
	after := read(t, m.command(shopRoot), "")
	assert.EqualValues(t, 7, after.Freshness.Generation, "neither the merge nor this read made a generation")
	assert.Equal(t, "late", textOf(t, after, "late.md"))
	assert.Equal(t, "take 5", textOf(t, after, "README.md"))
}

func TestAWorktreeStartsFromItsSibling(t *testing.T) {
	m := newMachine(t)
	shop := m.shop()
	m.index(repos.IndexRequest{Path: shopRoot})
	branch := shop.Worktree("/src/branch")
	branch.Write("item.go", strings.Replace(itemGo, "New() Item", "New() Box", 1))

	report := m.index(repos.IndexRequest{Path: branch.Root})
	assert.Equal(t, 1, report.Work.Parsed)
	assert.EqualValues(t, 1, report.Freshness.Generation, "the sibling's state is never live here")
	r := m.command("/")
	assert.Equal(t, "item.go::Item.Price resolved", binding(t, read(t, r, "shop"), "till.go", "Price"))
	_, err := r.Forget(t.Context(), "shop")
	require.NoError(t, err)
	assert.Equal(t, "item.go::Box.Price resolved", binding(t, read(t, r, "branch"), "till.go", "Price"))
}

func TestProcessesShareOneBuild(t *testing.T) {
	m := newMachine(t)
	m.shop()
	var parsed atomic.Int32
	m.syntax.onExtract = func(string, string) { parsed.Add(1) }
	var all sync.WaitGroup
	for range 8 {
		r := m.command(shopRoot)
		all.Go(func() { assert.EqualValues(t, 1, read(t, r, "").Freshness.Generation) })
	}
	all.Wait()
	assert.EqualValues(t, 5, parsed.Load())
}
