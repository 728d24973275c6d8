package repomap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
)

// The levels of detail.
const (
	LevelPaths = iota + 1
	LevelNames
	LevelSignatures
	LevelSummaries
)

const (
	// lineBytes is about how long a file's line in an outline is.
	lineBytes = 200
	// importBytes is the part of a crowded line that the repository's own imports keep.
	importBytes = 40
	// signatureBytes bounds one signature in a crowded line.
	signatureBytes = 90
)

// Source is the snapshot that entries read their details from.
type Source interface {
	Facts(path string) (*facts.File, error)
	Links(path string) (*domain.Links, error)
}

// Style says how much an entry shows.
type Style struct {
	Level int
	// OmitInternal leaves out the symbols that are not exported.
	OmitInternal bool
	// Written holds, by content, the summaries that a model wrote. They replace those of doc comments.
	Written map[domain.Hash]string
}

// Entry is what the map says of one file.
type Entry struct {
	Path, Language string
	Summary        string
	// Symbols are "name@line" or "signature@line", by line.
	Symbols []string
	// Imports are the modules as the file names them, the repository's own first.
	Imports []string
	// More counts the symbols and imports that were left out.
	More int

	nodes []int32 // of Symbols
	own   int     // counts the imports of the repository's own modules
}

// String is the file's line, below that of its summary if it has one.
func (e *Entry) String() string {
	var b strings.Builder
	if e.Summary != "" {
		b.WriteString("// " + e.Summary + "\n")
	}
	b.WriteString(e.Path)
	if e.Language != "" {
		b.WriteString("[" + cmp.Or(convention.Of(e.Language).Tag, e.Language) + "]")
	}
	if len(e.Symbols) > 0 {
		b.WriteString(": " + strings.Join(e.Symbols, ", "))
	}
	if len(e.Imports) > 0 {
		b.WriteString(" | +" + strings.Join(e.Imports, ", +"))
	}
	if e.More > 0 {
		fmt.Fprintf(&b, " … +%d more", e.More)
	}
	return b.String()
}

// Describe gives a file's whole entry.
func Describe(source Source, file *codegraph.File, style Style) (*Entry, error) {
	e := &Entry{Path: file.Path, Language: file.Language}
	if style.Level == LevelPaths {
		return e, nil
	}
	f, err := source.Facts(file.Path)
	if err != nil || f == nil {
		return e, err
	}
	links, err := source.Links(file.Path)
	if err != nil {
		return nil, err
	}
	own, foreign := importsOf(f, links)
	e.Imports, e.own = append(own, foreign...), len(own)
	if style.Level >= LevelSummaries {
		e.Summary = cmp.Or(style.Written[file.Hash], file.Doc)
	}
	for i := range file.Nodes {
		if n := &file.Nodes[i]; n.Flags.Has(fragment.Listed) && (!style.OmitInternal || n.Flags.Has(fragment.Exported)) {
			e.nodes = append(e.nodes, int32(i))
		}
	}
	slices.SortStableFunc(e.nodes, func(x, y int32) int { return cmp.Compare(file.Nodes[x].Line, file.Nodes[y].Line) })
	for _, i := range e.nodes {
		n := &file.Nodes[i]
		label := file.String(n.Label)
		if signature := f.Decls[i].Signature; style.Level >= LevelSignatures && strings.Contains(signature, file.Name(n)) {
			label = signature
		}
		e.Symbols = append(e.Symbols, fmt.Sprintf("%s@%d", label, n.Line))
	}
	return e, nil
}

// Line gives a file's entry as an outline has it: cut, if need be, to the symbols that matter most.
func (m *Map) Line(source Source, file *codegraph.File, style Style) (string, error) {
	e, err := Describe(source, file, style)
	if err != nil {
		return "", err
	}
	if whole := e.String(); len(whole)-len(e.Summary) <= lineBytes {
		return whole, nil
	}
	all := len(e.Symbols) + len(e.Imports)
	room := max(lineBytes-len(e.Path)-len("[java]:  … +100 more"), lineBytes/2)
	kept := leading(e.Imports[:e.own], importBytes)
	e.Symbols = m.topSymbols(file, e, room-width(kept))
	e.Imports = leading(e.Imports, room-width(e.Symbols))
	e.More = all - len(e.Symbols) - len(e.Imports)
	return e.String(), nil
}

// topSymbols returns, by line, the weightiest symbols that fit the room, and at least one.
func (m *Map) topSymbols(file *codegraph.File, e *Entry, room int) []string {
	order := make([]int, len(e.nodes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(x, y int) int {
		return cmp.Compare(m.weight(file.First+e.nodes[y]), m.weight(file.First+e.nodes[x]))
	})
	var chosen []int
	named := map[string]bool{} // one overload stands for all
	for _, i := range order {
		name := file.String(file.Nodes[e.nodes[i]].Label)
		if named[name] {
			continue
		}
		named[name] = true
		if at := strings.LastIndexByte(e.Symbols[i], '@'); at > signatureBytes {
			e.Symbols[i] = domain.Clip(e.Symbols[i][:at], signatureBytes) + e.Symbols[i][at:]
		}
		if room -= width(e.Symbols[i : i+1]); room < 0 && len(chosen) > 0 {
			break
		}
		chosen = append(chosen, i)
	}
	slices.Sort(chosen)
	labels := make([]string, len(chosen))
	for n, i := range chosen {
		labels[n] = e.Symbols[i]
	}
	return labels
}

// weight grows with a symbol's users. It prefers what is exported, types to
// functions, and those to members and values.
func (m *Map) weight(id codegraph.ID) int32 {
	s, weight := m.Node(id), 1+2*m.users[id]
	if s.Flags.Has(fragment.Exported) {
		weight *= 4
	}
	switch {
	case s.Kind == domain.KindConstructor: // its type says as much
		return 0
	case s.NameStart > 0 || s.Kind.IsValue():
		return weight
	case s.Kind.IsType() && s.Kind != domain.KindAlias:
		return weight * 8
	}
	return weight * 4
}

// width is the room that items take in a line, with their separators.
func width(items []string) int {
	n := 0
	for _, item := range items {
		n += len(item) + len(", +")
	}
	return n
}

// leading returns as many of the first items as fit the room.
func leading(items []string, room int) []string {
	for i := range items {
		if room -= width(items[i : i+1]); room < 0 {
			return items[:i]
		}
	}
	return items
}
