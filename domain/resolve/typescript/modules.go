package typescript

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

// The formats of manifests, and the prefixes of the settings that map a pattern to its targets.
const (
	PackageFormat = "npm"
	ConfigFormat  = "tsconfig"
	AliasFormat   = "aliases"
	ExportsKey    = "exports "
	ImportsKey    = "imports "
	PathsKey      = "paths "
)

// EntryKeys are the settings that name a package's main file, the likeliest to be source first.
var EntryKeys = []string{"source", "types", "typings", "module", "main"}

// manifest is a package.json or a compiler's configuration.
type manifest struct {
	*facts.Manifest
	file, dir string
}

// modules finds files as TypeScript does, but in the repository alone: a
// package that is in it stands for the installed one, and its source for what is built from it.
type modules struct {
	packages map[string]*manifest   // by folder
	named    map[string][]*manifest // packages, by name
	configs  map[string]*manifest   // by path
	projects map[string][]*project  // by the folder that they serve
	aliases  map[string][]*manifest // the scripts of bundlers, by the folder that they serve
}

func readModules(outlines []*facts.Outline) resolve.Modules {
	m := &modules{
		packages: map[string]*manifest{}, named: map[string][]*manifest{},
		configs: map[string]*manifest{}, projects: map[string][]*project{}, aliases: map[string][]*manifest{},
	}
	var scripts []*manifest
	for _, o := range outlines {
		one := &manifest{o.Manifest, o.Path, path.Dir(o.Path)}
		switch one.Format {
		case ConfigFormat:
			m.configs[one.file] = one
		case AliasFormat:
			scripts = append(scripts, one)
		default:
			m.packages[one.dir], m.named[one.Name] = one, append(m.named[one.Name], one)
		}
	}
	m.readProjects()
	m.readAliases(scripts)
	return m
}

// search is the search for one specifier.
type search struct {
	*modules
	tree *resolve.Tree
	from *facts.Outline
}

func (m *modules) Find(tree *resolve.Tree, from *facts.Outline, specifier string) resolve.Module {
	s := search{m, tree, from}
	specifier, _, _ = strings.Cut(specifier, "?")
	switch {
	case specifier == "":
		return resolve.Module{}
	case isRelative(specifier):
		return resolve.Module{File: s.relative(specifier)}
	case strings.HasPrefix(specifier, "node:"):
		return resolve.Module{Library: strings.TrimPrefix(specifier, "node:")}
	}
	if file := s.mapped(specifier); file != "" {
		return resolve.Module{File: file}
	}
	if file := s.aliased(specifier); file != "" {
		return resolve.Module{File: file}
	}
	if specifier == nuxtImports || strings.HasPrefix(specifier, "$env/") { // Nuxt and SvelteKit make these
		return resolve.Module{Library: specifier}
	}
	switch specifier[0] {
	case '#':
		return s.subpathImport(specifier)
	case '/': // from the project's root, as a development server reads it
		return resolve.Module{File: s.conventional(specifier)}
	}
	return s.bare(specifier)
}

func isRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// around returns the packages that hold a file, the nearest first.
func (m *modules) around(file string) []*manifest {
	var all []*manifest
	for dir := range nearby.Around(file) {
		if p := m.packages[dir]; p != nil {
			all = append(all, p)
		}
	}
	return all
}

func (s search) relative(specifier string) string {
	target := path.Join(path.Dir(s.from.Path), specifier)
	if last := path.Base(specifier); last == "." || last == ".." || strings.HasSuffix(specifier, "/") {
		return s.folder(target)
	}
	if file := s.module(target); file != "" {
		return file
	}
	for _, p := range s.owners() {
		for _, other := range p.counterparts(target) {
			if file := s.module(other); file != "" {
				return file
			}
		}
	}
	if around := s.around(target); len(around) > 0 {
		return s.source(around[0], target)
	}
	return ""
}

