package repos

import (
	"cmp"
	"context"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/domain/application"
)

// storedApplication is a snapshot's application, with its files and the layer that the links of each came from.
type storedApplication struct {
	*application.Application
	files  []domain.File
	layers []domain.LayerID
}

// Application returns the routes, events and other keys of the snapshot, which all requests share.
// It is updated from the repository's previous one.
func (r *Lease) Application(ctx context.Context) (*application.Application, error) {
	stored, err := Update(ctx, r, func(earlier *storedApplication) (*storedApplication, error) {
		earlier = cmp.Or(earlier, &storedApplication{Application: application.Empty})
		files, layers := r.Snapshot.Files(), linkLayers(r.Snapshot)
		var changed []string
		for i := range files {
			if i >= len(earlier.files) || earlier.files[i].Entry != files[i].Entry || earlier.layers[i] != layers[i] {
				changed = append(changed, files[i].Path)
			}
		}
		app, err := earlier.Update(r.Snapshot, r.Resolver, changed, func(n int, do func(int) error) error { return index.Each(ctx, n, do) })
		return &storedApplication{app, files, layers}, err
	})
	if err != nil {
		return nil, err
	}
	return stored.Application, nil
}
