package resolve

import (
	"slices"

	"jarvis/domain/facts"
)

// isSpread reports whether other files may declare more of a type.
func (s *Session) isSpread(y Symbol) bool {
	return s.rules.Parts != nil && y.Decl().Flags.Has(facts.Merges) && y.Decl().Kind.IsType()
}

// parts are all the declarations of a symbol, in whichever files.
func (s *Session) parts(y Symbol) []Symbol {
	if !s.isSpread(y) {
		return y.parts()
	}
	parts, ok := s.spread[y]
	if !ok {
		if parts = s.rules.Parts(s, y); !slices.Contains(parts, y) && !slices.Contains(parts, y.canonical()) {
			parts = y.parts()
		}
		s.spread[y] = parts
	}
	return parts
}

// primary is the part that stands for a type which several files declare.
func (s *Session) primary(y Symbol) Symbol {
	if !s.isSpread(y) {
		return y
	}
	return s.parts(y)[0]
}

// children returns what a type declares under a name, in all its parts.
func (s *Session) children(y Symbol, name string, space facts.Space) []Symbol {
	if !s.isSpread(y) {
		return y.unit.symbols(s.entry(y, name).decls, space)
	}
	var found []Symbol
	for _, part := range s.parts(y) {
		if part == part.canonical() {
			found = append(found, part.unit.symbols(s.entry(part, name).decls, space)...)
		}
	}
	return found
}
