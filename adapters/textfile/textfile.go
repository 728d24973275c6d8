// Package textfile reads text and JSON as people's editors and shells save them.
//
// UTF-16 is known by its byte-order mark alone, and no code page but Windows-1252 is tried.
package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"jarvis/domain"
)

// IsUTF16 reports whether a file starts with the byte-order mark of UTF-16.
func IsUTF16(raw []byte) bool {
	const little, big, utf32 = "\xff\xfe", "\xfe\xff", "\xff\xfe\x00\x00"
	return bytes.HasPrefix(raw, []byte(big)) || bytes.HasPrefix(raw, []byte(little)) && !bytes.HasPrefix(raw, []byte(utf32))
}

// Decode gives valid UTF-8 with no byte-order mark. A byte that is not part of
// valid UTF-8 is read as Windows-1252, which holds the letters of Latin-1.
func Decode(raw []byte) []byte {
	if IsUTF16(raw) {
		if text, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(raw); err == nil {
			return text
		}
	}
	raw = bytes.TrimPrefix(raw, []byte("\ufeff"))
	if utf8.Valid(raw) {
		return raw
	}
	text := make([]byte, 0, len(raw)+len(raw)/8)
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[0])
		}
		text, raw = utf8.AppendRune(text, r), raw[size:]
	}
	return text
}

// Settings decodes a JSON object, in which comments and trailing commas are allowed, into a
// struct or a map. A file that holds no value sets nothing. An error names its line.
func Settings(raw []byte, into any) error {
	text := slices.Concat(Decode(raw), []byte("\n")) // a last comment needs its end
	if _, err := hujson.Parse(slices.Concat(text, []byte("{}"))); err == nil {
		return nil // there are only comments before the object that was added
	}
	text, err := hujson.Standardize(text) // keeps every offset
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	err = json.Unmarshal(text, into)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	line := domain.NewLines(text).Position(int32(wrong.Offset)-1).Line + 1
	if wrong.Field == "" {
		return fmt.Errorf("line %d: the file must hold an object", line)
	}
	return fmt.Errorf("line %d: %q has %s where %s belongs", line, wrong.Field, kind(wrong.Value), kind(wrong.Type.Kind().String()))
}

// kind puts in words a type of JSON's, or one of Go's that it is read into.
func kind(name string) string {
	switch name {
	case "string":
		return "a string"
	case "bool":
		return "true or false"
	case "array", "slice":
		return "a list"
	case "object", "struct", "map":
		return "an object"
	}
	return "a number"
}
