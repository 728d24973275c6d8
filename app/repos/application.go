package repos

import (
	"context"

	"jarvis/domain/application"
)

// Application returns the routes, events and other keys of the snapshot, which all requests share.
func (r *Lease) Application(ctx context.Context) (*application.Application, error) {
	return Derive(ctx, r, func() (*application.Application, error) { return application.Join(r.Snapshot, r.Resolver) })
}
