// Package repos finds the repository that a request means, and hands out
// snapshots of it that are as fresh as the request.
//
// Each open checkout runs one catch-up pass at a time. A request never joins
// the pass that is under way, whose scan may be older than the request; it
// waits for the next, along with all that arrived meanwhile. A command waits as
// long as that takes. A server waits briefly, then answers from the last
// snapshot and says so, or says that there is none yet.
//
// A server, and Watch, also follow their checkouts: they refresh after a
// change, merge layers, look for damage, and rerun SCIP indexers once the tree
// is quiet. All of that is driven by events, so nothing runs while nothing happens.
package repos

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/ports"
)

// DefaultDebounce is how long a tree has to be quiet before SCIP indexers are rerun.
const DefaultDebounce = 5 * time.Second

// Settings says how a process uses its repositories. Zero durations take their defaults.
type Settings struct {
	Dir    string // the working directory
	Server bool

	Debounce   time.Duration
	StaleAfter time.Duration // how long a server waits for a catch-up: 2 s
	BusyAfter  time.Duration // how long a server waits for a first index: 20 s

	// Progress, if set, hears of each step of indexing.
	Progress func(index.Progress)
	// Notify, if set, hears of what was done or went wrong in the background.
	Notify func(Event)
}

// Event is the end of a piece of background work.
type Event struct {
	Slug      string
	Work      index.Work
	Compilers []domain.CompilerRun // set after indexers ran
	Err       error
}

// Service is the Reader and the Admin of one process.
type Service struct {
	verifyDue sync.Map // by slug, when a status may next read the whole index

	workspace ports.Workspace
	registry  ports.Registry
	store     ports.Store
	indexer   *index.Indexer
	settings  Settings
	clientDir atomic.Pointer[string] // if set, stands for settings.Dir

	derived sync.Map // a root, to its *derived

	mu        sync.Mutex
	openRepos map[identity]*openRepo // nil once closed
	closing   sync.WaitGroup
}

// identity tells a repository from one that took its slug after it was forgotten.
type identity struct{ slug, root string }

var errClosed = domain.Errorf(domain.Unavailable, "jarvis is shutting down; start it again")

// New returns a Service, which does nothing until it is asked.
func New(workspace ports.Workspace, registry ports.Registry, store ports.Store, indexer *index.Indexer, settings Settings) *Service {
	settings.Debounce = cmp.Or(settings.Debounce, DefaultDebounce)
	settings.StaleAfter = cmp.Or(settings.StaleAfter, 2*time.Second)
	settings.BusyAfter = cmp.Or(settings.BusyAfter, 20*time.Second)
	return &Service{
		workspace: workspace, registry: registry, store: store, indexer: indexer, settings: settings,
		openRepos: map[identity]*openRepo{},
	}
}

// Close stops all work and waits for it, child processes included. A command
// then merges the small layers that it has added to, as it has no background.
func (r *Service) Close() error {
	r.mu.Lock()
	open := slices.Collect(maps.Values(r.openRepos))
	r.openRepos = nil
	r.mu.Unlock()
	var errs []error
	for _, c := range open {
		c.stop(errClosed)
	}
	for _, c := range open {
		errs = append(errs, c.close())
		if c.published.Load() && !r.settings.Server {
			errs = append(errs, r.indexer.Merge(context.Background(), c.slug, true, nil))
		}
	}
	r.closing.Wait()
	return errors.Join(errs...)
}

// All implements Reader.
func (r *Service) All(ctx context.Context) ([]domain.Repo, error) {
	all, err := r.registry.All(ctx)
	return slices.DeleteFunc(slices.Clone(all), func(repo domain.Repo) bool {
		snap, err := r.store.Open(repo.Slug)
		if err == nil {
			_ = snap.Close() // nothing was read from it
		}
		// One that has been indexed before is only damaged or outdated, and Read repairs it.
		return domain.CodeOf(err) == domain.NotIndexed && (repo.LastRun.Outcome == "" || repo.LastRun.Outcome == domain.RunFailed)
	}), err
}

// Count implements Reader.
func (r *Service) Count(ctx context.Context) int {
	all, _ := r.registry.All(ctx) // any other use of the registry tells of the failure
	return len(all)
}

// open returns the checkout of a repository, which stays open until Close.
func (r *Service) open(repo domain.Repo) (*openRepo, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.openRepos == nil {
		return nil, errClosed
	}
	id := identity{repo.Slug, repo.Root}
	if c := r.openRepos[id]; c != nil {
		return c, nil
	}
	tree, err := r.workspace.Open(repo.Slug, repo.Root)
	if err != nil {
		return nil, err
	}
	c := newOpenRepo(r, id, tree)
	if r.settings.Server {
		c.follow(tree.Watch())
	}
	r.openRepos[id] = c
	return c, nil
}

// opened returns the checkout of a repository, or nil if it is not open.
func (r *Service) opened(repo domain.Repo) *openRepo {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.openRepos[identity{repo.Slug, repo.Root}]
}

// retire closes a checkout that was forgotten or has vanished. It does not
// wait, so the checkout's own work may call it.
func (r *Service) retire(c *openRepo, cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.openRepos[c.identity] != c {
		return
	}
	delete(r.openRepos, c.identity)
	c.stop(cause)
	r.closing.Go(func() { _ = c.close() }) // nobody is left to hear of a failure
}

func (r *Service) notify(e Event) {
	if r.settings.Notify != nil {
		r.settings.Notify(e)
	}
}

// record keeps how a run ended. A registry that cannot take it must not fail the run.
func (r *Service) record(ctx context.Context, slug string, compilers []domain.CompilerRun, failure error) {
	err := r.registry.Update(ctx, slug, func(repo *domain.Repo) {
		run := domain.Run{At: time.Now().UTC(), Outcome: domain.RunSucceeded}
		if failure != nil {
			run.Outcome, run.Reason, run.Recovery = domain.RunFailed, failure.Error(), retry(repo.Root)
		} else if failed, ok := firstFailure(compilers); ok {
			run.Outcome, run.Reason, run.Recovery = domain.RunDegraded, failed.Problem, failed.Recovery
		}
		repo.LastRun = run
	})
	if err != nil && ctx.Err() == nil {
		r.notify(Event{Slug: slug, Err: err})
	}
}

func retry(root string) string {
	return "any question tries again, as does `jarvis index " + root + "`"
}

func firstFailure(runs []domain.CompilerRun) (domain.CompilerRun, bool) {
	for _, run := range runs {
		if run.Problem != "" {
			return run, true
		}
	}
	return domain.CompilerRun{}, false
}
