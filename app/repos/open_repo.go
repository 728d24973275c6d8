package repos

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/ports"
)

// openRepo is a repository that this process has open.
type openRepo struct {
	identity
	repos *Service
	tree  ports.Tree

	// life ends when the checkout is closed. Work is bound to it and not to a
	// request, since it goes on after the request has given up.
	life  context.Context
	end   context.CancelCauseFunc
	tasks sync.WaitGroup

	listing    atomic.Pointer[domain.Listing] // the latest
	published  atomic.Bool
	triggers   triggers
	lastVerify time.Time // only verify touches it

	mu          sync.Mutex
	running     *pass
	next        *pass
	held        *sharedSnapshot // the result of the latest pass, until the checkout falls idle
	verified    index.Verified
	publication domain.Publication // of the latest pass

	requested atomic.Pointer[index.Meter] // of a client's request that is under way
	rerun     atomic.Pointer[index.Meter] // of a rerun of indexers that is under way
}

// pass is one catch-up with the working tree.
type pass struct {
	meter *index.Meter
	done  chan struct{}
	err   error
}

func newOpenRepo(r *Service, id identity, tree ports.Tree) *openRepo {
	c := &openRepo{identity: id, repos: r, tree: tree, triggers: newTriggers()}
	c.life, c.end = context.WithCancelCause(context.Background())
	return c
}

// spawn starts a task that close waits for, unless the checkout has been stopped. The caller holds o.mu.
func (o *openRepo) spawn(task func()) bool {
	if o.life.Err() != nil {
		return false
	}
	o.tasks.Go(task)
	return true
}

func (o *openRepo) stop(cause error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.end(cause)
}

// close waits for the tasks of a stopped checkout and releases what it holds.
func (o *openRepo) close() error {
	o.tasks.Wait()
	return errors.Join(o.letGo(), o.tree.Close())
}

func (o *openRepo) newMeter() *index.Meter { return &index.Meter{Report: o.repos.settings.Progress} }

func (o *openRepo) job(meter *index.Meter) index.Job {
	return index.Job{
		Slug: o.slug, Root: o.root, Tree: o.tree, Meter: meter, Scanned: o.listing.Store,
		Worktrees: func(ctx context.Context) []string { return o.repos.otherWorktrees(ctx, o.root) },
		Options: func(ctx context.Context) domain.RepoOptions {
			repo, _ := o.registered(ctx) // the defaults serve one that was forgotten meanwhile
			return repo.Options
		},
	}
}

// catchUp returns a pass that starts no earlier than now.
func (o *openRepo) catchUp() *pass {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.next != nil {
		return o.next
	}
	p := &pass{meter: o.newMeter(), done: make(chan struct{})}
	switch {
	case o.running != nil:
		o.next = p
	case o.spawn(func() { o.runPasses(p) }):
		o.running = p
	default:
		p.err = context.Cause(o.life)
		close(p.done)
	}
	return p
}

func (o *openRepo) runPasses(p *pass) {
	for p != nil {
		p.err = index.Guard(func() error { return o.refresh(p.meter) })
		if o.life.Err() != nil {
			p.err = context.Cause(o.life)
		} else if p.err != nil {
			o.repos.record(o.life, o.slug, nil, p.err)
		}
		o.mu.Lock()
		finished := p
		p, o.running, o.next = o.next, o.next, nil
		o.mu.Unlock()
		close(finished.done)
	}
}

// refresh is the body of a pass.
func (o *openRepo) refresh(meter *index.Meter) error {
	job := o.job(meter)
	job.Verified = o.verified // only passes touch it, and they run one at a time
	result, err := o.repos.indexer.Refresh(o.life, job)
	if err != nil {
		return err
	}
	publication, before := result.Snapshot.Publication(), o.publication
	o.verified, o.publication = result.Verified, publication
	if result.Published {
		o.published.Store(true)
		o.recordRecovery(publication)
		o.repos.notify(Event{Slug: o.slug, Work: meter.Work()})
		o.triggers.merge.fire()
	}
	// A repository that is only looked at, as by a search of all, has no indexers started for it.
	onlyRead := before.Generation == 0 && !result.Published && !domain.Within(o.repos.dir(), o.root)
	if !publication.Same(before) && !onlyRead {
		o.triggers.compile.fire()
	}
	o.triggers.verify.fire()
	o.triggers.rest.fire()
	return o.hold(result.Snapshot)
}

// recordRecovery records a first success, or one after a failure. Any other would cost each edit a write.
func (o *openRepo) recordRecovery(publication domain.Publication) {
	repo, err := o.registered(o.life)
	if err == nil && (repo.LastRun.Outcome == "" || repo.LastRun.Outcome == domain.RunFailed || repo.LastRun.Outcome == domain.RunAdopted) {
		o.repos.record(o.life, o.slug, publication.Compilers, nil)
	}
}

// registered returns the checkout's present entry in the registry. It is NotFound once forgotten.
func (o *openRepo) registered(ctx context.Context) (domain.Repo, error) {
	all, err := o.repos.registry.All(ctx)
	for _, repo := range all {
		if (identity{repo.Slug, repo.Root}) == o.identity {
			return repo, nil
		}
	}
	if err == nil {
		err = domain.Errorf(domain.NotFound, "%s was forgotten: run `jarvis index %s` to index it again", o.slug, o.root)
	}
	return domain.Repo{}, err
}

// progress returns how far this process has come with a request or a pass, if one is under way.
func (o *openRepo) progress() (index.Progress, bool) {
	meter := o.requested.Load()
	o.mu.Lock()
	if meter == nil && o.running != nil {
		meter = o.running.meter
	}
	o.mu.Unlock()
	if meter == nil {
		return index.Progress{Stage: index.Scanning}, false
	}
	return meter.Progress(), true
}
