//nolint:staticcheck // roots are deprecated in the newest protocol, and still part of it
package mcp_test

import (
	"io"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
)

// editor is a client with folders open, and the function by which it calls a tool.
func editor(t *testing.T, h *harness.Harness, version string, uris ...string) (*sdk.Client, func(string, harness.Args) string) {
	client := sdk.NewClient(&sdk.Implementation{Name: "editor"}, nil)
	for _, uri := range uris {
		client.AddRoots(&sdk.Root{URI: uri})
	}
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	served := make(chan error, 1)
	go func() { served <- newServer(t, h.Uses).Serve(t.Context(), in, out); _ = out.Close() }()
	session, err := client.Connect(t.Context(), &sdk.IOTransport{Reader: fromServer, Writer: toServer}, &sdk.ClientSessionOptions{ProtocolVersion: version})
	require.NoError(t, err)
	require.Equal(t, version, session.InitializeResult().ProtocolVersion)
	t.Cleanup(func() { _ = session.Close(); assert.NoError(t, <-served) })
	return client, func(tool string, args harness.Args) string {
		args["format"] = "text"
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
		require.NoError(t, err)
		return result.Content[0].(*sdk.TextContent).Text
	}
}

var protocols = []string{"2025-06-18", "2026-07-28"}

func TestAServerOutsideAnyCheckoutFollowsItsClientsRoots(t *testing.T) {
	for _, version := range protocols {
		h := harness.In(t, "/", oneFunction)
		h.Disk.Clone("/src/my app").Write("theirs.go", oneFunction["a.go"])
		client, call := editor(t, h, version, "file:///gone", "file:///src/my%20app")
		assert.Contains(t, call("goToDefinition", harness.Args{"symbol": "Run"}), "theirs.go", version)

		client.RemoveRoots("file:///src/my%20app")
		client.AddRoots(&sdk.Root{URI: "file://" + harness.Root})
		assert.Contains(t, call("goToDefinition", harness.Args{"symbol": "Run"}), "a.go", version)

		client.RemoveRoots("file://" + harness.Root)
		assert.Contains(t, call("goToDefinition", harness.Args{"symbol": "Run"}), "is in no checkout", version)

		_, call = editor(t, harness.New(t, oneFunction), version)
		assert.NotContains(t, call("goToDefinition", harness.Args{"symbol": "Run"}), "Note", "a client with no folder open")
	}
}

func TestEveryRootIsServed(t *testing.T) {
	for _, version := range protocols {
		h := harness.New(t, oneFunction)
		h.Disk.Clone("/src/api").Write("api.go", "package api\n\nfunc Run() {}\n\nfunc Serve() {}\n")
		_, call := editor(t, h, version, "file:///src/api", "file://"+harness.Root)

		assert.Regexp(t, `(?s)^a.go::Run.*not asked; pass one as repo: /src/api`, call("goToDefinition", harness.Args{"symbol": "Run"}), "it was started in the shop")
		assert.Regexp(t, `(?s)^api.go::Serve.*This is of /src/api`, call("goToDefinition", harness.Args{"symbol": "Serve"}))
		assert.Contains(t, call("explore", harness.Args{"query": "api.Serve"}), "func Serve")
		assert.Contains(t, call("documentSymbols", harness.Args{"path": "/src/api/api.go"}), "api.go: 2 symbols")
		assert.Regexp(t, `(?s)^⚠ no symbol.*asked too: /src/api`, call("goToDefinition", harness.Args{"symbol": "Walk"}))
		assert.Regexp(t, `(?s)^2 matching lines in 2 files\n.*api: api.go`, call("searchCode", harness.Args{"query": "Run"}))
		assert.Regexp(t, `^⚠ no symbol`, call("goToDefinition", harness.Args{"symbol": "Serve", "repo": "shop"}))
	}
}
