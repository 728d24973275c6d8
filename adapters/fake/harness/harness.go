// Package harness joins an MCP client to the real tools, use cases and syntax
// adapter, over the fakes. A test of a tool through it needs no disk and no program.
package harness

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/dig"

	"jarvis/adapters/fake"
	"jarvis/adapters/mcp"
	"jarvis/adapters/syntax"
	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/ports"
)

// Root is the checkout that the server starts in.
const Root = "/src/shop"

// Harness is one machine with one running server.
type Harness struct {
	// Folder is the checkout at Root. Each answer includes what has been written to it.
	Folder     *fake.Folder
	Disk       *fake.Workspace
	Compilers  *fake.Compilers
	Summaries  fake.Summaries
	Embeddings fake.Embeddings
	Indexer    *index.Indexer
	Repos      *repos.Service
	Uses       mcp.Uses

	t      testing.TB
	client *mcp.Client
}

// New starts a server in a checkout of these files. Nothing is indexed until a tool is called.
func New(t testing.TB, files map[string]string) *Harness { return In(t, Root, files) }

// In is New with another working directory for the server.
func In(t testing.TB, dir string, files map[string]string) *Harness {
	h := &Harness{t: t, Disk: fake.NewWorkspace(), Compilers: &fake.Compilers{}}
	h.Folder = h.Disk.Clone(Root).WriteAll(files)
	store, text := fake.NewStore(), fake.NewTextIndex()
	h.Indexer = index.New(store, syntax.New(), text, h.Compilers).WithEmbeddings(&h.Embeddings)
	h.Repos = repos.New(h.Disk, fake.NewRegistry(), store, h.Indexer, repos.Settings{Dir: dir})
	container := dig.New()
	for _, constructor := range append(mcp.Constructors(),
		func() (*repos.Service, repos.Reader, *index.Indexer) { return h.Repos, h.Repos, h.Indexer },
		func() (ports.Workspace, ports.History, ports.Summaries) { return h.Disk, h.Disk, &h.Summaries },
		func() (ports.Syntax, ports.TextSearcher) { return syntax.New(), text },
	) {
		require.NoError(t, container.Provide(constructor))
	}
	require.NoError(t, container.Invoke(func(uses mcp.Uses) { h.Uses = uses }))

	server, err := mcp.New(h.Uses, mcp.Options{Version: "test"})
	require.NoError(t, err)
	h.client, err = server.Connect(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() {
		assert.NoError(t, h.client.Close())
		assert.NoError(t, h.Repos.Close())
		assert.Zero(t, store.Held(), "snapshots left leased")
	})
	return h
}

// Use returns the use case of type U that the tools call.
func Use[U any](h *Harness) U { return mcp.Use[U](h.Uses) }

// Args are a call's arguments.
type Args map[string]any

// Result is what a client gets.
type Result struct {
	Text    string
	IsError bool
}

// Call calls a tool over the protocol.
func (h *Harness) Call(tool string, args Args) Result {
	h.t.Helper()
	text, isError, err := h.client.Call(h.t.Context(), tool, args)
	require.NoError(h.t, err)
	return Result{Text: text, IsError: isError}
}

// Decode calls a JSON tool and decodes its answer.
func Decode[T any](h *Harness, tool string, args Args) T {
	h.t.Helper()
	var answer T
	text := h.Call(tool, args).Text
	require.NoError(h.t, json.Unmarshal([]byte(text), &answer), text)
	return answer
}
