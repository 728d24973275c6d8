package rename

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/review"
)

// verify links the edited texts, and refuses if a use comes to mean something else. An edit
// that loses its meaning is first tried without, since the name there may be an alias that is spelled alike.
func (r *renaming) verify() error {
	first, err := r.try()
	if err != nil {
		return err
	} else if len(first.lost) == 0 {
		return first.conclude()
	}
	for _, at := range first.lost {
		f := r.file(at.path)
		delete(f.edits, at.offset)
		f.kept[at.offset] = true
	}
	second, err := r.try()
	if err != nil {
		return err
	}
	if len(second.lost) > 0 || slices.ContainsFunc(second.unbound, func(at spot) bool { return r.file(at.path).kept[at.offset] }) {
		at := first.lost[0]
		return cmp.Or(first.clash, refuse("at %s:%d, %s would mean something else, such as a local, a parameter or an import of that name", at.path, r.file(at.path).line(at.offset), r.new))
	}
	return second.conclude()
}

// spot is a place in the texts as they are before the rename.
type spot struct {
	path   string
	offset int32
}

// trial is the repository with the edits made, in memory.
type trial struct {
	*renaming
	after   *review.Past
	origins map[string]*origin // by the new path
	// declared gives, for each state and file, the offset of the name of each id.
	declared map[bool]map[string]map[string]int32

	lost    []spot // the edits that no longer mean the symbol
	unbound []spot // the other uses that no longer mean what they did
	clash   error
}

// origin leads back from an edited file.
type origin struct {
	*domain.Rewrite
	starts []int32 // of the replacements, in the edited text
}

func (r *renaming) try() (*trial, error) {
	t := &trial{renaming: r, origins: map[string]*origin{}, declared: map[bool]map[string]map[string]int32{false: {}, true: {}}}
	rewrites := r.rewrites()
	files := make([]review.EarlierFile, len(rewrites))
	err := r.Each(len(rewrites), func(i int) error {
		w := &rewrites[i]
		text := w.Apply()
		files[i] = review.EarlierFile{Path: w.NewPath, Existed: true, Text: text, Facts: r.Extract(w.NewPath, text)}
		return nil
	})
	if err != nil {
		return t, err
	}
	for i := range rewrites {
		w, shift := &origin{Rewrite: &rewrites[i]}, int32(0)
		for _, e := range w.Replacements {
			w.starts, shift = append(w.starts, e.Span.Start+shift), shift+int32(len(e.New))-(e.Span.End-e.Span.Start)
		}
		if t.origins[w.NewPath] = w; w.NewPath != w.Path {
			files = append(files, review.EarlierFile{Path: w.Path})
		}
		if before, after := r.file(w.Path).outline, files[i].Facts; before != nil && after != nil && len(after.Problems) > len(before.Problems) {
			return t, refuse("%s could no longer be parsed with %s in it", w.Path, r.new)
		}
	}
	if t.after, err = review.Relink(review.State{World: r.World, Resolver: r.Resolver}, files, r.Rules, r.Each); err != nil {
		return t, err
	}
	for _, path := range t.after.Relinked() {
		t.compare(path)
	}
	return t, r.err
}

// back returns where a place of the edited texts was. All of a replacement comes from its start.
func (t *trial) back(path string, offset int32) spot {
	w := t.origins[path]
	if w == nil {
		return spot{path, offset}
	}
	i := sort.Search(len(w.starts), func(i int) bool { return w.starts[i] > offset }) - 1
	if i < 0 {
		return spot{w.Path, offset}
	}
	e := &w.Replacements[i]
	if past := offset - w.starts[i] - int32(len(e.New)); past >= 0 {
		return spot{w.Path, e.Span.End + past}
	}
	return spot{w.Path, e.Span.Start}
}

