package userinput

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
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
		if n := edits(typed, name); n <= allowed {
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

// edits is the Levenshtein distance, but for a swap of two letters, which is one slip of the hand and two edits.
func edits(a, b string) int {
	n := levenshtein.ComputeDistance(a, b)
	if n == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b)))) {
		return 1
	}
	return n
}
