package workspace

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"

	"jarvis/adapters/datadir"
	"jarvis/domain"
)

// scarceSpace is about what a large repository needs while its index is replaced.
const scarceSpace = 1 << 30

// Examine implements ports.Examiner.
func (w *Workspace) Examine(ctx context.Context, root string, files []domain.File) []domain.Check {
	return []domain.Check{examineGit(ctx, root), examineDataDir(w.dataDir), w.examineWatcher(root, files), secretPolicy()}
}

func examineGit(ctx context.Context, root string) domain.Check {
	version, err := runGit(ctx, "/", "version")
	if err != nil {
		return domain.Check{
			Subject: "git", Health: domain.Weak, Detail: err.Error(),
			Fix: "install git; without it there are no reviews, and tracked files that an ignore rule matches are left out",
		}
	}
	if root != "" && checkoutOf(root) != "" {
		if _, err := runGit(ctx, root, "rev-parse", "--git-dir"); err != nil {
			return domain.Check{Subject: "git", Health: domain.Weak, Detail: err.Error(), Fix: "run `git status` in " + root + " and follow its advice"}
		}
	}
	return domain.Check{Subject: "git", Health: domain.Sound, Detail: strings.TrimPrefix(strings.TrimSpace(version), "git version ")}
}

func examineDataDir(dir string) domain.Check {
	found := func(health domain.Health, detail, fix string) domain.Check {
		return domain.Check{Subject: "data directory", Health: health, Detail: detail, Fix: fix}
	}
	const elsewhere = "set JARVIS_DATA_DIR to another folder"
	existing := dir
	info, err := os.Stat(existing)
	for gone(err) && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
		info, err = os.Stat(existing)
	}
	if err == nil && !info.IsDir() {
		return found(domain.Faulty, existing+" is a file", "move it away, or "+elsewhere)
	}
	var disk unix.Statfs_t
	if err == nil {
		err = unix.Access(existing, unix.W_OK|unix.X_OK)
	}
	if err == nil {
		err = unix.Statfs(existing, &disk)
	}
	if err != nil {
		return found(domain.Faulty, fmt.Sprintf("%s cannot be written: %v", existing, err), "change its owner or mode, or "+elsewhere)
	}
	if _, unused := os.Stat(filepath.Join(dir, "repos", "registry.db")); unused != nil {
		if err := datadir.CheckRepos(dir); err != nil {
			return found(domain.Faulty, err.Error(), elsewhere)
		}
	}
	free := disk.Bavail * uint64(disk.Bsize)
	detail := fmt.Sprintf("%s, with %.1f GiB free", dir, float64(free)/(1<<30))
	switch {
	case free < scarceSpace:
		return found(domain.Weak, detail, "free some space (`jarvis prune`, `jarvis forget`), or "+elsewhere)
	case existing != dir:
		detail += "; it is made at the first use"
	case info.Mode().Perm()&0o044 != 0:
		return found(domain.Weak, dir+" is open to other users, who can see its list of files and read a config.json there", "run `chmod 700` on it")
	}
	return found(domain.Sound, detail, "")
}

// examineWatcher sets the watches that a server would, but for folders that hold no file.
func (w *Workspace) examineWatcher(root string, files []domain.File) domain.Check {
	check := domain.Check{Subject: "watcher", Health: domain.Sound, Detail: "inotify works"}
	folders := map[string]bool{}
	for _, f := range files {
		for dir := path.Dir(f.Path); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	watcher, err := newWatcher(w.limits.watches, func() {})
	if err == nil {
		defer watcher.close()
		for dir := range folders {
			watcher.add(filepath.Join(root, dir))
		}
		err = watcher.keep(nil, "")
	}
	switch {
	case err != nil:
		if check.Health = domain.Weak; runtime.GOOS != "linux" {
			check.Health = domain.Absent
		}
		check.Detail, check.Fix = err.Error(), "answers are fresh all the same, but each one first compares the times of all files"
	case len(folders) > 0:
		check.Detail = fmt.Sprintf("inotify has room for the checkout's folders (%d)", len(folders))
	}
	return check
}

func secretPolicy() domain.Check {
	return domain.Check{
		Subject: "secrets", Health: domain.Sound,
		Detail: `private keys and the well-known files (.env, *.pem, .npmrc, data in secrets/ and so on) are left out; name others under "exclude" in .jarvis.json`,
	}
}
