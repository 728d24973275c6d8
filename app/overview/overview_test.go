package overview_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/app/export"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/domain/codegraph"
	"jarvis/domain/page"
	"jarvis/domain/repomap"
)

// randomProject has files at random depths, many of which use one hub.
func randomProject(random *rand.Rand, size int) map[string]string {
	files := map[string]string{"zz/hub.py": "def hub(): ...\n"}
	for i := 1; i < size; i++ {
		dir := "."
		for range random.IntN(5) {
			dir = path.Join(dir, []string{"api", "core", "tests", "größe", "a_long_name_for_a_folder"}[random.IntN(5)])
		}
		var text strings.Builder
		fmt.Fprintf(&text, "\"\"\"Does thing %d.\"\"\"\nfrom zz.hub import hub\n", i)
		for j := range random.IntN(30) {
			fmt.Fprintf(&text, "def function_%d(argument): hub()\n", j)
		}
		files[path.Join(dir, fmt.Sprintf("m%d.py", i))] = text.String()
	}
	return files
}

var collapsed = regexp.MustCompile(`^\S+/ \[(\d+) (?:more )?files?, \d+ symbols?\]`)

func TestAnOutlineFitsItsBudgetAndCountsEveryFileOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{1, 9, 300} {
		h := harness.New(t, randomProject(random, size))
		for _, budget := range []int{100, 333, 2000, 100_000} {
			for level := repomap.LevelPaths; level <= repomap.LevelSummaries; level++ {
				text := h.Call("get_project_index", harness.Args{"budget": budget, "level": level, "rank": true}).Text
				assert.LessOrEqual(t, len(text), budget*page.TokenBytes)
				files := 0
				for line := range strings.Lines(text) {
					if m := collapsed.FindStringSubmatch(line); m != nil {
						n, _ := strconv.Atoi(m[1])
						files += n
					} else if strings.Contains(line, ".py[py]") {
						files++
						assert.LessOrEqual(t, len(line), 215, line)
					}
				}
				assert.Equal(t, size, files, text)
				if budget == 100_000 {
					assert.NotContains(t, text, "collapsed")
					assert.Regexp(t, `\A(# .*\n)+zz/hub\.py\[py\]`, text, "the hub comes first")
				}
			}
		}
	}
}

func TestExamplesComeLastButAPackageOfThatNameDoesNot(t *testing.T) {
	h := harness.New(t, map[string]string{
		"examples/src/main/java/demo/Demo.java": "package demo;\nclass Demo {}\n",
		"src/main/java/com/example/App.java":    "package com.example;\nclass App {}\n",
	})
	assert.Regexp(t, `App\.java.*\n.*Demo\.java`, h.Call("get_project_index", nil).Text)
}

func TestTheMapIsSharedUntilAnEdit(t *testing.T) {
	files := map[string]string{"user.py": "from lib import later\nlater()\n", "other.py": "def other(): ...\n"}
	h := harness.New(t, files)
	current := func() *repomap.Map {
		a, err := repos.With(t.Context(), h.Repos, "", func(r *repos.Lease) (*repomap.Map, error) {
			return harness.Use[*overview.Service](h).Map(t.Context(), r)
		})
		require.NoError(t, err)
		return a
	}
	before := current()
	assert.Same(t, before, current())

	files["lib.py"] = "def later(): ...\n"
	h.Folder.WriteAll(files)
	assert.Equal(t, "1 file depends on lib.py:\n  user.py", h.Call("get_impact", harness.Args{"filepath": "lib.py"}).Text)
	assert.Equal(t, harness.New(t, files).Call("get_project_index", nil), h.Call("get_project_index", nil))
}

