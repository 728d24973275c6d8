// Package mcp serves the tools over the Model Context Protocol.
//
// A tool is a row in a tool_*.go file: its parameters, its command, the constructor
// of its use case, and a function that calls that and renders the result. Everything
// else is shared: the wiring, flags, checking and coercing arguments, cursors, fitting
// an answer to its budget, and turning errors and panics into answers.
//
// An answer is always one text block. Clients differ in whether they show
// structured content or text, so only the form that all of them show is sent.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/domain"
)

// pointers open the instructions. Each is left out for a client that lacks its tool.
var pointers = []struct{ tool, advice string }{
	{"explore", `To understand code, explore "Cart.total" or a question: source, callers and tests in one call. `},
	{"findReferences", `Before changing a symbol, findReferences: unlike grep it leaves out namesakes and follows imports, aliases and receivers. `},
	{"callHierarchy", `Who calls it: callHierarchy. `},
	{"reviewChange", `After editing, reviewChange: what broke, which tests to run. `},
	{"searchCode", `Plain text: searchCode. `},
}

func (s *Server) instructions() string {
	text := "jarvis answers questions about this checkout's code, every edit on disk included. Call it before grep or reading files. "
	for _, p := range pointers {
		if named(s.tools, p.tool) != nil {
			text += p.advice
		}
	}
	return text + legend + s.advice
}

const legend = `No set-up: the first call indexes.

A symbol is a name (total, Cart.total), path::Name, path:line (declared there), path:line:name (used there), ` +
	`or any symbol value from an answer. An ambiguous name returns candidates: ask again with one's symbol.

Confidence: exact = a compiler bound it; resolved = jarvis's resolver bound it; ` +
	`possible = same name on an unknown receiver, or reached through an interface, so read it before relying on it. ` +
	`mentions are places where the name is bound to nothing (templates, strings, configuration, unparsed code): read them before a rename or removal. ` +
	`No entries, no mentions and no note means that nothing uses the symbol by name, outside secret files and the folders that git ignores.

To ask about another checkout or worktree, pass its absolute path as repo.`

// jsonAdvice ends the instructions of a server that answers in JSON. A text answer itself says how to go on.
const jsonAdvice = ` format:"text" holds about three times as many entries as JSON. When truncated is true, pass nextCursor as cursor.`

// Options are what the command line chooses.
type Options struct {
	Version string
	// Tools narrows the list to groups ("core", "jarvis", "larkx") and tool names. Empty means all.
	Tools []string
	// Format is that of an answer whose call names none: "json", which is the default, or "text".
	Format string
	// HasRemote, if set, reports whether searches also go to a team's server.
	HasRemote func() bool
}

// Server answers tool calls. It is safe for concurrent use.
type Server struct {
	uses      Uses
	version   string
	advice    string
	tools     []*tool
	hasRemote func() bool
	roots     roots
}

// New returns a server. It does no work until it is asked something.
func New(uses Uses, options Options) (*Server, error) {
	tools, err := selectTools(options.Tools)
	if err != nil {
		return nil, err
	}
	s := &Server{uses: uses, version: options.Version, tools: tools, hasRemote: options.HasRemote}
	switch options.Format {
	case "", formatJSON:
		s.advice = jsonAdvice
	case formatText:
		s.tools = answeringInText(tools)
	default:
		return nil, domain.Errorf(domain.Invalid, "there is no format %q; choose json or text", options.Format)
	}
	return s, nil
}

// Serve speaks the protocol on in and out. It returns when ctx ends, or when in
// has ended and the requests already read have been answered.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	server := sdk.NewServer(&sdk.Implementation{Name: "jarvis", Version: s.version}, &sdk.ServerOptions{
		Instructions: s.instructions(),
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		//nolint:staticcheck // the older protocols have this notification
		RootsListChangedHandler: func(context.Context, *sdk.RootsListChangedRequest) { s.roots.current.Store(false) },
	})
	server.AddReceivingMiddleware(survivePanics, endWith(ctx))
	for _, t := range s.tools {
		server.AddTool(t.declaration(t.asksRemote && s.hasRemote != nil && s.hasRemote()), s.handle)
	}
	err := server.Run(ctx, newWire(in, out))
	if err == nil || ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return fmt.Errorf("serving MCP: %w", err)
}

func (s *Server) handle(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	others, askFirst := s.roots.learn(ctx, s.uses, req)
	if askFirst != nil {
		return askFirst, nil
	}
	answer := s.call(ctx, req.Params.Name, req.Params.Arguments, others)
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: answer.Text}}, IsError: answer.IsError()}, nil
}

// survivePanics keeps a panic outside the tools from ending the process.
func survivePanics(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (result sdk.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: panicked(method, cause).Error()}
			}
		}()
		return next(ctx, method, req)
	}
}

// endWith cancels the requests under way when the server's own context ends.
// The SDK would wait for them instead.
func endWith(server context.Context) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(server, cancel)()
			return next(ctx, method, req)
		}
	}
}
