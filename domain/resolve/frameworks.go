package resolve

import (
	"encoding/json"
	"maps"
	"slices"

	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// OwnFrameworksFamily is the family of the manifest that holds a team's own frameworks.
// Every linked file asks about it, so an edit to the rows links all again.
const OwnFrameworksFamily = "jarvis"

// OwnFrameworks returns the manifest that stands for a team's own frameworks.
func OwnFrameworks(frameworks []framework.Framework) *facts.Manifest {
	text, _ := json.Marshal(frameworks) // they hold only strings and booleans
	return &facts.Manifest{Format: OwnFrameworksFamily, Settings: []facts.Setting{{Key: framework.ConfigKey, Values: []string{string(text)}}}}
}

// readFrameworks returns the rows that hold for a family: the team's own, and the catalog's.
func (r *Resolver) readFrameworks(rules *Rules) (*framework.Table, error) {
	var table *framework.Table
	if rules.Frameworks != nil {
		table = rules.Frameworks()
	}
	config, err := r.world.Outline(framework.ConfigFile)
	if err != nil || config == nil || config.Manifest == nil {
		return table, err
	}
	var own []framework.Framework
	for _, text := range config.Manifest.Get(framework.ConfigKey) {
		if err := json.Unmarshal([]byte(text), &own); err != nil {
			return table, err
		}
	}
	return table.With(rules.Family, own)
}

// Frameworks returns the rows that hold in the repository for a family, or nil.
func (r *Resolver) Frameworks(family string) (*framework.Table, error) {
	if f := r.families[family]; f != nil {
		return f.frameworks()
	}
	return nil, nil //nolint:nilnil // a file of no language has no rows
}

// frameworks is Resolver.Frameworks for the file at hand.
func (s *Session) frameworks() *framework.Table {
	s.ask(ManifestKey(OwnFrameworksFamily))
	table, err := s.resolver.Frameworks(s.home.Family)
	s.fail(err)
	return table
}

// Families returns the names of the families of languages, sorted.
func (r *Resolver) Families() []string { return slices.Sorted(maps.Keys(r.families)) }

// HasRows reports whether a framework's row names a library's symbol, which is then known to exist.
func (s *Session) HasRows(name string) bool {
	s.ask(ManifestKey(OwnFrameworksFamily))
	table, err := s.resolver.Frameworks(s.rules.Family)
	s.fail(err)
	return table != nil && table.Names(name)
}
