package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	// reviewedFiles is the size of the change that a new process reviews.
	reviewedFiles = 10
	// fewEdits is the least number of edits whose median is taken.
	fewEdits = 3
)

// wholeTools answer about a whole repository.
var wholeTools = []string{"get_dead_code", "reviewChange", "get_project_index"}

// addShare reports a median time, and its share of the cold index.
func (t *trial) addShare(name string, wall series) {
	t.add(name, wall.median(), "ms")
	t.add(name+", of the cold time", wall.median()/10/t.coldSeconds, "%")
}

// afterEdits times each whole-repository tool from the write of an edit, on a server that has answered them all before.
func (t *trial) afterEdits(j jarvis) step {
	return step{"after", "whole-repository answers after an edit", func(ctx context.Context) error {
		rounds := max(t.runs, fewEdits)
		renamed := t.inDistinctFiles(1 + rounds*len(wholeTools))
		err := t.withServer(ctx, j, func(s *session) error {
			if err := t.rename(renamed[0]); err != nil { // so that the first review has work to do
				return err
			}
			for _, tool := range wholeTools {
				if _, err := answered(j, s, question{tool, map[string]any{}}); err != nil {
					return err
				}
			}
			for i, tool := range wholeTools {
				var wall series
				for round := range rounds {
					started := time.Now()
					if err := t.rename(renamed[(1+i*rounds+round)%len(renamed)]); err != nil {
						return err
					}
					if _, err := answered(j, s, question{tool, map[string]any{}}); err != nil {
						return err
					}
					wall = append(wall, milliseconds(time.Since(started)))
				}
				t.addShare(tool+" after an edit", wall)
			}
			return nil
		})
		return errors.Join(err, t.undoEdits(ctx, j))
	}}
}

// firstAnswers times each whole-repository tool, and the UI's picture, from the start of a process.
// The index is up to date, and holds a change that is not committed.
func (t *trial) firstAnswers(j jarvis) step {
	return step{"first", "first whole-repository answers", func(ctx context.Context) (err error) {
		defer func() { err = errors.Join(err, t.undoEdits(ctx, j)) }()
		for _, about := range t.inDistinctFiles(reviewedFiles) {
			if err := t.rename(about); err != nil {
				return err
			}
		}
		if _, err := finish(j.update(ctx, t.place())); err != nil {
			return err
		}
		for _, tool := range wholeTools {
			var wall series
			for range t.runs {
				started := time.Now()
				if err := t.withServer(ctx, j, func(s *session) error {
					_, err := answered(j, s, question{tool, map[string]any{}})
					wall = append(wall, milliseconds(time.Since(started)))
					return err
				}); err != nil {
					return err
				}
			}
			t.addShare(tool+" in a new process", wall)
		}
		var wall series
		for range t.runs {
			took, err := t.firstPicture(ctx, j)
			if err != nil {
				return err
			}
			wall = append(wall, milliseconds(took))
		}
		t.addShare("the UI's first picture", wall)
		return nil
	}}
}

// editHook times `jarvis hook` as a whole process, each time on the rename of a declaration that the index has not taken in.
func (t *trial) editHook(j jarvis) step {
	return step{"hook", "the edit hook", func(ctx context.Context) (err error) {
		defer func() { err = errors.Join(err, t.undoEdits(ctx, j)) }()
		var wall series
		for _, about := range t.inDistinctFiles(t.edits) {
			if err := t.rename(about); err != nil {
				return err
			}
			cmd := j.command(ctx, t.place(), "hook")
			cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"tool_input": {"file_path": %q}}`, about.path))
			ran, err := finish(cmd)
			if err != nil {
				return err
			}
			wall = append(wall, milliseconds(ran.wall))
		}
		t.addShare("the edit hook", wall)
		t.add("the edit hook, p95", wall.percentile(95), "ms")
		return nil
	}}
}

// firstPicture starts `jarvis serve`, and asks for the scene that the page opens with.
func (t *trial) firstPicture(ctx context.Context, j jarvis) (took time.Duration, err error) {
	cmd := j.command(ctx, t.place(), "serve", "--no-open", "--port", "0")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return 0, err
	}
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	defer func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
		if _ = cmd.Wait(); err != nil {
			err = fmt.Errorf("%s: %w\n%s", cmd, err, stderr.Bytes())
		}
	}()
	printed, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return 0, err
	}
	page, err := url.Parse(strings.TrimSpace(printed))
	if err != nil {
		return 0, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+page.Host+"/api/scene", nil)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Authorization", "Bearer "+page.Query().Get("token"))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	scene, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, scene)
	}
	return time.Since(started), errors.Join(err, response.Body.Close())
}

// rename changes a declaration's name, which breaks its uses.
func (t *trial) rename(about symbol) error {
	file := filepath.Join(t.corpus.root, about.path)
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	lines := bytes.SplitAfter(text, []byte{'\n'})
	line := lines[min(about.line, len(lines))-1]
	at := min(about.column+1, len(line))
	lines[min(about.line, len(lines))-1] = slices.Concat(line[:at], []byte("Renamed"), line[at:])
	return os.WriteFile(file, slices.Concat(lines...), 0o600)
}

func (t *trial) undoEdits(ctx context.Context, j jarvis) error {
	if _, err := t.corpus.git(ctx, "checkout", "-q", "--", "."); err != nil {
		return err
	}
	_, err := finish(j.update(ctx, t.place()))
	return err
}

// memoryAfterUse reads a server's own memory after it has answered with every tool that reads, about a change under review.
func (t *trial) memoryAfterUse(j jarvis) step {
	return step{"memory", "memory after every tool", func(ctx context.Context) error {
		err := t.withServer(ctx, j, func(s *session) error {
			var questions []question
			for _, about := range t.symbols[:min(len(t.symbols), t.samples, fewSamples)] {
				for _, q := range j.questions(about) {
					questions = append(questions, q.question)
				}
			}
			for _, q := range questions {
				if _, err := answered(j, s, q); err != nil {
					return err
				}
			}
			if err := t.rename(t.symbols[0]); err != nil {
				return err
			}
			for _, tool := range wholeTools {
				if _, err := answered(j, s, question{tool, map[string]any{}}); err != nil {
					return err
				}
			}
			if err := t.addOwnMemory(s, "own memory, right after every tool"); err != nil {
				return err
			}
			if err := t.idleMemory(ctx, s, "idle server, after every tool"); err != nil {
				return err
			}
			return t.addOwnMemory(s, "own memory, idle after every tool")
		})
		return errors.Join(err, t.undoEdits(ctx, j))
	}}
}

// fewSamples is how many symbols each tool is asked about before memory is read.
const fewSamples = 50

// addOwnMemory reports a server's anonymous memory, where the system tells it apart from mapped files.
func (t *trial) addOwnMemory(s *session, name string) error {
	size, known, err := anonymousBytes(s.cmd.Process.Pid)
	if known {
		t.add(name, megabytes(size), "MB")
	}
	return err
}
