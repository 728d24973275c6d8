package fake

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"jarvis/domain"
	"jarvis/ports"
)

// Home is the home folder of a fake Workspace.
const Home = "/home/user"

// Workspace is a machine whose folders live in memory. It knows no ignore
// rules: it skips only the files that hold a NUL, as "binary".
type Workspace struct {
	mu      sync.Mutex
	folders map[string]*Folder
	commits map[string]commit // by id, which is also the only ref of each
}

// NewWorkspace returns a machine with no folders but Home and "/".
func NewWorkspace() *Workspace {
	return &Workspace{folders: map[string]*Folder{}, commits: map[string]commit{}}
}

// Folder returns the folder at an absolute path, and makes it, outside git, if there is none.
func (w *Workspace) Folder(root string) *Folder {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.folders[root] == nil {
		w.folders[root] = &Folder{Root: root, machine: w, files: map[string][]byte{}}
	}
	return w.folders[root]
}

// Clone is Folder for the root of a git checkout.
func (w *Workspace) Clone(root string) *Folder {
	f := w.Folder(root)
	f.change(func() { f.repository = root })
	return f
}

// Canonical implements ports.Workspace. A folder exists if it is a Folder, is above one, or holds a file.
func (w *Workspace) Canonical(dir string) (string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	dir = path.Clean(dir)
	if w.TooWide(dir) {
		return dir, nil
	}
	for root, f := range w.folders {
		if within(root, dir) || len(f.under(dir)) > 0 {
			return dir, nil
		}
	}
	return "", domain.Errorf(domain.Invalid, "%s is not a folder: give the path of one", dir)
}

// Locate implements ports.Workspace.
func (w *Workspace) Locate(dir, name string) string {
	if strings.HasPrefix(name+"/", "~/") {
		name = Home + name[1:]
	}
	if !path.IsAbs(name) {
		name = dir + "/" + name
	}
	name = path.Clean(name)
	for _, form := range []string{name, norm.NFC.String(name), norm.NFD.String(name)} {
		if _, err := w.Checkout(form); err == nil {
			return form
		}
	}
	return name
}

// Same implements ports.Workspace.
func (w *Workspace) Same(a, b string) bool {
	_, err := w.Checkout(a)
	return err == nil && path.Clean(a) == path.Clean(b)
}

// Composed implements ports.Workspace.
func (*Workspace) Composed(text string) string { return norm.NFC.String(text) }

// Checkout implements ports.Workspace.
func (w *Workspace) Checkout(name string) (string, error) {
	_, err := w.Canonical(name)
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil && !w.holds(name) {
		return "", err
	}
	nearest := ""
	for root, f := range w.folders {
		if f.repository != "" && within(path.Clean(name), root) && len(root) > len(nearest) {
			nearest = root
		}
	}
	return nearest, nil
}

// Project implements ports.Workspace.
func (w *Workspace) Project(dir string) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	for ; !w.TooWide(dir) && path.IsAbs(dir); dir = path.Dir(dir) {
		for _, name := range []string{"go.mod", "package.json", "pyproject.toml", "pom.xml", "Cargo.toml", ".jarvis.json"} {
			if w.holds(path.Join(dir, name)) {
				return dir
			}
		}
	}
	return ""
}

// EntryPoints implements ports.Workspace, for a .jarvis.json in plain JSON.
func (w *Workspace) EntryPoints(root string) ([]string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var config struct{ EntryPoints []string }
	if f := w.folders[root]; f != nil && f.files[".jarvis.json"] != nil {
		if err := json.Unmarshal(f.files[".jarvis.json"], &config); err != nil {
			return nil, domain.Errorf(domain.Invalid, "cannot read .jarvis.json: %w", err)
		}
	}
	return config.EntryPoints, nil
}

// ReadIgnored implements ports.Workspace.
func (w *Workspace) ReadIgnored(root, name string) ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if f := w.folders[root]; f != nil && f.files[name] != nil {
		return f.files[name], nil
	}
	return nil, domain.Errorf(domain.NotFound, "%s is gone", name)
}

func (w *Workspace) holds(file string) bool {
	for root, f := range w.folders {
		if name, ok := strings.CutPrefix(path.Clean(file), root+"/"); ok && f.files[name] != nil {
			return true
		}
	}
	return false
}

// Siblings implements ports.Workspace.
func (w *Workspace) Siblings(_ context.Context, root string) ([]string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var roots []string
	if own := w.folders[root]; own != nil && own.repository != "" {
		for other, f := range w.folders {
			if other != root && f.repository == own.repository {
				roots = append(roots, other)
			}
		}
	}
	slices.Sort(roots)
	return roots, nil
}

// Origins implements ports.Workspace.
func (w *Workspace) Origins(_ context.Context, root string) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if f := w.folders[root]; f != nil && f.repository != "" {
		return slices.Clone(w.folders[f.repository].origins)
	}
	return nil
}

// Secret implements ports.Workspace, for .env files only.
func (w *Workspace) Secret(name string) bool { return path.Base(name) == ".env" }

// TooWide implements ports.Workspace.
func (w *Workspace) TooWide(dir string) bool { return within(Home, dir) }

// Open implements ports.Workspace.
func (w *Workspace) Open(_, root string) (ports.Tree, error) {
	if _, err := w.Canonical(root); err != nil {
		return nil, err
	}
	return &tree{machine: w, root: root, changed: make(chan struct{}, 1)}, nil
}

func within(name, dir string) bool {
	return name == dir || strings.HasPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}

