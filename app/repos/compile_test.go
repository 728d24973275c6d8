package repos_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/app/repos"
	"jarvis/domain"
)

const (
	exactPrice    = "item.go::Item.Price exact"
	resolvedPrice = "item.go::Item.Price resolved"
)

// shopDocuments is what a compiler says of the shop as it is at first.
func shopDocuments() []domain.CompilerDocument {
	at := func(text, before, name, descriptor string, role domain.Role) domain.Occurrence {
		p := domain.NewLines([]byte(text)).Position(int32(strings.Index(text, before+name) + len(before)))
		return domain.Occurrence{
			Symbol: "scip-go gomod shop . shop/" + descriptor, Role: role,
			Line: int32(p.Line), Column: int32(p.Character), EndLine: int32(p.Line), EndColumn: int32(p.Character + len(name)),
		}
	}
	return []domain.CompilerDocument{
		{Path: "item.go", Columns: domain.UTF8Bytes, Occurrences: []domain.Occurrence{
			at(itemGo, "(Item) ", "Price", "Item#Price().", domain.RoleDefinition),
			at(itemGo, "func ", "New", "New().", domain.RoleDefinition),
		}},
		{Path: "till.go", Columns: domain.UTF8Bytes, Occurrences: []domain.Occurrence{
			at(tillGo, "", "New", "New().", domain.RoleReference),
			at(tillGo, "", "Price", "Item#Price().", domain.RoleReference),
		}},
		{Path: "other/other.go", Columns: domain.UTF8Bytes, Occurrences: []domain.Occurrence{
			at(otherGo, "{ ", "b", "other/b().", domain.RoleReference),
			at(otherGo, "func ", "b", "other/b().", domain.RoleDefinition),
		}},
	}
}

// installGo installs an indexer that calls during, which may be nil, and returns the count of its runs.
func (m *machine) installGo(during func(context.Context) error) *atomic.Int32 {
	var runs atomic.Int32
	m.compilers.Install("scip-go", "go", func(ctx context.Context, _ string, _ domain.CompilerJob) ([]domain.CompilerDocument, error) {
		runs.Add(1)
		if during != nil {
			if err := during(ctx); err != nil {
				return nil, err
			}
		}
		return shopDocuments(), nil
	})
	return &runs
}

func (m *machine) price() string {
	m.t.Helper()
	return binding(m.t, read(m.t, m.command(shopRoot), ""), "till.go", "Price")
}

func TestCompilerDataUnderEdits(t *testing.T) {
	m := newMachine(t)
	shop := m.shop()
	m.installGo(nil)
	m.index(repos.IndexRequest{Path: shopRoot})
	for _, step := range []struct{ what, path, text, price string }{
		{"as indexed", "item.go", itemGo, exactPrice},
		{"the callee's file moves down", "item.go", "\n\n" + itemGo, exactPrice},
		{"the result type changes", "item.go", strings.Replace(itemGo, "New() Item", "New() Box", 1), "item.go::Box.Price resolved"},
		{"that is undone", "item.go", itemGo, exactPrice},
		{"the target goes", "item.go", strings.Replace(itemGo, "(Item) Price", "(Item) Cost", 1), "possible"},
		{"it comes back", "item.go", itemGo, exactPrice},
		{"the use's own file changes", "till.go", "\n" + tillGo, resolvedPrice},
		{"that is undone too", "till.go", tillGo, exactPrice},
	} {
		shop.Write(step.path, step.text)
		assert.Equal(t, step.price, m.price(), step.what)
	}
}

