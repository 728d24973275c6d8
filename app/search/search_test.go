package search_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake"
	"jarvis/adapters/syntax"
	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/app/search"
	"jarvis/domain"
)

// machine is a search service whose working directory is /src/shop.
type machine struct {
	*search.Service
	t         *testing.T
	workspace *fake.Workspace
	text      *fake.TextIndex
	repos     *repos.Service
}

func newMachine(t *testing.T) machine {
	m := machine{t: t, workspace: fake.NewWorkspace(), text: fake.NewTextIndex()}
	store := fake.NewStore()
	m.repos = repos.New(m.workspace, fake.NewRegistry(), store, index.New(store, syntax.New(), m.text, nil), repos.Settings{Dir: "/src/shop"})
	m.Service = search.New(m.repos, m.text)
	t.Cleanup(func() {
		m.repos.Close()
		assert.Zero(t, store.Held(), "every lease has ended")
	})
	return m
}

func shop(t *testing.T, files map[string]string) machine {
	m := newMachine(t)
	m.workspace.Clone("/src/shop").WriteAll(files)
	return m
}

func (m machine) ask(r search.Request) *search.Result {
	m.t.Helper()
	result, err := m.Code(m.t.Context(), r)
	require.NoError(m.t, err)
	return result
}

func (m machine) pathPrefix(repo string) string {
	lease, err := m.repos.Read(m.t.Context(), repo)
	require.NoError(m.t, err)
	defer lease.Close()
	return lease.Snapshot.Layers()[0].PathPrefix
}

func places(result *search.Result) string {
	var all []string
	for _, hit := range result.Hits {
		all = append(all, fmt.Sprintf("%s:%d", hit.Path, hit.Line))
	}
	return strings.Join(all, " ")
}

func TestOrderAndPages(t *testing.T) {
	m := shop(t, map[string]string{
		"a.md":      "Total",
		"a_test.go": "package p\nvar _ = Total",
		"b.go":      "package p\n// Totals",
		"c.go":      "package p\nvar _ = Total",
		"z.go":      "package p\n// Total sums, Total.\nfunc Total() {}\nvar _ = Total",
	})
	all := m.ask(search.Request{Query: "Total"})
	assert.Equal(t, "z.go:3 c.go:2 z.go:2 z.go:4 a.md:1 a_test.go:2 b.go:2", places(all))
	assert.Empty(t, all.Notes)
	for offset := range 9 {
		page := m.ask(search.Request{Query: "Total", Offset: offset, Limit: 2})
		assert.Equal(t, places(&search.Result{Hits: all.Hits[min(offset, 7):min(offset+2, 7)]}), places(page))
		assert.Equal(t, [2]int{7, 5}, [2]int{page.Total, page.Files})
	}
	words := m.ask(search.Request{Query: "var Total", Limit: 4})
	assert.Equal(t, "c.go:2 z.go:4 a_test.go:2 z.go:3", places(words))
	assert.Contains(t, words.Notes[0], "for a phrase")
}

func TestLineTextAndContext(t *testing.T) {
	far := strings.Repeat("語", 3000)
	m := shop(t, map[string]string{"a.txt": "a\fb\r\nneedle\r\nz", "b.txt": far + "needle" + far + "\n" + far + "\n"})
	hits := m.ask(search.Request{Query: "needle", Context: 2}).Hits
	require.Len(t, hits, 2)
	assert.Equal(t, search.Hit{Repo: "shop", Path: "a.txt", Line: 2, Text: "needle", Before: []string{"a\fb"}, After: []string{"z"}}, hits[0])
	assert.Regexp(t, "^…語+needle語+…$", hits[1].Text)
	require.Len(t, hits[1].After, 1)
	for _, text := range []string{hits[1].Text, hits[1].After[0]} {
		assert.True(t, utf8.ValidString(text) && len(text) <= 300, text)
	}
}

func TestCodeIsFoundAsPlainText(t *testing.T) {
	m := shop(t, map[string]string{"x.txt": "emit(items[0])\nfile:x\na or b\n"})
	for _, c := range []struct {
		search.Request
		want, note string
	}{
		{search.Request{Query: "emit("}, "x.txt:1", "missing closing )"},
		{search.Request{Query: "items[0]"}, "x.txt:1", "nothing matches the query as a pattern"},
		{search.Request{Query: "(absent"}, "", "does not parse"},
		{search.Request{Query: "file:x"}, "x.txt:1", "only picks files"},
		{search.Request{Query: "file:x", Literal: true}, "x.txt:2", ""},
		{search.Request{Query: "a or b", Literal: true}, "x.txt:3", ""},
	} {
		result := m.ask(c.Request)
		assert.Equal(t, c.want, places(result), c.Query)
		assert.Contains(t, strings.Join(result.Notes, ""), c.note)
		assert.Equal(t, c.note == "", result.Notes == nil, c.Query)
	}
}

