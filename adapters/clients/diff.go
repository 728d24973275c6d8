package clients

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// longLines is the size of two lines beyond which only their difference is shown, as in a minified file.
const longLines = 200

// Diff shows the lines that go and those that come, marked "-" and "+". It has no
// lines of context, since a client's file holds the keys of other servers.
func (c *Change) Diff() (lines []string) {
	show := func(gone, come string) {
		for line := range strings.Lines(gone) {
			lines = append(lines, strings.TrimRight("- "+line, " \r\n"))
		}
		for line := range strings.Lines(come) {
			lines = append(lines, strings.TrimRight("+ "+line, " \r\n"))
		}
	}
	before := endLine(c.before)
	for _, edit := range udiff.Lines(before, endLine(c.after)) {
		gone := before[edit.Start:edit.End]
		if strings.Count(gone, "\n") != 1 || strings.Count(edit.New, "\n") != 1 || len(gone)+len(edit.New) <= longLines {
			show(gone, edit.New)
			continue
		}
		for _, part := range udiff.Strings(gone, edit.New) {
			show(gone[part.Start:part.End], part.New)
		}
	}
	return lines
}
