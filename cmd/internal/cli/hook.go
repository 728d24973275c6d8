package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/fx"

	"jarvis/adapters/clients"
	"jarvis/app/editcheck"
	"jarvis/cmd/internal/wiring"
	"jarvis/domain"
)

// What an edit may cost.
const (
	editPatience = 10 * time.Second
	editLines    = 8
)

type hookUses struct {
	fx.In
	Machine *clients.Machine
	Checker *editcheck.Checker
}

// hookCommand never fails. It keeps stderr empty too, since some clients show that.
func hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   clients.EditHookCommand,
		Short: "Tell an agent what its edit broke, as a client's hook",
		Long: `Read a client's event for an edit on stdin. If that edit surely broke something, print where,
as JSON for the client. Otherwise print nothing. It builds no first index, gives up
after 10 s, and always exits with 0. "jarvis install --edit-hook" sets it up.`,
		Example:            `  echo '{"tool_input": {"file_path": "cart.go"}}' | jarvis hook --verbose`,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	verbose := cmd.Flags().Bool("verbose", false, "say on stderr why an edit is not judged")
	cmd.Run = func(cmd *cobra.Command, _ []string) {
		if err := judgeEdit(cmd); err != nil && *verbose {
			sayf(cmd.ErrOrStderr(), "not judged: %v", err)
		}
	}
	return cmd
}

func judgeEdit(cmd *cobra.Command) error {
	collectLate()
	ctx, cancel := context.WithTimeout(cmd.Context(), editPatience)
	defer cancel()
	event, err := awaitEvent(ctx, cmd.InOrStdin())
	if err != nil {
		return err
	}
	return wiring.Run(ctx, wiring.Config{}, func(ctx context.Context, u hookUses) error {
		report, err := u.Checker.Check(ctx, event.Edits)
		if err != nil {
			return err
		}
		message := describeBreakage(report, event.Dir)
		if u.Machine.Repeats(event, message) || message == "" {
			return nil
		}
		return printJSON(cmd, event.Reply(message))
	})
}

// awaitEvent gives up on a stdin that stays silent.
func awaitEvent(ctx context.Context, stdin io.Reader) (*clients.Event, error) {
	var event *clients.Event
	done := make(chan error, 1)
	go func() {
		dir, _ := os.Getwd() // without it, only a relative path is lost
		var err error
		event, err = clients.ReadEvent(stdin, dir)
		done <- err
	}()
	select {
	case err := <-done:
		return event, err
	case <-ctx.Done():
		return nil, fmt.Errorf("no event came on stdin: %w", ctx.Err())
	}
}

// describeBreakage is empty if nothing broke. Paths are whole unless the agent works at the repository's root.
func describeBreakage(report *editcheck.Report, dir string) string {
	if len(report.Broken) == 0 {
		return ""
	}
	root := report.Root
	if dir, _ = filepath.EvalSymlinks(dir); dir == root {
		root = ""
	}
	lines := []string{fmt.Sprintf("jarvis: this edit broke %s:", domain.Count(len(report.Broken), "place"))}
	for _, item := range report.Broken[:min(len(report.Broken), editLines)] {
		lines = append(lines, fmt.Sprintf("%s:%d %s", filepath.Join(root, item.Path), item.Line, domain.Clip(item.Name+" — "+item.Detail, 240)))
	}
	if more := len(report.Broken) - editLines; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more; in a git checkout, reviewChange lists them", more))
	}
	return strings.Join(lines, "\n")
}
