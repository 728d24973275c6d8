package reach

import (
	"path"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// open reaches a node as one does from outside the repository: with all that it exports.
func (a *analysis) open(at, by id, reason string) {
	if a.opened[at] != Dead {
		return
	}
	a.opened[at] = a.wave
	a.reach(at, by, reason)
	n := &a.nodes[at]
	for _, m := range n.members {
		if member := &a.nodes[m]; a.offered(m) && (!member.test || n.test) {
			a.open(m, by, reason)
		}
	}
	if n.decl == 0 {
		for _, exported := range a.reexports(n.file) {
			a.open(exported, by, reason)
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

// offered reports whether the holder of a node's file or type can name it.
func (a *analysis) offered(n id) bool {
	d, s := a.nodes[n].declaration(), a.nodes[n].file
	return d.Flags.Has(facts.Exported) || d.Kind == domain.KindExtension || s.Family == typescript && s.Package != ""
}

// handOut doubts the members of the types and values that a public declaration may give to its callers.
func (a *analysis) handOut(from, public id) {
	for _, used := range a.nodes[from].uses {
		n := &a.nodes[used]
		if n.declaration().Kind == domain.KindConstructor {
			used = n.owner
		}
		if kind := a.nodes[used].declaration().Kind; !kind.IsType() && !kind.IsValue() || a.handed[used] {
			continue
		}
		a.handed[used] = true
		a.handOut(used, public)
		a.handOutMembers(used, public)
	}
}

func (a *analysis) handOutMembers(holder, public id) {
	for _, m := range a.nodes[holder].members {
		if a.nodes[m].declaration().Kind == domain.KindExtension {
			a.handOutMembers(m, public)
		} else if a.offered(m) {
			a.take(offer{to: m, by: public, doubt: true, reason: "the public API may hand out its type"})
			a.handOut(m, public)
		}
	}
}

// reexports returns what a file offers of other files, or under another name.
func (a *analysis) reexports(s *source) []id {
	if s.Family != typescript && s.Family != python {
		return s.published
	}
	var values []facts.ExprID
	for _, b := range s.Bindings {
		if b.Reach&facts.Outside != 0 && b.In == 0 && (s.Family == typescript || b.Name == facts.Star || isPackageFile(s)) {
			values = append(values, b.Value)
		}
	}
	return a.bind(s.Outline, values...)
}

func isPackageFile(s *source) bool { return path.Base(s.Path) == "__init__.py" }
