//go:build integration

package integration

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/sqlite"
	"jarvis/adapters/zoekt"
	"jarvis/domain"
	"jarvis/ports"
)

var (
	stride = flag.Int("stride", 6, "fail every nth write, sync or rename; with 1, each of them")
	kills  = flag.Int("kills", 24, "how often the indexer is killed at a random moment")
)

// operations are the ways in which an index gets written. Each starts from a checkout that has none.
var operations = map[string]func(c *checkout) (args []string){
	"a first build": func(*checkout) []string { return []string{"index", "--no-scip", "--slug", "shop"} },
	"an edit": func(c *checkout) []string {
		c.run("index", "--no-scip", "--slug", "shop")
		c.write("till1.go", caller("Edited"))
		return []string{"index"}
	},
	"a forced build": func(c *checkout) []string {
		c.run("index", "--no-scip", "--slug", "shop")
		return []string{"index", "--force"}
	},
}

// trial is an operation that can be tried again and again from one state.
type trial struct {
	*checkout
	args          []string
	start         string // the data directory before it
	before, after map[string]string
}

func newTrial(t *testing.T, prepare func(*checkout) []string) *trial {
	c := smallModule(t)
	tr := &trial{checkout: c, args: prepare(c), start: c.data, after: c.contents()}
	delete(tr.after, ".")
	tr.before = tr.stored()
	return tr
}

func (tr *trial) reset() {
	tr.data = tr.t.TempDir()
	require.NoError(tr.t, os.CopyFS(tr.data, os.DirFS(tr.start)))
}

// stored returns the text of each file in the live snapshot, all parts of which must be readable, or nil if there is none.
func (tr *trial) stored() map[string]string {
	store, text := sqlite.NewStore(tr.data), zoekt.New()
	defer store.Close()
	defer text.Close()
	snapshot, err := store.Open("shop")
	if domain.CodeOf(err) == domain.NotIndexed {
		require.ErrorContains(tr.t, err, "has no index")
		return nil
	}
	require.NoError(tr.t, err)
	defer snapshot.Close()
	files := map[string]string{}
	for _, file := range snapshot.Files() {
		content, err := snapshot.Text(file.Path)
		require.NoError(tr.t, err)
		_, err = snapshot.Links(file.Path)
		require.NoError(tr.t, err)
		pathPrefix := snapshot.Layers()[snapshot.SourceLayer(file.Path)].PathPrefix
		query, err := text.Literal("shop")
		require.NoError(tr.t, err)
		found, err := query.Search(tr.t.Context(), "shop", pathPrefix)
		require.NoError(tr.t, err)
		require.True(tr.t, slices.ContainsFunc(found.Files, func(f ports.TextFile) bool { return f.Path == file.Path }), file.Path)
		files[file.Path] = string(content)
	}
	return files
}

// check holds a run that was disturbed to what users rely on.
func (tr *trial) check(what string, succeeded bool) {
	// A copy is looked at, since opening the store clears up, and that is the next run's job.
	data := tr.data
	tr.data = tr.t.TempDir()
	require.NoError(tr.t, os.CopyFS(tr.data, os.DirFS(data)))
	if now := tr.stored(); succeeded || !maps.Equal(now, tr.before) {
		require.Equal(tr.t, tr.after, now, what)
	}

	tr.data = data
	tr.run("index", "--no-scip", "--slug", "shop")
	left, err := filepath.Glob(filepath.Join(data, "repos", "shop", "index-*"))
	require.NoError(tr.t, err)
	require.Equal(tr.t, tr.after, tr.stored(), what)
	for _, name := range left {
		require.FileExists(tr.t, name, "%s: the next run left it behind", what)
	}
	leases, err := filepath.Glob(filepath.Join(data, "repos", "shop", "lease-*"))
	require.NoError(tr.t, err)
	require.Len(tr.t, left, 2*len(leases), "%s: each layer is a database and a shard", what)
	aside, err := filepath.Glob(filepath.Join(data, "repos", "registry.db.*"))
	require.NoError(tr.t, err)
	require.Empty(tr.t, aside, "%s: the registry was damaged", what)
}

func TestEachWriteSyncAndRenameFailsInTurn(t *testing.T) {
	for operation, prepare := range operations {
		for offset, fault := range []string{"an I/O error", "a full disk", "a kill"} {
			t.Run(operation+" meets "+fault, func(t *testing.T) {
				t.Parallel()
				tr, met := newTrial(t, prepare), map[string]int{}
				for turn := 1 + offset%*stride; ; turn += *stride {
					tr.reset()
					clear(met)
					var calls int
					var victim systemCall
					cmd := tr.command(tr.args...)
					said, err := intercept(t, cmd, func(call systemCall) syscall.Errno {
						met[call.name]++
						if calls++; calls == turn {
							victim = call
						}
						switch {
						case calls == turn && fault == "an I/O error":
							return syscall.EIO
						case calls >= turn && fault == "a full disk":
							return syscall.ENOSPC
						case calls >= turn && fault == "a kill":
							_ = cmd.Process.Kill()
							return syscall.EINTR
						}
						return 0
					})
					if calls < turn {
						require.NoError(t, err, said)
						break
					}
					what := fmt.Sprintf("call %d, %v: %s", turn, victim, said)
					if err != nil && fault != "a kill" {
						require.Equal(t, 1, cmd.ProcessState.ExitCode(), what)
						require.Regexp(t, `(?i)input/output error|no space left|disk I/O error|disk is full`, said, what)
					}
					tr.check(what, err == nil)
				}
				t.Log(met)
				assert.Positive(t, met["write"]*met["sync"]*met["rename"], "%v", met)
			})
		}
	}
}

func TestKillsAtRandomMoments(t *testing.T) {
	for operation, prepare := range operations {
		t.Run(operation, func(t *testing.T) {
			t.Parallel()
			tr, random := newTrial(t, prepare), rand.New(rand.NewPCG(1, 2))
			span := time.Second
			for done := 0; done*len(operations) < *kills; {
				tr.reset()
				cmd, began := tr.command(tr.args...), time.Now()
				require.NoError(t, cmd.Start())
				timer := time.AfterFunc(time.Duration(random.Float64()*float64(span)), func() { _ = cmd.Process.Kill() })
				err := cmd.Wait()
				if timer.Stop(); err == nil {
					span = time.Since(began) // too late; the next moment is drawn from the time that a run takes
					continue
				}
				done++
				require.Equal(t, -1, cmd.ProcessState.ExitCode())
				tr.check(fmt.Sprint("kill ", done), false)
			}
		})
	}
}

func TestNothingIsWrittenToTheCheckoutAndNoSocketOpened(t *testing.T) {
	c := smallModule(t)
	for _, command := range []string{
		"index --no-scip", "refs Total", "grep Total", "ask total", "explore Total", "context", "deadcode", "export", "status", "prune",
	} {
		said, err := intercept(t, c.command(strings.Fields(command)...), func(call systemCall) syscall.Errno {
			if call.name == "socket" || call.file != "" && !strings.HasPrefix(call.file, c.data) {
				t.Errorf("jarvis %s: %v", command, call)
				return syscall.EPERM
			}
			return 0
		})
		require.NoError(t, err, said)
	}
}
