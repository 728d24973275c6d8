// Package overview answers from the map of a repository: its outline, one file's
// entry, the symbols that are named like a word, and the files that depend on a file.
//
// The rules are package atlas's. This package keeps one atlas for each repository,
// and after an edit redraws only the sheets whose files or links have changed.
package overview

import (
	"cmp"
	"context"

	"jarvis/app/navigate"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/atlas"
	"jarvis/ports"
)

// Service holds the use cases of the map. It is safe for concurrent use.
type Service struct {
	reader    repos.Reader
	navigator *navigate.Navigator
	summaries ports.Summaries
	drawn     repos.Derived[drawing]
}

// New returns a Service.
func New(reader repos.Reader, navigator *navigate.Navigator, summaries ports.Summaries) *Service {
	return &Service{reader: reader, navigator: navigator, summaries: summaries}
}

// drawing is an atlas with what each of its sheets was drawn from.
type drawing struct {
	atlas  *atlas.Atlas
	sheets repos.Digests[atlas.Sheet]
}

// Atlas returns the map of a reading's snapshot, which is made once and shared.
func (s *Service) Atlas(ctx context.Context, r *repos.Lease) (*atlas.Atlas, error) {
	d, err := s.drawn.Of(r, func(earlier *drawing) (*drawing, error) { return draw(ctx, r.Snapshot, earlier) })
	if err != nil {
		return nil, err
	}
	return d.atlas, nil
}

func draw(ctx context.Context, snapshot ports.Snapshot, earlier *drawing) (*drawing, error) {
	sheets, err := cmp.Or(earlier, &drawing{}).sheets.Next(ctx, snapshot, func(file domain.File) (*atlas.Sheet, error) { return sheetOf(snapshot, file) })
	if err != nil {
		return nil, err
	}
	return &drawing{atlas: atlas.New(sheets.All), sheets: sheets}, nil
}

func sheetOf(snapshot ports.Snapshot, file domain.File) (*atlas.Sheet, error) {
	outline, err := snapshot.Outline(file.Path)
	if err != nil || outline == nil || file.Language == "" {
		return &atlas.Sheet{File: file}, err
	}
	links, err := snapshot.Links(file.Path)
	return atlas.NewSheet(file, outline, links), err
}

// withAtlas runs a use case on the atlas of one snapshot.
func withAtlas[T any](ctx context.Context, s *Service, repo string, run func(*repos.Lease, *atlas.Atlas) (*T, error)) (*T, error) {
	return repos.With(ctx, s.reader, repo, func(r *repos.Lease) (*T, error) {
		a, err := s.Atlas(ctx, r)
		if err != nil {
			return nil, err
		}
		return run(r, a)
	})
}

// style adds, where they are shown, the summaries that a model wrote of these files.
func (s *Service) style(ctx context.Context, level int, omitInternal bool, sheets []*atlas.Sheet) (style atlas.Style, err error) {
	style = atlas.Style{Level: level, OmitInternal: omitInternal}
	if level >= atlas.LevelSummaries {
		style.Written, err = s.Written(ctx, sheets)
	}
	return style, err
}

// Written returns, by content, the summaries that a model wrote of these files.
func (s *Service) Written(ctx context.Context, sheets []*atlas.Sheet) (map[domain.Hash]string, error) {
	contents := make([]domain.Hash, len(sheets))
	for i, sheet := range sheets {
		contents[i] = sheet.Hash
	}
	return s.summaries.Summaries(ctx, contents)
}
