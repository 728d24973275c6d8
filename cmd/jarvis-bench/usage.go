package main

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// usage is what a command took and printed.
type usage struct {
	wall, cpu time.Duration
	peakBytes int64
	output    []byte
}

// executable finds a program, by a path that holds in any working directory.
func executable(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// finish runs a command to its end.
func finish(cmd *exec.Cmd) (usage, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	started := time.Now()
	output, err := cmd.Output()
	if err != nil {
		return usage{}, fmt.Errorf("%s: %w\n%s", cmd, err, stderr.Bytes())
	}
	state := cmd.ProcessState
	u := usage{wall: time.Since(started), cpu: state.UserTime() + state.SystemTime(), output: output}
	if u.peakBytes = state.SysUsage().(*syscall.Rusage).Maxrss; runtime.GOOS != "darwin" {
		u.peakBytes *= 1024
	}
	return u, nil
}

// residentBytes is the memory that a running process and its descendants have now.
func residentBytes(ctx context.Context, pid int) (int64, error) {
	ps, err := finish(exec.CommandContext(ctx, "ps", "-A", "-o", "pid=,ppid=,rss="))
	if err != nil {
		return 0, err
	}
	resident, children := map[int]int64{}, map[int][]int{}
	for line := range strings.Lines(string(ps.output)) {
		var process, parent int
		var kilobytes int64
		if _, err := fmt.Sscan(line, &process, &parent, &kilobytes); err != nil {
			return 0, fmt.Errorf("ps printed %q: %w", line, err)
		}
		resident[process], children[parent] = kilobytes*1024, append(children[parent], process)
	}
	var total int64
	for family := []int{pid}; len(family) > 0; family = append(family[1:], children[family[0]]...) {
		total += resident[family[0]]
	}
	return total, nil
}

// anonymousBytes is the resident memory of a process that is not mapped from files. Only Linux tells it.
func anonymousBytes(pid int) (size int64, known bool, err error) {
	if runtime.GOOS != "linux" {
		return 0, false, nil
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, false, err
	}
	_, rest, _ := strings.Cut(string(status), "RssAnon:")
	if _, err := fmt.Sscan(rest, &size); err != nil {
		return 0, false, fmt.Errorf("the status of process %d has no RssAnon: %w", pid, err)
	}
	return size * 1024, true, nil
}

// diskBytes adds up the files under a folder. One with several names counts once.
func diskBytes(dir string) (total int64, err error) {
	seen := map[uint64]bool{}
	err = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if inode := info.Sys().(*syscall.Stat_t).Ino; !seen[inode] {
			seen[inode] = true
			total += info.Size()
		}
		return nil
	})
	return total, err
}
