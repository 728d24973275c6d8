package scipindexers

import (
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports"
	"jarvis/ports/porttest"
)

var goJob = domain.CompilerJob{Indexer: "scip-go", Project: ".", Files: []string{"cart.go"}}

func runJob(x *Indexers, root string, job domain.CompilerJob, options ports.CompilerOptions) (*domain.CompilerIndex, error) {
	return x.Run(context.Background(), root, job, options)
}

func listing(paths ...string) []domain.File {
	languages := map[string]string{".go": "go", ".py": "python", ".ts": "typescript", ".js": "javascript"}
	var files []domain.File
	for _, p := range paths {
		files = append(files, domain.File{Entry: domain.Entry{Path: p}, Language: languages[path.Ext(p)]})
	}
	return files
}

func TestContract(t *testing.T) {
	porttest.Compilers(t, func(t *testing.T, behaviour porttest.Behaviour) porttest.CompilersSetup {
		files := tree(t, "good.scip", string(encode(porttest.CompiledDocuments())), "bad.scip", "<html>")
		return porttest.CompilersSetup{
			Compilers: New(dataDir(t, behaviour)), Root: tree(t),
			File: filepath.Join(files, "good.scip"), Damaged: filepath.Join(files, "bad.scip"),
		}
	})
}

func TestEachFileGoesToTheNearestProject(t *testing.T) {
	files := listing(
		"api/go.mod", "api/main.go", "api/plugin/go.mod", "api/plugin/p.go", "api/testdata/x/go.mod", "api/testdata/x/x.go",
		"build.js", "lib/pyproject.toml", "lib/src/a.py", "loose.go", "tool.py", "web/a.js", "web/b.ts", "web/tsconfig.json",
	)
	planned := map[string][]string{}
	for _, ix := range table {
		for _, job := range ix.jobs(files, nil) {
			planned[job.Indexer+" "+job.Project] = job.Files
		}
	}
	assert.Equal(t, map[string][]string{
		"scip-go api":         {"api/main.go"},
		"scip-go api/plugin":  {"api/plugin/p.go"},
		"scip-python .":       {"tool.py"},
		"scip-python lib":     {"lib/src/a.py"},
		"scip-typescript .":   {"build.js"},
		"scip-typescript web": {"web/a.js", "web/b.ts"},
	}, planned)
}

func TestAFailureNamesItsCause(t *testing.T) {
	for behaviour, want := range map[porttest.Behaviour]string{
		porttest.Crashes: "scip-go failed (exit status 2): panic: the stand-in fell over",
		porttest.Silent:  "the index that scip-go wrote holds no documents",
		writesNone:       "scip-go ended without writing an index",
		writesJunk:       "is damaged or is no SCIP index (it ends in the middle of a record)",
		broken:           "does not run (exit status 1): error: no toolchain provides this program",
		neverEnough:      "scip-go ran out of memory",
	} {
		t.Run(string(behaviour), func(t *testing.T) {
			index, err := runJob(New(dataDir(t, behaviour)), tree(t), goJob, ports.CompilerOptions{})
			require.NoError(t, err)
			assert.Contains(t, index.Problem, want)
			assert.NotEmpty(t, index.Recovery)
		})
	}
}

func TestDocumentsOfOtherFilesAreDropped(t *testing.T) {
	job := goJob
	job.Files = []string{"other.go"}
	index, err := runJob(New(dataDir(t, porttest.Works)), tree(t), job, ports.CompilerOptions{})
	require.NoError(t, err)
	assert.Equal(t, "scip-go indexed none of the project's files", index.Problem)
}

func TestTypeScriptIsTriedAgainWithoutCaches(t *testing.T) {
	job := goJob
	job.Indexer = "scip-typescript"
	index, err := runJob(New(dataDir(t, needsLean)), tree(t), job, ports.CompilerOptions{})
	require.NoError(t, err)
	assert.Empty(t, index.Problem)
	assert.Len(t, index.Documents, 1)
}

