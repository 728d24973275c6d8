package search

import (
	"bytes"
	"context"
	"slices"

	"jarvis/ports"
)

// Holding returns, sorted, those of paths whose text in a snapshot holds exactly this word, if only as part of another.
func (s *Service) Holding(ctx context.Context, snapshot ports.Snapshot, word string, paths []string) ([]string, error) {
	var holders []string
	layers := snapshot.Layers()
	byLayer := make([][]string, len(layers))
	for _, path := range paths {
		file, ok := snapshot.File(path)
		if !ok {
			continue
		}
		if depth := snapshot.SourceLayer(path); !file.Unsearchable {
			byLayer[depth] = append(byLayer[depth], path)
		} else if text, err := snapshot.Text(path); err != nil {
			return nil, err
		} else if bytes.Contains(text, []byte(word)) {
			holders = append(holders, path)
		}
	}
	for depth, paths := range byLayer {
		if len(paths) == 0 {
			continue
		}
		found, err := s.text.Holding(ctx, layers[depth].Shelf, word, paths)
		if err != nil {
			return nil, diagnose(ctx, snapshot, err)
		}
		holders = append(holders, found...)
	}
	slices.Sort(holders)
	return slices.Compact(holders), nil
}
