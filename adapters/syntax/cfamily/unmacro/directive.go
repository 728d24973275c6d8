package unmacro

import (
	"slices"
	"strings"

	"jarvis/domain"
)

// conditional is an #if that is still open.
type conditional struct {
	depth  int // of brackets, where it starts
	branch int // where the branch at hand starts among the live tokens
	// firstEnd and firstDepth are the state after the first branch that has code, and branches counts those.
	firstEnd, firstDepth, branches int
	fragments                      bool // a branch is a part of some construct
	test                           int  // the branch at hand, among the Source's tests
	firstTest                      int
	before                         string // the token before it
	dead, decided                  bool   // this branch is never compiled; an earlier one always is
}

type preprocessor struct {
	*Source
	live  []int32
	depth int
	open  []conditional
	dead  int    // the open conditionals that are in a dead branch
	guard string // the name that the directive before has tested
}

// preprocess reads the tokens and the directives, and returns the tokens that stay.
func (s *Source) preprocess() []int32 {
	p := preprocessor{Source: s}
	s.tokens = make([]token, 0, len(s.text)/6)
	var line []token // of the directive at hand
	endLine := func() {
		if len(line) > 0 {
			span := domain.Span{Start: line[0].start, End: line[len(line)-1].span().End}
			if s.blank(span); len(line) > 1 {
				p.directive(span, line[1].text, line[2:])
			}
		}
		line = line[:0]
	}
	for t := range s.lex {
		if t.first {
			endLine()
		}
		if len(line) > 0 || t.first && t.text == "#" {
			line = append(line, t)
		} else {
			p.code(t)
		}
	}
	endLine()
	return p.live
}

func (p *preprocessor) code(t token) {
	if p.dead > 0 {
		p.hide(&t)
		return
	}
	switch t.text {
	case "(", "{", "[":
		p.depth++
	case ")", "}", "]":
		p.depth--
	}
	p.live, p.tokens = append(p.live, int32(len(p.tokens))), append(p.tokens, t)
}

func (p *preprocessor) directive(span domain.Span, word string, rest []token) {
	guard := p.guard
	p.guard = ""
	switch word {
	case "if", "ifdef", "ifndef":
		if len(p.tokens) == 0 && len(p.open) == 0 && len(rest) > 0 && word == "ifndef" {
			p.guard = rest[0].text
		}
		c := conditional{depth: p.depth, firstTest: len(p.tests)}
		if len(p.live) > 0 {
			c.before = p.tokens[p.live[len(p.live)-1]].text
		}
		p.open = append(p.open, c)
		p.beginTest(span, word, rest)
		p.beginBranch(rest)
	case "elif", "elifdef", "elifndef", "else", "endif":
		if len(p.open) == 0 {
			return
		}
		p.tests[p.open[len(p.open)-1].test].span.End = span.Start
		if p.endBranch(); word == "endif" {
			p.endTests()
			p.endConditional()
		} else {
			p.beginTest(span, word, rest)
			p.beginBranch(rest)
		}
	case "undef":
		p.mention(rest)
	case "define":
		p.noteGuard(rest)
		if p.dead == 0 && len(rest) > 0 && rest[0].kind >= name && (len(rest) > 1 || rest[0].text != guard) {
			p.define(span, rest)
		}
	case "include", "include_next", "import":
		if p.dead == 0 && len(rest) > 0 {
			p.include(span, rest)
		}
	}
}

func (p *preprocessor) mention(tokens []token) {
	if p.dead == 0 {
		p.Words = append(p.Words, p.words(tokens, func(int) bool { return true })...)
	}
}

func (p *preprocessor) beginBranch(condition []token) {
	p.mention(condition)
	c := &p.open[len(p.open)-1]
	is := func(text string) bool { return len(condition) == 1 && condition[0].text == text }
	c.branch, c.dead = len(p.live), c.decided || is("0")
	if c.decided = c.decided || is("1"); c.dead {
		p.dead++
	}
}

func (p *preprocessor) endBranch() {
	const longestFragment = 60
	c := &p.open[len(p.open)-1]
	if c.dead {
		p.dead--
	}
	size := len(p.live) - c.branch
	if size <= 0 {
		return
	}
	last := p.tokens[p.live[len(p.live)-1]].text
	continues := c.before == "=" || c.before == "return" || c.before == ")" && p.tokens[p.live[c.branch]].text == "{"
	c.fragments = c.fragments || continues || p.depth != c.depth || size < longestFragment && !strings.Contains(";},", last)
	if c.branches++; c.branches == 1 {
		c.firstEnd, c.firstDepth = len(p.live), p.depth
	}
	p.depth = c.depth
}

func (p *preprocessor) endConditional() {
	c := p.open[len(p.open)-1]
	if p.open = p.open[:len(p.open)-1]; c.branches == 0 || !c.fragments {
		return
	}
	for _, i := range p.live[c.firstEnd:] {
		p.hide(&p.tokens[i])
	}
	p.live, p.depth = p.live[:c.firstEnd], c.firstDepth
}

func (p *preprocessor) define(span domain.Span, rest []token) {
	m := Macro{Span: span, Name: rest[0].span(), HeadEnd: rest[0].span().End, test: p.testAround(len(p.open))}
	params, body := rest[:1], rest[1:]
	if len(body) > 0 && body[0].text == "(" && body[0].start == m.HeadEnd {
		end := slices.IndexFunc(body, func(t token) bool { return t.text == ")" })
		if end >= 0 {
			m.HeadEnd, params, body = body[end].span().End, rest[:end+1], body[end+1:]
		}
	}
	own := make(map[string]bool, len(params))
	for _, param := range params {
		own[param.text] = true
	}
	m.Body = p.words(body, func(i int) bool { return !own[body[i].text] })
	p.Macros = append(p.Macros, m)
}

func (p *preprocessor) include(span domain.Span, rest []token) {
	start := rest[0].start + 1
	closer := map[byte]byte{'"': '"', '<': '>'}[rest[0].text[0]]
	if closer == 0 {
		p.mention(rest)
	} else if n := strings.IndexByte(p.text[start:span.End], closer); n > 0 {
		p.Includes = append(p.Includes, Include{domain.Span{Start: start, End: start + int32(n)}, closer == '"'})
		p.CPlusPlus = p.CPlusPlus || closer == '>' && !strings.ContainsAny(p.text[start:start+int32(n)], "./")
	}
}
