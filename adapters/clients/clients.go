// Package clients registers jarvis with MCP clients, by editing their configuration files, and reads what they send to a hook.
//
// A change is planned first, as the text of a file before and after. Text is spliced
// and never printed anew, so comments, order and layout survive, and removing a part
// restores the bytes that were there. What jarvis adds is known by its content; no
// list of it is kept.
//
// Not handled: VS Code's other profiles and its Insiders build, and the plugins of clients other than Claude Code.
package clients

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// Machine is where the clients keep their files.
type Machine struct {
	Home    string
	Project string // the root of the current project, if there is one
	DataDir string
	// Self is the running program.
	Self   string
	OS     string
	Getenv func(name string) string
	// LookPath finds a program as a shell would.
	LookPath func(name string) (string, error)
}

// Local returns the machine of this process.
func Local(dataDir string) *Machine {
	home, _ := os.UserHomeDir() // Plan explains a missing one
	return &Machine{Home: home, DataDir: dataDir, Self: self(), OS: runtime.GOOS, Getenv: os.Getenv, LookPath: exec.LookPath}
}

// In returns the machine as seen from a project's root.
func (m *Machine) In(project string) *Machine {
	there := *m
	there.Project = project
	return &there
}

// self prefers the name that the program was started by: a package manager's link outlives the version behind it.
func self() string {
	running, _ := os.Executable()
	if named, err := exec.LookPath(os.Args[0]); err == nil && sameFile(named, running) {
		if named, err = filepath.Abs(named); err == nil {
			return named
		}
	}
	return running
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// client is what is known of one MCP client.
type client struct {
	name, title string
	programs    []string // any of them on PATH shows that the client is installed
	format      format
	servers     string // the key of the table of servers
	typed       bool   // an entry says "type": "stdio"
	// args tell the server where the project is, for a client that starts it elsewhere.
	args []string
	// user are absolute, and project are from the project's root.
	user, project files
	// trust is what the client asks of its user before it reads a project's file.
	trust    string
	editHook hookSlot
}

// files are a client's files in one scope. It may lack the instructions.
type files struct{ folder, config, instructions, hooks string }

// Names returns the names of the clients.
func Names() (names []string) {
	for _, c := range (&Machine{Getenv: os.Getenv}).clients() {
		names = append(names, c.name)
	}
	return names
}

func (m *Machine) clients() []client {
	claude := cmp.Or(m.Getenv("CLAUDE_CONFIG_DIR"), m.Home+"/.claude")
	codex := cmp.Or(m.Getenv("CODEX_HOME"), m.Home+"/.codex")
	gemini := cmp.Or(m.Getenv("GEMINI_CLI_HOME"), m.Home) + "/.gemini"
	code := m.vscodeFolder()
	return []client{{
		name: "claude", title: "Claude Code", programs: []string{"claude"}, format: jsonFormat{}, servers: "mcpServers", typed: true,
		user: files{claude, cmp.Or(m.Getenv("CLAUDE_CONFIG_DIR"), m.Home) + "/.claude.json", claude + "/CLAUDE.md", claude + "/settings.json"},
		// A hook names a path of this machine, so it goes in the settings that are not shared.
		project:  files{".claude", ".mcp.json", "CLAUDE.md", ".claude/settings.local.json"},
		trust:    "asks you to approve a project's servers",
		editHook: hookSlot{event: "PostToolUse", matcher: "Edit|MultiEdit|Write", timeout: hookSeconds},
	}, {
		name: "cursor", title: "Cursor", programs: []string{"cursor", "cursor-agent"}, format: jsonFormat{}, servers: "mcpServers", typed: true,
		args:     []string{"--dir", "${workspaceFolder}"},
		user:     files{folder: m.Home + "/.cursor", config: m.Home + "/.cursor/mcp.json", hooks: m.Home + "/.cursor/hooks.json"},
		project:  files{folder: ".cursor", config: ".cursor/mcp.json", instructions: agentsFile, hooks: ".cursor/hooks.json"},
		editHook: hookSlot{event: cursorEvent, matcher: "Write|Delete", timeout: hookSeconds, flat: true, versioned: true},
	}, {
		name: "codex", title: "Codex", programs: []string{"codex"}, format: tomlFormat{}, servers: "mcp_servers",
		user:     files{folder: codex, config: codex + "/config.toml", instructions: codex + "/" + agentsFile, hooks: codex + "/hooks.json"},
		project:  files{folder: ".codex", config: ".codex/config.toml", instructions: agentsFile, hooks: ".codex/hooks.json"},
		editHook: hookSlot{event: "PostToolUse", matcher: "apply_patch", timeout: hookSeconds, note: "runs a new hook only after you have trusted it in /hooks"},
		trust:    "reads a project's file only if you trust the project",
	}, {
		name: "gemini", title: "Gemini CLI", programs: []string{"gemini"}, format: jsonFormat{}, servers: "mcpServers",
		user:     files{folder: gemini, config: gemini + "/settings.json", instructions: gemini + "/GEMINI.md", hooks: gemini + "/settings.json"},
		project:  files{folder: ".gemini", config: ".gemini/settings.json", instructions: "GEMINI.md", hooks: ".gemini/settings.json"},
		editHook: hookSlot{event: "AfterTool", matcher: "write_file|replace", timeout: hookSeconds * 1000},
		trust:    "reads a project's file only if you trust the folder",
	}, {
		name: "vscode", title: "VS Code", programs: []string{"code"}, format: jsonFormat{}, servers: "servers", typed: true,
		user:     files{folder: code, config: code + "/User/mcp.json", hooks: m.Home + "/.copilot/hooks/jarvis.json"},
		project:  files{folder: ".vscode", config: ".vscode/mcp.json", instructions: agentsFile, hooks: ".github/hooks/jarvis.json"},
		editHook: hookSlot{event: "PostToolUse", timeout: hookSeconds, flat: true},
	}}
}

// vscodeFolder is the desktop's folder, or that of the remote server where only it exists, as in WSL.
func (m *Machine) vscodeFolder() string {
	desktop := cmp.Or(m.Getenv("XDG_CONFIG_HOME"), m.Home+"/.config") + "/Code"
	if m.OS == "darwin" {
		desktop = m.Home + "/Library/Application Support/Code"
	}
	if remote := m.Home + "/.vscode-server"; !exists(desktop) && exists(remote) {
		return remote + "/data"
	}
	return desktop
}

// filesOf returns a client's files in one scope, by absolute path.
func (m *Machine) filesOf(c client, project bool) files {
	if !project {
		return c.user
	}
	f := c.project
	for _, name := range []*string{&f.folder, &f.config, &f.instructions, &f.hooks} {
		if *name != "" {
			*name = filepath.Join(m.Project, *name)
		}
	}
	return f
}

// installed reports whether a client shows any sign of being on this machine.
func (m *Machine) installed(c client) bool {
	return exists(c.user.folder) || exists(c.user.config) || slices.ContainsFunc(c.programs, func(program string) bool {
		_, err := m.LookPath(program)
		return err == nil
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
