package wiring_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/fake"
	"jarvis/adapters/syntax"
	"jarvis/adapters/workspace"
	"jarvis/app/index"
	"jarvis/app/repos"
)

// saving is one way in which a project reaches the disk.
type saving struct {
	folder   string
	change   func(text string) string
	encoding encoding.Encoding
	declared string // the encoding's name in .jarvis.json
	lossy    bool   // letters beyond ASCII do not decode
}

var indentation = regexp.MustCompile(`(?m)^(  )+`)

var savings = map[string]saving{
	"CRLF after a byte-order mark": {
		change: func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }, encoding: unicode.UTF8BOM,
	},
	"UTF-16 with no final newline": {
		change: func(s string) string { return strings.TrimRight(s, "\n") }, encoding: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	},
	"Latin-1 that is not declared": {change: func(s string) string { return s }, encoding: charmap.Windows1252, lossy: true},
	"declared Latin-1 with tabs, in an accented folder": {
		folder: "größe 1", encoding: charmap.Windows1252, declared: "windows-1252",
		change: func(s string) string {
			return indentation.ReplaceAllStringFunc(s, func(spaces string) string { return strings.Repeat("\t", len(spaces)/2) })
		},
	},
}

// The projects of every language's marker tests say the same, however their files were saved.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	names, err := filepath.Glob("../../../adapters/syntax/*/testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(filepath.Base(filepath.Dir(filepath.Dir(name)))+" "+filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			require.NoError(t, err)
			requireSameInEveryWay(t, archive)
			for i, file := range archive.Files { // so that the marked lines end with their code
				archive.Files[i].Data = marker.ReplaceAll(file.Data, nil)
			}
			requireSameInEveryWay(t, archive)
		})
	}
}

var (
	marker      = regexp.MustCompile(` *(//|#|--)@ .*`)
	beyondASCII = regexp.MustCompile(`[^\x00-\x7f]`)
	// accentedCode matches a letter beyond ASCII that no comment's mark or quote precedes on its line.
	accentedCode = regexp.MustCompile(`(?m)^[^\n/#"']*[^\x00-\x7f]`)
)

func requireSameInEveryWay(t *testing.T, archive *txtar.Archive) {
	clean := understood(t, archive, saving{change: func(s string) string { return s }, encoding: unicode.UTF8})
	require.NotEmpty(t, clean)
	for way, saving := range savings {
		want, got := clean, understood(t, archive, saving)
		if saving.lossy {
			want, got = beyondASCII.ReplaceAllString(want, "?"), beyondASCII.ReplaceAllString(got, "?")
		}
		require.Equal(t, want, got, way)
	}
}

// understood saves and indexes a project, and returns its declarations and references.
func understood(t *testing.T, archive *txtar.Archive, s saving) string {
	root := filepath.Join(t.TempDir(), s.folder, "project")
	var encoded []string
	for _, file := range archive.Files {
		text := strings.ReplaceAll(string(file.Data), "@ ", "@ é ")
		if ext := path.Ext(file.Name); ext != ".yaml" && ext != ".yml" { // where a tab is an error
			text = s.change(text)
		}
		// Latin-1 cannot hold every text, and a name that does not decode is another name.
		if raw, err := s.encoding.NewEncoder().String(text); err == nil && (!s.lossy || !accentedCode.Match(file.Data)) {
			text, encoded = raw, append(encoded, "/"+file.Name)
		}
		name := filepath.Join(root, file.Name)
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	if s.declared != "" {
		config, err := json.Marshal(map[string]any{"encodings": map[string]any{s.declared: encoded}})
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(root, ".jarvis.json"), config, 0o600))
	}
	store := fake.NewStore()
	r := repos.New(workspace.New(t.TempDir()), fake.NewRegistry(), store, index.New(store, syntax.New(), fake.NewTextIndex(), nil), repos.Settings{Dir: root})
	lease, err := r.Read(t.Context(), root)
	require.NoError(t, err)
	defer func() { require.NoError(t, lease.Close()); require.NoError(t, r.Close()) }()

	var out strings.Builder
	for _, file := range lease.Snapshot.Files() {
		if file.Path == ".jarvis.json" {
			continue
		}
		outline, err := lease.Snapshot.Outline(file.Path)
		require.NoError(t, err)
		links, err := lease.Snapshot.Links(file.Path)
		require.NoError(t, err)
		fmt.Fprintln(&out, file.Path, file.Language, file.Test, file.Problems > 0)
		for i := 0; outline != nil && i < len(outline.Decls); i++ {
			d := &outline.Decls[i]
			require.NotContains(t, d.Signature+d.Doc, "\r", "%s in %s", d.ID, file.Path)
			fmt.Fprintln(&out, d.Line, d.ID, d.Kind, d.Flags, strings.Fields(d.Signature), strings.Fields(d.Doc))
		}
		for i := 0; links != nil && i < len(links.Refs); i++ {
			ref := &links.Refs[i]
			fmt.Fprintln(&out, ref.Line, ref.Name, ref.Role, ref.Target, ref.Confidence)
		}
	}
	return out.String()
}
