package xref

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/userinput"
)

const (
	// maxParts bounds a name that is followed part by part.
	maxParts = 12
	// anyDepth is beyond any real line of ancestors.
	anyDepth = 50
)

// findThrough reads a name that is no suffix of any qualified name as code would:
// its last part is what a module passes on, or what a type declares or inherits.
func (g *Index) findThrough(dotted string) []Symbol {
	name := userinput.Last(dotted)
	qualifier, _ := userinput.CutSuffix(dotted, name)
	if qualifier == "" || strings.Count(dotted, ".") >= maxParts {
		return nil
	}
	owners, _ := g.findDotted(qualifier, qualifier)
	if len(owners) == 0 {
		owners = g.findThrough(qualifier)
	}
	if !slices.ContainsFunc(owners, func(s Symbol) bool { return s.IsFile() || s.Declaration().Kind.IsType() }) {
		owners, _ = best(g.modules(qualifier))
	}
	var found []Symbol
	for i := range owners {
		switch owner := &owners[i]; {
		case owner.Outline == nil:
		case owner.IsFile():
			found = append(found, g.passedOn(owner.Outline, name)...)
		case owner.Declaration().Kind.IsType():
			found = append(found, g.inherited(owner, name)...)
		}
	}
	return found
}

// passedOn returns what a module imports and offers to others under the same name.
func (g *Index) passedOn(o *facts.Outline, name string) []Symbol {
	if !slices.ContainsFunc(o.Bindings, func(b facts.Binding) bool { return b.Name == name && b.In == 0 && b.Reach&facts.Outside != 0 }) {
		return nil
	}
	var found []Symbol
	for _, ref := range g.links(o.Path).Refs {
		if ref.Role == domain.RoleImport && ref.Name == name && ref.From == 0 && ref.Confidence != domain.Possible {
			if s, ok := g.Symbol(ref.Target); ok {
				found = append(found, s)
			}
		}
	}
	return found
}

// inherited returns the members of a name in a type and its ancestors, less those that another of them overrides.
func (g *Index) inherited(subtype *Symbol, name string) []Symbol {
	line := []domain.SymbolID{subtype.ID}
	for _, e := range g.Supertypes(subtype, anyDepth).Edges {
		line = append(line, e.Other)
	}
	var members []Symbol
	var overridden []domain.SymbolID
	for _, s := range g.Named(name) {
		if slices.Contains(line, g.Parent(&s)) {
			members, overridden = append(members, s), append(overridden, g.Overridden(&s)...)
		}
	}
	return slices.DeleteFunc(members, func(s Symbol) bool { return slices.Contains(overridden, s.ID) })
}
