package repos

import (
	"cmp"
	"context"
	"slices"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/ports"
)

// storedGraph is a snapshot's graph, with the layer that each file's fragment came from.
type storedGraph struct {
	*codegraph.Graph
	layers []domain.LayerID
}

// Graph returns the graph of the snapshot, which all requests share. It reads only
// the fragments that differ from those of the repository's previous graph.
func (r *Lease) Graph(ctx context.Context) (*codegraph.Graph, error) {
	g, err := Update(ctx, r, func(earlier *storedGraph) (*storedGraph, error) {
		return r.patch(ctx, cmp.Or(earlier, &storedGraph{Graph: &codegraph.Graph{}}))
	})
	if err != nil {
		return nil, err
	}
	return g.Graph, nil
}

func (r *Lease) patch(ctx context.Context, earlier *storedGraph) (*storedGraph, error) {
	snapshot, files := r.Snapshot, r.Snapshot.Files()
	layers, fragments := linkLayers(snapshot), make([]*fragment.Fragment, len(files))
	var unread []int
	old := 0
	for i := range files {
		for old < len(earlier.Files) && earlier.Files[old].Path < files[i].Path {
			old++
		}
		if old < len(earlier.Files) && earlier.layers[old] == layers[i] && earlier.Files[old].Entry == files[i].Entry {
			fragments[i] = earlier.Files[old].Stored
		} else if layers[i] != 0 {
			unread = append(unread, i)
		}
	}
	var app *application.Application
	err := index.Each(ctx, 1+len(unread), func(i int) (err error) {
		if i == 0 {
			app, err = r.Application(ctx)
		} else {
			fragments[unread[i-1]], err = snapshot.Fragment(files[unread[i-1]].Path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &storedGraph{codegraph.Join(files, fragments, app), layers}, nil
}

// linkLayers returns, for each of a snapshot's files, the topmost layer that has links for it, or 0.
func linkLayers(snapshot ports.Snapshot) []domain.LayerID {
	files := snapshot.Files()
	layers := make([]domain.LayerID, len(files))
	for _, layer := range snapshot.Layers() {
		at := 0
		for _, path := range layer.Linked {
			if at < len(files) && files[at].Path != path {
				skipped, _ := slices.BinarySearchFunc(files[at:], path, func(f domain.File, path string) int { return cmp.Compare(f.Path, path) })
				at += skipped
			}
			if at < len(files) && files[at].Path == path {
				layers[at], at = layer.ID, at+1
			}
		}
	}
	return layers
}
