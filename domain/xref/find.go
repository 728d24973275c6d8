package xref

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/overlay"
	"jarvis/domain/userinput"
)

// Match is what the text of a symbol means. Matching is exact: it never corrects the text.
type Match struct {
	// Symbols are the meanings, best first. Several make the text ambiguous.
	Symbols []Symbol
	// Passed are the declarations that fit the text too, but less well.
	Passed []Symbol
	// Indirect is set when the text names its symbols through a re-export or a subtype.
	Indirect bool
	// Key is set when the text was read as a route or another key of the application.
	Key bool

	// File is the indexed file that the text points into, and Line the line, if it does.
	File string
	Line int
	// Dotted is the name that was looked for, if any.
	Dotted string
}

// Find matches the text of a symbol. Its error is about the text; see Err for the rest.
func (g *Index) Find(text string) (Match, error) {
	return g.findKey(strings.TrimSpace(text), func() (Match, error) { return g.findCode(text) })
}

func (g *Index) findCode(text string) (Match, error) {
	q, err := userinput.Parse(text)
	if err != nil {
		return Match{}, err
	}
	var m Match
	switch q.Form {
	case userinput.Library:
		// Code need not name it: a type implements fmt.Stringer without a word of that.
		m.Symbols = []Symbol{{ID: domain.LibraryID(q.Text), Name: q.Text, Origin: Library}}
	case userinput.SCIP:
		m = g.findSCIP(q.Text)
	case userinput.Line, userinput.Use:
		m, err = g.findAt(q)
	case userinput.Name:
		m, err = g.findName(q)
		m.Symbols = g.withoutCopies(m.Symbols)
	}
	m.Symbols = g.ranked(m.Symbols)
	return m, err
}

// Files returns the indexed files that a path as typed means.
func (g *Index) Files(typed string) ([]string, error) {
	if _, ok := g.world.File(typed); ok {
		return []string{typed}, nil
	}
	return g.root.Files(typed, g.world.Files())
}

