package domain

import (
	"maps"
	"slices"
)

// Imports is the compiler data that a user brought to a repository with
// --scip-file. It cannot be derived again, so it is stored apart from the snapshots.
// A value is never changed once made, and nil is none.
type Imports struct {
	Runs  []CompilerRun
	Files map[string]ImportedFile // by the path that each had when it was imported
}

// ImportedFile is the imported data of one file.
type ImportedFile struct {
	Hash      Hash   // of the content that it describes
	Extractor string // the version whose symbol ids and answers the overlay holds
	Overlay   func() (*Overlay, error)
}

// NewImports describes overlays that are in memory.
func NewImports(runs []CompilerRun, overlays map[string]*Overlay, extractor string) *Imports {
	imports := &Imports{Runs: runs, Files: make(map[string]ImportedFile, len(overlays))}
	for path, o := range overlays {
		imports.Files[path] = ImportedFile{Hash: o.Hash, Extractor: extractor, Overlay: func() (*Overlay, error) { return o, nil }}
	}
	return imports
}

// With adds a later import, which replaces the data of its files and the runs of its indexers.
func (i *Imports) With(later *Imports) *Imports {
	if i == nil {
		return later
	}
	kept := slices.DeleteFunc(slices.Clone(i.Runs), func(old CompilerRun) bool {
		return slices.ContainsFunc(later.Runs, func(run CompilerRun) bool { return run.Indexer == old.Indexer })
	})
	both := &Imports{Runs: append(kept, later.Runs...), Files: maps.Clone(i.Files)}
	maps.Copy(both.Files, later.Files)
	return both
}

// ImportAgain is the remedy for imported data that is damaged or missing.
const ImportAgain = "import it again with `jarvis index --scip-file FILE`, or give it up with `jarvis index --no-scip`"
