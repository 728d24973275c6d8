package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// trial measures one subject on one corpus. This file has the steps that run commands.
type trial struct {
	settings
	corpus  *corpus
	dir     string   // scratch
	symbols []symbol // in random order
	figures []figure

	coldSeconds float64
	indexBytes  int64
}

func (t *trial) place() place { return place{root: t.corpus.root, scratch: t.dir} }

func (t *trial) add(name string, value float64, unit string) {
	t.figures = append(t.figures, figure{name, value, unit})
}

func (t *trial) coldIndex(x indexer) step {
	return step{"", "cold index", func(ctx context.Context) (err error) {
		var wall, cpu, peak series
		stages := map[string]series{}
		for range t.runs {
			if err := os.RemoveAll(x.state(t.place())); err != nil {
				return err
			}
			u, err := finish(x.index(ctx, t.place()))
			if err != nil {
				return err
			}
			wall, cpu, peak = append(wall, u.wall.Seconds()), append(cpu, u.cpu.Seconds()), append(peak, megabytes(u.peakBytes))
			for stage, seconds := range stagesOf(u.output) {
				stages[stage] = append(stages[stage], seconds)
			}
		}
		t.coldSeconds = wall.median()
		t.add("cold index, wall", t.coldSeconds, "s")
		t.add("cold index, CPU", cpu.median(), "s")
		t.add("cold index, text per CPU second", megabytes(int64(t.corpus.bytes))/cpu.median(), "MB")
		t.add("cold index, source per CPU second", megabytes(int64(t.corpus.parsed))/cpu.median(), "MB")
		t.add("cold index, peak memory", slices.Max(peak), "MB")
		t.indexBytes, err = diskBytes(x.state(t.place()))
		t.add("index size", megabytes(t.indexBytes), "MB")
		t.addStages(stages)
		return err
	}}
}

func (t *trial) addStages(stages map[string]series) {
	total := 0.0
	for _, stage := range slices.Sorted(maps.Keys(stages)) {
		t.add("stage "+stage, stages[stage].median(), "s")
		total += stages[stage].median()
	}
	if resolving := stages["resolve"]; resolving != nil && total > 0 {
		t.add("share of resolve", 100*resolving.median()/total, "%")
	}
}

func (t *trial) repeatedIndex(x server) step {
	return step{"unchanged", "index with no change", func(ctx context.Context) error {
		var wall series
		for range t.runs {
			u, err := finish(x.update(ctx, t.place()))
			if err != nil {
				return err
			}
			wall = append(wall, milliseconds(u.wall))
		}
		t.add("index with no change", wall.median(), "ms")
		return nil
	}}
}

// secondWorktree indexes a new worktree in each run. Git's own work is not timed.
func (t *trial) secondWorktree(j jarvis) step {
	return step{"worktree", "second worktree", func(ctx context.Context) error {
		var wall series
		for run := range t.runs {
			at := place{root: filepath.Join(t.dir, fmt.Sprint("worktree-", run)), scratch: t.dir}
			if _, err := t.corpus.git(ctx, "worktree", "add", "-q", "--detach", at.root); err != nil {
				return err
			}
			u, err := finish(j.index(ctx, at))
			if err != nil {
				return err
			}
			wall = append(wall, u.wall.Seconds())
		}
		total, err := diskBytes(j.state(t.place()))
		t.add("second worktree", wall.median(), "s")
		t.add("second worktree, of the cold time", 100*wall.median()/t.coldSeconds, "%")
		t.add("second worktree, extra disk", 100*float64(total-t.indexBytes)/float64(t.runs)/float64(max(t.indexBytes, 1)), "%")
		return err
	}}
}

func megabytes(bytes int64) float64 { return float64(bytes) / 1e6 }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1e3 }
