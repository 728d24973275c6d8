package deadcode_test

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/adapters/syntax"
	"jarvis/domain/reach"
	"jarvis/domain/review"
)

// changeOf writes some files, or with "" removes them, and returns the change with its earlier state.
func changeOf(t *testing.T, h *harness.Harness, then, edits map[string]string) (*reach.Change, *review.Past) {
	var formers []review.Former
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		former := review.Former{Path: path}
		if text, existed := then[path]; existed {
			former.Existed, former.Text, former.Facts = true, []byte(text), syntax.New().Extract(path, []byte(text))
		}
		if formers = append(formers, former); edits[path] == "" {
			h.Folder.Remove(path)
		} else {
			h.Folder.Write(path, edits[path])
		}
	}
	r, err := h.Repos.Read(t.Context(), "")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	past, err := review.Rewind(t.Context(), r.Snapshot, formers, syntax.New().Rules())
	require.NoError(t, err)
	return past.Change(r.Resolver), past
}

// TestAChangeIsJudgedAsItsStatesAre drops random lines and files from every archive, in both directions of time.
func TestAChangeIsJudgedAsItsStatesAre(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	random, spared := rand.New(rand.NewPCG(1, 2)), 0
	for _, name := range names {
		whole, _ := project(t, name)
		paths := slices.Sorted(maps.Keys(whole))
		for round := range 24 {
			path := paths[random.IntN(len(paths))]
			lines := strings.SplitAfter(whole[path], "\n")
			at := random.IntN(len(lines))
			then, edit := maps.Clone(whole), strings.Join(slices.Delete(lines, at, at+1), "")
			if round%6 == 0 || round%6 == 1 {
				edit = ""
			}
			if round%2 == 1 {
				if then[path] = edit; edit == "" {
					delete(then, path)
				}
				edit = whole[path]
			}
			change, past := changeOf(t, harness.New(t, then), then, map[string]string{path: edit})
			was, is, err := change.Analyze(reach.Options{})
			require.NoError(t, err)
			for got, state := range map[*reach.Result]reach.State{was: change.Then, is: change.Now} {
				want, err := reach.Analyze(state, reach.Options{})
				require.NoError(t, err)
				require.Equal(t, want, got, "%s: %s:%d", name, path, at+1)
			}
			may, err := change.MayKill(reach.Options{})
			require.NoError(t, err)
			if !may {
				spared++
				dead, err := review.NewlyDead(past, was, is, nil)
				require.NoError(t, err)
				assert.Empty(t, dead, "%s: %s:%d", name, path, at+1)
			}
		}
	}
	assert.Greater(t, spared, len(names))
}

func TestOnlyALossOrAnAdditionIsJudged(t *testing.T) {
	const main = "import { a, b } from './util'\nfunction run() { a(1, 'tag') }\nrun(b)\n"
	then := map[string]string{"src/main.ts": main, "src/util.ts": "export function a() {}\nexport function b() {}\n"}
	for edit, want := range map[[2]string]bool{
		{"a(1, ", "a(2, "}:                 false,
		{"{ a(", "{\n b(); a("}:            false,
		{"a(1, ", "b(1, "}:                 true,
		{"'tag'", "'tip'"}:                 true,
		{"run(b)", "run(b); class Box {}"}: true,
	} {
		change, _ := changeOf(t, harness.New(t, then), then, map[string]string{"src/main.ts": strings.Replace(main, edit[0], edit[1], 1)})
		may, err := change.MayKill(reach.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, may, edit[1])
	}
}
