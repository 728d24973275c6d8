package stacktrace

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// installed is the start of a path that lies in a library or in a language's own code.
var installed = regexp.MustCompile(`^(?:.*/)?(?:node_modules|(?:site|dist)-packages|lib/python[\d.]*|Python\d+/Lib|gems|lib/ruby|vendor|pkg/mod|` +
	`(?:local|lib|libexec)/go[\w.-]*/src|rustc|\.cargo|\.rustup|usr/include|\.build/checkouts)/|^(?:node:|internal/(?:modules|process)/|(?:javax?|jdk|sun)/)`)

// Candidate is a file of the repository that a frame may be in.
type Candidate struct {
	Path string
	// Shared counts the parts that the two paths have in common at their ends.
	Shared int
	// Sure is set where the paths alone are evidence enough. Otherwise the file must have the frame's function.
	Sure bool
}

// Files finds a repository's files by the ends of other paths.
type Files map[string][]string

// NewFiles lists files under their names without the extension.
func NewFiles(files []domain.File) Files {
	byStem := Files{}
	for i := range files {
		byStem[domain.FileStem(files[i].Path)] = append(byStem[domain.FileStem(files[i].Path)], files[i].Path)
	}
	return byStem
}

// Of returns the files that a frame may be in, the likeliest first. A frame in a
// library has one only if the repository is that library, with all of its path.
func (fs Files) Of(f Frame) (candidates []Candidate) {
	inLibrary := installed.FindString(f.Path)
	theirs := strings.Split(path.Clean(f.Path[len(inLibrary):]), "/")
	for len(theirs) > 1 && theirs[0] == ".." {
		theirs = theirs[1:]
	}
	for _, file := range fs[domain.FileStem(f.Path)] {
		ours, c := strings.Split(file, "/"), Candidate{Path: file}
		for c.Shared < min(len(ours), len(theirs)) && ours[len(ours)-1-c.Shared] == theirs[len(theirs)-1-c.Shared] {
			c.Shared++
		}
		switch {
		case inLibrary != "" && installed.MatchString(file) && strings.HasSuffix("/"+f.Path, "/"+file): // vendored
			c.Sure = true
		case inLibrary != "":
			if c.Sure = c.Shared == len(theirs) && c.Shared > 1; !c.Sure {
				continue
			}
		case c.Shared == 0 && !isCompiled(f.Path, file):
			continue
		default:
			c.Sure = c.Shared == len(ours) || c.Shared == len(theirs) || c.Shared > 1 && !isPackaged(f)
		}
		candidates = append(candidates, c)
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int {
		if a.Shared != b.Shared {
			return b.Shared - a.Shared
		}
		return strings.Count(a.Path, "/") - strings.Count(b.Path, "/")
	})
	return candidates
}

// isCompiled reports whether a file may have been made from a source in TypeScript.
func isCompiled(file, source string) bool {
	return strings.HasSuffix(path.Ext(file), "js") && strings.Contains(path.Ext(source), "ts")
}

// isPackaged reports whether a frame's folder is the package of its function, as on the JVM.
func isPackaged(f Frame) bool {
	return strings.HasPrefix(f.Function, strings.ReplaceAll(path.Dir(f.Path), "/", ".")+".")
}

// Package returns the package that a frame's file must declare, where the frame tells it.
func (f Frame) Package() string {
	if !isPackaged(f) {
		return ""
	}
	return strings.ReplaceAll(path.Dir(f.Path), "/", ".")
}
