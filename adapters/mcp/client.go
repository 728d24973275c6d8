package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/domain"
)

// Client is the SDK's own client, joined to a server in this process by the same
// line protocol that stdio carries.
type Client struct {
	session *sdk.ClientSession
	served  <-chan error
}

// Connect starts serving on a pair of pipes and makes the handshake.
func (s *Server) Connect(ctx context.Context) (*Client, error) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	served := make(chan error, 1)
	go func() {
		err := s.Serve(context.WithoutCancel(ctx), serverIn, serverOut)
		served <- errors.Join(err, serverOut.Close(), serverIn.Close())
	}()
	client := sdk.NewClient(&sdk.Implementation{Name: "jarvis-check", Version: s.version}, &sdk.ClientOptions{Capabilities: &sdk.ClientCapabilities{}})
	session, err := client.Connect(ctx, &sdk.IOTransport{Reader: clientIn, Writer: clientOut, MaxLineLength: -1}, nil)
	if err != nil {
		return nil, domain.Errorf(domain.Internal, "the handshake failed: %w", errors.Join(err, clientOut.Close()))
	}
	return &Client{session: session, served: served}, nil
}

// Call calls a tool and returns its one text block.
func (c *Client) Call(ctx context.Context, tool string, args any) (text string, isError bool, err error) {
	result, err := c.session.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return "", false, fmt.Errorf("calling %s: %w", tool, err)
	}
	if len(result.Content) == 1 && result.StructuredContent == nil {
		if block, ok := result.Content[0].(*sdk.TextContent); ok {
			return block.Text, result.IsError, nil
		}
	}
	return "", false, fmt.Errorf("%s did not answer with one text block", tool)
}

// Close ends the session and waits for the server.
func (c *Client) Close() error { return errors.Join(c.session.Close(), <-c.served) }

// Check makes a handshake with the server, as a client would, and returns the names of the tools that it lists.
func (s *Server) Check(ctx context.Context) ([]string, error) {
	client, err := s.Connect(ctx)
	if err != nil {
		return nil, err
	}
	listed, err := client.session.ListTools(ctx, nil)
	if err = errors.Join(err, client.Close()); err != nil {
		return nil, domain.Errorf(domain.Internal, "the server did not list its tools: %w", err)
	}
	names := make([]string, len(listed.Tools))
	for i, t := range listed.Tools {
		names[i] = t.Name
	}
	return names, nil
}
