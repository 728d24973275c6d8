package porttest

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"jarvis/domain"
	"jarvis/ports"
)

// Store checks the contract of ports.Store. Each call of open gives an empty one.
func Store(t *testing.T, open func(*testing.T) ports.Store) {
	for name, check := range map[string]func(*testing.T, ports.Store){
		"what is put is read back":                 storeRoundTrip,
		"random layers show what a plain map does": storeAgainstModel,
		"a snapshot outlives its successors":       storeIsolation,
		"a failed publish changes nothing":         storeRefusals,
		"a merged layer replaces a run of deltas":  storeMerge,
		"a second repository adopts layers":        storeAdopt,
		"imports outlive every snapshot":           storeImports,
		"one writer at a time":                     storeLock,
		"a chore has one holder":                   storeReserve,
		"a draft takes many goroutines":            storeConcurrentDraft,
	} {
		t.Run(name, func(t *testing.T) { check(t, open(t)) })
	}
}

func storeRoundTrip(t *testing.T, s ports.Store) {
	_, err := s.Open("shop")
	assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))

	d := draftOver(t, s, "shop", nil)
	want := storeModel{}
	want.putSource(t, d, "b.go", 1)
	want.putLinks(t, d, "b.go", 1)
	want.putSource(t, d, "a ?#%.txt", 0)
	want.check(t, d)
	id := seal(t, d)
	want.check(t, d)
	publication := domain.Publication{
		Generation: 7, GeneratedAt: time.Unix(1700000000, 9).UTC(), Commit: "abc",
		Skipped: []domain.Skip{{Path: ".env", Reason: "secret"}},
	}
	require.NoError(t, withLock(t, s, "shop", func(p ports.Publisher) error { return p.Publish([]domain.LayerID{id}, publication) }))
	pathPrefix := d.PathPrefix()
	require.NoError(t, d.Close())

	snap := openSnapshot(t, s, "shop")
	want.check(t, snap)
	assert.Equal(t, publication, snap.Publication())
	require.Len(t, snap.Layers(), 1)
	layer := snap.Layers()[0]
	assert.Positive(t, layer.Bytes)
	assert.Equal(t, ports.Layer{ID: id, PathPrefix: pathPrefix, Bytes: layer.Bytes, Sources: []string{"a ?#%.txt", "b.go"}, Linked: []string{"b.go"}}, layer)

	require.NoError(t, snap.Close())
	require.NoError(t, snap.Close())
	_, err = snap.Text("b.go")
	assert.Error(t, err)
}

func storeIsolation(t *testing.T, s ports.Store) {
	first := publishFile(t, s, "shop", nil, "a.go", 1)
	old := openSnapshot(t, s, "shop")
	over := draftOver(t, s, "shop", old)
	second := publishFile(t, s, "shop", nil, "b.go", 2)
	first.check(t, old)
	oldID := old.Layers()[0].ID
	require.NoError(t, old.Close())
	first.check(t, over)

	last := openSnapshot(t, s, "shop")
	require.NoError(t, withLock(t, s, "shop", ports.Publisher.Erase))
	_, err := s.Open("shop")
	assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))
	second.check(t, last)
	assert.NoError(t, last.Verify(t.Context()))

	publishFile(t, s, "shop", nil, "c.go", 3)
	assert.NotContains(t, []domain.LayerID{oldID, last.Layers()[0].ID}, openSnapshot(t, s, "shop").Layers()[0].ID)
}

func storeRefusals(t *testing.T, s ports.Store) {
	want := publishFile(t, s, "shop", nil, "a.go", 1)
	dropped := draftOver(t, s, "shop", nil)
	id := seal(t, dropped)
	assert.Error(t, dropped.Delete("a.go"), "a sealed layer takes no more")
	_, err := dropped.Seal()
	assert.Error(t, err)
	require.NoError(t, dropped.Close())
	assert.Error(t, publish(t, s, "shop", id), "a closed draft's layer is gone")
	assert.Error(t, publish(t, s, "shop"), "an empty stack")

	p, err := s.Lock(t.Context(), "shop")
	require.NoError(t, err)
	require.NoError(t, p.Unlock())
	assert.Error(t, p.Publish([]domain.LayerID{seal(t, draftOver(t, s, "shop", nil))}, domain.Publication{}))
	assert.Error(t, p.Erase())
	want.check(t, openSnapshot(t, s, "shop"))
}

