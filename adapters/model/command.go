package model

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"jarvis/adapters/programs"
	"jarvis/domain"
)

// command is a program and its arguments. It reads a prompt on stdin and prints its answer.
type command []string

func (c command) Destination() string { return "the command `" + strings.Join(c, " ") + "`" }

// Complete runs the program with no shell, in an empty folder: an agent would obey the settings of a checkout.
func (c command) Complete(ctx context.Context, instruction, text string) (string, error) {
	program := c[0]
	if !strings.Contains(program, "/") { // a path is the user's own choice
		var err error
		if program, err = programs.Find(program, ""); err != nil {
			return "", domain.Errorf(domain.Unavailable, "%s failed (%w): install it outside the checkout, or name it by its absolute path", c.Destination(), err)
		}
	}
	dir, err := os.MkdirTemp("", "jarvis-model-")
	if err != nil {
		return "", domain.Errorf(domain.Unavailable, "no folder can be made to run %s in: %w", c[0], err)
	}
	defer os.RemoveAll(dir)
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var stdout, stderr head
	cmd := exec.CommandContext(limited, program, c[1:]...)
	cmd.Env = append(os.Environ(), programs.PathVariable(""), "PWD="+dir)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(instruction+"\n\n"+text), &stdout, &stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && (cmd.ProcessState == nil || !cmd.ProcessState.Success()):
		return "", domain.Errorf(domain.Unavailable, "%s failed (%w): %s",
			c.Destination(), cmp.Or(limited.Err(), err), cmp.Or(gist(string(stderr)), gist(string(stdout)), "it printed nothing"))
	}
	return answered(string(stdout))
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(b []byte) (int, error) {
	*h = append(*h, b[:min(len(b), maxAnswer-len(*h))]...)
	return len(b), nil
}
