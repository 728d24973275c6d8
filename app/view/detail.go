package view

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"jarvis/app/navigate"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/facts"
	"jarvis/domain/repomap"
	"jarvis/domain/xref"
)

// Detail is what there is to say of a folder, a file or a symbol.
type Detail struct {
	Entry
	Language, Signature string
	// Overloads are the signatures of a function that has several. The source is that of its implementation.
	Overloads []string
	// Summary is a symbol's doc comment, or a sentence on a file or a folder.
	Summary string
	ByModel bool // a model wrote the summary
	// FirstLine and LastLine bound its source, from 1. They are 0 for a folder.
	FirstLine, LastLine int
	Files, Lines        int
	Verdict             string // on whether it is dead, if that was asked
	Notes               []string
	Sections            []Section
}

// Section is one of a detail's lists. Those that do not apply are left out.
type Section struct {
	Name string // trail, cycles, contents, central, callers, callees, references, supertypes, subtypes, usedBy, uses or tests
	List
}

// DetailRequest asks about one id. Limit bounds each list.
type DetailRequest struct {
	ID    domain.SymbolID
	Limit int
	Dead  bool
}

type detailer struct {
	*Detail
	*repos.Lease
	chart *chart.Chart
	limit int
}

// Detail describes a node of the chart, any other declaration, a key, or a file that is no source.
func (v *Viewer) Detail(ctx context.Context, repo Choice, req DetailRequest) (*Detail, error) {
	return withChart(ctx, v, repo, func(r *repos.Lease, c *chart.Chart) (*Detail, error) {
		d := &detailer{Detail: &Detail{}, Lease: r, chart: c, limit: req.Limit}
		g := r.Xrefs(ctx)
		at, charted := c.Find(req.ID)
		s, known := g.Symbol(req.ID)
		var err error
		switch node := c.Node(at); {
		case charted && node.Level != chart.Symbol && node.ID() == req.ID:
			err = d.container(ctx, v, at)
		case s.Key != nil:
			d.key(g, &s)
		case charted:
			err = d.symbol(g, &s, at)
		case known && s.IsFile():
			d.Entry = symbolEntry(&s)
			err = d.measure(domain.Span{End: math.MaxInt32})
		default:
			err = domain.Errorf(domain.NotFound, "%q is not in the index of %s: it may have been renamed or removed", domain.Clip(string(req.ID), 200), r.Repo.Slug)
		}
		if err = cmp.Or(g.Err(), err); err != nil {
			return nil, err
		}
		if file, isFile := r.Snapshot.File(d.Path); isFile {
			if d.Language = file.Language; file.Problems > 0 {
				d.Notes = append(d.Notes, "The file could not be fully parsed, so symbols and calls may be missing.")
			}
		}
		if req.Dead && charted && s.Outline != nil {
			err = d.explain(ctx, v)
		}
		return d.Detail, err
	})
}

func (d *detailer) add(name string, list List) { d.Sections = append(d.Sections, Section{name, list}) }

func (d *detailer) addAny(name string, list List) {
	if list.Total > 0 {
		d.add(name, list)
	}
}

func (d *detailer) neighbours(all []chart.Neighbour) List {
	return listOf(all, d.limit, func(n chart.Neighbour) Entry {
		e := entryOf(d.chart, n.Index)
		if e.Count = n.Uses; n.Via != 0 {
			e.Via = d.chart.Node(n.Via).Name
		}
		return e
	})
}

func (d *detailer) container(ctx context.Context, v *Viewer, at chart.Index) error {
	node := d.chart.Node(at)
	d.Entry, d.Files, d.Lines = entryOf(d.chart, at), int(node.Files), int(node.Lines)
	d.addAny("cycles", listOf(d.chart.Closing(at), d.limit, func(u chart.Use) Entry {
		e := entryOf(d.chart, u.From)
		used := d.chart.Node(u.To)
		if e.Line, e.Count, e.Note = u.Line, 0, "uses "+used.Path(); used.Level == chart.Symbol {
			e.Note = fmt.Sprintf("uses %s of %s", used.Name, used.Path())
		}
		return e
	}))
	children := d.chart.Children(at)
	slices.SortStableFunc(children, func(a, b chart.Index) int { return cmp.Compare(d.chart.Node(b).Dependents, d.chart.Node(a).Dependents) })
	entry := func(inner chart.Index) Entry { return entryOf(d.chart, inner) }
	d.addAny("contents", listOf(children, d.limit, entry))
	if at != 0 {
		users, used, tests := d.chart.Around(at)
		d.add("usedBy", d.neighbours(users))
		d.add("uses", d.neighbours(used))
		d.add("tests", d.neighbours(tests))
		d.Notes = append(d.Notes, d.HiddenNotes(len(users) > 0)...)
	}
	g, err := d.Graph(ctx)
	if err != nil {
		return err
	}
	if node.Level == chart.File {
		d.FirstLine, d.LastLine = 1, d.Lines
		file := g.File(d.Path)
		written, err := v.summaries.Summaries(ctx, []domain.Hash{file.Hash})
		d.Summary, d.ByModel = cmp.Or(written[file.Hash], file.Doc), written[file.Hash] != ""
		return err
	}
	d.addAny("central", listOf(d.chart.Central(at), d.limit, entry))
	for _, child := range children {
		if file := g.File(d.chart.Node(child).Path()); file != nil && repomap.SpeaksForFolder(file) {
			d.Summary = file.Doc
			break
		}
	}
	return nil
}

