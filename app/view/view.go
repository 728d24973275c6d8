// Package view answers the browser UI: the picture of a repository, what there is to say of
// one thing in it, its routes, the review of its changes, and the state of all repositories.
//
// The picture's rules are package chart's. This package decides what a page may ask for:
// a repository is the server's own or is named by its slug, never by a path, and text
// comes only from a snapshot.
package view

import (
	"cmp"
	"context"

	"jarvis/app/deadcode"
	"jarvis/app/export"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/app/review"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/codegraph"
	"jarvis/ports"
)

// Viewer holds the use cases of the UI. It is safe for concurrent use.
type Viewer struct {
	repos     *repos.Service
	dead      *deadcode.Finder
	overviews *overview.Service
	reviewer  *review.Reviewer
	history   ports.History
	summaries ports.Summaries
}

// New returns a Viewer.
func New(r *repos.Service, dead *deadcode.Finder, overviews *overview.Service, reviewer *review.Reviewer, history ports.History, summaries ports.Summaries) *Viewer {
	return &Viewer{repos: r, dead: dead, overviews: overviews, reviewer: reviewer, history: history, summaries: summaries}
}

// Choice names a repository.
type Choice struct {
	// Slug is what a page asked for, if anything.
	Slug string
	// Home is what the user gave the server: a slug, a path, or "" for the working directory.
	Home string
}

// name returns the repository to read. It refuses a path from a page, since to read a folder is to index it.
func (c Choice) name() (string, error) {
	if c.Slug != "" {
		if err := domain.CheckSlug(c.Slug); err != nil {
			return "", err
		}
	}
	return cmp.Or(c.Slug, c.Home), nil
}

func withLease[T any](ctx context.Context, v *Viewer, repo Choice, run func(*repos.Lease) (*T, error)) (*T, error) {
	name, err := repo.name()
	if err != nil {
		return nil, err
	}
	return repos.With(ctx, v.repos, name, run)
}

// withChart runs a use case on one snapshot and its chart.
func withChart[T any](ctx context.Context, v *Viewer, repo Choice, run func(*repos.Lease, *chart.Chart) (*T, error)) (*T, error) {
	return withLease(ctx, v, repo, func(r *repos.Lease) (*T, error) {
		c, err := repos.Derive(ctx, r, func() (*chart.Chart, error) {
			// A page that gives up has usually asked again already, and would start the work over.
			g, err := r.Graph(context.WithoutCancel(ctx))
			if err != nil {
				return nil, err
			}
			return chart.New(r.Repo.Slug, g), nil
		})
		if err != nil {
			return nil, err
		}
		return run(r, c)
	})
}

// Meta says which snapshot an answer comes from.
type Meta struct {
	Repo               domain.Repo
	Freshness          domain.Freshness
	Files, SourceFiles int
	// Failure is the run that has left the snapshot behind the working tree, if one has.
	Failure *domain.Run
}

func metaOf(r *repos.Lease) Meta {
	m := Meta{Repo: r.Repo, Freshness: r.Freshness}
	if r.Freshness.State != domain.Fresh && r.Repo.LastRun.Outcome == domain.RunFailed {
		m.Failure = &r.Repo.LastRun
	}
	for _, file := range r.Snapshot.Files() {
		if m.Files++; file.Language != "" {
			m.SourceFiles++
		}
	}
	return m
}

// Meta catches up with the working tree, and describes the snapshot.
func (v *Viewer) Meta(ctx context.Context, repo Choice) (*Meta, error) {
	return withLease(ctx, v, repo, func(r *repos.Lease) (*Meta, error) { return new(metaOf(r)), nil })
}

// Graph returns the graph as it is exported.
func (v *Viewer) Graph(ctx context.Context, repo Choice, possible bool) (*codegraph.Export, error) {
	name, err := repo.name()
	if err != nil {
		return nil, err
	}
	return export.Graph(ctx, v.repos, name, possible)
}

// Summaries returns, by path, a sentence on each source file that has one: a model's, or else its doc comment's.
func (v *Viewer) Summaries(ctx context.Context, repo Choice) (*map[string]string, error) {
	return withLease(ctx, v, repo, func(r *repos.Lease) (*map[string]string, error) {
		g, err := r.Graph(ctx)
		if err != nil {
			return nil, err
		}
		files := g.Sources
		written, err := v.overviews.Written(ctx, files)
		all := map[string]string{}
		for _, f := range files {
			if summary := cmp.Or(written[f.Hash], f.Doc); summary != "" {
				all[f.Path] = summary
			}
		}
		return &all, err
	})
}
