// Package workspace lists and reads the files of a checkout.
//
// A tree is found by our own walk, in git or not, and kept in memory. Git is
// asked only what its files alone cannot tell: HEAD, four settings, what a sparse
// checkout lacks, and whether something that a rule would leave out is tracked. A file is hashed again only
// when its stamp (size, times, inode) has moved, or was too young to trust.
//
// Without a watcher, a scan compares the stamps of all files. With one, it
// drains the kernel's queue and looks only at the names in it. The kernel queues
// an event before the write that caused it returns, so no finished write is
// missed. The few files that affect a listing from where no watch is set, such as
// git's index, are checked at every scan.
//
// Blind spots: the watcher sees no write through a hard link from outside the
// tree, nor one through a memory map until the file is closed; and stamps rely
// on the file system's clock being close to ours.
package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/ports"
)

// Workspace implements ports.Workspace on this machine's file system.
type Workspace struct {
	dataDir string
	limits  limits
}

// limits are the budgets of one tree.
type limits struct {
	files   int64
	watches int // 0 stands for half of what the system allows the user
}

// New returns a workspace that caches stamps in the data directory, and never lists that directory.
func New(dataDir string) *Workspace {
	return &Workspace{dataDir: dataDir, limits: limits{files: 1_000_000}}
}

// Canonical implements ports.Workspace.
func (*Workspace) Canonical(dir string) (string, error) {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", domain.Errorf(domain.Invalid, "%s does not exist: give the path of a folder", dir)
	case err != nil:
		return "", domain.Errorf(domain.Invalid, "%w: give the path of a folder that you may read", err)
	case !info.IsDir():
		return "", domain.Errorf(domain.Invalid, "%s is a file: give the folder that holds it", dir)
	}
	return resolve(dir), nil
}

// Checkout implements ports.Workspace.
func (*Workspace) Checkout(path string) (string, error) {
	if _, err := os.Stat(path); gone(err) {
		return "", domain.Errorf(domain.Invalid, "%s does not exist: give a path within a checkout", path)
	} else if err != nil {
		return "", domain.Errorf(domain.Invalid, "%w: give a path that you may read", err)
	}
	return checkoutOf(resolve(path)), nil
}

var projectFiles = []string{
	"go.mod", "go.work", "package.json", "tsconfig.json", "pyproject.toml", "setup.py",
	"pom.xml", "build.gradle", "build.gradle.kts", "Cargo.toml", configNames[0],
}

// Project implements ports.Workspace.
func (w *Workspace) Project(dir string) string {
	temp := resolve(os.TempDir())
	for dir = resolve(dir); !w.TooWide(dir) && dir != temp; dir = filepath.Dir(dir) {
		for _, name := range projectFiles {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return dir
			}
		}
	}
	return ""
}

// Siblings implements ports.Workspace.
func (*Workspace) Siblings(_ context.Context, root string) ([]string, error) {
	dirs, ok := locateGit(root)
	if !ok {
		return nil, nil
	}
	roots := []string{filepath.Dir(dirs.common)}
	linked, _ := os.ReadDir(filepath.Join(dirs.common, "worktrees")) // absent until the first one is added
	for _, entry := range linked {
		if dotGit := readPointer(filepath.Join(dirs.common, "worktrees", entry.Name(), "gitdir"), ""); dotGit != "" {
			roots = append(roots, filepath.Dir(dotGit))
		}
	}
	slices.Sort(roots)
	return slices.DeleteFunc(roots, func(other string) bool {
		theirs, ok := locateGit(other)
		return other == root || !ok || theirs.common != dirs.common
	}), nil
}

// TooWide implements ports.Workspace. What lies above the home folder is too wide as well.
func (*Workspace) TooWide(dir string) bool {
	if homes := []string{"/home", "/Users"}; dir == "/" || slices.Contains(homes, dir) || slices.Contains(homes, filepath.Dir(dir)) {
		return true
	}
	home, err := os.UserHomeDir()
	return err == nil && domain.Within(resolve(home), dir)
}

// Open implements ports.Workspace. With an empty slug nothing is cached.
func (w *Workspace) Open(slug, root string) (ports.Tree, error) {
	root, err := w.Canonical(root)
	if err != nil {
		return nil, err
	}
	dataDir := resolve(w.dataDir)
	if root == dataDir {
		return nil, domain.Errorf(domain.Invalid,
			"%s is jarvis's data directory: index another folder, or point JARVIS_DATA_DIR elsewhere", root)
	}
	t := newTree(root, dataDir, w.limits)
	if slug != "" {
		t.cachePath = filepath.Join(dataDir, "repos", slug, "stamps")
	}
	return t, nil
}

// resolve makes a path absolute, and resolves the links in as much of it as exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// Origins implements ports.Workspace.
func (*Workspace) Origins(ctx context.Context, root string) (urls []string) {
	if _, ok := locateGit(root); !ok {
		return nil
	}
	listed, _ := runGit(ctx, root, "config", "--null", "--get-regexp", `^remote\..*\.url$`) // it fails when there is none
	for entry := range strings.SplitSeq(listed, "\x00") {
		if _, url, ok := strings.Cut(entry, "\n"); ok {
			urls = append(urls, url)
		}
	}
	return urls
}
