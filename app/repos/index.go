package repos

import (
	"context"
	"slices"
	"strings"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/ports"
)

// AllLanguages lifts an earlier limit when it is among the languages of a request.
const AllLanguages = "all"

// IndexRequest is an explicit request to index one folder. Choices are remembered;
// those left out stay as they were.
type IndexRequest struct {
	Path      string        // default: the working directory
	Slug      string        // default: from the folder's name
	SCIP      domain.Choice // On also allows the indexers that run the project's build
	Scheme    *string       // the Xcode scheme; an empty one forgets it
	Languages []string      // limits SCIP to these
	SCIPFiles []string      // indexes that were built elsewhere
	Semantic  domain.Choice
	// SemanticInclude names files and folders to embed although they are generated or large.
	// It replaces the earlier list, which turning Semantic off forgets.
	SemanticInclude []string
	Force           bool // builds everything again, and allows a home folder or "/"
}

// Report says what an IndexRequest came to.
type Report struct {
	*Status
	Work     index.Work
	Repaired bool // the index was damaged, and has been rebuilt
}

// task is a request that has been checked.
type task struct {
	IndexRequest
	open       *openRepo
	imports    []*domain.CompilerIndex
	fromClient bool
}

// Index carries out a request and waits for all of it, the SCIP indexers included.
func (r *Service) Index(ctx context.Context, req IndexRequest) (*Report, error) {
	t, err := r.accept(ctx, req)
	if err != nil {
		return nil, err
	}
	return t.run(ctx, t.open.newMeter())
}

// Reindex builds a registered repository again, with the choices that the request changes.
func (r *Service) Reindex(ctx context.Context, name string, req IndexRequest) (*Report, error) {
	repo, err := r.locateRegistered(ctx, name)
	if err != nil {
		return nil, err
	}
	if r.gone(repo.Root) {
		return nil, errGone(identity{repo.Slug, repo.Root})
	}
	req.Path, req.Force = repo.Root, true
	return r.Index(ctx, req)
}

// Start implements Admin. A client can turn SCIP off and on again, but cannot
// give the consent to run a build that `--scip` gives, nor remove what the user imported.
func (r *Service) Start(ctx context.Context, path string, scip, semantic domain.Choice) (*Started, error) {
	req := IndexRequest{Path: path, Semantic: semantic}
	if scip == domain.Off {
		req.SCIP = scip
	}
	t, err := r.accept(ctx, req)
	if err != nil {
		return nil, err
	}
	t.fromClient = true
	c := t.open
	err = r.registry.Update(ctx, c.slug, func(repo *domain.Repo) {
		if scip == domain.On && repo.Options.SCIP == domain.Off {
			repo.Options.SCIP = domain.Unset
		}
	})
	if err != nil {
		return nil, err
	}
	started := &Started{Repo: domain.Repo{Slug: c.slug, Root: c.root}, AlreadyRunning: r.store.Locked(c.slug)}
	meter := c.newMeter()
	switch {
	case !r.settings.Server:
		started.Stage = index.Finished
		_, err := t.run(ctx, meter)
		return started, err
	case c.requested.CompareAndSwap(nil, meter):
		c.mu.Lock()
		c.spawn(func() {
			defer c.requested.Store(nil)
			if err := index.Guard(func() error { _, err := t.run(c.life, meter); return err }); err != nil && c.life.Err() == nil {
				r.notify(Event{Slug: c.slug, Err: err})
			}
		})
		c.mu.Unlock()
	default:
		started.AlreadyRunning = true
		c.triggers.compile.fire()
	}
	progress, _ := c.progress()
	started.Stage = progress.Stage
	return started, nil
}

// accept checks a request before anything is written, and then registers its folder.
func (r *Service) accept(ctx context.Context, req IndexRequest) (*task, error) {
	root, err := r.workspace.Canonical(r.absolute(req.Path))
	if err != nil {
		return nil, err
	}
	all, err := r.registry.All(ctx)
	if err != nil {
		return nil, err
	}
	if root = r.asRegistered(all, root); !req.Force && r.workspace.TooWide(root) {
		if known, err := r.locate(ctx, root); err != nil || known.Root != root {
			return nil, tooWide(root)
		}
	}
	var scipFiles []string
	for _, typed := range req.SCIPFiles {
		scipFiles = append(scipFiles, r.absolute(typed))
	}
	imports, err := r.indexer.Import(ctx, scipFiles)
	if err != nil {
		return nil, err
	}
	repo, err := r.register(ctx, root, req.Slug)
	if err != nil {
		return nil, err
	}
	if req.SCIP != domain.Unset && req.SCIP != repo.Options.SCIP {
		if err := r.registry.Update(ctx, repo.Slug, func(repo *domain.Repo) { repo.Options.SCIP = req.SCIP }); err != nil {
			return nil, err
		}
	}
	if req.Scheme != nil {
		if err := r.registry.Update(ctx, repo.Slug, func(repo *domain.Repo) { repo.Options.Scheme = *req.Scheme }); err != nil {
			return nil, err
		}
	}
	if err := r.chooseSemantic(ctx, repo, req.Semantic); err != nil {
		return nil, err
	}
	c, err := r.open(repo)
	return &task{IndexRequest: req, open: c, imports: imports}, err
}

