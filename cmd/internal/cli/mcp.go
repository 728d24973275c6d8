package cli

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/fx"

	"jarvis/adapters/mcp"
	"jarvis/app/repos"
	"jarvis/cmd/internal/wiring"
	"jarvis/domain"
)

type serverUses struct {
	fx.In
	Server *mcp.Server
	Repos  *repos.Service
}

func mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the tools to an MCP client over stdio",
		Long: `Serve the tools to an MCP client over stdio, until stdin or the parent process ends. The
default repository is the checkout that holds the working directory; it is indexed at
the first call.`,
		Example: `  claude mcp add jarvis -- jarvis mcp
  jarvis mcp --tools core --format text
  jarvis mcp --tools findReferences,searchCode
  jarvis mcp --check`,
		Args:    cobra.NoArgs,
		Version: wiring.Version(), // for jarvis-server
	}
	tools := cmd.Flags().StringSlice("tools", nil, "offer only these `tools`: core, jarvis, larkx or names (default: all)")
	format := cmd.Flags().String("format", "", "answer in this `format` where a call names none: json (default) or text")
	check := cmd.Flags().Bool("check", false, "test a handshake and exit")
	dir := cmd.Flags().String("dir", "", "take this `folder` for the working directory")
	debounce := debounceFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config := wiring.Config{Tools: *tools, Format: *format, Settings: repos.Settings{
			Server:   true,
			Debounce: time.Duration(*debounce),
			Notify: func(e repos.Event) {
				if e.Err != nil || e.Compilers != nil || len(e.Work.Faults) > 0 { // a refresh is no news
					printEvent(cmd.ErrOrStderr(), e)
				}
			},
		}}
		return withConfig(cmd, config, func(ctx context.Context, u serverUses) error {
			// A client fills in --dir from a variable, which it may leave as it is when no project is open.
			if *dir != "" && u.Repos.Enter(*dir) != nil {
				sayf(cmd.ErrOrStderr(), "warning: --dir %s is no folder, so the working directory is used", *dir)
			}
			if !*check {
				collectLate()
				return u.Server.Serve(whileParentLives(ctx), cmd.InOrStdin(), trimAfterWrites(cmd.OutOrStdout()))
			}
			names, err := u.Server.Check(ctx)
			if err != nil {
				return err
			}
			return printf(cmd, "ok: %s: %s", domain.Count(len(names), "tool"), strings.Join(names, ", "))
		})
	}
	return cmd
}

// whileParentLives returns a context that ends once this process is an orphan. A client that
// dies leaves stdin open if another of its children has inherited the pipe. Linux's
// signal for this comes when the thread that started us ends, which a live client's may.
func whileParentLives(ctx context.Context) context.Context {
	ctx, orphaned := context.WithCancel(ctx)
	go func(parent int) {
		defer orphaned()
		for looks := time.Tick(2 * time.Second); os.Getppid() == parent; {
			select {
			case <-looks:
			case <-ctx.Done():
				return
			}
		}
	}(os.Getppid())
	return ctx
}
