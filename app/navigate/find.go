package navigate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/userinput"
	"jarvis/domain/xref"
)

const (
	maxSuggestions = 5
	// maxNamed is how many files or symbols a message names.
	maxNamed = 3
)

// Candidate is a symbol to ask about instead.
type Candidate struct {
	Symbol   Symbol
	Location *Location // nil for a library's symbol
}

// Unmatched is in the chain of the error for a text that does not mean one symbol.
type Unmatched struct {
	Message string
	// Candidates is a page of what an ambiguous text means.
	Candidates []Candidate
	Page       page.Info
	// Suggestions are like a text that means nothing. None of them is a match.
	Suggestions []Candidate
}

func (u *Unmatched) Error() string { return u.Message }

// find returns the symbol that a request means, and what the asker should know of the choice.
func (l *lookup) find(req Request) (*xref.Symbol, []string, error) {
	m, err := l.graph.Find(req.Symbol)
	switch {
	case err != nil:
		return nil, nil, err
	case len(m.Symbols) == 0:
		return nil, nil, l.missing(strings.TrimSpace(req.Symbol), &m)
	case len(m.Symbols) > 1:
		return nil, nil, l.ambiguous(req.Symbol, m.Symbols, req.Window)
	}
	s := &m.Symbols[0]
	if s.IsFile() && !l.understood(string(s.ID)) {
		return nil, nil, unavailable(string(s.ID))
	}
	var notes []string
	if len(m.Passed) > 0 {
		ids := make([]string, len(m.Passed))
		for i := range m.Passed {
			ids[i] = m.Passed[i].ID.Shown()
		}
		notes = append(notes, fmt.Sprintf("Not included, though also of this name: %s.", domain.SomeOf(slices.Compact(ids), maxNamed)))
	}
	if m.Indirect {
		notes = append(notes, fmt.Sprintf("That name is inherited or re-exported; the answer is for %s, however it is reached.", s.QualifiedName()))
	}
	if s.Origin == xref.Unbound {
		notes = append(notes, "It is not known what this use refers to; entries are matched by name only.")
	}
	return s, notes, nil
}

func (l *lookup) understood(name string) bool {
	file, _ := l.Snapshot.File(name)
	return file.Language != "" || file.Compiled
}

func unavailable(file string) error {
	return domain.Errorf(domain.Unavailable, "%s is in no language that jarvis parses, and has no compiler data; "+
		"use searchCode, or import a SCIP index with `jarvis index --scip-file`", file)
}

func (l *lookup) ambiguous(text string, symbols []xref.Symbol, window page.Window) error {
	shown, info := page.Cut(symbols, window, func(k domain.Key, s *xref.Symbol) domain.Key { return k.With(string(s.ID)) })
	return &domain.Error{Code: domain.Ambiguous, Err: &Unmatched{
		Message:    fmt.Sprintf("%s has %d meanings; ask again with the symbol of one candidate", quoted(text), len(symbols)),
		Candidates: l.candidates(shown), Page: info,
	}}
}

func (l *lookup) candidates(symbols []xref.Symbol) []Candidate {
	candidates := make([]Candidate, len(symbols))
	for i := range symbols {
		candidates[i].Symbol = describe(&symbols[i])
		switch sites := l.graph.Definitions(&symbols[i]); {
		case symbols[i].Origin == xref.Unbound:
		case len(sites) > 0:
			candidates[i].Location = new(l.locate(&sites[0]))
		case symbols[i].IsFile():
			candidates[i].Location = new(l.locate(&xref.Site{Path: string(symbols[i].ID), Ref: domain.Ref{Confidence: domain.Resolved}}))
		}
	}
	return candidates
}

