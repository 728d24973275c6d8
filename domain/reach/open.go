package reach

import (
	"jarvis/domain"
	"jarvis/domain/fragment"
)

// open reaches a unit as one does from outside the repository: with all that it exports.
func (a *analysis) open(at, by id, reason string) {
	if a.marks[at].opened {
		return
	}
	a.marks[at].opened = true
	a.reach(at, by, reason)
	if a.graph.Node(at).Life.Has(fragment.Component) && !a.publishing { // its members are for its own markup
		return
	}
	for m := range a.members(at) {
		if kind := a.graph.Node(m).Kind; by != none && !a.publishing && a.sourceOf(m).loading().Bundled && (kind == domain.KindInterface || kind == domain.KindAlias) {
			continue // code that holds a module as a value cannot take its types
		}
		if a.isOffered(m) && (!a.isTest(m) || a.isTest(at)) {
			a.open(m, by, reason)
		}
	}
	if s := a.sourceOf(at); at == s.First {
		for _, e := range s.EdgesOf(0) {
			if exported := s.Target(&e); e.Kind == fragment.Reexports && exported != none {
				a.open(a.unitOf[exported], by, reason)
			}
		}
		return
	}
	for _, super := range a.supers[at] {
		a.open(super, by, reason)
	}
	if a.publishing {
		a.handOut(at, at)
	}
}

// handOut doubts the members of the types and values that a public declaration may give to its callers.
func (a *analysis) handOut(from, public id) {
	for used := range a.uses(from) {
		if a.graph.Node(used).Kind == domain.KindConstructor {
			used = a.owner(used)
		}
		if kind := a.graph.Node(used).Kind; !kind.IsType() && !kind.IsValue() || a.marks[used].handed {
			continue
		}
		a.marks[used].handed = true
		a.handOut(used, public)
		a.handOutMembers(used, public)
	}
}

func (a *analysis) handOutMembers(holder, public id) {
	for m := range a.members(holder) {
		if a.graph.Node(m).Kind == domain.KindExtension {
			a.handOutMembers(m, public)
		} else if a.isOffered(m) {
			a.doubt(m, public, "the public API may hand out its type")
			a.handOut(m, public)
		}
	}
}
