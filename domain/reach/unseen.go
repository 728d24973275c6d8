package reach

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/fragment"
)

// effectDepth is how many calls deep an initialiser is followed.
const effectDepth = 3

func (a *analysis) decorators(at id) []string {
	s := a.sourceOf(at)
	return s.Detail(at - s.First).Decorators
}

func lastName(dotted string) string { return dotted[strings.LastIndexAny(dotted, ".:")+1:] }

// implicit says why a declaration lives whenever what holds it does, or is "".
func (a *analysis) implicit(at id) string {
	s, n := a.at(at)
	if n.Kept != 0 {
		return s.Reason(n.Kept)
	}
	if s.project == nil {
		return ""
	} else if n.Life.Has(fragment.Unjudged) {
		return "not private, so taken to be in use"
	}
	for _, f := range s.project.frameworks {
		if f.Hooks[s.Name(n)] && a.isMember(at) {
			return "called by " + f.Name
		}
	}
	for _, decorator := range a.decorators(at) {
		if name := lastName(decorator); name == "Override" || name == "override" {
			if a.libraryBases(a.owner(at)) != nil || !a.overrides(at) {
				return "overrides a library's method"
			}
		} else if f := s.project.registering(name); f != "" {
			return "@" + decorator + " of " + f
		}
	}
	return ""
}

// registrar says which decorator may hand a declaration to a library, or is "".
func (a *analysis) registrar(at id) string {
	s, n := a.at(at)
	decorators := a.decorators(at)
	if s.Nodes[n.Parent].Kind == domain.KindExtension {
		decorators = slices.Concat(decorators, a.decorators(s.First+n.Parent)) // as #[pymethods] exports all of an impl block
	}
	for _, decorator := range decorators {
		if name := lastName(decorator); !s.rules.PlainDecorators[name] && name != "override" {
			return "@" + decorator + " may register it"
		}
	}
	return ""
}

// doubtReason says how a declaration may be reached although nothing refers to it, or is "".
func (a *analysis) doubtReason(at id) string {
	s, n := a.at(at)
	if reason := a.registrar(at); reason != "" {
		return reason
	}
	switch {
	case n.Life.Has(fragment.DoubtIfEffect) && !a.mayChangeState(at):
		return ""
	case n.Life.Has(fragment.Overridable):
		if library := a.overridden(at); library != "" {
			return "it may override a method of " + library
		}
		for _, f := range s.project.frameworks {
			if f.ComputedHooks.Name(s.Name(n)) {
				return f.Name + " may call it by a name that it makes"
			}
		}
		if s.Conventions.Calls.ImplicitInterfaces && a.usesLibraries(s) {
			return "it may satisfy a library's interface"
		}
	case n.Doubt == 0 && n.Kind.IsType() && s.rules.PassiveBases != nil:
		for _, library := range a.libraryBases(at) {
			if !s.rules.PassiveBases[library] {
				return "its base " + library + " may register it"
			}
		}
		if len(a.supers[at]) > 0 && a.inherits(at, func(t id) bool { return a.graph.Node(t).Life.Has(fragment.Registers) }) {
			return "its base may register it"
		}
	}
	return s.Reason(n.Doubt)
}

func (a *analysis) usesLibraries(s *source) bool {
	return slices.ContainsFunc(a.byDir[s.dir], func(sibling *source) bool {
		return sibling.Traits.Has(fragment.UsesLibraries) && (s.Test || !sibling.Test)
	})
}

// mayChangeState reports whether what a value's initialiser calls first may change the state of a
// module, as `register(action)` does and `createIcon(path)` does not.
func (a *analysis) mayChangeState(value id) bool {
	var round []id
	for e := range a.edges(value) {
		if to := a.sourceOf(value).Target(e); e.Kind == fragment.Initialises && to != none {
			round = append(round, a.unitOf[to])
		}
	}
	seen := map[id]bool{}
	for range effectDepth + 1 {
		var next []id
		for _, at := range round {
			n := a.graph.Node(at)
			if n.Life.Has(fragment.State) {
				return true
			}
			if n.Flags.Has(fragment.Function) && !seen[at] {
				seen[at], next = true, slices.AppendSeq(next, a.uses(at))
			}
		}
		round = next
	}
	return false
}
