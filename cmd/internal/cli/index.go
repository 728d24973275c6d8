package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"jarvis/app/repos"
	"jarvis/cmd/internal/wiring"
	"jarvis/domain"
)

func indexCommand() *cobra.Command {
	var req repos.IndexRequest
	var watch, ai bool
	cmd := &cobra.Command{
		Use:   "index [path]",
		Short: "Index a folder, and run the SCIP indexers that are installed",
		Long: `Index exactly this folder (default: the current one), or bring its index up to date.
The syntax index is published first. Then the installed SCIP indexers that need no
build are run, unless their data is current. One that fails is reported, and its
language is answered by jarvis's own resolver. Those for the JVM, Rust, Swift, C and
C++ run the project's own code, and so only once you have said --scip.`,
		Example: `  jarvis index
  jarvis index ~/src/shop --slug shop --no-scip
  jarvis index --scip-file build/index.scip`,
		Args: cobra.MaximumNArgs(1),
	}
	flags, read := cmd.Flags(), requestFlags(cmd, &req)
	flags.StringVar(&req.Slug, "slug", "", slugHelp)
	flags.StringArrayVar(&req.SCIPFiles, "scip-file", nil, "import a SCIP `file` that was built elsewhere; repeatable")
	flags.BoolVar(&req.Force, "force", false, "build everything again; also allows a home folder")
	flags.BoolVar(&watch, "watch", false, "then keep the index current, as the watch command does")
	flags.BoolVar(&ai, "ai", false, "then send source files to the model in the data directory's config.json, for summaries")
	asJSON, debounce := jsonFlag(cmd), debounceFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		read()
		req.Path = optional(args)
		if ai {
			if err := runSummaries(cmd, req, *asJSON); err != nil || !watch {
				return err
			}
			req = repos.IndexRequest{Path: req.Path}
		}
		if watch {
			return runWatch(cmd, req, *debounce, *asJSON)
		}
		collectLate()
		return runIndex(cmd, *asJSON, func(ctx context.Context, r *repos.Service) (*repos.Report, error) { return r.Index(ctx, req) })
	}
	return cmd
}

const slugHelp = "the repository's name (default: from the folder's)"

// requestFlags adds the flags for the choices that a repository remembers. Its result completes the request, once they are parsed.
func requestFlags(cmd *cobra.Command, req *repos.IndexRequest) (read func()) {
	flags := cmd.Flags()
	scip := flags.Bool("scip", false, "also run the indexers that run this repository's build, and undo --no-scip; remembered")
	noSCIP := flags.Bool("no-scip", false, "run no SCIP indexer, and drop compiler data, imported data too; remembered")
	scheme := flags.String("scheme", "", "the Xcode `scheme` that scip-swift builds; remembered")
	flags.StringSliceVar(&req.Languages, "language", nil, "limit SCIP to this `language`, or lift the limit with \"all\"; repeatable, remembered")
	semantic := flags.Bool("semantic", false, "store embeddings, and warn if there is no model (default: on when one is installed); remembered")
	noSemantic := flags.Bool("no-semantic", false, "drop embeddings, and rank by words and symbols alone; remembered")
	flags.StringArrayVar(&req.SemanticInclude, "semantic-include", nil, "embed the generated or large files at this `path`; repeatable, remembered")
	cmd.MarkFlagsMutuallyExclusive("scip", "no-scip")
	cmd.MarkFlagsMutuallyExclusive("semantic", "no-semantic")
	cmd.MarkFlagsMutuallyExclusive("semantic-include", "no-semantic")
	return func() {
		if flags.Changed("scheme") {
			req.Scheme = scheme
		}
		req.SCIP, req.Semantic = choice(*scip, *noSCIP), choice(*semantic, *noSemantic)
	}
}

// choice reads a pair of flags such as --scip and --no-scip.
func choice(on, off bool) domain.Choice {
	switch {
	case on:
		return domain.On
	case off:
		return domain.Off
	}
	return domain.Unset
}

func reindexCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reindex <slug>",
		Short:   "Build a repository's index again, with the options that it has",
		Example: "  jarvis reindex shop",
		Args:    cobra.ExactArgs(1),
	}
	var req repos.IndexRequest
	asJSON, read := jsonFlag(cmd), requestFlags(cmd, &req)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		read()
		return runIndex(cmd, *asJSON, func(ctx context.Context, r *repos.Service) (*repos.Report, error) {
			return r.Reindex(ctx, args[0], req)
		})
	}
	return cmd
}

func runIndex(cmd *cobra.Command, asJSON bool, index func(context.Context, *repos.Service) (*repos.Report, error)) error {
	return with(cmd, func(ctx context.Context, r *repos.Service) error {
		_, err := indexAndPrint(cmd, asJSON, func() (*repos.Report, error) { return index(ctx, r) })
		return err
	})
}

func indexAndPrint(cmd *cobra.Command, asJSON bool, index func() (*repos.Report, error)) (*repos.Report, error) {
	start := time.Now()
	report, err := index()
	if err != nil {
		return nil, err
	}
	return report, printReport(cmd, report, time.Since(start), asJSON)
}

func watchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch [path]",
		Short: "Index a folder and keep its index current",
		Long: `Index a folder, then take in each change as it happens, until interrupted. Once the
tree has been quiet for --debounce seconds, SCIP indexers are rerun at low priority.
Answers are fresh without this: it saves them the wait, and keeps them exact.`,
		Example: "  jarvis watch ~/src/shop --debounce 10",
		Args:    cobra.MaximumNArgs(1),
	}
	var req repos.IndexRequest
	cmd.Flags().StringVar(&req.Slug, "slug", "", slugHelp)
	debounce, read := debounceFlag(cmd), requestFlags(cmd, &req)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		read()
		req.Path = optional(args)
		return runWatch(cmd, req, *debounce, false)
	}
	return cmd
}

func runWatch(cmd *cobra.Command, req repos.IndexRequest, debounce seconds, asJSON bool) error {
	bar := showProgress(cmd)
	defer bar.clear()
	stderr := cmd.ErrOrStderr()
	config := wiring.Config{Settings: repos.Settings{
		Debounce: time.Duration(debounce),
		Progress: bar.show,
		Notify:   func(e repos.Event) { printEvent(stderr, e) },
	}}
	return withConfig(cmd, config, func(ctx context.Context, r *repos.Service) error {
		var printErr error
		start := time.Now()
		err := r.Watch(ctx, req, func(report *repos.Report) {
			printErr = printReport(cmd, report, time.Since(start), asJSON)
			sayf(stderr, "watching %s; interrupt to stop", report.Repo.Root)
		})
		return errors.Join(err, printErr)
	})
}
