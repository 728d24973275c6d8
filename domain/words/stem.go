package words

import (
	"sync/atomic"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"jarvis/domain"
)

// Stem returns the stem of one word of Split, in lower case, by Snowball's rules for English.
func Stem(word string) string {
	lowered := make([]byte, len(word))
	for i := range lowered {
		lowered[i] = lower(word[i])
	}
	env := snowballstem.NewEnv(string(lowered))
	english.Stem(env)
	return env.Current()
}

// stemmed remembers recent words, since stemming every word of a repository anew would take longer than
// parsing it. A word's hash picks its entry, which holds the upper half of that hash and the term.
var stemmed [1 << 16]atomic.Uint64

// TermOf returns the term of one word of Split.
func TermOf[T string | []byte](word T) Term {
	const offset, prime, upperHalf = 14695981039346656037, 1099511628211, 0xffffffff << 32 // FNV-1a
	hash := uint64(offset)
	for i := range len(word) {
		hash = (hash ^ uint64(lower(word[i]))) * prime
	}
	entry := &stemmed[hash%uint64(len(stemmed))]
	if known := entry.Load(); known&upperHalf == hash&upperHalf {
		return Term(known)
	}
	term := domain.KeyOf(Stem(string(word)))
	entry.Store(hash&upperHalf | uint64(term))
	return term
}

func lower(c byte) byte {
	if isUpper(c) {
		return c + 'a' - 'A'
	}
	return c
}