// meaning names a target alike in both states: a declaration by where its name was, since ids hold names.
func (t *trial) meaning(id domain.SymbolID, edited bool) string {
	path, local, isDeclaration := id.Declaration()
	if !isDeclaration {
		return string(id)
	}
	names, known := t.declared[edited][path]
	if !known {
		get := t.World.Outline
		if edited {
			get = t.after.Outline
		}
		names = nameOffsets(read(t.renaming, get, path))
		t.declared[edited][path] = names
	}
	at := spot{path, names[local]}
	if edited {
		at = t.back(path, at.offset)
	} else if f := t.files[path]; f != nil {
		at.offset = f.anchor(at.offset)
	}
	return fmt.Sprint(at)
}

func nameOffsets(o *facts.Outline) map[string]int32 {
	offsets := map[string]int32{"": -1}
	for i := 1; o != nil && i < len(o.Decls); i++ {
		if _, merged := offsets[o.Decls[i].ID]; !merged {
			offsets[o.Decls[i].ID] = o.Decls[i].NameSpan.Start
		}
	}
	return offsets
}

// binding is a use with one of its meanings.
type binding struct {
	offset  int32
	meaning string
}

// compare sets a file's uses after the edits against those before.
func (t *trial) compare(path string) {
	f := t.file(t.back(path, 0).path)
	before, after := t.resolved(f), read(t.renaming, t.after.Links, path)
	if after == nil {
		return
	}
	renamed, was, is := map[string]bool{}, map[binding]bool{}, map[binding]bool{}
	edited := map[int32]bool{}
	for _, e := range f.edits {
		edited[e.Span.Start], edited[e.ref.Span.Start] = true, true
	}
	for id := range t.family {
		renamed[t.meaning(id, false)] = true
	}
	for _, ref := range before {
		was[binding{f.anchor(ref.Span.Start), t.meaning(ref.Target, false)}] = true
	}
	for _, ref := range after.Refs {
		b := binding{t.back(path, ref.Span.Start).offset, t.meaning(ref.Target, true)}
		if is[b] = true; !was[b] && renamed[b.meaning] && t.bare(ref.Name) == t.new && !edited[b.offset] {
			t.clash = cmp.Or(t.clash, refuse("the %s at %s:%d would come to mean the renamed symbol", t.new, f.path, ref.Line))
		}
	}
	for _, ref := range before {
		_, _, ours := ref.Target.Declaration()
		if !ours || ref.Via == domain.Implied || ref.Via == domain.Behind || ref.Confidence == domain.Possible || is[binding{f.anchor(ref.Span.Start), t.meaning(ref.Target, false)}] {
			continue
		}
		switch word, _ := f.wordIn(ref.Span, t.bare(ref.Name)); {
		case f.edits[word.Start] != nil && t.family[ref.Target]:
			t.lost = append(t.lost, spot{f.path, word.Start})
		case t.bare(ref.Name) == t.new:
			t.clash = cmp.Or(t.clash, refuse("the %s at %s:%d would no longer mean %s", t.new, f.path, ref.Line, ref.Target))
		case ref.Via != domain.Spelled || !ref.Member:
			t.unbound = append(t.unbound, spot{f.path, ref.Span.Start})
		}
	}
}

// anchor returns the start of the edit of the word at an offset, which may be at a modifier before it, or else the offset.
func (f *file) anchor(offset int32) int32 {
	if e := f.edits[offset]; e != nil {
		return e.Span.Start
	}
	return offset
}

// resolved returns what the resolver alone makes of a file, since the edited texts have no compiler's data.
func (t *trial) resolved(f *file) []domain.Ref {
	if described, _ := t.World.File(f.path); !described.Compiled {
		return f.refs
	}
	source := read(t.renaming, t.World.Facts, f.path)
	if source == nil {
		return nil
	}
	links, err := t.Resolver.Link(source)
	if t.err = cmp.Or(t.err, err); err != nil {
		return nil
	}
	return links.Refs
}

// conclude accepts a trial in which nothing is captured.
func (t *trial) conclude() error {
	for _, at := range t.unbound {
		t.leave(t.file(at.path), at.offset, "jarvis could no longer tell what this refers to")
	}
	return t.clash
}
