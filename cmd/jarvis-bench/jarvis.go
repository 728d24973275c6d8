package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// jarvis is our own subject: the path of its binary.
type jarvis string

func findJarvis(named string) (jarvis, error) {
	candidates := []string{named}
	if named == "" {
		self, _ := os.Executable() // without it, PATH is still tried
		candidates = []string{filepath.Join(filepath.Dir(self), "jarvis"), "jarvis"}
	}
	for _, candidate := range candidates {
		if path, err := executable(candidate); err == nil {
			return jarvis(path), nil
		}
	}
	return "", fmt.Errorf("no jarvis binary at %q: run `go build -o bin/ ./cmd/...`, or name one with --jarvis", candidates)
}

func (jarvis) name() string { return "jarvis" }

func (j jarvis) steps(t *trial) []step {
	return []step{
		t.coldIndex(j), t.repeatedIndex(j), t.secondWorktree(j), t.chooseSymbols(j), t.serverStart(j), t.warmAnswers(j, true),
		t.warmAnswers(j, false), t.searches(j), t.firstAnswers(j), t.afterEdits(j), t.editHook(j), t.memoryAfterUse(j), t.editsToAnswers(j, false),
	}
}

func (j jarvis) command(ctx context.Context, at place, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, string(j), args...)
	cmd.Dir = at.root
	cmd.Env = append(cmd.Environ(), "JARVIS_DATA_DIR="+j.state(at))
	return cmd
}

func (jarvis) state(at place) string { return filepath.Join(at.scratch, "data") }

func (j jarvis) index(ctx context.Context, at place) *exec.Cmd {
	return j.command(ctx, at, "index", "--no-scip", "--json", at.root)
}

// withNewIndex indexes a folder into a scratch data directory, which lasts as long as use runs.
func (j jarvis) withNewIndex(ctx context.Context, folder string, use func(place) error) (err error) {
	var at place
	if at.root, err = filepath.Abs(folder); err != nil {
		return err
	}
	if at.scratch, err = os.MkdirTemp("", "jarvis-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(at.scratch)) }()
	if _, err := finish(j.index(ctx, at)); err != nil {
		return err
	}
	return use(at)
}

func (j jarvis) update(ctx context.Context, at place) *exec.Cmd { return j.index(ctx, at) }

func (j jarvis) serve(ctx context.Context, at place) *exec.Cmd { return j.command(ctx, at, "mcp") }

// stagesOf reads the seconds spent per stage from the output of an index command, if it tells.
func stagesOf(output []byte) map[string]float64 {
	var printed struct{ Stages map[string]float64 }
	_ = json.Unmarshal(output, &printed) // with no stages, the report has no rows for them
	return printed.Stages
}

// symbols lists what a file declares.
func (jarvis) symbols(s *session, path string) ([]symbol, error) {
	var answer struct {
		Symbols []struct {
			Symbol, DisplayName, Kind string
			SelectionRange            struct{ Start struct{ Line, Character int } }
		}
	}
	if err := s.askJSON(question{"documentSymbols", map[string]any{"path": path, "limit": 5000}}, &answer); err != nil {
		return nil, err
	}
	var symbols []symbol
	for _, listed := range answer.Symbols {
		symbols = append(symbols, symbol{
			id: listed.Symbol, name: listed.DisplayName, path: path,
			line: listed.SelectionRange.Start.Line + 1, column: listed.SelectionRange.Start.Character,
			isFunction: slices.Contains([]string{"function", "method", "constructor"}, listed.Kind),
			isType:     slices.Contains([]string{"class", "struct", "interface", "enum", "type"}, listed.Kind),
		})
	}
	return symbols, nil
}

func (jarvis) questions(about symbol) []timed {
	named := map[string]any{"symbol": about.id}
	questions := []timed{{rowDefinition, question{"goToDefinition", named}}}
	others := []question{
		{"documentSymbols", map[string]any{"path": about.path}},
		{"findReferences", named},
		{"searchCode", map[string]any{"query": about.name, "literal": true}},
		{"semanticSearch", map[string]any{"query": "where is " + about.name + " handled"}},
		{"explore", map[string]any{"query": about.id}},
		{"getIndexStatus", map[string]any{}},
		{"get_project_index", map[string]any{}},
		{"search_symbol", map[string]any{"name": about.name}},
		{"get_file_summary", map[string]any{"filepath": about.path}},
		{"get_impact", map[string]any{"filepath": about.path}},
	}
	if about.isFunction {
		questions = append(questions, timed{rowCallers, question{"callHierarchy", map[string]any{"symbol": about.id, "direction": "incoming"}}})
		others = append(others, question{"callHierarchy", named}, question{"get_call_chain", named}, question{"blastRadius", map[string]any{"symbol_or_package": about.id}})
	}
	if about.isType {
		others = append(others, question{"typeHierarchy", named})
	}
	for _, q := range others {
		questions = append(questions, timed{q.tool, q})
	}
	return questions
}

func (jarvis) locates(s *session, want symbol) (bool, error) {
	var answer struct {
		Stale       bool
		Definitions []struct {
			Path       string
			LineNumber int
		}
	}
	if err := s.askJSON(question{"goToDefinition", map[string]any{"symbol": want.name}}, &answer); err != nil {
		return false, err
	}
	found := answer.Definitions
	return !answer.Stale && len(found) == 1 && found[0].Path == want.path && found[0].LineNumber == want.line, nil
}

func (jarvis) refused(answer string) bool {
	if !strings.HasPrefix(answer, "{") {
		return answer == "" || strings.HasPrefix(answer, "⚠ ")
	}
	var failure struct{ Error string }
	return json.Unmarshal([]byte(answer), &failure) != nil || failure.Error != ""
}
