package repos_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
)

const forever = 24 * time.Hour

func onStage(stage index.Stage, do func()) func(index.Progress) {
	return func(p index.Progress) {
		if p.Stage == stage {
			do()
		}
	}
}

// serve runs a test on a server over the shop, under a clock that jumps whenever all is blocked.
func serve(t *testing.T, test func(t *testing.T, m *machine, server *repos.Service)) {
	synctest.Test(t, func(t *testing.T) {
		m := newMachine(t)
		m.shop()
		test(t, m, m.process(repos.Settings{Dir: shopRoot, Server: true}))
	})
}

func statusOf(t *testing.T, r *repos.Service, repo string) *repos.Status {
	t.Helper()
	status, err := r.Status(t.Context(), repo)
	require.NoError(t, err)
	return status
}

func TestASlowFirstIndexAnswersWithItsProgress(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		g, start := m.holdAt("package other"), time.Now()
		_, err := server.Read(t.Context(), "")
		assert.Equal(t, 20*time.Second, time.Since(start))
		assert.Equal(t, domain.Indexing, domain.CodeOf(err))
		busy, ok := errors.AsType[*repos.Busy](err)
		require.True(t, ok)
		assert.Equal(t, index.Parsing, busy.Progress.Stage)
		assert.Equal(t, 5, busy.Progress.Total)
		for _, r := range []*repos.Service{server, m.command(shopRoot)} {
			status := statusOf(t, r, "")
			assert.Equal(t, repos.StateIndexing, status.State)
			assert.False(t, status.Indexed)
		}

		close(g.opened)
		synctest.Wait()
		assert.Equal(t, repos.StateIndexed, statusOf(t, server, "").State, "the build went on without the request")
	})
}

func TestASlowCatchUpAnswersStaleWhileACommandWaits(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		read(t, server, "")
		g, start := m.holdAt("slow"), time.Now()
		m.disk.Folder(shopRoot).WriteAll(map[string]string{"a.md": "slow", "b.md": "quick"})
		stale := read(t, server, "")
		assert.Equal(t, 2*time.Second, time.Since(start))
		assert.Equal(t, domain.Stale, stale.Freshness.State)
		assert.Equal(t, 2, stale.Freshness.PendingFiles)

		time.AfterFunc(time.Hour, func() { close(g.opened) })
		waited := read(t, m.command(shopRoot), "")
		assert.Equal(t, domain.Fresh, waited.Freshness.State)
		assert.Equal(t, "slow", textOf(t, waited, "a.md"))
	})
}

func TestARequestDoesNotJoinAnOlderPass(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		shop, g := m.disk.Folder(shopRoot), m.holdAt("package other")
		var first sync.WaitGroup
		first.Go(func() { read(t, server, "") })
		<-g.reached
		shop.Write("late.md", "late")
		time.AfterFunc(time.Millisecond, func() { close(g.opened) })
		assert.Equal(t, "late", textOf(t, read(t, server, ""), "late.md"))
		first.Wait()
	})
}

func TestAServerSeesWhatACommandPublished(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		before := read(t, server, "")
		assert.Same(t, before.Resolver, read(t, server, "").Resolver, "one resolver serves a generation")
		report := m.index(repos.IndexRequest{Path: shopRoot, Force: true})
		after := read(t, server, "")
		assert.Equal(t, report.Freshness.Generation, after.Freshness.Generation)
		assert.NotSame(t, before.Resolver, after.Resolver)
		assert.Equal(t, itemGo, textOf(t, before, "item.go"), "a lease outlives its replacement")
	})
}

func TestAServerCatchesUpOnceAndThenRests(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		require.NoError(t, read(t, server, "").Close())
		m.disk.Folder(shopRoot).Write("README.md", "edited")
		time.Sleep(time.Hour)
		assert.Zero(t, m.store.Held(), "an idle server holds no layer")
		status := statusOf(t, server, "")
		assert.Equal(t, domain.Fresh, status.Freshness.State)
		assert.EqualValues(t, 2, status.Freshness.Generation)
		assert.Equal(t, "edited", textOf(t, read(t, server, ""), "README.md"))
	})
}

func TestAServerMendsDamageThatNoQuestionHasMet(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		for range 2 {
			first := read(t, server, "").Snapshot.Layers()[0].ID
			m.store.Damage("shop")
			time.Sleep(forever)
			snap, err := m.store.Open("shop")
			require.NoError(t, err)
			assert.NotEqual(t, first, snap.Layers()[0].ID)
			require.NoError(t, errors.Join(snap.Verify(t.Context()), snap.Close()))
		}
	})
}

func TestAServerMergesInTheBackground(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		for i := range 50 {
			m.disk.Folder(shopRoot).Write("README.md", fmt.Sprint(i))
			lease := read(t, server, "")
			assert.Equal(t, fmt.Sprint(i), textOf(t, lease, "README.md"))
			assert.LessOrEqual(t, len(lease.Snapshot.Layers()), 6)
			time.Sleep(time.Second)
		}
	})
}

func TestAServerDoesNotReviveAForgottenIndex(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		read(t, server, "")
		_, err := m.command("/").Forget(t.Context(), "shop")
		require.NoError(t, err)
		m.disk.Folder(shopRoot).Write("README.md", "edited")
		time.Sleep(time.Hour)
		_, err = m.store.Open("shop")
		assert.Equal(t, domain.NotIndexed, domain.CodeOf(err))
		assert.Equal(t, "edited", textOf(t, read(t, server, ""), "README.md"), "a question does")
	})
}

func TestStartReturnsAtOnce(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		assert.Equal(t, repos.StateNone, statusOf(t, server, "").State)
		g := m.holdAt("package other")
		for _, again := range []bool{false, true} {
			started, err := server.Start(t.Context(), shopRoot, domain.On, domain.Unset)
			require.NoError(t, err)
			assert.Equal(t, "shop", started.Repo.Slug)
			assert.Equal(t, again, started.AlreadyRunning)
		}
		close(g.opened)
		synctest.Wait()
		status := statusOf(t, server, "shop")
		assert.Equal(t, repos.StateIndexed, status.State)
		assert.Equal(t, domain.Unset, status.Repo.Options.SCIP, "a client gives no consent to builds")
	})
}

func TestWatchFollowsUntilTheCheckoutGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMachine(t)
		shop, ended := m.shop(), make(chan error)
		watcher := m.command(shopRoot)
		go func() { ended <- watcher.Watch(context.Background(), repos.IndexRequest{}, func(*repos.Report) {}) }()
		synctest.Wait()
		shop.Write("README.md", "edited")
		time.Sleep(time.Second)
		assert.Equal(t, domain.Fresh, statusOf(t, m.command(shopRoot), "").Freshness.State)
		shop.Destroy()
		assert.ErrorContains(t, <-ended, "jarvis prune")
	})
}
