package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// peer is another indexer: the path of its executable. Both keep their index in the checkout.
type peer string

// command runs a peer with a home folder of its own, and with all that would reach the network turned off.
func (p peer) command(ctx context.Context, at place, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, string(p), args...)
	cmd.Dir = at.root
	cmd.Env = append(cmd.Environ(), "HOME="+at.scratch, "DO_NOT_TRACK=1", "CODEGRAPH_TELEMETRY=0", "CODEGRAPH_NO_UPDATE_CHECK=1",
		"CODEGRAPH_NO_DOWNLOAD=1", "CODEGRAPH_NO_DAEMON=1", "CODEGRAPH_MCP_TOOLS=explore,node,search,callers")
	return cmd
}

func (peer) state(at place) string { return filepath.Join(at.root, ".codegraph") }

// optave is npm's @optave/codegraph.
type optave struct{ peer }

func (optave) name() string { return "optave" }

func (o optave) steps(t *trial) []step { return []step{t.coldIndex(o)} }

func (o optave) index(ctx context.Context, at place) *exec.Cmd {
	return o.command(ctx, at, "build", ".")
}

// codegraph is npm's @colbymchenry/codegraph.
type codegraph struct{ peer }

func (codegraph) name() string { return "codegraph" }

func (c codegraph) steps(t *trial) []step {
	return []step{t.coldIndex(c), t.repeatedIndex(c), t.serverStart(c), t.warmAnswers(c, true), t.editsToAnswers(c, true)}
}

func (c codegraph) index(ctx context.Context, at place) *exec.Cmd {
	return c.command(ctx, at, "init", ".")
}

func (c codegraph) update(ctx context.Context, at place) *exec.Cmd {
	return c.command(ctx, at, "sync", ".")
}

// serve leaves out the watcher, which would slow the start and compete with sync.
func (c codegraph) serve(ctx context.Context, at place) *exec.Cmd {
	return c.command(ctx, at, "serve", "--mcp", "--no-watch")
}

func (codegraph) questions(about symbol) []timed {
	named := map[string]any{"symbol": about.name, "file": about.path}
	questions := []timed{{rowDefinition, question{"codegraph_node", named}}}
	if about.isFunction {
		questions = append(questions, timed{rowCallers, question{"codegraph_callers", named}})
	}
	return questions
}

func (codegraph) locates(s *session, want symbol) (bool, error) {
	answer, err := s.ask(question{"codegraph_node", map[string]any{"symbol": want.name}})
	return strings.Contains(answer, fmt.Sprintf("%s:%d\n", want.path, want.line)), err
}

// refused lets "not found" pass: the symbols are those that jarvis lists, and a peer may lack some.
func (codegraph) refused(answer string) bool { return answer == "" }

// ripgrep is the baseline for text search: the path of its executable.
type ripgrep string

func (ripgrep) name() string { return "ripgrep" }

func (r ripgrep) steps(t *trial) []step {
	return []step{{"search", "text search", func(ctx context.Context) error {
		return t.timeSearches(func(word string) error {
			cmd := exec.CommandContext(ctx, string(r), "--no-config", "--hidden", "--glob=!.git", "--line-number", "--fixed-strings", "--", word, ".")
			cmd.Dir = t.corpus.root
			_, err := finish(cmd)
			return err
		})
	}}}
}
