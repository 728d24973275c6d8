package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/adapters/textfile"
	"jarvis/domain"
)

// settleScope applies the entries of a folder that affect how the rest of it is listed, such as .git and .gitignore.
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
	for _, name := range ruleFiles {
		if slices.Contains(names, name) {
			text, err := readRuleFile(dir, name)
			if exhausted(err) || err != nil && slices.Contains(excludeFiles, name) && !gone(err) {
				return err
			}
			f.scope.addRuleFile(here, name, text)
		}
	}
	return nil
}

// readRuleFile follows a link that stays in its folder, unless the file is git's, which would not follow it.
// One of ours with a pattern that does not decode is an error, since going on would index what it was to keep out.
func readRuleFile(dir *os.Root, name string) ([]byte, error) {
	ours := slices.Contains(excludeFiles, name)
	info, err := dir.Lstat(name)
	if err == nil && ours && info.Mode()&fs.ModeSymlink != 0 {
		info, _ = dir.Stat(name)
	}
	if info == nil || !info.Mode().IsRegular() {
		return nil, err
	}
	raw, err := dir.ReadFile(name)
	if text, whole := textfile.DecodeAs(raw, ""); ours && !whole {
		for i, line := range strings.Split(string(text), "\n") {
			if strings.Contains(line, textfile.Replacement) && line[0] != '#' {
				return nil, domain.Errorf(domain.Invalid, "line %d of %s is not UTF-8: save the file as UTF-8", i+1, filepath.Join(dir.Name(), name))
			}
		}
	}
	return raw, err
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
	f.scope.repo, f.scope.ignores, f.scope.encodings = f.repo, nil, nil
	f.scope.addRuleFile(root, gitattributes, f.basis.add(filepath.Join(dirs.common, "info", "attributes")))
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
		for _, file := range ruleFiles {
			f.scope.addRuleFile(dir, file, f.basis.add(filepath.Join(dir, file)))
		}
		dir = filepath.Join(dir, name)
		if f.scope.ignores.leaveOut(dir, true) && !f.scope.tracks(w.ctx, w.tree.root) {
			f.scope = f.outer
			return
		}
	}
}
