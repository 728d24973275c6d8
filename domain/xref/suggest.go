package xref

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unique"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/userinput"
)

// Vocabulary is the declared names of a snapshot, which the inverted index cannot
// list since it holds only their hashes. It is never changed once made.
type Vocabulary struct {
	byFile map[domain.Hash][]unique.Handle[string]
	names  []word
}

type word struct{ name, lower string }

// Vocabulary reads the names of every file that an earlier vocabulary, which may be nil, does not have.
func (g *Index) Vocabulary(earlier *Vocabulary) *Vocabulary {
	v := &Vocabulary{byFile: map[domain.Hash][]unique.Handle[string]{}}
	seen := map[unique.Handle[string]]bool{}
	for _, file := range g.world.Files() {
		if file.Language == "" {
			continue
		}
		names, known := cmp.Or(earlier, v).byFile[file.Hash]
		if !known {
			names = namesOf(read(g, g.world.Outline, file.Path)) // not through g.outline, which would keep them all
		}
		v.byFile[file.Hash] = names
		for _, name := range names {
			if !seen[name] {
				seen[name] = true
				v.names = append(v.names, word{name.Value(), strings.ToLower(name.Value())})
			}
		}
	}
	return v
}

func namesOf(o *facts.Outline) []unique.Handle[string] {
	var names []unique.Handle[string]
	for i := 1; o != nil && i < len(o.Decls); i++ {
		if d := &o.Decls[i]; !d.Flags.Has(facts.Hidden) {
			names = append(names, unique.Make(d.Name))
		}
	}
	return names
}

// like returns up to limit names that are like the typed one, the nearest first.
func (v *Vocabulary) like(typed string, limit int) []string {
	lower := strings.ToLower(typed)
	var near []scored[string]
	for _, w := range v.names {
		if distance, ok := userinput.Distance(lower, w.lower); ok {
			near = append(near, scored[string]{w.name, distance})
		}
	}
	return nearest(near, limit)
}

type scored[T any] struct {
	value    T
	distance int
}

func nearest[T any](all []scored[T], limit int) []T {
	slices.SortStableFunc(all, func(a, b scored[T]) int { return cmp.Compare(a.distance, b.distance) })
	values := make([]T, min(limit, len(all)))
	for i := range values {
		values[i] = all[i].value
	}
	return values
}

// Suggest returns up to limit symbols whose names are like one that matched
// nothing. Those that share its qualifier or its file come first.
func (g *Index) Suggest(v *Vocabulary, m *Match, limit int) []Symbol {
	const (
		namesTried    = 12
		perNamesake   = 3  // so that one common name does not fill the list
		elsewhereCost = 10 // outweighs two typos
	)
	typed := userinput.Last(m.Dotted)
	qualifier, _ := userinput.CutSuffix(m.Dotted, typed)
	var near []scored[Symbol]
	for _, name := range v.like(typed, namesTried) {
		distance, _ := userinput.Distance(strings.ToLower(typed), strings.ToLower(name))
		for i, s := range g.ranked(g.Named(name)) {
			cost := i * perNamesake
			if shared := g.sharedQualifiers(&s, qualifier); shared > 0 || s.Outline != nil && s.Outline.Path == m.File {
				cost = -elsewhereCost - shared
			}
			near = append(near, scored[Symbol]{s, distance + cost})
		}
	}
	return nearest(near, limit)
}

// sharedQualifiers counts the last parts of a qualifier that are the symbol's too. A name
// that is typed as it is re-exported, shop.Cart.total for shop.cart.Cart.total, shares one.
func (g *Index) sharedQualifiers(s *Symbol, qualifier string) int {
	for ; qualifier != ""; _, qualifier, _ = strings.Cut(qualifier, ".") {
		if g.spelledBy(s, qualifier+"."+s.Name) != unspelled {
			return strings.Count(qualifier, ".") + 1
		}
	}
	return 0
}

// SuggestFiles returns up to limit files in a folder of this path, or else with a name like its last part.
func (g *Index) SuggestFiles(typed string, limit int) []Symbol {
	relative, _ := g.root.Relative(typed, g.world.Files())
	stem := func(file string) string {
		return strings.ToLower(domain.FileStem(file))
	}
	var near []scored[string]
	for _, file := range g.world.Files() {
		if dir := path.Dir(file.Path); dir == relative {
			near = append(near, scored[string]{file.Path, -2})
		} else if distance, ok := userinput.Distance(stem(relative), stem(file.Path)); ok {
			if dir == path.Dir(relative) {
				distance--
			}
			near = append(near, scored[string]{file.Path, distance})
		}
	}
	return g.FileSymbols(nearest(near, limit))
}

// UnboundUses returns the uses of a bare name that are bound to nothing.
func (g *Index) UnboundUses(name string) []Site {
	var sites []Site
	g.scan([]domain.Key{domain.UnknownKey(name)}, func(file string, ref *domain.Ref) {
		if ref.Target == "" && ref.Name == name {
			sites = append(sites, Site{Path: file, Ref: *ref})
		}
	})
	return sites
}

// LooksLikePath reports whether a text that matched nothing was more likely meant as a file than as a name.
func LooksLikePath(text string) bool {
	const shortest = len(".go") // ".c" or ".m" may as well be a member
	ext := path.Ext(text)
	source := convention.Reach(text) != "" && ext == strings.ToLower(ext)
	return source && len(ext) >= shortest || strings.ContainsAny(text, `/\`) && (ext == "" || source)
}
