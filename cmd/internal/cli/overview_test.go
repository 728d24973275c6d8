package cli_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCommandsOfTheMap(t *testing.T) {
	u := newUser(t)
	assert.Contains(t, u.jarvis("context"), "\ncart.go[go]: Total@3\ntill.go[go]: Sum@3\n")
	assert.Contains(t, u.jarvis("context", "--file", "cart.go"), "cart.go[go]: func Total() int@3\n")
	assert.Contains(t, u.jarvis("context", "--level", "1", "--json"), `"text":"cart.go[go]"`)
	assert.Equal(t, "Total@3 cart.go (function)\n", u.jarvis("search", "tot"))
	assert.Equal(t, "1 file depends on cart.go:\n  till.go\n", u.jarvis("impact", "cart.go"))
	assert.Contains(t, u.jarvis("stats", "--json"), `"levelTokens":[6,10,16,16]`)
	assert.Contains(t, u.jarvis("stats"), "reading the source")

	u.write("go.mod", "module shop\nrequire (\n")
	assert.Equal(t, "Nothing imports till.go\n", u.jarvis("impact", "till.go"))
	assert.Contains(t, u.jarvis("status"), "malformed manifest: go.mod:")
}

func TestSummariesByAModel(t *testing.T) {
	u := newUser(t)
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.NotContains(t, string(body), "CANARY")
		requests.Add(1)
		fmt.Fprint(w, `{"choices": [{"message": {"content": "Adds things up."}}]}`)
	}))
	defer server.Close()
	settings := fmt.Sprintf(`{"ai": {"provider": "openai", "url": %q, "model": "tiny"}, "exclude": ["hidden.go"]}`, server.URL)
	u.write(".jarvis.json", settings)
	u.write("hidden.go", "package shop // CANARY\n")
	u.write(".env", "KEY=CANARY\n")
	configure := func(text string) {
		require.NoError(t, os.MkdirAll(u.data, 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(u.data, "config.json"), []byte(text), 0o600))
	}

	code, _, stderr := u.try("index", "--ai")
	assert.Equal(t, 1, code)
	assert.Contains(t, stderr, "no model is configured", "a repository cannot name one")
	configure("{\n\"ai\": {\n\"command\": 7}}")
	_, _, stderr = u.try("index", "--ai")
	assert.Contains(t, stderr, `config.json: line 3: "ai.command" has a number where`)

	configure(settings)
	u.jarvis("index")
	assert.Zero(t, requests.Load())
	code, stdout, stderr := u.try("index", "--ai")
	require.Zero(t, code, stderr)
	assert.Equal(t, "indexed my-shop\n", stdout)
	assert.Contains(t, stderr, "to tiny at "+server.URL+"/v1/chat/completions")

	u.jarvis("forget", "my-shop")
	u.jarvis("index", "--ai")
	assert.EqualValues(t, 2, requests.Load())
	assert.Contains(t, u.jarvis("context", "--level", "4"), "// Adds things up.\ncart.go[go]")
}
