// Package render turns the results of use cases into the text of answers: JSON
// with the shapes that clients rely on, or a compact form for reading.
//
// A Reply can be rendered with any number of its leading entries, which is how
// the server fits it to a budget. In JSON the counts and the cursor come before
// the lists, so that they survive a client that cuts an answer short.
package render

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"jarvis/domain"
	"jarvis/domain/page"
)

// Reply is a result that is ready to be rendered.
type Reply struct {
	// Page places the loaded entries in their list, and Entries counts them. Both are zero without a list.
	Page    page.Info
	Entries int
	// Objection is set when a command is to fail with this message after it has printed the answer.
	Objection string
	// Absent is set when the repository has nothing of the name that was asked for.
	Absent bool

	json func(Frame) any // nil for a reply that has no shape but its text
	text func(*writer, Frame)
}

// Frame says how much of a Reply to show.
type Frame struct {
	page.Info
	Shown int
	Next  string   // the cursor of the next page, if there is one
	Notes []string // about the call itself
}

// JSON renders the reply on one line.
func (r *Reply) JSON(f Frame) string {
	var shape any
	if r.json != nil {
		shape = r.json(f)
	} else {
		shape = map[string]string{"text": r.Text(f)}
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(shape); err != nil {
		panic(err) // the shapes of this package hold nothing that JSON cannot
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// Text renders the reply for reading.
func (r *Reply) Text(f Frame) string {
	var w writer
	r.text(&w, f)
	return strings.ToValidUTF8(strings.TrimSuffix(w.String(), "\n"), "\uFFFD")
}

type paging struct {
	Total        int    `json:"total"`
	TotalAtLeast bool   `json:"totalIsLowerBound,omitempty"`
	Returned     int    `json:"returned"`
	Truncated    bool   `json:"truncated"`
	NextCursor   string `json:"nextCursor,omitempty"`
}

func (f *Frame) paging() paging {
	return paging{Total: f.Total, TotalAtLeast: f.AtLeast, Returned: f.Shown, Truncated: f.Next != "", NextCursor: f.Next}
}

// note joins a result's notes with the call's.
func (f *Frame) note(notes ...string) string { return joined(" ", slices.Concat(notes, f.Notes)...) }

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// freshness is embedded, so that its keys are flat.
type freshness struct {
	Commit       *string               `json:"commit"`
	GeneratedAt  *string               `json:"generated_at"`
	CheckedAt    *string               `json:"checked_at"`
	Generation   *int64                `json:"generation"`
	Stale        bool                  `json:"stale"`
	Freshness    domain.FreshnessState `json:"freshness"`
	PendingFiles *int                  `json:"pendingFiles,omitempty"`
}

func freshnessOf(f domain.Freshness) freshness {
	out := freshness{
		Commit: orNull(f.Commit), GeneratedAt: timestamp(f.GeneratedAt), CheckedAt: timestamp(f.CheckedAt),
		Stale: f.State == domain.Stale, Freshness: f.State,
	}
	if f.Generation > 0 {
		out.Generation = &f.Generation
	}
	if out.Freshness == "" {
		out.Freshness = domain.Unchecked
	}
	if out.Stale {
		out.PendingFiles = &f.PendingFiles
	}
	return out
}

func orNull[S ~string](s S) *S {
	if s == "" {
		return nil
	}
	return &s
}

func timestamp(t time.Time) *string {
	if t.IsZero() {
		return nil
	}
	return new(t.UTC().Format(time.RFC3339))
}

// mapped converts a list. The result is never nil, so that JSON has [] and not null.
func mapped[T, U any](list []T, convert func(*T) U) []U {
	out := make([]U, len(list))
	for i := range list {
		out[i] = convert(&list[i])
	}
	return out
}

// writer builds the text form.
type writer struct {
	strings.Builder
	file string // the path of the last heading
}

func (w *writer) linef(format string, args ...any) {
	fmt.Fprintf(w, format, args...)
	w.WriteByte('\n')
}

// under writes a file's heading, unless the lines before it are already under it.
func (w *writer) under(path string) {
	if path != w.file {
		w.file = path
		w.linef("%s", path)
	}
}

// section writes a heading, after which files are named anew.
func (w *writer) section(format string, args ...any) {
	w.file = ""
	w.linef(format, args...)
}

// close ends an answer with its notes and with what it leaves out.
func (w *writer) close(f Frame, fresh domain.Freshness, notes ...string) {
	if note := f.note(notes...); note != "" {
		w.linef("Note: %s", note)
	}
	if fresh.State == domain.Stale {
		w.linef("Stale: %s not yet in the index; ask again shortly.", domain.Count(fresh.PendingFiles, "changed file"))
	} else if doubt := unchecked(fresh); doubt != "" {
		w.linef("%s", doubt)
	}
	total := fmt.Sprint(f.Total)
	if f.AtLeast {
		total = "at least " + total
	}
	if f.Next != "" {
		w.linef("… shown %d-%d of %s; for more pass cursor %s", f.Offset+1, f.Offset+f.Shown, total, f.Next)
	}
}

// unchecked words the doubt about a snapshot that could not be compared with the working tree. It is empty for any other.
func unchecked(fresh domain.Freshness) string {
	if fresh.State != domain.Unchecked {
		return ""
	}
	return "The index could not be checked against the working tree, so recent edits may be missing; ask again shortly."
}

// Matches renders a plain list, for a tool that needs no renderer here. show gives an entry's
// line of text and its shape in JSON, and none is the text of an empty list.
func Matches[T any](entries []T, info page.Info, fresh domain.Freshness, notes []string, none string, show func(*T) (line string, shape any)) Reply {
	lines, shapes := make([]string, len(entries)), make([]any, len(entries))
	for i := range entries {
		lines[i], shapes[i] = show(&entries[i])
	}
	return Reply{
		Page: info, Entries: len(entries), Absent: info.Total == 0,
		json: func(f Frame) any {
			return struct {
				tailJSON
				Matches []any `json:"matches"`
			}{tailOf(f, fresh, notes), shapes[:f.Shown]}
		},
		text: func(w *writer, f Frame) {
			if f.Total == 0 {
				w.linef("%s", none)
			}
			for _, line := range lines[:f.Shown] {
				w.linef("%s", line)
			}
			w.close(f, fresh, notes...)
		},
	}
}

// tailJSON is what any answer with a list says beside it.
type tailJSON struct {
	Note string `json:"note,omitempty"`
	paging
	freshness
}

func tailOf(f Frame, fresh domain.Freshness, notes []string) tailJSON {
	return tailJSON{f.note(notes...), f.paging(), freshnessOf(fresh)}
}
