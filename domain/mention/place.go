package mention

import (
	"bytes"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Place is a word of code, with the punctuation around it.
type Place struct {
	Span domain.Span
	// Bracket is the innermost that is open, or 0, and BracketAt its offset.
	Bracket   byte
	BracketAt int
	// Before and After are the nearest bytes that are no space or comment. Before is 'a' for any word.
	Before, After byte
}

// Places returns, in order, where a word stands in the code of a parsed file: as a use, a declaration, a local or a key.
func Places(text []byte, outline *facts.Outline, word string) (places []Place) {
	s := newScanner(text, outline, nil)
	s.found = func(int, int, Kind) {}
	s.inCode = func(start, end int, in bracket, before byte) {
		if s.text[start:end] != word {
			return
		}
		p := Place{Span: domain.Span{Start: int32(start), End: int32(end)}, Bracket: in.opener, BracketAt: in.at, Before: before}
		for end < len(text) && (text[end] <= ' ' || bytes.HasPrefix(text[end:], []byte("//")) || bytes.HasPrefix(text[end:], []byte("/*"))) {
			end += max(1, s.comment(end, len(text)))
		}
		p.After = s.at(end)
		places = append(places, p)
	}
	s.file(outline.Path)
	return places
}
