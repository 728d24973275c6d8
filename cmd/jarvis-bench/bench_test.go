package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, (&corpus{root: dir}).write(files))
	return dir
}

func TestMedianAndPercentile(t *testing.T) {
	assert.Equal(t, []float64{2, 2.5, 7}, []float64{series{3, 1, 2}.median(), series{4, 1, 3, 2}.median(), series{7}.percentile(95)})
	var countdown series
	for n := 200; n > 0; n-- {
		countdown = append(countdown, float64(n))
	}
	assert.InDelta(t, 190, countdown.percentile(95), 0)
}

func TestTheTableHasAColumnPerSubject(t *testing.T) {
	r := report{Subjects: []column{
		{"jarvis", []figure{{"cold", 12.345, "s"}, {"missed", 0, ""}}},
		{"peer", []figure{{"disk", 1234.5, "MB"}, {"cold", 37, "s"}}},
	}}
	assert.Equal(t, `
|        |    jarvis |      peer |
| ---    |      ---: |      ---: |
| cold   |    12.3 s | 37.0 s (3.0×) |
| missed |         0 |           |
| disk   |           |   1234 MB |
`, "\n"+r.table())
}

func TestTheCorpusIsACopyOfItsOwn(t *testing.T) {
	original := folderWith(t, map[string]string{
		"a.go": "package a\n\n", "web/b.ts": "let b\n", "README": "text\n",
		".gitignore": "out/\n", "out/c.js": "let c\n", ".git/HEAD": "not a repository",
	})
	require.NoError(t, os.Symlink(filepath.Join(original, "a.go"), filepath.Join(original, "link.go")))
	root := filepath.Join(t.TempDir(), "copy")
	c, err := copyCorpus(t.Context(), original, root, 1)
	require.NoError(t, err)
	assert.Equal(t, &corpus{root: root, sources: []string{"a.go", "web/b.ts"}, lines: 3, bytes: 27, parsed: 17}, c)
	assert.NoFileExists(t, filepath.Join(original, ".git", "index"))
}

func TestAnEditKnowsTheLineOfItsDeclaration(t *testing.T) {
	for _, text := range []string{"", "one", "one\n", "one\ntwo", "one\r\ntwo\r\n"} {
		edited, added := withDeclaration([]byte(text), "a.py", "probe")
		assert.Equal(t, "def probe():", strings.Split(string(edited), "\n")[added.line-1], "%q", text)
	}
}

func TestALinkedFileCountsOnce(t *testing.T) {
	dir := folderWith(t, map[string]string{"a": "12345", "sub/b": "67"})
	require.NoError(t, os.Link(filepath.Join(dir, "a"), filepath.Join(dir, "sub", "a")))
	total, err := diskBytes(dir)
	require.NoError(t, err)
	assert.EqualValues(t, 7, total)
}

func TestBadInputIsNamed(t *testing.T) {
	dir := folderWith(t, map[string]string{"src/a.go": "package a\n", "src/notes.txt": "", "b.go": "package b\n"})
	src := filepath.Join(dir, "src")
	self, err := os.Executable()
	require.NoError(t, err)
	for says, args := range map[string][]string{
		"is not a folder":            {filepath.Join(dir, "missing")},
		"is no measurement":          {"--only", "speed", src},
		"there is no shape":          {"growth", "square"},
		"compiles the project with":  {"rename", src},
		"must be at least 1":         {"--runs", "0", src},
		"notes.txt is no source":     {"--edit-file", "notes.txt", src},
		"../b.go is no source":       {"--edit-file", "../b.go", src},
		"no jarvis binary":           {"--jarvis", filepath.Join(dir, "missing"), src},
		"cannot run the peer optave": {"--jarvis", self, "--optave", filepath.Join(dir, "missing"), src},
		"no source file to ask":      {"--jarvis", self, t.TempDir()},
		"requires at least 1 arg(":   {"--json"},
	} {
		cmd := command()
		cmd.SetArgs(args)
		cmd.SetOut(io.Discard)
		assert.ErrorContains(t, cmd.ExecuteContext(t.Context()), says)
	}
}