// missing explains why a text means nothing.
func (l *lookup) missing(text string, m *xref.Match) error {
	q, _ := userinput.Parse(text) // Find has parsed it
	switch {
	case m.Key:
		return l.missingRoute(text)
	case m.File != "" && !l.understood(m.File):
		return unavailable(m.File)
	case m.Line > 0:
		return l.notFound(domain.NotFound, l.emptyLine(q, m), l.graph.Around(m.File, m.Line))
	case m.File != "":
		message := fmt.Sprintf("%s declares nothing named %s; documentSymbols lists what it does declare", m.File, quoted(m.Dotted))
		return l.notFound(domain.NotFound, message, l.suggest(m))
	case q.Line > 0 || strings.ContainsAny(q.Path, `./\`):
		return l.missingFile(q.Path)
	case q.Form == userinput.Name && xref.LooksLikePath(text):
		return l.missingFile(text)
	}
	code, message := l.unknownName(text, userinput.Last(m.Dotted))
	return l.notFound(code, message, l.suggest(m))
}

func (l *lookup) emptyLine(q userinput.Symbol, m *xref.Match) string {
	switch lines := domain.NewLines(l.text(m.File)).Count(); {
	case m.Line > lines:
		return fmt.Sprintf("%s ends at line %d; give a line within it", m.File, lines)
	case q.Form == userinput.Line:
		return fmt.Sprintf("nothing is declared on line %d of %s; for what a name there refers to, ask for %s:%d:name", m.Line, m.File, m.File, m.Line)
	}
	return fmt.Sprintf("%s is no use of a symbol (parameters and local variables are not indexed); check the line and the name", quoted(q.Text))
}

// unknownName says where a name that nothing declares does occur.
func (l *lookup) unknownName(text, name string) (domain.Code, string) {
	message := fmt.Sprintf("no symbol %s in %s", quoted(text), l.Repo.Root)
	if len(l.Snapshot.Files()) == 0 {
		return domain.NotFound, fmt.Sprintf("no symbol %s, since %s", quoted(text), repos.WhyEmpty(l.Repo))
	}
	if len(l.graph.Named(name)) > 0 {
		return domain.NotFound, message + "; the last name is declared, but not under that qualifier, so ask again with the symbol of a suggestion"
	}
	mentions := l.graph.MentionsOf(&xref.Symbol{Name: name, Origin: xref.Unbound})
	gaps := mentions.Gaps
	if foreign := slices.DeleteFunc(slices.Clone(gaps), l.understood); len(foreign) > 0 {
		return domain.Unavailable, fmt.Sprintf("%s that jarvis can see, but the name is in %s, in a language that it does not parse; "+
			"use searchCode, or import a SCIP index with `jarvis index --scip-file`", message, domain.SomeOf(foreign, maxNamed))
	}
	if len(gaps) > 0 {
		message += fmt.Sprintf("; the name is in %s, which could not be fully parsed", domain.SomeOf(gaps, maxNamed))
	} else if len(mentions.Likeliest) > 0 {
		first := &mentions.Likeliest[0]
		message += fmt.Sprintf("; the name is mentioned, as at %s:%d (%s)", first.Path, first.Line, first.Kind)
	}
	if hidden := l.Hidden(); len(hidden) > 0 {
		message += "; it may be in code that could not be read: " + hidden.String()
	}
	if uses := l.graph.UnboundUses(name); len(uses) > 0 && text == name {
		message += fmt.Sprintf("; it is used without a known declaration: ask for %s:%d:%s to list those uses", uses[0].Path, uses[0].Line, name)
	}
	return domain.NotFound, message + "; names match exactly, so check the spelling or try searchCode"
}

func (l *lookup) missingFile(typed string) error {
	message := fmt.Sprintf("no file %s in the index of %s; check the path, or ask `jarvis doctor PATH` why it is left out", quoted(typed), l.Repo.Root)
	relative, _ := l.Relative(typed)
	for _, skip := range l.Snapshot.Publication().Skipped {
		switch {
		case skip.IsByRule(), !domain.Within(relative, strings.TrimSuffix(skip.Path, "/")):
		case skip.Reason == domain.SkipWorktree || skip.Reason == domain.SkipIgnoredClone:
			return domain.Errorf(domain.Unavailable, "%s is a checkout of its own; ask again with repo %q", skip.Path, path.Join(l.Repo.Root, skip.Path))
		default:
			return domain.Errorf(domain.Unavailable, "%s is left out of the index (%s); read the file itself", skip.Path, skip.Reason)
		}
	}
	return l.notFound(domain.NotFound, message, l.graph.SuggestFiles(typed, maxSuggestions))
}

func (l *lookup) notFound(code domain.Code, message string, like []xref.Symbol) error {
	if l.Freshness.State == domain.Stale {
		message += fmt.Sprintf(" (the index is stale: %d changed files are not in it yet)", l.Freshness.PendingFiles)
	}
	return &domain.Error{Code: code, Err: &Unmatched{Message: message, Suggestions: l.candidates(like[:min(len(like), maxSuggestions)])}}
}

func quoted(text string) string { return fmt.Sprintf("%q", domain.Clip(text, maxLineBytes)) }
