package resolve

import (
	"slices"

	"jarvis/domain/facts"
)

// splitParts returns the declarations of a type to which other files may add, and nil for any other symbol.
func (s *Session) splitParts(y Symbol) []Symbol {
	if s.rules.Split == nil || !y.Decl().Flags.Has(facts.Merges) || !y.Decl().Kind.IsType() {
		return nil
	}
	parts, ok := s.split[y]
	if !ok {
		if parts = s.rules.Split.Parts(s, y); !slices.Contains(parts, y) && !slices.Contains(parts, y.canonical()) {
			parts = nil
		}
		s.split[y] = parts
	}
	return parts
}

// parts are all the declarations of a symbol, in whichever files.
func (s *Session) parts(y Symbol) []Symbol {
	if parts := s.splitParts(y); parts != nil {
		return parts
	}
	return y.parts()
}

// primary is the part that stands for a type which several files declare.
func (s *Session) primary(y Symbol) Symbol {
	if parts := s.splitParts(y); parts != nil {
		return parts[0]
	}
	return y
}

// children returns what a type declares under a name, in all its parts.
func (s *Session) children(y Symbol, name string, space facts.Space) []Symbol {
	parts := s.splitParts(y)
	if parts == nil {
		return y.unit.symbols(s.entry(y, name).decls, space)
	}
	var found []Symbol
	for _, part := range parts {
		if part == part.canonical() {
			found = append(found, part.unit.symbols(s.entry(part, name).decls, space)...)
		}
	}
	return found
}
