// Package qualified finds declarations by their full names, for languages in which
// any file may add to any namespace. Their extractors flag such declarations as Shared.
package qualified

import (
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Name is a declaration's dotted name from the outermost namespace. A file's is its qualifier.
func Name(y resolve.Symbol) string {
	if y == y.File() {
		return y.Outline().Qualifier
	}
	return Join(Name(y.Parent()), y.Decl().Name)
}

// Join puts a dot between two names, if there are two.
func Join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// Split parts a name at its last dot.
func Split(name string) (outer, last string) {
	i := strings.LastIndexByte(name, '.')
	return name[:max(i, 0)], name[i+1:]
}

// Namesakes returns the declarations of a simple name in any namespace, by path.
func Namesakes(s *resolve.Session, name string, space facts.Space) []resolve.Symbol {
	return slices.DeleteFunc(s.Shared("", name, func(string) bool { return true }), func(y resolve.Symbol) bool {
		return !y.Decl().Space.Meets(space)
	})
}

// Find returns the declarations of a full name, by path.
func Find(s *resolve.Session, full string, space facts.Space) []resolve.Symbol {
	_, name := Split(full)
	return slices.DeleteFunc(Namesakes(s, name, space), func(y resolve.Symbol) bool { return Name(y) != full })
}

// Merging is the resolve.SplitRules that a function makes which lists the parts of a type.
type Merging func(*resolve.Session, resolve.Symbol) []resolve.Symbol

// Parts implements resolve.SplitRules.
func (parts Merging) Parts(s *resolve.Session, y resolve.Symbol) []resolve.Symbol { return parts(s, y) }

// Counterparts gives the other parts of a declaration that merges.
func (parts Merging) Counterparts(s *resolve.Session, y resolve.Symbol) []resolve.Symbol {
	if !y.Decl().Flags.Has(facts.Merges) {
		return nil
	}
	return slices.DeleteFunc(parts(s, y), func(other resolve.Symbol) bool { return other == y })
}
