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
