package clients

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// registration is a place where a client looks for its server named jarvis.
type registration struct {
	server
	file    string
	project bool
}

// registrations returns those places for the current project. Every client takes the first that has an entry.
func (m *Machine) registrations(c client, how launch) (all []registration) {
	for _, local := range m.localEntries(c, how) {
		if m.Project != "" && domain.Within(resolve(local.folder()), m.Project) {
			all = append(all, registration{server: local, file: c.user.config})
		}
	}
	if file := m.filesOf(c, true).config; m.Project != "" && !m.leavesProject(file) {
		all = append(all, registration{server{client: c, launch: how}, file, true})
	}
	if m.Home != "" {
		all = append(all, registration{server: server{client: c, launch: how}, file: c.user.config})
	}
	return all
}

// localEntries returns jarvis's entries in Claude Code's local scope, where `claude mcp add` puts a server unless told otherwise.
func (m *Machine) localEntries(c client, how launch) (entries []server) {
	if c.name != "claude" {
		return nil
	}
	tree, _ := c.format.decode(m.textOf(c.user.config, false))
	folders, _ := tree["projects"].(map[string]any)
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		local := server{client: c, launch: how, under: []string{"projects", folder}}
		if entry, _ := local.entryIn(tree); entry != nil {
			entries = append(entries, local)
		}
	}
	return entries
}

// pythonPlugin checks for the Python jarvis's plugin. Claude Code starts a plugin's server beside one of the same name.
func (m *Machine) pythonPlugin(c client) (checks []domain.Check) {
	if c.name != "claude" {
		return nil
	}
	enabled := map[string]any{}
	for i, file := range []string{c.user.hooks, filepath.Join(m.Project, ".claude/settings.json"), m.filesOf(c, true).hooks} { // the later outranks
		settings, _ := jsonFormat{}.decode(m.textOf(file, i > 0))
		plugins, _ := settings["enabledPlugins"].(map[string]any)
		maps.Copy(enabled, plugins)
	}
	for _, name := range slices.Sorted(maps.Keys(enabled)) {
		if strings.HasPrefix(name, serverName+"@") && enabled[name] == true {
			checks = append(checks, domain.Check{
				Subject: c.title, Health: domain.Weak,
				Detail: "the plugin " + name + " starts the Python jarvis, whose tools are offered beside these, so either may answer",
				Fix:    "run `claude plugin disable " + shellQuote(name) + "`",
			})
		}
	}
	return checks
}

// otherServerNotes says where a client will go on starting another server after an install.
func (m *Machine) otherServerNotes(c client, r Request, how launch) (notes []string) {
	if r.Remove {
		return nil
	}
	for _, place := range m.registrations(c, how) {
		if place.project == r.Project && place.under == nil {
			break // the entry that is written, which outranks the rest
		}
		check, found := m.examine(place)
		if repointed := place.under != nil && !r.Project; found && check.Health != domain.Sound && !repointed {
			notes = append(notes, fmt.Sprintf("in this project %s takes another entry first: %s; %s", c.title, check.Detail, check.Fix))
		}
	}
	for _, check := range m.pythonPlugin(c) {
		notes = append(notes, fmt.Sprintf("in %s %s; %s", c.title, check.Detail, check.Fix))
	}
	return notes
}

var predecessor = regexp.MustCompile(`\blarkx\b|\bjarvis[-_](mcp|server)\b`)

// hasPredecessor reports whether a client starts larkx or the Python jarvis, for the user or in this project.
func (m *Machine) hasPredecessor(c client) bool {
	return m.pythonPlugin(c) != nil || slices.ContainsFunc([]bool{false, true}, func(project bool) bool {
		tree, _ := c.format.decode(m.textOf(m.filesOf(c, project).config, project))
		return c.namesPredecessor(tree)
	})
}

// namesPredecessor looks through every table of servers in a file.
func (c client) namesPredecessor(tree map[string]any) bool {
	servers, _ := tree[c.servers].(map[string]any)
	for name, entry := range servers {
		if predecessor.MatchString(fmt.Sprintln(name, filepath.Base(textIn(entry, "command")), valueAt(entry, "args"))) {
			return true
		}
	}
	for _, value := range tree {
		if inner, ok := value.(map[string]any); ok && c.namesPredecessor(inner) {
			return true
		}
	}
	return false
}
