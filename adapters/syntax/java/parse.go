package java

import (
	"bytes"
	"slices"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// newer rewrites what the grammar lacks: a script's first line, and a call of another
// constructor after statements, which is then parsed as that of a method.
var newer = []respell.Rule{
	respell.New("#!", `\A(#!)`, "/"),
	respell.New("", `(?m)(?:^|[;{}])\s*(?:(s)uper|(t)his)\s*\(`, "_"),
}

// parse reads a file and records its problems. One unclosed bracket can make the
// grammar give up on a whole class, so such a file is parsed again with its brackets closed.
func parse(b *facts.Builder, text []byte) (*tree.Tree, error) {
	parsed, err := parser.Parse(text)
	if err != nil || !parsed.Damaged() {
		return parsed, err
	}
	source := string(text)
	if older := slices.Clone(text); respell.Apply(older, newer...) {
		if parsed, err = parser.Parse(older); err != nil {
			return nil, err
		}
		parsed.Restore(source)
		text = older
	}
	mended, unclosed := mend(text)
	if len(unclosed) == 0 {
		parsed.Report(b)
		return parsed, nil
	}
	for _, at := range unclosed {
		b.Problem(domain.Span{Start: int32(at), End: int32(at + 1)}, "this "+string(text[at])+" is never closed")
	}
	if parsed, err = parser.Parse(mended); err == nil {
		parsed.Restore(source)
		parsed.Report(b)
	}
	return parsed, err
}

// token is a piece of code: a literal, a word or one other character.
type token struct {
	start, end int
	indent     int  // of its line
	first      bool // on its line
}

// opener is a bracket that is not closed yet.
type opener struct {
	at     int
	indent int  // of the statement that it is in
	holds  bool // statements, as a block and the head of a for or a try do
}

// mender finds by indentation where brackets should have been closed, and writes
// the closers over the space there, so that every other byte keeps its place.
type mender struct {
	text     []byte
	open     []opener
	lacking  map[byte]int // how many closers of each opener the file is short of
	unclosed []int
}

var closerOf = map[byte]byte{'{': '}', '(': ')', '[': ']'}

// mend returns a text with closed brackets, and where those stand that were not.
func mend(text []byte) (mended []byte, unclosed []int) {
	tokens := scan(text)
	m := &mender{text: slices.Clone(text), lacking: map[byte]int{}}
	for _, t := range tokens {
		for open, closer := range closerOf {
			if c := text[t.start]; c == open {
				m.lacking[open]++
			} else if c == closer {
				m.lacking[open]--
			}
		}
	}
	var last token
	indent, begins := 0, true // of the statement at hand; whether the next token begins one
	for i, t := range tokens {
		c := text[t.start]
		if i > 0 {
			m.closeBefore(t, last, tokens[min(i+1, len(tokens)-1)], begins)
		}
		if begins {
			indent = t.indent
		}
		switch word := string(text[last.start:last.end]); {
		case closerOf[c] != 0:
			m.open = append(m.open, opener{t.start, indent, c == '{' || word == "for" || word == "try"})
		case len(m.open) > 0 && c == closerOf[text[m.top().at]]:
			indent, m.open = m.top().indent, m.open[:len(m.open)-1]
		}
		last, begins = t, c == '{' || (c == '}' || c == ';') && (len(m.open) == 0 || text[m.top().at] == '{')
	}
	m.closeAt(last.end, len(text), func(opener) bool { return true })
	slices.Sort(m.unclosed)
	return m.text, m.unclosed
}

func (m *mender) top() opener { return m.open[len(m.open)-1] }

// closeBefore closes the brackets that a token shows to have ended.
func (m *mender) closeBefore(t, last, next token, begins bool) {
	isBlock := func(o opener) bool { return m.text[o.at] == '{' }
	switch word := string(m.text[t.start:t.end]); {
	case word == ";":
		m.closeAt(t.start, next.start, func(o opener) bool { return !o.holds })
	case word == "}":
		m.closeAt(last.end, t.start, func(o opener) bool { return !isBlock(o) || t.first && o.indent > t.indent })
	case t.first && word != "case" && word != "default" && word != "{" && word != ")":
		m.closeAt(last.end, t.start, func(o opener) bool { return o.indent >= t.indent && (begins || !isBlock(o)) })
	}
}

// closeAt writes the closers of the innermost brackets that have ended between two places, as far as they fit.
func (m *mender) closeAt(from, to int, ended func(opener) bool) {
	var closers []byte
	for len(m.open) > 0 && m.lacking[m.text[m.top().at]] > 0 && ended(m.top()) {
		open := m.text[m.top().at]
		m.lacking[open]--
		m.unclosed, m.open = append(m.unclosed, m.top().at), m.open[:len(m.open)-1]
		closers = append(closers, closerOf[open])
		if open != '{' && (len(m.open) == 0 || m.text[m.top().at] == '{') {
			closers = append(closers, ';')
		}
	}
	if len(closers) == 0 || from >= to {
		return
	}
	gap, _, _ := bytes.Cut(m.text[from:to], []byte("/**"))
	respell.Blank(gap[copy(gap, closers):])
}

// scan splits a text into tokens, without its comments.
func scan(text []byte) []token {
	var tokens []token
	indent, first := 0, true
	for i := 0; i < len(text); {
		rest, size := text[i:], 1
		switch c := rest[0]; {
		case c == '\n':
			indent, first = 0, true
		case c == ' ' || c == '\t' || c == '\r':
			if first {
				indent++
			}
		case bytes.HasPrefix(rest, []byte("//")):
			size = lengthTo(rest, 2, "\n") - 1
		case bytes.HasPrefix(rest, []byte("/*")):
			size = lengthTo(rest, 2, "*/")
		default:
			size = tokenLength(rest)
			tokens, first = append(tokens, token{i, i + size, indent, first}), false
		}
		i += size
	}
	return tokens
}

// lengthTo returns the length of text up to and with the first end after from, or all of it.
func lengthTo(text []byte, from int, end string) int {
	if i := bytes.Index(text[from:], []byte(end)); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

func tokenLength(text []byte) int {
	n := 1
	switch quote := text[0]; {
	case bytes.HasPrefix(text, []byte(`"""`)):
		return lengthTo(text, 3, `"""`)
	case quote == '"' || quote == '\'':
		for ; n < len(text) && text[n] != quote && text[n] != '\n'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		if n < len(text) && text[n] == quote {
			n++
		}
	case isLetter(quote):
		for n < len(text) && isLetter(text[n]) {
			n++
		}
	}
	return min(n, len(text))
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
