package workspace

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"jarvis/ports/porttest"
)

const composed, decomposed = "caf\u00e9", "cafe\u0301"

func TestRulesAsPeopleSaveThem(t *testing.T) {
	const lines = "# why\r\ngen/\r\n*.LOG\r\nmy notes.txt"
	for way, saving := range map[string]encoding.Encoding{
		"CRLF": unicode.UTF8, "a mark": unicode.UTF8BOM,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for name, text := range map[string]string{
			gitignore: lines, ".jarvisignore": lines, ".claudeignore": lines,
			".jarvis.json": "// why\r\n{\"exclude\": [\"gen/\", \"*.LOG\", \"my notes.txt\",],}\r\n",
		} {
			t.Run(name+" in "+way, func(t *testing.T) {
				d := newFolder(t)
				d.touch("a.go", "gen/b.go", "C.LOG", "my notes.txt")
				saved, err := saving.NewEncoder().String(text)
				require.NoError(t, err)
				d.Write(name, saved)
				d.expect(nil, "a.go", name)
			})
		}
	}
}

func TestPatternsAsPeopleTypeThem(t *testing.T) {
	d := newFolder(t)
	d.touch("gen/a.go", "src/gen/a.go", "[id]/a.go")
	for pattern, lost := range map[string]string{
		"./gen": "gen/a.go", `.\gen\`: "gen/a.go", `src\gen\*.go`: "src/gen/a.go", `src\**`: "src/gen/a.go", " /gen ": "gen/a.go",
		d.path("gen"): "gen/a.go", `\[id\]`: "[id]/a.go", "gen\x00!./gen": "src/gen/a.go",
	} {
		text, err := json.Marshal(map[string][]string{"exclude": strings.Split(pattern, "\x00")})
		require.NoError(t, err)
		d.Write(".jarvis.json", string(text))
		all := []string{".jarvis.json", "[id]/a.go", "gen/a.go", "src/gen/a.go"}
		want := slices.DeleteFunc(all, func(name string) bool { return name == lost })
		assert.Equal(t, want, porttest.Listed(porttest.Scan(t, d.open())), pattern)
	}
}

func TestAMisspeltKeyIsNamed(t *testing.T) {
	d := newFolder(t)
	d.Write(".larkx/config.json", `{"ai": {}}`)
	assert.Empty(t, porttest.Scan(t, d.open()).Note)
	d.Write(".jarvis.json", `{"$schema": "", "Include": [], "excludes": ["gen"]}`)
	assert.Regexp(t, `^"excludes" in .jarvis.json has no effect[^;]*$`, porttest.Scan(t, d.open()).Note)
}

func TestAccentsMatchHoweverTheyAreComposed(t *testing.T) {
	for _, c := range []struct{ onDisk, typed string }{{composed, decomposed}, {decomposed, composed}} {
		d := newFolder(t)
		d.touch(c.onDisk+"/a.go", c.onDisk+".go")
		d.Write(".jarvisignore", c.typed+"/\n.j*")
		d.Write(".jarvis.json", `{"exclude": ["`+c.typed+`.go"]}`)
		d.expect(nil)
	}
}

// On macOS git records a name with composed accents, whatever the disk says.
func TestGitComposesAccentsWhenItIsSetTo(t *testing.T) {
	d := newClone(t)
	d.touch(composed + ".gen")
	d.commit()
	d.Rename(composed+".gen", decomposed+".gen")
	d.touch(decomposed + "/a.go")
	d.Write(gitignore, "*.gen\n"+composed+"/")
	d.git("config", "core.precomposeUnicode", "true")
	d.expect(nil, gitignore, decomposed+".gen")
}

func TestTrackedNamesBeyondASCIIAreKnown(t *testing.T) {
	d := newClone(t)
	names := []string{"größe/mål 1.go", `say "語".go`, "two\nlines.go"}
	d.touch(names...)
	commit := d.commit()
	d.Write(".git/info/exclude", "*.go") // so that only git's own list brings them in
	d.expect(nil, names...)

	for _, name := range names {
		d.Write(name, "edited")
	}
	differences, err := History{}.Differences(t.Context(), d.root, commit)
	require.NoError(t, err)
	texts, err := History{}.Texts(t.Context(), d.root, differences)
	require.NoError(t, err)
	for _, name := range names {
		assert.Equal(t, name, string(texts[name]))
	}
}

func TestTheHashThatSummariesAreKeptUnderNeverChanges(t *testing.T) {
	assert.Equal(t, "0edd4bafec11e5c7f149c73ce8468daa", fmt.Sprintf("%x", hashOf([]byte("package shop\n"))))
}
