package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

const (
	// commonWord is on many lines in every language.
	commonWord = "return"
	// rareWords is how many of the longest sampled names stand for rare words.
	rareWords = 20
)

// withServer runs work on a server of its own.
func (t *trial) withServer(ctx context.Context, x server, work func(*session) error) error {
	s, err := startSession(x.serve(ctx, t.place()))
	if err != nil {
		return err
	}
	return errors.Join(work(s), s.close())
}

// withWarmServer runs work on a server that has answered one question.
func (t *trial) withWarmServer(ctx context.Context, x server, work func(*session) error) error {
	return t.withServer(ctx, x, func(s *session) error {
		if _, err := answered(x, s, x.questions(t.symbols[0])[0].question); err != nil {
			return err
		}
		return work(s)
	})
}

// answered asks a question, and fails unless it gets a real answer.
func answered(x server, s *session, q question) (time.Duration, error) {
	started := time.Now()
	answer, err := s.ask(q)
	took := time.Since(started)
	// A script outside any package has no dependents to trace, and to say so is an answer.
	if err == nil && x.refused(answer) && !strings.Contains(answer, "is in no package") {
		err = fmt.Errorf("%s %v was refused: %s", q.tool, q.arguments, answer)
	}
	return took, err
}

// chooseSymbols lists the functions and types of as many random files as there are samples.
func (t *trial) chooseSymbols(j jarvis) step {
	return step{"", "choosing symbols", func(ctx context.Context) error {
		random := rand.New(rand.NewPCG(t.seed, 0))
		return t.withServer(ctx, j, func(s *session) error {
			files := random.Perm(len(t.corpus.sources))
			for _, i := range files[:min(len(files), t.samples)] {
				symbols, err := j.symbols(s, t.corpus.sources[i])
				if err != nil {
					return err
				}
				t.symbols = append(t.symbols, slices.DeleteFunc(symbols, func(s symbol) bool {
					return !s.isFunction && !s.isType || strings.ContainsAny(s.name, " (") // a test's title is no name
				})...)
			}
			if len(t.symbols) == 0 {
				return errors.New("the chosen files declare no function or type: raise --samples")
			}
			random.Shuffle(len(t.symbols), func(i, j int) { t.symbols[i], t.symbols[j] = t.symbols[j], t.symbols[i] })
			return nil
		})
	}}
}

func (t *trial) serverStart(x server) step {
	return step{"start", "server start", func(ctx context.Context) error {
		var wall series
		for run := range t.runs {
			started := time.Now()
			if err := t.withWarmServer(ctx, x, func(s *session) error {
				if wall = append(wall, milliseconds(time.Since(started))); run < t.runs-1 {
					return nil
				}
				t.add("server start to first answer", wall.median(), "ms")
				return t.idleMemory(ctx, s, "idle server, after one answer")
			}); err != nil {
				return err
			}
		}
		return nil
	}}
}

func (t *trial) idleMemory(ctx context.Context, s *session, name string) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(t.idle):
	}
	resident, err := residentBytes(ctx, s.cmd.Process.Pid)
	t.add(name, megabytes(resident), "MB")
	return err
}

// warmAnswers asks each question once, one tool after the other, so that no
// answer is a repeat of the one before. It times the tools that a peer has too, or else the others.
func (t *trial) warmAnswers(x server, shared bool) step {
	id, name := "callers", "definitions and callers"
	if !shared {
		id, name = "tools", "the other tools"
	}
	return step{id, name, func(ctx context.Context) error {
		var rows []string
		questions := map[string][]question{}
		for _, about := range t.symbols {
			for _, q := range x.questions(about) {
				if shared != (q.row == rowDefinition || q.row == rowCallers) {
					continue
				}
				if !slices.Contains(rows, q.row) {
					rows = append(rows, q.row)
				}
				if len(questions[q.row]) < t.samples {
					questions[q.row] = append(questions[q.row], q.question)
				}
			}
		}
		return t.withWarmServer(ctx, x, func(s *session) error {
			for _, row := range rows {
				var wall series
				for _, q := range questions[row] {
					took, err := answered(x, s, q)
					if err != nil {
						return err
					}
					wall = append(wall, milliseconds(took))
				}
				t.addSpread(row, wall)
			}
			return nil
		})
	}}
}

func (t *trial) addSpread(name string, wall series) {
	if len(wall) > 0 {
		t.add(name+", median", wall.median(), "ms")
		t.add(name+", p95", wall.percentile(95), "ms")
	}
}

func (t *trial) searches(j jarvis) step {
	return step{"search", "text search", func(ctx context.Context) error {
		return t.withWarmServer(ctx, j, func(s *session) error {
			return t.timeSearches(func(word string) error {
				_, err := answered(j, s, question{"searchCode", map[string]any{"query": word, "literal": true}})
				return err
			})
		})
	}}
}

// timeSearches times a search for each rare word, and for the common one, after one search that is not timed.
func (t *trial) timeSearches(search func(word string) error) error {
	var names []string
	for _, about := range t.symbols {
		names = append(names, about.name)
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	names = slices.Compact(names)
	if err := search(names[len(names)-1]); err != nil {
		return err
	}
	for _, kind := range []struct {
		row   string
		words []string
	}{{rowRareWord, names[:min(len(names), rareWords)]}, {rowCommonWord, slices.Repeat([]string{commonWord}, t.runs)}} {
		var wall series
		for _, word := range kind.words {
			started := time.Now()
			if err := search(word); err != nil {
				return err
			}
			wall = append(wall, milliseconds(time.Since(started)))
		}
		t.add(kind.row, wall.median(), "ms")
	}
	return nil
}
