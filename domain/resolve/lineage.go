package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// maxAncestors bounds a lineage. Those beyond it count as one unknown.
const maxAncestors = 200

// ancestor is a type in another's lineage, in terms of that one's type parameters.
type ancestor struct {
	*Value
	depth int
	// bare is set on the representation of a new type, which lends it fields but no methods.
	bare bool
}

// Ancestors returns a value followed by all that it inherits from, in the order of look-up.
func (s *Session) Ancestors(v *Value) []*Value {
	lineage := s.lineage(v)
	out := make([]*Value, len(lineage))
	for i, a := range lineage {
		out[i] = s.seenFrom(v, a.Value)
	}
	out[0] = v
	return out
}

// As returns v seen as an instance of one of its ancestors, or nil.
func (s *Session) As(v *Value, target Symbol) *Value {
	for _, a := range s.lineage(v) {
		if a.Form == Instance && a.Symbol().canonical() == target.canonical() {
			return s.seenFrom(v, a.Value)
		}
	}
	return nil
}

// seenFrom puts the type arguments of v into one of its lineage.
func (s *Session) seenFrom(v, a *Value) *Value {
	if v.Form != Instance || !a.open {
		return a
	}
	if a.Form == Instance && a.Symbol() == v.Symbol() {
		return v
	}
	return s.substitute(a, s.envOf(v, nil))
}

func (s *Session) lineage(v *Value) []ancestor {
	if v.Form != Instance {
		return s.inherit(v, s.extendedBases(v))
	}
	y := v.Symbol()
	lineage, ok := s.lineages[y]
	if !ok {
		own := InstanceOf(y, s.TypeParams(y)...)
		s.lineages[y] = []ancestor{{Value: own}} // what a cycle of bases, or a base's own name, sees
		lineage = s.inherit(own, s.bases(own))
		if root, ok := s.prelude.types[s.rules.Root]; ok && root != y && y.Decl().Kind != domain.KindTypeParameter {
			lineage = slices.DeleteFunc(lineage, func(a ancestor) bool { return a.Is(s.rules.Root) })
			lineage = append(lineage, ancestor{Value: InstanceOf(root), depth: maxAncestors})
		}
		s.lineages[y] = lineage
	}
	return lineage
}

// inherit joins the lineages of a value's direct bases.
func (s *Session) inherit(v *Value, bases []ancestor) []ancestor {
	if len(bases) == 0 {
		return []ancestor{{Value: v}}
	}
	var all []ancestor
	for _, base := range bases {
		inherited := []ancestor{{Value: base.Value}}
		if base.Form == Instance {
			inherited = s.lineage(base.Value)
		}
		for i, a := range inherited {
			all = append(all, ancestor{s.seenFrom(base.Value, a.Value), a.depth + 1, a.bare || i == 0 && base.bare})
		}
	}
	if s.rules.Ancestry == Shallowest {
		slices.SortStableFunc(all, func(a, b ancestor) int { return a.depth - b.depth })
		all = firstOfEach(v, all)
	} else {
		slices.Reverse(all)
		all = firstOfEach(v, all)
		slices.Reverse(all)
	}
	if len(all) > maxAncestors {
		all = append(all[:maxAncestors], ancestor{Value: Unknown})
	}
	return append([]ancestor{{Value: v}}, all...)
}

// firstOfEach drops repeats of a type, and the type of subtype itself.
func firstOfEach(subtype *Value, all []ancestor) []ancestor {
	seen := map[Symbol]bool{}
	if subtype.Form == Instance {
		seen[subtype.Symbol()] = true
	}
	return slices.DeleteFunc(all, func(a ancestor) bool {
		if a.Form != Instance {
			return false
		}
		repeat := seen[a.Symbol()]
		seen[a.Symbol()] = true
		return repeat
	})
}

// bases returns what the type of own directly extends, embeds or is bounded by.
func (s *Session) bases(own *Value) []ancestor {
	var bases []ancestor
	for _, y := range s.parts(own.Symbol()) {
		d := y.Decl()
		if d.Kind == domain.KindType && d.Type != 0 {
			for _, base := range s.Eval(y, d.Type).Options() {
				bases = append(bases, ancestor{Value: base, bare: true})
			}
		}
		for _, base := range s.evalAll(y.unit, d.Bases) {
			for _, option := range base.Options() {
				bases = append(bases, ancestor{Value: option})
			}
		}
	}
	return append(bases, s.extendedBases(own)...)
}

// extendedBases returns the interfaces that extension blocks give to a value's type.
func (s *Session) extendedBases(v *Value) []ancestor {
	if s.rules.Extensions == NoExtensions {
		return nil
	}
	var bases []ancestor
	for _, block := range s.extensionsAdding(v, withBases) {
		e := &env{}
		s.inferEach(e, s.Eval(block, block.Decl().Type).Args, v.Args, maxNesting)
		for _, base := range s.evalAll(block.unit, block.Decl().Bases) {
			bases = append(bases, ancestor{Value: s.substitute(base, e)})
		}
	}
	return bases
}

// methods returns the methods that a value has, own and inherited, nearest first, one for each name.
func (s *Session) methods(v *Value) []Symbol {
	var methods []Symbol
	seen := map[string]bool{}
	for _, a := range s.lineage(v) {
		own, _ := s.declaredIn(nil, a, anyMember, 0)
		for _, y := range own {
			if d := y.Decl(); !seen[d.Name] && !d.Flags.Has(facts.Static) {
				seen[d.Name] = true
				methods = append(methods, y)
			}
		}
	}
	return methods
}
