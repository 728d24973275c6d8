package render

import (
	"fmt"
	"slices"
	"strings"

	reviewing "jarvis/app/review"
	"jarvis/domain"
	"jarvis/domain/packages"
	"jarvis/domain/review"
)

// part is a section of a review, or the commands in its last one.
type part struct {
	title, noun string
	lines       []string
	// weight is how many lines it gets in each round of sharing out the room.
	weight int
	// most, if set, bounds its bytes.
	most int
	// optional is set on a section that is left out when it is empty.
	optional bool
	// unsure is set on a section that may lack something.
	unsure      bool
	shown, size int
}

const (
	mentionsTitle = "Mentions of what is gone"
	routesTitle   = "Affected routes"
)

// Review renders a review in fewer than room bytes, if that holds its headings. With why, each test has its way to the change.
func Review(r *reviewing.Report, room int, why bool) Reply {
	reply := Reply{text: func(w *writer, f Frame) {
		since := r.Ref
		if short := r.Commit[:min(len(r.Commit), 10)]; !strings.HasPrefix(since, short) {
			since = domain.Clip(since, 60) + " (" + short + ")"
		}
		if r.Files == 0 {
			if len(r.Unreviewed) == 0 {
				w.linef("No changes since %s.", since)
			} else {
				w.linef("No changes since %s in the files that can be reviewed.", since)
			}
			w.close(f, r.Freshness, r.Caveats()...)
			return
		}
		w.linef("%s changed since %s", domain.Count(r.Files, "file"), since)
		commands, notes := reviewCommands(r, room)
		testLine := func(test *review.Item) string {
			if why {
				return joined(" — ", itemLine(test), strings.Join(test.Way, " → "))
			}
			return itemLine(test)
		}
		parts := []*part{
			{title: "Changed", noun: "changed", lines: mapped(r.Changed, itemLine), weight: 3},
			{title: "Broken", noun: "broken", lines: mapped(r.Broken, itemLine), weight: 6},
			{title: mentionsTitle, noun: "mentions", lines: mapped(r.Mentions, itemLine), weight: 3, optional: true},
			{title: "Newly dead", noun: "newly dead", lines: mapped(r.Dead, itemLine), weight: 2},
			{title: routesTitle, noun: "routes", lines: mapped(r.Routes, farLine), weight: 3, optional: true},
			{title: "Affected", noun: "affected", lines: affectedLines(r), weight: 2},
			// The commands run them all, so a long list of tests is not worth the whole budget.
			{title: "Tests", noun: "tests", lines: mapped(r.Tests, testLine), weight: 1, most: max(room/4, 1000), unsure: len(r.Doubts) > 0},
			{noun: "commands", lines: commands, weight: len(commands), most: room * 3 / 5},
		}
		var closing writer
		closing.close(f, r.Freshness, notes...)
		share(parts, room-w.Len()-closing.Len()-min(len(r.Mentions), 1)*len(mentionsTitle+" (100):, 100 mentions")-
			min(len(r.Routes), 1)*len(routesTitle+" (100):, 100 routes"))
		writeParts(w, parts, closing.String())
	}}
	reply.json = func(f Frame) any { return reviewData(r, reply.Text(f), f) }
	return reply
}

func itemLine(item *review.Item) string {
	line := fmt.Sprintf("%s:%d %s", item.Path, item.Line, item.Name)
	if item.Detail != "" {
		line += " — " + item.Detail
	}
	if item.Possible {
		line += " (possible)"
	}
	return line
}

func affectedLines(r *reviewing.Report) []string {
	return append(mapped(r.Dependents, func(d *packages.Dependent) string {
		return fmt.Sprintf("repository %s — %s requires %s", d.Repo, d.ID(), d.Via)
	}), mapped(r.Affected, farLine)...)
}

func farLine(item *review.Item) string {
	far := *item
	far.Detail = joined(", ", item.Detail, fmt.Sprintf("distance %d", item.Distance))
	return itemLine(&far)
}

var grainNotes = [review.Grains]string{
	review.ByFile:  "To fit the budget, the commands run whole files or packages.",
	review.BySuite: "To fit the budget, the commands run whole suites.",
}

// reviewCommands takes the finest commands that need under half of the room. It returns all notes.
func reviewCommands(r *reviewing.Report, room int) (commands, notes []string) {
	grain := r.FinestGrain(room / 2)
	commands, notes = r.Commands[grain], r.Caveats()
	if !slices.Equal(commands, r.Commands[review.ByName]) {
		notes = append(notes, grainNotes[grain])
	}
	return mapped(commands, func(command *string) string { return "$ " + *command }), notes
}

// share gives out the room in rounds, the commands first, so that no long section starves another.
func share(parts []*part, room int) {
	const frame = 220 // the headings, and the line that says what was left out
	room -= frame
	order := slices.Concat(parts[len(parts)-1:], parts[:len(parts)-1])
	for grew := true; grew; {
		grew = false
		for _, p := range order {
			for n := 0; n < p.weight && p.shown < len(p.lines); n++ {
				size := len(p.lines[p.shown]) + 3
				if size > room || p.most > 0 && p.size+size > p.most {
					break
				}
				room, p.size, p.shown, grew = room-size, p.size+size, p.shown+1, true
			}
		}
	}
}

func writeParts(w *writer, parts []*part, closing string) {
	var left []string
	for _, p := range parts {
		switch {
		case p.title == "", p.optional && len(p.lines) == 0:
		case len(p.lines) == 0 && p.unsure:
			w.linef("%s: none found", p.title)
		case len(p.lines) == 0:
			w.linef("%s: none", p.title)
		default:
			w.linef("%s (%d):", p.title, len(p.lines))
		}
		for _, line := range p.lines[:p.shown] {
			w.linef("  %s", line)
		}
		if n := len(p.lines) - p.shown; n > 0 {
			left = append(left, fmt.Sprintf("%d %s", n, p.noun))
		}
	}
	w.WriteString(closing)
	if left != nil {
		w.linef("… left out: %s; raise budget for more", strings.Join(left, ", "))
	}
}
