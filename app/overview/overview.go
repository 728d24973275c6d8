// Package overview answers from the map of a repository: its outline, one file's
// entry, the symbols that are named like a word, and the files that depend on a file.
//
// The rules are package repomap's.
package overview

import (
	"context"

	"jarvis/app/navigate"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/repomap"
	"jarvis/ports"
)

// Service holds the use cases of the map. It is safe for concurrent use.
type Service struct {
	reader    repos.Reader
	navigator *navigate.Navigator
	summaries ports.Summaries
}

// New returns a Service.
func New(reader repos.Reader, navigator *navigate.Navigator, summaries ports.Summaries) *Service {
	return &Service{reader: reader, navigator: navigator, summaries: summaries}
}

// Map returns the map of a lease's snapshot, which is made once and shared.
func (s *Service) Map(ctx context.Context, r *repos.Lease) (*repomap.Map, error) {
	return repos.Derive(ctx, r, func() (*repomap.Map, error) {
		g, err := r.Graph(ctx)
		if err != nil {
			return nil, err
		}
		return repomap.New(g), nil
	})
}

// withMap runs a use case on the map of one snapshot.
func withMap[T any](ctx context.Context, s *Service, repo string, run func(*repos.Lease, *repomap.Map) (*T, error)) (*T, error) {
	return repos.With(ctx, s.reader, repo, func(r *repos.Lease) (*T, error) {
		a, err := s.Map(ctx, r)
		if err != nil {
			return nil, err
		}
		return run(r, a)
	})
}

// style adds, where they are shown, the summaries that a model wrote of these files.
func (s *Service) style(ctx context.Context, level int, omitInternal bool, files []*codegraph.File) (style repomap.Style, err error) {
	style = repomap.Style{Level: level, OmitInternal: omitInternal}
	if level >= repomap.LevelSummaries {
		style.Written, err = s.Written(ctx, files)
	}
	return style, err
}

// Written returns, by content, the summaries that a model wrote of these files.
func (s *Service) Written(ctx context.Context, files []*codegraph.File) (map[domain.Hash]string, error) {
	contents := make([]domain.Hash, len(files))
	for i, f := range files {
		contents[i] = f.Hash
	}
	return s.summaries.Summaries(ctx, contents)
}
