package markertest

import (
	"regexp"
	"runtime"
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

// Growth links a generated project at two sizes, and checks that ten times the files ask at most twelve
// times the questions and allocate at most twelve times the bytes. Each use of a name such as f7 must be bound.
func Growth(t *testing.T, reader *syntax.Reader, files func(n int) map[string]string) {
	t.Helper()
	work := func(n int) (questions, bytes uint64) {
		p := projectOf(t, reader, files(n))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p.link(t)
		runtime.ReadMemStats(&after)
		bound := 0
		for path, links := range p.links {
			questions += uint64(len(links.Asked))
			for _, ref := range links.Refs {
				if numbered.MatchString(ref.Name) {
					require.True(t, ref.Confidence == domain.Resolved && strings.HasSuffix(string(ref.Target), ref.Name), "%s: %+v", path, ref)
					bound++
				}
			}
		}
		require.GreaterOrEqual(t, bound, n)
		return questions, after.TotalAlloc - before.TotalAlloc
	}
	work(1) // reads the prelude
	questions, bytes := work(100)
	moreQuestions, moreBytes := work(1000)
	require.LessOrEqual(t, moreQuestions, 12*questions, "questions")
	require.LessOrEqual(t, moreBytes, 12*bytes, "bytes allocated")
}

var numbered = regexp.MustCompile(`^[fF]\d+$`)

// Edits links a project, checks it against edits as Run does, and returns its links by path.
func Edits(t *testing.T, reader *syntax.Reader, files map[string]string) map[string]*domain.Links {
	t.Helper()
	p := projectOf(t, reader, files)
	p.link(t)
	checkEdits(t, p)
	return p.links
}

func projectOf(t *testing.T, reader *syntax.Reader, files map[string]string) *project {
	t.Helper()
	p := newProject(reader)
	for path, text := range files {
		p.put(t, path, []byte(text))
	}
	return p
}

// Link resolves a project of one file.
func Link(t *testing.T, reader *syntax.Reader, path, text string) *domain.Links {
	t.Helper()
	p := projectOf(t, reader, map[string]string{path: text})
	p.link(t)
	return p.links[path]
}
