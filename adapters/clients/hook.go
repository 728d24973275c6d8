package clients

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// HookCommand is the command of jarvis that Claude Code's start hook runs.
const HookCommand = "session-start"

// hookSeconds is how long Claude Code waits for the hook, which gives up earlier by itself.
const hookSeconds = 15

// hook is the part of Claude Code's settings that prints the project's outline when a session starts.
type hook struct{ launch }

var (
	hookPath  = []string{"hooks", "SessionStart"}
	callsHook = regexp.MustCompile(`jarvis\S*\s+` + HookCommand + `\b`)
)

// command is a line for the shell.
func (h hook) command() string {
	line := shellQuote(h.program) + " " + HookCommand
	if h.dataDir != "" {
		line = dataDirVariable + "=" + shellQuote(h.dataDir) + " " + line
	}
	return line
}

func shellQuote(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // it fails only for a NUL, which no path holds
	return quoted
}

// parse reads a line of the form that command gives. It reports false for any other, which the user wrote.
func (h hook) parse(line string) (found launch, ours bool) {
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return found, false
	}
	statement, plain := file.Stmts[0], true
	call, _ := statement.Cmd.(*syntax.CallExpr)
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node.(type) {
		case nil, *syntax.File, *syntax.Stmt, *syntax.CallExpr, *syntax.Assign, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		default:
			plain = false
		}
		return plain
	})
	if !plain || call == nil || statement.Background || statement.Negated || len(call.Args) != 2 || call.Args[1].Lit() != HookCommand {
		return found, false
	}
	for _, assign := range call.Assigns {
		if assign.Name.Value != dataDirVariable {
			return found, false
		}
		found.dataDir = unquoted(assign.Value)
	}
	found.program = unquoted(call.Args[0])
	return found, h.starts(found.program)
}

func unquoted(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	fields, _ := expand.Fields(nil, word) // a word without expansions cannot fail
	return strings.Join(fields, " ")
}

// hookEntry is a command among the start hooks.
type hookEntry struct {
	path    []string
	command string
	alone   bool // it has its group to itself
}

// findHook returns the first start hook whose command matches, or nil.
func findHook(text string, matches func(command string) bool) (*hookEntry, error) {
	tree, err := jsonFormat{}.decode(text)
	groups, _ := valueAt(tree, hookPath...).([]any)
	for g, group := range groups {
		hooks, _ := valueAt(group, "hooks").([]any)
		for i, entry := range hooks {
			if command, _ := valueAt(entry, "command").(string); matches(command) {
				return &hookEntry{slices.Concat(hookPath, []string{strconv.Itoa(g), "hooks", strconv.Itoa(i)}), command, len(hooks) == 1}, nil
			}
		}
	}
	return nil, err
}

func (h hook) owns(command string) bool {
	_, ours := h.parse(command)
	return ours
}

func (h hook) in(text string) bool {
	entry, _ := findHook(text, h.owns)
	return entry != nil
}

func (h hook) wrapped(text string) bool {
	entry, _ := findHook(text, func(command string) bool { return callsHook.MatchString(command) && !h.owns(command) })
	return entry != nil
}

// add keeps the data directory of a hook that is there, unless another is set.
func (h hook) add(text string) (string, error) {
	entry, err := findHook(text, h.owns)
	switch {
	case err != nil || entry == nil && h.wrapped(text):
		return text, err
	case entry == nil:
		return jsonFormat{}.prepend(text, hookPath, map[string]any{
			"matcher": "startup|clear|compact", // a resumed session still holds the outline
			"hooks":   []any{map[string]any{"type": "command", "command": h.command(), "timeout": hookSeconds}},
		})
	}
	old, _ := h.parse(entry.command)
	if h.dataDir = cmp.Or(h.dataDir, old.dataDir); h.dataDir == old.dataDir && h.program == old.program {
		return text, nil
	}
	return jsonFormat{}.set(text, append(entry.path, "command"), h.command())
}

func (h hook) drop(text, original string) (string, error) {
	for {
		entry, err := findHook(text, h.owns)
		if entry == nil {
			return text, err
		}
		if entry.alone {
			entry.path = entry.path[:len(hookPath)+1]
		}
		if text, err = (jsonFormat{}).remove(text, entry.path, original); err != nil {
			return "", err
		}
	}
}
