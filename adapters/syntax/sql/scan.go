package sql

import (
	"iter"
	"regexp"
	"strings"

	"jarvis/domain"
)

type token struct {
	domain.Span
	word         string // in lower case; empty for what is quoted
	name         string // if it can be one, without quotes
	comments     int32  // where the comments that lead up to it start
	first, alone bool   // on its line
}

// nameSpan leaves out the quotes.
func (t token) nameSpan() domain.Span {
	if t.word == "" {
		t.Start++
	}
	return domain.Span{Start: t.Start, End: t.Start + int32(len(t.name))}
}

var (
	dollarQuote = regexp.MustCompile(`^\$(?:[A-Za-z_]\w{0,62})?\$`)
	// delimiter is MySQL's way to end routines, often with what elsewhere opens a quoted body.
	delimiter = regexp.MustCompile(`(?im)^delimiter\s+\$`)
	closers   = map[byte]string{'"': `"`, '`': "`", '[': "]"}
)

// scan yields the tokens of a file, without its comments.
func scan(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		s := scanner{dollars: !strings.Contains(text, "$") || !delimiter.MatchString(text), escapes: strings.Contains(text, "` ")}
		comments, newlines := -1, 1
		for at := 0; at < len(text); {
			rest := text[at:]
			switch n := commentLength(rest); {
			case rest[0] <= ' ':
				if at++; rest[0] == '\n' {
					if newlines++; newlines > 1 {
						comments = -1
					}
				}
			case n > 0:
				if comments < 0 && newlines > 0 {
					comments = at
				}
				at, newlines = at+n, 0
			default:
				t, n := s.next(rest)
				t.Span, t.comments, t.first = domain.Span{Start: int32(at), End: int32(at + n)}, int32(at), newlines > 0
				if comments >= 0 {
					t.comments = int32(comments)
				}
				after := strings.TrimLeft(rest[n:], " \t\r")
				t.alone = t.first && (after == "" || after[0] == '\n')
				if !yield(t) {
					return
				}
				at, comments, newlines = at+n, -1, 0
			}
		}
	}
}

func commentLength(rest string) int {
	switch {
	case strings.HasPrefix(rest, "--"), strings.HasPrefix(rest, "# "):
		line, _, _ := strings.Cut(rest, "\n")
		return len(line)
	case strings.HasPrefix(rest, "/*"):
		return domain.IndexAfter(rest, 2, "*/")
	}
	return 0
}

// scanner holds what the look of a file says of its dialect.
type scanner struct {
	dollars bool // $$ quotes a body
	escapes bool // a backslash escapes a quote, as where backticks quote names
}

func (s scanner) next(rest string) (t token, length int) {
	switch c := rest[0]; {
	case c == '\'':
		for length = 1; length < len(rest) && rest[length] != c; length++ {
			if s.escapes && rest[length] == '\\' {
				length++
			}
		}
		return t, min(length+1, len(rest))
	case closers[c] != "":
		length = domain.IndexAfter(rest, 1, closers[c])
		return token{name: strings.TrimSuffix(rest[1:length], closers[c])}, length
	case c == '$' && s.dollars:
		if quote := dollarQuote.FindString(rest); quote != "" {
			return t, domain.IndexAfter(rest, len(quote), quote)
		}
	}
	for length < len(rest) && inWord(rest[length]) {
		length++
	}
	if length > 0 && rest[0] > '9' {
		t.name = rest[:length]
	}
	length = max(length, 1)
	t.word = strings.ToLower(rest[:length])
	return t, length
}

func inWord(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
