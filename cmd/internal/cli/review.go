package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"
)

func reviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review [base]",
		Short: "Show what a change broke, and which tests to run",
		Long: `Compare the working tree with base (default HEAD; for a branch, the merge base), by
symbol: what changed, what is broken or newly dead, what is affected, and the
command that runs just the tests that reach it.`,
		Example: "  jarvis review\n  jarvis review main --budget 8000\n  jarvis review origin/main --fail --sarif > review.sarif",
		Args:    cobra.MaximumNArgs(1),
	}
	repo, asJSON := repoFlag(cmd), jsonFlag(cmd)
	base := cmd.Flags().String("base", "", "the same as the argument")
	budget := cmd.Flags().Int("budget", 0, "answer in about this many tokens (default 2,500)")
	why := cmd.Flags().Bool("why", false, "show how each test gets to the change")
	fail := cmd.Flags().Bool("fail", false, "exit with 1 if something is surely broken")
	sarif := cmd.Flags().Bool("sarif", false, "print what is broken or newly dead as SARIF 2.1.0")
	cmd.MarkFlagsMutuallyExclusive("json", "sarif")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && *base != "" {
			return errors.New("give the base as an argument or with --base, not both")
		}
		asked := arguments{"repo": *repo, "base": cmp.Or(optional(args), *base), "budget": *budget, "why": *why, "fail": *fail, "sarif": *sarif}
		return ask(cmd, "reviewChange", asked, *asJSON || *sarif)
	}
	return cmd
}
