package explore

import (
	"fmt"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/relevance"
	"jarvis/domain/xref"
)

const (
	// maxPlaces is how many declarations are shown as source for a list of places.
	maxPlaces = 5
	// margin is how many lines are shown on each side of a place that is in no function.
	margin = 6
	// placesSource is the percentage of the room that their source may take.
	placesSource = 70
)

// place is a line of a file.
type place struct {
	path string
	line int // from 1
	// remark says what is doubtful about it.
	remark string
}

// around returns the function or the value that holds a place, and else its type or its file.
func (e *exploration) around(p place) xref.Symbol {
	file, _ := e.graph.Symbol(domain.SymbolID(p.path))
	o, lines := file.Outline, e.linesOf(p.path)
	if o == nil || p.line > lines.Count() {
		return file
	}
	text, span := string(lines.Text(p.line-1)), lines.Span(p.line-1)
	// A declaration may start after the line does, or end before it does.
	first, last := span.Start+int32(len(text)-len(strings.TrimLeft(text, " \t"))), span.Start+int32(len(strings.TrimRight(text, " \t;,")))-1
	inner := max(o.Enclosing(domain.Span{Start: first, End: first + 1}), o.Enclosing(domain.Span{Start: last, End: last + 1}))
	at := e.graph.Caller(o, int32(inner))
	for ; !o.Decls[at].IsFunction() && inner != at; inner = o.Decls[inner].Parent {
		if d := &o.Decls[inner]; d.Kind.IsValue() && !d.Flags.Has(facts.Hidden|facts.Local) {
			at = inner
			break
		}
	}
	s, _ := e.graph.Symbol(o.Symbol(at))
	s.Outline, s.Decl = o, at // of several declarations with one id, this one
	return s
}

func (e *exploration) listPlaces(title string, places []place) {
	e.add(capped(list(title, places, 2, "", e.placeLine), longList))
}

// sourceAt shows the declarations that hold the first of some places, and of a long one the lines around them.
func (e *exploration) sourceAt(places []place) {
	type extent struct {
		path, name  string
		first, last int
		lines       []int
	}
	var extents []*extent
	for _, p := range places[:min(len(places), maxListed)] {
		s, lines := e.around(p), e.linesOf(p.path)
		x := &extent{path: p.path, first: max(p.line-margin, 1), last: min(p.line+margin, lines.Count())}
		if !s.IsFile() {
			x.name = nameOf(&s)
		}
		if d := s.Declaration(); !s.IsFile() && !d.Kind.IsType() {
			x.first, x.last = min(p.line, lines.LeadIn(lines.Position(d.Span.Start).Line)+1), max(p.line, lines.Position(d.Span.End-1).Line+1)
		}
		at := slices.IndexFunc(extents, func(y *extent) bool { return y.path == p.path && y.first <= p.line && p.line <= y.last })
		if at < 0 {
			at, extents = len(extents), append(extents, x)
		}
		extents[at].lines = append(extents[at].lines, p.line)
	}
	extents = extents[:min(len(extents), maxPlaces)]
	left := e.room * placesSource / 100
	for i, x := range extents {
		s := measured(e.source(x.name, x.path, x.first, x.last, sourceWeight))
		if s.room = min(s.size, max(2*left/(len(extents)-i+1), leastExcerpt)); x.first > x.lines[0]-maxSourceLines {
			for j := range x.lines {
				x.lines[j] -= x.first
			}
			s.Section = s.keeping(func(texts []string) []bool { return relevance.Near(texts, x.lines, s.room) })
		} else {
			s.Section = e.source(x.name, x.path, x.lines[0]-margin, min(x.lines[0]+margin, x.last), sourceWeight)
		}
		e.add(s.Section)
		left -= s.room
	}
}

func (e *exploration) placeLine(p *place) string {
	name := ""
	if s := e.around(*p); !s.IsFile() {
		name = " " + nameOf(&s) + ":"
	}
	text := fmt.Sprintf("  %s:%d%s %s", p.path, p.line, name, domain.Clip(strings.TrimSpace(string(e.linesOf(p.path).Text(p.line-1))), maxLine))
	if p.remark != "" {
		text += " [" + p.remark + "]"
	}
	return text
}

// leadsTo shows what leads to a place: the callers of its function, the uses of its value, or what renders its template.
func (e *exploration) leadsTo(p place) {
	switch s := e.around(p); {
	case s.Declaration().IsFunction():
		calls := slices.DeleteFunc(e.graph.Callers(&s, 1).Edges, func(edge xref.Edge) bool { return e.inTest(&edge) })
		e.add(capped(list("Callers of "+nameOf(&s), calls, 1, "callHierarchy", e.edge), shortList))
		e.handled(&s)
	case s.Declaration().Kind.IsValue() || len(e.graph.Keys(&s)) > 0:
		uses := slices.DeleteFunc(e.graph.UsersOf(&s), func(edge xref.Edge) bool { return edge.Role == domain.RoleImport || e.inTest(&edge) })
		e.add(capped(list("Uses of "+s.Label(), uses, 1, "findReferences", e.edge), shortList))
	}
}

// usedAt lists the declarations that a line uses, since an error there is often about one of them.
func (e *exploration) usedAt(p place) {
	own := e.around(p)
	used := slices.DeleteFunc(e.graph.Around(p.path, p.line), func(s xref.Symbol) bool {
		return s.Outline == nil || s.IsFile() || s.ID == own.ID || s.Outline.Path == p.path && s.Declaration().Span.Contains(e.linesOf(p.path).Span(p.line-1))
	})
	e.add(capped(list(fmt.Sprintf("Used at %s:%d", p.path, p.line), used, 1, "goToDefinition", signatureLine), shortList))
}

func signatureLine(s *xref.Symbol) string {
	if s.Outline == nil || s.IsFile() {
		return "  " + s.ID.Shown()
	}
	d := s.Declaration()
	return fmt.Sprintf("  %s:%d %s", s.Outline.Path, d.Line, domain.Clip(d.Signature, maxLine))
}
