package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"go.uber.org/fx"

	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/app/summarize"
	"jarvis/cmd/internal/wiring"
	"jarvis/domain"
	"jarvis/domain/page"
)

// summarizing is the stage that the bar shows while a model writes.
const summarizing index.Stage = "summarizing"

// runSummaries indexes and then summarises. The model's settings are checked before either.
func runSummaries(cmd *cobra.Command, req repos.IndexRequest, asJSON bool) error {
	type uses struct {
		fx.In
		Repos  *repos.Service
		Writer *summarize.Writer
	}
	bar := showProgress(cmd)
	defer bar.clear()
	return withConfig(cmd, wiring.Config{Settings: repos.Settings{Progress: bar.show}}, func(ctx context.Context, u uses) error {
		report, err := indexAndPrint(cmd, asJSON, func() (*repos.Report, error) { return u.Repos.Index(ctx, req) })
		if err != nil {
			return err
		}
		return writeSummaries(ctx, cmd, u.Writer, report.Repo.Slug, bar)
	})
}

func writeSummaries(ctx context.Context, cmd *cobra.Command, writer *summarize.Writer, slug string, bar *progress) error {
	stderr, announced := cmd.ErrOrStderr(), false
	report, err := writer.Write(ctx, slug, func(r summarize.Report) {
		if !announced && r.Wanted > 0 {
			sayf(stderr, "sending %s (about %d tokens of source) to %s", domain.Count(r.Wanted, "file"), page.Tokens(r.Bytes), r.Destination)
		}
		announced = true
		bar.show(index.Progress{Stage: summarizing, Done: r.Written + len(r.Refused), Total: r.Wanted})
	})
	for _, refusal := range report.Refused {
		sayf(stderr, "warning: no summary for %s", refusal)
	}
	sayf(stderr, "summaries: %d written, %d already stored, %d missing", report.Written, report.Kept, report.Wanted-report.Written)
	if err == nil && report.Written == 0 && report.Wanted > 0 {
		err = fmt.Errorf("%s refused every file", report.Destination)
	}
	if err != nil {
		return fmt.Errorf("%w. The index and the summaries so far are kept; `jarvis index --ai` goes on from here", err)
	}
	return nil
}
