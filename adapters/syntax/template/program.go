package template

import (
	"slices"

	"jarvis/domain"
)

// program is a template's code, with the texts that make source of it for the host's extractor.
type program []part

// part is a text or, without one, a span of the template.
type part struct {
	text     string
	from, to int
}

// add appends a span of the template between two texts.
func (p *program) add(before string, from, to int, after string) {
	*p = append(*p, part{text: before}, part{from: from, to: to}, part{text: after})
}

// run has the host read a program, and moves what it found to its place in the template.
func (r *reader) run(p program) {
	type copied struct{ at, from, length int }
	var source []byte
	copies := []copied{{}}
	for _, part := range p {
		if source = append(source, part.text...); part.to > part.from {
			copies, source = append(copies, copied{len(source), part.from, part.to - part.from}), append(source, r.text[part.from:part.to]...)
		}
	}
	r.host(r.Builder, source)
	r.Header.Problems = nil // they may be the program's own, and mentions cover what is lost
	place := func(offset int32) (_ int32, written bool) {
		i, _ := slices.BinarySearchFunc(copies, int(offset)+1, func(c copied, offset int) int { return c.at - offset })
		c := copies[i-1]
		return int32(c.from + min(int(offset)-c.at, c.length)), int(offset) < c.at+c.length
	}
	r.Relocate(func(s domain.Span) (domain.Span, bool) {
		start, written := place(s.Start)
		end, _ := place(s.End)
		return domain.Span{Start: start, End: max(start, end)}, written
	})
}
