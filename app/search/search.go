// Package search finds lines of text in one repository or in all of them.
//
// Each layer of a snapshot is searched by itself, and the files that a newer
// layer hides are dropped. The order of hits follows from the files alone, so an
// answer does not depend on the edits that led to the snapshot. Every match is
// counted, but text is read only for the page that is asked for.
//
// The hits of a team's search server, if there is one, follow the local ones.
package search

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/ports"
)

// Everywhere is the Repo of a request for all repositories that have an index.
const Everywhere = "*"

// The bounds of a request.
const (
	MaxContext = 50
	maxQuery   = 8 << 10
	timeLimit  = 10 * time.Second
)

// Request is a search, and the part of its hits that is wanted.
type Request struct {
	Repo    string
	Also    []string // more repositories to search
	Query   string
	Literal bool // the query is plain text, and its case counts
	Context int  // lines before and after each hit
	Offset  int
	Limit   int // 0 is no limit
}

// Hit is one matching line.
type Hit struct {
	Repo, Path    string
	Line          int    // from 1
	Text          string // clipped around the match if it is long
	Before, After []string
	Remote        bool // it is from the team's server, and Repo is the name that it has there
}

// Result is a page of hits, with the totals of the whole search.
type Result struct {
	Hits         []Hit
	Total, Files int
	// Several is set when more than one repository was asked for.
	Several bool
	// LowerBound is set when some text was not searched. A note says which.
	LowerBound bool
	Notes      []string

	IndexedAt    time.Time // of the oldest snapshot
	Generation   int64     // summed over the snapshots, so that it moves when any does
	Stale        bool
	PendingFiles int
}

// Service searches code.
type Service struct {
	reader    repos.Reader
	text      ports.TextSearcher
	timeLimit time.Duration

	remote    ports.RemoteSearcher // nil unless WithRemote was called
	workspace ports.Workspace
}

// New returns a Service.
func New(reader repos.Reader, text ports.TextSearcher) *Service {
	return &Service{reader: reader, text: text, timeLimit: timeLimit}
}

// Code runs a search, and a second if the first meets damage: opening the repository again rebuilds its index.
func (s *Service) Code(ctx context.Context, r Request) (*Result, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	result, err := s.once(ctx, r)
	if domain.CodeOf(err) == domain.NotIndexed {
		return s.once(ctx, r)
	}
	return result, err
}

func (s *Service) once(ctx context.Context, r Request) (*Result, error) {
	if r.Repo == "" && !r.Literal && repoFilter.MatchString(r.Query) {
		r.Repo = Everywhere
	}
	result := &Result{Several: r.Repo == Everywhere || len(r.Also) > 0}
	scope, err := s.open(ctx, r, result)
	defer scope.close()
	remote, only := s.asksRemote(r.Repo, err)
	switch {
	case err != nil && !remote:
		return nil, err
	case err != nil:
		result.Notes = append(result.Notes, fmt.Sprintf("only the remote was asked (%v)", err))
	}
	limited, cancel := context.WithTimeout(ctx, s.timeLimit)
	defer cancel()
	found, err := s.find(limited, scope, r)
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, err := range found.passedOver {
		result.incomplete("%v", err)
	}
	if found.cut {
		result.incomplete("the search was stopped after %v, so there may be more hits; narrow it with file: or a longer pattern", s.timeLimit)
	}
	result.Notes = append(result.Notes, found.notes...)
	result.Total, result.Files = found.lines, found.files
	if result.Hits, err = page(found.sorted(), r); err != nil {
		return result, err
	}
	if scope.describe(result, r.Query); !remote {
		return result, nil
	}
	return result, s.addRemote(ctx, r, only, scope, found.literal, result)
}

