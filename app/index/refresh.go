package index

import (
	"context"
	"slices"
	"time"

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
	publication := publicationOf(seen)
	if job.Verified.listing == listing && job.Verified.publication.Same(publication) || x.upToDate(seen, listing) {
		return &Result{Snapshot: seen, Verified: Verified{listing, publication}}, nil
	}
	release(seen)

	writer, live, err := x.lock(ctx, job)
	if err != nil {
		return nil, err
	}
	defer unlock(writer)
	defer release(live)
	if !publicationOf(live).Same(publication) { // another process published while this one waited
		if listing, err = job.scan(ctx); err != nil {
			return nil, err
		}
	}
	return (&update{Indexer: x, job: job, writer: writer, live: live, listing: listing}).run(ctx)
}

func (j *Job) scan(ctx context.Context) (*domain.Listing, error) {
	defer j.Meter.time(CostScan)()
	listing, err := j.Tree.Scan(ctx)
	if err == nil && j.Scanned != nil {
		j.Scanned(listing)
	}
	return listing, err
}

// upToDate reports whether a snapshot, which may be nil, says all that a listing does.
func (x *Indexer) upToDate(snap ports.Snapshot, listing *domain.Listing) bool {
	return x.usable(snap) && sameCommitAndSkips(snap.Publication(), listing) && domain.Diff(snap.Files(), listing.Entries).Count() == 0
}

func sameCommitAndSkips(p domain.Publication, listing *domain.Listing) bool {
	return p.Commit == listing.Commit && slices.Equal(p.Skipped, listing.Skipped)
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

// update is the part of a refresh that holds the writer's lock.
type update struct {
	*Indexer
	job     Job
	writer  ports.Publisher
	live    ports.Snapshot // to be replaced; nil if there is none
	listing *domain.Listing
}

// run chooses a base, publishes it with the changes that lead to the listing, and opens the result.
func (u *update) run(ctx context.Context) (_ *Result, err error) {
	base := u.live
	if !u.usable(base) {
		if base, err = u.startFromWorktree(ctx); err != nil {
			return nil, err
		}
		defer release(base)
	}

	published, err := u.applyChanges(ctx, base)
	if base != nil && domain.CodeOf(err) == domain.NotIndexed { // the base proved to be damaged
		published, err = u.applyChanges(ctx, nil)
	}
	if err != nil {
		return nil, err
	}

	snap, err := u.store.Open(u.job.Slug)
	if err != nil {
		return nil, err
	}
	result := &Result{Snapshot: snap, Published: published}
	if u.upToDate(snap, u.listing) { // not so if a file changed again before it was read
		result.Verified = Verified{u.listing, snap.Publication()}
	}
	return result, nil
}

// applyChanges publishes the layers of base under a new one for the files that differ
// from the listing. Base is the live snapshot, another worktree's, or nil.
func (u *update) applyChanges(ctx context.Context, base ports.Snapshot) (published bool, err error) {
	var (
		layers []domain.LayerID
		files  []domain.File
		prior  = u.live // whose compiler data is carried over
	)
	if base != nil {
		layers, files, prior = layerIDs(base), base.Files(), base
	}
	if base != nil && base != u.live {
		if layers, err = u.writer.Adopt(base); err != nil {
			return false, err
		}
	}

	runs, added := publicationOf(prior).Compilers, false
	if changes := domain.Diff(files, u.listing.Entries); base == nil || changes.Count() > 0 {
		delta, err := u.build(ctx, u.job, base, prior, changes)
		if err != nil {
			return false, err
		}
		defer delta.close()
		if added = delta.sealed; added {
			layers, runs = append(layers, delta.id), delta.survivingRuns()
		}
	}
	if !added && base == u.live && sameCommitAndSkips(u.live.Publication(), u.listing) {
		return false, nil
	}
	return true, u.publish(layers, u.nextPublication(u.live, u.listing.Commit, u.listing.Skipped, runs))
}

// nextPublication describes the snapshot that follows live, which may be nil.
func (x *Indexer) nextPublication(live ports.Snapshot, commit string, skipped []domain.Skip, runs []domain.CompilerRun) domain.Publication {
	return domain.Publication{
		Generation:  publicationOf(live).Generation + 1,
		GeneratedAt: time.Now().UTC(),
		Commit:      commit,
		Extractor:   x.syntax.Version(),
		Skipped:     skipped,
		Compilers:   runs,
	}
}

func (u *update) publish(layers []domain.LayerID, publication domain.Publication) error {
	defer u.job.Meter.time(CostStore)()
	return u.writer.Publish(layers, publication)
}
