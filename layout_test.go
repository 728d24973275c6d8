// Package jarvis holds the one test that is about the whole module: who may import whom.
package jarvis

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "jarvis/"

var (
	// drivingAdapters call the use cases.
	drivingAdapters = []string{"adapters/mcp", "adapters/web"}
	// sharedLeaves may be imported by any adapter, and import no adapter themselves.
	sharedLeaves = []string{"adapters/datadir", "adapters/graphjson", "adapters/programs", "adapters/textfile"}
	// pureLibraries are the parts of the standard library that reach nothing outside the process.
	pureLibraries = []string{
		"bufio", "bytes", "cmp", "container", "context", "crypto/sha256", "encoding", "errors", "fmt", "go/build/constraint",
		"go/token", "hash", "iter", "maps", "math", "path", "reflect", "regexp", "slices", "sort", "strconv", "strings", "sync", "time", "unicode", "unique",
	}
	// impureNames are what those libraries have that does reach outside: streams, the clock and the disk.
	impureNames = []string{
		"fmt.Print", "fmt.Printf", "fmt.Println", "fmt.Scan", "fmt.Scanf", "fmt.Scanln",
		"time.Now", "time.Since", "time.Until", "time.Sleep", "time.After", "time.AfterFunc",
		"time.NewTimer", "time.NewTicker", "time.Tick", "time.LoadLocation",
	}
	// domainLibraries are the small algorithms that domain takes from other modules: they do no I/O.
	domainLibraries = []string{"github.com/agnivade/levenshtein", "github.com/blevesearch/snowballstem", "mvdan.cc/sh/v3/syntax"}
	// appLibraries are the modules that a use case may import: they do no I/O.
	appLibraries = []string{"golang.org/x/sync"}
)

// under reports whether a path is one of the roots, or lies below one.
func under(p string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return p == root || strings.HasPrefix(p, root+"/") })
}

// adapterOf returns the adapter that a package is, or is a subpackage of.
func adapterOf(pkg string) string {
	parts := strings.SplitN(pkg, "/", 3)
	return strings.Join(parts[:min(2, len(parts))], "/")
}

// forTests reports whether a file is never part of a command.
func forTests(file string) bool {
	return strings.HasSuffix(file, "_test.go") || under(file, "adapters/fake", "ports/porttest", "integration")
}

// importFault says why a file may not import a package, or returns "".
func importFault(file, imported string) string {
	if pkg, ours := strings.CutPrefix(imported, module); ours {
		return ownImportFault(file, pkg)
	}
	first, _, _ := strings.Cut(imported, "/")
	standard := !strings.Contains(first, ".") && imported != "C"
	switch {
	case under(imported, "go.uber.org/fx") && !under(file, "cmd"):
		return "fx belongs under cmd"
	case forTests(file):
	case under(file, "domain") && (!under(imported, slices.Concat(pureLibraries, domainLibraries)...) || imported == "path/filepath"):
		return "domain imports only the parts of the standard library that do no I/O, and the libraries named here"
	case under(file, "ports") && !standard:
		return "ports imports no library"
	case under(file, "app") && !standard && !under(imported, appLibraries...):
		return "app reaches libraries through ports"
	}
	return ""
}

func ownImportFault(file, pkg string) string {
	switch {
	case under(pkg, "cmd") && !under(file, "cmd"):
		return "only cmd imports cmd"
	case under(file, "ports/porttest") && !under(pkg, "domain", "ports"):
		return "a contract suite knows only domain and ports"
	case forTests(file):
	case forTests(pkg):
		return "only tests import fakes and contract suites"
	case under(file, "domain") && !under(pkg, "domain"):
		return "domain imports nothing else of ours"
	case under(file, "ports") && !under(pkg, "domain"):
		return "ports imports only domain"
	case under(file, "app") && !under(pkg, "domain", "ports", "app"):
		return "app imports only domain and ports"
	case !under(file, "adapters"):
	case under(pkg, "app") && !under(file, drivingAdapters...) && !under(file, sharedLeaves...):
		return "only driving adapters import app"
	case under(pkg, "adapters") && adapterOf(pkg) != adapterOf(file) && (!under(pkg, sharedLeaves...) || under(file, sharedLeaves...)):
		return "adapters do not import each other"
	}
	return ""
}

// purityFaults finds what domain may not hold, beyond its imports.
func purityFaults(syntax *ast.File) (faults []string) {
	for node := range ast.Preorder(syntax) {
		switch node := node.(type) {
		case *ast.Field:
			if node.Tag != nil {
				faults = append(faults, "domain has no struct tags")
			}
		case *ast.SelectorExpr:
			if name := fmt.Sprint(node.X, ".", node.Sel); slices.Contains(impureNames, name) {
				faults = append(faults, "domain does no I/O, and "+name+" does")
			}
		}
	}
	return faults
}

