package resolve

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Modules finds what import specifiers mean in one repository. It is used from
// several goroutines.
type Modules interface {
	Find(tree *Tree, from *facts.Outline, specifier string) Module
}

// Module is what a specifier means: at most one of its fields is set, but for
// Dir, and none when the module should be in the repository and is not.
type Module struct {
	File    string // the path of a file
	Package string // the Outline.Package of its files
	Dir     string // the package's folder, where an import refers to the package as a whole
	Library string // the name of something outside the repository
}

// Tree tells a Modules which files there are.
type Tree struct {
	resolver *Resolver
	asked    []domain.Key
	err      error
}

// Folded returns a path with its extension in lower case.
func Folded(file string) string {
	extension := path.Ext(file)
	if lower := strings.ToLower(extension); lower != extension {
		return strings.TrimSuffix(file, extension) + lower
	}
	return file
}

// locate returns the path under which a file is in the index: its own, or that with the extension in capitals.
func (r *Resolver) locate(file string) (string, bool) {
	if _, ok := r.world.File(file); ok {
		return file, true
	}
	extension := path.Ext(file)
	file = strings.TrimSuffix(file, extension) + strings.ToUpper(extension)
	_, ok := r.world.File(file)
	return file, ok
}

// Has reports whether a file is in the index, if only with its extension in capitals.
func (t *Tree) Has(path string) bool {
	t.asked = append(t.asked, existsKey(path))
	_, ok := t.resolver.locate(path)
	return ok
}

// Named returns, sorted, the source files that go by a name: their own without
// extensions, or their folder's for an index file.
func (t *Tree) Named(name string) []string { return t.list(stemKey(name), name, goesBy) }

// Under returns, sorted, the source files below any folder of this bare name.
func (t *Tree) Under(folder string) []string { return t.list(folderKey(folder), folder, liesUnder) }

func (t *Tree) list(key domain.Key, name string, matches func(path, name string) bool) []string {
	t.asked = append(t.asked, key)
	paths, err := t.resolver.filesWith(key)
	if err != nil {
		t.err = err
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !matches(path, name) })
}

type moduleQuery struct{ from, specifier string }

type moduleAnswer struct {
	Module
	asked []domain.Key
}

func (r *Resolver) readModules(rules *Rules) (Modules, error) {
	if rules.Modules == nil {
		return nil, nil //nolint:nilnil // a family may have no modules
	}
	paths, err := r.world.FilesWith(ManifestKey(rules.Family))
	if err != nil {
		return nil, err
	}
	var manifests []*facts.Outline
	for _, path := range paths {
		outline, err := r.world.Outline(path)
		if err != nil {
			return nil, err
		}
		if outline != nil && outline.Manifest != nil && outline.Family == rules.Family {
			manifests = append(manifests, outline)
		}
	}
	return rules.Modules(manifests), nil
}

// Modules returns what Rules.Modules made of the repository's manifests.
func (s *Session) Modules() Modules {
	s.ask(ManifestKey(s.rules.Family))
	modules, err := s.rules.modules()
	s.fail(err)
	return modules
}

// Module returns the module that a specifier means in the file of from.
func (s *Session) Module(from Symbol, specifier string) *Value {
	if from.unit.prelude {
		return s.Library(specifier)
	}
	modules, r := s.Modules(), s.resolver
	if modules == nil {
		return Unknown
	}
	found, err := remember(r, &r.modules, moduleQuery{from.unit.Path, specifier}, func() (moduleAnswer, int, error) {
		tree := &Tree{resolver: r}
		module := modules.Find(tree, from.Outline(), specifier)
		return moduleAnswer{module, tree.asked}, 1, tree.err
	})
	s.fail(err)
	for _, key := range found.asked {
		s.ask(key)
	}
	switch {
	case found.File != "":
		return s.File(found.File)
	case found.Package != "":
		return &Value{Form: Package, Name: found.Package, Dir: found.Dir}
	case found.Library != "":
		return s.Library(found.Library)
	}
	return Unknown
}

// File returns a file as a module; Unknown if it is absent. A file that is no
// source of the family, such as a style sheet, has only unknown members.
func (s *Session) File(path string) *Value {
	s.ask(existsKey(path))
	u := s.unit(path)
	if u == nil {
		if actual, ok := s.resolver.locate(path); !ok {
			return Unknown
		} else if actual != path {
			return s.File(actual)
		}
		u = newUnit(&facts.File{Outline: facts.Outline{Path: path, Decls: make([]facts.Decl, 1)}})
	}
	return Declaration(Symbol{u, 0})
}
