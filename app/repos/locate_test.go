package repos_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake"
	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/ports"
)

func TestWhichRepositoryAnswers(t *testing.T) {
	m := newMachine(t)
	shop := m.shop()
	shop.Worktree(shopRoot + "/.worktrees/fix")
	m.disk.Folder("/tmp/archive").WriteAll(map[string]string{"go.mod": "module a\n", "sub/a.go": "package a\n"})
	m.disk.Folder("/tmp/loose").Write("a.py", "")
	m.disk.Clone(fake.Home).Write("notes/a.md", "")
	m.index(repos.IndexRequest{Path: shopRoot})
	m.index(repos.IndexRequest{Path: shopRoot + "/other"})

	for _, c := range []struct {
		what, dir, repo, root string
		code                  domain.Code
	}{
		{what: "the default", dir: shopRoot, root: shopRoot},
		{what: "a slug", dir: "/", repo: "shop", root: shopRoot},
		{what: "a file", dir: "/", repo: shopRoot + "/item.go", root: shopRoot},
		{what: "a relative path", dir: shopRoot + "/other", repo: "..", root: shopRoot},
		{what: "an inner root", dir: shopRoot + "/other", root: shopRoot + "/other"},
		{what: "a worktree inside", dir: shopRoot + "/.worktrees/fix/other", root: shopRoot + "/.worktrees/fix"},
		{what: "a project outside git", dir: "/tmp/archive/sub", root: "/tmp/archive"},
		{what: "a worktree that was removed", dir: shopRoot, repo: shopRoot + "/.worktrees/old", code: domain.Invalid},
		{what: "an unknown slug", dir: shopRoot, repo: "mall", code: domain.NotIndexed},
		{what: "a loose folder", dir: "/tmp/loose", code: domain.NotIndexed},
		{what: "a loose file", dir: "/", repo: "/tmp/loose/a.py", code: domain.NotIndexed},
		{what: "a loose folder by name", dir: "/", repo: "/tmp/loose", root: "/tmp/loose"},
		{what: "home", dir: fake.Home, code: domain.NotIndexed},
		{what: "below a home that is a checkout", dir: fake.Home + "/notes", code: domain.NotIndexed},
		{what: "home by name", dir: "/", repo: fake.Home, code: domain.Invalid},
		{what: "the top by name", dir: "/", repo: "/", code: domain.Invalid},
	} {
		lease, err := m.command(c.dir).Read(t.Context(), c.repo)
		require.Equal(t, c.code, domain.CodeOf(err), "%s: %v", c.what, err)
		if err == nil {
			assert.Equal(t, c.root, lease.Repo.Root, c.what)
			require.NoError(t, lease.Close())
		} else if c.repo == "" {
			assert.ErrorIs(t, err, repos.ErrNoCheckout, c.what)
		}
	}
}

func TestHomeIsIndexedOnlyByForce(t *testing.T) {
	m := newMachine(t)
	m.disk.Folder(fake.Home).Write("a.md", "text")
	r := m.command(fake.Home)
	_, err := r.Index(t.Context(), repos.IndexRequest{})
	require.ErrorContains(t, err, "--force")
	_, err = r.Start(t.Context(), fake.Home, domain.Unset, domain.Unset)
	require.ErrorContains(t, err, "home folder")
	assert.Equal(t, 1, m.index(repos.IndexRequest{Path: fake.Home, Force: true}).Work.Parsed)
	assert.Zero(t, m.index(repos.IndexRequest{Path: fake.Home}).Work.Parsed)
}

func TestFoldersOfOneNameStayApart(t *testing.T) {
	m := newMachine(t)
	r := m.command("/")
	slugs := map[string]string{}
	for _, root := range []string{"/t/one/api", "/t/two/api"} {
		m.disk.Clone(root).Write("where.md", root)
		slugs[read(t, r, root).Repo.Slug] = root
	}
	require.Len(t, slugs, 2)
	assert.Equal(t, "/t/one/api", slugs["api"])
	for slug, root := range slugs {
		assert.Equal(t, root, textOf(t, read(t, r, slug), "where.md"))
	}

	m.shop()
	for _, req := range []repos.IndexRequest{
		{Path: shopRoot, Slug: "api"}, {Path: shopRoot, Slug: "../up"}, {Path: "/t/one/api", Slug: "renamed"},
	} {
		_, err := r.Index(t.Context(), req)
		assert.Equal(t, domain.Invalid, domain.CodeOf(err), "%+v", req)
	}
}

func TestStatusStartsNoIndexing(t *testing.T) {
	m := newMachine(t)
	shop, r := m.shop(), m.command(shopRoot)
	assert.Equal(t, repos.StateNone, statusOf(t, r, "").State)
	listed, err := r.List(t.Context())
	require.NoError(t, err)
	assert.Empty(t, listed)

	shop.Write("broken.go", "package shop\n\nfunc {")
	m.index(repos.IndexRequest{Path: shopRoot})
	shop.WriteAll(map[string]string{"new.md": "new", "README.md": "edited"})
	status := statusOf(t, r, "")
	assert.Equal(t, repos.StatePartial, status.State)
	assert.Equal(t, repos.Coverage{Expected: 7, Indexed: 6}, status.Search)
	assert.Equal(t, []repos.Language{{Name: "go", Files: 4, Lines: 22, ParseErrors: 1}}, status.Languages)
	assert.Equal(t, []string{"broken.go"}, status.Unparsed)
	assert.Equal(t, domain.Stale, status.Freshness.State)
	assert.Equal(t, 2, status.Freshness.PendingFiles)
	assert.EqualValues(t, 1, status.Freshness.Generation)
}

