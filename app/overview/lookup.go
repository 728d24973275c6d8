package overview

import (
	"context"
	"fmt"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/atlas"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/page"
)

// Impact is a page of the files that depend on one.
type Impact struct {
	Path       string
	Dependents []atlas.Dependent
	Notes      []string
	Page       page.Info
	Freshness  domain.Freshness
}

// Impact finds the files that import a file or use its symbols, to a depth.
func (s *Service) Impact(ctx context.Context, req FileRequest, depth int) (*Impact, error) {
	return withAtlas(ctx, s, req.Repo, func(r *repos.Lease, a *atlas.Atlas) (*Impact, error) {
		file, err := s.navigator.FindFile(ctx, r, req.Path, req.Window)
		if err != nil {
			return nil, err
		}
		if file.Language == "" {
			return nil, domain.Errorf(domain.Unavailable,
				"%s is in no language that jarvis parses, so what depends on it is not known; look for its name with searchCode", file.Path)
		}
		result := &Impact{Path: file.Path, Freshness: r.Freshness}
		result.Dependents, result.Page = page.Cut(a.Dependents(file.Path, depth), req.Window,
			func(k domain.Key, d *atlas.Dependent) domain.Key { return k.With(d.Path) })
		if result.Page.Total == 0 {
			result.Notes, err = unseenUsers(ctx, r, file)
			result.Notes = append(result.Notes, unparsed(a, file.Language)...)
		}
		return result, err
	})
}

// unseenUsers warns that a file which nothing imports may be used all the same.
func unseenUsers(ctx context.Context, r *repos.Lease, file domain.File) ([]string, error) {
	if convention.Of(file.Language).Names.Unread {
		return []string{"Uses are not read in " + file.Language + "; look for its names with searchCode."}, nil
	}
	g := r.Xrefs(ctx)
	whole, _ := g.Symbol(domain.SymbolID(file.Path))
	for i := 1; whole.Outline != nil && i < len(whole.Outline.Decls); i++ {
		if d := &whole.Outline.Decls[i]; !d.Flags.Has(facts.Exported) || whole.Outline.Decls[d.Parent].Kind > domain.KindModule {
			continue
		}
		s, _ := g.Symbol(whole.Outline.Symbol(facts.DeclID(i)))
		for _, site := range g.Users(&s) {
			if !site.Member && site.Path != file.Path {
				return []string{fmt.Sprintf("%s:%d possibly uses its %s with no import; findReferences lists such uses.", site.Path, site.Line, site.Name)}, g.Err()
			}
		}
	}
	return nil, g.Err()
}

// unparsed warns that an empty answer may be wrong, where files of a language, or of any for "", are broken.
func unparsed(a *atlas.Atlas, language string) []string {
	var broken []string
	for _, sheet := range a.Under(".") {
		if sheet.Problems > 0 && (language == "" || sheet.Language == language) {
			broken = append(broken, sheet.Path)
		}
	}
	if len(broken) == 0 {
		return nil
	}
	return []string{domain.SomeOf(broken, 1) + " could not be fully parsed."}
}

// Matches is a page of the symbols whose names hold a text.
type Matches struct {
	Text      string
	Matches   []atlas.Match
	Notes     []string
	Page      page.Info
	Freshness domain.Freshness
}

// Search finds symbols by a part of their name, in any case, the best match first.
func (s *Service) Search(ctx context.Context, repo, text string, window page.Window) (*Matches, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, domain.Errorf(domain.Invalid, "name is blank; give a part of a symbol's name")
	}
	return withAtlas(ctx, s, repo, func(r *repos.Lease, a *atlas.Atlas) (*Matches, error) {
		result := &Matches{Text: text, Freshness: r.Freshness}
		result.Matches, result.Page = page.Cut(a.Search(text), window, func(k domain.Key, m *atlas.Match) domain.Key { return k.With(m.Path).With(m.Name) })
		if result.Page.Total == 0 {
			result.Notes = unparsed(a, "")
		}
		result.Notes = append(result.Notes, r.Hidden().Notes()...)
		return result, nil
	})
}
