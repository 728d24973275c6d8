package clients_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tailscale/hujson"

	"jarvis/adapters/clients"
	"jarvis/domain"
)

// machine has a home folder, with a project in it, and no client.
type machine struct {
	*clients.Machine
	t *testing.T
}

func newMachine(t *testing.T, files map[string]string) machine {
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	m := machine{t: t, Machine: &clients.Machine{
		Home: top + "/home", Project: top + "/home/shop", DataDir: top + "/home/.jarvis", Self: top + "/it's bin/jarvis", OS: "linux",
		Getenv:   func(string) string { return "" },
		LookPath: func(name string) (string, error) { return exec.LookPath(filepath.Join("/", name)) },
	}}
	m.write("../it's bin/jarvis", "")
	require.NoError(t, os.Chmod(m.Self, 0o700))
	for name, text := range files {
		m.write(name, text)
	}
	return m
}

func (m machine) path(name string) string { return filepath.Join(m.Home, name) }

func (m machine) write(name, text string) {
	require.NoError(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o700))
	require.NoError(m.t, os.WriteFile(m.path(name), []byte(text), 0o600))
}

// files returns the home folder's files, but for jarvis's own.
func (m machine) files() map[string]string {
	all := map[string]string{}
	_ = fs.WalkDir(os.DirFS(m.Home), ".", func(name string, _ fs.DirEntry, _ error) error {
		if text, err := os.ReadFile(m.path(name)); err == nil && !strings.HasPrefix(name, ".jarvis/") {
			all[name] = string(text)
		}
		return nil
	})
	return all
}

// do carries out a request, and returns how many files it wrote and why it left others.
func (m machine) do(r clients.Request) (written int, refusals string) {
	plan, err := m.Plan(r)
	require.NoError(m.t, err)
	for _, change := range plan.Changes {
		if change.Err != nil {
			refusals += change.Err.Error()
		} else if change.Needed() {
			require.NoError(m.t, m.Apply(&change))
			written++
		}
	}
	return written, refusals
}

// at returns a value of a file as JSON, with the program's path as SELF.
func (m machine) at(name string, path ...string) string {
	var tree any
	text := []byte(strings.TrimPrefix(m.files()[name], "\ufeff") + "\n")
	if strings.HasSuffix(name, ".toml") {
		require.NoError(m.t, toml.Unmarshal(text, &tree))
	} else {
		text, err := hujson.Standardize(text)
		require.NoError(m.t, err, m.files()[name])
		require.NoError(m.t, json.Unmarshal(text, &tree))
	}
	for _, key := range path {
		tree = tree.(map[string]any)[key]
	}
	encoded, _ := json.Marshal(tree)
	return strings.ReplaceAll(string(encoded), m.Self, "SELF")
}

// roundTrip installs twice and uninstalls, which must leave every byte as it was.
func (m machine) roundTrip(r clients.Request, between func()) {
	before := m.files()
	written, refusals := m.do(r)
	require.Empty(m.t, refusals)
	require.NotZero(m.t, written)
	between()
	written, _ = m.do(r)
	assert.Zero(m.t, written, "the second time")
	m.do(clients.Request{Clients: r.Clients, Project: r.Project, Remove: true})
	assert.Equal(m.t, before, m.files())
}

const (
	untyped = `{"args":["mcp","--tools","core","--format","text"],"command":"SELF"}`
	typed   = `{"args":["mcp","--tools","core","--format","text"],"command":"SELF","type":"stdio"}`
)

