package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/domain"
)

// settleScope lets the names that steer a folder do so.
func (w *walk) settleScope(n *node, dir *os.Root, names []string) error {
	f, here := n.folder, w.absolute(n.path)
	marked := slices.ContainsFunc(names, func(name string) bool { return isDependencyMark(n.path, name) })
	if marked && n.path != "" && !f.scope.admits(w.ctx, here) {
		n.skip = domain.SkipDependencies
		return nil
	}
	if slices.Contains(names, dotGit) {
		w.enterCheckout(n)
	} else if n.path == "" {
		w.joinOuterCheckout(f)
	}
	for _, name := range append([]string{gitignore}, excludeFiles...) {
		if slices.Contains(names, name) {
			text, err := readIgnoreFile(dir, name)
			if exhausted(err) || err != nil && name != gitignore && !gone(err) {
				return err
			}
			f.scope.addIgnoreFile(here, name, text)
		}
	}
	return nil
}

// readIgnoreFile follows a link that stays in its folder, unless it is a .gitignore, which git would not follow.
func readIgnoreFile(dir *os.Root, name string) ([]byte, error) {
	info, err := dir.Lstat(name)
	if err == nil && name != gitignore && info.Mode()&fs.ModeSymlink != 0 {
		info, _ = dir.Stat(name)
	}
	if info == nil || !info.Mode().IsRegular() {
		return nil, err
	}
	return dir.ReadFile(name)
}

// enterCheckout starts git's rules afresh in a folder that holds a ".git".
func (w *walk) enterCheckout(n *node) {
	f, here := n.folder, w.absolute(n.path)
	dirs, ok := locateGit(here)
	if !ok { // perhaps a clone that is just being made
		f.basis.add(filepath.Join(dirs.own, "HEAD"))
		f.basis.add(filepath.Join(dirs.own, "commondir"))
		return
	}
	outer := f.scope.repo
	copied := domain.Within(dirs.common, w.tree.root) || outer != nil && outer.dirs.common == dirs.common
	if n.path != "" && dirs.linked() && copied && !f.scope.admits(w.ctx, here) {
		n.skip = domain.SkipWorktree
		return
	}
	w.useRepository(f, here, dirs)
	f.scope.included = false
}

func (w *walk) useRepository(f *folder, root string, dirs gitDirs) {
	f.repo = &repository{root: root, dirs: dirs}
	for _, file := range f.repo.configFiles() {
		f.basis.add(file)
	}
	f.basis.add(filepath.Join(dirs.own, "commondir"))
	excludesFile := f.repo.readSettings(w.ctx)
	f.scope.repo, f.scope.ignores = f.repo, nil
	for _, file := range []string{excludesFile, filepath.Join(dirs.common, "info", "exclude")} {
		f.scope.addGitRules(root, file, f.basis.add(file))
	}
}

// joinOuterCheckout applies the rules of a checkout around the root. If they
// leave out the root itself, it is no part of that checkout, and stands alone.
func (w *walk) joinOuterCheckout(f *folder) {
	dir := checkoutOf(w.tree.root)
	if dir == "" {
		return
	}
	dirs, _ := locateGit(dir)
	w.useRepository(f, dir, dirs)
	for name := range strings.SplitSeq(strings.TrimPrefix(w.tree.root, slashed(dir)), "/") {
		for _, file := range append([]string{gitignore}, excludeFiles...) {
			f.scope.addIgnoreFile(dir, file, f.basis.add(filepath.Join(dir, file)))
		}
		dir = filepath.Join(dir, name)
		if f.scope.ignores.leaveOut(dir, true) && !f.scope.tracks(w.ctx, w.tree.root) {
			f.scope = f.outer
			return
		}
	}
}
