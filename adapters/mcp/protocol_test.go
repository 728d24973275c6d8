package mcp_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/adapters/mcp"
	"jarvis/app/index"
	"jarvis/app/navigate"
	"jarvis/app/repos"
	"jarvis/domain"
)

type reply struct {
	JSONRPC string
	ID      any
	Result  json.RawMessage
	Error   *struct {
		Code    int
		Message string
	}
}

func initialize(version string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":"hello","method":"initialize","params":`+
		`{"protocolVersion":%q,"capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`+"\n"+
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`, version)
}

func request(id int, tool, args string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, tool, args)
}

func newServer(t testing.TB, uses mcp.Uses) *mcp.Server {
	server, err := mcp.New(uses, mcp.Options{Version: "test"})
	require.NoError(t, err)
	return server
}

// exchange serves the lines, whose input ends at once, and returns the replies by id.
// Every line of the output has to be a JSON-RPC message.
func exchange(t testing.TB, uses mcp.Uses, lines ...string) map[string][]reply {
	var out bytes.Buffer
	require.NoError(t, newServer(t, uses).Serve(t.Context(), strings.NewReader(strings.Join(lines, "\n")), &out))
	replies := map[string][]reply{}
	for line := range bytes.Lines(out.Bytes()) {
		var r reply
		require.NoError(t, json.Unmarshal(line, &r), string(line))
		require.Equal(t, "2.0", r.JSONRPC)
		replies[fmt.Sprint(r.ID)] = append(replies[fmt.Sprint(r.ID)], r)
	}
	return replies
}

var oneFunction = map[string]string{"a.go": "package a\n\nfunc Run() {}\n"}

func TestOlderHandshakesAndRepliesPendingAtTheEnd(t *testing.T) {
	for _, version := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"} {
		lines := []string{initialize(version)}
		for id := range 20 {
			lines = append(lines, request(id, "goToDefinition", `{"symbol":"Run"}`))
		}
		replies := exchange(t, harness.New(t, oneFunction).Uses, lines...)
		require.Len(t, replies, 21)
		assert.Contains(t, string(replies["hello"][0].Result), version)
		assert.Contains(t, string(replies["19"][0].Result), "a.go::Run")
		assert.NotContains(t, string(replies["19"][0].Result), "structuredContent")
	}
}

func TestMalformedLinesAreAnsweredAndSurvived(t *testing.T) {
	replies := exchange(t, harness.New(t, oneFunction).Uses,
		"\ufeff"+initialize("2025-06-18"),
		"not json", "", "42", `[{"jsonrpc":"2.0","id":9,"method":"ping"}]`,
		`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{`,
		`{"id":2,"method":"ping"}`,
		request(3, "searchCode", `{"query":"`+strings.Repeat("x", 2<<20)+`"}`),
		`{"jsonrpc":"2.0","id":4,"method":"no/such"}`,
		request(5, "noSuchTool", `{}`),
		request(6, "goToDefinition", `{"symbol":"Run"}`)+" \r",
	)
	for id, code := range map[string]int{"1": -32700, "2": -32600, "3": -32600, "4": -32601, "5": -32602} {
		require.Len(t, replies[id], 1, id)
		assert.Equal(t, code, replies[id][0].Error.Code, id)
	}
	assert.Len(t, replies["<nil>"], 3)
	assert.Contains(t, string(replies["6"][0].Result), "a.go::Run")
}

func FuzzLines(f *testing.F) {
	for _, seed := range []string{
		"{", `{"jsonrpc":"2.0","id":7}`, `{"jsonrpc":"2.0","id":{},"method":"ping"}`, `{"jsonrpc":"2.0","id":7,"method":"tools/call"}`,
		`{"jsonrpc":"2.0","id":7,"method":"tools/call","params":null}`, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":3}`,
		request(7, "findReferences", `[1]`),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		replies := exchange(t, harness.New(t, oneFunction).Uses, initialize("2025-06-18"), line, `{"jsonrpc":"2.0","id":"last","method":"ping"}`)
		assert.NotEmpty(t, replies["last"])
	})
}

// stubReader stands for a repository that cannot be read just now.
type stubReader struct {
	repos.Reader
	read func(context.Context) error
}

func (r stubReader) Read(ctx context.Context, _ string) (*repos.Lease, error) {
	return nil, r.read(ctx)
}