func storeMerge(t *testing.T, s ports.Store) {
	want := publishFile(t, s, "shop", nil, "a.go", 1)
	publishFile(t, s, "shop", openSnapshot(t, s, "shop"), "b.go", 2)
	publishFile(t, s, "shop", openSnapshot(t, s, "shop"), "b.go", 3)
	live := openSnapshot(t, s, "shop")
	merged := draftOver(t, s, "shop", live)
	want.putSource(t, merged, "b.go", 3)
	want.putLinks(t, merged, "a.go", 4)
	require.NoError(t, merged.Delete("gone.go"))
	require.NoError(t, publish(t, s, "shop", live.Layers()[0].ID, seal(t, merged)))

	snap := openSnapshot(t, s, "shop")
	want.check(t, snap)
	assert.Equal(t, []int{0, 1, -1}, []int{snap.SourceLayer("a.go"), snap.SourceLayer("b.go"), snap.SourceLayer("gone.go")})
	top := snap.Layers()[1]
	assert.Equal(t, [][]string{{"b.go"}, {"a.go"}, {"gone.go"}}, [][]string{top.Sources, top.Linked, top.Deleted})
}

func storeAdopt(t *testing.T, s ports.Store) {
	want := publishFile(t, s, "shop", nil, "a.go", 1)
	sibling := openSnapshot(t, s, "shop")
	d := draftOver(t, s, "branch", sibling)
	want.putSource(t, d, "b.go", 2)
	require.NoError(t, withLock(t, s, "branch", func(p ports.Publisher) error {
		ids, err := p.Adopt(sibling)
		require.NoError(t, err)
		return p.Publish(append(ids, seal(t, d)), domain.Publication{})
	}))
	assert.Len(t, openSnapshot(t, s, "shop").Files(), 1)
	require.NoError(t, d.Close())
	require.NoError(t, withLock(t, s, "shop", ports.Publisher.Erase))
	require.NoError(t, sibling.Close())
	want.check(t, openSnapshot(t, s, "branch"))
}

func storeLock(t *testing.T, s ports.Store) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	assert.False(t, s.Locked("shop"))
	first, err := s.Lock(ended, "shop")
	require.NoError(t, err, "a free lock is taken without waiting")
	assert.True(t, s.Locked("shop"))
	assert.False(t, s.Locked("other"))

	_, err = s.Lock(ended, "shop")
	assert.Equal(t, domain.Indexing, domain.CodeOf(err))
	require.ErrorIs(t, err, context.Canceled)
	require.NoError(t, first.Unlock())
	assert.False(t, s.Locked("shop"))

	var group errgroup.Group
	turns := make(chan struct{}, 1)
	for range 4 {
		group.Go(func() error {
			p, err := s.Lock(t.Context(), "shop")
			if err != nil {
				return err
			}
			assert.Empty(t, turns)
			turns <- struct{}{}
			assert.NoError(t, first.Unlock(), "a second Unlock does nothing")
			assert.True(t, s.Locked("shop"))
			<-turns
			return p.Unlock()
		})
	}
	require.NoError(t, group.Wait())
}

func storeReserve(t *testing.T, s ports.Store) {
	release, ok := s.Reserve("merge-shop")
	require.True(t, ok)
	_, ok = s.Reserve("merge-shop")
	assert.False(t, ok)
	other, ok := s.Reserve("compile")
	require.True(t, ok)
	other()
	release()
	again, ok := s.Reserve("merge-shop")
	require.True(t, ok)
	release()
	_, ok = s.Reserve("merge-shop")
	assert.False(t, ok, "a second release does nothing")
	again()
}

func storeConcurrentDraft(t *testing.T, s ports.Store) {
	const files = 40
	d := draftOver(t, s, "shop", nil)
	var group errgroup.Group
	for i := range files {
		group.Go(func() error {
			path := fmt.Sprintf("%02d.go", i)
			source := sourceAt(path, 1)
			if err := d.PutSource(source.file, source.text, source.facts, source.vectors, source.keys); err != nil {
				return err
			}
			holders, err := d.FilesWith(source.keys...)
			assert.NoError(t, err)
			assert.Contains(t, holders, path)
			got, err := d.Facts(path)
			assert.NoError(t, err)
			assert.Equal(t, source.facts, got)
			return d.PutLinks(path, linksAt(2), nil)
		})
	}
	require.NoError(t, group.Wait())
	require.NoError(t, publish(t, s, "shop", seal(t, d)))
	holders, err := openSnapshot(t, s, "shop").FilesWith(linksAt(2).Asked...)
	require.NoError(t, err)
	assert.Len(t, holders, files)
}

