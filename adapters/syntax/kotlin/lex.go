package kotlin

import "bytes"

// token is a word, a number, a character, the end of a string, or one byte of punctuation.
type token struct {
	start, end int
	first      bool // on its line
}

// quoting says how a string is written.
type quoting struct {
	raw     bool
	dollars int // that start a template; 0 where there is no string
}

// lexer finds the tokens of a text, and blanks what the grammar's scanner misreads in strings.
type lexer struct {
	text []byte
	at   int
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

// byteAt is 0 outside the text.
func (l *lexer) byteAt(i int) byte {
	if i < 0 || i >= len(l.text) {
		return 0
	}
	return l.text[i]
}

func (l *lexer) has(at int, prefix string) bool {
	return at+len(prefix) <= len(l.text) && string(l.text[at:at+len(prefix)]) == prefix
}

func (l *lexer) is(t token, text string) bool { return string(l.text[t.start:t.end]) == text }

func (l *lexer) blank(start, end int) {
	for i := start; i < end; i++ {
		l.text[i] = ' '
	}
}

// next gives a token that is empty at the end of the text. Of a string it gives only the first quote.
func (l *lexer) next() token {
	first := l.skip()
	start := l.at
	switch c := l.byteAt(start); {
	case start == len(l.text):
	case isWordByte(c):
		for l.at++; l.at < len(l.text) && isWordByte(l.text[l.at]); {
			l.at++
		}
	case c == '`' || c == '\'':
		for l.at++; l.at < len(l.text) && l.text[l.at] != c && l.text[l.at] != '\n'; l.at++ {
			if c == '\'' && l.text[l.at] == '\\' {
				l.at++
			}
		}
		l.at = min(l.at+1, len(l.text))
	default:
		l.at++
	}
	return token{start, l.at, first}
}

// peek is next that stays in place.
func (l *lexer) peek() token {
	ahead := *l
	return ahead.next()
}

// skip passes space and comments, and reports whether a line ends among them.
func (l *lexer) skip() (broken bool) {
	for broken = l.at == 0; l.at < len(l.text); {
		switch c := l.text[l.at]; {
		case c <= ' ':
			broken = broken || c == '\n'
			l.at++
		case c != '/':
			return broken
		case l.has(l.at, "//"):
			if n := bytes.IndexByte(l.text[l.at:], '\n'); n >= 0 {
				l.at += n
			} else {
				l.at = len(l.text)
			}
		case l.has(l.at, "/*"):
			l.comment()
		default:
			return broken
		}
	}
	return broken
}

func (l *lexer) comment() {
	l.at += len("/*")
	for depth := 1; depth > 0; {
		n := bytes.IndexByte(l.text[l.at:], '/')
		switch {
		case n < 0:
			l.at = len(l.text)
			return
		case n > 0 && l.text[l.at+n-1] == '*':
			depth--
		case l.byteAt(l.at+n+1) == '*':
			depth, n = depth+1, n+1
		}
		l.at += n + 1
	}
}

// quote reads the start of the string whose first quote is t.
func (l *lexer) quote(t token) quoting {
	q := quoting{raw: l.has(t.start, `"""`)}
	for l.byteAt(t.start-q.dollars-1) == '$' {
		q.dollars++
	}
	l.blank(t.start-q.dollars, t.start)
	if q.dollars = max(q.dollars, 1); q.raw {
		l.at += len(`""`)
	}
	return q
}

// content reads a string to its end, or to the inside of a template, which it reports. Without templates it blanks their marks.
func (l *lexer) content(q quoting, templates bool) bool {
	for l.at < len(l.text) {
		start := l.at
		l.at++
		switch l.text[start] {
		case '\\':
			if !q.raw && l.byteAt(l.at) > ' ' {
				l.at++
			}
			l.blank(start, l.at)
		case '\n':
			if !q.raw {
				return false
			}
		case '"':
			for q.raw && l.byteAt(l.at) == '"' {
				l.at++
			}
			if !q.raw || l.at-start >= len(`"""`) {
				return false
			}
		case '$':
			for l.byteAt(l.at) == '$' {
				l.at++
			}
			if l.at-start < q.dollars || !templates {
				l.blank(start, l.at)
			} else if l.byteAt(l.at) == '{' {
				l.at++
				return true
			}
		}
	}
	return false
}
