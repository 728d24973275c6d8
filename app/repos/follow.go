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

// trigger asks for some background work. Firing it again before the work starts adds nothing.
type trigger chan struct{}

func (t trigger) fire() {
	select {
	case t <- struct{}{}:
	default:
	}
}

type triggers struct{ merge, compile, verify, rest trigger }

func newTriggers() triggers {
	return triggers{merge: make(trigger, 1), compile: make(trigger, 1), verify: make(trigger, 1), rest: make(trigger, 1)}
}

// Watch indexes as Index does, gives the report to started, and then keeps the
// index current until ctx ends or the repository is forgotten or gone.
func (r *Service) Watch(ctx context.Context, req IndexRequest, started func(*Report)) error {
	task, err := r.accept(ctx, req)
	if err != nil {
		return err
	}
	c := task.open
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
func (o *openRepo) follow(changes <-chan struct{}) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.spawn(func() { o.serve(changes, 0, o.refreshSoon) })
	o.spawn(func() { o.serve(o.triggers.merge, 0, o.merge) })
	o.spawn(func() { o.serve(o.triggers.compile, o.repos.settings.Debounce, o.recompile) })
	o.spawn(func() { o.serve(o.triggers.verify, verifyPause, o.verify) })
	o.spawn(func() { o.serve(o.triggers.rest, restTime, o.rest) })
}

// serve runs work each time that a trigger has fired and then been silent for the quiet time.
func (o *openRepo) serve(fired <-chan struct{}, quiet time.Duration, work func() error) {
	var due <-chan time.Time
	for {
		select {
		case <-o.life.Done():
			return
		case <-fired:
			due = time.After(quiet)
		case <-due:
			if err := index.Guard(work); err != nil && o.life.Err() == nil {
				o.repos.notify(Event{Slug: o.slug, Err: err})
			}
		}
	}
}

func (o *openRepo) refreshSoon() error {
	select {
	case <-o.life.Done():
		return nil
	case <-time.After(settleTime):
	}
	if _, err := o.wanted(); err != nil {
		return err
	}
	p := o.catchUp()
	<-p.done
	return p.err
}

// wanted returns the repository, or retires a checkout that is forgotten or gone.
func (o *openRepo) wanted() (domain.Repo, error) {
	repo, err := o.registered(o.life)
	if err == nil && o.repos.gone(o.root) {
		err = errGone(o.identity)
	}
	if domain.CodeOf(err) == domain.NotFound {
		o.repos.retire(o, err)
	}
	return repo, err
}

// rest frees what an idle checkout can do without.
func (o *openRepo) rest() error {
	defer debug.FreeOSMemory()
	return o.letGo()
}

// verify rebuilds a snapshot with damage that no question has met, as a failing disk does it.
func (o *openRepo) verify() error {
	if time.Since(o.lastVerify) < verifyEvery {
		return nil
	}
	held := o.share()
	if held == nil {
		return nil
	}
	o.lastVerify = time.Now()
	err := errors.Join(held.snapshot.Verify(o.life), held.release())
	if domain.CodeOf(err) != domain.NotIndexed {
		return err
	}
	o.catchUp()
	return errors.New("its index is damaged, and is being rebuilt; if that recurs, check the disk of the data directory")
}

func (o *openRepo) merge() error { return o.repos.indexer.Merge(o.life, o.slug, false, nil) }

// recompile reruns the indexers whose data is out of date.
func (o *openRepo) recompile() error {
	if o.requested.Load() != nil {
		o.triggers.compile.fire()
		return nil
	}
	repo, err := o.wanted()
	if err != nil || repo.Options.SCIP == domain.Off {
		return err
	}
	seen, err := o.fresh(o.life)
	if err != nil {
		return err
	}
	defer func() { _ = seen.release() }() // what it leaves, the next publication sweeps up
	meter := o.newMeter()
	o.rerun.Store(meter)
	defer o.rerun.Store(nil)
	published, err := o.repos.indexer.Compile(o.life, o.job(meter), seen.snapshot, index.CompileRequest{
		Options: repo.Options, Background: true,
		Withdrawn: func() bool {
			now, err := o.wanted()
			return err != nil || now.Options.SCIP == domain.Off
		},
	})
	if errors.Is(err, index.ErrOccupied) {
		o.triggers.compile.fire()
		return nil
	}
	if !published {
		return err
	}
	o.triggers.merge.fire()
	after, err := o.fresh(o.life)
	if err != nil {
		return err
	}
	runs := after.snapshot.Publication().Compilers
	o.repos.record(o.life, o.slug, runs, nil)
	o.repos.notify(Event{Slug: o.slug, Work: meter.Work(), Compilers: runs})
	return after.release()
}
