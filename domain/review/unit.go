package review

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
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
		return topLevel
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

func (p place) item(detail string) Item {
	return Item{ID: p.symbol(), Path: p.Path, Line: int(max(p.decl().Line, 1)), Name: p.name(), Detail: detail}
}

// whole returns what a review speaks of in place of a declaration.
func (p place) whole() place { return place{p.Outline, fragment.WholeAround(p.Outline, p.id)} }

// unit is what is compared: a symbol, with the tokens that are its own and not its members'.
type unit struct {
	place
	signature, body string
	// level is its access, which a label above it may give.
	level convention.Access
	// order differs between the states if it has a meaning for this symbol, or for its members, and has changed.
	order string
	// forms are the declarations that a call of it may go to: its own, and the overloads beside it.
	forms []*facts.Decl
}

// key is the same for the declarations that may be one symbol in the two states.
func (u *unit) key() string {
	if u.conventions().Loading.WholePackages && u.id != 0 {
		return path.Dir(u.Path) + "\x00" + u.Package + "\x00" + u.name()
	}
	return u.Path + "\x00" + u.name()
}

// formKey is equal for the declarations of a file among which a call chooses.
func (p place) formKey() string {
	if d := p.decl(); d.IsFunction() && p.conventions().Calls.Overloads {
		return p.parent().decl().ID + "\x00" + d.Name
	}
	return p.decl().ID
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
	assigned := assignedInMethods(o)
	for i := range o.Decls {
		if p := (place{o, facts.DeclID(i)}); p.whole() == p && !assigned[p.id] {
			if places = append(places, p); i > 0 {
				holder := p.parent().whole().id
				members[holder] = append(members[holder], p.decl().Span)
			}
		}
	}
	var units []*unit
	byID, forms := map[string]*unit{}, map[string][]*facts.Decl{}
	for _, p := range places {
		d := p.decl()
		if byID[d.ID] == nil {
			byID[d.ID] = &unit{place: p}
			units = append(units, byID[d.ID])
		}
		forms[p.formKey()] = append(forms[p.formKey()], d)
		own := tokens(o.Language, without(text, d.Span, members[p.id]))
		if p.id == 0 || len(members[p.id]) > 0 || d.Kind.IsType() {
			own = slices.DeleteFunc(own, isFiller)
		}
		byID[d.ID].body += strings.Join(slices.Concat(d.Decorators, p.pragmas(text), own), " ")
		if d.IsFunction() || d.Kind.IsType() || d.Kind == domain.KindField && d.Type != 0 {
			byID[d.ID].signature += strings.Join(tokens(o.Language, d.Signature), " ")
		}
	}
	for _, u := range units {
		u.forms, u.level = forms[u.formKey()], u.access()
		if last := len(u.forms) - 1; last > 0 && u.conventions().Calls.Lenient && u.decl().Kind.IsCallable() && strings.HasSuffix(without(text, u.forms[last].Span, nil), "}") {
			u.forms = u.forms[:last] // the body of some overloads cannot be called
		}
	}
	number(units, text)
	if convention.Of(o.Language).Loading.WholePackages { // all its code is in declarations
		units[0].body = o.Constraint
	}
	return units
}

// pragmas returns the comments just above a declaration that say something to the compiler.
func (p place) pragmas(text string) (found []string) {
	marks := &p.conventions().Text
	for at := lineAround(text, p.decl().Span).Start; at > 0 && marks.Pragma != ""; {
		above := lineAround(text, domain.Span{Start: at - 1})
		line := strings.TrimSpace(text[above.Start:above.End])
		if line != "" && marks.Comment(line, 0) == 0 {
			break
		}
		if at = above.Start; strings.HasPrefix(line, marks.Pragma) {
			found = append(found, line)
		}
	}
	return found
}

// assignedInMethods returns the fields that the statements of methods declare. The methods stand for them.
func assignedInMethods(o *facts.Outline) map[facts.DeclID]bool {
	if !convention.Of(o.Language).Names.AssignedFields {
		return nil
	}
	siblings := map[facts.DeclID][]facts.DeclID{}
	for i := 1; i < len(o.Decls); i++ {
		siblings[o.Decls[i].Parent] = append(siblings[o.Decls[i].Parent], facts.DeclID(i))
	}
	assigned := map[facts.DeclID]bool{}
	for _, all := range siblings {
		slices.SortFunc(all, func(a, b facts.DeclID) int { return cmp.Compare(o.Decls[a].Span.Start, o.Decls[b].Span.Start) })
		var outer domain.Span
		for _, id := range all {
			if d := &o.Decls[id]; d.Span == outer || !outer.Contains(d.Span) {
				outer = d.Span
			} else if d.Kind == domain.KindField {
				assigned[id] = true
			}
		}
	}
	return assigned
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
	return domain.Span{Start: int32(strings.LastIndexByte(text[:at], '\n') + 1), End: int32(domain.IndexAfter(text, at, "\n"))}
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
