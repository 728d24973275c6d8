package repomap

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/domain/framework"
)

// Match is a symbol whose name holds what was searched for.
type Match struct {
	Name  string
	Owner string // the type or module that it is a member of, if any
	Path  string
	Line  int32
	Kind  string

	id    codegraph.ID
	order [4]int32 // the lesser is the better
	score float64
}

// How well a name fits, best first.
const (
	sameName = iota
	sameLetters
	startsName
	startsWord
	withinWord
)

// Search returns the symbols whose names hold a text, in any case; "Cart.tot" also asks
// for an owner. The closest names come first, and among those the product's before tests,
// types and functions before fields, and the more used before the less.
func (m *Map) Search(text string) []Match {
	matches, owner := m.searchKeys(text), ""
	if parts := strings.Split(strings.ReplaceAll(text, "::", "."), "."); len(parts) > 1 && parts[len(parts)-2] != "" {
		owner, text = strings.ToLower(parts[len(parts)-2]), parts[len(parts)-1]
	}
	lower := strings.ToLower(text)
	for i, names := range m.lowerNames() {
		if !strings.Contains(names, lower) {
			continue
		}
		file := m.Sources[i]
		for j := range file.Nodes {
			n, id := &file.Nodes[j], file.First+codegraph.ID(j)
			if !n.Flags.Has(fragment.Symbol) || owner != "" && !strings.Contains(strings.ToLower(cmp.Or(file.Owner(n), file.Path)), owner) {
				continue
			}
			if fit, fits := fitOf(file.Name(n), text, lower); fits {
				order := [...]int32{fit, int32(domain.OneIf(m.auxiliary[i])), int32(domain.OneIf(!n.Flags.Has(fragment.Listed))), -m.users[id]}
				matches = append(matches, Match{file.Name(n), file.Owner(n), file.Path, n.Line, n.Kind.String(), id, order, m.scores[i]})
			}
		}
	}
	slices.SortFunc(matches, func(x, y Match) int {
		if order := slices.Compare(x.order[:], y.order[:]); order != 0 {
			return order
		}
		return cmp.Or(len(x.Name)-len(y.Name), cmp.Compare(y.score, x.score), cmp.Compare(x.id, y.id))
	})
	return matches
}

// searchKeys returns the keys whose names hold a text, and the routes that take it as a URL. A fixture is found as its function.
func (m *Map) searchKeys(text string) (matches []Match) {
	meant, lower := m.Application.Find(text), strings.ToLower(text)
	for i := range m.Application.Nodes {
		key := &m.Application.Nodes[i]
		fit, fits := fitOf(key.Name, text, lower)
		if slices.Contains(meant, key) {
			fit, fits = sameName, true
		}
		if fits && key.Kind != framework.Fixture {
			order := [...]int32{fit, int32(domain.OneIf(key.Test)), 2, 0}
			matches = append(matches, Match{Name: key.Name, Path: key.Site.Path, Line: key.Site.Line, Kind: string(key.Kind), id: codegraph.ID(i), order: order})
		}
	}
	return matches
}

func (m *Map) lowerAllNames() []string {
	all := make([]string, len(m.Sources))
	var names []byte
	for i, f := range m.Sources {
		names = names[:0]
		for j := range f.Nodes {
			if n := &f.Nodes[j]; n.Flags.Has(fragment.Symbol) {
				names = append(append(names, f.Name(n)...), '\n')
			}
		}
		all[i] = strings.ToLower(string(names))
	}
	return all
}

func fitOf(name, text, lower string) (int32, bool) {
	folded := strings.ToLower(name)
	switch at := strings.Index(folded, lower); {
	case at < 0:
		return 0, false
	case name == text:
		return sameName, true
	case folded == lower:
		return sameLetters, true
	case at == 0:
		return startsName, true
	case len(folded) == len(name) && (name[at-1] == '_' || unicode.IsUpper(rune(name[at]))):
		return startsWord, true
	}
	return withinWord, true
}
