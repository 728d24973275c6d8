package domain

import (
	"strings"
	"unicode"
)

// CheckRef refuses a text that git could take for something other than the name of a commit.
func CheckRef(ref string) error {
	switch {
	case strings.HasPrefix(ref, "-"):
		return Errorf(Invalid, "base %q starts with a dash, as no ref does: give a branch, a tag or a commit", Clip(ref, 80))
	case strings.HasPrefix(ref, "^"), strings.Contains(ref, ".."), strings.ContainsFunc(ref, unicode.IsControl):
		return Errorf(Invalid, "base %q is not one commit: give a branch, a tag or a commit, such as main", Clip(ref, 80))
	}
	return nil
}

// UnknownRef is the error for a ref that names no commit.
func UnknownRef(root, ref string) error {
	return Errorf(Invalid, "git knows no commit %q in %s: give a branch, a tag or a commit, and fetch it first if it is remote", Clip(ref, 80), root)
}

// OutsideGit is the error for a folder that has no history.
func OutsideGit(root string) error {
	return Errorf(Invalid, "%s is not in a git repository, so there is nothing to compare it with: run git init and commit first", root)
}

// NoCommit is the error for a checkout whose HEAD is yet to be made.
func NoCommit(root string) error {
	return Errorf(Invalid, "%s has no commit yet, so there is nothing to compare it with: commit first", root)
}

// NoMergeBase is the error for a ref that has no commit in common with HEAD. Comparing
// with the ref itself would take all the work on its side for a part of the change.
func NoMergeBase(root, ref string, shallow bool) error {
	if shallow {
		return Errorf(Invalid, "%s is a shallow clone that lacks the merge base of %q and HEAD: run `git fetch --unshallow` there", root, Clip(ref, 80))
	}
	return Errorf(Invalid, "%q and HEAD have no common ancestor in %s: give a commit or a branch of the same history", Clip(ref, 80), root)
}
