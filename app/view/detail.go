package view

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/repomap"
	"jarvis/domain/xref"
)

// Detail is what there is to say of a folder, a file or a symbol.
type Detail struct {
	Entry
	Language, Signature string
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
	Name string // contents, central, callers, callees, references, supertypes, subtypes, usedBy, uses or tests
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

// Detail describes a node of the chart, or any other declaration.
func (v *Viewer) Detail(ctx context.Context, repo Choice, req DetailRequest) (*Detail, error) {
	return charting(ctx, v, repo, func(r *repos.Lease, c *chart.Chart) (*Detail, error) {
		at, found := c.Find(req.ID)
		if !found {
			return nil, domain.Errorf(domain.NotFound, "%q is not in the index of %s: it may have been renamed or removed", domain.Clip(string(req.ID), 200), r.Repo.Slug)
		}
		node := c.Node(at)
		d := &detailer{Detail: &Detail{Entry: entryOf(c, at), Files: int(node.Files), Lines: int(node.Lines)}, Lease: r, chart: c, limit: req.Limit}
		if node.Level == chart.Symbol || node.ID() != req.ID {
			g := r.Xrefs(ctx)
			s, _ := g.Symbol(req.ID)
			if err := cmp.Or(d.symbol(g, &s, at), g.Err()); err != nil {
				return nil, err
			}
		} else if err := d.container(ctx, v, at); err != nil {
			return nil, err
		}
		if file, isFile := r.Snapshot.File(d.Path); isFile {
			if d.Language = file.Language; file.Problems > 0 {
				d.Notes = append(d.Notes, "The file could not be fully parsed, so symbols and calls may be missing.")
			}
		}
		if req.Dead && node.Level != chart.Folder {
			verdicts, err := v.verdicts(ctx, r)
			if err != nil {
				return nil, err
			}
			d.Verdict = verdicts.Verdict(req.ID).String()
		}
		return d.Detail, nil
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
	if d.chart.Node(at).Level == chart.File {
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

// symbol describes a declaration, which is or lies in the node at.
func (d *detailer) symbol(g *xref.Index, s *xref.Symbol, at chart.Index) error {
	if s.Key != nil {
		d.Entry = Entry{ID: s.ID, Name: s.Label(), Kind: s.Kind(), Path: s.Key.Site.Path, Line: int(s.Key.Site.Line)}
		d.Files, d.Lines, d.FirstLine, d.LastLine = 0, 1, d.Line, d.Line
		d.add("callers", d.reached(g, g.UsersOf(s)))
		d.addAny("callees", d.reached(g, g.Callees(s, 1).Edges))
		return nil
	}
	text, err := d.Snapshot.Text(d.Path)
	if err != nil {
		return err
	}
	decl, lines, drawn := s.Declaration(), domain.NewLines(text), d.ID == s.ID
	if !drawn {
		d.Entry, d.Files = Entry{ID: s.ID, Name: shortName(s.ID), Kind: s.Kind(), Path: d.Path, Line: int(decl.Line)}, 0
	}
	d.Signature, d.Summary = decl.Signature, decl.Doc
	d.FirstLine = lines.Position(decl.Span.Start).Line + 1
	d.LastLine = lines.Position(max(decl.Span.End-1, decl.Span.Start)).Line + 1
	d.Lines = d.LastLine - d.FirstLine + 1

	calls := d.addAny
	if decl.IsFunction() {
		calls = d.add
	}
	calls("callers", d.reached(g, g.Callers(s, 1).Edges))
	calls("callees", d.reached(g, g.Callees(s, 1).Edges))
	d.addAny("references", d.reached(g, d.references(g, s)))
	if found := g.MentionsOf(s); len(found.Likeliest) > 0 {
		first := found.Likeliest[0]
		d.Notes = append(d.Notes, fmt.Sprintf("The name has %s, bound to nothing; the likeliest is at %s:%d.", domain.Count(found.Total, "mention"), first.Path, first.Line))
	}
	used := slices.ContainsFunc(d.Sections, func(in Section) bool { return in.Name != "callees" && in.Total > 0 })
	d.Notes = append(d.Notes, d.HiddenNotes(used)...)
	if s.CanHaveRelatives() {
		d.addAny("supertypes", d.reached(g, g.AllSupertypes(s, 1).Edges))
		d.addAny("subtypes", d.reached(g, g.AllSubtypes(s, 1).Edges))
	}
	if drawn && !d.chart.Node(at).Test {
		d.add("tests", d.neighbours(d.chart.TestsOf(at)))
	}
	return nil
}

// references gives the uses that are no calls, as steps to what holds them.
func (d *detailer) references(g *xref.Index, s *xref.Symbol) []xref.Edge {
	var edges []xref.Edge
	for _, site := range g.References(s) {
		if site.Role != domain.RoleReference {
			continue
		}
		edge := xref.Edge{Site: site, Other: domain.SymbolID(site.Path)}
		if outline, _ := d.Snapshot.Outline(site.Path); outline != nil { // the graph has read it, and reports a failure
			edge.Other = outline.Symbol(g.Caller(outline, site.From))
		}
		edges = append(edges, edge)
	}
	return edges
}

// reached makes one entry of the steps to one symbol, at the first of them and as sure as the surest.
// The repository's own come first, and what is only possible last.
func (d *detailer) reached(g *xref.Index, edges []xref.Edge) List {
	type group struct {
		*xref.Edge
		sites int
	}
	var groups []group
	known := map[string]int{}
	for i := range edges {
		e := &edges[i]
		key := cmp.Or(string(e.Other), "?"+e.Name)
		at, seen := known[key]
		if !seen {
			at, groups = len(groups), append(groups, group{Edge: e})
			known[key] = at
		}
		if e.Confidence > groups[at].Confidence {
			groups[at] = group{Edge: e}
		}
		if e.Confidence == groups[at].Confidence {
			groups[at].sites++
		}
	}
	order := func(x group) int {
		switch at, ours := d.chart.Find(x.Other); {
		case x.IsPossible():
			return 3
		case !ours:
			return 2
		case d.chart.Node(at).Test:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(groups, func(a, b group) int { return order(a) - order(b) })
	return listOf(groups, d.limit, func(x group) Entry {
		other := g.Reached(x.Edge)
		e := Entry{Name: other.Name, Kind: other.Kind(), Path: x.Path, Line: int(x.Line), Count: x.sites, Confidence: x.Confidence.String()}
		if _, ours := d.chart.Find(other.ID); ours {
			e.ID, e.Name = other.ID, shortName(other.ID)
		} else if other.Origin == xref.Library {
			e.Kind = "library"
		}
		return e
	})
}

// shortName is a file's name, or a declaration's id within its file.
func shortName(id domain.SymbolID) string {
	file, local, _ := id.Declaration()
	if id.IsKey() {
		return id.Shown()
	}
	return cmp.Or(local, path.Base(file))
}
