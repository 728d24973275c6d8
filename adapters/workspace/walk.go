package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"

	"jarvis/domain"
)

// walk reads folders into nodes, several at a time.
type walk struct {
	ctx     context.Context
	tree    *tree
	root    *os.Root
	watcher *watcher           // nil when nothing is watched
	known   map[string]content // not written while folders are being read
	group   errgroup.Group
	files   atomic.Int64
}

func (t *tree) newWalk(ctx context.Context, root *os.Root, known map[string]content) *walk {
	w := &walk{ctx: ctx, tree: t, root: root, watcher: t.watcher, known: known}
	w.group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	return w
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// fill reads a folder and all below it.
func (w *walk) fill(n *node) error {
	err := w.descend(n)
	return cmp.Or(w.group.Wait(), err)
}

func (w *walk) descend(n *node) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	if err := w.readFolder(n); err != nil {
		if n.path == "" || exhausted(err) {
			return err
		}
		if n.folder.children = nil; !gone(err) {
			n.skip = domain.SkipUnreadable
		}
	}
	if w.files.Add(int64(len(n.folder.children))) > w.tree.limits.files {
		return domain.Errorf(domain.Invalid, `%s holds over %d files: index a folder within it, or leave some out with "exclude" in .jarvis.json`,
			w.tree.root, w.tree.limits.files)
	}
	for _, child := range n.folder.children {
		if child.folder == nil || w.group.TryGo(func() error { return w.descend(child) }) {
			continue
		}
		if err := w.descend(child); err != nil {
			return err
		}
	}
	return nil
}

// exhausted reports whether an error is the process's and not the file's, which must not pass for a deletion.
func exhausted(err error) bool {
	return errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE) || errors.Is(err, syscall.ENOMEM)
}

// absolute gives a node's path with no slash at its end.
func (w *walk) absolute(path string) string {
	if path == "" {
		return w.tree.root
	}
	return w.tree.prefix + strings.TrimSuffix(path, "/")
}

func (w *walk) open(n *node) (*os.Root, error) { return w.root.OpenRoot(n.path + ".") }

// readFolder lists one folder. The watch comes first, so that no change falls between the two.
func (w *walk) readFolder(n *node) error {
	f := n.folder
	*f, n.skip = folder{outer: f.outer, scope: f.outer}, ""
	here := w.absolute(n.path)
	if slices.Contains(dependencyFolders, path.Base(n.path)) && !f.scope.admits(w.ctx, here) {
		n.skip = domain.SkipDependencies
		return nil
	}
	if w.watcher != nil {
		f.watch = w.watcher.add(here)
	}
	dir, err := w.open(n)
	if err != nil {
		return err
	}
	defer dir.Close()
	names, err := readNames(dir)
	if err != nil {
		return err
	}
	if err := w.settleScope(n, dir, names); err != nil || n.skip != "" {
		return err
	}
	for _, name := range names {
		child, err := w.examine(n, dir, name)
		if err != nil {
			return err
		}
		if child != nil {
			f.children = append(f.children, child)
		}
	}
	slices.SortFunc(f.children, func(a, b *node) int { return strings.Compare(a.path, b.path) })
	return nil
}

func readNames(dir *os.Root) ([]string, error) {
	f, err := dir.Open(".")
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Readdirnames(-1)
}

// examine looks at one entry of a folder, and returns its node if it has one. A folder's node is not yet filled.
func (w *walk) examine(parent *node, dir *os.Root, name string) (*node, error) {
	n := &node{path: parent.path + name}
	absolute := w.absolute(n.path)
	info, err := dir.Lstat(name)
	if gone(err) || absolute == w.tree.dataDir {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	v := parent.folder.scope.judge(w.ctx, dir, absolute, name, info.IsDir())
	if info.IsDir() {
		n.path += "/"
	}
	switch {
	case v.skip != "":
		n.skip = v.skip
	case !v.take:
		return nil, nil
	case info.IsDir():
		n.folder = &folder{outer: v.inner}
	case info.Mode()&fs.ModeSymlink != 0:
		n.skip = domain.SkipSymlink
	case !info.Mode().IsRegular():
		n.skip = domain.SkipSpecial
	default:
		return w.examineFile(n, dir, name, parent.folder.scope.encodingOf(absolute), info)
	}
	return n, nil
}

func (w *walk) examineFile(n *node, dir *os.Root, name, encoding string, info fs.FileInfo) (*node, error) {
	if c, ok := w.known[n.path]; ok && c.stamp == stampOf(info) && c.encoding == encoding {
		n.content, n.skip = c, c.skip
		return n, nil
	}
	buf, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	w.tree.hashed.Add(1)
	c, _, err := readContent(dir, name, encoding, info, buf)
	switch {
	case err == nil:
		n.content, n.skip = c, c.skip
	case gone(err):
		return nil, nil
	case exhausted(err):
		return nil, err
	default:
		n.skip = domain.SkipUnreadable
	}
	return n, nil
}

// refill reads a folder again, with all below it.
func (w *walk) refill(n *node) error {
	n.remember(w.known)
	return w.fill(n)
}

// update looks again at the entries of a folder that had events. Their stamps are not trusted.
func (w *walk) update(n *node, names map[string]struct{}) error {
	for name := range names {
		if affectsListing(n.path, name) {
			return w.refill(n)
		}
	}
	if n.skip != "" {
		return nil
	}
	dir, err := w.open(n)
	if err != nil {
		return w.refill(n)
	}
	defer dir.Close()
	for name := range names {
		delete(w.known, n.path+name)
		n.folder.remove(n.path + name)
		n.folder.remove(n.path + name + "/").remember(w.known)
		child, err := w.examine(n, dir, name)
		if err != nil {
			return w.refill(n)
		}
		if child == nil {
			continue
		}
		if n.folder.insert(child); child.folder != nil {
			if err := w.fill(child); err != nil {
				return err
			}
		}
	}
	return nil
}