func TestCompilerDataFollowsARename(t *testing.T) {
	m := newMachine(t)
	shop := m.shop()
	m.installGo(nil)
	m.index(repos.IndexRequest{Path: shopRoot})
	for _, step := range []struct{ what, from, to, file, name, want string }{
		{"the use's file", "till.go", "sum.go", "sum.go", "Price", exactPrice},
		{"the target's file", "item.go", "goods.go", "sum.go", "Price", "goods.go::Item.Price exact"},
		{"back again", "goods.go", "item.go", "sum.go", "Price", exactPrice},
		{"both, to another folder", "other/other.go", "else/other.go", "else/other.go", "b", "else/other.go::b exact"},
		{"out of the target's reach", "sum.go", "far/sum.go", "far/sum.go", "Price", "possible"},
	} {
		shop.Rename(step.from, step.to)
		assert.Equal(t, step.want, binding(t, read(t, m.command(shopRoot), ""), step.file, step.name), step.what)
	}
}

func TestIndexersRunOnlyWhenTheirInputsChange(t *testing.T) {
	m := newMachine(t)
	shop, req := m.shop(), repos.IndexRequest{Path: shopRoot}
	runs := m.installGo(func(context.Context) error {
		assert.Contains(t, m.price(), "Item.Price", "the syntax index answers while an indexer runs")
		return nil
	})
	first := m.index(req)
	assert.Equal(t, first.Freshness.Generation, m.index(req).Freshness.Generation)
	shop.Write("README.md", "edited")
	m.index(req)
	assert.EqualValues(t, 1, runs.Load())
	shop.Write("item.go", itemGo+"\n")
	assert.Equal(t, 2, m.index(req).Work.Resolved, "only the edited file, before and after the indexer")
	assert.EqualValues(t, 2, runs.Load())
	m.index(repos.IndexRequest{Path: shopRoot, Force: true})
	assert.EqualValues(t, 3, runs.Load())
}

func TestAFailingIndexerCostsNoData(t *testing.T) {
	m := newMachine(t)
	m.shop()
	m.installGo(nil)
	m.index(repos.IndexRequest{Path: shopRoot})
	m.installGo(func(context.Context) error { return errors.New("out of memory") })

	report := m.index(repos.IndexRequest{Path: shopRoot, Force: true})
	assert.Equal(t, repos.StateDegraded, report.State)
	assert.Contains(t, statusOf(t, m.command("/"), "shop").LastRun.Reason, "out of memory")
	assert.Equal(t, exactPrice, m.price())

	m.installGo(nil)
	assert.Equal(t, repos.StateIndexed, m.index(repos.IndexRequest{Path: shopRoot}).State, "a failure is retried with no edit")
}

func TestCompilerDataOutlivesANewExtractor(t *testing.T) {
	m := newMachine(t)
	m.shop()
	m.installGo(nil)
	m.index(repos.IndexRequest{Path: shopRoot})
	m.syntax.suffix = "+1"
	assert.Equal(t, exactPrice, m.price())
}

func TestEditsWhileAnIndexerRuns(t *testing.T) {
	m := newMachine(t)
	shop := m.shop()
	runs := m.installGo(func(context.Context) error {
		shop.Write("item.go", strings.Replace(itemGo, "New() Item", "New() Box", 1))
		return nil
	})
	report := m.index(repos.IndexRequest{Path: shopRoot})
	assert.Equal(t, domain.Fresh, report.Freshness.State)
	assert.Equal(t, "item.go::Box.Price resolved", m.price())
	assert.Equal(t, "other/other.go::b exact", binding(t, read(t, m.command(shopRoot), ""), "other/other.go", "b"))

	shop.Write("item.go", itemGo)
	m.index(repos.IndexRequest{Path: shopRoot})
	assert.EqualValues(t, 2, runs.Load(), "a disturbed run is current for no tree")
}

