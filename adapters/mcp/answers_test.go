package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/adapters/mcp"
	asking "jarvis/app/ask"
	"jarvis/app/explore"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/domain"
)

type (
	position struct{ Line, Character int }
	location struct {
		Path, LineText, Confidence, Role string
		LineNumber                       int
		Range                            struct{ Start, End position }
	}
	related struct {
		Symbol   struct{ Symbol, DisplayName, Kind string }
		Location location
	}
	// answer has the fields of every tool's.
	answer struct {
		Code, Error, Note, NextCursor, ResolvedSymbol, Root, Status, Freshness string
		Total, Returned, CandidateTotal                                        int
		Truncated, Indexed                                                     bool
		Definitions, References, Hits                                          []location
		IncomingCalls, OutgoingCalls                                           []related
		Candidates, Symbols                                                    []struct{ Symbol, Kind string }
		Counts                                                                 map[string]int
	}
)

var ask = harness.Decode[answer]

// crowd has a function with 2,000 callers, and a name that 2,000 methods have.
func crowd() map[string]string {
	var text strings.Builder
	text.WriteString("package a\n")
	for i := range 2000 {
		fmt.Fprintf(&text, "type T%d int\nfunc (T%d) Go() { hub() }\n", i, i)
	}
	return map[string]string{"crowd.go": text.String(), "hub.go": "package a\n\nfunc hub() { spoke() }\n\nfunc spoke() {}\n\ntype Goer interface{ Go() }\n"}
}

func TestAnswersFitTheBudgetAndSayWhatTheyLeaveOut(t *testing.T) {
	h := harness.New(t, crowd())
	for _, call := range []struct {
		tool string
		args harness.Args
	}{
		{"findReferences", harness.Args{"symbol": "hub"}},
		{"callHierarchy", harness.Args{"symbol": "hub"}},
		{"typeHierarchy", harness.Args{"symbol": "Goer"}},
		{"goToDefinition", harness.Args{"symbol": "Go"}},
		{"documentSymbols", harness.Args{"path": "crowd.go"}},
		{"searchCode", harness.Args{"query": "hub", "context": 20}},
	} {
		text := h.Call(call.tool, call.args).Text
		assert.Less(t, len(text), 10_000, call.tool)
		assert.Greater(t, len(text), 5_000, call.tool)
		assert.Regexp(t, `^.{0,300}"truncated":true,"nextCursor":"`, text, call.tool)

		call.args["format"] = "text"
		text = h.Call(call.tool, call.args).Text
		assert.Less(t, len(text), 10_000, call.tool)
		assert.Regexp(t, `\n… shown 1-\d+ of [24]00\d; for more pass cursor \S+$`, text, call.tool)
	}
	calls := ask(h, "callHierarchy", harness.Args{"symbol": "hub"})
	assert.Len(t, calls.OutgoingCalls, 1, "a long list of callers must not hide the callees")
}

func TestNoToolOutgrowsTheBudget(t *testing.T) {
	files := map[string]string{"package.json": `{"name": "p", "main": "hub.ts"}`, "hub.ts": "export function hub() {}\n"}
	for i := range 320 {
		module := fmt.Sprintf("%s/user%d", strings.Repeat("folder", 20), i)
		files["all.ts"] += fmt.Sprintf("import \"./%s\"\n", module)
		files[module+".ts"] = fmt.Sprintf("import {hub} from \"../hub\"\nexport function user%d() {\n%s}\n", i, strings.Repeat("\t\t\t\t\t\thub(\"\")\n", 40))
	}
	h := harness.New(t, files)
	for tool, args := range map[string]harness.Args{
		"explore":           {"query": "hub"},
		"searchCode":        {"query": "hub(" + strings.Repeat("x", 8000)},
		"semanticSearch":    {"query": "user of the hub"},
		"get_project_index": {"level": 4},
		"get_file_summary":  {"filepath": "all.ts"},
		"search_symbol":     {"name": "user"},
		"get_impact":        {"filepath": "hub.ts"},
		"get_call_chain":    {"symbol": "hub", "depth": 2},
		"get_dead_code":     {},
	} {
		text := h.Call(tool, args).Text
		assert.Less(t, len(text), 10_000, tool)
		assert.Regexp(t, `"truncated":true|\n *… |x…"`, text, "%s says that it is cut", tool)
	}

	var imports int
	for args := (harness.Args{"filepath": "all.ts", "format": "json"}); args["cursor"] != ""; {
		page := harness.Decode[struct {
			Imports    []string
			NextCursor string
		}](h, "get_file_summary", args)
		imports, args["cursor"] = imports+len(page.Imports), page.NextCursor
	}
	assert.Equal(t, 320, imports)
}

