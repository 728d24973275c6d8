package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/domain/edit"
)

func TestPiecesAreUndoneOnlyWhereThatHasOneAnswer(t *testing.T) {
	for want, pieces := range map[string][]edit.Replacement{
		"one\nb\nb\n":  {{Old: "one", New: "two"}, {Old: "two\nb", New: "a\nb"}},
		"a\nx\nb\nb\n": edit.Hunks([]string{"@@ func", " a", "-x", " b", `\ No newline at end of file`}),
	} {
		earlier, known := (&edit.Edit{Replacements: pieces}).Undo("a\r\nb\r\nb\r\n")
		assert.True(t, known)
		assert.Equal(t, want, earlier)
	}
	for _, pieces := range [][]edit.Replacement{nil, {{Old: "x", New: "b"}}, {{Old: "x"}}, {{Old: "x", New: "reformatted"}}} {
		_, known := (&edit.Edit{Replacements: pieces}).Undo("a\nb\nb\n")
		assert.False(t, known, pieces)
	}
}
