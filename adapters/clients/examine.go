package clients

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"jarvis/domain"
)

// Examine implements ports.Examiner. It never runs the program that a registration
// names, since a project's file may name any.
func (m *Machine) Examine(_ context.Context, root string, _ []domain.File) (checks []domain.Check) {
	m = m.In(root)
	for _, c := range m.clients() {
		before := len(checks)
		if m.Home != "" {
			checks = append(checks, m.examine(c, false)...)
		}
		if root != "" {
			checks = append(checks, m.examine(c, true)...)
		}
		if len(checks) == before && m.installed(c) {
			checks = append(checks, domain.Check{Subject: c.title, Health: domain.Absent, Detail: "jarvis is not registered", Fix: c.installAdvice(false)})
		}
	}
	if len(checks) == 0 {
		checks = append(checks, domain.Check{Subject: "clients", Health: domain.Absent, Detail: "none was found", Fix: "name one with `jarvis install --client`"})
	}
	return checks
}

func (c client) installAdvice(project bool) string {
	if project {
		return "run `jarvis install --client " + c.name + " --project`"
	}
	return "run `jarvis install --client " + c.name + "`"
}

// examine is silent on a file that does not name jarvis.
func (m *Machine) examine(c client, project bool) []domain.Check {
	file, install := m.filesOf(c, project).config, c.installAdvice(project)
	found := func(health domain.Health, detail, fix string) []domain.Check {
		return []domain.Check{{Subject: c.title, Health: health, Detail: file + detail, Fix: fix}}
	}
	if project && m.leavesProject(file) {
		return nil
	}
	text, _, err := read(file)
	var entry map[string]any
	if err == nil {
		entry, err = server{c, launch{program: m.Self}}.entry(strings.TrimPrefix(text, byteOrderMark))
	}
	if errors.Is(err, errWrapped) {
		return found(domain.Sound, " starts jarvis through a command of your own, which is not checked", "")
	} else if err != nil {
		return found(domain.Weak, ": "+err.Error(), "correct the file, then "+install)
	} else if entry == nil {
		return nil
	}
	command, _ := entry["command"].(string)
	switch program, err := m.LookPath(command); {
	case strings.Contains(command, "${"): // only the client knows what this stands for
	case err != nil:
		return found(domain.Faulty, fmt.Sprintf(" starts %s, which is missing or not executable", command), install)
	case !sameFile(program, m.Self) && !sameFile(program, filepath.Join(filepath.Dir(m.Self), "jarvis-server")):
		return found(domain.Weak, fmt.Sprintf(" starts %s, which is not this jarvis (%s)", program, m.Self), install)
	}
	return found(domain.Sound, " starts "+command, "")
}