func TestContextYieldsToTheBudget(t *testing.T) {
	around := strings.Repeat(strings.Repeat("x", 190)+"\n", 50)
	h := harness.New(t, map[string]string{"a.txt": around + "needle\n" + around})
	text := h.Call("searchCode", harness.Args{"query": "needle", "context": 50}).Text
	assert.Less(t, len(text), 10_000)
	assert.Contains(t, text, "context was cut")
	assert.Greater(t, len(h.Call("searchCode", harness.Args{"query": "needle", "context": 50, "limit": 1}).Text), 19_000)
}

func TestCursorsWalkTheWholeListOnce(t *testing.T) {
	h := harness.New(t, crowd())
	whole := ask(h, "findReferences", harness.Args{"symbol": "hub", "limit": "5000"})
	require.Len(t, whole.References, 2001)
	assert.False(t, whole.Truncated)

	var walked []location
	for args := (harness.Args{"symbol": "hub"}); args["cursor"] != ""; {
		page := ask(h, "findReferences", args)
		require.Equal(t, 2001, page.Total, page.Error)
		require.Len(t, page.References, page.Returned)
		walked, args["cursor"] = append(walked, page.References...), page.NextCursor
	}
	assert.Equal(t, whole.References, walked)

	first := ask(h, "goToDefinition", harness.Args{"symbol": "Go", "limit": 1500})
	rest := ask(h, "goToDefinition", harness.Args{"symbol": "Go", "limit": 1500, "cursor": first.NextCursor})
	assert.Equal(t, 2001, rest.CandidateTotal)
	assert.Len(t, rest.Candidates, 501)
}

func TestACursorKnowsItsQueryAndItsList(t *testing.T) {
	const uses = "package a\nfunc f() {}\nfunc g() { f(); f(); f() }\n"
	h := harness.New(t, map[string]string{"a.go": uses})
	next := harness.Args{"symbol": "f", "limit": 2}
	next["cursor"] = ask(h, "findReferences", next).NextCursor

	assert.Contains(t, ask(h, "findReferences", harness.Args{"symbol": "g", "cursor": next["cursor"]}).Error, "another query")
	assert.Contains(t, ask(h, "callHierarchy", next).Error, "another query")

	h.Folder.Write("a.go", "// Lines move, and the list stays.\n"+uses)
	assert.Len(t, ask(h, "findReferences", next).References, 2)

	h.Folder.Write("a.go", strings.Replace(uses, "f(); ", "", 1))
	refused := h.Call("findReferences", next)
	assert.True(t, refused.IsError)
	assert.Contains(t, refused.Text, "the list has changed")
}

func TestLinesAgreeAcrossTools(t *testing.T) {
	h := harness.New(t, map[string]string{"a.go": "package a // a\fb\r\n/* é */ func needle() {}\r\n//line other.go:90\r\nvar z = needle"})
	want := location{Path: "a.go", LineNumber: 2, LineText: "/* é */ func needle() {}", Confidence: "resolved"}
	want.Range.Start, want.Range.End = position{1, 14}, position{1, 20}
	assert.Equal(t, []location{want}, ask(h, "goToDefinition", harness.Args{"symbol": "a.go:2"}).Definitions)
	assert.Equal(t, []location{want}, ask(h, "goToDefinition", harness.Args{"symbol": "a.go:4:needle"}).Definitions)

	hits := ask(h, "searchCode", harness.Args{"query": "needle"}).Hits
	references := ask(h, "findReferences", harness.Args{"symbol": "needle"}).References
	require.Len(t, hits, 2)
	require.Len(t, references, 2)
	for i, hit := range hits {
		assert.Equal(t, hit.LineNumber, references[i].LineNumber)
		assert.Equal(t, hit.LineText, references[i].LineText)
	}
	assert.Contains(t, h.Call("explore", harness.Args{"query": "needle"}).Text, "\n2 /* é */ func needle() {}\n")
	assert.Contains(t, h.Call("search_symbol", harness.Args{"name": "needle"}).Text, "needle@2 a.go")
	assert.Contains(t, h.Call("get_file_summary", harness.Args{"filepath": "a.go"}).Text, "func needle()@2, var z")

	h.Folder.Write("b.txt", "a\fb\r\nthread\r\nz")
	assert.Equal(t, []location{{Path: "b.txt", LineNumber: 2, LineText: "thread"}}, ask(h, "searchCode", harness.Args{"query": "thread"}).Hits)
}

