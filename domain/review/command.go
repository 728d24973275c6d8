package review

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// Grain is how finely commands choose their tests.
type Grain int

// The grains, from the finest.
const (
	ByName Grain = iota
	ByFile
	BySuite // all that each runner knows
	Grains
)

// batch is the tests that one command runs.
type batch struct {
	convention.Runner
	family string
}

// commands returns, in each grain, the shell commands for some tests and whole test files. They are run at the root.
func (s *side) commands(tests []place) (commands [Grains][]string) {
	repo, runners := &surroundings{s, map[string][]string{}}, map[string]convention.Runner{}
	for grain := range Grains {
		batches := map[batch][]convention.Test{}
		for _, test := range tests {
			language := test.conventions()
			runner, known := runners[test.Path]
			if !known && language.Tests.Runner != nil {
				runner = language.Tests.Runner(repo, test.Path)
				runners[test.Path] = runner
			}
			if grain > ByName {
				test.id, runner.Group = 0, ""
			}
			if b := (batch{runner, language.Family}); runner.Name != "" {
				batches[b] = append(batches[b], convention.Test{Outline: test.Outline, ID: test.id})
			}
		}
		var lines []string
		for b, tests := range batches {
			command := convention.Of(tests[0].Language).Tests.Command
			if grain == BySuite {
				tests = nil
			}
			lines = append(lines, shellLine(b.Dir, command(b.Runner, tests)))
		}
		commands[grain] = union(lines, nil)
	}
	return commands
}

func shellLine(dir string, words []string) string {
	for i, word := range words {
		if word != convention.Then {
			words[i] = quote(word)
		}
	}
	line := strings.Join(words, " ")
	if dir == "." {
		return line
	}
	return "(cd " + quote("./"+dir) + " && " + line + ")"
}

// surroundings implements convention.Repository.
type surroundings struct {
	*side
	matching map[string][]string // a pattern, to the files of any folder whose names match it
}

func (s *surroundings) Above(file string, names ...string) []string {
	var found []string
	for dir := file; dir != "."; {
		dir = path.Dir(dir)
		for _, name := range names {
			found = append(found, s.filesNamed(dir, name)...)
		}
	}
	return found
}

// filesNamed returns the files of one folder whose names match a pattern.
func (s *surroundings) filesNamed(dir, pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		if _, exists := s.World.File(path.Join(dir, pattern)); exists {
			return []string{path.Join(dir, pattern)}
		}
		return nil
	}
	all, known := s.matching[pattern]
	if !known {
		for _, f := range s.World.Files() {
			if matched, _ := path.Match(pattern, path.Base(f.Path)); matched {
				all = append(all, f.Path)
			}
		}
		s.matching[pattern] = all
	}
	return slices.DeleteFunc(slices.Clone(all), func(file string) bool { return path.Dir(file) != dir })
}

func (s *surroundings) Manifest(file string) *facts.Manifest {
	if o := get(s.side, s.World.Outline, file); o != nil {
		return o.Manifest
	}
	return nil
}

func (s *surroundings) Text(file string) []byte { return s.text(file) }

// quote makes a text one word of a POSIX shell.
func quote(word string) string {
	if quoted, err := syntax.Quote(word, syntax.LangPOSIX); err == nil {
		return quoted
	}
	quoted, _ := syntax.Quote(strings.ReplaceAll(word, "\x00", ""), syntax.LangBash) // only Bash can spell a control character
	return quoted
}
