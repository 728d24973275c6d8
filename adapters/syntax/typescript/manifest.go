package typescript

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/adapters/syntax/manifests"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// maxConfig is the size of the largest JSON file that may be a configuration.
const maxConfig = 1 << 20

func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	name := path.Base(file)
	if tool := bundlerOf(name); tool != "" && len(text) <= maxConfig {
		return aliases(file, tool, text), nil
	}
	if path.Ext(name) != ".json" && path.Ext(name) != ".jsonc" || len(text) > maxConfig {
		return nil, nil
	}
	if name == "package.json" {
		root, problems := manifests.ReadJSON(text)
		return packageJSON(path.Dir(file), root), problems
	}
	// Any file can be extended, so one of another name is known by its content.
	usual := strings.HasPrefix(name, "tsconfig") || strings.HasPrefix(name, "jsconfig")
	if !usual && !bytes.Contains(text, []byte(`"compilerOptions"`)) && !bytes.Contains(text, []byte(`"extends"`)) {
		return nil, nil
	}
	root, problems := manifests.ReadJSON(text)
	if !usual && !root.Get("compilerOptions").OK() && !strings.HasSuffix(root.Get("extends").Text(), ".json") {
		return nil, nil
	}
	return tsconfig(root), problems
}

func set(m *facts.Manifest, key string, v manifests.JSON) {
	if v.OK() {
		m.Settings = append(m.Settings, facts.Setting{Key: key, Values: v.Leaves()})
	}
}

func packageJSON(dir string, root manifests.JSON) *facts.Manifest {
	m := &facts.Manifest{Format: rules.PackageFormat, Name: root.Get("name").Text()}
	required := map[string]facts.Requirement{}
	for _, section := range []string{"devDependencies", "peerDependencies", "optionalDependencies", "dependencies"} {
		for name, version := range root.Get(section).Entries {
			required[name] = requirement(dir, name, version.Text(), section == "devDependencies")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(required)) {
		m.Requires = append(m.Requires, required[name])
	}
	for _, key := range slices.Concat(rules.EntryKeys, []string{"bin", "workspaces", "scripts"}) {
		set(m, key, root.Get(key))
	}
	conditions := root.Get("exports").OK()
	for subpath, target := range root.Get("exports").Entries {
		if strings.HasPrefix(subpath, ".") {
			conditions = false
			set(m, rules.ExportsKey+subpath, target)
		}
	}
	if conditions {
		set(m, rules.ExportsKey+".", root.Get("exports"))
	}
	for name, target := range root.Get("imports").Entries {
		set(m, rules.ImportsKey+name, target)
	}
	return m
}

func requirement(dir, name, version string, dev bool) facts.Requirement {
	r := facts.Requirement{Name: name, Dev: dev}
	switch protocol, rest, _ := strings.Cut(version, ":"); protocol {
	case "file", "link", "portal":
		if folder := path.Join(dir, rest); fs.ValidPath(folder) && !path.IsAbs(rest) {
			r.Dir = folder
		}
	case "npm", "workspace":
		if at := strings.LastIndexByte(rest, '@'); at > 0 {
			r.Name, r.Alias = rest[:at], name
		}
	}
	return r
}

func tsconfig(root manifests.JSON) *facts.Manifest {
	m := &facts.Manifest{Format: rules.ConfigFormat}
	for _, key := range []string{"extends", "references", "include", "files"} {
		set(m, key, root.Get(key))
	}
	options := root.Get("compilerOptions")
	for _, key := range []string{"baseUrl", "rootDir", "rootDirs", "outDir", "declarationDir", "paths"} {
		set(m, key, options.Get(key))
	}
	for pattern, targets := range options.Get("paths").Entries {
		set(m, rules.PathsKey+pattern, targets)
	}
	return m
}
