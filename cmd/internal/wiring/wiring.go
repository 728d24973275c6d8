// Package wiring joins the use cases to the real adapters.
//
// There is one graph for all commands. fx builds only the part that a command
// asks for, and no constructor does any work, so start-up costs nothing.
package wiring

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"go.uber.org/dig"
	"go.uber.org/fx"

	"jarvis/adapters/mcp"
	"jarvis/adapters/model2vec"
	"jarvis/adapters/scipindexers"
	"jarvis/adapters/sqlite"
	"jarvis/adapters/syntax"
	"jarvis/adapters/workspace"
	"jarvis/adapters/zoekt"
	"jarvis/app/editcheck"
	"jarvis/app/index"
	"jarvis/app/rename"
	"jarvis/app/repos"
	"jarvis/app/search"
	"jarvis/app/summarize"
	"jarvis/app/view"
	"jarvis/domain"
	"jarvis/ports"
)

// Config is what a process chooses. Empty folders are taken from its environment.
type Config struct {
	DataDir  string
	Settings repos.Settings
	Tools    []string // the MCP tools to offer; empty means all
	Format   string   // of their answers, where a call names none
}

// DataDir is the absolute path of the data directory.
type DataDir string

// Run builds a T, which is a type of the graph or a struct of them that embeds
// fx.In, calls use with it, and closes all that was built.
func Run[T any](ctx context.Context, config Config, use func(context.Context, T) error) error {
	if err := config.complete(); err != nil {
		return err
	}
	var built T
	app := fx.New(Module(config), fx.Invoke(func(t T) { built = t }), fx.NopLogger)
	if err := app.Err(); err != nil {
		return dig.RootCause(err)
	}
	// Closing has to finish even when ctx has ended: it is what stops child processes.
	lasting := context.WithoutCancel(ctx)
	if err := app.Start(lasting); err != nil {
		return err
	}
	err := index.Guard(func() error { return use(ctx, built) })
	return errors.Join(err, app.Stop(lasting))
}

// Module is the graph.
func Module(config Config) fx.Option {
	dataDir := config.DataDir
	return fx.Options(
		fx.Supply(DataDir(dataDir)),
		fx.Provide( // adapters
			func(lc fx.Lifecycle) ports.Store { return closing(lc, sqlite.NewStore(dataDir)) },
			func(lc fx.Lifecycle) (ports.Registry, ports.Summaries) {
				registry := closing(lc, sqlite.NewRegistry(dataDir))
				return registry, registry
			},
			func(lc fx.Lifecycle) (ports.TextIndex, ports.TextSearcher) {
				text := closing(lc, zoekt.New())
				return text, text
			},
			func() ports.Workspace { return workspace.New(dataDir) },
			func() ports.History { return workspace.History{} },
			func() ports.Compilers { return scipindexers.New(dataDir) },
			func() ports.Syntax { return syntax.New() },
			func() *model2vec.Library { return embeddingModels(dataDir) },
			func() (ports.Model, error) { return configuredModel(dataDir) },
		),
		fx.Provide( // use cases
			func(s ports.Store, y ports.Syntax, t ports.TextIndex, c ports.Compilers, models *model2vec.Library) *index.Indexer {
				return index.New(s, y, t, c).WithEmbeddings(models)
			},
			func(lc fx.Lifecycle, w ports.Workspace, r ports.Registry, s ports.Store, x *index.Indexer) *repos.Service {
				return closing(lc, repos.New(w, r, s, x, config.Settings))
			},
			func(r *repos.Service) repos.Reader { return r },
		),
		maintenanceModule(dataDir),
		fx.Provide(mcp.Constructors()...),
		fx.Decorate(func(s *search.Service, w ports.Workspace) *search.Service {
			return s.WithRemote(remoteZoekt(dataDir), w)
		}),
		fx.Provide(rename.New, editcheck.New, summarize.New, view.New, func(uses mcp.Uses) (*mcp.Server, error) {
			return mcp.New(uses, mcp.Options{Version: Version(), Tools: config.Tools, Format: config.Format, HasRemote: remoteZoekt(dataDir).Configured})
		}),
	)
}

// closing has c closed before the things that it was built from.
func closing[C io.Closer](lc fx.Lifecycle, c C) C {
	lc.Append(fx.StopHook(c.Close))
	return c
}

func (c *Config) complete() (err error) {
	if c.Settings.Dir == "" {
		// A working directory that is gone is in no checkout, as "/" is.
		if c.Settings.Dir, err = os.Getwd(); err != nil {
			c.Settings.Dir = "/"
		}
	}
	c.DataDir = cmp.Or(c.DataDir, os.Getenv("JARVIS_DATA_DIR"), "~/.jarvis")
	if rest, ok := strings.CutPrefix(c.DataDir, "~/"); ok { // no shell reads a client's configuration
		home, err := os.UserHomeDir()
		if err != nil {
			return domain.Errorf(domain.Unavailable, "there is no home folder to keep indexes in (%w): set JARVIS_DATA_DIR", err)
		}
		c.DataDir = filepath.Join(home, rest)
	}
	c.DataDir, err = filepath.Abs(c.DataDir)
	return err
}
