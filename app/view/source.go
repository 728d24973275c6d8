package view

import (
	"context"

	"jarvis/app/repos"
	"jarvis/domain"
)

// maxSourceLine bounds a line of source, in bytes.
const maxSourceLine = 500

// Source is a run of a file's lines.
type Source struct {
	Lines []string
	Total int // in the file
}

// Source returns up to count lines of an indexed file, from the line first, which counts from 1.
func (v *Viewer) Source(ctx context.Context, repo Choice, file string, first, count int) (*Source, error) {
	return withLease(ctx, v, repo, func(r *repos.Lease) (*Source, error) {
		if _, indexed := r.Snapshot.File(file); !indexed {
			return nil, domain.Errorf(domain.NotFound, "%q is no indexed file of %s: give a path from its root", domain.Clip(file, 200), r.Repo.Slug)
		}
		text, err := r.Snapshot.Text(file)
		lines := domain.NewLines(text)
		s := &Source{Lines: []string{}, Total: lines.Count()}
		for i := first - 1; i < s.Total && len(s.Lines) < count; i++ {
			s.Lines = append(s.Lines, domain.Clip(string(lines.Text(i)), maxSourceLine))
		}
		return s, err
	})
}
