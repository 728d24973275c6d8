package web

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheTokenLastsWhileOnlyItsOwnerCanReadIt(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	file := filepath.Join(dir, tokenFile)
	load := func() string {
		token, err := LoadToken(dir)
		require.NoError(t, err)
		info, err := os.Stat(file)
		require.NoError(t, err)
		assert.Equal(t, fs.FileMode(0o600), info.Mode())
		return token
	}
	first := load()
	assert.Regexp(t, tokenForm, first)
	assert.Equal(t, first, load())
	require.NoError(t, os.Chmod(file, 0o644))
	assert.NotEqual(t, first, load())

	require.NoError(t, os.WriteFile(file, []byte("the user's notes"), 0o600))
	_, err := LoadToken(dir)
	assert.ErrorContains(t, err, "jarvis did not make")
}

func TestAClientsUserIsReadFromTheTableOfSockets(t *testing.T) {
	const sockets = `  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
   0: 0100007F:0B5F 0100007F:C001 01 00000000:00000000 00:00000000 00000000  1000        0 1 1
   1: 0100007F:C001 0100007F:0B5F 01 00000000:00000000 00:00000000 00000000  1001        0 2 1
   2: 0100007F:C002 0100007F:0B5F 01 00000000:00000000 00:00000000 00000000  1000        0 3 1
   3: 0100007F:C003 0100007F:0B5F 01 00000000:00000000 00:00000000 00000000     0        0 4 1
`
	for client, want := range map[string]bool{"127.0.0.1:49153": true, "127.0.0.1:49154": false, "127.0.0.1:49155": false, "127.0.0.1:49156": false} {
		assert.Equal(t, want, ofAnotherUser(sockets, client, 1000), client)
	}
}