func openSnapshot(t *testing.T, s ports.Store, slug string) ports.Snapshot {
	t.Helper()
	snap, err := s.Open(slug)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, snap.Close()) })
	return snap
}

func draftOver(t *testing.T, s ports.Store, slug string, base ports.Snapshot) ports.Draft {
	t.Helper()
	d, err := s.Draft(slug, base)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, d.Close()) })
	return d
}

func seal(t *testing.T, d ports.Draft) domain.LayerID {
	t.Helper()
	id, err := d.Seal()
	require.NoError(t, err)
	return id
}

func withLock(t *testing.T, s ports.Store, slug string, write func(ports.Publisher) error) error {
	t.Helper()
	p, err := s.Lock(t.Context(), slug)
	require.NoError(t, err)
	defer func() { assert.NoError(t, p.Unlock()) }()
	return write(p)
}

func publish(t *testing.T, s ports.Store, slug string, ids ...domain.LayerID) error {
	t.Helper()
	return withLock(t, s, slug, func(p ports.Publisher) error { return p.Publish(ids, domain.Publication{}) })
}

// publishOver seals a draft, publishes it above base, which may be nil, and closes it.
func publishOver(t *testing.T, s ports.Store, slug string, base ports.Snapshot, d ports.Draft) {
	t.Helper()
	var ids []domain.LayerID
	if base != nil {
		for _, layer := range base.Layers() {
			ids = append(ids, layer.ID)
		}
	}
	require.NoError(t, publish(t, s, slug, append(ids, seal(t, d))...))
	require.NoError(t, d.Close())
}

// publishFile publishes a layer of one file, and returns that layer's model.
func publishFile(t *testing.T, s ports.Store, slug string, base ports.Snapshot, path string, version int) storeModel {
	t.Helper()
	d, model := draftOver(t, s, slug, base), storeModel{}
	model.putSource(t, d, path, version)
	publishOver(t, s, slug, base, d)
	return model
}

func storeImports(t *testing.T, s ports.Store) {
	none, err := s.Imports("shop")
	require.NoError(t, err)
	assert.Nil(t, none)

	runs := []domain.CompilerRun{{Indexer: "scip-dart", Project: ".", Languages: []string{"dart"}, Files: 1, Problem: "thin", Recovery: "again"}}
	overlay := &domain.Overlay{Hash: domain.Hash{1, 15: 2}, Bindings: []domain.CompilerBinding{
		{Span: domain.Span{Start: 4, End: 7}, Symbol: "tax().", Target: "scip:tax().", Role: domain.RoleDefinition},
		{Span: domain.Span{Start: 9, End: 12}, Target: "a.go::größe", Role: domain.RoleCall, Answer: 1<<32 - 1},
	}}
	writer, err := s.Lock(t.Context(), "shop")
	require.NoError(t, err)
	defer func() { assert.NoError(t, writer.Unlock()) }()
	for name, drop := range map[string]func() error{"put none": func() error { return writer.PutImports(nil) }, "erase": writer.Erase} {
		require.NoError(t, writer.PutImports(domain.NewImports(runs, map[string]*domain.Overlay{"lib.dart": overlay}, "9")))
		d := draftOver(t, s, "shop", nil)
		require.NoError(t, writer.Publish([]domain.LayerID{seal(t, d)}, domain.Publication{}))

		imports, err := s.Imports("shop")
		require.NoError(t, err)
		assert.Equal(t, runs, imports.Runs)
		require.Len(t, imports.Files, 1)
		file := imports.Files["lib.dart"]
		assert.Equal(t, overlay.Hash, file.Hash)
		assert.Equal(t, "9", file.Extractor)
		read, err := file.Overlay()
		require.NoError(t, err)
		assert.Equal(t, overlay, read)

		require.NoError(t, drop())
		imports, err = s.Imports("shop")
		require.NoError(t, err)
		assert.Nil(t, imports, name)
	}
}
