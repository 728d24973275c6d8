package cli_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"jarvis/cmd/internal/cli"
)

var update = flag.Bool("update", false, "write the answers into docs/tour.md")

// TestTheTour runs each command of the manual's first page in a shell, on the project that the page starts from.
func TestTheTour(t *testing.T) {
	docs, err := filepath.Abs("../../../docs")
	require.NoError(t, err)
	page, path := filepath.Join(docs, "tour.md"), os.Getenv("PATH")
	text, err := os.ReadFile(page)
	require.NoError(t, err)

	u := newUser(t)
	t.Setenv("PATH", path)
	u.root = filepath.Join(filepath.Dir(u.root), "shop")
	require.NoError(t, os.CopyFS(u.root, os.DirFS(filepath.Join(docs, "shop"))))
	t.Chdir(u.root)
	u.git("init", "-q")
	u.commit()
	stable := strings.NewReplacer(u.root, "/tmp/shop", u.git("rev-parse", "--short=10", "HEAD"), "1a2b3c4d5e")

	got := regexp.MustCompile("(?s)```console\n.*?```").ReplaceAllStringFunc(string(text), func(block string) string {
		replayed := "```console\n"
		for _, command := range regexp.MustCompile(`(?m)^\$ .*\n(?:> .*\n)*`).FindAllString(block, -1) {
			replayed += command + stable.Replace(inShell(t, strings.ReplaceAll(command[len("$ "):], "\n> ", "\n")))
		}
		return replayed + "```"
	})
	if *update {
		require.NoError(t, os.WriteFile(page, []byte(got), 0o600))
		return
	}
	assert.Equal(t, string(text), got)
}

// inShell returns what a command line prints. It must succeed, and jarvis runs in this process.
func inShell(t *testing.T, line string) string {
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	require.NoError(t, err)
	var out strings.Builder
	shell, err := interp.New(interp.Params("-o", "pipefail"), interp.StdIO(nil, &out, t.Output()), interp.ExecHandlers(func(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
		return func(ctx context.Context, args []string) error {
			if args[0] != "jarvis" {
				return next(ctx, args)
			}
			streams := interp.HandlerCtx(ctx)
			if cli.Run(ctx, args[1:], strings.NewReader(""), streams.Stdout, streams.Stderr) != 0 {
				return interp.ExitStatus(1)
			}
			return nil
		}
	}))
	require.NoError(t, err)
	require.NoError(t, shell.Run(t.Context(), script), line)
	return out.String()
}
