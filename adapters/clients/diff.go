package clients

import (
	"slices"
	"strings"
)

// Diff shows the lines that go and those that come, marked "-" and "+". It has no
// lines of context, since a client's file holds the keys of other servers.
func (c *Change) Diff() (lines []string) {
	before, after := slices.Collect(strings.Lines(c.before)), slices.Collect(strings.Lines(c.after))
	same := func(a, b string) bool { return strings.TrimRight(a, "\r\n") == strings.TrimRight(b, "\r\n") }
	for len(before) > 0 && len(after) > 0 && same(before[0], after[0]) {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && same(before[len(before)-1], after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	gone, come := strings.Join(before, ""), strings.Join(after, "")
	if len(before) == 1 && len(after) == 1 && len(gone)+len(come) > longLines {
		gone, come = differing(gone, come)
	}
	for line := range strings.Lines(gone) {
		lines = append(lines, strings.TrimRight("- "+line, " \r\n"))
	}
	for line := range strings.Lines(come) {
		lines = append(lines, strings.TrimRight("+ "+line, " \r\n"))
	}
	return lines
}

// longLines is the size of two lines beyond which only their difference is shown, as in a minified file.
const longLines = 200

func differing(before, after string) (string, string) {
	a, b := []rune(before), []rune(after)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return "…" + string(a) + "…", "…" + string(b) + "…"
}
