package stack

import (
	"slices"
	"strings"
	"sync"

	"jarvis/domain"
)

// Part numbers one stored source, or one stored set of links, within a layer.
// Numbers start at 1; 0 is none. Putting a path again takes a new number, which
// is how the keys of the earlier version stop counting.
type Part int32

// Row is what one layer says of one path.
type Row struct {
	// File always has its Path. The rest holds only with a Source, and Compiled never does.
	File    domain.File
	Source  Part
	Links   Part
	Deleted bool
	// Overlaid is set when the links carry compiler data, made for the content OverlayHash.
	Overlaid    bool
	OverlayHash domain.Hash
}

// fileWith returns the row's file as it is under the links of a row.
func (r *Row) fileWith(linked *Row) domain.File {
	file := r.File
	file.Compiled = linked.Overlaid && linked.OverlayHash == file.Hash
	return file
}

// Table is the rows of one layer. It is safe for concurrent use.
type Table struct {
	mu     sync.RWMutex
	rows   []Row
	byPath map[string]int32
	byPart []int32       // the index of the row that a part was put in
	listed []domain.File // what files gave, until the next change
}

// NewTable returns a table of rows with distinct paths, which it keeps.
func NewTable(rows []Row) *Table {
	t := &Table{rows: rows, byPath: make(map[string]int32, len(rows))}
	for i := range rows {
		t.byPath[rows[i].File.Path] = int32(i)
		t.own(rows[i].Source, int32(i))
		t.own(rows[i].Links, int32(i))
	}
	return t
}

// PutSource records a file's source, in place of all that the table said of its path.
func (t *Table) PutSource(file domain.File, part Part) {
	file.Compiled = false
	t.change(file.Path, part, func(r *Row) { *r = Row{File: file, Source: part} })
}

// PutLinks records a file's links, whose overlay may be nil.
func (t *Table) PutLinks(path string, overlay *domain.Overlay, part Part) {
	t.change(path, part, func(r *Row) {
		r.Links, r.Overlaid, r.OverlayHash = part, overlay != nil, domain.Hash{}
		if overlay != nil {
			r.OverlayHash = overlay.Hash
		}
	})
}

// Delete records that a path is gone.
func (t *Table) Delete(path string) {
	t.change(path, 0, func(r *Row) { *r = Row{File: pathOnly(path), Deleted: true} })
}

// Rows returns a copy of the rows, in the order in which their paths were first put.
func (t *Table) Rows() []Row {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return slices.Clone(t.rows)
}

// Paths returns, sorted, the paths that have a source, that have links, and that are deleted.
func (t *Table) Paths() (sources, linked, deleted []string) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	for i := range t.rows {
		r := &t.rows[i]
		if r.Deleted {
			deleted = append(deleted, r.File.Path)
			continue
		}
		if r.Source != 0 {
			sources = append(sources, r.File.Path)
		}
		if r.Links != 0 {
			linked = append(linked, r.File.Path)
		}
	}
	slices.Sort(sources)
	slices.Sort(linked)
	slices.Sort(deleted)
	return sources, linked, deleted
}

func (t *Table) pathOf(part Part) (string, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if part <= 0 || int(part) >= len(t.byPart) {
		return "", false
	}
	r := &t.rows[t.byPart[part]]
	return r.File.Path, r.Source == part || r.Links == part
}

func (t *Table) row(path string) (Row, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	i, ok := t.byPath[path]
	if !ok {
		return Row{}, false
	}
	return t.rows[i], true
}

// appendPaths adds every path that the table speaks of.
func (t *Table) appendPaths(paths []string) []string {
	t.mu.RLock()
	defer t.mu.RUnlock()
	for i := range t.rows {
		paths = append(paths, t.rows[i].File.Path)
	}
	return paths
}

// files returns, sorted, the files that the table shows by itself. The result is shared.
func (t *Table) files() []domain.File {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.listed == nil {
		t.listed = make([]domain.File, 0, len(t.rows))
		for i := range t.rows {
			if r := &t.rows[i]; r.Source != 0 {
				t.listed = append(t.listed, r.fileWith(r))
			}
		}
		slices.SortFunc(t.listed, func(a, b domain.File) int { return strings.Compare(a.Path, b.Path) })
	}
	return t.listed
}

func (t *Table) change(path string, part Part, edit func(*Row)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	i, ok := t.byPath[path]
	if !ok {
		i = int32(len(t.rows))
		t.rows = append(t.rows, Row{File: pathOnly(path)})
		t.byPath[path] = i
	}
	edit(&t.rows[i])
	t.listed = nil
	t.own(part, i)
}

func (t *Table) own(part Part, row int32) {
	if missing := int(part) + 1 - len(t.byPart); missing > 0 {
		t.byPart = append(t.byPart, make([]int32, missing)...)
	}
	t.byPart[part] = row
}

func pathOnly(path string) domain.File { return domain.File{Entry: domain.Entry{Path: path}} }
