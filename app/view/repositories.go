package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/packages"
)

// Status describes one repository, and starts no indexing.
func (v *Viewer) Status(ctx context.Context, repo Choice) (*repos.Status, error) {
	name, err := repo.name()
	if err != nil {
		return nil, err
	}
	return v.repos.Status(ctx, name)
}

// Repositories describes all repositories by slug. With check it compares each with its working tree.
func (v *Viewer) Repositories(ctx context.Context, check bool) ([]*repos.Status, error) {
	all, err := v.repos.List(ctx)
	if err != nil || !check {
		return all, err
	}
	for i, listed := range all {
		if status, err := v.repos.Status(ctx, listed.Repo.Slug); err == nil {
			all[i] = status
		} else {
			listed.Note = err.Error()
		}
	}
	return all, ctx.Err()
}

// Dependencies is which repositories require packages of which others.
type Dependencies struct {
	Edges []Dependency // by From, then by To
	Notes []string     // on the repositories that could not be read
}

// Dependency says that the repository From requires packages of To.
type Dependency struct {
	From, To string
	Packages []string
}

// Dependencies joins the manifests of all repositories by the rules of blastRadius.
func (v *Viewer) Dependencies(ctx context.Context) (*Dependencies, error) {
	all, err := v.repos.All(ctx)
	if err != nil || len(all) < 2 {
		return &Dependencies{}, err
	}
	result := &Dependencies{}
	var inventories []*packages.Inventory
	for _, repo := range all {
		inventory, err := withLease(ctx, v, Choice{Slug: repo.Slug}, func(r *repos.Lease) (*packages.Inventory, error) {
			return repos.Derive(ctx, r, func() (*packages.Inventory, error) { return packages.Read(repo.Slug, r.Snapshot) })
		})
		if err != nil {
			result.Notes = append(result.Notes, fmt.Sprintf("%s is left out: %s.", repo.Slug, domain.Clip(err.Error(), 200)))
			continue
		}
		inventories = append(inventories, inventory)
	}
	result.Edges = between(inventories)
	return result, ctx.Err()
}

func between(inventories []*packages.Inventory) []Dependency {
	g, required := packages.NewGraph(inventories), map[[2]string][]string{}
	for _, inventory := range inventories {
		for _, p := range inventory.Packages {
			for _, user := range g.Dependents(p.ID(), []*packages.Package{p}, 1) {
				if pair := [2]string{user.Repo, p.Repo}; user.Repo != p.Repo && !slices.Contains(required[pair], p.ID()) {
					required[pair] = append(required[pair], p.ID())
				}
			}
		}
	}
	var edges []Dependency
	for pair, ids := range required {
		slices.Sort(ids)
		edges = append(edges, Dependency{From: pair[0], To: pair[1], Packages: ids})
	}
	slices.SortFunc(edges, func(a, b Dependency) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return edges
}
