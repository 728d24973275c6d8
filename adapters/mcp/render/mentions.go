package render

import (
	"fmt"

	"jarvis/app/navigate"
	"jarvis/domain"
)

type mentionJSON struct {
	Path       string    `json:"path"`
	Range      rangeJSON `json:"range"`
	LineNumber int       `json:"lineNumber"`
	LineText   string    `json:"lineText"`
	In         string    `json:"in"`
}

// mentionsJSON is embedded after an answer's own lists. What is zero is left out.
type mentionsJSON struct {
	Total      int           `json:"mentionTotal,omitempty"`
	AtLeast    bool          `json:"mentionTotalIsLowerBound,omitempty"`
	Unread     int           `json:"mentionFilesUnread,omitempty"`
	ProseFiles int           `json:"proseFiles,omitempty"`
	Mentions   []mentionJSON `json:"mentions,omitempty"`
}

func mentionsOf(m *navigate.Mentions) mentionsJSON {
	if m == nil {
		return mentionsJSON{}
	}
	return mentionsJSON{m.Total, m.Unread > 0, m.Unread, m.ProseFiles, mapped(m.Shown, func(e *navigate.Mention) mentionJSON {
		return mentionJSON{e.Path, rangeOf(e.Range), e.Line(), e.Text, e.Kind.String()}
	})}
}

// mentions writes the likeliest mentions, each line once, and counts the others.
func (w *writer) mentions(m *navigate.Mentions) {
	if m == nil {
		return
	}
	if m.Total > 0 {
		w.section("%s of the name, bound to nothing; the likeliest first", domain.Count(m.Total, "mention"))
	}
	written := map[string]bool{}
	for _, e := range m.Shown {
		if place := fmt.Sprintf("%s:%d", e.Path, e.Line()); !written[place] {
			written[place] = true
			w.linef("  %s: %s%s", place, e.Text, tagged(e.Kind.String()))
		}
	}
	var more, unread, prose string
	if n := m.Total - len(m.Shown); n > 0 {
		more = domain.Count(n, "more mention")
	}
	if m.Unread > 0 {
		unread = domain.Count(m.Unread, "unread file") + " that may mention it"
	}
	if m.ProseFiles > 0 {
		prose = domain.Count(m.ProseFiles, "file") + " with the name in comments or prose"
	}
	if rest := joined(", ", more, unread, prose); rest != "" {
		w.linef("Not shown (searchCode finds them): %s.", rest)
	}
}
