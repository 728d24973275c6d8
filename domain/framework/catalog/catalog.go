// Package catalog holds the rows of the frameworks that need no configuration. Each has a test archive in testdata.
package catalog

import (
	"slices"

	"jarvis/domain/framework"
)

// The rows are written with these names.
type (
	group  = framework.Framework
	row    = framework.Row
	fields = map[string]string
)

const (
	route       = framework.Route
	event       = framework.Event
	job         = framework.Job
	template    = framework.Template
	variable    = framework.Variable
	setting     = framework.Setting
	translation = framework.Translation
)

// All returns the frameworks.
func All() []framework.Framework {
	return slices.Concat(
		templates(),
		python(),
		django(),
		jvm(),
		dotnet(),
		php(),
		ruby(),
		javascript(),
		golang(),
		rust(),
	)
}
