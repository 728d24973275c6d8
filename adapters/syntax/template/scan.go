package template

import (
	"strings"

	"jarvis/domain/facts"
)

// delimiter is the marks around a piece. One with no end is an escape, which only hides its own text.
type delimiter struct {
	open, close string
	kind        pieceKind
}

type pieceKind uint8

const (
	comment   pieceKind = iota
	output              // an expression whose value is written
	statement           // any other code
	directive           // Blade's @name(arguments)
)

// piece is a part of a template that is not its text.
type piece struct {
	kind       pieceKind
	start, end int // with the delimiters
	from, to   int // without
	value      facts.ExprID
}

// scan finds the pieces.
func (r *reader) scan() {
	var starts string
	for _, d := range r.dialect.marks {
		starts += d.open[:1]
	}
	unclosed := map[string]bool{} // so that the rest of the text is searched in vain only once
	for at := skipTo(r.text, 0, starts); at < len(r.text); at = skipTo(r.text, at, starts) {
		p, ok := r.pieceAt(at, unclosed)
		if at++; ok {
			r.pieces, at = append(r.pieces, p), p.end
		}
	}
}

func (r *reader) pieceAt(at int, unclosed map[string]bool) (piece, bool) {
	for _, d := range r.dialect.marks {
		if !strings.HasPrefix(r.text[at:], d.open) || unclosed[d.close] {
			continue
		}
		p := piece{kind: d.kind, start: at, from: at + len(d.open)}
		if d.kind == directive {
			p.from = at + len("@")
			return r.directiveAt(p, unclosed)
		}
		length := strings.Index(r.text[p.from:], d.close)
		if unclosed[d.close] = length < 0; length >= 0 {
			p.to, p.end = p.from+length, p.from+length+len(d.close)
			return p, true
		}
	}
	return piece{}, false
}

// directiveAt ends a piece after a name and its arguments. An address, as in me@example.com, is none.
func (r *reader) directiveAt(p piece, unclosed map[string]bool) (piece, bool) {
	p.to = wordEnd(r.text, p.from)
	if p.to == p.from || p.start > 0 && isWord(r.text[p.start-1]) {
		return p, false
	}
	if open := len(r.text) - len(strings.TrimLeft(r.text[p.to:], " ")); strings.HasPrefix(r.text[open:], "(") {
		end, closed := bracketEnd(r.text, open)
		if unclosed[")"] = !closed; !closed {
			return p, false
		}
		p.to = end
	}
	p.end = p.to
	return p, true
}

const blanks = " \t\r\n\f"

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isWord(c byte) bool   { return isLetter(c) || isDigit(c) || c == '_' || c >= 0x80 }

func skipBlanks(text string, at int) int { return len(text) - len(strings.TrimLeft(text[at:], blanks)) }

// skipTo returns the offset of the next of some bytes, or the end.
func skipTo(text string, at int, anyOf string) int {
	if n := strings.IndexAny(text[at:], anyOf); n >= 0 {
		return at + n
	}
	return len(text)
}

// skipPast returns the offset after the next mark, or the end.
func skipPast(text string, at int, mark string) int {
	_, rest, _ := strings.Cut(text[at:], mark)
	return len(text) - len(rest)
}

func wordEnd(text string, at int) int {
	for at < len(text) && isWord(text[at]) {
		at++
	}
	return at
}

// stringEnd returns the offset after the string that starts at an offset.
func stringEnd(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		if text[at] == text[start] {
			return at + 1
		}
		if text[at] == '\\' {
			at++
		}
	}
	return len(text)
}

// bracketEnd returns the offset after the bracket that closes the one at an offset, or else the end.
func bracketEnd(text string, at int) (end int, closed bool) {
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return at + 1, true
			}
		case '"', '\'':
			// A quote that its line does not close is an apostrophe in a comment.
			if end := stringEnd(text[:skipTo(text[:min(len(text), at+maxString)], at, "\n")], at); text[end-1] == text[at] {
				at = end - 1
			}
		}
	}
	return len(text), false
}

// maxString bounds the search for the end of a string in brackets.
const maxString = 1000
