// Package datadir tells what jarvis made in the data directory from what the user keeps there.
//
// JARVIS_DATA_DIR may name a folder such as ~/code, whose repos/ holds checkouts. No
// list of our files is kept: each is known by a name that nobody else would choose, or
// by its name together with its first bytes. Nothing else is written to or removed.
package datadir

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// LayerFile matches the names of a layer's files. Its first group is the layer's id, a time in microseconds.
var LayerFile = regexp.MustCompile(`^(?:lease|index)-(\d{16})(?:\.[\w.]+)?$`)

// signatures gives the first bytes of each other file in a repository's folder.
var signatures = map[string]*regexp.Regexp{
	"current":     regexp.MustCompile(`^jarvis[\x00-\x1f]`),
	"stamps":      regexp.MustCompile(`^jarvis stamps`),
	"imports.zip": regexp.MustCompile(`(?s)^PK.*0\.json`),
}

// otherFiles are the names that jarvis gives to files beside the layers.
var otherFiles = []string{"current", "current.next", "imports.zip", "imports.next", "lock", "stamps", "writing"}

// HookFile is where the edit hook keeps digests of what it has said.
const HookFile = "hook-said"

// topEntries are the names that jarvis uses at the top of a data directory.
var topEntries = []string{"backups", "bin", "config.json", HookFile, "models", "repos", "serve-token"}

// IsOurFile reports whether jarvis made an entry of a folder for which IsOurFolder holds.
func IsOurFile(entry fs.DirEntry) bool {
	return entry.Type().IsRegular() && (LayerFile.MatchString(entry.Name()) || slices.Contains(otherFiles, entry.Name()))
}

// IsOurFolder reports whether jarvis may keep a repository's index at dir: nothing is there, or an index is.
func IsOurFolder(dir string) bool {
	proven, vacant := inspect(dir)
	return proven || vacant
}

// inspect reports whether dir holds a file that only jarvis can have made, and whether it holds nothing that could be lost.
func inspect(dir string) (proven, vacant bool) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		info, _ := os.Lstat(dir)
		return false, info == nil || info.IsDir() // a link that leads nowhere is the user's
	} else if err != nil || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
		return false, false
	}
	vacant, locks := true, 0
	for _, entry := range entries {
		if !IsOurFile(entry) {
			vacant = vacant && entry.Name() == ".DS_Store"
			continue
		}
		if LayerFile.MatchString(entry.Name()) {
			return true, false
		}
		start := firstBytes(filepath.Join(dir, entry.Name()))
		if signature := signatures[entry.Name()]; signature != nil && signature.Match(start) {
			return true, false
		}
		if len(start) > 0 {
			vacant = false
		} else if entry.Name() == "lock" || entry.Name() == "writing" {
			locks++
		}
	}
	return locks == 2, vacant
}

func firstBytes(path string) []byte {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return []byte{0} // it may hold anything
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, 40)
	n, _ := io.ReadFull(file, start) // a shorter file is judged by what it has
	return start[:n]
}

// CheckRepos refuses a data directory whose repos/ holds the user's files and no index.
func CheckRepos(dataDir string) error {
	repos := filepath.Join(dataDir, "repos")
	entries, _ := os.ReadDir(repos) // whoever writes there meets the error
	foreign := ""
	for _, entry := range entries {
		name := entry.Name()
		if name == "+chores" || name == ".DS_Store" || name == "lost+found" || strings.HasPrefix(name, "registry.db") {
			continue
		}
		if proven, vacant := inspect(filepath.Join(repos, name)); proven {
			return nil
		} else if !vacant {
			foreign = name
		}
	}
	if foreign == "" {
		return nil
	}
	return Foreign(filepath.Join(repos, foreign))
}

// Foreign is the error for something of the user's at a path that jarvis would use.
func Foreign(path string) error {
	return domain.Errorf(domain.Unavailable, "jarvis did not make %s, and leaves it alone: move it, or set JARVIS_DATA_DIR to a folder that only jarvis uses", path)
}

// Protect closes a data directory to other users, unless the user keeps other things in it too.
// Each file and folder that jarvis makes inside is closed in any case.
func Protect(dataDir string) {
	entries, _ := os.ReadDir(dataDir)
	shared := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !slices.Contains(topEntries, e.Name()) })
	if !shared || filepath.Base(dataDir) == ".jarvis" {
		MakePrivate(dataDir)
	}
}

// MakePrivate takes all rights to a file or folder from other users. Only its owner can, so a failure is left to `jarvis doctor`.
func MakePrivate(path string) {
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
		_ = os.Chmod(path, info.Mode().Perm()&0o700)
	}
}
