package view

import (
	"context"

	"jarvis/app/repos"
	"jarvis/domain/chart"
)

// Request asks for a picture.
type Request struct {
	chart.SceneOptions
	Search string // marks the nodes whose names hold it
	Dead   bool   // marks dead and doubtful code
	Base   string // keeps to what has changed since that revision and what follows from it, and marks that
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
	Matches int
	// Findings counts the dead code that get_dead_code lists, and Doubts the doubtful.
	Findings, Doubts          int
	Broken, Changed, Affected int
	Dead, Doubtful            bool
}

// Picture frames the chart of a repository.
func (v *Viewer) Picture(ctx context.Context, repo Choice, req Request) (*Picture, error) {
	return withChart(ctx, v, repo, func(r *repos.Lease, c *chart.Chart) (*Picture, error) {
		var touched touched
		if req.Base != "" {
			report, err := v.review(ctx, r, req.Base)
			if err != nil {
				return nil, err
			}
			touched = touchedBy(report, c)
			req.Only = touched.all()
		}
		p := &Picture{Meta: metaOf(r), Scene: c.Scene(req.SceneOptions), Symbols: c.Symbols(0)}
		p.Marks = make([]Mark, len(p.Shown))
		p.count(touched.broken, func(m *Mark) *int { return &m.Broken })
		p.count(touched.changed, func(m *Mark) *int { return &m.Changed })
		p.count(touched.affected, func(m *Mark) *int { return &m.Affected })
		found, err := search(r.Xrefs(ctx), c, req.Search)
		if err != nil {
			return nil, err
		}
		p.count(found.nodes(), func(m *Mark) *int { return &m.Matches })
		if req.Dead {
			err = v.markDead(ctx, r, c, p)
		}
		return p, err
	})
}

// count sets one number of each mark to how many of some nodes are there.
func (p *Picture) count(nodes []chart.Index, number func(*Mark) *int) {
	for i, n := range p.Tally(nodes) {
		*number(&p.Marks[i]) = n
	}
}
