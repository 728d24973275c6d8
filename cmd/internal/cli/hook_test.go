package cli_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/cmd/internal/cli"
)

const (
	wholeCart  = "package shop\n\nfunc Total() int { return 1 }\n"
	brokenCart = "package shop\n\nfunc Total(tax int) int { return 1 }\n"
	brokeTill  = "jarvis: this edit broke 1 place:\ntill.go:3 Sum — calls Total without argument 1 (tax)"
)

// hook sends an event, and returns what the agent is told.
func (u *user) hook(event string, args ...string) string {
	u.t.Helper()
	var out, errs strings.Builder
	require.Zero(u.t, cli.Run(u.t.Context(), append([]string{"hook"}, args...), strings.NewReader(event), &out, &errs))
	assert.Empty(u.t, errs.String())
	if out.Len() == 0 {
		return ""
	}
	var reply struct {
		HookSpecificOutput struct{ HookEventName, AdditionalContext string }
		Cursor             string `json:"additional_context"`
	}
	require.NoError(u.t, json.Unmarshal([]byte(out.String()), &reply))
	assert.Equal(u.t, strings.Contains(event, `"postToolUse"`), reply.Cursor != "")
	assert.Equal(u.t, strings.Contains(event, `"AfterTool"`), reply.HookSpecificOutput.HookEventName == "AfterTool")
	return reply.HookSpecificOutput.AdditionalContext + reply.Cursor
}

func TestTheHookUndoesEachClientsEditAfterAServerHasTakenItIn(t *testing.T) {
	u := newUser(t)
	require.NoError(t, os.RemoveAll(".git"))
	u.write("cart.go", brokenCart)
	u.jarvis("index")
	original, _ := json.Marshal(wholeCart)
	const pieces = `"file_path": "cart.go", "old_string": "Total()", "new_string": "Total(tax int)"`
	for client, fields := range map[string]string{
		"claude, whole":  `"tool_name": "Write", "tool_input": {"file_path": "` + u.root + `/cart.go"}, "tool_response": {"originalFile": ` + string(original) + `}`,
		"claude, pieces": `"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": {` + pieces + `}`,
		"claude, many":   `"tool_name": "MultiEdit", "tool_input": {"file_path": "cart.go", "edits": [{` + pieces + `}]}`,
		"claude, hunks": `"tool_input": {"file_path": "cart.go"}, "tool_response": {"originalFile": null,
			"structuredPatch": [{"lines": [" ", "-func Total() int { return 1 }", "+func Total(tax int) int { return 1 }"]}]}`,
		"gemini": `"hook_event_name": "AfterTool", "tool_name": "write_file", "tool_input": {"file_path": "cart.go"},
			"tool_response": {"returnDisplay": {"originalContent": ` + string(original) + `}}`,
		"codex": `"tool_name": "apply_patch", "tool_response": "Success", "tool_input": {"command":
			"*** Begin Patch\n*** Update File: cart.go\n@@\n-func Total() int { return 1 }\n+func Total(tax int) int { return 1 }\n*** End Patch\n"}`,
		"vscode": `"tool_name": "multi_replace_string_in_file", "tool_input": {"replacements": [{"filePath": "cart.go", "oldString": "Total()", "newString": "Total(tax int)"}]}`,
	} {
		event := `{"session_id": "` + client + `", ` + fields + `}`
		assert.Equal(t, brokeTill, u.hook(event), client)
		assert.Empty(t, u.hook(event), "%s, again", client)
	}
}

func TestTheHookJudgesOnlyItsEdit(t *testing.T) {
	u := newUser(t)
	const event = `{"hook_event_name": "postToolUse", "tool_name": "Write", "tool_input": {"file_path": "cart.go"}}`
	u.write("cart.go", brokenCart)
	assert.Empty(t, u.hook(event))
	assert.Empty(t, u.jarvis("list"), "no first index")

	u.write("cart.go", wholeCart)
	u.write("tax.go", "package shop\n\nfunc Tax() {}\n")
	u.write("bill.go", "package shop\n\nfunc Bill() { Tax() }\n")
	u.jarvis("index")
	u.write("tax.go", "package shop\n")
	for _, step := range []struct{ text, says string }{
		{brokenCart, brokeTill}, {brokenCart + "\nfunc More() {}\n", ""}, {wholeCart, ""}, {brokenCart, brokeTill}, {wholeCart, ""},
	} {
		u.write("cart.go", step.text)
		assert.Equal(t, step.says, u.hook(event))
	}

	require.NoError(t, os.Rename("cart.go", "basket.go"))
	assert.Empty(t, u.hook(`{"tool_input": {"command": "*** Begin Patch\n*** Update File: cart.go\n*** Move to: basket.go\n*** End Patch"}}`))
	require.NoError(t, os.Remove("basket.go"))
	assert.Contains(t, u.hook(`{"tool_input": {"command": "*** Begin Patch\n*** Delete File: basket.go\n*** End Patch"}}`), "till.go:3 Sum — uses Total")
}

func TestTheHookCountsWhatItLeavesOut(t *testing.T) {
	u := newUser(t)
	u.write("many.go", "package shop\n\nfunc Many() {\n"+strings.Repeat("\tTotal()\n", 20)+"}\n")
	u.jarvis("index")
	u.write("cart.go", brokenCart)
	said := u.hook(`{"cwd": "/", "tool_input": {"file_path": "` + u.root + `/cart.go"}}`)
	assert.Contains(t, said, "broke 21 places:\n"+u.root+"/many.go:4")
	assert.Contains(t, said, "and 13 more")
}

func TestTheHookIsSilentOnAnyOtherInput(t *testing.T) {
	u := newUser(t)
	u.jarvis("index")
	u.write("cart.go", brokenCart)
	for _, event := range []string{
		"", "null", "[]", "{", "\xff\x00", `{"tool_input": 7, "cwd": []}`, `{"tool_input": {"file_path": "/"}}`,
		`{"tool_name": "read_file", "tool_input": {"filePath": "cart.go"}}`, `{"hook_event_name": "PreToolUse", "tool_input": {"file_path": "cart.go"}}`,
		`{"tool_input": {"file_path": "cart.go"}, "tool_response": {"error": {"message": "no match"}}}`,
		`{"tool_input": {"file_path": "gone/\u0000.go"}}`, `{"tool_input": {"command": "*** Move to: x\n*** Update File: "}}`,
	} {
		assert.Empty(t, u.hook(event, "--unknown", "flag", "word"), event)
	}
}

func TestTheHookFollowsARoute(t *testing.T) {
	const app = "from flask import Flask\napp = Flask(__name__)\n\n@app.route('/items')\ndef items():\n    return ''\n"
	u := newUser(t)
	u.write("app.py", app)
	u.write("test_app.py", "from app import app\n\ndef test_items():\n    app.test_client().get('/items')\n")
	u.jarvis("index")
	u.write("app.py", strings.Replace(app, "/items", "/goods", 1))
	assert.Contains(t, u.hook(`{"tool_input": {"file_path": "app.py"}}`), "test_app.py:4 test_items — asks for GET /items")
}
