package index

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"jarvis/domain"
	"jarvis/ports"
)

// revision returns the files of base whose compiler data changes, and the runs to record.
type revision func(base ports.Snapshot) (map[string]*domain.Overlay, []domain.CompilerRun, error)

// relink publishes a revision as a delta of links, which it builds without the lock.
func (x *Indexer) relink(ctx context.Context, job Job, revise revision) error {
	for {
		if done, err := x.tryRelink(ctx, job, revise); done || err != nil {
			return err
		}
	}
}

// tryRelink is not done if another process changed the compiler data meanwhile.
func (x *Indexer) tryRelink(ctx context.Context, job Job, revise revision) (done bool, err error) {
	base, err := x.Open(job.Slug)
	if err != nil {
		return false, err
	}
	defer release(base)
	overlays, runs, err := revise(base)
	if err != nil {
		return false, err
	}
	layers, was := layerIDs(base), base.Publication()
	if len(overlays) > 0 {
		delta, err := x.newLayer(job, base, base)
		if err != nil {
			return false, err
		}
		defer delta.close()
		paths := slices.Sorted(maps.Keys(overlays))
		if err := delta.seal(func() error { return delta.putLinks(ctx, paths, overlays) }); err != nil {
			return false, err
		}
		layers = append(layers, delta.id)
	}

	writer, live, err := x.lock(ctx, job)
	if err != nil {
		return false, err
	}
	defer unlock(writer)
	defer release(live)
	if !x.usable(live) || !reflect.DeepEqual(live.Publication().Compilers, was.Compilers) {
		return false, ctx.Err()
	}
	result, err := x.publishAndRefresh(ctx, job, writer, layers, x.nextPublication(live, was.Commit, was.Skipped, runs))
	if err != nil {
		return false, err
	}
	release(result.Snapshot)
	return true, nil
}
