package typescript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/domain/resolve/nearby"
)

// project is a compiler's configuration with all that it extends. Its paths are from the repository's root.
type project struct {
	paths    *manifest // the configuration whose "paths" hold
	dir      string
	baseURL  string
	rootDir  string
	rootDirs []string
	outDirs  []string
	include  []string
}

// readProjects gives each folder its main configuration, then those that it references, then the others there.
func (m *modules) readProjects() {
	files := slices.Sorted(maps.Keys(m.configs))
	listed := map[string][]*manifest{}
	for _, pattern := range []string{"[tj]sconfig.json", "[tj]sconfig?*.json"} {
		for _, file := range files {
			if matches, _ := path.Match(pattern, path.Base(file)); matches {
				c := m.configs[file]
				listed[c.dir] = m.withReferences(listed[c.dir], c)
			}
		}
	}
	projects := map[*manifest]*project{}
	for dir, configs := range listed {
		for _, c := range configs {
			if projects[c] == nil {
				projects[c] = m.project(c)
			}
			m.projects[dir] = append(m.projects[dir], projects[c])
		}
	}
}

func (m *modules) withReferences(list []*manifest, c *manifest) []*manifest {
	if c == nil || slices.Contains(list, c) {
		return list
	}
	list = append(list, c)
	for _, reference := range c.Get("references") {
		list = m.withReferences(list, m.config(path.Join(c.dir, reference)))
	}
	return list
}

func (m *modules) config(file string) *manifest {
	for _, candidate := range []string{file, file + ".json", path.Join(file, "tsconfig.json")} {
		if c := m.configs[candidate]; c != nil {
			return c
		}
	}
	return nil
}

// lineage appends a configuration and those that it extends, each before those that it overrides.
func (m *modules) lineage(list []*manifest, c *manifest) []*manifest {
	if c == nil || slices.Contains(list, c) {
		return list
	}
	list = append(list, c)
	for _, base := range slices.Backward(c.Get("extends")) {
		name, subpath := splitPackage(base)
		if isRelative(base) {
			list = m.lineage(list, m.config(path.Join(c.dir, base)))
		} else if p := m.nearestNamed(name, c.file); p != nil {
			target := append(slices.Clone(p.targets(ExportsKey, "./"+subpath)), subpath)[0]
			list = m.lineage(list, m.config(path.Join(p.dir, target)))
		}
	}
	return list
}

func (m *modules) project(c *manifest) *project {
	p := &project{dir: c.dir, rootDir: c.dir, include: []string{c.dir}}
	for _, layer := range slices.Backward(m.lineage(nil, c)) {
		var listed []string
		lists := false
		for _, setting := range layer.Settings {
			places := p.places(layer.dir, setting.Values)
			switch setting.Key {
			case "paths":
				p.paths = layer
			case "baseUrl":
				p.baseURL = append(places, "")[0]
			case "rootDir":
				p.rootDir = append(places, c.dir)[0]
			case "rootDirs":
				p.rootDirs = places
			case "outDir", "declarationDir":
				p.outDirs = append(places, p.outDirs...)
			case "include", "files":
				listed, lists = append(listed, places...), true
			}
		}
		if lists {
			p.include = listed
		}
	}
	return p
}

// places gives the paths that values mean in a configuration in dir.
func (p *project) places(dir string, values []string) []string {
	places := make([]string, len(values))
	for i, value := range values {
		if rest, own := strings.CutPrefix(value, "${configDir}"); own {
			places[i] = path.Join(p.dir, rest)
		} else {
			places[i] = path.Join(dir, value)
		}
	}
	return places
}

// includes judges by the part of each pattern before its first wildcard.
func (p *project) includes(file string) bool {
	return slices.ContainsFunc(p.include, func(pattern string) bool {
		if fixed, _, wild := strings.Cut(pattern, "*"); wild {
			return strings.HasPrefix(file, fixed)
		}
		return pattern == "." || pattern == file || strings.HasPrefix(file, pattern+"/")
	})
}

// counterparts returns the places that rootDirs lays over a path.
func (p *project) counterparts(target string) []string {
	var others []string
	for _, root := range p.rootDirs {
		if rest, ok := strings.CutPrefix(target, root+"/"); ok {
			for _, other := range p.rootDirs {
				others = append(others, path.Join(other, rest))
			}
		}
	}
	return others
}

// owners returns the configurations that may own the searching file: the
// nearest that include it or, as tests are often left out, all that are around it.
func (s search) owners() []*project {
	var around []*project
	for dir := range nearby.Around(s.from.Path) {
		projects := s.projects[dir]
		including := slices.DeleteFunc(slices.Clone(projects), func(p *project) bool { return !p.includes(s.from.Path) })
		if len(including) > 0 {
			return append(including, around...)
		}
		for _, p := range projects {
			if p.dir == dir {
				around = append(around, p)
			}
		}
	}
	return around
}

// mapped finds a specifier by the "paths" and the "baseUrl" of the file's configuration.
func (s search) mapped(specifier string) string {
	for _, p := range s.owners() {
		var targets []string
		if p.paths != nil {
			base := p.baseURL
			if base == "" {
				base = p.paths.dir
			}
			targets = p.places(base, p.paths.targets(PathsKey, specifier))
		}
		if p.baseURL != "" && !nodeModules[specifier] {
			targets = append(targets, path.Join(p.baseURL, specifier))
		}
		for _, target := range targets {
			if file := s.module(target); file != "" {
				return file
			}
		}
	}
	return ""
}
