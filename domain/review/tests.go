package review

import (
	"maps"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// listTests turns the tests that the change reaches into items and commands.
func (c *comparison) listTests(reached map[domain.SymbolID]step) {
	c.addHeirs(reached)
	var tests []place
	for _, id := range slices.Sorted(maps.Keys(reached)) {
		s := reached[id]
		if _, whole := reached[domain.SymbolID(s.Path)]; whole && s.id != 0 {
			continue
		}
		item := s.item("")
		if item.Distance, item.Possible = s.distance, s.possible; s.id == 0 {
			item.Name = wholeFile
		}
		c.Tests, tests = append(c.Tests, item), append(tests, s.place)
	}
	sorted(c.Tests)
	c.Commands = c.now.commands(tests)
}

// addHeirs adds the files whose classes inherit a test, and so run it under their own
// names. A test of an abstract class is run only that way, and gives them its place.
func (c *comparison) addHeirs(reached map[domain.SymbolID]step) {
	heirs := map[domain.SymbolID][]place{}
	for _, id := range slices.Sorted(maps.Keys(reached)) {
		s := reached[id]
		holders, inherited := s.holders(), 0
		for _, class := range holders {
			if _, known := heirs[class.symbol()]; !known {
				heirs[class.symbol()] = c.now.heirFiles(class)
			}
			if len(heirs[class.symbol()]) > 0 && class.decl().Flags.Has(facts.Abstract) {
				inherited++
			}
		}
		if inherited > 0 && inherited == len(holders) {
			delete(reached, id)
		}
		for _, class := range holders {
			for _, s.place = range heirs[class.symbol()] {
				if earlier, listed := reached[s.symbol()]; !listed || earlier.possible && !s.possible {
					reached[s.symbol()] = s
				}
			}
		}
	}
}

// holders returns the type that a test is a method of, or for a file all those that have tests.
func (p place) holders() (types []place) {
	for i := range p.Decls {
		if test := (place{p.Outline, facts.DeclID(i)}); (p.id == 0 || test == p) && test.isTestCase() {
			if holder := test.parent(); holder.decl().Kind.IsType() && !slices.Contains(types, holder) {
				types = append(types, holder)
			}
		}
	}
	return types
}

// heirFiles returns the test files that have a concrete type below a type.
func (s *side) heirFiles(class place) (files []place) {
	symbol, _ := s.Symbol(class.symbol())
	for _, e := range s.Subtypes(&symbol, lineageDepth).Edges {
		if heir, ok := s.declared(e.Other); ok && heir.Outline.Test && heir.Declaration().Kind.IsType() && !heir.Declaration().Flags.Has(facts.Abstract) {
			files = append(files, place{heir.Outline, 0})
		}
	}
	return files
}

// isTestCase tells a test that can be run by its name from the hooks and fixtures around it.
func (p place) isTestCase() bool {
	d, isCase := p.decl(), p.conventions().Tests.IsCase
	return d.Flags.Has(facts.Test) && d.IsFunction() && (isCase == nil || isCase(d))
}

func (p place) hasTestCases() bool {
	for i := range p.Decls {
		if (place{p.Outline, facts.DeclID(i)}).isTestCase() {
			return true
		}
	}
	return false
}

// isSuite reports whether a file is run for tests that are no declarations, and so can only be chosen whole.
func (p place) isSuite() bool {
	isSuite := p.conventions().Tests.IsSuite
	return p.Test && isSuite != nil && isSuite(p.Outline) && !p.hasTestCases()
}

func (p place) holdsTests() bool { return p.hasTestCases() || p.isSuite() }
