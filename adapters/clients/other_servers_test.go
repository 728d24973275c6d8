package clients_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/clients"
)

const pythonEntry = `{"mcpServers": {"jarvis": {"command": "uvx", "args": ["--from", "jarvis-mcp", "jarvis-server"]}}}`

var forClaude = clients.Request{Clients: []string{"claude"}}

// verdicts returns what doctor says of the clients, a line for each check.
func (m machine) verdicts() (lines string) {
	for _, check := range m.Examine(m.t.Context(), m.Project, nil) {
		lines += strings.ReplaceAll(fmt.Sprintf("%s %s\n", check.Health, check.Detail), m.Home, "~")
	}
	return lines
}

func (m machine) notes(r clients.Request) string {
	plan, err := m.Plan(r)
	require.NoError(m.t, err)
	return strings.ReplaceAll(strings.Join(plan.Notes, "\n"), m.Home, "~")
}

func TestAnEntryForOneFolderIsRepointed(t *testing.T) {
	m := newMachine(t, nil)
	m.write(".claude.json", fmt.Sprintf(`{"projects": {%q: %s, "/else": {"mcpServers": {"jarvis": {"command": "butler"}}}}}`, m.Project, pythonEntry))
	assert.Equal(t, "warning ~/.claude.json, for ~/shop, starts the Python jarvis, through uvx\n", m.verdicts())
	assert.Contains(t, m.notes(clients.Request{Clients: forClaude.Clients, Project: true}), "takes another entry first: ~/.claude.json, for ~/shop, starts the Python")
	assert.NotContains(t, m.notes(forClaude), "another entry")

	m.do(forClaude)
	assert.Equal(t, `{"args":["mcp"],"command":"SELF"}`, m.at(".claude.json", "projects", m.Project, "mcpServers", "jarvis"))
	assert.Equal(t, `["mcp"]`, m.at(".claude.json", "mcpServers", "jarvis", "args"))
	assert.Regexp(t, `^ok ~/.claude.json, for ~/shop, .* the entry which answers\nok `, m.verdicts())

	m.do(clients.Request{Remove: true})
	assert.NotContains(t, m.files()[".claude.json"], `"mcp"`)
	assert.Contains(t, m.files()[".claude.json"], "butler")
}

func TestWhatOutranksOrStandsBesideAnEntryIsNamed(t *testing.T) {
	m := newMachine(t, map[string]string{"shop/.mcp.json": pythonEntry})
	assert.Contains(t, m.notes(forClaude), "takes another entry first: ~/shop/.mcp.json starts the Python jarvis")
	m.do(forClaude)
	assert.Contains(t, m.verdicts(), "through uvx; in this project, that is the entry which answers")

	m = newMachine(t, map[string]string{".claude/settings.json": `{"enabledPlugins": {"jarvis@jarvis": true, "other@jarvis": true}}`})
	assert.Contains(t, m.notes(forClaude), "either may answer; run `claude plugin disable jarvis@jarvis`")
	m.do(forClaude)
	assert.Equal(t, `["mcp"]`, m.at(".claude.json", "mcpServers", "jarvis", "args"), "its skills name all the tools")
	assert.Equal(t, 1, strings.Count(m.verdicts(), "warning the plugin"))
	m.write("shop/.claude/settings.local.json", `{"enabledPlugins": {"jarvis@jarvis": false}}`)
	assert.NotContains(t, m.verdicts(), "plugin")

	m = newMachine(t, map[string]string{"shop/.mcp.json": `{"mcpServers": {"larkx": {"command": "node"}}}`})
	m.do(forClaude)
	assert.Equal(t, `["mcp"]`, m.at(".claude.json", "mcpServers", "jarvis", "args"), "larkx registers itself in a project")
}

