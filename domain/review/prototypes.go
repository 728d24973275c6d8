package review

import (
	"fmt"
	"slices"

	"jarvis/domain/facts"
)

// findStrayPrototypes reports the functions whose definition and prototype took as many parameters, and no longer do,
// and the methods that are still defined though their class no longer declares them.
func (c *comparison) findStrayPrototypes() {
	for _, ch := range c.changes {
		if u := ch.then; ch.now == nil && u.decl().Flags.Has(facts.Forward) && u.decl().IsFunction() && u.parent().decl().Kind.IsType() {
			left := c.now.counterparts(u.place, len(u.decl().Params))
			if len(left) > 0 && !slices.ContainsFunc(left, func(p place) bool {
				return p.parent().decl().Kind.IsType() || len(c.now.counterparts(p, len(p.decl().Params))) > 0
			}) {
				c.addBroken(left[0].item("is no longer declared in "+u.Path), true)
			}
		}
		if !ch.inSignature() || !ch.now.conventions().Names.Prototypes || !ch.now.decl().IsFunction() {
			continue
		}
		if fellows := c.now.counterparts(ch.now.place, len(ch.now.decl().Params)); len(fellows) > 0 {
			continue
		}
		if left := c.now.counterparts(ch.now.place, len(ch.then.decl().Params)); len(left) > 0 {
			other := "prototype"
			if ch.now.decl().Flags.Has(facts.Forward) {
				other = "definition"
			}
			item := ch.now.item(fmt.Sprintf("no longer matches its %s at %s:%d", other, left[0].Path, left[0].decl().Line))
			c.addBroken(item, ch.now.conventions().Calls.Overloads || !ch.now.decl().Flags.Has(facts.Exported))
		}
	}
}

// counterparts returns the prototypes of a definition, or the definitions of a prototype, that have so many parameters.
func (s *side) counterparts(p place, params int) (found []place) {
	for _, namesake := range s.Named(p.decl().Name) {
		if namesake.Outline == nil || namesake.Outline.Family != p.Family {
			continue
		}
		for _, id := range namesake.Outline.Find(namesake.Declaration().ID) {
			q := place{namesake.Outline, id}
			if d := q.decl(); d.IsFunction() && q.name() == p.name() && len(d.Params) == params && d.Flags.Has(facts.Forward) != p.decl().Flags.Has(facts.Forward) {
				found = append(found, q)
			}
		}
	}
	return found
}
