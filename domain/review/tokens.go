package review

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
)

// lexer splits source text into what a formatter leaves alone. It is the same for
// all languages but for a few marks, and when in doubt it keeps text.
type lexer struct {
	*convention.Text
	tokens  []string
	starts  []int32 // of the tokens
	at      int
	open    []bracket // those around this place
	indents []int
}

type bracket struct {
	token  int // that opened it
	commas int
}

// tokens returns text without its layout, its comments, its optional punctuation and its choice of quotes.
func tokens(language, text string) []string { return lex(language, text).tokens }

func lex(language, text string) *lexer {
	l := &lexer{Text: &convention.Of(language).Text, indents: []int{0}}
	for at, lineStart := 0, -1; at < len(text); {
		rest := text[at:]
		l.at = at
		switch n := l.Comment(text, at); {
		case n > 0:
			at += n
		case strings.HasPrefix(rest, "\\\n"):
			at += 2
		case rest[0] <= ' ':
			if at++; rest[0] == '\n' {
				lineStart = at
				l.endBare()
			}
		default:
			if lineStart >= 0 && l.Indents && len(l.open) == 0 {
				l.indent(at - lineStart)
			}
			n = l.length(rest)
			l.add(rest[:n])
			at, lineStart = at+n, -1
		}
	}
	return l
}

func (l *lexer) push(token string) {
	l.tokens, l.starts = append(l.tokens, token), append(l.starts[:len(l.tokens)], int32(l.at))
}

// indent starts a line with its depth, whatever the width of a level.
func (l *lexer) indent(width int) {
	l.indents = append(slices.DeleteFunc(l.indents, func(outer int) bool { return outer >= width }), width)
	l.push(strings.Repeat("\t", len(l.indents)))
}

func isWord(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (l *lexer) last() string { return l.token(len(l.tokens) - 1) }

// token is "" outside the text.
func (l *lexer) token(i int) string {
	if i < 0 || i >= len(l.tokens) {
		return ""
	}
	return l.tokens[i]
}

func (l *lexer) is(i int, wanted ...string) bool { return slices.Contains(wanted, l.token(i)) }

// level returns the tokens beside token i within its brackets, forwards or with a step of -1 backwards, and last the bracket
// that ends them. Of the brackets between it gives only the first that it meets of each pair.
func (l *lexer) level(i, step int) (places []int) {
	for depth := 0; depth >= 0 && l.token(i+step) != ""; {
		if i += step; depth == 0 {
			places = append(places, i)
		}
		if l.is(i, "(", "[", "{") {
			depth += step
		} else if l.is(i, ")", "]", "}") {
			depth -= step
		}
	}
	return places
}

// edge returns the last place of level, or one outside the text.
func (l *lexer) edge(i, step int) int {
	if places := l.level(i, step); len(places) > 0 {
		return places[len(places)-1]
	}
	return -2
}

// length measures the token that text starts with.
func (l *lexer) length(text string) int {
	switch c := text[0]; {
	case isWord(c):
		n := 1
		for n < len(text) && isWord(text[n]) {
			n++
		}
		return n
	case strings.HasPrefix(text, `"""`), strings.HasPrefix(text, "'''"):
		return quoted(text, text[:3], true)
	case c == '`' && l.RawBackticks:
		return domain.IndexAfter(text, 1, "`")
	case c == '"' && l.Lifetimes && l.last() == "#":
		return domain.IndexAfter(text, 1, `"#`)
	case c == '\'' && l.Lifetimes && len(text) > 2 && isWord(text[1]) && text[1] < 0x80 && text[2] != '\'':
		return 1 // a lifetime
	case c == '"', c == '\'', c == '`':
		return quoted(text, text[:1], c == '`' || l.LongStrings)
	case c == '/' && l.Regexps && (l.last() == "return" || strings.Contains("(,=:[!&|?>", l.last())):
		return quoted(text, "/", false)
	}
	return 1
}

func quoted(text, quote string, manyLines bool) int {
	for at := len(quote); at < len(text); at++ {
		switch {
		case text[at] == '\\':
			at++
		case strings.HasPrefix(text[at:], quote):
			return at + len(quote)
		case text[at] == '\n' && !manyLines:
			return at
		}
	}
	return len(text)
}

func (l *lexer) add(token string) {
	switch token {
	case ";":
		inParentheses := len(l.open) > 0 && l.tokens[l.open[len(l.open)-1].token] == "("
		if l.NoSemicolons && (!inParentheses || l.Groups) {
			l.endBare()
			return
		}
	case ",":
		if last := len(l.open) - 1; last >= 0 {
			l.open[last].commas++
		}
	case "(", "[", "{":
		l.open = append(l.open, bracket{token: len(l.tokens)})
	case ")", "]", "}":
		if last := len(l.open) - 1; last >= 0 {
			if l.last() == "," && !l.isSingleton(l.open[last]) || l.last() == bareEnd {
				l.tokens = l.tokens[:len(l.tokens)-1]
			}
			l.open = l.open[:last]
		}
	default:
		if n := len(token); n > 1 && token[0] == '\'' && token[n-1] == '\'' && l.EitherQuote {
			token = `"` + token[1:n-1] + `"`
		}
	}
	l.push(strings.ReplaceAll(token, "\r\n", "\n"))
}

// bareEnd is the token after a return that gives nothing, which tells it from one that gives what follows.
const bareEnd = "\n"

func (l *lexer) endBare() {
	if l.NoSemicolons && slices.Contains([]string{"return", "yield", "break", "continue"}, l.last()) {
		l.push(bareEnd)
	}
}

// isSingleton reports whether the comma just read is what makes a tuple: (a,), or x[a,].
func (l *lexer) isSingleton(in bracket) bool {
	if !l.Tuples || in.commas != 1 {
		return false
	}
	applied := false // to what stands before it, as a call or a subscript
	if in.token > 0 {
		before := l.tokens[in.token-1]
		applied = before == ")" || before == "]" || isWord(before[0]) && !slices.Contains([]string{"return", "yield", "in", "else", "or", "and"}, before)
	}
	return l.tokens[in.token] == "(" && !applied || l.tokens[in.token] == "[" && applied
}
