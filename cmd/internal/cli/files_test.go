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
	assert.Contains(t, u.jarvis("status"), "✓ indexed")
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
