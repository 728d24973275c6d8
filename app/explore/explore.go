// Package explore gives, in one answer, the source that a query is about and what surrounds it.
//
// A query is a route or another key, a path, one symbol, several symbols, a text with places in it such
// as a stack trace, a literal, a message or a question, tried in that order. Several words count as symbols
// only if each is written as code or an arrow joins them, since "session cookie" is more likely a question.
package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"jarvis/app/ask"
	"jarvis/app/navigate"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/tokenbudget"
	"jarvis/domain/userinput"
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
	Root string
	// Missing says that what was asked for does not exist. It is the answer's first line.
	Missing   string
	Sections  []tokenbudget.Section
	Notes     []string
	Freshness domain.Freshness
}

// exploration is one query on one snapshot.
type exploration struct {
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
	if len(query) > ask.MaxQuery {
		return nil, ask.TooLong(query)
	}
	return repos.With(ctx, x.reader, repo, func(lease *repos.Lease) (*Result, error) {
		e := &exploration{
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

func (e *exploration) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *exploration) add(s tokenbudget.Section) {
	if len(s.Lines) > 0 {
		e.Sections = append(e.Sections, s)
	}
}

func (e *exploration) notef(format string, args ...any) {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
}

func (e *exploration) answer(query string) {
	m, _ := e.graph.Find(query) // a text that is no symbol is a question
	switch keys := xref.KeySymbols(e.graph.Application().Find(query)); {
	case m.Key && len(m.Symbols) == 0:
		if _, done := e.trace(query); !done { // a frame may be a URL
			e.missingRoute(query)
		}
		return
	case m.Key:
		e.keys(append(m.Symbols, m.Passed...))
		return
	case len(keys) > 0 && keys[0].Key.Name == query && !keys[0].Key.IsRun(): // a constant often has the name of the variable that it reads
		e.keys(keys)
	}
	switch symbols, unknown := e.named(query); {
	case len(symbols) == 0:
		if len(e.Sections) == 0 {
			e.unnamed(query, unknown)
		}
	case len(symbols) > 1 && len(e.Sections) == 0 && e.isLabel(query):
		e.Notes = nil // they are about the symbols
		e.messages(query)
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

// unnamed answers a query that names no symbol. Unknown is a word in it that was meant to.
func (e *exploration) unnamed(query, unknown string) {
	rest, done := e.trace(query)
	switch q, _ := userinput.Parse(unknown); {
	case done:
		if q.Form == userinput.Use && q.Name != "" && !strings.Contains(q.Name, ":") {
			e.Missing = noSuchName(unknown)
		}
	case unknown == "":
		if !e.messages(rest) {
			e.question(rest)
		}
	case unknown == query && !isCode(unknown):
		e.Missing = noSuchName(unknown) + " These are only the closest by their words."
		e.question(query)
	case unknown != query || !e.literal(query):
		e.missingName(unknown)
	}
}

func noSuchName(name string) string {
	return fmt.Sprintf("No symbol or file is named %q.", domain.Clip(name, maxLine))
}

// isLabel reports whether capitalised words, which could be symbols, are a text that users see, as "Access Token" may be.
func (e *exploration) isLabel(query string) bool {
	if strings.ContainsAny(query, ">→") || slices.ContainsFunc(strings.Fields(query), isCode) {
		return false
	}
	found := e.findMessages(query)
	return len(found) > 0 && found[0].Whole
}

// missingName says that nothing has a name, and lists the few that are spelled like it.
func (e *exploration) missingName(name string) {
	e.Missing = noSuchName(name)
	m, _ := e.graph.Find(name)
	like := navigate.Suggest(e.ctx, e.lease, e.graph, &m)
	if m.File == "" && xref.LooksLikePath(name) {
		like = e.graph.SuggestFiles(name, fewNames)
	}
	e.add(list("Similar names", like, 1, "search_symbol", signatureLine))
	e.Notes = append(e.Notes, e.lease.Hidden().Notes()...)
}

// isCode reports whether a word could not be a plain one of a sentence, even its first or its last.
func isCode(word string) bool {
	word = strings.TrimRight(word, ".:?")
	return strings.ContainsAny(word, "_./:#(") || len(word) > 1 && word[1:] != strings.ToLower(word[1:]) && word != strings.ToUpper(word)
}

// named returns the symbols that a query names, or none if it is a question. Where
// it is written as names and one of them means nothing, that one is unknown.
func (e *exploration) named(query string) (symbols []xref.Symbol, unknown string) {
	words := strings.Fields(strings.NewReplacer("->", " -> ", "→", " -> ", ",", " ").Replace(query))
	joined := slices.Contains(words, "->")
	words = slices.DeleteFunc(words, func(word string) bool { return len(words) > 2 && (word == "->" || word == "and" || word == "to") })
	// A path may have spaces in it, and so may a SCIP symbol.
	whole, err := e.graph.Find(query)
	switch {
	case err == nil && len(whole.Symbols) > 0 && (len(words) == 1 || whole.File != "" || whole.Symbols[0].IsFile() || strings.ContainsAny(query, `/\`)):
		if whole.Line == 0 || len(words) == 1 && e.declaresOrUses(query, &whole) {
			return e.best([]xref.Match{whole}), ""
		}
		return nil, ""
	case len(words) == 1 && len(strings.Fields(query)) == 1:
		return nil, query
	case len(words) > maxSymbols, len(words) == 0, strings.Contains(query, "\n"),
		!joined && slices.ContainsFunc(words, func(word string) bool { return !isCode(word) && word == strings.ToLower(word) }):
		return nil, ""
	}
	matches := make([]xref.Match, len(words))
	for i, word := range words {
		if matches[i], err = e.graph.Find(word); err == nil && len(matches[i].Symbols) > 0 {
			continue
		}
		if joined || !slices.ContainsFunc(words, func(word string) bool { return !isCode(word) }) {
			unknown = word
		}
		return nil, unknown
	}
	return e.best(matches), ""
}

// declaresOrUses reports whether path:line, with what follows it, means a symbol rather than a place. A
// compiler's column does not, and neither does a line of a function that also declares a field or a local.
func (e *exploration) declaresOrUses(query string, m *xref.Match) bool {
	q, _ := userinput.Parse(query) // Find has parsed it
	holder := e.around(place{path: m.File, line: m.Line})
	return q.Name != "" || q.Column == 0 && (holder.ID == m.Symbols[0].ID || !holder.Declaration().IsFunction())
}

// maxNamesakes is how many other meanings of a name a note lists.
const maxNamesakes = 6

// best takes the first meaning of each name, and tells of the others.
func (e *exploration) best(matches []xref.Match) []xref.Symbol {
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
