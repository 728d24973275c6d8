package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/page"
)

// About as many entries as fit the budget, and so the most worth loading when there is no limit.
const (
	defaultJSONEntries = 60
	defaultTextEntries = 300
)

// arguments are one call's checked values.
type arguments struct {
	tool   *tool
	values map[string]any
	cursor *page.Cursor
	// limited is set when the caller gave a limit, which then bounds the answer in place of the budget.
	limited bool
	// notes tell the caller what was ignored.
	notes []string
	// others are the client's checkouts besides the default one, in a call that names none. A tool that covers them by itself takes them.
	others []string
	// advise turns the name of a tool into that of one which the caller has, or into "".
	advise func(string) string
}

// read fills in every argument that is valid, so that even a refusal comes in
// the format asked for, and returns the first fault.
func (a *arguments) read(raw json.RawMessage) error {
	given, err := decodeObject(raw)
	if err != nil {
		return domain.Errorf(domain.Invalid, "the arguments are not a JSON object; %s", a.tool.usage())
	}
	for _, p := range a.tool.params {
		if fault := a.take(&p, given[p.name]); err == nil {
			err = fault
		}
		delete(given, p.name)
	}
	if len(given) > 0 {
		unknown := strings.Join(slices.Sorted(maps.Keys(given)), ", ")
		a.notes = append(a.notes, fmt.Sprintf("Ignored the unknown argument %s; %s.", domain.Clip(unknown, 100), a.tool.usage()))
	}
	if text := a.text(cursorParam.name); err == nil && text != "" {
		a.cursor = new(page.Cursor)
		*a.cursor, err = page.ParseCursor(text, a.query())
	}
	return err
}

func (a *arguments) take(p *param, raw any) error {
	if raw == nil || raw == "" {
		if p.required {
			return domain.Errorf(domain.Invalid, "%s is missing; %s", p.name, a.tool.usage())
		}
		a.values[p.name] = p.fallback
		return nil
	}
	value, err := p.coerce(raw)
	a.values[p.name], a.limited = value, a.limited || p.name == limitParam.name && err == nil
	return err
}

func decodeObject(raw json.RawMessage) (map[string]any, error) {
	var given map[string]any
	if len(bytes.TrimSpace(raw)) == 0 {
		return given, nil
	}
	if !json.Valid(raw) {
		return nil, domain.Errorf(domain.Invalid, "not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	err := decoder.Decode(&given)
	return given, err
}

func (t *tool) usage() string {
	params := listed(t.params)
	names := make([]string, len(params))
	for i, p := range params {
		if names[i] = p.name; p.required {
			names[i] += " (required)"
		}
	}
	return t.name + " takes " + strings.Join(names, ", ")
}

func (a *arguments) text(name string) string {
	s, _ := a.values[name].(string)
	return s
}

func (a *arguments) number(name string) int {
	n, _ := a.values[name].(int)
	return n
}

func (a *arguments) flag(name string) bool { return a.values[name] == true }

func (a *arguments) list(name string) []string {
	list, _ := a.values[name].([]string)
	return list
}

// room is the number of bytes that the answer stays under. It is 0 when a limit alone bounds it.
func (a *arguments) room() int {
	switch tokens := a.number(budgetParam.name); {
	case tokens > 0:
		return tokens * page.TokenBytes
	case a.limited:
		return 0
	}
	return budget
}

// choice reads a boolean that may have been left out.
func (a *arguments) choice(name string) domain.Choice {
	switch a.values[name] {
	case true:
		return domain.On
	case false:
		return domain.Off
	}
	return domain.Unset
}

func (a *arguments) repo() string { return strings.TrimSpace(a.text(repoParam.name)) }

func (a *arguments) wantsText() bool {
	return !a.tool.takes(formatParam.name) || a.text(formatParam.name) == formatText
}

// window is the part of its list that the tool is to load.
func (a *arguments) window() page.Window {
	w := page.Window{Limit: a.number(limitParam.name)}
	if a.cursor != nil {
		w.Offset = a.cursor.Offset
	}
	switch {
	case w.Limit > 0:
	case a.wantsText():
		w.Limit = defaultTextEntries
	default:
		w.Limit = defaultJSONEntries
	}
	return w
}

// query digests the arguments that choose the list, as against how it is shown.
func (a *arguments) query() domain.Key {
	key := domain.KeyOf(a.tool.name)
	for _, p := range a.tool.params {
		if p.name != limitParam.name && p.name != cursorParam.name && p.name != formatParam.name {
			key = key.With(fmt.Sprint(a.values[p.name]))
		}
	}
	return key
}
