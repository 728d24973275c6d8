package rust

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// The forms of a module's specifier, each followed by a name or a path.
const (
	// Extern is a crate.
	Extern = "extern "
	// Child is the file of `mod name;`, after the names of any modules around it in the same file.
	Child = "mod "
	// At is the file that a path attribute names.
	At = "path "
)

// The settings of a Cargo manifest.
const (
	// Library holds the library's name in code, and the path of its root.
	Library = "lib"
	// Roots holds the paths of the other targets that the manifest lists.
	Roots = "roots"
)

// crates are the Cargo packages of a repository.
type crates struct {
	byDir     map[string]*facts.Manifest
	libraries map[string][]string // the folders of the packages of each name, with "_" for "-"
}

func readCrates(manifests []*facts.Outline) resolve.Modules {
	all := &crates{byDir: map[string]*facts.Manifest{}, libraries: map[string][]string{}}
	for _, o := range manifests {
		if dir := path.Dir(o.Path); o.Manifest.Name != "" {
			name := inCode(o.Manifest.Name)
			all.byDir[dir], all.libraries[name] = o.Manifest, append(all.libraries[name], dir)
		}
	}
	return all
}

func cratesOf(s *resolve.Session) *crates {
	if all, ok := s.Modules().(*crates); ok {
		return all
	}
	return &crates{}
}

func inCode(name string) string { return strings.ReplaceAll(name, "-", "_") }

// around returns the folder of the package that holds a file; "." if there is none.
func (all *crates) around(file string) string {
	dir := path.Dir(file)
	for dir != "." && dir != "/" && all.byDir[dir] == nil {
		dir = path.Dir(dir)
	}
	return dir
}

func (all *crates) Find(tree *resolve.Tree, from *facts.Outline, spec string) resolve.Module {
	if name, ok := strings.CutPrefix(spec, Extern); ok {
		return all.extern(tree, from.Path, name)
	}
	dir := path.Dir(from.Path)
	candidates := []string{path.Join(dir, strings.TrimPrefix(spec, At))}
	if name, ok := strings.CutPrefix(spec, Child); ok {
		// Children are in the file's own folder or, for a crate's root and mod.rs, beside it.
		own := strings.TrimSuffix(resolve.Folded(from.Path), ".rs")
		candidates = []string{
			path.Join(own, name+".rs"), path.Join(own, name, "mod.rs"), path.Join(dir, name+".rs"), path.Join(dir, name, "mod.rs"),
		}
	}
	if i := slices.IndexFunc(candidates, tree.Has); i >= 0 {
		return resolve.Module{File: candidates[i]}
	}
	return resolve.Module{}
}

func (all *crates) extern(tree *resolve.Tree, file, name string) resolve.Module {
	if name == "std" || name == "core" || name == "alloc" {
		return resolve.Module{Library: "std"}
	}
	home := all.around(file)
	for _, dir := range all.providers(home, name) {
		if root := all.libraryRoot(dir); root != "" && tree.Has(root) {
			return resolve.Module{File: root}
		}
	}
	return resolve.Module{Library: name}
}

// providers returns the folders of the packages that a crate's name may mean in the package at home.
func (all *crates) providers(home, name string) []string {
	m := all.byDir[home]
	if m == nil {
		return all.libraries[name]
	}
	for _, r := range m.Requires {
		dirs := all.libraries[inCode(r.Name)]
		if r.Dir != "" {
			dirs = []string{r.Dir}
		}
		if inCode(r.Alias) == name || r.Alias == "" && (inCode(r.Name) == name || all.libraryNamed(dirs, name)) {
			return dirs
		}
	}
	// After the dependencies, since a binding for another language often has the name of the crate that it wraps.
	if lib := m.Get(Library); len(lib) > 0 && lib[0] == name {
		return []string{home}
	}
	return all.libraries[name]
}

func (all *crates) libraryNamed(dirs []string, name string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		m := all.byDir[dir]
		return m != nil && len(m.Get(Library)) > 0 && m.Get(Library)[0] == name
	})
}

func (all *crates) libraryRoot(dir string) string {
	if m := all.byDir[dir]; m != nil && len(m.Get(Library)) > 1 {
		return m.Get(Library)[1]
	}
	return ""
}

// rootsIn returns the roots that a file's package lists in a folder.
func (all *crates) rootsIn(file, dir string) []string {
	home := all.around(file)
	if all.byDir[home] == nil {
		return nil
	}
	return slices.DeleteFunc(append([]string{all.libraryRoot(home)}, all.byDir[home].Get(Roots)...), func(root string) bool {
		return root == "" || path.Dir(root) != dir
	})
}

// parentModule returns the module whose `mod` names a file, and Unknown for a crate's root.
func parentModule(s *resolve.Session, file resolve.Symbol) *resolve.Value {
	own := modulePath(file)
	dir, name := path.Dir(own), path.Base(own)
	if name == "lib" || name == "main" {
		return resolve.Unknown
	}
	candidates := append(cratesOf(s).rootsIn(file.Outline().Path, dir),
		path.Join(dir, "mod.rs"), dir+".rs", path.Join(dir, "lib.rs"), path.Join(dir, "main.rs"))
	fallback := resolve.Unknown
	for _, candidate := range candidates {
		if candidate == resolve.Folded(file.Outline().Path) {
			return resolve.Unknown
		}
		parent := s.File(candidate)
		if slices.ContainsFunc(s.Find(parent, name, facts.Types).Options(), resolve.Declaration(file).Equal) {
			return parent
		}
		// A macro may be what declares the module. Tests and examples are crates of their own.
		if fallback == resolve.Unknown && strings.Contains("/"+dir+"/", "/src/") {
			fallback = parent
		}
	}
	return fallback
}

// reaches reports whether the macros of one file are in scope in another: it is
// around that one, or #[macro_use] hands them on to a module that is.
func reaches(s *resolve.Session, source, user resolve.Symbol) bool {
	around := enclosingFiles(s, user)
	for _, file := range enclosingFiles(s, source) {
		if slices.Contains(around, file) {
			return true
		}
		name := path.Base(modulePath(file))
		if s.Find(parentModule(s, file), MacroMark+name, 0) == nil {
			return false
		}
	}
	return false
}

func modulePath(file resolve.Symbol) string {
	return strings.TrimSuffix(strings.TrimSuffix(resolve.Folded(file.Outline().Path), ".rs"), "/mod")
}

// maxModuleDepth bounds the climb to a crate's root, which path attributes could turn into a circle.
const maxModuleDepth = 32

// enclosingFiles returns a file and those of the modules around it, the crate's root last.
func enclosingFiles(s *resolve.Session, file resolve.Symbol) []resolve.Symbol {
	files := []resolve.Symbol{file}
	for parent := parentModule(s, file); parent != resolve.Unknown && len(files) < maxModuleDepth; {
		files = append(files, parent.Symbol())
		parent = parentModule(s, parent.Symbol())
	}
	return files
}

func crateRoot(s *resolve.Session, file resolve.Symbol) *resolve.Value {
	files := enclosingFiles(s, file)
	return resolve.Declaration(files[len(files)-1])
}