func reading(read func(context.Context) error) mcp.Uses {
	return mcp.Uses{navigate.New(stubReader{read: read})}
}

func TestAPanicEndsOnlyItsRequest(t *testing.T) {
	replies := exchange(t, reading(func(context.Context) error { panic("torn") }),
		initialize("2025-06-18"), request(1, "findReferences", `{"symbol":"Run"}`), `{"jsonrpc":"2.0","id":2,"method":"ping"}`)
	assert.Contains(t, string(replies["1"][0].Result), `\"code\":\"internal\"`)
	assert.Contains(t, string(replies["1"][0].Result), `"isError":true`)
	assert.Nil(t, replies["2"][0].Error)
}

func TestACancelledRequestStopsAndGetsNoReply(t *testing.T) {
	replies := exchange(t, reading(func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }),
		initialize("2025-06-18"), request(1, "findReferences", `{"symbol":"Run"}`),
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
	assert.NotContains(t, replies, "1")
}

func TestTheServersContextEndsRequestsUnderWay(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	open, _ := io.Pipe()
	defer func() { assert.NoError(t, open.Close()) }()
	in := io.MultiReader(strings.NewReader(initialize("2025-06-18")+"\n"+request(1, "findReferences", `{"symbol":"Run"}`)+"\n"), open)
	server := newServer(t, reading(func(ctx context.Context) error { stop(); <-ctx.Done(); return ctx.Err() }))
	assert.NoError(t, server.Serve(ctx, in, io.Discard))
}

func TestIndexingIsAnAnswerWithProgress(t *testing.T) {
	busy := &domain.Error{Code: domain.Indexing, Err: &repos.Busy{Slug: "shop", Progress: index.Progress{Stage: index.Parsing, Done: 3, Total: 9}}}
	answer := newServer(t, reading(func(context.Context) error { return busy })).Call(t.Context(), "findReferences", []byte(`{"symbol":"Run"}`))
	assert.False(t, answer.IsError())
	assert.Contains(t, answer.Text, `"code":"indexing","progress":{"stage":"parsing","done":3,"total":9}`)
}

