// Package markertest runs the tests of a language. A test is a txtar archive in
// the language's testdata folder: a tiny project whose comments say what must
// hold of the line that they are on.
//
//	h.q.Push() //@ ref q -> h.go::H.q ;; call Push -> queue/q.go::Q.Push
//
// A marker follows "//@ ", "#@ " or "--@ ", and " ;; " parts several. Its
// subject is a name on the line, or name#2 for the second of that name.
//
//	ref, call, import, base NAME -> TARGETS   the use has that role and just these targets
//	super, sub, twins NAME -> TARGETS         the declaration has just these relatives
//	decl NAME -> KIND ID [FLAG...]            the declaration has this kind, local id and flags
//	sig, doc NAME -> TEXT                     its signature, or its doc with "\n" for line ends
//	problem                                   the line cannot be parsed; no unmarked file has a problem
//
// Targets are symbol ids parted by ", ". "?" is an unknown use, "-" is none,
// "lib" is any library's symbol, "~id" is only possible, and "(id)" is Spelled
// or Implied. An id that starts with "::" is in the marker's own file.
//
// Each archive is also edited, a line or a file at a time. Extraction must
// survive, and resolve.Changed must name every file whose links change.
package markertest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/language"
)

// Run runs every archive in ./testdata.
func Run(t *testing.T, families ...*language.Family) {
	t.Helper()
	reader := syntax.Of(families...)
	t.Run("prelude", func(t *testing.T) {
		for _, rules := range reader.Rules() {
			for _, outline := range rules.Prelude() {
				require.Empty(t, outline.Problems, outline.Path)
			}
		}
	})
	for name, archive := range archives(t, "testdata/*.txtar") {
		t.Run(name, func(t *testing.T) {
			p := newProject(reader)
			for _, file := range archive.Files {
				p.put(t, file.Name, file.Data)
			}
			p.link(t)
			require.Positive(t, checkMarkers(t, p), "the archive has no markers")
			checkEdits(t, p)
		})
	}
}

func archives(tb testing.TB, pattern string) map[string]*txtar.Archive {
	tb.Helper()
	paths, err := filepath.Glob(pattern)
	require.NoError(tb, err)
	require.NotEmpty(tb, paths)
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		all[strings.TrimPrefix(strings.TrimSuffix(path, ".txtar"), "testdata/")], err = txtar.ParseFile(path)
		require.NoError(tb, err)
	}
	return all
}
