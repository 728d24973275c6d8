package words_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/domain/words"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPHeaders":          "parse HTTP Headers",
		"MAX_URLs, utf8_decode(42)": "MAX URLs utf8 decode",
		"größe.toJSON":              "größe to JSON",
		strings.Repeat("a", 40):     "",
	} {
		require.Equal(t, want, strings.Join(slices.Collect(words.Split(text)), " "))
	}
}

func TestFormsOfAWordShareATerm(t *testing.T) {
	var seen []words.Term
	for _, forms := range []string{
		"handle Handles handling handled", "configure configuration configured", "retry retries retrying retried",
		"validate validator VALIDATION validates", "log logging logs", "class classes", "string strings", "state states", "status",
	} {
		terms := slices.Compact(words.Append(nil, forms))
		require.Len(t, terms, 1, forms)
		require.NotContains(t, seen, terms[0], forms)
		seen = append(seen, terms[0])
	}
}

func TestARememberedTermIsThatOfTheStem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 { // more words than are remembered, and many of them twice
		word := make([]byte, 1+random.IntN(5))
		for i := range word {
			word[i] = "abcdeginrstyES"[random.IntN(14)]
		}
		if words.TermOf(word) != domain.KeyOf(words.Stem(string(word))) {
			require.Failf(t, "the term differs", "%s", word)
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add("parseHTTPHeaders größe ies AAs")
	f.Fuzz(func(t *testing.T, text string) {
		for word := range words.Split(text) {
			require.NotEmpty(t, words.Stem(word))
		}
	})
}
