package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/mention"
	"jarvis/domain/repomap"
	"jarvis/domain/tokenbudget"
	"jarvis/domain/words"
	"jarvis/domain/xref"
)

const (
	// sourceWeight is the claim of source on the budget, where a list's is 1 or 2.
	sourceWeight = 6
	// maxDefinitions is how many of a symbol's definitions are shown as source.
	maxDefinitions = 3
	// testDepth is how many calls may lie between a test and what it is said to reach.
	testDepth = 3
	// A list is a pointer to further reading, so it stays short however large the budget is.
	longList, shortList = 25, 8
)

func (e *exploration) symbol(s *xref.Symbol) {
	e.definitions(s, sourceWeight)
	if d := s.Declaration(); d.Kind.IsType() {
		e.members(s)
	}
	if s.Declaration().IsFunction() {
		e.callers(s)
		e.callees(s)
	} else {
		e.uses(s)
	}
	e.mentions(s)
	if d := s.Declaration(); d.Kind == domain.KindField || d.Kind == domain.KindProperty {
		e.respelled(s.Name)
	}
	if s.CanHaveRelatives() {
		e.relatives("Implements or extends", e.graph.AllSupertypes(s, 1))
		e.relatives("Implemented or extended by", e.graph.AllSubtypes(s, 1))
	}
	e.tests(s)
	e.handled(s)
}

// definitions adds a symbol's source. Of overload signatures, the longest declarations are the ones with a body.
func (e *exploration) definitions(s *xref.Symbol, weight int) {
	e.definitionsAs(s, fmt.Sprintf("%s (%s)", nameOf(s), s.Kind()), weight)
}

func (e *exploration) definitionsAs(s *xref.Symbol, title string, weight int) {
	sites := e.graph.Definitions(s)
	length := func(site xref.Site) int32 { extent := e.graph.Extent(&site); return extent.End - extent.Start }
	slices.SortStableFunc(sites, func(a, b xref.Site) int { return int(length(b) - length(a)) })
	for i := range sites[:min(len(sites), maxDefinitions)] {
		site := &sites[i]
		lines, extent := e.linesOf(site.Path), e.graph.Extent(site)
		first, last := int(site.Line), int(site.Line)
		if extent != (domain.Span{}) {
			first, last = lines.LeadIn(lines.Position(extent.Start).Line)+1, lines.Position(extent.End-1).Line+1
		}
		e.add(e.withShortLeadIn(e.source(title+doubt(site), site.Path, first, last, weight), int(site.Line)-first))
	}
	if len(sites) > maxDefinitions {
		e.notef("%s has %d more definitions; goToDefinition lists them.", s.Name, len(sites)-maxDefinitions)
	}
	if len(sites) == 0 {
		e.notef("%s is not defined in this repository.", s.ID)
	}
}

// leadInEnds is how many lines are kept at each end of the comments and attributes above a declaration that does not fit.
const leadInEnds = 5

// withShortLeadIn keeps a long comment, such as an endpoint's whole specification, from crowding out the code under it.
func (e *exploration) withShortLeadIn(source tokenbudget.Section, leadIn int) tokenbudget.Section {
	s := measured(source)
	if s.room = e.room / 2; leadIn <= 3*leadInEnds {
		return source
	}
	return s.keeping(func(lines []string) []bool {
		kept := make([]bool, len(lines))
		for i := range kept {
			kept[i] = i < leadInEnds || i >= leadIn-leadInEnds
		}
		return kept
	})
}

// members lists the methods that a type's file declares for it, which its source may be too long to show or not hold.
func (e *exploration) members(s *xref.Symbol) {
	methods := slices.DeleteFunc(e.graph.Declarations(s.Outline.Path), func(d xref.Declaration) bool {
		return !d.Symbol.Declaration().IsFunction() || e.graph.Parent(&d.Symbol) != s.ID
	})
	e.add(list("Methods in this file", methods, 2, "documentSymbols", e.declaration))
}

func (e *exploration) declaration(d *xref.Declaration) string {
	line := e.linesOf(d.Symbol.Outline.Path).Position(d.NameSpan.Start).Line + 1
	return fmt.Sprintf("  %d %s", line, domain.Clip(d.Symbol.Declaration().Signature, maxLine))
}

func (e *exploration) edge(edge *xref.Edge) string {
	return e.site(&edge.Site, nameOf(new(e.graph.Reached(edge))))
}

func (e *exploration) inTest(edge *xref.Edge) bool {
	file, _ := e.lease.Snapshot.File(edge.Path)
	return file.Test || new(e.graph.Reached(edge)).Declaration().Flags.Has(facts.Test)
}

