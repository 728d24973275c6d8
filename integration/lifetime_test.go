//go:build integration

package integration

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const handshake = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}`

// noisyIndexer prints a banner, reads its input, and then holds a named pipe open for as long as it lives.
const noisyIndexer = `#!/bin/sh
case "$1" in *version*) echo 0.2.9; exit;; esac
echo Welcome; cat; exec sleep 600 3>'%s'
`

func TestAServerAndItsIndexerEndWithTheClient(t *testing.T) {
	for name, way := range map[string]struct {
		script string // runs the server, which is "$0"
		kill   bool
	}{
		"stdin ends":           {script: `exec "$0" --debounce 0`},
		"the server is killed": {script: `exec "$0" --debounce 0`, kill: true},
		"its parent is killed": {script: `"$0" --debounce 0; exit`, kill: true},
	} {
		t.Run(name, func(t *testing.T) {
			c, bin := smallModule(t), t.TempDir()
			require.NoError(t, syscall.Mkfifo(bin+"/alive", 0o600))
			require.NoError(t, os.WriteFile(bin+"/scip-go", fmt.Appendf(nil, noisyIndexer, bin+"/alive"), 0o700))
			cmd := exec.Command("/bin/sh", "-c", way.script, filepath.Join(binaries, "jarvis-server"))
			cmd.Dir, cmd.Env = c.root, append(os.Environ(), "JARVIS_DATA_DIR="+c.data, "PATH="+bin+":"+os.Getenv("PATH"))
			stdin, err := cmd.StdinPipe()
			require.NoError(t, err)
			stdout, err := cmd.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, cmd.Start())
			defer func() { _ = cmd.Wait() }()
			defer stdin.Close()
			require.NoError(t, stdout.(*os.File).SetReadDeadline(time.Now().Add(patience)))

			lines := bufio.NewScanner(stdout)
			exchange := func(request string) string {
				_, err := fmt.Fprintln(stdin, request)
				require.NoError(t, err)
				require.True(t, lines.Scan(), lines.Err())
				require.True(t, json.Valid(lines.Bytes()), lines.Text())
				return lines.Text()
			}
			const definition = `{"jsonrpc":"2.0","id":%q,"method":"tools/call","params":{"name":"goToDefinition","arguments":{"symbol":%[1]q}}}`
			exchange(handshake)
			assert.Contains(t, exchange(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`), "goToDefinition")
			assert.NoDirExists(t, c.data+"/repos", "nothing is done before the first call")
			assert.Contains(t, exchange(fmt.Sprintf(definition, "Total")), "cart.go")
			indexer, err := os.Open(bin + "/alive")
			require.NoError(t, err)
			defer indexer.Close()
			c.write("later.go", caller("Later"))
			assert.Contains(t, exchange(fmt.Sprintf(definition, "Later")), "later.go", "answers do not wait for it")

			if way.kill {
				require.NoError(t, cmd.Process.Kill())
			} else {
				require.NoError(t, stdin.Close())
			}
			assert.False(t, lines.Scan(), lines.Text())
			assert.NoError(t, lines.Err(), "the server's output has ended")
			_ = indexer.SetReadDeadline(time.Now().Add(patience)) // not every system has one for a named pipe
			_, err = io.ReadAll(indexer)
			assert.NoError(t, err, "the indexer has ended")
		})
	}
}