func fileFaults(file string, syntax *ast.File) (faults []string) {
	if !forTests(file) && !under(file, "domain", "ports", "app", "adapters", "cmd") {
		faults = append(faults, "code belongs in domain, ports, app, adapters or cmd")
	}
	for _, spec := range syntax.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
		if fault := importFault(file, imported); fault != "" {
			faults = append(faults, fault+", not "+imported)
		}
	}
	if under(file, "domain") && !forTests(file) {
		faults = append(faults, purityFaults(syntax)...)
	}
	return faults
}

// layoutFaults reads every Go file of a tree, whatever its build constraints.
func layoutFaults(t *testing.T, tree fs.FS) (faults, files []string) {
	require.NoError(t, fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if name := entry.Name(); entry.IsDir() && file != "." && (name == "testdata" || name == "node_modules" || name[0] == '.') {
			return fs.SkipDir
		}
		if entry.IsDir() || path.Ext(file) != ".go" {
			return nil
		}
		source, err := fs.ReadFile(tree, file)
		require.NoError(t, err)
		syntax, err := parser.ParseFile(token.NewFileSet(), file, source, parser.SkipObjectResolution)
		require.NoError(t, err)
		files = append(files, file)
		for _, fault := range fileFaults(file, syntax) {
			faults = append(faults, file+": "+fault)
		}
		return nil
	}))
	return faults, files
}

func TestLayout(t *testing.T) {
	faults, files := layoutFaults(t, os.DirFS("."))
	assert.Empty(t, faults)
	assert.Contains(t, files, "domain/doc.go")
}

func TestLayoutCatchesEachFault(t *testing.T) {
	defer func(listed []string) { sharedLeaves = listed }(sharedLeaves)
	sharedLeaves = []string{"adapters/render"}
	for _, c := range []struct{ file, code, fault string }{
		{"domain/a.go", `import "os"`, "no I/O"},
		{"domain/rank/a.go", `import "path/filepath"`, "no I/O"},
		{"domain/a.go", `import "github.com/cespare/xxhash/v2"`, "standard library"},
		{"domain/a.go", `import "jarvis/ports"`, "nothing else of ours"},
		{"domain/a.go", "type T struct{ A int `json:\"a\"` }", "struct tags"},
		{"domain/a.go", `import "time"; var now = time.Now`, "time.Now"},
		{"ports/a.go", `import "jarvis/app/index"`, "only domain"},
		{"ports/a.go", `import "github.com/sourcegraph/zoekt"`, "no library"},
		{"ports/porttest/a.go", `import "jarvis/adapters/sqlite"`, "contract suite"},
		{"app/index/a.go", `import "jarvis/adapters/sqlite"`, "only domain and ports"},
		{"app/index/a.go", `import "modernc.org/sqlite"`, "through ports"},
		{"app/index/a_test.go", `import "jarvis/cmd/internal/cli"`, "only cmd"},
		{"adapters/sqlite/store.go", `import "go.uber.org/fx"`, "fx belongs"},
		{"adapters/mcp/a.go", `import "go.uber.org/fx"`, "fx belongs"},
		{"adapters/mcp/a.go", `import "jarvis/adapters/sqlite/packed"`, "each other"},
		{"adapters/render/a.go", `import "jarvis/adapters/mcp"`, "each other"},
		{"adapters/zoekt/a.go", `import "jarvis/app/search"`, "only driving"},
		{"cmd/jarvis/a.go", `import "jarvis/adapters/fake"`, "only tests"},
		{"util/a.go", ``, "code belongs"},

		{"adapters/mcp/server.go", `import ("jarvis/app/search"; "jarvis/adapters/render")`, ""},
		{"adapters/syntax/a.go", `import "jarvis/adapters/syntax/golang"`, ""},
		{"adapters/fake/a.go", `import ("jarvis/app/index"; "jarvis/adapters/mcp")`, ""},
		{"domain/resolve/a_test.go", `import ("os"; "jarvis/adapters/fake"; "jarvis/adapters/syntax")`, ""},
	} {
		faults, _ := layoutFaults(t, fstest.MapFS{c.file: {Data: []byte("package p\n" + c.code)}})
		if c.fault == "" {
			assert.Empty(t, faults)
		} else if assert.Len(t, faults, 1, "%s: %s", c.file, c.code) {
			assert.Contains(t, faults[0], c.fault)
		}
	}
}
