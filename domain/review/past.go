package review

import (
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/domain/resolve"
)

// EarlierFile is a file as it was.
type EarlierFile struct {
	Path    string
	Existed bool
	Text    []byte
	Facts   *facts.File // nil for plain text
}

// Past is an earlier state, held in memory over the present one. Once made it is safe for concurrent use.
type Past struct {
	// Then is that state. Its World is the Past itself.
	Then State

	now       State
	earlier   map[string]EarlierFile
	links     map[string]*domain.Links      // of the earlier files, and of the others whose uses meant something else
	fragments map[string]*fragment.Fragment // of the same files
	filesWith map[domain.Key][]string
}

// Each calls do for every number below n, in any order or at once, and stops at the first error.
type Each func(n int, do func(i int) error) error

// Rewind is Relink, and also joins the graph of the earlier state.
func Rewind(now State, earlier []EarlierFile, rules []*resolve.Rules, each Each) (*Past, error) {
	p, err := Relink(now, earlier, rules, each)
	if err != nil {
		return nil, err
	}
	app, err := now.Graph.Application.Update(p, p.Then.Resolver, union(p.paths(), slices.Collect(maps.Keys(p.links))), each)
	if err != nil {
		return nil, err
	}
	p.Then.Graph = now.Graph.Patch(p.Files(), p.fragments, app)
	return p, nil
}

// Relink puts files back as they were, and binds again the uses that may have meant something else then. It needs no graph, and gives none.
func Relink(now State, earlier []EarlierFile, rules []*resolve.Rules, each Each) (*Past, error) {
	p := &Past{now: now, earlier: map[string]EarlierFile{}, links: map[string]*domain.Links{}, filesWith: map[domain.Key][]string{}}
	paths, err := p.putBack(earlier)
	if err != nil {
		return nil, err
	}
	linker := resolve.New(p, rules)
	links, fragments := make([]*domain.Links, len(paths)), make([]*fragment.Fragment, len(paths))
	err = each(len(paths), func(i int) (err error) {
		links[i], fragments[i], err = p.link(linker, paths[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	p.fragments = map[string]*fragment.Fragment{}
	for i, path := range paths {
		if fragments[i] != nil {
			p.fragments[path], p.links[path] = fragments[i], links[i]
			p.list(path, links[i].Keys())
		}
	}
	// The linker remembers which files had a key before there were links.
	p.Then = State{World: p, Resolver: resolve.New(p, rules)}
	return p, nil
}

// Relinked returns, sorted, the files whose text or links were not what they are now.
func (p *Past) Relinked() []string { return slices.Sorted(maps.Keys(p.links)) }

// putBack takes in the earlier files, and returns them with the others that have to be linked again.
func (p *Past) putBack(earlier []EarlierFile) ([]string, error) {
	var touched []domain.Key
	for _, f := range earlier {
		p.earlier[f.Path] = f
		present, err := p.now.World.Outline(f.Path)
		if err != nil {
			return nil, err
		}
		_, exists := p.now.World.File(f.Path)
		touched = append(touched, resolve.Changed(f.Path, present, f.outline(), exists, f.Existed)...)
		p.list(f.Path, resolve.Keys(f.outline()))
	}
	touched, err := resolve.Propagate(p.now.World, touched)
	if err != nil {
		return nil, err
	}
	paths, err := p.now.World.FilesWith(touched...)
	return union(paths, p.paths()), err
}

// link returns a file's links and fragment as they were, or nothing if it did not exist or they are the same now.
func (p *Past) link(linker *resolve.Resolver, path string) (*domain.Links, *fragment.Fragment, error) {
	file, existed := p.File(path)
	f, err := p.Facts(path)
	if err != nil || !existed || f == nil && !p.differs(path) {
		return nil, nil, err
	}
	links := &domain.Links{}
	if f != nil {
		if links, err = linker.Link(f); err != nil {
			return nil, nil, err
		}
	}
	if !p.differs(path) {
		if present, err := p.now.World.Links(path); err != nil || present != nil && slices.Equal(present.Refs, links.Refs) && present.Wiring.Equal(links.Wiring) {
			return nil, nil, err
		}
	}
	text, err := p.Text(path)
	if err != nil {
		return nil, nil, err
	}
	return links, fragment.Of(file, text, f, links), nil
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

func (f *EarlierFile) outline() *facts.Outline {
	if f.Facts == nil {
		return nil
	}
	return &f.Facts.Outline
}

func (p *Past) paths() []string { return slices.Sorted(maps.Keys(p.earlier)) }

// Code returns the source files, other than tests, that some changes are in. One that is gone is as it was.
func (p *Past) Code(changes []Item) (files []domain.File) {
	seen := map[string]bool{}
	for _, item := range changes {
		if seen[item.Path] {
			continue
		}
		seen[item.Path] = true
		file, exists := p.now.World.File(item.Path)
		if !exists {
			file, _ = p.File(item.Path)
		}
		if !file.Test {
			files = append(files, file)
		}
	}
	return files
}

// list makes a file one of those with some keys.
func (p *Past) list(path string, keys []domain.Key) {
	for _, key := range keys {
		p.filesWith[key] = append(p.filesWith[key], path)
	}
}

func (p *Past) differs(path string) bool {
	_, differs := p.earlier[path]
	return differs
}

// Files returns all files, sorted by path.
func (p *Past) Files() []domain.File {
	files := slices.DeleteFunc(slices.Clone(p.now.World.Files()), func(f domain.File) bool { return p.differs(f.Path) })
	for path := range p.earlier {
		if file, existed := p.File(path); existed {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b domain.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// File describes a file. One that was put back has no hash and no count of lines.
func (p *Past) File(path string) (domain.File, bool) {
	f, differs := p.earlier[path]
	if !differs {
		return p.now.World.File(path)
	}
	file := domain.File{Entry: domain.Entry{Path: path, Size: int64(len(f.Text))}}
	if f.Facts != nil {
		file.Language, file.Test, file.Problems = f.Facts.Language, f.Facts.Test, int32(len(f.Facts.Problems))
	}
	return file, f.Existed
}

// Text returns a file's text; an absent file is NotFound.
func (p *Past) Text(path string) ([]byte, error) {
	switch f, differs := p.earlier[path]; {
	case !differs:
		return p.now.World.Text(path)
	case f.Existed:
		return f.Text, nil
	}
	return nil, domain.Errorf(domain.NotFound, "%s did not exist at the base", path)
}

// Outline is nil for a file that is absent or has none.
func (p *Past) Outline(path string) (*facts.Outline, error) {
	if f, differs := p.earlier[path]; differs {
		return f.outline(), nil
	}
	return p.now.World.Outline(path)
}

// Facts is nil for a file that is absent or has none.
func (p *Past) Facts(path string) (*facts.File, error) {
	if f, differs := p.earlier[path]; differs {
		return f.Facts, nil
	}
	return p.now.World.Facts(path)
}

// Links is nil for a file that is absent or has none.
func (p *Past) Links(path string) (*domain.Links, error) {
	if links, relinked := p.links[path]; relinked || p.differs(path) {
		return links, nil
	}
	return p.now.World.Links(path)
}

// FilesWith returns, sorted, the files that hold any of the keys, and perhaps some that only do now.
func (p *Past) FilesWith(keys ...domain.Key) ([]string, error) {
	present, err := p.now.World.FilesWith(keys...)
	var own []string
	for _, key := range keys {
		own = append(own, p.filesWith[key]...)
	}
	return union(slices.DeleteFunc(slices.Clone(present), p.differs), own), err
}
