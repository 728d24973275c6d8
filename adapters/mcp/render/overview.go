package render

import (
	"cmp"
	"strings"

	"jarvis/app/overview"
	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/repomap"
)

// ProjectIndex renders an outline.
func ProjectIndex(o *overview.Outline) Reply {
	shown := func(f Frame) []repomap.Row {
		if o.Page.Total == 0 {
			return o.Rows
		}
		return o.Rows[:f.Shown]
	}
	type rowJSON struct {
		Path   string `json:"path"`
		Folder bool   `json:"folder,omitempty"`
		Files  int    `json:"files"`
		Text   string `json:"text"`
	}
	return Reply{
		Page: o.Page, Entries: min(len(o.Rows), o.Page.Total),
		json: func(f Frame) any {
			rows := mapped(shown(f), func(r *repomap.Row) rowJSON { return rowJSON{r.Path, r.Folder, r.Files, r.Text} })
			tail := tailOf(f, o.Freshness, nil)
			tail.Total, tail.Returned = cmp.Or(tail.Total, len(rows)), len(rows)
			return struct {
				Repo    string   `json:"repo"`
				Folder  string   `json:"folder"`
				Files   int      `json:"files"`
				Symbols int      `json:"symbols"`
				About   []string `json:"about,omitempty"`
				tailJSON
				Rows []rowJSON `json:"rows"`
			}{o.Repo, o.Folder, o.Files, o.Symbols, o.About, tail, rows}
		},
		text: func(w *writer, f Frame) {
			size, collapsed := 0, 0
			for _, row := range shown(f) {
				if size += len(row.Text) + len("\n"); row.Folder {
					collapsed += row.Files
				}
			}
			w.indexHeader(o, size)
			for _, row := range shown(f) {
				w.linef("%s", row.Text)
			}
			w.indexFooter(o, f, collapsed)
		},
	}
}

// IndexMargin is the most bytes that an outline's answer takes besides its rows.
func IndexMargin(o *overview.Outline, notes []string, room int) int {
	var w writer
	w.indexHeader(o, room)
	w.indexFooter(o, Frame{Notes: notes}, o.Files)
	return w.Len()
}

func (w *writer) indexHeader(o *overview.Outline, size int) {
	name := o.Repo
	if o.Folder != "." {
		name += " " + o.Folder + "/"
	}
	w.linef("# %s: %s, %s, ~%d tokens at level %d (the source is ~%d)",
		name, domain.Count(o.Files, "file"), domain.Count(o.Symbols, "symbol"), page.Tokens(size), o.Level, page.Tokens(o.SourceBytes))
	for _, line := range o.About {
		w.linef("# %s", line)
	}
}

func (w *writer) indexFooter(o *overview.Outline, f Frame, collapsed int) {
	if o.Files == 0 {
		w.linef("No file is in a language that jarvis parses; searchCode still works.")
	}
	w.close(f, o.Freshness)
	if collapsed > 0 {
		w.linef("… %s collapsed; to see more pass folder, expand, budget or limit", domain.Count(collapsed, "file"))
	}
}

// FileSummary renders a file's entry and its source.
func FileSummary(s *overview.FileSummary) Reply {
	return Reply{
		Page: s.Page, Entries: len(s.Entry.Symbols) + len(s.Entry.Imports) + len(s.Source),
		json: func(f Frame) any {
			entry, source := s.Leading(f.Shown)
			return struct {
				Path     string `json:"path"`
				Language string `json:"language"`
				Summary  string `json:"summary"`
				tailJSON
				Symbols []string `json:"symbols"`
				Imports []string `json:"imports"`
				Source  string   `json:"source,omitempty"`
			}{
				entry.Path, entry.Language, entry.Summary, tailOf(f, s.Freshness, s.Notes),
				append([]string{}, entry.Symbols...), append([]string{}, entry.Imports...), strings.Join(source, "\n"),
			}
		},
		text: func(w *writer, f Frame) {
			entry, source := s.Leading(f.Shown)
			w.linef("%s", entry.String())
			if len(source) > 0 {
				w.linef("--- lines %d-%d ---\n%s", s.FirstLine, s.FirstLine+len(source)-1, strings.Join(source, "\n"))
			}
			w.close(f, s.Freshness, s.Notes...)
		},
	}
}

// maxPossible is how many of the files that only possibly depend on one are named.
const maxPossible = 8

// Impact renders the files that depend on one.
func Impact(i *overview.Impact) Reply {
	type impactJSON struct {
		Path  string `json:"path"`
		Depth int    `json:"depth"`
		Via   string `json:"via"`
		Test  bool   `json:"test"`
	}
	return Reply{
		Page: i.Page, Entries: len(i.Dependents),
		json: func(f Frame) any {
			return struct {
				Path string `json:"path"`
				tailJSON
				Dependents    []impactJSON `json:"dependents"`
				PossibleTotal int          `json:"possibleTotal,omitempty"`
				Possible      []string     `json:"possible,omitempty"`
			}{
				i.Path, tailOf(f, i.Freshness, i.Notes), mapped(i.Dependents[:f.Shown], func(d *repomap.Dependent) impactJSON { return impactJSON(*d) }),
				len(i.Possible), i.Possible[:min(len(i.Possible), maxPossible)],
			}
		},
		text: func(w *writer, f Frame) {
			switch f.Total {
			case 0:
				w.linef("Nothing imports %s", i.Path)
			case 1:
				w.linef("1 file depends on %s:", i.Path)
			default:
				w.linef("%d files depend on %s:", f.Total, i.Path)
			}
			for _, d := range i.Dependents[:f.Shown] {
				if d.Depth == 1 {
					w.linef("  %s", d.Path)
				} else {
					w.linef("  %s (depth %d, through %s)", d.Path, d.Depth, d.Via)
				}
			}
			if len(i.Possible) > 0 {
				w.linef("Used possibly, through a name that is bound to nothing, by %s: %s", domain.Count(len(i.Possible), "file"), domain.SomeOf(i.Possible, maxPossible))
			}
			w.close(f, i.Freshness, i.Notes...)
		},
	}
}
