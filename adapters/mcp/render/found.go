package render

import (
	"math"
	"strings"

	"jarvis/app/ask"
	"jarvis/domain"
	"jarvis/domain/relevance"
)

type foundJSON struct {
	Repo       string             `json:"repo"`
	FilePath   string             `json:"filePath"`
	StartLine  int                `json:"startLine"`
	EndLine    int                `json:"endLine"`
	SymbolName *string            `json:"symbolName"`
	Symbol     domain.SymbolID    `json:"symbol"`
	Content    string             `json:"content"`
	Score      float64            `json:"score"`
	Sources    []relevance.Source `json:"sources"`
}

type foundListJSON struct {
	Query string `json:"query"`
	Note  string `json:"note,omitempty"`
	paging
	Stale        bool        `json:"stale,omitempty"`
	PendingFiles int         `json:"pendingFiles,omitempty"`
	Results      []foundJSON `json:"results"`
}

// Found renders the answer to a question in plain words.
func Found(r *ask.Result) Reply {
	return Reply{
		Page: r.Page, Entries: len(r.Found),
		json: func(f Frame) any {
			return foundListJSON{
				domain.Clip(r.Query, maxEchoBytes), f.note(joined(" ", r.Notes...), unchecked(r.Freshness)), f.paging(),
				r.Freshness.State == domain.Stale, r.Freshness.PendingFiles,
				mapped(r.Found[:f.Shown], func(m *ask.Found) foundJSON {
					return foundJSON{
						r.Repo, m.Path, m.StartLine, m.EndLine, orNull(m.Name), m.Symbol, m.Content, math.Round(m.Score*1000) / 1000, m.Sources,
					}
				}),
			}
		},
		text: func(w *writer, f Frame) {
			for _, m := range r.Found[:f.Shown] {
				w.linef("%s", strings.TrimSpace(m.Path+":"+lineRange(m.StartLine, m.EndLine)+" "+m.Name))
				w.linef("  %s", strings.ReplaceAll(m.Content, "\n", "\n  "))
			}
			w.close(f, r.Freshness, r.Notes...)
		},
	}
}
