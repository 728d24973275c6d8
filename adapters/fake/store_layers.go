package fake

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/domain/stack"
	"jarvis/ports"
)

var (
	errLayerDamaged = domain.Errorf(domain.NotIndexed, "the index is %w: run `jarvis index`", domain.ErrDamaged)
	errViewClosed   = errors.New("the snapshot or draft is closed")
)

type storedLayer struct {
	pathPrefix       string
	table            *stack.Table
	damaged, noticed atomic.Bool

	mu         sync.RWMutex
	parts      []storedPart // part n is at n-1
	partsByKey map[domain.Key][]stack.Part
	bytes      int64
}

type storedPart struct {
	text     []byte
	facts    *facts.File
	vectors  []byte
	links    *domain.Links
	fragment *fragment.Fragment
}

func (l *storedLayer) add(content storedPart, keys []domain.Key) stack.Part {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.parts = append(l.parts, content)
	part := stack.Part(len(l.parts))
	for _, key := range keys {
		l.partsByKey[key] = append(l.partsByKey[key], part)
	}
	l.bytes += int64(len(content.text) + 4*len(keys))
	return part
}

func (l *storedLayer) check() error {
	if l.damaged.Load() {
		l.noticed.Store(true)
		return errLayerDamaged
	}
	return nil
}

func (l *storedLayer) describe(id domain.LayerID) ports.Layer {
	described := ports.Layer{ID: id, PathPrefix: l.pathPrefix, Bytes: 1 + l.bytes}
	described.Sources, described.Linked, described.Deleted = l.table.Paths()
	return described
}

// storedView reads a stack of layers. Unlike a store on disk, it refuses every
// read after Close, so that a test catches a use of a lease that has ended.
type storedView struct {
	stack.Stack
	layers  []*storedLayer
	release func()
	closed  atomic.Bool
}

func (v *storedView) push(layer *storedLayer) {
	v.layers, v.Stack = append(v.layers, layer), append(v.Stack, layer.table)
}

func (v *storedView) read(at stack.Address) (storedPart, error) {
	if v.closed.Load() {
		return storedPart{}, errViewClosed
	}
	if at.Part == 0 {
		return storedPart{}, nil
	}
	layer := v.layers[at.Layer]
	if err := layer.check(); err != nil {
		return storedPart{}, err
	}
	layer.mu.RLock()
	defer layer.mu.RUnlock()
	return layer.parts[at.Part-1], nil
}

func (v *storedView) Text(path string) ([]byte, error) {
	file, ok := v.Find(path)
	if !ok {
		return nil, domain.Errorf(domain.NotFound, "%s is not in the index", path)
	}
	content, err := v.read(file.Source)
	return content.text, err
}

func (v *storedView) Facts(path string) (*facts.File, error) {
	file, _ := v.Find(path)
	content, err := v.read(file.Source)
	return content.facts, err
}

func (v *storedView) Outline(path string) (*facts.Outline, error) {
	f, err := v.Facts(path)
	if f == nil {
		return nil, err
	}
	return &f.Outline, nil
}

func (v *storedView) Links(path string) (*domain.Links, error) {
	file, _ := v.Find(path)
	content, err := v.read(file.Links)
	return content.links, err
}

func (v *storedView) Fragment(path string) (*fragment.Fragment, error) {
	file, _ := v.Find(path)
	content, err := v.read(file.Links)
	return content.fragment, err
}

func (v *storedView) Vectors(path string) ([]byte, error) {
	file, _ := v.Find(path)
	content, err := v.read(file.Source)
	if file.File.Embedding == "" {
		return nil, err
	}
	return content.vectors, err
}

func (v *storedView) FilesWith(keys ...domain.Key) ([]string, error) {
	if v.closed.Load() {
		return nil, errViewClosed
	}
	return v.Stack.FilesWith(func(i int) (parts []stack.Part, err error) {
		layer := v.layers[i]
		layer.mu.RLock()
		defer layer.mu.RUnlock()
		for _, key := range keys {
			parts = append(parts, layer.partsByKey[key]...)
		}
		return parts, layer.check()
	})
}

func (v *storedView) Close() error {
	v.closed.Store(true)
	v.release()
	return nil
}

type storedSnapshot struct {
	storedView
	publication domain.Publication
	described   []ports.Layer
}

func (s *storedSnapshot) Publication() domain.Publication { return s.publication }

func (s *storedSnapshot) Layers() []ports.Layer { return s.described }

func (s *storedSnapshot) Verify(ctx context.Context) error {
	for _, layer := range s.layers {
		if err := layer.check(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

type storedDraft struct {
	storedView
	store  *Store
	repo   *storedRepo
	id     domain.LayerID
	top    *storedLayer
	sealed atomic.Bool
}

func (d *storedDraft) PathPrefix() string { return d.top.pathPrefix }

func (d *storedDraft) write(change func()) error {
	if d.sealed.Load() || d.closed.Load() {
		return errors.New("the draft is sealed or closed")
	}
	change()
	return nil
}

func (d *storedDraft) PutSource(file domain.File, text []byte, f *facts.File, vectors []byte, keys []domain.Key) error {
	return d.write(func() {
		d.top.table.PutSource(file, d.top.add(storedPart{text: bytes.Clone(text), facts: f, vectors: bytes.Clone(vectors)}, keys))
	})
}

func (d *storedDraft) PutLinks(path string, links *domain.Links, f *fragment.Fragment) error {
	return d.write(func() {
		kept := &domain.Links{Refs: slices.Clone(links.Refs), Asked: slices.Clone(links.Asked), Overlay: links.Overlay, Wiring: links.Wiring}
		d.top.table.PutLinks(path, kept.Overlay, d.top.add(storedPart{links: kept, fragment: f}, kept.Keys()))
	})
}

func (d *storedDraft) Delete(path string) error {
	return d.write(func() { d.top.table.Delete(path) })
}

func (d *storedDraft) Seal() (domain.LayerID, error) {
	return d.id, d.write(func() {
		d.sealed.Store(true)
		d.store.mu.Lock()
		defer d.store.mu.Unlock()
		d.repo.layers[d.id] = d.top
	})
}
