// Package review answers what the working tree has changed since a commit, and what follows from that.
//
// The state at the commit is never indexed: it is the live snapshot with the
// differing files put back, in memory, from git's blobs.
package review

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/sync/errgroup"

	"jarvis/app/blast"
	"jarvis/app/deadcode"
	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/packages"
	"jarvis/domain/reach"
	"jarvis/domain/review"
	"jarvis/ports"
)

// dependentHops is how far dependent repositories are followed.
const dependentHops = 2

// Reviewer is the use case. It is safe for concurrent use.
type Reviewer struct {
	reader  repos.Reader
	history ports.History
	syntax  ports.Syntax
	dead    *deadcode.Finder
	tracer  *blast.Tracer
}

// New returns a Reviewer.
func New(reader repos.Reader, history ports.History, syntax ports.Syntax, dead *deadcode.Finder, tracer *blast.Tracer) *Reviewer {
	return &Reviewer{reader: reader, history: history, syntax: syntax, dead: dead, tracer: tracer}
}

// Report is the review of one change.
type Report struct {
	review.Review
	Ref, Commit string // as it was asked for, and what it came to
	Files       int    // that differ
	// Unreviewed are the files that differ, or may, and cannot be compared. They are not among Files.
	Unreviewed domain.Hidden
	// Hidden is the code that the snapshot lacks, which may use what changed.
	Hidden     domain.Hidden
	Dead       []review.Item
	Dependents []packages.Dependent // in other repositories
	Notes      []string
	Freshness  domain.Freshness
}

// Review compares a repository's working tree with a ref, which is HEAD if empty.
func (v *Reviewer) Review(ctx context.Context, repo, ref string) (*Report, error) {
	ref = cmp.Or(strings.TrimSpace(ref), "HEAD")
	if err := domain.CheckRef(ref); err != nil {
		return nil, err
	}
	return repos.With(ctx, v.reader, repo, func(r *repos.Lease) (*Report, error) {
		commit, err := v.history.Base(ctx, r.Repo.Root, ref)
		if err != nil {
			return nil, err
		}
		earlier, unreviewed, err := v.earlierFiles(ctx, r, commit)
		report := &Report{Ref: ref, Commit: commit, Files: len(earlier), Unreviewed: unreviewed, Hidden: r.Hidden(), Freshness: r.Freshness}
		if err != nil || len(earlier) == 0 {
			return report, err
		}
		return report, v.compare(ctx, r, earlier, report)
	})
}

// compare fills in a report. Dead code is judged in each state beside the comparison of the two.
func (v *Reviewer) compare(ctx context.Context, r *repos.Lease, earlier []review.EarlierFile, report *Report) error {
	graph, err := r.Graph(ctx)
	if err != nil {
		return err
	}
	options, err := v.dead.Options(r)
	if err != nil {
		return err
	}
	work, alongside := errgroup.WithContext(ctx)
	start := func(do func() error) { work.Go(func() error { return index.Guard(do) }) }
	var past *review.Past
	var then *reach.Verdicts
	var now *reach.Result
	start(func() (err error) { now, err = v.dead.Verdicts(alongside, r); return err })
	start(func() (err error) {
		each := func(n int, do func(int) error) error { return index.Each(alongside, n, do) }
		if past, err = review.Rewind(review.State{World: r.Snapshot, Resolver: r.Resolver, Graph: graph}, earlier, v.syntax.Rules(), each); err != nil {
			return err
		}
		start(func() (err error) {
			then, err = judgeBase(alongside, r, past.Then, options)
			return err
		})
		compared, err := review.Compare(alongside, past)
		if err == nil {
			report.Review = *compared
		}
		return err
	})
	if err := work.Wait(); err != nil {
		return err
	}
	if len(report.Changed) > 0 {
		report.Hidden = r.HiddenOrExcluded() // it may use what changed
	}
	report.Dead = review.NewlyDead(past, then, now, report.Changed)
	report.Dependents, report.Notes, err = v.tracer.Beyond(ctx, r, past.Code(report.Changed), dependentHops)
	return err
}
