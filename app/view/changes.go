package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"jarvis/app/repos"
	reviewing "jarvis/app/review"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/review"
)

// Changes is the review of the working tree.
type Changes struct {
	Meta
	Commit   string // that the base comes to
	Differ   int    // files
	Sections []Section
	Commands []string
	Notes    []string
}

// lastReview is the latest review of one snapshot. A page asks for it with every click, and every second.
type lastReview struct {
	sync.Mutex
	report *reviewing.Report
}

// review compares the working tree with a base, which History takes only as a revision.
func (v *Viewer) review(ctx context.Context, r *repos.Lease, base string) (*reviewing.Report, error) {
	commit, err := v.history.Base(ctx, r.Repo.Root, cmp.Or(strings.TrimSpace(base), "HEAD"))
	if err != nil {
		return nil, err
	}
	last, err := repos.Derive(ctx, r, func() (*lastReview, error) { return &lastReview{}, nil })
	if err != nil {
		return nil, err
	}
	last.Lock()
	defer last.Unlock()
	if last.report == nil || last.report.Commit != commit {
		report, err := v.reviewer.Review(context.WithoutCancel(ctx), r.Repo.Slug, commit)
		if err != nil {
			return nil, err
		}
		last.report = report
	}
	return last.report, nil
}

// Changes reviews the working tree against a base, which is HEAD if empty. Limit bounds each list.
func (v *Viewer) Changes(ctx context.Context, repo Choice, base string, limit int) (*Changes, error) {
	return withLease(ctx, v, repo, func(r *repos.Lease) (*Changes, error) {
		report, err := v.review(ctx, r, base)
		if err != nil {
			return nil, err
		}
		g := r.Xrefs(ctx)
		section := func(name string, items []review.Item) Section {
			return Section{name, listOf(items, limit, func(item review.Item) Entry {
				e := idEntry(g, item.ID).possibleUnless(!item.Possible)
				switch {
				case e.ID == "" && (name == "changed" || item.ID.IsKey()): // it is gone, and the line is the base's
					e.Path, e.Line = item.Path, item.Line
				case !item.ID.IsKey():
					e = e.at(item.Path, item.Line, "")
				}
				if e.Note = item.Detail; e.Kind != chart.File.String() {
					e.Name = item.Name
				}
				return e
			})}
		}
		changes := &Changes{Meta: metaOf(r), Commit: report.Commit, Differ: report.Files, Commands: report.Runnable(), Notes: report.Caveats(), Sections: []Section{
			section("broken", report.Broken), section("changed", report.Changed), section("mentions", report.Mentions), section("dead", report.Dead),
			section("routes", report.Routes), section("affected", report.Affected), section("tests", report.Tests),
		}}
		for _, d := range report.Dependents {
			changes.Notes = append(changes.Notes, fmt.Sprintf("The repository %s is affected: %s requires %s.", d.Repo, d.ID(), d.Via))
		}
		return changes, g.Err()
	})
}

// touched has a node of the chart for each item of a review. What is gone stands at its file.
type touched struct{ broken, changed, affected []chart.Index }

func touchedBy(report *reviewing.Report, c *chart.Chart) touched {
	nodes := func(items []review.Item) (all []chart.Index) {
		for _, item := range items {
			at, found := c.Find(item.ID)
			if !found {
				at, found = c.Find(domain.SymbolID(item.Path))
			}
			if found {
				all = append(all, at)
			}
		}
		return all
	}
	return touched{nodes(report.Broken), nodes(report.Changed), nodes(report.Affected)}
}

// all returns every node that the review touches. The list is never nil.
func (t touched) all() []chart.Index {
	return append([]chart.Index{}, slices.Concat(t.changed, t.broken, t.affected)...)
}
