package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jarvis/app/index"
	"jarvis/app/maintenance"
	"jarvis/cmd/internal/wiring"
	"jarvis/domain"
)

func setupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "setup [language... | model]",
		Short: "Install the optional parts that this repository can use",
		Long: `Install pinned SCIP indexers into the data directory, through go, npm and Maven:
those that the current checkout can use, or those of the languages named. A server
finds them there whatever its PATH. A failed download leaves the previous install whole.

"model" downloads the embedding model for plain-language search from Hugging Face.
JARVIS_EMBEDDING_MODEL names another than the default.`,
		Example: `  jarvis setup
  jarvis setup go typescript
  jarvis setup model`,
		RunE: func(cmd *cobra.Command, args []string) error {
			bar := showProgress(cmd)
			defer bar.clear()
			return withConfig(cmd, wiring.Config{}, func(ctx context.Context, setup *maintenance.Setup) error {
				choices, err := setup.Choose(ctx, args)
				if err != nil {
					return err
				}
				return installParts(ctx, cmd, choices, bar)
			})
		},
	}
}

func installParts(ctx context.Context, cmd *cobra.Command, choices []maintenance.Choice, bar *progress) error {
	if len(choices) == 0 {
		return printf(cmd, "this checkout has no use for any optional part")
	}
	var failed []string
	for _, choice := range choices {
		announced := false
		outcome, err := choice.Install(ctx, func(line string) {
			if !announced {
				announced = true
				sayf(cmd.ErrOrStderr(), "%s: %s", choice.Name, line)
			}
			bar.show(index.Progress{Stage: installing, Detail: choice.Name + ": " + domain.Clip(line, 48)})
		})
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failed = append(failed, choice.Name)
			sayf(cmd.ErrOrStderr(), "error: %s: %v", choice.Name, err)
		} else if err := printf(cmd, "%s: %s", choice.Name, outcome); err != nil {
			return err
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("not installed: %s; what was there before is kept, and jarvis works without any", strings.Join(failed, ", "))
	}
	return nil
}

// installing is the stage that the bar shows during a download.
const installing index.Stage = "installing"

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor [path]",
		Short: "Check what jarvis relies on, or say why a file is not indexed",
		Long: `Check all that jarvis relies on, and give the fix for each problem. Only a check
marked "failed" makes the exit code 1: a missing optional part is no failure.
With a path, say whether it is indexed and, if not, which rule left it out.`,
		Example: `  jarvis doctor
  jarvis doctor gen/api.ts`,
		Args: cobra.MaximumNArgs(1),
	}
	repo, asJSON := repoFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return with(cmd, func(ctx context.Context, doctor *maintenance.Doctor) (err error) {
			if *repo != "" {
				if err := doctor.Enter(ctx, *repo); err != nil {
					return err
				}
			}
			checks := make([]domain.Check, 1)
			if len(args) == 0 {
				checks, err = doctor.Examine(ctx)
			} else {
				checks[0], err = doctor.ExaminePath(ctx, args[0])
			}
			if err != nil {
				return err
			}
			return printChecks(cmd, checks, *asJSON)
		})
	}
	return cmd
}

func printChecks(cmd *cobra.Command, checks []domain.Check, asJSON bool) (err error) {
	type entry struct {
		Subject string        `json:"subject"`
		Health  domain.Health `json:"status"`
		Detail  string        `json:"detail"`
		Fix     string        `json:"fix,omitempty"`
	}
	var (
		entries       []entry
		lines, failed []string
	)
	for _, c := range checks {
		entries = append(entries, entry(c))
		lines = append(lines, fmt.Sprintf("%-8s%s: %s", c.Health, c.Subject, c.Detail))
		if c.Fix != "" {
			lines = append(lines, fmt.Sprintf("%10s%s", "", c.Fix))
		}
		if c.Health == domain.Faulty {
			failed = append(failed, c.Subject)
		}
	}
	if asJSON {
		err = printJSON(cmd, map[string]any{"checks": entries})
	} else {
		err = printf(cmd, "%s", strings.Join(lines, "\n"))
	}
	if err == nil && len(failed) > 0 {
		err = fmt.Errorf("checks failed: %s", strings.Join(failed, ", "))
	}
	return err
}
