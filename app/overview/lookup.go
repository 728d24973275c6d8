package overview

import (
	"context"
	"fmt"
	"path"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/domain/page"
	"jarvis/domain/repomap"
)

// Impact is a page of the files that depend on one.
type Impact struct {
	Path       string
	Dependents []repomap.Dependent
	// Possible are the further files that only possibly use it, the likeliest first.
	Possible  []string
	Notes     []string
	Page      page.Info
	Freshness domain.Freshness
}

// Impact finds the files that import a file or use its symbols, to a depth.
func (s *Service) Impact(ctx context.Context, req FileRequest, depth int) (*Impact, error) {
	return withMap(ctx, s, req.Repo, func(r *repos.Lease, a *repomap.Map) (*Impact, error) {
		file, err := s.navigator.FindFile(ctx, r, req.Path, req.Window)
		if err != nil {
			return nil, err
		}
		if file.Language == "" {
			return nil, domain.Errorf(domain.Unavailable,
				"%s is in no language that jarvis parses, so what depends on it is not known; look for its name with searchCode", file.Path)
		}
		result := &Impact{Path: file.Path, Freshness: r.Freshness}
		sure := a.Dependents(file.Path, depth)
		result.Possible = a.PossibleDependents(file.Path, sure)
		result.Dependents, result.Page = page.Cut(sure, req.Window,
			func(k domain.Key, d *repomap.Dependent) domain.Key { return k.With(d.Path) })
		if result.Page.Total == 0 {
			result.Notes = append(unseenUsers(a.Graph, a.File(file.Path)), unparsed(a, file.Language)...)
		}
		result.Notes = append(result.Notes, r.HiddenNotes(result.Page.Total > 0)...)
		return result, nil
	})
}

// unseenUsers warns that a file which nothing imports may be used all the same.
func unseenUsers(g *codegraph.Graph, file *codegraph.File) []string {
	if file.Conventions.Names.Unread {
		return []string{"Uses are not read in " + file.Language + "; look for its names with searchCode."}
	}
	name := "/" + path.Base(file.Path)
	for i := range g.Files {
		other := &g.Files[i]
		for _, m := range other.Mentions {
			if text := other.String(m.Text); m.Forms.Has(fragment.Path) && other != file && (text == name[1:] || strings.HasSuffix(text, name)) {
				return []string{fmt.Sprintf("%s:%d has %q, and may load it by that path.", other.Path, m.Line, text)}
			}
		}
	}
	return nil
}

// unparsed warns that an empty answer may be wrong, where files of a language, or of any for "", are broken.
func unparsed(a *repomap.Map, language string) []string {
	var broken []string
	for _, f := range a.Under(".") {
		if f.Problems > 0 && (language == "" || f.Language == language) {
			broken = append(broken, f.Path)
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
	Matches   []repomap.Match
	Notes     []string
	Page      page.Info
	Freshness domain.Freshness
}

// Search finds symbols by a part of their name, in any case, the best match first.
func (s *Service) Search(ctx context.Context, repo, text string, window page.Window) (*Matches, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, domain.Errorf(domain.Invalid, "name is blank; give a part of a symbol's name")
	}
	return withMap(ctx, s, repo, func(r *repos.Lease, a *repomap.Map) (*Matches, error) {
		result := &Matches{Text: text, Freshness: r.Freshness}
		result.Matches, result.Page = page.Cut(a.Search(text), window, func(k domain.Key, m *repomap.Match) domain.Key { return k.With(m.Path).With(m.Name) })
		if result.Page.Total == 0 {
			result.Notes = unparsed(a, "")
		}
		result.Notes = append(result.Notes, r.Hidden().Notes()...)
		return result, nil
	})
}
