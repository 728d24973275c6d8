package xref

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/userinput"
)

// findAt matches path:line and path:line:name.
func (g *Index) findAt(q userinput.Symbol) (Match, error) {
	files, err := g.Files(q.Path)
	if err != nil || len(files) == 0 {
		return Match{}, err
	}
	m := Match{File: files[0], Line: q.Line, Dotted: userinput.Dotted(q.Name)}
	for _, file := range files {
		line := domain.NewLines(read(g, g.world.Text, file)).Span(q.Line - 1)
		if q.Form == userinput.Line {
			m.Symbols = append(m.Symbols, outermost(g.declaredIn(file, line))...)
			continue
		}
		meant := func(name string, span domain.Span) bool {
			if q.Column > 0 {
				at := line.Start + int32(q.Column) - 1
				return span.Start <= at && at < span.End
			}
			return name == q.Name || name == userinput.Last(m.Dotted)
		}
		used := slices.CompactFunc(g.usedIn(file, line, meant), func(a, b Symbol) bool {
			return a.use != nil && b.use != nil && a.Origin == b.Origin && a.use.Member == b.use.Member
		})
		for _, d := range g.declaredIn(file, line) {
			// In `total = cart.total()` the form asks for the use; path:line gives the declaration.
			if len(used) == 0 && meant(d.Symbol.Name, d.NameSpan) {
				m.Symbols = append(m.Symbols, d.Symbol)
			}
		}
		m.Symbols = append(m.Symbols, used...)
	}
	return m, nil
}

func (g *Index) declaredIn(file string, line domain.Span) []Declaration {
	return slices.DeleteFunc(g.Declarations(file), func(d Declaration) bool { return line.Start == line.End || !line.Contains(d.NameSpan) })
}

// outermost leaves out the members of a type that is written on one line.
func outermost(decls []Declaration) []Symbol {
	var symbols []Symbol
	for _, d := range decls {
		if !slices.ContainsFunc(symbols, func(outer Symbol) bool { return d.Symbol.isInside(&outer) }) {
			symbols = append(symbols, d.Symbol)
		}
	}
	return symbols
}

func (s *Symbol) isInside(outer *Symbol) bool {
	if d := outer.Declaration(); d.Kind == domain.KindConstructor && d.Span.Contains(s.Declaration().Span) {
		return true // a parameter that is a field too
	}
	for at := s.Declaration().Parent; at != 0; at = s.Outline.Decls[at].Parent {
		if at == outer.Decl {
			return true
		}
	}
	return false
}

// usedIn returns what the chosen uses on a line refer to, and what only a compiler saw defined there.
func (g *Index) usedIn(file string, line domain.Span, chosen func(name string, span domain.Span) bool) []Symbol {
	var symbols []Symbol
	var last domain.Span // what is behind a name counts only where the name itself is no symbol
	for _, ref := range g.links(file).Refs {
		_, compiled := ref.Target.Compiler()
		if line.Start <= ref.Span.Start && ref.Span.Start < line.End && (ref.Via == domain.Direct || ref.Via == domain.Behind && ref.Span != last) &&
			(ref.Role != domain.RoleDefinition || compiled) && chosen(ref.Name, ref.Span) {
			symbols, last = append(symbols, g.Target(&Site{Path: file, Ref: ref})), ref.Span
		}
	}
	return symbols
}

// Around returns what a line is about when it holds no match: the declaration
// that encloses it, and then the repository's symbols that it uses.
func (g *Index) Around(file string, number int) []Symbol {
	line := domain.NewLines(read(g, g.world.Text, file)).Span(number - 1)
	var symbols []Symbol
	if o := g.outline(file); o != nil && line.End > 0 {
		if decl := o.Enclosing(domain.Span{Start: line.End - 1, End: line.End - 1}); decl != 0 {
			symbols = append(symbols, declared(o, decl))
		}
	}
	for _, s := range g.usedIn(file, line, func(string, domain.Span) bool { return true }) {
		if s.use == nil && !slices.ContainsFunc(symbols, func(listed Symbol) bool { return listed.ID == s.ID }) {
			symbols = append(symbols, s)
		}
	}
	return symbols
}
