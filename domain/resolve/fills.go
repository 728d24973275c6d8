package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// A function that is put in a field, a variable or a member of a type, or is passed for a parameter, may run wherever that is called. It
// is followed there through the parameters of functions such as set_handler, but not from one field to another.

// byPosition is the name of every slot that the code gives by its place alone.
const byPosition = "0"

// namesOf returns the names that an expression may end in.
func namesOf(o *facts.Outline, id facts.ExprID) (names []string) {
	switch e := &o.Exprs[id]; {
	case e.Op == facts.OpFirst:
		for _, option := range e.Args {
			names = append(names, namesOf(o, option)...)
		}
	case e.Op == facts.OpAt, e.Op == facts.OpInstance, e.Op == facts.OpApply:
		return namesOf(o, e.X)
	case e.Op == facts.OpDecl:
		names = []string{o.Decls[e.N].Name}
	case e.Name != "" && '0' <= e.Name[0] && e.Name[0] <= '9':
		names = []string{byPosition}
	case e.Name != "":
		names = []string{e.Name}
	}
	return names
}

func fillsByName(o *facts.Outline) map[string][]facts.Fill {
	if len(o.Fills) == 0 {
		return nil
	}
	named := map[string][]facts.Fill{}
	for _, fill := range o.Fills {
		for _, name := range slices.Compact(append(namesOf(o, fill.Slot), namesOf(o, fill.Function)...)) {
			named[name] = append(named[name], fill)
		}
	}
	return named
}

func isCalled(d *facts.Decl) bool { return d.IsFunction() || d.Kind == domain.KindClass }

// fillEnd is a declaration, or with a param from 1 that parameter of it.
type fillEnd struct {
	Symbol
	param int32
}

func (q *relativeSearch) fillEnds(u *unit, id facts.ExprID) (ends []fillEnd) {
	var param int32
	if e := u.Expr(id); e.Op == facts.OpAt {
		id, param = e.X, e.N+1
	}
	for _, v := range q.refer(u, id).Options() {
		if v.Form == Declared && !v.Symbol().Builtin() {
			for _, y := range q.defined(v.Symbols) {
				ends = append(ends, fillEnd{y, param})
			}
		}
	}
	return ends
}

// filled adds the slots that a function is put in, or the functions that are put in a slot.
func (q *relativeSearch) filled(y Symbol, wantSlots bool) {
	seen := map[fillEnd]bool{}
	for queue := []fillEnd{{Symbol: y}}; len(queue) > 0; queue = queue[1:] {
		for _, far := range q.across(queue[0], wantSlots) {
			switch d := far.Decl(); {
			case seen[far]:
			case far.param > 0:
				queue = append(queue, far)
			case d.IsCalledParameter(), !d.Flags.Has(facts.Hidden) && (wantSlots || isCalled(d)):
				q.found = append(q.found, Relative{ID: far.ID(), Unstated: true, Filled: true})
			}
			seen[far] = true
		}
	}
}

// across returns the other ends of the fills that have this one.
func (q *relativeSearch) across(end fillEnd, wantSlots bool) (others []fillEnd) {
	names := []string{end.Decl().Name}
	if !wantSlots && end.param == 0 {
		names = append(names, byPosition)
	}
	for _, name := range names {
		for _, u := range q.unitsWith(fillKey(name)) {
			for _, fill := range u.fills()[name] {
				near, far := fill.Slot, fill.Function
				if wantSlots {
					near, far = far, near
				}
				if slices.Contains(q.fillEnds(u, near), end) {
					others = append(others, q.fillEnds(u, far)...)
				}
			}
		}
	}
	return others
}
