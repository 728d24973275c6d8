// Package explore gives, in one answer, the source that a query is about and what surrounds it.
//
// A query is a route or another key, a path, one symbol, several symbols or a question, tried in that
// order. Several words count as symbols only if each is written as code or an
// arrow joins them, since "session cookie" is more likely a question.
package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"jarvis/app/ask"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/tokenbudget"
	"jarvis/domain/xref"
)

// maxSymbols is the most symbols that one query can name.
const maxSymbols = 4

// Explorer holds the use case.
type Explorer struct {
	reader    repos.Reader
	overviews *overview.Service
	asker     *ask.Service
}

// New returns an Explorer.
func New(reader repos.Reader, overviews *overview.Service, asker *ask.Service) *Explorer {
	return &Explorer{reader: reader, overviews: overviews, asker: asker}
}

// Result is an answer before it is fitted to a budget.
type Result struct {
	Root      string
	Sections  []tokenbudget.Section
	Notes     []string
	Freshness domain.Freshness
}

// expedition is one query on one snapshot.
type expedition struct {
	*Explorer
	*Result
	ctx   context.Context
	room  int
	lease *repos.Lease
	graph *xref.Index
	lines map[string]*domain.Lines
	err   error // of the first read that failed outside the graph
}

// Explore answers a query. Room is the size in bytes that the answer will be fitted to.
func (x *Explorer) Explore(ctx context.Context, repo, query string, room int) (*Result, error) {
	return repos.With(ctx, x.reader, repo, func(lease *repos.Lease) (*Result, error) {
		e := &expedition{
			Explorer: x, Result: &Result{Root: lease.Repo.Root, Freshness: lease.Freshness},
			ctx: ctx, room: room, lease: lease, lines: map[string]*domain.Lines{},
			graph: lease.Xrefs(ctx),
		}
		e.answer(strings.TrimSpace(query))
		if e.fail(e.graph.Err()); e.err != nil {
			return nil, e.err
		}
		return e.Result, nil
	})
}

func (e *expedition) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *expedition) add(s tokenbudget.Section) {
	if len(s.Lines) > 0 {
		e.Sections = append(e.Sections, s)
	}
}

func (e *expedition) notef(format string, args ...any) {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
}

func (e *expedition) answer(query string) {
	m, _ := e.graph.Find(query) // a text that is no symbol is a question
	switch keys := xref.KeySymbols(e.graph.Application().Find(query)); {
	case m.Key && len(m.Symbols) == 0:
		e.missingRoute(query)
		return
	case m.Key:
		e.keys(append(m.Symbols, m.Passed...))
		return
	case len(keys) > 0 && keys[0].Key.Name == query && !keys[0].Key.IsRun(): // a constant often has the name of the variable that it reads
		e.keys(keys)
	}
	switch symbols, unknown := e.named(query); {
	case len(symbols) == 0:
		if unknown != "" {
			e.notef("No symbol or file is named %q; these are only the closest by their words.", domain.Clip(unknown, maxLine))
		}
		e.question(query)
	case len(symbols) > 1:
		e.between(symbols)
	case symbols[0].Key != nil:
		e.keys(symbols)
	case symbols[0].IsFile():
		e.file(&symbols[0])
	default:
		e.symbol(&symbols[0])
	}
}

// isCode reports whether a word could not be a plain one of a sentence.
func isCode(word string) bool {
	return strings.ContainsAny(word, "_./:#(") || word != strings.ToLower(word)
}

// named returns the symbols that a query names, or none if it is a question. Where
// it is written as names and one of them means nothing, that one is unknown.
func (e *expedition) named(query string) (symbols []xref.Symbol, unknown string) {
	words := strings.Fields(strings.NewReplacer("->", " -> ", "→", " -> ", ",", " ").Replace(query))
	joined := slices.Contains(words, "->")
	words = slices.DeleteFunc(words, func(word string) bool { return len(words) > 2 && (word == "->" || word == "and" || word == "to") })
	// A path may have spaces in it, and so may a SCIP symbol.
	whole, err := e.graph.Find(query)
	if err == nil && len(whole.Symbols) > 0 && (len(words) == 1 || whole.File != "" || whole.Symbols[0].IsFile() || strings.ContainsAny(query, `/\`)) {
		return e.best([]xref.Match{whole}), ""
	}
	if len(words) == 1 || whole.File != "" {
		return nil, query
	}
	if len(words) > maxSymbols || !joined && slices.ContainsFunc(words, func(word string) bool { return !isCode(word) }) {
		return nil, ""
	}
	matches := make([]xref.Match, len(words))
	for i, word := range words {
		if matches[i], err = e.graph.Find(word); err != nil || len(matches[i].Symbols) == 0 {
			return nil, word
		}
	}
	return e.best(matches), ""
}

// maxNamesakes is how many other meanings of a name a note lists.
const maxNamesakes = 6

// best takes the first meaning of each name, and tells of the others.
func (e *expedition) best(matches []xref.Match) []xref.Symbol {
	symbols := make([]xref.Symbol, len(matches))
	for i, m := range matches {
		symbols[i] = m.Symbols[0]
		var others []domain.SymbolID
		for _, other := range m.Symbols[1:] {
			others = append(others, other.ID)
		}
		if len(others) > 0 {
			e.notef("%s has %d meanings, and this is the most used. The others: %s.", symbols[i].Name, len(m.Symbols), domain.SomeOf(others, maxNamesakes))
		}
	}
	return symbols
}
