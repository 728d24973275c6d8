package kotlin

import (
	"bytes"
	"cmp"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/jvm"
)

// At a file's top level the grammar often takes `@A private fun f() {}` for an annotated infix call, with no
// error. So annotations there are mended into statements of their own, and the walker joins them up again.

// mark is an annotation at the top level.
type mark struct {
	start, end int
	moved      bool // its closing bracket has made room for a comma
}

// noteMark keeps the run of annotations that leads up to a token at the top level, and detaches it from a function or a type.
func (m *mender) noteMark(t token) {
	switch word := m.text[t.start:t.end]; {
	case m.is(t, "@") && m.annotated > t.start && (t.first || len(m.marks) > 0):
		m.marks = append(m.marks, mark{start: t.start, end: m.annotated})
	case len(m.marks) == 0, t.start < m.annotated, isModifier(word):
	case m.is(t, ")") && m.closed == annotation:
		last := &m.marks[len(m.marks)-1]
		last.end, last.moved = t.end, m.moved == t.start
	case m.is(t, "fun"), m.is(t, "class"), m.is(t, "object"), m.is(t, "interface"):
		m.detach()
		fallthrough
	default:
		m.marks = m.marks[:0]
	}
}

func (m *mender) detach() {
	for _, a := range m.marks {
		name, _, _ := bytes.Cut(m.text[a.start:a.end], []byte("("))
		if !a.moved && m.byteAt(a.end) > ' ' || bytes.ContainsRune(name, ':') {
			return
		}
	}
	for _, a := range m.marks {
		if m.text[a.start] = ' '; a.moved {
			copy(m.text[a.end-len(",)"):], ");")
		} else {
			m.text[a.end] = ';'
		}
	}
}

// topLevel walks a file, and keeps detached annotations for the declaration after them.
func (w *walker) topLevel(root tree.Node) {
	for n := range root.Children() {
		if start := n.Span().Start; start > 0 && w.Source[start-1] == '@' {
			w.detached = append(w.detached, n)
			continue
		}
		w.annotated = n
		w.Visit(n)
		w.detached = nil
	}
}

func (w *walker) detachedFrom(n tree.Node) []tree.Node {
	if n != w.annotated {
		return nil
	}
	return w.detached
}

// modifiers walks the annotations of a declaration.
func (w *walker) modifiers(n tree.Node) {
	for _, c := range w.detachedFrom(n) {
		switch value := w.Visit(c); {
		case w.Peek(value).Name == jvm.OpMade:
			w.Decorate(w.Current(), w.Peek(value).X)
		case value != 0:
			w.Decorate(w.Current(), value)
		}
	}
	for c := range n.Find("modifiers").Children() {
		if c.Kind() == "annotation" {
			w.annotation(c, true)
		}
	}
}

// annotation walks one, or several in brackets. They are the current declaration's if own is set.
func (w *walker) annotation(n tree.Node, own bool) {
	for c := range n.Children() {
		name := cmp.Or(c.Find("user_type"), c)
		t := w.typ(name)
		w.Invoke(w.arguments(c), walk.Fixed(w.Peek(t).X), func(class facts.ExprID, args ...facts.ExprID) facts.ExprID {
			walk.Annotation(w.Builder, name, class, args, own)
			return 0
		})
	}
}

// decorators returns the names of a declaration's annotations, and its extent with them.
func (w *walker) decorators(n tree.Node) (names []string, whole domain.Span) {
	whole = n.Span()
	for _, c := range w.detachedFrom(n) {
		name, _, _ := strings.Cut(c.Text(), "(")
		names, whole.Start = append(names, name), min(whole.Start, c.Span().Start-1)
	}
	for c := range n.Find("modifiers").Children() {
		if c.Kind() == "annotation" {
			names = append(names, cmp.Or(c.Find("user_type"), c.Find("constructor_invocation").Child(0)).Text())
		}
	}
	return names, whole
}
