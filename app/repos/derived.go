package repos

import (
	"context"
	"sync"
	"time"

	"jarvis/domain"
)

// keepDerived is how long what is derived from a repository outlives its last use.
const keepDerived = 10 * time.Minute

// derived holds the values that take a pass over a whole snapshot, for the latest snapshot of one
// repository. It has one value of each type, under a nil pointer to that type.
type derived struct {
	mu          sync.Mutex
	publication domain.Publication
	futures     map[any]*future
	earlier     map[any]any // the last value of each type that can be updated
	expiry      *time.Timer
}

// future is a value that one request at a time tries to make, until one succeeds.
type future struct {
	turn  chan struct{} // holds a token while a request is at it
	done  chan struct{} // closed once there is a value
	value any
}

// Derive returns the value of type T for a lease's snapshot, which nobody may change. If there is none
// yet, derive makes it. Other requests wait for that one call, each for as long as its own context lasts,
// and one of them takes over if the call fails or is abandoned.
func Derive[T any](ctx context.Context, r *Lease, derive func() (*T, error)) (*T, error) {
	f := r.derived.futureOf((*T)(nil), r.Snapshot.Publication())
	select {
	case <-f.done:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case f.turn <- struct{}{}:
		made := false
		defer func() {
			if !made { // also after a panic
				<-f.turn
			}
		}()
		value, err := derive()
		if err != nil {
			return nil, err
		}
		f.value, made = value, true
		close(f.done)
	}
	return f.value.(*T), nil
}

// Update is Derive for a value that is quicker made from that of another snapshot of the repository, which may be nil.
func Update[T any](ctx context.Context, r *Lease, update func(earlier *T) (*T, error)) (*T, error) {
	return Derive(ctx, r, func() (*T, error) {
		d, key := r.derived, (*T)(nil)
		d.mu.Lock()
		earlier, _ := d.earlier[key].(*T)
		d.mu.Unlock()
		value, err := update(earlier)
		d.mu.Lock()
		defer d.mu.Unlock()
		if err == nil && d.earlier != nil {
			d.earlier[key] = value
		}
		return value, err
	})
}

func (d *derived) futureOf(key any, of domain.Publication) *future {
	fresh := &future{turn: make(chan struct{}, 1), done: make(chan struct{})}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.futures == nil:
		d.publication, d.futures, d.earlier = of, map[any]*future{}, map[any]any{}
		d.expiry = time.AfterFunc(keepDerived, d.drop)
	case of.Generation < d.publication.Generation && of.GeneratedAt.Before(d.publication.GeneratedAt):
		return fresh // a slow request must not displace what the newer ones share
	case !of.Same(d.publication):
		d.publication, d.futures = of, map[any]*future{}
	}
	d.expiry.Reset(keepDerived)
	if d.futures[key] == nil {
		d.futures[key] = fresh
	}
	return d.futures[key]
}

func (d *derived) drop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.futures, d.earlier = nil, nil
}
