// Package scipindexers installs and runs SCIP indexers, and reads the indexes that they write.
//
// An indexer is one entry of a table: which files it covers, which manifests
// start a project, and how to call it. Whatever a call needs (a configuration, a
// copy of the sources, the output) lies in a scratch folder, so nothing is
// written into the repository. Programs inside the repository, or the checkout around it, are never run,
// even when they are on PATH, and the Go command is kept offline. None of this is
// a sandbox: the indexers themselves are trusted.
//
// The exception is an indexer that runs the project's build, which may do anything.
// Its jobs say so, and the caller decides whether they run.
package scipindexers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"jarvis/domain"
	"jarvis/ports"
)

// The limits of one job, retries included.
const (
	defaultLimit = 10 * time.Minute
	buildLimit   = 30 * time.Minute
)

// projectVersion stands in every symbol for the project's version, which would
// otherwise change with each commit.
const projectVersion = "0"

// workArea is where a job is done. Its paths are absolute.
type workArea struct {
	job     domain.CompilerJob
	root    string
	scratch string
	output  string
}

// abs returns where a path of the repository is on disk.
func (w workArea) abs(p string) string { return filepath.Join(w.root, filepath.FromSlash(p)) }

// mirror is where a job that needs one has its copy of the repository.
func (w workArea) mirror() string { return filepath.Join(w.scratch, "tree") }

// has reports whether the project's folder holds one of these manifests.
func (w workArea) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(w.job.AllSources, path.Join(w.job.Project, name))
		return found
	})
}

// invocation is one call of an indexer.
type invocation struct {
	dir  string
	args []string
	env  []string
	// lean are further arguments for a second try after the program ran out of memory.
	lean []string
	// base is the repository's folder at which the paths of the documents start.
	base string
	// rename, if set, rewrites each symbol.
	rename func(symbol string) string
}

// Indexers implements ports.Compilers, ports.Installer and ports.Examiner.
type Indexers struct {
	bin     string
	working sync.Map // the programs that have answered --version, with their answers
}

// New returns the indexers that are in the data directory's bin folder or on PATH.
func New(dataDir string) *Indexers { return &Indexers{bin: filepath.Join(dataDir, "bin")} }

// Plan implements ports.Compilers.
func (x *Indexers) Plan(_ context.Context, root string, files []domain.File, languages []string) ports.CompilerPlan {
	var plan ports.CompilerPlan
	for _, ix := range table {
		jobs := ix.jobs(files, languages)
		if len(jobs) == 0 || ix.applies != nil && !ix.applies(root) {
			continue
		}
		if len(x.candidates(ix, root)) == 0 {
			fault := ix.notInstalled()
			run := domain.CompilerRun{Indexer: ix.name, Project: ".", Problem: fault.problem, Recovery: fault.recovery}
			for _, job := range jobs {
				run.Languages = union(run.Languages, job.Languages...)
			}
			plan.Missing = append(plan.Missing, run)
			continue
		}
		plan.Jobs = append(plan.Jobs, jobs...)
	}
	return plan
}

// fault is why a job gave nothing.
type fault struct{ problem, recovery string }

// Run implements ports.Compilers.
func (x *Indexers) Run(ctx context.Context, root string, job domain.CompilerJob, options ports.CompilerOptions) (*domain.CompilerIndex, error) {
	if job.Builds != "" {
		options.Limit = cmp.Or(options.Limit, buildLimit)
	}
	options.Limit = cmp.Or(options.Limit, defaultLimit)
	documents, fault := x.run(ctx, root, job, options)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if fault != nil {
		return &domain.CompilerIndex{Job: job, Problem: fault.problem, Recovery: fault.recovery}, nil
	}
	return &domain.CompilerIndex{Job: job, Documents: documents}, nil
}

