package index

import (
	"context"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/overlay"
	"jarvis/ports"
)

// Rerun says which indexers run although their inputs have not changed.
type Rerun uint8

// The choices.
const (
	RerunNone   Rerun = iota
	RerunFailed       // those that gave no data at all
	RerunAll
)

// CompileRequest says where compiler data is to come from.
type CompileRequest struct {
	Options domain.RepoOptions
	Imports []*domain.CompilerIndex
	Rerun   Rerun
	// Background runs at low priority, and only while no other process does so.
	// It starts no build: an edit is no order to run the code that was edited.
	Background bool
	// Withdrawn, if set, is asked once the indexers have run whether to drop their results.
	Withdrawn func() bool
}

// ErrOccupied is the error of a Background request that has to be made again later.
var ErrOccupied = domain.Errorf(domain.Unavailable, "another process is running SCIP indexers; try again when it has finished")

// Import reads SCIP indexes that were built elsewhere.
func (x *Indexer) Import(ctx context.Context, paths []string) ([]*domain.CompilerIndex, error) {
	if len(paths) > 0 && x.compilers == nil {
		return nil, domain.Errorf(domain.Unavailable, "SCIP files cannot be read here: use `jarvis index --scip-file`")
	}
	var indexes []*domain.CompilerIndex
	for _, path := range paths {
		index, err := x.compilers.Read(ctx, path)
		if err != nil {
			return nil, err
		}
		indexes = append(indexes, index)
	}
	return indexes, nil
}

// Compile runs the indexers whose data is out of date in seen, a fresh snapshot,
// and publishes what they and the imports say as a delta of links. An indexer's
// failure is recorded in the publication and costs no data. It reports whether it published.
func (x *Indexer) Compile(ctx context.Context, job Job, seen ports.Snapshot, req CompileRequest) (bool, error) {
	plan := x.Plan(ctx, job.Root, seen, req.Options)
	inputs := inputsOf(seen, plan.Jobs)
	due := dueJobs(plan.Jobs, inputs, seen.Publication().Compilers, req.Rerun)
	if req.Background {
		due = slices.DeleteFunc(due, func(job domain.CompilerJob) bool { return job.Builds != "" })
	}
	if len(due) == 0 && len(req.Imports) == 0 && !slices.ContainsFunc(seen.Publication().Compilers, obsoleteRuns(inputs)) {
		return false, nil
	}
	done, reserved := x.store.Reserve("compile")
	if reserved {
		defer done()
	}
	if req.Background && (!reserved || x.compiledSince(job.Slug, seen)) {
		return false, ErrOccupied
	}
	indexes, err := x.runJobs(ctx, job, seen, due, inputs, req.Background)
	if err != nil || req.Withdrawn != nil && req.Withdrawn() {
		return false, err
	}
	stop := job.Meter.time(CostCompile)
	overlays, runs, err := overlay.Build(seen, x.Resolver(seen), append(indexes, req.Imports...))
	stop()
	if err != nil {
		return false, err
	}
	for i := range runs {
		if i < len(due) {
			runs[i].Inputs = inputs[due[i].Indexer]
		} else if runs[i].Files == 0 {
			return false, domain.Errorf(domain.Invalid, "%s; %s", runs[i].Problem, runs[i].Recovery)
		}
	}
	if len(req.Imports) > 0 {
		imports := overlays
		if len(indexes) > 0 { // an indexer's data comes first, and is not the user's
			if imports, _, err = overlay.Build(seen, x.Resolver(seen), req.Imports); err != nil {
				return false, err
			}
		}
		if err := x.storeImports(ctx, job.Slug, domain.NewImports(runs[len(due):], imports, x.syntax.Version())); err != nil {
			return false, err
		}
	}
	err = x.relink(ctx, job, func(base ports.Snapshot) (map[string]*domain.Overlay, []domain.CompilerRun, error) {
		changed, err := changedOverlays(base, overlays)
		return changed, mergeRuns(base.Publication().Compilers, runs, inputs), err
	})
	return err == nil, err
}

// compiledSince reports whether another process has published a run that seen lacks.
func (x *Indexer) compiledSince(slug string, seen ports.Snapshot) bool {
	live, err := x.store.Open(slug)
	if err != nil {
		return false
	}
	defer func() { _ = live.Close() }() // it was only read
	return !slices.EqualFunc(live.Publication().Compilers, seen.Publication().Compilers, func(a, b domain.CompilerRun) bool { return a.Inputs == b.Inputs })
}

