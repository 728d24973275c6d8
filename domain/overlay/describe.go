package overlay

import (
	"cmp"
	"strings"

	"jarvis/domain"
)

// Description is what a SCIP symbol says of itself.
type Description struct {
	Module []string // the names of its namespaces
	Names  []string // those within the module; the last is the one to display
	Kind   domain.Kind
	// Nameable is false for a parameter, the key of a literal, a local and what is malformed.
	Nameable bool
}

// Describe parses a SCIP symbol. A module has its own name as its one name.
func Describe(scipSymbol string) Description {
	s := parseSymbol(scipSymbol)
	d := Description{Kind: s.kind(), Nameable: s.memberPath() != "" || s.isModule()}
	for _, step := range s.descriptors {
		if step.form == '/' {
			d.Module = append(d.Module, step.name)
		} else {
			d.Names = append(d.Names, step.name)
		}
	}
	switch last := len(d.Module) - 1; {
	case s.isModule() && last >= 0:
		d.Module, d.Names = d.Module[:last], d.Module[last:]
	case s.fromEnd(0).form == ':':
		d.Names[len(d.Names)-1] = cmp.Or(s.fromEnd(0).key(), s.fromEnd(0).name)
	case len(d.Names) > 0:
		d.Names[len(d.Names)-1] = s.name()
	}
	return d
}

func (s *symbol) kind() domain.Kind {
	last, inType := s.fromEnd(0), s.fromEnd(1).form == '#'
	switch {
	case s.isModule():
		return domain.KindModule
	case s.isConstructor():
		return domain.KindConstructor
	case strings.HasPrefix(last.name, "<get>") || strings.HasPrefix(last.name, "<set>"):
		return domain.KindProperty
	case last.form == '(' && inType:
		return domain.KindMethod
	case last.form == '(':
		return domain.KindFunction
	case last.form == '#':
		return domain.KindType
	case last.form == ']':
		return domain.KindTypeParameter
	case last.form == '!':
		return domain.KindMacro
	case last.form == ':' || last.form == '.' && inType:
		return domain.KindField
	}
	return domain.KindVariable
}
