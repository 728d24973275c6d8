package porttest

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports"
)

// Behaviour is what a stand-in for scip-go does.
type Behaviour string

// The behaviours.
const (
	Works   Behaviour = "works" // gives CompiledDocuments
	Absent  Behaviour = "absent"
	Crashes Behaviour = "crashes"
	Hangs   Behaviour = "hangs"
	Silent  Behaviour = "silent" // succeeds with an empty index
)

// CompilersSetup is a ports.Compilers with scip-go as its only indexer.
type CompilersSetup struct {
	Compilers ports.Compilers
	Root      string
	// File is an index that holds CompiledDocuments, and Damaged one that cannot be read.
	File, Damaged string
}

// CompiledDocuments is what a working stand-in says.
func CompiledDocuments() []domain.CompilerDocument {
	const symbol = "scip-go gomod shop 0 shop/Total()."
	return []domain.CompilerDocument{{Path: "cart.go", Columns: domain.UTF8Bytes, Occurrences: []domain.Occurrence{
		{Symbol: symbol, Line: 2, Column: 5, EndLine: 2, EndColumn: 10, Role: domain.RoleDefinition},
		{Symbol: symbol, Line: 3, Column: 1, EndLine: 3, EndColumn: 6},
	}}}
}

// Compilers checks the contract of ports.Compilers.
func Compilers(t *testing.T, setUp func(*testing.T, Behaviour) CompilersSetup) {
	files := []domain.File{
		{Entry: domain.Entry{Path: "README.md"}},
		{Entry: domain.Entry{Path: "cart.go"}, Language: "go"},
		{Entry: domain.Entry{Path: "go.mod"}},
	}
	run := func(ctx context.Context, t *testing.T, behaviour Behaviour, options ports.CompilerOptions) (*domain.CompilerIndex, error) {
		s := setUp(t, behaviour)
		plan := s.Compilers.Plan(t.Context(), s.Root, files, nil)
		require.Len(t, plan.Jobs, 1)
		require.Empty(t, plan.Missing)
		return s.Compilers.Run(ctx, s.Root, plan.Jobs[0], options)
	}

	t.Run("a job gives its documents", func(t *testing.T) {
		index, err := run(t.Context(), t, Works, ports.CompilerOptions{LowPriority: true})
		require.NoError(t, err)
		assert.Empty(t, index.Problem)
		assert.Empty(t, index.Imported)
		assert.Equal(t, CompiledDocuments(), index.Documents)
		job := index.Job
		assert.Equal(t, []any{"scip-go", ".", []string{"go"}, []string{"cart.go"}}, []any{job.Indexer, job.Project, job.Languages, job.Files})
	})
	t.Run("nothing is planned for other languages", func(t *testing.T) {
		s := setUp(t, Works)
		assert.Zero(t, s.Compilers.Plan(t.Context(), s.Root, files, []string{"python"}))
		assert.Zero(t, s.Compilers.Plan(t.Context(), s.Root, files[:1], nil))
	})
	t.Run("a missing indexer is named with the way to install it", func(t *testing.T) {
		s := setUp(t, Absent)
		plan := s.Compilers.Plan(t.Context(), s.Root, files, nil)
		assert.Empty(t, plan.Jobs)
		require.Len(t, plan.Missing, 1)
		assert.Equal(t, []string{"go"}, plan.Missing[0].Languages)
		assert.Equal(t, "scip-go is not installed", plan.Missing[0].Problem)
		assert.Contains(t, plan.Missing[0].Recovery, "install")
	})
	for behaviour, limit := range map[Behaviour]time.Duration{Crashes: 0, Silent: 0, Hangs: 50 * time.Millisecond} {
		t.Run("an indexer that "+string(behaviour)+" is a problem and no error", func(t *testing.T) {
			index, err := run(t.Context(), t, behaviour, ports.CompilerOptions{Limit: limit})
			require.NoError(t, err)
			assert.Empty(t, index.Documents)
			assert.Contains(t, index.Problem, "scip-go")
			assert.NotEmpty(t, index.Recovery)
		})
	}
	t.Run("the end of the context is an error", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		_, err := run(ctx, t, Hangs, ports.CompilerOptions{})
		assert.ErrorIs(t, err, context.DeadlineExceeded)
	})
	t.Run("a file is read", func(t *testing.T) {
		s := setUp(t, Absent)
		index, err := s.Compilers.Read(t.Context(), s.File)
		require.NoError(t, err)
		assert.Equal(t, s.File, index.Imported)
		assert.Equal(t, "scip-go", index.Job.Indexer)
		assert.Equal(t, CompiledDocuments(), index.Documents)
		for _, path := range []string{s.Damaged, s.File + ".absent"} {
			_, err := s.Compilers.Read(t.Context(), path)
			assert.Equal(t, domain.Invalid, domain.CodeOf(err))
			assert.ErrorContains(t, err, path)
		}
	})
}
