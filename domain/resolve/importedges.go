package resolve

import (
	"maps"
	"slices"
	"sync"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// edgeSession returns a session that evaluates imports for the importGraph, and so cannot consult it.
func (s *Session) edgeSession() *Session {
	reader := s.resolver.session(s.rules)
	reader.readsEdges = true
	return reader
}

// edges evaluates a module's imports. It asks the same questions whoever the viewer is.
func (s *Session) edges(module Symbol, by viewer) (targets []declRef, loose []looseImport) {
	if s.rules.Includes != "" {
		return s.includeEdges(module)
	}
	if !isModule(module.Decl().Kind) {
		return nil, nil
	}
	spellings := sync.OnceValue(func() []digest { return exprDigests(module.Outline()) })
	for i, star := range s.entry(module, facts.Star).bindings {
		for _, source := range s.starSources(module, star, new(int)) {
			meaning := digest(source.Form).text(source.Name)
			switch {
			case !s.sees(star, by):
				continue
			case isNode(source):
				targets = append(targets, refTo(s.Note(source.Symbol()).canonical()))
				continue
			case len(source.Symbols) > 0:
				meaning = meaning.text(string(source.Symbol().ID()))
			case source == Unknown && s.starsCut: // a session that has the graph may know more
				meaning = spellings()[star.Value]
			}
			loose = append(loose, looseImport{refTo(module), i, meaning})
		}
	}
	return targets, loose
}

// isNode reports whether the source of a star import has only names that starredKey covers.
func isNode(source *Value) bool {
	return source.Form == Declared && !source.Symbol().Builtin() && listsNames(source.Symbol().Decl().Kind)
}

func listsNames(kind domain.Kind) bool { return isModule(kind) || kind == domain.KindEnum }

// starredNames adds the names that a star import of a module brings in, each with the spelling of an offer.
func (s *Session) starredNames(module Symbol, names map[domain.Key]digest) {
	u := module.unit
	spellings := sync.OnceValue(func() []digest { return exprDigests(&u.Outline) })
	for i := range u.Bindings {
		if b := &u.Bindings[i]; u.first[b.In] == module.id && b.Name != facts.Star && s.sees(b, byStar) {
			names[starredKey(b.Name)] = names[starredKey(b.Name)].number(uint64(spellings()[b.Value]))
		}
	}
	all := !s.exportsOnly(byStar) || !isModule(module.Decl().Kind)
	for i := 1; i < len(u.Decls); i++ {
		if d := &u.Decls[i]; u.first[d.Parent] == module.id && !d.Flags.Has(facts.Local) && d.Name != "" && (all || d.Flags.Has(facts.Exported)) {
			names[starredKey(d.Name)] = 0
		}
	}
}

func (s *Session) includeEdges(file Symbol) (targets []declRef, loose []looseImport) {
	for _, included := range s.Listed(file, s.rules.Includes) {
		if included.Form == Declared && !included.Symbol().Builtin() {
			targets = append(targets, refTo(included.Symbol()))
		}
	}
	if s.rules.Usings == "" {
		return targets, nil
	}
	for _, b := range s.entry(file, s.rules.Usings).bindings {
		spellings := exprDigests(file.Outline())
		for _, using := range file.Expr(b.Value).Args {
			loose = append(loose, looseImport{in: refTo(file), meaning: spellings[using]})
		}
	}
	return targets, loose
}

// edgeQuestions returns what the edges that leave the home file rest on, in the form that Propagate looks for.
func (s *Session) edgeQuestions() []domain.Key {
	var keys []domain.Key
	seen := map[Symbol]bool{}
	for _, b := range s.home.Bindings {
		module := Symbol{s.home, b.In}.canonical()
		if seen[module] || (b.Name != facts.Star || !s.rules.StarsImportFiles) && (b.Name != s.rules.Includes || b.Name == "") {
			continue
		}
		seen[module] = true
		reader := s.edgeSession()
		reader.units[s.home.Path] = s.home
		targets, _ := reader.edges(module, anyViewer)
		for _, target := range targets {
			reader.ask(closureKey(target.path))
		}
		s.fail(reader.err)
		for key := range reader.asked {
			keys = append(keys, edgeQuestion(question(key)))
		}
	}
	return keys
}

// Propagate adds to the keys that Changed gave for some edits those of their effects on what files
// reach through barrels and headers, and sorts them. The world is the one before the edits.
func Propagate(before World, changed []domain.Key) ([]domain.Key, error) {
	all := map[domain.Key]bool{}
	for fresh := changed; len(fresh) > 0; {
		var asEdges []domain.Key
		for _, key := range fresh {
			if !all[key] {
				all[key], all[edgeQuestion(key)], asEdges = true, true, append(asEdges, edgeQuestion(key))
			}
		}
		if len(asEdges) == 0 {
			break
		}
		slices.Sort(asEdges)
		importers, err := before.FilesWith(asEdges...)
		if err != nil {
			return nil, err
		}
		fresh = nil
		for _, path := range importers {
			fresh = append(fresh, question(closureKey(path)))
		}
	}
	return slices.Sorted(maps.Keys(all)), nil
}
