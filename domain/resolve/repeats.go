package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// These bounds keep a file that declares one name thousands of times from costing
// that much for each use. A use of such a name is unknown, and so possible for them all.
const (
	// maxRepeats bounds the declarations under one name that nothing tells apart.
	maxRepeats = 32
	// maxCandidates bounds those of any sort, overloads too, that a use chooses among.
	maxCandidates = 1024
)

// repeat is equal for declarations of one slot that no look-up can tell apart.
type repeat struct {
	at               slot
	key              domain.Key
	signature, block string
}

// surplus counts a declaration for a slot that has so many already, and reports whether to leave it out.
func (u *unit) surplus(at slot, listed int, id facts.DeclID) bool {
	d, holder := &u.Decls[id], &u.Decls[u.Decls[id].Parent]
	inBlock := holder.Kind == domain.KindExtension
	if listed < maxRepeats && !inBlock || d.Flags.Has(facts.Hidden) || d.Kind == domain.KindExtension || at.name == mergedDecls {
		return false
	}
	r := repeat{at: at, key: u.keys[id]}
	if inBlock {
		r.at.in, r.block = 0, holder.Signature
	}
	if d.Kind.IsType() || slices.ContainsFunc(d.Params, func(p facts.Param) bool { return p.Type != 0 }) {
		r.signature = d.Signature
	}
	if u.repeats == nil {
		u.repeats, u.crowded = map[repeat]int{}, map[domain.Key]bool{}
	}
	if u.repeats[r]++; u.repeats[r] <= maxRepeats {
		return false
	}
	if u.first[id] == id { // one more part of a symbol is no other candidate
		u.crowded[r.key] = true
	}
	return true
}

// isCrowded reports whether a name has more declarations than a use is bound to.
func isCrowded(symbols []Symbol) bool {
	return len(symbols) > maxCandidates && symbols[0].canonical() != symbols[len(symbols)-1].canonical() ||
		slices.ContainsFunc(symbols, func(y Symbol) bool { return len(y.unit.crowded) > 0 && y.unit.crowded[y.unit.keys[y.id]] })
}