func TestAnIndexerHasNoneOfOurStreamsAndLeavesNothing(t *testing.T) {
	x, root, temp := New(dataDir(t, chatters)), tree(t), t.TempDir()
	t.Setenv("TMPDIR", temp)
	stdin, neverClosed, err := os.Pipe()
	require.NoError(t, err)
	defer neverClosed.Close()
	stdout, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	require.NoError(t, err)
	defer stdout.Close()

	realIn, realOut := os.Stdin, os.Stdout
	os.Stdin, os.Stdout = stdin, stdout
	index, err := runJob(x, root, goJob, ports.CompilerOptions{})
	os.Stdin, os.Stdout = realIn, realOut

	require.NoError(t, err)
	assert.Empty(t, index.Problem)
	printed, err := os.ReadFile(stdout.Name())
	require.NoError(t, err)
	assert.Empty(t, printed)
	for _, dir := range []string{root, temp} {
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}

func TestAProgramInTheRepositoryIsNeverRun(t *testing.T) {
	x, root, elsewhere := New(dataDir(t, porttest.Absent)), tree(t), tree(t)
	install(t, filepath.Join(root, "node_modules/.bin"), "scip-go")
	t.Chdir(root)
	t.Setenv("PATH", filepath.Join(root, "node_modules/.bin")+":node_modules/.bin:"+elsewhere)
	files := listing("cart.go", "go.mod")

	assert.Empty(t, x.Plan(t.Context(), root, files, nil).Jobs)
	assert.Contains(t, environment(root), "PATH="+elsewhere)

	install(t, elsewhere, "scip-go")
	assert.Len(t, x.Plan(t.Context(), root, files, nil).Jobs, 1)
}

func TestAStubIsPassedOverForAProgramThatWorks(t *testing.T) {
	data, onPath := dataDir(t, porttest.Absent), tree(t)
	require.NoError(t, os.Mkdir(filepath.Join(data, "bin"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(data, "bin/scip-go"), []byte("#!/no/such/interpreter\n"), 0o700))
	install(t, onPath, "scip-go")
	t.Setenv("PATH", onPath)
	index, err := runJob(New(data), tree(t), goJob, ports.CompilerOptions{})
	require.NoError(t, err)
	assert.Empty(t, index.Problem)
}

// outlives starts a job, waits until the indexer's own child runs, calls end,
// and reports whether that child lived on.
func outlives(t *testing.T, start, end func()) bool {
	name := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(name, 0o600))
	t.Setenv(pipeVariable, name)
	start()
	pipe, err := os.Open(name)
	require.NoError(t, err)
	defer pipe.Close()
	_, err = pipe.Read(make([]byte, 1))
	require.NoError(t, err)
	end()
	said, err := io.ReadAll(pipe)
	require.NoError(t, err)
	return len(said) > 0
}

func TestChildrenEndWithTheJob(t *testing.T) {
	for behaviour, want := range map[porttest.Behaviour]error{forks: context.Canceled, abandons: nil} {
		t.Run(string(behaviour), func(t *testing.T) {
			x, root := New(dataDir(t, behaviour)), tree(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended := make(chan error)
			assert.False(t, outlives(t, func() {
				go func() {
					_, err := x.Run(ctx, root, goJob, ports.CompilerOptions{})
					ended <- err
				}()
			}, func() {
				if behaviour == forks {
					cancel()
				}
				assert.Equal(t, want, <-ended)
			}))
		})
	}
}

func TestChildrenEndWhenWeAreKilled(t *testing.T) {
	parent := self("jarvis", dataDir(t, forks), tree(t))
	assert.False(t, outlives(t, func() { require.NoError(t, parent.Start()) }, func() {
		require.NoError(t, parent.Process.Kill())
		assert.Error(t, parent.Wait())
	}))
}
