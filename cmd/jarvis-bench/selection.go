package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jarvis/domain/convention"
)

// bodyEdits say, by extension, what ends the head of a function, and what is put after it.
var bodyEdits = map[string]struct{ opener, statement string }{
	".go": {"{", "_ = 0"}, ".py": {":", "pass"},
	".ts": {"{", "void 0;"}, ".tsx": {"{", "void 0;"}, ".js": {"{", "void 0;"}, ".jsx": {"{", "void 0;"},
}

// selectionRun is one measurement of the review's tests against those that really run a function.
type selectionRun struct {
	coverage  string
	functions int
	seed      uint64
}

// coveredFunction is a function that some tests run, with its file's text after an edit of its body.
type coveredFunction struct {
	id, path string
	edited   func() string
	tests    map[coveredTest]bool
}

// reviewedTests is what a review says of tests.
type reviewedTests struct {
	Tests   []struct{ Path, Name string }
	Doubts  []string
	Changed []struct{}
	Stale   bool
}

func selectionCommand() *cobra.Command {
	const about = "Score the tests that a review selects against those that run the change"
	cmd := &cobra.Command{
		Use:     "selection --coverage PATH FOLDER",
		Short:   about,
		Long:    about + ".\nFunctions that tests run are drawn at random, and edited one at a time in a scratch copy.\n\n" + coverageFormats,
		Example: "  jarvis-bench selection --coverage coverage.json ~/src/shop",
		Args:    cobra.ExactArgs(1),
	}
	var run selectionRun
	binary := cmd.Flags().String("jarvis", "", "the binary to measure (default: the one beside this program, else on PATH)")
	cmd.Flags().StringVar(&run.coverage, "coverage", "", "the file or the folder that says which lines each test runs")
	cmd.Flags().IntVar(&run.functions, "functions", 80, "how many functions to edit")
	cmd.Flags().Uint64Var(&run.seed, "seed", 1, "chooses the functions")
	cmd.RunE = func(cmd *cobra.Command, folders []string) error {
		if run.coverage == "" || run.functions < 1 {
			return errors.New("name the coverage of each test with --coverage, and give --functions at least 1")
		}
		j, err := findJarvis(*binary)
		if err != nil {
			return err
		}
		return run.measure(cmd.Context(), j, folders[0], cmd.OutOrStdout())
	}
	return cmd
}

func (r selectionRun) measure(ctx context.Context, j jarvis, folder string, out io.Writer) (err error) {
	scratch, err := os.MkdirTemp("", "jarvis-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	at := place{root: filepath.Join(scratch, "main"), scratch: scratch}
	project, err := copyCorpus(ctx, folder, at.root, 1)
	if err != nil {
		return err
	}
	truth, err := readCoverage(r.coverage, project)
	if err != nil {
		return err
	}
	if _, err := finish(j.index(ctx, at)); err != nil {
		return err
	}
	server, err := startSession(j.serve(ctx, at))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.close()) }()
	functions, err := coveredFunctions(server, project, truth)
	if err != nil {
		return err
	}
	rand.New(rand.NewPCG(r.seed, 0)).Shuffle(len(functions), func(a, b int) { functions[a], functions[b] = functions[b], functions[a] })
	score := selectionScore{suite: truth.tests}
	for _, f := range functions[:min(len(functions), r.functions)] {
		answer, err := reviewOfEdit(server, project, f)
		if err != nil {
			return err
		}
		score.add(out, f, answer)
	}
	score.write(out)
	return nil
}

// coveredFunctions returns, in order, the functions outside tests that some test runs.
func coveredFunctions(server *session, project *corpus, truth *coverage) (functions []coveredFunction, err error) {
	testFiles := map[string]bool{}
	for test := range truth.tests {
		testFiles[test.path] = true
	}
	for _, file := range slices.Sorted(maps.Keys(truth.lines)) {
		if testFiles[file] || convention.TestFiles.Cover(file) || bodyEdits[path.Ext(file)].opener == "" {
			continue
		}
		type extent struct{ Start, End struct{ Line int } }
		var answer struct {
			Symbols []struct {
				Symbol, Kind          string
				Range, SelectionRange extent
			}
		}
		if err := server.askJSON(question{"documentSymbols", map[string]any{"path": file, "limit": 5000}}, &answer); err != nil {
			return nil, err
		}
		text, err := os.ReadFile(filepath.Join(project.root, file))
		if err != nil {
			return nil, err
		}
		lines := strings.SplitAfter(string(text), "\n")
		for _, s := range answer.Symbols {
			if !slices.Contains([]string{"function", "method", "constructor", "property"}, s.Kind) {
				continue
			}
			body, statement := startOfBody(file, lines[:s.Range.End.Line+1], s.SelectionRange.Start.Line)
			if tests := truth.runners(file, body+1, s.Range.End.Line+1); statement != "" && len(tests) > 0 {
				edited := func() string { return strings.Join(slices.Concat(lines[:body], []string{statement}, lines[body:]), "") }
				functions = append(functions, coveredFunction{s.Symbol, file, edited, tests})
			}
		}
	}
	if len(functions) == 0 {
		return nil, errors.New("the tests run no function of the project: is the coverage that of this very commit?")
	}
	return functions, nil
}

