package clients

import (
	"path/filepath"
	"slices"
	"strings"
)

// overrideFile is what Codex reads in place of the AGENTS.md beside it, unless it is empty.
const overrideFile = "AGENTS.override.md"

// instructionsOf returns the instruction file that a client reads, or "" if it has none in that scope.
func (m *Machine) instructionsOf(c client, project bool) string {
	file := m.filesOf(c, project).instructions
	if file == "" {
		return ""
	}
	if override := filepath.Join(filepath.Dir(file), overrideFile); c.name == "codex" && !isBlank(m.textOf(override, project)) {
		return override
	}
	if c.name == "gemini" {
		file = m.geminiContext(c, project)
	}
	if text := m.textOf(file, project); project && importsAgents.MatchString(text) && !(block{}).in(text) {
		return filepath.Join(m.Project, agentsFile)
	}
	return file
}

// geminiContext returns one of the files that the setting context.fileName names, in a project's
// settings or else in the user's: that with the block, or else the first that exists, or else the first.
func (m *Machine) geminiContext(c client, project bool) string {
	usual := m.filesOf(c, project).instructions
	var files []string
	for _, scope := range slices.Compact([]bool{project, false}) {
		settings, _ := c.format.decode(m.textOf(m.filesOf(c, scope).config, scope)) // the change to that file tells of a fault
		setting := valueAt(settings, "context", "fileName")
		names := stringsOf(setting)
		if name, ok := setting.(string); ok {
			names = []string{name}
		}
		for _, name := range names {
			if name = strings.TrimSpace(name); filepath.IsLocal(name) && !strings.HasPrefix(filepath.Clean(name), ".git/") {
				files = append(files, filepath.Join(filepath.Dir(usual), name))
			}
		}
		if len(files) > 0 {
			break
		}
	}
	holdsBlock := func(file string) bool { return block{}.in(m.textOf(file, project)) }
	for _, fits := range []func(string) bool{holdsBlock, exists, func(string) bool { return true }} {
		if at := slices.IndexFunc(files, fits); at >= 0 {
			return files[at]
		}
	}
	return usual
}

// formerInstructions returns the files that install may have written to for a client: settings and files may have changed since.
func (m *Machine) formerInstructions(c client, project bool) []string {
	return slices.DeleteFunc(slices.Compact([]string{m.instructionsOf(c, project), m.filesOf(c, project).instructions}), isBlank)
}

// stillRead reports whether a removal leaves a client registered that reads this instruction file.
func (m *Machine) stillRead(r Request, file string, chosen []client) bool {
	return slices.ContainsFunc(m.clients(), func(c client) bool {
		return !slices.ContainsFunc(chosen, func(leaving client) bool { return leaving.name == c.name }) &&
			server{client: c, launch: launch{program: m.Self}}.in(m.textOf(m.filesOf(c, r.Project).config, r.Project)) &&
			sameFile(m.instructionsOf(c, r.Project), file)
	})
}
