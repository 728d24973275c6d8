package repos_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/app/repos"
	"jarvis/domain"
)

func TestABuildRunsOnlyInTheRepositoryThatAllowedIt(t *testing.T) {
	m := newMachine(t)
	m.shop()
	m.disk.Folder("/src/other").Write("a.go", "package a\n")
	runs := m.installGo(nil)
	m.compilers.Builds("scip-go")

	report := m.index(repos.IndexRequest{Path: shopRoot, Force: true})
	assert.Zero(t, runs.Load())
	assert.Equal(t, repos.StateIndexed, report.State)
	require.Len(t, report.Withheld, 1)
	assert.Contains(t, report.Withheld[0].Recovery, "jarvis index --scip")

	assert.Empty(t, m.index(repos.IndexRequest{Path: shopRoot, SCIP: domain.On}).Withheld)
	assert.Equal(t, exactPrice, m.price())
	m.index(repos.IndexRequest{Path: shopRoot, Force: true})
	assert.EqualValues(t, 2, runs.Load(), "the consent is remembered")

	m.index(repos.IndexRequest{Path: "/src/other"})
	assert.EqualValues(t, 2, runs.Load())
}

func TestAClientCannotAllowABuild(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		runs := m.installGo(nil)
		m.compilers.Builds("scip-go")
		read(t, server, "")
		for _, choice := range []domain.Choice{domain.On, domain.Off, domain.On} {
			_, err := server.Start(t.Context(), shopRoot, choice, domain.Unset)
			require.NoError(t, err)
			time.Sleep(time.Hour)
		}
		assert.Zero(t, runs.Load())
		assert.Len(t, statusOf(t, server, "").Withheld, 1)
	})
}

func TestAnEditStartsNoBuild(t *testing.T) {
	serve(t, func(t *testing.T, m *machine, server *repos.Service) {
		runs := m.installGo(nil)
		m.compilers.Builds("scip-go")
		m.index(repos.IndexRequest{Path: shopRoot, SCIP: domain.On})
		read(t, server, "")
		m.disk.Folder(shopRoot).Write("item.go", itemGo+"\n")
		time.Sleep(time.Hour)
		assert.EqualValues(t, 1, runs.Load())
		assert.Equal(t, exactPrice, m.price(), "what still holds is kept")
	})
}

func TestTheSchemeIsRememberedAndAChangeRunsTheBuildAgain(t *testing.T) {
	m := newMachine(t)
	m.shop()
	var schemes []string
	m.compilers.Install("scip-go", "go", func(_ context.Context, _ string, job domain.CompilerJob) ([]domain.CompilerDocument, error) {
		schemes = append(schemes, job.Scheme)
		return shopDocuments(), nil
	})
	m.compilers.Builds("scip-go")
	for _, req := range []repos.IndexRequest{{SCIP: domain.On, Scheme: new("App")}, {}, {Force: true}, {Scheme: new("Kit")}, {Scheme: new("")}} {
		req.Path = shopRoot
		m.index(req)
	}
	assert.Equal(t, []string{"App", "App", "Kit", ""}, schemes)
}
