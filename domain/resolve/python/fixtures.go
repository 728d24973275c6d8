package python

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/resolve"
)

// IsFixture reports whether these decorators make a function a pytest fixture.
func IsFixture(decorators []string) bool {
	return slices.ContainsFunc(decorators, func(name string) bool {
		return name == "fixture" || strings.HasPrefix(name, "pytest") && strings.HasSuffix(name, "fixture")
	})
}

// FixtureAlias is the name under which a module offers a fixture whose decorator renames it. No code can spell it.
func FixtureAlias(name string) string { return "fixture " + name }

// fixture finds what pytest passes for a parameter of a test or of another
// fixture: in its class, its module, or the nearest conftest.py. It gives nil for none.
func fixture(s *resolve.Session, test resolve.Symbol, name string) *resolve.Value {
	in := func(holder *resolve.Value) *resolve.Value {
		for _, name := range [...]string{name, FixtureAlias(name)} {
			if found := s.Find(holder, name, 0); isOurs(found) && found.Symbol() != test && IsFixture(found.Symbol().Decl().Decorators) {
				return found
			}
		}
		return nil
	}
	for holder := test; ; holder = s.Note(holder.Parent()) {
		kind := holder.Decl().Kind
		if kind == domain.KindFile || kind.IsType() {
			if found := in(resolve.Declaration(holder)); found != nil {
				return found
			}
		}
		if kind == domain.KindFile {
			break
		}
	}
	for dir := test.Outline().Path; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		if found := in(s.File(path.Join(dir, "conftest.py"))); found != nil {
			return found
		}
	}
	return nil
}

// provided is what a fixture returns, yields or resolves to.
func provided(s *resolve.Session, fixture *resolve.Value) *resolve.Value {
	result := s.Call(fixture)
	switch {
	case slices.ContainsFunc([]string{"Generator", "Iterator", "Iterable", "AsyncGenerator", "AsyncIterator"}, result.Is):
		return result.Arg(0)
	case result.Is("Coroutine"):
		return await(s, result)
	}
	return result
}
