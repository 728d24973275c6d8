// Package stack decides what a stack of layers shows.
//
// A layer may hold a path's source, its links, both, or the fact that it is
// deleted. The topmost source is the visible one unless a deletion lies above
// it. The topmost links are visible if they are not below that source. Links
// with no source at or under them show nothing.
//
// The package knows parts by number only; a store keeps their content. A look-up
// costs one map access per layer, so stacks are meant to be short.
package stack

import (
	"slices"
	"strings"

	"jarvis/domain"
)

// Stack is the tables of a snapshot's layers, base first. It is never empty.
type Stack []*Table

// Address says where a part is. Its Part is 0 when there is none.
type Address struct {
	Layer int // index in the stack
	Part  Part
}

// Visible is a file as the stack shows it.
type Visible struct {
	File          domain.File
	Source, Links Address
}

// Find returns what is visible of a path.
func (s Stack) Find(path string) (Visible, bool) {
	var v Visible
	var linked Row
	for layer, table := range slices.Backward(s) {
		r, ok := table.row(path)
		if !ok {
			continue
		}
		if r.Deleted {
			break
		}
		if r.Links != 0 && v.Links.Part == 0 {
			v.Links, linked = Address{layer, r.Links}, r
		}
		if r.Source != 0 {
			v.File, v.Source = r.fileWith(&linked), Address{layer, r.Source}
			return v, true
		}
	}
	return Visible{}, false
}

// File returns a visible file.
func (s Stack) File(path string) (domain.File, bool) {
	v, ok := s.Find(path)
	return v.File, ok
}

// SourceLayer returns the index of the layer that holds a file's visible source, or -1.
func (s Stack) SourceLayer(path string) int {
	v, ok := s.Find(path)
	if !ok {
		return -1
	}
	return v.Source.Layer
}

// Files returns the visible files, sorted by path. It copies the base's list, and
// looks up only the paths that the layers above speak of. The result is shared.
func (s Stack) Files() []domain.File {
	base := s[0].files()
	var changed []string
	for _, table := range s[1:] {
		changed = table.appendPaths(changed)
	}
	if len(changed) == 0 {
		return base
	}
	slices.Sort(changed)
	files := make([]domain.File, 0, len(base))
	for _, path := range slices.Compact(changed) {
		at, found := slices.BinarySearchFunc(base, path, func(f domain.File, path string) int { return strings.Compare(f.Path, path) })
		files, base = append(files, base[:at]...), base[at:]
		if found {
			base = base[1:]
		}
		if file, ok := s.File(path); ok {
			files = append(files, file)
		}
	}
	return append(files, base...)
}

// FilesWith returns, sorted, the paths of the visible ones among the parts that
// partsOf gives for each layer.
func (s Stack) FilesWith(partsOf func(layer int) ([]Part, error)) ([]string, error) {
	var paths []string
	for layer, table := range s {
		parts, err := partsOf(layer)
		if err != nil {
			return nil, err
		}
		paths = slices.Grow(paths, len(parts))
		for _, part := range parts {
			if path, ok := table.pathOf(part); ok && s.shows(path, Address{layer, part}) {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func (s Stack) shows(path string, at Address) bool {
	v, ok := s.Find(path)
	return ok && (v.Source == at || v.Links == at)
}