func TestEachClientGetsItsOwnFormat(t *testing.T) {
	for _, c := range []struct{ client, user, project, servers, entry string }{
		{"claude", ".claude.json", ".mcp.json", "mcpServers", typed},
		{"cursor", ".cursor/mcp.json", ".cursor/mcp.json", "mcpServers", `{"args":["mcp","--dir","${workspaceFolder}","--tools","core","--format","text"],"command":"SELF","type":"stdio"}`},
		{"codex", ".codex/config.toml", ".codex/config.toml", "mcp_servers", untyped},
		{"gemini", ".gemini/settings.json", ".gemini/settings.json", "mcpServers", untyped},
		{"vscode", ".config/Code/User/mcp.json", ".vscode/mcp.json", "servers", typed},
	} {
		for project, file := range map[bool]string{false: c.user, true: "shop/" + c.project} {
			m := newMachine(t, nil)
			m.roundTrip(clients.Request{Clients: []string{c.client}, Project: project}, func() {
				assert.Len(t, m.files(), 1)
				assert.Equal(t, c.entry, m.at(file, c.servers, "jarvis"), file)
			})
		}
	}
}

func TestOnlyTheClientsThatAreFoundAreChanged(t *testing.T) {
	m := newMachine(t, nil)
	_, err := m.Plan(clients.Request{})
	assert.ErrorContains(t, err, "no MCP client was found")
	_, err = m.Plan(clients.Request{Clients: []string{"emacs"}})
	assert.ErrorContains(t, err, "choose from claude, cursor")

	m.write(".codex/history", "")
	m.roundTrip(clients.Request{}, func() { assert.Len(t, m.files(), 2) })
}

func TestTheRestOfAJSONFileSurvivesInAnyLayout(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 66))
	pick := func(among ...string) string { return among[random.IntN(len(among))] }
	for range 60 {
		text := pick(`{}`, `{~}`, `{~"a":~1.50~}`, `{~"mcpServers":~{}~}`, `{~"a":~"jarvis",~"mcpServers":~{~}~}`,
			`{~"mcpServers":~{~"x":~{"command":"x"}~},~"z":[]~}`, `{~"mcpServers":~{~"x":~{},~},~}`)
		for strings.Contains(text, "~") {
			text = strings.Replace(text, "~", pick("", " ", "\n", "\n\t", "\n    ", " // mine\n  ", "/* } */", "\n\n  // mine\n  "), 1)
		}
		text = pick("", "\ufeff", "// top\n") + strings.ReplaceAll(text, "\n", pick("\n", "\r\n")) + pick("", "\n", " // end")
		m := newMachine(t, map[string]string{".gemini/settings.json": text})
		m.roundTrip(clients.Request{}, func() {
			assert.Equal(t, untyped, m.at(".gemini/settings.json", "mcpServers", "jarvis"))
			assert.Equal(t, strings.Count(text, "// mine"), strings.Count(m.files()[".gemini/settings.json"], "// mine"))
		})
	}
}

func TestTheRestOfATOMLFileSurvives(t *testing.T) {
	for _, text := range []string{
		"", "model = 'x' # mine", "# mine\r\n[mcp_servers.x]\r\ncommand = \"x\"\r\n", "[a]\nb = '''\n[mcp_servers.jarvis]\n'''\n\n\n",
	} {
		m := newMachine(t, map[string]string{".codex/config.toml": text})
		m.roundTrip(clients.Request{}, func() {
			assert.Equal(t, untyped, m.at(".codex/config.toml", "mcp_servers", "jarvis"))
			assert.True(t, strings.HasPrefix(m.files()[".codex/config.toml"], text))
		})
	}
}

