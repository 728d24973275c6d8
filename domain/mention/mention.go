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
	"bytes"
	"slices"

	"jarvis/domain"
	"jarvis/domain/convention"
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

// Key is held by the files that may mention a word other than in prose. Like ProseKey, it differs from
// the key of the word's unknown uses in its lowest bits, so that one read of the index finds all three.
func Key(word string) domain.Key { return domain.UnknownKey(word) ^ 1 }

// ProseKey is held by the files that have a word in prose.
func ProseKey(word string) domain.Key { return domain.UnknownKey(word) ^ 2 }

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
		var key domain.Key
		switch word := s.text[start:end]; {
		case kind == Prose:
			key = ProseKey(word)
		case s.declared.has(start):
			return
		default:
			key = Key(word)
		}
		if slot := &recent[int(key>>8)%len(recent)]; *slot != key {
			*slot, keys = key, append(keys, key)
		}
	}
	s.file(path)
	return keys
}

// Each reports the words of a file that is not parsed.
func Each(path string, text []byte, found func(start, end int, kind Kind)) {
	s := newScanner(text, nil, nil)
	s.found = found
	s.file(path)
}

// Find returns, in the order of the text, the occurrences of some words in a file that
// none of its references or declarations accounts for. The outline may be nil.
func Find(path string, text []byte, outline *facts.Outline, refs []domain.Ref, words []string) []Occurrence {
	written := placesOf(text, words)
	isWritten := func(s domain.Span) bool { return written.meets(int(s.Start), int(s.End)) }
	// What a template is given is not known, so a name that is taken for a library's may be the repository's all the same.
	inTemplate := outline != nil && convention.Of(outline.Language).Template
	s := newScanner(text, outline, spansOf(refs, func(ref *domain.Ref) (domain.Span, bool) {
		_, library := ref.Target.Library()
		return ref.Span, isWritten(ref.Span) && (!inTemplate || !library)
	}))
	if s.sought = written; len(words) <= manyWords {
		s.sought = slices.DeleteFunc(written, s.isAccountedFor)
	}
	if len(s.sought) == 0 {
		return nil
	}
	if outline != nil && !s.broken {
		s.skipped = spansOf(outline.Decls, func(d *facts.Decl) (domain.Span, bool) {
			return d.Span, d.IsFunction() && !s.sought.meets(int(d.Span.Start), int(d.Span.End))
		})
	}
	wanted := make(map[string]bool, len(words))
	for _, word := range words {
		wanted[word] = true
	}
	var found []Occurrence
	s.found = func(start, end int, kind Kind) {
		if s.sought.has(start) && wanted[s.text[start:end]] && !s.used.has(start) && !s.declared.has(start) {
			found = append(found, Occurrence{domain.Span{Start: int32(start), End: int32(end)}, kind})
		}
	}
	s.file(path)
	return found
}

// isAccountedFor reports whether the text at a place is a use, a declaration or a part of a longer word. In "one\ntwo" two is whole.
func (s *scanner) isAccountedFor(place domain.Span) bool {
	start := int(place.Start)
	return s.used.has(start) || s.declared.has(start) || inWord[s.at(int(place.End))] || inWord[s.before(start)] && s.before(start-1) != '\\'
}

// manyWords is the most that are searched for one by one.
const manyWords = 48

// placesOf returns where words are written, if only as parts of others. For many words that is the whole text.
func placesOf(text []byte, words []string) spans {
	if len(words) > manyWords {
		return spans{{End: int32(len(text))}}
	}
	var places []domain.Span
	for _, word := range words {
		for at := 0; word != ""; {
			n := bytes.Index(text[at:], []byte(word))
			if n < 0 {
				break
			}
			at += n + len(word)
			places = append(places, domain.Span{Start: int32(at - len(word)), End: int32(at)})
		}
	}
	return spansOf(places, func(s *domain.Span) (domain.Span, bool) { return *s, true })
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
