package navigate

import (
	"context"
	"fmt"

	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/xref"
)

// Outline is what one file declares, in source order.
type Outline struct {
	Path      string
	Entries   []Declaration
	Notes     []string
	Page      page.Info
	Freshness domain.Freshness
}

// Declaration is one entry of an Outline.
type Declaration struct {
	Symbol           Symbol
	Range, NameRange domain.Range
	Parent           domain.SymbolID // empty at the top level
	// Nesting counts the declarations around it in the file.
	Nesting int
}

// Outline lists the symbols of the file that a path means.
func (n *Navigator) Outline(ctx context.Context, repo, path string, window page.Window) (*Outline, error) {
	return withLookup(ctx, n, repo, func(v *lookup) (*Outline, error) {
		file, err := v.findFile(path, window)
		if err != nil {
			return nil, err
		}
		result := &Outline{Path: string(file.ID), Freshness: v.Freshness}
		all := v.graph.Declarations(result.Path)
		var shown []xref.Declaration
		shown, result.Page = page.Cut(all, window, func(k domain.Key, d *xref.Declaration) domain.Key { return k.With(string(d.Symbol.ID)) })
		lines := domain.NewLines(v.text(result.Path))
		for i := range shown {
			d := &shown[i]
			result.Entries = append(result.Entries, Declaration{
				Symbol: describe(&d.Symbol), Range: lines.Range(d.Span), NameRange: lines.Range(d.NameSpan),
				Parent: v.graph.Parent(&d.Symbol), Nesting: d.Symbol.Nesting(),
			})
		}
		if line := file.ProblemLine(); line > 0 {
			result.Notes = append(result.Notes, fmt.Sprintf("The file could not be fully parsed (first at line %d), so symbols may be missing.", line))
		}
		result.Notes = append(result.Notes, v.Hidden().Of(result.Path).Notes()...)
		return result, nil
	})
}

// findFile returns the one file that a path as typed means, if there is anything to know of its symbols.
func (l *lookup) findFile(typed string, window page.Window) (*xref.Symbol, error) {
	file, err := l.oneFile(typed, window)
	if err == nil && !l.understood(string(file.ID)) {
		return nil, unavailable(string(file.ID))
	}
	return file, err
}

func (l *lookup) oneFile(typed string, window page.Window) (*xref.Symbol, error) {
	paths, err := l.graph.Files(typed)
	switch files := l.graph.FileSymbols(paths); {
	case err != nil:
		return nil, err
	case len(files) == 0:
		return nil, l.missingFile(typed)
	case len(files) > 1:
		return nil, l.ambiguous(typed, files, window)
	default:
		return &files[0], nil
	}
}
