package render

import (
	"fmt"
	"strings"

	"jarvis/app/deadcode"
	"jarvis/domain"
	"jarvis/domain/reach"
)

const declareEntryPoints = `name the files that are run under "entryPoints" in .jarvis.json`

var verdictHeadings = map[reach.Verdict]string{
	reach.Dead:     "Dead code candidates:",
	reach.TestOnly: "Used only by tests:",
	reach.Doubtful: "Doubtful:",
}

type finding struct {
	Symbol  domain.SymbolID `json:"symbol"`
	Path    string          `json:"path"`
	Line    int             `json:"line"`
	Kind    string          `json:"kind"`
	Verdict string          `json:"verdict"`
	Reason  string          `json:"reason,omitempty"`
	// MentionTotal counts the places where the name is bound to nothing, and Mention is the likeliest, as path:line.
	MentionTotal int    `json:"mentionTotal,omitempty"`
	Mention      string `json:"mention,omitempty"`
}

func findingOf(f *reach.Finding) finding {
	return finding{Symbol: f.ID, Path: f.Path, Line: f.Line, Kind: f.Kind.String(), Verdict: f.Verdict.String(), Reason: f.Reason}
}

func findingsOf(r *deadcode.Report, n int) []finding {
	all := mapped(r.Findings[:n], findingOf)
	for i := range all {
		if m := &r.Mentions[i]; len(m.Likeliest) > 0 {
			all[i].MentionTotal, all[i].Mention = m.Total, fmt.Sprintf("%s:%d", m.Likeliest[0].Path, m.Likeliest[0].Line)
		}
	}
	return all
}

// mentioned says where a finding's name stands, bound to nothing.
func (f *finding) mentioned() string {
	switch f.MentionTotal {
	case 0:
		return ""
	case 1:
		return "mentioned at " + f.Mention
	}
	return fmt.Sprintf("%d mentions, the likeliest at %s", f.MentionTotal, f.Mention)
}

// DeadCode renders get_dead_code. With fail, dead code is an objection.
func DeadCode(r *deadcode.Report, fail bool) Reply {
	reply, notes := Reply{Page: r.Page, Entries: len(r.Findings)}, deadCodeNotes(r)
	dead := r.Counts[reach.Dead]
	if fail && dead > 0 {
		reply.Objection = domain.Count(dead, "dead code candidate") + " found"
	}
	reply.json = func(f Frame) any {
		return struct {
			paging
			EntryPoints int       `json:"entryPoints"`
			Note        string    `json:"note,omitempty"`
			Findings    []finding `json:"findings"`
			freshness
		}{f.paging(), r.EntryPoints, f.note(notes...), findingsOf(r, f.Shown), freshnessOf(r.Freshness)}
	}
	reply.text = func(w *writer, f Frame) {
		switch {
		case r.EntryPoints > 0 || len(r.Partly) > 0:
		case len(r.Thin) > 0:
			w.linef("%s", tooThin(r.Thin))
			w.close(f, r.Freshness, unentered(r.Skipped)...)
			return
		default:
			w.linef("No entry point was found, so nothing can be called dead: %s.", declareEntryPoints)
			w.close(f, r.Freshness)
			return
		}
		if dead == 0 {
			w.linef("No dead code found.")
		}
		for i, found := range findingsOf(r, f.Shown) {
			if i == 0 || r.Findings[i].Verdict != r.Findings[i-1].Verdict {
				w.linef("%s", verdictHeadings[r.Findings[i].Verdict])
			}
			w.linef("  %s", joined(": ", fmt.Sprintf("%s (%s)", found.Symbol, found.Kind), found.Reason, found.mentioned()))
		}
		w.close(f, r.Freshness, notes...)
	}
	return reply
}

func deadCodeNotes(r *deadcode.Report) (notes []string) {
	if tested, doubtful := r.Counts[reach.TestOnly], r.Counts[reach.Doubtful]; !r.All && tested+doubtful > 0 {
		notes = append(notes, fmt.Sprintf("`all` adds %d used only by tests and %d doubtful.", tested, doubtful))
	}
	notes = append(notes, r.Unread...)
	notes = append(notes, unentered(r.Skipped)...)
	if len(r.Thin) > 0 {
		notes = append(notes, tooThin(r.Thin))
	}
	if len(r.Partly) > 0 {
		notes = append(notes, "Only what is private to a file or a type is judged in "+strings.Join(r.Partly, ", ")+".")
	}
	return notes
}

// unentered gives the note, if one is due, on the packages that have no entry point.
func unentered(packages []string) []string {
	const named = 3
	if len(packages) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Not judged, for want of an entry point: %s; %s.", domain.SomeOf(packages, named), declareEntryPoints)}
}

func tooThin(languages []string) string {
	return "Not judged: " + strings.Join(languages, ", ") + ", where the evidence is too thin to call code dead."
}

var verdictSentences = map[reach.Verdict]string{
	reach.Dead:     "is dead: no entry point, test or doubt leads to it.",
	reach.TestOnly: "is used only by tests:",
	reach.Doubtful: "is doubtful:",
	reach.Live:     "is live:",
	reach.Unjudged: "is not judged: its language gives too little evidence for what is not private, its package has no entry point, or it is generated, vendored, a sample or empty.",
}

// WhyAlive renders the path that leads to a symbol.
func WhyAlive(e *deadcode.Explanation) Reply {
	trail := e.Trail
	if e.Verdict == reach.Dead || e.Verdict == reach.Unjudged {
		trail = nil
	}
	return Reply{
		json: func(f Frame) any {
			return struct {
				Symbol  domain.SymbolID `json:"symbol"`
				Verdict string          `json:"verdict"`
				Note    string          `json:"note,omitempty"`
				Path    []finding       `json:"path"`
				freshness
			}{e.Symbol, e.Verdict.String(), f.note(e.Notes...), mapped(trail, findingOf), freshnessOf(e.Freshness)}
		},
		text: func(w *writer, f Frame) {
			w.linef("%s %s", e.Symbol, verdictSentences[e.Verdict])
			arrow := ""
			for _, step := range trail {
				w.linef("  %s%s", arrow, joined(": ", fmt.Sprintf("%s (%s, line %d)", step.ID, step.Kind, step.Line), step.Reason))
				arrow = "→ "
			}
			w.close(f, e.Freshness, e.Notes...)
		},
	}
}
