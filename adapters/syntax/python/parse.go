package python

import (
	"bytes"
	"regexp"
	"slices"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// parse returns the tree of a file, and the way from its spans to the file's.
// After an unclosed bracket the grammar loses the lines and their indentation,
// so a damaged file is parsed again with its brackets closed and its statements finished.
func parse(b *facts.Builder, text []byte) (tree.Node, func(domain.Span) domain.Span, error) {
	var patches patches
	t, err := grammar.Parse(text)
	if err == nil && t.Damaged() {
		if plain := withoutNewSyntax(text); !bytes.Equal(plain, text) {
			text = plain
			t, err = grammar.Parse(text)
		}
	}
	if err == nil && t.Damaged() {
		if patches = closers(text); len(patches) > 0 {
			t, err = grammar.Parse(patches.apply(text))
		}
	}
	if err != nil {
		return tree.Node{}, nil, err
	}
	t.Report(b)
	for i := range b.Header.Problems {
		b.Header.Problems[i].Span = patches.place(b.Header.Problems[i].Span)
	}
	for _, p := range patches {
		b.Problem(domain.Span{Start: int32(p.opened), End: int32(p.at)}, "statement is not finished")
	}
	return t.Root(), patches.place, nil
}

var (
	genericHead    = regexp.MustCompile(`(?m)^[ \t]*(?:async def|def|class|type) +\w+\[`)
	templateString = regexp.MustCompile(`[\s(\[{,=][rR]?[tT][rR]?["']`)
)

// withoutNewSyntax rewrites, byte for byte, what is newer than the grammar:
// defaults of type parameters become blanks, and template strings f-strings.
func withoutNewSyntax(text []byte) []byte {
	text = slices.Clone(text)
	for _, head := range genericHead.FindAllIndex(text, -1) {
		blank := false
		for i, depth := head[1], 1; i < min(len(text), head[1]+maxTypeParameters) && depth > 0; i++ {
			switch c := text[i]; {
			case c == '[' || c == '(':
				depth++
			case c == ']' || c == ')':
				depth--
			case depth == 1 && (c == '=' || c == ','):
				blank = c == '='
			}
			if blank && depth > 0 && text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	for _, at := range templateString.FindAllIndex(text, -1) {
		text[at[0]+bytes.IndexAny(text[at[0]:], "tT")] = 'f'
	}
	return text
}

// maxTypeParameters bounds the bytes of a list of type parameters, which may be unclosed.
const maxTypeParameters = 1000

// patch is text to insert at an offset, for the bracket or the statement at opened.
type patch struct {
	opened, at int
	text       string
}

type patches []patch

func (ps patches) apply(text []byte) []byte {
	var out []byte
	from := 0
	for _, p := range ps {
		out, from = append(append(out, text[from:p.at]...), p.text...), p.at
	}
	return append(out, text[from:]...)
}

func (ps patches) place(s domain.Span) domain.Span {
	return domain.Span{Start: ps.original(s.Start), End: ps.original(s.End)}
}

func (ps patches) original(offset int32) int32 {
	for _, p := range ps {
		if int(offset) <= p.at {
			break
		}
		offset -= min(int32(len(p.text)), offset-int32(p.at))
	}
	return offset
}

// maxPatches bounds the mending of a file that is no Python at all.
const maxPatches = 64

var (
	// statementStart matches the lines that cannot stand inside brackets.
	statementStart = regexp.MustCompile(`^(?:async def|def|class|return|import|while|try|with|raise|pass)\b`)
	compoundStart  = regexp.MustCompile(`^(?:async|def|class|if|elif|while|for|with|except)\b`)
)

// line is a line of code. Blank lines are none, and the lines of a long string count as one.
type line struct {
	start, end int // without indentation and comment
	indent     int
	brackets   []int
	colon      bool // it has one outside the brackets that it opens
}

// closers returns, in order, the insertions that finish a file's unfinished statements.
func closers(text []byte) patches {
	var ps patches
	lines := codeLines(text)
	for first := 0; first < len(lines) && len(ps) < maxPatches; {
		next, open := first+1, stillOpen(text, nil, lines[first])
		for ; len(open) > 0 && next < len(lines) && !statementStart.Match(text[lines[next].start:lines[next].end]); next++ {
			open = stillOpen(text, open, lines[next])
		}
		if len(open) > 0 {
			p, taken := closer(text, lines[first:next])
			if next = first + taken; p.text != "" {
				ps = append(ps, p)
			}
		} else if p := completion(text, lines[first:next]); p.text != "" {
			ps = append(ps, p)
		}
		first = next
	}
	return ps
}

// closer ends the statement that starts the lines where its layout says that it ends, and returns how many lines it has.
func closer(text []byte, lines []line) (patch, int) {
	compound := compoundStart.Match(text[lines[0].start:lines[0].end])
	endsInColon := func(l line) bool { return text[l.end-1] == ':' }
	n := 1
	for n < len(lines) && (!compound || !endsInColon(lines[n-1])) &&
		(lines[n].indent > lines[0].indent || closing[text[lines[n].start]]) {
		n++
	}
	var open []int
	for _, l := range lines[:n] {
		open = stillOpen(text, open, l)
	}
	if len(open) == 0 {
		return patch{}, n
	}
	p := patch{opened: open[0], at: lines[n-1].end}
	if !compound || !endsInColon(lines[n-1]) {
		p.text = operand(text[p.at-1])
	}
	var brackets []byte
	for _, at := range slices.Backward(open) {
		brackets = append(brackets, counterpart[text[at]]...)
	}
	p.text += string(brackets)
	if compound && endsInColon(lines[n-1]) {
		p.at--
	} else if compound {
		p.text += ":"
	}
	return p, n
}

// completion finishes a statement that stops after an operator, or before the colon of its head.
func completion(text []byte, lines []line) patch {
	last := lines[len(lines)-1]
	code := text[last.start:last.end]
	p := patch{opened: lines[0].start, at: last.end, text: operand(text[last.end-1])}
	if bytes.HasSuffix(code, []byte("..")) || len(code) > 1 && '0' <= code[len(code)-2] && code[len(code)-2] <= '9' {
		p.text = ""
	}
	if compoundStart.Match(text[lines[0].start:lines[0].end]) && !slices.ContainsFunc(lines, func(l line) bool { return l.colon }) {
		p.text += ":"
	}
	return p
}

// operand is what completes an expression that ends in this byte, and is no use of any name.
func operand(last byte) string {
	switch last {
	case '.':
		return "__class__"
	case '=', '+', '-', '|', '%':
		return "0"
	}
	return ""
}

var (
	counterpart = map[byte]string{'(': ")", '[': "]", '{': "}"}
	closing     = map[byte]bool{')': true, ']': true, '}': true}
)

func stillOpen(text []byte, open []int, l line) []int {
	for _, at := range l.brackets {
		if !closing[text[at]] {
			open = append(open, at)
		} else if len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	return open
}

func codeLines(text []byte) []line {
	var lines []line
	for i, margin, depth, fresh := 0, 0, 0, true; i < len(text); i++ {
		switch c := text[i]; c {
		case '\n':
			margin, depth, fresh = i+1, 0, i == 0 || text[i-1] != '\\' || fresh
		case ' ', '\t', '\r', '\f':
		case '#':
			for i+1 < len(text) && text[i+1] != '\n' {
				i++
			}
		default:
			if fresh {
				lines, fresh = append(lines, line{start: i, indent: i - margin}), false
			}
			l := &lines[len(lines)-1]
			if c == '"' || c == '\'' {
				i = stringEnd(text, i) - 1
			} else if closing[c] || counterpart[c] != "" {
				l.brackets, depth = append(l.brackets, i), depth+1
				if closing[c] {
					depth -= 2
				}
			}
			l.colon = l.colon || c == ':' && depth <= 0
			l.end = i + 1
		}
	}
	return lines
}

// stringEnd returns the offset after the string that starts at a quote.
func stringEnd(text []byte, start int) int {
	quote := text[start : start+1]
	if long := bytes.Repeat(quote, 3); bytes.HasPrefix(text[start:], long) {
		quote = long
	}
	for i := start + len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case bytes.HasPrefix(text[i:], quote):
			return i + len(quote)
		case text[i] == '\n' && len(quote) == 1:
			return i
		}
	}
	return len(text)
}
