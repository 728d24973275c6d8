package index

import (
	"context"
	"slices"

	"jarvis/domain"
	"jarvis/ports"
)

// Merge shortens the stack of layers, if domain.MergeFrom says so and no other
// process is at it. What the snapshot says, and its publication, stay the same.
func (x *Indexer) Merge(ctx context.Context, slug string, keepBase bool, meter *Meter) error {
	snap, _, err := x.mergeable(slug, keepBase)
	if snap == nil {
		return err
	}
	release(snap)
	done, ok := x.store.Reserve("merge-" + slug)
	if !ok {
		return nil
	}
	defer done()
	// The stack is read again, since the last holder of the reservation may have merged it.
	snap, from, err := x.mergeable(slug, keepBase)
	if snap == nil {
		return err
	}
	defer release(snap)
	defer meter.time(CostMerge)()

	var under ports.Snapshot
	if from > 0 {
		under = snap
	}
	merged, err := x.newLayer(Job{Slug: slug}, under, nil)
	if err != nil {
		return err
	}
	defer merged.close()
	paths := pathsIn(snap.Layers()[from:])
	meter.begin(Progress{Stage: Merging, Total: len(paths)})
	err = each(ctx, paths, func(path string) error {
		defer meter.step()
		return merged.copyFile(snap, from, path)
	})
	if err == nil {
		err = merged.seal(ctx.Err)
	}
	if err != nil {
		return err
	}
	return x.splice(ctx, slug, layerIDs(snap), from, merged.id)
}

// mergeable leases the live snapshot if a merge of it is due.
func (x *Indexer) mergeable(slug string, keepBase bool) (ports.Snapshot, int, error) {
	snap, err := x.live(slug)
	if x.usable(snap) {
		var sizes []int64
		for _, layer := range snap.Layers() {
			sizes = append(sizes, layer.Bytes)
		}
		if from, due := domain.MergeFrom(sizes, keepBase); due {
			return snap, from, nil
		}
	}
	release(snap)
	return nil, 0, err
}

func pathsIn(layers []ports.Layer) []string {
	var paths []string
	for _, layer := range layers {
		paths = append(paths, slices.Concat(layer.Sources, layer.Linked, layer.Deleted)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// copyFile puts what the layers of snap, from one upwards, together say of a path.
func (l *layer) copyFile(snap ports.Snapshot, from int, path string) error {
	file, visible := snap.File(path)
	switch {
	case !visible && from == 0:
		return nil
	case !visible:
		return l.draft.Delete(path)
	case snap.SourceLayer(path) >= from:
		text, err := snap.Text(path)
		if err != nil {
			return err
		}
		f, err := snap.Facts(path)
		if err != nil {
			return err
		}
		vectors, err := snap.Vectors(path)
		if err != nil {
			return err
		}
		if err := l.storeSource(file, text, f, vectors); err != nil {
			return err
		}
	}
	links, err := snap.Links(path)
	if err != nil || links == nil {
		return err
	}
	part, err := snap.Fragment(path)
	if err != nil {
		return err
	}
	return l.draft.PutLinks(path, links, part)
}

// splice puts merged in the place of stack[from:], under the layers that were
// published meanwhile. If the stack was replaced instead, the merge is dropped.
func (x *Indexer) splice(ctx context.Context, slug string, stack []domain.LayerID, from int, merged domain.LayerID) error {
	writer, live, err := x.lock(ctx, Job{Slug: slug})
	if err != nil {
		return err
	}
	defer unlock(writer)
	defer release(live)
	if live == nil {
		return nil
	}
	now := layerIDs(live)
	if len(now) < len(stack) || !slices.Equal(now[:len(stack)], stack) {
		return nil
	}
	return writer.Publish(slices.Replace(now, from, len(stack), merged), live.Publication())
}
