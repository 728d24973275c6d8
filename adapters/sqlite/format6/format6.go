// Package format6 reads the imported SCIP data out of a snapshot in format 6,
// which kept it in the links of its layers and nowhere else.
//
// It repeats the little that it needs of that format, so that no change to the
// package packed, to facts or to links can break it.
package format6

import (
	"errors"
	"slices"

	"jarvis/domain"
)

// Version is the number of the format that this package reads.
const Version = 6

// The ids of a layer's blobs.
const (
	blobsPerPart = 5
	linksBlob    = 4
	rowsBlob     = 1<<41 + 1
)

// ErrDamaged says that a blob is not what was written.
var ErrDamaged = errors.New("a stored value fails its check")

var roles = []domain.Role{domain.RoleReference, domain.RoleCall, domain.RoleImport, domain.RoleBase, domain.RoleDefinition}

// BlobReader reads a blob of a layer. Its error wraps ErrDamaged if trying again is of no use.
type BlobReader func(layer, id int64) ([]byte, error)

// Imports returns the imported data of the snapshot that a head names, or nil if it
// has none. Where a layer is damaged, it returns the rest and says so in the runs.
func Imports(headBlob []byte, read BlobReader) (*domain.Imports, error) {
	h, err := decode(0, headBlob, (*decoder).head)
	if err != nil || len(h.imported) == 0 {
		return nil, err
	}
	s := scan{head: h, read: read, seen: map[string]bool{}, languages: map[string]string{}, overlays: map[string]*domain.Overlay{}}
	for _, layer := range slices.Backward(h.layers) {
		if err := s.tolerate(s.layer(layer)); err != nil {
			return nil, err
		}
	}
	for path := range s.overlays {
		if language := s.languages[path]; covers(h.local, language) && !covers(h.imported, language) {
			delete(s.overlays, path) // an installed indexer gave it, and will again
		}
	}
	for i := 0; s.damaged && i < len(h.imported); i++ {
		run := &h.imported[i]
		run.Problem, run.Recovery = "some of the data imported from "+run.Indexer+" was damaged", domain.ImportAgain
	}
	return domain.NewImports(h.imported, s.overlays, h.extractor), nil
}

func covers(runs []domain.CompilerRun, language string) bool {
	return slices.ContainsFunc(runs, func(run domain.CompilerRun) bool { return slices.Contains(run.Languages, language) })
}

// scan collects the topmost overlay of each path, even if the file has since been deleted.
type scan struct {
	head
	read      BlobReader
	seen      map[string]bool
	languages map[string]string
	overlays  map[string]*domain.Overlay
	damaged   bool
}

func (s *scan) tolerate(err error) error {
	if errors.Is(err, ErrDamaged) {
		s.damaged = true
		return nil
	}
	return err
}

func (s *scan) layer(layer int64) error {
	rows, err := load(s.read, layer, rowsBlob, (*decoder).rows)
	if err != nil {
		return err
	}
	for _, r := range rows {
		if r.language != "" {
			s.languages[r.path] = r.language
		}
		if r.links == 0 || s.seen[r.path] {
			continue
		}
		if s.seen[r.path] = true; !r.overlaid {
			continue
		}
		overlay, err := load(s.read, layer, r.links*blobsPerPart+linksBlob, (*decoder).overlayOfLinks)
		if overlay != nil {
			s.overlays[r.path] = overlay
		} else if err := s.tolerate(err); err != nil {
			return err
		}
	}
	return nil
}

func load[T any](read BlobReader, layer, id int64, value func(*decoder) T) (none T, err error) {
	blob, err := read(layer, id)
	if err != nil {
		return none, err
	}
	return decode(id, blob, value)
}

type head struct {
	layers          []int64 // base first
	extractor       string
	imported, local []domain.CompilerRun
}

func (d *decoder) head() (h head) {
	for range d.count() {
		h.layers = append(h.layers, int64(d.number()))
		for range d.count() { // its files
			d.name()
			d.skip(3)
		}
	}
	d.skip(3) // the generation and the time
	d.text()  // the commit
	h.extractor = d.text()
	for range d.count() { // the skipped files
		d.text()
		d.name()
	}
	for range d.count() {
		run := domain.CompilerRun{Indexer: d.name(), Project: d.name()}
		for range d.count() {
			run.Languages = append(run.Languages, d.name())
		}
		run.Files, run.Problem, run.Recovery = int(d.number()), d.name(), d.name()
		if inputs := d.hash(); inputs == (domain.Hash{}) {
			h.imported = append(h.imported, run)
		} else {
			h.local = append(h.local, run)
		}
	}
	return h
}

type row struct {
	path, language string
	links          int64 // the part that holds them, or 0
	overlaid       bool
}

func (d *decoder) rows() (rows []row) {
	for range d.count() {
		r := row{path: d.text()}
		d.skip(1) // the size
		d.hash()
		r.language = d.name()
		d.skip(5) // two counts and three flags
		d.name()  // the embedding
		d.skip(1) // the part that holds the source
		r.links = int64(d.number())
		d.skip(1) // whether it is deleted
		r.overlaid = d.number() != 0
		d.hash()
		rows = append(rows, r)
	}
	return rows
}

func (d *decoder) overlayOfLinks() *domain.Overlay {
	if d.number() == 0 {
		return nil
	}
	for range d.count() { // the references
		d.skip(4)
		d.name()
		d.name()
		d.skip(4)
	}
	d.skip(d.count()) // the keys
	if d.number() == 0 {
		return nil
	}
	o := &domain.Overlay{Hash: d.hash()}
	var start int32
	for range d.count() {
		start += d.difference()
		o.Bindings = append(o.Bindings, domain.CompilerBinding{
			Span:   domain.Span{Start: start, End: start + d.difference()},
			Symbol: d.name(), Target: domain.SymbolID(d.name()), Role: d.role(), Answer: uint32(d.number()),
		})
	}
	return o
}

func (d *decoder) role() domain.Role {
	if n := d.number(); n < uint64(len(roles)) {
		return roles[n]
	}
	d.fail()
	return 0
}
