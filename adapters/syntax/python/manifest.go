package python

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/manifests"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// settingEntryPoints lists the objects, as "module:name", that installing a project makes commands or plugins of.
const settingEntryPoints = "entryPoints"

// project gathers a manifest.
type project struct {
	facts.Manifest
	dir   string
	index map[string]int // the place of each name in Requires, from 1
}

func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	var problems []facts.Problem
	name := path.Base(file)
	if ext := path.Ext(name); !oneOf(name, "pyproject.toml", "setup.cfg", "setup.py") && ext != ".txt" && ext != ".in" {
		return nil, nil
	}
	p := &project{Manifest: facts.Manifest{Format: "python"}, dir: path.Dir(file), index: map[string]int{}}
	switch {
	case name == "pyproject.toml":
		problems = p.pyproject(text)
	case name == "setup.cfg":
		problems = p.setupConfig(text)
	case name == "setup.py":
		if !p.setupScript(text) {
			return nil, nil
		}
	case strings.Contains(name, "requirements") || path.Base(p.dir) == "requirements":
		p.Format = "requirements"
		p.require(developmentFile.MatchString(name), strings.Split(string(text), "\n")...)
	default:
		return nil, nil
	}
	return &p.Manifest, problems
}

var (
	developmentFile = regexp.MustCompile(`dev|test|doc|lint|typing`)
	requirement     = regexp.MustCompile(`^([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#,\\])`)
	separators      = regexp.MustCompile(`[-_.]+`)
)

// normalized is the spelling by which package indexes compare names.
func normalized(name string) string { return separators.ReplaceAllString(strings.ToLower(name), "-") }

// require adds the requirements among the lines, and passes over options, paths and comments.
func (p *project) require(dev bool, lines ...string) {
	for _, line := range lines {
		m := requirement.FindStringSubmatch(strings.TrimSpace(line))
		if m == nil {
			continue
		}
		if name := normalized(m[1]); p.index[name] == 0 {
			p.Requires = append(p.Requires, facts.Requirement{Name: name, Dev: dev})
			p.index[name] = len(p.Requires)
		}
	}
}

func (p *project) add(key string, values ...string) {
	i := slices.IndexFunc(p.Settings, func(s facts.Setting) bool { return s.Key == key })
	if i < 0 {
		i, p.Settings = len(p.Settings), append(p.Settings, facts.Setting{Key: key})
	}
	p.Settings[i].Values = append(p.Settings[i].Values, values...)
}

// folder gives a folder from the repository's root, or "" if it lies outside.
func (p *project) folder(relative string) string {
	if dir := path.Join(p.dir, relative); !path.IsAbs(relative) && fs.ValidPath(dir) {
		return dir
	}
	return ""
}

func (p *project) roots(folders ...string) {
	for _, relative := range folders {
		if dir := p.folder(strings.TrimSpace(relative)); dir != "" {
			p.add(rules.SettingRoots, dir)
		}
	}
}

// packageDir records setuptools' folder of a package, or of all when the name is empty.
func (p *project) packageDir(name, relative string) {
	if name == "" {
		p.roots(relative)
	} else if dir := p.folder(relative); dir != "" {
		p.add(rules.SettingPackages, name, dir)
	}
}

// entryPoints adds lines of the form "name = module:object", or the objects alone.
func (p *project) entryPoints(lines ...string) {
	for _, line := range lines {
		object, _, _ := strings.Cut(line[strings.LastIndexByte(line, '=')+1:], "[")
		if object = strings.TrimSpace(object); object != "" {
			p.add(settingEntryPoints, object)
		}
	}
}

// at follows keys through tables, and gives nil where there is none.
func at(value any, keys ...string) any {
	for _, key := range keys {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

func keysOf(value any) []string {
	table, _ := value.(map[string]any)
	return slices.Sorted(maps.Keys(table))
}

// texts returns all the strings in a value, however deep.
func texts(value any) []string {
	var all []string
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			all = append(all, texts(item)...)
		}
	default:
		for _, key := range keysOf(value) {
			if key != "include-group" {
				all = append(all, texts(at(value, key))...)
			}
		}
	}
	return all
}

func (p *project) pyproject(text []byte) []facts.Problem {
	var doc map[string]any
	if problems := manifests.TOML(text, &doc); problems != nil {
		return problems
	}
	standard, tool := doc["project"], doc["tool"]
	poetry := at(tool, "poetry")
	if names := texts([]any{at(standard, "name"), at(poetry, "name")}); len(names) > 0 {
		p.Name = normalized(names[0])
	}
	p.require(false, texts([]any{at(standard, "dependencies"), at(standard, "optional-dependencies")})...)
	p.poetryDependencies(false, at(poetry, "dependencies"))
	p.poetryDependencies(true, at(poetry, "dev-dependencies"))
	for _, group := range keysOf(at(poetry, "group")) {
		p.poetryDependencies(true, at(poetry, "group", group, "dependencies"))
	}
	p.require(true, texts([]any{doc["dependency-groups"], at(tool, "uv", "dev-dependencies"), at(tool, "pdm", "dev-dependencies")})...)
	p.locate(at(tool, "uv", "sources"))
	p.entryPoints(texts([]any{
		at(standard, "scripts"), at(standard, "gui-scripts"), at(standard, "entry-points"), at(poetry, "scripts"), at(poetry, "plugins"),
	})...)
	p.layout(tool)
	return nil
}

func (p *project) poetryDependencies(dev bool, table any) {
	p.require(dev, slices.DeleteFunc(keysOf(table), func(name string) bool { return name == "python" })...)
	p.locate(table)
}

// locate gives their folders to the requirements that a table has a path for.
func (p *project) locate(table any) {
	for _, name := range keysOf(table) {
		relative, ok := at(table, name, "path").(string)
		if n := p.index[normalized(name)]; ok && n > 0 {
			p.Requires[n-1].Dir = p.folder(relative)
		}
	}
}

// layout reads where the build tools, the test runner and the type checkers look for modules.
func (p *project) layout(tool any) {
	p.roots(texts([]any{
		at(tool, "setuptools", "packages", "find", "where"), at(tool, "pdm", "build", "package-dir"),
		at(tool, "maturin", "python-source"), at(tool, "uv", "build-backend", "module-root"),
		at(tool, "pytest", "ini_options", "pythonpath"), at(tool, "pytest", "pythonpath"),
		at(tool, "pyright", "extraPaths"), at(tool, "mypy", "mypy_path"),
	})...)
	dirs := at(tool, "setuptools", "package-dir")
	for _, name := range keysOf(dirs) {
		if relative, ok := at(dirs, name).(string); ok {
			p.packageDir(name, relative)
		}
	}
	packages, _ := at(tool, "poetry", "packages").([]any)
	for _, entry := range packages {
		p.roots(texts(at(entry, "from"))...)
	}
	for _, folder := range texts(at(tool, "hatch", "build", "targets", "wheel", "packages")) {
		p.roots(path.Dir(path.Clean(folder)))
	}
}
