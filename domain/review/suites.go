package review

import (
	"context"
	"slices"

	"jarvis/domain/codegraph"
)

// SuiteCommands returns, in the order of some test files, the shell commands that run all that their runners know.
func SuiteCommands(ctx context.Context, state State, files []*codegraph.File) (commands []string, err error) {
	s := newSide(ctx, state)
	repo := &surroundings{s, map[string][]string{}}
	for _, file := range files {
		tests := &file.Conventions.Tests
		if tests.Runner == nil {
			continue
		}
		if runner := tests.Runner(repo, file.Path); runner.Name != "" {
			runner.Group = ""
			if line := shellLine(runner.Dir, tests.Command(runner, nil)); !slices.Contains(commands, line) {
				commands = append(commands, line)
			}
		}
	}
	return commands, s.failure()
}
