package overview

import (
	"context"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/repomap"
	"jarvis/domain/review"
)

const (
	// aboutShare bounds the introduction of an outline: it takes at most one in this many of its bytes.
	aboutShare = 5
	// leastOutline is the size in bytes below which an outline has room only for its files.
	leastOutline = 1000
	// maxCommands is how many commands for tests it gives.
	maxCommands = 3
)

// introduction is the lines that say what a snapshot's project is.
type introduction []string

// about returns as many lines of the introduction as fit in room bytes.
func about(ctx context.Context, r *repos.Lease, a *repomap.Map, room int) (lines []string, err error) {
	all, err := repos.Derive(ctx, r, func() (*introduction, error) {
		commands, err := review.SuiteCommands(ctx, review.State{World: r.Snapshot, Resolver: r.Resolver, Graph: a.Graph}, a.TestSamples())
		var made introduction
		for _, line := range [...][2]string{
			{"Stack", a.Stack()}, {"Entry points", a.EntryPoints()}, {"Routes", a.Routes()}, {"Tests", domain.SomeOf(commands, maxCommands)},
		} {
			if line[1] != "" {
				made = append(made, line[0]+": "+line[1])
			}
		}
		return &made, err
	})
	if err != nil {
		return nil, err
	}
	for _, line := range *all {
		if len(line) <= room {
			lines, room = append(lines, line), room-len(line)
		}
	}
	return lines, nil
}
