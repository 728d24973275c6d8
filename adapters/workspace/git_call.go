package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"jarvis/adapters/programs"
)

// gitTimeout bounds a call that takes milliseconds when all is well.
const gitTimeout = 30 * time.Second

// runGit runs a command that only reads. It lets no setting of the repository's
// start a program or a fetch. Status 1 is git's "no such thing", and gives "".
func runGit(ctx context.Context, root string, args ...string) (string, error) {
	return gitCall{root: root}.run(ctx, args...)
}

// gitCall is what a command gets besides its arguments.
type gitCall struct {
	root, input string
	env         []string
}

func (c gitCall) run(ctx context.Context, args ...string) (string, error) {
	git, err := programs.Find("git", c.root)
	if err != nil {
		return "", errors.New("git is not on PATH")
	}
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	safe := []string{"-C", c.root, "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.CommandContext(ctx, git, append(safe, args...)...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), redirectsGit), "GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1", "LC_ALL=C", programs.PathVariable(c.root))
	cmd.Env = append(cmd.Env, c.env...)
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(c.input), time.Second
	out, err := cmd.Output()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return string(out), nil
	case exited && exit.ExitCode() == 1 && len(exit.Stderr) == 0:
		return "", nil
	case exited && len(exit.Stderr) > 0:
		reason, _, _ := bytes.Cut(exit.Stderr, []byte{'\n'})
		return "", fmt.Errorf("git %s: %s", args[0], bytes.ToValidUTF8(reason, nil))
	}
	return "", fmt.Errorf("git %s: %w", args[0], err)
}

// redirectsGit picks the variables that could point git at another repository,
// as those that a hook inherits do. Those that name the user's settings stay.
func redirectsGit(variable string) bool {
	return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_CONFIG_")
}
