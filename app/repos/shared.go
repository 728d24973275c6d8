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

func (r *Repos) share(snapshot ports.Snapshot) *sharedSnapshot {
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
func (c *checkout) hold(snapshot ports.Snapshot) error {
	c.mu.Lock()
	old := c.held
	if old != nil && old.snapshot.Publication().Same(snapshot.Publication()) &&
		slices.EqualFunc(old.snapshot.Layers(), snapshot.Layers(), func(a, b ports.Layer) bool { return a.ID == b.ID }) {
		c.mu.Unlock()
		return snapshot.Close()
	}
	c.held = c.repos.share(snapshot)
	c.mu.Unlock()
	return old.release()
}

// share returns the held snapshot, with one more user, or nil.
func (c *checkout) share() *sharedSnapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held != nil {
		c.held.users.Add(1)
	}
	return c.held
}

// letGo gives up the held snapshot, so that its memory and any replaced layers are freed.
func (c *checkout) letGo() error {
	c.mu.Lock()
	old := c.held
	c.held = nil
	c.mu.Unlock()
	return old.release()
}

// fresh leases a snapshot that holds every write made before the call.
func (c *checkout) fresh(ctx context.Context) (*sharedSnapshot, error) {
	for {
		p := c.catchUp()
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-p.done:
		}
		if p.err != nil {
			return nil, p.err
		}
		if l := c.share(); l != nil { // nil only if it was let go this instant
			return l, nil
		}
	}
}
