package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Locate implements ports.Workspace.
func (w *Workspace) Locate(dir, name string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name+"/", "~/") {
		name = home + name[1:]
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(resolve(dir), name) // ".." leaves the folder itself, not a link to it
	}
	return w.respell(filepath.Clean(name))
}

// respell gives each name in a path that does not exist the accents of the entry that does.
func (w *Workspace) respell(path string) string {
	if utf8.RuneCountInString(path) == len(path) {
		return path
	}
	if _, err := os.Lstat(path); err == nil {
		return path
	}
	dir, name := w.respell(filepath.Dir(path)), filepath.Base(path)
	if _, err := os.Lstat(filepath.Join(dir, name)); err != nil {
		entries, _ := os.ReadDir(dir) // what cannot be listed stays as it was typed
		for _, entry := range entries {
			if w.Composed(entry.Name()) == w.Composed(name) {
				return filepath.Join(dir, entry.Name())
			}
		}
	}
	return filepath.Join(dir, name)
}

// Same implements ports.Workspace.
func (*Workspace) Same(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Composed implements ports.Workspace.
func (*Workspace) Composed(text string) string { return norm.NFC.String(text) }