// startOfBody returns the index of the line after a function's head, and a line that can be put there.
// That is empty where the body does not start on a line of its own.
func startOfBody(file string, lines []string, head int) (body int, statement string) {
	edit, depth := bodyEdits[path.Ext(file)], 0
	for body = head; body < len(lines) && (body == head || depth > 0); body++ {
		depth += strings.Count(lines[body], "(") - strings.Count(lines[body], ")")
	}
	first := slices.IndexFunc(lines[body:], func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 || !strings.HasSuffix(strings.TrimSpace(lines[body-1]), edit.opener) {
		return body, ""
	}
	line := lines[body+first]
	return body, line[:len(line)-len(strings.TrimLeft(line, " \t"))] + edit.statement + "\n"
}

func reviewOfEdit(server *session, project *corpus, f coveredFunction) (answer reviewedTests, err error) {
	text, err := os.ReadFile(filepath.Join(project.root, f.path))
	if err == nil {
		err = project.write(map[string]string{f.path: f.edited()})
	}
	if err != nil {
		return answer, err
	}
	// On a busy machine the server answers from an older snapshot sooner than wait for the edit.
	const patience = 20
	for asked := 0; err == nil && (answer.Stale || len(answer.Changed) == 0); asked++ {
		if answer, err = (reviewedTests{}), fmt.Errorf("the review does not see the edit of %s", f.id); asked < patience {
			err = server.askJSON(question{"reviewChange", map[string]any{"format": "json"}}, &answer)
		}
	}
	return answer, errors.Join(err, project.write(map[string]string{f.path: string(text)}))
}

// selectionScore counts the functions for which some of the tests that run it are selected, all are, and no test is.
type selectionScore struct {
	suite                              map[coveredTest]bool
	functions, some, all, none, silent int
	// selected and ideal are sums of tests over the functions.
	selected, ideal int
}

// add counts one function, and prints how it fared.
func (s *selectionScore) add(out io.Writer, f coveredFunction, answer reviewedTests) {
	listed := map[coveredTest]bool{}
	for _, test := range answer.Tests {
		listed[coveredTest{test.Path, test.Name}], listed[coveredTest{path: test.Path}] = true, true
	}
	var selected int
	var missed []string
	for test := range s.suite {
		if listed[test] || listed[coveredTest{test.path, "(file)"}] {
			selected++
		} else if f.tests[test] {
			missed = append(missed, strings.TrimSpace(test.path+" "+test.name))
		}
	}
	s.functions, s.selected, s.ideal = s.functions+1, s.selected+selected, s.ideal+len(f.tests)
	if len(missed) < len(f.tests) {
		s.some++
	}
	if len(answer.Tests) == 0 {
		if s.none++; !slices.ContainsFunc(answer.Doubts, func(doubt string) bool { return strings.Contains(doubt, "test") }) {
			s.silent++
		}
	}
	if missed == nil {
		s.all++
		fmt.Fprintf(out, "safe    %s: %d run it, %d selected\n", f.id, len(f.tests), selected)
	} else {
		fmt.Fprintf(out, "missed  %s: %d run it, %d selected, %d missed, as %s\n", f.id, len(f.tests), selected, len(missed), slices.Min(missed))
	}
}

func (s *selectionScore) write(out io.Writer) {
	percent := func(tests int) float64 { return 100 * float64(tests) / float64(s.functions*len(s.suite)) }
	fmt.Fprintf(out, "At least one test that runs the function is selected: %s\n", share(s.some, s.functions))
	fmt.Fprintf(out, "All of them are: %s\n", share(s.all, s.functions))
	fmt.Fprintf(out, "No test is selected: %s; %d with no doubt stated\n", share(s.none, s.functions), s.silent)
	fmt.Fprintf(out, "Share of the suite that is selected: %.1f%% of %d (ideal: %.1f%%)\n", percent(s.selected), len(s.suite), percent(s.ideal))
}
