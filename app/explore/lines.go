package explore

import (
	"fmt"
	"strings"

	"jarvis/domain"
	"jarvis/domain/tokenbudget"
	"jarvis/domain/xref"
)

const (
	// maxLine bounds one line of source, in bytes.
	maxLine = 200
	// maxListed bounds the entries that are made for one list. No budget in use shows as many.
	maxListed = 300
	// maxSourceLines does the same for one piece of source.
	maxSourceLines = 5000
)

func (e *exploration) linesOf(path string) *domain.Lines {
	if e.lines[path] == nil {
		text, err := e.lease.Snapshot.Text(path)
		e.fail(err)
		e.lines[path] = domain.NewLines(text)
	}
	return e.lines[path]
}

// source is a run of a file's lines, counted from 1, without the indentation of the first.
func (e *exploration) source(title, path string, first, last, weight int) tokenbudget.Section {
	lines := e.linesOf(path)
	head := string(lines.Text(first - 1))
	indent := head[:len(head)-len(strings.TrimLeft(head, " \t"))]
	s := tokenbudget.Section{
		Heading: strings.TrimSpace(fmt.Sprintf("## %s:%d-%d %s", path, first, last, title)),
		Total:   last - first + 1, Weight: weight, Rest: fmt.Sprintf("read the file to line %d", last),
	}
	for n := first; n <= min(last, first+maxSourceLines); n++ {
		text := strings.TrimPrefix(string(lines.Text(n-1)), indent)
		s.Lines = append(s.Lines, strings.TrimRight(fmt.Sprintf("%d %s", n, domain.Clip(text, maxLine)), " \t"))
	}
	return s
}

// site is a place, the symbol that it is in or leads to, and its text.
func (e *exploration) site(site *xref.Site, name string) string {
	text := strings.TrimSpace(string(e.linesOf(site.Path).Text(int(site.Line) - 1)))
	return fmt.Sprintf("  %s:%d %s: %s%s", site.Path, site.Line, name, domain.Clip(text, maxLine), doubt(site))
}

func sameLine(a, b xref.Site) bool { return a.Path == b.Path && a.Line == b.Line }

func doubt(site *xref.Site) string {
	if site.IsPossible() {
		return " [possible]"
	}
	return ""
}

// nameOf is a symbol's name with the types around it, and nothing for a file, whose path is beside it.
func nameOf(s *xref.Symbol) string {
	if s.IsFile() {
		return "(top level)"
	}
	return s.Label()
}

// list makes a section of items, with its count in the heading.
func list[T any](title string, items []T, weight int, rest string, line func(*T) string) tokenbudget.Section {
	s := tokenbudget.Section{Heading: fmt.Sprintf("%s (%d)", title, len(items)), Total: len(items), Weight: weight, Rest: rest}
	for i := range items[:min(len(items), maxListed)] {
		s.Lines = append(s.Lines, line(&items[i]))
	}
	return s
}

// capped keeps no more than a list's first lines, however much room there is.
func capped(s tokenbudget.Section, most int) tokenbudget.Section {
	s.Lines = s.Lines[:min(len(s.Lines), most)]
	return s
}
