// Package textfile reads text and JSON as people's editors and shells save them.
//
// UTF-16 is known by its byte-order mark alone, and no code page but Windows-1252 is tried.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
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
