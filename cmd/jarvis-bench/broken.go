package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// brokenTrial judges what a review calls broken, in a scratch copy of a project.
type brokenTrial struct {
	*corpus
	server         *session
	out            io.Writer
	check, in      string
	edits, commits int
	seed           uint64
}

// brokenLine is an item of a review's "broken".
type brokenLine struct {
	Path, Detail string
	Line         int
	Possible     bool
}

func brokenCommand() *cobra.Command {
	var t brokenTrial
	cmd := &cobra.Command{
		Use:   "broken FOLDER",
		Short: "Score what a review calls broken against the compiler, and on real commits",
		Long: `Make seeded edits in a scratch copy of a git checkout in Go, TypeScript, Java or Rust, and compare the lines that the review calls
broken with those that the compiler rejects. Then review the latest commits, each against its parent: none that builds may be called broken.

--check is a shell command that prints all errors as path:line or path(line. A Go module needs none. In any other language,
pass --edits 0; without --check, all commits are then taken to build.`,
		Example: `  jarvis-bench broken ~/src/chi
  jarvis-bench broken --in src --check 'npx tsc --noEmit' ~/src/shop
  jarvis-bench broken --in src --check 'cargo check --message-format short' ~/src/shop
  jarvis-bench broken --in src/main --check 'javac -Xmaxerrs 9999 -d "$(mktemp -d)" $(find src/main -name "*.java")' ~/src/shop`,
		Args: cobra.ExactArgs(1),
	}
	binary := cmd.Flags().String("jarvis", "", "the binary to measure (default: the one beside this program, else on PATH)")
	cmd.Flags().StringVar(&t.check, "check", "", "the command that compiles the project")
	cmd.Flags().StringVar(&t.in, "in", "", "the folder that the check covers: only its files are edited and scored")
	cmd.Flags().IntVar(&t.edits, "edits", 50, "how many edits to make")
	cmd.Flags().IntVar(&t.commits, "commits", 25, "how many commits to replay")
	cmd.Flags().Uint64Var(&t.seed, "seed", 1, "chooses the edits")
	cmd.RunE = func(cmd *cobra.Command, folders []string) error {
		j, err := findJarvis(*binary)
		if err != nil {
			return err
		}
		t.out = cmd.OutOrStdout()
		return t.run(cmd.Context(), j, folders[0])
	}
	return cmd
}

func (t *brokenTrial) run(ctx context.Context, j jarvis, folder string) (err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "jarvis-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	t.corpus = &corpus{root: scratch}
	if _, err := t.git(ctx, "clone", "-q", "--shared", folder, "project"); err != nil {
		return fmt.Errorf("%s must be the root of a git checkout: %w", folder, err)
	}
	t.root = filepath.Join(scratch, "project")
	if err := copyTree(os.DirFS(folder), t.root); err != nil { // for what git ignores, which the compiler may need
		return err
	}
	if _, err := t.git(ctx, "checkout", "-qf", "--detach"); err != nil {
		return err
	}
	if t.server, err = startSession(j.serve(ctx, place{root: t.root, scratch: scratch})); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.server.close()) }()
	if t.edits > 0 {
		if err := t.scoreEdits(ctx); err != nil {
			return err
		}
	}
	return t.replay(ctx)
}

func (t *brokenTrial) covers(path string) bool {
	folder := filepath.Clean(t.in)
	return folder == "." || strings.HasPrefix(path, folder+"/")
}

// review returns the broken lines of the working tree, once the index has caught up with it.
func (t *brokenTrial) review(base string) ([]brokenLine, error) {
	for range 20 {
		var answer struct {
			Broken           []brokenLine
			Error, Freshness string
		}
		if err := t.server.askJSON(question{"reviewChange", map[string]any{"base": base, "format": "json"}}, &answer); err != nil {
			return nil, err
		}
		if answer.Error == "" && answer.Freshness == "fresh" {
			return answer.Broken, nil
		}
	}
	return nil, errors.New("the server gives no fresh review: try `jarvis review` in the project")
}

