package view

import (
	"context"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/reach"
)

// Request asks for a picture.
type Request struct {
	chart.Framing
	Search string // marks the nodes whose names hold it
	Dead   bool   // marks dead code
}

// Picture is a scene with its marks, one for each node that is shown.
type Picture struct {
	Meta
	*chart.Scene
	Symbols int // in the whole repository
	Marks   []Mark
}

// Mark says what a node is or holds of the things that were asked about.
type Mark struct {
	Matches  int
	Findings int // of dead code, as get_dead_code lists them
	Dead     bool
}

// Picture frames the chart of a repository.
func (v *Viewer) Picture(ctx context.Context, repo Choice, req Request) (*Picture, error) {
	return charting(ctx, v, repo, func(r *repos.Lease, c *chart.Chart) (*Picture, error) {
		p := &Picture{Meta: metaOf(r), Scene: c.Scene(req.Framing), Symbols: c.Symbols(0)}
		p.Marks = make([]Mark, len(p.Shown))
		for i, n := range p.Tally(c.Search(req.Search)) {
			p.Marks[i].Matches = n
		}
		if !req.Dead {
			return p, nil
		}
		verdicts, err := v.verdicts(ctx, r)
		if err != nil {
			return nil, err
		}
		var dead []chart.Index
		for _, finding := range verdicts.Findings {
			if at, found := c.Find(finding.ID); found && finding.Verdict == reach.Dead {
				dead = append(dead, at)
			}
		}
		for i, n := range p.Tally(dead) {
			p.Marks[i].Findings, p.Marks[i].Dead = n, verdicts.Verdict(p.Shown[i].ID()) == reach.Dead
		}
		return p, nil
	})
}

// verdicts finishes the judgement even if the page has moved on, since its next request needs it too.
func (v *Viewer) verdicts(ctx context.Context, r *repos.Lease) (*reach.Result, error) {
	return v.dead.Verdicts(context.WithoutCancel(ctx), r)
}

// Entry is one line of a list.
type Entry struct {
	// ID is empty for what cannot be selected: a library's symbol, or the target of a call that is bound to nothing.
	ID         domain.SymbolID
	Name, Kind string
	Path       string
	Line       int
	// Count is of the sites or ties that the entry stands for, or of a child's dependents.
	Count      int
	Confidence string
	Via        string // the symbol through which a test gets there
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

// Search finds folders, files and symbols by a part of their name, the best first.
func (v *Viewer) Search(ctx context.Context, repo Choice, text string, limit int) (*List, error) {
	return charting(ctx, v, repo, func(_ *repos.Lease, c *chart.Chart) (*List, error) {
		return new(listOf(c.Search(text), limit, func(at chart.Index) Entry { return entryOf(c, at) })), nil
	})
}

// DeadCode is what no entry point leads to.
type DeadCode struct {
	List
	// Unjudged names the packages that have no entry point, and so no findings.
	Unjudged []string
}

// DeadCode lists the findings of get_dead_code.
func (v *Viewer) DeadCode(ctx context.Context, repo Choice, limit int) (*DeadCode, error) {
	return reading(ctx, v, repo, func(r *repos.Lease) (*DeadCode, error) {
		verdicts, err := v.verdicts(ctx, r)
		if err != nil {
			return nil, err
		}
		var dead []reach.Finding
		for _, finding := range verdicts.Findings {
			if finding.Verdict == reach.Dead {
				dead = append(dead, finding)
			}
		}
		return &DeadCode{Unjudged: verdicts.Skipped, List: listOf(dead, limit, func(f reach.Finding) Entry {
			return Entry{ID: f.ID, Name: shortName(f.ID), Kind: f.Kind.String(), Path: f.Path, Line: f.Line}
		})}, nil
	})
}
