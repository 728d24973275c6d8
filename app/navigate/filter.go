package navigate

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/xref"
)

// Reads and Writes are the two sorts of plain reference.
const (
	Reads  = "read"
	Writes = "write"
)

// Roles are what a Filter can ask for.
var Roles = []string{Reads, Writes, domain.RoleCall.String(), domain.RoleImport.String(), domain.RoleDefinition.String()}

// Filter narrows a list of references. Its zero value passes all.
type Filter struct {
	Role   string // one of Roles
	Folder string // or a file
	Tests  domain.Choice
}

func (l *lookup) writes(s *xref.Symbol, site *xref.Site) bool { return s.Writes(site, l.text) }

// roleOf is the one of Roles that a site has.
func (l *lookup) roleOf(s *xref.Symbol, site *xref.Site) string {
	switch {
	case l.writes(s, site):
		return Writes
	case site.Role == domain.RoleReference || site.Role == domain.RoleBase:
		return Reads
	}
	return site.Role.String()
}

// narrow keeps the sites that pass a filter, and shows only the mentions in the files that do.
func (l *lookup) narrow(s *xref.Symbol, sites []xref.Site, mentions *Mentions, only Filter) ([]xref.Site, error) {
	if only == (Filter{}) {
		return sites, nil
	}
	folder, err := l.Relative(only.Folder)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(l.Snapshot.Files(), func(f domain.File) bool { return domain.Within(f.Path, folder) }) {
		return nil, domain.Errorf(domain.NotFound, "no folder %s in the index of %s; give its path from the root", quoted(only.Folder), l.Repo.Root)
	}
	outside := func(path string) bool {
		file, _ := l.Snapshot.File(path)
		return !domain.Within(path, folder) || only.Tests != domain.Unset && file.Test != (only.Tests == domain.On)
	}
	mentions.Shown = slices.DeleteFunc(mentions.Shown, func(m Mention) bool { return outside(m.Path) })
	return slices.DeleteFunc(sites, func(site xref.Site) bool {
		return outside(site.Path) || only.Role != "" && l.roleOf(s, &site) != only.Role
	}), nil
}
