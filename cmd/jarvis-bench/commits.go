package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jarvis/domain/convention"
)

const (
	// commitsAsked is how many commits of a repository are asked about, and commitsRead how far back they are looked for.
	commitsAsked, commitsRead = 80, 2000
	// A commit says too little in fewer words, and is too easy to hit with more source files.
	leastSubjectWords, mostChangedFiles = 3, 5
	// firstResults is how many results of semanticSearch count.
	firstResults = 5
)

var (
	// chore is a subject that is about no behaviour.
	chore = regexp.MustCompile(`(?i)^\W*(merge|revert|bump|release|prepare|version|v?\d+\.\d+)\b|\b(typos?|lint\w*|formatting|prettier|rubocop|dependenc(y|ies))\b`)
	// testPath is decided here, so that the set does not depend on the binary that is measured.
	testPath = regexp.MustCompile(`(?i)(^|[/_.-])(tests?|specs?|e2e|testdata)[/_.-]`)
)

func commitsCommand() *cobra.Command {
	return examCommand(&cobra.Command{
		Use:     "commits REPOSITORY...",
		Short:   "Count the recent commits whose subject leads semanticSearch and explore to a file that they changed",
		Example: "  jarvis-bench commits --checkouts ~/src linkding miniflux",
	}, (*exam).commits)
}

func (e *exam) commits(ctx context.Context, names []string) error {
	fmt.Fprintln(e.out, "repository\tcommits\tsemanticSearch, first five\texplore, as source\texplore, at all\tmedian bytes")
	for _, name := range names {
		folder := filepath.Join(e.checkouts, name)
		log, err := (&corpus{root: folder}).git(ctx, "-c", "core.quotePath=false", "log", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s", fmt.Sprint("-", commitsRead))
		if err != nil {
			return fmt.Errorf("reading the history of %s: %w", folder, err)
		}
		set := subjectsOf(string(log), func(file string) bool {
			_, err := os.Stat(filepath.Join(folder, file))
			return err == nil
		})
		if len(set) == 0 {
			return fmt.Errorf("%s has no commit that changes 1 to %d source files which still exist", folder, mostChangedFiles)
		}
		if err := e.serve(ctx, folder, func(s *session) error { return e.askSubjects(s, name, set) }); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// subjectsOf makes a query of each suitable commit in a log. Its relevant files are the source files that it changed, without tests.
func subjectsOf(log string, exists func(file string) bool) (set []rankedQuery) {
	for commit := range strings.SplitSeq(log, "\x00") {
		subject, rest, _ := strings.Cut(commit, "\n")
		files := slices.DeleteFunc(strings.Split(rest, "\n"), func(file string) bool { return convention.OfFile(file).Name == "" || testPath.MatchString(file) })
		switch {
		case len(set) == commitsAsked:
			return set
		case len(files) == 0, len(files) > mostChangedFiles, len(strings.Fields(subject)) < leastSubjectWords, chore.MatchString(subject):
		case slices.ContainsFunc(files, func(file string) bool { return !exists(file) }):
		case !slices.ContainsFunc(set, func(q rankedQuery) bool { return q.Query == subject }):
			set = append(set, rankedQuery{subject, files})
		}
	}
	return set
}

func (e *exam) askSubjects(s *session, name string, set []rankedQuery) error {
	var (
		sizes series
		hits  [3]int
	)
	for _, q := range set {
		var found struct{ Results []struct{ FilePath string } }
		if err := s.askJSON(question{"semanticSearch", map[string]any{"query": q.Query, "limit": firstResults}}, &found); err != nil {
			return err
		}
		answer, err := s.ask(question{"explore", map[string]any{"query": q.Query}})
		if err != nil {
			return err
		}
		sizes = append(sizes, float64(len(answer)))
		verdicts := [...]bool{
			slices.ContainsFunc(found.Results, func(r struct{ FilePath string }) bool { return slices.Contains(q.Relevant, r.FilePath) }),
			slices.ContainsFunc(q.Relevant, func(file string) bool { return strings.Contains(answer, "## "+file+":") }),
			slices.ContainsFunc(q.Relevant, func(file string) bool { return strings.Contains(answer, " "+file+":") }),
		}
		for i, hit := range verdicts {
			if hit {
				hits[i]++
			}
		}
		if e.each {
			fmt.Fprintf(e.out, "  %v %s -> %v\n", verdicts, q.Query, q.Relevant)
		}
	}
	percent := func(i int) float64 { return 100 * float64(hits[i]) / float64(len(set)) }
	fmt.Fprintf(e.out, "%s\t%d\t%.0f%%\t%.0f%%\t%.0f%%\t%.0f\n", name, len(set), percent(0), percent(1), percent(2), sizes.median())
	return nil
}