// Folder is the side of a working tree that a test edits.
type Folder struct {
	Root string

	machine    *Workspace
	repository string // the root of the first worktree; empty outside git
	origins    []string
	commit     string
	files      map[string][]byte
	watchers   []chan struct{}
}

// Write creates or replaces a file.
func (f *Folder) Write(name, text string) { f.change(func() { f.files[name] = []byte(text) }) }

// WriteAll writes each file of a map from path to text, and returns f.
func (f *Folder) WriteAll(files map[string]string) *Folder {
	for name, text := range files {
		f.Write(name, text)
	}
	return f
}

// Remove deletes a file, or a folder with all in it.
func (f *Folder) Remove(name string) {
	f.change(func() { maps.DeleteFunc(f.files, func(p string, _ []byte) bool { return within(p, name) }) })
}

// Rename moves a file or a folder.
func (f *Folder) Rename(from, to string) {
	f.change(func() {
		for name, text := range maps.Clone(f.files) {
			if within(name, from) {
				delete(f.files, name)
				f.files[to+name[len(from):]] = text
			}
		}
	})
}

// Commit records the files as they are, and moves HEAD there.
func (f *Folder) Commit(id string) {
	f.change(func() {
		if _, known := f.machine.commits[id]; !known {
			f.machine.commits[id] = commit{parent: f.commit, files: maps.Clone(f.files)}
		}
		f.commit = id
	})
}

// Worktree makes a linked worktree that starts with the same files and HEAD.
func (f *Folder) Worktree(root string) *Folder {
	other := f.machine.Folder(root)
	other.change(func() { other.repository, other.commit, other.files = f.repository, f.commit, maps.Clone(f.files) })
	return other
}

// Destroy deletes the folder itself.
func (f *Folder) Destroy() { f.change(func() { delete(f.machine.folders, f.Root) }) }

func (f *Folder) change(edit func()) {
	f.machine.mu.Lock()
	defer f.machine.mu.Unlock()
	edit()
	for _, changed := range f.watchers {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
}

// under returns the files below an absolute path within the folder, by their paths from there.
func (f *Folder) under(dir string) map[string][]byte {
	if dir == f.Root {
		return f.files
	}
	files := map[string][]byte{}
	if within(dir, f.Root) {
		for name, text := range f.files {
			if rest, ok := strings.CutPrefix(path.Join(f.Root, name), dir+"/"); ok {
				files[rest] = text
			}
		}
	}
	return files
}

type tree struct {
	machine *Workspace
	root    string
	changed chan struct{}
	last    *domain.Listing
}

// folder returns the innermost Folder around the tree.
func (t *tree) folder() (*Folder, error) {
	for dir := t.root; ; dir = path.Dir(dir) {
		if f := t.machine.folders[dir]; f != nil {
			return f, nil
		}
		if dir == path.Dir(dir) {
			return nil, domain.Errorf(domain.NotFound, "%s no longer exists", t.root)
		}
	}
}

func (t *tree) Scan(ctx context.Context) (*domain.Listing, error) {
	t.machine.mu.Lock()
	defer t.machine.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f, err := t.folder()
	if err != nil {
		return nil, err
	}
	now, files := &domain.Listing{Commit: f.commit}, f.under(t.root)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if bytes.IndexByte(files[name], 0) >= 0 {
			now.Skipped = append(now.Skipped, domain.Skip{Path: name, Reason: domain.SkipBinary})
		} else {
			now.Entries = append(now.Entries, entryOf(name, files[name]))
		}
	}
	if t.last == nil || t.last.Commit != now.Commit ||
		!slices.Equal(t.last.Entries, now.Entries) || !slices.Equal(t.last.Skipped, now.Skipped) {
		t.last = now
	}
	return t.last, nil
}

func (t *tree) Read(name string) ([]byte, domain.Entry, error) {
	t.machine.mu.Lock()
	defer t.machine.mu.Unlock()
	f, err := t.folder()
	if err != nil {
		return nil, domain.Entry{}, err
	}
	text, ok := f.under(t.root)[name]
	if !ok || bytes.IndexByte(text, 0) >= 0 {
		return nil, domain.Entry{}, domain.Errorf(domain.NotFound, "%s is not a text file of %s", name, t.root)
	}
	return text, entryOf(name, text), nil
}

func (t *tree) Omission(ctx context.Context, name string) (*domain.Omission, error) {
	listing, err := t.Scan(ctx)
	if err != nil {
		return nil, err
	}
	for _, skip := range listing.Skipped {
		if skip.Path == name {
			return &domain.Omission{Rule: name + " is skipped as " + skip.Reason, Fix: "only text is indexed"}, nil
		}
	}
	return nil, nil
}

func (t *tree) Watch() <-chan struct{} {
	t.machine.mu.Lock()
	defer t.machine.mu.Unlock()
	if f, err := t.folder(); err == nil && !slices.Contains(f.watchers, t.changed) {
		f.watchers = append(f.watchers, t.changed)
	}
	return t.changed
}

func (t *tree) Close() error { return nil }

func entryOf(name string, text []byte) domain.Entry {
	sum := sha256.Sum256(text)
	return domain.Entry{Path: name, Size: int64(len(text)), Hash: domain.Hash(sum[:16])}
}

// AddOrigin gives the checkout's repository a git remote.
func (f *Folder) AddOrigin(url string) {
	f.machine.mu.Lock()
	defer f.machine.mu.Unlock()
	first := f.machine.folders[f.repository]
	first.origins = append(first.origins, url)
}
