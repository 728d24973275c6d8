package scipindexers

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"jarvis/domain"
)

var scipGo = indexer{
	name:          "scip-go",
	source:        goCommand("github.com/scip-code/scip-go/cmd/scip-go", "0.2.9"),
	helpers:       []string{"go"},
	languages:     []string{"go"},
	language:      goLanguage,
	project:       manifests("go.mod"),
	needsManifest: true,
	prepare:       prepareGo,
}

// goLanguage leaves out what the go command does.
func goLanguage(f domain.File) string {
	ignored := func(name string) bool {
		return name == "testdata" || name == "vendor" || strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".")
	}
	if path.Ext(f.Path) != ".go" || slices.ContainsFunc(strings.Split(f.Path, "/"), ignored) {
		return ""
	}
	return "go"
}

func prepareGo(w workArea) (*invocation, error) {
	work, err := goWorkspace(w)
	if err != nil {
		return nil, err
	}
	// Of the user's flags only build tags stay: -mod=mod rewrites go.mod, and -toolexec runs a program.
	flags := []string{"-buildvcs=false"}
	for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) {
		if strings.HasPrefix(flag, "-tags=") {
			flags = append(flags, flag)
		}
	}
	dir := w.abs(w.job.Project)
	return &invocation{
		dir:  dir,
		base: w.job.Project,
		args: []string{"index", "--module-root", dir, "--module-version", projectVersion, "--skip-implementations", "--output", w.output},
		env: []string{
			"GOFLAGS=" + strings.Join(flags, " "), "GOWORK=" + work, "GOPACKAGESDRIVER=off",
			// Private modules bypass GOPROXY unless GONOPROXY says otherwise.
			"GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOTOOLCHAIN=local",
		},
	}, nil
}

// goWorkspace returns the value of GOWORK: a copy of the go.work that uses the
// module, since the go command writes go.work.sum beside that file, or "off".
func goWorkspace(w workArea) (string, error) {
	dir := w.abs(w.job.Project)
	for {
		file := filepath.Join(dir, "go.work")
		if text, err := readManifest(w.root, file); err == nil {
			return copyGoWork(w, file, text)
		}
		if dir == filepath.Dir(dir) {
			return "off", nil
		}
		dir = filepath.Dir(dir)
	}
}

func copyGoWork(w workArea, file string, text []byte) (string, error) {
	work, err := modfile.ParseWork(file, text, nil)
	if err != nil {
		return "", err
	}
	dir := filepath.Dir(file)
	var uses []*modfile.Use
	for _, use := range work.Use {
		uses = append(uses, &modfile.Use{Path: from(dir, use.Path)})
	}
	if !slices.ContainsFunc(uses, func(use *modfile.Use) bool { return use.Path == w.abs(w.job.Project) }) {
		return "off", nil
	}
	work.SetUse(uses)
	for _, r := range slices.Clone(work.Replace) {
		if modfile.IsDirectoryPath(r.New.Path) {
			if err := work.AddReplace(r.Old.Path, r.Old.Version, from(dir, r.New.Path), ""); err != nil {
				return "", err
			}
		}
	}
	work.Cleanup()
	copied := filepath.Join(w.scratch, "go.work")
	if sums, err := readManifest(w.root, file+".sum"); err == nil {
		if err := os.WriteFile(copied+".sum", sums, 0o600); err != nil {
			return "", err
		}
	}
	return copied, os.WriteFile(copied, modfile.Format(work.Syntax), 0o600)
}

// from returns the absolute form of a path that a file in dir names.
func from(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}
