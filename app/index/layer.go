package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/domain/mention"
	"jarvis/domain/overlay"
	"jarvis/domain/relevance"
	"jarvis/domain/resolve"
	"jarvis/ports"
)

// largeFile is the size from which a file is started early, so that no core is
// left alone with it at the end.
const largeFile = 128 << 10

// layer is one layer being written.
type layer struct {
	*Indexer
	job       Job
	draft     ports.Draft
	textIndex ports.TextWriter // nil once it is finished
	base      ports.Snapshot   // what the layer lies on; nil for a new base
	prior     ports.Snapshot   // whose compiler data is carried over; may be nil
	imports   *domain.Imports  // may be nil
	imported  *overlay.Imported
	moves     overlay.Moves     // from prior to this layer
	recipe    *relevance.Recipe // nil when nothing is embedded

	mu       sync.Mutex
	written  []string     // the files that got new facts
	affected []domain.Key // the look-ups whose answers may have changed

	filled    atomic.Bool // whether anything was put
	priorLost atomic.Bool // whether some of prior could not be read
	sealed    bool
	id        domain.LayerID
}

func (x *Indexer) newLayer(job Job, base, prior ports.Snapshot) (*layer, error) {
	imports, err := x.readImports(job.Slug)
	if err != nil {
		return nil, err
	}
	draft, err := x.store.Draft(job.Slug, base)
	if err != nil {
		return nil, err
	}
	words, err := x.text.Create(draft.PathPrefix())
	if err != nil {
		release(draft)
		return nil, err
	}
	return &layer{
		Indexer: x, job: job, draft: draft, textIndex: words, base: base, prior: prior,
		imports: imports, imported: overlay.NewImported(imports, draft, x.syntax.Version()),
	}, nil
}

// build writes the layer that applies changes to base. A delta that turns out
// to be empty is left unsealed. The caller closes the layer after publishing it.
func (x *Indexer) build(ctx context.Context, job Job, base, prior ports.Snapshot, changes domain.Changes) (*layer, error) {
	l, err := x.newLayer(job, base, prior)
	if err != nil {
		return nil, err
	}
	if err := Guard(func() error { return l.fill(ctx, changes) }); err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *layer) fill(ctx context.Context, changes domain.Changes) error {
	l.moves = l.findMoves(changes)
	if err := each(ctx, changes.Removed, l.remove); err != nil {
		return err
	}
	if len(changes.Written) > 0 {
		// A model that cannot be used stops no indexing. Questions and the status tell of it.
		l.recipe, _ = l.Recipe(l.job.options(ctx), nil)
	}
	l.job.Meter.begin(Progress{Stage: Parsing, Total: len(changes.Written)})
	if err := each(ctx, largeFirst(changes.Written), l.putSource); err != nil {
		return err
	}
	if l.base != nil && !l.filled.Load() {
		return nil
	}
	paths, err := l.unlinked()
	if err != nil {
		return err
	}
	return l.seal(func() error { return l.putLinks(ctx, paths, nil) })
}

// largeFirst moves the large files to the front. The rest stay in the order of their paths.
func largeFirst(entries []domain.Entry) []domain.Entry {
	weight := func(e domain.Entry) int64 { return max(e.Size, largeFile) }
	slices.SortStableFunc(entries, func(a, b domain.Entry) int { return cmp.Compare(weight(b), weight(a)) })
	return entries
}

// putSource reads a file and stores what it holds now, which may be newer than its entry.
func (l *layer) putSource(listed domain.Entry) error {
	meter := l.job.Meter
	defer meter.step()
	stop := meter.time(CostRead)
	text, entry, err := l.job.Tree.Read(listed.Path)
	stop()
	if domain.CodeOf(err) == domain.NotFound {
		return l.remove(listed.Path)
	} else if err != nil {
		return err
	}
	if old, existed := l.before(entry.Path); existed && old.Hash == entry.Hash {
		return nil
	}
	file, f := l.extract(entry, text)
	file.Embedding = l.recipe.Mark(file.Path)
	if err := l.storeSource(file, text, f, l.embed(file, text, f)); err != nil {
		return err
	}
	meter.count(func(w *Work) { w.Parsed++ })
	return l.note(entry.Path, outlineOf(f), true)
}

// extract parses a file. One that makes the extractor panic is kept as plain text with a problem.
func (l *layer) extract(entry domain.Entry, text []byte) (file domain.File, f *facts.File) {
	defer l.job.Meter.time(CostExtract)()
	file = domain.File{Entry: entry, Lines: int32(domain.NewLines(text).Count())}
	if err := Guard(func() error { f = l.syntax.Extract(entry.Path, text); return nil }); err != nil {
		l.blame(entry.Path, err)
		file.Problems = 1
	}
	if f != nil {
		file.Language, file.Test, file.Problems = f.Language, f.Test, int32(len(f.Problems))
		file.TooDense = f.IsTooDense()
	}
	return file, f
}

