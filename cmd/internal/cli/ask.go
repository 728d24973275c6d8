package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

func askCommand() *cobra.Command {
	return question(&cobra.Command{
		Use:     "ask <question>",
		Short:   "Find code by what it does, in plain words",
		Long:    "Find the declarations that best match a question. Without an embedding model, use the words that the code would.",
		Example: "  jarvis ask 'where are failed requests retried'",
		Args:    cobra.MinimumNArgs(1),
	}, "semanticSearch", func(query string) arguments { return arguments{"query": query} })
}

func exploreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explore <symbols, place, trace, message or question>",
		Short:   "Show the source that a query is about, with its callers, callees and tests",
		Example: "  jarvis explore Cart.total\n  jarvis explore 'checkout -> Tax.rate'\n  jarvis explore 'where is retry handled'",
		Args:    cobra.MinimumNArgs(1),
	}
	repo, asJSON := repoFlag(cmd), jsonFlag(cmd)
	budget := cmd.Flags().Int("budget", 0, "fit this many `tokens` (default 2000)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return ask(cmd, "explore", arguments{"query": strings.Join(args, " "), "repo": *repo, "budget": *budget}, *asJSON)
	}
	return cmd
}
