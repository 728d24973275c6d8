package overlay

import (
	"slices"
	"sync"

	"jarvis/domain"
)

// Imported finds the imported data that describes the files of one snapshot. It is safe for concurrent use.
type Imported struct {
	files     map[string]domain.ImportedFile
	hashes    map[domain.Hash]bool
	world     World
	extractor string
	exists    func(domain.SymbolID) bool
	moves     func() Moves // since the import
	renamed   sync.Map     // an id that another version of the extractors gave, to this version's
}

// NewImported takes imports, which may be nil, and the version of the extractors that
// built world. The world has to hold all its files by the first call of For.
func NewImported(imports *domain.Imports, world World, extractor string) *Imported {
	i := &Imported{hashes: map[domain.Hash]bool{}, world: world, extractor: extractor, exists: Exists(world)}
	if imports != nil {
		i.files = imports.Files
	}
	for _, f := range i.files {
		i.hashes[f.Hash] = true
	}
	i.moves = sync.OnceValue(i.findMoves)
	return i
}

// Describes reports whether a file with this content was imported.
func (i *Imported) Describes(content domain.Hash) bool { return i.hashes[content] }

func (i *Imported) findMoves() Moves {
	var gone, added []domain.Entry
	for path, f := range i.files {
		if _, present := i.world.File(path); !present {
			gone = append(gone, domain.Entry{Path: path, Hash: f.Hash})
		}
	}
	if len(gone) == 0 {
		return Moves{}
	}
	for _, f := range i.world.Files() {
		if _, imported := i.files[f.Path]; !imported && i.hashes[f.Hash] {
			added = append(added, f.Entry)
		}
	}
	return FindMoves(gone, added)
}

// For returns the overlay of a file, given its freshly resolved references, or nil if its content was not imported.
func (i *Imported) For(file domain.File, refs []domain.Ref) (*domain.Overlay, error) {
	if !i.Describes(file.Hash) {
		return nil, nil
	}
	imported, ok := i.files[i.moves().Origin(file.Path)]
	if !ok || imported.Hash != file.Hash {
		return nil, nil
	}
	o, err := imported.Overlay()
	if err != nil {
		return nil, err
	}
	if o = i.moves().Follow(o, file.Path, refs); imported.Extractor == i.extractor {
		return o, nil
	}
	return i.upgrade(o, file.Path, NewSites(refs))
}

// upgrade restates an overlay that was bound by another version of the extractors.
//
// The resolver may now answer differently because it has changed, or because the code has.
// While the files that this one refers to are as they were imported it must be the former,
// and the new answers are noted. Otherwise the old ones stay, and the overlay is Provisional.
func (i *Imported) upgrade(o *domain.Overlay, path string, sites Sites) (*domain.Overlay, error) {
	text, err := i.world.Text(path)
	if err != nil {
		return nil, err
	}
	upgraded := &domain.Overlay{Hash: o.Hash}
	upgraded.Provisional = slices.ContainsFunc(sites, func(ref domain.Ref) bool { return i.edited(ref.Target) }) ||
		slices.ContainsFunc(o.Bindings, func(b domain.CompilerBinding) bool { return i.edited(b.Target) })
	for _, b := range o.Bindings {
		if int(b.Span.End) > len(text) || b.Span.Start < b.Span.End && (splitsWord(text, b.Span.Start) || splitsWord(text, b.Span.End)) {
			continue // that version decoded the file's bytes differently
		}
		if !i.exists(b.Target) && !i.edited(b.Target) {
			b.Target = i.presentID(b.Target)
		}
		if site := sites.At(b.Span); !upgraded.Provisional || site.Target() == b.Target {
			b.Answer = site.digest()
		}
		upgraded.Bindings = append(upgraded.Bindings, b)
	}
	return upgraded, nil
}

// edited reports whether the file that declares a symbol has changed or gone since it was imported.
func (i *Imported) edited(id domain.SymbolID) bool {
	path, _, _ := id.Declaration()
	was, imported := i.files[i.moves().Origin(path)]
	now, _ := i.world.File(path)
	return imported && now.Hash != was.Hash
}

// presentID finds a declaration by the place of its imported definition. It returns id itself if it cannot.
func (i *Imported) presentID(id domain.SymbolID) domain.SymbolID {
	if known, ok := i.renamed.Load(id); ok {
		return known.(domain.SymbolID)
	}
	path, _, _ := id.Declaration()
	imported, ok := i.files[path]
	if !ok {
		return id
	}
	o, unreadable := imported.Overlay()
	outline, err := i.world.Outline(path)
	if unreadable != nil || err != nil {
		return id
	}
	present := id
	if at := slices.IndexFunc(o.Bindings, func(b domain.CompilerBinding) bool { return b.Role == domain.RoleDefinition && b.Target == id }); at >= 0 {
		definition := mention{span: o.Bindings[at].Span, symbol: parseSymbol(o.Bindings[at].Symbol)}
		definition.symbol.local = definition.symbol.text == ""
		if found := declaredNames(path, outline).target(definition); found != "" {
			present = found
		}
	}
	i.renamed.Store(id, present)
	return present
}
