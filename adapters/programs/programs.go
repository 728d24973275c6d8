// Package programs finds installed programs, and passes over those that a checkout brings along.
//
// Tools such as npm and direnv put a checkout's own folders on PATH. What lies there
// was written by the checkout's authors, so it must not run in place of git or an indexer.
package programs

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/domain"
)

// Find returns the first program of a name on PATH that is outside the checkouts around root
// and around the working directory. Root may be empty. With no such program the error is exec.ErrNotFound.
func Find(name, root string) (string, error) {
	f := untrustedAround(root)
	for _, dir := range f.searchPath() {
		if program, err := exec.LookPath(filepath.Join(dir, name)); err == nil && !f.holds(program) {
			return program, nil
		}
	}
	return "", fmt.Errorf("%s: %w", name, exec.ErrNotFound)
}

// SearchPath returns the folders of PATH that Find looks in.
func SearchPath(root string) []string { return untrustedAround(root).searchPath() }

// PathVariable returns "PATH=" with those folders, for a program that starts others.
func PathVariable(root string) string {
	return "PATH=" + strings.Join(SearchPath(root), string(filepath.ListSeparator))
}

// Inside reports whether a file or folder is in one of those checkouts, or is a link into one.
func Inside(path, root string) bool { return untrustedAround(root).holds(path) }

// untrustedDirs lists the folders from which nothing is run, with links resolved.
type untrustedDirs []string

// checkoutMarks show the top of a checkout. npm puts a folder on PATH for each package.json above it.
var checkoutMarks = []string{".git", ".hg", ".jj", ".svn", "package.json"}

// untrustedAround finds the checkouts around root and the working directory. It never takes in the home folder, which may be a
// checkout of dotfiles and holds the user's own programs.
func untrustedAround(root string) (f untrustedDirs) {
	home, _ := os.UserHomeDir()
	home = resolve(home)
	working, _ := os.Getwd()
	for _, start := range []string{root, working} {
		for dir := resolve(start); dir != filepath.Dir(dir) && !domain.Within(home, dir); dir = filepath.Dir(dir) {
			if dir == resolve(root) || slices.ContainsFunc(checkoutMarks, func(mark string) bool { return exists(filepath.Join(dir, mark)) }) {
				f = append(f, dir)
			}
		}
	}
	return f
}

func (u untrustedDirs) searchPath() []string {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) || u.holds(dir) })
}

// holds tests each folder on the way, since a link inside a checkout can lead out of it to a program of the checkout's choice.
func (u untrustedDirs) holds(path string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		target := resolve(path)
		if slices.ContainsFunc(u, func(dir string) bool { return domain.Within(target, dir) }) {
			return true
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// resolve follows links. It gives "." for an empty path.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}