func (r *Request) check() error {
	switch {
	case r.Query == "" || !r.Literal && strings.TrimSpace(r.Query) == "":
		return domain.Errorf(domain.Invalid, "the query is empty: give a word or a regular expression to search for")
	case len(r.Query) > maxQuery:
		return domain.Errorf(domain.Invalid, "the query has %d bytes, and %d is the most: search for a part of it", len(r.Query), maxQuery)
	case r.Context < 0 || r.Context > MaxContext:
		return domain.Errorf(domain.Invalid, "context is %d: give a number of lines from 0 to %d", r.Context, MaxContext)
	case r.Offset < 0 || r.Limit < 0:
		return domain.Errorf(domain.Invalid, "the page starts or ends before the first hit: give a positive limit, and a cursor from an answer")
	}
	return nil
}

func (r *Result) incomplete(format string, args ...any) {
	r.LowerBound = true
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// repoFilter matches a query that chooses among repositories by itself.
var repoFilter = regexp.MustCompile(`(^|[\s(])-?(r|repo):[^\s:]`)

// open leases the snapshots to search. Among many, one that cannot be read is named and passed over.
func (s *Service) open(ctx context.Context, r Request, result *Result) (scope, error) {
	if r.Repo != Everywhere {
		lease, err := s.reader.Read(ctx, r.Repo)
		if err == nil {
			leases := append(scope{lease}, s.openEach(ctx, r.Also, result)...)
			if more := s.reader.Count(ctx) - len(leases); r.Repo == "" && more > 0 {
				result.Notes = append(result.Notes, fmt.Sprintf(`on this machine only %s was searched; repo "*" adds the %d more that jarvis knows`, leases.slugs(), more))
			}
			return leases, nil
		}
		if !errors.Is(err, repos.ErrNoCheckout) {
			return nil, err
		}
	}
	all, err := s.reader.All(ctx)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, domain.Errorf(domain.NotIndexed, "no repository is indexed: pass the path of a checkout as repo, or run `jarvis index` in one")
	}
	var slugs []string
	for _, repo := range all {
		slugs = append(slugs, repo.Slug)
	}
	result.Several = result.Several || len(all) > 1
	return s.openEach(ctx, slugs, result), nil
}

func (s *Service) openEach(ctx context.Context, names []string, result *Result) (leases scope) {
	for _, name := range names {
		if lease, err := s.reader.Read(ctx, name); err != nil {
			result.incomplete("%s was not searched: %v", name, err)
		} else {
			leases = append(leases, lease)
		}
	}
	return leases
}

// find reads the query as Zoekt's syntax if it can, and as plain text if that
// fails or finds nothing: code such as "items[0]" is a valid pattern that does not match itself.
func (s *Service) find(ctx context.Context, scope scope, r Request) (*findings, error) {
	if r.Literal {
		return s.findText(ctx, scope, r.Query)
	}
	query, flaw := s.text.Parse(r.Query)
	if flaw != nil {
		found, err := s.findText(ctx, scope, r.Query)
		if err == nil {
			found.note("searched as plain text, since the query does not parse: %v", flaw)
		}
		return found, err
	}
	found, err := scope.search(ctx, query)
	if err != nil {
		return nil, err
	}
	if found.lines == 0 && !found.cut && !plainWord.MatchString(r.Query) {
		if text, err := s.findText(ctx, scope, r.Query); err == nil && text.lines > 0 {
			text.note("searched as plain text, since nothing matches the query as a pattern")
			return text, nil
		}
	}
	switch {
	case query.Terms() == 0 && found.lines > 0:
		found.note("the query only picks files, so each hit is a file's first line")
	case query.Terms() > 1 && found.scattered && !strings.Contains(r.Query, " or "):
		found.note("each word is a pattern of its own, and lines that match more of them come first; for a phrase, quote it or set literal")
	}
	return found, nil
}

var plainWord = regexp.MustCompile(`^\w+$`)

func (s *Service) findText(ctx context.Context, scope scope, text string) (*findings, error) {
	query, err := s.text.Literal(text)
	if err != nil {
		return nil, err
	}
	found, err := scope.search(ctx, query)
	if err == nil {
		found.literal = true
	}
	return found, err
}