func (l *layer) embed(file domain.File, text []byte, f *facts.File) []byte {
	if l.recipe == nil {
		return nil
	}
	defer l.job.Meter.time(CostEmbed)()
	return l.recipe.Vectors(file, text, outlineOf(f))
}

// storeSource puts a file into the text index and the draft.
func (l *layer) storeSource(file domain.File, text []byte, f *facts.File, vectors []byte) error {
	stop := l.job.Meter.time(CostText)
	searchable, err := l.textIndex.Add(file.Path, text, outlineOf(f))
	stop()
	if err != nil {
		return fmt.Errorf("indexing the text of %s: %w", file.Path, err)
	}
	defer l.job.Meter.time(CostStore)()
	keys := slices.Concat(resolve.Keys(outlineOf(f)), relevance.Keys(file.Path, text, outlineOf(f)), mention.Keys(file.Path, text, f))
	file.Unsearchable = !searchable
	l.filled.Store(true)
	return l.draft.PutSource(file, text, f, vectors, keys)
}

func (l *layer) remove(path string) error {
	if _, existed := l.before(path); !existed {
		return nil
	}
	if err := l.draft.Delete(path); err != nil {
		return err
	}
	l.filled.Store(true)
	l.job.Meter.count(func(w *Work) { w.Deleted++ })
	return l.note(path, nil, false)
}

// before returns a file as the base has it.
func (l *layer) before(path string) (domain.File, bool) {
	if l.base == nil {
		return domain.File{}, false
	}
	return l.base.File(path)
}

// note records what the change of a file leaves to be linked.
func (l *layer) note(path string, after *facts.Outline, exists bool) error {
	var keys []domain.Key
	if l.base != nil {
		before, err := l.base.Outline(path)
		if err != nil {
			return err
		}
		_, existed := l.before(path)
		keys = resolve.Changed(path, before, after, existed, exists)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.affected = append(l.affected, keys...)
	// Compiler data gives links even to a file that we do not parse.
	if file, _ := l.draft.File(path); after != nil || exists && (fragment.Wanted(path) || l.hadCompilerData(path) || l.imported.Describes(file.Hash)) {
		l.written = append(l.written, path)
	}
	return nil
}

// unlinked returns the files to link, sorted, so that neighbours share what the resolver has read.
func (l *layer) unlinked() ([]string, error) {
	paths := l.written
	if len(l.affected) > 0 {
		keys, err := resolve.Propagate(l.base, l.affected)
		if err != nil {
			return nil, err
		}
		holders, err := l.draft.FilesWith(keys...)
		if err != nil {
			return nil, err
		}
		paths = append(paths, holders...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// seal finishes the text index while last runs, and then the layer.
func (l *layer) seal(last func() error) error {
	words, finished := l.textIndex, make(chan error, 1)
	l.textIndex = nil
	go func() {
		stop := l.job.Meter.time(CostText)
		err := Guard(words.Finish)
		stop()
		finished <- err
	}()
	err := Guard(last)
	if err == nil {
		l.job.Meter.begin(Progress{Stage: Writing})
	}
	if err = errors.Join(err, <-finished); err != nil {
		return err
	}
	defer l.job.Meter.time(CostStore)()
	l.id, err = l.draft.Seal()
	l.sealed = err == nil
	return err
}

// survivingRuns returns the runs of the imports, and those of prior's indexers unless some of their data was lost.
func (l *layer) survivingRuns() []domain.CompilerRun {
	runs := publicationOf(l.prior).Compilers
	if l.priorLost.Load() {
		runs = slices.DeleteFunc(slices.Clone(runs), func(run domain.CompilerRun) bool { return !imported(run) })
	}
	if l.base == nil && l.imports != nil {
		runs = sortRuns(append(slices.DeleteFunc(slices.Clone(runs), imported), l.imports.Runs...))
	}
	return runs
}

func (l *layer) blame(path string, err error) {
	l.job.Meter.count(func(w *Work) { w.Faults = append(w.Faults, path+": "+err.Error()) })
}

// close removes the layer unless it has been published.
func (l *layer) close() {
	if l.textIndex != nil {
		l.textIndex.Abandon()
	}
	release(l.draft)
}

func outlineOf(f *facts.File) *facts.Outline {
	if f == nil {
		return nil
	}
	return &f.Outline
}