// key describes a route, an event or another key.
func (d *detailer) key(g *xref.Index, s *xref.Symbol) {
	d.Entry = symbolEntry(s)
	d.Lines, d.FirstLine, d.LastLine, d.Notes = 1, d.Line, d.Line, navigate.KeyNotes(g, s)
	d.add("callers", d.reached(g, g.UsersOf(s), "use"))
	d.addAny("callees", d.callees(g, s))
}

// measure bounds the source by a span of its file.
func (d *detailer) measure(span domain.Span) error {
	text, err := d.Snapshot.Text(d.Path)
	lines := domain.NewLines(text)
	d.FirstLine = lines.Position(span.Start).Line + 1
	d.LastLine = lines.Position(max(min(span.End, int32(len(text)))-1, span.Start)).Line + 1
	d.Lines = d.LastLine - d.FirstLine + 1
	return err
}

// symbol describes a declaration, which is or lies in the node at.
func (d *detailer) symbol(g *xref.Index, s *xref.Symbol, at chart.Index) error {
	drawn := d.chart.Node(at).ID() == s.ID
	if d.Entry = symbolEntry(s); drawn {
		d.Entry = entryOf(d.chart, at)
	}
	decl := s.Declaration()
	d.Summary = decl.Doc
	for _, overload := range overloads(s) {
		d.Overloads, d.Summary = append(d.Overloads, overload.Signature), cmp.Or(overload.Doc, d.Summary)
		decl, d.Line = overload, int(overload.Line)
	}
	d.Signature = decl.Signature
	if err := d.measure(decl.Span); err != nil {
		return err
	}

	calls := d.addAny
	if decl.IsFunction() {
		calls = d.add
	}
	calls("callers", d.reached(g, g.Callers(s, 1).Edges, "call"))
	calls("callees", d.callees(g, s))
	d.addAny("references", d.reached(g, d.references(g, s), "use"))
	if found := g.MentionsOf(s); len(found.Likeliest) > 0 {
		first := found.Likeliest[0]
		d.Notes = append(d.Notes, fmt.Sprintf("The name has %s, bound to nothing; the likeliest is at %s:%d.", domain.Count(found.Total, "mention"), first.Path, first.Line))
	}
	used := slices.ContainsFunc(d.Sections, func(in Section) bool { return in.Name != "callees" && in.Total > 0 })
	d.Notes = append(d.Notes, d.HiddenNotes(used)...)
	if s.CanHaveRelatives() {
		d.addAny("supertypes", d.reached(g, g.AllSupertypes(s, 1).Edges, ""))
		d.addAny("subtypes", d.reached(g, g.AllSubtypes(s, 1).Edges, ""))
	}
	if drawn && !d.chart.Node(at).Test {
		d.add("tests", d.neighbours(d.chart.TestsOf(at)))
	}
	return nil
}

// overloads returns the declarations of a function that has several. Its implementation is the last.
func overloads(s *xref.Symbol) (all []*facts.Decl) {
	if _, local, _ := s.ID.Declaration(); s.Declaration().IsFunction() {
		for _, at := range s.Outline.Find(local) {
			all = append(all, &s.Outline.Decls[at])
		}
	}
	if len(all) < 2 {
		return nil
	}
	// A prototype may follow the definition.
	slices.SortStableFunc(all, func(a, b *facts.Decl) int { return cmp.Compare(b.Flags&facts.Forward, a.Flags&facts.Forward) })
	return all
}
