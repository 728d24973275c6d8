package kotlin

import (
	"bytes"
	"slices"
)

// bracket is one that is open, or the file, with what has been seen directly in it.
type bracket struct {
	open    byte
	start   int
	role    role
	resumes quoting // the string whose template it is

	awaits      role // that of the next brace
	delegate    int  // where `by` stands in the head of a class, or 0
	constructed bool // that head is past the place of a primary constructor
	listed      bool // it holds a comma or an equals sign
	// Of the line at hand:
	typed, chained, tests bool // it declares something; it selects from a call's result; it starts with `is`
}

// role is what a bracket holds.
type role uint8

const (
	plain      role = iota
	members         // of a class
	entries         // of a when
	condition       // of if, for or while
	annotation      // its arguments
	contexts        // context parameters, unless it turns out to be a call
)

const (
	// maxTemplates bounds the nesting of strings, of which the grammar's scanner aborts on 1,024.
	maxTemplates = 100
	// maxTypeName bounds the search back for the start of a type.
	maxTypeName = 200
)

// mender rewrites, token by token, what the grammar cannot parse or parses as something else.
type mender struct {
	lexer
	open      []bracket
	templates int
	prev      token
	closed    role // of the bracket that prev closes
	annotated int  // where the name of the last annotation ends
	moved     int  // where the last bracket that was moved now is
	marks     []mark
}

// mend returns the text as the grammar can read it, with every byte in its place.
func mend(text []byte) []byte {
	m := mender{lexer: lexer{text: slices.Clone(text)}, open: []bracket{{open: '{'}}, annotated: -1}
	for t := m.next(); t.start < t.end; t = m.next() {
		in, closed := &m.open[len(m.open)-1], plain
		if t.first {
			in.typed, in.chained, in.tests = false, false, false
			m.separate(t, in)
		}
		switch c := m.text[t.start]; {
		case isWordByte(c):
			m.word(t, in)
		case c == '"':
			m.inString(m.quote(t))
		case c == '(' || c == '[' || c == '{':
			m.opening(t, in)
		case c == ')' || c == ']' || c == '}':
			closed = m.closing(t)
		default:
			m.punctuation(t, in)
		}
		if t.end < m.at { // a string, or a moved bracket, is known by its last byte
			t.start, t.end = m.at-1, m.at
		}
		if m.prev, m.closed = t, closed; len(m.open) == 1 {
			m.noteMark(t)
		}
	}
	return m.text
}

func (m *mender) inString(q quoting) {
	if m.content(q, m.templates < maxTemplates) {
		m.templates++
		m.open = append(m.open, bracket{open: '{', resumes: q})
	}
}

// join takes away the line ends before a token, where the grammar would end a statement.
func (m *mender) join(t token) { m.blank(m.prev.end, t.start) }

// terminate puts a semicolon after the last token, if there is room.
func (m *mender) terminate() {
	if c := m.byteAt(m.prev.end); c != 0 && c <= ' ' {
		m.text[m.prev.end] = ';'
	}
}

// separate ends a statement before a line that the grammar would take for more of it.
func (m *mender) separate(t token, in *bracket) {
	switch c := m.text[t.start]; {
	case in.open != '{' || in.awaits != plain || m.has(t.start, "->"):
	case c == '(' || c == '[' || c == '-' || c == '+' || m.has(t.start, "::"):
		if m.endsValue() {
			m.terminate()
		}
	}
}

func (m *mender) endsValue() bool {
	switch c := m.byteAt(m.prev.end - 1); {
	case isWordByte(c):
		return m.prev.end != m.annotated && !m.is(m.prev, "else") && !m.is(m.prev, "do")
	case c == ')':
		return m.closed == plain
	default:
		return c == '}' || c == ']' || c == '"' || c == '\'' || c == '!'
	}
}

func (m *mender) opening(t token, in *bracket) {
	b := bracket{open: m.text[t.start], start: t.start}
	switch {
	case b.open == '{':
		if b.role, in.awaits = in.awaits, plain; b.role == members && in.delegate > 0 && m.prev.end < t.start {
			// The delegate becomes an argument, or it would take the body for a lambda.
			m.text[in.delegate], m.text[in.delegate+1], m.text[m.prev.end] = '(', ' ', ')'
		}
		in.delegate = 0
	case b.open == '[':
	case m.annotated == t.start:
		b.role = annotation
	case m.is(m.prev, "if"), m.is(m.prev, "for"), m.is(m.prev, "while"):
		b.role = condition
	case m.is(m.prev, "context") && m.prev.first:
		b.role, b.start = contexts, m.prev.start
	case m.is(m.prev, ".") && isWordByte(m.byteAt(m.prev.start-1)):
		m.unqualify(m.prev.start)
	default:
		in.constructed = true
	}
	m.open = append(m.open, b)
}

