package index

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"

	"jarvis/domain"
	"jarvis/ports"
)

// Plan is what a repository's options let run.
type Plan struct {
	ports.CompilerPlan
	// Withheld has an entry for each installed indexer that would run the project's build, until the user allows that.
	Withheld []domain.CompilerRun
}

// Plan returns what a repository's options let run on its files.
func (x *Indexer) Plan(ctx context.Context, root string, view ports.View, options domain.RepoOptions) Plan {
	if x.compilers == nil || options.SCIP == domain.Off {
		return Plan{}
	}
	all := x.compilers.Plan(ctx, root, view.Files(), options.Languages)
	plan := Plan{CompilerPlan: ports.CompilerPlan{Missing: all.Missing}}
	for _, job := range all.Jobs {
		switch {
		case job.Builds == "":
			plan.Jobs = append(plan.Jobs, job)
		case options.SCIP == domain.On:
			job.Scheme = options.Scheme
			plan.Jobs = append(plan.Jobs, job)
		case !slices.ContainsFunc(plan.Withheld, func(run domain.CompilerRun) bool { return run.Indexer == job.Indexer }):
			plan.Withheld = append(plan.Withheld, domain.CompilerRun{
				Indexer: job.Indexer, Project: ".", Languages: job.Languages,
				Problem:  job.Indexer + " was not run, because it runs " + job.Builds,
				Recovery: "a user who trusts this repository can allow that with `jarvis index --scip` in it",
			})
		}
	}
	return plan
}

// inputsOf digests, for each indexer, the files of all its projects. They are
// rerun together, since each needs the others' definitions to be understood.
func inputsOf(seen ports.Snapshot, jobs []domain.CompilerJob) map[string]domain.Hash {
	inputs := map[string]domain.Hash{}
	for _, job := range jobs {
		if _, done := inputs[job.Indexer]; done {
			continue
		}
		digest := sha256.New()
		digest.Write([]byte(seen.Publication().Extractor + job.Scheme))
		for _, path := range slices.Concat(job.Files, job.AllSources) {
			file, _ := seen.File(path)
			digest.Write(append([]byte(path+"\x00"), file.Hash[:]...))
		}
		inputs[job.Indexer] = domain.Hash(digest.Sum(nil))
	}
	return inputs
}

func dueJobs(jobs []domain.CompilerJob, inputs map[string]domain.Hash, past []domain.CompilerRun, rerun Rerun) []domain.CompilerJob {
	settled := map[string]bool{}
	for _, run := range past {
		if run.Inputs == inputs[run.Indexer] && (rerun == RerunNone || rerun == RerunFailed && run.Files > 0) {
			settled[run.Indexer] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(jobs), func(job domain.CompilerJob) bool { return settled[job.Indexer] })
}

// obsoleteRuns matches the failures of indexers that are no longer asked to run.
func obsoleteRuns(inputs map[string]domain.Hash) func(domain.CompilerRun) bool {
	return func(run domain.CompilerRun) bool {
		_, planned := inputs[run.Indexer]
		return run.Problem != "" && !imported(run) && !planned
	}
}

func imported(run domain.CompilerRun) bool { return run.Inputs == domain.Hash{} }

// mergeRuns replaces the past runs of the indexers that ran again.
func mergeRuns(past, runs []domain.CompilerRun, inputs map[string]domain.Hash) []domain.CompilerRun {
	merged := slices.DeleteFunc(slices.Clone(past), func(old domain.CompilerRun) bool {
		return obsoleteRuns(inputs)(old) || slices.ContainsFunc(runs, func(run domain.CompilerRun) bool {
			return run.Indexer == old.Indexer && imported(run) == imported(old) && (!imported(run) || run.Project == old.Project)
		})
	})
	return sortRuns(append(merged, runs...))
}

func sortRuns(runs []domain.CompilerRun) []domain.CompilerRun {
	slices.SortStableFunc(runs, func(a, b domain.CompilerRun) int {
		return cmp.Or(cmp.Compare(a.Indexer, b.Indexer), cmp.Compare(a.Project, b.Project))
	})
	return runs
}
