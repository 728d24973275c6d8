package domain

import "slices"

// The reasons of a Skip.
const (
	SkipBinary       = "binary"
	SkipTooLarge     = "too large"
	SkipTooVaried    = "too varied to search"
	SkipSecret       = "secret"
	SkipSymlink      = "symlink"
	SkipSpecial      = "special file"
	SkipUnreadable   = "unreadable"
	SkipBadName      = "name not UTF-8"
	SkipDependencies = "dependencies"
	SkipWorktree     = "worktree"
	SkipIgnoredClone = "ignored repository"
)

// Omission is why a path is not indexed.
type Omission struct {
	Rule string // "gen/ is ignored by line 3 of .gitignore: gen/"
	Fix  string
}

// HidesText reports whether what is skipped may be text of the project's own, which a search then misses.
func (s Skip) HidesText() bool {
	return slices.Contains([]string{SkipTooLarge, SkipTooVaried, SkipSecret, SkipUnreadable, SkipBadName}, s.Reason)
}
