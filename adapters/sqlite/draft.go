package sqlite

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/domain/stack"
	"jarvis/ports"
)

var errNotWritable = errors.New("the draft is sealed or closed")

// draft is a view whose top layer is being written.
type draft struct {
	view
	top      *layer
	lastPart atomic.Int32
}

// Draft implements ports.Store. The draft leases its base for itself.
func (s *Store) Draft(slug string, base ports.Snapshot) (ports.Draft, error) {
	f, err := s.folder(slug)
	if err != nil {
		return nil, err
	}
	d := &draft{view: view{folder: f}}
	if base != nil {
		if d.layers, err = share(base); err != nil {
			return nil, err
		}
	}
	if err := d.begin(); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *draft) begin() (err error) {
	if d.top, err = d.folder.newLayer(); err != nil {
		return err
	}
	d.top.table = stack.NewTable(nil)
	d.layers = append(d.layers, d.top)
	for _, l := range d.layers {
		d.Stack = append(d.Stack, l.table)
	}
	if d.top.writer, err = newWriter(d.top.pathPrefix + databaseSuffix); err != nil {
		return unusable(d.folder.dir, err)
	}
	return nil
}

func (d *draft) PathPrefix() string { return d.top.pathPrefix }

// Text leaves the cache to the outlines, which linking reads again and again.
func (d *draft) Text(path string) ([]byte, error) {
	if file, ok := d.Find(path); ok {
		return readUncached(&d.view, file.Source, textBlob, unwrapBytes)
	}
	return d.view.Text(path)
}

func (d *draft) PutSource(file domain.File, text []byte, f *facts.File, vectors []byte, keys []domain.Key) error {
	part := stack.Part(d.lastPart.Add(1))
	textID, outlineID, bodyID := blobID(part, textBlob), blobID(part, outlineBlob), blobID(part, bodyBlob)
	rows := []blobRow{{textID, packed.Wrap(textID, text)}}
	if f == nil {
		rows = append(rows, blobRow{outlineID, packed.Outlines.Pack(outlineID, nil)})
	} else {
		rows = append(rows,
			blobRow{outlineID, packed.Outlines.Pack(outlineID, &f.Outline)},
			blobRow{bodyID, packed.Bodies.Pack(bodyID, packed.Body{Exprs: f.Body, Uses: f.Uses, Wiring: f.Wiring})})
	}
	if id := blobID(part, vectorsBlob); file.Embedding != "" {
		rows = append(rows, blobRow{id, packed.Wrap(id, vectors)})
	}
	return d.put(part, rows, keys, func(t *stack.Table) { t.PutSource(file, part) })
}

func (d *draft) PutLinks(path string, links *domain.Links, f *fragment.Fragment) error {
	part := stack.Part(d.lastPart.Add(1))
	linksID, fragmentID := blobID(part, linksBlob), blobID(part, fragmentBlob)
	rows := []blobRow{{linksID, packed.Links.Pack(linksID, links)}, {fragmentID, packed.Fragments.Pack(fragmentID, f)}}
	return d.put(part, rows, links.Keys(), func(t *stack.Table) { t.PutLinks(path, links.Overlay, part) })
}

func (d *draft) Delete(path string) error {
	return d.put(0, nil, nil, func(t *stack.Table) { t.Delete(path) })
}

// put writes a part's blobs and keys, and only then lets the table show it.
func (d *draft) put(part stack.Part, rows []blobRow, keys []domain.Key, show func(*stack.Table)) error {
	d.top.mu.RLock()
	defer d.top.mu.RUnlock()
	w := d.top.writer
	if w == nil {
		return errNotWritable
	}
	if err := w.write(rows...); err != nil {
		return unusable(d.folder.dir, err)
	}
	w.list(part, keys)
	show(d.top.table)
	return nil
}

func (d *draft) Seal() (_ domain.LayerID, err error) {
	l := d.top
	l.mu.Lock()
	defer l.mu.Unlock()
	w := l.writer
	if w == nil {
		return 0, errNotWritable
	}
	l.writer = nil
	rows := l.table.Rows()
	slices.SortFunc(rows, func(a, b stack.Row) int { return strings.Compare(a.File.Path, b.File.Path) })
	if l.sharding, err = w.finish(rows); err != nil {
		return 0, unusable(d.folder.dir, err)
	}
	l.sealed.Store(true)
	return l.id, nil
}
