package resolve

import (
	"cmp"
	"maps"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// maxDepth bounds how many definitions deep a value is followed.
const maxDepth = 300

// Session is the resolution of one file, or one question about a hierarchy. Its
// exported methods are what a family's hooks work with.
type Session struct {
	resolver *Resolver
	rules    *family
	prelude  *prelude
	home     *unit // the file being linked, if any

	units map[string]*unit
	held  map[domain.Key][]*unit
	asked map[domain.Key]struct{}
	err   error

	depth, unguarded int
	// cuts counts the evaluations that a cycle or a bound has cut short.
	cuts    int
	reading map[Symbol]bool
	// walked is the count of the star search whose import is being evaluated, if any.
	walked *int
	// readsEdges is set in an edgeSession, and starsCut once it has ended a search for want of the importGraph.
	readsEdges, starsCut bool

	// watch, if set, is told of each search for a member.
	watch func(receiver *Value, name string, space facts.Space)

	homeValues []*Value              // by expression
	values     map[expression]*Value // of other files
	names      map[scopedName]*Value
	lineages   map[Symbol][]ancestor
	extensions map[[2]string][]Symbol
	extended   map[extensionsQuery][]Symbol
	memo       any
	split      map[Symbol][]Symbol
}

func (r *Resolver) session(rules *family) *Session {
	return &Session{
		resolver:   r,
		rules:      rules,
		prelude:    preludeOf(rules.Rules),
		units:      map[string]*unit{},
		asked:      map[domain.Key]struct{}{},
		held:       map[domain.Key][]*unit{},
		values:     map[expression]*Value{},
		names:      map[scopedName]*Value{},
		lineages:   map[Symbol][]ancestor{},
		extensions: map[[2]string][]Symbol{},
		extended:   map[extensionsQuery][]Symbol{},
		split:      map[Symbol][]Symbol{},
		reading:    map[Symbol]bool{},
	}
}

// fail keeps the first error of the world. Evaluation goes on as if the file
// were absent, and the result is thrown away.
func (s *Session) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *Session) ask(key domain.Key) { s.asked[key] = struct{}{} }

func (s *Session) questions() []domain.Key {
	keys := slices.AppendSeq(make([]domain.Key, 0, len(s.asked)), maps.Keys(s.asked))
	for i, key := range keys {
		keys[i] = question(key)
	}
	keys = append(keys, s.edgeQuestions()...)
	slices.Sort(keys)
	return slices.Compact(keys)
}

// foreign reports whether a unit can change without the session's own file being linked again.
func (s *Session) foreign(u *unit) bool { return u != s.home && !u.prelude }

// Note records that the result rests on a declaration, and returns it.
func (s *Session) Note(y Symbol) Symbol {
	if y.id != 0 && s.foreign(y.unit) {
		s.ask(y.unit.keys[y.id])
	}
	return y
}

// entry returns what a declaration holds under a name.
func (s *Session) entry(in Symbol, name string) entry {
	if s.foreign(in.unit) {
		s.ask(within(in.unit.keys[in.id], name))
	}
	return in.unit.entry(in.canonical().id, name)
}

// unit returns a source file of the session's family, or nil.
func (s *Session) unit(path string) *unit {
	u, ok := s.units[path]
	if !ok {
		var err error
		u, err = s.resolver.unit(path)
		s.fail(err)
		if u != nil && u.Family != s.rules.Family {
			u = nil
		}
		s.units[path] = u
	}
	return u
}

// filesWith returns, sorted, the repository's files that may offer a key. The list is shared.
func (s *Session) filesWith(key domain.Key) []string {
	s.ask(key)
	paths, err := s.resolver.filesWith(key)
	s.fail(err)
	return paths
}

// unitsWith returns the files, of the repository and of the prelude, that may offer a key.
func (s *Session) unitsWith(key domain.Key) []*unit {
	units, ok := s.held[key]
	if ok {
		return units
	}
	for _, path := range s.filesWith(key) {
		if u := s.unit(path); u != nil {
			units = append(units, u)
		}
	}
	units = append(units, s.prelude.unitsByKey[key]...)
	s.held[key] = units
	return units
}

// inPackage returns a package's top-level declarations of a name, with this owner or none.
func (s *Session) inPackage(from *unit, pkg, owner, name string, space facts.Space) []Symbol {
	var found []Symbol
	for _, u := range s.unitsWith(packageKey(s.rules.Family, pkg, owner, name)) {
		if u.Package == pkg {
			found = append(found, u.symbols(u.entries[slot{owner: owner, name: name}].decls, space)...)
		}
	}
	if len(found) > 0 && name != anyMember && from != nil {
		return s.rules.ChooseAmong(s, &from.Outline, found)
	}
	return found
}

// Declares reports whether any file of a package declares a name, whatever NameRules.ChooseAmong
// makes of it, or with no name whether the package has a file. It reads no more files than it must.
func (s *Session) Declares(pkg, name string) bool {
	key := packageKey(s.rules.Family, pkg, "", cmp.Or(name, anyMember))
	return slices.ContainsFunc(s.filesWith(key), func(path string) bool {
		u := s.unit(path)
		return u != nil && u.Package == pkg && (name == "" || len(u.entries[slot{name: name}].decls) > 0)
	})
}

// PackageFiles returns the files of a package, sorted by path.
func (s *Session) PackageFiles(pkg string) []Symbol {
	var files []Symbol
	for _, u := range s.unitsWith(packageKey(s.rules.Family, pkg, "", anyMember)) {
		if u.Package == pkg {
			files = append(files, Symbol{u, 0})
		}
	}
	return files
}
