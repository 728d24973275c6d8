//go:build integration

package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// binaries is the folder that holds jarvis, jarvis-server and jarvis-bench, built from this checkout.
var binaries string

func TestMain(m *testing.M) {
	becomeIntercepted()
	code, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, "the commands could not be built:", err)
		code = 1
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (code int, err error) {
	if binaries, err = os.MkdirTemp("", "jarvis-integration-"); err != nil {
		return 0, err
	}
	defer os.RemoveAll(binaries)
	if said, err := exec.Command("go", "build", "-o", binaries, "../cmd/...").CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%w\n%s", err, said)
	}
	return m.Run(), nil
}

// checkout is a folder to index, with a data directory of its own.
type checkout struct {
	t          *testing.T
	root, data string
}

// open takes a folder as it is.
func open(t *testing.T, root string) *checkout {
	root, err := filepath.Abs(root)
	require.NoError(t, err)
	root, err = filepath.EvalSymlinks(root)
	require.NoError(t, err)
	return &checkout{t: t, root: root, data: t.TempDir()}
}

// unpack makes a checkout, without git, from testdata/<name>.txtar.
func unpack(t *testing.T, name string) *checkout {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	require.NoError(t, err)
	c := open(t, t.TempDir())
	for _, file := range archive.Files {
		c.write(file.Name, string(file.Data))
	}
	return c
}

func (c *checkout) write(path, text string) {
	name := filepath.Join(c.root, path)
	require.NoError(c.t, os.MkdirAll(filepath.Dir(name), 0o700))
	require.NoError(c.t, os.WriteFile(name, []byte(text), 0o600))
}

func (c *checkout) read(path string) string {
	text, err := os.ReadFile(filepath.Join(c.root, path))
	require.NoError(c.t, err)
	return string(text)
}

// contents returns every file and folder of the checkout.
func (c *checkout) contents() map[string]string {
	all := map[string]string{}
	require.NoError(c.t, fs.WalkDir(os.DirFS(c.root), ".", func(path string, entry fs.DirEntry, err error) error {
		if all[path] = ""; err == nil && entry.Type().IsRegular() {
			all[path] = c.read(path)
		}
		return err
	}))
	return all
}

// command prepares jarvis to run in the checkout.
func (c *checkout) command(args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(binaries, "jarvis"), args...)
	cmd.Dir = c.root
	cmd.Env = append(cmd.Environ(), "JARVIS_DATA_DIR="+c.data)
	return cmd
}

// run runs jarvis, which must succeed, and returns its stdout.
func (c *checkout) run(args ...string) string {
	cmd := c.command(args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(c.t, err, "jarvis %v: %s", args, &stderr)
	return string(stdout)
}

// shell runs a script, which must succeed.
func shell(t *testing.T, dir string, env []string, script string, args ...string) {
	t.Helper()
	cmd := exec.Command("/bin/sh", append([]string{"-ec", script, "sh"}, args...)...)
	cmd.Dir, cmd.Env = dir, env
	said, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s: %s", script, said)
}

// server is a session with `jarvis mcp`.
type server struct {
	t       *testing.T
	session *sdk.ClientSession
	process *os.Process
}

// serve starts a server in the checkout, which ends with the test.
func (c *checkout) serve(flags ...string) *server {
	client := sdk.NewClient(&sdk.Implementation{Name: "integration"}, nil)
	cmd := c.command(append([]string{"mcp"}, flags...)...)
	session, err := client.Connect(c.t.Context(), &sdk.CommandTransport{Command: cmd}, nil)
	require.NoError(c.t, err)
	c.t.Cleanup(func() { _ = session.Close() })
	return &server{t: c.t, session: session, process: cmd.Process}
}

type arguments = map[string]any

// call calls a tool and decodes its answer.
func (s *server) call(tool string, args arguments, answer any) {
	result, err := s.session.CallTool(s.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	require.NoError(s.t, err)
	require.Len(s.t, result.Content, 1)
	text := result.Content[0].(*sdk.TextContent).Text
	require.NoError(s.t, json.Unmarshal([]byte(text), answer), text)
}

// reference is an entry of findReferences.
type reference struct {
	Path, Role, Confidence string
	LineNumber             int
	Range                  struct{ Start, End struct{ Line, Character int } }
}

// references returns every page of findReferences, or its error.
func (s *server) references(symbol string) (all []reference, problem string) {
	for args := (arguments{"symbol": symbol, "format": "json", "limit": 5000}); ; {
		var page struct {
			References        []reference
			NextCursor, Error string
		}
		s.call("findReferences", args, &page)
		if all = append(all, page.References...); page.NextCursor == "" {
			return all, page.Error
		}
		args["cursor"] = page.NextCursor
	}
}
