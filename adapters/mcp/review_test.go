package mcp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/fake/harness"
)

// TestReviews runs the transcripts in testdata/review. An archive's files are
// committed; then those under edit/ are written, and those under remove/ deleted.
func TestReviews(t *testing.T) {
	names, err := filepath.Glob("testdata/review/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			require.NoError(t, err)
			h := harness.New(t, filesOf(archive))
			h.Folder.Remove("edit")
			h.Folder.Remove("remove")
			h.Folder.Commit("main")
			for _, f := range archive.Files {
				if path, ok := strings.CutPrefix(f.Name, "edit/"); ok {
					h.Folder.Write(path, string(f.Data))
				} else if path, ok := strings.CutPrefix(f.Name, "remove/"); ok {
					h.Folder.Remove(path)
				}
			}
			want := string(archive.Comment)
			got := replay(t, h, want)
			if archive.Comment = []byte(got); *update {
				require.NoError(t, os.WriteFile(name, txtar.Format(archive), 0o600))
				return
			}
			assert.Equal(t, want, got)
		})
	}
}

func TestReviewKeepsToItsBudgetAndNamesDependents(t *testing.T) {
	tests := "package shop\n"
	for i := range 300 {
		tests += fmt.Sprintf("func TestTotalNumber%d() { Total() }\n", i)
	}
	h := harness.New(t, map[string]string{
		"go.mod": "module example.com/shop\n", "shop.go": "package shop\nfunc Total() int { return 1 }\n", "shop_test.go": tests,
	})
	assert.Contains(t, h.Call("reviewChange", nil).Text, "has no commit yet")
	h.Folder.Commit("main")
	assert.Equal(t, "No changes since HEAD (main).", h.Call("reviewChange", nil).Text)

	h.Disk.Clone("/src/till").WriteAll(map[string]string{"go.mod": "module example.com/till\nrequire example.com/shop v1.0.0\n", "till.go": "package till\n"})
	h.Call("search_symbol", harness.Args{"repo": "/src/till", "name": "x"})
	h.Folder.Write("shop.go", "package shop\nfunc Total() int { return 2 }\n")
	for _, tokens := range []int{150, 400, 2000} {
		text := h.Call("reviewChange", harness.Args{"budget": tokens}).Text
		assert.Less(t, len(text), tokens*4)
		assert.Contains(t, text, "repository till — gomod:example.com/till requires gomod:example.com/shop")
		assert.Contains(t, text, "$ go test .\n")
		assert.Regexp(t, `… left out: \d+ tests; raise budget for more$`, text)
	}
	assert.Less(t, len(h.Call("reviewChange", harness.Args{"budget": 2000}).Text), 3000, "a list of tests does not fill the budget")
	whole := h.Call("reviewChange", harness.Args{"budget": 20000}).Text
	assert.Contains(t, whole, "|TestTotalNumber299|")
	assert.NotContains(t, whole, "left out")
}

func TestCommandsGrowCoarserAndLeaveRoomForWhatIsBroken(t *testing.T) {
	files := map[string]string{"composer.json": "{}", "src/cart.php": "<?php\nfunction total() {}\n"}
	for i := range 60 {
		files[fmt.Sprintf("tests/Cart%dTest.php", i)] = fmt.Sprintf("<?php\nclass Cart%dTest { function testAddsUpAllTheItems() { total(); } }\n", i)
	}
	h := harness.New(t, files)
	h.Folder.Commit("main")
	h.Folder.Write("src/cart.php", "<?php\nfunction total($tax) {}\n")
	for tokens, want := range map[int]string{
		5000: `--filter '/Cart0Test::testAddsUpAllTheItems\|.*/' ./tests$`,
		800:  `--filter '/Cart0Test::\|.*/' ./tests\n.*whole files`,
		300:  `\$ vendor/bin/phpunit ./tests\n.*whole suites`,
	} {
		text := h.Call("reviewChange", harness.Args{"budget": tokens}).Text
		assert.Regexp(t, want, text)
		assert.Contains(t, text, "calls total without argument 1 (tax)")
	}
}

func TestReviewNamesAChangedFileThatIsNotIndexed(t *testing.T) {
	h := harness.New(t, map[string]string{"a.py": "def a(): pass\n", "b.py": "def b(): pass\n"})
	h.Folder.Commit("main")
	h.Folder.Write("a.py", "\x00")
	assert.Regexp(t, `(?s)in the files that can be reviewed.*Not reviewed.*a\.py \(binary`, replay(t, h, "> reviewChange {}\n"))
	h.Folder.Write("b.py", "def b(): return 1\n")
	assert.Regexp(t, `(?s)1 file changed.*Not reviewed.*a\.py \(binary`, replay(t, h, "> reviewChange {}\n"))
}