// DropCompilerData leaves a snapshot with the resolver's answers, and the data that is imported.
func (x *Indexer) DropCompilerData(ctx context.Context, job Job, seen ports.Snapshot) error {
	imports, err := x.readImports(job.Slug)
	if err != nil {
		return err
	}
	var runs []domain.CompilerRun
	if imports != nil {
		runs = imports.Runs
	}
	kept := overlay.NewImported(imports, seen, x.syntax.Version())
	if len(seen.Publication().Compilers) == 0 && !slices.ContainsFunc(seen.Files(), func(f domain.File) bool { return f.Compiled }) {
		return nil
	}
	return x.relink(ctx, job, func(base ports.Snapshot) (map[string]*domain.Overlay, []domain.CompilerRun, error) {
		overlays := map[string]*domain.Overlay{}
		for _, file := range base.Files() {
			links, err := base.Links(file.Path)
			if err != nil {
				return nil, nil, err
			}
			if links != nil && links.Overlay != nil && !kept.Describes(links.Overlay.Hash) {
				overlays[file.Path] = nil
			}
		}
		return overlays, runs, nil
	})
}

// runJobs runs indexers, one at a time. They read the disk and not the snapshot,
// so what they say of a file that changed meanwhile is left out, and their
// inputs are marked as matching nothing.
func (x *Indexer) runJobs(ctx context.Context, job Job, seen ports.Snapshot, due []domain.CompilerJob, inputs map[string]domain.Hash, background bool) ([]*domain.CompilerIndex, error) {
	var indexes []*domain.CompilerIndex
	for _, next := range due {
		job.Meter.begin(Progress{Stage: Compiling, Detail: next.Indexer + " in " + next.Project})
		stop := job.Meter.time(CostCompile)
		index, err := x.compilers.Run(ctx, job.Root, next, ports.CompilerOptions{LowPriority: background})
		stop()
		if err != nil {
			return nil, err
		}
		indexes = append(indexes, index)
	}
	listing, err := job.scan(ctx)
	if err != nil {
		return nil, err
	}
	changes := domain.Diff(seen.Files(), listing.Entries)
	moved := map[string]bool{}
	for _, entry := range changes.Written {
		moved[entry.Path] = true
	}
	for _, path := range changes.Removed {
		moved[path] = true
	}
	for _, ran := range due {
		if slices.ContainsFunc(slices.Concat(ran.Files, ran.AllSources), func(path string) bool { return moved[path] }) {
			inputs[ran.Indexer] = domain.Hash{0: 1}
		}
	}
	return without(indexes, moved), nil
}

// without leaves out the documents of some files, and every use of what those define.
func without(indexes []*domain.CompilerIndex, paths map[string]bool) []*domain.CompilerIndex {
	if len(paths) == 0 {
		return indexes
	}
	defined := map[string]bool{}
	for _, index := range indexes {
		for _, doc := range index.Documents {
			for _, o := range doc.Occurrences {
				if o.Role == domain.RoleDefinition && paths[doc.Path] && !strings.HasPrefix(o.Symbol, "local ") {
					defined[o.Symbol] = true
				}
			}
		}
	}
	var kept []*domain.CompilerIndex
	for _, index := range indexes {
		rest := *index
		rest.Documents = nil
		for _, doc := range index.Documents {
			if !paths[doc.Path] {
				doc.Occurrences = slices.DeleteFunc(slices.Clone(doc.Occurrences), func(o domain.Occurrence) bool { return defined[o.Symbol] })
				rest.Documents = append(rest.Documents, doc)
			}
		}
		kept = append(kept, &rest)
	}
	return kept
}

// changedOverlays returns the overlays that describe the content in base and differ from the ones stored there. So a rerun after a
// small edit writes a small delta.
func changedOverlays(base ports.Snapshot, overlays map[string]*domain.Overlay) (map[string]*domain.Overlay, error) {
	changed := map[string]*domain.Overlay{}
	for path, o := range overlays {
		file, ok := base.File(path)
		if !ok || file.Hash != o.Hash {
			continue
		}
		if file.Compiled {
			links, err := base.Links(path)
			if err != nil {
				return nil, err
			}
			if slices.Equal(links.Overlay.Bindings, o.Bindings) {
				continue
			}
		}
		changed[path] = o
	}
	return changed, nil
}
