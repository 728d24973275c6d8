package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/cover"
)

const coverageFormats = `The coverage says which lines each test runs. It is one of:

  a file    from "coverage json --show-contexts", with a context for each test, as "pytest --cov-context=test" gives
  a folder  with PACKAGE/TestName.out for each Go test, from "go test -run '^TestName$' -coverpkg ./... -coverprofile"
  a folder  with TESTFILE/lcov.info for each file of tests, as Vitest, Jest and c8 write it from V8's coverage

PACKAGE and TESTFILE are paths from the project's root.`

// coveredTest is a test by its file and its name there. The name is empty where only the file is known.
type coveredTest struct{ path, name string }

// coverage says which tests run each line.
type coverage struct {
	// sources has each source file of the project under its path, and under each shorter end of that which no other has.
	sources map[string]string
	tests   map[coveredTest]bool
	lines   map[string]map[int][]coveredTest
}

func readCoverage(from string, project *corpus) (*coverage, error) {
	c := &coverage{sources: map[string]string{}, tests: map[coveredTest]bool{}, lines: map[string]map[int][]coveredTest{}}
	for _, source := range project.sources {
		for _, end, more := strings.Cut(source, "/"); more; _, end, more = strings.Cut(end, "/") {
			if _, shared := c.sources[end]; shared {
				c.sources[end] = ""
			} else {
				c.sources[end] = source
			}
		}
	}
	for _, source := range project.sources {
		c.sources[source] = source
	}
	info, err := os.Stat(from)
	if err != nil {
		return nil, err
	} else if info.IsDir() {
		err = c.readFolder(os.DirFS(from), os.DirFS(project.root))
	} else {
		err = c.readContexts(from)
	}
	if err == nil && len(c.lines) == 0 {
		err = fmt.Errorf("it has no line of the project that a test runs\n\n%s", coverageFormats)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from, err)
	}
	return c, nil
}

// source returns the project's file that a tool means by a path, which may start with a module's name or another root.
func (c *coverage) source(file string) string {
	for more := true; more; _, file, more = strings.Cut(file, "/") {
		if source := c.sources[file]; source != "" {
			return source
		}
	}
	return ""
}

func (c *coverage) add(test coveredTest, source string, line int) {
	if source == "" || test.path == "" {
		return
	}
	if c.tests[test] = true; c.lines[source] == nil {
		c.lines[source] = map[int][]coveredTest{}
	}
	c.lines[source][line] = append(c.lines[source][line], test)
}

// runners returns the tests that run any of a range of lines.
func (c *coverage) runners(source string, first, last int) map[coveredTest]bool {
	tests := map[coveredTest]bool{}
	for line := first; line <= last; line++ {
		for _, test := range c.lines[source][line] {
			tests[test] = true
		}
	}
	return tests
}

func (c *coverage) readContexts(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var report struct {
		Files map[string]struct{ Contexts map[int][]string }
	}
	if err := json.Unmarshal(text, &report); err != nil {
		return fmt.Errorf("it is no JSON report of coverage.py: %w", err)
	}
	tests := map[string]coveredTest{}
	for file, lines := range report.Files {
		source := c.source(file)
		for line, contexts := range lines.Contexts {
			for _, context := range contexts {
				if _, known := tests[context]; !known {
					tests[context] = c.testOf(context)
				}
				c.add(tests[context], source, line)
			}
		}
	}
	return nil
}

// testOf reads pytest's "a/b.py::Class::test[case]|run" and unittest's "a.b.Class.test".
func (c *coverage) testOf(context string) coveredTest {
	if end := strings.IndexAny(context, "[|"); end >= 0 {
		context = context[:end]
	}
	if file, name, found := strings.Cut(context, "::"); found {
		return coveredTest{c.source(file), strings.ReplaceAll(name, "::", ".")}
	}
	words := strings.Split(context, ".")
	for n := len(words) - 1; n > 0; n-- {
		if source := c.sources[path.Join(words[:n]...)+".py"]; source != "" {
			return coveredTest{source, strings.Join(words[n:], ".")}
		}
	}
	return coveredTest{}
}

func (c *coverage) readFolder(folder, project fs.FS) error {
	return fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(file) != ".out" && entry.Name() != "lcov.info" {
			return err
		}
		text, err := fs.ReadFile(folder, file)
		if err != nil {
			return err
		}
		if name, isProfile := strings.CutSuffix(entry.Name(), ".out"); isProfile {
			err = c.readProfile(coveredTest{goTestFile(project, path.Dir(file), name), name}, string(text))
		} else {
			err = c.readLCOV(coveredTest{path: c.source(path.Dir(file))}, string(text))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		return nil
	})
}

// goTestFile returns the file of a package that declares a test, or "".
func goTestFile(project fs.FS, dir, name string) string {
	declares := regexp.MustCompile(`(?m)^func ` + regexp.QuoteMeta(name) + `\(`)
	entries, _ := fs.ReadDir(project, dir) // a folder that cannot be read has no test
	for _, entry := range entries {
		if file := path.Join(dir, entry.Name()); strings.HasSuffix(file, "_test.go") {
			if text, err := fs.ReadFile(project, file); err == nil && declares.Match(text) {
				return file
			}
		}
	}
	return ""
}

func (c *coverage) readProfile(test coveredTest, text string) error {
	if test.path == "" {
		return errors.New("the project has no test of that name in that folder")
	}
	profiles, err := cover.ParseProfilesFromReader(strings.NewReader(text))
	for _, profile := range profiles {
		source := c.source(profile.FileName)
		for _, block := range profile.Blocks {
			for line := block.StartLine; block.Count > 0 && line <= block.EndLine; line++ {
				c.add(test, source, line)
			}
		}
	}
	return err
}

func (c *coverage) readLCOV(test coveredTest, text string) error {
	if test.path == "" {
		return errors.New("its folder is not named as a file of the project")
	}
	var source string
	for record := range strings.Lines(text) {
		switch kind, value, _ := strings.Cut(strings.TrimSpace(record), ":"); kind {
		case "SF":
			source = c.source(value)
		case "DA":
			number, count, _ := strings.Cut(value, ",")
			line, err := strconv.Atoi(number)
			if err != nil {
				return err
			} else if !strings.HasPrefix(count, "0") {
				c.add(test, source, line)
			}
		}
	}
	return nil
}
