package markertest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/framework"
)

// RunApplications runs every archive in ./testdata as an application. The head of an archive
// lists all that application.Join must find in it, in any order. Lines that start with "#" are comments.
//
//	GET /items/{id} => app.py::read        a route and its handler; other keys have their kind first: "job tasks.send => ..."
//	GET /items/{id} through app.py::auth   middleware, a dependency, or the handler's class
//	test_app.py::test_read asks GET /items/{id}
//	... links ..., ... gives ..., ... runs ...
//	test_app.py::test_odd misses route GET /nowhere     an ask that meets no offer; "(vague)" follows if it may mean any
//
// A "~" stands before a key that is only possible, and before the verb of such an edge. A route of a test's own has "(test)" after it.
func RunApplications(t *testing.T, reader *syntax.Reader) {
	t.Helper()
	for name, archive := range archives(t, "testdata/*.txtar") {
		t.Run(name, func(t *testing.T) {
			p := newProject(reader)
			for _, file := range archive.Files {
				p.put(t, file.Name, file.Data)
			}
			p.link(t)
			app, err := application.Join(p, p.resolver, inOrder)
			require.NoError(t, err)
			want := slices.DeleteFunc(strings.Split(string(archive.Comment), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
			require.NotEmpty(t, want, "the archive expects nothing; it has:\n%s", strings.Join(describe(app), "\n"))
			got := describe(app)
			for _, line := range want {
				if !slices.Contains(got, line) {
					t.Errorf("lacks: %s", line)
				}
			}
			for _, line := range got {
				if !slices.Contains(want, line) {
					t.Errorf("has:   %s", line)
				}
			}
			checkEdits(t, p, func(edited *project, path string) { checkUpdate(t, p, edited, app, path) })
		})
	}
}

// Join finds the keys of a repository, in the words of RunApplications. It counts the allocations of that as its work.
func Join(t *testing.T, reader *syntax.Reader, files map[string]string) (lines []string, work float64) {
	t.Helper()
	p := linked(t, reader, files)
	var app *application.Application
	work = testing.AllocsPerRun(1, func() {
		var err error
		app, err = application.Join(p, p.resolver, inOrder)
		require.NoError(t, err)
	})
	return describe(app), work
}

func describe(app *application.Application) []string {
	mark := map[domain.Confidence]string{domain.Possible: "~"}
	name := func(id domain.SymbolID) string {
		n := app.Node(id)
		switch {
		case n == nil:
			return string(id)
		case n.Kind != framework.Route:
			return mark[n.Confidence] + string(n.Kind) + " " + n.Name
		case n.Test:
			return mark[n.Confidence] + n.Name + " (test)"
		}
		return mark[n.Confidence] + n.Name
	}
	var lines []string
	for _, n := range app.Nodes {
		if n.Kind == framework.Route && n.Handler.ID == "" {
			lines = append(lines, name(n.ID)+" => ?")
		}
	}
	verbs := [...]string{"asks", "links", "=>", "through", "runs", "gives"}
	for _, e := range app.Edges {
		lines = append(lines, fmt.Sprintf("%s %s%s %s", name(e.From), mark[e.Confidence], verbs[e.Kind], name(e.To)))
	}
	for _, ask := range app.Loose {
		line := strings.Join(strings.Fields(fmt.Sprint(ask.From, " misses ", ask.Kind, " ", ask.Method, " ", ask.Key)), " ")
		if ask.Vague {
			line += " (vague)"
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (p *project) Files() []domain.File {
	var files []domain.File
	for _, path := range p.paths() {
		file, _ := p.File(path)
		files = append(files, file)
	}
	return files
}

func inOrder(n int, do func(i int) error) (err error) {
	for i := 0; i < n && err == nil; i++ {
		err = do(i)
	}
	return err
}

// checkUpdate compares an application that is updated for an edit to a file with one that is joined afresh, there and back.
func checkUpdate(t *testing.T, before, after *project, was *application.Application, path string) {
	t.Helper()
	changed := []string{path}
	for other, links := range after.links {
		if old := before.links[other]; old == nil || !slices.Equal(old.Refs, links.Refs) || !old.Wiring.Equal(links.Wiring) {
			changed = append(changed, other)
		}
	}
	is, err := application.Join(after, after.resolver, inOrder)
	if err != nil { // the edit has broken a team's own rows
		return
	}
	for _, step := range []struct {
		from, want *application.Application
		to         *project
	}{{was, is, after}, {is, was, before}} {
		got, err := step.from.Update(step.to, step.to.resolver, changed, inOrder)
		require.NoError(t, err)
		require.Equal(t, []any{step.want.Nodes, step.want.Edges, step.want.Loose}, []any{got.Nodes, got.Edges, got.Loose}, "after an edit to %s", path)
	}
}

// Update joins a repository, edits it, and returns the work of updating the application.
func Update(t *testing.T, reader *syntax.Reader, files map[string]string, path, text string) (work float64) {
	t.Helper()
	before := linked(t, reader, files)
	app, err := application.Join(before, before.resolver, inOrder)
	require.NoError(t, err)
	after := &project{reader: reader, files: maps.Clone(before.files)}
	after.put(t, path, []byte(text))
	after.link(t)
	checkUpdate(t, before, after, app, path)
	return testing.AllocsPerRun(1, func() {
		_, err := app.Update(after, after.resolver, []string{path}, inOrder)
		require.NoError(t, err)
	})
}

func linked(t *testing.T, reader *syntax.Reader, files map[string]string) *project {
	t.Helper()
	p := newProject(reader)
	for path, text := range files {
		p.put(t, path, []byte(text))
	}
	p.link(t)
	return p
}
