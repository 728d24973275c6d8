package wiring_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/fake"
	"jarvis/adapters/syntax"
	"jarvis/adapters/workspace"
	"jarvis/app/export"
	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/cmd/internal/wiring"
	"jarvis/domain"
)

var seeds = flag.Int("seeds", 2, "how many series of random edits to try")

// After any series of edits, an index that took them in one by one says what a
// clean build says: in a server, which watches, and in commands, which do not.
func TestEditsGiveWhatACleanBuildGives(t *testing.T) {
	const steps = 15
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := newProject(t, uint64(seed))
			commands := t.TempDir()
			inProcess(t, t.TempDir(), p.root, true, func(server everything) {
				for step := range steps {
					p.edit()
					var clean map[string]string
					inProcess(t, t.TempDir(), p.root, false, func(e everything) { clean = observe(t, e) })
					require.Equal(t, clean, observe(t, server), "server, step %d: %v", step, p.log)
					if step%3 == 0 {
						inProcess(t, commands, p.root, false, func(e everything) {
							require.Equal(t, clean, observe(t, e), "command, step %d: %v", step, p.log)
						})
					}
				}
			})
		})
	}
}

// With the snapshots in memory there is time for far more edits, which is what
// finds a look-up that the resolver failed to record.
func TestManyEditsGiveTheSameGraph(t *testing.T) {
	const steps = 60
	inMemory := func(t *testing.T, root string) *repos.Service {
		store := fake.NewStore()
		indexer := index.New(store, syntax.New(), fake.NewTextIndex(), nil)
		return repos.New(workspace.New(t.TempDir()), fake.NewRegistry(), store, indexer, repos.Settings{Dir: root})
	}
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := newProject(t, uint64(1000+seed))
			kept := inMemory(t, p.root)
			for step := range steps {
				p.edit()
				clean := inMemory(t, p.root)
				require.Equal(t, observeGraph(t, clean), observeGraph(t, kept), "step %d: %v", step, p.log)
				require.NoError(t, clean.Close())
			}
			require.NoError(t, kept.Close())
		})
	}
}

func inProcess(t *testing.T, data, root string, server bool, use func(everything)) {
	const never = 1 << 60
	settings := repos.Settings{Dir: root, Server: server, StaleAfter: never, Debounce: never}
	require.NoError(t, wiring.Run(t.Context(), wiring.Config{DataDir: data, Settings: settings}, func(_ context.Context, e everything) error {
		use(e)
		return nil
	}))
}

// observeGraph returns each file's links, and the export.
func observeGraph(t *testing.T, r *repos.Service) map[string]string {
	lease, err := r.Read(t.Context(), "")
	require.NoError(t, err)
	defer func() { require.NoError(t, lease.Close()) }()
	require.Equal(t, domain.Fresh, lease.Freshness.State)
	seen := map[string]string{}
	for _, file := range lease.Snapshot.Files() {
		links, err := lease.Snapshot.Links(file.Path)
		require.NoError(t, err)
		lines := []string{fmt.Sprintf("%+v", file)}
		for i := 0; links != nil && i < len(links.Refs); i++ {
			lines = append(lines, fmt.Sprintf("%+v", links.Refs[i]))
		}
		seen[file.Path] = strings.Join(lines, "\n")
	}
	graph, err := export.Graph(t.Context(), r, "", true)
	require.NoError(t, err)
	seen["export"] = strings.ReplaceAll(fmt.Sprint(*graph), "} ", "}\n")
	return seen
}

// observe returns all that an index says, by topic.
func observe(t *testing.T, e everything) map[string]string {
	seen := observeGraph(t, e.Repos)
	for _, query := range []string{"Price", "feed|area|turn", "sym:build", "file:java run", "case:yes [A-Z]"} {
		args, err := json.Marshal(map[string]any{"query": query, "limit": 5000})
		require.NoError(t, err)
		var found struct{ Hits, Total any }
		answer := e.Server.Call(t.Context(), "searchCode", args)
		require.Empty(t, answer.Message)
		require.NoError(t, json.Unmarshal([]byte(answer.Text), &found))
		seen["search "+query] = fmt.Sprint(found)
	}
	return seen
}

var choice = regexp.MustCompile(`(?s)«(.*?)»`)

// source is one file of testdata/edits.txtar, in one of its states.
type source struct {
	template string
	paths    []string
	path     int
	choices  []int
	absent   bool
	cut      int // if not 0, the text ends after this percentage, as while it is typed
}

func (s source) text() string {
	next := 0
	text := choice.ReplaceAllStringFunc(s.template, func(match string) string {
		options := strings.Split(choice.FindStringSubmatch(match)[1], "¦")
		next++
		return options[s.choices[next-1]%len(options)]
	})
	if s.cut > 0 {
		return text[:len(text)*s.cut/100]
	}
	return text
}

type project struct {
	t       *testing.T
	root    string
	random  *rand.Rand
	history [][]source
	onDisk  map[string]string
	log     []string
}

func newProject(t *testing.T, seed uint64) *project {
	archive, err := txtar.ParseFile("testdata/edits.txtar")
	require.NoError(t, err)
	var sources []source
	for _, file := range archive.Files {
		template := string(file.Data)
		sources = append(sources, source{template: template, paths: strings.Fields(file.Name), choices: make([]int, strings.Count(template, "«"))})
	}
	p := &project{t: t, root: filepath.Join(t.TempDir(), "project"), random: rand.New(rand.NewPCG(seed, 0))}
	p.become(sources)
	require.NoError(t, os.WriteFile(filepath.Join(p.root, ".jarvis.json"), []byte("{}"), 0o600))
	return p
}

// edit changes a few files, or goes back to an earlier state as a branch switch does.
func (p *project) edit() {
	if p.random.IntN(6) == 0 {
		p.log = []string{"revert"}
		p.become(p.history[p.random.IntN(1+p.random.IntN(len(p.history)))])
		return
	}
	sources := slices.Clone(p.history[len(p.history)-1])
	p.log = nil
	for range 1 + p.random.IntN(5) {
		s := &sources[p.random.IntN(len(sources))]
		what := "edit"
		switch roll := p.random.IntN(10); {
		case s.absent || s.cut > 0:
			what, s.absent, s.cut = "restore", false, 0
		case roll == 0:
			what, s.absent = "delete", true
		case roll == 1:
			what, s.cut = "cut", 1+p.random.IntN(99)
		case roll < 4 || len(s.choices) == 0:
			what, s.path = "rename", p.random.IntN(len(s.paths))
		default:
			s.choices = slices.Clone(s.choices)
			s.choices[p.random.IntN(len(s.choices))] += 1 + p.random.IntN(2)
		}
		p.log = append(p.log, what+" "+s.paths[s.path])
	}
	p.become(sources)
}

func (p *project) become(sources []source) {
	p.history = append(p.history, sources)
	wanted := map[string]string{}
	for _, s := range sources {
		if !s.absent {
			wanted[s.paths[s.path]] = s.text()
		}
	}
	for path := range p.onDisk {
		if _, stays := wanted[path]; !stays {
			require.NoError(p.t, os.Remove(filepath.Join(p.root, path)))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(wanted)) {
		if old, there := p.onDisk[path]; !there || old != wanted[path] {
			name := filepath.Join(p.root, path)
			require.NoError(p.t, os.MkdirAll(filepath.Dir(name), 0o700))
			require.NoError(p.t, os.WriteFile(name, []byte(wanted[path]), 0o600))
		}
	}
	p.onDisk = wanted
}
