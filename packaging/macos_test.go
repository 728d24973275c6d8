// Package packaging holds what scripts/release runs, and the tests of what it builds.
package packaging

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// importsOf gives a package its imports, which have been checked before it.
type importsOf packages.Package

func (p *importsOf) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return p.Imports[path].Types, nil
}

// It checks the source itself, since to compile every library for macOS would take minutes.
func TestTheCommandsTypeCheckForMacOS(t *testing.T) {
	commands, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Env:  append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=1"),
	}, "jarvis/cmd/...")
	require.NoError(t, err)
	require.NotEmpty(t, commands)
	positions := token.NewFileSet()
	for p := range packages.Postorder(commands) {
		require.Empty(t, p.Errors)
		var files []*ast.File
		for _, name := range p.GoFiles {
			file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			files = append(files, file)
		}
		ours, callsC := p.Module != nil && p.Module.Main, importsC(files)
		config := types.Config{Importer: (*importsOf)(p), FakeImportC: true, IgnoreFuncBodies: !ours || callsC, Error: func(err error) {
			if ours && !callsC {
				assert.NoError(t, err)
			}
		}}
		p.Types, _ = config.Check(p.PkgPath, positions, files, nil) // Error has had every error
	}
}

func importsC(files []*ast.File) bool {
	for _, file := range files {
		for _, spec := range file.Imports {
			if spec.Path.Value == `"C"` {
				return true
			}
		}
	}
	return false
}
