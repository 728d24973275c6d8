package repos

import (
	"context"
	"slices"
	"strings"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/ports"
)

// AllLanguages lifts an earlier limit when it is among the languages of an order.
const AllLanguages = "all"

// Order is an explicit request to index one folder. Choices are remembered;
// those left out stay as they were.
type Order struct {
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

// Report says what an Order came to.
type Report struct {
	*Status
	Work   index.Work
	Mended bool // the index was damaged, and has been rebuilt
}

// task is an order that has been checked.
type task struct {
	Order
	checkout   *checkout
	imports    []*domain.CompilerIndex
	fromClient bool
}

// Index carries out an order and waits for all of it, the SCIP indexers included.
func (r *Repos) Index(ctx context.Context, order Order) (*Report, error) {
	t, err := r.accept(ctx, order)
	if err != nil {
		return nil, err
	}
	return t.run(ctx, t.checkout.newMeter())
}

// Reindex builds a registered repository again, with the choices that the order changes.
func (r *Repos) Reindex(ctx context.Context, name string, order Order) (*Report, error) {
	repo, err := r.locateRegistered(ctx, name)
	if err != nil {
		return nil, err
	}
	if r.gone(repo.Root) {
		return nil, errGone(identity{repo.Slug, repo.Root})
	}
	order.Path, order.Force = repo.Root, true
	return r.Index(ctx, order)
}

// Start implements Keeper. A client can turn SCIP off and on again, but cannot
// give the consent to run a build that `--scip` gives, nor remove what the user imported.
func (r *Repos) Start(ctx context.Context, path string, scip, semantic domain.Choice) (*Started, error) {
	order := Order{Path: path, Semantic: semantic}
	if scip == domain.Off {
		order.SCIP = scip
	}
	t, err := r.accept(ctx, order)
	if err != nil {
		return nil, err
	}
	t.fromClient = true
	c := t.checkout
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
	case c.ordered.CompareAndSwap(nil, meter):
		c.mu.Lock()
		c.spawn(func() {
			defer c.ordered.Store(nil)
			if err := index.Guard(func() error { _, err := t.run(c.life, meter); return err }); err != nil && c.life.Err() == nil {
				r.notify(Event{Slug: c.slug, Err: err})
			}
		})
		c.mu.Unlock()
	default:
		started.AlreadyRunning = true
		c.chores.compile.poke()
	}
	progress, _ := c.progress()
	started.Stage = progress.Stage
	return started, nil
}

// accept checks an order before anything is written, and then registers its folder.
func (r *Repos) accept(ctx context.Context, order Order) (*task, error) {
	root, err := r.workspace.Canonical(r.absolute(order.Path))
	if err != nil {
		return nil, err
	}
	all, err := r.registry.All(ctx)
	if err != nil {
		return nil, err
	}
	if root = r.asRegistered(all, root); !order.Force && r.workspace.TooWide(root) {
		if known, err := r.locate(ctx, root); err != nil || known.Root != root {
			return nil, tooWide(root)
		}
	}
	var scipFiles []string
	for _, typed := range order.SCIPFiles {
		scipFiles = append(scipFiles, r.absolute(typed))
	}
	imports, err := r.indexer.Import(ctx, scipFiles)
	if err != nil {
		return nil, err
	}
	repo, err := r.register(ctx, root, order.Slug)
	if err != nil {
		return nil, err
	}
	if order.SCIP != domain.Unset && order.SCIP != repo.Options.SCIP {
		if err := r.registry.Update(ctx, repo.Slug, func(repo *domain.Repo) { repo.Options.SCIP = order.SCIP }); err != nil {
			return nil, err
		}
	}
	if order.Scheme != nil {
		if err := r.registry.Update(ctx, repo.Slug, func(repo *domain.Repo) { repo.Options.Scheme = *order.Scheme }); err != nil {
			return nil, err
		}
	}
	if err := r.chooseSemantic(ctx, repo, order.Semantic); err != nil {
		return nil, err
	}
	c, err := r.open(repo)
	return &task{Order: order, checkout: c, imports: imports}, err
}

// run carries out the task and records how it ended.
func (t *task) run(ctx context.Context, meter *index.Meter) (*Report, error) {
	c, r := t.checkout, t.checkout.repos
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
	return &Report{Status: status, Work: meter.Work(), Mended: damage != nil}, nil
}

// build publishes the syntax index, then compiler data, and then tidies the layers.
func (t *task) build(ctx context.Context, meter *index.Meter) error {
	c, indexer := t.checkout, t.checkout.repos.indexer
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
	if _, err := indexer.Compile(ctx, job, seen, index.CompileOrder{Options: repo.Options, Imports: t.imports, Rerun: rerun}); err != nil {
		return err
	}
	return indexer.Merge(ctx, c.slug, false, meter)
}

// sharesIndexer gives the language that a name also stands for, since one indexer reads both.
var sharesIndexer = map[string]string{"java": "kotlin", "typescript": "javascript"}

// limitLanguages remembers the order's languages, which have to be the repository's.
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
			return domain.Errorf(domain.Invalid, "%s has no file in the language %q: choose among %s", t.checkout.slug, name, strings.Join(present, ", "))
		}
		limit = append(limit, name)
	}
	if slices.Contains(limit, AllLanguages) {
		limit = nil
	}
	return t.checkout.repos.registry.Update(ctx, t.checkout.slug, func(repo *domain.Repo) { repo.Options.Languages = limit })
}

// closeRead ends a lease. A failure leaves only files that the next publication sweeps up.
func closeRead(snap ports.Snapshot) { _ = snap.Close() }
