// Package mention finds the places where a name is written and is no reference:
// in templates, strings, configuration, macros, and code that was not parsed.
//
// One scanner gives each word of a file its Kind. Indexing lists the file under a key
// for each such word, so that a question about a name reads only the files that
// mention it, however many others declare it or use it.
//
// The scanner is no parser. In code that was parsed, a plain name that the extractor
// passed over is taken for a local, a parameter or a keyword. A name that is put
// together at run time is not seen, and neither is one in another case or spelling.
package mention

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Kind says where a word stands.
type Kind uint8

// The kinds.
const (
	Prose         Kind = iota // a comment, a document, or a word of a sentence
	Label                     // the name of an argument, or a key of a literal
	OtherLanguage             // a use in another language that is bound to nothing; the scanner leaves these to the links
	Configuration             // any file that is neither code, a template nor prose
	String
	Template
	Code     // parsed, but not read as a use: in a macro, as a Ruby symbol, in SQL
	Unparsed // near a parse error, or in a language with no parser
)

func (k Kind) String() string {
	return [...]string{"prose", "label", "other language", "configuration", "string", "template", "code", "not parsed"}[k]
}

// Occurrence is a whole word that is no reference.
type Occurrence struct {
	Span domain.Span
	Kind Kind
}

var mentionKeys, proseKeys = domain.KeyOf("mention"), domain.KeyOf("prose")

// Key is held by the files that may mention a word other than in prose.
func Key(word string) domain.Key { return mentionKeys.With(word) }

// ProseKey is held by the files that have a word in prose.
func ProseKey(word string) domain.Key { return proseKeys.With(word) }

// Keys returns the keys of a file, whose facts may be nil. A key may come more than once.
func Keys(path string, text []byte, f *facts.File) []domain.Key {
	var outline *facts.Outline
	var used spans
	if f != nil {
		outline, used = &f.Outline, spansOf(f.Uses, func(u *facts.Use) (domain.Span, bool) { return u.Span, true })
	}
	var keys []domain.Key
	var recent [1 << 11]domain.Key // drops most repeats, for far less than a map would cost
	s := newScanner(text, outline, used)
	s.found = func(start, end int, kind Kind) {
		key := mentionKeys
		if kind == Prose {
			key = proseKeys
		}
		key = key.With(s.text[start:end])
		if slot := &recent[int(key>>8)%len(recent)]; *slot != key {
			*slot, keys = key, append(keys, key)
		}
	}
	s.file(path)
	return keys
}

// Find returns, in the order of the text, the occurrences of the wanted words in a file
// that none of its references or declarations accounts for. The outline may be nil.
func Find(path string, text []byte, outline *facts.Outline, refs []domain.Ref, wanted func(word string) bool) []Occurrence {
	var found []Occurrence
	s := newScanner(text, outline, spansOf(refs, func(ref *domain.Ref) (domain.Span, bool) { return ref.Span, true }))
	s.found = func(start, end int, kind Kind) {
		if wanted(s.text[start:end]) && !s.used.has(start) {
			found = append(found, Occurrence{domain.Span{Start: int32(start), End: int32(end)}, kind})
		}
	}
	s.file(path)
	return slices.Clip(found)
}

// Word returns the longest word of a name, by which the name is looked up, and where
// in the name it starts: valid for Ruby's valid?, deploy for a shell's do-deploy.
func Word(name string) (word string, offset int) {
	s := scanner{text: name}
	s.eachWord(0, len(name), func(start, end int) {
		if end-start > len(word) && !isDigit(name[start]) {
			word, offset = name[start:end], start
		}
	})
	return word, offset
}

// IsDistinctive reports whether a name could not be a word of a sentence: it has an underscore, or a capital after a small letter.
func IsDistinctive(name string) bool {
	for i := range len(name) {
		if name[i] == '_' || i > 0 && isUpper(name[i]) && !isUpper(name[i-1]) {
			return true
		}
	}
	return false
}
