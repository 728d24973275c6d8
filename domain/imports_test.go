package domain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/domain"
)

func TestALaterImportReplacesOnlyWhatItCovers(t *testing.T) {
	earlier := &domain.Imports{
		Runs:  []domain.CompilerRun{{Indexer: "scip-go", Files: 1}, {Indexer: "scip-java", Files: 1}},
		Files: map[string]domain.ImportedFile{"a.go": {Hash: domain.Hash{1}}, "B.java": {Hash: domain.Hash{2}}},
	}
	merged := earlier.With(&domain.Imports{
		Runs: []domain.CompilerRun{{Indexer: "scip-java", Files: 7}}, Files: map[string]domain.ImportedFile{"B.java": {Hash: domain.Hash{3}}},
	})
	assert.Equal(t, []domain.CompilerRun{{Indexer: "scip-go", Files: 1}, {Indexer: "scip-java", Files: 7}}, merged.Runs)
	assert.Equal(t, map[string]domain.ImportedFile{"a.go": {Hash: domain.Hash{1}}, "B.java": {Hash: domain.Hash{3}}}, merged.Files)
	assert.Equal(t, domain.Hash{2}, earlier.Files["B.java"].Hash, "a snapshot that is in use keeps its own")
}
