// Package respell rewrites syntax that a grammar lacks into some that it has.
// Every byte keeps its place, so that the tree's spans hold for the file itself.
package respell

import (
	"bytes"
	"iter"
	"regexp"
)

// Rule overwrites the groups of each match of a pattern, but for their line ends.
type Rule struct {
	word    []byte
	pattern *regexp.Regexp
	with    string
	near    bool
}

// New makes a rule that repeats with over each group. The pattern is tried only on text that holds word.
func New(word, pattern, with string) Rule {
	return Rule{[]byte(word), regexp.MustCompile(pattern), with, false}
}

// Near is New for a pattern that holds word, and spans at most the lines of code before and after it. Only those are searched.
func Near(word, pattern, with string) Rule {
	return Rule{[]byte(word), regexp.MustCompile(pattern), with, true}
}

// places yields the parts of text in which the rule may match.
func (r Rule) places(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if !r.near {
			_ = bytes.Contains(text, r.word) && yield(text)
			return
		}
		start, end := 0, 0
		for from := 0; from < len(text); {
			at := bytes.Index(text[from:], r.word)
			if at < 0 {
				break
			}
			at += from
			before := bytes.TrimRight(text[:bytes.LastIndexByte(text[:at], '\n')+1], " \t\r\n")
			if first := bytes.LastIndexByte(before, '\n') + 1; first > end {
				if !yield(text[start:end]) {
					return
				}
				start = first
			}
			from = lineEnd(text, at)
			end = lineEnd(text, len(text)-len(bytes.TrimLeft(text[from:], " \t\r\n")))
		}
		yield(text[start:end])
	}
}

func lineEnd(text []byte, at int) int {
	if i := bytes.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(text)
}

// Apply changes text by each rule in turn, and reports whether any matched.
func Apply(text []byte, rules ...Rule) (matched bool) {
	for _, r := range rules {
		for place := range r.places(text) {
			for _, match := range r.pattern.FindAllSubmatchIndex(place, -1) {
				matched = true
				for groups := match[2:]; len(groups) > 0; groups = groups[2:] {
					r.fill(place, groups[0], groups[1])
				}
			}
		}
	}
	return matched
}

func (r Rule) fill(text []byte, start, end int) {
	for i := start; i < end; i++ {
		if text[i] != '\n' {
			text[i] = r.with[(i-start)%len(r.with)]
		}
	}
}

// Blank overwrites text with spaces, but for its line ends.
func Blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// TrailingCommas blanks each comma that ends a line before a closing bracket, which grammars take only in some lists.
func TrailingCommas(text []byte) {
	var comma []byte
	for line := range bytes.Lines(text) {
		code, _, _ := bytes.Cut(line, []byte("// "))
		if code = bytes.TrimSpace(code); len(code) == 0 {
			continue
		}
		if comma != nil && (code[0] == ')' || code[0] == ']' || code[0] == '}') {
			comma[0] = ' '
		}
		if comma = nil; code[len(code)-1] == ',' {
			comma = code[len(code)-1:]
		}
	}
}

// LinesWith yields the lines that hold a word, as parts of text. It costs little where those are few.
func LinesWith(text []byte, word string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := text; ; {
			at := bytes.Index(rest, []byte(word))
			if at < 0 {
				return
			}
			end := len(rest)
			if i := bytes.IndexByte(rest[at:], '\n'); i >= 0 {
				end = at + i + 1
			}
			if !yield(rest[bytes.LastIndexByte(rest[:at], '\n')+1 : end]) {
				return
			}
			rest = rest[end:]
		}
	}
}
