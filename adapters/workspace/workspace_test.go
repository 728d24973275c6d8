package workspace

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports/porttest"
)

// disk is a real folder on a machine with a home and a data directory of its own.
type disk struct {
	t         *testing.T
	root      string
	workspace *Workspace
}

func newFolder(t *testing.T) disk {
	base := resolve(t.TempDir())
	t.Setenv("HOME", filepath.Join(base, "home"))
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	return disk{t: t, root: base, workspace: New(filepath.Join(base, "data"))}.in("shop")
}

func newClone(t *testing.T) disk { return newFolder(t).init() }

func (d disk) in(dir string) disk {
	d.root = d.path(dir)
	require.NoError(d.t, os.MkdirAll(d.root, 0o755))
	return d
}

func (d disk) path(name string) string { return filepath.Join(d.root, name) }

func (d disk) init() disk {
	d.git("init", "-q", "--template=")
	return d
}

func (d disk) git(args ...string) string {
	d.t.Helper()
	cmd := exec.CommandContext(d.t.Context(), "git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
	cmd.Dir = d.root
	out, err := cmd.CombinedOutput()
	require.NoError(d.t, err, "%s", out)
	return strings.TrimSuffix(string(out), "\n")
}

func (d disk) commit() string {
	d.git("add", "-A")
	d.git("commit", "-q", "--allow-empty", "-m", "c")
	return d.git("rev-parse", "HEAD")
}

func (d disk) Write(name, text string) {
	require.NoError(d.t, os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	require.NoError(d.t, os.WriteFile(d.path(name), []byte(text), 0o644))
}

// touch writes files that hold their own names.
func (d disk) touch(names ...string) {
	for _, name := range names {
		d.Write(name, name)
	}
}

func (d disk) Remove(name string)     { require.NoError(d.t, os.RemoveAll(d.path(name))) }
func (d disk) Rename(from, to string) { require.NoError(d.t, os.Rename(d.path(from), d.path(to))) }
func (d disk) Destroy()               { d.Remove("") }
func (d disk) link(name, to string)   { require.NoError(d.t, os.Symlink(to, d.path(name))) }

func (d disk) open() *tree {
	opened, err := d.workspace.Open("shop", d.root)
	require.NoError(d.t, err)
	d.t.Cleanup(func() { require.NoError(d.t, opened.Close()) })
	t, _ := opened.(*tree)
	return t
}

func (d disk) watch() *tree {
	t := d.open()
	t.Watch()
	porttest.Scan(d.t, t)
	return t
}

// summary has a line per file, and "path: reason" per skip that no rule asks for.
func summary(listing *domain.Listing) []string {
	lines := porttest.Listed(listing)
	for _, skip := range listing.Skipped {
		if !skip.IsByRule() {
			lines = append(lines, skip.Path+": "+skip.Reason)
		}
	}
	return lines
}

// expect checks the listing of a new tree, and that of a watched one if there is any.
func (d disk) expect(watched *tree, want ...string) {
	d.t.Helper()
	fresh := porttest.Scan(d.t, d.open())
	assert.ElementsMatch(d.t, want, summary(fresh))
	if watched != nil {
		now := porttest.Scan(d.t, watched)
		assert.Equal(d.t, summary(fresh), summary(now))
		assert.Equal(d.t, fresh.Entries, now.Entries)
		assert.Equal(d.t, fresh.Commit, now.Commit)
	}
}

func TestContract(t *testing.T) {
	porttest.Workspace(t, func(t *testing.T) porttest.Machine {
		d := newClone(t)
		return porttest.Machine{Workspace: d.workspace, Root: d.root, Editor: d, Commit: d.commit, Worktree: func() string {
			d.git("worktree", "add", "-q", "../second")
			return d.path("../second")
		}, AddOrigin: func(url string) { d.git("remote", "add", "origin", url) }}
	})
}

func TestHomeAndAboveAreTooWide(t *testing.T) {
	d := newFolder(t)
	home := d.in("../home")
	home.touch("package.json", "Downloads/a.txt")
	assert.True(t, d.workspace.TooWide(home.root))
	assert.True(t, d.workspace.TooWide(home.path("..")))
	for _, dir := range []string{"/", "/home", "/home/other", "/Users", "/Users/other"} {
		assert.True(t, d.workspace.TooWide(dir), dir)
	}
	assert.False(t, d.workspace.TooWide(home.path("Downloads")))
	assert.False(t, d.workspace.TooWide("/app"))
	assert.Empty(t, d.workspace.Project(home.path("Downloads")))
}

func TestTooManyFilesIsAnError(t *testing.T) {
	d := newFolder(t)
	d.workspace.limits.files = 2
	d.touch("a", "b/c", "b/d")
	_, err := d.open().Scan(t.Context())
	assert.Equal(t, domain.Invalid, domain.CodeOf(err))
	assert.ErrorContains(t, err, "exclude")
}

func TestDataDirectoryIsNeverListed(t *testing.T) {
	d := newFolder(t)
	d.workspace = New(d.path("state"))
	watched := d.watch()
	d.touch("a.go", "state/config.json")
	d.expect(watched, "a.go")
	_, err := d.workspace.Open("state", d.path("state"))
	assert.Equal(t, domain.Invalid, domain.CodeOf(err))
}
