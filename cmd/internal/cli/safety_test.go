package cli_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func writeFiles(t *testing.T, dir string, files map[string]string) {
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755))
	}
}

func readFiles(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var text []byte
			text, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(text)
		}
		return err
	}))
	return files
}

var usersFolder = map[string]string{"a.py": "x = 1\n", "index-1.db": "mine", "current": "mine", "lock": "", "stamps": "mine", "src/b.py": "y = 1\n"}

func TestADataDirectoryOfCheckoutsIsRefused(t *testing.T) {
	u := newUser(t)
	writeFiles(t, filepath.Join(u.data, "repos", "shop"), usersFolder)
	before := readFiles(t, u.data)
	code, _, stderr := u.try("index", filepath.Join(u.data, "repos", "shop"))
	assert.NotZero(t, code)
	assert.Contains(t, stderr, "JARVIS_DATA_DIR")
	u.try("forget", "shop")
	u.try("prune")
	assert.Equal(t, before, readFiles(t, u.data))
}

func TestTheUsersFilesAmongTheIndexesAreLeftAlone(t *testing.T) {
	u := newUser(t)
	u.jarvis("index", "--slug", "shop")
	shop, api := filepath.Join(u.data, "repos", "shop"), filepath.Join(u.data, "repos", "api")

	writeFiles(t, api, usersFolder)
	assert.NotEqual(t, "indexed api\n", u.jarvis("index", api), "the slug of the user's folder counts as taken")
	u.jarvis("forget", api)
	assert.Equal(t, usersFolder, readFiles(t, api))

	kept := map[string]string{"notes.txt": "mine", "index-1.db": "mine", "index-1700000000000000.d/a": "mine"}
	writeFiles(t, shop, kept)
	require.NoError(t, os.Symlink(filepath.Join(api, "a.py"), filepath.Join(shop, "current.next")))
	u.jarvis("index", "--force")
	u.jarvis("forget", "shop")
	assert.Equal(t, kept, readFiles(t, shop))
	assert.Equal(t, usersFolder, readFiles(t, api), "nothing is written through a link")

	u.jarvis("index", "--slug", "till")
	till := filepath.Join(u.data, "repos", "till")
	require.NoError(t, os.RemoveAll(till))
	require.NoError(t, os.Symlink(api, till))
	_, _, stderr := u.try("index")
	assert.Contains(t, stderr, "jarvis did not make "+till)
	u.jarvis("forget", "till")
	assert.Equal(t, usersFolder, readFiles(t, till+"/"))
}

func TestOtherUsersCannotReadTheDataDirectory(t *testing.T) {
	u := newUser(t)
	require.NoError(t, os.MkdirAll(filepath.Join(u.data, "repos"), 0o755))
	u.jarvis("index")
	require.NoError(t, filepath.Walk(u.data, func(path string, info fs.FileInfo, err error) error {
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
		return nil
	}))
}

// damageInPlace changes a file as a failing disk does, keeping its size and time.
func damageInPlace(t *testing.T, file string) {
	info, err := os.Stat(file)
	require.NoError(t, err)
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	at := bytes.Index(data, []byte("return Total"))
	if at < 0 {
		at = len(data) - 1
	}
	data[at] ^= 1
	require.NoError(t, os.WriteFile(file, data, 0o600))
	require.NoError(t, os.Chtimes(file, time.Time{}, info.ModTime()))
}

func TestDamageInPlaceIsFoundAndMended(t *testing.T) {
	u := newUser(t)
	u.jarvis("index", "--slug", "shop")
	damageInPlace(t, u.stored("*.zoekt")[0])
	assert.Equal(t, []string{"till.go"}, u.paths("grep", "return.Total"), "a search answers from no unchecked bytes")

	for _, pattern := range []string{"*.zoekt", "*.db"} {
		for _, command := range []string{"status", "doctor", "index"} {
			damaged := u.stored(pattern)[0]
			damageInPlace(t, damaged)
			_, stdout, stderr := u.try(command)
			assert.Contains(t, stdout+stderr, "damaged", "%s, %s", pattern, command)
			if command == "status" {
				u.jarvis("index")
			}
			assert.NoFileExists(t, damaged, "%s, %s", pattern, command)
		}
	}
}

func TestNoProgramOfTheCheckoutIsRun(t *testing.T) {
	u := newUser(t)
	ran := t.TempDir()
	tools := map[string]string{}
	for _, name := range []string{"scip-go", "scip-typescript", "npm", "node", "go", "summarize"} {
		tools[name] = "#!/bin/sh\n: > '" + filepath.Join(ran, name) + "'\n"
	}
	u.data = filepath.Join(u.root, "data")
	t.Setenv("JARVIS_DATA_DIR", u.data)
	writeFiles(t, filepath.Join(u.data, "bin"), map[string]string{"scip-go": tools["scip-go"]})
	require.NoError(t, os.Chmod(filepath.Join(u.data, "bin", "scip-go"), 0o755))
	writeFiles(t, filepath.Join(u.root, "tools"), tools)
	t.Setenv("PATH", filepath.Join(u.root, "tools")+":"+os.Getenv("PATH"))
	u.write("data/config.json", `{"ai": {"provider": "command", "command": ["summarize"]}}`)
	u.write("web/tsconfig.json", "{}")
	u.write("web/a.ts", "export const a = 1\n")

	u.jarvis("index", "web")
	u.jarvis("index")
	for _, args := range [][]string{{"doctor"}, {"setup", "go"}, {"setup", "typescript"}} {
		u.try(args...)
	}
	_, _, stderr := u.try("index", "--ai")
	assert.Contains(t, stderr, "outside the checkout")
	assert.Empty(t, readFiles(t, ran))
}
