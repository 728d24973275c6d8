package workspace

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/ports/porttest"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func TestIgnoreRulesAgreeWithGit(t *testing.T) {
	d := newClone(t)
	folders := []string{"", "gen/", "web/", "web/gen/", "web/gen/a/", "a/b/gen/"}
	var files []string
	for _, folder := range folders {
		for _, name := range []string{"a.ts", "keep.ts", "B1.log", "#x", "!y", "sp ", "[z]", "{a,b}", "é.c"} {
			files = append(files, folder+name)
		}
	}
	d.touch(files...)
	d.Write("z/.gitignore", "ignored") // with no match at all, git fails
	patterns := []string{
		"gen", "gen/", "/gen", "gen/*", "gen/**", "gen/**/", "**/gen", "**/gen/*.ts", "a/**/gen", "web/**/a.ts", "**", "*", "*/", "/*", "*/gen",
		"keep.ts", "gen/keep.ts", "*.ts", "*.TS", "?.ts", "k**p.ts", "a", "a/", "*.log  ", "[A-C][[:digit:]].*", "[!a-j]*.ts", "[^#]?", "[]z[]*",
		"#x", `\#x`, `\!y`, `sp\ `, "sp ", `\[z]`, "[z", "{a,b}", "?.c", "??.c", `a.ts\`, "[[:punct:]]*", "web//gen", "./gen", "*.ts\r", "",
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		var rules []string
		for _, folder := range folders[:4] {
			text := ""
			for range r.IntN(4) {
				text += pick(r, "", "", "!") + pick(r, patterns...) + "\n"
			}
			d.Write(folder+gitignore, text)
			rules = append(rules, folder+": "+text)
		}

		ignored := d.git(append([]string{"-c", "core.quotePath=false", "check-ignore", "--"}, append(files, "z/ignored")...)...)
		want := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return slices.Contains(strings.Split(ignored, "\n"), file) })
		got := slices.DeleteFunc(porttest.Listed(porttest.Scan(t, d.open())), func(file string) bool { return strings.HasSuffix(file, gitignore) })
		require.ElementsMatch(t, want, got, "%q", rules)
	}
}

func TestIgnoreRulesNeedNoGit(t *testing.T) {
	d := newFolder(t)
	d.Write("web/.gitignore", "gen/*\n!gen/keep.ts\n")
	d.touch("web/gen/keep.ts", "web/gen/drop.ts")
	d.expect(nil, "web/.gitignore", "web/gen/keep.ts")

	d.init().commit()
	t.Setenv("PATH", "")
	d.expect(nil, "web/.gitignore", "web/gen/keep.ts")
	assert.Contains(t, porttest.Scan(t, d.open()).Note, "git is not on PATH")
}

func TestRulesFromOutsideTheTree(t *testing.T) {
	d := newClone(t)
	d.touch("a.swp", "b.local", "c.mine", "D.go")
	watched := d.watch()
	d.Write("../home/.config/git/ignore", "*.swp")
	d.Write(".git/info/exclude", "*.local\nd.go")
	d.expect(watched, "c.mine", "D.go")
	d.Write("../home/mine", "*.mine")
	d.git("config", "core.excludesFile", "~/mine")
	d.git("config", "core.ignoreCase", "true")
	d.expect(watched, "a.swp")
}

func TestTrackedFilesBeatRulesAndNames(t *testing.T) {
	d := newClone(t)
	d.Write(gitignore, "build/\n")
	d.touch("internal/build/plan.go", "internal/build/out.go", "testdata/node_modules/m.js")
	watched := d.watch()
	d.expect(watched, gitignore, "testdata/node_modules/: dependencies")
	d.git("add", "-f", "internal/build/plan.go", "testdata")
	d.expect(watched, gitignore, "internal/build/plan.go", "testdata/node_modules/m.js")
	d.Write("internal/build/plan.go", "edited")
	d.git("rm", "-qrf", "--cached", "testdata")
	d.expect(watched, gitignore, "internal/build/plan.go", "testdata/node_modules/: dependencies")
}

func TestRestoresMovesAndSwitchesAreSeen(t *testing.T) {
	d := newClone(t)
	d.touch("a.py")
	first := d.commit()
	d.Write("a.py", "def tmp(): ...")
	watched := d.watch()
	for _, step := range []struct{ command, file string }{
		{"restore .", "a.py"},
		{"switch -qc other", "a.py"},
		{"mv a.py b.py", "b.py"},
		{"commit -qm moved", "b.py"},
		{"pack-refs --all", "b.py"},
		{"switch -q -", "a.py"},
		{"merge -q other", "b.py"},
		{"checkout -q " + first, "a.py"},
	} {
		d.git(strings.Fields(step.command)...)
		d.expect(watched, step.file)
		assert.Equal(t, d.git("rev-parse", "HEAD"), porttest.Scan(t, watched).Commit, step.command)
	}
}

func TestWorktreeInsideIsItsOwnRoot(t *testing.T) {
	d := newClone(t)
	d.touch("a.go")
	head := d.commit()
	watched := d.watch()
	d.git("worktree", "add", "-q", ".claude/worktrees/t1")
	d.expect(watched, "a.go", ".claude/worktrees/t1/: worktree")

	inner := d.in(".claude/worktrees/t1")
	inner.expect(nil, "a.go")
	assert.Equal(t, head, porttest.Scan(t, inner.open()).Commit)
	inner.Destroy()
	siblings, err := d.workspace.Siblings(t.Context(), d.root)
	require.NoError(t, err)
	assert.Empty(t, siblings)
}

func TestSubmodulesAndNestedClones(t *testing.T) {
	d := newClone(t)
	origin := d.in("../origin").init()
	origin.touch("lib.go", "notes.txt")
	origin.commit()
	d.Write(gitignore, "refs/\n*.txt\n")
	watched := d.watch()
	d.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", origin.root, "lib")
	d.git("clone", "-q", origin.root, "svc")
	d.git("clone", "-q", origin.root, "refs")
	own := []string{gitignore, ".gitmodules", "lib/lib.go", "lib/notes.txt", "svc/lib.go", "svc/notes.txt"}
	d.expect(watched, append(own, "refs/: ignored repository")...)
	d.Write(".jarvis.json", `{"include": ["refs/"]}`)
	d.expect(watched, append(own, ".jarvis.json", "refs/lib.go", "refs/notes.txt")...)
}

func TestRootWithinACheckoutIsObeyed(t *testing.T) {
	outer := newClone(t)
	outer.Write(gitignore, "*.log\n/sub/gen\nunpacked/\n")
	outer.touch("top.go", "sub/a.go", "sub/a.log", "sub/gen/b.go", "unpacked/c.go", "unpacked/c.log")
	head := outer.commit()
	sub := outer.in("sub")
	watched := sub.watch()
	sub.expect(watched, "a.go")
	assert.Equal(t, head, porttest.Scan(t, watched).Commit)
	outer.Write(gitignore, "unpacked/\n*.log\n")
	sub.expect(watched, "a.go", "gen/b.go")

	unpacked := outer.in("unpacked")
	unpacked.expect(nil, "c.go", "c.log")
	assert.Empty(t, porttest.Scan(t, unpacked.open()).Commit, "an ignored folder is no part of the checkout")
}

func TestGitRunsNothingAndWritesNothing(t *testing.T) {
	d := newClone(t)
	d.Write(gitignore, "*.gen\n")
	d.touch("a.gen")
	d.git("add", "-f", "a.gen")
	head, other := d.commit(), d.in("../other").init()
	d.git("config", "core.fsmonitor", "touch "+d.path("../canary"))
	before, err := os.Stat(d.path(".git/index"))
	require.NoError(t, err)
	t.Setenv("GIT_DIR", other.path(dotGit))
	t.Setenv("GIT_INDEX_FILE", other.path("absent"))

	d.expect(nil, gitignore, "a.gen")
	assert.Equal(t, head, porttest.Scan(t, d.open()).Commit)
	assert.NoFileExists(t, d.path("../canary"))
	after, err := os.Stat(d.path(".git/index"))
	require.NoError(t, err)
	assert.Equal(t, stampOf(before), stampOf(after))
}

func TestABareCloneBesideItsWorktreesIsNotListed(t *testing.T) {
	d := newFolder(t)
	origin := d.in("../origin").init()
	origin.touch("a.go")
	origin.commit()
	d.git("clone", "-q", "--bare", origin.root, ".bare")
	d.Write(dotGit, "gitdir: ./.bare\n")
	d.git("worktree", "add", "-q", "topic")
	d.expect(nil, "topic/: worktree")
	d.in("topic").expect(nil, "a.go")
}

func TestACloneThatBorrowsItsObjectsIsWhole(t *testing.T) {
	d := newFolder(t)
	origin := d.in("../origin").init()
	origin.touch("borrowed.go")
	origin.commit()
	d.git("clone", "-q", "--shared", origin.root, ".")
	require.FileExists(t, d.path(".git/objects/info/alternates"))
	d.touch("own.go")
	head := d.commit()
	d.expect(nil, "borrowed.go", "own.go")
	assert.Equal(t, head, porttest.Scan(t, d.open()).Commit)
}
