package python

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// The settings of a manifest that say where modules are. Folders are given from the repository's root.
const (
	// SettingRoots lists folders at which imports start.
	SettingRoots = "roots"
	// SettingPackages lists pairs of a package's name and its folder.
	SettingPackages = "packages"
)

// moduleSuffixes turn a module's path into its file, best first.
var moduleSuffixes = []string{"/__init__.py", ".py", "/__init__.pyi", ".pyi"}

func isInit(file string) bool { return strings.HasPrefix(path.Base(file), "__init__.") }

// projects is what the manifests say about imports. What they leave out is read
// off the tree: a module can be imported from any folder that is no package.
type projects struct {
	roots    map[string]bool
	packages [][2]string
	required map[string]bool // the names that the dependencies are likely imported by
}

func readProjects(manifests []*facts.Outline) resolve.Modules {
	p := &projects{roots: map[string]bool{".": true, "src": true}, required: map[string]bool{}}
	var own []string
	for _, o := range manifests {
		m, dir := o.Manifest, path.Dir(o.Path)
		if m.Format == "python" {
			p.roots[dir], p.roots[path.Join(dir, "src")] = true, true
			own = append(own, importName(m.Name))
			p.packages = append(p.packages, [2]string{importName(m.Name), dir})
		}
		for _, root := range m.Get(SettingRoots) {
			p.roots[root] = true
		}
		for pair := range slices.Chunk(m.Get(SettingPackages), 2) {
			p.packages = append(p.packages, [2]string{pair[0], pair[len(pair)-1]})
		}
		for _, r := range m.Requires {
			name := importName(r.Name)
			p.required[name], p.required[strings.TrimPrefix(strings.TrimPrefix(name, "python_"), "py")] = true, true
		}
	}
	for _, name := range own {
		delete(p.required, name)
	}
	return p
}

func importName(distribution string) string {
	return strings.ReplaceAll(strings.ToLower(distribution), "-", "_")
}

func (p *projects) Find(tree *resolve.Tree, from *facts.Outline, spec string) resolve.Module {
	name := strings.TrimLeft(spec, ".")
	if name == spec {
		top, _, _ := strings.Cut(spec, ".")
		return search{p, tree, from.Path, top}.absolute(spec)
	}
	dir := from.Path
	for range len(spec) - len(name) {
		if dir == "." {
			return resolve.Module{}
		}
		dir = path.Dir(dir)
	}
	return inFolder(tree, dir, name)
}

func slashed(name string) string { return strings.ReplaceAll(name, ".", "/") }

// inFolder finds a module, which is the folder's own if the name is empty.
func inFolder(tree *resolve.Tree, dir, name string) resolve.Module {
	at := path.Join(dir, slashed(name))
	for _, suffix := range moduleSuffixes {
		if file := path.Clean(at + suffix); (name != "" || isInit(file)) && tree.Has(file) {
			return resolve.Module{File: file}
		}
	}
	if name == "" || slices.ContainsFunc(tree.Under(path.Base(at)), func(file string) bool { return holds(at, file) && isSource(file) }) {
		return resolve.Module{Package: at}
	}
	return resolve.Module{}
}

func isSource(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".py" || extension == ".pyi"
}

// holds reports whether a path lies below a folder.
func holds(dir, below string) bool {
	return dir == "." || len(below) > len(dir) && below[len(dir)] == '/' && strings.HasPrefix(below, dir)
}

// search is the look-up of one absolute import.
type search struct {
	*projects
	tree *resolve.Tree
	from string
	top  string // the first part of the name
}

// certainty says how sure it is that imports start at a folder.
type certainty int

const (
	no     certainty = iota
	unsure           // only a change to sys.path, or the way that the program is started, would tell
	likely
	sure
)

// candidate is a module together with the folder from which it has the wanted name.
type candidate struct {
	resolve.Module
	root string
}

func (q search) absolute(spec string) resolve.Module {
	found, standing := q.best(q.files(spec))
	if standing >= likely {
		return found
	}
	if module := q.mapped(spec); module != (resolve.Module{}) {
		return module
	}
	doubtful := standing == unsure
	if !standardModules[q.top] && !q.required[strings.ToLower(q.top)] {
		if found, standing = q.best(q.namespaces(spec)); standing == sure {
			return found
		}
		if q.isPackage(".") { // the repository is a package, whose name no path tells
			_, rest, _ := strings.Cut(spec, ".")
			if rest == "" {
				return resolve.Module{}
			}
			return inFolder(q.tree, ".", rest)
		}
	}
	if spec != q.top && !doubtful {
		_, standing = q.best(q.files(q.top))
		doubtful = standing >= likely // compiled, generated or not yet written
	}
	if doubtful {
		return resolve.Module{}
	}
	return resolve.Module{Library: spec}
}

