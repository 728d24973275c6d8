package workspace

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"jarvis/domain"
)

// gitDirs is where git keeps a checkout's own state, and what its worktrees share.
type gitDirs struct{ own, common string }

// linked reports whether the checkout is a linked worktree.
func (d gitDirs) linked() bool { return d.own != d.common }

// locateGit reports whether a folder is the root of a checkout, and where its state is or would be.
func locateGit(root string) (gitDirs, bool) {
	own := filepath.Join(root, ".git")
	if target := readPointer(own, "gitdir: "); target != "" {
		own = target
	}
	dirs := gitDirs{own: own, common: own}
	if common := readPointer(filepath.Join(own, "commondir"), ""); common != "" {
		dirs.common = common
	}
	_, err := os.Lstat(filepath.Join(own, "HEAD"))
	return dirs, err == nil
}

// readPointer returns the path that one of git's one-line files names, or "".
func readPointer(file, prefix string) string {
	text, _ := readControl(file)
	target, ok := strings.CutPrefix(strings.TrimRight(string(text), "\r\n"), prefix)
	if !ok || target == "" {
		return ""
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return resolve(target)
}

func checkoutOf(path string) string {
	for ; ; path = filepath.Dir(path) {
		if _, ok := locateGit(path); ok {
			return path
		}
		if path == filepath.Dir(path) {
			return ""
		}
	}
}

// repository is what a walk knows of one checkout. A git that is missing or
// fails is no error: the checkout is then listed by its ignore files alone.
type repository struct {
	root string
	dirs gitDirs
	// Git may take names for the same that differ in case, or in how their accents are composed.
	foldCase, compose bool
	sparse            bool

	// Only a scan's own goroutine uses these two.
	absentIndex *probe
	maybeAbsent []domain.Skip // by their paths from root

	mu      sync.Mutex
	index   *probe          // nil until the first question
	tracked []string        // folded and sorted
	answers map[string]bool // what tracks has said
	failure error
}

// readSettings learns how git compares names and whether the checkout is sparse, and returns the path of the user's ignore file.
func (r *repository) readSettings(ctx context.Context) (excludesFile string) {
	excludesFile = filepath.Join(userGitDir(), "ignore")
	out := r.git(ctx, "config", "-z", "--type=path", "--get-regexp", `^core\.(excludesfile|ignorecase|precomposeunicode|sparsecheckout)$`)
	for setting := range strings.SplitSeq(out, "\x00") {
		switch key, value, _ := strings.Cut(setting, "\n"); key {
		case "core.excludesfile":
			if excludesFile = value; !filepath.IsAbs(value) {
				excludesFile = filepath.Join(r.root, value)
			}
		case "core.ignorecase":
			r.foldCase = isTrue(value)
		case "core.precomposeunicode":
			r.compose = isTrue(value)
		case "core.sparsecheckout":
			r.sparse = isTrue(value)
		}
	}
	return excludesFile
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

// fold is git's ignore.Folding. The repository may be nil.
func (r *repository) fold(path string) string {
	if r != nil && r.compose {
		path = norm.NFC.String(path)
	}
	if r != nil && r.foldCase {
		path = strings.ToLower(path)
	}
	return path
}

// configFiles are where settings usually come from.
func (r *repository) configFiles() []string {
	home, _ := os.UserHomeDir()
	return []string{filepath.Join(r.dirs.common, "config"), filepath.Join(r.dirs.own, "config.worktree"), filepath.Join(home, ".gitconfig"), filepath.Join(userGitDir(), "config")}
}

func userGitDir() string {
	if dir := os.Getenv("XDG_CONFIG_HOME"); dir != "" {
		return filepath.Join(dir, "git")
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(home, ".config", "git")
}

// head returns HEAD's commit, and probes of the files that it depends on.
func (r *repository) head(ctx context.Context) (string, probes) {
	head, text, _ := newProbe(filepath.Join(r.dirs.own, "HEAD"))
	basis := probes{head}
	basis.add(filepath.Join(r.dirs.common, "packed-refs"))
	basis.add(filepath.Join(r.dirs.common, "reftable", "tables.list"))
	if r.dirs.linked() {
		basis.add(filepath.Join(r.dirs.own, "reftable", "tables.list"))
	}
	if ref, ok := strings.CutPrefix(strings.TrimSpace(string(text)), "ref: "); ok && filepath.IsLocal(ref) {
		basis.add(filepath.Join(r.dirs.common, ref))
	}
	return strings.TrimSpace(r.git(ctx, "rev-parse", "--quiet", "--verify", "HEAD")), basis
}

// tracks reports whether git's index holds a path or anything below it.
func (r *repository) tracks(ctx context.Context, path string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.index == nil {
		r.index, _, _ = newProbe(filepath.Join(r.dirs.own, "index"))
		r.answers = map[string]bool{}
		r.loadTracked(ctx)
	}
	r.answers[path] = r.holds(path)
	return r.answers[path]
}

// tracksCode reports whether code is tracked in a folder for which tracks holds. A submodule may hold any.
func (r *repository) tracksCode(folder string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	prefix := r.fold(folder) + "/"
	at, _ := slices.BinarySearch(r.tracked, prefix)
	for _, path := range r.tracked[at:] {
		if !strings.HasPrefix(path, prefix) {
			break
		} else if domain.IsCode(path) {
			return true
		}
	}
	_, submodule := slices.BinarySearch(r.tracked, r.fold(folder))
	return submodule
}

// reconsider reports whether tracks would now give another answer than it gave.
func (r *repository) reconsider(ctx context.Context) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.index == nil || !r.index.changed() {
		return false
	}
	r.loadTracked(ctx)
	for path, answer := range r.answers {
		if r.holds(path) != answer {
			return true
		}
	}
	return false
}

func (r *repository) loadTracked(ctx context.Context) {
	out, err := runGit(ctx, r.root, "ls-files", "-z", "--cached")
	r.tracked, r.failure = strings.Split(r.fold(out), "\x00"), err
	slices.Sort(r.tracked)
}

func (r *repository) holds(path string) bool {
	path = r.fold(path)
	if _, found := slices.BinarySearch(r.tracked, path); found {
		return true
	}
	at, _ := slices.BinarySearch(r.tracked, path+"/")
	return at < len(r.tracked) && strings.HasPrefix(r.tracked[at], path+"/")
}

func (r *repository) git(ctx context.Context, args ...string) string {
	out, err := runGit(ctx, r.root, args...)
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.failure = err
	}
	return out
}
