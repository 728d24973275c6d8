package textfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"jarvis/adapters/textfile"
)

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	const text = "// why\r\n{\"names\": [\"café\",], /* and */ }\r\n// the end"
	saved := map[string]string{"UTF-8": text, "a mark": "\ufeff" + text, "Latin-1": strings.ReplaceAll(text, "é", "\xe9")}
	for name, order := range map[string]unicode.Endianness{"UTF-16LE": unicode.LittleEndian, "UTF-16BE": unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		saved[name] = wide
	}
	for way, raw := range saved {
		var settings struct{ Names []string }
		require.NoError(t, textfile.Settings([]byte(raw), &settings), way)
		assert.Equal(t, []string{"café"}, settings.Names, way)
	}
}

func TestAFileWithNoValueSetsNothing(t *testing.T) {
	for _, raw := range []string{"", " \r\n", "\ufeff", "// {\"names\": []}", "/* later */"} {
		settings := struct{ Names []string }{[]string{"kept"}}
		require.NoError(t, textfile.Settings([]byte(raw), &settings), raw)
		assert.Equal(t, []string{"kept"}, settings.Names, raw)
	}
	assert.ErrorContains(t, textfile.Settings([]byte("\n{\"names\": "), new(any)), "unexpected EOF")
}

func TestDeepNestingIsRefusedAndBracketsInTextAreNot(t *testing.T) {
	many := strings.Repeat("[", 4_000_000)
	require.EqualError(t, textfile.Settings([]byte("{\"a\":\n"+many), new(any)), "line 2, column 2000: nested too deeply")

	var settings struct{ A string }
	require.NoError(t, textfile.Settings([]byte("//"+many+"\n/*/"+many+`*/{"a": "\"`+many+`"}`), &settings))
	assert.Len(t, settings.A, 1+len(many))
}
