package review

import (
	"maps"
	"slices"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/facts"
)

// selected is a test, or a whole file of tests, that the change reaches.
type selected struct {
	place
	distance int
	possible bool
	way      []string
}

// maxWay bounds the steps that are named on a test's way to the change.
const maxWay = 30

// way names what lies between a test and the change, and the change last.
func (w *wave) way(test vertex) (names []string) {
	for v := w.firstNamed(w.steps[test].next); v != nowhere; v = w.firstNamed(w.steps[v].next) {
		if len(names) >= maxWay {
			return append(names, "…")
		} else if names = append(names, w.nameOf(v)); w.steps[v].next == w.change && w.reads[v] != "" {
			names = append(names, w.reads[v])
		}
	}
	return names
}

// listTests turns the tests that the change reaches into items and commands.
func (w *wave) listTests() {
	c, reached := w.comparison, make(map[domain.SymbolID]selected, len(w.tests))
	for _, id := range w.tests {
		if o, s := c.now.outline(w.graph.FileOf(id).Path), &w.steps[id]; o != nil {
			reached[w.graph.Symbol(id)] = selected{place{o, w.graph.Declaration(id)}, int(s.distance), s.doubt > certain, w.way(id)}
		}
	}
	c.addSubtypes(reached)
	var tests []place
	for _, id := range slices.Sorted(maps.Keys(reached)) {
		s := reached[id]
		if _, whole := reached[domain.SymbolID(s.Path)]; whole && s.id != 0 {
			continue
		}
		item := s.item("")
		if item.Distance, item.Possible, item.Way = s.distance, s.possible, s.way; s.id == 0 {
			item.Name = wholeFile
		}
		c.Tests, tests = append(c.Tests, item), append(tests, s.place)
	}
	sorted(c.Tests)
	c.Commands = c.now.commands(tests)
}

// addSubtypes adds the files whose classes inherit a test, and so run it under their own
// names. A test of an abstract class is run only that way, and gives them its place.
func (c *comparison) addSubtypes(reached map[domain.SymbolID]selected) {
	subtypes := map[domain.SymbolID][]place{}
	for _, id := range slices.Sorted(maps.Keys(reached)) {
		s := reached[id]
		holders, inherited := s.testTypes(), 0
		for _, class := range holders {
			if _, known := subtypes[class.symbol()]; !known {
				subtypes[class.symbol()] = c.now.subtypeFiles(class)
			}
			if len(subtypes[class.symbol()]) > 0 && class.decl().Flags.Has(facts.Abstract) {
				inherited++
			}
		}
		if inherited > 0 && inherited == len(holders) {
			delete(reached, id)
		}
		for _, class := range holders {
			for _, s.place = range subtypes[class.symbol()] {
				if earlier, listed := reached[s.symbol()]; !listed || earlier.possible && !s.possible {
					reached[s.symbol()] = s
				}
			}
		}
	}
}

// testTypes returns the type that a test is a method of, or for a file all those that have tests.
func (p place) testTypes() (types []place) {
	from, to := p.id, p.id+1
	if p.id == 0 {
		to = facts.DeclID(len(p.Decls))
	}
	for id := from; id < to; id++ {
		if test := (place{p.Outline, id}); p.conventions().Tests.IsTestCase(test.decl()) {
			if holder := test.parent(); holder.decl().Kind.IsType() && !slices.Contains(types, holder) {
				types = append(types, holder)
			}
		}
	}
	return types
}

// subtypeFiles returns the test files that have a concrete type below a type.
func (s *side) subtypeFiles(class place) (files []place) {
	if id := s.Graph.Find(class.symbol()); id == codegraph.None || len(s.Graph.Uses(id)) == 0 {
		return nil
	}
	symbol, _ := s.Symbol(class.symbol())
	for _, e := range s.Subtypes(&symbol, lineageDepth).Edges {
		if subtype, ok := s.declared(e.Other); ok && subtype.Outline.Test && subtype.Declaration().Kind.IsType() && !subtype.Declaration().Flags.Has(facts.Abstract) {
			files = append(files, place{subtype.Outline, 0})
		}
	}
	return files
}
