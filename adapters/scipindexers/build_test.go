package scipindexers

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports"
	"jarvis/ports/porttest"
)

// checking writes a stand-in that fails unless its arguments match a shell pattern. It
// then runs a command, and writes an index of one file to where the output flag says.
func checking(t *testing.T, name, pattern, command, document string) *Indexers {
	documents := porttest.CompiledDocuments()
	documents[0].Path = document
	data := tree(t, "made.scip", string(encode(documents)))
	script(t, filepath.Join(data, "bin", name), fmt.Sprintf(`[ "$1" = --version ] && exit
case "$*" in %s) ;; *) echo "error: wrong arguments: $*"; exit 2;; esac
%s || exit
for word; do
	case $last/$word in --output/*) out=$word;; */--index-output-path=*) out=${word#*=};; esac
	last=$word
done
cp "%s" "$out"`, strings.ReplaceAll(pattern, " ", `\ `), command, filepath.Join(data, "made.scip")))
	return New(data)
}

func script(t *testing.T, file, body string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
	require.NoError(t, os.WriteFile(file, []byte("#!/bin/sh\n"+body+"\n"), 0o700))
}

// empty writes files with no text.
func empty(t *testing.T, paths ...string) string {
	var files []string
	for _, p := range paths {
		files = append(files, p, "")
	}
	return tree(t, files...)
}

func TestIndexersThatBuildAreCalledAsTheyExpect(t *testing.T) {
	for name, c := range map[string]struct {
		indexer, files, scheme string // the first file is the source
		project, arguments     string
		check                  string // run in the indexer's working directory
	}{
		"Maven": {
			indexer: "scip-java", files: "jvm/core/src/A.java jvm/core/pom.xml jvm/pom.xml", project: "jvm",
			arguments: "index --build-tool maven --targetroot /* --output /* -- --batch-mode * test-compile", check: "test -f core/pom.xml",
		},
		"Gradle": {
			indexer: "scip-java", files: "app/A.kt app/build.gradle.kts settings.gradle.kts", project: ".",
			arguments: "index --build-tool gradle * -- -Dorg.gradle.parallel=false * scipCompileAll", check: "test -f settings.gradle.kts",
		},
		"Cargo": {
			indexer: "rust-analyzer", files: "rs/core/src/lib.rs rs/Cargo.toml rs/core/Cargo.toml", project: "rs",
			arguments: "scip /*/rs --output /*", check: `test -n "$CARGO_TARGET_DIR"`,
		},
		"SwiftPM": {
			indexer: "scip-swift", files: "Sources/A.swift App.xcodeproj/project.pbxproj Package.swift", project: ".",
			arguments: "index /* --cache-dir /* --output /* --build-tool swiftpm", check: "test -f Package.swift",
		},
		"Xcode": {
			indexer: "scip-swift", files: "ios/A.swift ios/App.xcodeproj/project.pbxproj ios/App.xcodeproj/project.xcworkspace/contents.xcworkspacedata",
			project: "ios", arguments: "index /*/ios * --build-tool xcodebuild", check: "test -d App.xcodeproj",
		},
		"Xcode with a scheme": {
			indexer: "scip-swift", files: "A.swift App.xcodeproj/project.pbxproj Package.swift", scheme: "My App", project: ".",
			arguments: "index * --build-tool xcodebuild --scheme=My App", check: "true",
		},
		"a compilation database": {
			indexer: "scip-clang", files: "src/a.cc cmake-build-debug/compile_commands.json", project: ".",
			arguments: "--compdb-path=/*/cmake-build-debug/compile_commands.json --index-output-path=/* --supplementary-output-dir=/*", check: "test -f src/a.cc",
		},
	} {
		t.Run(name, func(t *testing.T) {
			paths := strings.Fields(c.files)
			x, root := checking(t, c.indexer, c.arguments, c.check, strings.TrimPrefix(paths[0], c.project+"/")), empty(t, paths...)
			plan := x.Plan(t.Context(), root, listing(paths...), nil)
			require.Len(t, plan.Jobs, 1)
			job := plan.Jobs[0]
			assert.Equal(t, c.project, job.Project)
			assert.NotEmpty(t, job.Builds)

			job.Scheme = c.scheme
			index, err := runJob(x, root, job, ports.CompilerOptions{})
			require.NoError(t, err)
			require.Empty(t, index.Problem)
			assert.Equal(t, paths[0], index.Documents[0].Path)
		})
	}
}

func TestWithoutACompilationDatabaseClangIsNotEvenMissed(t *testing.T) {
	assert.Zero(t, New(dataDir(t, porttest.Absent)).Plan(t.Context(), empty(t, "a.c"), listing("a.c"), nil))
}

func TestABuildWorksOnAShadowOfTheCheckout(t *testing.T) {
	root := tree(t, "pom.xml", "", "src/A.java", "class A {}", "target/keep.txt", "", "res/x.txt", "", ".git/HEAD", "", ".git/hooks/mine", "")
	x := checking(t, "scip-java", "*", `test -f res/x.txt -a -f .git/HEAD -a ! -e target -a ! -e .git/hooks &&
	mkdir target .git/hooks && touch .git/hooks/theirs && echo formatted > src/A.java &&
	echo "[ERROR] $PWD/src/A.java:[1,7] error: cannot find symbol" && false`, "src/A.java")
	job := domain.CompilerJob{Indexer: "scip-java", Project: ".", Files: []string{"src/A.java"}, AllSources: []string{"pom.xml", "src/A.java"}}

	index, err := runJob(x, root, job, ports.CompilerOptions{})
	require.NoError(t, err)
	assert.Equal(t, "scip-java failed (exit status 1): [ERROR] src/A.java:[1,7] error: cannot find symbol", index.Problem)
	assert.FileExists(t, filepath.Join(root, "target/keep.txt"))
	assert.FileExists(t, filepath.Join(root, "res/x.txt"))
	assert.NoFileExists(t, filepath.Join(root, ".git/hooks/theirs"))
	text, err := os.ReadFile(filepath.Join(root, "src/A.java"))
	require.NoError(t, err)
	assert.Equal(t, "class A {}", string(text))
}
