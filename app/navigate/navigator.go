// Package navigate answers where a symbol is defined, who uses it, what it calls
// and what it is related to.
//
// The rules are package xref's. This package leases the snapshot, turns a text
// that means no symbol or several into an error that says what to ask instead,
// reads source text for just the page that is returned, and adds what an empty or
// short list needs in order not to mislead.
package navigate

import (
	"context"
	"errors"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/xref"
)

// Navigator holds the navigation use cases. It is safe for concurrent use.
type Navigator struct {
	reader repos.Reader
}

// New returns a Navigator.
func New(reader repos.Reader) *Navigator {
	return &Navigator{reader: reader}
}

// Request asks about one symbol.
type Request struct {
	Repo   string
	Symbol string
	Window page.Window
}

// Answer is what every answer about a symbol has.
type Answer struct {
	Asked     string
	Symbol    Symbol
	Notes     []string
	Page      page.Info
	Freshness domain.Freshness
}

// lookup is one request's use of one snapshot.
type lookup struct {
	*Navigator
	*repos.Lease
	ctx   context.Context
	graph *xref.Index
	err   error // of the first read that failed outside the graph
}

// withLookup runs a use case on one snapshot.
func withLookup[T any](ctx context.Context, n *Navigator, repo string, run func(*lookup) (*T, error)) (*T, error) {
	return repos.With(ctx, n.reader, repo, func(lease *repos.Lease) (*T, error) { return lookUpOnce(ctx, n, lease, run) })
}

// lookUpOnce runs a use case once. If a read has failed meanwhile, that failure replaces the result.
func lookUpOnce[T any](ctx context.Context, n *Navigator, lease *repos.Lease, run func(*lookup) (*T, error)) (result *T, err error) {
	v := &lookup{Navigator: n, Lease: lease, ctx: ctx, graph: lease.Xrefs(ctx)}
	result, err = run(v)
	if failed := errors.Join(v.graph.Err(), v.err); failed != nil {
		return nil, failed
	}
	return result, err
}

// about runs a use case on the one symbol that a request means.
func about[T any](ctx context.Context, n *Navigator, req Request, run func(*lookup, *xref.Symbol, Answer) (*T, error)) (*T, error) {
	return withLookup(ctx, n, req.Repo, func(v *lookup) (*T, error) {
		s, notes, err := v.find(req)
		if err != nil {
			return nil, err
		}
		return run(v, s, Answer{Asked: req.Symbol, Symbol: describe(s), Notes: notes, Freshness: v.Freshness})
	})
}

func (l *lookup) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *lookup) suggest(m *xref.Match) []xref.Symbol { return Suggest(l.ctx, l.Lease, l.graph, m) }

// Suggest returns the symbols that are like a name that matched nothing.
func Suggest(ctx context.Context, lease *repos.Lease, g *xref.Index, m *xref.Match) []xref.Symbol {
	vocabulary, err := repos.Update(ctx, lease, func(earlier *xref.Vocabulary) (*xref.Vocabulary, error) {
		made := g.Vocabulary(earlier)
		return made, g.Err()
	})
	if err != nil {
		return nil // the look-up fails with the graph's error
	}
	return g.Suggest(vocabulary, m, maxSuggestions)
}
