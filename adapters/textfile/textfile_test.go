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
	saved := map[string]string{"UTF-8": text, "a mark": "\ufeff" + text, "Latin-1 in a comment": strings.ReplaceAll(text, "why", "\xe9")}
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

func TestASettingThatDoesNotDecodeIsRefused(t *testing.T) {
	assert.ErrorContains(t, textfile.Settings([]byte("{\n\"exclude\": [\"caf\xe9\"]}"), new(any)), "line 2 is not UTF-8")
}

func TestEncodingsAreKnownByGitsNames(t *testing.T) {
	for name, raw := range map[string]string{"SHIFT-JIS": "\x95\\", "CP932": "\x95\\", "eucJP": "\xc9\xbd", "GBK": "\xb1\xed", "UTF-16LE-BOM": "\xff\xfeh\x88"} {
		text, whole := textfile.DecodeAs([]byte(raw), name)
		assert.Equal(t, "表", string(text), name)
		assert.True(t, whole, name)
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
