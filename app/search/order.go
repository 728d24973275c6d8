package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/ports"
)

// findings is every line that a query matches.
type findings struct {
	terms        int
	runs         []run
	files, lines int
	cut          bool
	literal      bool // the query was taken as plain text
	scattered    bool // some line matches only a part of the terms
	passedOver   []error
	notes        []string
}

// run is the lines of one file that rank alike, in their order there.
type run struct {
	lease *repos.Lease
	path  string
	class class
	word  bool // one of them matches a whole word
	lines []ports.TextLine
}

// class ranks files by how likely they are what was looked for.
type class uint8

const (
	code class = iota
	otherText
	test
)

func classOf(file domain.File) class {
	switch {
	case file.Test:
		return test
	case file.Language == "" || convention.Of(file.Language).Template:
		return otherText
	}
	return code
}

func (f *findings) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

// add splits a file's lines by rank.
func (f *findings) add(lease *repos.Lease, match ports.TextFile) {
	file, _ := lease.Snapshot.File(match.Path)
	f.files, f.lines = f.files+1, f.lines+len(match.Lines)
	first := len(f.runs)
	for _, line := range match.Lines {
		at := slices.IndexFunc(f.runs[first:], func(r run) bool { return compareLines(r.lines[0], line) == 0 })
		if at < 0 {
			at = len(f.runs) - first
			f.runs = append(f.runs, run{lease: lease, path: match.Path, class: classOf(file)})
		}
		r := &f.runs[first+at]
		r.lines, r.word = append(r.lines, line), r.word || line.Word
		f.scattered = f.scattered || int(line.Terms) < f.terms
	}
}

// sorted puts first the lines that match most of the query, then declarations,
// then files with a whole word, then code before other text before tests.
func (f *findings) sorted() []run {
	slices.SortFunc(f.runs, func(a, b run) int {
		return cmp.Or(
			compareLines(a.lines[0], b.lines[0]),
			domain.FalseFirst(b.word, a.word),
			cmp.Compare(a.class, b.class),
			strings.Compare(a.lease.Repo.Slug, b.lease.Repo.Slug),
			strings.Compare(a.path, b.path),
		)
	})
	return f.runs
}

func compareLines(a, b ports.TextLine) int {
	return cmp.Or(cmp.Compare(b.Terms, a.Terms), domain.FalseFirst(b.Declares, a.Declares))
}
