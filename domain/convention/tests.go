package convention

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Tests says how tests are found and run. Which files and declarations are
// tests at all is a fact, which the extractor sets.
type Tests struct {
	// IsCase tells a test that can be run by its name from the hooks and fixtures
	// that are flagged as tests too. Nil takes every flagged function.
	IsCase func(d *facts.Decl) bool
	// IsSuite tells a test file that is run although none of its declarations is flagged, as one of closures is.
	IsSuite func(o *facts.Outline) bool
	// Nested is set where a test is a block inside another function, as in describe and it.
	Nested bool
	// Shared are the files whose top level runs before all the tests in and below their folder.
	Shared Patterns
	// Follows are the texts by which a test has its client go on to where a request is redirected.
	Follows []string
	// Runner chooses what runs a test file. Tests with equal runners share a command. One with no Name has none.
	Runner func(repo Repository, file string) Runner
	// Command returns the words, unquoted, that run some tests from the runner's folder.
	// Given no tests, it runs all that the runner knows.
	Command func(r Runner, tests []Test) []string
}

// IsTestCase reports whether a declaration is a test that can be run by its name.
func (t *Tests) IsTestCase(d *facts.Decl) bool {
	return d.Flags.Has(facts.Test) && d.IsFunction() && (t.IsCase == nil || t.IsCase(d))
}

// Repository is the files around a test.
type Repository interface {
	// Above returns the files whose names match any of the patterns of path.Match
	// in the folders above a file, the nearest first.
	Above(file string, names ...string) []string
	// Manifest is nil for a file that is none.
	Manifest(file string) *facts.Manifest
	// Text is empty for a file that is absent.
	Text(file string) []byte
}

// Then is the word between two programs of a command, of which the second runs if the first succeeds.
const Then = "&&"

// nearest returns the first of Above, or else the first name, as if that were at the root.
func nearest(repo Repository, file string, names ...string) string {
	return append(repo.Above(file, names...), names[0])[0]
}

// requires reports whether a manifest has a dependency.
func requires(repo Repository, manifest, dependency string) bool {
	m := repo.Manifest(manifest)
	return m != nil && slices.ContainsFunc(m.Requires, func(r facts.Requirement) bool { return r.Name == dependency })
}

// Runner is a program that runs tests in a folder.
type Runner struct {
	Name, Dir string
	// Part is the module, task or project that the program is told to test.
	Part string
	// Group keeps apart the tests that one command cannot choose by name together. Whole files need none.
	Group string
}

// local gives a path from the runner's folder, in a form that no program takes for an option.
func (r Runner) local(file string) string {
	if file == r.Dir {
		return "."
	}
	return "./" + strings.TrimPrefix(file, r.Dir+"/")
}

// Test is one test, all those of a type or, with ID 0, all those of a file.
type Test struct {
	*facts.Outline
	ID facts.DeclID
}

func (t Test) decl() *facts.Decl { return &t.Decls[t.ID] }
func (t Test) name() string      { return t.decl().Name }
func (t Test) parent() Test      { return Test{t.Outline, t.decl().Parent} }

// stem is the name of the test's file, without its extension.
func (t Test) stem() string { return domain.FileStem(t.Path) }

// byClass replaces each whole file by its outermost types, since the runners that choose by class know no files.
// A file that has none stays.
func byClass(tests []Test) (chosen []Test) {
	for _, t := range tests {
		before := len(chosen)
		for i := 1; t.ID == 0 && i < len(t.Decls); i++ {
			if inner := (Test{t.Outline, facts.DeclID(i)}); inner.isSuite() {
				chosen = append(chosen, inner)
			}
		}
		if len(chosen) == before {
			chosen = append(chosen, t)
		}
	}
	return chosen
}

// isSuite reports whether a declaration is an outermost type, or an extension, that holds tests or may inherit some.
func (t Test) isSuite() bool {
	d := t.decl()
	if !d.Kind.IsType() && d.Kind != domain.KindExtension || d.Name == "" || t.parent().decl().Kind > domain.KindModule {
		return false
	}
	return len(d.Bases) > 0 || slices.ContainsFunc(t.Decls, func(e facts.Decl) bool { return e.Flags.Has(facts.Test) && d.Span.Contains(e.Span) })
}

// isWhole reports whether a test is all those of a file or of a type.
func (t Test) isWhole() bool { return t.ID == 0 || !t.decl().IsFunction() }

// title is the name of a declaration, or the stem of a file.
func (t Test) title() string {
	if t.ID == 0 {
		return t.stem()
	}
	return t.name()
}

// namedLike tells the files whose names match any of some patterns.
func namedLike(names string) func(*facts.Outline) bool {
	suites := patterns(names)
	return func(o *facts.Outline) bool { return suites.Name(o.Path) }
}

// files returns the paths of some tests from the runner's folder.
func (r Runner) files(tests []Test) []string {
	return each(tests, func(t Test) string { return r.local(t.Path) })
}

// each returns a word for each test, sorted and with none twice.
func each(tests []Test, word func(Test) string) []string {
	all := make([]string, len(tests))
	for i, test := range tests {
		all[i] = word(test)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// allNamed reports whether there are tests, and none of them is a whole file.
func allNamed(tests []Test) bool {
	return len(tests) > 0 && !slices.ContainsFunc(tests, func(t Test) bool { return t.ID == 0 })
}
