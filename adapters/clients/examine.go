package clients

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/domain"
)

// Examine implements ports.Examiner. It never runs the program that a registration
// names, since a project's file may name any.
func (m *Machine) Examine(_ context.Context, root string, _ []domain.File) (checks []domain.Check) {
	m = m.In(root)
	for _, c := range m.clients() {
		var found []domain.Check
		for _, place := range m.registrations(c, launch{program: m.Self}) {
			if check, ok := m.examine(place); ok {
				found = append(found, check)
			}
		}
		if len(found) > 1 {
			found[0].Detail += "; in this project, that is the entry which answers"
		} else if len(found) == 0 && m.installed(c) {
			found = append(found, domain.Check{Subject: c.title, Health: domain.Absent, Detail: "jarvis is not registered", Fix: c.installAdvice(false)})
		}
		checks = slices.Concat(checks, found, m.pythonPlugin(c))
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

// examine reports false for a place that does not name jarvis.
func (m *Machine) examine(place registration) (domain.Check, bool) {
	where, install := place.file, place.installAdvice(place.project)
	if place.under != nil {
		where += ", for " + place.folder() + ","
	}
	found := func(health domain.Health, detail, fix string) (domain.Check, bool) {
		return domain.Check{Subject: place.title, Health: health, Detail: where + detail, Fix: fix}, true
	}
	text, _, err := read(place.file)
	var entry map[string]any
	if err == nil {
		entry, err = place.entry(strings.TrimPrefix(text, byteOrderMark))
	}
	if errors.Is(err, errWrapped) {
		return found(domain.Sound, " starts jarvis through a command of your own, which is not checked", "")
	} else if err != nil {
		return found(domain.Weak, ": "+err.Error(), "correct the file, then "+install)
	} else if entry == nil {
		return domain.Check{}, false
	}
	command := textIn(entry, "command")
	switch program, err := m.LookPath(command); {
	case startsPython(entry):
		return found(domain.Weak, " starts the Python jarvis, through "+command, install)
	case strings.Contains(command, "${"): // only the client knows what this stands for
	case err != nil:
		return found(domain.Faulty, fmt.Sprintf(" starts %s, which is missing or not executable", command), install)
	case sameFile(program, m.kept()):
		if fingerprint(program) != fingerprint(m.Self) {
			return found(domain.Weak, fmt.Sprintf(" starts %s, a copy of another jarvis than this (%s)", program, m.Self), install)
		}
	case filepath.IsAbs(command) && m.isTemporary(program):
		return found(domain.Weak, fmt.Sprintf(" starts %s, which is in a folder that will be cleared", program), install)
	case !sameFile(program, m.Self) && !sameFile(program, filepath.Join(filepath.Dir(m.Self), "jarvis-server")):
		return found(domain.Weak, fmt.Sprintf(" starts %s, which is not this jarvis (%s)", program, m.Self), install)
	}
	return found(domain.Sound, " starts "+command, "")
}
