package cli_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestScriptsForThePythonJarvisAndLarkx(t *testing.T) {
	u := newUser(t)
	u.write("Till.kt", "class Till\n")
	watch := []string{"watch", u.root, "--slug", "Big Shop (2)", "--no-scip", "--no-semantic", "--language", "java", "--scheme", "App", "--debounce", "3"}
	assert.Contains(t, u.until("watching", watch), "indexed big-shop-2\n")
	status := u.jarvis("status", "big-shop-2")
	for _, line := range []string{"slug: big-shop-2", "path: " + u.root, "language: go", "status: indexed", "scipEnabled: false"} {
		assert.Contains(t, strings.Split(status, "\n"), line)
	}
	assert.Regexp(t, `(?m)^last_indexed: \d{4}-`, status)
	assert.Equal(t, "indexed big-shop-2\n", u.jarvis("reindex", "big-shop-2", "--scip", "--no-semantic"))
	assert.Contains(t, u.jarvis("status"), "scipEnabled: true")

	t.Setenv("JARVIS_DASHBOARD_PORT", "0")
	assert.Regexp(t, `^http://127.0.0.1:\d{5}/`, u.until("http", []string{"dashboard", "--watch", "--no-open"}))
	u.jarvis("setup-agents", "--client", "codex", "--command", "jarvis", "--yes")
	assert.FileExists(t, "AGENTS.md")
}

func TestPromptsForThePythonJarvis(t *testing.T) {
	u := newUser(t)
	u.commit()
	u.jarvis("index")
	status := func(args string) (answer map[string]any) {
		_, stdout, _ := u.try("call", "getIndexStatus", args)
		require.NoError(t, json.Unmarshal([]byte(stdout), &answer), stdout)
		return answer
	}
	assert.Subset(t, status(`{"repo": "mall"}`), map[string]any{"repo": "mall", "indexed": false, "generation": nil, "commit": nil, "stale": false, "freshness": "unknown"})
	code, _, _ := u.try("status", "mall", "--json")
	assert.Equal(t, 1, code)
	known := status(`{"repo": "my-shop", "repo_path": "."}`)
	assert.Subset(t, known, map[string]any{"indexed": true, "stale": false, "freshness": "fresh"})
	assert.Subset(t, known["last_index_run"], map[string]any{"outcome": "indexed"})
	assert.Subset(t, known["capabilities"].(map[string]any)["tools"].(map[string]any)["findReferences"], map[string]any{"available": true})
	assert.NotContains(t, u.jarvis("grep", "Total"), "was searched", "there is no other")

	u.git("worktree", "add", "-q", "../topic")
	u.write("../topic/new.go", "package shop\n\nfunc Fresh() {}\n")
	beside := status(`{"repo": "my-shop", "repo_path": "../topic"}`)
	assert.Subset(t, beside, map[string]any{"repo": "my-shop", "stale": true, "pendingFiles": 1.0})
	assert.Contains(t, beside["note"], filepath.Dir(u.root)+"/topic is another checkout")
	assert.NotContains(t, u.jarvis("call", "getIndexStatus", `{"repo": "my-shop", "repo_path": "../topic", "format": "text"}`), "ask again")

	assert.Contains(t, u.jarvis("call", "indexRepo", `{"path": "../topic"}`), `"status":"indexing","state":"starting"`)
	assert.Contains(t, u.jarvis("grep", "Fresh"), `only my-shop was searched; repo "*" adds the 1 more`)
	assert.Contains(t, u.jarvis("grep", "Fresh r:topic"), "topic: new.go")
}
