package packages

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/builds"
)

// conventionsOf returns those of a manager, which are the zero value for one that has none.
func conventionsOf(manager string) *convention.Packages {
	return cmp.Or(convention.Manager(manager), &convention.Packages{})
}

// World is a snapshot as packages are read from it.
type World interface {
	Files() []domain.File
	File(path string) (domain.File, bool)
	Text(path string) ([]byte, error)
	Outline(path string) (*facts.Outline, error)
	Links(path string) (*domain.Links, error)
}

// Package is one unit that a manager builds or installs.
type Package struct {
	Repo, Manager string
	// Name is empty for an application that nothing can depend on by name.
	Name     string
	Dir      string
	Requires []facts.Requirement
}

// ID is "manager:name". A package with no name goes by its repository and folder.
func (p *Package) ID() string { return p.Manager + ":" + cmp.Or(p.Name, path.Join(p.Repo, p.Dir)) }

func (p *Package) require(r facts.Requirement) {
	if r.Name != "" && !slices.ContainsFunc(p.Requires, func(known facts.Requirement) bool { return known.Name == r.Name }) {
		p.Requires = append(p.Requires, r)
	}
}

// Inventory is the packages of one snapshot. It is never changed once made.
type Inventory struct {
	Repo     string
	Packages []*Package
	Faults   []Fault

	byPlace map[place]*Package
	// compiled holds the files in no manifest's package that a compiler put in one.
	compiled map[string]*Package
}

type place struct{ manager, dir string }

// Fault is a manifest that could not be read in full.
type Fault struct {
	Path    string
	Line    int
	Message string
}

func (f Fault) String() string { return fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Message) }

// Faults returns the malformed manifests of a snapshot, by path.
func Faults(world World) ([]Fault, error) {
	var faults []Fault
	for _, file := range world.Files() {
		if file.Problems == 0 || file.Language != "" {
			continue
		}
		o, err := world.Outline(file.Path)
		if err != nil {
			return nil, err
		}
		if o != nil && o.Manifest != nil && len(o.Problems) > 0 {
			faults = append(faults, Fault{file.Path, int(o.Problems[0].Line), domain.Clip(o.Problems[0].Message, 200)})
		}
	}
	return faults, nil
}

// Read lists the packages of a repository's snapshot.
func Read(repo string, world World) (inv *Inventory, err error) {
	inv = &Inventory{Repo: repo, byPlace: map[place]*Package{}, compiled: map[string]*Package{}}
	for _, file := range world.Files() {
		if file.Language != "" && !convention.IsManifest(file.Path) {
			continue
		}
		o, err := world.Outline(file.Path)
		if err == nil && o != nil && o.Manifest != nil {
			err = inv.addManifest(world, o.Path, o.Manifest)
		}
		if err != nil {
			return nil, err
		}
	}
	if inv.Faults, err = Faults(world); err != nil {
		return nil, err
	}
	return inv, inv.addCompiled(world)
}

// addManifest merges the manifests of one manager in one folder.
func (inv *Inventory) addManifest(world World, file string, m *facts.Manifest) (err error) {
	packaging := convention.Format(m.Format)
	if packaging == nil {
		return nil
	}
	at := place{packaging.Manager, convention.PackageDir(file)}
	// A package.json that only sets the module type, like a pyproject.toml that only configures tools, defines no package.
	name := m.Name
	if strings.HasPrefix(path.Base(file), "build.gradle") {
		name, err = gradleName(world, at.dir, name)
	}
	if name == "" && len(m.Requires) == 0 {
		return err
	}
	p := inv.byPlace[at]
	if p == nil {
		p = &Package{Repo: inv.Repo, Manager: at.manager, Dir: at.dir}
		inv.byPlace[at], inv.Packages = p, append(inv.Packages, p)
	}
	p.Name = cmp.Or(p.Name, name)
	for _, r := range m.Requires {
		p.require(r)
	}
	for _, parent := range m.Get(builds.ParentSetting) {
		p.require(facts.Requirement{Name: parent})
	}
	return err
}

var (
	gradleGroup = regexp.MustCompile(`(?m)^\s*(?:group|GROUP)\s*[= ]\s*["']?([\w-]+(?:\.[\w-]+)*)["']?\s*$`)
	gradleRoot  = regexp.MustCompile(`rootProject\.name\s*=\s*["']([\w.-]+)["']`)
)

// gradleName completes the name of a Gradle project from the other files of its build.
func gradleName(world World, dir, name string) (string, error) {
	var failed error
	find := func(pattern *regexp.Regexp, dir string, names ...string) string {
		for _, name := range names {
			if _, present := world.File(path.Join(dir, name)); present {
				text, err := world.Text(path.Join(dir, name))
				if failed = cmp.Or(failed, err); pattern.Match(text) {
					return string(pattern.FindSubmatch(text)[1])
				}
			}
		}
		return ""
	}
	group, artifact, _ := strings.Cut(name, ":")
	artifact = cmp.Or(find(gradleRoot, dir, "settings.gradle", "settings.gradle.kts"), artifact)
	for at, top := dir, false; group == "" && !top; at, top = path.Dir(at), at == "." {
		group = find(gradleGroup, at, "build.gradle", "build.gradle.kts", "gradle.properties")
	}
	if artifact == "" {
		return "", failed
	}
	return group + ":" + artifact, failed
}

// Owner returns the package that a source file belongs to, or nil.
func (inv *Inventory) Owner(file domain.File) *Package {
	if p := inv.around(convention.Of(file.Language).Packages.Manager, file.Path); p != nil {
		return p
	}
	return inv.compiled[file.Path]
}

func (inv *Inventory) around(manager, file string) *Package {
	for dir := file; dir != "."; {
		dir = path.Dir(dir)
		if p := inv.byPlace[place{manager, dir}]; p != nil {
			return p
		}
	}
	return nil
}

// provider returns the package of this repository that a requirement means, or nil.
func (inv *Inventory) provider(manager string, r facts.Requirement) *Package {
	if p := inv.byPlace[place{manager, r.Dir}]; p != nil {
		return p
	}
	// Gradle names another project of the build by its path, in which accessors drop the dashes.
	project, inBuild := strings.CutPrefix(r.Name, ":")
	name := canonical(manager, r.Name)
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }
	for _, p := range inv.Packages {
		if p.Manager == manager && (canonical(manager, p.Name) == name || inBuild && strings.HasSuffix(plain("/"+p.Dir), plain("/"+strings.ReplaceAll(project, ":", "/")))) {
			return p
		}
	}
	return nil
}