func TestSourceFollowsLinesThatHaveJustMoved(t *testing.T) {
	const code = "def first():\n    return 1\n\ndef second():\n    return 2\n"
	for tool, want := range map[string]string{
		"explore":        "## a.py:34-35 second (function)\n34 def second():\n35     return 2\n",
		"semanticSearch": "a.py:34-35 second\n  def second():\n      return 2",
		"goToDefinition": "34-35: def second()",
	} {
		h := harness.New(t, map[string]string{"a.py": code})
		args := harness.Args{"query": "second", "symbol": "second", "format": "text"}
		require.NotContains(t, h.Call(tool, args).Text, want)
		h.Folder.Write("a.py", strings.Repeat("import os\n", 30)+code)
		assert.Contains(t, h.Call(tool, args).Text, want)
	}
}

// doubtfulReader could not compare its snapshots with the working tree.
type doubtfulReader struct{ repos.Reader }

func (d doubtfulReader) Read(ctx context.Context, repo string) (*repos.Lease, error) {
	lease, err := d.Reader.Read(ctx, repo)
	if err == nil {
		lease.Freshness.State = domain.Unchecked
	}
	return lease, err
}

func TestAnAnswerThatWasNotCheckedSaysSo(t *testing.T) {
	h := harness.New(t, oneFunction)
	reader, overviews := doubtfulReader{h.Repos}, harness.Use[*overview.Service](h)
	asker := asking.New(reader, overviews, h.Indexer)
	server := newServer(t, mcp.Uses{explore.New(reader, overviews, asker), asker})
	for _, tool := range []string{"explore", "semanticSearch"} {
		assert.Contains(t, server.Call(t.Context(), tool, []byte(`{"query": "Run"}`)).Text, "could not be checked against the working tree")
	}
}

func TestNoToolTakesANearNameForTheOneAsked(t *testing.T) {
	h := harness.New(t, map[string]string{"go.mod": "module a\n", "a.go": "package a\n\nfunc saveAll() {}\n\nfunc Run() { saveAll() }\n"})
	for _, name := range []string{"save", "SaveAll", "a.save", "a.go::save", "a.go:5:save"} {
		for tool, param := range map[string]string{
			"goToDefinition": "symbol", "findReferences": "symbol", "callHierarchy": "symbol", "typeHierarchy": "symbol",
			"get_call_chain": "symbol", "blastRadius": "symbol_or_package", "get_dead_code": "why",
		} {
			assert.Regexp(t, `(?s)^⚠ .*\nSuggestions \(not matches\):.*a.go::saveAll`, h.Call(tool, harness.Args{param: name, "format": "text"}).Text, "%s %s", tool, name)
		}
		for _, query := range []string{name, "Run -> " + name} {
			assert.Contains(t, h.Call("explore", harness.Args{"query": query}).Text, fmt.Sprintf("No symbol or file is named %q", name))
		}
	}
}

func TestEveryNameInAnOutlineFindsItsSymbol(t *testing.T) {
	files := map[string]string{
		"cart.spec.ts": "describe(\"Cart.total\", () => {\n  it(\"adds up (v1.2)\", () => { function add() {} })\n})\nconst rules = {\"@shop/no-tax\"() {}}\n",
		"cart_spec.rb": "describe \"Shop::Cart\" do\n  it \"is empty\" do\n  end\nend\n",
	}
	h := harness.New(t, files)
	for file := range files {
		outline := harness.Decode[struct {
			Symbols []struct{ Symbol, DisplayName, QualifiedName string }
		}](h, "documentSymbols", harness.Args{"path": file})
		require.NotEmpty(t, outline.Symbols, file)
		for _, s := range outline.Symbols {
			for _, name := range []string{s.Symbol, s.DisplayName, s.QualifiedName, file + "::" + s.DisplayName} {
				assert.Equal(t, s.Symbol, ask(h, "goToDefinition", harness.Args{"symbol": name}).ResolvedSymbol, name)
			}
		}
	}
}

