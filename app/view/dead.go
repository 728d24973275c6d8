package view

import (
	"context"
	"slices"

	"jarvis/app/deadcode"
	"jarvis/app/repos"
	"jarvis/domain/chart"
	"jarvis/domain/reach"
)

// DeadCode is what no entry point leads to, and beside it what may be so.
type DeadCode struct {
	List
	Doubtful, TestOnly List
	// Unjudged names the packages that have no entry point, and Thin the languages that give too little evidence. Neither has findings.
	Unjudged, Thin []string
	Notes          []string
}

// verdicts finishes the judgement even if the page has moved on, since its next request needs it too.
func (v *Viewer) verdicts(ctx context.Context, r *repos.Lease) (*reach.Result, error) {
	return v.dead.Verdicts(context.WithoutCancel(ctx), r)
}

func findings(verdicts *reach.Result, verdict reach.Verdict) []reach.Finding {
	return slices.DeleteFunc(slices.Clone(verdicts.Findings), func(f reach.Finding) bool { return f.Verdict != verdict })
}

func findingEntry(f reach.Finding) Entry {
	return Entry{ID: f.ID, Name: shortName(f.ID), Kind: f.Kind.String(), Path: f.Path, Line: f.Line, Note: f.Reason}
}

// DeadCode lists the findings of get_dead_code.
func (v *Viewer) DeadCode(ctx context.Context, repo Choice, limit int) (*DeadCode, error) {
	return withLease(ctx, v, repo, func(r *repos.Lease) (*DeadCode, error) {
		verdicts, err := v.verdicts(ctx, r)
		if err != nil {
			return nil, err
		}
		list := func(verdict reach.Verdict) List { return listOf(findings(verdicts, verdict), limit, findingEntry) }
		return &DeadCode{list(reach.Dead), list(reach.Doubtful), list(reach.TestOnly), verdicts.Skipped, verdicts.Thin, deadcode.Unread(r, verdicts)}, nil
	})
}

func (v *Viewer) markDead(ctx context.Context, r *repos.Lease, c *chart.Chart, p *Picture) error {
	verdicts, err := v.verdicts(ctx, r)
	if err != nil {
		return err
	}
	nodes := func(verdict reach.Verdict) (all []chart.Index) {
		for _, finding := range findings(verdicts, verdict) {
			if at, found := c.Find(finding.ID); found {
				all = append(all, at)
			}
		}
		return all
	}
	p.count(nodes(reach.Dead), func(m *Mark) *int { return &m.Findings })
	p.count(nodes(reach.Doubtful), func(m *Mark) *int { return &m.Doubts })
	for i := range p.Marks {
		verdict := verdicts.Verdict(p.Shown[i].ID())
		p.Marks[i].Dead, p.Marks[i].Doubtful = verdict == reach.Dead, verdict == reach.Doubtful
	}
	return nil
}

// explain adds the verdict, and the steps that lead there from an entry point, a test or a doubt.
func (d *detailer) explain(ctx context.Context, v *Viewer) error {
	why, err := v.dead.Why(context.WithoutCancel(ctx), d.Repo.Slug, string(d.ID))
	if err != nil {
		return err
	}
	if d.Verdict = why.Verdict.String(); why.Verdict != reach.Dead && why.Verdict != reach.Unjudged {
		d.addAny("trail", listOf(why.Trail, len(why.Trail), findingEntry))
	}
	for _, note := range why.Notes {
		if !slices.Contains(d.Notes, note) {
			d.Notes = append(d.Notes, note)
		}
	}
	return nil
}
