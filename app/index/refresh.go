package index

import (
	"context"

	"jarvis/domain"
	"jarvis/ports"
)

// Refresh brings the snapshot up to date. While nothing has changed it takes no
// lock and writes nothing.
func (x *Indexer) Refresh(ctx context.Context, job Job) (*Result, error) {
	// The snapshot is opened first, so that the listing is never older than it.
	seen, err := x.live(job.Slug)
	if err != nil {
		return nil, err
	}
	listing, err := job.scan(ctx)
	if err != nil {
		release(seen)
		return nil, err
	}
	publication := editionOf(seen)
	if job.Verified.listing == listing && job.Verified.publication.Same(publication) || x.current(seen, listing) {
		return &Result{Snapshot: seen, Verified: Verified{listing, publication}}, nil
	}
	release(seen)

	writer, live, err := x.lock(ctx, job)
	if err != nil {
		return nil, err
	}
	defer unlock(writer)
	defer release(live)
	if !editionOf(live).Same(publication) {
		if listing, err = job.scan(ctx); err != nil {
			return nil, err
		}
	}
	return x.catchUp(ctx, job, writer, live, listing)
}

// Rebuild builds a new base from the working tree, keeping compiler data that is
// still valid. Other processes go on refreshing and answering meanwhile.
func (x *Indexer) Rebuild(ctx context.Context, job Job) (*Result, error) {
	job.Donors = nil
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
	publication := x.nextEdition(live, listing.Commit, listing.Skipped, base.survivingRuns())
	return x.supplant(ctx, job, writer, []domain.LayerID{base.id}, publication)
}

// lock takes the writer's lock and leases the snapshot that is live under it, if any.
func (x *Indexer) lock(ctx context.Context, job Job) (ports.Publisher, ports.Snapshot, error) {
	if x.store.Locked(job.Slug) {
		job.Meter.begin(Progress{Stage: Waiting})
	}
	writer, err := x.store.Lock(ctx, job.Slug)
	if err != nil {
		return nil, nil, err
	}
	live, err := x.live(job.Slug)
	if err != nil {
		unlock(writer)
		return nil, nil, err
	}
	return writer, live, nil
}

// supplant publishes layers that were built without the lock, and then takes in
// the edits made since. No reader mistakes the state between for a fresh one:
// each compares what it opens with the tree.
func (x *Indexer) supplant(ctx context.Context, job Job, writer ports.Publisher, layers []domain.LayerID, publication domain.Publication) (*Result, error) {
	listing, err := job.scan(ctx)
	if err != nil {
		return nil, err
	}
	if err := publish(job, writer, layers, publication); err != nil {
		return nil, err
	}
	live, err := x.store.Open(job.Slug)
	if err != nil {
		return nil, err
	}
	defer release(live)
	result, err := x.catchUp(ctx, job, writer, live, listing)
	if err == nil {
		result.Published = true
	}
	return result, err
}

// catchUp makes the live snapshot, which may be nil, equal to a listing.
func (x *Indexer) catchUp(ctx context.Context, job Job, writer ports.Publisher, live ports.Snapshot, listing *domain.Listing) (*Result, error) {
	base := live
	if !x.usable(live) {
		var err error
		if base, err = x.startFromWorktree(ctx, job, writer, listing); err != nil {
			return nil, err
		}
		defer release(base)
	}
	published, err := x.advance(ctx, job, writer, live, base, listing)
	if base != nil && domain.CodeOf(err) == domain.NotIndexed { // the base proved to be damaged
		published, err = x.advance(ctx, job, writer, live, nil, listing)
	}
	if err != nil {
		return nil, err
	}
	snap, err := x.store.Open(job.Slug)
	if err != nil {
		return nil, err
	}
	result := &Result{Snapshot: snap, Published: published}
	if x.current(snap, listing) { // not so if a file changed again before it was read
		result.Verified = Verified{listing, snap.Publication()}
	}
	return result, nil
}

// advance publishes, in place of live, the layers of base under a delta that
// leads to the listing. Base is live itself, a donor's snapshot, or nil.
func (x *Indexer) advance(ctx context.Context, job Job, writer ports.Publisher, live, base ports.Snapshot, listing *domain.Listing) (published bool, err error) {
	var (
		layers []domain.LayerID
		files  []domain.File
		prior  = live
	)
	if base != nil {
		layers, files, prior = layerIDs(base), base.Files(), base
	}
	if base != nil && base != live {
		if layers, err = writer.Adopt(base); err != nil {
			return false, err
		}
	}
	runs, grown := editionOf(prior).Compilers, false
	if changes := domain.Diff(files, listing.Entries); base == nil || changes.Count() > 0 {
		delta, err := x.build(ctx, job, base, prior, changes)
		if err != nil {
			return false, err
		}
		defer delta.close()
		if grown = delta.sealed; grown {
			layers, runs = append(layers, delta.id), delta.survivingRuns()
		}
	}
	if !grown && base == live && sameHead(live.Publication(), listing) {
		return false, nil
	}
	return true, publish(job, writer, layers, x.nextEdition(live, listing.Commit, listing.Skipped, runs))
}

func publish(job Job, writer ports.Publisher, layers []domain.LayerID, publication domain.Publication) error {
	defer job.Meter.time(CostStore)()
	return writer.Publish(layers, publication)
}

// startFromWorktree leases the snapshot of the repository's other worktree that is nearest
// to a listing, and inherits its imported data. The snapshot is nil when starting from any would
// be no less work than a build, or when the repository has imported data of its own.
func (x *Indexer) startFromWorktree(ctx context.Context, job Job, writer ports.Publisher, listing *domain.Listing) (ports.Snapshot, error) {
	if imports, err := x.store.Imports(job.Slug); job.Donors == nil || imports != nil || err != nil {
		return nil, nil
	}
	var nearest ports.Snapshot
	donors, least := job.Donors(ctx), len(listing.Entries)
	importsFrom := donors
	for _, slug := range donors {
		snap, err := x.Open(slug)
		if err != nil {
			continue
		}
		if n := domain.Diff(snap.Files(), listing.Entries).Count(); n < least {
			nearest, snap, least, importsFrom = snap, nearest, n, []string{slug}
		}
		release(snap)
	}
	if nearest == nil && job.options(ctx).SCIP == domain.Off {
		return nil, nil
	}
	if err := x.inheritImports(writer, importsFrom); err != nil {
		release(nearest)
		return nil, err
	}
	return nearest, nil
}
