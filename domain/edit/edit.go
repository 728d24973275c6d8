// Package edit works out what a file held before an agent's tool changed it.
//
// Clients tell of an edit in different ways: with the whole earlier text, with the pieces that
// were replaced, or with the path alone. Pieces are undone only where that has one answer.
package edit

import (
	"slices"
	"strings"
)

// Edit is what one call of a tool did to one file.
type Edit struct {
	Path string // absolute
	// From is where a file that was moved came from.
	From    string
	Created bool
	// Original is the whole earlier text, if the client gives it.
	Original *string
	// Replacements are in the order in which they were made.
	Replacements []Replacement
}

// Replacement is a piece of text that took the place of another.
type Replacement struct{ Old, New string }

// Undo returns the earlier text, given the present one. It reports false where the edit does not tell.
func (e *Edit) Undo(present string) (earlier string, known bool) {
	if e.Original != nil {
		return strings.TrimPrefix(*e.Original, "\ufeff"), true
	}
	earlier = UnixLines(present)
	for _, r := range slices.Backward(e.Replacements) {
		added := UnixLines(r.New)
		if added == "" || strings.Count(earlier, added) != 1 {
			return "", false
		}
		earlier = strings.Replace(earlier, added, UnixLines(r.Old), 1)
	}
	return earlier, len(e.Replacements) > 0
}

// UnixLines ends each line with LF alone, as clients do before they look for a piece.
func UnixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// Hunks reads the lines of a diff, each marked with a space, "-" or "+". A line that starts with "@@" parts two hunks.
func Hunks(lines []string) (replacements []Replacement) {
	var before, after []string
	for _, line := range append(slices.Clip(lines), "@@") {
		switch mark, text := line[:min(1, len(line))], line[min(1, len(line)):]; mark {
		case "@":
			if !slices.Equal(before, after) {
				replacements = append(replacements, Replacement{strings.Join(before, "\n"), strings.Join(after, "\n")})
			}
			before, after = nil, nil
		case "-":
			before = append(before, text)
		case "+":
			after = append(after, text)
		case " ", "":
			before, after = append(before, text), append(after, text)
		}
	}
	return replacements
}
