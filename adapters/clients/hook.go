package clients

import (
	"cmp"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// The commands of jarvis that clients run as hooks.
const (
	StartHookCommand = "session-start"
	EditHookCommand  = "hook"
)

// hookSeconds is how long a client waits for a hook, which gives up earlier by itself.
const hookSeconds = 15

// cursorEvent is Cursor's name for the end of a call of a tool. Its reply has a form of its own.
const cursorEvent = "postToolUse"

// hookSlot is where and how a client's file lists the hooks of one event.
type hookSlot struct {
	event, matcher string
	timeout        int  // in the client's own unit
	flat           bool // the commands are not in groups
	versioned      bool // the file has to say "version": 1
	// note is what the user has to do before the client runs the hook.
	note string
}

// startSlot is Claude Code's. A resumed session still holds the outline.
var startSlot = hookSlot{event: "SessionStart", matcher: "startup|clear|compact", timeout: hookSeconds}

// hook is the part of a client's file that runs a command of jarvis at an event.
type hook struct {
	launch
	hookSlot
	subcommand string
}

func (h hook) path() []string { return []string{"hooks", h.event} }

// entry is the element that the list of the event's hooks gets.
func (h hook) entry() map[string]any {
	entry := map[string]any{"type": "command", "command": h.command(), "timeout": h.timeout}
	if !h.flat {
		entry = map[string]any{"hooks": []any{entry}}
	}
	if h.matcher != "" {
		entry["matcher"] = h.matcher
	}
	return entry
}

// command is a line for the shell.
func (h hook) command() string {
	line := shellQuote(h.program) + " " + h.subcommand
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
	if !plain || call == nil || statement.Background || statement.Negated || len(call.Args) != 2 || call.Args[1].Lit() != h.subcommand {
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

// hookEntry is a command among the hooks of an event.
type hookEntry struct {
	path    []string
	command string
	alone   bool // it has its group to itself
}

// find returns the first hook whose command matches, or nil.
func (h hook) find(text string, matches func(command string) bool) (*hookEntry, error) {
	tree, err := jsonFormat{}.decode(text)
	for g, group := range listIn(tree, h.path()...) {
		at, hooks := append(h.path(), strconv.Itoa(g)), listIn(group, "hooks")
		if command := textIn(group, "command"); h.flat && matches(command) {
			return &hookEntry{at, command, true}, nil
		}
		for i, entry := range hooks {
			if command := textIn(entry, "command"); matches(command) {
				return &hookEntry{append(at, "hooks", strconv.Itoa(i)), command, len(hooks) == 1}, nil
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
	entry, _ := h.find(text, h.owns)
	return entry != nil
}

func (h hook) wrapped(text string) bool {
	calls := regexp.MustCompile(`jarvis\S*\s+` + h.subcommand + `\b`)
	entry, _ := h.find(text, func(command string) bool { return calls.MatchString(command) && !h.owns(command) })
	return entry != nil
}

// add keeps the data directory of a hook that is there, unless another is set.
func (h hook) add(text string) (string, error) {
	entry, err := h.find(text, h.owns)
	switch {
	case err != nil || entry == nil && h.wrapped(text):
		return text, err
	case entry == nil:
		if text, err = (jsonFormat{}).prepend(text, h.path(), h.entry()); err == nil && h.versioned && topValue(text, "version") == nil {
			return jsonFormat{}.set(text, []string{"version"}, 1)
		}
		return text, err
	}
	old, _ := h.parse(entry.command)
	if h.dataDir = cmp.Or(h.dataDir, old.dataDir); h.dataDir == old.dataDir && h.program == old.program {
		return text, nil
	}
	return jsonFormat{}.set(text, append(entry.path, "command"), h.command())
}

// drop takes away the version that add wrote, unless hooks have come since that need it.
func (h hook) drop(text, original string) (string, error) {
	entry, err := h.find(text, h.owns)
	if entry == nil {
		return text, err
	}
	if entry.alone {
		entry.path = entry.path[:len(h.path())+1]
	}
	if text, err = (jsonFormat{}).remove(text, entry.path, original); err != nil {
		return "", err
	}
	if h.versioned && topValue(text, "version") != nil && topValue(original, "version") == nil && reflect.DeepEqual(topValue(text, "hooks"), topValue(original, "hooks")) {
		return jsonFormat{}.remove(text, []string{"version"}, original)
	}
	return h.drop(text, original)
}

func topValue(text, name string) any {
	tree, _ := jsonFormat{}.decode(text) // a text that is no JSON has none
	return tree[name]
}
