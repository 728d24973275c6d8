// Command jarvis-bench measures a built jarvis from the outside, as a user and an
// MCP client meet it: child processes, a scratch data directory, and a scratch
// copy of each folder. docs/performance.md says how each figure is taken.
//
// The measurements know a program only as a subject, so another peer is compared
// by adding one. The operating system's file cache is warm throughout.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

type settings struct {
	jarvis   string
	peers    struct{ codegraph, optave, ripgrep string }
	times    int
	only     []string
	floors   bool
	editFile string
	seed     uint64
	runs     int
	samples  int
	edits    int
	idle     time.Duration
	json     bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func command() *cobra.Command {
	var s settings
	cmd := &cobra.Command{
		Use:           "jarvis-bench FOLDER...",
		Short:         "Measure jarvis on scratch copies of folders",
		Example:       "  jarvis-bench --edit-file net/http/server.go gosrc",
		Args:          cobra.MinimumNArgs(1),
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(cmd *cobra.Command, folders []string) error {
			return benchmark(cmd.Context(), s, folders, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.jarvis, "jarvis", "", "the binary to measure (default: the one beside this program, else on PATH)")
	flags.StringVar(&s.peers.codegraph, "codegraph", "", "also measure this executable of @colbymchenry/codegraph")
	flags.StringVar(&s.peers.optave, "optave", "", "also measure this executable of @optave/codegraph")
	flags.StringVar(&s.peers.ripgrep, "ripgrep", "", "also measure this executable of ripgrep")
	flags.IntVar(&s.times, "times", 1, "measure a corpus that holds the folder this many times")
	flags.StringSliceVar(&s.only, "only", nil, "besides the cold index, measure only these: "+strings.Join(stepIDs(), ", "))
	flags.BoolVar(&s.floors, "floors", false, "also time the parsers alone and Zoekt's builder alone")
	flags.StringVar(&s.editFile, "edit-file", "", "also time edits of this file, given from the folder's root")
	flags.Uint64Var(&s.seed, "seed", 1, "chooses the symbols asked about and the files edited")
	flags.IntVar(&s.runs, "runs", 3, "how often to repeat each index command and the server's start")
	flags.IntVar(&s.samples, "samples", 200, "questions per tool")
	flags.IntVar(&s.edits, "edits", 30, "edits per figure")
	flags.DurationVar(&s.idle, "idle", 2*time.Second, "how long the server rests before its memory is read")
	flags.BoolVar(&s.json, "json", false, "print one JSON object per folder")
	cmd.AddCommand(rankingCommand(), renameCommand(), exploreCommand(), commitsCommand(), growthCommand(), routesCommand(), callsCommand(), brokenCommand(), selectionCommand())
	return cmd
}

// stepIDs are the values of --only. With "cold" alone, nothing more is measured.
func stepIDs() []string {
	ids := []string{"cold"}
	for _, step := range jarvis("").steps(&trial{}) {
		if step.id != "" {
			ids = append(ids, step.id)
		}
	}
	return ids
}

func (s settings) check(folders []string) error {
	if min(s.runs, s.samples, s.edits, s.times) < 1 {
		return errors.New("--runs, --samples, --edits and --times must be at least 1")
	}
	for _, id := range s.only {
		if !slices.Contains(stepIDs(), id) {
			return fmt.Errorf("--only %s is no measurement: choose among %s", id, strings.Join(stepIDs(), ", "))
		}
	}
	for _, folder := range folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is not a folder: name the root of a source tree", folder)
		}
		if s.editFile == "" {
			continue
		}
		if info, err := os.Lstat(filepath.Join(folder, s.editFile)); err != nil || !info.Mode().IsRegular() || !editable(s.editFile) {
			return fmt.Errorf("--edit-file %s is no source file in %s: give its path from that folder", s.editFile, folder)
		}
	}
	return nil
}

// subjects returns jarvis, and then the peers that were named.
func (s settings) subjects() ([]subject, error) {
	own, err := findJarvis(s.jarvis)
	if err != nil {
		return nil, err
	}
	subjects := []subject{own}
	for _, p := range []struct {
		named string
		at    func(path string) subject
	}{
		{s.peers.codegraph, func(path string) subject { return codegraph{peer(path)} }},
		{s.peers.optave, func(path string) subject { return optave{peer(path)} }},
		{s.peers.ripgrep, func(path string) subject { return ripgrep(path) }},
	} {
		if p.named == "" {
			continue
		}
		path, err := executable(p.named)
		if err != nil {
			return nil, fmt.Errorf("cannot run the peer %s: %w", p.at("").name(), err)
		}
		subjects = append(subjects, p.at(path))
	}
	return subjects, nil
}

func benchmark(ctx context.Context, s settings, folders []string, out, log io.Writer) error {
	if err := s.check(folders); err != nil {
		return err
	}
	subjects, err := s.subjects()
	if err != nil {
		return err
	}
	for _, folder := range folders {
		r, err := measureFolder(ctx, s, folder, subjects, log)
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		if err := r.write(out, s.json); err != nil {
			return err
		}
	}
	return nil
}

// measureFolder gives each subject a copy of its own. All are asked about the
// symbols that the first one lists.
func measureFolder(ctx context.Context, s settings, folder string, subjects []subject, log io.Writer) (_ *report, err error) {
	scratch, err := os.MkdirTemp("", "jarvis-bench-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	r := newReport(folder, s.seed)
	var symbols []symbol
	for _, tool := range subjects {
		t := trial{settings: s, dir: filepath.Join(scratch, tool.name()), symbols: symbols}
		steps := slices.DeleteFunc(tool.steps(&t), func(x step) bool { return len(s.only) > 0 && x.id != "" && !slices.Contains(s.only, x.id) })
		if len(steps) == 0 {
			continue
		}
		if t.corpus, err = copyCorpus(ctx, folder, filepath.Join(t.dir, "main"), s.times); err != nil {
			return nil, err
		}
		if s.floors && symbols == nil {
			steps = slices.Insert(steps, 1, t.floorsOfIndexing())
		}
		for _, step := range steps {
			_, _ = fmt.Fprintf(log, "%s: %s\n", tool.name(), step.name)
			if err := step.measure(ctx); errors.Is(err, errUnseen) && len(r.Subjects) > 0 {
				_, _ = fmt.Fprintf(log, "%s: %s has no figure: %v\n", tool.name(), step.name, err)
			} else if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", tool.name(), step.name, err)
			}
		}
		symbols, r.SourceFiles, r.SourceLines = t.symbols, len(t.corpus.sources), t.corpus.lines
		r.Subjects = append(r.Subjects, column{Name: tool.name(), Figures: t.figures})
	}
	return r, nil
}
