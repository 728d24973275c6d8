package overlay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/domain"
	"jarvis/domain/overlay"
)

func TestOnlyAnUnmistakableRenameIsAMove(t *testing.T) {
	entry := func(path string, content byte) domain.Entry {
		return domain.Entry{Path: path, Hash: domain.Hash{content}}
	}
	moves := overlay.FindMoves(
		[]domain.Entry{entry("a.ts", 1), entry("b.js", 2), entry("c.ts", 3), entry("d.ts", 4)},
		[]domain.Entry{entry("new/a.ts", 1), entry("b.ts", 2), entry("c1.ts", 3), entry("c2.ts", 3), entry("edited.ts", 5)})
	for file, origin := range map[string]string{"new/a.ts": "a.ts", "b.ts": "b.ts", "c1.ts": "c1.ts", "edited.ts": "edited.ts"} {
		assert.Equal(t, origin, moves.Origin(file))
	}
}

func TestAMovedFileLeavesItsPackage(t *testing.T) {
	clause := &domain.Overlay{Bindings: []domain.CompilerBinding{{Target: domain.PackageID("old"), Role: domain.RoleDefinition}}}
	for to, kept := range map[string]int{"old/b.go": 1, "new/a.go": 0} {
		moves := overlay.FindMoves([]domain.Entry{{Path: "old/a.go"}}, []domain.Entry{{Path: to}})
		assert.Len(t, moves.Follow(clause, to, nil).Bindings, kept, to)
	}
}
