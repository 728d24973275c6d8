//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// monorepo also has, in each language, a file with a byte-order mark and CRLF. One in Python is in UTF-16.
func monorepo(t *testing.T) *checkout {
	c := unpack(t, "monorepo")
	c.write("go/hive/marked.go", "\ufeffpackage hive; func Marked() {}\r\nfunc use() { Marked() }\r\n")
	c.write("py/app/marked.py", "\ufeffdef marked(): pass\r\nmarked()\r\n")
	c.write("ts/web/marked.ts", "\ufeffexport function marked() {}\r\nmarked()\r\n")
	c.write("py/app/wide.py", "\xff\xfe"+strings.Join(strings.Split("def wide(): pass\nwide()\n", ""), "\x00")+"\x00")
	return c
}

// calls lists the calls of a symbol as "path:line confidence".
func (s *server) calls(symbol string) (lines []string) {
	references, problem := s.references(symbol)
	require.Empty(s.t, problem)
	for _, r := range references {
		if r.Role == "call" {
			lines = append(lines, fmt.Sprintf("%s:%d %s", r.Path, r.LineNumber, r.Confidence))
		}
	}
	slices.Sort(lines)
	return lines
}

func (s *server) status() (status, reason string) {
	var answer struct {
		Status  string
		LastRun struct{ Reason string } `json:"last_index_run"`
	}
	s.call("getIndexStatus", arguments{}, &answer)
	return answer.Status, answer.LastRun.Reason
}

// noRerun keeps a server from running the indexers again during a test.
const noRerun = "--debounce=3600"

func TestAMonorepoIsIndexedByProject(t *testing.T) {
	c := monorepo(t)
	before := c.contents()
	c.run("index", c.root)
	assert.Equal(t, before, c.contents(), "nothing is written, and py/app/json.py is not imported")

	s := c.serve(noRerun)
	status, reason := s.status()
	assert.Equal(t, "indexed", status, reason)
	for symbol, want := range map[string][]string{
		"hive.Hatch":               {"go/keeper/main.go:6 exact"},
		"Bee.Hum":                  {"go/keeper/main.go:6 exact", "go/keeper/main.go:8 possible"},
		"hive.Marked":              {"go/hive/marked.go:2 exact"},
		"calc.total":               {"py/app/report.py:5 exact", "py/inv/tests/test_calc.py:5 exact"},
		"py/app/marked.py::marked": {"py/app/marked.py:2 exact"},
		"py/app/wide.py::wide":     {"py/app/wide.py:2 exact"},
		"Chip.draw":                {"ts/web/page.ts:7 exact"},
		"ts/web/page.ts::page":     {"ts/web/boot.js:3 exact"},
		"ts/web/marked.ts::marked": {"ts/web/marked.ts:2 exact"},
		"loose.js::loose":          {"loose.js:2 exact"},
	} {
		assert.Equal(t, want, s.calls(symbol), symbol)
	}

	var scored struct {
		Languages []struct {
			Language string
			Calls    struct{ Sites, Found int }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(c.run("accuracy", "--json", "--language", "go")), &scored))
	assert.Equal(t, "[{go {4 4}}]", fmt.Sprint(scored.Languages))
	assert.Contains(t, c.run("export"), `{"from":"go/keeper/main.go::main","to":"go/hive/hive.go::Hatch","type":"calls","line":6,"confidence":"exact"}`)
}

func TestCompilerDataYieldsToEdits(t *testing.T) {
	c := monorepo(t)
	c.run("index", "--language", "go", c.root)
	s := c.serve(noRerun)
	hive := c.read("go/hive/hive.go")

	c.write("go/hive/hive.go", strings.Replace(hive, "func Hatch() Bee", "func Hatch() Hummer", 1))
	assert.Equal(t, []string{"go/keeper/main.go:6 resolved", "go/keeper/main.go:8 exact"}, s.calls("Hummer.Hum"))
	assert.Equal(t, []string{"go/keeper/main.go:6 exact"}, s.calls("hive.Hatch"))

	c.write("go/hive/hive.go", hive)
	assert.Equal(t, []string{"go/keeper/main.go:8 exact"}, s.calls("Hummer.Hum"))

	c.write("go/keeper/main.go", "\n"+c.read("go/keeper/main.go"))
	assert.Equal(t, []string{"go/keeper/main.go:7 resolved"}, s.calls("hive.Hatch"))
}

func TestAFailingIndexerDegradesOnlyItsLanguage(t *testing.T) {
	c := monorepo(t)
	require.NoError(t, os.Mkdir(filepath.Join(c.data, "bin"), 0o700))
	script := "#!/bin/sh\n[ \"$1\" = --version ] && exit\necho 'Error: no luck'; exit 3\n"
	require.NoError(t, os.WriteFile(filepath.Join(c.data, "bin", "scip-python"), []byte(script), 0o700))
	c.run("index", "--language", "go,python", c.root)

	s := c.serve(noRerun)
	status, reason := s.status()
	assert.Equal(t, "degraded", status)
	assert.Contains(t, reason, "scip-python failed (exit status 3): Error: no luck")
	assert.Equal(t, []string{"go/keeper/main.go:6 exact"}, s.calls("hive.Hatch"))
	assert.Equal(t, []string{"py/inv/tests/test_calc.py:6 resolved"}, s.calls("Box.fill"))
}

func TestAnIndexBuiltElsewhereIsImported(t *testing.T) {
	elsewhere, file := monorepo(t), filepath.Join(t.TempDir(), "index.scip")
	build := exec.Command("scip-go", "index", "--module-version", "1", "--output", file)
	build.Dir = filepath.Join(elsewhere.root, "go/hive")
	said, err := build.CombinedOutput()
	require.NoError(t, err, "%s", said)

	c := monorepo(t)
	c.run("index", "--no-scip", "--scip-file", file, c.root)
	s := c.serve(noRerun)
	want := []string{"go/hive/marked.go:2 exact"}
	assert.Equal(t, want, s.calls("hive.Marked"))

	require.NoError(t, os.Truncate(file, 300))
	said, err = c.command("index", "--scip-file", file, c.root).CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(said), "is damaged")
	assert.Equal(t, want, s.calls("hive.Marked"))
}
