package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	editPatience = time.Minute
	retryPause   = 2 * time.Millisecond
)

// errUnseen ends the benchmark if it is jarvis's. A peer only loses the figure.
var errUnseen = fmt.Errorf("no answer showed an edit within %s", editPatience)

// inDistinctFiles returns at most n of the sampled symbols, each of a file of its own.
func (t *trial) inDistinctFiles(n int) (chosen []symbol) {
	for _, about := range t.symbols {
		if len(chosen) < n && !slices.ContainsFunc(chosen, func(other symbol) bool { return other.path == about.path }) {
			chosen = append(chosen, about)
		}
	}
	return chosen
}

// editsToAnswers times edits. With byCommand, the subject takes each in by its update
// command, which lasts long enough for as many edits as there are runs to tell.
func (t *trial) editsToAnswers(x server, byCommand bool) step {
	return step{"edits", "edits", func(ctx context.Context) error {
		rounds, update := t.edits, func() error { return nil }
		if byCommand {
			rounds, update = t.runs, func() error { _, err := finish(x.update(ctx, t.place())); return err }
		}
		return t.withWarmServer(ctx, x, func(s *session) error {
			e := editor{t, x, s, rounds, update}
			if err := e.time("edit of an ordinary file", "benchAny", t.inDistinctFiles(rounds)); err != nil || t.editFile == "" {
				return err
			}
			path := filepath.ToSlash(filepath.Clean(t.editFile))
			return e.time("edit of "+path, "benchNamed", []symbol{{path: path}})
		})
	}}
}

// editor edits files under a running server.
type editor struct {
	*trial
	server  server
	session *session
	rounds  int
	update  func() error
}

// time edits the symbols' files in turn, with no rest between an answer and the next write.
func (e editor) time(name, prefix string, in []symbol) error {
	var wall series
	wrong := 0
	for round := range e.rounds {
		path := in[round%len(in)].path
		file := filepath.Join(e.corpus.root, path)
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		edited, added := withDeclaration(text, path, fmt.Sprint(prefix, round))
		started := time.Now()
		if err := errors.Join(os.WriteFile(file, edited, 0o600), e.update()); err != nil {
			return err
		}
		misses, err := e.awaitDefinition(added)
		if err != nil {
			return err
		}
		wall, wrong = append(wall, milliseconds(time.Since(started))), wrong+misses
	}
	e.addSpread(name, wall)
	e.add(name+", answers without it", float64(wrong), "")
	return nil
}

func (e editor) awaitDefinition(added symbol) (misses int, err error) {
	for deadline := time.Now().Add(editPatience); time.Now().Before(deadline); misses++ {
		if right, err := e.server.locates(e.session, added); right || err != nil {
			return misses, err
		}
		time.Sleep(retryPause)
	}
	return misses, fmt.Errorf("%w: %s at %s:%d", errUnseen, added.name, added.path, added.line)
}
