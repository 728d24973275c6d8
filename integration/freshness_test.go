//go:build integration

package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience bounds a wait for another process. It is far above what any takes.
const patience = 2 * time.Minute

// smallModule is a Go module of 40 callers of Total.
func smallModule(t *testing.T) *checkout {
	c := open(t, t.TempDir())
	c.write("go.mod", "module shop\n\ngo 1.22\n")
	c.write("cart.go", "package shop\n\nfunc Total() int { return 1 }\n")
	for i := range 40 {
		c.write(fmt.Sprintf("till%d.go", i), caller(fmt.Sprint("Sum", i)))
	}
	return c
}

func caller(name string) string {
	return "package shop\n\nfunc " + name + "() int { return Total() }\n"
}

// text returns a tool's answer. Unlike call, it may be used from any goroutine.
func (s *server) text(tool string, args arguments) string {
	result, err := s.session.CallTool(s.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	if !assert.NoError(s.t, err) {
		return ""
	}
	return result.Content[0].(*sdk.TextContent).Text
}

func TestAThousandRoundsOfWriteThenAsk(t *testing.T) {
	c := smallModule(t)
	c.run("index", "--no-scip")
	s := c.serve()
	for round := range 1000 {
		// Every text has one size, and many are written within one tick of the clock.
		name := fmt.Sprintf("Round%04d", round)
		switch round % 4 {
		case 0, 1:
			c.write("edited.go", caller(name))
		case 2: // as editors save
			c.write("edited.tmp", caller(name))
			require.NoError(t, os.Rename(filepath.Join(c.root, "edited.tmp"), filepath.Join(c.root, "edited.go")))
		case 3: // in a folder that nothing watches yet
			require.NoError(t, os.RemoveAll(filepath.Join(c.root, "new")))
			require.NoError(t, os.Remove(filepath.Join(c.root, "edited.go")))
			c.write("new/deep/a.go", "package deep\n\nimport \"shop\"\n\nfunc "+name+"() { shop.Total() }\n")
		}
		answer := s.text("callHierarchy", arguments{"symbol": "Total", "format": "text", "limit": 100})
		if round%3 == 0 {
			answer = s.text("searchCode", arguments{"query": "Round"})
		}
		require.Contains(t, answer, name)
		if round%4 != 0 {
			require.NotContains(t, answer, fmt.Sprintf("Round%04d", round-1))
		}
	}
}

func TestEightServersDuringEditsAndForcedBuilds(t *testing.T) {
	c := smallModule(t)
	c.run("index", "--no-scip", "--slug", "shop")
	var (
		written, answers atomic.Int64
		finished         atomic.Bool
		all              sync.WaitGroup
		servers          []*server
	)
	defer all.Wait()
	defer finished.Store(true)
	for range 8 {
		s := c.serve()
		servers = append(servers, s)
		all.Go(func() {
			for !finished.Load() && !t.Failed() {
				latest := written.Load()
				assert.Contains(t, s.text("findReferences", arguments{"symbol": "Total", "limit": 1}), `"resolved":41,`)
				found := s.text("searchCode", arguments{"query": fmt.Sprintf("mark%d!", latest), "literal": true})
				assert.NotContains(t, found, `"error"`)
				if latest > 0 && !strings.Contains(found, `"stale":true`) && !strings.Contains(found, `"note"`) {
					assert.Contains(t, found, `"total":1,`, "mark %d", latest)
				}
				answers.Add(2)
			}
		})
	}
	all.Go(func() {
		for !finished.Load() && !t.Failed() {
			said, err := c.command("index", "--force").CombinedOutput()
			assert.NoError(t, err, "%s", said)
		}
	})
	for n := int64(1); n <= 60 && !t.Failed(); n++ {
		scratch := filepath.Join(t.TempDir(), "next")
		require.NoError(t, os.WriteFile(scratch, []byte(caller(fmt.Sprint("Edit", n))), 0o600))
		require.NoError(t, os.Rename(scratch, filepath.Join(c.root, "till0.go")))
		c.write(fmt.Sprintf("marks/%d.txt", n), fmt.Sprintf("mark%d!", n))
		written.Store(n)
		seen := answers.Load()
		require.Eventually(t, func() bool { return t.Failed() || answers.Load() >= seen+16 }, patience, time.Millisecond)
	}
	finished.Store(true)
	all.Wait()

	for _, s := range servers {
		require.NoError(t, s.session.Close())
	}
	c.run("index", "--force")
	layers, err := filepath.Glob(filepath.Join(c.data, "repos", "shop", "index-*.db"))
	require.NoError(t, err)
	assert.Len(t, layers, 1, "layers that nobody reads are removed")
}

func TestAKilledBuildLeavesNothingInTheWay(t *testing.T) {
	c := smallModule(t)
	for i := range 300 {
		c.write(fmt.Sprintf("bulk/%d.go", i), "package bulk\n"+strings.Repeat(fmt.Sprintf("var _ = len(\"%d\")\n", i), 200))
	}
	layers := func() []string {
		names, _ := filepath.Glob(filepath.Join(c.data, "repos", "shop", "index-*.db"))
		return names
	}
	for whole, what := range []string{"a first build", "a forced build"} {
		build := c.command("index", "--no-scip", "--slug", "shop", "--force")
		require.NoError(t, build.Start())
		require.Eventually(t, func() bool { return len(layers()) > whole }, patience, time.Millisecond)
		require.NoError(t, build.Process.Kill())
		require.Error(t, build.Wait(), "%s was to be cut short", what)

		assert.Contains(t, c.run("status", "--json"), fmt.Sprintf(`"indexed":%t`, whole > 0), what)
		assert.Contains(t, c.run("refs", "Total", "--json", "--limit", "1"), `"resolved":41,`, what)
		c.run("index", "--force")
		assert.Len(t, layers(), 1, what)
	}
}

func TestRepositoriesOfOneNameIndexedAtOnce(t *testing.T) {
	c := open(t, t.TempDir())
	var all sync.WaitGroup
	for i := range 6 {
		c.write(fmt.Sprintf("%d/api/where.txt", i), fmt.Sprint("place", i))
		all.Go(func() {
			said, err := c.command("index", fmt.Sprintf("%d/api", i)).CombinedOutput()
			assert.NoError(t, err, "%s", said)
		})
	}
	all.Wait()
	lines := strings.Split(strings.TrimSpace(c.run("list")), "\n")
	require.Len(t, lines, 6)
	for _, line := range lines {
		fields := strings.Split(line, "\t")
		assert.Contains(t, c.run("grep", "place", "--repo", fields[0]), "place"+filepath.Base(filepath.Dir(fields[4])))
	}
}

func TestWatchMakesAnEditedFileExactAgain(t *testing.T) {
	c := smallModule(t)
	watch := c.command("watch", "--debounce", "0.2")
	require.NoError(t, watch.Start())
	defer func() {
		require.NoError(t, watch.Process.Signal(os.Interrupt))
		require.NoError(t, watch.Wait())
	}()
	for _, files := range []int{41, 42} {
		// Status changes nothing, so what it shows is the watcher's work.
		require.Eventually(t, func() bool {
			said, _ := c.command("status").Output()
			return strings.Contains(string(said), fmt.Sprintf(", %d with compiler data", files))
		}, patience, 100*time.Millisecond)
		c.write("later.go", caller("Later"))
	}
	assert.Contains(t, c.run("refs", "Total", "--json", "--limit", "1"), `"resolved":0,`)
}