func (e *exploration) callers(s *xref.Symbol) {
	all := e.graph.Callers(s, 1).Edges
	if len(all) == 0 {
		e.uses(s)
		return
	}
	calls := slices.DeleteFunc(all, func(edge xref.Edge) bool { return e.inTest(&edge) })
	if len(calls) == 0 {
		e.notef("Only tests call %s.", s.Name)
	}
	e.add(capped(list("Callers", calls, 2, "callHierarchy", e.edge), longList))
}

func (e *exploration) uses(s *xref.Symbol) {
	sites := slices.DeleteFunc(e.graph.References(s), func(site xref.Site) bool {
		return site.Role == domain.RoleDefinition || site.Role == domain.RoleImport
	})
	if sites = slices.CompactFunc(sites, sameLine); len(sites) == 0 {
		e.notef("No code here refers to %s; findReferences says whether it may be in use all the same.", s.Name)
	}
	e.add(capped(list("Uses", sites, 2, "findReferences", func(site *xref.Site) string {
		return strings.Replace(e.site(site, ""), " : ", " ", 1)
	}), longList))
}

// mentions lists the likeliest of the places where the symbol's name is bound to nothing.
func (e *exploration) mentions(s *xref.Symbol) {
	found := e.graph.MentionsOf(s)
	// A second mention in a file tells less than the first in another, such as a schema after its sample rows.
	var first, further []xref.Mention
	seen := map[string]bool{}
	for _, m := range found.Likeliest {
		if seen[m.Path] {
			further = append(further, m)
		} else {
			first, seen[m.Path] = append(first, m), true
		}
	}
	most := shortList
	if found.Total > most && !mention.IsDistinctive(s.Word()) { // most of a plain word's are not of the symbol
		most /= 2
	}
	section := list("", append(first, further...)[:min(len(found.Likeliest), most)], 1, "findReferences", func(m *xref.Mention) string {
		text := strings.TrimSpace(string(e.linesOf(m.Path).Text(int(m.Line) - 1)))
		return fmt.Sprintf("  %s:%d %s [%s]", m.Path, m.Line, domain.Clip(text, maxLine), m.Kind)
	})
	bound := ""
	if found.Unread > 0 {
		bound = "at least "
	}
	section.Heading, section.Total = fmt.Sprintf("Mentions, bound to nothing (%s%d)", bound, found.Total), found.Total
	e.add(section)
	if note := e.lease.Hidden().Note(); note != "" {
		e.notef("%s", note)
	}
}

// respelled lists the first line in each file that has a field's name in another case, as its column and its key in JSON often do.
func (e *exploration) respelled(name string) {
	parts := slices.Collect(words.Split(name))
	if len(parts) < 2 {
		return
	}
	pascal := ""
	for _, part := range parts {
		pascal += strings.ToUpper(part[:1]) + strings.ToLower(part[1:])
	}
	spellings := []string{strings.ToLower(strings.Join(parts, "_")), strings.ToLower(pascal[:1]) + pascal[1:], pascal}
	places := e.occurrences(slices.DeleteFunc(spellings, func(spelling string) bool { return spelling == name })...)
	places = slices.CompactFunc(places, func(a, b place) bool { return a.path == b.path })
	e.add(capped(list("Files with the name in another case", places, 1, "searchCode", e.placeLine), shortList))
}

// callees lists, once each, what a function calls in the repository, where that is defined.
func (e *exploration) callees(s *xref.Symbol) {
	seen := map[domain.SymbolID]bool{}
	edges := slices.DeleteFunc(e.graph.Callees(s, 1).Edges, func(edge xref.Edge) bool {
		repeat := seen[edge.Other]
		seen[edge.Other] = true
		callee := e.graph.Reached(&edge)
		return repeat || callee.Outline == nil && !edge.Other.IsKey() || edge.IsPossible() && isForTests(&callee) && !isForTests(s)
	})
	e.add(capped(list("Calls in this repository", edges, 1, "callHierarchy", func(edge *xref.Edge) string {
		callee := e.graph.Reached(edge)
		if key := callee.Key; key != nil {
			at := cmp.Or(key.Handler.Site, key.Site)
			return fmt.Sprintf("  %s:%d %s%s", at.Path, at.Line, key.Label(), doubt(&edge.Site))
		}
		return signatureLine(&callee) + doubt(&edge.Site)
	}), longList))
}

// isForTests reports whether a symbol is in a test or a mock, which does not run in the product.
func isForTests(s *xref.Symbol) bool {
	return s.Outline != nil && (s.Outline.Test || convention.TestFiles.Cover(s.Outline.Path))
}