func TestLongLinesAreCutBetweenCharactersAroundTheName(t *testing.T) {
	long := strings.Repeat("語", 3000)
	h := harness.New(t, map[string]string{"a.go": "package a\n// " + long + "\nfunc needle() {}\nvar _, _, _ = `x" + long + "`, needle, `" + long + "`\n"})
	for _, tool := range []string{"goToDefinition", "findReferences"} {
		text := h.Call(tool, harness.Args{"symbol": "needle"}).Text
		assert.True(t, utf8.ValidString(text))
		assert.NotRegexp(t, `\x{FFFD}|\\ufffd`, text)
		assert.Less(t, len(text), 2000)
	}
	use := ask(h, "findReferences", harness.Args{"symbol": "needle"}).References[1]
	assert.Regexp(t, "^…語+`, needle, `語+…$", use.LineText)
	assert.Equal(t, 9019, use.Range.Start.Character)
}

func TestAnAnswerIncludesTheEditJustMade(t *testing.T) {
	h := harness.New(t, oneFunction)
	assert.Equal(t, "not_found", ask(h, "goToDefinition", harness.Args{"symbol": "Later"}).Code)
	h.Folder.Write("b.go", "package a\nfunc LaterOn() { Run() }\n")
	for i := range 30 {
		h.Folder.Write(fmt.Sprintf("other%d.s", i), "CALL ·Runner(SB)\n")
	}
	h.Folder.Write("c.s", "CALL ·Run(SB)\n")
	assert.Contains(t, h.Call("goToDefinition", harness.Args{"symbol": "Later"}).Text, "b.go::LaterOn")
	assert.Contains(t, h.Call("findReferences", harness.Args{"symbol": "Run"}).Text, `"gaps":["c.s"]`)
	calls := ask(h, "callHierarchy", harness.Args{"symbol": "Run"})
	assert.Len(t, calls.IncomingCalls, 1)
	assert.Equal(t, "fresh", calls.Freshness)
}

func TestTheRepositoryAskedAboutIsTheOneThatAnswers(t *testing.T) {
	h := harness.In(t, "/", oneFunction)
	nowhere := ask(h, "goToDefinition", harness.Args{"symbol": "Run"})
	assert.NotEmpty(t, nowhere.Code)
	assert.Contains(t, nowhere.Error, "repo")

	h.Folder.Worktree("/src/topic").Write("b.go", "package a\nfunc Only() {}\n")
	assert.Contains(t, ask(h, "goToDefinition", harness.Args{"symbol": "Only", "repo": harness.Root}).Error, "in "+harness.Root)
	assert.Equal(t, "b.go::Only", ask(h, "goToDefinition", harness.Args{"symbol": "Only", "repo": "/src/topic/b.go"}).ResolvedSymbol)
	assert.Equal(t, "invalid", ask(h, "documentSymbols", harness.Args{"path": "/src/topic/a.go", "repo": harness.Root}).Code)
	assert.Equal(t, "/src/topic", ask(h, "getIndexStatus", harness.Args{"repo_path": "/src/topic"}).Root)
	assert.Len(t, ask(h, "searchCode", harness.Args{"query": "Run"}).Hits, 2, "outside any checkout, all are searched")
}

func TestStatusStartsNothingAndIndexRepoDoes(t *testing.T) {
	h := harness.New(t, oneFunction)
	for range 2 {
		assert.False(t, ask(h, "getIndexStatus", nil).Indexed)
	}
	assert.Equal(t, "indexing", ask(h, "indexRepo", harness.Args{"path": harness.Root, "scip": "false"}).Status)
	assert.Equal(t, "indexed", ask(h, "getIndexStatus", nil).Status)
	assert.Equal(t, "invalid", ask(h, "indexRepo", harness.Args{"path": "/no/such"}).Code)
}

func FuzzSymbols(f *testing.F) {
	for _, seed := range []string{
		"", " ", ":", "::", ".", "/", "./", "..", "a.go::", "::Run", "a.go:", "a.go:3:", "a.go:3:0", "a.go:999999999999", "a.go:3:99999",
		"lib:", "lib::x", "scip:", "scip:a b", "a b c d e/", "local 1", "((((", "<", "#", "Run#2", "\xff", `C:\a.go:3`, "a.go:1:a", "語",
	} {
		f.Add(seed)
	}
	h := harness.New(f, oneFunction)
	server := newServer(f, h.Uses)
	f.Fuzz(func(t *testing.T, symbol string) {
		for _, tool := range []string{"goToDefinition", "findReferences", "callHierarchy", "typeHierarchy", "documentSymbols"} {
			args, err := json.Marshal(harness.Args{"symbol": symbol, "path": symbol})
			require.NoError(t, err)
			answer := server.Call(t.Context(), tool, args)
			assert.NotEqual(t, domain.Internal, answer.Code, answer.Text)
			assert.True(t, json.Valid([]byte(answer.Text)))
		}
	})
}
