package sqlite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
	"jarvis/ports"
	"jarvis/ports/porttest"
)

const (
	slug        = "shop"
	shardSuffix = ".00000.zoekt"
)

// dataDir has every character that means something in a URI.
func dataDir(t testing.TB) string { return filepath.Join(t.TempDir(), "data ?mode=rw#%41&é") }

// newStore stands for a process: two stores share nothing but the disk.
func newStore(t testing.TB, dir string) *Store {
	s := NewStore(dir)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

// textOf is the text of both files of a generation.
func textOf(generation int64) []byte { return fmt.Appendf(nil, "generation %d", generation) }

// drafted seals a layer with two files and a stand-in for a text index.
func drafted(s *Store, base ports.Snapshot, generation int64) (ports.Draft, domain.LayerID, error) {
	d, err := s.Draft(slug, base)
	if err != nil {
		return nil, 0, err
	}
	for _, path := range []string{"a", "b"} {
		err = errors.Join(err, d.PutSource(domain.File{Entry: domain.Entry{Path: path}}, textOf(generation), nil, nil, []domain.Key{1}))
	}
	err = errors.Join(err, os.WriteFile(d.PathPrefix()+shardSuffix, textOf(generation), fileMode))
	id, sealErr := d.Seal()
	return d, id, errors.Join(err, sealErr)
}

// publishGeneration publishes a layer above base, or alone.
func publishGeneration(s *Store, base ports.Snapshot, generation int64) error {
	d, id, err := drafted(s, base, generation)
	if d != nil {
		defer func() { _ = d.Close() }()
	}
	if err != nil {
		return err
	}
	p, err := s.Lock(context.Background(), slug)
	if err != nil {
		return err
	}
	ids := []domain.LayerID{id}
	if base != nil {
		ids = []domain.LayerID{base.Layers()[0].ID, id}
	}
	return errors.Join(p.Publish(ids, domain.Publication{Generation: generation}), p.Unlock())
}

// whole checks that every part of a snapshot is of its generation.
func whole(snap ports.Snapshot) error {
	want := textOf(snap.Publication().Generation)
	paths, err := snap.FilesWith(1)
	if err != nil || len(paths) != 2 {
		return fmt.Errorf("holders %v: %w", paths, err)
	}
	for _, path := range paths {
		if text, err := snap.Text(path); !bytes.Equal(text, want) {
			return fmt.Errorf("%s is %q in %q: %w", path, text, want, err)
		}
	}
	if shard, err := os.ReadFile(snap.Layers()[snap.SourceLayer("a")].PathPrefix + shardSuffix); !bytes.Equal(shard, want) {
		return fmt.Errorf("the shard is %q in %q: %w", shard, want, err)
	}
	return nil
}

func open(t testing.TB, s *Store) ports.Snapshot {
	t.Helper()
	snap, err := s.Open(slug)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, snap.Close()) })
	return snap
}

func requireLive(t *testing.T, s *Store, generation int64) {
	t.Helper()
	snap := open(t, s)
	require.Equal(t, generation, snap.Publication().Generation)
	require.NoError(t, whole(snap))
	require.NoError(t, snap.Close())
}

// published returns a data directory at generation 1, and the path prefix of its layer.
func published(t *testing.T) (dir, pathPrefix string) {
	t.Helper()
	dir = dataDir(t)
	s := newStore(t, dir)
	require.NoError(t, publishGeneration(s, nil, 1))
	snap := open(t, s)
	defer func() { require.NoError(t, snap.Close()) }()
	return dir, snap.Layers()[0].PathPrefix
}

func inFolder(dir string, names ...string) string {
	return filepath.Join(append([]string{dir, reposFolder, slug}, names...)...)
}

// layersOnDisk counts the layers of which some file is left.
func layersOnDisk(t *testing.T, dir string) int {
	t.Helper()
	byLayer, _, err := (&folder{dir: inFolder(dir)}).list()
	require.NoError(t, err)
	return len(byLayer)
}

func TestStoreContract(t *testing.T) {
	porttest.Store(t, func(t *testing.T) ports.Store { return newStore(t, dataDir(t)) })
}

// amnesiac forgets all that it has in memory before each Open, so that the contract is met from the disk.
type amnesiac struct{ *Store }

func (a amnesiac) Open(slug string) (ports.Snapshot, error) {
	return NewStore(filepath.Dir(a.dir)).Open(slug)
}

func TestStoreContractFromDisk(t *testing.T) {
	porttest.Store(t, func(t *testing.T) ports.Store { return amnesiac{newStore(t, dataDir(t))} })
}

