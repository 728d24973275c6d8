package zoekt

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// pattern finds the lines that match one atom of a query.
type pattern struct {
	re   *regexp.Regexp
	dfas sync.Pool // of *dfa, for re
	// needles are texts of which every match holds one; nil if there are none.
	// With fold they are in lower case, and are looked for in a lower-case copy.
	needles   []string
	rarest    []int // of each needle, the offset of its least usual byte
	fold      bool
	plain     bool // the one needle is the whole pattern
	multiline bool // it spells out a line break
}

// match is where a pattern first matches on a line, as offsets in the file.
type match struct {
	start, end int
	word       bool // some match on the line is a whole word
}

func newPattern(expr *syntax.Regexp, caseSensitive bool) (*pattern, error) {
	p := &pattern{fold: !caseSensitive}
	visit(expr, func(e *syntax.Regexp) {
		if e.Op == syntax.OpLiteral {
			p.fold = p.fold || e.Flags&syntax.FoldCase != 0
			p.multiline = p.multiline || slices.Contains(e.Rune, '\n')
		}
	})
	p.needles = p.required(expr)
	for _, needle := range p.needles {
		p.rarest = append(p.rarest, rarest(needle))
	}
	p.plain = expr.Op == syntax.OpLiteral && len(p.needles) == 1 && len(p.needles[0]) == len(string(expr.Rune))
	source := expr.String()
	if !caseSensitive {
		source = "(?i)" + source
	}
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return nil, err
	}
	p.dfas.New = func() any { return newDFA(program) }
	p.re, err = regexp.Compile(source)
	return p, err
}

func visit(expr *syntax.Regexp, f func(*syntax.Regexp)) {
	f(expr)
	for _, sub := range expr.Sub {
		visit(sub, f)
	}
}

// required returns texts of which every match of expr holds one, the longer the better.
func (p *pattern) required(expr *syntax.Regexp) (needles []string) {
	switch expr.Op {
	case syntax.OpLiteral:
		if needle := p.needle(string(expr.Rune)); needle != "" {
			return []string{needle}
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat:
		for _, sub := range expr.Sub {
			if other := p.required(sub); shortest(other) > shortest(needles) {
				needles = other
			}
		}
	case syntax.OpAlternate:
		for _, sub := range expr.Sub {
			other := p.required(sub)
			if other == nil {
				return nil
			}
			needles = append(needles, other...)
		}
	default:
	}
	return needles
}

// needle keeps, when case is ignored, the longest run that lower-casing ASCII is enough to find.
func (p *pattern) needle(literal string) string {
	if !p.fold {
		return literal
	}
	return strings.ToLower(longest(literal, func(r rune) bool { return r >= utf8.RuneSelf && hasCase(r) }))
}

func hasCase(r rune) bool { return strings.ToLower(string(r)) != strings.ToUpper(string(r)) }

// longest returns the first of the longest runs between separators.
func longest(text string, separator func(rune) bool) (best string) {
	for run := range strings.FieldsFuncSeq(text, separator) {
		if len(run) > len(best) {
			best = run
		}
	}
	return best
}

func shortest(needles []string) int {
	least := 0
	for i, needle := range needles {
		if n := utf8.RuneCountInString(needle); i == 0 || n < least {
			least = n
		}
	}
	return least
}

// document is a file's text, with a lower-case copy that is made when first needed.
type document struct {
	text, lower []byte
}

func (d *document) reset(text []byte) { d.text, d.lower = text, d.lower[:0] }

func (d *document) haystack(fold bool) []byte {
	if !fold {
		return d.text
	}
	if len(d.lower) == 0 {
		d.lower = append(d.lower, d.text...)
		lowerCase(d.lower)
	}
	return d.lower
}

// find returns one match for each line that has any, in order.
func (p *pattern) find(d *document) (found []match) {
	filter := p.dfas.Get().(*dfa)
	defer p.dfas.Put(filter)
	if p.multiline {
		if !filter.mayMatch(d.text) {
			return nil
		}
		for _, at := range p.re.FindAllIndex(d.text, -1) {
			if len(found) == 0 || lineEnd(d.text, found[len(found)-1].start) < at[0] {
				found = append(found, match{start: at[0], end: at[1]})
			}
		}
		return found
	}
	next := make([]int, len(p.needles)) // where each needle was last found
	for from := 0; from < len(d.text); {
		at := p.candidate(d, from, next)
		if at == len(d.text) {
			break
		}
		start, end := from+bytes.LastIndexByte(d.text[from:at], '\n')+1, lineEnd(d.text, at)
		if m, ok := p.matchLine(d, filter, start, at, end); ok {
			found = append(found, m)
		}
		from = end + 1
	}
	return found
}

// candidate returns the first offset, from a line's start, at which a needle occurs, or the text's length.
func (p *pattern) candidate(d *document, from int, next []int) int {
	if p.needles == nil {
		return from
	}
	for i, needle := range p.needles {
		if next[i] < from || from == 0 {
			next[i] = len(d.text)
			if at := indexBy(d.haystack(p.fold)[from:], needle, p.rarest[i]); at >= 0 {
				next[i] = from + at
			}
		}
	}
	return slices.Min(next)
}

// matchLine tries a line without its carriage return first, so that "$" works in any file.
func (p *pattern) matchLine(d *document, filter *dfa, start, needle, end int) (match, bool) {
	if p.plain {
		return p.matchPlain(d, needle, end), true
	}
	line, crlf := bytes.CutSuffix(d.text[start:end], []byte{'\r'})
	var at []int
	if filter.mayMatch(line) {
		at = p.re.FindIndex(line)
	}
	if at == nil && crlf && filter.mayMatch(d.text[start:end]) {
		at = p.re.FindIndex(d.text[start:end])
	}
	if at == nil {
		return match{}, false
	}
	return match{start: start + at[0], end: start + at[1], word: isWord(d.text, start+at[0], start+at[1])}, true
}

func (p *pattern) matchPlain(d *document, at, end int) match {
	needle, haystack := []byte(p.needles[0]), d.haystack(p.fold)
	m := match{start: at, end: at + len(needle)}
	for {
		m.word = isWord(haystack, at, at+len(needle))
		skip := bytes.Index(haystack[at+1:end], needle)
		if m.word || skip < 0 {
			return m
		}
		at += 1 + skip
	}
}

func lineEnd(text []byte, at int) int {
	if n := bytes.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

// isWord reports whether a run of text cuts no word at either end.
func isWord(text []byte, start, end int) bool {
	cuts := func(at int) bool {
		return 0 < at && at < len(text) && inWord(rune(text[at-1])) && inWord(rune(text[at]))
	}
	return !cuts(start) && !cuts(end)
}

func inWord(r rune) bool {
	return r == '_' || r >= utf8.RuneSelf || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
}
