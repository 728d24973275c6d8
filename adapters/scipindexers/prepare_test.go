package scipindexers

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
)

func prepared(t *testing.T, ix *indexer, root string, job domain.CompilerJob) (workArea, *invocation) {
	w := workArea{job: job, root: root, scratch: t.TempDir(), output: "out"}
	call, err := ix.prepare(w)
	require.NoError(t, err)
	return w, call
}

func readJSON(t *testing.T, file string, into any) {
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, into))
}

func TestGoStaysOfflineAndWritesNoSums(t *testing.T) {
	t.Setenv("GOFLAGS", "-mod=mod -tags=extra -toolexec=./tool")
	root := tree(t, "go.work", "go 1.22\nuse ./a\nuse ./b\nreplace x.example/y => ./fork\n", "go.work.sum", "sums\n")

	w, call := prepared(t, &scipGo, root, domain.CompilerJob{Project: "a"})
	work := filepath.Join(w.scratch, "go.work")
	assert.Subset(t, call.env, []string{"GOFLAGS=-buildvcs=false -tags=extra", "GOPROXY=off", "GONOPROXY=none", "GOTOOLCHAIN=local", "GOWORK=" + work})
	text, err := os.ReadFile(work)
	require.NoError(t, err)
	for _, dir := range []string{"a", "b", "fork"} {
		assert.Contains(t, string(text), filepath.Join(root, dir))
	}
	assert.NotContains(t, string(text), "./")
	assert.FileExists(t, work+".sum")

	_, call = prepared(t, &scipGo, root, domain.CompilerJob{Project: "outsider"})
	assert.Contains(t, call.env, "GOWORK=off")
}

func TestPythonIndexesACopyWithItsSourceRoots(t *testing.T) {
	root := tree(t, "src/inv/calc.py", "def total(): ...\n", "tests/t.py", "", ".python-version", "3.1", ".venv/lib/python3.12/site-packages/x.py", "")
	allSources := []string{
		"gone.py", "lib/old/__init__.py", "lib/old/deep/er/__init__.py", "other/pyproject.toml",
		"src/inv/calc.py", "src/ns/pkg/__init__.py", "tests/t.py",
	}
	_, call := prepared(t, &scipPython, root, domain.CompilerJob{Project: ".", Files: []string{"src/inv/calc.py", "tests/t.py"}, AllSources: allSources})

	var config struct{ Include, ExtraPaths []string }
	readJSON(t, filepath.Join(call.dir, "scip-pyrightconfig.json"), &config)
	assert.Equal(t, []string{"src/inv/calc.py", "tests/t.py"}, config.Include)
	assert.Equal(t, []string{".", "src", "lib", "other", "other/src", filepath.Join(root, ".venv/lib/python3.12/site-packages")}, config.ExtraPaths)
	assert.FileExists(t, filepath.Join(call.dir, "src/inv/calc.py"))
	assert.NoFileExists(t, filepath.Join(call.dir, ".python-version"))
	assert.Subset(t, call.args, []string{"--project-name", "--project-version", "--environment"})
}

func TestTypeScriptKeepsTheOptionsThatGiveNamesTheirMeaning(t *testing.T) {
	root := tree(t,
		"base.json", "\ufeff"+`{"extends": "./web/tsconfig.app.json", "compilerOptions": {"paths": {"#u/*": ["util/*", "${configDir}/own/*"],}, "strict": true}} // a cycle`,
		"web/tsconfig.json", `{"files": [], "references": [{"path": "./tsconfig.app.json"}, {"path": "../elsewhere"}]}`,
		"web/tsconfig.app.json", `{"extends": ["@not/installed", "../base"], "compilerOptions": {"incremental": true, "tooNew": 1}}`,
	)
	w, _ := prepared(t, &scipTypeScript, root, domain.CompilerJob{Project: "web", Files: []string{"web/a.js", "web/b.ts"}})

	var config struct {
		Files           []string
		CompilerOptions map[string]any
	}
	readJSON(t, filepath.Join(w.scratch, "tsconfig.json"), &config)
	assert.Equal(t, []string{root + "/web/a.js", root + "/web/b.ts"}, config.Files)
	assert.Subset(t, config.CompilerOptions, map[string]any{
		"allowJs": true, "strict": true, "paths": map[string]any{"#u/*": []any{root + "/util/*", root + "/web/own/*"}},
	})
	assert.Contains(t, config.CompilerOptions["typeRoots"], root+"/node_modules/@types")
	for _, name := range []string{"incremental", "tooNew", pathsBase} {
		assert.NotContains(t, config.CompilerOptions, name)
	}
}

func TestTypeScriptSymbolsLoseTheCheckoutsPath(t *testing.T) {
	rename := withoutRoot("/home/me/my app.v2")
	assert.Equal(t, "scip-typescript npm . . src/`a.ts`/f().", rename("scip-typescript npm . . home/me/`my app.v2`/src/`a.ts`/f()."))
	assert.Equal(t, "scip-typescript npm ui 1.0 home/me/", rename("scip-typescript npm ui 1.0 home/me/"))
}

func TestAManifestIsReadInsideTheCheckoutAndWithinABound(t *testing.T) {
	const config = `{"compilerOptions": {"strict": true}}`
	outside := tree(t, "tsconfig.json", config, "go.work", "go 1.22\nuse .\n")
	checkout := tree(t, ".git/HEAD", "", "base.json", config, "huge.json", "", "web/a.ts", "")
	require.NoError(t, os.Truncate(filepath.Join(checkout, "huge.json"), manifestLimit+1))
	root := filepath.Join(checkout, "web")
	for name, target := range map[string]string{"in.json": "../base.json", "huge.json": "../huge.json", "out": outside, "go.work": "out/go.work"} {
		require.NoError(t, os.Symlink(target, filepath.Join(root, name)))
	}
	assert.NotNil(t, readTSConfig(root, filepath.Join(root, "in.json")))
	assert.Nil(t, readTSConfig(root, filepath.Join(root, "out", "tsconfig.json")))
	_, err := readManifest(root, filepath.Join(root, "huge.json"))
	assert.ErrorContains(t, err, "8 MiB")
	_, call := prepared(t, &scipGo, root, domain.CompilerJob{Project: "."})
	assert.Contains(t, call.env, "GOWORK=off")
}
