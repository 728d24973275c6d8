package repomap

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
)

// PossibleDependents returns the files, besides some sure ones, that only possibly use a file's symbols.
// Those come first that use names which few others declare.
func (m *Map) PossibleDependents(path string, sure []Dependent) []string {
	file := m.File(path)
	if file == nil || file.First == codegraph.None {
		return nil
	}
	likelihood := map[string]float64{}
	for i := 1; i < len(file.Nodes); i++ {
		id, name, namesakes := file.First+codegraph.ID(i), file.Name(&file.Nodes[i]), 0
		for _, use := range slices.Concat(m.Uses(id), m.UnboundUses(name)) {
			user, e := m.FileOf(use.From), m.Edge(use)
			if unbound := e.Flags.Has(fragment.Unbound); unbound && !m.MayMean(user, e, id) || !unbound && !e.Flags.Has(fragment.Possible) {
				continue
			}
			if namesakes == 0 {
				namesakes = max(len(slices.Collect(m.Named(name))), 1)
			}
			likelihood[user.Path] = max(likelihood[user.Path], 1/float64(namesakes))
		}
	}
	delete(likelihood, path)
	for _, d := range sure {
		delete(likelihood, d.Path)
	}
	return slices.SortedFunc(maps.Keys(likelihood), func(a, b string) int { return cmp.Or(cmp.Compare(likelihood[b], likelihood[a]), cmp.Compare(a, b)) })
}

// Users yields the files that surely and directly depend on a file, in no order, and counts them.
func (m *Map) Users(path string) (users iter.Seq[string], count int) {
	var all []int32
	if f := m.File(path); f != nil && f.First != codegraph.None {
		all = m.dependents[m.SourceOf(f.First)]
	}
	return func(yield func(string) bool) {
		for _, user := range all {
			if !yield(m.Sources[user].Path) {
				return
			}
		}
	}, len(all)
}
