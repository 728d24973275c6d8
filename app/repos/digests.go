package repos

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/ports"
)

// Digests is one value for each source file of a snapshot. The zero value is that of no snapshot.
type Digests[T any] struct {
	// All is sorted by path.
	All []*T

	made map[origin]*T
}

// origin is a file with the layer of its links.
type origin struct {
	file  domain.File
	layer domain.LayerID
}

// Next returns the digests of another snapshot of the same repository. It calls
// digest, on all cores, for just the files whose text or links have changed.
func (d Digests[T]) Next(ctx context.Context, snapshot ports.Snapshot, digest func(domain.File) (*T, error)) (Digests[T], error) {
	origins := originsOf(snapshot)
	next := Digests[T]{All: make([]*T, len(origins)), made: make(map[origin]*T, len(origins))}
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(runtime.GOMAXPROCS(0))
	for i, o := range origins {
		if next.All[i] = d.made[o]; next.All[i] != nil {
			continue
		}
		work.Go(func() error {
			return index.Guard(func() (err error) {
				if err = ctx.Err(); err == nil {
					next.All[i], err = digest(o.file)
				}
				return err
			})
		})
	}
	if err := work.Wait(); err != nil {
		return Digests[T]{}, err
	}
	for i, o := range origins {
		next.made[o] = next.All[i]
	}
	return next, nil
}

func originsOf(snapshot ports.Snapshot) []origin {
	var origins []origin
	layers := snapshot.Layers()
	for _, file := range snapshot.Files() {
		if file.Language == "" {
			continue
		}
		o := origin{file: file}
		for _, layer := range layers {
			if _, linked := slices.BinarySearch(layer.Linked, file.Path); linked {
				o.layer = layer.ID
			}
		}
		origins = append(origins, o)
	}
	return origins
}