func TestACheckoutThatIsGone(t *testing.T) {
	m := newMachine(t)
	shop, r := m.shop(), m.command("/")
	branch := shop.Worktree("/src/branch")
	read(t, r, shop.Root)
	read(t, r, branch.Root)
	branch.Destroy()

	assert.Equal(t, domain.Stale, read(t, r, "branch").Freshness.State)
	assert.Contains(t, statusOf(t, r, "branch").Note, "jarvis prune")
	for _, c := range []struct {
		dryRun bool
		left   int
	}{{true, 2}, {false, 1}} {
		pruned, err := r.Prune(t.Context(), c.dryRun)
		require.NoError(t, err)
		require.Len(t, pruned, 1)
		assert.Equal(t, "branch", pruned[0].Slug)
		all, err := r.All(t.Context())
		require.NoError(t, err)
		assert.Len(t, all, c.left)
	}
}

func TestAFileThatIsTooDenseToParseIsNamedAsHiddenCode(t *testing.T) {
	m := newMachine(t)
	shop, r := m.shop(), m.command(shopRoot)
	shop.Write("dense.go", "package shop\nvar x = []int{"+strings.Repeat("1,", 1<<20)+"}")
	m.index(repos.IndexRequest{Path: shopRoot})
	status := statusOf(t, r, "")
	assert.Contains(t, status.Note, "dense.go (too dense to parse: split it)")
	assert.True(t, status.Search.Complete)
	lease, err := r.Read(t.Context(), "")
	require.NoError(t, err)
	defer lease.Close()
	assert.Equal(t, domain.Hidden{{Path: "dense.go", Reason: domain.SkipTooDense}}, lease.Hidden())
}

// caseless is a disk that ignores case. Like a real one, it gives paths back as they were asked.
type caseless struct{ *fake.Workspace }

func (c caseless) Canonical(dir string) (string, error) {
	_, err := c.Workspace.Canonical(strings.ToLower(dir))
	return dir, err
}

func (c caseless) Checkout(place string) (string, error) {
	root, err := c.Workspace.Checkout(strings.ToLower(place))
	return place[:len(root)], err
}

func (c caseless) Same(a, b string) bool {
	return c.Workspace.Same(strings.ToLower(a), strings.ToLower(b))
}

func (c caseless) Open(slug, root string) (ports.Tree, error) {
	return c.Workspace.Open(slug, strings.ToLower(root))
}

func TestTwoSpellingsOfARootAreOneRepository(t *testing.T) {
	m := newMachine(t)
	m.disk.Clone("/src/till").Write("lib/a.py", "a = 1\n")
	m.disk.Clone("/src/till/inner").Write("b.py", "b = 1\n")
	r := repos.New(caseless{m.disk}, m.registry, m.store, index.New(m.store, m.syntax, m.text, m.compilers), repos.Settings{Dir: "/SRC/TILL/lib"})
	defer func() { assert.NoError(t, r.Close()) }()
	for _, spelling := range []string{"/src/Till", "/src/till"} {
		report, err := r.Index(t.Context(), repos.IndexRequest{Path: spelling})
		require.NoError(t, err)
		assert.Equal(t, "/src/Till", report.Repo.Root)
	}
	lease, err := r.Read(t.Context(), "")
	require.NoError(t, err)
	file, err := lease.Relative("/SRC/till/lib/a.py")
	require.NoError(t, errors.Join(err, lease.Close()))
	assert.Equal(t, "till lib/a.py 1", fmt.Sprint(lease.Repo.Slug, " ", file, " ", r.Count(t.Context())))

	inner, err := r.Status(t.Context(), "/src/TILL/inner")
	require.NoError(t, err)
	assert.Equal(t, "/src/Till/inner", inner.Repo.Root, "a checkout inside is still its own")

	// A registry that holds both spellings keeps both.
	twin, err := m.registry.Register(t.Context(), "/src/till", []string{"twin"})
	require.NoError(t, err)
	for root, slug := range map[string]string{"/src/till/lib": twin.Slug, "/src/Till/lib": "till"} {
		status, err := r.Status(t.Context(), root)
		require.NoError(t, err)
		assert.Equal(t, slug, status.Repo.Slug)
	}
	pruned, err := r.Prune(t.Context(), true)
	require.NoError(t, err)
	assert.Empty(t, pruned)
}

func TestWhereCaseCountsTwoSpellingsAreTwoFolders(t *testing.T) {
	m := newMachine(t)
	for _, root := range []string{"/src/till", "/src/Till"} {
		m.disk.Clone(root).Write("a.py", "a = 1\n")
		assert.Equal(t, root, m.index(repos.IndexRequest{Path: root}).Repo.Root)
	}
}
