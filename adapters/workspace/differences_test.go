package workspace

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"jarvis/ports"
)

// differs checks what differs from a commit: for each path its earlier text, "new", or the start of its obstacle after "!".
func (d disk) differs(commit string, want map[string]string) {
	d.t.Helper()
	differences, err := History{}.Differences(d.t.Context(), d.root, commit)
	require.NoError(d.t, err)
	texts, err := History{}.Texts(d.t.Context(), d.root, differences)
	require.NoError(d.t, err)
	got := map[string]string{}
	for _, difference := range differences {
		name := difference.Path
		if text, existed := texts[name]; existed {
			got[name] = string(text)
		} else if got[name] = "new"; difference.Obstacle != "" {
			got[name] = "!" + difference.Obstacle[:min(len(difference.Obstacle), max(len(want[name])-1, 0))]
		}
	}
	assert.Equal(d.t, want, got)
}

// age moves the times of files, and leaves their content.
func (d disk) age(names ...string) {
	for _, name := range names {
		require.NoError(d.t, os.Chtimes(d.path(name), time.Time{}, time.Now().Add(-time.Hour)))
	}
}

func TestMarkedFilesAreCompared(t *testing.T) {
	d := newClone(t)
	d.touch("assumed", "skipped", "same", "deleted", "far/absent", "far/committed")
	first := d.commit()
	d.Write("far/committed", "edited")
	d.commit()
	d.git("update-index", "--assume-unchanged", "assumed", "same", "deleted")
	d.git("update-index", "--skip-worktree", "skipped", "far/absent", "far/committed")
	d.Write("assumed", "edited")
	d.Write("skipped", "edited")
	d.Remove("deleted")
	d.Remove("far")
	d.differs(first, map[string]string{"assumed": "assumed", "skipped": "skipped", "deleted": "deleted", "far/committed": "far/committed"})
}

func TestSubmodulesAndClonesAreCompared(t *testing.T) {
	d := newClone(t)
	origin := d.in("../origin").init()
	origin.touch("a.py", "b.py")
	origin.commit()
	empty := d.commit()
	d.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", origin.root, "lib")
	first := d.commit()
	d.differs(empty, map[string]string{".gitmodules": "new", "lib/a.py": "new", "lib/b.py": "new"})
	d.git("clone", "-q", origin.root, "svc")
	d.git("worktree", "add", "-q", "topic", empty)
	d.differs(first, map[string]string{})

	lib := d.in("lib")
	lib.Write("a.py", "committed there")
	lib.commit()
	lib.Remove("b.py")
	d.touch("lib/c.py")
	d.Write("svc/a.py", "edited")
	d.differs(first, map[string]string{"lib/a.py": "a.py", "lib/b.py": "b.py", "lib/c.py": "new", "svc/a.py": "a.py"})

	d.git("commit", "-qm", "moved", "lib")
	d.git("submodule", "-q", "deinit", "-f", "lib")
	d.differs(first, map[string]string{"lib/": "!submodule not checked out", "svc/": "!a clone of its own", "svc/a.py": "a.py"})
	d.git("rm", "-q", "--cached", "lib")
	d.Remove("svc")
	d.differs(first, map[string]string{"lib/": "!submodule removed"})
}

func TestWhatGitWritesIntoAFileIsNoChange(t *testing.T) {
	d := newClone(t)
	d.Write(".gitattributes", "*.py ident\n*.bat eol=crlf\n*.rc working-tree-encoding=UTF-16LE\n")
	sub := d.in("sub")
	files := map[string]string{"a.py": "id = '$Id$'\n", "a.bat": "echo\r\n", "a.rc": "h\x00i\x00", "logo.png": "\x00"}
	for name, text := range files {
		sub.Write(name, text)
	}
	sub.link("link", "a.py")
	commit := d.commit()
	d.Remove("sub")
	d.git("checkout", "-q", ".")
	sub.age("a.py", "a.bat", "a.rc", "logo.png")
	sub.Remove("link")
	sub.link("link", "a.py")
	sub.differs(commit, map[string]string{})

	stamped, err := os.ReadFile(sub.path("a.py"))
	require.NoError(t, err)
	require.Contains(t, string(stamped), "$Id: ")
	sub.Write("a.py", string(stamped)+"more = 1\n")
	sub.Write("a.rc", "h\x00o\x00")
	sub.differs(commit, map[string]string{"a.py": string(stamped), "a.rc": "hi"})
}

func TestFilteredFilesAreNamedOnlyIfTheyMayDiffer(t *testing.T) {
	d := newClone(t)
	d.Write(".gitattributes", "*.py filter=crypt\n*.csv filter=lfs\n*.txt filter=absent\n")
	d.git("config", "filter.crypt.clean", "tr a-y b-z")
	d.git("config", "filter.lfs.clean", fmt.Sprintf(`cat >/dev/null; printf 'version 1\noid sha256:%x\nsize 4\n'`, sha256.Sum256([]byte("rows"))))
	d.touch("a.py", "b.py", "a.txt")
	d.Write("a.csv", "rows")
	d.Write("b.csv", "rows")
	commit := d.commit()
	d.age("a.csv")
	d.differs(commit, map[string]string{})
	for _, name := range strings.Fields("b.py b.csv c.py a.txt") {
		d.Write(name, "edited")
	}
	d.differs(commit, map[string]string{"b.py": "!git stores it", "b.csv": "!git stores it", "c.py": "new", "a.txt": "a.txt"})
}

func TestAPartialCloneIsToldHowToFetchTheOldFiles(t *testing.T) {
	d := newClone(t)
	d.Write("a.py", "old")
	base := d.commit()
	d.Write("a.py", "new")
	d.commit()
	d.git("config", "uploadpack.allowFilter", "true")
	d.git("clone", "-q", "--filter=blob:none", "file://"+d.root, "../ci")
	old := []ports.Difference{{Path: "a.py", Blob: strings.TrimSpace(d.git("rev-parse", base+":a.py"))}}
	_, err := History{}.Texts(t.Context(), d.path("../ci"), old)
	require.ErrorContains(t, err, "run `git diff --stat --merge-base BASE`")

	d.git("-C", "../ci", "diff", "--stat", "--merge-base", base)
	texts, err := History{}.Texts(t.Context(), d.path("../ci"), old)
	require.NoError(t, err)
	assert.Equal(t, "old", string(texts["a.py"]))
}

func TestNoMergeBaseIsRefused(t *testing.T) {
	d := newClone(t)
	d.commit()
	d.git("branch", "theirs")
	d.touch("a")
	d.commit()
	d.git("clone", "-q", "--depth=1", "--no-single-branch", "file://"+d.root, "../ci")
	_, err := History{}.Base(t.Context(), d.path("../ci"), "origin/theirs")
	assert.ErrorContains(t, err, "git fetch --unshallow")

	d.git("checkout", "-q", "--orphan", "apart")
	d.commit()
	_, err = History{}.Base(t.Context(), d.root, "theirs")
	assert.ErrorContains(t, err, "no common ancestor")
}