// brokenScore counts edits, and lines of source.
type brokenScore struct{ edits, breaking, rejected, listed, sure, behindImport, wrong int }

func (s *brokenScore) add(o brokenScore) {
	*s = brokenScore{s.edits + o.edits, s.breaking + o.breaking, s.rejected + o.rejected, s.listed + o.listed, s.sure + o.sure, s.behindImport + o.behindImport, s.wrong + o.wrong}
}

func (t *brokenTrial) scoreEdits(ctx context.Context) error {
	if !t.canCompile() {
		return errors.New("name the command that compiles the project with --check, or pass --edits 0")
	}
	if _, failure := t.compile(ctx); failure != nil {
		return fmt.Errorf("the project does not pass its check before any edit: %w", failure)
	}
	edits, err := t.newMutator(ctx, rand.New(rand.NewPCG(t.seed, 0)))
	if err != nil {
		return err
	}
	scores, total := map[string]brokenScore{}, brokenScore{}
	for i := 0; total.edits < t.edits && i < t.edits*len(editKinds); i++ {
		e, ok := edits.make(editKinds[i%len(editKinds)])
		if !ok {
			continue
		}
		if err := t.write(e.files); err != nil {
			return err
		}
		rejections, failure := t.compile(ctx)
		if failure != nil && len(rejections) == 0 {
			return fmt.Errorf("after the edit %q the check fails and names no line: %w", e.title, failure)
		}
		// To rename a word everywhere is meant to be harmless, and is not if a library has it too.
		if failure == nil || e.kind != renameEverywhere {
			listed, err := t.review("HEAD")
			if err != nil {
				return err
			}
			score := t.judge(e.title, rejections, listed)
			total.add(score)
			score.add(scores[e.kind])
			scores[e.kind] = score
		}
		if _, err := t.git(ctx, "checkout", "-qf"); err != nil {
			return err
		}
	}
	fmt.Fprintln(t.out, "\n| Edit | Made | Do not compile | Lines rejected for a name | Of them listed | Unmarked lines | Behind a rejected import | False |\n|---|--:|--:|--:|--:|--:|--:|--:|")
	row := func(name string, s brokenScore) {
		fmt.Fprintf(t.out, "| %s | %d | %d | %d | %d | %d | %d | %d |\n", name, s.edits, s.breaking, s.rejected, s.listed, s.sure, s.behindImport, s.wrong)
	}
	for _, kind := range slices.Sorted(maps.Keys(scores)) {
		row(kind, scores[kind])
	}
	row("all", total)
	return nil
}

// replay reviews the latest commits that change source files, the oldest first.
func (t *brokenTrial) replay(ctx context.Context) error {
	args := []string{"rev-list", "--first-parent", "--min-parents=1", "--reverse", fmt.Sprint("--max-count=", t.commits), "HEAD", "--"}
	for extension := range declarations {
		args = append(args, filepath.Join(t.in, "*"+extension))
	}
	commits, err := t.git(ctx, args...)
	if err != nil || len(commits) == 0 {
		return err
	}
	var unbuilt, built, called, suspected int
	for _, commit := range strings.Fields(string(commits)) {
		if _, err := t.git(ctx, "checkout", "-qf", commit); err != nil {
			return err
		}
		if _, failure := t.compile(ctx); failure != nil {
			unbuilt++
			continue
		}
		listed, err := t.review("HEAD~1")
		if err != nil {
			return err
		}
		for _, b := range listed {
			fmt.Fprintf(t.out, "%s  %.10s  %s:%d %s\n", map[bool]string{false: "false", true: "possible"}[b.Possible], commit, b.Path, b.Line, b.Detail)
		}
		if built++; slices.ContainsFunc(listed, func(b brokenLine) bool { return !b.Possible }) {
			called++
		} else if len(listed) > 0 {
			suspected++
		}
	}
	fmt.Fprintf(t.out, "\nCommits replayed: %d. Called broken: %d. Only possibly broken: %d. Left out, since they fail the check: %d.\n", built, called, suspected, unbuilt)
	return ctx.Err()
}
