package repos

import (
	"context"
	"slices"
	"sync/atomic"

	"jarvis/domain/resolve"
	"jarvis/ports"
)

// sharedSnapshot shares a snapshot, and the resolver over it, among requests.
type sharedSnapshot struct {
	snapshot ports.Snapshot
	resolver *resolve.Resolver
	users    atomic.Int32
}

func (r *Service) share(snapshot ports.Snapshot) *sharedSnapshot {
	l := &sharedSnapshot{snapshot: snapshot, resolver: r.indexer.Resolver(snapshot)}
	l.users.Store(1)
	return l
}

func (l *sharedSnapshot) release() error {
	if l == nil {
		return nil
	}
	switch l.users.Add(-1) {
	case 0:
		return l.snapshot.Close()
	case 1: // most often the checkout, which waits for the next request
		l.resolver.Trim()
	}
	return nil
}

// hold takes over a snapshot. One that is already held keeps its resolver, with all that it has read.
func (o *openRepo) hold(snapshot ports.Snapshot) error {
	o.mu.Lock()
	old := o.held
	if old != nil && old.snapshot.Publication().Same(snapshot.Publication()) &&
		slices.EqualFunc(old.snapshot.Layers(), snapshot.Layers(), func(a, b ports.Layer) bool { return a.ID == b.ID }) {
		o.mu.Unlock()
		return snapshot.Close()
	}
	o.held = o.repos.share(snapshot)
	o.mu.Unlock()
	return old.release()
}

// share returns the held snapshot, with one more user, or nil.
func (o *openRepo) share() *sharedSnapshot {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.held != nil {
		o.held.users.Add(1)
	}
	return o.held
}

// letGo gives up the held snapshot, so that its memory and any replaced layers are freed.
func (o *openRepo) letGo() error {
	o.mu.Lock()
	old := o.held
	o.held = nil
	o.mu.Unlock()
	return old.release()
}

// fresh leases a snapshot that holds every write made before the call.
func (o *openRepo) fresh(ctx context.Context) (*sharedSnapshot, error) {
	for {
		p := o.catchUp()
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-p.done:
		}
		if p.err != nil {
			return nil, p.err
		}
		if l := o.share(); l != nil { // nil only if it was let go this instant
			return l, nil
		}
	}
}
