package syntax_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/sqlite/packed"
	"jarvis/adapters/syntax/markertest"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/domain/mention"
	"jarvis/domain/relevance"
	"jarvis/domain/resolve"
)

var (
	record     = flag.Bool("record", false, "rewrite "+digestsFile)
	unreleased = flag.Bool("unreleased", false, "with -record: no release has this version, so its output may still change")
)

// digestsFile has the versions, and then a line for each archive: its path, and the digests of its input and its output.
const digestsFile = "testdata/digests.txt"

// A snapshot is rebuilt only when a version differs. An archive that is new or edited is not judged until it is recorded.
func TestOtherOutputHasAnotherVersion(t *testing.T) {
	const recordIt = "run `go test ./adapters/syntax -run AnotherVersion -record`"
	text, err := os.ReadFile(digestsFile)
	require.NoError(t, err)
	recorded := strings.Split(string(text), "\n")
	lines := []string{fmt.Sprintf("extractors %s, format %d", reader.Version(), packed.Version)}

	var changed []string
	judged := 0
	for _, path := range archivePaths(t) {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		input := fmt.Sprintf("%s %s ", path, digest(txtar.Format(&txtar.Archive{Files: archive.Files})))
		line := input + digest(stored(t, archive))
		if slices.ContainsFunc(recorded, func(old string) bool { return strings.HasPrefix(old, input) }) {
			if judged++; !slices.Contains(recorded, line) {
				changed = append(changed, path)
			}
		}
		lines = append(lines, line)
	}

	if recorded[0] == lines[0] && (!*record || !*unreleased) {
		require.Empty(t, changed, "the same files now give other facts, links, fragments or keys: raise `version` and %s, "+
			"or add -unreleased if no release has version %s", recordIt, reader.Version())
	}
	if *record {
		require.NoError(t, os.WriteFile(digestsFile, []byte(strings.Join(lines, "\n")+"\n"), 0o644))
		return
	}
	require.Equal(t, lines[0], recorded[0], "the version is new: %s", recordIt)
	require.Greater(t, judged, len(lines)/2, "most archives are new or edited: %s", recordIt)
}

func archivePaths(t *testing.T) (all []string) {
	for _, folder := range []string{"*", "../../domain/framework/catalog", "../../app/deadcode"} {
		paths, err := filepath.Glob(folder + "/testdata/*.txtar")
		require.NoError(t, err)
		require.NotEmpty(t, paths, folder)
		all = append(all, paths...)
	}
	return all
}

// stored returns what a snapshot would hold of an archive's files, besides their text.
func stored(t *testing.T, archive *txtar.Archive) (blobs []byte) {
	for _, l := range markertest.LinkArchive(t, reader, archive) {
		file := domain.File{Entry: domain.Entry{Path: l.Name}}
		var outline *facts.Outline
		var body packed.Body
		if f := l.Facts; f != nil {
			outline, body = &f.Outline, packed.Body{Exprs: f.Body, Uses: f.Uses, Wiring: f.Wiring}
			file.Language, file.Test, file.Problems = f.Language, f.Test, int32(len(f.Problems))
		}
		keys := slices.Concat(resolve.Keys(outline), relevance.Keys(l.Name, l.Data, outline), mention.Keys(l.Name, l.Data, l.Facts))
		slices.Sort(keys)
		blobs = slices.Concat(blobs, packed.Outlines.Pack(0, outline), packed.Bodies.Pack(0, body), packed.Links.Pack(0, l.Links),
			packed.Fragments.Pack(0, fragment.Of(file, l.Data, l.Facts, l.Links)), fmt.Append(nil, slices.Compact(keys)))
	}
	return blobs
}

func digest(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }
