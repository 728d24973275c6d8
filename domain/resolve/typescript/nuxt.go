package typescript

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

// Tag begins the name under which a component is looked for when no script imports it.
const Tag = "<tag>"

// nuxtImports is the module from which code can import by name what Nuxt would give it anyway.
const nuxtImports = "#imports"

// nuxtOwn are the functions of Nuxt's, and of its usual modules, that rows are about and that code does not import.
var nuxtOwn = domain.WordSet(`$fetch useFetch useLazyFetch useRequestFetch useI18n
defineEventHandler eventHandler defineCachedEventHandler cachedEventHandler`)

// AutoImports reports whether Nuxt would import the exports of a file by itself, were the file in one of its applications.
func AutoImports(file string) bool {
	dir := path.Dir(file)
	if strings.HasPrefix(path.Base(file), "index.") && AutoImports(dir) {
		return true
	}
	return slices.Contains([]string{"composables", "utils", "stores"}, path.Base(dir)) || strings.Contains("/"+dir+"/", "/server/utils/")
}

// nuxtRoot returns the folder of the Nuxt application that holds a file, and the folders of its sources.
func (m *modules) nuxtRoot(file string) (root string, sources []string) {
	for dir := range nearby.Around(file) {
		for _, script := range m.aliases[dir] {
			if strings.HasPrefix(path.Base(script.file), "nuxt.") {
				return dir, script.targets(PathsKey, "~")
			}
		}
	}
	return "", nil
}

// autoImported finds what Nuxt gives to a file under a name that the file does not import, or nil.
func autoImported(s *resolve.Session, from *facts.Outline, name string) *resolve.Value {
	m, ok := s.Modules().(*modules)
	if !ok {
		return nil
	}
	root, sources := m.nuxtRoot(from.Path)
	if root == "" {
		return nil
	}
	for _, folder := range scanned(root, sources, from.Path, name) {
		found := s.Shared("", name, func(file string) bool { return strings.HasPrefix(file, folder+"/") })
		switch {
		case len(found) == 0:
		case found[0].Decl().Flags.Has(facts.Hidden): // it stands for the file's default export
			return s.Find(resolve.Declaration(found[0].File()), Default, 0)
		default:
			return s.Find(resolve.Declaration(found[0].File()), name, 0)
		}
	}
	if name == "defineStore" || name == "storeToRefs" {
		return s.Find(s.Library("pinia"), name, 0)
	}
	if nuxtOwn[name] {
		return s.Library("nuxt." + name)
	}
	return nil
}

// scanned returns the folders in which Nuxt looks for a name that a file uses. The server and the pages do not see each other's.
func scanned(root string, sources []string, file, name string) []string {
	kinds, folders := []string{"composables", "utils", "stores"}, []string{path.Join(root, "shared/utils")}
	if strings.HasPrefix(name, Tag) {
		kinds = []string{"components"}
	}
	for _, source := range append(slices.Clip(sources), root) {
		if server := path.Join(source, "server"); strings.HasPrefix(file, server+"/") {
			return []string{path.Join(server, "utils"), path.Join(root, "shared/utils")}
		}
		for _, kind := range kinds {
			folders = append(folders, path.Join(source, kind))
		}
	}
	return folders
}