func TestTheDataDirectoryIsPrivateAndMadeOnlyByAWrite(t *testing.T) {
	dir := dataDir(t)
	s := newStore(t, dir)
	_, err := s.Open(slug)
	assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))
	assert.False(t, s.Locked(slug))
	assert.NoDirExists(t, dir)

	require.NoError(t, publishGeneration(s, nil, 1))
	for _, folder := range []string{dir, inFolder(dir)} {
		info, err := os.Stat(folder)
		require.NoError(t, err)
		assert.Equal(t, fs.FileMode(0o700), info.Mode().Perm())
	}
}

func TestASlugCannotLeaveItsFolder(t *testing.T) {
	s := newStore(t, dataDir(t))
	for _, bad := range []string{"", ".", "..", "../x", "a/b", "registry.db", "registry.db-journal", choresFolder} {
		_, err := s.Draft(bad, nil)
		assert.Equal(t, domain.Invalid, domain.CodeOf(err), bad)
	}
}

func TestAnUnusableDataDirectoryIsExplained(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, fileMode))
	_, err := newStore(t, file).Draft(slug, nil)
	assert.Equal(t, domain.Unavailable, domain.CodeOf(err))
	assert.ErrorContains(t, err, "JARVIS_DATA_DIR")
}

func TestAPublishedLayerNeverChanges(t *testing.T) {
	dir, pathPrefix := published(t)
	before, err := os.ReadFile(pathPrefix + databaseSuffix)
	require.NoError(t, err)
	s := newStore(t, dir)
	snap := open(t, s)
	require.NoError(t, publishGeneration(s, snap, 2))
	requireLive(t, s, 2)

	_, err = snap.(*snapshot).layers[0].db.Exec("DELETE FROM blobs")
	require.ErrorContains(t, err, "readonly")
	assert.Regexp(t, `^file:///[^?#]*\?mode=ro&immutable=1`, databaseURI(pathPrefix, readQuery))
	after, err := os.ReadFile(pathPrefix + databaseSuffix)
	require.NoError(t, err)
	assert.Equal(t, before, after)
}

func TestAFailedPublishLeavesThePreviousSnapshot(t *testing.T) {
	dir, _ := published(t)
	s := newStore(t, dir)
	require.NoError(t, os.MkdirAll(inFolder(dir, nextName, "in the way"), folderMode))
	assert.Equal(t, domain.Unavailable, domain.CodeOf(publishGeneration(s, nil, 2)))
	requireLive(t, s, 1)
	assert.Equal(t, 1, layersOnDisk(t, dir))
}

func TestOldLayersGoWithTheirLastReader(t *testing.T) {
	dir, _ := published(t)
	idle, reader, drafter := newStore(t, dir), newStore(t, dir), newStore(t, dir)
	requireLive(t, idle, 1)
	snap, base := open(t, reader), open(t, drafter)
	d, err := drafter.Draft(slug, base)
	require.NoError(t, err)
	require.NoError(t, base.Close())

	require.NoError(t, publishGeneration(newStore(t, dir), nil, 2))
	snap.(*snapshot).layers[0].disconnect() // as the pool does when idle: it has to find the file by its path again
	require.NoError(t, whole(snap))
	require.NoError(t, snap.Close())
	assert.Equal(t, 3, layersOnDisk(t, dir), "the draft keeps itself and its base")
	require.NoError(t, d.Close())
	assert.Equal(t, 1, layersOnDisk(t, dir))
	requireLive(t, idle, 2)
}

func TestEraseAndSweepsLeaveOnlyOthersFiles(t *testing.T) {
	dir, _ := published(t)
	s := newStore(t, dir)
	others := []string{"stamps", "index-3f2a.db", "index-12"}
	for _, name := range others {
		require.NoError(t, os.WriteFile(inFolder(dir, name), nil, fileMode))
	}
	require.NoError(t, publishGeneration(s, nil, 2))
	for _, name := range others {
		assert.FileExists(t, inFolder(dir, name))
	}

	snap := open(t, newStore(t, dir))
	p, err := s.Lock(t.Context(), slug)
	require.NoError(t, err)
	require.NoError(t, errors.Join(p.Erase(), p.Unlock()))
	require.NoError(t, whole(snap))
	require.NoError(t, snap.Close())
	left, err := fs.Glob(os.DirFS(inFolder(dir)), "*")
	require.NoError(t, err)
	assert.Equal(t, []string{"index-12", "index-3f2a.db"}, left)
}

