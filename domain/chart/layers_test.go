package chart

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// leads reports whether arrows that close no cycle lead from one part to another.
func leads(arrows []Arrow, from, to Index) bool {
	return from == to || slices.ContainsFunc(arrows, func(a Arrow) bool { return !a.Closes && a.From == from && leads(arrows, a.To, to) })
}

func TestAnArrowClosesACycleOfEarlierOnesOrIsImpliedByOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		const parts = 7
		var arrows []Arrow
		for _, pair := range random.Perm(parts * parts)[:random.IntN(25)] {
			if from, to := Index(pair/parts), Index(pair%parts); from != to {
				arrows = append(arrows, Arrow{From: from, To: to})
			}
		}
		classify(arrows, parts)
		for i, a := range arrows {
			require.Equal(t, leads(arrows[:i], a.To, a.From), a.Closes, "%d of %v", i, arrows)
			others := slices.Concat(arrows[:i], arrows[i+1:])
			require.Equal(t, !a.Closes && leads(others, a.From, a.To), a.Implied, "%d of %v", i, arrows)
		}
	}
}