// The use cases are nil here, so the handshake and the list cannot have touched them.
func TestToolList(t *testing.T) {
	replies := exchange(t, mcp.Uses{}, initialize("2025-06-18"), `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	listed := replies["1"][0].Result
	assert.Less(t, len(listed), 13_000)

	var hello struct{ Instructions string }
	require.NoError(t, json.Unmarshal(replies["hello"][0].Result, &hello))
	assert.Less(t, len(hello.Instructions), 2000)
	assert.Contains(t, hello.Instructions[:512], "the first call indexes.")

	var list struct {
		Tools []struct {
			Name, Description string
			Annotations       struct{ ReadOnlyHint bool }
			InputSchema       map[string]any
			OutputSchema      any
		}
	}
	require.NoError(t, json.Unmarshal(listed, &list))
	require.Len(t, list.Tools, len(mcp.ToolNames()))
	for _, tool := range list.Tools {
		assert.Equal(t, tool.Name != "indexRepo", tool.Annotations.ReadOnlyHint, tool.Name)
		assert.Regexp(t, `^[a-zA-Z]\w{0,39}$`, tool.Name, "clients add a prefix, and allow 60 to 64 characters in all")
		assert.LessOrEqual(t, len(tool.Description), 1024, tool.Name)
		assert.Equal(t, tool.Name != "indexRepo" && tool.Name != "getIndexStatus", strings.Contains(tool.Description, "grep"), "%s says when it beats grep", tool.Name)
		assert.Nil(t, tool.OutputSchema, tool.Name)
		lintSchema(t, tool.InputSchema)
	}

	const golden = "testdata/tools.json"
	var pretty bytes.Buffer
	require.NoError(t, json.Indent(&pretty, append(listed, '\n'), "", " "))
	if *update {
		require.NoError(t, os.WriteFile(golden, pretty.Bytes(), 0o600))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, string(want), pretty.String())
}

// lintSchema allows only what every client accepts.
func lintSchema(t *testing.T, schema map[string]any) {
	assert.Equal(t, "object", schema["type"])
	for keyword := range schema {
		assert.Contains(t, []string{"type", "properties", "required"}, keyword)
	}
	properties := schema["properties"].(map[string]any)
	for name, declared := range properties {
		property := declared.(map[string]any)
		assert.Contains(t, []any{"string", "integer", "boolean", "array"}, property["type"], name)
		assert.Equal(t, property["type"] == "array", property["items"] != nil, name)
		assert.True(t, property["enum"] == nil || property["type"] == "string", name)
		assert.Regexp(t, `^[a-zA-Z]\w{0,63}$`, name)
		for keyword := range property {
			assert.Contains(t, []string{"type", "description", "enum", "default", "minimum", "maximum", "items"}, keyword, name)
		}
	}
	required, _ := schema["required"].([]any)
	for _, name := range required {
		assert.Contains(t, properties, name)
	}
}

func TestNarrowingTheList(t *testing.T) {
	listed := func(choices ...string) []string {
		server, err := mcp.New(mcp.Uses{}, mcp.Options{Tools: choices})
		require.NoError(t, err)
		names, err := server.Check(t.Context())
		require.NoError(t, err)
		return names
	}
	assert.ElementsMatch(t, mcp.ToolNames(), listed())
	assert.ElementsMatch(t, []string{"indexRepo", "searchCode"}, listed("indexRepo, searchCode"))
	assert.Contains(t, listed("core"), "findReferences")
	assert.NotContains(t, listed("core"), "indexRepo")
	assert.Contains(t, listed("core", "indexRepo"), "indexRepo")

	_, err := mcp.New(mcp.Uses{}, mcp.Options{Tools: []string{"findRefs"}})
	assert.Equal(t, domain.Invalid, domain.CodeOf(err))
	assert.ErrorContains(t, err, "findReferences")
}

func TestAnAnswerAdvisesOnlyToolsThatAreOffered(t *testing.T) {
	files := map[string]string{"a.py": "def run(): pass\n"}
	for i := range 60 {
		files[fmt.Sprintf("user%d.py", i)] = "import a\n"
	}
	h := harness.New(t, files)
	for tools, want := range map[string]string{"all": " more: get_impact", "core": " more: findReferences", "explore": " more"} {
		server, err := mcp.New(h.Uses, mcp.Options{Tools: []string{tools}})
		require.NoError(t, err)
		assert.Regexp(t, "(?m)"+want+"$", server.Call(t.Context(), "explore", []byte(`{"query": "a.py"}`)).Text)
	}
}

func TestBatchesWhereTheProtocolHasThem(t *testing.T) {
	const ping, notice = `{"jsonrpc":"2.0","id":2,"method":"ping"}`, `{"jsonrpc":"2.0","method":"notifications/roots/list_changed"}`
	for batch, want := range map[string][]string{
		request(1, "goToDefinition", `{"symbol":"Run"}`) + "," + notice + "," + ping + ",7": {"1 true", "2 true", "<nil> false"},
		ping + "," + ping: {"2 true", "2 false"},
		"[]":              {"<nil> false"},
		notice:            nil,
	} {
		var out bytes.Buffer
		in := strings.NewReader(initialize("2025-03-26") + "\n[" + batch + "]\n")
		require.NoError(t, newServer(t, harness.New(t, oneFunction).Uses).Serve(t.Context(), in, &out))
		var got []string
		for line := range bytes.Lines(out.Bytes()) {
			var replies []reply
			if bytes.Contains(line, []byte(`"hello"`)) {
				continue
			}
			require.Empty(t, got, "the replies come on one line")
			require.NoError(t, json.Unmarshal(line, &replies), string(line))
			for _, r := range replies {
				got = append(got, fmt.Sprint(r.ID, " ", r.Error == nil))
			}
		}
		assert.ElementsMatch(t, want, got, batch)
	}
	assert.Equal(t, -32600, exchange(t, nil, initialize("2025-03-26"), "[]")["<nil>"][0].Error.Code)
}

func TestTheHandshakeFitsTheOptions(t *testing.T) {
	server, err := mcp.New(nil, mcp.Options{Tools: []string{"larkx", "searchCode"}, HasRemote: func() bool { return true }})
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, server.Serve(t.Context(), strings.NewReader(initialize("2025-06-18")+"\n"+`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`), &out))
	assert.Equal(t, 1, strings.Count(out.String(), `"openWorldHint":true`))
	assert.Contains(t, out.String(), "Plain text: searchCode")
	assert.NotContains(t, out.String(), "reviewChange")
}
