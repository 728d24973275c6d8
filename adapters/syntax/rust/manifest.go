package rust

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/adapters/syntax/manifests"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/rust"
)

type dependencies struct {
	Normal map[string]any `toml:"dependencies"`
	Dev    map[string]any `toml:"dev-dependencies"`
	Build  map[string]any `toml:"build-dependencies"`
}

type target struct{ Name, Path string }

type cargo struct {
	dependencies
	Package                   struct{ Name string }
	Lib                       target
	Bin, Test, Example, Bench []target
	Target                    map[string]dependencies
}

func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	if path.Base(file) != "Cargo.toml" {
		return nil, nil
	}
	var c cargo
	m := &facts.Manifest{Format: "cargo"}
	if problems := manifests.TOML(text, &c); problems != nil {
		return m, problems
	}
	dir := path.Dir(file)
	m.Name = c.Package.Name
	var roots []string
	for _, t := range slices.Concat(c.Bin, c.Test, c.Example, c.Bench) {
		if t.Path != "" {
			roots = append(roots, path.Join(dir, t.Path))
		}
	}
	library := []string{strings.ReplaceAll(cmp.Or(c.Lib.Name, m.Name), "-", "_"), path.Join(dir, cmp.Or(c.Lib.Path, "src/lib.rs"))}
	m.Settings = []facts.Setting{{Key: rules.Library, Values: library}, {Key: rules.Roots, Values: roots}}
	c.addTo(m, dir)
	for _, platform := range slices.Sorted(maps.Keys(c.Target)) {
		c.Target[platform].addTo(m, dir)
	}
	return m, nil
}

func (d dependencies) addTo(m *facts.Manifest, dir string) {
	for i, table := range []map[string]any{d.Normal, d.Build, d.Dev} {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			r := facts.Requirement{Name: key, Dev: i == 2}
			detail, _ := table[key].(map[string]any)
			if name, ok := detail["package"].(string); ok {
				r.Name, r.Alias = name, key
			}
			if folder, ok := detail["path"].(string); ok {
				r.Dir = path.Join(dir, folder)
			}
			m.Requires = append(m.Requires, r)
		}
	}
}
