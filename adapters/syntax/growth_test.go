package syntax_test

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/shapes"
	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/markertest"
)

func TestLinkingGrowsWithTheInput(t *testing.T) {
	for _, shape := range shapes.Indexed {
		t.Run(shape.Name, func(t *testing.T) { markertest.Growth(t, syntax.New(), shape.Files) })
	}
	templates, err := filepath.Glob("testdata/growth/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, templates)
	for _, template := range templates {
		archive, err := txtar.ParseFile(template)
		require.NoError(t, err)
		t.Run(filepath.Base(template), func(t *testing.T) {
			markertest.Growth(t, syntax.New(), func(n int) map[string]string { return expand(archive, n) })
		})
	}
}

// expand fills in the files of an archive for each number below n. A file that
// comes out under one path for several numbers has each distinct line once.
func expand(archive *txtar.Archive, n int) map[string]string {
	files, written := map[string]string{}, map[[3]string]bool{}
	for i := range n {
		numbers := strings.NewReplacer("{i}", strconv.Itoa(i), "{next}", strconv.Itoa((i+1)%n), "{previous}", strconv.Itoa(max(i-1, 0)),
			"{ten}", strconv.Itoa(i/10), "{hundred}", strconv.Itoa(i/100))
		for _, file := range archive.Files {
			path := numbers.Replace(file.Name)
			for at, line := range strings.SplitAfter(numbers.Replace(string(file.Data)), "\n") {
				if key := [3]string{path, strconv.Itoa(at), line}; !written[key] {
					written[key], files[path] = true, files[path]+line
				}
			}
		}
	}
	return files
}