// run carries out the task and records how it ended.
func (t *task) run(ctx context.Context, meter *index.Meter) (*Report, error) {
	c, r := t.open, t.open.repos
	damage := r.verify(ctx, c.slug)
	if err := t.build(ctx, meter); err != nil {
		if ctx.Err() == nil && domain.CodeOf(err) != domain.Invalid {
			r.record(ctx, c.slug, nil, err)
		}
		return nil, err
	}
	snap, err := r.indexer.Open(c.slug)
	if err != nil {
		return nil, err
	}
	defer closeRead(snap)
	repo, err := c.registered(ctx)
	if err != nil {
		return nil, err
	}
	status := r.describe(ctx, repo, snap, c.listing.Load())
	if !snap.Publication().GeneratedAt.Before(repo.LastRun.At) || repo.LastRun.Outcome != domain.RunSucceeded || status.State == StateDegraded {
		r.record(ctx, c.slug, status.Compilers, nil)
	}
	return &Report{Status: status, Work: meter.Work(), Repaired: damage != nil}, nil
}

// build publishes the syntax index, then compiler data, and then tidies the layers.
func (t *task) build(ctx context.Context, meter *index.Meter) error {
	c, indexer := t.open, t.open.repos.indexer
	job, update, rerun := c.job(meter), indexer.Refresh, index.RerunFailed
	if t.Force {
		update, rerun = indexer.Rebuild, index.RerunAll
	}
	result, err := update(ctx, job)
	if err != nil {
		return err
	}
	if err := t.includeSemantic(ctx, result.Snapshot); err != nil {
		closeRead(result.Snapshot)
		return err
	}
	if result, err = indexer.Reembed(ctx, job, result); err != nil {
		return err
	}
	seen := result.Snapshot
	defer closeRead(seen)
	if err := t.limitLanguages(ctx, seen); err != nil {
		return err
	}
	repo, err := c.registered(ctx)
	if err != nil {
		return err
	}
	if t.SCIP == domain.Off && !t.fromClient && len(t.imports) == 0 {
		if err := indexer.DropImports(ctx, c.slug); err != nil {
			return err
		}
	}
	if t.SCIP == domain.Off {
		if err := indexer.DropCompilerData(ctx, job, seen); err != nil {
			return err
		}
	}
	if _, err := indexer.Compile(ctx, job, seen, index.CompileRequest{Options: repo.Options, Imports: t.imports, Rerun: rerun}); err != nil {
		return err
	}
	return indexer.Merge(ctx, c.slug, false, meter)
}

// sharesIndexer gives the language that a name also stands for, since one indexer reads both.
var sharesIndexer = map[string]string{"java": "kotlin", "typescript": "javascript"}

// limitLanguages remembers the request's languages, which have to be the repository's.
func (t *task) limitLanguages(ctx context.Context, snap ports.Snapshot) error {
	if len(t.Languages) == 0 {
		return nil
	}
	present := []string{AllLanguages}
	for _, language := range languages(snap.Files()) {
		present = append(present, language.Name)
	}
	var limit []string
	for _, name := range t.Languages {
		if name = strings.ToLower(name); !slices.Contains(present, name) && slices.Contains(present, sharesIndexer[name]) {
			name = sharesIndexer[name]
		}
		if !slices.Contains(present, name) {
			return domain.Errorf(domain.Invalid, "%s has no file in the language %q: choose among %s", t.open.slug, name, strings.Join(present, ", "))
		}
		limit = append(limit, name)
	}
	if slices.Contains(limit, AllLanguages) {
		limit = nil
	}
	return t.open.repos.registry.Update(ctx, t.open.slug, func(repo *domain.Repo) { repo.Options.Languages = limit })
}

// closeRead ends a lease. A failure leaves only files that the next publication sweeps up.
func closeRead(snap ports.Snapshot) { _ = snap.Close() }
