package scipindexers

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/adapters/textfile"
	"jarvis/domain"
)

var pythonManifests = []string{"pyproject.toml", "setup.cfg", "setup.py"}

var scipPython = indexer{
	name:      "scip-python",
	source:    npmPackage("@sourcegraph/scip-python", "0.6.6"),
	languages: []string{"python"},
	language:  func(f domain.File) string { return pythonLanguage(f.Path) },
	project:   manifests(pythonManifests...),
	prepare:   preparePython,
}

func pythonLanguage(file string) string {
	if ext := path.Ext(file); ext == ".py" || ext == ".pyi" {
		return "python"
	}
	return ""
}

// preparePython indexes a copy of the sources. scip-python reads its
// configuration only from the folder that it indexes, and the project's own
// often leaves out the tests and never names the source roots.
func preparePython(w workArea) (*invocation, error) {
	mirror := w.mirror()
	sources := slices.DeleteFunc(slices.Clone(w.job.AllSources), func(p string) bool { return pythonLanguage(p) == "" })
	if err := copyFiles(w.root, mirror, sources); err != nil {
		return nil, err
	}
	config := map[string]any{
		"include":    w.job.Files,
		"exclude":    []string{"**/__pycache__"}, // anything, or hidden folders are excluded by default
		"extraPaths": slices.Concat(pythonRoots(w.job), sitePackages(w)),
	}
	// With a list of packages given, even an empty one, it does not run pip.
	packages := filepath.Join(w.scratch, "packages.json")
	if err := errors.Join(writeJSON(filepath.Join(mirror, "scip-pyrightconfig.json"), config), writeJSON(packages, []string{})); err != nil {
		return nil, err
	}
	return &invocation{
		dir:  mirror,
		base: ".",
		args: []string{
			"index", "--cwd", mirror, "--project-name", "project", "--project-version", projectVersion,
			"--environment", packages, "--quiet", "--output", w.output,
		},
		// It asks an interpreter for its search path. That must import nothing of the project's.
		env: []string{"PYTHONPATH=", "PYTHONSAFEPATH=1", "PYTHONDONTWRITEBYTECODE=1"},
	}, nil
}

// pythonRoots returns the folders at which imports start: each project's folder,
// its src folder, and the folders that hold a top-level package. The job's own come first.
func pythonRoots(job domain.CompilerJob) []string {
	has := func(file string) bool { _, found := slices.BinarySearch(job.AllSources, file); return found }
	inPackage := func(dir string) bool {
		for ; dir != "."; dir = path.Dir(dir) {
			if has(dir + "/__init__.py") {
				return true
			}
		}
		return false
	}
	var roots []string
	add := func(dirs ...string) {
		for _, dir := range dirs {
			if !slices.Contains(roots, dir) && !inPackage(dir) {
				roots = append(roots, dir)
			}
		}
	}
	add(job.Project, path.Join(job.Project, "src"))
	for _, file := range slices.Concat(job.Files, job.AllSources) {
		switch dir, name := path.Dir(file), path.Base(file); {
		case name == "__init__.py" && !strings.Contains("/"+path.Dir(dir), "/src/"): // below src, a folder is a namespace package
			add(path.Dir(dir))
		case slices.Contains(pythonManifests, name):
			add(dir, path.Join(dir, "src"))
		}
	}
	return roots
}

// sitePackages finds the libraries of the project's virtual environment, to be
// read. Its interpreter is not run.
func sitePackages(w workArea) []string {
	for _, dir := range []string{w.abs(w.job.Project), w.root} {
		for _, venv := range []string{".venv", "venv"} {
			if found, _ := fs.Glob(os.DirFS(dir), venv+"/lib/python*/site-packages"); len(found) > 0 {
				return []string{filepath.Join(dir, found[0])}
			}
		}
	}
	return nil
}

// copyFiles copies, as UTF-8, the files that can still be read, and follows no link out of root.
func copyFiles(root, to string, files []string) error {
	tree, err := os.OpenRoot(root)
	if err != nil {
		return err
	}
	defer func() { _ = tree.Close() }()
	for _, file := range files {
		target := filepath.Join(to, filepath.FromSlash(file))
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if text, err := tree.ReadFile(file); err == nil {
			if err := os.WriteFile(target, textfile.Decode(text), 0o600); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeJSON(file string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(file, text, 0o600)
}
