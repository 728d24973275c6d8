// Package relevance ranks the parts of a repository for a question in plain words.
//
// A snapshot lists each file under the terms of its text, of its declared names
// and of its path, which gives every term's rarity and a shortlist of files. Only
// those files are cut into chunks, at their declarations, and scored: BM25 for the
// chunk and for its file, with more for a declaration or a path that is named by
// the question, and less for tests, examples and prose.
//
// With a Model, each chunk also has a vector. Closeness to the question's vector
// adds a few files to the shortlist, and is one more kind of evidence.
//
// Keys and vectors are each made from one file, so a result depends on the visible files alone. Without
// a model the blind spot is vocabulary: a question that shares no word with its answer does not find it.
package relevance

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/words"
)

// World is a snapshot as ranking reads it.
type World interface {
	Files() []domain.File
	File(path string) (domain.File, bool)
	FilesWith(keys ...domain.Key) ([]string, error)
}

// The places in which a file can hold a term.
const (
	inText  = "word"
	often   = "topic"
	inNames = "named"
	inPath  = "placed"
)

// A term is one of a file's topics from this many uses, if that is also one in this many of its words.
const topicUses, topicShare = 3, 300

// maxWords is the size of vocabulary beyond which a file is data, and is found by its path alone.
const maxWords = 20_000

func keyOf(place string, term words.Term) domain.Key { return term.With(place) }

// Keys returns the keys under which a snapshot lists a file for its words. The outline may be nil.
func Keys(file string, text []byte, o *facts.Outline) []domain.Key {
	counts, total := make(map[words.Term]int32, min(len(text)/64, maxWords)), int32(0)
	for word := range words.Split(text) {
		counts[words.TermOf(word)]++
		total++
	}
	if len(counts) > maxWords && o == nil {
		clear(counts)
	}
	keys := make([]domain.Key, 0, len(counts)*3/2)
	for term, n := range counts {
		keys = append(keys, keyOf(inText, term))
		if n >= topicUses && n*topicShare >= total {
			keys = append(keys, keyOf(often, term))
		}
	}
	for _, term := range words.Append(nil, withoutExtension(file)) {
		keys = append(keys, keyOf(inText, term), keyOf(inPath, term))
	}
	for i := 1; o != nil && i < len(o.Decls); i++ {
		if startsChunk(o, &o.Decls[i]) {
			for word := range words.Split(o.Decls[i].Name) {
				keys = append(keys, keyOf(inNames, words.TermOf(word)))
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
