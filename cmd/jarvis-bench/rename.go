package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// renameTrial renames seeded symbols of one project, one at a time, in a scratch copy.
type renameTrial struct {
	jarvis jarvis
	check  string
	only   string
	count  int
	seed   uint64
	all    bool

	corpus *corpus
	at     place
}

// What a rename comes to.
const (
	renameRefused = "refused"
	renameWhole   = "whole"
	renamePartial = "partial" // it reported something left alone
)

func renameCommand() *cobra.Command {
	var t renameTrial
	cmd := &cobra.Command{
		Use:   "rename --check COMMAND FOLDER",
		Short: "Rename seeded symbols, and count those after which the project still compiles",
		Long: `Rename seeded symbols of a scratch copy of a folder, one at a time, each to its name with "Zq"
added. Each patch that reports nothing left alone is applied, and the check is run.`,
		Example: "  jarvis-bench rename --check 'go vet ./...' --only '\\.go$' ~/src/shop",
		Args:    cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	binary := flags.String("jarvis", "", "the binary to measure (default: the one beside this program, else on PATH)")
	flags.StringVar(&t.check, "check", "", "the shell command that succeeds if the project compiles")
	flags.StringVar(&t.only, "only", "", "take symbols only from the files whose paths match this regular expression")
	flags.IntVar(&t.count, "renames", 50, "how many symbols to rename")
	flags.Uint64Var(&t.seed, "seed", 1, "chooses the symbols")
	flags.BoolVar(&t.all, "all", false, "also check the patches that report something left alone")
	cmd.RunE = func(cmd *cobra.Command, folders []string) (err error) {
		if t.check == "" || t.count < 1 {
			return errors.New("name the command that compiles the project with --check, and at least 1 with --renames")
		}
		if t.jarvis, err = findJarvis(*binary); err != nil {
			return err
		}
		if t.at.scratch, err = os.MkdirTemp("", "jarvis-bench-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(t.at.scratch)) }()
		t.at.root = filepath.Join(t.at.scratch, "project")
		if t.corpus, err = copyCorpus(cmd.Context(), folders[0], t.at.root, 1); err != nil {
			return err
		}
		return t.run(cmd.Context(), cmd.OutOrStdout())
	}
	return cmd
}

func (t *renameTrial) run(ctx context.Context, out io.Writer) error {
	symbols, err := t.choose(ctx)
	if err != nil {
		return err
	}
	if fault := t.compile(ctx); fault != "" {
		return fmt.Errorf("the check fails before any rename: %s", fault)
	}
	counts, compiled := map[string]int{}, map[string]int{}
	for _, s := range symbols {
		outcome, fault, err := t.rename(ctx, s)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return fmt.Errorf("%s: %w", s.id, err)
		}
		if counts[outcome]++; fault == "" {
			compiled[outcome]++
		} else {
			fmt.Fprintf(out, "%-8s %s: %s\n", outcome, s.id, fault)
		}
	}
	fmt.Fprintf(out, "Renames: %d; refused: %d; with something left alone: %d\n", len(symbols), counts[renameRefused], counts[renamePartial])
	if t.all {
		fmt.Fprintf(out, "Of those with something left alone, still compile: %s\n", share(compiled[renamePartial], counts[renamePartial]))
	}
	fmt.Fprintf(out, "Of those with nothing left alone, still compile: %s\n", share(compiled[renameWhole], counts[renameWhole]))
	return nil
}

var plainName = regexp.MustCompile(`^[\pL_]\w*$`)

// choose draws evenly from all the declarations that have a plain name.
func (t *renameTrial) choose(ctx context.Context) (symbols []symbol, err error) {
	only, err := regexp.Compile(t.only)
	if err != nil {
		return nil, fmt.Errorf("--only: %w", err)
	}
	if _, err := finish(t.jarvis.index(ctx, t.at)); err != nil {
		return nil, err
	}
	server, err := startSession(t.jarvis.serve(ctx, t.at))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, server.close()) }()
	for _, path := range slices.DeleteFunc(slices.Clone(t.corpus.sources), func(path string) bool { return !only.MatchString(path) }) {
		declared, err := t.jarvis.symbols(server, path)
		if err != nil {
			return nil, err
		}
		symbols = append(symbols, slices.DeleteFunc(declared, func(s symbol) bool { return !plainName.MatchString(s.name) })...)
	}
	if len(symbols) == 0 {
		return nil, errors.New("no file that --only matches declares anything")
	}
	rand.New(rand.NewPCG(t.seed, 0)).Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
	return symbols[:min(len(symbols), t.count)], nil
}

// rename makes one rename and takes it back. The fault is why it was refused, or what the check printed.
func (t *renameTrial) rename(ctx context.Context, s symbol) (outcome, fault string, err error) {
	var stderr bytes.Buffer
	cmd := t.jarvis.command(ctx, t.at, "rename", s.id, s.name+"Zq")
	cmd.Stderr = &stderr
	patch, err := cmd.Output()
	reason, refused := strings.CutPrefix(strings.TrimSpace(stderr.String()), "error: cannot rename: ")
	switch outcome = renameWhole; {
	case refused:
		return renameRefused, reason, nil
	case err != nil:
		return "", "", fmt.Errorf("%w: %s", err, reason)
	case strings.Contains(reason, "left alone"):
		if outcome = renamePartial; !t.all {
			return outcome, "", nil
		}
	}
	file := filepath.Join(t.at.scratch, "patch")
	if err := os.WriteFile(file, patch, 0o600); err != nil {
		return "", "", err
	}
	if _, err := t.corpus.git(ctx, "apply", "--index", file); err != nil {
		return "", "", err
	}
	fault = t.compile(ctx)
	_, err = t.corpus.git(ctx, "reset", "-q", "--hard")
	return outcome, fault, err
}

// compile runs the check, and returns the start of its output if it fails.
func (t *renameTrial) compile(ctx context.Context) string {
	cmd := exec.CommandContext(ctx, "sh", "-c", t.check)
	cmd.Dir = t.at.root
	output, err := cmd.CombinedOutput()
	if err == nil {
		return ""
	}
	return fmt.Sprintf("%v: %.400s", err, strings.Join(strings.Fields(string(output)), " "))
}
