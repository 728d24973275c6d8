package review

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
)

// users finds the uses of symbols in one state's graph. A use that several symbols
// share, as an unbound one does with all its namesakes, is given for the first of them only.
type users struct {
	graph     *codegraph.Graph
	relatives *codegraph.Relatives
	unbound   map[string][]codegraph.Use // by name, those that have not been given yet
	through   map[domain.SymbolID]bool   // the overridden methods whose uses have been given
	// looked counts the uses that have been looked at.
	looked int
}

// bound returns the sure uses of a symbol, which may be None.
func (u *users) bound(id codegraph.ID) []codegraph.Use { return u.inOrder(u.boundTo(id, false)) }

func (u *users) boundTo(id codegraph.ID, possible bool) (uses []codegraph.Use) {
	if id == codegraph.None {
		return nil
	}
	for _, twin := range u.relatives.Twins(id) {
		for _, use := range u.graph.Uses(twin) {
			if u.looked++; u.graph.Edge(use).Flags.Has(fragment.Possible) == possible {
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// possible returns the other uses that may mean a symbol: of its overloads, of what it overrides, and of its name on an unknown receiver.
func (u *users) possible(id codegraph.ID) []codegraph.Use {
	if id == codegraph.None {
		return nil
	}
	uses := u.boundTo(id, true)
	for _, above := range u.relatives.Overridden(id) {
		if u.through[above] {
			continue
		}
		u.through[above] = true
		for _, use := range u.graph.UsesOf(above) {
			if u.looked++; !u.graph.Edge(use).Flags.Has(fragment.Super) || u.graph.FileOf(use.From).Conventions.Names.Mixins {
				uses = append(uses, use)
			}
		}
	}
	name := u.graph.Name(id)
	left, asked := u.unbound[name]
	if !asked {
		left = slices.Clone(u.graph.UnboundUses(name))
	}
	u.looked += len(left)
	u.unbound[name] = slices.DeleteFunc(left, func(use codegraph.Use) bool {
		fits := u.graph.MayMean(u.graph.FileOf(use.From), u.graph.Edge(use), id)
		if fits {
			uses = append(uses, use)
		}
		return fits
	})
	return u.inOrder(uses)
}

// inOrder sorts uses by their place, those in tests last.
func (u *users) inOrder(uses []codegraph.Use) []codegraph.Use {
	slices.SortStableFunc(uses, func(a, b codegraph.Use) int {
		f, g := u.graph.FileOf(a.From), u.graph.FileOf(b.From)
		if f == g {
			return cmp.Compare(u.graph.Edge(a).Line, u.graph.Edge(b).Line)
		}
		return cmp.Or(lastIf(f.Test)-lastIf(g.Test), cmp.Compare(f.First, g.First))
	})
	return uses
}

// whole returns what a review speaks of in place of a node.
func (u *users) whole(id codegraph.ID) codegraph.ID {
	return u.graph.Around(id, func(n *fragment.Node) bool { return n.Flags.Has(fragment.Whole) })
}

// name is a node's name after those of all that enclose it.
func (u *users) name(id codegraph.ID) string {
	if key := u.graph.Key(id); key != nil {
		return key.Label()
	}
	if u.graph.Node(id).Flags.Has(fragment.Callback) {
		if keys := u.graph.Application.Handled(u.graph.Symbol(id)); len(keys) > 0 {
			return keys[0].Label()
		}
	}
	var names []string
	for f, n := u.graph.At(id); id != f.First; f, n = u.graph.At(id) {
		if n.Flags.Has(fragment.Owned) {
			names = append(names, f.String(n.Label))
		} else if f.Name(n) != "" {
			names = append(names, f.Name(n))
		}
		id = u.graph.Parent(id)
	}
	slices.Reverse(names)
	return cmp.Or(strings.Join(names, "."), topLevel)
}

// owner returns the visible declaration that encloses or owns a node, or None at the top level.
func (u *users) owner(id codegraph.ID) codegraph.ID {
	for id = u.graph.Owner(id); id != codegraph.None && id != u.graph.FileOf(id).First; id = u.graph.Owner(id) {
		if !u.graph.Node(id).Flags.Has(fragment.Hidden) {
			return id
		}
	}
	return codegraph.None
}

// mayOverrideLibrary reports whether a method's type has a library's above it, whose members are not known.
func (u *users) mayOverrideLibrary(method codegraph.ID) bool {
	n, owner := u.graph.Node(method), u.owner(method)
	if !n.Flags.Has(fragment.Function) || n.Flags.Has(fragment.Private|fragment.Static) || n.Kind == domain.KindConstructor || owner == codegraph.None {
		return false
	}
	types := []codegraph.ID{u.graph.Parent(method), owner} // the first may be a block that implements a trait
	for i := 0; i < len(types); i++ {
		f := u.graph.FileOf(types[i])
		for _, e := range f.EdgesOf(types[i] - f.First) {
			switch base := f.Target(&e); {
			case e.Kind != fragment.Inherits:
			case e.Flags.Has(fragment.Library):
				return true
			case base != codegraph.None && !slices.Contains(types, base):
				types = append(types, base)
			}
		}
	}
	return false
}
