package swift

import (
	"path"
	"slices"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

// Target is the key of a manifest's settings whose values are a target's name, and its folder if that is given.
const Target = "target"

// targets are the modules that the repository's manifests define.
type targets struct {
	names map[string]string // by folder
	dirs  map[string]string // by name
	roots map[string]bool   // the folders in which each folder is a target of its name
}

func newTargets(manifests []*facts.Outline) resolve.Modules {
	t := &targets{names: map[string]string{}, dirs: map[string]string{}, roots: map[string]bool{}}
	for _, m := range manifests {
		dir := path.Dir(m.Path)
		for _, root := range [...]string{"Sources", "Source", "src", "Tests", "Plugins"} {
			t.roots[path.Join(dir, root)] = true
		}
		for _, setting := range m.Manifest.Settings {
			name := setting.Values[0]
			if t.dirs[name] = path.Join(dir, "Sources", name); len(setting.Values) > 1 {
				t.dirs[name] = path.Join(dir, setting.Values[1])
				t.names[t.dirs[name]] = name
			}
		}
	}
	return t
}

func targetsOf(s *resolve.Session) *targets {
	if t, ok := s.Modules().(*targets); ok {
		return t
	}
	return &targets{}
}

// Find takes the name of a module.
func (t *targets) Find(_ *resolve.Tree, _ *facts.Outline, name string) resolve.Module {
	if dir := t.dirs[name]; dir != "" {
		return resolve.Module{Package: Package, Dir: dir}
	}
	return resolve.Module{Library: name}
}

// of returns the module that a file is in, or "".
func (t *targets) of(file string) string {
	usual := ""
	for dir := range nearby.Around(file) {
		if name := t.names[dir]; name != "" && (usual == "" || t.dirs[usual] == "") {
			return name
		}
		if usual == "" && t.roots[path.Dir(dir)] {
			usual = path.Base(dir)
		}
	}
	return usual
}

// maxPassing bounds a chain of modules that re-export one another.
const maxPassing = 3

// imports reports whether a file has the names of a module in scope.
func imports(s *resolve.Session, from *facts.Outline, module string, depth int) bool {
	t := targetsOf(s)
	if module == t.of(from.Path) || s.Find(s.File(from.Path), Imported+module, 0) != nil {
		return true
	}
	return depth > 0 && module != "" && slices.ContainsFunc(s.Shared("", Passed+module, func(string) bool { return true }), func(y resolve.Symbol) bool {
		return imports(s, from, t.of(y.Outline().Path), depth-1)
	})
}

// hidden reports whether a declaration is surely out of a file's reach.
func hidden(from *facts.Outline, y resolve.Symbol) bool {
	return y.Outline().Path != from.Path && (y.Decl().Flags.Has(facts.Private) || y.Outline().Test && !from.Test && !y.Decl().Flags.Has(facts.Exported))
}

// ChooseAmong keeps the top-level declarations that a file sees. Those of its own module hide those that it imports.
func (hooks) ChooseAmong(s *resolve.Session, from *facts.Outline, namesakes []resolve.Symbol) []resolve.Symbol {
	if namesakes[0].Builtin() {
		return namesakes
	}
	t := targetsOf(s)
	found := slices.DeleteFunc(namesakes, func(y resolve.Symbol) bool {
		return hidden(from, y) || !imports(s, from, t.of(y.Outline().Path), maxPassing)
	})
	if len(found) < 2 {
		return found
	}
	// With no manifest to tell targets apart, the nearest folder does.
	standing := func(y resolve.Symbol) int {
		if file := y.Outline().Path; t.of(file) == t.of(from.Path) {
			return nearby.Folders(file, from.Path)
		}
		return -1
	}
	if !slices.ContainsFunc(found, func(y resolve.Symbol) bool { return !isFunction(y) }) {
		// All are overloads, and the first hides those with its parameters.
		slices.SortStableFunc(found, func(a, b resolve.Symbol) int { return standing(b) - standing(a) })
		return found
	}
	best := nearby.Best(found, standing)
	if slices.ContainsFunc(best, func(y resolve.Symbol) bool { return y.File() != best[0].File() }) {
		return nil
	}
	return best
}
