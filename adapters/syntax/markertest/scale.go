package markertest

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
	"jarvis/domain"
)

// Namesakes builds a small and a large project from copies of some files, with
// "§" for the copy's number, and checks that the questions which one copy asks
// do not grow with the project. The call of the given name must resolve within its own copy.
func Namesakes(t *testing.T, reader *syntax.Reader, once, each map[string]string, call string) {
	t.Helper()
	questions := func(copies int) int {
		p := newProject(reader)
		for path, text := range once {
			p.put(t, path, []byte(text))
		}
		for i := range copies {
			for path, text := range each {
				number := strings.NewReplacer("§", strconv.Itoa(i))
				p.put(t, number.Replace(path), []byte(number.Replace(text)))
			}
		}
		p.link(t)
		asked, resolved := 0, false
		for path := range each {
			links := p.links[strings.ReplaceAll(path, "§", "7")]
			asked += len(links.Asked)
			resolved = resolved || slices.ContainsFunc(links.Refs, func(ref domain.Ref) bool {
				return ref.Name == call && ref.Confidence == domain.Resolved && strings.Contains(string(ref.Target), "7/")
			})
		}
		require.True(t, resolved, "the call of %s is not bound within its copy", call)
		return asked
	}
	require.Equal(t, questions(10), questions(150))
}

// Link resolves a project of one file.
func Link(t *testing.T, reader *syntax.Reader, path, text string) *domain.Links {
	t.Helper()
	p := newProject(reader)
	p.put(t, path, []byte(text))
	p.link(t)
	return p.links[path]
}
