package cli

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/fx"

	"jarvis/adapters/programs"
	"jarvis/adapters/web"
	"jarvis/app/repos"
	"jarvis/app/view"
	"jarvis/cmd/internal/wiring"
)

// portVariable names the default port.
const portVariable = "JARVIS_DASHBOARD_PORT"

type serveUses struct {
	fx.In
	Viewer  *view.Viewer
	DataDir wiring.DataDir
}

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "serve",
		Aliases: []string{"dashboard"},
		Short:   "Show the code in a browser",
		Long: `Serve the browser UI on 127.0.0.1 until interrupted, and print its URL, which holds
the token that lets you in. The page shows the checkout's layers, graph, modules and
routes, reviews its changes as you edit, and lists all indexed repositories.`,
		Example: `  jarvis serve
  jarvis serve --repo ~/src/shop --port 8080 --no-open`,
		Args: cobra.NoArgs,
	}
	repo := repoFlag(cmd)
	port := cmd.Flags().Int("port", web.DefaultPort, "the port to listen on, or the next free one; 0 takes any")
	noOpen := cmd.Flags().Bool("no-open", false, "do not open a browser")
	cmd.Flags().Bool("watch", false, "has no effect: the page always follows edits")
	debounce := debounceFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if named := os.Getenv(portVariable); named != "" && !cmd.Flags().Changed("port") {
			if n, err := strconv.ParseUint(named, 10, 16); err == nil {
				*port = int(n)
			} else {
				sayf(cmd.ErrOrStderr(), "warning: %s is no port, so %d is used", portVariable, *port)
			}
		}
		if *port < 0 || *port > math.MaxUint16 {
			return fmt.Errorf("--port is %d: give a number from 0 to %d", *port, math.MaxUint16)
		}
		config := wiring.Config{Settings: repos.Settings{Server: true, Debounce: time.Duration(*debounce), Notify: func(e repos.Event) {
			if e.Err != nil {
				printEvent(cmd.ErrOrStderr(), e)
			}
		}}}
		return withConfig(cmd, config, func(ctx context.Context, u serveUses) error {
			if *repo != "" { // with none, the page says what there is to choose from
				if _, err := u.Viewer.Status(ctx, view.Choice{Home: *repo}); err != nil {
					return err
				}
			}
			token, err := web.LoadToken(string(u.DataDir))
			if err != nil {
				return err
			}
			server := web.New(u.Viewer, web.Options{Home: *repo, Version: wiring.Version(), Token: token})
			listener, err := web.Listen(*port)
			if err != nil {
				return err
			}
			defer func() { _ = listener.Close() }() // serving has closed it, if it got that far
			url := "http://" + listener.Addr().String() + "/?token="
			if err := printf(cmd, "%s", url+token); err != nil {
				return err
			}
			if !*noOpen {
				if err := openBrowser(url + server.LaunchToken()); err != nil {
					sayf(cmd.ErrOrStderr(), "no browser was opened (%v): open the address yourself", err)
				}
			}
			return server.Serve(ctx, listener)
		})
	}
	return cmd
}

// openBrowser does not wait for the browser, which may outlive jarvis.
func openBrowser(url string) error {
	opener, args := "xdg-open", []string{url}
	if runtime.GOOS == "darwin" {
		opener = "open"
	} else if os.Getenv("WSL_DISTRO_NAME") != "" {
		opener, args = "rundll32.exe", []string{"url.dll,FileProtocolHandler", url} // explorer.exe cuts an address at "="
	}
	program, err := programs.Find(opener, "")
	if err != nil {
		return err
	}
	browser := exec.Command(program, args...)
	browser.Dir, browser.Env = "/", append(os.Environ(), programs.PathVariable(""), "PWD=/")
	if err := browser.Start(); err != nil {
		return err
	}
	go func() { _ = browser.Wait() }() // the address is printed in any case
	return nil
}