func TestSCIPChoicesAreRemembered(t *testing.T) {
	m := newMachine(t)
	m.shop().Write("a.py", "def a(): pass\n")
	runs := m.installGo(nil)
	m.compilers.PutFile("/tmp/index.scip", "scip-go", shopDocuments())
	for _, step := range []struct {
		what  string
		req   repos.IndexRequest
		runs  int
		price string
	}{
		{"by default", repos.IndexRequest{}, 1, exactPrice},
		{"off drops the data", repos.IndexRequest{SCIP: domain.Off}, 1, resolvedPrice},
		{"and stays off", repos.IndexRequest{Force: true}, 1, resolvedPrice},
		{"a file is imported all the same", repos.IndexRequest{SCIPFiles: []string{"/tmp/index.scip"}}, 1, exactPrice},
		{"and stays", repos.IndexRequest{}, 1, exactPrice},
		{"until it is dropped", repos.IndexRequest{SCIP: domain.Off}, 1, resolvedPrice},
		{"on for another language", repos.IndexRequest{SCIP: domain.On, Languages: []string{"Python"}}, 1, resolvedPrice},
		{"and stays limited", repos.IndexRequest{}, 1, resolvedPrice},
		{"until that is lifted", repos.IndexRequest{Languages: []string{repos.AllLanguages}}, 2, exactPrice},
	} {
		step.req.Path = shopRoot
		m.index(step.req)
		assert.EqualValues(t, step.runs, runs.Load(), step.what)
		assert.Equal(t, step.price, m.price(), step.what)
	}
}

func TestBadSCIPOrdersChangeNothing(t *testing.T) {
	m := newMachine(t)
	m.shop()
	m.installGo(nil)
	before := m.index(repos.IndexRequest{Path: shopRoot})
	m.compilers.PutFile("/tmp/foreign.scip", "scip-go", []domain.CompilerDocument{{Path: "elsewhere.go", Occurrences: shopDocuments()[0].Occurrences}})
	for _, req := range []repos.IndexRequest{
		{SCIPFiles: []string{"/tmp/missing.scip"}}, {SCIPFiles: []string{"/tmp/foreign.scip"}}, {Languages: []string{"cobol"}},
	} {
		_, err := m.command(shopRoot).Index(t.Context(), req)
		assert.Equal(t, domain.Invalid, domain.CodeOf(err), "%+v: %v", req, err)
		after := statusOf(t, m.command(shopRoot), "")
		assert.Equal(t, before.Freshness.Generation, after.Freshness.Generation)
		assert.Empty(t, after.Repo.Options.Languages)
	}
}

func TestServersRerunIndexersOnceQuietAndOneAtATime(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		runs := m.installGo(func(context.Context) error { time.Sleep(time.Minute); return nil })
		read(t, server, "")
		read(t, m.process(repos.Settings{Dir: shopRoot, Server: true}), "")
		for i := range 10 {
			m.disk.Folder(shopRoot).Write("item.go", itemGo+strings.Repeat("\n", i))
			time.Sleep(repos.DefaultDebounce / 2)
		}
		assert.Zero(t, runs.Load())
		time.Sleep(time.Hour)
		assert.EqualValues(t, 1, runs.Load())
		assert.Equal(t, exactPrice, m.price())
	})
}

func TestTurningSCIPOffWithdrawsARerun(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		m.installGo(func(context.Context) error { time.Sleep(time.Hour); return nil })
		read(t, server, "")
		time.Sleep(time.Minute)
		status := statusOf(t, server, "")
		assert.Equal(t, repos.StateIndexed, status.State)
		assert.Equal(t, "scip-go in .", status.Indexing.Detail)
		m.index(repos.IndexRequest{Path: shopRoot, SCIP: domain.Off})
		time.Sleep(forever)
		assert.Equal(t, resolvedPrice, m.price())
	})
}

func TestAServerDoesNotRetryAFailingIndexer(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		runs := m.installGo(func(context.Context) error { return errors.New("crashed") })
		read(t, server, "")
		time.Sleep(time.Hour)
		assert.EqualValues(t, 1, runs.Load())
		assert.Equal(t, repos.StateDegraded, statusOf(t, server, "").State)
	})
}

