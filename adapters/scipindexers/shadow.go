package scipindexers

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// copyLimit is the size above which a file is no source, and is linked.
const copyLimit = 8 << 20

// shadow lays out a stand-in for the repository in which a build can write, and returns the project's folder in it.
//
// The folders that lead to sources and manifests are real, and hold copies of their
// files. Every other folder is a link to the repository's, so that resources,
// wrappers and vendored libraries cost nothing; but those with the names of
// outputs are left out. Of .git only the hooks are, which some builds install.
func (w workArea) shadow(outputs ...string) (string, error) {
	made := map[string]bool{".": true, ".git": true}
	for _, file := range w.job.AllSources {
		for dir := path.Dir(file); !made[dir]; dir = path.Dir(dir) {
			made[dir] = true
		}
	}
	var lay func(dir string) error
	lay = func(dir string) error {
		entries, err := os.ReadDir(w.abs(dir))
		if err == nil {
			err = os.Mkdir(filepath.Join(w.mirror(), dir), 0o700)
		}
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			switch {
			case err != nil:
				return err
			case entry.IsDir() && made[name]:
				err = lay(name)
			case entry.Type().IsRegular() || name != ".git/hooks" && !slices.Contains(outputs, entry.Name()):
				err = copyOrLink(w.abs(name), filepath.Join(w.mirror(), name), entry)
			}
		}
		return err
	}
	return filepath.Join(w.mirror(), w.job.Project), lay(".")
}

func copyOrLink(from, to string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err == nil && info.Mode().IsRegular() && info.Size() <= copyLimit {
		var text []byte
		if text, err = os.ReadFile(from); err == nil {
			return os.WriteFile(to, text, info.Mode().Perm()|0o600)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.Symlink(from, to)
}