func TestAnEarlierEntryIsRepointedAndKeepsTheUsersSettings(t *testing.T) {
	m := newMachine(t, map[string]string{
		".codex/config.toml": "[mcp_servers.jarvis]\n# mine\ncommand = '/old/jarvis'\nargs = [\n  'mcp', '--tools=larkx', '--debounce', '9',\n]\n" +
			"[mcp_servers.jarvis.env]\nA = 'b'\n\n[other]\nc = 1\n",
		".gemini/settings.json": `{"mcpServers": {"jarvis": {"command": "uvx", "args": ["--from", "jarvis-mcp", "jarvis-server"], "trust": true}}}`,
	})
	m.do(clients.Request{Clients: []string{"gemini"}, Remove: true})
	assert.Contains(t, m.files()[".gemini/settings.json"], "uvx", "install did not write it")

	m.DataDir = m.path(".jarvis/elsewhere")
	_, refusals := m.do(clients.Request{Tools: []string{"core"}})
	require.Empty(t, refusals)
	dataDir := fmt.Sprintf(`"JARVIS_DATA_DIR":%q`, m.DataDir)
	assert.Equal(t, `{"args":["mcp","--debounce","9","--tools","core"],"command":"SELF","env":{"A":"b",`+dataDir+`}}`, m.at(".codex/config.toml", "mcp_servers", "jarvis"))
	assert.Equal(t, `{"args":["mcp","--tools","core"],"command":"SELF","env":{`+dataDir+`},"trust":true}`, m.at(".gemini/settings.json", "mcpServers", "jarvis"))

	m.do(clients.Request{Remove: true})
	assert.Equal(t, `{"other":{"c":1}}`, m.at(".codex/config.toml"))
}

func TestWhatCannotBeEditedSafelyIsLeftWithAReason(t *testing.T) {
	for _, c := range []struct{ file, text, reason string }{
		{".claude.json", `{"mcpServers": {`, "line 2"},
		{".claude.json", `[]`, "not a JSON object"},
		{".claude.json", `{"mcpServers": []}`, "mcpServers is not an object"},
		{".claude.json", "\xff\xfe{\x00}\x00", "not UTF-8"},
		{".claude.json", `{"mcpServers": {"jarvis": {"url": "http://localhost/assistant"}}}`, "some other program"},
		{".codex/config.toml", "a = 1\nb = \n", "line 2"},
		{".codex/config.toml", "mcp_servers = {x = {command = 'x'}}\n", "line by line"},
	} {
		m := newMachine(t, map[string]string{c.file: c.text})
		_, refusals := m.do(clients.Request{})
		assert.Contains(t, refusals, c.reason)
		m.do(clients.Request{Remove: true})
		assert.Equal(t, map[string]string{c.file: c.text}, m.files())
	}
}

func TestInstructionsAndTheHookLeaveOtherToolsParts(t *testing.T) {
	const settings = "shop/.claude/settings.local.json"
	m := newMachine(t, map[string]string{
		"shop/CLAUDE.md": "@AGENTS.md\n", "shop/AGENTS.md": "# Mine\n\nNo last newline",
		settings: "{\n  // mine\n  \"hooks\": {\"SessionStart\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"other start\"}]}]}\n}\n",
	})
	m.roundTrip(clients.Request{Clients: []string{"claude", "codex"}, Project: true, Instructions: true, Hook: true}, func() {
		assert.Equal(t, "@AGENTS.md\n", m.files()["shop/CLAUDE.md"])
		assert.Equal(t, 1, strings.Count(m.files()["shop/AGENTS.md"], "<!-- jarvis:start -->"))
		assert.Regexp(t, `"SELF\\" session-start".*"other start"`, m.at(settings, "hooks", "SessionStart"))
	})
}

func TestSharedInstructionsStayUntilTheirLastReaderLeaves(t *testing.T) {
	m := newMachine(t, nil)
	m.do(clients.Request{Clients: []string{"cursor", "codex"}, Project: true, Instructions: true})
	m.do(clients.Request{Clients: []string{"cursor"}, Project: true, Remove: true})
	assert.Contains(t, m.files(), "shop/AGENTS.md")
	m.do(clients.Request{Clients: []string{"codex"}, Project: true, Remove: true})
	assert.Empty(t, m.files())
}

func TestUnpairedMarkersCostNoText(t *testing.T) {
	const text = "<!-- jarvis:start -->\nMine\n"
	m := newMachine(t, map[string]string{".codex/AGENTS.md": text})
	for _, r := range []clients.Request{{Instructions: true}, {Remove: true}} {
		_, refusals := m.do(r)
		assert.Contains(t, refusals, "jarvis:end")
		assert.Equal(t, text, m.files()[".codex/AGENTS.md"])
	}
}