func TestClosingStopsAnIndexer(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		var stopped atomic.Bool
		runs := m.installGo(func(ctx context.Context) error { <-ctx.Done(); stopped.Store(true); return ctx.Err() })
		read(t, server, "")
		time.Sleep(time.Minute)
		synctest.Wait()
		require.EqualValues(t, 1, runs.Load())
		require.NoError(t, server.Close())
		assert.True(t, stopped.Load())
		assert.Equal(t, repos.StateIndexed, statusOf(t, m.command(shopRoot), "").State)
	})
}

func TestAnImportIsRestatedForANewResolver(t *testing.T) {
	m := newMachine(t)
	shop := m.shop()
	m.compilers.PutFile("/tmp/index.scip", "scip-go", shopDocuments())
	m.index(repos.IndexRequest{Path: shopRoot, SCIPFiles: []string{"/tmp/index.scip"}})

	// An earlier version had other answers, and another id for the method.
	imports, err := m.store.Imports("shop")
	require.NoError(t, err)
	overlays := map[string]*domain.Overlay{}
	for path, file := range imports.Files {
		o, err := file.Overlay()
		require.NoError(t, err)
		overlays[path] = &domain.Overlay{Hash: o.Hash}
		for _, b := range o.Bindings {
			b.Answer, b.Target = b.Answer+1, domain.SymbolID(strings.Replace(string(b.Target), "Item.Price", "Item/Price", 1))
			overlays[path].Bindings = append(overlays[path].Bindings, b)
		}
	}
	writer, err := m.store.Lock(t.Context(), "shop")
	require.NoError(t, err)
	require.NoError(t, errors.Join(writer.PutImports(domain.NewImports(imports.Runs, overlays, "earlier")), writer.Unlock()))
	m.syntax.suffix = "+1"

	shop.Write("item.go", strings.Replace(itemGo, "New() Item", "New() Box", 1))
	assert.Equal(t, "item.go::Box.Price resolved", m.price(), "an edit is not taken for a change of the resolver")
	shop.Write("item.go", itemGo)
	assert.Equal(t, exactPrice, m.price())
}

func TestAnImportDuringAForcedBuildIsKept(t *testing.T) {
	m := newMachine(t)
	m.shop()
	m.index(repos.IndexRequest{Path: shopRoot})
	m.compilers.PutFile("/tmp/index.scip", "scip-go", shopDocuments())
	var once sync.Once
	m.syntax.onExtract = func(string, string) {
		once.Do(func() { m.index(repos.IndexRequest{Path: shopRoot, SCIPFiles: []string{"/tmp/index.scip"}}) })
	}
	m.index(repos.IndexRequest{Path: shopRoot, Force: true})
	assert.Equal(t, exactPrice, m.price())
}

func TestNeitherAClientNorAFailedImportRemovesAnImport(t *testing.T) {
	m := newMachine(t)
	m.shop()
	m.installGo(nil)
	m.compilers.PutFile("/tmp/index.scip", "imported", shopDocuments()[:2])
	m.index(repos.IndexRequest{Path: shopRoot, SCIPFiles: []string{"/tmp/index.scip"}})
	_, err := m.command(shopRoot).Start(t.Context(), shopRoot, domain.Off, domain.Unset)
	require.NoError(t, err)
	assert.Equal(t, exactPrice, m.price())
	assert.Equal(t, "other/other.go::b resolved", binding(t, read(t, m.command(shopRoot), ""), "other/other.go", "b"))
	runs := statusOf(t, m.command(shopRoot), "").Compilers
	require.Len(t, runs, 1)
	assert.Equal(t, "imported", runs[0].Indexer)

	m.compilers.PutFile("/tmp/foreign.scip", "imported", []domain.CompilerDocument{{Path: "elsewhere.go", Occurrences: shopDocuments()[0].Occurrences}})
	_, err = m.command(shopRoot).Index(t.Context(), repos.IndexRequest{SCIP: domain.Off, SCIPFiles: []string{"/tmp/foreign.scip"}})
	require.Error(t, err)
	assert.Equal(t, exactPrice, m.price())
}
