package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/domain"
)

// Omission follows a path down the nodes of a scan, so it cannot disagree with the listing.
func (t *tree) Omission(ctx context.Context, name string) (*domain.Omission, error) {
	if _, err := t.Scan(ctx); err != nil {
		return nil, err
	}
	t.turn <- struct{}{}
	defer func() { <-t.turn }()
	if name == "." {
		return nil, nil
	}
	for _, skip := range t.listing.Load().Skipped {
		if (skip.Reason == domain.SkipSparse || skip.Reason == domain.SkipSubmodule) && skip.Covers(name) {
			return skipped(skip), nil
		}
	}
	entered := []*node{t.top}
	for step := range strings.SplitSeq(name, "/") {
		n := entered[len(entered)-1]
		if n.folder == nil {
			return nil, domain.Errorf(domain.NotFound, "%s is a file, and holds no %s", n.path, step)
		}
		at, found := n.folder.search(n.path + step)
		if !found {
			at, found = n.folder.search(n.path + step + "/")
		}
		if !found {
			return t.ruleAgainst(entered, n.path+step)
		}
		child := n.folder.children[at]
		if skip := (domain.Skip{Path: child.path, Reason: child.skip}); skip.IsByRule() {
			return t.ruleAgainst(entered, n.path+step)
		} else if child.skip != "" {
			return skipped(skip), nil
		}
		entered = append(entered, child)
	}
	return nil, nil
}

const bringBack = "to index it, " + domain.IncludeRemedy

func skipped(skip domain.Skip) *domain.Omission {
	o := &domain.Omission{Rule: fmt.Sprintf("%s is skipped (%s)", skip.Path, skip.Reason), Fix: bringBack}
	switch skip.Reason {
	case domain.SkipBinary, domain.SkipSpecial:
		if o.Fix = "only text files are indexed"; skip.HidesText() {
			o.Fix += ": " + skip.Remedy()
		}
	case domain.SkipTooLarge:
		o.Fix = fmt.Sprintf("split it: the limit is %d MiB", maxFileSize>>20)
	case domain.SkipSymlink:
		o.Fix = "no link is followed: ask about its target, or index that as a repository of its own"
	case domain.SkipUnreadable, domain.SkipBadName, domain.SkipSparse, domain.SkipSubmodule, domain.SkipLarkx:
		o.Fix = skip.Remedy()
	}
	return o
}

// ruleAgainst explains an entry that has no node, in the last of the entered folders.
// The rule may be against a folder above it, which was entered for the sake of something else.
func (t *tree) ruleAgainst(entered []*node, name string) (*domain.Omission, error) {
	info, err := os.Lstat(t.prefix + name)
	switch {
	case err != nil:
		return nil, domain.Errorf(domain.NotFound, "cannot look at %s: %w", name, err)
	case entered[len(entered)-1].folder.scope.isVersionControl(t.prefix + name):
		return &domain.Omission{Rule: name + " belongs to version control", Fix: "it is never indexed"}, nil
	case t.prefix+name == t.dataDir:
		return &domain.Omission{Rule: name + " is jarvis's data directory", Fix: "it is never indexed"}, nil
	}
	entry, folder := name, info.IsDir()
	for _, n := range slices.Backward(entered) {
		for _, chain := range []*rules{n.folder.scope.excludes, n.folder.scope.ignores} {
			if file, p := chain.decide(t.prefix+entry, folder); p != nil && !p.Negated {
				if file == "" {
					return &domain.Omission{Rule: fmt.Sprintf(`%s matches %q under "exclude" in the configuration`, entry, p.Text), Fix: bringBack}, nil
				}
				rule := fmt.Sprintf("%s matches %q at %s:%d", entry, p.Text, strings.TrimPrefix(file, t.prefix), p.Line)
				return &domain.Omission{Rule: rule, Fix: bringBack}, nil
			}
		}
		entry, folder = strings.TrimSuffix(n.path, "/"), true
	}
	if s := entered[len(entered)-1].folder.scope; s.larkx || s.config.larkx.leavesOut(name, info.IsDir()) {
		return skipped(domain.Skip{Path: name, Reason: domain.SkipLarkx}), nil
	}
	return &domain.Omission{Rule: name + ` is in a folder of dependencies or a worktree, of which only a part is included`, Fix: bringBack}, nil
}

// admission returns the test of whether a tracked file would be listed, by its path alone, so that it need not exist.
func admission(ctx context.Context, dir string) (func(name string) bool, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	enter := func(s *scope, folder string) {
		for _, name := range excludeFiles {
			text, _ := readControl(filepath.Join(folder, name)) // one that cannot be read fails the scan
			s.addRuleFile(folder, name, text)
		}
	}
	top := newScope(dir, &c)
	if above := checkoutOf(dir); above != "" {
		top.repo = &repository{root: above}
		top.repo.readSettings(ctx)
		for step := range strings.FieldsFuncSeq(dir[len(above):], func(r rune) bool { return r == '/' }) {
			enter(&top, above)
			above = filepath.Join(above, step)
		}
	}
	enter(&top, dir)
	return func(name string) bool { return top.takes(ctx, dir, name, enter) }, nil
}
