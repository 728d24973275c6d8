//go:build integration

package integration

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const barePath = "PATH=/usr/bin:/bin"

// shell runs a script, which must succeed, and returns its stdout.
func shell(t *testing.T, dir string, env []string, script string, args ...string) string {
	t.Helper()
	cmd := exec.Command("/bin/sh", append([]string{"-ec", script, "sh"}, args...)...)
	var stderr strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = dir, env, &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%s: %s", script, &stderr)
	return strings.TrimSpace(string(stdout))
}

func TestBothWaysOfInstallingWorkOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	env := append(os.Environ(), "GOFLAGS=-buildvcs=auto", "GOBIN="+top+"/gobin") // the default, whatever this machine has set
	// The origin holds the working tree as it is, committed or not.
	commit := shell(t, "..", env, `git init -q --bare "$1/origin"
		git --git-dir="$1/origin" --work-tree=. add -A
		git --git-dir="$1/origin" --work-tree=. -c user.name=test -c user.email=test@example.com commit -qm test
		git clone -q "file://$1/origin" "$1/clone"
		git -C "$1/clone" rev-parse HEAD`, top)[:12]
	archive := shell(t, top+"/clone", env, `go install ./cmd/jarvis ./cmd/jarvis-server; scripts/release v1.2.3`)
	shell(t, top, env, `mv clone/dist .; rm -rf clone origin; mkdir unpacked; tar -C unpacked --strip-components=1 -xzf "$1"`, archive)

	files := open(t, top)
	assert.Equal(t, fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(files.read(archive))), filepath.Base(archive)), files.read(archive+".sha256"))
	for file, want := range map[string]string{
		"LICENSE": "MIT", "NOTICES": `(?s)sourcegraph/zoekt@.*Apache License.*prismjs.*/tree-sitter-python at \w+\s+Copyright.*Permission is hereby granted.*Unicode, Inc`,
		"completions/jarvis.bash": "__start_jarvis", "completions/_jarvis": "#compdef jarvis", "completions/jarvis.fish": "complete -c jarvis",
	} {
		assert.Regexp(t, want, files.read("unpacked/"+file), file)
	}
	for bin, version := range map[string]string{"gobin": `v\S+`, "unpacked/bin": `v1\.2\.3`} {
		t.Run(bin, func(t *testing.T) {
			firstAnswer(t, filepath.Join(top, bin), `^jarvis `+version+` \(commit `+commit+`\)$`)
		})
	}
}

// firstAnswer registers jarvis in an empty home folder, and starts the server as the client would.
func firstAnswer(t *testing.T, bin, version string) {
	project, home := unpack(t, "monorepo"), open(t, t.TempDir())
	env := []string{"HOME=" + home.root, barePath}
	shell(t, project.root, env, `git init -q`)
	assert.Regexp(t, version, shell(t, project.root, env, `"$1/jarvis" --version`, bin))
	assert.Regexp(t, version, shell(t, project.root, env, `"$1/jarvis-server" --version`, bin))
	assert.Contains(t, shell(t, project.root, env, `"$1/jarvis-server" --check`, bin), "findReferences")
	assert.Contains(t, shell(t, project.root, env, `"$1/jarvis" install --client claude --yes; "$1/jarvis" doctor`, bin), "ok      Claude Code")

	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	require.NoError(t, json.Unmarshal([]byte(home.read(".claude.json")), &config))
	cmd := exec.Command(config.MCPServers["jarvis"].Command, config.MCPServers["jarvis"].Args...)
	cmd.Dir, cmd.Env = project.root, env[:1]
	session, err := sdk.NewClient(&sdk.Implementation{Name: "integration"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: cmd}, nil)
	require.NoError(t, err)
	defer session.Close()
	assert.Equal(t, []string{"go/keeper/main.go:6 resolved"}, (&server{t: t, session: session}).calls("hive.Hatch"))
}
