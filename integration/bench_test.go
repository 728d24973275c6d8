//go:build integration

package integration

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheBenchmarkReportsEveryFigureAndLeavesNothing(t *testing.T) {
	c, scratch := open(t, t.TempDir()), t.TempDir()
	c.write("go.mod", "module shop\n")
	c.write("cart.go", "package shop\n\ntype Cart struct{}\n\nfunc (Cart) Total() int { return 0 }\n")
	c.write("tax.py", "def rate():\n    return 1\n")
	c.write("view.ts", "export function render() {}\n")
	before := c.contents()

	cmd := exec.Command(filepath.Join(binaries, "jarvis-bench"),
		"--json", "--floors", "--runs", "1", "--edits", "3", "--idle", "0", "--edit-file", "cart.go", c.root)
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "TMPDIR="+scratch), t.Output()
	printed, err := cmd.Output()
	require.NoError(t, err)
	var report struct {
		Subjects []struct {
			Figures []struct {
				Name  string
				Value float64
			}
		}
	}
	require.NoError(t, json.Unmarshal(printed, &report))
	figures := map[string]float64{}
	for _, figure := range report.Subjects[0].Figures {
		figures[figure.Name] = figure.Value
	}
	for _, name := range []string{
		"cold index, wall", "cold index, CPU", "cold index, peak memory", "share of resolve", "index size",
		"index with no change", "second worktree", "second worktree, extra disk",
		"server start to first answer", "idle server, after one answer",
		"documentSymbols, median", "definition, median", "callers, median", "findReferences, p95", "callHierarchy, median",
		"typeHierarchy, median", "searchCode, median", "getIndexStatus, median", "search for a rare word",
		"get_dead_code after an edit, of the cold time", "reviewChange after an edit", "get_project_index in a new process, of the cold time",
		"the UI's first picture", "idle server, after every tool", "floor of extract: parsing alone",
		"edit of an ordinary file, median", "edit of cart.go, median",
	} {
		assert.Positive(t, figures[name], name)
	}
	assert.Subset(t, figures, map[string]float64{
		"edit of an ordinary file, answers without it": 0,
		"edit of cart.go, answers without it":          0,
	})
	assert.Equal(t, before, c.contents())
	assert.Equal(t, map[string]string{".": ""}, open(t, scratch).contents())
}

func TestTheBenchmarkComparesEachShapeAtTwoSizes(t *testing.T) {
	printed, err := exec.Command(filepath.Join(binaries, "jarvis-bench"), "growth", "--size", "2").CombinedOutput()
	require.NoError(t, err, "%s", printed)
	assert.Equal(t, 4, strings.Count(string(printed), "| review | 2 to 20 |"), "%s", printed)
	assert.Equal(t, 4, strings.Count(string(printed), "| index | 2 to 20 |"), "%s", printed)
}
