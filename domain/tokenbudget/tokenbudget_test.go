package tokenbudget_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/domain/tokenbudget"
)

func TestShortSectionsHandTheirRoomToLongOnes(t *testing.T) {
	sections := []tokenbudget.Section{
		{Heading: "Source", Lines: slices.Repeat([]string{"123456789"}, 20), Rest: "read the file"},
		{Heading: "Callers", Lines: []string{"  one"}},
		{Heading: "Tests", Lines: []string{"  a"}, Total: 3},
	}
	require.Equal(t, "Source\n"+strings.Repeat("123456789\n", 6)+"  … 14 more: read the file\nCallers\n  one\nTests\n  a\n  … 2 more\n",
		tokenbudget.Fit(sections, 140))
}

func TestAnswersKeepTheirBudgetAndMarkEveryCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		sections, lines := make([]tokenbudget.Section, 1+random.IntN(12)), 0
		for i := range sections {
			sections[i] = tokenbudget.Section{Heading: "heading", Weight: random.IntN(5)}
			for range random.IntN(30) {
				sections[i].Lines = append(sections[i].Lines, ">"+strings.Repeat("x", random.IntN(80)))
				lines++
			}
		}
		room := 100 + random.IntN(8000)
		text := tokenbudget.Fit(sections, room)
		require.LessOrEqual(t, len(text), room)
		whole := strings.Count(text, ">") == lines && strings.Count(text, "heading") == len(sections)
		require.Equal(t, !whole, strings.Contains(text, "…"))
	}
}
