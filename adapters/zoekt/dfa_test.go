package zoekt

import (
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func dfaOf(t *testing.T, source string) (*dfa, *regexp.Regexp) {
	expr, err := syntax.Parse(source, syntax.Perl)
	require.NoError(t, err)
	p, err := newPattern(expr, true)
	require.NoError(t, err)
	return p.dfas.Get().(*dfa), p.re
}

func TestASieveAgreesWithRegexp(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for range 1000 {
		source := pickSome(r, 1+r.IntN(5), "a", "É", "(?i:é)", "(?i:k)", ".", "(?s:.)", ".*", `\s+`, `\w?`, `\d{2}`, `\b`, `\B`, "^", "$", "(?m:^)", "(?m:$)",
			`\n`, "[^a]", `\pL`, "(a|1 )*", "(|b)+", "|", `[^\x00-\x{10ffff}]`)
		s, re := dfaOf(t, source)
		for range 30 {
			text := []byte(pickSome(r, r.IntN(8), "a", "b", "1", " ", "\n", "é", "É", "\u212a", "_", "\xff"))
			require.Equal(t, re.Match(text), s.mayMatch(text), "%s on %q", source, text)
		}
	}
}

func TestASieveThatOutgrowsItsRoomMissesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 14))
	s, re := dfaOf(t, "a[ab]{20}$") // it has two million states
	for range 1000 {
		text := []byte(pickSome(r, 40, "a", "b"))
		require.True(t, s.mayMatch(text) || !re.Match(text), "%s", text)
	}
	assert.Negative(t, s.room)
	assert.LessOrEqual(t, len(s.states), sieveRoom/stateSize)
}
