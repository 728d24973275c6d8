package blast

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/packages"
)

// patched is a packages.World: a repository's last snapshot, if it has one, with the
// manifests that have changed since read from disk. Changed source is left out, since
// all that it could add is a compiler's data, which an edit makes void.
type patched struct {
	repo     *repos.Unrefreshed
	files    map[string]domain.File
	outlines map[string]*facts.Outline // of the files that were read from disk; nil for what is no manifest
}

var _ packages.World = (*patched)(nil)

func (t *trace) patch(g *repos.Unrefreshed) (*patched, error) {
	p := &patched{repo: g, files: map[string]domain.File{}, outlines: map[string]*facts.Outline{}}
	if g.Last != nil {
		for _, file := range g.Last.Snapshot.Files() {
			p.files[file.Path] = file
		}
	}
	for _, path := range g.Changes.Removed {
		delete(p.files, path)
	}
	for _, entry := range g.Changes.Written {
		file := domain.File{Entry: entry, Language: p.files[entry.Path].Language}
		p.outlines[entry.Path] = nil
		if convention.Reach(entry.Path) == "" || convention.IsManifest(entry.Path) {
			text, err := g.Read(entry.Path)
			if err = cmp.Or(t.ctx.Err(), err); err != nil {
				return nil, err
			}
			if f := t.syntax.Extract(entry.Path, text); f != nil && f.Manifest != nil {
				p.outlines[entry.Path], file.Language, file.Problems = &f.Outline, f.Language, int32(len(f.Problems))
			}
		}
		p.files[entry.Path] = file
	}
	return p, nil
}

func (p *patched) Files() []domain.File {
	return slices.SortedFunc(maps.Values(p.files), func(a, b domain.File) int { return strings.Compare(a.Path, b.Path) })
}

func (p *patched) File(path string) (domain.File, bool) {
	file, exists := p.files[path]
	return file, exists
}

func (p *patched) Text(path string) ([]byte, error) { return p.repo.Read(path) }

func (p *patched) Outline(path string) (*facts.Outline, error) {
	if o, written := p.outlines[path]; written {
		return o, nil
	}
	return p.repo.Last.Snapshot.Outline(path)
}

// Links is asked only of files that have a compiler's data, which are the snapshot's.
func (p *patched) Links(path string) (*domain.Links, error) {
	return p.repo.Last.Snapshot.Links(path)
}
