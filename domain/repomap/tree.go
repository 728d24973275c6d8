package repomap

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
)

const (
	// contentsBytes bounds the names that a folder's line gives of what is in it, and briefBytes those beside a summary.
	contentsBytes, briefBytes = 90, 36
	folderSummaryBytes        = 100
)

// node is a folder or a file of an outline that is being fitted.
type node struct {
	path     string
	file     *codegraph.File // nil for a folder
	parent   *node
	children []*node // the most central first
	depth    int
	whole    tally
	// rest is the part of whole that has no line of its own.
	rest tally
	// text is its line, once it has one.
	text  string
	shown bool
}

type tally struct {
	files, symbols int
	main           int // counts the files that are no tests, examples or generated code
	score          float64
}

func (t *tally) add(other tally, sign int) {
	t.files += sign * other.files
	t.main += sign * other.main
	t.symbols += sign * other.symbols
	t.score += float64(sign) * other.score
}

// tree arranges the files under a folder. A folder with one child gives its place to that child.
func (m *Map) tree(folder string) *node {
	root := &node{path: folder}
	folders := map[string]*node{folder: root}
	var attach func(n *node)
	attach = func(n *node) {
		dir := path.Dir(n.path)
		if folders[dir] == nil {
			folders[dir] = &node{path: dir}
			attach(folders[dir])
		}
		folders[dir].children = append(folders[dir].children, n)
	}
	for _, s := range m.Under(folder) {
		at := m.SourceOf(s.First)
		attach(&node{path: s.Path, file: s, whole: tally{1, SymbolCount(s), domain.OneIf(!m.auxiliary[at]), m.scores[at]}})
	}
	root.settle()
	return root
}

func (n *node) settle() {
	for i, child := range n.children {
		for len(child.children) == 1 {
			child = child.children[0]
		}
		n.children[i], child.parent, child.depth = child, n, n.depth+1
		child.settle()
		n.whole.add(child.whole, 1)
	}
	n.rest = n.whole
	slices.SortStableFunc(n.children, func(x, y *node) int { return cmp.Compare(y.whole.score, x.whole.score) })
}

// folderLine tells of the files in a folder that have no line of their own. It is empty when there are none.
func (n *node) folderLine(level int) string {
	if n.rest.files == 0 {
		return ""
	}
	files := domain.Count(n.rest.files, "file")
	if n.rest.files < n.whole.files {
		files = domain.Count(n.rest.files, "more file")
	}
	line := fmt.Sprintf("%s/ [%s, %s]", n.path, files, domain.Count(n.rest.symbols, "symbol"))
	if level == LevelPaths {
		return line
	}
	summary := domain.Clip(n.summary(), folderSummaryBytes)
	if n.depth > 1 && n.path == path.Join(n.parent.path, "src") {
		summary = "" // its parent's line has it
	}
	if names := n.contents(summary != ""); len(names) > 0 {
		line += ": " + strings.Join(names, ", ")
	}
	if summary != "" {
		line += " // " + summary
	}
	return line
}

// contents names the most central children that have no line. Beside a summary, only folders are worth naming.
func (n *node) contents(brief bool) []string {
	var names []string
	room, hidden := contentsBytes, 0
	if brief {
		room = briefBytes
	}
	for _, child := range n.children {
		if child.shown {
			continue
		}
		name := strings.TrimPrefix(child.path, n.path+"/")
		if hidden++; child.file == nil {
			name += "/"
		} else if brief {
			continue
		}
		if room -= len(name) + len(", "); room >= 0 {
			names = append(names, name)
		}
	}
	if 0 < len(names) && len(names) < hidden {
		names = append(names, "…")
	}
	return names
}

// summary is that of the file that speaks for a folder, which may be in its "src".
func (n *node) summary() string {
	for _, child := range n.children {
		s := child.file
		switch within := path.Dir(child.path); {
		case s == nil && child.path == path.Join(n.path, "src"):
			if summary := child.summary(); summary != "" {
				return summary
			}
		case s == nil || within != n.path && within != path.Join(n.path, "src"):
		case SpeaksForFolder(s):
			return s.Doc
		}
	}
	return ""
}
