package render

import (
	"jarvis/app/navigate"
	"jarvis/domain"
)

// maxGaps is how many files of gaps are named. gapTotal counts them all.
const maxGaps = 10

type positionJSON struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type rangeJSON struct {
	Start positionJSON `json:"start"`
	End   positionJSON `json:"end"`
}

func rangeOf(r domain.Range) rangeJSON { return rangeJSON{positionJSON(r.Start), positionJSON(r.End)} }

type locationJSON struct {
	Path       string    `json:"path"`
	Range      rangeJSON `json:"range"`
	LineNumber int       `json:"lineNumber"`
	LineText   string    `json:"lineText"`
	Confidence string    `json:"confidence"`
}

func locationOf(l *navigate.Location) locationJSON {
	return locationJSON{l.Path, rangeOf(l.Range), l.Line(), l.Text, l.Confidence.String()}
}

type symbolJSON struct {
	Symbol      domain.SymbolID `json:"symbol"`
	DisplayName string          `json:"displayName"`
	Kind        string          `json:"kind"`
}

func symbolOf(s *navigate.Symbol) symbolJSON { return symbolJSON{s.ID, s.Name, s.Kind} }

// title names the symbol that a text answer is about. Its kind follows.
func title(s *navigate.Symbol) string {
	if s.ID.IsKey() || s.Anonymous {
		return s.Name
	}
	return string(s.ID)
}

// headJSON starts every answer about a symbol.
type headJSON struct {
	Symbol         string          `json:"symbol"`
	ResolvedSymbol domain.SymbolID `json:"resolvedSymbol"`
	Kind           string          `json:"kind"`
	Note           string          `json:"note,omitempty"`
	paging
}

func headOf(a *navigate.Answer, f Frame) headJSON {
	return headJSON{a.Asked, a.Symbol.ID, a.Symbol.Kind, f.note(a.Notes...), f.paging()}
}

type gapsJSON struct {
	Gaps     []string `json:"gaps"`
	GapTotal int      `json:"gapTotal,omitempty"`
}

func gapsOf(paths []string) gapsJSON {
	return gapsJSON{append([]string{}, paths[:min(len(paths), maxGaps)]...), len(paths)}
}

func (w *writer) gaps(paths []string) {
	if len(paths) > 0 {
		w.linef("Gaps (hold the name, but are not fully parsed): %s", domain.SomeOf(paths, maxGaps))
	}
}

// doubt says in a few words whether a site is only possible, and what it goes through. It is empty for a plain, sure one.
func doubt(l *navigate.Location, through domain.SymbolID) string {
	if through == "" {
		return doubtOf(l.Confidence)
	}
	return joined(", ", doubtOf(l.Confidence), "through "+through.Shown())
}

func doubtOf(c domain.Confidence) string {
	if c == domain.Possible {
		return c.String()
	}
	return ""
}

// tagged writes the tags that are not empty in brackets, after a space.
func tagged(tags ...string) string {
	if text := joined("; ", tags...); text != "" {
		return " [" + text + "]"
	}
	return ""
}