func TestAWriteKeepsLinksModesACopyAndWhatTheClientSavedMeanwhile(t *testing.T) {
	m := newMachine(t, map[string]string{"dotfiles/claude.json": "{\n  \"key\": \"SECRET\"\n}\n"})
	require.NoError(t, os.Chmod(m.path("dotfiles/claude.json"), 0o640))
	require.NoError(t, os.Symlink("dotfiles/claude.json", m.path(".claude.json")))
	plan, err := m.Plan(clients.Request{})
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprint(plan.Changes[0].Diff()), "SECRET")

	const saved = `{"saved": 1}`
	m.write(".claude.json", saved)
	require.NoError(t, m.Apply(&plan.Changes[0]))
	assert.Equal(t, `{"mcpServers":{"jarvis":`+typed+`},"saved":1}`, m.at("dotfiles/claude.json"))
	info, err := os.Stat(m.path(".claude.json"))
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o640), info.Mode())
	copies, _ := filepath.Glob(m.Backups() + "/*/*")
	require.Len(t, copies, 1)
	kept, _ := os.ReadFile(copies[0])
	assert.Equal(t, saved, string(kept))
}

func TestAProjectsLinkLeadsNoWriteOutsideIt(t *testing.T) {
	m := newMachine(t, map[string]string{"notes.json": "{}", "shop/a": ""})
	require.NoError(t, os.Symlink("../notes.json", m.path("shop/.mcp.json")))
	_, refusals := m.do(clients.Request{Project: true})
	assert.Contains(t, refusals, "outside the project")
	assert.Equal(t, "{}", m.files()["notes.json"])
}

func TestExamine(t *testing.T) {
	m := newMachine(t, map[string]string{".claude.json": "{}"})
	m.do(clients.Request{Project: true})
	m.write(".cursor/mcp.json", "{")
	m.write(".codex/config.toml", "[mcp_servers.jarvis]\ncommand = '/gone/jarvis-server'\n")
	m.write(".gemini/settings.json", "{}")
	m.write("old/jarvis-server", "")
	require.NoError(t, os.Chmod(m.path("old/jarvis-server"), 0o700))
	m.write("shop/.vscode/mcp.json", fmt.Sprintf(`{"servers": {"jarvis": {"command": %q}}}`, m.path("old/jarvis-server")))
	health := map[string]domain.Health{}
	for _, check := range m.Examine(t.Context(), m.Project, nil) {
		health[check.Subject] = check.Health
		assert.Equal(t, check.Health != domain.Sound, strings.Contains(check.Fix, "jarvis install --client"), check)
	}
	assert.Equal(t, map[string]domain.Health{
		"Claude Code": domain.Sound, "Cursor": domain.Weak, "Codex": domain.Faulty, "Gemini CLI": domain.Absent, "VS Code": domain.Weak,
	}, health)
}

