package review

import (
	"fmt"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/review"
)

// commandBytes keeps a command under what Linux lets one argument hold.
const commandBytes = 120_000

// FinestGrain is the first whose commands fit in so many bytes, or else the last.
func (r *Report) FinestGrain(room int) review.Grain {
	grain := review.ByName
	for grain < review.BySuite && len(strings.Join(r.Commands[grain], "\n")) > room {
		grain++
	}
	return grain
}

// Runnable returns the finest commands that a shell can run.
func (r *Report) Runnable() []string { return r.Commands[r.FinestGrain(commandBytes)] }

// Caveats says what a review could not see, or leaves out at any budget.
func (r *Report) Caveats() (notes []string) {
	if len(r.Unreviewed) > 0 {
		notes = append(notes, "Not reviewed, though git finds a difference: "+r.Unreviewed.String()+".")
	}
	if notes = slices.Concat(notes, r.Doubts, r.Notes); r.Files == 0 {
		return notes
	}
	notes = append(notes, r.Hidden.Notes()...)
	var more []string
	if r.MoreMentions > 0 {
		more = append(more, domain.Count(r.MoreMentions, "more mention"))
	}
	if r.UnreadFiles > 0 {
		more = append(more, domain.Count(r.UnreadFiles, "unread file"))
	}
	if more != nil {
		notes = append(notes, "Of the names that are gone, searchCode finds the rest: "+strings.Join(more, ", and ")+".")
	}
	if len(r.Tests) > 0 && len(r.Commands[review.ByName]) == 0 {
		notes = append(notes, "No manifest says how these tests are run.")
	}
	if len(r.Unjudged) > 0 {
		notes = append(notes, "Dead code is not fully judged in "+strings.Join(r.Unjudged, ", ")+".")
	}
	if len(r.Unread) > 0 {
		notes = append(notes, "Uses are not read in "+strings.Join(r.Unread, ", ")+", so search for the names that changed there.")
	}
	if n := len(r.Unparsed); n > 0 {
		notes = append(notes, fmt.Sprintf("Syntax errors in %s, first %s: what is said of that code may be wrong.", domain.Count(n, "changed file"), r.Unparsed[0]))
	}
	if r.Remote > 0 {
		notes = append(notes, fmt.Sprintf("Affected omits %s that the change may reach from afar.", domain.Count(r.Remote, "symbol")))
	}
	return notes
}
