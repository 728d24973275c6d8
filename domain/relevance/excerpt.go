package relevance

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jarvis/domain/words"
)

const (
	// nearby is what a line hands on of its worth to the next one, and nearAbove to the one before.
	nearby, nearAbove = 0.88, 0.75
	// summaryLines is how much of a comment is worth as much as code. The rest is shown only where it has a word of the question.
	summaryLines = 4
	// gapSize is what Excerpt allows, in bytes, for the mark of each gap.
	gapSize = 16
)

// Excerpt chooses the lines of a declaration to show in room bytes: its head, which is at
// that index, and then the code around the question's words. Long comments go first.
func (q *Question) Excerpt(lines []string, head, room int) (kept []bool) {
	return choose(lines, q.worthOf(lines), head, room)
}

// Near chooses the lines of a declaration to show in room bytes: its first, and then those closest to some indexes.
func Near(lines []string, indexes []int, room int) (kept []bool) {
	worth := make([]float64, len(lines))
	for i := range worth {
		for _, at := range indexes {
			worth[i] = max(worth[i], 1/(1+max(float64(at-i), 2*float64(i-at)))) // what leads to a line tells more than what follows
		}
	}
	worth[0] = max(worth[0], 1.0/4)
	return choose(lines, worth, indexes[0], room)
}

// choose keeps the line at head, and then the worthiest while they fit.
func choose(lines []string, worth []float64, head, room int) (kept []bool) {
	order := make([]int, len(lines))
	for i := range order {
		if order[i] = i; i == head {
			worth[i] = math.Inf(1)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })
	kept = make([]bool, len(lines))
	gap := func(i int) int {
		if i < 0 || i == len(lines) || kept[i] {
			return 0
		}
		return gapSize
	}
	room -= gapSize
	for n, i := range order {
		// A line splits a gap in two, shortens it or closes it.
		if room -= len(lines[i]) + 1 + gap(i-1) + gap(i+1) - gapSize; n > 0 && (room < 0 || worth[i] < 0) {
			break
		}
		kept[i] = true
	}
	return kept
}

// worthOf values each line by the question's words in it or near it. A word that is all over the declaration points nowhere.
func (q *Question) worthOf(lines []string) []float64 {
	var (
		met     = make([]termSet, len(lines))
		holders = make([]float64, len(q.terms))
		depth   = commentDepths(lines)
		worth   = make([]float64, len(lines))
	)
	for i, line := range lines {
		met[i] = q.termsIn(line)
		for t := range holders {
			holders[t] += float64(met[i] >> t & 1)
		}
	}
	for i := range lines {
		for t, term := range q.terms {
			if met[i]&(1<<t) != 0 && depth[i] <= summaryLines {
				worth[i] += term.weight / math.Sqrt(holders[t])
			}
		}
	}
	for i := 1; i < len(lines); i++ {
		worth[i] = max(worth[i], worth[i-1]*nearby)
	}
	for i := len(lines) - 2; i >= 0; i-- {
		worth[i] = max(worth[i], worth[i+1]*nearAbove)
	}
	for i := range worth {
		if depth[i] > summaryLines && met[i] == 0 {
			worth[i] = -1
		} else if depth[i] > summaryLines {
			worth[i] = 0
		}
	}
	return worth
}

func (q *Question) termsIn(text string) (met termSet) {
	for word := range words.Split(text) {
		if i := q.index(words.TermOf(word)); i >= 0 {
			met |= 1 << i
		}
	}
	return met
}

// commentDepths numbers the lines of each comment or docstring from 1, and gives code 0. It
// goes by how lines begin, in any language; a mistake only changes what is left out first.
func commentDepths(lines []string) []int {
	depths, depth, quoted := make([]int, len(lines)), 0, false
	for i, line := range lines {
		line = strings.TrimSpace(line) + " "
		comment := quoted || slices.ContainsFunc([]string{"//", "/*", "* ", "*/", "# ", `"""`, `r"""`}, func(mark string) bool { return strings.HasPrefix(line, mark) })
		if strings.Count(line, `"""`)%2 == 1 {
			quoted = !quoted
		}
		if depth++; !comment {
			depth = 0
		}
		depths[i] = depth
	}
	return depths
}
