package markertest

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/language"
	"jarvis/domain/resolve"
)

// Fuzz feeds the extractors with changed versions of the files in ./testdata, or of those with some extensions.
func Fuzz(f *testing.F, family *language.Family, extensions ...string) {
	f.Helper()
	fuzz(f, syntax.Of(family), "testdata/*.txtar", func(file txtar.File) bool {
		return len(extensions) == 0 || slices.Contains(extensions, path.Ext(file.Name))
	})
}

// FuzzManifests feeds a reader with changed versions of the manifests in the archives that match a pattern.
func FuzzManifests(f *testing.F, reader *syntax.Reader, pattern string) {
	f.Helper()
	fuzz(f, reader, pattern, func(file txtar.File) bool {
		read := reader.Extract(file.Name, file.Data)
		return read != nil && read.Manifest != nil
	})
}

// fuzz links each changed file among the other files of its archive, and those against a changed manifest.
func fuzz(f *testing.F, reader *syntax.Reader, pattern string, isSeed func(txtar.File) bool) {
	f.Helper()
	all := archives(f, pattern)
	homes := map[string]map[string]source{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		home := newProject(reader)
		for _, file := range all[name].Files {
			home.put(f, file.Name, file.Data)
			if isSeed(file) {
				f.Add(file.Name, string(file.Data))
				homes[file.Name] = home.files
			}
		}
	}
	require.NotEmpty(f, homes)
	f.Fuzz(func(t *testing.T, name, text string) {
		p := newProject(reader)
		maps.Copy(p.files, homes[name])
		p.put(t, name, []byte(strings.ToValidUTF8(text, "?")))
		switch read := p.files[name].facts; {
		case read == nil:
		case read.Manifest != nil:
			p.link(t)
		default:
			_, err := resolve.New(p, reader.Rules()).Link(read)
			require.NoError(t, err)
		}
	})
}
