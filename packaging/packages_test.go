//go:build integration

package packaging

import (
	"debug/elf"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/semver"
)

// shell is a folder and an environment to run scripts in.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func (s shell) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.dir, s.env
	return cmd
}

// run runs a script, which must succeed, and returns its stdout.
func (s shell) run(script string, args ...string) string {
	s.t.Helper()
	cmd := s.command("/bin/sh", append([]string{"-ec", script, "sh"}, args...)...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(s.t, err, "%s: %s%s", script, stdout, &stderr)
	return strings.TrimSpace(string(stdout))
}

// answers starts a server as a client would, and asks it about the project. Python is parsed by the C code.
func (s shell) answers(program string, args ...string) {
	s.t.Helper()
	transport := &sdk.CommandTransport{Command: s.command(program, args...)}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "packaging"}, nil).Connect(s.t.Context(), transport, nil)
	require.NoError(s.t, err)
	result, err := session.CallTool(s.t.Context(), &sdk.CallToolParams{Name: "findReferences", Arguments: map[string]any{"symbol": "total", "format": "json"}})
	require.NoError(s.t, err)
	assert.Regexp(s.t, `"till.py".*"resolved"`, result.Content[0].(*sdk.TextContent).Text)
	assert.NoError(s.t, session.Close(), "it exits with 0 when stdin ends")
}

// release builds the packages from a clone of the working tree, committed or not, and removes the clone.
func release(t *testing.T) (dist, commit string) {
	top := t.TempDir()
	return top + "/dist", shell{t, "..", os.Environ()}.run(`git init -q --bare "$1/origin"
		git --git-dir="$1/origin" --work-tree=. add -A
		git --git-dir="$1/origin" --work-tree=. -c user.name=test -c user.email=test@example.com commit -qm test
		git clone -q "$1/origin" "$1/clone" && cd "$1/clone"
		scripts/release --host v1.2.3-rc.4 >&2
		git rev-parse --short=12 HEAD
		mv dist .. && cd .. && rm -rf clone origin`, top)
}

// userPath makes a folder with all that a user has on PATH: neither Go nor a compiler.
func userPath(t *testing.T) string {
	path := t.TempDir()
	shell{t, path, os.Environ()}.run(`ln -s "$(python3 -c 'import sys; print(sys.executable)')" python3
		for program in sh git tar gzip cat mkdir rm node npm npx uv uvx; do
			ln -s "$(command -v $program || echo "$program is not on PATH" >&2)" $program
		done`)
	return path
}

