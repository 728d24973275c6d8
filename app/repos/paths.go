package repos

import (
	"strings"

	"jarvis/domain/userinput"
	"jarvis/ports"
)

// dir is the working directory.
func (r *Service) dir() string {
	if settled := r.clientDir.Load(); settled != nil {
		return *settled
	}
	return r.settings.Dir
}

// Enter takes a folder as typed for the working directory. It is called before any request.
func (r *Service) Enter(folder string) error {
	dir, err := r.workspace.Canonical(r.absolute(folder))
	if err == nil {
		r.settings.Dir = dir
	}
	return err
}

// isPath tells a `repo` that is a path from one that is a slug.
func isPath(name string) bool {
	return strings.ContainsAny(name, `/\`) || name == "." || name == ".." || name == "~"
}

// absolute returns the place that a path as typed names. A backslash, or a space at
// its end, is part of a name only where such a name exists.
func (r *Service) absolute(typed string) string {
	if plain := userinput.Slashed(typed); plain != typed {
		if _, err := r.workspace.Checkout(r.workspace.Locate(r.dir(), typed)); err != nil {
			typed = plain
		}
	}
	return r.workspace.Locate(r.dir(), typed)
}

// disk implements userinput.Disk.
type disk struct {
	ports.Workspace
	repos *Service
	root  string
}

func (d disk) Absolute(typed string) string { return d.repos.absolute(typed) }

func (d disk) Canonical(dir string) (string, error) {
	dir, err := d.Workspace.Canonical(dir)
	dir, _ = d.repos.under(d.root, dir)
	return dir, err
}

// root reads the paths that are typed about a checkout.
func (r *Service) root(dir string) userinput.Root {
	return userinput.Root{Dir: dir, Disk: disk{r.workspace, r, dir}}
}
