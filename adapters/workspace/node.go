package workspace

import (
	"slices"
	"strings"

	"jarvis/domain"
)

// node is a file or folder that a listing speaks of.
type node struct {
	path    string // from the root; a folder's ends in a slash, and the root's is empty
	skip    string
	content content // of a file that was read
	folder  *folder // of a folder that was entered
}

// folder is the part of a node that lets one entry be looked at again without the others.
type folder struct {
	outer    scope   // as its parent handed it down
	scope    scope   // with its own ignore files
	children []*node // sorted by path, which makes a walk in their order sorted too
	watch    watchID

	repo  *repository // if a checkout starts here
	basis probes      // the unwatched files that its scope depends on
}

// all yields the node and all below it, sorted by path.
func (n *node) all(yield func(*node) bool) { n.visit(yield) }

func (n *node) visit(yield func(*node) bool) bool {
	if !yield(n) {
		return false
	}
	if n.folder != nil {
		for _, child := range n.folder.children {
			if !child.visit(yield) {
				return false
			}
		}
	}
	return true
}

func (f *folder) search(path string) (int, bool) {
	return slices.BinarySearchFunc(f.children, path, func(n *node, path string) int { return strings.Compare(n.path, path) })
}

// remove takes a child out, and returns it if it was there.
func (f *folder) remove(path string) *node {
	at, found := f.search(path)
	if !found {
		return nil
	}
	child := f.children[at]
	f.children = slices.Delete(f.children, at, at+1)
	return child
}

func (f *folder) insert(child *node) {
	at, _ := f.search(child.path)
	f.children = slices.Insert(f.children, at, child)
}

// find returns the entered folder at a path below n, or nil.
func (n *node) find(path string) *node {
	if n = n.nearest(path); n.path != path {
		return nil
	}
	return n
}

// nearest returns the deepest entered folder at or above a path below n.
func (n *node) nearest(path string) *node {
	for n.path != path {
		end := len(n.path) + strings.IndexByte(path[len(n.path):], '/') + 1
		at, found := n.folder.search(path[:end])
		if !found || n.folder.children[at].folder == nil {
			break
		}
		n = n.folder.children[at]
	}
	return n
}

// remember adds what is known of the files under n, which may be nil.
func (n *node) remember(known map[string]content) {
	if n == nil {
		return
	}
	for file := range n.all {
		if file.content.settled {
			known[file.path] = file.content
		}
	}
}

// inventory is all that one pass over the nodes yields.
type inventory struct {
	entries   []domain.Entry
	skipped   []domain.Skip
	encodings map[string]string  // of the files that have one declared
	watches   map[watchID]string // to the folder's path
	dependent []*node            // the folders with a repository or a basis
}

// inventory gathers it, and sizes its result by the previous one.
func (n *node) inventory(previous *inventory) inventory {
	s := inventory{entries: make([]domain.Entry, 0, len(previous.entries)+1), watches: make(map[watchID]string, len(previous.watches)), encodings: map[string]string{}}
	for n := range n.all {
		if n.skip != "" {
			s.skipped = append(s.skipped, domain.Skip{Path: n.path, Reason: n.skip})
		} else if n.folder == nil {
			s.entries = append(s.entries, domain.Entry{Path: n.path, Size: n.content.stamp.size, Hash: n.content.hash})
		}
		if n.content.undecodable {
			s.skipped = append(s.skipped, domain.Skip{Path: n.path, Reason: domain.SkipUndecodable})
		}
		if n.content.encoding != "" {
			s.encodings[n.path] = n.content.encoding
		}
		if f := n.folder; f != nil {
			if f.watch != 0 {
				s.watches[f.watch] = n.path
			}
			if f.repo != nil || f.basis != nil {
				s.dependent = append(s.dependent, n)
			}
		}
	}
	return s
}
