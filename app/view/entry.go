package view

import (
	"cmp"
	"path"

	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/xref"
)

// Entry is one line of a list.
type Entry struct {
	// ID is empty for what cannot be selected: a library's symbol, the target of a call that is bound to nothing, or what is gone.
	ID         domain.SymbolID
	Name, Kind string
	Path       string
	Line       int
	// Count is of the sites or ties that the entry stands for, or of a child's dependents.
	Count      int
	Confidence string
	Via        string // the symbol through which a test gets there
	// Place says what is at Path and Line, where that could be mistaken: "call", "defined".
	Place string
	Note  string
}

// at moves an entry to a line. If that is in another file than its symbol, selecting it opens that file.
func (e Entry) at(file string, line int, place string) Entry {
	if file != e.Path {
		e.ID = domain.SymbolID(file)
	}
	e.Path, e.Line, e.Place = file, line, place
	return e
}

// possibleUnless marks an entry as possible if it is not sure.
func (e Entry) possibleUnless(sure bool) Entry {
	if !sure {
		e.Confidence = domain.Possible.String()
	}
	return e
}

// List is the start of a list.
type List struct {
	Entries []Entry
	Total   int
}

func listOf[T any](all []T, limit int, entry func(T) Entry) List {
	list := List{Total: len(all)}
	for _, item := range all[:min(len(all), limit)] {
		list.Entries = append(list.Entries, entry(item))
	}
	return list
}

func entryOf(c *chart.Chart, at chart.Index) Entry {
	n := c.Node(at)
	e := Entry{ID: n.ID(), Name: n.Name, Kind: n.Kind(), Path: n.Path(), Count: int(n.Dependents)}
	if n.Level == chart.Symbol {
		e.Line = n.Line()
	}
	return e
}

// symbolEntry is a symbol at its definition, if the repository has that.
func symbolEntry(s *xref.Symbol) Entry {
	switch {
	case s.Key != nil:
		return Entry{ID: s.ID, Name: s.Key.Name, Kind: s.Kind(), Path: s.Key.Site.Path, Line: int(s.Key.Site.Line)}
	case s.Outline != nil && s.Decl != 0:
		e := Entry{ID: s.ID, Name: shortName(s.ID), Kind: s.Kind(), Path: s.Outline.Path, Line: int(s.Declaration().Line)}
		if s.Declaration().IsCallback() {
			e.Name = "(anonymous)"
		}
		return e
	case s.IsFile():
		return Entry{ID: s.ID, Name: s.Name, Kind: chart.File.String(), Path: string(s.ID)}
	case s.Origin == xref.Library:
		return Entry{Name: s.Name, Kind: "library"}
	}
	return Entry{Name: s.Name, Kind: s.Kind()}
}

// idEntry is symbolEntry for an id, which the snapshot may lack.
func idEntry(g *xref.Index, id domain.SymbolID) Entry {
	s, known := g.Symbol(id)
	if !known {
		return Entry{Name: s.Name, Kind: "unknown"}
	}
	return symbolEntry(&s)
}

// shortName is a file's name, or a declaration's id within its file.
func shortName(id domain.SymbolID) string {
	file, local, _ := id.Declaration()
	if id.IsKey() {
		return id.Shown()
	}
	return cmp.Or(local, path.Base(file))
}
