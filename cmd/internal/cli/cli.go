// Package cli is the command line of jarvis.
//
// A command parses its flags, asks the wiring for the use cases that it needs,
// and prints. Results go to stdout; progress, warnings and errors go to stderr.
// The exit code is 0 on success, 1 after an error and 2 for wrong usage.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"jarvis/adapters/mcp"
	"jarvis/app/repos"
	"jarvis/cmd/internal/wiring"
)

// The exit codes.
const (
	exitError = 1
	exitUsage = 2
)

// Main runs a command line in this process and returns its exit code.
func Main(args []string) int {
	tuneRuntime()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	defer profile(os.Stderr)()
	return Run(ctx, args, os.Stdin, os.Stdout, os.Stderr)
}

// Run runs a command line on the given streams and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // never nil, for which cobra reads os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case !errors.As(err, new(failure)):
		sayf(stderr, "error: %v\nUsage: %s\nRun `%s --help` for more.", err, cmd.UseLine(), cmd.CommandPath())
		return exitUsage
	case ctx.Err() != nil:
		sayf(stderr, "error: interrupted; the last complete index is kept")
	default:
		sayf(stderr, "error: %v", err)
	}
	return exitError
}

// The groups of commands in the help.
const (
	groupAsk   = "ask"
	groupMap   = "map"
	groupIndex = "index"
	groupAgent = "agent"
	groupSetup = "setup"
)

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "jarvis",
		Short: "Code intelligence for coding agents, on your own machine",
		Long: `jarvis answers questions about code: definitions, references, callers and text.
A checkout is indexed when it is first asked about, and every answer includes the
latest edit. Indexes are kept in ~/.jarvis, or in JARVIS_DATA_DIR.`,
		Example: `  jarvis refs Cart.total       in any checkout; indexes it if need be
  jarvis index ~/src/shop      also runs the SCIP indexers that are installed
  jarvis mcp                   serves the same answers to an agent`,
		Version:       wiring.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("jarvis {{.Version}}\n")
	for _, group := range []struct {
		id, title string
		commands  []*cobra.Command
	}{
		{groupAsk, "Ask:", []*cobra.Command{renameCommand(), exportCommand(), accuracyCommand()}},
		{groupMap, "Map:", []*cobra.Command{statsCommand(), serveCommand()}},
		{groupIndex, "Keep indexes:", []*cobra.Command{indexCommand(), reindexCommand(), watchCommand(), statusCommand(), listCommand(), forgetCommand(), pruneCommand()}},
		{groupAgent, "For agents:", []*cobra.Command{mcpCommand(), callCommand(), hookCommand()}},
		{groupSetup, "Set up:", []*cobra.Command{installCommand(), uninstallCommand(), setupCommand(), doctorCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.id, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.id
			root.AddCommand(cmd)
		}
	}
	for _, c := range mcp.Commands() {
		root.AddCommand(toolCommand(c))
	}
	root.AddCommand(sessionStartCommand())
	return root
}

// failure is an error of a command that was used rightly. Any other is wrong usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// with builds the use cases that run takes, runs it, and shuts them down. T is
// one of the wiring's types, or a struct of them that embeds fx.In.
func with[T any](cmd *cobra.Command, run func(context.Context, T) error) error {
	bar := showProgress(cmd)
	defer bar.clear()
	return withConfig(cmd, wiring.Config{Settings: repos.Settings{Progress: bar.show}}, run)
}

func withConfig[T any](cmd *cobra.Command, config wiring.Config, run func(context.Context, T) error) error {
	if err := wiring.Run(cmd.Context(), config, run); err != nil {
		return failure{err}
	}
	return nil
}

// repoFlag adds --repo to a command that reads.
func repoFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("repo", "", mcp.RepoHelp)
}

// jsonFlag adds --json.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON")
}

// sayf writes a line whose loss is no failure, as on stderr.
func sayf(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(w, format+"\n", args...)
}

// printf writes a line of a command's result.
func printf(cmd *cobra.Command, format string, args ...any) error {
	_, err := fmt.Fprintf(cmd.OutOrStdout(), format+"\n", args...)
	return err
}

// optional returns the first argument, if there is one.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
