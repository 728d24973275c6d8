package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDeadcodeFailsOnlyWhenToldToAndOnFindings(t *testing.T) {
	u := newUser(t)
	assert.Equal(t, "No dead code found.\n", u.jarvis("deadcode", "--fail"))
	assert.Contains(t, u.jarvis("deadcode", "--why", "Total"), "cart.go::Total is live:")

	u.write("old.go", "package shop\n\nfunc old() {}\n")
	const listed = "Dead code candidates:\n  old.go (file)\n"
	assert.Equal(t, listed, u.jarvis("deadcode"))
	code, stdout, stderr := u.try("deadcode", "--fail")
	assert.Equal(t, 1, code)
	assert.Equal(t, listed, stdout)
	assert.Contains(t, stderr, "1 dead code candidate found")

	u.write(".gitignore", ".jarvis.json\n")
	u.write(".jarvis.json", `{"entryPoints": ["old.go"]} // not in the index`)
	assert.Contains(t, u.jarvis("deadcode"), "  old.go::old (function)\n")

	u.write(".jarvis.json", "{\n\"entryPoints\": 1}")
	code, _, stderr = u.try("deadcode")
	assert.Equal(t, 1, code)
	assert.Contains(t, stderr, `line 2: "entryPoints" has a number where a list belongs`)
}
