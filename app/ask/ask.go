// Package ask finds the code that answers a question in plain words.
//
// The ranking is package relevance's. This package leases the snapshot, keeps
// the files that it has cut into chunks and their vectors, and reads text for just the page that is returned.
package ask

import (
	"context"
	"fmt"
	"strings"

	"jarvis/app/index"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/relevance"
)

const (
	// MaxQuery is the longest query, in bytes.
	MaxQuery = 64 << 10
	// maxContent bounds the source that a result shows, in bytes and so in characters.
	maxContent = 500
	// shortlist is how many files are read for one question.
	shortlist = 60
)

// Service answers questions.
type Service struct {
	repos     repos.Reader
	overviews *overview.Service
	indexer   *index.Indexer
	documents documents
}

// New returns a Service.
func New(reader repos.Reader, overviews *overview.Service, indexer *index.Indexer) *Service {
	return &Service{repos: reader, overviews: overviews, indexer: indexer}
}

// Request is one question.
type Request struct {
	Repo, Query string
	Window      page.Window
}

// Result is a page of what was found.
type Result struct {
	Repo, Query string
	Found       []Found
	Page        page.Info
	Notes       []string
	Freshness   domain.Freshness
}

// Found is a match with the start of its source.
type Found struct {
	relevance.Match
	Content string
}

// Search answers a question from a fresh snapshot.
func (s *Service) Search(ctx context.Context, req Request) (*Result, error) {
	return repos.With(ctx, s.repos, req.Repo, func(lease *repos.Lease) (*Result, error) { return s.search(ctx, lease, req) })
}

func (s *Service) search(ctx context.Context, lease *repos.Lease, req Request) (*Result, error) {
	ranking, err := s.Rank(ctx, lease, req.Query)
	if err != nil {
		return nil, err
	}
	result := &Result{Repo: lease.Repo.Slug, Query: req.Query, Notes: ranking.Notes, Freshness: lease.Freshness}
	shown, info := page.Cut(ranking.Matches, req.Window, func(k domain.Key, m *relevance.Match) domain.Key {
		return k.With(string(m.Symbol))
	})
	result.Page, result.Page.AtLeast = info, ranking.Partial
	for _, m := range shown {
		text, err := lease.Snapshot.Text(m.Path)
		if err != nil {
			return nil, err
		}
		source := text[m.Span.Start:min(m.Span.End, m.Span.Start+2*maxContent)]
		result.Found = append(result.Found, Found{m, domain.Clip(strings.ReplaceAll(string(source), "\r\n", "\n"), maxContent)})
	}
	return result, nil
}

// Ranking is every match in the files that were read.
type Ranking struct {
	Question *relevance.Question
	Matches  []relevance.Match
	// Partial is set when further files hold some word of the question, but were not likely enough to be read.
	Partial bool
	Notes   []string
}

// TooLong is the error for a query of more than MaxQuery bytes.
func TooLong(query string) error {
	return domain.Errorf(domain.Invalid, "the query has %d bytes; keep it within %d", len(query), MaxQuery)
}

// Rank ranks the chunks of a snapshot for a question.
func (s *Service) Rank(ctx context.Context, lease *repos.Lease, query string) (*Ranking, error) {
	if len(query) > MaxQuery {
		return nil, TooLong(query)
	}
	question := relevance.Read(query)
	if question.Empty() {
		return nil, domain.Errorf(domain.Invalid, "the query has no word in it; describe the code, or use searchCode for symbols and numbers")
	}
	warning, err := s.compare(ctx, lease, question)
	if err != nil {
		return nil, err
	}
	files, holding, err := question.Shortlist(lease.Snapshot, shortlist)
	if err != nil {
		return nil, err
	}
	read := make([]*relevance.Document, len(files))
	for i, file := range files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if read[i], err = s.documents.of(lease.Snapshot, file); err != nil {
			return nil, err
		}
	}
	central, err := s.overviews.Map(ctx, lease)
	if err != nil {
		return nil, err
	}
	ranking := &Ranking{Question: question, Matches: question.Rank(read, central), Partial: holding > shortlist}
	if err := s.addHandlers(lease, central.Application, query, ranking); err != nil {
		return nil, err
	}
	if warning != "" {
		ranking.Notes = append(ranking.Notes, warning)
	}
	if question.Dropped > 0 {
		ranking.Notes = append(ranking.Notes, fmt.Sprintf("The %d least telling words of the query were not searched for.", question.Dropped))
	}
	if len(ranking.Matches) == 0 {
		ranking.Notes = append(ranking.Notes, "No file holds any word of the query; try the words that the code would use.")
	} else if holding == 0 {
		ranking.Notes = append(ranking.Notes, "No file holds any word of the query; these are only the closest in meaning.")
	}
	ranking.Notes = append(ranking.Notes, lease.Hidden().Notes()...)
	return ranking, nil
}
