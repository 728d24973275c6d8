package syntax

import (
	"encoding/json"
	"slices"

	"jarvis/adapters/textfile"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/framework/catalog"
	"jarvis/domain/resolve"
)

func frameworksOf(family string) *framework.Table {
	tables, err := framework.Compile(slices.DeleteFunc(catalog.All(), func(f framework.Framework) bool { return f.Family != family }))
	if err != nil {
		panic(err) // the catalog's test compiles the same rows
	}
	return tables[family]
}

// ownFrameworks reads a team's own rows as a manifest. It gives nil for a configuration
// that has none, and for a bad one, which the workspace refuses with the reason.
func ownFrameworks(text []byte) *facts.Manifest {
	var config struct{ Frameworks json.RawMessage }
	if textfile.Settings(text, &config) != nil || config.Frameworks == nil {
		return nil
	}
	frameworks, err := framework.Parse(config.Frameworks, convention.Families())
	if err != nil {
		return nil
	}
	return resolve.OwnFrameworks(frameworks)
}