func TestWhatTheUserWroteAroundJarvisIsKept(t *testing.T) {
	hook := func(command string) string {
		return fmt.Sprintf(`{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": %q}]}]}}`, command)
	}
	server := func(entry string) string { return `{"mcpServers": {"jarvis": ` + entry + `}}` }
	for text, file := range map[string]string{
		hook("./env.sh && jarvis session-start"):                                ".claude/settings.json",
		hook("jarvis session-start | head"):                                     ".claude/settings.json",
		hook("jarvis session-start 2>/dev/null"):                                ".claude/settings.json",
		hook("timeout 5 /bin/jarvis session-start"):                             ".claude/settings.json",
		hook("DEBUG=1 jarvis session-start"):                                    ".claude/settings.json",
		hook("$(which go)/jarvis session-start"):                                ".claude/settings.json",
		hook("/bin/jarvis-with-env.sh session-start"):                           ".claude/settings.json",
		server(`{"command": "/bin/jarvis-with-env", "args": ["mcp"]}`):          ".claude.json",
		server(`{"command": "direnv", "args": ["exec", ".", "jarvis-server"]}`): ".claude.json",
		server(`{"command": "uvx", "args": ["--from", "/jarvis_mcp-1.0.0-py3-none-macosx_12_0_arm64.whl", "jarvis-server"]}`): ".claude.json",
		server(`{"command": "sh", "args": ["-c", ". env && jarvis mcp"]}`):                                                    ".claude.json",
		"[mcp_servers.jarvis]\ncommand = 'docker'\nargs = ['run', 'x', 'jarvis-server']\n":                                    ".codex/config.toml",
	} {
		m := newMachine(t, map[string]string{file: text})
		for _, r := range []clients.Request{{Hook: true}, {Remove: true}} {
			plan, err := m.Plan(r)
			require.NoError(t, err)
			assert.Contains(t, fmt.Sprint(plan.Notes), "what you wrote yourself", text)
			_, refusals := m.do(r)
			assert.Empty(t, refusals)
			if r.Remove || file != ".claude/settings.json" {
				assert.Equal(t, text, m.files()[file])
			} else { // beside the edit hook
				assert.Equal(t, 1, strings.Count(m.files()[file], "session-start"))
			}
		}
	}

	m := newMachine(t, map[string]string{".claude/settings.json": hook(`JARVIS_DATA_DIR='/it'\''s' '/old bin/jarvis' session-start`)})
	m.do(clients.Request{Hook: true})
	assert.Contains(t, m.at(".claude/settings.json"), `JARVIS_DATA_DIR=\"/it's\" \"SELF\" session-start`, "our own hook is repointed")
	m.do(clients.Request{Remove: true})
	assert.NotContains(t, m.files()[".claude/settings.json"], "session-start")
}

func TestTheUsersLinesInsideTheBlockAreKept(t *testing.T) {
	const file, mine = ".codex/AGENTS.md", "grep\n\nRun make first.\n"
	for _, r := range []clients.Request{{Instructions: true}, {Remove: true}} {
		m := newMachine(t, map[string]string{file: ""})
		m.do(clients.Request{Instructions: true})
		installed := m.files()[file]
		rewrapped := strings.Replace(installed, "MCP server ", "MCP server\n", 1)
		m.write(file, strings.Replace(rewrapped, "- `findReferences`", mine+"- `findReferences`", 1))
		if m.do(r); r.Remove {
			installed = ""
		}
		assert.Equal(t, installed+mine, m.files()[file])
	}
}

func TestAMinifiedFileShowsOnlyItsDifference(t *testing.T) {
	m := newMachine(t, map[string]string{".claude.json": `{"key":"` + strings.Repeat("SECRET", 50) + `"}`})
	plan, err := m.Plan(clients.Request{})
	require.NoError(t, err)
	diff := plan.Changes[0].Diff()
	assert.Contains(t, fmt.Sprint(diff), `"args":["mcp",`)
	assert.NotContains(t, fmt.Sprint(diff), "SECRET")
}

