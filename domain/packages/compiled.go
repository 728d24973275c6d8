package packages

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// placeholderNames are what indexers are told, or say, in place of a package's name.
var placeholderNames = []string{"", ".", "project"}

// addCompiled adds the packages, and the dependencies, that only a compiler saw.
func (inv *Inventory) addCompiled(world World) error {
	used := map[*Package]map[string]bool{} // to the files of the repository that it uses
	for _, file := range world.Files() {
		if !file.Compiled {
			continue
		}
		links, err := world.Links(file.Path)
		if err != nil {
			return err
		}
		if links == nil || links.Overlay == nil {
			continue
		}
		if p := inv.compiledOwner(file, links.Overlay.Bindings); p != nil {
			if used[p] == nil {
				used[p] = map[string]bool{}
			}
			p.addBindings(links.Overlay.Bindings, used[p])
		}
	}
	for p, files := range used {
		for name := range files {
			file, _ := world.File(name)
			if other := inv.Owner(file); other != nil && other != p && other.Manager == p.Manager {
				p.require(facts.Requirement{Name: other.Name})
			}
		}
		slices.SortFunc(p.Requires, func(a, b facts.Requirement) int { return strings.Compare(a.Name, b.Name) })
	}
	return nil
}

func (p *Package) addBindings(bindings []domain.CompilerBinding, files map[string]bool) {
	seen := map[string]bool{}
	for i := range bindings {
		b := &bindings[i]
		if file, _, declared := b.Target.Declaration(); declared {
			if !files[file] {
				files[strings.Clone(file)] = true
			}
		} else if _, library := b.Target.Library(); library {
			if manager, name := packageOf(b.Symbol); manager == p.Manager && !seen[name] {
				seen[name] = true
				p.require(facts.Requirement{Name: strings.Clone(name)})
			}
		}
	}
}

// compiledOwner returns a file's package by the manifests, or else the one of the symbols that it defines.
func (inv *Inventory) compiledOwner(file domain.File, bindings []domain.CompilerBinding) *Package {
	if p := inv.Owner(file); p != nil {
		return p
	}
	for i := range bindings {
		manager, name := packageOf(bindings[i].Symbol)
		if bindings[i].Role != domain.RoleDefinition || name == "" {
			continue
		}
		p := inv.provider(manager, facts.Requirement{Name: name})
		if p == nil {
			p = &Package{Repo: inv.Repo, Manager: strings.Clone(manager), Name: strings.Clone(name), Dir: "."}
			inv.Packages = append(inv.Packages, p)
		}
		inv.compiled[file.Path] = p
		return p
	}
	return nil
}

// packageOf reads "<scheme> <manager> <package> <version> ...", and spells the package as a manifest does.
func packageOf(scipSymbol string) (manager, name string) {
	_, rest, _ := strings.Cut(scipSymbol, " ")
	manager, rest, _ = strings.Cut(rest, " ")
	name, _, _ = strings.Cut(rest, " ")
	if slices.Contains(placeholderNames, name) {
		return "", ""
	}
	return manager, canonical(manager, name)
}

// canonical is the spelling by which a manager compares names.
func canonical(manager, name string) string {
	if p := convention.Manager(manager); p != nil && p.Canonical != nil {
		return p.Canonical(name)
	}
	return name
}