func TestAdoptLinksTheFilesButNotTheLease(t *testing.T) {
	dir, pathPrefix := published(t)
	s := newStore(t, dir)
	p, err := s.Lock(t.Context(), "branch")
	require.NoError(t, err)
	source := open(t, s)
	ids, err := p.Adopt(source)
	require.NoError(t, err)
	require.NoError(t, errors.Join(p.Publish(ids, source.Publication()), p.Unlock(), source.Close()))

	branch, err := newStore(t, dir).Open("branch")
	require.NoError(t, err)
	for _, suffix := range []string{databaseSuffix, shardSuffix} {
		original, _ := os.Stat(pathPrefix + suffix)
		adopted, _ := os.Stat(branch.Layers()[0].PathPrefix + suffix)
		assert.True(t, os.SameFile(original, adopted), suffix)
	}
	require.NoError(t, publishGeneration(s, nil, 2))
	assert.NoFileExists(t, pathPrefix+databaseSuffix, "a reader of the branch holds nothing of the original")
	require.NoError(t, errors.Join(whole(branch), branch.Close()))
}

func TestCopyStandsInForALink(t *testing.T) {
	_, pathPrefix := published(t)
	copied := filepath.Join(t.TempDir(), "copy")
	require.NoError(t, copyFile(pathPrefix+shardSuffix, copied))
	got, err := os.ReadFile(copied)
	require.NoError(t, err)
	assert.Equal(t, textOf(1), got)
}

func overwrite(path string, edit func([]byte)) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	edit(data)
	return os.WriteFile(path, data, fileMode)
}

func TestDamageAtOpenIsNotIndexedUntilARebuild(t *testing.T) {
	current := func(pathPrefix string) string { return filepath.Join(filepath.Dir(pathPrefix), currentName) }
	for name, c := range map[string]struct {
		harm func(pathPrefix string) error
		says string
	}{
		"no database":     {func(s string) error { return os.Remove(s + databaseSuffix) }, "no such file"},
		"cut database":    {func(s string) error { return os.Truncate(s+databaseSuffix, 100) }, "100 bytes"},
		"zeroed database": {func(s string) error { return overwrite(s+databaseSuffix, func(b []byte) { clear(b) }) }, "damaged"},
		"no shard":        {func(s string) error { return os.Remove(s + shardSuffix) }, shardSuffix},
		"cut shard":       {func(s string) error { return os.Truncate(s+shardSuffix, 1) }, shardSuffix},
		"altered shard":   {func(s string) error { return alterLater(s + shardSuffix) }, "content has changed"},
		"altered layer":   {func(s string) error { return alterLater(s + databaseSuffix) }, "content has changed"},
		"empty current":   {func(s string) error { return os.Truncate(current(s), 0) }, "damaged"},
		"cut current":     {func(s string) error { return os.Truncate(current(s), 20) }, "damaged"},
		"another format": {
			func(s string) error { return overwrite(current(s), func(b []byte) { b[len(currentMagic)]++ }) },
			fmt.Sprint("format ", packed.Version+1),
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir, pathPrefix := published(t)
			require.NoError(t, c.harm(pathPrefix))
			s := newStore(t, dir)
			_, err := s.Open(slug)
			assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))
			require.ErrorContains(t, err, c.says)
			require.ErrorContains(t, err, "jarvis index")

			require.NoError(t, publishGeneration(s, nil, 2))
			requireLive(t, s, 2)
			assert.Equal(t, 1, layersOnDisk(t, dir))
		})
	}
}

// alterLater changes a file's last byte, at a time that differs from its making on any file system.
func alterLater(path string) error {
	err := overwrite(path, func(b []byte) { b[len(b)-1]++ })
	return errors.Join(err, os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute)))
}

func TestACopiedDataDirectoryIsStillWhole(t *testing.T) {
	dir, pathPrefix := published(t)
	copied := t.TempDir()
	require.NoError(t, os.CopyFS(copied, os.DirFS(dir)))
	s := newStore(t, copied)
	requireLive(t, s, 1)

	require.NoError(t, alterLater(strings.Replace(pathPrefix, dir, copied, 1)+shardSuffix))
	_, err := s.Open(slug)
	assert.Equal(t, domain.NotIndexed, domain.CodeOf(err), "a process that has the layer open notices too")
}

func TestDamageMetByAReadIsKnownToEveryProcess(t *testing.T) {
	dir, pathPrefix := published(t)
	before, err := os.Stat(pathPrefix + databaseSuffix)
	require.NoError(t, err)
	require.NoError(t, overwrite(pathPrefix+databaseSuffix, func(b []byte) {
		copy(b, bytes.ReplaceAll(b, textOf(1), textOf(7)))
	}))
	require.NoError(t, os.Chtimes(pathPrefix+databaseSuffix, time.Time{}, before.ModTime()))
	s := newStore(t, dir)
	_, err = open(t, s).Text("a")
	assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))
	for _, process := range []*Store{s, newStore(t, dir)} {
		_, err = process.Open(slug)
		assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))
	}
}

