package userinput

import (
	"strings"
)

// Distance says how far a name is from what was typed, for suggestions; both are
// in lower case. 0 is the same name, then come typos, then names that hold the
// typed one or are held by it. It reports false for names that are not alike.
func Distance(typed, name string) (int, bool) {
	const (
		typoCost   = 4
		prefixCost = 6
		partCost   = 12
		shortest   = 3 // a shorter text is part of too many names
	)
	extra := max(len(name)-len(typed), len(typed)-len(name))
	if allowed := min(len(typed)/3, 2); extra <= allowed {
		if n := edits(typed, name, allowed); n <= allowed {
			return n * typoCost, true
		}
	}
	switch {
	case min(len(typed), len(name)) < shortest:
		return 0, false
	case strings.HasPrefix(name, typed):
		return prefixCost + extra, true
	case strings.Contains(name, typed), extra <= len(name) && strings.Contains(typed, name):
		return partCost + extra, true
	}
	return 0, false
}

// edits counts the insertions, deletions, changes and swaps of bytes that turn a into b, up to limit+1.
func edits(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return min(len(a)+len(b), limit+1)
	case limit == 0:
		return 1
	}
	best := min(edits(a[1:], b[1:], limit-1), edits(a[1:], b, limit-1), edits(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		best = min(best, edits(a[2:], b[2:], limit-1))
	}
	return best + 1
}
