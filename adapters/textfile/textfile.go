// Package textfile reads text and JSON as people's editors and shells save them.
//
// No encoding is guessed: text is UTF-8 unless a byte-order mark or its owner says otherwise.
package textfile

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Replacement stands in a text for bytes that do not decode.
const Replacement = "\ufffd"

// iconvNames gives the standard names of encodings that git's users spell as iconv does.
var iconvNames = map[string]string{
	"cp932": "shift_jis", "cp949": "euc-kr", "cp950": "big5", "eucjp": "euc-jp", "euckr": "euc-kr", "latin-1": "latin1",
	"utf-16le-bom": "utf-16le", "utf-16be-bom": "utf-16be", "utf16": "utf-16", "utf16le": "utf-16le", "utf16be": "utf-16be",
}

// Encoding returns the encoding of a name such as Shift_JIS or windows-1252, or nil if there is none.
func Encoding(name string) encoding.Encoding {
	name = cmp.Or(iconvNames[strings.ToLower(name)], name)
	if found, err := htmlindex.Get(name); err == nil {
		return found
	}
	found, _ := ianaindex.IANA.Encoding(name) // nil for one that is unknown or has no decoder
	return found
}

// Decode gives valid UTF-8 with no byte-order mark.
func Decode(raw []byte) []byte {
	text, _ := DecodeAs(raw, "")
	return text
}

// DecodeAs is Decode for a file whose encoding may be declared. It reports whether all bytes decoded.
func DecodeAs(raw []byte, declared string) (text []byte, whole bool) {
	valid := utf8.Valid(raw)
	if valid && declared == "" { // spares nearly every file a copy
		return bytes.TrimPrefix(raw, []byte("\ufeff")), true
	}
	assumed := cmp.Or(Encoding(declared), unicode.UTF8)
	// The second decoder checks what follows a UTF-8 mark, which BOMOverride only copies.
	decoder := transform.Chain(unicode.BOMOverride(assumed.NewDecoder()), unicode.UTF8.NewDecoder())
	text, _, _ = transform.Bytes(decoder, raw) // these decoders replace what they cannot read
	if valid || !bytes.Contains(text, []byte(Replacement)) {
		return text, true
	}
	return falseContinuation.ReplaceAll(text, []byte("$1"+Replacement+"$2")), false
}

// falseContinuation matches a backslash that ends a line and may be the second half of a
// character, as in Shift-JIS, GBK and Big5. In C it would join the next line to a comment.
var falseContinuation = regexp.MustCompile(`([^\x00-\x7f])\\(\r?\n)`)
