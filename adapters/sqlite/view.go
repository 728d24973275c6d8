package sqlite

import (
	"context"
	"sync/atomic"

	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/domain/stack"
	"jarvis/ports"
)

// view reads a stack of leased layers.
type view struct {
	stack.Stack
	folder *folder
	layers []*layer
	closed atomic.Bool
}

// readPart reads one of a part's blobs; where there is no part, it gives the zero value.
func readPart[T any](v *view, at stack.Address, kind int64, decode decoder[T]) (value T, err error) {
	switch {
	case v.closed.Load():
		return value, errClosed
	case at.Part == 0:
		return value, nil
	}
	return readCached(v.layers[at.Layer], blobID(at.Part, kind), decode)
}

// readUncached is readPart for what is not worth a place in the cache.
func readUncached[T any](v *view, at stack.Address, kind int64, decode decoder[T]) (value T, err error) {
	if v.closed.Load() || at.Part == 0 {
		return readPart(v, at, kind, decode)
	}
	value, _, err = read(v.layers[at.Layer], blobID(at.Part, kind), decode)
	return value, err
}

func (v *view) Text(path string) ([]byte, error) {
	file, ok := v.Find(path)
	if !ok {
		return nil, domain.Errorf(domain.NotFound, "%s is not in the index of %s", path, v.folder.slug)
	}
	return readPart(v, file.Source, textBlob, unwrapBytes)
}

func (v *view) Outline(path string) (*facts.Outline, error) {
	file, _ := v.Find(path)
	return readPart(v, file.Source, outlineBlob, packed.Outlines.Unpack)
}

// Facts does not cache the body, which is read once each time the file is linked.
func (v *view) Facts(path string) (*facts.File, error) {
	file, _ := v.Find(path)
	outline, err := readPart(v, file.Source, outlineBlob, packed.Outlines.Unpack)
	if outline == nil {
		return nil, err
	}
	body, err := readUncached(v, file.Source, bodyBlob, packed.Bodies.Unpack)
	if err != nil {
		return nil, err
	}
	return &facts.File{Outline: *outline, Body: body.Exprs, Uses: body.Uses, Wiring: body.Wiring}, nil
}

func (v *view) Links(path string) (*domain.Links, error) {
	file, _ := v.Find(path)
	return readPart(v, file.Links, linksBlob, packed.Links.Unpack)
}

// Fragment does not cache what it reads, since the graph keeps it.
func (v *view) Fragment(path string) (*fragment.Fragment, error) {
	file, _ := v.Find(path)
	return readUncached(v, file.Links, fragmentBlob, packed.Fragments.Unpack)
}

// Vectors are not cached, since their reader keeps them all.
func (v *view) Vectors(path string) ([]byte, error) {
	file, _ := v.Find(path)
	switch {
	case v.closed.Load():
		return nil, errClosed
	case file.File.Embedding == "":
		return nil, nil
	}
	vectors, _, err := read(v.layers[file.Source.Layer], blobID(file.Source.Part, vectorsBlob), unwrapBytes)
	return vectors, err
}

func (v *view) FilesWith(keys ...domain.Key) ([]string, error) {
	if v.closed.Load() {
		return nil, errClosed
	}
	return v.Stack.FilesWith(func(i int) ([]stack.Part, error) { return v.layers[i].parts(keys) })
}

func (v *view) Close() error {
	if v.closed.Swap(true) {
		return nil
	}
	// The base of a draft may lie in another folder than its top.
	own := len(v.layers)
	for own > 0 && v.layers[own-1].folder == v.folder {
		own--
	}
	v.folder.release(v.layers[own:])
	if own > 0 {
		v.layers[0].folder.release(v.layers[:own])
	}
	return nil
}

// snapshot is one lease on a published state.
type snapshot struct {
	view
	state *state
}

func (s *snapshot) Files() []domain.File { return s.state.files() }

func (s *snapshot) Publication() domain.Publication { return s.state.publication }

func (s *snapshot) Layers() []ports.Layer { return s.state.described() }

func (s *snapshot) Verify(ctx context.Context) error {
	if s.closed.Load() {
		return errClosed
	}
	for _, l := range s.layers {
		if err := l.verify(ctx); err != nil {
			return err
		}
	}
	return nil
}