func TestVerifyFindsSilentDamageForEveryWorktree(t *testing.T) {
	for _, suffix := range []string{shardSuffix, databaseSuffix} {
		dir, pathPrefix := published(t)
		s := newStore(t, dir)
		p, err := s.Lock(t.Context(), "branch")
		require.NoError(t, err)
		snap := open(t, s)
		ids, err := p.Adopt(snap)
		require.NoError(t, err)
		require.NoError(t, errors.Join(p.Publish(ids, snap.Publication()), p.Unlock(), snap.Verify(t.Context())))

		before, err := os.Stat(pathPrefix + suffix)
		require.NoError(t, err)
		require.NoError(t, errors.Join(alterLater(pathPrefix+suffix), os.Chtimes(pathPrefix+suffix, time.Time{}, before.ModTime())))
		assert.ErrorContains(t, snap.Verify(t.Context()), suffix+": its content has changed")
		for _, slug := range []string{slug, "branch"} {
			_, err = newStore(t, dir).Open(slug)
			assert.Equal(t, domain.NotIndexed, domain.CodeOf(err), slug)
		}
	}
}

func TestARunningProcessOutlivesItsDataDirectory(t *testing.T) {
	dir, _ := published(t)
	s := newStore(t, dir)
	requireLive(t, s, 1)
	require.NoError(t, os.RemoveAll(dir))
	_, err := s.Open(slug)
	assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))
	require.NoError(t, publishGeneration(s, nil, 2))
	requireLive(t, s, 2)
}

func TestDecodedRowsOutliveAGeneration(t *testing.T) {
	dir, _ := published(t)
	s := newStore(t, dir)
	first := open(t, s)
	before, err := first.Text("a")
	require.NoError(t, err)
	ids := []domain.LayerID{first.Layers()[0].ID}
	require.NoError(t, first.Close())

	p, err := newStore(t, dir).Lock(t.Context(), slug)
	require.NoError(t, err)
	require.NoError(t, errors.Join(p.Publish(ids, domain.Publication{Generation: 2}), p.Unlock()))
	second := open(t, s)
	after, err := second.Text("a")
	require.NoError(t, err)
	assert.EqualValues(t, 2, second.Publication().Generation)
	assert.Same(t, &before[0], &after[0])
}

func TestTheCacheKeepsToItsBudget(t *testing.T) {
	const size = idleBudget/4 - entryCost
	c := newCache(4 * idleBudget)
	defer c.close()
	for n := range int64(100) {
		c.put(cacheKey{blob: n}, n, size)
		c.get(cacheKey{blob: 0})
	}
	c.put(cacheKey{blob: -1}, "too large", 4*idleBudget)
	assert.Equal(t, 16, c.entries.Len())
	c.shrinkIfIdle()
	assert.Equal(t, 16, c.entries.Len(), "it was in use")
	c.shrinkIfIdle()
	assert.Equal(t, []cacheKey{{blob: 97}, {blob: 98}, {blob: 99}, {blob: 0}}, c.entries.Keys())
	assert.Nil(t, c.timer)
}

func TestASweepNeverTakesADraftThatIsBeginning(t *testing.T) {
	dir, _ := published(t)
	s := newStore(t, dir)
	sweeper, err := newStore(t, dir).folder(slug)
	require.NoError(t, err)
	meanwhile(t, func() { sweeper.sweep(nil) })
	for generation := range int64(100) {
		require.NoError(t, publishGeneration(s, nil, generation))
		requireLive(t, s, generation)
	}
}

// meanwhile repeats work until the test ends.
func meanwhile(t *testing.T, work func()) {
	var group sync.WaitGroup
	group.Go(func() {
		for t.Context().Err() == nil {
			work()
		}
	})
	t.Cleanup(group.Wait)
}

func TestAProbeNeverMakesAWriterGiveUp(t *testing.T) {
	s := newStore(t, dataDir(t))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	meanwhile(t, func() { s.Locked(slug) })
	for range 2000 {
		p, err := s.Lock(ended, slug)
		require.NoError(t, err)
		require.NoError(t, p.Unlock())
	}
}

func BenchmarkOpen(b *testing.B) {
	s := newStore(b, dataDir(b))
	require.NoError(b, publishGeneration(s, nil, 1))
	require.NoError(b, publishGeneration(s, open(b, newStore(b, filepath.Dir(s.dir))), 2))
	for b.Loop() {
		snap, err := s.Open(slug)
		require.NoError(b, err)
		require.NoError(b, snap.Close())
	}
}

func BenchmarkDelta(b *testing.B) {
	s := newStore(b, dataDir(b))
	require.NoError(b, publishGeneration(s, nil, 1))
	base := open(b, s)
	for b.Loop() {
		require.NoError(b, publishGeneration(s, base, 2))
	}
}