func TestLongAnswersArePagedAndLoseNothing(t *testing.T) {
	var text strings.Builder
	text.WriteString("def hub(): ...\n")
	const functions = 700
	for i := range functions {
		fmt.Fprintf(&text, "def a_caller_with_a_rather_long_name_to_fill_pages_%d(): hub()\n", i)
	}
	h := harness.New(t, map[string]string{"big.py": text.String()})
	cursor := regexp.MustCompile(`for more pass cursor (\S+)$`)
	for tool, c := range map[string]struct {
		args  harness.Args
		times int
	}{
		"search_symbol":    {harness.Args{"name": "caller"}, 1},
		"get_call_chain":   {harness.Args{"symbol": "hub"}, 1},
		"get_file_summary": {harness.Args{"filepath": "big.py", "inline": "always"}, 2},
	} {
		found := 0
		for {
			answer := h.Call(tool, c.args).Text
			assert.Less(t, len(answer), 10_000, tool)
			found += strings.Count(answer, "a_caller")
			next := cursor.FindStringSubmatch(answer)
			if next == nil {
				break
			}
			c.args["cursor"] = next[1]
		}
		assert.Equal(t, functions*c.times, found, tool)
	}
	assert.NotContains(t, h.Call("get_file_summary", harness.Args{"filepath": "big.py", "limit": 5000}).Text, "--- lines")
}

func TestEveryLanguageHasAllFiveEdgeTypes(t *testing.T) {
	for language, files := range map[string]map[string]string{
		"go": {
			"go.mod": "module m\n", "a/a.go": "package a\ntype I interface{ M() }\ntype T struct{}\nfunc (T) M() {}\nfunc F() {}\n",
			"b/b_test.go": "package b\nimport (\"testing\"; \"m/a\")\nfunc TestF(t *testing.T) { a.F() }\n",
		},
		"python":     {"a.py": "class A: ...\nclass B(A): ...\ndef f(): ...\n", "test_a.py": "from a import f\ndef test_f(): f()\n"},
		"typescript": {"a.ts": "class A {}\nclass B extends A {}\nexport function f() {}\n", "a.test.ts": "import { f } from './a';\ntest('f', () => { f(); });\n"},
		"java": {
			"src/main/java/p/A.java":     "package p;\npublic class A { public static void f() {} }\nclass B extends A {}\n",
			"src/test/java/q/ATest.java": "package q;\nimport p.A;\nclass ATest { @Test void f() { A.f(); } }\n",
		},
		"rust": {
			"Cargo.toml": "[package]\nname = \"m\"\n", "src/lib.rs": "pub trait I {}\npub struct T;\nimpl I for T {}\npub fn f() {}\n",
			"tests/t.rs": "use m::f;\n#[test]\nfn works() { f(); }\n",
		},
	} {
		g, err := export.Graph(t.Context(), harness.New(t, files).Repos, "", false)
		require.NoError(t, err)
		found := map[codegraph.Relation]bool{}
		for _, e := range g.Edges {
			found[e.Type] = true
		}
		assert.Equal(t, map[codegraph.Relation]bool{"contains": true, "imports": true, "calls": true, "inherits": true, "tested_by": true}, found, language)
	}
}

func TestAFilesOwnExportsAreNoImports(t *testing.T) {
	h := harness.New(t, map[string]string{"a.ts": "import { b } from 'lib'\nconst name = b\nexport { name }\n"})
	assert.Contains(t, h.Call("get_project_index", nil).Text+"\n", " | +lib\n")
}

func TestAnEmptyImpactSaysWhatItCannotSee(t *testing.T) {
	h := harness.New(t, map[string]string{
		"components/StatusPoll.vue": "<template><b/></template>\n", "components/Old.vue": "<template><b/></template>\n",
		"app.vue": "<template><StatusPoll/></template>\n", "schema.sql": "CREATE TABLE film (id int);\n",
	})
	impact := func(file string) string { return h.Call("get_impact", harness.Args{"filepath": file}).Text }
	assert.Contains(t, impact("StatusPoll.vue"), "bound to nothing, by 1 file: app.vue")
	assert.Contains(t, impact("schema.sql"), "Uses are not read in sql")
	assert.Equal(t, "Nothing imports components/Old.vue", impact("Old.vue"))
}
