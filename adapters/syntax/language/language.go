// Package language is what a language's package gives to the syntax adapter,
// and the text handling that the extractors share.
package language

import (
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Family is a group of languages that one set of rules resolves.
type Family struct {
	Rules     resolve.Rules
	Languages []Language
	// Manifest reads a build or package file. It returns nil, and quickly, for
	// any other file. A file that is also source gets both kinds of facts.
	Manifest func(path string, text []byte) (*facts.Manifest, []facts.Problem)
	// Prelude is a txtar archive of stubs for the parts of the standard library
	// through which the repository's own types travel: containers, futures,
	// wrappers. Each file is named for its module, plus an extension of the
	// family. A name that starts with "_" adds no qualifier to its symbols, and
	// calls of the global functions of the module "_" itself are not recorded.
	Prelude string
}

// Language is one kind of source file.
type Language struct {
	Name       string   // "typescript"
	Extensions []string // in lower case, with the dot
	// Interpreters are the programs, less any version number, that a first line of "#!" may name.
	Interpreters []string
	// Claims tells the language's files from others with the same extension. It is nil where there are none.
	Claims func(text []byte) bool
	// Extract walks a file into b, whose header already has the path, the
	// language, the family and a qualifier made of the path.
	Extract func(b *facts.Builder, text []byte)
}

// ParamTypes returns the types of some parameters.
func ParamTypes(params []facts.Param) []facts.ExprID {
	types := make([]facts.ExprID, len(params))
	for i, p := range params {
		types[i] = p.Type
	}
	return types
}
