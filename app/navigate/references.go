package navigate

import (
	"context"
	"fmt"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/page"
	"jarvis/domain/xref"
)

// Definitions is where a symbol is defined.
type Definitions struct {
	Answer
	Entries []Definition
}

// Definition is one of a symbol's definitions.
type Definition struct {
	Location
	// EndLine is the declaration's last line, from 1; 0 where its extent is not known.
	EndLine int
	// Symbol is set where the definition is only a candidate, and so not that of the answer's symbol.
	Symbol domain.SymbolID
}

// Definitions finds where a symbol is defined.
func (n *Navigator) Definitions(ctx context.Context, req Request) (*Definitions, error) {
	return about(ctx, n, req, func(v *lookup, s *xref.Symbol, answer Answer) (*Definitions, error) {
		result := &Definitions{Answer: answer}
		var sites []xref.Site
		sites, result.Page = page.Cut(v.graph.Definitions(s), req.Window, mixSite)
		for i := range sites {
			entry := Definition{Location: v.locate(&sites[i])}
			if extent := v.graph.Extent(&sites[i]); extent.End > 0 {
				last := xref.Site{Path: entry.Path, Ref: domain.Ref{Span: domain.Span{Start: extent.End - 1, End: extent.End - 1}}}
				entry.EndLine = new(v.locate(&last)).Line()
			}
			if s.Origin == xref.Unbound {
				entry.Symbol = sites[i].Target
			}
			result.Entries = append(result.Entries, entry)
		}
		if s.Origin == xref.Library {
			result.Notes = append(result.Notes, "It is defined outside this repository, by a library or the language; findReferences lists its uses here.")
		}
		return result, nil
	})
}

// References is where a symbol is defined and used.
type References struct {
	Answer
	Entries []Reference
	// Counts is of the whole list, by confidence.
	Counts   [domain.Exact + 1]int
	Mentions *Mentions
}

// Reference is one site of a symbol.
type Reference struct {
	Location
	Role  domain.Role
	Write bool // it assigns to a variable or a field
	// Through is the overridden or implemented method that the site names, if it does.
	Through domain.SymbolID
}

// References finds a symbol's definitions and uses, as far as they pass a filter.
func (n *Navigator) References(ctx context.Context, req Request, only Filter) (*References, error) {
	return about(ctx, n, req, func(v *lookup, s *xref.Symbol, answer Answer) (*References, error) {
		result := &References{Answer: answer}
		all := v.graph.References(s)
		total, used := len(all), slices.ContainsFunc(all, func(site xref.Site) bool { return site.Role != domain.RoleDefinition })
		result.Mentions = v.mentions(s, req, used)
		all, err := v.narrow(s, all, result.Mentions, only)
		if err != nil {
			return nil, err
		}
		if len(all) < total {
			result.Notes = append(result.Notes, fmt.Sprintf("The filter left out %d of %s.", total-len(all), domain.Count(total, "reference")))
		}
		for i := range all {
			result.Counts[all[i].Confidence]++
		}
		var sites []xref.Site
		sites, result.Page = page.Cut(all, req.Window, mixSite)
		for i := range sites {
			result.Entries = append(result.Entries, Reference{Location: v.locate(&sites[i]), Role: sites[i].Role, Write: v.writes(s, &sites[i]), Through: through(&sites[i])})
		}
		if !used {
			if calls := len(v.graph.Callers(s, 1).Edges); calls > 0 {
				result.Notes = append(result.Notes, fmt.Sprintf("Calls that do not spell its name reach it (%d); callHierarchy lists them.", calls))
			}
			result.Notes = append(result.Notes, v.unseenUses(s)...)
		}
		result.Notes = slices.Concat(result.Notes, KeyNotes(v.graph, s), v.HiddenNotes(used))
		return result, nil
	})
}

func through(site *xref.Site) domain.SymbolID {
	if site.Through {
		return site.Target
	}
	return ""
}

// unseenUses says how a symbol that no code names may be in use all the same.
func (l *lookup) unseenUses(s *xref.Symbol) []string {
	var notes []string
	d := s.Declaration()
	if overridden := l.graph.Overridden(s); len(overridden) > 0 {
		notes = append(notes, fmt.Sprintf("It implements or overrides %s, through which code outside this repository may call it.", domain.SomeOf(overridden, maxNamed)))
	} else if bases := l.graph.LibraryAncestors(s); len(bases) > 0 {
		notes = append(notes, fmt.Sprintf("Its type extends or implements %s, whose own code may call it.", domain.SomeOf(bases, maxNamed)))
	}
	if len(d.Decorators) > 0 && len(l.graph.Keys(s)) == 0 {
		notes = append(notes, fmt.Sprintf("It is marked with %s, so a framework may use it.", domain.SomeOf(d.Decorators, maxNamed)))
	}
	switch {
	case s.Origin == xref.Library:
		notes = append(notes, "No code here names it; what the library declares is not known, so check the spelling.")
	case d.Flags.Has(facts.Test):
		notes = append(notes, "The test runner calls it.")
	case s.IsRunByLanguage():
		notes = append(notes, "The language calls it without naming it.")
	case s.IsFile() && s.Outline != nil && s.Outline.Package != "":
		notes = append(notes, "Code in this language names packages and declarations, not files; ask for the folder or for a declaration.")
	}
	return notes
}
