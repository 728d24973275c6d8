package application

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/resolve"
)

// reader is all that a join reads of a repository. It remembers what it has read.
type reader struct {
	world    World
	resolver *resolve.Resolver
	each     Each
	err      error

	listed     []domain.File
	files      map[string]*file
	outlines   map[string]*facts.Outline // that were read without the file's links
	filesByKey map[domain.Key][]string
}

func newReader(world World, resolver *resolve.Resolver, each Each) reader {
	return reader{
		world: world, resolver: resolver, each: each, listed: world.Files(),
		files: map[string]*file{}, outlines: map[string]*facts.Outline{}, filesByKey: map[domain.Key][]string{},
	}
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// table returns the rows of a family, or nil.
func (r *reader) table(family string) *framework.Table {
	table, err := r.resolver.Frameworks(family)
	r.fail(err)
	return table
}

// orEmpty gives a file that has no facts an outline with nothing in it.
func orEmpty(path string, outline *facts.Outline) *facts.Outline {
	if outline == nil {
		return &facts.Outline{Path: path, Decls: make([]facts.Decl, 1)}
	}
	return outline
}

// load reads a file. It gives one even with an error, and is safe for concurrent use.
func load(world World, path string) (*file, *domain.Links, error) {
	outline, outlineErr := world.Outline(path)
	links, err := world.Links(path)
	f := &file{Outline: orEmpty(path, outline)}
	if links != nil {
		if f.refs = links.Refs; links.Wiring != nil {
			f.Wiring = *links.Wiring
		}
	}
	f.index()
	return f, links, cmp.Or(outlineErr, err)
}

func (r *reader) file(path string) *file {
	f := r.files[path]
	if f == nil {
		var err error
		f, _, err = load(r.world, path)
		r.fail(err)
		r.keep(f)
	}
	return f
}

func (r *reader) keep(f *file) { f.table, r.files[f.Path] = r.table(f.Family), f }

func (r *reader) outline(path string) *facts.Outline {
	if f := r.files[path]; f != nil {
		return f.Outline
	}
	if r.outlines[path] == nil {
		outline, err := r.world.Outline(path)
		r.fail(err)
		r.outlines[path] = orEmpty(path, outline)
	}
	return r.outlines[path]
}

// pathsWith returns, sorted, the files that hold any of some keys.
func (r *reader) pathsWith(keys ...domain.Key) (all []string) {
	for _, key := range keys {
		paths, known := r.filesByKey[key]
		if !known {
			var err error
			paths, err = r.world.FilesWith(key)
			r.fail(err)
			r.filesByKey[key] = paths
		}
		all = append(all, paths...)
	}
	if len(keys) > 1 {
		slices.Sort(all)
	}
	return slices.Compact(all)
}

// manyFiles is how many files are worth reading at once.
const manyFiles = 8

// filesWith is pathsWith, with the files read.
func (r *reader) filesWith(keys ...domain.Key) []*file {
	paths := r.pathsWith(keys...)
	files := make([]*file, len(paths))
	var unread []int
	for i, path := range paths {
		if files[i] = r.files[path]; files[i] == nil {
			unread = append(unread, i)
		}
	}
	if len(unread) >= manyFiles {
		r.fail(r.each(len(unread), func(n int) (err error) {
			files[unread[n]], _, err = load(r.world, paths[unread[n]])
			return err
		}))
	}
	for _, i := range unread {
		if files[i] == nil {
			files[i] = r.file(paths[i])
		} else {
			r.keep(files[i])
		}
	}
	return files
}

// sought says which of a file's references have been read.
type sought struct {
	all     bool
	targets map[domain.SymbolID]bool
}

func (s sought) has(ref *domain.Ref) bool { return s.all || s.targets[ref.Target] }

func (f *file) allRefs() []domain.Ref {
	f.sought.all = true
	return f.refs
}

// refsTo returns the references that are certain to name a symbol.
func (f *file) refsTo(id domain.SymbolID) []*domain.Ref {
	if f.targets == nil {
		f.targets, f.sought.targets = map[domain.SymbolID][]*domain.Ref{}, map[domain.SymbolID]bool{}
		for i := range f.refs {
			if ref := &f.refs[i]; ref.Confidence != domain.Possible {
				f.targets[ref.Target] = append(f.targets[ref.Target], ref)
			}
		}
	}
	f.sought.targets[id] = true
	return f.targets[id]
}
