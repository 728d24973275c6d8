package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jarvis/app/repos"
	"jarvis/domain"
)

var glyphs = map[repos.State]string{
	repos.StateNone:     "-",
	repos.StateIndexing: "…",
	repos.StateIndexed:  "✓",
	repos.StatePartial:  "◐",
	repos.StateDegraded: "⚠",
	repos.StateFailed:   "✗",
}

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the repositories: slug, status, main language, commit, path",
		Example: "  jarvis list | cut -f1",
		Args:    cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return with(cmd, func(ctx context.Context, r *repos.Service) error {
			statuses, err := r.List(ctx)
			if err != nil {
				return err
			}
			return printList(cmd, statuses, *asJSON)
		})
	}
	return cmd
}

func printList(cmd *cobra.Command, statuses []*repos.Status, asJSON bool) error {
	type row struct {
		Slug     string      `json:"slug"`
		Status   repos.State `json:"status"`
		Language string      `json:"language"`
		Commit   string      `json:"commit"`
		Path     string      `json:"path"`
		Cause    string      `json:"cause,omitempty"`
	}
	rows := make([]row, len(statuses))
	for i, s := range statuses {
		rows[i] = row{Slug: s.Repo.Slug, Status: s.State, Commit: s.Freshness.Commit, Path: s.Repo.Root, Language: mainLanguage(s), Cause: cause(s)}
	}
	if asJSON {
		return printJSON(cmd, rows)
	}
	if len(rows) == 0 {
		sayf(cmd.ErrOrStderr(), "no repository is indexed yet: run `jarvis index` in one")
	}
	for _, r := range rows {
		line := fmt.Sprintf("%s\t%s %s\t%s\t%s\t%s\t%s", r.Slug, glyphs[r.Status], r.Status, cmp.Or(r.Language, "-"), cmp.Or(r.Commit, "-"), r.Path, r.Cause)
		if err := printf(cmd, "%s", strings.TrimSuffix(line, "\t")); err != nil {
			return err
		}
	}
	return nil
}

func mainLanguage(s *repos.Status) string {
	if len(s.Languages) == 0 {
		return ""
	}
	return s.Languages[0].Name
}

// cause says on one line why the last run failed or was degraded.
func cause(s *repos.Status) string { return strings.Join(strings.Fields(s.LastRun.Reason), " ") }

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "status [slug]",
		Short:   "Describe a repository's index, without changing it",
		Example: "  jarvis status\n  jarvis status shop --json",
		Args:    cobra.MaximumNArgs(1),
	}
	repo, asJSON := repoFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name := cmp.Or(optional(args), *repo)
		if *asJSON {
			return ask(cmd, "getIndexStatus", arguments{"repo": name}, true)
		}
		return with(cmd, func(ctx context.Context, r *repos.Service) error {
			status, err := r.Status(ctx, name)
			if err != nil {
				return err
			}
			return printf(cmd, "%s", strings.Join(statusLines(status), "\n"))
		})
	}
	return cmd
}

func statusLines(s *repos.Status) []string {
	lines := []string{
		"slug: " + cmp.Or(s.Repo.Slug, "-"),
		"path: " + s.Repo.Root,
		"language: " + cmp.Or(mainLanguage(s), "-"),
		"status: " + string(s.State),
	}
	if s.Indexed {
		f := s.Freshness
		fresh := "freshness: " + string(f.State)
		if f.State == domain.Stale {
			fresh += fmt.Sprintf(" (%s changed; the next question catches up)", domain.Count(f.PendingFiles, "file"))
		}
		lines = append(lines, fresh,
			"commit: "+cmp.Or(f.Commit, "-"),
			"last_indexed: "+f.GeneratedAt.Format(time.RFC3339),
			fmt.Sprint("generation: ", f.Generation),
			fmt.Sprint("scipEnabled: ", s.Repo.Options.SCIP != domain.Off),
			fmt.Sprintf("size: %s, %.1f MB in %s", domain.Count(s.Search.Indexed, "file"), float64(s.Bytes)/1e6, domain.Count(s.Layers, "layer")),
		)
	}
	lines = append(lines, languageLines(s)...)
	for _, run := range s.Compilers {
		if run.Problem != "" {
			lines = append(lines, run.Indexer+": "+problemOf(run))
		}
	}
	if s.Repo.Options.SCIP == domain.Off {
		lines = append(lines, "SCIP: off; `jarvis index --scip` turns it on")
	} else if limit := s.Repo.Options.Languages; len(limit) > 0 {
		lines = append(lines, "SCIP: only "+strings.Join(limit, ", "))
	}
	if cause(s) != "" {
		lines = append(lines, "cause: "+cause(s), "recovery: "+s.LastRun.Recovery)
	}
	return append(lines, remarks(s)...)
}

func forgetCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "forget <slug>",
		Short:   "Remove a repository's index and options; its files are not touched",
		Example: "  jarvis forget shop",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return with(cmd, func(ctx context.Context, r *repos.Service) error {
				repo, err := r.Forget(ctx, args[0])
				if err != nil {
					return err
				}
				return printf(cmd, "forgot %s", repo.Slug)
			})
		},
	}
}

func pruneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "prune",
		Short:   "Forget the repositories whose checkouts no longer exist",
		Example: "  jarvis prune --dry-run",
		Args:    cobra.NoArgs,
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "only name them")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return with(cmd, func(ctx context.Context, r *repos.Service) error {
			verb := "pruned"
			if *dryRun {
				verb = "would prune"
			}
			pruned, err := r.Prune(ctx, *dryRun)
			if len(pruned) == 0 && err == nil {
				sayf(cmd.ErrOrStderr(), "every checkout is still there")
			}
			for _, repo := range pruned {
				err = cmp.Or(err, printf(cmd, "%s %s\t%s", verb, repo.Slug, repo.Root))
			}
			return err
		})
	}
	return cmd
}
