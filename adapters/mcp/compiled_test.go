package mcp_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/app/repos"
	"jarvis/domain"
)

// occurrences stands in for a compiler: every place where a word stands is its
// symbol's, and the first of them is the definition.
func occurrences(path, text string, symbols map[string]string) domain.CompilerDocument {
	doc := domain.CompilerDocument{Path: path, Columns: domain.UTF8Bytes}
	for word, symbol := range symbols {
		role := domain.RoleDefinition
		for n, line := range strings.Split(text, "\n") {
			if at := strings.Index(line, word); at >= 0 {
				doc.Occurrences = append(doc.Occurrences, domain.Occurrence{
					Symbol: symbol, Line: int32(n), Column: int32(at), EndLine: int32(n), EndColumn: int32(at + len(word)), Role: role,
				})
				role = domain.RoleReference
			}
		}
	}
	return doc
}

func summary(sites []location) []string {
	var lines []string
	for _, site := range sites {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s:%d %s %s", site.Path, site.LineNumber, site.Confidence, site.Role)))
	}
	return lines
}

func TestCompilerDataIsExactUntilTheFileChanges(t *testing.T) {
	const (
		text = "package a\nfunc Run(amount int) {\n\t_ = amount\n}\nfunc main() { Run(1) }\n"
		run  = "scip-go gomod a v1 a/Run()."
	)
	h := harness.New(t, map[string]string{"a.go": text})
	h.Compilers.Install("scip-go", "go", func(context.Context, string, domain.CompilerJob) ([]domain.CompilerDocument, error) {
		return []domain.CompilerDocument{occurrences("a.go", text, map[string]string{"Run": run, "amount": run + "(amount)"})}, nil
	})
	_, err := h.Repos.Index(t.Context(), repos.IndexRequest{Path: harness.Root})
	require.NoError(t, err)
	references := func(symbol string) []string {
		return summary(ask(h, "findReferences", harness.Args{"symbol": symbol}).References)
	}

	for _, symbol := range []string{"Run", run} {
		assert.Equal(t, []string{"a.go:2 exact definition", "a.go:5 exact call"}, references(symbol), symbol)
	}
	for _, symbol := range []string{run + "(amount)", "scip:" + run + "(amount)", "a.go:3:amount", "a.go:2:amount"} {
		assert.Equal(t, []string{"a.go:2 exact definition", "a.go:3 exact reference"}, references(symbol), symbol)
	}
	assert.Equal(t, "not_found", ask(h, "findReferences", harness.Args{"symbol": "amount"}).Code, "a parameter never matches by name")

	h.Folder.Write("a.go", "\n"+text)
	assert.Equal(t, []string{"a.go:3 resolved definition", "a.go:6 resolved call"}, references(run))
	assert.Equal(t, "not_found", ask(h, "findReferences", harness.Args{"symbol": run + "(amount)"}).Code)
}

func TestALanguageKnownOnlyToACompiler(t *testing.T) {
	const text = "class Cart\n  def total; end\nend\nCart.new.total()\n"
	h := harness.New(t, map[string]string{"cart.ex": text})
	assert.Equal(t, "unavailable", ask(h, "findReferences", harness.Args{"symbol": "Cart.total"}).Code)

	h.Compilers.PutFile("/tmp/index.scip", "scip-elixir", []domain.CompilerDocument{occurrences("cart.ex", text, map[string]string{
		"Cart": "scip-elixir gem shop 1 Cart#", "total": "scip-elixir gem shop 1 Cart#total().",
	})})
	_, err := h.Repos.Index(t.Context(), repos.IndexRequest{Path: harness.Root, SCIPFiles: []string{"/tmp/index.scip"}})
	require.NoError(t, err)

	for _, symbol := range []string{"Cart#total", "cart.ex::total", "cart.ex:2", "cart.ex:4:total"} {
		found := ask(h, "findReferences", harness.Args{"symbol": symbol})
		assert.Equal(t, []string{"cart.ex:2 exact definition", "cart.ex:4 exact call"}, summary(found.References), symbol)
	}
	assert.Len(t, ask(h, "documentSymbols", harness.Args{"path": "cart.ex"}).Symbols, 2)
	calls := ask(h, "callHierarchy", harness.Args{"symbol": "total"})
	require.Len(t, calls.IncomingCalls, 1)
	assert.Equal(t, "file", calls.IncomingCalls[0].Symbol.Kind)
	assert.Contains(t, calls.Note, "outgoing calls are not known")
	assert.Equal(t, "unavailable", ask(h, "typeHierarchy", harness.Args{"symbol": "Cart"}).Code)
}
