package repos_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake"
	"jarvis/adapters/syntax"
	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/ports"
)

// machine is one data directory and one file system, which processes share.
type machine struct {
	t         *testing.T
	disk      *fake.Workspace
	registry  *fake.Registry
	store     *fake.Store
	text      *fake.TextIndex
	compilers *fake.Compilers
	syntax    *hookedSyntax
}

// hookedSyntax lets a test act in the middle of a build, and change the version.
type hookedSyntax struct {
	ports.Syntax
	onExtract func(path, text string)
	suffix    string
}

func (s *hookedSyntax) Extract(path string, text []byte) *facts.File {
	if s.onExtract != nil {
		s.onExtract(path, string(text))
	}
	return s.Syntax.Extract(path, text)
}

func (s *hookedSyntax) Version() string { return s.Syntax.Version() + s.suffix }

func newMachine(t *testing.T) *machine {
	m := &machine{
		t: t, disk: fake.NewWorkspace(), registry: fake.NewRegistry(), store: fake.NewStore(),
		text: fake.NewTextIndex(), compilers: &fake.Compilers{}, syntax: &hookedSyntax{Syntax: syntax.New()},
	}
	t.Cleanup(func() { assert.Zero(t, m.store.Held(), "leases left open") })
	return m
}

// process starts a command or a server.
func (m *machine) process(settings repos.Settings) *repos.Service {
	r := repos.New(m.disk, m.registry, m.store, index.New(m.store, m.syntax, m.text, m.compilers), settings)
	m.t.Cleanup(func() { assert.NoError(m.t, r.Close()) })
	return r
}

func (m *machine) command(dir string) *repos.Service { return m.process(repos.Settings{Dir: dir}) }

// index runs `jarvis index` in a process of its own.
func (m *machine) index(req repos.IndexRequest) *repos.Report {
	m.t.Helper()
	r := m.command("/")
	report, err := r.Index(m.t.Context(), req)
	require.NoError(m.t, err)
	require.NoError(m.t, r.Close())
	return report
}

const (
	shopRoot = "/src/shop"
	itemGo   = `package shop

type Item struct{}

func (Item) Price() int { return 1 }

type Box struct{}

func (Box) Price() int { return 2 }

func New() Item { panic(0) }
`
	tillGo  = "package shop\n\nfunc Sum() int { return New().Price() }\n"
	otherGo = "package other\n\nfunc a() { b() }\n\nfunc b() {}\n"
)

func (m *machine) shop() *fake.Folder {
	return m.disk.Clone(shopRoot).WriteAll(map[string]string{
		"go.mod": "module shop\n", "item.go": itemGo, "till.go": tillGo, "other/other.go": otherGo, "README.md": "A shop.\n",
	})
}

// read asks for a snapshot, which stays leased until the test ends.
func read(t *testing.T, r *repos.Service, repo string) *repos.Lease {
	t.Helper()
	lease, err := r.Read(t.Context(), repo)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, lease.Close()) })
	return lease
}

func textOf(t *testing.T, lease *repos.Lease, path string) string {
	t.Helper()
	text, err := lease.Snapshot.Text(path)
	require.NoError(t, err)
	return string(text)
}

// binding tells what the first use of a name in a file is bound to, and how: "item.go::New resolved".
func binding(t *testing.T, lease *repos.Lease, path, name string) string {
	t.Helper()
	links, err := lease.Snapshot.Links(path)
	require.NoError(t, err)
	require.NotNil(t, links)
	for _, ref := range links.Refs {
		if ref.Name == name && ref.Role != domain.RoleDefinition {
			return strings.TrimSpace(string(ref.Target) + " " + ref.Confidence.String())
		}
	}
	return "no such use"
}

// gate holds up whoever passes it until it is opened.
type gate struct{ reached, opened chan struct{} }

func newGate() *gate { return &gate{reached: make(chan struct{}, 1), opened: make(chan struct{})} }

func (g *gate) pass() {
	select {
	case g.reached <- struct{}{}:
	default:
	}
	<-g.opened
}

// holdAt makes the parsing of any file that has this word wait at a gate.
func (m *machine) holdAt(word string) *gate {
	g := newGate()
	m.syntax.onExtract = func(_, text string) {
		if strings.Contains(text, word) {
			g.pass()
		}
	}
	return g
}
