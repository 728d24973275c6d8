package php

import (
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/adapters/syntax/manifests"
	"jarvis/domain/facts"
)

func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	if path.Base(file) != "composer.json" {
		return nil, nil
	}
	root, problems := manifests.ReadJSON(text)
	m := &facts.Manifest{Format: "composer", Name: root.Get("name").Text()}
	for _, section := range [...]string{"require", "require-dev"} {
		for _, name := range slices.Sorted(maps.Keys(maps.Collect(root.Get(section).Entries))) {
			if strings.Contains(name, "/") { // not PHP itself, or one of its extensions
				m.Requires = append(m.Requires, facts.Requirement{Name: name, Dev: section == "require-dev"})
			}
		}
	}
	if kind := root.Get("type").Text(); kind != "" {
		m.Settings = []facts.Setting{{Key: "type", Values: []string{kind}}}
	}
	return m, problems
}
