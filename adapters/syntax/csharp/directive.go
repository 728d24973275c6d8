package csharp

import (
	"bytes"
	"regexp"
	"strings"

	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
)

// state is what the code so far leaves open.
type state struct {
	depth int  // of brackets
	last  byte // of the code
}

// conditional is an #if that is still open.
type conditional struct {
	before, first state // at its start, and after the first branch that has code
	firstEnd      int   // where that branch ends, or 0
	start, seen   int   // of the branch at hand: its offset, and the tokens before it
	dead          bool  // that branch is never compiled
	fragments     bool  // some branch is only a part of a construct
}

type preprocessor struct {
	state
	text   []byte
	seen   int // tokens
	open   []conditional
	unread []domain.Span
}

// maxConditionals bounds the nesting that is followed, which keeps the blanking linear.
const maxConditionals = 64

// preprocess turns directives into comments, since the grammar takes them in few places. Where
// the branches of a conditional cannot follow one another, it blanks all but the first, and returns those.
func preprocess(text []byte) []domain.Span {
	if bytes.IndexByte(text, '#') < 0 {
		return nil
	}
	p, done, head := preprocessor{text: text, state: state{last: ';'}}, 0, "" // head is the first token of the line at hand
	tokens, _ := dialect.Tokens(string(text))
	for t := range tokens {
		if t.StartsLine {
			head = t.Text
		}
		switch at := int(t.Start); {
		case at < done:
		case t.StartsLine && t.Text == "#" && at+1 < len(text) && text[at+1] != '\n':
			line, _, _ := bytes.Cut(text[at:], []byte("\n"))
			p.directive(line[1:], at)
			done = at + len(line)
			copy(line, "//")
		default:
			p.seen, p.last = p.seen+1, t.Text[len(t.Text)-1]
			if t.Text == "(" || t.Text == "[" || t.Text == "{" {
				p.depth++
			} else if t.Text == ")" || t.Text == "]" || t.Text == "}" {
				p.depth--
			} else if head == "namespace" && p.last == ';' && len(p.open) > 0 && p.open[len(p.open)-1].firstEnd == 0 {
				p.last = 'n' // a file has only one
			}
		}
	}
	return p.unread
}

func (p *preprocessor) directive(text []byte, at int) {
	text, _, _ = bytes.Cut(text, []byte("//"))
	text = bytes.TrimSpace(text)
	condition := bytes.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz")
	word, dead := string(text[:len(text)-len(condition)]), string(bytes.TrimSpace(condition)) == "false"
	if word == "if" && len(p.open) < maxConditionals {
		p.open = append(p.open, conditional{before: p.state, start: at, seen: p.seen, dead: dead})
	}
	if len(p.open) == 0 || word != "elif" && word != "else" && word != "endif" {
		return
	}
	c := &p.open[len(p.open)-1]
	p.endBranch(c, at)
	if word != "endif" {
		p.state, c.start, c.seen, c.dead = c.before, at, p.seen, dead
		return
	}
	if c.firstEnd > 0 {
		p.state = c.first
	}
	p.open = p.open[:len(p.open)-1]
}

func (p *preprocessor) endBranch(c *conditional, end int) {
	among := func(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }
	whole := p.depth == c.before.depth &&
		(among(c.before.last, ";{}]:") && among(p.last, ";}]") || among(c.before.last, ",{[") && p.last == ',')
	switch {
	case p.seen == c.seen:
	case c.dead:
		p.state = c.before
		copy(p.text[c.start:], bytes.Repeat([]byte(" "), end-c.start))
	case c.firstEnd == 0:
		c.first, c.firstEnd, c.fragments = p.state, end, !whole
	case c.fragments || !whole:
		copy(p.text[c.start:], bytes.Repeat([]byte(" "), end-c.start))
		for len(p.unread) > 0 && int(p.unread[len(p.unread)-1].Start) > c.start {
			p.unread = p.unread[:len(p.unread)-1]
		}
		p.unread = append(p.unread, domain.Span{Start: int32(c.start), End: int32(end)})
	}
}

func isDirective(comment string) bool { return strings.HasPrefix(comment, "#") }

// called matches a name before arguments, or else something in which no name counts.
var called = regexp.MustCompile(`//.*|#.*|"(?:\\.|[^"\n])*"|(\.)?\b(\p{Lu}\w*)(?:<[\w, .<>]*>)?\(`)

// mention records the calls in branches that the parser did not get, with unknown targets.
func (w *walker) mention(unread []domain.Span) {
	for _, span := range unread {
		from := walk.Around(w.Builder, span.Start)
		w.Enter(from)
		for _, m := range called.FindAllStringSubmatchIndex(w.Source[span.Start:span.End], -1) {
			if m[4] < 0 {
				continue
			}
			at := domain.Span{Start: span.Start + int32(m[4]), End: span.Start + int32(m[5])}
			// A branch may repeat the head of the declaration that it is in.
			if name := w.Source[at.Start:at.End]; m[2] >= 0 || name != w.Decl(from).Name {
				w.Call(w.Use(at, w.Member(0, name, 0)), w.Spread(0))
			}
		}
		w.Leave()
	}
}
