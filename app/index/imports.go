package index

import (
	"context"
	"slices"

	"jarvis/domain"
	"jarvis/ports"
)

// Runs returns the compiler runs of a snapshot, and a failed one if the imported data is damaged or missing.
func (x *Indexer) Runs(slug string, snap ports.Snapshot) []domain.CompilerRun {
	runs := snap.Publication().Compilers
	lost := domain.CompilerRun{Indexer: "--scip-file", Project: ".", Recovery: domain.ImportAgain}
	switch imports, err := x.store.Imports(slug); {
	case err != nil:
		lost.Problem = err.Error()
	case imports == nil && slices.ContainsFunc(runs, imported):
		lost.Problem = "the imported SCIP data of " + slug + " is missing from the data directory"
	default:
		return runs
	}
	return append([]domain.CompilerRun{lost}, runs...)
}

// readImports returns a repository's imported data. Damage stops no indexing: Runs tells of it.
func (x *Indexer) readImports(slug string) (*domain.Imports, error) {
	imports, err := x.store.Imports(slug)
	if domain.CodeOf(err) == domain.NotIndexed {
		return nil, nil
	}
	return imports, err
}

// DropImports removes a repository's imported data for good. DropCompilerData then takes it out of the snapshot.
func (x *Indexer) DropImports(ctx context.Context, slug string) error {
	if imports, err := x.store.Imports(slug); imports == nil && err == nil {
		return nil
	}
	return x.storeImports(ctx, slug, nil)
}

// storeImports adds to a repository's imported data or, for nil, drops it.
func (x *Indexer) storeImports(ctx context.Context, slug string, added *domain.Imports) error {
	writer, err := x.store.Lock(ctx, slug)
	if err != nil {
		return err
	}
	defer unlock(writer)
	earlier, err := x.readImports(slug)
	switch {
	case err != nil:
		return err
	case added == nil:
		return writer.PutImports(nil)
	}
	return writer.PutImports(earlier.With(added))
}
