package ask

import (
	"context"
	"fmt"
	"sync"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/relevance"
	"jarvis/ports"
)

// maxBacklog is how many bytes of text a question embeds for itself, where the snapshot lacks the model's vectors.
const maxBacklog = 2 << 20

// vectorCache is the vectors of one repository, in memory.
type vectorCache struct {
	mu          sync.Mutex
	publication domain.Publication
	marks       string
	files       []relevance.Embedded // each with the mark of its vectors
}

// compare gives a question the closeness of each chunk, or says why it cannot.
func (s *Service) compare(ctx context.Context, lease *repos.Lease, question *relevance.Question) (warning string, err error) {
	recipe, unusable := s.indexer.Recipe(lease.Repo.Options, lease.Snapshot.Files())
	if unusable != nil {
		return fmt.Sprintf("Ranked without embeddings: %v.", unusable), nil
	} else if recipe == nil {
		return "", nil
	}
	held, err := repos.Update(ctx, lease, func(earlier *vectorCache) (*vectorCache, error) {
		if earlier == nil {
			return new(vectorCache), nil
		}
		return earlier, nil
	})
	if err != nil {
		return "", err
	}
	files, lacking, err := held.of(ctx, lease.Snapshot, recipe)
	if lacking > 0 {
		return fmt.Sprintf("Ranked without embeddings: %d files have no vectors of the present model; run `jarvis index`.", lacking), nil
	}
	question.Compare(recipe.Model, files)
	return "", err
}

// of returns a snapshot's vectors under a recipe, or the number of files that lack them if those are too many.
func (s *vectorCache) of(ctx context.Context, snap ports.Snapshot, recipe *relevance.Recipe) (_ []relevance.Embedded, lacking int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	marks := fmt.Sprintf("%s %q", recipe.Model.ID(), recipe.Include)
	if s.marks == marks && s.publication.Same(snap.Publication()) {
		return s.files, 0, nil
	}
	known := make(map[domain.Entry][]byte, len(s.files))
	for _, held := range s.files {
		if recipe.Made(held.File) {
			known[held.File.Entry] = held.Vectors
		}
	}
	var backlog int64
	for _, file := range snap.Files() {
		if _, ok := known[file.Entry]; !ok && !recipe.Made(file) && !recipe.TooLarge(file) {
			lacking, backlog = lacking+1, backlog+file.Size
		}
	}
	if backlog > maxBacklog {
		return nil, lacking, nil
	}
	files := make([]relevance.Embedded, 0, len(snap.Files()))
	for _, file := range snap.Files() {
		vectors, ok := known[file.Entry]
		if !ok {
			if vectors, err = vectorsOf(ctx, snap, recipe, file); err != nil {
				return nil, 0, err
			}
		}
		file.Embedding = recipe.Mark(file.Path)
		files = append(files, relevance.Embedded{File: file, Vectors: vectors})
	}
	s.publication, s.marks, s.files = snap.Publication(), marks, files
	return files, 0, nil
}

func vectorsOf(ctx context.Context, view ports.View, recipe *relevance.Recipe, file domain.File) ([]byte, error) {
	switch {
	case ctx.Err() != nil || recipe.TooLarge(file):
		return nil, ctx.Err()
	case recipe.Made(file):
		return view.Vectors(file.Path)
	}
	text, err := view.Text(file.Path)
	if err != nil {
		return nil, err
	}
	outline, err := view.Outline(file.Path)
	return recipe.Vectors(file, text, outline), err
}
