// Package tokenbudget fits an answer of several sections into a budget.
//
// A section that is short keeps all its lines, and what it leaves is shared
// among the longer ones by weight. A section that is cut says how much is missing.
package tokenbudget

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Section is a heading over lines, the most telling first.
type Section struct {
	Heading string
	Lines   []string
	// Total is how many lines there are, where more exist than were made.
	Total int
	// Weight is the section's claim on the room, beside the others'. It is at least 1.
	Weight int
	// Rest says how to get the lines that are left out.
	Rest string
}

// render writes the heading and as many lines as fit in room together with the mark of a cut.
func (s *Section) render(room int) string {
	total := max(s.Total, len(s.Lines))
	var out strings.Builder
	out.WriteString(s.Heading + "\n")
	shown, rest := 0, 0
	for _, line := range s.Lines {
		rest += len(line) + 1
	}
	whole := total == len(s.Lines) && out.Len()+rest <= room
	for _, line := range s.Lines {
		if !whole && out.Len()+len(line)+1+len(s.cut(total)) > room {
			break
		}
		out.WriteString(line + "\n")
		shown++
	}
	if shown < total {
		out.WriteString(s.cut(total - shown))
	}
	return out.String()
}

func (s *Section) cut(missing int) string {
	if s.Rest == "" {
		return fmt.Sprintf("  … %d more\n", missing)
	}
	return fmt.Sprintf("  … %d more: %s\n", missing, s.Rest)
}

// Fit renders sections in their order, within room bytes. Where even their
// headings do not fit, the last sections give way to a line that counts them.
func Fit(sections []Section, room int) string {
	least := 0
	for i := range sections {
		least += len(sections[i].render(0))
	}
	kept, closing := len(sections), ""
	for kept > 1 && least+len(closing) > room {
		kept--
		least -= len(sections[kept].render(0))
		closing = fmt.Sprintf("… %d more sections: raise the budget\n", len(sections)-kept)
	}
	return share(sections[:kept], max(room-least-len(closing), 0)) + closing
}

// share renders sections with spare bytes among them, beyond what each takes with no line.
func share(sections []Section, spare int) string {
	var (
		order, needs = make([]int, len(sections)), make([]int, len(sections))
		parts        = make([]string, len(sections))
		weights      int
	)
	for i := range sections {
		order[i], needs[i] = i, len(sections[i].render(math.MaxInt))-len(sections[i].render(0))
		weights += sections[i].weight()
	}
	// The most easily satisfied go first, so that what they do not need is handed on.
	slices.SortStableFunc(order, func(a, b int) int { return needs[a]*sections[b].weight() - needs[b]*sections[a].weight() })
	for _, i := range order {
		s := &sections[i]
		bare := len(s.render(0))
		parts[i] = s.render(bare + spare*s.weight()/weights)
		spare, weights = spare-(len(parts[i])-bare), weights-s.weight()
	}
	return strings.Join(parts, "")
}

func (s *Section) weight() int { return max(s.Weight, 1) }
