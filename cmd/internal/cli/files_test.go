package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnEmptyIndexSaysSoInItsAnswers(t *testing.T) {
	u := newUser(t)
	u.write(".gitignore", "*\n")
	assert.Contains(t, u.jarvis("grep", "Total"), "has no file to index")
	_, _, stderr := u.try("def", "Total")
	assert.Contains(t, stderr, "has no file to index")
	assert.Contains(t, u.jarvis("doctor", "cart.go"), `"*" at .gitignore:1`)
}

func TestWhatIsExcludedIsInNoAnswer(t *testing.T) {
	u := newUser(t)
	u.write("app.properties", "db.pass=CANARY\n")
	u.write("db.py", "def db_CANARY(): pass\n")
	u.write(".env", "db=CANARY\n")
	u.commit()
	assert.ElementsMatch(t, []string{"app.properties", "db.py"}, u.paths("grep", "db"))
	u.write(".jarvis.json", `{"exclude": ["*.properties", "db.py"]}`)
	for _, when := range []string{"on disk", "deleted"} {
		for _, question := range []string{
			"grep db", "ask db", "explore db", "search db", "context --level 4", "export", "deadcode --all", "review",
			"context --file app.properties", "context --file .env", "explore db.py",
		} {
			_, stdout, stderr := u.try(strings.Fields(question)...)
			assert.NotEmpty(t, stdout+stderr, question)
			assert.NotContains(t, stdout+stderr, "CANARY", "%s, %s", question, when)
		}
		u.git("rm", "-q", "--ignore-unmatch", "app.properties", "db.py", ".env")
	}
}

func TestAProcessIDInALockFileBlocksNobody(t *testing.T) {
	u := newUser(t)
	u.jarvis("index")
	for _, name := range []string{"lock", "writing"} {
		require.NoError(t, os.WriteFile(filepath.Join(u.data, "repos", "my-shop", name), fmt.Append(nil, os.Getpid()), 0o600))
	}
	u.write("later.go", "package shop\n\nvar _ = Total()\n")
	assert.Contains(t, u.paths("refs", "Total"), "later.go")
	assert.Contains(t, u.jarvis("status"), "status: indexed")
}

func TestASearchMendsAShardThatKeptItsSizeAndTime(t *testing.T) {
	u := newUser(t)
	u.jarvis("index")
	names, err := filepath.Glob(filepath.Join(u.data, "repos", "my-shop", "index-*.zoekt"))
	require.NoError(t, err)
	require.Len(t, names, 1)
	before, err := os.Stat(names[0])
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(names[0], make([]byte, before.Size()), 0o600))
	require.NoError(t, os.Chtimes(names[0], time.Time{}, before.ModTime()))
	assert.Equal(t, []string{"cart.go", "till.go"}, u.paths("grep", "Total"))
}

func TestNoAnswerAndNoIndexHoldsAPrivateKey(t *testing.T) {
	u := newUser(t)
	source := func(body string) string {
		return "SIGNING_KEY = '-----BEGIN PRIVATE KEY-----\\n" + body + "\\n-----END PRIVATE KEY-----'\ndef sign(): return SIGNING_KEY\n"
	}
	u.write("keys.py", source("CANARY1"))
	u.commit()
	u.write("keys.py", source("CANARY2"))
	for _, question := range []string{"grep -C 3 PRIVATE", "ask signing", "explore SIGNING_KEY", "refs SIGNING_KEY", "context --file keys.py", "export", "review"} {
		answer := u.jarvis(strings.Fields(question)...)
		assert.Contains(t, answer, "keys.py", question)
		assert.NotContains(t, answer, "CANARY", question)
	}
	stored, err := filepath.Glob(filepath.Join(u.data, "repos", "my-shop", "index-*"))
	require.NoError(t, err)
	require.NotEmpty(t, stored)
	for _, name := range stored {
		content, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.False(t, strings.Contains(string(content), "CANARY"), name)
	}
}

