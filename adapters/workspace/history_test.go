package workspace

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/ports/porttest"
)

func TestHistory(t *testing.T) {
	d := newClone(t)
	machine := porttest.Machine{Root: d.root, Editor: d, Commit: d.commit}
	porttest.History(t, History{}, machine, d.in("../plain").root, func(commit string) { d.git("reset", "-q", "--hard", commit) })
}

func TestHistoryOfAFolderRunsNoFilterAndReadsNoSecret(t *testing.T) {
	d := newClone(t)
	d.touch("top.go", "sub/a.go", "sub/a.txt", "sub/.env", "sub/secrets/db.yaml")
	d.Write(".gitattributes", "*.go filter=mark\n")
	commit := d.commit()
	d.git("config", "filter.mark.clean", "touch filtered; cat")
	d.git("config", "filter.mark.required", "true")
	d.Write("top.go", "edited")
	d.Write("sub/a.go", "sub/b.go")
	d.Write("sub/a.txt", "edited")
	d.Remove("sub/.env")
	d.Remove("sub/secrets")

	differences, err := History{}.Differences(t.Context(), d.path("sub"), commit)
	require.NoError(t, err)
	texts, err := History{}.Texts(t.Context(), d.path("sub"), differences)
	require.NoError(t, err)
	assert.Equal(t, map[string][]byte{"a.txt": []byte("sub/a.txt")}, texts)
	assert.NoFileExists(t, d.path("filtered"))
}

func TestADeletedFileIsJudgedByTheRulesOfTheListing(t *testing.T) {
	d := newClone(t)
	sub := d.in("sub")
	hidden := []string{"app.properties", "keys/a.go", "web/b.snap", "c.dump", ".env"}
	shown := []string{".env.example", "b.snap", "gone/d.go"}
	sub.touch(slices.Concat(hidden, shown)...)
	sub.Write(".jarvis.json", `{"exclude": ["*.properties", "keys/"], "include": [".env.example"]}`)
	sub.Write("web/.claudeignore", "*.snap")
	d.Write(".jarvisignore", "*.dump")
	commit := d.commit()
	sub.git(slices.Concat([]string{"rm", "-q"}, hidden, shown)...)

	differences, err := History{}.Differences(t.Context(), sub.root, commit)
	require.NoError(t, err)
	var paths []string
	for _, difference := range differences {
		if difference.Blob != "" {
			paths = append(paths, difference.Path)
		}
	}
	assert.Equal(t, shown, paths)
	assert.Len(t, differences, len(shown)+len(hidden))
}
