package render

import (
	"fmt"

	"jarvis/app/search"
	"jarvis/domain"
	"jarvis/domain/page"
)

type hitJSON struct {
	Repo       string   `json:"repo"`
	Path       string   `json:"path"`
	LineNumber int      `json:"lineNumber"`
	LineText   string   `json:"lineText"`
	Before     []string `json:"before,omitempty"`
	After      []string `json:"after,omitempty"`
	Remote     bool     `json:"remote,omitempty"`
}

type hitsJSON struct {
	Query string `json:"query"`
	Note  string `json:"note,omitempty"`
	paging
	TotalMatches int       `json:"totalMatches"`
	FileCount    int       `json:"fileCount"`
	IndexedAt    *string   `json:"indexedAt"`
	Stale        bool      `json:"stale,omitempty"`
	PendingFiles int       `json:"pendingFiles,omitempty"`
	Hits         []hitJSON `json:"hits"`
}

// maxEchoBytes bounds the query as an answer, or one of its notes, repeats it.
const maxEchoBytes = 1000

// Hits renders a search. Its list is not known beyond the page, so a cursor holds for one generation.
func Hits(req search.Request, r *search.Result) Reply {
	note := joined("; ", mapped(r.Notes, func(note *string) string { return domain.Clip(*note, maxEchoBytes) })...)
	info := page.Info{
		Offset: min(req.Offset, r.Total), Total: r.Total, AtLeast: r.LowerBound,
		Digest: domain.KeyOf(fmt.Sprint(r.Generation, r.Total, r.Files)),
	}
	return Reply{
		Page: info, Entries: len(r.Hits),
		json: func(f Frame) any {
			return hitsJSON{
				domain.Clip(req.Query, maxEchoBytes), f.note(note), f.paging(), r.Total, r.Files, timestamp(r.IndexedAt), r.Stale, r.PendingFiles,
				mapped(r.Hits[:f.Shown], func(h *search.Hit) hitJSON {
					return hitJSON{h.Repo, h.Path, h.Line, h.Text, h.Before, h.After, h.Remote}
				}),
			}
		},
		text: func(w *writer, f Frame) {
			bound := ""
			if r.LowerBound {
				bound = "at least "
			}
			w.linef("%s%s in %s", bound, domain.Count(r.Total, "matching line"), domain.Count(r.Files, "file"))
			w.hits(r.Hits[:f.Shown], r.Several)
			fresh := domain.Freshness{PendingFiles: r.PendingFiles}
			if r.Stale {
				fresh.State = domain.Stale
			}
			w.close(f, fresh, note)
		},
	}
}

// hits writes lines as grep does, with ":" after the number of a match and "-"
// after that of its context. A line that two hits share is written once.
func (w *writer) hits(hits []search.Hit, everywhere bool) {
	written := 0
	for i, h := range hits {
		heading := h.Path
		if h.Remote {
			heading = h.Repo + " (remote): " + h.Path
		} else if everywhere {
			heading = h.Repo + ": " + h.Path
		}
		if heading != w.file || h.Line <= written {
			written = 0
		}
		w.under(heading)
		for n, text := range h.Before {
			if line := h.Line - len(h.Before) + n; line > written {
				w.linef("  %d- %s", line, text)
			}
		}
		w.linef("  %d: %s", h.Line, h.Text)
		written = h.Line
		for _, text := range h.After {
			if next := i + 1; next < len(hits) && hits[next].Line == written+1 && hits[next].Path == h.Path && hits[next].Repo == h.Repo {
				break
			}
			written++
			w.linef("  %d- %s", written, text)
		}
	}
}
