package review

import (
	"context"
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/reach"
	"jarvis/domain/resolve"
)

// Former is a file as it was.
type Former struct {
	Path    string
	Existed bool
	Text    []byte
	Facts   *facts.File // nil for plain text
}

// Past is an earlier state, held in memory over the present one. Once made it is safe for concurrent use.
type Past struct {
	Resolver *resolve.Resolver

	now     World
	formers map[string]Former
	links   map[string]*domain.Links // of the formers, and of the files that they bear on
	holders map[domain.Key][]string
}

// Rewind puts files back as they were, and binds again the uses that may have meant something else then.
func Rewind(ctx context.Context, now World, formers []Former, rules []*resolve.Rules) (*Past, error) {
	p := &Past{now: now, formers: map[string]Former{}, links: map[string]*domain.Links{}, holders: map[domain.Key][]string{}}
	var touched []domain.Key
	for _, f := range formers {
		p.formers[f.Path] = f
		present, err := now.Outline(f.Path)
		if err != nil {
			return nil, err
		}
		_, exists := now.File(f.Path)
		touched = append(touched, resolve.Changed(f.Path, present, f.outline(), exists, f.Existed)...)
		p.hold(f.Path, resolve.Keys(f.outline()))
	}
	touched, err := resolve.Propagate(now, touched)
	if err != nil {
		return nil, err
	}
	paths, err := now.FilesWith(touched...)
	if err != nil {
		return nil, err
	}
	linker := resolve.New(p, rules)
	for _, path := range union(paths, p.paths()) {
		f, err := p.Facts(path)
		if err == nil && f != nil {
			p.links[path], err = linker.Link(f)
		}
		if err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	for path, links := range p.links {
		p.hold(path, links.Keys())
	}
	p.Resolver = resolve.New(p, rules) // the linker remembers holders from before there were links
	return p, nil
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

func (f *Former) outline() *facts.Outline {
	if f.Facts == nil {
		return nil
	}
	return &f.Facts.Outline
}

func (p *Past) paths() []string { return slices.Sorted(maps.Keys(p.formers)) }

// Change describes the way from this state to the present one, whose resolver is given.
func (p *Past) Change(resolver *resolve.Resolver) *reach.Change {
	return &reach.Change{
		Then: reach.State{World: p, Resolver: p.Resolver}, Now: reach.State{World: p.now, Resolver: resolver},
		Written: p.paths(), Relinked: slices.DeleteFunc(slices.Sorted(maps.Keys(p.links)), p.differs),
	}
}

// Code returns the source files, other than tests, that some changes are in. One that is gone is as it was.
func (p *Past) Code(changes []Item) (files []domain.File) {
	for _, item := range changes {
		file, exists := p.now.File(item.Path)
		if !exists {
			file, _ = p.File(item.Path)
		}
		if !file.Test {
			files = append(files, file)
		}
	}
	return files
}

func (p *Past) hold(path string, keys []domain.Key) {
	for _, key := range keys {
		p.holders[key] = append(p.holders[key], path)
	}
}

func (p *Past) differs(path string) bool {
	_, differs := p.formers[path]
	return differs
}

// Files returns all files, sorted by path.
func (p *Past) Files() []domain.File {
	files := slices.DeleteFunc(slices.Clone(p.now.Files()), func(f domain.File) bool { return p.differs(f.Path) })
	for path := range p.formers {
		if file, existed := p.File(path); existed {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b domain.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// File describes a file. One that was put back has no hash and no count of lines.
func (p *Past) File(path string) (domain.File, bool) {
	f, differs := p.formers[path]
	if !differs {
		return p.now.File(path)
	}
	file := domain.File{Entry: domain.Entry{Path: path, Size: int64(len(f.Text))}}
	if f.Facts != nil {
		file.Language, file.Test, file.Problems = f.Facts.Language, f.Facts.Test, int32(len(f.Facts.Problems))
	}
	return file, f.Existed
}

// Text returns a file's text; an absent file is NotFound.
func (p *Past) Text(path string) ([]byte, error) {
	switch f, differs := p.formers[path]; {
	case !differs:
		return p.now.Text(path)
	case f.Existed:
		return f.Text, nil
	}
	return nil, domain.Errorf(domain.NotFound, "%s did not exist at the base", path)
}

// Outline is nil for a file that is absent or has none.
func (p *Past) Outline(path string) (*facts.Outline, error) {
	if f, differs := p.formers[path]; differs {
		return f.outline(), nil
	}
	return p.now.Outline(path)
}

// Facts is nil for a file that is absent or has none.
func (p *Past) Facts(path string) (*facts.File, error) {
	if f, differs := p.formers[path]; differs {
		return f.Facts, nil
	}
	return p.now.Facts(path)
}

// Links is nil for a file that is absent or has none.
func (p *Past) Links(path string) (*domain.Links, error) {
	if links, relinked := p.links[path]; relinked || p.differs(path) {
		return links, nil
	}
	return p.now.Links(path)
}

// FilesWith returns, sorted, the files that hold any of the keys, and perhaps some that only do now.
func (p *Past) FilesWith(keys ...domain.Key) ([]string, error) {
	present, err := p.now.FilesWith(keys...)
	var own []string
	for _, key := range keys {
		own = append(own, p.holders[key]...)
	}
	return union(slices.DeleteFunc(slices.Clone(present), p.differs), own), err
}

// Vectors returns nothing: the past is not searched.
func (*Past) Vectors(string) ([]byte, error) { return nil, nil }
