package main

import (
	"context"
	"os/exec"
)

// place is where a subject works: a checkout, and a scratch folder for whatever it keeps outside that.
type place struct{ root, scratch string }

// subject is a program under measurement.
type subject interface {
	name() string
	// steps are the measurements that apply to it.
	steps(t *trial) []step
}

// step is one measurement, which adds figures to its trial.
type step struct {
	id      string // by which --only chooses it; empty for one that always runs
	name    string
	measure func(context.Context) error
}

// indexer is a subject that builds an index.
type indexer interface {
	// index is the command that builds it from nothing, without compilers.
	index(ctx context.Context, at place) *exec.Cmd
	// state is the folder that holds it.
	state(at place) string
}

// server is an indexer that answers over MCP.
type server interface {
	indexer
	// update is the command that brings an index up to date.
	update(ctx context.Context, at place) *exec.Cmd
	serve(ctx context.Context, at place) *exec.Cmd
	// questions are the calls about a symbol that are timed. The first asks for its definition.
	questions(about symbol) []timed
	// locates asks for a definition by name, and reports whether the answer is the right one.
	locates(s *session, want symbol) (bool, error)
	// refused reports whether an answer is an error in the guise of data.
	refused(answer string) bool
}

// symbol is a declaration in the corpus.
type symbol struct {
	id                 string // as jarvis spells it
	name, path         string
	line, column       int // of the name: the line from 1, the column in bytes from 0
	isFunction, isType bool
}

// The rows that several subjects share.
const (
	rowDefinition = "definition"
	rowCallers    = "callers"
	rowRareWord   = "search for a rare word"
	rowCommonWord = "search for a common word"
)

// question is one call of a tool.
type question struct {
	tool      string
	arguments map[string]any
}

// timed is a question with the row of the table that it counts in.
type timed struct {
	row string
	question
}
