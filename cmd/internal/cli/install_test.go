package cli_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/cmd/internal/cli"
)

func TestInstallShowsTheChangeAndAsks(t *testing.T) {
	u := newUser(t)
	args := []string{"init", "--client", "claude", "--project", "--command", "jarvis"}
	code, stdout, stderr := u.try(args...)
	assert.Equal(t, 1, code)
	assert.Regexp(t, `\+ +"command": "jarvis"`, stdout)
	assert.Contains(t, stderr, "--yes")
	assert.NoFileExists(t, ".mcp.json")

	assert.Zero(t, cli.Run(t.Context(), args, strings.NewReader("y\n"), io.Discard, io.Discard))
	assert.Contains(t, u.jarvis(args...), "is up to date")
	_, stdout, _ = u.try("doctor")
	assert.Contains(t, stdout, "failed  Claude Code: "+u.root+"/.mcp.json starts jarvis, which is missing")

	assert.Contains(t, u.jarvis("uninstall", "--project", "--yes"), "changed 1 file")
	assert.NoFileExists(t, ".mcp.json")
	assert.Contains(t, u.jarvis("uninstall", "--project"), "nothing of jarvis's")
}

func TestABrokenFileStopsNoOtherClient(t *testing.T) {
	u := newUser(t)
	u.write(".cursor/mcp.json", "{oops")
	code, _, stderr := u.try("install", "--client", "cursor,vscode", "--project", "--command", "jarvis", "--yes")
	assert.Equal(t, 1, code)
	assert.Contains(t, stderr, ".cursor/mcp.json was left as it is: line 1")
	assert.FileExists(t, ".vscode/mcp.json")

	_, _, stderr = u.try("install", "--client", "claude", "--tools", "coer")
	assert.Contains(t, stderr, `no tool or group "coer"`)
}

func TestTheStartHookPrintsTheOutlineOrNothing(t *testing.T) {
	u := newUser(t)
	assert.Contains(t, u.jarvis("session-start"), "cart.go[go]: Total@3")
	t.Chdir("/")
	assert.Empty(t, u.jarvis("session-start"))
}

func TestTheServerTakesItsFolderFromTheClient(t *testing.T) {
	u := newUser(t)
	require.NoError(t, os.Symlink(u.root, filepath.Join(os.Getenv("HOME"), "shop")))
	for dir, from := range map[string]string{u.root: "/", "~/shop": "/", "${workspaceFolder}": u.root} {
		t.Chdir(from)
		var out strings.Builder
		assert.Zero(t, cli.Run(t.Context(), []string{"mcp", "--dir", dir}, strings.NewReader(session("goToDefinition", `{"symbol":"Total"}`)), &out, io.Discard))
		assert.Contains(t, out.String(), "cart.go", dir)
	}
}

func TestAServerCanAnswerInTextUnasked(t *testing.T) {
	u := newUser(t)
	for arguments, isJSON := range map[string]bool{`{"symbol":"Total"}`: false, `{"symbol":"Total","format":"json"}`: true} {
		var out strings.Builder
		assert.Zero(t, cli.Run(t.Context(), []string{"mcp", "--tools", "core", "--format", "text"}, strings.NewReader(session("findReferences", arguments)), &out, io.Discard))
		assert.Contains(t, out.String(), "till.go")
		assert.Equal(t, isJSON, strings.Contains(out.String(), `\"references\"`))
	}
	_, _, stderr := u.try("install", "--client", "claude", "--format", "yaml")
	assert.Contains(t, stderr, `no format "yaml"`)
}
