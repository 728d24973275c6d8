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

// checkout is a repository that this process has open.
type checkout struct {
	identity
	repos *Repos
	tree  ports.Tree

	// life ends when the checkout is closed. Work is bound to it and not to a
	// request, since it goes on after the request has given up.
	life  context.Context
	end   context.CancelCauseFunc
	tasks sync.WaitGroup

	listing    atomic.Pointer[domain.Listing] // the latest
	published  atomic.Bool
	chores     chores
	lastVerify time.Time // only that chore touches it

	mu          sync.Mutex
	running     *pass
	next        *pass
	held        *sharedSnapshot // the result of the latest pass, until the checkout falls idle
	verified    index.Verified
	publication domain.Publication // of the latest pass

	ordered atomic.Pointer[index.Meter] // of a client's order that is under way
	rerun   atomic.Pointer[index.Meter] // of a rerun of indexers that is under way
}

// pass is one catch-up with the working tree.
type pass struct {
	meter *index.Meter
	done  chan struct{}
	err   error
}

func newCheckout(r *Repos, id identity, tree ports.Tree) *checkout {
	c := &checkout{identity: id, repos: r, tree: tree, chores: newChores()}
	c.life, c.end = context.WithCancelCause(context.Background())
	return c
}

// spawn starts a task that close waits for, unless the checkout has been stopped. The caller holds c.mu.
func (c *checkout) spawn(task func()) bool {
	if c.life.Err() != nil {
		return false
	}
	c.tasks.Go(task)
	return true
}

func (c *checkout) stop(cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.end(cause)
}

// close waits for the tasks of a stopped checkout and releases what it holds.
func (c *checkout) close() error {
	c.tasks.Wait()
	return errors.Join(c.letGo(), c.tree.Close())
}

func (c *checkout) newMeter() *index.Meter { return &index.Meter{Report: c.repos.settings.Progress} }

func (c *checkout) job(meter *index.Meter) index.Job {
	return index.Job{
		Slug: c.slug, Root: c.root, Tree: c.tree, Meter: meter, Scanned: c.listing.Store,
		Worktrees: func(ctx context.Context) []string { return c.repos.otherWorktrees(ctx, c.root) },
		Options: func(ctx context.Context) domain.RepoOptions {
			repo, _ := c.registered(ctx) // the defaults serve one that was forgotten meanwhile
			return repo.Options
		},
	}
}

// catchUp returns a pass that starts no earlier than now.
func (c *checkout) catchUp() *pass {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.next != nil {
		return c.next
	}
	p := &pass{meter: c.newMeter(), done: make(chan struct{})}
	switch {
	case c.running != nil:
		c.next = p
	case c.spawn(func() { c.runPasses(p) }):
		c.running = p
	default:
		p.err = context.Cause(c.life)
		close(p.done)
	}
	return p
}

func (c *checkout) runPasses(p *pass) {
	for p != nil {
		p.err = index.Guard(func() error { return c.refresh(p.meter) })
		if c.life.Err() != nil {
			p.err = context.Cause(c.life)
		} else if p.err != nil {
			c.repos.record(c.life, c.slug, nil, p.err)
		}
		c.mu.Lock()
		finished := p
		p, c.running, c.next = c.next, c.next, nil
		c.mu.Unlock()
		close(finished.done)
	}
}

// refresh is the body of a pass.
func (c *checkout) refresh(meter *index.Meter) error {
	job := c.job(meter)
	job.Verified = c.verified // only passes touch it, and they run one at a time
	result, err := c.repos.indexer.Refresh(c.life, job)
	if err != nil {
		return err
	}
	publication, before := result.Snapshot.Publication(), c.publication
	c.verified, c.publication = result.Verified, publication
	if result.Published {
		c.published.Store(true)
		c.recordRecovery(publication)
		c.repos.notify(Event{Slug: c.slug, Work: meter.Work()})
		c.chores.merge.poke()
	}
	// A repository that is only glanced at, as by a search of all, has no indexers started for it.
	glance := before.Generation == 0 && !result.Published && !domain.Within(c.repos.dir(), c.root)
	if !publication.Same(before) && !glance {
		c.chores.compile.poke()
	}
	c.chores.verify.poke()
	c.chores.rest.poke()
	return c.hold(result.Snapshot)
}

// recordRecovery records a first success, or one after a failure. Any other would cost each edit a write.
func (c *checkout) recordRecovery(publication domain.Publication) {
	repo, err := c.registered(c.life)
	if err == nil && (repo.LastRun.Outcome == "" || repo.LastRun.Outcome == domain.RunFailed || repo.LastRun.Outcome == domain.RunAdopted) {
		c.repos.record(c.life, c.slug, publication.Compilers, nil)
	}
}

// registered returns the checkout's present entry in the registry. It is NotFound once forgotten.
func (c *checkout) registered(ctx context.Context) (domain.Repo, error) {
	all, err := c.repos.registry.All(ctx)
	for _, repo := range all {
		if (identity{repo.Slug, repo.Root}) == c.identity {
			return repo, nil
		}
	}
	if err == nil {
		err = domain.Errorf(domain.NotFound, "%s was forgotten: run `jarvis index %s` to index it again", c.slug, c.root)
	}
	return domain.Repo{}, err
}

// progress returns how far this process has come with an order or a pass, if one is under way.
func (c *checkout) progress() (index.Progress, bool) {
	meter := c.ordered.Load()
	c.mu.Lock()
	if meter == nil && c.running != nil {
		meter = c.running.meter
	}
	c.mu.Unlock()
	if meter == nil {
		return index.Progress{Stage: index.Scanning}, false
	}
	return meter.Progress(), true
}
