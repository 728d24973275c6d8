package cli

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"jarvis/adapters/mcp/render"
	"jarvis/adapters/workspace"
	"jarvis/app/navigate"
	"jarvis/app/rename"
	"jarvis/domain"
	"jarvis/domain/page"
)

func renameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rename <symbol> <new-name>",
		Short: "Print a patch that renames a symbol",
		Long: `Print a patch for "git apply" that renames a symbol with its overrides, imports and
uses. No file is written. Stderr lists what is left alone: possible uses and mentions.
A name that would collide or shadow is refused, as is a member that a library fixes.`,
		Example: "  jarvis rename Cart.total sum | git apply\n  jarvis rename shop/cart.ts:12 Basket > rename.patch",
		Args:    cobra.ExactArgs(2),
	}
	repo := repoFlag(cmd)
	limit := cmd.Flags().Uint16("limit", 50, "list at most this many of the places that are left alone")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return with(cmd, func(ctx context.Context, renamer *rename.Renamer) error {
			proposal, err := renamer.Propose(ctx, navigate.Request{Repo: *repo, Symbol: args[0], Window: page.Window{Limit: page.MaxLimit}}, args[1])
			if err != nil {
				reply := render.Failure(err) // with the candidates of an ambiguous name
				return errors.New(strings.TrimSpace(strings.TrimPrefix(reply.Text(render.Frame{Info: reply.Page, Shown: reply.Entries}), "⚠ ")))
			}
			patch, err := workspace.Patch(ctx, proposal.Root, proposal.Files)
			if err != nil {
				return err
			}
			if _, err = cmd.OutOrStdout().Write(patch); err == nil {
				describeLeftovers(cmd.ErrOrStderr(), proposal, int(*limit))
			}
			return err
		})
	}
	return cmd
}

func describeLeftovers(w io.Writer, p *rename.Proposal, limit int) {
	if len(p.LeftAlone) > 0 {
		sayf(w, "left alone, to check yourself (%d):", len(p.LeftAlone))
	}
	for _, l := range p.LeftAlone[:min(len(p.LeftAlone), limit)] {
		sayf(w, "  %s:%d (%s) %s", l.Path, l.Line, l.Reason, domain.Clip(l.Text, 120))
	}
	if more := len(p.LeftAlone) - limit; more > 0 {
		sayf(w, "  and %d more; raise --limit to see them", more)
	}
	if len(p.Hidden) > 0 {
		sayf(w, "left alone, since it could not be read: %s", p.Hidden)
	}
	if len(p.Prose) > 0 {
		sayf(w, "note: comments and documents keep the old word, in %s", domain.SomeOf(p.Prose, 5))
	}
}