func TestBadRequests(t *testing.T) {
	m := shop(t, map[string]string{"a.txt": "a"})
	for _, r := range []search.Request{
		{}, {Query: " "}, {Query: strings.Repeat("a", 9000)}, {Query: "a", Context: -1}, {Query: "a", Context: 51}, {Query: "a", Offset: -1},
	} {
		_, err := m.Code(t.Context(), r)
		assert.Equal(t, domain.Invalid, domain.CodeOf(err))
	}
}

func TestWhatWasNotSearchedIsNamed(t *testing.T) {
	m := shop(t, map[string]string{"a.txt": "needle", "b.txt": "needle" + fake.Unindexable, "c.png": "\x00"})
	result := m.ask(search.Request{Query: "needle"})
	assert.Equal(t, "a.txt:1", places(result))
	assert.Equal(t, []string{"not searched: b.txt (too varied to search)"}, result.Notes)
	status, err := m.repos.Status(t.Context(), "")
	require.NoError(t, err)
	assert.Equal(t, repos.Coverage{Expected: 2, Indexed: 1}, status.Search)
	assert.Contains(t, status.Skipped, domain.Skip{Path: "b.txt", Reason: domain.SkipTooVaried})

	m.SetTimeLimit(0)
	result = m.ask(search.Request{Query: "needle"})
	assert.True(t, result.LowerBound)
	assert.Contains(t, result.Notes[0], "there may be more hits")
}

func TestLostTextIndexIsNoEmptyAnswer(t *testing.T) {
	m := shop(t, map[string]string{"a.txt": "needle"})
	m.text.Lose(m.pathPrefix(""))
	_, err := m.Code(t.Context(), search.Request{Query: "needle"})
	assert.ErrorContains(t, err, "jarvis index --force /src/shop")
}

func TestAllRepositories(t *testing.T) {
	m := newMachine(t)
	m.workspace.Folder("/src/shop")
	_, err := m.Code(t.Context(), search.Request{Query: "needle"})
	assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))

	for _, root := range []string{"/src/b", "/src/a", "/src/c"} {
		m.workspace.Clone(root).Write("x.txt", "needle")
		assert.Equal(t, 1, m.ask(search.Request{Repo: root, Query: "needle"}).Total)
	}
	m.workspace.Folder("/src/b").Destroy()
	m.text.Lose(m.pathPrefix("c"))
	for _, repo := range []string{"", search.Everywhere} {
		result := m.ask(search.Request{Repo: repo, Query: "needle"})
		assert.Equal(t, []search.Hit{{Repo: "a", Path: "x.txt", Line: 1, Text: "needle"}, {Repo: "b", Path: "x.txt", Line: 1, Text: "needle"}}, result.Hits)
		assert.True(t, result.LowerBound)
		assert.Regexp(t, "^c was not searched: .*; b is searched as it was last indexed[^;]*$", strings.Join(result.Notes, "; "))
	}
}

func TestEditsGiveTheAnswersOfACleanBuild(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	files := map[string]string{"big.txt": strings.Repeat("ballast\n", 10_000)}
	m := shop(t, files)
	layered := false
	for range 60 {
		path := fmt.Sprintf("f%d.go", r.IntN(6))
		if r.IntN(4) == 0 {
			delete(files, path)
			m.workspace.Folder("/src/shop").Remove(path)
		} else {
			files[path] = fmt.Sprintf("package p\n%sfunc Name%d() { Name%d() }\n", strings.Repeat("\n", r.IntN(3)), r.IntN(3), r.IntN(3))
			m.workspace.Folder("/src/shop").Write(path, files[path])
		}
		request := search.Request{Query: "Name1", Context: 1}
		got, want := m.ask(request), shop(t, files).ask(request)
		require.Equal(t, want.Hits, got.Hits)
		require.Equal(t, want.Files, got.Files)

		lease, err := m.repos.Read(t.Context(), "")
		require.NoError(t, err)
		layered = layered || len(lease.Snapshot.Layers()) > 2
		require.NoError(t, lease.Close())
	}
	assert.True(t, layered, "the edits made a stack of layers")
}
