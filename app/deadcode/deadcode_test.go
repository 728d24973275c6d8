package deadcode_test

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/fake/harness"
	"jarvis/app/deadcode"
	"jarvis/app/repos"
	"jarvis/domain/convention"
	"jarvis/domain/reach"
)

const tool = "get_dead_code"

// marker stands in a comment on the line of a declaration, or with "file" anywhere in its file.
var marker = regexp.MustCompile(`(?:#|//) @(dead|test-only|doubtful)( file)?$`)

type place struct {
	path string
	line int // 0 for the file
}

// TestProjects holds the findings in each archive to be exactly those that are marked.
func TestProjects(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			files, want := project(t, name)
			answer := harness.Decode[struct {
				Findings []struct {
					Symbol, Path, Kind, Verdict, Reason string
					Line                                int
				}
			}](harness.New(t, files), tool, harness.Args{"all": true, "format": "json", "limit": 1000})
			for _, f := range answer.Findings {
				at := place{f.Path, f.Line}
				if f.Kind == "file" {
					at.line = 0
				}
				assert.Equal(t, want[at], f.Verdict, "%s %s", f.Symbol, f.Reason)
				assert.Equal(t, f.Verdict == "doubtful", f.Reason != "", "the reason of %s", f.Symbol)
				delete(want, at)
			}
			assert.Empty(t, want, "not found")
		})
	}
}

func TestEveryFrameworkHasAnArchive(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	var shown []string
	for _, name := range names {
		files, _ := project(t, name)
		h := harness.New(t, files)
		verdicts, err := repos.With(t.Context(), h.Repos, "", func(r *repos.Lease) (*reach.Result, error) {
			return harness.Use[*deadcode.Finder](h).Verdicts(t.Context(), r)
		})
		require.NoError(t, err)
		shown = append(shown, verdicts.Frameworks...)
	}
	for _, language := range convention.All() {
		for _, f := range cmp.Or(language.Dead, &convention.Liveness{}).Frameworks {
			assert.True(t, f.Requires == "" || slices.Contains(shown, f.Name), f.Name)
		}
	}
}

func project(t *testing.T, name string) (map[string]string, map[place]string) {
	archive, err := txtar.ParseFile(name)
	require.NoError(t, err)
	files, marked := map[string]string{}, map[place]string{}
	for _, f := range archive.Files {
		files[f.Name] = string(f.Data)
		for i, line := range strings.Split(string(f.Data), "\n") {
			if m := marker.FindStringSubmatch(line); m != nil && m[2] != "" {
				marked[place{f.Name, 0}] = m[1]
			} else if m != nil {
				marked[place{f.Name, i + 1}] = m[1]
			}
		}
	}
	require.NotEmpty(t, marked)
	return files, marked
}

func shop(t *testing.T) *harness.Harness {
	return harness.New(t, map[string]string{
		"src/main.ts":      "import { total } from './util'\ntotal()\n",
		"src/util.ts":      "export function total() { return round() }\nfunction round() {}\nexport function helper() {}\nexport function probe() {}\n",
		"src/util.test.ts": "import { probe } from './util'\nprobe()\n",
		"jobs/old.ts":      "export function old() {}\n",
	})
}

func TestTheList(t *testing.T) {
	h := shop(t)
	const dead = "Dead code candidates:\n  jobs/old.ts (file)\n  src/util.ts::helper (function)\n"
	assert.Equal(t, dead+"Note: `all` adds 1 used only by tests and 0 doubtful.", h.Call(tool, nil).Text)
	assert.Equal(t, dead+"Used only by tests:\n  src/util.ts::probe (function)", h.Call(tool, harness.Args{"all": true}).Text)
	assert.Equal(t, "Dead code candidates:\n  jobs/old.ts (file)", h.Call(tool, harness.Args{"folder": "./jobs/"}).Text)
	assert.Contains(t, h.Call(tool, harness.Args{"limit": 1}).Text, "shown 1-1 of 2")
	assert.Contains(t, h.Call(tool, harness.Args{"folder": "job"}).Text, `⚠ no indexed file is in "job"`)
}

func TestWhy(t *testing.T) {
	h := shop(t)
	why := func(symbol string) string { return h.Call(tool, harness.Args{"why": symbol}).Text }
	assert.Equal(t, `src/util.ts::round is live:
  src/main.ts (file, line 1): an entry file of JavaScript's conventions
  → src/util.ts::total (function, line 1)
  → src/util.ts::round (function, line 2)`, why("round"))
	assert.Contains(t, why("probe"), "is used only by tests:\n  src/util.test.ts (file, line 1): a test\n")
	assert.Contains(t, why("helper"), "is dead")
	assert.Contains(t, why("jobs/old.ts"), "is dead")
	assert.Contains(t, why("halper"), "⚠ ")
}

func TestEditsAndEntryPointsCountAtOnce(t *testing.T) {
	h := shop(t)
	assert.Contains(t, h.Call(tool, nil).Text, "jobs/old.ts")
	h.Folder.WriteAll(map[string]string{
		".jarvis.json": `{"entryPoints": ["./jobs/"]}`,
		"src/main.ts":  "import { total, helper, probe } from './util'\ntotal(helper, probe)\n",
	})
	assert.Equal(t, "No dead code found.", h.Call(tool, nil).Text)
}

func TestWithNoEntryPointNothingIsReported(t *testing.T) {
	h := harness.New(t, map[string]string{
		"a.py": "def f(): pass\n", "test_a.py": "def test_f(): pass\n",
		"web/b.ts": "export const b = 1\n", "web/vite.config.ts": "export default {}\n",
	})
	text := h.Call(tool, harness.Args{"all": true}).Text
	assert.Regexp(t, `^No entry point was found[^\n]*entryPoints[^\n]*$`, text)

	h.Folder.WriteAll(map[string]string{"main.py": "print(1)\n"})
	text = h.Call(tool, nil).Text
	assert.Contains(t, text, "  a.py (file)\nNote: Not judged, for want of an entry point: . (typescript)")
}

func TestLanguagesThatAreNotWhollyJudgedAreNamed(t *testing.T) {
	h := harness.New(t, map[string]string{"a.c": "int old(void) { return 0; }\n", "b.rb": "def old; end\n", "c.sql": "CREATE TABLE old (id int);\n"})
	assert.Regexp(t, `^No dead code found.\nNote: Not judged: sql, .* is judged in c, ruby\.$`, h.Call(tool, harness.Args{"all": true}).Text)
}

func TestADoubtNamesItsLine(t *testing.T) {
	h := harness.New(t, map[string]string{
		"main.js":    "class A {\n  run(k) { this[k]() }\n  go() {}\n}\nimport(`./parts/${new A().run()}.js`)\n",
		"parts/b.js": "export const b = 1\n",
	})
	text := h.Call(tool, harness.Args{"all": true}).Text
	assert.Contains(t, text, "A.go (method): a name that is computed at main.js:2 may pick it")
	assert.Contains(t, text, "parts/b.js (file): main.js:5 may load it, as one of /parts/**/*.js")
}

func TestABundleIsNotJudged(t *testing.T) {
	h := shop(t)
	h.Folder.WriteAll(map[string]string{"src/app-x1.js": "export function p(){" + strings.Repeat("p();", 1000) + "}\n"})
	assert.NotContains(t, h.Call(tool, harness.Args{"all": true}).Text, "app-x1")
}