// mapped finds a module of a package whose folder a manifest gives.
func (q search) mapped(spec string) resolve.Module {
	for _, p := range q.packages {
		if rest, ok := strings.CutPrefix(spec+".", p[0]+"."); ok && q.isPackage(p[1]) {
			return inFolder(q.tree, p[1], strings.TrimSuffix(rest, "."))
		}
	}
	return resolve.Module{}
}

func (q search) files(spec string) []candidate {
	var all []candidate
	named, at := q.tree.Named(spec[strings.LastIndexByte(spec, '.')+1:]), slashed(spec)
	for _, suffix := range moduleSuffixes {
		tail := at + suffix
		for _, file := range named {
			if root, ok := strings.CutSuffix(resolve.Folded(file), tail); ok && (root == "" || strings.HasSuffix(root, "/")) {
				all = append(all, candidate{resolve.Module{File: file}, path.Clean(root)})
			}
		}
	}
	return all
}

func (q search) namespaces(spec string) []candidate {
	var all []candidate
	at := slashed(spec)
	for _, file := range q.tree.Under(path.Base(at)) {
		if root, _, ok := strings.Cut("/"+file, "/"+at+"/"); ok && isSource(file) {
			root = path.Clean("./" + root)
			if len(all) == 0 || all[len(all)-1].root != root {
				all = append(all, candidate{resolve.Module{Package: path.Join(root, at)}, root})
			}
		}
	}
	return all
}

// best picks the surest candidate, and of those the nearest. Two that are alike leave it unsure.
func (q search) best(candidates []candidate) (resolve.Module, certainty) {
	var (
		chosen candidate
		rank   [3]int
		tied   bool
	)
	for _, c := range candidates {
		r := [3]int{int(q.certainty(c)), 0, sharedFolders(c.root, q.from)}
		if q.serves(c.root) {
			r[1], r[2] = 1, 2*r[2]
			if holds(c.root, q.from) { // a folder comes before its src
				r[2]++
			}
		}
		switch order := slices.Compare(r[:], rank[:]); {
		case order > 0:
			chosen, rank, tied = c, r, false
		case order == 0 && c.root != chosen.root:
			tied = true
		}
	}
	if tied {
		return resolve.Module{}, min(certainty(rank[0]), unsure)
	}
	return chosen.Module, certainty(rank[0])
}

func sharedFolders(dir, file string) int {
	n := 0
	for ; dir != path.Dir(dir); dir = path.Dir(dir) {
		if holds(dir, file) {
			n++
		}
	}
	return n
}

func (q search) certainty(c candidate) certainty {
	var (
		foreign = standardModules[q.top] || q.required[strings.ToLower(q.top)]
		sibling = c.root == path.Dir(q.from)
		lone    = resolve.Folded(c.File) == path.Join(c.root, q.top)+".py"
	)
	switch {
	case standardModules[q.top] && q.isStandardLibrary(c.root):
		return sure
	case c.File == q.from && lone:
		return no
	case q.isPackage(c.root):
		return q.insidePackage(c.root, foreign)
	case q.roots[c.root] && (!foreign || q.serves(c.root)):
		return sure
	case foreign && sibling:
		return unsure
	case foreign:
		return no
	case holds(c.root, q.from), path.Base(c.root) == "src" && q.serves(c.root):
		return sure
	case lone || q.belowPackage(c.root):
		return unsure
	}
	return likely
}

// insidePackage judges a folder with an __init__.py, which is on the path only for a script that is run from it.
func (q search) insidePackage(root string, foreign bool) certainty {
	switch {
	case foreign || !holds(root, q.from) && !q.roots[root]:
		return no
	case q.roots[root]:
		return likely
	}
	return unsure
}

// serves reports whether a project's root is one of the importing file's own.
func (q search) serves(root string) bool {
	return holds(root, q.from) || path.Base(root) == "src" && holds(path.Dir(root), q.from)
}

func (q search) isPackage(dir string) bool { return q.tree.Has(path.Join(dir, "__init__.py")) }

func (q search) belowPackage(dir string) bool {
	for dir = path.Dir(dir); dir != path.Dir(dir); dir = path.Dir(dir) {
		if q.isPackage(dir) {
			return true
		}
	}
	return false
}

func (q search) isStandardLibrary(dir string) bool {
	return holds(dir, q.from) && q.tree.Has(path.Join(dir, "posixpath.py")) && q.tree.Has(path.Join(dir, "os.py"))
}
