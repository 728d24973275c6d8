package wiring_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/fx"

	"jarvis/adapters/mcp"
	"jarvis/app/maintenance"
	"jarvis/app/repos"
	"jarvis/cmd/internal/wiring"
	"jarvis/domain"
)

// everything is all that some command asks the graph for.
type everything struct {
	fx.In
	Repos  *repos.Service
	Server *mcp.Server
	Setup  *maintenance.Setup
	Doctor *maintenance.Doctor
}

func TestTheGraphIsWhole(t *testing.T) {
	require.NoError(t, fx.ValidateApp(wiring.Module(wiring.Config{}), fx.Invoke(func(everything) {}), fx.NopLogger))
}

func TestStartingAndStoppingDoNoWork(t *testing.T) {
	data := t.TempDir()
	require.NoError(t, wiring.Run(t.Context(), wiring.Config{DataDir: data}, func(context.Context, everything) error { return nil }))
	written, err := os.ReadDir(data)
	require.NoError(t, err)
	assert.Empty(t, written)
}

func TestAConstructorsErrorReachesTheUserAsItIs(t *testing.T) {
	config := wiring.Config{DataDir: t.TempDir(), Tools: []string{"teleport"}}
	err := wiring.Run(t.Context(), config, func(context.Context, everything) error { return nil })
	assert.Equal(t, domain.Invalid, domain.CodeOf(err))
	assert.NotContains(t, err.Error(), "wiring")
}
