package resolve

import (
	"jarvis/domain"
	"jarvis/domain/facts"
)

// The bits of a domain.Labels. Each label has one of the others, which several may share.
const (
	labelsKnown domain.Labels = 1 << iota
	trailingLabel
	noLabel
	reservedLabels = iota
)

func labelBit(label string) domain.Labels {
	switch label {
	case "":
		return noLabel
	case Trailing:
		return trailingLabel
	}
	return 1 << (reservedLabels + uint32(domain.KeyOf("label", label))%(32-reservedLabels))
}

// labels sums up those of the call at hand, where they are a part of a function's name.
func (l *linker) labels() domain.Labels {
	if !l.rules.Labelled || l.call == nil {
		return 0
	}
	passed := labelsKnown
	for _, id := range l.call.Args {
		if arg := (Symbol{l.home, 0}).Expr(id); arg.Op == facts.OpNamed {
			passed |= labelBit(arg.Name)
		} else {
			passed |= noLabel
		}
	}
	return passed
}

// MayTake reports whether a declaration could take a call with these labels: it has
// each of them, and needs no other but one, for which a trailing closure can stand.
func MayTake(d *facts.Decl, passed domain.Labels) bool {
	if passed == 0 || !d.Kind.IsCallable() {
		return true
	}
	offered, spare := labelsKnown, passed&trailingLabel != 0
	for _, p := range d.Params {
		bit := noLabel
		if p.Mode&facts.ByName != 0 {
			bit = labelBit(p.Name)
		}
		if offered |= bit | trailingLabel; passed&bit == 0 && p.Mode&(facts.Optional|facts.Variadic) == 0 {
			if !spare {
				return false
			}
			spare = false
		}
	}
	return passed&^offered == 0
}
