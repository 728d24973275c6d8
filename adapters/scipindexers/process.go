package scipindexers

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

	"jarvis/adapters/programs"
	"jarvis/domain"
)

const (
	versionLimit = 30 * time.Second
	lowPriority  = 10       // a nice value
	saidLimit    = 32 << 10 // how much is kept of each end of a program's output
)

// candidates returns the files that go by an indexer's name, in order of preference.
func (x *Indexers) candidates(ix *indexer, root string) []string {
	var found []string
	for _, dir := range append([]string{x.bin}, programs.SearchPath(root)...) {
		program := filepath.Join(dir, ix.name)
		if info, err := os.Stat(program); err != nil || info.IsDir() {
			continue
		}
		if !programs.Inside(program, root) || dir == x.bin && writtenBySetup(program) {
			found = append(found, program)
		}
	}
	return found
}

// writtenBySetup tells our script, in a data directory inside a checkout, from a file that came with the checkout.
// Git stores no mode that closes a file to other users.
func writtenBySetup(program string) bool {
	info, err := os.Lstat(program)
	return err == nil && info.Mode() == scriptMode
}

func (ix *indexer) notInstalled() *fault {
	recovery := ix.source.manual
	if recovery == "" {
		recovery = "install it with `jarvis setup " + ix.languages[0] + "`"
	}
	if ix.builds != "" {
		recovery += "; it runs " + ix.builds + ", which `jarvis index --scip` allows"
	}
	return &fault{ix.name + " is not installed", recovery}
}

// find returns the first program of an indexer's name that works. A name on
// PATH proves nothing: version managers leave stubs there.
func (x *Indexers) find(ctx context.Context, ix *indexer, root string) (string, *fault) {
	missing := ix.notInstalled()
	for _, program := range x.candidates(ix, root) {
		_, err := x.version(ctx, program, root)
		if err == nil {
			return program, nil
		}
		missing.problem = err.Error()
	}
	return "", missing
}

// version runs a program, unless it has worked before, and returns what it says of itself.
func (x *Indexers) version(ctx context.Context, program, root string) (string, error) {
	if said, known := x.working.Load(program); known {
		return fmt.Sprint(said), nil
	}
	said, err := askVersion(ctx, program, root)
	if err == nil {
		x.working.Store(program, said)
	}
	return said, err
}

var versionNumber = regexp.MustCompile(`\d+\.\d+[\w.-]*`)

func askVersion(ctx context.Context, program, root string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, versionLimit)
	defer cancel()
	said, err := process{program: program, args: []string{"--version"}, dir: "/", env: environment(root)}.run(ctx)
	if err != nil {
		return "", fmt.Errorf("%s does not run (%w)%s", program, err, gist(said))
	}
	return cmp.Or(versionNumber.FindString(said), "an unknown version"), nil
}

// environment is ours, with a PATH that lacks the checkout's folders. Of two entries of one name, the later counts.
func environment(root string) []string {
	return append(os.Environ(), programs.PathVariable(root), "NO_COLOR=1")
}

// process is a program to run, with no input and with its output captured.
type process struct {
	program     string
	args, env   []string
	dir         string
	lowPriority bool
	scratch     string    // removed if we die first
	echo        io.Writer // if set, gets the output as it comes
}

// watchdog leads the program's process group. Its input is a pipe that only we
// hold, so it reads the end when we die, however that happens, and ends the group.
const watchdog = `trap '' TERM; read -r line; kill -s TERM 0; [ -z "$1" ] || command -p rm -rf -- "$1"; kill -s KILL 0`

// run returns what the program printed. By then it and all its children have been killed.
func (p process) run(ctx context.Context) (string, error) {
	guard := exec.Command("/bin/sh", "-c", watchdog, "jarvis-watchdog", p.scratch)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil {
		return "", err
	}
	if err := guard.Start(); err != nil {
		return "", err
	}
	group := guard.Process.Pid // ours until guard.Wait, so it cannot name a stranger
	kill := func() error { return syscall.Kill(-group, syscall.SIGKILL) }
	defer func() {
		_ = kill()
		_ = guard.Wait()
	}()

	var said headAndTail
	cmd := exec.CommandContext(ctx, p.program, p.args...)
	cmd.Dir, cmd.Env = p.dir, append(slices.Clip(p.env), "PWD="+p.dir)
	if cmd.Stdout = &said; p.echo != nil {
		cmd.Stdout = io.MultiWriter(&said, p.echo)
	}
	cmd.Stderr = cmd.Stdout
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	cmd.Cancel = kill
	cmd.WaitDelay = time.Second // a child that it left behind may hold the output open
	if err := cmd.Start(); err != nil {
		return "", err
	}
	if p.lowPriority {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, group, lowPriority) // refused only when we are lower still
	}
	err := cmd.Wait()
	if cmd.ProcessState != nil && cmd.ProcessState.Success() {
		err = nil
	}
	return string(said.head) + string(said.tail), err
}

// headAndTail keeps the start and the end of what is written to it.
type headAndTail struct{ head, tail []byte }

func (e *headAndTail) Write(b []byte) (int, error) {
	n := min(len(b), saidLimit-len(e.head))
	e.head = append(e.head, b[:n]...)
	e.tail = append(e.tail, b[n:]...)
	if len(e.tail) > 2*saidLimit {
		e.tail = slices.Delete(e.tail, 0, len(e.tail)-saidLimit)
	}
	return len(b), nil
}

func outOfMemory(said string) bool {
	return strings.Contains(said, "out of memory") || strings.Contains(said, "OutOfMemoryError")
}

var (
	complaint = regexp.MustCompile(`(?m)^(\W*(panic|fatal error|error|ERROR|\w*Error|Exception)\b.*:.*\w|\S+:\d+: error: |npm (error|ERR!) .* .* ).*$`)
	colour    = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

// plain is a program's output as text that is safe to print.
func plain(said string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return ' '
		}
		return r
	}, colour.ReplaceAllString(strings.ToValidUTF8(said, "?"), ""))
}

// gist picks, from a failed program's output, the line most likely to name the
// cause: the first complaint, or else the last line. It is ready to be appended to a sentence.
func gist(said string) string {
	said = strings.TrimSpace(plain(said))
	line := complaint.FindString(said)
	if line == "" {
		line = said[strings.LastIndexByte(said, '\n')+1:]
	}
	if line == "" {
		return ""
	}
	return ": " + domain.Clip(strings.Join(strings.Fields(line), " "), 300)
}