func TestEveryPackageWorksOutsideTheCheckout(t *testing.T) {
	path := userPath(t)
	dist, commit := release(t)
	built := shell{t, dist, os.Environ()}
	assert.Regexp(t, `^jarvis-index-\w+-\w+-1\.2\.3-rc\.4\.tgz: OK\njarvis-v1\.2\.3-rc\.4-\w+-\w+\.tar\.gz: OK\njarvis_mcp-1\.2\.3rc4-py3-none-.*\.whl: OK$`,
		built.run(`shasum -a 256 -c checksums.txt`))

	t.Run("archive's files", func(t *testing.T) {
		unpacked := shell{t, t.TempDir(), os.Environ()}
		unpacked.run(`tar --strip-components=1 -xzf "$1"/*.tar.gz`, dist)
		for file, want := range map[string]string{
			"NOTICES":         `(?s)Zig contributors.*sourcegraph/zoekt@.*Apache License.*compress/s2.*prismjs.*/tree-sitter-python at \w+\s+Copyright.*Unicode, Inc`,
			"docs/install.md": "^# Installing", "completions/jarvis.bash": "__start_jarvis", "completions/_jarvis": "#compdef jarvis", "completions/jarvis.fish": "complete -c jarvis",
		} {
			assert.Regexp(t, want, unpacked.run(`cat "$1"`, file), file)
		}
		if runtime.GOOS == "linux" {
			needsOnlyGlibc(t, unpacked.dir+"/bin/jarvis", "2.17")
			built.run(`ls *manylinux_2_17_*.whl`)
		}
		assert.Regexp(t, `(?s)needs jarvis in the same folder: .*/bin/jarvis: no such file.*exit 1`, unpacked.run(`rm bin/jarvis; bin/jarvis-server 2>&1 || echo exit $?`))
	})

	// Each way has a script that installs, what comes before a program's name to start it, and the folder of the licences.
	for name, way := range map[string]struct{ install, start, licences string }{
		"archive": {`mkdir ~/jarvis; tar -C ~/jarvis --strip-components=1 -xzf "$DIST"/*.tar.gz`, `~/jarvis/bin/`, `~/jarvis`},
		"pip":     {`python3 -m venv ~/venv; ~/venv/bin/pip install --no-index "$DIST"/*.whl`, `~/venv/bin/`, `~/venv/lib/*/site-packages/jarvis_mcp-*/licenses`},
		"uv tool": {`uv tool install --find-links "$DIST" 'jarvis-mcp[watch,semantic]'`, `~/.local/bin/`, `~/.local/share/uv/tools/jarvis-mcp/lib/*/site-packages/*/licenses`},
		"uvx":     {`:`, `uvx --from "$DIST"/*.whl `, `~/.cache/uv/archive-*/*/*.dist-info/licenses`},
		"npm":     {`npm install --global --prefix ~/.local "$DIST"/*.tgz`, `~/.local/bin/`, `~/.local/lib/node_modules/*`},
		"npx":     {`:`, `npx --yes --package "$DIST"/*.tgz `, `~/.npm/_npx/*/node_modules/*`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			user := shell{t, t.TempDir(), []string{"HOME=" + home, "PATH=" + path, "DIST=" + dist, "UV_OFFLINE=1", "npm_config_offline=true"}}
			user.run(`git init -q; echo 'def total(): pass' >cart.py; printf 'from cart import total\ntotal()\n' >till.py`)
			user.run(way.install)
			assert.Equal(t, "jarvis v1.2.3-rc.4 (commit "+commit+")", user.run(way.start+"jarvis --version"))
			assert.Equal(t, "2", user.run(way.start+"jarvis-server --no-such-flag || echo $?"))
			assert.Regexp(t, `(?s)^MIT License.*works of others`, user.run("cat "+way.licences+"/LICENSE "+way.licences+"/NOTICES"))
			user.answers("/bin/sh", "-c", "exec "+way.start+"jarvis-server")

			// What is registered must outlive the caches, and need no PATH.
			user.run(way.start + "jarvis install --client claude --yes; rm -rf ~/.cache ~/.npm")
			var config struct {
				MCPServers map[string]struct {
					Command string
					Args    []string
				}
			}
			require.NoError(t, json.Unmarshal([]byte(user.run(`cat ~/.claude.json`)), &config))
			entry := config.MCPServers["jarvis"]
			assert.True(t, filepath.IsAbs(entry.Command), entry.Command)
			assert.Contains(t, user.run(`"$1" doctor`, entry.Command), "ok      Claude Code")
			shell{t, user.dir, []string{"HOME=" + home}}.answers(entry.Command, entry.Args...)
		})
	}
}

// needsOnlyGlibc checks what a wheel's manylinux tag promises.
func needsOnlyGlibc(t *testing.T, program, version string) {
	file, err := elf.Open(program)
	require.NoError(t, err)
	defer file.Close()
	libraries, err := file.ImportedLibraries()
	require.NoError(t, err)
	for _, library := range libraries {
		assert.Regexp(t, `^(lib(c|m|dl|pthread|resolv|rt)|ld-linux[\w-]*)\.so\.\d$`, library)
	}
	symbols, err := file.ImportedSymbols()
	require.NoError(t, err)
	require.NotEmpty(t, symbols)
	for _, symbol := range symbols {
		needed := strings.Replace(symbol.Version, "GLIBC_", "v", 1)
		assert.True(t, semver.IsValid(needed) && semver.Compare(needed, "v"+version) <= 0, "%+v", symbol)
	}
}
