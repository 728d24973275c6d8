package index

import (
	"context"

	"jarvis/domain"
	"jarvis/ports"
)

// Rebuild builds a new base from the working tree, keeping compiler data that is
// still valid. Other processes go on refreshing and answering meanwhile.
func (x *Indexer) Rebuild(ctx context.Context, job Job) (*Result, error) {
	job.Worktrees = nil
	for {
		if result, err := x.tryRebuild(ctx, job); result != nil || err != nil {
			return result, err
		}
	}
}

// tryRebuild gives no result if another process changed the imported data meanwhile.
func (x *Indexer) tryRebuild(ctx context.Context, job Job) (*Result, error) {
	old, err := x.live(job.Slug)
	if err != nil {
		return nil, err
	}
	defer release(old)
	if !x.usable(old) {
		return x.Refresh(ctx, job)
	}
	listing, err := job.scan(ctx)
	if err != nil {
		return nil, err
	}
	base, err := x.build(ctx, job, nil, old, domain.Diff(nil, listing.Entries))
	if err != nil {
		return nil, err
	}
	defer base.close()

	writer, live, err := x.lock(ctx, job)
	if err != nil {
		return nil, err
	}
	defer unlock(writer)
	defer release(live)
	if imports, err := x.readImports(job.Slug); err != nil || imports != base.imports {
		return nil, err
	}
	publication := x.nextPublication(live, listing.Commit, listing.Skipped, base.survivingRuns())
	return x.publishAndRefresh(ctx, job, writer, []domain.LayerID{base.id}, publication)
}

// publishAndRefresh publishes layers that were built without the lock, and then takes in
// the edits made since. No reader mistakes the state between for a fresh one:
// each compares what it opens with the tree.
func (x *Indexer) publishAndRefresh(ctx context.Context, job Job, writer ports.Publisher, layers []domain.LayerID, publication domain.Publication) (_ *Result, err error) {
	u := &update{Indexer: x, job: job, writer: writer}
	if u.listing, err = job.scan(ctx); err != nil {
		return nil, err
	}
	if err := u.publish(layers, publication); err != nil {
		return nil, err
	}
	if u.live, err = x.store.Open(job.Slug); err != nil {
		return nil, err
	}
	defer release(u.live)
	result, err := u.run(ctx)
	if err == nil {
		result.Published = true
	}
	return result, err
}
