package zoekt

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/sourcegraph/zoekt/index"
	"github.com/sourcegraph/zoekt/languages"
	"golang.org/x/sync/errgroup"

	"jarvis/adapters/zoekt/shard"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/ports"
)

const (
	// shardWeight is about how many bytes of text go into a shard. Building one takes some three times that in memory.
	shardWeight = 6 << 20
	// maxTrigrams bounds the memory that one file can take, at about 150 bytes for each distinct trigram.
	maxTrigrams = 500_000
)

// builders bounds how many shards the process builds at once.
var builders = make(chan struct{}, min(runtime.GOMAXPROCS(0), 6))

func shardPath(pathPrefix string, n int) string { return pathPrefix + "." + strconv.Itoa(n) + ".zoekt" }

// Create implements ports.TextIndex.
func (x *Index) Create(pathPrefix string) (ports.TextWriter, error) {
	return &writer{pathPrefix: pathPrefix, shardWeight: x.shardWeight}, nil
}

// writer gathers files, and the Add that fills a shard builds it.
type writer struct {
	pathPrefix  string
	shardWeight int

	mu      sync.Mutex
	batch   []shard.File
	weight  int
	shards  int
	failure error
}

func (w *writer) Add(path string, text []byte, outline *facts.Outline) (bool, error) {
	wide := len(text) - utf8.RuneCount(text) // text beyond ASCII has far more distinct trigrams
	if bytes.IndexByte(text, 0) >= 0 {
		text = bytes.ReplaceAll(text, []byte{0}, []byte{0x1a}) // Zoekt drops a file with a NUL
	}
	if wide > maxTrigrams/2 && new(index.DocChecker).Check(text, maxTrigrams, false) != index.SkipReasonNone {
		return false, nil
	}
	doc := shard.File{Path: path, Text: text, Language: languageOf(path), Names: nameBounds(text, outline)}

	w.mu.Lock()
	w.batch = append(w.batch, doc)
	var full []shard.File
	if w.weight += len(path) + len(text) + 8*wide; w.weight >= w.shardWeight {
		full, w.batch, w.weight = w.batch, nil, 0
	}
	w.mu.Unlock()
	return true, w.build(full)
}

// Finish shares out a large remainder, so that the build does not end on one core.
func (w *writer) Finish() error {
	parts := min(cap(builders), 1+w.weight/(1<<20))
	var group errgroup.Group
	for docs := range slices.Chunk(w.batch, len(w.batch)/parts+1) {
		group.Go(func() error { return w.build(docs) })
	}
	_ = group.Wait() // failure has the first error, of an Add too
	if w.batch = nil; w.failure == nil {
		w.shards = 0 // they are the layer's now
	}
	return w.failure
}

func (w *writer) Abandon() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for n := range w.shards {
		_ = os.Remove(shardPath(w.pathPrefix, n)) // what stays goes with the layer
	}
	w.batch, w.shards = nil, 0
}

func (w *writer) build(docs []shard.File) error {
	if len(docs) == 0 {
		return nil
	}
	w.mu.Lock()
	path := shardPath(w.pathPrefix, w.shards)
	w.shards++
	w.mu.Unlock()

	builders <- struct{}{}
	err := writeShard(path, docs)
	<-builders
	if err != nil {
		err = domain.Errorf(domain.Unavailable, "cannot write the text index: %w; check that the data directory has room and may be written", err)
		w.mu.Lock()
		w.failure = cmp.Or(w.failure, err)
		w.mu.Unlock()
	}
	return err
}

func writeShard(path string, files []shard.File) error {
	// A file of this name could be a hard link to another worktree's, so it is never written into.
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	summed := &checksumWriter{to: f}
	return errors.Join(cmp.Or(shard.Write(summed, files), summed.finish(), f.Sync()), f.Close())
}

// nameBounds returns the starts and ends of the names that an outline declares, less any that overlap or split a character.
func nameBounds(text []byte, outline *facts.Outline) (bounds []uint32) {
	if outline == nil {
		return nil
	}
	boundary := func(at int32) bool { return int(at) == len(text) || int(at) < len(text) && utf8.RuneStart(text[at]) }
	var names []domain.Span
	for i := 1; i < len(outline.Decls); i++ {
		d := &outline.Decls[i]
		if s := d.NameSpan; !d.Flags.Has(facts.Hidden) && 0 <= s.Start && s.Start < s.End && boundary(s.Start) && boundary(s.End) {
			names = append(names, s)
		}
	}
	slices.SortStableFunc(names, func(a, b domain.Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, name := range names {
		if len(bounds) == 0 || bounds[len(bounds)-1] <= uint32(name.Start) {
			bounds = append(bounds, uint32(name.Start), uint32(name.End))
		}
	}
	return bounds
}

// usualLanguages settle an extension that several languages claim.
var usualLanguages = []string{
	"TypeScript", "TSX", "JavaScript", "Python", "Rust", "C", "C++", "C#", "Objective-C", "PHP", "Perl", "R", "F#", "OCaml",
	"SQL", "Markdown", "JSON", "YAML", "HTML", "Text", "Unix Assembly", "Assembly",
}

// languageOf goes by the name alone: Zoekt's own guess from the content can cost more than indexing it.
func languageOf(path string) string {
	candidates, _ := languages.GetLanguages(path, nil) // fails only when it reads content
	for _, language := range usualLanguages {
		if slices.Contains(candidates, language) {
			return language
		}
	}
	return append(candidates, "Text")[0]
}
