package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jarvis/app/overview"
	"jarvis/domain"
	"jarvis/domain/page"
)

func contextCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "context",
		Short: "Print the outline of the repository, of a folder or of a file",
		Long: `Print one line for each source file, the most central first. To fit the budget, the
least central folders collapse to one line each. Level 1 has paths, 2 adds names and
imports, 3 has signatures for names, and 4 adds summaries.`,
		Example: "  jarvis context\n  jarvis context --folder src/auth --level 4\n  jarvis context --file login.ts",
		Args:    cobra.NoArgs,
	}
	repo, asJSON, flags := repoFlag(cmd), jsonFlag(cmd), cmd.Flags()
	level := flags.Int("level", 2, "the level of detail, from 1 to 4")
	folder := flags.String("folder", "", "outline only this `folder`")
	file := flags.String("file", "", "print the whole entry of this `file`, and its source if it is short")
	budget := flags.Int("budget", 0, "fit this many `tokens` (default 2000)")
	expand := flags.StringArray("expand", nil, "list the files of this `folder` before any other; repeatable")
	omit := flags.Bool("omit-internal", false, "leave out the symbols that are not exported")
	paged := pageFlags(cmd, "list this many files, and collapse no folder")
	for _, other := range []string{"folder", "budget", "expand"} {
		cmd.MarkFlagsMutuallyExclusive("file", other)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		args := paged(arguments{"repo": *repo, "omit_internal": *omit})
		if *file != "" {
			args["filepath"] = *file
			return ask(cmd, "get_file_summary", args, *asJSON)
		}
		args["level"], args["folder"], args["budget"], args["expand"] = level, *folder, *budget, *expand
		return ask(cmd, "get_project_index", args, *asJSON)
	}
	return cmd
}

func searchCommand() *cobra.Command {
	return question(&cobra.Command{
		Use:     "search <name>",
		Short:   "Find symbols by a part of their name",
		Example: "  jarvis search total\n  jarvis search Cart.tot",
	}, "search_symbol", func(name string) arguments { return arguments{"name": name} })
}

func impactCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "impact <file>",
		Short:   "List the files that import a file or use its symbols",
		Example: "  jarvis impact src/cart.ts --depth 2",
	}
	depth := cmd.Flags().Int("depth", 1, "also list what depends on those, to this depth")
	return question(cmd, "get_impact", func(file string) arguments { return arguments{"filepath": file, "depth": depth} })
}

func statsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stats",
		Short:   "Show what each level of the outline costs in tokens, beside the source",
		Example: "  jarvis stats --folder src",
		Args:    cobra.NoArgs,
	}
	repo, asJSON := repoFlag(cmd), jsonFlag(cmd)
	folder := cmd.Flags().String("folder", "", "count only this `folder`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return with(cmd, func(ctx context.Context, s *overview.Service) error {
			stats, err := s.Stats(ctx, *repo, *folder)
			if err != nil {
				return err
			}
			return printStats(cmd, stats, *asJSON)
		})
	}
	return cmd
}

func printStats(cmd *cobra.Command, s *overview.Stats, asJSON bool) error {
	source := page.Tokens(s.SourceBytes)
	var levels []int
	for _, size := range s.LevelBytes {
		levels = append(levels, page.Tokens(size))
	}
	if asJSON {
		return printJSON(cmd, map[string]any{
			"repo": s.Repo, "folder": s.Folder, "files": s.Files, "symbols": s.Symbols,
			"summaries": s.Summarized, "modelSummaries": s.Written, "sourceTokens": source, "levelTokens": levels,
		})
	}
	lines := []string{
		fmt.Sprintf("%s: %s, %s; %d with a summary, %d of them by a model", s.Repo, domain.Count(s.Files, "source file"), domain.Count(s.Symbols, "symbol"), s.Summarized, s.Written),
		fmt.Sprintf("%-27s %9d tokens", "reading the source", source),
	}
	for i, name := range []string{"paths", "names and imports", "signatures", "summaries"} {
		lines = append(lines, fmt.Sprintf("level %d: %-18s %9d tokens %5.1f%%", i+1, name, levels[i], 100*float64(levels[i])/float64(max(source, 1))))
	}
	return printf(cmd, "%s\nLevels are counted with a line for every file, and a token as %d bytes.", strings.Join(lines, "\n"), page.TokenBytes)
}
