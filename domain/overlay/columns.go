package overlay

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"jarvis/domain"
)

// columnScheme is one way of counting lines and columns in a text.
type columnScheme struct {
	text   []byte
	starts []int32 // of the lines
	unit   domain.ColumnUnit
	// mark is the width of a byte-order mark that the indexer counted and our text lacks.
	mark int32
}

// columnSchemes returns the ways in which an indexer may have counted, the likeliest
// first. An index does not say whether a file had a byte-order mark, nor whether
// a lone carriage return or a Unicode line separator ends a line.
func columnSchemes(text []byte, stated domain.ColumnUnit, indexer string) []columnScheme {
	units := []domain.ColumnUnit{stated}
	if stated == domain.UnstatedUnit {
		units = unitsOf(indexer)
	}
	tables := [][]int32{lineStarts(text, "\n")}
	for _, breaks := range []string{"\n\r", "\n\r\u2028\u2029"} {
		if starts := lineStarts(text, breaks); len(starts) != len(tables[len(tables)-1]) {
			tables = append(tables, starts)
		}
	}
	var all []columnScheme
	for _, starts := range tables {
		for _, unit := range units {
			all = append(all, columnScheme{text, starts, unit, 0}, columnScheme{text, starts, unit, width('\ufeff', unit)})
		}
	}
	return all
}

// unitsOf gives the units that an indexer may use when it does not say.
func unitsOf(indexer string) []domain.ColumnUnit {
	switch indexer {
	case "scip-go", "rust-analyzer", "scip-clang":
		return []domain.ColumnUnit{domain.UTF8Bytes}
	case "scip-typescript", "scip-python", "scip-java", "scip-dotnet":
		return []domain.ColumnUnit{domain.UTF16Units}
	}
	return []domain.ColumnUnit{domain.UTF8Bytes, domain.UTF16Units, domain.CodePoints}
}

func lineStarts(text []byte, breaks string) []int32 {
	starts := []int32{0}
	for at, r := range string(text) {
		if (r <= '\r' || r >= '\u2028') && strings.ContainsRune(breaks, r) && !bytes.HasPrefix(text[at:], []byte("\r\n")) {
			starts = append(starts, int32(at+utf8.RuneLen(r)))
		}
	}
	return starts
}

func width(r rune, unit domain.ColumnUnit) int32 {
	switch unit {
	case domain.UTF8Bytes:
		return int32(utf8.RuneLen(r))
	case domain.UTF16Units:
		return int32(utf16.RuneLen(r))
	default:
		return 1
	}
}

// cursor converts positions. It goes on from the last one where it can, so that
// a very long line is walked once.
type cursor struct {
	columnScheme
	line, column, at int32
}

// offset reports false for a position that is not in the text.
func (c *cursor) offset(line, column int32) (int32, bool) {
	if line == 0 && column > 0 {
		column -= c.mark
	}
	if line < 0 || int(line) >= len(c.starts) || column < 0 {
		return 0, false
	}
	end := int32(len(c.text))
	if int(line)+1 < len(c.starts) {
		end = c.starts[line+1]
	}
	if line != c.line || column < c.column {
		c.line, c.column, c.at = line, 0, c.starts[line]
	}
	for c.column < column && c.at < end {
		r, size := utf8.DecodeRune(c.text[c.at:])
		c.column, c.at = c.column+width(r, c.unit), c.at+int32(size)
	}
	return c.at, c.column == column
}

// span converts the range of an occurrence.
func (c *cursor) span(o *domain.Occurrence) (domain.Span, bool) {
	start, startOK := c.offset(o.Line, o.Column)
	ahead := *c // the next occurrence may start before this one ends
	end, endOK := ahead.offset(o.EndLine, o.EndColumn)
	return domain.Span{Start: start, End: end}, startOK && endOK && start <= end
}
