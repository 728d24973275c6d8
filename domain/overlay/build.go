// Package overlay lays what a compiler said over the resolver's links.
//
// Build runs once per set of SCIP indexes. It converts their ranges to byte
// spans, checks that these spell their names, and maps each SCIP symbol onto the
// declaration whose name its definition stands on. Apply runs whenever a file is
// linked, and lets through the bindings that still hold.
//
// A compiler's silence is never taken for an answer: an import that it could not
// follow, or a symbol of the project that no index defines, leaves the
// resolver's binding as it is.
//
// A binding is known to be outdated only through the resolver. Where that could
// not bind a use either before or after an edit to another file, the compiler's
// old answer stands while its target exists.
package overlay

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// World is the snapshot that the indexers saw.
type World interface {
	Files() []domain.File
	File(path string) (domain.File, bool)
	Text(path string) ([]byte, error)
	Outline(path string) (*facts.Outline, error)
	Facts(path string) (*facts.File, error)
}

// Linker gives the resolver's own links of a file of the world.
type Linker interface {
	Link(f *facts.File) (*domain.Links, error)
}

type builder struct {
	world   World
	linker  Linker
	symbols map[string]*symbol
	// packages are the names of the repository's own packages.
	packages map[string]bool
	// definitions are listed by their symbols' keys.
	definitions map[string][]definition
}

// document is a file with the mentions that fit it.
type document struct {
	index    *domain.CompilerIndex
	file     domain.File
	mentions []mention
	// outward counts the uses that the resolver binds in other files, and answered those of them that the compiler binds too.
	outward, answered int
}

// definition is where an index defines a symbol.
type definition struct {
	index  *domain.CompilerIndex
	symbol *symbol
	target domain.SymbolID
	// also is the symbol that the same name refers to, as in the shorthand {name}.
	also *symbol
}

// Build turns indexes into an overlay for each file that they cover, and a
// report on each index, in order. Of two indexes that cover a file, the first counts.
func Build(world World, linker Linker, indexes []*domain.CompilerIndex) (map[string]*domain.Overlay, []domain.CompilerRun, error) {
	b := &builder{world: world, linker: linker, symbols: map[string]*symbol{}, definitions: map[string][]definition{}}
	if err := b.findPackages(indexes); err != nil {
		return nil, nil, err
	}
	var documents []*document
	var coverages []coverage
	for _, index := range indexes {
		taken, refused, err := b.locate(index)
		if err != nil {
			return nil, nil, err
		}
		documents = append(documents, taken...)
		coverages = append(coverages, coverage{index, taken, refused})
	}
	for _, doc := range documents {
		if err := b.define(doc); err != nil {
			return nil, nil, err
		}
	}
	overlays := make(map[string]*domain.Overlay, len(documents))
	for _, doc := range documents {
		if overlays[doc.file.Path] != nil {
			continue
		}
		o, err := b.bind(doc)
		if err != nil {
			return nil, nil, err
		}
		overlays[doc.file.Path], doc.mentions = o, nil
	}
	runs := make([]domain.CompilerRun, len(coverages))
	for i, c := range coverages {
		runs[i] = c.report()
	}
	return overlays, runs, nil
}

func (b *builder) symbol(text string) *symbol {
	s := b.symbols[text]
	if s == nil {
		s = parseSymbol(text)
		b.symbols[text] = s
	}
	return s
}

// findPackages takes the packages that an index defines something in, and those
// that a manifest names, whose indexer may have failed.
func (b *builder) findPackages(indexes []*domain.CompilerIndex) error {
	b.packages = map[string]bool{".": true, "": true}
	for _, index := range indexes {
		for _, doc := range index.Documents {
			for _, o := range doc.Occurrences {
				if o.Role == domain.RoleDefinition {
					b.packages[b.symbol(o.Symbol).pkg] = true
				}
			}
		}
	}
	for _, f := range b.world.Files() {
		if f.Language != "" {
			continue
		}
		outline, err := b.world.Outline(f.Path)
		if err != nil {
			return err
		}
		if outline != nil && outline.Manifest != nil {
			b.packages[outline.Manifest.Name] = true
		}
	}
	return nil
}

// locate returns the documents of an index that fit files of ours, and the paths of those that do not fit.
func (b *builder) locate(index *domain.CompilerIndex) (taken []*document, refused []string, err error) {
	if index.Imported == "" {
		return b.take(index, shift{})
	}
	for i, s := range shifts(index, b.world.Files()) {
		t, r, err := b.take(index, s)
		if err != nil {
			return nil, nil, err
		}
		if i == 0 || len(t) > len(taken) {
			taken, refused = t, r
		}
		if len(r) == 0 {
			break // the later shifts match no more files
		}
	}
	return taken, refused, nil
}

func (b *builder) take(index *domain.CompilerIndex, s shift) (taken []*document, refused []string, err error) {
	seen := map[string]bool{}
	for i := range index.Documents {
		doc := &index.Documents[i]
		file, ours := b.world.File(s.apply(doc.Path))
		if !ours || seen[file.Path] || len(doc.Occurrences) == 0 {
			continue
		}
		seen[file.Path] = true
		text, err := b.world.Text(file.Path)
		if err != nil {
			return nil, nil, err
		}
		if mentions, fits := b.place(index, doc, text); fits {
			taken = append(taken, &document{index: index, file: file, mentions: mentions})
		} else {
			refused = append(refused, file.Path)
		}
	}
	slices.SortFunc(taken, func(a, b *document) int { return cmp.Compare(a.file.Path, b.file.Path) })
	slices.Sort(refused)
	return taken, refused, nil
}

// define records the definitions of a document's global symbols.
func (b *builder) define(doc *document) error {
	outline, err := b.world.Outline(doc.file.Path)
	if err != nil {
		return err
	}
	names := declaredNames(doc.file.Path, outline)
	for i, m := range doc.mentions {
		if m.role != domain.RoleDefinition || m.symbol.local {
			continue
		}
		d := definition{index: doc.index, symbol: m.symbol, target: names.target(m), also: usedAt(doc.mentions, i)}
		if key := m.symbol.key; !slices.Contains(b.definitions[key], d) {
			b.definitions[key] = append(b.definitions[key], d)
		}
	}
	return nil
}

// usedAt returns a symbol that is referred to at the very place of mention i, or nil.
func usedAt(mentions []mention, i int) *symbol {
	span := mentions[i].span
	for i > 0 && mentions[i-1].span == span {
		i--
	}
	for ; i < len(mentions) && mentions[i].span == span; i++ {
		if mentions[i].role != domain.RoleDefinition {
			return mentions[i].symbol
		}
	}
	return nil
}
