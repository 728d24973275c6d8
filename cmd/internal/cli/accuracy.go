package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	scoring "jarvis/app/accuracy"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/accuracy"
)

// missFilter says which misses to list.
type missFilter struct {
	wanted bool
	uses   bool
	kinds  []string
	name   string
	limit  int
}

func accuracyCommand() *cobra.Command {
	var kinds strings.Builder
	for _, cause := range accuracy.Causes {
		fmt.Fprintf(&kinds, "\n  %-11s %s", cause, cause.Meaning())
	}
	cmd := &cobra.Command{
		Use:   "accuracy",
		Short: "Score the built-in resolver against this repository's SCIP data",
		Long: `Resolves each file that has compiler data as if it had none, and compares the two.
Precision is the share of resolved sites on which the compiler agrees. Recall is the
share of the compiler's references to the repository's own declarations that the
resolver finds. Sites on which the compiler is silent are counted and not judged.

The kinds of misses:` + kinds.String(),
		Example: `  jarvis index && jarvis accuracy
  jarvis accuracy --misses --kind wrong,not-ours --path src`,
		Args: cobra.NoArgs,
	}
	var q scoring.Query
	var filter missFilter
	repo, asJSON, flags := repoFlag(cmd), jsonFlag(cmd), cmd.Flags()
	flags.StringSliceVar(&q.Languages, "language", nil, "score only these languages")
	flags.StringVar(&q.Path, "path", "", "score only this file or folder")
	flags.BoolVar(&filter.wanted, "misses", false, "list the calls on which the two differ")
	flags.BoolVar(&filter.uses, "uses", false, "list the misses among all uses, not only calls")
	flags.StringSliceVar(&filter.kinds, "kind", nil, "list only misses of these kinds (default: all but unjudged)")
	flags.StringVar(&filter.name, "name", "", "list only misses of this name")
	flags.IntVar(&filter.limit, "limit", 30, "list at most so many of each kind, evenly spread; 0 is all")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := filter.check(); err != nil {
			return err
		}
		return with(cmd, func(ctx context.Context, r repos.Reader) error {
			q.Repo = *repo
			report, err := scoring.Score(ctx, r, q)
			if err != nil {
				return err
			}
			if *asJSON {
				return printJSON(cmd, accuracyJSON(report, filter.groups(report.Misses)))
			}
			return printf(cmd, "%s", accuracyText(report, filter.groups(report.Misses)))
		})
	}
	return cmd
}

func (f *missFilter) check() error {
	for _, kind := range f.kinds {
		if !slices.Contains(accuracy.Causes, accuracy.Cause(kind)) {
			return fmt.Errorf("there is no kind %q; the kinds are %v", kind, accuracy.Causes)
		}
	}
	if f.limit < 0 {
		return fmt.Errorf("--limit is %d; give 0 for all, or more", f.limit)
	}
	f.wanted = f.wanted || f.uses || len(f.kinds) > 0 || f.name != ""
	return nil
}

// missGroup is the misses of one kind.
type missGroup struct {
	Kind   accuracy.Cause `json:"kind"`
	Total  int            `json:"total"`
	Misses []missRow      `json:"misses"`
}

type missRow struct {
	Path       string            `json:"path"`
	LineNumber int               `json:"lineNumber"`
	LineText   string            `json:"lineText"`
	Name       string            `json:"name"`
	Resolver   []string          `json:"resolver"`
	Compiler   []domain.SymbolID `json:"compiler"`
}

func (f *missFilter) groups(misses []accuracy.Miss) []missGroup {
	var groups []missGroup
	for _, cause := range accuracy.Causes {
		if !f.wanted || !slices.Contains(f.kinds, string(cause)) && (len(f.kinds) > 0 || cause == accuracy.Unjudged) {
			continue
		}
		all := slices.DeleteFunc(slices.Clone(misses), func(m accuracy.Miss) bool {
			return m.Cause != cause || !m.Call && !f.uses || f.name != "" && m.Name != f.name
		})
		group, shown := missGroup{Kind: cause, Total: len(all)}, min(len(all), cmp.Or(f.limit, len(all)))
		for i := range shown {
			group.Misses = append(group.Misses, rowOf(all[i*len(all)/shown]))
		}
		if shown > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func rowOf(m accuracy.Miss) missRow {
	row := missRow{m.Path, m.Line, m.LineText, m.Name, []string{}, append([]domain.SymbolID{}, m.Theirs...)}
	for _, ref := range m.Ours {
		said := cmp.Or(string(ref.Target), "unknown")
		if ref.Target != "" && ref.Confidence == domain.Possible {
			said += " (possible)"
		}
		row.Resolver = append(row.Resolver, said)
	}
	return row
}

func accuracyText(report *scoring.Report, groups []missGroup) string {
	var out strings.Builder
	for _, group := range groups {
		fmt.Fprintf(&out, "%s: %s (%d of %d shown)\n", group.Kind, group.Kind.Meaning(), len(group.Misses), group.Total)
		for _, m := range group.Misses {
			fmt.Fprintf(&out, "  %s:%d  %s\n    %s: resolver %v, compiler %v\n", m.Path, m.LineNumber, m.LineText, m.Name, m.Resolver, m.Compiler)
		}
		out.WriteByte('\n')
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	sayf(table, "language\tfiles\tsites\tprecision\trecall\twith possible\tnot judged")
	for _, t := range report.Tallies {
		for i, s := range []accuracy.Score{t.Calls, t.Uses} {
			sayf(table, "%s\t%d\t%s\t%s (%d/%d)\t%s (%d/%d)\t%s\t%d", t.Language, t.Files, [...]string{"calls", "all uses"}[i],
				shareText(s.Precision()), s.Right, s.Bound, shareText(s.Recall()), s.Found, s.Wanted, shareText(s.RecallWithPossible()), s.Unjudged)
		}
	}
	_ = table.Flush() // into a string
	if report.Unscored > 0 {
		sayf(&out, "not scored: %s without current SCIP data", domain.Count(report.Unscored, "source file"))
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// shareText rounds down, so that 1.000 means no miss at all.
func shareText(share float64, known bool) string {
	if !known {
		return "-"
	}
	return fmt.Sprintf("%.3f", math.Floor(share*1000+1e-9)/1000)
}

func accuracyJSON(report *scoring.Report, groups []missGroup) map[string]any {
	orNull := func(share float64, known bool) any {
		if !known {
			return nil
		}
		return share
	}
	scoreOf := func(s accuracy.Score) map[string]any {
		return map[string]any{
			"precision": orNull(s.Precision()), "recall": orNull(s.Recall()), "recallWithPossible": orNull(s.RecallWithPossible()),
			"resolved": s.Bound, "right": s.Right, "sites": s.Wanted, "found": s.Found, "possible": s.Possible, "notJudged": s.Unjudged,
		}
	}
	var languages []any
	for _, t := range report.Tallies {
		languages = append(languages, map[string]any{"language": t.Language, "files": t.Files, "calls": scoreOf(t.Calls), "uses": scoreOf(t.Uses)})
	}
	return map[string]any{"languages": languages, "unscoredFiles": report.Unscored, "misses": append([]missGroup{}, groups...)}
}
