package summarize_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake"
	"jarvis/adapters/fake/harness"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/app/summarize"
)

// write runs the use case with a model that answers by path, and returns the paths that it was sent.
func write(t *testing.T, h *harness.Harness, answer func(path string) (string, error)) (report summarize.Report, sent []string, err error) {
	var mu sync.Mutex
	announced := false
	model := fake.Model(func(prompt string) (string, error) {
		mu.Lock()
		defer mu.Unlock()
		assert.True(t, announced, "code was sent before the user was told")
		sent = append(sent, strings.Split(prompt, "\n\n")[1])
		return answer(sent[len(sent)-1])
	})
	report, err = summarize.New(h.Repos, harness.Use[*overview.Service](h), &h.Summaries, model).Write(t.Context(), "", func(summarize.Report) {
		mu.Lock()
		defer mu.Unlock()
		announced = true
	})
	slices.Sort(sent)
	return report, sent, err
}

func about(path string) (string, error) {
	return "<think>Hm. Well.</think>\n\"About\n" + path + ". And more.\"", nil
}

func TestOnlyNewContentIsSent(t *testing.T) {
	h := harness.New(t, map[string]string{
		"a.py": `"""Its own words."""`, "copy.py": `"""Its own words."""`, "b.py": "b = 1", "empty.py": "",
		"gen.py": "# @generated\n", "notes.txt": "no source",
	})
	_, sent, err := write(t, h, about)
	require.NoError(t, err)
	assert.Equal(t, []string{"a.py", "b.py"}, sent)
	assert.Contains(t, h.Call("get_project_index", harness.Args{"level": 4}).Text, "// About a.py.\ncopy.py[py]")

	h.Folder.Rename("b.py", "c.py")
	h.Folder.Write("a.py", `"""New words."""`)
	_, err = h.Repos.Reindex(t.Context(), "shop", repos.IndexRequest{})
	require.NoError(t, err)
	assert.Contains(t, h.Call("get_file_summary", harness.Args{"filepath": "c.py"}).Text, "// About b.py.\n")
	assert.Contains(t, h.Call("get_file_summary", harness.Args{"filepath": "a.py"}).Text, "// New words.\n")
	report, sent, err := write(t, h, about)
	require.NoError(t, err)
	assert.Equal(t, []string{"a.py"}, sent)
	assert.Equal(t, 2, report.Kept)
}

func TestAFailureLosesNoSummary(t *testing.T) {
	files := map[string]string{}
	for i := range 40 {
		files[fmt.Sprintf("f%02d.py", i)] = fmt.Sprint("x = ", i)
	}
	h := harness.New(t, files)
	calls := 0
	report, sent, err := write(t, h, func(path string) (string, error) {
		switch calls++; {
		case calls == 2:
			return "", nil
		case calls > 6:
			return "", errors.New("rate limit")
		}
		return about(path)
	})
	require.ErrorContains(t, err, "rate limit")
	assert.Equal(t, 5, report.Written)
	assert.Len(t, report.Refused, 1)
	assert.LessOrEqual(t, len(sent), 10, "an outage ends the run")

	_, sent, err = write(t, h, func(string) (string, error) { return "", nil })
	require.ErrorContains(t, err, "no answer")
	assert.Less(t, len(sent), 15, "so do many refusals in a row")

	report, sent, err = write(t, h, about)
	require.NoError(t, err)
	assert.Len(t, sent, 35)
	assert.Equal(t, 5, report.Kept)
}