func TestBytesThatDoNotDecodeAreNamedUntilTheirEncodingIsDeclared(t *testing.T) {
	u := newUser(t)
	u.write("till.c", "// \x8b@\x94\\\nint opened(void) { return 1; }\n")
	questions := []string{"status", "grep 機能", "grep opened", "refs opened", "ask opened", "search opened", "context --file till.c"}
	assert.Contains(t, u.jarvis("def", "opened"), "2: int opened(void)")
	for _, question := range questions {
		assert.Regexp(t, `till\.c \(bytes of unknown encoding: .*\.jarvis\.json`, u.jarvis(strings.Fields(question)...), question)
	}
	assert.NotContains(t, u.jarvis("grep", "Total"), "encoding")

	u.write(".jarvis.json", `{"encodings": {"Shift_JIS": ["*.c"]}}`)
	assert.Equal(t, []string{"till.c"}, u.paths("grep", "機能"))
	for _, question := range questions {
		assert.NotContains(t, u.jarvis(strings.Fields(question)...), "unknown encoding", question)
	}
}

func TestTheCheckoutsOwnGitIsNotRun(t *testing.T) {
	u := newUser(t)
	u.commit()
	tools, err := filepath.Abs("tools")
	require.NoError(t, err)
	u.write("tools/git", "#!/bin/sh\n: > \"$0.ran\"\n")
	require.NoError(t, os.Chmod(filepath.Join(tools, "git"), 0o700))
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	assert.Contains(t, u.jarvis("review"), "tools/git")
	u.try("doctor")
	assert.NoFileExists(t, filepath.Join(tools, "git.ran"))
}

func TestAnAnswerOfNoUseNamesTheCodeThatRulesLeaveOut(t *testing.T) {
	u := newUser(t)
	u.write("pyproject.toml", "[project]\nname = 'shop'\n[project.scripts]\nshop = 'main:main'\n")
	u.write("main.py", "def main(): used()\ndef used(): pass\ndef spare(): pass\n")
	u.write("legacy/run.py", "from main import spare\n")
	u.write("manual/guide.md", "words\n")
	u.write("tool/main.go", "package main\n\nfunc main() {}\n\nfunc provide() {}\n")
	u.write(".jarvisignore", "legacy/\nmanual/\n")
	u.write(".gitignore", "*_gen.go\ndist/\n*.js\n")
	u.write("tool/wire_gen.go", "package main\n\nfunc init() { provide() }\n")
	u.write("dist/main.py", "pass\n")
	u.write("bundle.js", "f()\n")
	require.NoError(t, os.Symlink("../elsewhere.py", "linked.py"))
	u.commit()
	const note = "legacy/ (excluded); linked.py (symlink); tool/wire_gen.go (ignored by git)."
	for _, question := range []string{
		"refs spare", "callers spare", "impact main.py", "explore main.py", `call blastRadius {"symbol_or_package":"spare"}`,
	} {
		assert.Contains(t, u.jarvis(strings.Fields(question)...), note, question)
	}
	for _, question := range []string{"deadcode", "deadcode --why spare"} {
		assert.Regexp(t, `linked.py \(symlink\)\.\s.*only searched for names: tool/wire_gen.go\.`, u.jarvis(strings.Fields(question)...), question)
	}
	for _, question := range []string{"refs used", "status", "grep spare"} {
		assert.NotContains(t, u.jarvis(strings.Fields(question)...), "legacy", question)
	}
	assert.Contains(t, u.jarvis("deadcode"), "main.py::spare")
	assert.Contains(t, u.jarvis("deadcode", "--why", "provide"), "is doubtful")
	assert.Contains(t, u.jarvis("doctor", "legacy/run.py"), ".jarvisignore:1")
	u.write("main.py", "def main(): used()\ndef used(): pass\n")
	assert.Contains(t, u.jarvis("review"), note)
}

func TestDeadCodeAllowsForScriptsThatAreHiddenOrOnlyMentionIt(t *testing.T) {
	u := newUser(t)
	u.write("pyproject.toml", "[project]\nname = 'shop'\n[project.scripts]\nshop = 'main:main'\n")
	u.write("main.py", "def main(): pass\n")
	u.write("jobs.py", "def send_mail(): print('send_mail')\n")
	u.write("deploy.sh", "deploy --entry-point send_mail\n")
	assert.Contains(t, u.jarvis("deadcode"), "jobs.py (file): mentioned at deploy.sh:1")
	u.write("private/run.sh", "python jobs.py\n")
	assert.Contains(t, u.jarvis("deadcode", "--why", "jobs.py"), "is doubtful")
}
