package golang

import (
	"path"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// module is a go.mod or a go.work file.
type module struct {
	*facts.Manifest
	dir string
}

// modules finds packages by their import paths. Any module of the repository
// can be imported, whether or not a go.work or a replacement says so: the copy
// in the repository is the one that its reader means.
type modules []module

func readModules(manifests []*facts.Outline) resolve.Modules {
	all := make(modules, len(manifests))
	for i, o := range manifests {
		all[i] = module{o.Manifest, path.Dir(o.Path)}
	}
	return all
}

// under returns the rest of p below prefix, if p is prefix or lies below it.
func under(p, prefix string) (string, bool) {
	if prefix == "." {
		return p, true
	}
	rest, ok := strings.CutPrefix(p, prefix)
	return strings.TrimPrefix(rest, "/"), ok && (rest == "" || rest[0] == '/')
}

// match is the best provider of an import path so far.
type match struct {
	spec   string
	length int
	dir    string // empty for a library
}

// offer takes a provider with a longer name than any before it.
func (m *match) offer(name, dir string) {
	if rest, ok := under(m.spec, name); ok && name != "" && len(name) > m.length {
		m.length, m.dir = len(name), ""
		if dir != "" {
			m.dir = path.Join(dir, rest)
		}
	}
}

func (all modules) Find(tree *resolve.Tree, from *facts.Outline, spec string) resolve.Module {
	if strings.HasPrefix(spec, ".") {
		return inFolder(path.Join(path.Dir(from.Path), spec))
	}
	own, enclosed := all.around(from.Path)
	best := match{spec: spec}
	if enclosed {
		best.offer(own.Name, own.dir)
	}
	all.offerReplacements(&best, from.Path)
	for _, m := range all {
		best.offer(m.Name, m.dir)
	}
	if enclosed {
		for _, r := range own.Requires {
			best.offer(r.Name, "")
		}
	}
	host, _, _ := strings.Cut(spec, "/")
	switch {
	case best.dir != "":
		return inFolder(best.dir)
	case !enclosed:
		return withoutModule(tree, spec)
	case own.Name == "std" && !strings.Contains(host, ".") && spec != "C":
		return inFolder(path.Join(own.dir, spec))
	}
	return resolve.Module{Library: spec}
}

func (all modules) offerReplacements(best *match, file string) {
	for _, m := range all {
		if _, applies := under(file, m.dir); !applies {
			continue
		}
		for _, r := range m.Requires {
			if r.Dir != "" {
				best.offer(r.Name, r.Dir)
			}
		}
	}
}

// around returns the innermost module that holds a file.
func (all modules) around(file string) (own module, ok bool) {
	for _, m := range all {
		if _, holds := under(file, m.dir); holds && m.Name != "" && (!ok || own.dir == "." || len(m.dir) > len(own.dir)) {
			own, ok = m, true
		}
	}
	return own, ok
}

func inFolder(dir string) resolve.Module { return resolve.Module{Package: dir, Dir: dir} }

// withoutModule serves a tree with no go.mod, such as a part of a module. Two
// or more folders that end the import path settle it; one alone leaves it unknown.
func withoutModule(tree *resolve.Tree, spec string) resolve.Module {
	longest := ""
	for _, file := range tree.Under(path.Base(spec)) {
		if dir := path.Dir(file); strings.HasSuffix(resolve.Folded(file), ".go") && strings.HasSuffix("/"+spec, "/"+dir) && len(dir) > len(longest) {
			longest = dir
		}
	}
	switch {
	case strings.Contains(longest, "/"):
		return inFolder(longest)
	case longest != "":
		return resolve.Module{}
	}
	return resolve.Module{Library: spec}
}
