// Package accuracy scores the resolver against a repository's own compiler data.
package accuracy

import (
	"context"
	"errors"
	"slices"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/accuracy"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/xref"
)

// Query says which files to score. An empty field is no limit.
type Query struct {
	Repo      string
	Languages []string
	Path      string // a file or folder
}

// Report is the outcome.
type Report struct {
	Tallies []accuracy.Tally
	Misses  []accuracy.Miss
	// Unscored counts the source files that have no compiler data for their present content.
	Unscored int
}

// Score links each file that has compiler data afresh, and compares the two.
func Score(ctx context.Context, reader repos.Reader, q Query) (*Report, error) {
	return repos.With(ctx, reader, q.Repo, func(lease *repos.Lease) (*Report, error) { return q.score(ctx, lease) })
}

func (q *Query) score(ctx context.Context, lease *repos.Lease) (*Report, error) {
	place, err := lease.Relative(q.Path)
	if err != nil {
		return nil, err
	}
	g := lease.Xrefs(ctx)
	judge := accuracy.NewJudge(lease.Snapshot, lease.Resolver, lister(g, lease.Resolver))
	report := &Report{}
	for _, file := range lease.Snapshot.Files() {
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case !q.takes(file.Language) || !domain.Within(file.Path, place):
		case !file.Compiled:
			report.Unscored++
		default:
			if err := judge.File(file); err != nil {
				return nil, err
			}
		}
	}
	report.Tallies, report.Misses = judge.Tallies(), judge.Misses()
	switch {
	case len(report.Tallies) > 0:
		return report, nil
	case report.Unscored == 0:
		return nil, domain.Errorf(domain.NotFound, "%s has no source file of that language or path; `jarvis status` lists its languages", lease.Repo.Slug)
	}
	return nil, domain.Errorf(domain.Unavailable,
		"%s has no current SCIP data to score against: install an indexer and run `jarvis index --scip`, or import an index with `jarvis index --scip-file`",
		lease.Repo.Slug)
}

func (q *Query) takes(language string) bool {
	return language != "" && (len(q.Languages) == 0 || slices.Contains(q.Languages, language))
}

// lister follows the rules by which findReferences lists a site as possible.
func lister(g *xref.Index, resolver *resolve.Resolver) accuracy.Lister {
	return func(target domain.SymbolID, in *facts.Outline, ref domain.Ref) (bool, error) {
		s, found := g.Symbol(target)
		switch {
		case !found || s.Outline == nil:
			return false, g.Err()
		case ref.Target == "":
			return ref.Name == s.Word() && xref.Fits(&ref, in, s.Outline, s.Decl), nil
		}
		twins, err := resolver.Twins(target)
		return slices.Contains(twins, ref.Target) || slices.Contains(g.Overridden(&s), ref.Target), errors.Join(err, g.Err())
	}
}
