package domain

import "sort"

// Overlay is what a compiler said about one version of one file.
type Overlay struct {
	Hash     Hash              // of the content that the compiler saw
	Bindings []CompilerBinding // sorted by span
	// Provisional marks imported data that still holds the answers of another version of
	// the resolver. It is read from the import again each time that its file is linked.
	Provisional bool
}

// CompilerBinding is one occurrence of a SCIP symbol, mapped onto our symbols.
type CompilerBinding struct {
	Span   Span
	Symbol string   // the SCIP symbol; empty where it is local to the file
	Target SymbolID // our id for it
	Role   Role
	// Answer digests what the resolver said of this span when the compiler ran.
	// The binding counts only while the resolver still says the same.
	Answer uint32
}

// At returns the bindings of exactly this span.
func (o *Overlay) At(span Span) []CompilerBinding {
	start := sort.Search(len(o.Bindings), func(i int) bool {
		at := o.Bindings[i].Span
		return at.Start > span.Start || at.Start == span.Start && at.End >= span.End
	})
	end := start
	for end < len(o.Bindings) && o.Bindings[end].Span == span {
		end++
	}
	return o.Bindings[start:end]
}

// Keys returns the keys under which a snapshot lists the file for its overlay,
// which may be nil.
func (o *Overlay) Keys() []Key {
	if o == nil {
		return nil
	}
	var keys []Key
	for i := range o.Bindings {
		if b := &o.Bindings[i]; b.Role == RoleDefinition && b.Symbol != "" {
			keys = append(keys, SCIPKey(b.Symbol))
		}
	}
	return keys
}

// CompilerRun is the outcome of one indexer on one project, or of one imported file.
type CompilerRun struct {
	Indexer   string   // "scip-go"
	Project   string   // its folder; "." is the root
	Languages []string // what it was to cover
	Files     int      // how many files got compiler data
	Problem   string   // what went wrong; empty on success
	Recovery  string   // what to do about it
	Inputs    Hash     // digests the files that the run saw, to tell whether it is current
}

// CompilerJob is one indexer on one project.
type CompilerJob struct {
	Indexer   string
	Project   string   // its folder; "." is the root
	Languages []string // of Files, sorted
	Files     []string // the sources that it is to cover, sorted
	// AllSources are the sources and manifests of all this indexer's projects, sorted: what the project may import.
	AllSources []string
	// Builds, if set, names the project's own code that the indexer runs: "the Maven or Gradle build".
	Builds string
	Scheme string // the Xcode scheme that such a job is to build
}

// CompilerIndex is the content of one SCIP index.
type CompilerIndex struct {
	// Job is what produced it. Of an imported file only the Indexer is known.
	Job CompilerJob
	// Imported is the name of the file, when it was built elsewhere. The paths of its
	// documents then start at Root, not at the repository's root.
	Imported string
	// Root is the folder that an imported file says it was built in, on whatever machine.
	Root      string
	Documents []CompilerDocument
	// Problem and Recovery say why a job gave no documents, or too few, and what to do.
	Problem, Recovery string
}

// CompilerDocument is what a compiler said of one file.
type CompilerDocument struct {
	Path        string
	Columns     ColumnUnit
	Occurrences []Occurrence
}

// ColumnUnit is what the columns of a document count.
type ColumnUnit uint8

// The units.
const (
	UnstatedUnit ColumnUnit = iota
	UTF8Bytes
	UTF16Units
	CodePoints
)

// Occurrence is a SCIP symbol at a place. Lines and columns count from 0, and the end is exclusive.
type Occurrence struct {
	Symbol             string
	Line, Column       int32
	EndLine, EndColumn int32
	// Role is RoleDefinition, RoleImport or RoleReference.
	Role Role
}
