package cli

import "github.com/spf13/cobra"

func deadcodeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deadcode",
		Short: "List the files and symbols that no entry point reaches",
		Long: `List the files and symbols that no entry point reaches. Entry points are found by
convention and from manifests; add your own under "entryPoints" in .jarvis.json.

` + symbolForms,
		Example: "  jarvis deadcode --all --folder src\n  jarvis deadcode --why Cart.total\n  jarvis deadcode --fail",
		Args:    cobra.NoArgs,
	}
	repo, asJSON, flags := repoFlag(cmd), jsonFlag(cmd), cmd.Flags()
	folder := flags.String("folder", "", "list only what is in this folder")
	all := flags.Bool("all", false, "also list what only tests use, and what is doubtful")
	why := flags.String("why", "", "show the path that keeps this `symbol` alive")
	fail := flags.Bool("fail", false, "exit with 1 if there is dead code")
	paged := pageFlags(cmd, limitUsage)
	cmd.MarkFlagsMutuallyExclusive("why", "fail")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return ask(cmd, "get_dead_code", paged(arguments{"repo": *repo, "folder": *folder, "all": *all, "why": *why, "fail": *fail}), *asJSON)
	}
	return cmd
}
