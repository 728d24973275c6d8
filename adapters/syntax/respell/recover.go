package respell

import (
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// bracket is one that is open, with the indentation of the statement that it is in.
type bracket struct {
	token  int
	indent int16
}

// closers finds by indentation where the brackets that a text leaves open should have been closed.
func (s *source) closers(terminator string) (edits []edit, problems []facts.Problem) {
	lacking := 0 // braces
	for i := range s.tokens {
		if s.awaited(i) == '}' {
			lacking++
		} else if s.tokens[i].kind == closer && s.is(i, "}") {
			lacking--
		}
	}
	if lacking < 0 { // with a brace too many, the other brackets may only seem open
		return nil, nil
	}
	var open []bracket
	var indent int16
	inBlock := func() bool { return len(open) == 0 || s.awaited(open[len(open)-1].token) == '}' }
	for i := 1; i < len(s.tokens); i++ {
		begins := s.tokens[i].first && (terminator == "" || i == 1 || s.is(i-1, terminator, "{", "}"))
		for len(open) > 0 && s.hasEnded(open[len(open)-1], i, begins, lacking) {
			opened := open[len(open)-1].token
			at, put := s.tokens[i-1].end, string(s.awaited(opened))
			if open, begins = open[:len(open)-1], s.tokens[i].first; put == "}" {
				lacking, put = lacking-1, "\n}"
			} else if s.is(i-1, ";", ":") {
				at--
			} else if inBlock() {
				put += terminator
			}
			edits = append(edits, replace(at, at, put))
			problems = append(problems, facts.Problem{Span: domain.Span{Start: s.tokens[opened].start, End: at}, Message: "this " + s.word(opened) + " is never closed"})
		}
		if begins {
			indent = s.tokens[i].indent
		}
		if n := len(open) - 1; s.awaited(i) != 0 {
			open = append(open, bracket{i, indent})
		} else if n >= 0 && s.closes(i, open[n]) {
			indent, open = open[n].indent, open[:n]
		}
	}
	return edits, problems
}

func (s *source) closes(i int, b bracket) bool {
	return s.tokens[i].kind == closer && s.word(i) == string(s.awaited(b.token))
}

// hasEnded reports whether a token shows that a bracket should have been closed before it.
func (s *source) hasEnded(b bracket, i int, begins bool, lacking int) bool {
	t, isBrace := &s.tokens[i], s.awaited(b.token) == '}'
	switch {
	case isBrace && lacking <= 0, !isBrace && s.tokens[b.token].closed:
		return false
	case i == len(s.tokens)-1:
		return true
	case s.closes(i, b):
		return isBrace && t.first && t.indent < b.indent
	case isBrace:
		return begins && t.indent <= b.indent && !s.is(i, "case", "default", "{")
	}
	return t.kind == closer && s.is(i, "}") || t.first && (t.indent <= b.indent && !s.is(i, "{") || s.is(i-1, ":"))
}

// maxApart bounds the parts of one file that are set apart.
const maxApart = 64

// setApart parses by itself each part that a row starts, unless the tree has kept it in one piece. It
// returns the trees of those with errors, which would cost the code around them, and the edits that put stand-ins there.
func (d *Dialect) setApart(from draft, whole *tree.Tree) (parts []*tree.Tree, edits []edit) {
	s, done := d.scan(from.text), 0
	for _, m := range s.matches(d.tables().apart) {
		head, body := m.bounds[0], m.bounds[1]
		if head < done || len(parts) == maxApart {
			continue
		}
		if done = s.endOfLines(head); body >= done {
			continue
		}
		start, end := s.tokens[body].start, s.tokens[done-1].end
		all := from.place(domain.Span{Start: s.tokens[head].start, End: end})
		if n := whole.Around(all); n != whole.Root() && n.Kind() != "ERROR" && n.Span().End <= from.place(domain.Span{Start: s.tokens[done].start}).Start {
			continue
		}
		margin := replace(0, start, strings.Repeat(" ", int(s.tokens[body].indent)))
		part := draft{from.text[:end], from.rounds}.with([]edit{margin, replace(end, end, "\n")})
		if t, err := d.parse(part); err == nil && t.Damaged() {
			t.Fit(from.place(domain.Span{Start: start, End: end}))
			parts, edits = append(parts, t), append(edits, replace(start, end, m.puts[0]))
		}
	}
	return parts, edits
}

// endOfLines returns the token after the line of one, and after the lines that go on with it.
func (s *source) endOfLines(head int) int {
	i := head + 1
	for ; i < len(s.tokens)-1; i++ {
		t, indent := &s.tokens[i], s.tokens[head].indent
		if t.first && (t.indent < indent || t.indent == indent && t.kind != closer && !s.is(i, "{", ">", "else", "then", "yield", "do", "catch", "finally")) {
			break
		}
	}
	return i
}
