package overlay

import (
	"cmp"
	"path"
	"slices"

	"jarvis/domain"
)

// Moves are the files that were renamed with their content unchanged. The zero value is none.
type Moves struct{ to, from map[string]string }

// FindMoves pairs the files that have gone with new ones of the same content and
// extension. It pairs none among several that are alike.
func FindMoves(gone, added []domain.Entry) Moves {
	type likeness struct {
		hash      domain.Hash
		extension string
	}
	group := func(entries []domain.Entry) map[likeness][]string {
		alike := map[likeness][]string{}
		for _, e := range entries {
			key := likeness{e.Hash, path.Ext(e.Path)}
			alike[key] = append(alike[key], e.Path)
		}
		return alike
	}
	m, after := Moves{to: map[string]string{}, from: map[string]string{}}, group(added)
	for key, before := range group(gone) {
		if now := after[key]; len(before) == 1 && len(now) == 1 {
			m.to[before[0]], m.from[now[0]] = now[0], before[0]
		}
	}
	return m
}

// Origin returns the path that a file had before.
func (m Moves) Origin(file string) string { return cmp.Or(m.from[file], file) }

// Follow returns a file's overlay in terms of the new paths, given its freshly resolved references.
// It takes along each binding of which the resolver says the same as before, but for those paths.
func (m Moves) Follow(o *domain.Overlay, file string, refs []domain.Ref) *domain.Overlay {
	if len(m.to) == 0 {
		return o
	}
	sites, followed := NewSites(refs), &domain.Overlay{Hash: o.Hash, Provisional: o.Provisional}
	oldFolder := path.Dir(m.Origin(file))
	for _, b := range o.Bindings {
		if oldFolder != path.Dir(file) && b.Target == domain.PackageID(oldFolder) {
			continue // the file is no longer of that package
		}
		now := sites.At(b.Span)
		before := slices.Clone(now)
		for i := range before {
			before[i].Target = moved(before[i].Target, m.from)
		}
		if before.digest() == b.Answer {
			b.Target, b.Answer = moved(b.Target, m.to), now.digest()
		}
		followed.Bindings = append(followed.Bindings, b)
	}
	return followed
}

func moved(id domain.SymbolID, paths map[string]string) domain.SymbolID {
	if file, local, declared := id.Declaration(); declared && paths[file] != "" {
		return domain.DeclarationID(paths[file], local)
	}
	return id
}
