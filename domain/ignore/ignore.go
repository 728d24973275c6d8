// Package ignore matches paths against gitignore-style patterns, byte by byte
// as git does.
//
// A List judges one path by itself. That a folder's verdict carries over to
// what it holds is the caller's rule, since a walk gets it for nothing.
package ignore

import (
	"iter"
	"slices"
	"strings"
)

// Pattern is one line of an ignore file.
type Pattern struct {
	// Negated is set on a pattern that starts with "!".
	Negated bool
	// Line counts from 1, and Text is that line as it was written.
	Line int
	Text string

	folderOnly bool
	anchored   bool   // it is matched against the whole path, not the last name
	globs      []glob // one per path segment
}

// Broad reports whether the pattern ends in bare wildcards, as "src/**" does, and so names nothing.
func (p *Pattern) Broad() bool { return strings.Trim(p.globs[len(p.globs)-1].text, "*") == "" }

// List is the patterns of one file. The zero List matches nothing.
type List struct {
	patterns []Pattern
	folding  Folding
}

// Folding gives one spelling to the names that count as the same. With nil, only equal bytes do.
type Folding func(string) string

// Parse reads the text of an ignore file. Nothing is an error: as in git, a malformed pattern matches nothing.
func Parse(text string, folding Folding) List {
	list := List{folding: folding}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSuffix(line, "\r")
		if p, ok := parsePattern(list.fold(line)); ok {
			p.Line, p.Text = i+1, line
			list.patterns = append(list.patterns, p)
		}
	}
	return list
}

func parsePattern(line string) (p Pattern, ok bool) {
	if strings.HasPrefix(line, "#") {
		return p, false
	}
	line, p.Negated = strings.CutPrefix(trimSpaces(line), "!")
	line, p.folderOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	line = strings.TrimPrefix(line, "/")
	for segment := range strings.SplitSeq(line, "/") {
		p.globs = append(p.globs, newGlob(segment))
	}
	return p, line != ""
}

// trimSpaces drops the trailing spaces that no backslash protects.
func trimSpaces(line string) string {
	end := 0
	for i := 0; i < len(line); i++ {
		if line[i] == '\\' {
			i++
			end = min(i+1, len(line))
		} else if line[i] != ' ' {
			end = i + 1
		}
	}
	return line[:end]
}

// Empty reports whether the list has no patterns.
func (l List) Empty() bool { return len(l.patterns) == 0 }

// Match returns the last pattern that matches a path, or nil. The path is
// relative to the folder of the list's file.
func (l List) Match(path string, folder bool) *Pattern {
	for p := range l.Matches(path, folder) {
		return p
	}
	return nil
}

// Matches yields the patterns that match a path, the last one first.
func (l List) Matches(path string, folder bool) iter.Seq[*Pattern] {
	return func(yield func(*Pattern) bool) {
		path := l.fold(path)
		name := path[strings.LastIndexByte(path, '/')+1:]
		for i := len(l.patterns) - 1; i >= 0; i-- {
			if p := &l.patterns[i]; p.match(path, name, folder) && !yield(p) {
				return
			}
		}
	}
}

// Reaches reports whether a pattern spells out a way into a folder, as
// "gen/api/*.ts" does into "gen". One that applies at any depth does not.
func (l List) Reaches(folder string) bool {
	names := strings.Split(l.fold(folder), "/")
	return slices.ContainsFunc(l.patterns, func(p Pattern) bool {
		if p.Negated || !p.anchored {
			return false
		}
		for i, name := range names {
			if i < len(p.globs) && p.globs[i].deep {
				return i > 0
			}
			if i >= len(p.globs)-1 || !p.globs[i].match(name) {
				return false
			}
		}
		return true
	})
}

func (l List) fold(path string) string {
	if l.folding != nil {
		return l.folding(path)
	}
	return path
}

func (p *Pattern) match(path, name string, folder bool) bool {
	if p.folderOnly && !folder || !p.globs[len(p.globs)-1].match(name) {
		return false
	}
	return !p.anchored || matchSegments(p.globs, path)
}

// matchSegments goes back to the latest "**" only, which keeps it quadratic at worst.
func matchSegments(globs []glob, path string) bool {
	next, retry, retryPath := 0, -1, ""
	for path != "" {
		name, rest, _ := strings.Cut(path, "/")
		switch {
		case next < len(globs) && globs[next].deep:
			if next++; next == len(globs) {
				return true
			}
			retry, retryPath = next, path
		case next < len(globs) && globs[next].match(name):
			next, path = next+1, rest
		case retry >= 0:
			_, retryPath, _ = strings.Cut(retryPath, "/")
			next, path = retry, retryPath
		default:
			return false
		}
	}
	return next == len(globs)
}
