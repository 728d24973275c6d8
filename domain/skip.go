package domain

import (
	"fmt"
	"slices"
	"strings"
)

// The reasons of a Skip.
const (
	SkipBinary       = "binary"
	SkipTooLarge     = "too large"
	SkipTooVaried    = "too varied to search"
	SkipTooDense     = "too dense to parse"
	SkipSecret       = "secret"
	SkipSymlink      = "symlink"
	SkipSpecial      = "special file"
	SkipUnreadable   = "unreadable"
	SkipBadName      = "name not UTF-8"
	SkipDependencies = "dependencies"
	SkipWorktree     = "worktree"
	SkipIgnoredClone = "ignored repository"
	SkipSparse       = "outside the sparse checkout"
	SkipSubmodule    = "submodule not checked out"
	SkipLarkx        = "excluded by .larkx/config.json"
	// SkipExcluded is of code that the user's own rules leave out, and SkipIgnored of a source file that git ignores
	// and that is no build's output. The status lists neither.
	SkipExcluded = "excluded"
	SkipIgnored  = "ignored by git"
	// SkipUndecodable is of a file that is indexed but for the bytes that do not decode.
	SkipUndecodable = "bytes of unknown encoding"
)

// Omission is why a path is not indexed.
type Omission struct {
	Rule string // "gen/ is ignored by line 3 of .gitignore: gen/"
	Fix  string
}

// IncludeRemedy brings back what a rule leaves out.
const IncludeRemedy = `name it under "include" in .jarvis.json`

// remedies has the reasons that can hide the project's own text, and what ends each.
var remedies = map[string]string{
	SkipBinary:      `if it is text, declare it under "encodings" in .jarvis.json`,
	SkipTooLarge:    "split it",
	SkipTooVaried:   "split it",
	SkipTooDense:    "split it",
	SkipSecret:      IncludeRemedy,
	SkipUnreadable:  "check that you may read it",
	SkipBadName:     "rename it",
	SkipSparse:      "run `git sparse-checkout disable`",
	SkipSubmodule:   "run `git submodule update --init`",
	SkipLarkx:       "take it off that list, or write a .jarvis.json",
	SkipUndecodable: `save it as UTF-8, or declare it under "encodings" in .jarvis.json`,
}

// Remedy says what brings a file's text into the index. It is empty for what is not the project's own text.
func (s Skip) Remedy() string { return remedies[s.Reason] }

// IsFolder reports whether a whole folder is skipped, which may hold code in any language.
func (s Skip) IsFolder() bool { return strings.HasSuffix(s.Path, "/") }

// Covers reports whether a path is what is skipped, or lies in it.
func (s Skip) Covers(path string) bool { return Within(path, strings.TrimSuffix(s.Path, "/")) }

// HidesText reports whether what is skipped may be text of the project's own, which a search then misses.
func (s Skip) HidesText() bool {
	return s.Remedy() != "" && s.Reason != SkipTooDense && (s.Reason != SkipBinary || IsCode(s.Path))
}

// HidesCode reports whether what is skipped may declare or use a symbol.
func (s Skip) HidesCode() bool {
	return s.Reason == SkipTooDense || s.HidesText() && s.Reason != SkipTooVaried && (s.IsFolder() || IsCode(s.Path))
}

// MakesPartial reports whether the index is partial for it. Other skips are by design, or not in the working tree.
func (s Skip) MakesPartial() bool {
	return s.HidesText() && slices.Contains([]string{SkipTooLarge, SkipTooVaried, SkipUnreadable, SkipBadName, SkipBinary}, s.Reason)
}

// IsByRule reports whether the user has asked for the skip.
func (s Skip) IsByRule() bool { return s.Reason == SkipExcluded || s.Reason == SkipIgnored }

// ExcludesCode reports whether code is left out on purpose. Only an answer that finds no use has to say so.
func (s Skip) ExcludesCode() bool { return s.IsByRule() || s.Reason == SkipSymlink && IsCode(s.Path) }

// Hidden is what an answer could not see.
type Hidden []Skip

// Where returns the part that passes a test.
func (h Hidden) Where(keep func(Skip) bool) (part Hidden) {
	for _, skip := range h {
		if keep(skip) {
			part = append(part, skip)
		}
	}
	return part
}

// Of returns what is hidden of one file.
func (h Hidden) Of(path string) Hidden { return h.Where(func(s Skip) bool { return s.Covers(path) }) }

// Absent leaves out the files that are indexed although they are not parsed, or some of their bytes do not decode.
func (h Hidden) Absent() Hidden {
	return h.Where(func(s Skip) bool { return s.Reason != SkipUndecodable && s.Reason != SkipTooDense })
}

// String names a few paths for each reason, with its remedy, and counts the rest.
func (h Hidden) String() string {
	const named = 3
	var groups, told []string
	for _, first := range h {
		if slices.Contains(told, first.Reason) {
			continue
		}
		told = append(told, first.Reason)
		var paths []string
		for _, skip := range h.Where(func(s Skip) bool { return s.Reason == first.Reason }) {
			paths = append(paths, Clip(skip.Path, 120))
		}
		why := first.Reason
		if first.HidesText() || first.HidesCode() {
			why += ": " + first.Remedy()
		}
		groups = append(groups, fmt.Sprintf("%s (%s)", SomeOf(paths, named), why))
	}
	return strings.Join(groups, "; ")
}

// Notes is Note as a list to append to an answer's notes.
func (h Hidden) Notes() []string {
	if len(h) == 0 {
		return nil
	}
	return []string{h.Note()}
}

// Note is one line for an answer about symbols. It is empty if nothing is hidden.
func (h Hidden) Note() string {
	if len(h) == 0 {
		return ""
	}
	return "Code that could not be read may hold more: " + h.String() + "."
}
