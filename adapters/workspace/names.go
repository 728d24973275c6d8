package workspace

import (
	"os"
	"path"
	"slices"

	"jarvis/domain/secret"
)

const (
	dotGit    = ".git"
	gitignore = ".gitignore"
)

// excludeFiles leave out even what is tracked. Within a folder the later one decides.
var excludeFiles = []string{".claudeignore", ".jarvisignore"}

// ruleFiles are all the files whose patterns apply to their folder.
var ruleFiles = append([]string{gitignore, gitattributes}, excludeFiles...)

// versionControl names what is never part of a working tree.
var versionControl = []string{dotGit, ".hg", ".svn", ".jj"}

// dependencyFolders hold what a package manager or an interpreter put there, whatever the project.
var dependencyFolders = []string{
	"node_modules", "bower_components", "jspm_packages", ".pnpm-store", "site-packages", "__pycache__", "__pypackages__",
	".tox", ".nox", ".eggs", ".gradle", ".terraform", ".dart_tool", ".next", ".nuxt", ".svelte-kit",
}

// dependencyMarks give away a folder of that kind under any name: a virtualenv, a conda environment, a build cache.
var dependencyMarks = []string{"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}

// vendorMarks do so in a folder named vendor: Go's and Composer's.
var vendorMarks = []string{"modules.txt", "autoload.php"}

func isDependencyMark(folder, name string) bool {
	return slices.Contains(dependencyMarks, name) || slices.Contains(vendorMarks, name) && path.Base(folder) == "vendor"
}

// affectsListing reports whether an entry bears on how the rest of its folder is listed.
func affectsListing(folder, name string) bool {
	return name == dotGit || slices.Contains(ruleFiles, name) || isDependencyMark(folder, name)
}

func holdsDotGit(dir *os.Root, name string) bool {
	_, err := dir.Lstat(name + "/" + dotGit)
	return err == nil
}

// Secret implements ports.Workspace.
func (*Workspace) Secret(name string) bool { return secret.Path(name) }

// ReadIgnored implements ports.Workspace.
func (*Workspace) ReadIgnored(root, name string) ([]byte, error) {
	_, text, err := readFile(root, name, "")
	return text, err
}
