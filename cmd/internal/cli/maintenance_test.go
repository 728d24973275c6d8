package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDoctorFailsOnlyForWhatIsBroken(t *testing.T) {
	u := newUser(t)
	said := u.jarvis("doctor")
	for _, want := range []string{"ok      git: ", "absent  scip-go: not installed", "`jarvis setup go`", "is not indexed yet", "watcher: "} {
		assert.Contains(t, said, want)
	}
	assert.NotContains(t, said, "scip-python", "the checkout has no use for it")
	assert.Empty(t, u.jarvis("list"), "it registers nothing")

	u.jarvis("index")
	assert.Contains(t, u.jarvis("doctor", "--json"), `{"subject":"index","status":"ok"`)

	require.NoError(t, os.WriteFile(filepath.Join(u.data, "config.json"), []byte("{"), 0o600))
	code, stdout, stderr := u.try("doctor")
	assert.Equal(t, 1, code)
	assert.Contains(t, stdout, "failed  config.json: ")
	assert.Contains(t, stderr, "checks failed: config.json")
}

func TestDoctorNamesADataDirectoryThatIsAFile(t *testing.T) {
	u := newUser(t)
	require.NoError(t, os.WriteFile(u.data, nil, 0o600))
	code, stdout, _ := u.try("doctor")
	assert.Equal(t, 1, code)
	assert.Contains(t, stdout, "failed  data directory: "+u.data+" is a file")
}

func TestDoctorNamesTheRuleThatLeavesAFileOut(t *testing.T) {
	u := newUser(t)
	u.write("web/.gitignore", "# built\ngen/\n")
	u.write(".jarvisignore", "*.snap\n")
	u.write(".jarvis.json", `{"exclude": ["old/"]}`)
	u.write("logo.png", "\x89PNG\x00")
	for _, path := range []string{"web/gen/deep/api.ts", "a.snap", "old/a.go", ".env"} {
		u.write(path, "text\n")
	}
	require.NoError(t, os.Symlink("web", filepath.Join(u.root, "link")))
	u.jarvis("index")
	u.write("new.go", "package shop\n")
	for path, want := range map[string]string{
		"cart.go":             "ok      cart.go: indexed in " + u.root + ": go",
		"new.go":              "no rule leaves it out",
		"web/gen/deep/api.ts": `web/gen matches "gen/" at web/.gitignore:2`,
		"a.snap":              `a.snap matches "*.snap" at .jarvisignore:1`,
		"old/a.go":            `old matches "old/" under "exclude"`,
		".env":                ".env is skipped (secret",
		"logo.png":            "logo.png is skipped (binary",
		"link/.gitignore":     "no link is followed",
		".git/HEAD":           ".git belongs to version control",
	} {
		assert.Contains(t, u.jarvis("doctor", path), want, path)
	}
	code, _, stderr := u.try("doctor", "nowhere.go")
	assert.Equal(t, 1, code)
	assert.Contains(t, stderr, "nowhere.go")
}

func TestSetupNamesTheToolThatItLacks(t *testing.T) {
	u := newUser(t)
	code, _, stderr := u.try("setup")
	assert.Equal(t, 1, code)
	assert.Contains(t, stderr, "scip-go: go is not on PATH")

	t.Chdir("/")
	_, _, stderr = u.try("setup")
	assert.Contains(t, stderr, "name what to install: c, cpp, go, java")
}
