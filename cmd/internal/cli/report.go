package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
)

// printReport tells how a request to index ended: one line on stdout, the rest on stderr.
func printReport(cmd *cobra.Command, report *repos.Report, took time.Duration, asJSON bool) error {
	stderr := cmd.ErrOrStderr()
	sayf(stderr, "%s: %s; %s in %s", report.Repo.Root, domain.Count(report.Search.Indexed, "file"), workDone(report.Work), took.Round(time.Millisecond))
	for _, line := range slices.Concat(languageLines(report.Status), remarks(report.Status)) {
		sayf(stderr, "  %s", line)
	}
	if report.Repaired {
		sayf(stderr, "warning: the index was damaged, and has been rebuilt; if that recurs, check the disk of the data directory")
	}
	printWarnings(stderr, report.Work, report.Compilers)
	if !asJSON {
		return printf(cmd, "indexed %s", report.Repo.Slug)
	}
	stages := map[index.Cost]float64{}
	for cost, spent := range report.Work.Times {
		stages[cost] = spent.Seconds()
	}
	return printJSON(cmd, map[string]any{
		"slug": report.Repo.Slug, "root": report.Repo.Root, "status": report.State, "generation": report.Freshness.Generation,
		"files": report.Search.Indexed, "skipped": len(report.Skipped), "bytes": report.Bytes, "layers": report.Layers,
		"parsed": report.Work.Parsed, "resolved": report.Work.Resolved, "deleted": report.Work.Deleted,
		"seconds": took.Seconds(), "stages": stages,
	})
}

// printEvent tells of background work.
func printEvent(stderr io.Writer, e repos.Event) {
	now := time.Now().Format(time.TimeOnly)
	switch {
	case e.Err != nil:
		sayf(stderr, "%s warning: %s: %v", now, e.Slug, e.Err)
	case e.Compilers != nil:
		sayf(stderr, "%s %s: reran SCIP indexers", now, e.Slug)
	default:
		sayf(stderr, "%s %s: %s", now, e.Slug, workDone(e.Work))
	}
	printWarnings(stderr, e.Work, e.Compilers)
}

func printWarnings(stderr io.Writer, work index.Work, runs []domain.CompilerRun) {
	for _, fault := range work.Faults {
		sayf(stderr, "warning: %s", fault)
	}
	for _, run := range runs {
		if run.Problem != "" {
			sayf(stderr, "warning: %s", problemOf(run))
		}
	}
}

func problemOf(run domain.CompilerRun) string {
	where := ""
	if run.Project != "." && run.Project != "" {
		where = "in " + run.Project + ": "
	}
	return where + run.Problem + "; " + run.Recovery
}

func workDone(work index.Work) string {
	if work.Parsed+work.Resolved+work.Deleted == 0 {
		return "no file changed"
	}
	done := fmt.Sprintf("parsed %d, resolved %d", work.Parsed, work.Resolved)
	if work.Deleted > 0 {
		done += fmt.Sprintf(", removed %d", work.Deleted)
	}
	return done
}

func languageLines(s *repos.Status) []string {
	var lines []string
	for _, l := range s.Languages {
		line := fmt.Sprintf("%s: %s, %s", l.Name, domain.Count(l.Files, "file"), domain.Count(l.Lines, "line"))
		if l.ParseErrors > 0 {
			line += fmt.Sprintf(", %d with parse errors", l.ParseErrors)
		}
		if l.Compiled > 0 {
			line += fmt.Sprintf(", %d with compiler data", l.Compiled)
		}
		lines = append(lines, line)
	}
	return lines
}

// remarks says what an index lacks.
func remarks(s *repos.Status) []string {
	const named = 3
	var lines []string
	byReason := map[string][]string{}
	for _, skip := range s.Skipped {
		byReason[skip.Reason] = append(byReason[skip.Reason], skip.Path)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		lines = append(lines, fmt.Sprintf("skipped (%s): %s", reason, domain.SomeOf(byReason[reason], named)))
	}
	if len(s.Unparsed) > 0 {
		lines = append(lines, "parse errors in: "+domain.SomeOf(s.Unparsed, named))
	}
	for _, fault := range s.Manifests {
		lines = append(lines, "malformed manifest: "+fault.String())
	}
	for _, missing := range slices.Concat(s.Missing, s.Withheld) {
		lines = append(lines, "optional: "+problemOf(missing))
	}
	for _, note := range [...]string{cmp.Or(s.Capabilities.Search.Reason, s.Capabilities.Navigation.Reason), s.Note} {
		if note != "" {
			lines = append(lines, "note: "+note)
		}
	}
	if semantic := s.Capabilities.Semantic; semantic.Available && semantic.Reason != "" {
		lines = append(lines, "warning: "+semantic.Reason)
	}
	return lines
}
