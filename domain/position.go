package domain

import (
	"bytes"
	"slices"
)

// Span is a run of bytes in a file's text. End is exclusive.
type Span struct{ Start, End int32 }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Position counts lines, and UTF-8 bytes within the line, from 0.
type Position struct{ Line, Character int }

// Range is a Span as lines and columns.
type Range struct{ Start, End Position }

// Lines is the one line table that all tools share. Only "\n" ends a line.
type Lines struct {
	text   []byte
	starts []int32
}

// NewLines builds the table of text, which it keeps and does not change.
func NewLines(text []byte) *Lines {
	starts := make([]int32, 1, bytes.Count(text, []byte{'\n'})+1)
	for at := 0; ; {
		n := bytes.IndexByte(text[at:], '\n')
		if n < 0 {
			return &Lines{text: text, starts: starts}
		}
		at += n + 1
		starts = append(starts, int32(at))
	}
}

// Count is the number of lines. A final newline starts no further line.
func (l *Lines) Count() int {
	if int(l.starts[len(l.starts)-1]) == len(l.text) {
		return len(l.starts) - 1
	}
	return len(l.starts)
}

// Position converts an offset.
func (l *Lines) Position(offset int32) Position {
	line, found := slices.BinarySearch(l.starts, max(offset, 0))
	if !found {
		line--
	}
	return Position{Line: line, Character: int(max(offset, 0) - l.starts[line])}
}

// Range converts a span.
func (l *Lines) Range(s Span) Range {
	return Range{Start: l.Position(s.Start), End: l.Position(s.End)}
}

// Span is the extent of a line, counted from 0, without its line ending. It is
// empty for a line that does not exist.
func (l *Lines) Span(line int) Span {
	if line < 0 || line >= len(l.starts) {
		return Span{}
	}
	s := Span{Start: l.starts[line], End: int32(len(l.text))}
	if line+1 < len(l.starts) {
		s.End = l.starts[line+1] - 1
	}
	if s.End > s.Start && l.text[s.End-1] == '\r' {
		s.End--
	}
	return s
}

// Text is the content of a line, counted from 0, without its line ending.
func (l *Lines) Text(line int) []byte {
	s := l.Span(line)
	return l.text[s.Start:s.End]
}

// LeadIn returns the first of the comments, decorators and attributes right above a line, or the line itself. Both count from 0.
func (l *Lines) LeadIn(line int) int {
	for ; line > 0; line-- {
		if above := bytes.TrimSpace(l.Text(line - 1)); len(above) == 0 || !bytes.ContainsAny(above[:1], "/*#@") {
			break
		}
	}
	return line
}
