package xref

import (
	"cmp"
	"path"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// Gap is a file whose uses may be missing from the graph: a part of it could not
// be parsed, or it is source code of which neither we nor a compiler know anything.
type Gap struct {
	Path       string
	dir, reach string
}

// Gaps returns the gaps among files, in their order.
func Gaps(files []domain.File) []Gap {
	var gaps []Gap
	for i := range files {
		switch f := &files[i]; {
		case f.Language != "" && f.Problems > 0:
			gaps = append(gaps, Gap{Path: f.Path, reach: reachOf(f.Language)})
		case f.Language == "" && !f.Compiled:
			if reach := convention.Reach(f.Path); reach != "" {
				gaps = append(gaps, Gap{Path: f.Path, dir: path.Dir(f.Path), reach: reach})
			}
		}
	}
	return gaps
}

func reachOf(language string) string { return cmp.Or(convention.Of(language).Family, language) }

// CouldUse returns the gaps whose code could name a symbol. With no symbol it returns them all.
func CouldUse(gaps []Gap, s *Symbol) []string {
	could := func(*Gap) bool { return true }
	switch {
	case s == nil || s.Origin == Compiled:
	case s.Outline == nil:
		could = func(gap *Gap) bool { return gap.reach != convention.Native && gap.reach != convention.Nobody }
	case s.Declaration().Flags.Has(facts.Local) && !isMember(s.Outline, s.Decl):
		could = func(gap *Gap) bool { return gap.Path == s.Outline.Path }
	default:
		dir, reach := path.Dir(s.Outline.Path), reachOf(s.Outline.Language)
		native := convention.Reach(s.Outline.Path) == convention.Native
		could = func(gap *Gap) bool {
			return gap.reach == reach || gap.reach == convention.Native && (native || gap.dir == dir)
		}
	}
	var paths []string
	for i := range gaps {
		if could(&gaps[i]) {
			paths = append(paths, gaps[i].Path)
		}
	}
	return paths
}

// ProblemLine returns the first line of a symbol's declaration that could not be parsed, or 0.
func (s *Symbol) ProblemLine() int {
	for i := 0; s.Outline != nil && i < len(s.Outline.Problems); i++ {
		p, body := &s.Outline.Problems[i], s.Declaration().Span
		if s.IsFile() || p.Span.Start <= body.End && body.Start <= p.Span.End {
			return int(p.Line)
		}
	}
	return 0
}