var (
	typedFirst   = []string{".ts", ".tsx", ".js", ".jsx", ".d.ts", ".mts", ".cts", ".mjs", ".cjs", ".json", ".vue"}
	untypedFirst = []string{".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs", ".d.ts", ".mts", ".cts", ".json", ".vue"}
	// sources are the extensions of what a file may be built from. A declaration file comes last, as it holds no code.
	sources = map[string][]string{
		".js": {".ts", ".tsx", ".js", ".jsx", ".d.ts"}, ".jsx": {".tsx", ".jsx"},
		".mjs": {".mts", ".mjs", ".d.mts"}, ".cjs": {".cts", ".cjs", ".d.cts"},
	}
)

// file finds the file that a path means, with its extension left out or that of the built file.
func (s search) file(target string) string {
	extension := path.Ext(target)
	stem, extensions := strings.TrimSuffix(target, extension), sources[strings.ToLower(extension)]
	typed := s.from.Language == "typescript"
	switch {
	case extension != "" && (extensions == nil || !typed) && s.tree.Has(target):
		return target
	case extensions == nil && typed:
		stem, extensions = target, typedFirst
	case extensions == nil:
		stem, extensions = target, untypedFirst
	}
	for _, extension := range extensions {
		if s.tree.Has(stem + extension) {
			return stem + extension
		}
	}
	return ""
}

func (s search) module(target string) string {
	if file := s.file(target); file != "" {
		return file
	}
	return s.folder(target)
}

func (s search) folder(dir string) string {
	if p := s.packages[dir]; p != nil {
		return s.entry(p, "")
	}
	return s.file(path.Join(dir, "index"))
}

// bare finds a package, or a file under an alias that no manifest explains.
func (s search) bare(specifier string) resolve.Module {
	name, subpath := splitPackage(specifier)
	p, declared := s.provider(name)
	switch {
	case p != nil:
		return resolve.Module{File: s.entry(p, subpath)}
	case declared || nodeModules[name]:
		return resolve.Module{Library: specifier}
	case isShorthand(specifier):
		return resolve.Module{File: s.conventional(specifier)}
	}
	// A bundler may be told to look in any folder, so what could be a file of ours is not called a library.
	rest := strings.TrimSuffix(strings.TrimLeft(specifier, "@"), path.Ext(specifier))
	if slices.ContainsFunc(s.tree.Named(path.Base(rest)), func(file string) bool {
		stem := strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/index")
		return file != s.from.Path && strings.HasSuffix("/"+stem, "/"+rest)
	}) {
		return resolve.Module{}
	}
	return resolve.Module{Library: specifier}
}

// conventional follows the aliases that frameworks define without a file in the repository.
func (s search) conventional(specifier string) string {
	alias, rest, _ := strings.Cut(specifier, "/")
	roots := map[string][]string{"": {"."}, "@": {"src", "."}, "~": {"src", "app", "."}, "$lib": {"src/lib"}}[alias]
	home := "."
	if around := s.around(s.from.Path); len(around) > 0 {
		home = around[0].dir
	}
	for _, root := range roots {
		if file := s.module(path.Join(home, root, rest)); file != "" {
			return file
		}
	}
	return ""
}

var nodeModules = domain.WordSet(`assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns
domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
string_decoder timers tls tty url util v8 vm worker_threads zlib`)

func splitPackage(specifier string) (name, subpath string) {
	name, subpath, _ = strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") && subpath != "" {
		inner, rest, _ := strings.Cut(subpath, "/")
		return name + "/" + inner, rest
	}
	return name, subpath
}

// targets returns what the settings under a prefix map a name to: by the exact
// key, or else by the pattern with the longest text before its star.
func (m *manifest) targets(prefix, name string) []string {
	var best []string
	longest := -1
	for _, setting := range m.Settings {
		pattern, ok := strings.CutPrefix(setting.Key, prefix)
		if ok && pattern == name {
			return setting.Values
		}
		before, after, starred := strings.Cut(pattern, "*")
		if !ok || !starred || len(before) <= longest || len(name) < len(before)+len(after) ||
			!strings.HasPrefix(name, before) || !strings.HasSuffix(name, after) {
			continue
		}
		best, longest = nil, len(before)
		for _, target := range setting.Values {
			best = append(best, strings.ReplaceAll(target, "*", name[len(before):len(name)-len(after)]))
		}
	}
	return best
}
