package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jarvis/domain"
)

// number gives an order to the constants whose value comes from their place: the last value that is
// written before them, and how far they are from the start of their group.
func number(units []*unit, text string) {
	var previous *unit
	position, written := 0, ""
	for _, u := range units {
		d, implicit := u.decl(), u.conventions().Names.ImplicitValue
		if implicit == nil || d.Kind != domain.KindConstant && d.Kind != domain.KindEnumMember {
			continue
		}
		var between []string
		if previous != nil && previous.decl().Span.End <= d.Span.Start {
			between = tokens(u.Language, text[previous.decl().Span.End:d.Span.Start])
		}
		if previous == nil || previous.decl().Parent != d.Parent || slices.Contains(between, "const") || strings.HasPrefix(u.body, "const ") {
			position, written, between = 0, "", nil
		}
		position, previous = position+1+strings.Count(strings.Join(between, ""), "_"), u
		if _, value, ok := strings.Cut(u.body, "="); ok {
			written = value
		}
		if implicit(d, u.body) {
			u.order = fmt.Sprint(position, written)
		}
	}
}

// isOrdered reports whether code can observe where a member stands among the others: it is one of an
// enumeration, or a field of a struct or of a class that a decorator or a base may make a record.
func (u *unit) isOrdered() bool {
	d, owner := u.decl(), u.parent().decl()
	return d.Kind == domain.KindEnumMember || d.Kind == domain.KindField &&
		(owner.Kind == domain.KindStruct || owner.Kind == domain.KindEnum || owner.Kind == domain.KindClass && len(owner.Decorators)+len(owner.Bases) > 0)
}

// markReordered changes the order of the members that stand otherwise among those of both states, and that of their types.
func markReordered(pairs []change) {
	byOwner, units := map[place][]change{}, map[place]*unit{}
	for _, pair := range pairs {
		if units[pair.now.place] = pair.now; pair.now.isOrdered() && pair.then.Path == pair.now.Path {
			byOwner[pair.now.parent()] = append(byOwner[pair.now.parent()], pair)
		}
	}
	for owner, members := range byOwner {
		slices.SortFunc(members, func(a, b change) int { return cmp.Compare(a.then.id, b.then.id) })
		now := slices.SortedFunc(slices.Values(members), func(a, b change) int { return cmp.Compare(a.now.id, b.now.id) })
		for i, member := range members {
			if member != now[i] {
				if member.now.order = "moved"; units[owner] != nil {
					units[owner].order = "moved"
				}
			}
		}
	}
}
