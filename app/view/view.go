// Package view answers the browser UI: the picture of a repository, what there is to
// say of one thing in it, and the state of all repositories.
//
// The picture's rules are package chart's. This package keeps one chart for each
// repository, and decides what a page may ask for: a repository is the server's own
// or is named by its slug, never by a path, and text comes only from a snapshot.
package view

import (
	"cmp"
	"context"

	"jarvis/app/deadcode"
	"jarvis/app/export"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/chart"
	"jarvis/domain/codegraph"
	"jarvis/domain/packages"
	"jarvis/ports"
)

// Viewer holds the use cases of the UI. It is safe for concurrent use.
type Viewer struct {
	repos     *repos.Repos
	dead      *deadcode.Finder
	overviews *overview.Service
	summaries ports.Summaries

	charts      repos.Derived[drawing]
	inventories repos.Derived[packages.Inventory]
}

// New returns a Viewer.
func New(r *repos.Repos, dead *deadcode.Finder, overviews *overview.Service, summaries ports.Summaries) *Viewer {
	return &Viewer{repos: r, dead: dead, overviews: overviews, summaries: summaries}
}

// Choice names a repository.
type Choice struct {
	// Slug is what a page asked for, if anything.
	Slug string
	// Home is what the user gave the server: a slug, a path, or "" for the working directory.
	Home string
}

// name refuses a path from a page, since to read a folder is to index it.
func (c Choice) name() (string, error) {
	if c.Slug != "" {
		if err := domain.CheckSlug(c.Slug); err != nil {
			return "", err
		}
	}
	return cmp.Or(c.Slug, c.Home), nil
}

func reading[T any](ctx context.Context, v *Viewer, repo Choice, run func(*repos.Lease) (*T, error)) (*T, error) {
	name, err := repo.name()
	if err != nil {
		return nil, err
	}
	return repos.With(ctx, v.repos, name, run)
}

type drawing struct {
	chart *chart.Chart
	tiles repos.Digests[chart.Tile]
}

// charting runs a use case on one snapshot and its chart.
func charting[T any](ctx context.Context, v *Viewer, repo Choice, run func(*repos.Lease, *chart.Chart) (*T, error)) (*T, error) {
	return reading(ctx, v, repo, func(r *repos.Lease) (*T, error) {
		d, err := v.charts.Of(r, func(earlier *drawing) (*drawing, error) {
			// A page that gives up has usually asked again already, and would start the work over.
			tiles, err := cmp.Or(earlier, &drawing{}).tiles.Next(context.WithoutCancel(ctx), r.Snapshot, func(file domain.File) (*chart.Tile, error) {
				outline, err := r.Snapshot.Outline(file.Path)
				if err != nil {
					return nil, err
				}
				links, err := r.Snapshot.Links(file.Path)
				return chart.NewTile(file, outline, links), err
			})
			return &drawing{chart: chart.New(r.Repo.Slug, tiles.All), tiles: tiles}, err
		})
		if err != nil {
			return nil, err
		}
		return run(r, d.chart)
	})
}

// Meta says which snapshot an answer comes from.
type Meta struct {
	Repo               domain.Repo
	Freshness          domain.Freshness
	Files, SourceFiles int
}

func metaOf(r *repos.Lease) Meta {
	m := Meta{Repo: r.Repo, Freshness: r.Freshness}
	for _, file := range r.Snapshot.Files() {
		if m.Files++; file.Language != "" {
			m.SourceFiles++
		}
	}
	return m
}

// Meta catches up with the working tree, and describes the snapshot.
func (v *Viewer) Meta(ctx context.Context, repo Choice) (*Meta, error) {
	return reading(ctx, v, repo, func(r *repos.Lease) (*Meta, error) { return new(metaOf(r)), nil })
}

// Graph returns the graph as it is exported.
func (v *Viewer) Graph(ctx context.Context, repo Choice, possible bool) (*codegraph.Graph, error) {
	name, err := repo.name()
	if err != nil {
		return nil, err
	}
	return export.Graph(ctx, v.repos, name, possible)
}

// Summaries returns, by path, a sentence on each source file that has one: a model's, or else its doc comment's.
func (v *Viewer) Summaries(ctx context.Context, repo Choice) (*map[string]string, error) {
	return reading(ctx, v, repo, func(r *repos.Lease) (*map[string]string, error) {
		a, err := v.overviews.Atlas(ctx, r)
		if err != nil {
			return nil, err
		}
		sheets := a.Under(".")
		written, err := v.overviews.Written(ctx, sheets)
		all := map[string]string{}
		for _, sheet := range sheets {
			if summary := cmp.Or(written[sheet.Hash], sheet.Summary); summary != "" {
				all[sheet.Path] = summary
			}
		}
		return &all, err
	})
}
