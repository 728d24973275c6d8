package cfamily

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/manifests"
	"jarvis/domain/facts"
)

// command matches CMake's commands that name a project, where the name is written out.
var command = regexp.MustCompile(`(?im)^[ \t]*(project|find_package|FetchContent_Declare)\s*\(\s*"?([\w.+-]+)["\s)]`)

var remarks = manifests.NewComments(`#\[=*\[(?s:.*?)\]=*\]|#.*`)

// manifest reads a CMakeLists.txt that starts a project. It is scanned, never run.
func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	if path.Base(file) != "CMakeLists.txt" {
		return nil, nil
	}
	m := &facts.Manifest{Format: "cmake"}
	for _, found := range command.FindAllSubmatch(remarks.Strip(text), -1) {
		required := facts.Requirement{Name: string(found[2])}
		switch isProject := strings.EqualFold(string(found[1]), "project"); {
		case isProject && m.Name == "":
			m.Name = required.Name
		case !isProject && !slices.Contains(m.Requires, required):
			m.Requires = append(m.Requires, required)
		}
	}
	if m.Name == "" {
		return nil, nil
	}
	return m, nil
}
