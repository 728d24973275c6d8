package scipindexers

import (
	"maps"
	"path/filepath"
	"regexp"
	"strings"
)

var typeScriptManifests = []string{"tsconfig.json", "jsconfig.json"}

var scipTypeScript = indexer{
	name:      "scip-typescript",
	source:    npmPackage("@sourcegraph/scip-typescript", "0.4.0"),
	languages: []string{"typescript", "javascript"},
	language:  byExtension(map[string]string{"typescript": ".ts .tsx .mts .cts", "javascript": ".js .jsx .mjs .cjs"}),
	project:   manifests(typeScriptManifests...),
	prepare:   prepareTypeScript,
}

// prepareTypeScript writes a configuration that lists every file of the job, and
// takes from the project's own only the options that decide what a name means.
// The project's own would leave out tests and scripts, and gives nothing at all
// when it extends a package that is not installed or has an option that is too new.
func prepareTypeScript(w workArea) (*invocation, error) {
	dir := w.abs(w.job.Project)
	options := map[string]any{
		"allowJs": true, "noEmit": true, "skipLibCheck": true, "resolveJsonModule": true, "esModuleInterop": true,
		"target": "esnext", "module": "preserve", "moduleResolution": "bundler", "jsx": "preserve",
	}
	for _, name := range typeScriptManifests {
		if config := readTSConfig(w.root, filepath.Join(dir, name)); config != nil {
			maps.Copy(options, config.projectOptions())
			break
		}
	}
	if options["typeRoots"] == nil {
		// By default they are sought above the configuration, which is not in the project.
		options["typeRoots"] = above(dir, "node_modules/@types")
		if options["types"] != nil {
			options["typeRoots"] = append(above(dir, "node_modules/@types"), above(dir, "node_modules")...)
		}
	}
	var files []string
	for _, file := range w.job.Files {
		files = append(files, w.abs(file))
	}
	config := filepath.Join(w.scratch, "tsconfig.json")
	if err := writeJSON(config, map[string]any{"compilerOptions": options, "files": files}); err != nil {
		return nil, err
	}
	return &invocation{
		dir:    w.scratch,
		base:   ".",
		args:   []string{"index", config, "--cwd", w.root, "--no-progress-bar", "--output", w.output},
		lean:   []string{"--no-global-caches"},
		rename: withoutRoot(w.root),
	}, nil
}

// above returns name in dir and in each folder above it, nearest first.
func above(dir, name string) []string {
	paths := []string{filepath.Join(dir, name)}
	if parent := filepath.Dir(dir); parent != dir {
		paths = append(paths, above(parent, name)...)
	}
	return paths
}

var plainName = regexp.MustCompile(`^[\w$+-]+$`)

// withoutRoot takes the checkout's own path out of symbols. scip-typescript puts it
// there when no package.json is above a file.
func withoutRoot(root string) func(string) string {
	const anonymous = "scip-typescript npm . . "
	prefix := anonymous
	for name := range strings.FieldsFuncSeq(root, func(r rune) bool { return r == '/' }) {
		if !plainName.MatchString(name) {
			name = "`" + strings.ReplaceAll(name, "`", "``") + "`"
		}
		prefix += name + "/"
	}
	return func(symbol string) string {
		if rest, found := strings.CutPrefix(symbol, prefix); found {
			return anonymous + rest
		}
		return symbol
	}
}