// unqualify makes one name of the receiver in a function type, as of that in `A.B.() -> Unit`.
func (m *mender) unqualify(end int) {
	for i := end - 1; i > end-maxTypeName && (isWordByte(m.byteAt(i)) || m.byteAt(i) == '.'); i-- {
		if m.text[i] == '.' {
			m.text[i] = '_'
		}
	}
}

// closing ends a bracket. A brace also ends those left open inside it, and nothing else ends a brace.
func (m *mender) closing(t token) role {
	for m.is(t, "}") && m.open[len(m.open)-1].open != '{' {
		m.open = m.open[:len(m.open)-1]
	}
	b := m.open[len(m.open)-1]
	if len(m.open) == 1 || b.open == '{' && !m.is(t, "}") {
		return plain
	}
	m.open = m.open[:len(m.open)-1]
	switch {
	case b.resumes.dollars > 0:
		m.templates--
		m.inString(b.resumes)
	case b.open == '[' && m.is(m.prev, ","):
		m.blank(m.prev.start, m.prev.end)
	case b.role == members && !t.first && !m.is(m.prev, "{") && !m.is(m.prev, ";") && !m.is(m.prev, ","):
		m.terminate()
	case b.role == annotation && !b.listed && m.prev.start > b.start && t.end < len(m.text) && m.text[t.end] <= ' ':
		// With a comma it cannot be taken for an annotated expression in brackets.
		m.at += copy(m.text[t.start:], ",)") - 1
		m.moved = t.end
	case b.role == contexts:
		if !m.startsDeclaration(m.peek()) || t.end-b.start > maxTypeName || bytes.ContainsRune(m.text[b.start:t.end], '"') {
			return plain
		}
		m.blank(b.start, t.end)
	}
	return b.role
}

func (m *mender) startsDeclaration(t token) bool {
	word := m.text[t.start:t.end]
	return isModifier(word) || m.is(t, "fun") || m.is(t, "val") || m.is(t, "var") || m.is(t, "class") || m.is(t, "@")
}

func (m *mender) punctuation(t token, in *bracket) {
	before := m.byteAt(t.start - 1)
	switch m.text[t.start] {
	case ',':
		in.listed, in.delegate = true, 0
	case '@':
		if t.first && m.beforeConstructor(in) {
			m.join(t)
		}
		if !isWordByte(before) && !m.has(t.end, "file:") {
			for m.annotated = t.end; isWordByte(m.byteAt(m.annotated)) || m.byteAt(m.annotated) == '.' || m.byteAt(m.annotated) == ':'; {
				m.annotated++
			}
		}
	case '.':
		in.chained = in.chained || m.is(m.prev, ")") || m.is(m.prev, "}") || m.is(m.prev, "?") || m.is(m.prev, "!")
		if m.has(t.start, "..<") {
			m.text[t.start+len("..")] = ' '
		}
	case ':':
		if in.typed = true; m.has(t.start, "::") && (before == '>' || before == '?') {
			m.dropTypeArguments(t.start)
		}
	case '+', '-':
		in.chained = in.chained || m.byteAt(t.end) == '=' && m.is(m.prev, ")")
		if m.has(t.start, "->") {
			if in.tests = false; m.is(m.prev, ",") {
				m.blank(m.prev.start, m.prev.end)
			}
		}
	case '=':
		m.equals(t, in)
	}
}

// equals turns an assignment to a member of a call's result, which the grammar lacks, into a subtraction.
func (m *mender) equals(t token, in *bracket) {
	before := m.byteAt(t.start - 1)
	if m.byteAt(t.end) == '=' || before == '=' || before == '!' || before == '<' || before == '>' {
		return
	}
	switch in.listed = true; {
	case in.open != '{' || in.typed || !in.chained:
	case before == '+' || before == '-' || before == '*' || before == '/':
		m.text[t.start] = ' '
	default:
		m.text[t.start] = '-'
	}
	in.typed = true
}

// dropTypeArguments blanks those that end at an offset, as in `List<*>::size`.
func (m *mender) dropTypeArguments(end int) {
	depth := 0
	for i := end - 1; i >= max(end-maxTypeName, 0); i-- {
		switch m.text[i] {
		case '>':
			depth++
		case '<':
			depth--
		}
		if depth == 0 {
			m.blank(i, end)
			return
		}
	}
}
