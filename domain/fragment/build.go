package fragment

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// builder makes one fragment.
type builder struct {
	*Fragment
	file     domain.File
	facts    *facts.File
	refs     []domain.Ref
	source   []byte
	language *convention.Language
	rules    *convention.Liveness // empty where the language is not judged

	strings    strings.Builder
	interned   map[string]Text
	byID       map[string]int32 // the first declaration of each id
	first      []int32          // for each declaration, the one that it merges into, or itself
	unit       []int32          // for each declaration, the unit that it is or lies in
	mentions   map[mentionKey]int
	lines      *domain.Lines
	picks      []pick
	pickedFrom map[int32]bool // the starts of the references from which a computed name picks
}

// Wanted reports whether a file that has no facts gets a fragment all the same, since its text may name code.
func Wanted(file string) bool { return !convention.Inert.Name(file) }

// Of makes a file's fragment from its text and, where it has them, its facts and its links.
func Of(file domain.File, text []byte, f *facts.File, links *domain.Links) *Fragment {
	b := &builder{
		Fragment: &Fragment{}, file: file, facts: f, source: text, language: convention.Of(file.Language),
		interned: map[string]Text{}, pickedFrom: map[int32]bool{}, mentions: map[mentionKey]int{},
	}
	b.rules = cmp.Or(b.language.Dead, &convention.Liveness{})
	if links != nil {
		b.refs = links.Refs
	}
	if f != nil {
		b.Family, b.Manifest = f.Family, f.Manifest
	}
	b.mark(TestLike, file.Test || convention.TestFiles.Name(file.Path))
	b.mark(Vendored, convention.Borrowed.Cover(file.Path))
	if f != nil && f.Language != "" && len(f.Decls) > 0 {
		b.describe()
		b.addNodes()
		b.readSource()
		b.addEdges()
		b.judgeUnits()
	}
	if b.language.Dead == nil || b.Nodes == nil {
		b.readAsText()
	}
	slices.SortStableFunc(b.Mentions, func(m, n Mention) int { return cmp.Compare(m.Node, n.Node) })
	b.Strings = b.strings.String()
	return b.Fragment
}

// describe fills in what holds for a source file as a whole.
func (b *builder) describe() {
	o, name := &b.facts.Outline, path.Base(b.file.Path)
	b.Package, b.Constraint, b.Doc = o.Package, o.Constraint, DocSummary(o.Decls[0].Doc)
	if scope := b.language.Loading.TwinScope; scope != nil {
		b.TwinScope = scope(o)
	}
	b.mark(Generated, o.Generated || b.language.Loading.Bundled && b.isMinified())
	b.mark(Stub, strings.Contains(name, ".d.") || path.Ext(name) == ".pyi")
	b.mark(ImportsForEffect, slices.ContainsFunc(o.Bindings, func(binding facts.Binding) bool { return binding.Name == "_" }))
	shebang := bytes.HasPrefix(b.source, []byte("#!")) && !bytes.HasPrefix(b.source, []byte("#!["))
	b.mark(Script, b.language.Dead != nil && (shebang || b.rules.IsScript != nil && b.rules.IsScript(b.source)))
	b.mark(Ambient, b.rules.IsAmbient != nil && b.rules.IsAmbient(b.source))
}

func (b *builder) mark(trait Traits, holds bool) {
	if holds {
		b.Traits |= trait
	}
}

// store adds a string that is not expected to repeat.
func (b *builder) store(s string) Text {
	start := uint32(b.strings.Len())
	b.strings.WriteString(s)
	return Text{start, start + uint32(len(s))}
}

// intern adds a string once.
func (b *builder) intern(s string) Text {
	t, known := b.interned[s]
	if !known {
		t = b.store(s)
		b.interned[s] = t
	}
	return t
}

// reason numbers a sentence. A language has far fewer of them than a byte can count.
func (b *builder) reason(sentence string) uint8 {
	if sentence == "" {
		return 0
	}
	if !slices.Contains(b.Reasons, sentence) {
		b.Reasons = append(b.Reasons, sentence)
	}
	return uint8(slices.Index(b.Reasons, sentence) + 1)
}

// when returns a flag if it holds, and else none.
func when[F ~uint8 | ~uint16 | ~uint32](holds bool, flag F) F {
	if holds {
		return flag
	}
	return 0
}
