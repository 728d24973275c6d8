// Package export gives a repository's whole graph.
package export

import (
	"context"

	"jarvis/app/repos"
	"jarvis/domain/codegraph"
)

// Graph returns the graph of one snapshot of a repository, with or without the edges that are only possible.
func Graph(ctx context.Context, reader repos.Reader, repo string, possible bool) (*codegraph.Export, error) {
	return repos.With(ctx, reader, repo, func(lease *repos.Lease) (*codegraph.Export, error) {
		g, err := lease.Graph(ctx)
		if err != nil {
			return nil, err
		}
		return g.Export(ctx, lease.Resolver, possible)
	})
}
