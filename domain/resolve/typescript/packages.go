package typescript

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/resolve"
)

// provider returns the repository's package that a name means in the searching
// file, if any, and whether a manifest around that file depends on the name.
func (s search) provider(name string) (_ *manifest, declared bool) {
	for _, p := range s.around(s.from.Path) {
		if p.Name == name && !declared {
			return p, true
		}
		for _, r := range p.Requires {
			if r.Alias != name && (r.Name != name || r.Alias != "") || declared {
				continue
			}
			if linked := s.packages[r.Dir]; linked != nil {
				return linked, true
			}
			name, declared = r.Name, true
		}
	}
	if nodeModules[name] && !declared {
		return nil, false
	}
	return s.nearestNamed(name, s.from.Path), declared
}

// samples are the folders whose packages stand in for others only within them.
var samples = domain.WordSet("fixtures __fixtures__ __mocks__ __tests__ test tests node_modules templates examples")

func (m *modules) nearestNamed(name, from string) *manifest {
	var nearest *manifest
	for _, p := range m.named[name] {
		shared := sharedFolders(p.file, from)
		apart := strings.Split(path.Dir(p.dir), "/")
		if slices.ContainsFunc(apart[min(shared, len(apart)):], func(folder string) bool { return samples[folder] }) {
			continue
		}
		if nearest == nil || shared > sharedFolders(nearest.file, from) {
			nearest = p
		}
	}
	return nearest
}

// entry finds the source of a package's main file, or of a path in it.
func (s search) entry(p *manifest, subpath string) string {
	targets := slices.Clone(p.targets(ExportsKey, strings.TrimSuffix("./"+subpath, "/")))
	if subpath == "" {
		for _, key := range EntryKeys {
			targets = append(targets, p.Get(key)...)
		}
		subpath = "index"
	}
	return s.firstSource(p, append(targets, subpath, path.Join("src", subpath)))
}

// firstSource takes the first target that has code, and else the first that only declares.
func (s search) firstSource(p *manifest, targets []string) string {
	declarations := ""
	for _, target := range targets {
		file := s.source(p, path.Join(p.dir, target))
		if file != "" && !strings.Contains(path.Base(file), ".d.") {
			return file
		}
		if declarations == "" {
			declarations = file
		}
	}
	return declarations
}

func (s search) subpathImport(specifier string) resolve.Module {
	around := s.around(s.from.Path)
	if len(around) == 0 {
		return resolve.Module{}
	}
	targets := around[0].targets(ImportsKey, specifier)
	if len(targets) > 0 && !slices.ContainsFunc(targets, isRelative) {
		return s.bare(targets[0])
	}
	return resolve.Module{File: s.firstSource(around[0], targets)}
}

// outputs are the usual names of the folders that a build writes.
var outputs = domain.WordSet("dist build out lib esm cjs es umd types typings mjs commonjs dts output .next")

// source finds a file of a package or, if that is built, what it is built from.
func (s search) source(p *manifest, target string) string {
	for _, candidate := range append(s.builtFrom(p, target), target) {
		if file := s.file(candidate); file != "" {
			return file
		}
		if file := s.file(path.Join(candidate, "index")); file != "" {
			return file
		}
	}
	return ""
}

// builtFrom guesses the paths, without extensions, of the source of a built file.
func (s search) builtFrom(p *manifest, target string) []string {
	dir, name := path.Split(target)
	if stem, _, declares := strings.Cut(name, ".d."); declares {
		name = stem
	} else if sources[path.Ext(name)] != nil {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	var guesses []string
	for _, project := range s.projects[p.dir] {
		for _, out := range project.outDirs {
			if rest, ok := strings.CutPrefix(dir+name, out+"/"); ok {
				guesses = append(guesses, path.Join(project.rootDir, rest), path.Join(p.dir, "src", rest))
			}
		}
	}
	rest := strings.TrimPrefix(dir+name, p.dir+"/")
	for {
		folder, below, ok := strings.Cut(rest, "/")
		if !ok || !outputs[folder] {
			return guesses
		}
		// What is committed in lib is as often the source itself.
		if folder == "lib" && s.file(target) != "" && !s.tree.Has(path.Join(p.dir, "src", below+".ts")) {
			return guesses
		}
		rest = below
		guesses = append(guesses, path.Join(p.dir, "src", rest), path.Join(p.dir, "source", rest), path.Join(p.dir, "lib", rest), path.Join(p.dir, rest))
	}
}
