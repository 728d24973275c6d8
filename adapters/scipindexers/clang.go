package scipindexers

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

const clangDatabaseName = "compile_commands.json"

var scipClang = indexer{
	name:      "scip-clang",
	source:    source{manual: "install a release from github.com/sourcegraph/scip-clang on PATH"},
	builds:    "the compilers that " + clangDatabaseName + " names",
	languages: []string{"c", "cpp"},
	language:  byExtension(map[string]string{"c": ".c .h", "cpp": ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++"}),
	project:   manifests(),
	applies:   func(root string) bool { return clangDatabase(root) != "" },
	prepare:   prepareClang,
}

// clangDatabase finds the compilation database, which git usually ignores, at the root or in a build folder.
func clangDatabase(root string) string {
	for _, dir := range []string{".", "build", "*build*", "out", "build/*", "out/*", "out/build/*"} {
		if found, _ := fs.Glob(os.DirFS(root), path.Join(dir, clangDatabaseName)); len(found) > 0 {
			return filepath.Join(root, found[0])
		}
	}
	return ""
}

// prepareClang runs at the root, from which scip-clang counts the paths of its documents.
func prepareClang(w workArea) (*invocation, error) {
	database := clangDatabase(w.root)
	if database == "" {
		return nil, errors.New("there is no " + clangDatabaseName)
	}
	return &invocation{dir: w.root, base: ".", args: []string{
		"--compdb-path=" + database, "--index-output-path=" + w.output, "--no-progress-report",
		"--temporary-output-dir=" + filepath.Join(w.scratch, "parts"), "--supplementary-output-dir=" + filepath.Join(w.scratch, "logs"),
	}}, nil
}
