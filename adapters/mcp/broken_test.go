package mcp_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/fake/harness"
)

var (
	inlineEdit = regexp.MustCompile(`«(.*?)¦(.*?)»`)
	brokenMark = regexp.MustCompile(`(?m) @(sure|possible)$`)
	brokenList = regexp.MustCompile(`(?m)^Broken \(\d+\):\n((?:  .*\n)+)`)
)

// TestBrokenInEachLanguage reviews each top folder of an archive as a repository, which also has the files beside
// the folders. «a¦b» is a at the base and b after the edit. Just the lines that end in @sure or @possible are broken.
func TestBrokenInEachLanguage(t *testing.T) {
	names, err := filepath.Glob("testdata/broken/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		require.NoError(t, err)
		shared, cases := map[string]string{}, map[string]map[string]string{}
		for _, f := range archive.Files {
			folder, path, inFolder := strings.Cut(f.Name, "/")
			if !inFolder {
				shared[f.Name] = string(f.Data)
				continue
			} else if cases[folder] == nil {
				cases[folder] = maps.Clone(shared)
			}
			cases[folder][path] = string(f.Data)
		}
		for folder, files := range cases {
			t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar")+"/"+folder, func(t *testing.T) { checkBroken(t, files) })
		}
	}
}

func checkBroken(t *testing.T, files map[string]string) {
	base, want, got := map[string]string{}, map[string]string{}, map[string]string{}
	for path, text := range files {
		base[path] = inlineEdit.ReplaceAllString(brokenMark.ReplaceAllString(text, ""), "$1")
	}
	h := harness.New(t, base)
	h.Folder.Commit("main")
	for path, text := range files {
		h.Folder.Write(path, inlineEdit.ReplaceAllString(brokenMark.ReplaceAllString(text, ""), "$2"))
		for i, line := range strings.Split(text, "\n") {
			if mark := brokenMark.FindStringSubmatch(line); mark != nil {
				want[fmt.Sprint(path, ":", i+1)] = mark[1]
			}
		}
	}
	answer := h.Call("reviewChange", harness.Args{"budget": 20000}).Text
	require.Contains(t, answer, "\nChanged (")
	if list := brokenList.FindStringSubmatch(answer); list != nil {
		for line := range strings.Lines(list[1]) {
			if place := strings.Fields(line)[0]; !strings.HasSuffix(line, "(possible)\n") {
				got[place] = "sure"
			} else if got[place] == "" {
				got[place] = "possible"
			}
		}
	}
	assert.Equal(t, want, got, answer)
}
