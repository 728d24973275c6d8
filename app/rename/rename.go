// Package rename answers how a symbol can be given another name. It changes no file.
package rename

import (
	"cmp"
	"context"

	"jarvis/app/index"
	"jarvis/app/navigate"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/rename"
	"jarvis/ports"
)

// Renamer is the use case.
type Renamer struct {
	reader    repos.Reader
	navigator *navigate.Navigator
	syntax    ports.Syntax
}

// New returns a Renamer.
func New(reader repos.Reader, navigator *navigate.Navigator, syntax ports.Syntax) *Renamer {
	return &Renamer{reader: reader, navigator: navigator, syntax: syntax}
}

// Proposal is a rename in one repository.
type Proposal struct {
	*rename.Result
	Root string
	// Hidden is the code that the snapshot lacks, which may use the symbol.
	Hidden domain.Hidden
}

// Propose works out the rename of the symbol that a request means.
func (n *Renamer) Propose(ctx context.Context, req navigate.Request, name string) (*Proposal, error) {
	return repos.With(ctx, n.reader, req.Repo, func(r *repos.Lease) (*Proposal, error) {
		xrefs := r.Xrefs(ctx)
		match, err := xrefs.Find(req.Symbol)
		if err = cmp.Or(xrefs.Err(), err); err != nil {
			return nil, err
		}
		if len(match.Symbols) != 1 {
			_, err = n.navigator.Definitions(ctx, req) // which explains it, with candidates
			return nil, cmp.Or(err, domain.Errorf(domain.Unavailable, "the checkout changed meanwhile; try again"))
		}
		result, err := rename.Plan(ctx, rename.Repository{
			World: r.Snapshot, Resolver: r.Resolver, Xrefs: xrefs, Extract: n.syntax.Extract, Rules: n.syntax.Rules(),
			Each: func(count int, do func(int) error) error { return index.Each(ctx, count, do) },
		}, &match.Symbols[0], name)
		if err != nil {
			return nil, err
		}
		return &Proposal{Result: result, Root: r.Repo.Root, Hidden: r.HiddenOrExcluded()}, nil
	})
}
