package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/cmd/internal/cli"
)

// user is someone at a shell, in a checkout, with an empty data directory and only git on the PATH.
type user struct {
	t    *testing.T
	root string
	data string
}

func newUser(t *testing.T) *user {
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	u := &user{t: t, root: filepath.Join(top, "My Shop"), data: filepath.Join(top, "data")}
	git, err := exec.LookPath("git")
	require.NoError(t, err)
	bin := t.TempDir()
	require.NoError(t, os.Symlink(git, filepath.Join(bin, "git")))
	t.Setenv("PATH", bin)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("JARVIS_DATA_DIR", u.data)
	u.write("go.mod", "module shop\n")
	u.write("cart.go", "package shop\n\nfunc Total() int { return 1 }\n")
	u.write("till.go", "package shop\n\nfunc Sum() int { return Total() }\n")
	t.Chdir(u.root)
	u.git("init", "-q", "-b", "main")
	return u
}

func (u *user) write(path, text string) {
	name := filepath.Join(u.root, path)
	require.NoError(u.t, os.MkdirAll(filepath.Dir(name), 0o700))
	require.NoError(u.t, os.WriteFile(name, []byte(text), 0o600))
}

func (u *user) git(args ...string) string {
	u.t.Helper()
	out, err := exec.CommandContext(u.t.Context(), "git", append([]string{"-c", "user.name=U", "-c", "user.email=u@example.com"}, args...)...).CombinedOutput()
	require.NoError(u.t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func (u *user) commit() {
	u.git("add", "-A")
	u.git("commit", "-qm", "work")
}

func (u *user) try(args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = cli.Run(u.t.Context(), args, strings.NewReader(""), &out, &errs)
	return code, out.String(), errs.String()
}

func (u *user) jarvis(args ...string) string {
	u.t.Helper()
	code, stdout, stderr := u.try(args...)
	require.Zero(u.t, code, stderr)
	return stdout
}

// paths returns the files of the references to a symbol, or of the hits of a search.
func (u *user) paths(args ...string) []string {
	u.t.Helper()
	var answer struct{ References, Hits []struct{ Path string } }
	require.NoError(u.t, json.Unmarshal([]byte(u.jarvis(append(args, "--json")...)), &answer))
	var paths []string
	for _, entry := range append(answer.References, answer.Hits...) {
		paths = append(paths, entry.Path)
	}
	return paths
}

func TestTheLifeOfAnIndex(t *testing.T) {
	u := newUser(t)
	assert.Contains(t, u.jarvis("status"), "not_indexed")
	assert.Empty(t, u.jarvis("list"))
	assert.Equal(t, "indexed my-shop\n", u.jarvis("index"))
	assert.Equal(t, "my-shop\t✓ indexed\tgo\t-\t"+u.root+"\n", u.jarvis("list"), "before the first commit")

	u.commit()
	assert.Equal(t, "indexed my-shop\n", u.jarvis("reindex", "my-shop"))
	assert.Contains(t, u.jarvis("list"), "\t"+u.git("rev-parse", "HEAD")+"\t")
	assert.Contains(t, u.jarvis("status", "my-shop"), "freshness: fresh")
	assert.Contains(t, u.jarvis("status", "--json"), `"indexed":true`)
	assert.Empty(t, u.git("status", "--porcelain", "--ignored"), "nothing is written into the checkout")

	assert.Equal(t, "forgot my-shop\n", u.jarvis("forget", "my-shop"))
	assert.Empty(t, u.jarvis("list"))
	assert.NoDirExists(t, filepath.Join(u.data, "repos", "my-shop"))
}

func TestQuestionsIndexOnDemand(t *testing.T) {
	u := newUser(t)
	assert.Contains(t, u.jarvis("def", "Total"), "cart.go")
	assert.Contains(t, u.jarvis("callers", "Total"), "Sum")
	assert.Equal(t, []string{"cart.go", "till.go"}, u.paths("grep", "Total("))
	assert.Contains(t, u.jarvis("ask", "the", "sum"), "till.go:3 Sum")
	assert.Contains(t, u.jarvis("explore", "Sum", "Total"), "Calls from Sum to Total")
	t.Chdir("/")
	assert.Contains(t, u.jarvis("doctor", "cart.go", "--repo", "my-shop"), "indexed in "+u.root)
	assert.Contains(t, u.jarvis("call", "documentSymbols", `{"path": "till.go"}`, "--repo", "my-shop"), `"displayName":"Sum"`)
	assert.Len(t, u.paths("grep", "Total"), 2, "outside any checkout, all are searched")
}

func TestBadInput(t *testing.T) {
	u := newUser(t)
	u.jarvis("index")
	u.write("broken.scip", "\xff\xff\xff no protobuf")
	for line, want := range map[string]struct {
		code int
		says string
	}{
		"teleport":                      {2, "unknown command"},
		"index a b":                     {2, "jarvis index --help"},
		"index --scip --no-scip":        {2, "no-scip"},
		"watch --debounce soon":         {2, "number of seconds"},
		"refs":                          {2, "jarvis refs --help"},
		"refs Total --limit -1":         {2, "from 1 to 5000"},
		"callers Total --depth 0":       {2, "from 1 to 50"},
		"context --level 7":             {2, "from 1 to 4"},
		"review main --base topic":      {2, "not both"},
		"doctor --repo mall":            {1, "indexed: my-shop"},
		"index missing":                 {1, "missing"},
		"index cart.go":                 {1, "cart.go"},
		"index " + os.Getenv("HOME"):    {1, "home folder"},
		"index --slug ../up":            {1, "no slug"},
		"index --scip-file broken.scip": {1, "broken.scip"},
		"index --language cobol":        {1, "choose among all, go"},
		"forget mall":                   {1, "indexed: my-shop"},
		"def Totl":                      {1, "Total"},
		"def Total --repo missing/":     {1, "missing"},
		"call teleport":                 {1, "teleport"},
		"call searchCode {":             {1, "JSON"},
		"mcp --tools teleport":          {1, "teleport"},
	} {
		code, stdout, stderr := u.try(strings.Fields(line)...)
		assert.Equal(t, want.code, code, line)
		assert.True(t, strings.HasPrefix(stderr, "error: "), "%s: %s", line, stderr)
		assert.Contains(t, stderr, want.says, line)
		if !strings.HasPrefix(line, "call") {
			assert.Empty(t, stdout, line)
		}
	}
	assert.Equal(t, []string{"cart.go", "till.go"}, u.paths("refs", "Total"), "the index is still whole")
}

func TestOddFoldersExplainThemselves(t *testing.T) {
	u := newUser(t)
	code, _, stderr := u.try("index", t.TempDir())
	assert.Zero(t, code)
	assert.Contains(t, stderr, "no file to index")

	u.write("half.go", "package shop\n\nfunc Half() { Total(")
	code, _, stderr = u.try("index")
	assert.Zero(t, code)
	assert.Contains(t, stderr, "1 with parse errors")
	assert.Contains(t, stderr, "parse errors in: half.go\n")
}

func TestChangesThatGitStatusMisses(t *testing.T) {
	u := newUser(t)
	u.commit()
	users := func() []string { return u.paths("refs", "Total") }
	u.write("fresh.go", "package shop\n\nvar _ = Total()\n")
	assert.ElementsMatch(t, []string{"cart.go", "fresh.go", "till.go"}, users(), "an untracked file")
	u.write(".gitignore", "fresh.go\n")
	u.write("till.go", "package shop\n")
	assert.Equal(t, []string{"cart.go"}, users(), "an ignore rule and an edit")
	u.git("restore", ".")
	assert.Equal(t, []string{"cart.go", "till.go"}, users(), "a revert")
	u.git("switch", "-qc", "topic")
	u.git("mv", "till.go", "sum.go")
	u.commit()
	assert.Equal(t, []string{"cart.go", "sum.go"}, users(), "a committed rename")
	u.git("switch", "-q", "main")
	assert.Equal(t, []string{"cart.go", "fresh.go", "till.go"}, users(), "a branch switch, which takes the ignore rule away")

	u.write("cart.go", strings.Repeat("\n", 30)+"package shop\n\nfunc Total() int { return 1 }\n")
	assert.Contains(t, u.jarvis("def", "Total", "--json"), `"lineNumber":33,"lineText":"func Total() int { return 1 }"`)
}

func TestAWorktreeInsideTheCheckoutIsItsOwnRepository(t *testing.T) {
	u := newUser(t)
	u.commit()
	u.jarvis("index")
	u.git("worktree", "add", "-q", ".claude/worktrees/t1")
	u.write(".claude/worktrees/t1/only.go", "package shop\n\nfunc Only() { Total() }\n")
	assert.Equal(t, []string{"cart.go"}, u.paths("grep", "func Total", "-F"))
	assert.Empty(t, u.paths("grep", "Only"))
	_, _, stderr := u.try("def", u.root+"/.claude/worktrees/t1/only.go:3")
	assert.Contains(t, stderr, `ask again with repo "`+u.root+`/.claude/worktrees/t1"`)

	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(filepath.Join(u.root, ".claude/worktrees/t1"), link))
	assert.Contains(t, u.jarvis("index", link, "--json"), `"parsed":1,`)
	assert.Equal(t, []string{"only.go"}, u.paths("grep", "Only", "--repo", link+"/cart.go"))

	u.git("worktree", "remove", "--force", ".claude/worktrees/t1")
	assert.Contains(t, u.jarvis("prune"), "pruned t1\t")
	assert.Equal(t, []string{"cart.go"}, u.paths("grep", "func Total", "-F"), "the layers that it shared stay")
}

func TestADamagedIndexIsRebuilt(t *testing.T) {
	u := newUser(t)
	for _, pattern := range []string{"current", "index-*.db", "index-*.zoekt"} {
		u.jarvis("index")
		names, err := filepath.Glob(filepath.Join(u.data, "repos", "my-shop", pattern))
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		require.NoError(t, os.Remove(names[0]))
		require.NoError(t, os.WriteFile(names[0], []byte("junk"), 0o600))
		assert.Equal(t, []string{"cart.go", "till.go"}, u.paths("grep", "Total"), pattern)
	}
}

func TestEveryCommandHasHelp(t *testing.T) {
	u := newUser(t)
	assert.Regexp(t, `^jarvis v\S+ \(commit .+\)\n$`, u.jarvis("--version"))
	assert.Contains(t, u.jarvis("mcp", "--check"), "getIndexStatus")
	for name := range strings.FieldsSeq(`index reindex watch status list forget prune def refs callers grep ask explore review export accuracy
		context search impact deadcode stats serve call mcp install uninstall setup doctor`) {
		assert.Contains(t, u.jarvis("--help"), "\n  "+name+" ")
		assert.Contains(t, u.jarvis(name, "--help"), "Examples:", name)
	}
}