func (x *Indexers) run(ctx context.Context, root string, job domain.CompilerJob, options ports.CompilerOptions) ([]domain.CompilerDocument, *fault) {
	ix := named(job.Indexer)
	if ix == nil {
		return nil, &fault{job.Indexer + " is no indexer that jarvis runs", byHand(job)}
	}
	program, missing := x.find(ctx, ix, root)
	if missing != nil {
		return nil, missing
	}
	scratch, err := newScratch()
	if err != nil {
		return nil, &fault{fmt.Sprintf("%s has no scratch folder: %v", ix.name, err), "free some disk space, or set TMPDIR to a folder that can be written"}
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	w := workArea{job: job, root: root, scratch: scratch, output: filepath.Join(scratch, "index.scip")}
	call, err := ix.prepare(w)
	if err != nil {
		return nil, &fault{fmt.Sprintf("%s could not be set up: %v", ix.name, err), "mend that, then run `jarvis index` again"}
	}
	if fault := w.invoke(ctx, program, call, options); fault != nil {
		return nil, fault
	}
	return w.collect(ctx, call)
}

func newScratch() (string, error) {
	dir, err := os.MkdirTemp("", "jarvis-scip-")
	if err != nil {
		return "", err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir) // indexers compare real paths
}

// invoke runs the program to its end.
func (w workArea) invoke(ctx context.Context, program string, call *invocation, options ports.CompilerOptions) *fault {
	ctx, cancel := context.WithTimeout(ctx, options.Limit)
	defer cancel()
	p := process{
		program: program, args: call.args, dir: call.dir, env: append(environment(w.root), call.env...),
		lowPriority: options.LowPriority, scratch: w.scratch,
	}
	said, err := p.run(ctx)
	if err != nil && outOfMemory(said) && call.lean != nil {
		p.args = slices.Concat(call.args, call.lean)
		said, err = p.run(ctx)
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &fault{fmt.Sprintf("%s did not finish within %s", w.job.Indexer, options.Limit), byHand(w.job)}
	case outOfMemory(said):
		return &fault{
			w.job.Indexer + " ran out of memory",
			"allow it more (for Node.js, NODE_OPTIONS=--max-old-space-size=8192; for Java, JAVA_TOOL_OPTIONS=-Xmx8g), or exclude generated code in .jarvis.json",
		}
	}
	said = strings.ReplaceAll(said, w.mirror()+"/", "")
	return &fault{fmt.Sprintf("%s failed (%v)%s", w.job.Indexer, err, gist(said)), byHand(w.job)}
}

// collect reads the output, and keeps the documents of the job's own files.
func (w workArea) collect(ctx context.Context, call *invocation) ([]domain.CompilerDocument, *fault) {
	index, err := readFile(ctx, w.output, call.rename)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, &fault{w.job.Indexer + " ended without writing an index", byHand(w.job)}
	case err != nil:
		return nil, &fault{fmt.Sprintf("the index that %s wrote %v", w.job.Indexer, err), byHand(w.job)}
	}
	var documents []domain.CompilerDocument
	for _, d := range index.Documents {
		d.Path = path.Join(call.base, d.Path)
		if _, ours := slices.BinarySearch(w.job.Files, d.Path); ours {
			documents = append(documents, d)
		}
	}
	if len(documents) == 0 {
		return nil, &fault{w.job.Indexer + " indexed none of the project's files", byHand(w.job)}
	}
	return documents, nil
}

func byHand(job domain.CompilerJob) string {
	where := job.Project
	if where == "." {
		where = "the repository's root"
	}
	return fmt.Sprintf("run %s yourself in %s and import its output with `jarvis index --scip-file`, or do without it: `jarvis index --no-scip`, which also drops any imported data",
		job.Indexer, where)
}

// Read implements ports.Compilers.
func (x *Indexers) Read(ctx context.Context, file string) (*domain.CompilerIndex, error) {
	index, err := readFile(ctx, file, nil)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, os.ErrNotExist):
		return nil, domain.Errorf(domain.Invalid, "the SCIP file %s does not exist; give the path of an indexer's output, such as index.scip", file)
	case err != nil:
		return nil, domain.Errorf(domain.Invalid, "the SCIP file %s %w; run the indexer again and import its new output", file, err)
	}
	index.Imported = file
	return index, nil
}
