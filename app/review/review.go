// Package review answers what the working tree has changed since a commit, and what follows from that.
//
// The state at the commit is never indexed: it is the live snapshot with the
// differing files put back, in memory, from git's blobs.
package review

import (
	"cmp"
	"context"
	"strings"

	"jarvis/app/blast"
	"jarvis/app/deadcode"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/packages"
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
		formers, unreviewed, err := v.formers(ctx, r, commit)
		report := &Report{Ref: ref, Commit: commit, Files: len(formers), Unreviewed: unreviewed, Freshness: r.Freshness}
		if err != nil || len(formers) == 0 {
			return report, err
		}
		past, err := review.Rewind(ctx, r.Snapshot, formers, v.syntax.Rules())
		if err != nil {
			return nil, err
		}
		compared, err := review.Compare(ctx, past, r.Resolver)
		if err != nil {
			return nil, err
		}
		report.Review = *compared
		then, now, err := v.dead.Across(ctx, r, past.Change(r.Resolver))
		if err == nil && now != nil {
			report.Dead, err = review.NewlyDead(past, then, now, report.Changed)
		}
		if err != nil {
			return nil, err
		}
		report.Dependents, report.Notes, err = v.tracer.Beyond(ctx, r, past.Code(report.Changed), dependentHops)
		return report, err
	})
}
