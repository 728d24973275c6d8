package repos

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"jarvis/app/index"
	"jarvis/domain"
)

const (
	// settleTime lets a burst of writes end before a refresh that nobody waits for.
	settleTime = 200 * time.Millisecond
	// restTime is how long a checkout is left alone before its snapshot is let go.
	restTime = time.Minute
	// A snapshot that is in use is read in full at the first pause, and then no more often than this.
	verifyPause, verifyEvery = 2 * time.Second, time.Hour
)

// chore is background work that runs after it has been poked. Pokes merge.
type chore chan struct{}

func (c chore) poke() {
	select {
	case c <- struct{}{}:
	default:
	}
}

type chores struct{ merge, compile, verify, rest chore }

func newChores() chores {
	return chores{merge: make(chore, 1), compile: make(chore, 1), verify: make(chore, 1), rest: make(chore, 1)}
}

// Watch indexes as Index does, gives the report to started, and then keeps the
// index current until ctx ends or the repository is forgotten or gone.
func (r *Repos) Watch(ctx context.Context, order Order, started func(*Report)) error {
	task, err := r.accept(ctx, order)
	if err != nil {
		return err
	}
	c := task.checkout
	changes := c.tree.Watch()
	report, err := task.run(ctx, c.newMeter())
	if err != nil {
		return err
	}
	started(report)
	if !r.settings.Server {
		c.follow(changes)
	}
	c.catchUp()
	select {
	case <-ctx.Done():
		return nil
	case <-c.life.Done():
		return context.Cause(c.life)
	}
}

// follow starts the background work of a checkout.
func (c *checkout) follow(changes <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spawn(func() { c.serve(changes, 0, c.refreshSoon) })
	c.spawn(func() { c.serve(c.chores.merge, 0, c.merge) })
	c.spawn(func() { c.serve(c.chores.compile, c.repos.settings.Debounce, c.recompile) })
	c.spawn(func() { c.serve(c.chores.verify, verifyPause, c.verify) })
	c.spawn(func() { c.serve(c.chores.rest, restTime, c.rest) })
}

// serve runs work whenever pokes have come and then stayed away for the quiet time.
func (c *checkout) serve(pokes <-chan struct{}, quiet time.Duration, work func() error) {
	var due <-chan time.Time
	for {
		select {
		case <-c.life.Done():
			return
		case <-pokes:
			due = time.After(quiet)
		case <-due:
			if err := index.Guard(work); err != nil && c.life.Err() == nil {
				c.repos.notify(Event{Slug: c.slug, Err: err})
			}
		}
	}
}

func (c *checkout) refreshSoon() error {
	select {
	case <-c.life.Done():
		return nil
	case <-time.After(settleTime):
	}
	if _, err := c.wanted(); err != nil {
		return err
	}
	p := c.catchUp()
	<-p.done
	return p.err
}

// wanted returns the repository, or retires a checkout that is forgotten or gone.
func (c *checkout) wanted() (domain.Repo, error) {
	repo, err := c.registered(c.life)
	if err == nil && c.repos.gone(c.root) {
		err = errGone(c.identity)
	}
	if domain.CodeOf(err) == domain.NotFound {
		c.repos.retire(c, err)
	}
	return repo, err
}

// rest frees what an idle checkout can do without.
func (c *checkout) rest() error {
	defer debug.FreeOSMemory()
	return c.letGo()
}

// verify rebuilds a snapshot with damage that no question has met, as a failing disk does it.
func (c *checkout) verify() error {
	if time.Since(c.lastVerify) < verifyEvery {
		return nil
	}
	held := c.share()
	if held == nil {
		return nil
	}
	c.lastVerify = time.Now()
	err := errors.Join(held.snapshot.Verify(c.life), held.release())
	if domain.CodeOf(err) != domain.NotIndexed {
		return err
	}
	c.catchUp()
	return errors.New("its index is damaged, and is being rebuilt; if that recurs, check the disk of the data directory")
}

func (c *checkout) merge() error { return c.repos.indexer.Merge(c.life, c.slug, false, nil) }

// recompile reruns the indexers whose data is out of date.
func (c *checkout) recompile() error {
	if c.ordered.Load() != nil {
		c.chores.compile.poke()
		return nil
	}
	repo, err := c.wanted()
	if err != nil || repo.Options.SCIP == domain.Off {
		return err
	}
	seen, err := c.fresh(c.life)
	if err != nil {
		return err
	}
	defer func() { _ = seen.release() }() // what it leaves, the next publication sweeps up
	meter := c.newMeter()
	c.rerun.Store(meter)
	defer c.rerun.Store(nil)
	published, err := c.repos.indexer.Compile(c.life, c.job(meter), seen.snapshot, index.CompileOrder{
		Options: repo.Options, Background: true,
		Withdrawn: func() bool {
			now, err := c.wanted()
			return err != nil || now.Options.SCIP == domain.Off
		},
	})
	if errors.Is(err, index.ErrOccupied) {
		c.chores.compile.poke()
		return nil
	}
	if !published {
		return err
	}
	c.chores.merge.poke()
	after, err := c.fresh(c.life)
	if err != nil {
		return err
	}
	runs := after.snapshot.Publication().Compilers
	c.repos.record(c.life, c.slug, runs, nil)
	c.repos.notify(Event{Slug: c.slug, Work: meter.Work(), Compilers: runs})
	return after.release()
}