func TestEachClientGetsItsOwnEditHook(t *testing.T) {
	const command = `"command":"\"SELF\" hook"`
	grouped := func(event, matcher, timeout string) string {
		return `{"` + event + `":[{"hooks":[{` + command + `,"timeout":` + timeout + `,"type":"command"}],"matcher":"` + matcher + `"}]}`
	}
	for _, c := range []struct{ client, user, project, hooks string }{
		{"claude", ".claude/settings.json", ".claude/settings.local.json", grouped("PostToolUse", "Edit|MultiEdit|Write", "15")},
		{"codex", ".codex/hooks.json", ".codex/hooks.json", grouped("PostToolUse", "apply_patch", "15")},
		{"gemini", ".gemini/settings.json", ".gemini/settings.json", grouped("AfterTool", "write_file|replace", "15000")},
		{"cursor", ".cursor/hooks.json", ".cursor/hooks.json", `{"postToolUse":[{` + command + `,"matcher":"Write|Delete","timeout":15,"type":"command"}]}`},
		{"vscode", ".copilot/hooks/jarvis.json", ".github/hooks/jarvis.json", `{"PostToolUse":[{` + command + `,"timeout":15,"type":"command"}]}`},
	} {
		for project, file := range map[bool]string{false: c.user, true: "shop/" + c.project} {
			request := clients.Request{Clients: []string{c.client}, Project: project, EditHook: true}
			m := newMachine(t, nil)
			m.roundTrip(request, func() {
				assert.Equal(t, c.hooks, m.at(file, "hooks"))
				assert.Equal(t, c.client == "cursor", m.at(file, "version") == "1")
			})
			request.Hook = true
			m.roundTrip(request, func() {})
			for _, mine := range []string{"{}", `{"version": 1}`, `{"hooks": {}}`, `{"hooks": {"postToolUse": [{"command": "lint"}], "PostToolUse": [ ]}} // mine`} {
				newMachine(t, map[string]string{file: mine}).roundTrip(request, func() {})
			}
		}
	}
}

func TestAnEditHookOfTheUsersOwnIsKept(t *testing.T) {
	const file, mine = ".cursor/hooks.json", `{"version": 1, "hooks": {"postToolUse": [{"command": "nice jarvis hook"}]}}`
	m := newMachine(t, map[string]string{file: mine})
	for _, r := range []clients.Request{{}, {EditHook: true}, {Remove: true}} {
		plan, err := m.Plan(r)
		require.NoError(t, err)
		assert.NotContains(t, fmt.Sprint(plan.Notes), "--edit-hook")
		m.do(r)
		assert.Equal(t, mine, m.files()[file])
	}

	m = newMachine(t, map[string]string{".cursor/mcp.json": "{}"})
	plan, err := m.Plan(clients.Request{})
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(plan.Notes), "--edit-hook", "it is offered")
	m.do(clients.Request{EditHook: true})
	m.write(file, strings.Replace(m.files()[file], `"hooks": {`, `"hooks": {"stop": [],`, 1))
	m.do(clients.Request{Remove: true})
	assert.Equal(t, `{"hooks":{"stop":[]},"version":1}`, m.at(file), "a later hook needs the version")
}

func TestOnlyANewUserGetsTheCoreTools(t *testing.T) {
	for _, c := range []struct {
		text    string
		request clients.Request
		args    string
	}{
		{`{"mcpServers": {"jarvis": {"command": "jarvis", "args": ["mcp"]}}}`, clients.Request{}, `["mcp"]`},
		{`{"mcpServers": {"jarvis": {"command": "jarvis", "args": ["mcp", "--format=text"]}}}`, clients.Request{}, `["mcp","--format=text"]`},
		{`{"mcpServers": {"jarvis": {"command": "jarvis", "args": ["mcp", "--format=text"]}}}`, clients.Request{Format: "json"}, `["mcp","--format","json"]`},
		{`{"mcpServers": {"jarvis": {"command": "jarvis-server"}}}`, clients.Request{}, `["mcp"]`},
		{`{"mcpServers": {"code": {"command": "uvx", "args": ["jarvis-mcp"]}}}`, clients.Request{}, `["mcp"]`},
		{`{"projects": {"/shop": {"mcpServers": {"larkx": {"command": "npx"}}}}}`, clients.Request{}, `["mcp"]`},
		{`{"projects": {"/larkx": {}}}`, clients.Request{}, `["mcp","--tools","core","--format","text"]`},
		{`{}`, clients.Request{Tools: []string{"all"}}, `["mcp","--tools","all"]`},
		{`{}`, clients.Request{Format: "json"}, `["mcp","--tools","core","--format","json"]`},
	} {
		m := newMachine(t, map[string]string{".claude.json": c.text})
		m.do(c.request)
		assert.Equal(t, c.args, m.at(".claude.json", "mcpServers", "jarvis", "args"), c.text)
	}
}
