package reach

import (
	"cmp"
	"fmt"
	"slices"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/fragment"
)

// isReported reports whether a file is code that can be judged, and that its owners would edit.
func (s *source) isReported() bool {
	return s.judged() && !s.Traits.Has(fragment.Generated|fragment.Stub|fragment.Vendored)
}

func (a *analysis) result() *Result {
	r := &Result{Verdicts: Verdicts{a.graph, a.verdicts}, marks: a.marks, reasons: a.reasons}
	for _, p := range a.sortedProjects() {
		if slices.ContainsFunc(p.sources, func(s *source) bool { return !s.isEntered() && s.isReported() && !s.isTest() }) {
			r.Skipped = append(r.Skipped, fmt.Sprintf("%s (%s)", p.dir, p.language().Name))
		}
		for _, f := range p.frameworks {
			if f.Requires != "" && len(p.sources) > 0 {
				r.Frameworks = append(r.Frameworks, f.Name)
			}
		}
	}
	for i := range a.all {
		s := &a.all[i]
		a.settleFile(s)
		switch {
		case s.Conventions.Template || s.Traits.Has(fragment.Vendored):
		case s.judgesOnlyPrivate() && !slices.Contains(r.Partly, s.Language) && !convention.IsManifest(s.Path):
			r.Partly = append(r.Partly, s.Language)
		case !s.judged() && !slices.Contains(r.Thin, s.Language):
			r.Thin = append(r.Thin, s.Language)
		}
	}
	for _, s := range a.sources {
		entry := false
		for at := range s.units() {
			if entry = entry || a.verdicts[at] == Live && a.marks[at].by == none; a.verdicts[at] < Live && a.isListed(at) {
				f := r.finding(at)
				f.Reason = a.doubtAbout(at)
				r.Findings = append(r.Findings, f)
			}
		}
		if entry && s.project.entered && s.judged() && !s.judgesOnlyPrivate() {
			r.EntryPoints++
		}
	}
	for _, text := range a.options.Ignored {
		r.Searched = append(r.Searched, text.Path)
	}
	slices.Sort(r.Thin)
	slices.Sort(r.Partly)
	slices.Sort(r.Frameworks)
	r.Frameworks = slices.Compact(r.Frameworks)
	slices.SortStableFunc(r.Findings, func(f, g Finding) int {
		return cmp.Or(cmp.Compare(f.Verdict, g.Verdict), cmp.Compare(f.Path, g.Path), cmp.Compare(f.Line, g.Line))
	})
	return r
}

// settleFile withdraws the verdicts on a file that is not judged, and lets one
// that is only loaded with its package go with its declarations.
func (a *analysis) settleFile(s *source) {
	declares, used := false, false
	for at := range s.units() {
		declares, used = declares || at != s.First, used || at != s.First && !a.isDead(at)
	}
	acts := s.Traits.Has(fragment.HasEffects)
	inert := !declares && (!s.loading().Bundled && !acts || s.loading().InertTop && s.rules.Linked)
	switch file := &a.marks[s.First]; {
	case s.judgesOnlyPrivate() && s.isReported():
		for at, n := range s.units() {
			if at == s.First || n.Life.Has(fragment.Unjudged) || n.Life.Has(fragment.Prototype) && !a.isDead(at) {
				a.verdicts[at] = Unjudged
			}
		}
	case !s.isReported() || !s.isEntered() || inert:
		for at := range s.units() {
			if a.verdicts[at] != Live {
				a.verdicts[at] = Unjudged
			}
		}
	case s.loading().WholePackages && !acts && !used && a.reasons[file.reason] != usersEntry && !s.Traits.Has(fragment.ImportsForEffect):
		*file, a.verdicts[s.First] = mark{by: none}, Dead
	}
}

// isListed reports whether a unit that is not live is a finding of its own.
func (a *analysis) isListed(at id) bool {
	s, n := a.at(at)
	verdict := a.verdicts[at]
	switch {
	case verdict == TestOnly && a.isTest(at), n.Kind == domain.KindExtension:
		return false
	case at == s.First:
		return true
	case a.verdicts[s.First] == verdict:
		return false
	}
	// A Go method may lie in another file than its type, and has to go with it.
	owner := a.outsideBlocks(a.owner(at))
	return a.verdicts[owner] != verdict || a.sourceOf(owner) != s
}

// outsideBlocks returns a unit or, for an extension block, the type or file that it belongs to.
func (a *analysis) outsideBlocks(n id) id {
	if a.graph.Node(n).Kind == domain.KindExtension {
		return a.owner(n)
	}
	return n
}

// doubtAbout gives the reason of a doubtful unit, which may be that of the unit that uses it.
func (a *analysis) doubtAbout(n id) string {
	m := a.marks[n]
	switch reason := a.reasons[m.reason]; {
	case a.verdicts[n] != Doubtful:
		return ""
	case m.by != none && a.verdicts[m.by] >= Doubtful && (reason == "" || reason == byItsName):
		return "used by " + string(a.graph.Symbol(a.outsideBlocks(m.by))) + ", which is in doubt"
	case reason == inItsPlace:
		return "it may run in the place of " + string(a.graph.Symbol(m.by)) + ", which is in doubt"
	case reason == holdsIt:
		return a.doubtAbout(m.by)
	default:
		return reason
	}
}
