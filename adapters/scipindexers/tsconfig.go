package scipindexers

import (
	"path/filepath"
	"slices"
	"strings"

	"jarvis/adapters/textfile"
)

// tsConfig is what we read of a tsconfig.json.
type tsConfig struct {
	root, file      string
	Extends         any
	CompilerOptions map[string]any
	References      []struct{ Path string }
}

// readTSConfig returns nil for a file that is absent, may not be read or does not parse.
func readTSConfig(root, file string) *tsConfig {
	text, err := readManifest(root, file)
	config := &tsConfig{root: root, file: file}
	if err != nil || textfile.Settings(text, config) != nil {
		return nil
	}
	return config
}

// keptOptions are the compiler options that change what a name refers to, and hold no path.
var keptOptions = []string{
	"strict", "strictNullChecks", "noImplicitAny", "noImplicitThis", "strictBindCallApply", "experimentalDecorators",
	"jsxImportSource", "types", "customConditions", "moduleSuffixes",
}

// projectOptions returns the options to keep, with absolute paths. A project may
// be split over several configurations in one folder, which the main one references.
func (c *tsConfig) projectOptions() map[string]any {
	dir := filepath.Dir(c.file)
	options := map[string]any{}
	for _, reference := range slices.Backward(c.References) {
		if file := from(dir, reference.Path); filepath.Dir(file) == dir {
			readTSConfig(c.root, file).addOptions(options, dir, map[string]bool{})
		}
	}
	c.addOptions(options, dir, map[string]bool{})
	if base, set := options["baseUrl"].(string); set {
		options[pathsBase] = base
	}
	if paths, set := options["paths"].(map[string]any); set {
		base, _ := options[pathsBase].(string)
		for pattern, targets := range paths {
			paths[pattern] = configPaths(targets, base, dir)
		}
	}
	delete(options, pathsBase)
	return options
}

// pathsBase is no compiler option: it holds the folder of the configuration that set "paths".
const pathsBase = "pathsBase"

// addOptions lays the options of c, and under them those that it extends, over options.
func (c *tsConfig) addOptions(options map[string]any, project string, seen map[string]bool) {
	if c == nil || seen[c.file] {
		return
	}
	seen[c.file] = true
	dir := filepath.Dir(c.file)
	for _, name := range stringsOf(c.Extends) {
		extended(c.root, dir, name).addOptions(options, project, seen)
	}
	for name, value := range c.CompilerOptions {
		switch {
		case slices.Contains(keptOptions, name):
			options[name] = value
		case name == "paths":
			options[name], options[pathsBase] = value, dir
		case name == "rootDirs" || name == "typeRoots":
			options[name] = configPaths(value, dir, project)
		case name == "baseUrl" && len(stringsOf(value)) == 1:
			options[name] = configPaths(value, dir, project)[0]
		}
	}
}

// extended finds the configuration that a file in dir extends, or nil.
func extended(root, dir, name string) *tsConfig {
	candidates := []string{from(dir, name)}
	if !strings.HasPrefix(name, ".") && !filepath.IsAbs(name) {
		candidates = above(dir, "node_modules/"+name)
	}
	for _, file := range candidates {
		for _, suffix := range []string{"", ".json", "/tsconfig.json"} {
			if config := readTSConfig(root, file+suffix); config != nil {
				return config
			}
		}
	}
	return nil
}

// configPaths makes absolute the paths that a configuration in dir gives.
func configPaths(value any, dir, project string) []string {
	paths := []string{}
	for _, name := range stringsOf(value) {
		paths = append(paths, from(dir, strings.Replace(name, "${configDir}", project, 1)))
	}
	return paths
}

// stringsOf reads a JSON value that is a string or a list of them.
func stringsOf(value any) []string {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	var all []string
	for _, item := range list {
		if s, ok := item.(string); ok {
			all = append(all, s)
		}
	}
	return all
}
