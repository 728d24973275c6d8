package resolve

import (
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// sharedOwner prefixes the owner under which a unit lists its Shared declarations.
const sharedOwner = "<shared>"

// sharedSlot knows an owner by its last name, since code may spell the rest in several ways.
func sharedSlot(owner, name string) slot {
	return slot{owner: sharedOwner + owner[strings.LastIndexByte(owner, '.')+1:], name: name}
}

func sharedKey(family string, at slot) domain.Key {
	return domain.KeyOf("shared", family, at.owner, at.name)
}

// Shared returns the Shared declarations of a name, with an Owner that ends as
// owner does or with none. It reads only the files that keep accepts.
func (s *Session) Shared(owner, name string, keep func(path string) bool) []Symbol {
	at := sharedSlot(owner, name)
	return s.declaredAt(at, s.filesWith(sharedKey(s.rules.Family, at)), keep)
}

func (s *Session) declaredAt(at slot, paths []string, keep func(path string) bool) []Symbol {
	var found []Symbol
	for _, path := range paths {
		if !keep(path) {
			continue
		}
		if u := s.unit(path); u != nil {
			found = append(found, u.symbols(u.entries[at].decls, 0)...)
		}
	}
	return found
}

// Home returns the file that is being linked. There is none in a question about a hierarchy.
func (s *Session) Home() (Symbol, bool) { return Symbol{s.home, 0}, s.home != nil }

// Memo returns what a family's hooks remember for the length of a session. All of them must ask for one type.
func Memo[T any](s *Session) *T {
	memo, ok := s.memo.(*T)
	if !ok {
		memo = new(T)
		s.memo = memo
	}
	return memo
}

type cachedQuery struct{ family, key string }

type cachedAnswer struct {
	value any
	asked []domain.Key
}

// Cached computes a value once for all sessions, each of which then rests on what
// that asked. The value is shared, and must hold no Symbol. A key stands for one type.
func Cached[T any](s *Session, key string, compute func(*Session) T) T {
	r := s.resolver
	answer, err := remember(r, &r.computed, cachedQuery{s.rules.Family, key}, func() (cachedAnswer, int, error) {
		own := r.session(s.rules)
		value := compute(own)
		return cachedAnswer{value, slices.Collect(maps.Keys(own.asked))}, 1 + len(own.units), own.err
	})
	s.fail(err)
	for _, key := range answer.asked {
		s.ask(key)
	}
	value, _ := answer.value.(T)
	return value
}

// defined puts in the place of each Forward declaration its definitions, where it has any.
func (s *Session) defined(symbols []Symbol) []Symbol {
	if s.rules.Split == nil || !slices.ContainsFunc(symbols, isForward) {
		return symbols
	}
	var out []Symbol
	for _, y := range symbols {
		var definitions []Symbol
		if isForward(y) {
			definitions = s.rules.Split.Counterparts(s, y)
		}
		if out = append(out, definitions...); len(definitions) == 0 {
			out = append(out, y)
		}
	}
	return out
}

func isForward(y Symbol) bool { return y.Decl().Flags.Has(facts.Forward) }

// withForwards returns a declaration and, if it is a definition, the Forward declarations of it.
func (s *Session) withForwards(y Symbol) []Symbol {
	if s.rules.Split == nil || isForward(y) {
		return []Symbol{y}
	}
	return append([]Symbol{y}, s.rules.Split.Counterparts(s, y)...)
}

// counterparts adds the Forward declarations and the definitions that are one symbol with y.
func (q *relativeSearch) counterparts(y Symbol) {
	all := q.withForwards(y)
	all = append(all, q.defined(all)...)
	for _, definition := range slices.Clone(all) {
		all = append(all, q.withForwards(definition)...)
	}
	for _, twin := range all {
		if !twin.Decl().Flags.Has(facts.Hidden) {
			q.add(twin.ID(), true)
		}
	}
}

// MayHaveTwins reports whether Twins can give more than the symbol itself for a declaration of a file.
func (r *Resolver) MayHaveTwins(o *facts.Outline) bool {
	rules := r.families[o.Family]
	return o.Constraint != "" || rules != nil && rules.Split != nil
}
