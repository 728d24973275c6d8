package review

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// place is a declaration, or with 0 a file.
type place struct {
	*facts.Outline
	id facts.DeclID
}

func (p place) decl() *facts.Decl       { return &p.Decls[p.id] }
func (p place) symbol() domain.SymbolID { return p.Symbol(p.id) }
func (p place) parent() place           { return place{p.Outline, p.decl().Parent} }

func (p place) conventions() *convention.Language { return convention.Of(p.Language) }

func (p place) name() string {
	if p.id == 0 {
		return "(top level)"
	}
	return strings.Join(p.Names(p.id), ".")
}

// ownerName is the name of the type that declares a member, or "".
func (p place) ownerName() string {
	if names := p.Names(p.id); len(names) > 1 {
		return names[len(names)-2]
	}
	return ""
}

// isNamespace reports whether a declaration only qualifies the names in it.
func (p place) isNamespace() bool {
	return p.id != 0 && p.decl().Kind == domain.KindModule && p.conventions().Names.Namespaces
}

func (p place) item(detail string) Item {
	return Item{ID: p.symbol(), Path: p.Path, Line: int(max(p.decl().Line, 1)), Name: p.name(), Detail: detail}
}

// whole returns what a review speaks of in place of a declaration: itself, or the
// function that it is a part of. A test stands by itself wherever it is written.
func (p place) whole() place {
	found := p
	for at := p; at.id != 0; at = at.parent() {
		switch d := at.decl(); {
		case d.Flags.Has(facts.Test) && d.Flags.Has(facts.Local) && p.conventions().Tests.Nested:
			return at
		case d.Flags.Has(facts.Local), d.Flags.Has(facts.Hidden) && at == found:
			found = at.parent()
		case d.IsFunction():
			found = at
		}
	}
	return found
}

// unit is what is compared: a symbol, with the tokens that are its own and not its members'.
type unit struct {
	place
	signature, body string
}

// key is the same for the declarations that may be one symbol in the two states.
func (u *unit) key() string {
	if u.Language == golang && u.id != 0 {
		return path.Dir(u.Path) + "\x00" + u.Package + "\x00" + u.name()
	}
	return u.Path + "\x00" + u.name()
}

// units returns the file and its symbols. Declarations that merge are one unit.
func (s *side) units(file string) []*unit {
	o := s.outline(file)
	if o == nil {
		return nil
	}
	text := string(s.text(file))
	members := map[facts.DeclID][]domain.Span{0: s.importLines(file, text)}
	var places []place
	for i := range o.Decls {
		if p := (place{o, facts.DeclID(i)}); p.whole() == p && !p.isAssignedInMethod() {
			if places = append(places, p); i > 0 {
				holder := p.parent().whole().id
				members[holder] = append(members[holder], p.decl().Span)
			}
		}
	}
	var units []*unit
	byID := map[string]*unit{}
	for _, p := range places {
		d := p.decl()
		if byID[d.ID] == nil {
			byID[d.ID] = &unit{place: p}
			units = append(units, byID[d.ID])
		}
		own := tokens(o.Language, without(text, d.Span, members[p.id]))
		if p.id == 0 || len(members[p.id]) > 0 || d.Kind.IsType() {
			own = slices.DeleteFunc(own, isFiller)
		}
		byID[d.ID].body += strings.Join(slices.Concat(d.Decorators, own), " ")
		if d.IsFunction() || d.Kind.IsType() || d.Kind == domain.KindField && d.Type != 0 {
			byID[d.ID].signature += strings.Join(tokens(o.Language, d.Signature), " ")
		}
	}
	if o.Language == golang { // all its code is in declarations
		units[0].body = o.Constraint
	}
	return units
}

// isAssignedInMethod tells a field that a method's statement declares. The method stands for it.
func (p place) isAssignedInMethod() bool {
	d := p.decl()
	return d.Kind == domain.KindField && p.Language == python && slices.ContainsFunc(p.Decls, func(f facts.Decl) bool {
		return f.Parent == d.Parent && f.Span != d.Span && f.Span.Contains(d.Span)
	})
}

// isFiller tells the tokens that come and go with the members or imports around them.
func isFiller(token string) bool {
	return token[0] == '\t' || slices.Contains([]string{
		"{", "}", "(", ")", ",", ";", "import", "from", "export", "const", "let", "var", "use", "pass",
	}, token)
}

func (s *side) importLines(file, text string) []domain.Span {
	var lines []domain.Span
	for _, ref := range s.refs(file) {
		if ref.Role == domain.RoleImport {
			lines = append(lines, lineAround(text, ref.Span))
		}
	}
	return lines
}

func lineAround(text string, span domain.Span) domain.Span {
	at := min(int(span.Start), len(text))
	return domain.Span{Start: int32(strings.LastIndexByte(text[:at], '\n') + 1), End: int32(through(text, at, "\n"))}
}

// without returns the text of a span, less the holes in it.
func without(text string, span domain.Span, holes []domain.Span) string {
	slices.SortFunc(holes, func(a, b domain.Span) int { return cmp.Compare(a.Start, b.Start) })
	var kept strings.Builder
	end := min(span.End, int32(len(text)))
	at := min(span.Start, end)
	for _, hole := range holes {
		if hole.Start < end && hole.End > at {
			kept.WriteString(text[at:max(at, hole.Start)] + "\n")
			at = min(hole.End, end)
		}
	}
	return kept.String() + text[at:end]
}
