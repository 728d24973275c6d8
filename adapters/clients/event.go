package clients

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain/edit"
)

// maxEventBytes leaves room for several copies of the largest file that is indexed.
const maxEventBytes = 64 << 20

// Event is what a client tells its hook after a call of a tool.
type Event struct {
	// Dir is the folder that the agent works in.
	Dir   string
	Edits []edit.Edit

	name, session string
}

var (
	afterTool = regexp.MustCompile(`(?i)^(PostToolUse|AfterTool|)$`)
	// editingTool tells the calls that count, since VS Code runs a hook after all.
	editingTool = regexp.MustCompile(`(?i)edit|write|replace|patch|delete|create_?file|^$`)
	patchHeader = regexp.MustCompile(`^\*\*\* (Add File|Update File|Delete File|Move to): (.+)`)
)

// ReadEvent reads the event of any client. They spell the same fields differently, and a field of
// an unexpected type counts as absent. Paths are relative to dir unless the event names a folder.
func ReadEvent(in io.Reader, dir string) (*Event, error) {
	var all map[string]any
	if err := json.NewDecoder(io.LimitReader(in, maxEventBytes)).Decode(&all); err != nil {
		return nil, fmt.Errorf("stdin holds no event, which is a JSON object: %w", err)
	}
	e := &Event{
		Dir:  cmp.Or(textIn(all, "cwd"), dir),
		name: textIn(all, "hook_event_name", "hookEventName"), session: textIn(all, "session_id", "sessionId", "conversation_id"),
	}
	if !afterTool.MatchString(e.name) || !editingTool.MatchString(textIn(all, "tool_name")) {
		return e, nil
	}
	input, response := all["tool_input"], all["tool_response"]
	if valueAt(response, "error") != nil || valueAt(response, "success") == false {
		return e, nil
	}
	e.readCall(input, response)
	for _, replacement := range listIn(input, "replacements") {
		e.readCall(replacement, nil)
	}
	for _, file := range stringsOf(valueAt(input, "files")) {
		e.editOf(file)
	}
	e.readPatch(textIn(input, "command", "input"))
	return e, nil
}

// readCall takes in a call that names one file.
func (e *Event) readCall(input, response any) {
	file := cmp.Or(textIn(input, "file_path", "filePath", "path"), textIn(response, "filePath"))
	if file == "" {
		return
	}
	change, shown := e.editOf(file), valueAt(response, "returnDisplay")
	change.Created = textIn(response, "type") == "create" || valueAt(shown, "isNewFile") == true
	if original := cmp.Or(textIn(response, "originalFile"), textIn(shown, "originalContent")); original != "" {
		change.Original = &original
	}
	for _, hunk := range listIn(response, "structuredPatch") {
		change.Replacements = append(change.Replacements, edit.Hunks(stringsOf(valueAt(hunk, "lines")))...)
	}
	if len(listIn(response, "structuredPatch")) > 0 {
		return
	}
	for _, piece := range append(listIn(input, "edits"), input) {
		if old := textIn(piece, "old_string", "oldString"); old != "" {
			change.Replacements = append(change.Replacements, edit.Replacement{Old: old, New: textIn(piece, "new_string", "newString")})
		}
	}
}

// readPatch takes in the text that the tool apply_patch is given.
func (e *Event) readPatch(patch string) {
	var change *edit.Edit
	var body []string
	for line := range strings.SplitSeq(edit.UnixLines(patch), "\n") {
		if !strings.HasPrefix(line, "*** ") {
			body = append(body, line)
			continue
		}
		if change != nil && !change.Created {
			change.Replacements = append(change.Replacements, edit.Hunks(body)...)
		}
		body = nil
		switch header := patchHeader.FindStringSubmatch(strings.TrimSpace(line)); {
		case header == nil:
		case header[1] != "Move to":
			change = e.editOf(header[2])
			change.Created = header[1] == "Add File"
		case change != nil:
			change.From, change.Path = change.Path, e.absolute(header[2])
		}
	}
}

// editOf returns the edit of a file, which it adds if need be. The result holds until the next call.
func (e *Event) editOf(file string) *edit.Edit {
	file = e.absolute(file)
	at := slices.IndexFunc(e.Edits, func(known edit.Edit) bool { return known.Path == file })
	if at < 0 {
		at, e.Edits = len(e.Edits), append(e.Edits, edit.Edit{Path: file})
	}
	return &e.Edits[at]
}

func (e *Event) absolute(file string) string {
	if !filepath.IsAbs(file) {
		file = filepath.Join(e.Dir, file)
	}
	return resolve(file)
}

// Reply returns the JSON by which the client adds a text to what the agent sees. It blocks nothing.
func (e *Event) Reply(text string) any {
	if e.name == cursorEvent {
		return map[string]any{"additional_context": text}
	}
	return map[string]any{"hookSpecificOutput": map[string]any{"hookEventName": cmp.Or(e.name, "PostToolUse"), "additionalContext": text}}
}

// textIn returns the first of an object's fields that holds a text.
func textIn(object any, names ...string) string {
	for _, name := range names {
		if text, _ := valueAt(object, name).(string); text != "" {
			return text
		}
	}
	return ""
}

func listIn(object any, path ...string) []any {
	list, _ := valueAt(object, path...).([]any)
	return list
}