func (e *exploration) relatives(title string, walk xref.Walk) {
	e.add(capped(list(title, walk.Edges, 1, "typeHierarchy", func(edge *xref.Edge) string {
		if other := e.graph.Reached(edge); other.Outline != nil {
			return fmt.Sprintf("  %s:%d %s%s", edge.Path, edge.Line, nameOf(&other), doubt(&edge.Site))
		}
		return "  " + string(edge.Other) + doubt(&edge.Site)
	}), shortList))
}

func (e *exploration) tests(s *xref.Symbol) {
	walk, seen := e.graph.Callers(s, testDepth), map[domain.SymbolID]bool{}
	edges := slices.DeleteFunc(walk.Edges, func(edge xref.Edge) bool {
		repeat := seen[edge.Other]
		seen[edge.Other] = true
		return repeat || !e.inTest(&edge)
	})
	title := fmt.Sprintf("Tests within %d calls", testDepth)
	if walk.Cut {
		title += ", as far as the search went"
	}
	e.add(capped(list(title, edges, 1, "callHierarchy with depth", func(edge *xref.Edge) string {
		return fmt.Sprintf("  %s:%d %s%s", edge.Path, edge.Line, nameOf(new(e.graph.Reached(edge))), doubt(&edge.Site))
	}), shortList))
}

// pathDepth is the longest call path that is looked for.
const pathDepth = 10

// between shows how each symbol leads to the next, and then the source of all.
func (e *exploration) between(symbols []xref.Symbol) {
	for i := 1; i < len(symbols); i++ {
		from, to := &symbols[i-1], &symbols[i]
		hops, cut := e.callPath(from, to)
		if hops == nil {
			var cutBack bool
			from, to = to, from
			hops, cutBack = e.callPath(from, to)
			cut = cut || cutBack
		}
		switch {
		case hops != nil:
			e.add(list(fmt.Sprintf("Calls from %s to %s", nameOf(from), nameOf(to)), hops, sourceWeight, "callHierarchy", e.edge))
		case cut:
			e.notef("No call path between %s and %s was found before the search reached its bound.", nameOf(to), nameOf(from))
		default:
			e.notef("No path of up to %d calls joins %s and %s; a function that is passed as a value is not followed.", pathDepth, nameOf(to), nameOf(from))
		}
	}
	for i := range symbols {
		e.definitions(&symbols[i], 2)
	}
}

// callPath walks up from the callee, which also passes from an implementation to the callers of its interface.
func (e *exploration) callPath(from, to *xref.Symbol) (hops []xref.Edge, cut bool) {
	walk := e.graph.Callers(to, pathDepth)
	for at, depth := from.ID, pathDepth+1; depth > 1; {
		i := slices.IndexFunc(walk.Edges, func(edge xref.Edge) bool { return edge.Other == at && edge.Depth < depth })
		if i < 0 {
			return nil, walk.Cut
		}
		hops, at, depth = append(hops, walk.Edges[i]), walk.Edges[i].Origin, walk.Edges[i].Depth
	}
	return hops, false
}

// smallFile is the number of lines up to which a file's source says more than its outline, for little more.
const smallFile = 60

func (e *exploration) file(s *xref.Symbol) {
	path := string(s.ID)
	declarations := slices.DeleteFunc(e.graph.Declarations(path), func(d xref.Declaration) bool {
		decl := d.Symbol.Declaration()
		return d.Symbol.Outline == nil || decl.Flags.Has(facts.Local) || decl.Kind.IsValue() && decl.Parent != 0 && !decl.IsFunction()
	})
	if count := e.linesOf(path).Count(); count == 0 {
		e.Sections = append(e.Sections, tokenbudget.Section{Heading: "## " + path + " is empty"})
	} else if count <= smallFile || len(declarations) == 0 {
		e.add(e.source("", path, 1, count, sourceWeight))
	} else {
		e.add(list(fmt.Sprintf("## %s, %d lines; declarations", path, count), declarations, sourceWeight, "documentSymbols", e.declaration))
	}
	if keys := e.graph.Keys(s); len(keys) > 0 && keys[0].Kind == framework.Template {
		e.add(capped(list("Rendered or included by", e.graph.UsersOf(s), 2, "findReferences", e.edge), longList))
		e.handled(s)
		return
	}
	chart, err := e.overviews.Map(e.ctx, e.lease)
	if e.fail(err); err == nil {
		users := chart.Dependents(path, 1)
		e.add(capped(list("Used by", users, 2, "get_impact", func(d *repomap.Dependent) string { return "  " + d.Path }), longList))
		for _, note := range e.lease.HiddenNotes(len(users) > 0) {
			e.notef("%s", note)
		}
	}
}
