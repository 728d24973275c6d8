package porttest

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/ports"
)

// TextEngine is both sides of a text index.
type TextEngine interface {
	ports.TextIndex
	ports.TextSearcher
}

var declaration = regexp.MustCompile(`func (\w+)`)

// IndexTexts indexes files from several goroutines. The word after each "func" is a declared name.
func IndexTexts(t *testing.T, index ports.TextIndex, pathPrefix string, files map[string]string) string {
	t.Helper()
	w, err := index.Create(pathPrefix)
	require.NoError(t, err)
	defer w.Abandon()
	var group errgroup.Group
	for path, text := range files {
		outline := &facts.Outline{Path: path, Decls: make([]facts.Decl, 1)}
		for _, at := range declaration.FindAllStringSubmatchIndex(text, -1) {
			outline.Decls = append(outline.Decls, facts.Decl{Name: text[at[2]:at[3]], NameSpan: domain.Span{Start: int32(at[2]), End: int32(at[3])}})
		}
		group.Go(func() error {
			_, err := w.Add(path, []byte(text), outline)
			return err
		})
	}
	require.NoError(t, group.Wait())
	require.NoError(t, w.Finish())
	return pathPrefix
}

// Grep returns the lines that a query matches in the repository "shop", as sorted "path:line" from 1.
func Grep(t *testing.T, text ports.TextSearcher, pathPrefix, query string) (hits []string) {
	t.Helper()
	q, err := text.Parse(query)
	require.NoError(t, err, query)
	result, err := q.Search(t.Context(), "shop", pathPrefix)
	require.NoError(t, err, query)
	for _, file := range result.Files {
		for _, line := range file.Lines {
			hits = append(hits, fmt.Sprintf("%s:%d", file.Path, line.Line+1))
		}
	}
	slices.Sort(hits)
	return hits
}

// Text checks the contract of ports.TextIndex and ports.TextSearcher.
func Text(t *testing.T, engine TextEngine) {
	dir := t.TempDir()
	pathPrefix := IndexTexts(t, engine, filepath.Join(dir, "index-1"), map[string]string{
		"cart.go":   "// Total sums.\nfunc Total() {}\n\nfunc Subtotal() { emit(Total(), Total()) }\n",
		"crlf.txt":  "a\fb\r\nneedle\r\nz",
		"größe.txt": "語語 needle\n",
		"tiny":      "z",
		"empty":     "",
	})
	t.Run("queries", func(t *testing.T) {
		for query, want := range map[string][]string{
			"Total": {"cart.go:1", "cart.go:2", "cart.go:4"}, "SUMS": nil, "subtotal": {"cart.go:4"},
			"^needle$": {"crlf.txt:2"}, "^z": {"crlf.txt:3", "tiny:1"}, "^$": {"cart.go:3"}, `}\s+func`: nil,
			"sym:Total": {"cart.go:2"}, "sym:Total|Subtotal": {"cart.go:2", "cart.go:4"},
			"needle file:größe": {"größe.txt:1"}, "file:empty": {"empty:1"}, "cart": nil,
			"sums emit": {"cart.go:1", "cart.go:4"}, "sums needle": nil,
		} {
			assert.Equal(t, want, Grep(t, engine, pathPrefix, query), query)
		}
		_, err := engine.Parse("emit(")
		assert.Equal(t, domain.Invalid, domain.CodeOf(err))
	})
	t.Run("lines say how they match", func(t *testing.T) { textLines(t, engine, pathPrefix) })
	t.Run("an index may be empty", func(t *testing.T) {
		assert.Empty(t, Grep(t, engine, IndexTexts(t, engine, filepath.Join(dir, "index-2"), nil), "needle"))
	})
}

func textLines(t *testing.T, engine TextEngine, pathPrefix string) {
	q, err := engine.Literal("Total()")
	require.NoError(t, err)
	result, err := q.Search(t.Context(), "shop", pathPrefix)
	require.NoError(t, err)
	require.Len(t, result.Files, 1)
	assert.Len(t, result.Files[0].Lines, 2)

	q, err = engine.Parse("total emit")
	require.NoError(t, err)
	assert.Equal(t, 2, q.Terms())
	result, err = q.Search(t.Context(), "shop", pathPrefix)
	require.NoError(t, err)
	assert.Equal(t, ports.TextResult{Held: 5, Files: []ports.TextFile{{Path: "cart.go", Lines: []ports.TextLine{
		{Line: 0, Column: 3, Terms: 1, Word: true},
		{Line: 1, Column: 5, Terms: 1, Word: true, Declares: true},
		{Line: 3, Column: 8, Terms: 2, Word: true},
	}}}}, result)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	result, err = q.Search(ended, "shop", pathPrefix)
	require.NoError(t, err)
	assert.True(t, result.Cut)
}
