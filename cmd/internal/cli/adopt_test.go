package cli_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThePythonJarvissSlugsWorkAtOnce(t *testing.T) {
	u := newUser(t)
	require.NoError(t, os.Mkdir(u.data, 0o700))
	db, err := sql.Open("sqlite", filepath.Join(u.data, "registry.db"))
	require.NoError(t, err)
	_, err = db.ExecContext(t.Context(), "CREATE TABLE repos AS SELECT 'store' AS slug, ? AS path", u.root)
	require.NoError(t, err)
	require.NoError(t, db.Close())
	t.Chdir("/")

	assert.Contains(t, u.jarvis("list"), "store\t- not_indexed")
	assert.Equal(t, []string{"cart.go", "till.go"}, u.paths("grep", "Total", "--repo", "*"))
	assert.Contains(t, u.jarvis("def", "Total", "--repo", "store"), "cart.go")
	assert.Contains(t, u.jarvis("status", "store", "--json"), `"outcome":"indexed"`)
}