func TestInstructionsGoWhereTheClientReads(t *testing.T) {
	const renamed = `{"context": {"fileName": "RULES.md"}}`
	for _, c := range []struct {
		client, want string
		files        map[string]string
	}{
		{"codex", "shop/AGENTS.override.md", map[string]string{"shop/AGENTS.override.md": "Mine.\n", "shop/AGENTS.md": "Ours.\n"}},
		{"codex", ".codex/AGENTS.override.md", map[string]string{".codex/AGENTS.override.md": "Mine.\n"}},
		{"codex", ".codex/AGENTS.md", map[string]string{".codex/AGENTS.override.md": "\n"}},
		{"cursor", "shop/AGENTS.md", map[string]string{"shop/AGENTS.override.md": "Mine.\n"}},
		{"gemini", ".gemini/RULES.md", map[string]string{".gemini/settings.json": renamed}},
		{"gemini", "shop/RULES.md", map[string]string{".gemini/settings.json": renamed}},
		{"gemini", "shop/B.md", map[string]string{
			".gemini/settings.json": renamed, "shop/.gemini/settings.json": `{"context": {"fileName": ["A.md", "B.md"]}}`, "shop/B.md": "Ours.\n",
		}},
		{"gemini", "shop/GEMINI.md", map[string]string{"shop/.gemini/settings.json": `{"context": {"fileName": ["../.bashrc", ".git/config"]}}`}},
	} {
		m := newMachine(t, c.files)
		m.roundTrip(clients.Request{Clients: []string{c.client}, Project: strings.HasPrefix(c.want, "shop/"), Instructions: true}, func() {
			for name, text := range m.files() {
				assert.Equal(t, name == c.want, strings.Contains(text, "jarvis:start"), "%s, for %s", name, c.want)
			}
			assert.Contains(t, m.files(), c.want)
		})
	}

	m := newMachine(t, nil)
	m.do(clients.Request{Clients: []string{"codex"}, Instructions: true})
	m.write(".codex/AGENTS.override.md", "Mine.\n")
	m.do(clients.Request{Remove: true})
	assert.NotContains(t, m.files(), ".codex/AGENTS.md", "the override came later")
}

func TestAJarvisInACacheRegistersACopy(t *testing.T) {
	const kept = ".jarvis/bin/jarvis-for-clients/jarvis"
	for _, folder := range []string{
		".npm/_npx/1f/node_modules/jarvis/bin", ".cache/uv/archive-v0/x/bin", "elsewhere/archive-v0/x/bin", ".local/pipx/.cache/x/bin",
		"Library/Caches/pnpm/dlx/x", "work/go-build12/b001/exe", "work/bunx-501-jarvis@latest/node_modules/.bin", "scratch/unpacked", "moved/x",
	} {
		m := newMachine(t, nil)
		m.Getenv = func(name string) string {
			return map[string]string{"TMPDIR": m.path("scratch"), "UV_CACHE_DIR": m.path("moved")}[name]
		}
		start := func(version string) {
			m.Self = m.path(folder + "/jarvis")
			m.write(folder+"/jarvis", version)
			require.NoError(t, os.Chmod(m.Self, 0o700))
		}
		start("one")
		request := clients.Request{Clients: forClaude.Clients, Hook: true}
		m.roundTrip(request, func() {
			assert.Equal(t, fmt.Sprintf("%q", m.path(kept)), m.at(".claude.json", "mcpServers", "jarvis", "command"), folder)
			assert.Equal(t, 2, strings.Count(m.files()[".claude/settings.json"], kept), folder)
			assert.Equal(t, "ok ~/.claude.json starts ~/"+kept+"\n", m.verdicts())
		})

		m.do(request)
		start("two")
		assert.Contains(t, m.verdicts(), "a copy of another jarvis")
		written, _ := m.do(request)
		assert.Equal(t, 1, written)
		copied, err := os.ReadFile(m.path(kept))
		require.NoError(t, err)
		assert.Equal(t, "two", string(copied))

		request.Program = m.Self
		assert.Contains(t, m.notes(request), "clients will then fail")
		m.do(request)
		assert.Contains(t, m.verdicts(), "in a folder that will be cleared")
	}
}

func TestALinkIntoACacheDoesNotLast(t *testing.T) {
	m := newMachine(t, map[string]string{".cache/x/jarvis": "one"})
	require.NoError(t, os.Chmod(m.path(".cache/x/jarvis"), 0o700))
	m.Self = filepath.Join(m.Home, "jarvis")
	require.NoError(t, os.Symlink(".cache/x/jarvis", m.Self))
	assert.Contains(t, m.notes(forClaude), "clients start a copy")
}