func (g *Index) findName(q userinput.Symbol) (Match, error) {
	if _, ok := g.world.File(q.Path); ok || strings.ContainsAny(q.Path, `./\`) {
		files, err := g.Files(q.Path)
		if err != nil {
			return Match{}, err
		}
		if len(files) > 0 {
			return g.findInFiles(files, q.Name), nil
		}
	}
	// A file's id is its path, and an id means its own symbol whatever else has that name.
	if f, ok := g.world.File(q.Text); ok && (f.Language != "" || f.Compiled) {
		return Match{Symbols: g.FileSymbols([]string{q.Text}), File: q.Text}, nil
	}
	anchored := strings.ContainsAny(q.Text[:1], `./\`) || strings.ContainsAny(q.Text[len(q.Text)-1:], `/\`)
	m := Match{Dotted: userinput.Dotted(q.Text)}
	if !anchored {
		if m.Symbols, m.Passed = g.findDotted(q.Text, m.Dotted); len(m.Symbols) > 0 {
			return m, nil
		}
	}
	files, err := g.Files(q.Text)
	if err != nil {
		return m, err
	}
	m.Symbols = g.FileSymbols(files)
	if len(files) == 0 {
		dir, _ := g.root.Relative(q.Text, g.world.Files())
		if s, ok := g.Symbol(domain.PackageID(dir)); ok {
			m.Symbols = append(m.Symbols, s)
		}
	}
	if len(m.Symbols) == 0 && !anchored {
		m.Symbols, m.Indirect = g.findThrough(m.Dotted), true
	}
	return m, nil
}

// FileSymbols returns the symbols of indexed files.
func (g *Index) FileSymbols(files []string) []Symbol {
	symbols := make([]Symbol, len(files))
	for i, file := range files {
		symbols[i], _ = g.Symbol(domain.SymbolID(file))
	}
	return symbols
}

// findInFiles matches path::Name. A declaration's own id means just that one.
func (g *Index) findInFiles(files []string, name string) Match {
	m := Match{File: files[0], Dotted: userinput.Dotted(name)}
	if name == "" {
		m.Symbols = g.FileSymbols(files)
		return m
	}
	if m.Symbols, m.Passed = g.findByID(files, name); len(m.Symbols) > 0 {
		return m
	}
	var fits []fit
	for _, file := range files {
		for _, d := range g.Declarations(file) {
			if s := &d.Symbol; g.spelledBy(s, m.Dotted) != unspelled || s.endsIn(name) {
				fits = append(fits, fit{d.Symbol, precedenceOf(s, bySuffix)})
			}
		}
	}
	m.Symbols, _ = best(fits)
	return m
}

// findByID returns the declarations with an id, and their overloads, since Name#2 is easily missed.
func (g *Index) findByID(files []string, id string) (found, overloads []Symbol) {
	for _, file := range files {
		o := g.outline(file)
		for i := 1; o != nil && i < len(o.Decls); i++ {
			switch rest, ok := strings.CutPrefix(o.Decls[i].ID, id); {
			case !ok || o.Decls[i].Flags.Has(facts.Hidden):
			case rest == "":
				found = append(found, declared(o, facts.DeclID(i)))
			case rest[0] == '#' && !strings.Contains(rest, "."):
				if s := declared(o, facts.DeclID(i)); !s.isNamedAfterType() {
					overloads = append(overloads, s)
				}
			}
		}
	}
	return found, overloads
}

// findSCIP asks the compiler's data. Where there is none for the symbol, its
// descriptors still spell a name.
func (g *Index) findSCIP(scip string) Match {
	d := overlay.Describe(scip)
	m := Match{Dotted: userinput.Dotted(strings.Join(slices.Concat(d.Module, d.Names), "."))}
	for _, key := range []domain.Key{domain.SCIPKey(scip), domain.LibraryKey(m.Dotted)} {
		if ids := g.boundTo(key, scip); len(ids) > 0 {
			s, _ := g.Symbol(ids[0])
			s.also, s.scip = ids[1:], scip
			m.Symbols = []Symbol{s}
			return m
		}
	}
	switch file := strings.Join(d.Module, "/"); {
	case !d.Nameable:
	case g.outline(file) != nil:
		return g.findInFiles([]string{file}, strings.Join(d.Names, "."))
	default:
		m.Symbols, m.Passed = g.findDotted(m.Dotted, m.Dotted)
	}
	return m
}

// boundTo returns the ids, among those that still exist, that a SCIP symbol was mapped to.
func (g *Index) boundTo(key domain.Key, scip string) []domain.SymbolID {
	var ids []domain.SymbolID
	for _, file := range g.filesWith(key) {
		compiled := g.links(file).Overlay
		for i := 0; compiled != nil && i < len(compiled.Bindings); i++ {
			if b := &compiled.Bindings[i]; b.Symbol == scip && !slices.Contains(ids, b.Target) {
				if s, ok := g.Symbol(b.Target); ok && (s.Origin != Compiled || len(g.Definitions(&s)) > 0) {
					ids = append(ids, b.Target)
				}
			}
		}
	}
	return ids
}

// ranked merges the symbols that are one, and puts first those that a reader most likely means.
func (g *Index) ranked(symbols []Symbol) []Symbol {
	if len(symbols) < 2 {
		return symbols
	}
	type entry struct {
		Symbol
		demerits, users int
	}
	var entries []entry
	seen := map[domain.SymbolID]bool{}
	for _, s := range symbols {
		if !seen[s.ID] {
			for _, id := range g.ids(&s) {
				seen[id] = true
			}
			entries = append(entries, entry{s, s.demerits(), len(g.filesWith(targetKey(s.ID)))})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.demerits, b.demerits), cmp.Compare(b.users, a.users))
	})
	ranked := make([]Symbol, len(entries))
	for i := range entries {
		ranked[i] = entries[i].Symbol
	}
	return ranked
}

// demerits count against a symbol being the one that is meant.
func (s *Symbol) demerits() int {
	n := 0
	for _, against := range [...]bool{
		s.Outline != nil && s.Outline.Test,
		s.Outline != nil && s.Outline.Generated,
		s.Origin == Library,
		s.Declaration().Kind == domain.KindField,
	} {
		if n *= 2; against {
			n++
		}
	}
	return n
}
