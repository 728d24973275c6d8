package unmacro

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"jarvis/domain"
)

// test is one branch of a conditional.
type test struct {
	span domain.Span
	// text spells the condition without `defined`, brackets and spaces. It is empty for a guard, which always holds.
	text   string
	outer  int  // the branch around it, or -1
	rest   bool // it is an #else
	macros int  // how many are defined before it
}

// testAround returns the branch at hand of the conditional at a depth, or -1 at depth 0.
func (p *preprocessor) testAround(depth int) int {
	if depth == 0 {
		return -1
	}
	return p.open[depth-1].test
}

func (p *preprocessor) beginTest(span domain.Span, word string, condition []token) {
	c := &p.open[len(p.open)-1]
	var text strings.Builder
	switch {
	case word == "else":
		text.WriteString("!" + p.tests[c.test].text)
	case strings.HasSuffix(word, "ndef"):
		text.WriteString("!")
	}
	for _, t := range condition {
		if t.text != "defined" && t.text != "(" && t.text != ")" {
			text.WriteString(t.text)
		}
	}
	span.End, c.test = int32(len(p.text)), len(p.tests)
	p.tests = append(p.tests, test{
		span: span, text: strings.TrimPrefix(text.String(), "!!"), outer: p.testAround(len(p.open) - 1), rest: word == "else", macros: len(p.Macros),
	})
}

// noteGuard knows a branch that defines the very name which it has found undefined.
func (p *preprocessor) noteGuard(definition []token) {
	if i := p.testAround(len(p.open)); i >= 0 && len(definition) > 0 && p.tests[i].text == "!"+definition[0].text {
		p.tests[i].text = ""
	}
}

// endTests frees from a conditional the macros that each of its branches defines.
func (p *preprocessor) endTests() {
	c := p.open[len(p.open)-1]
	last := p.tests[c.test]
	if !last.rest || len(p.open) > maxNesting {
		return
	}
	branches := 0
	for _, t := range p.tests[c.firstTest:] {
		if t.outer == last.outer {
			branches++
		}
	}
	macros, defining := p.Macros[p.tests[c.firstTest].macros:], map[string][]int{}
	for _, m := range macros {
		name := p.text[m.Name.Start:m.Name.End]
		if in := defining[name]; m.test >= 0 && p.tests[m.test].outer == last.outer && !slices.Contains(in[max(len(in)-1, 0):], m.test) {
			defining[name] = append(in, m.test)
		}
	}
	for i, m := range macros {
		if len(defining[p.text[m.Name.Start:m.Name.End]]) == branches {
			macros[i].test = last.outer
		}
	}
}

// Needs returns the innermost condition without which a macro is not defined. It is
// empty for a name in capitals, which no library's function has in the macro's absence.
func (s *Source) Needs(m Macro) string {
	if !looksLikeMacro(s.text[m.Name.Start:m.Name.End]) {
		for text := range s.testsFrom(m.test, m.Name.Start) {
			return text
		}
	}
	return ""
}

// TestsAround yields the conditions under which an offset is compiled, the innermost first.
func (s *Source) TestsAround(offset int32) iter.Seq[string] {
	return s.testsFrom(sort.Search(len(s.tests), func(i int) bool { return s.tests[i].span.Start > offset })-1, offset)
}

func (s *Source) testsFrom(i int, offset int32) iter.Seq[string] {
	const deepest = 16
	return func(yield func(string) bool) {
		for n := 0; i >= 0 && n < deepest; i, n = s.tests[i].outer, n+1 {
			if t := &s.tests[i]; t.text != "" && offset < t.span.End && !yield(t.text) {
				return
			}
		}
	}
}
