package csharp

import (
	"bytes"
	"slices"

	"jarvis/adapters/syntax/respell"
	"jarvis/domain"
)

// emptyCollection is parsed as a name.
const emptyCollection = "[]"

// common mends are tried on each line that has their word. They rewrite what is newer than the grammar.
var common = []struct {
	word string
	rule respell.Rule
}{
	{" []", respell.New("", `(?:^\s*|[=,?:>] |return )(\[\])`, "_")},
	{"([]", respell.New("", `\((\[\])`, "_")},
	{"[[]", respell.New("", `\[(\[\])`, "_")},
	{"\t[]", respell.New("", `^\s*(\[\])`, "_")},
	{"params ", respell.New("", `\b(params) [\w.]+<[^()]*?>\?? \w`, " ")},
	// An extension block becomes a class with a primary constructor.
	{"extension(", respell.New("", `^\s*extension(\([\w.]+\))[^;]*$`, " ")},
	{"extension", respell.New("", `^\s*(extension)(?:\([\w\[][^;]*|<[^;]*|  +\{?\s*)$`, "class ___")},
}

// rare mends are tried on a file that does not parse.
var rare = []respell.Rule{
	respell.New("async", `(?:[(,!=] ?|bool |return )(a)sync(?:[),;.]| [?&|=:])`, "_"),
	respell.New("[", `[=,?:>({n]\s*\[(?:(t)ype|(f)ield|(m)ethod|(p)aram|(p)roperty|(m)odule|(a)ssembly|(t)ypevar)\s*[\],.]`, "_"),
	respell.New("allows ref struct", `(?:(,\s*allows ref struct)|(where \w+\s*:\s*allows ref struct))`, " "),
	respell.New("?.", `(?m)^\s*[\w.]+(\?)\.[\w.]+ [-+|&]?= `, " "),
}

// mend returns the text as the grammar can read it, and the parts of it that are left out.
func mend(text []byte) (out []byte, unread []domain.Span) {
	out = slices.Clone(text)
	unread = preprocess(out)
	for _, m := range common {
		for line := range respell.LinesWith(out, m.word) {
			respell.Apply(line, m.rule)
		}
	}
	for _, keyword := range [...]string{"class ", "struct ", "interface "} {
		giveBodies(out, []byte(keyword))
	}
	return out, unread
}

// maxHead bounds the search for the end of a type's head.
const maxHead = 2000

// giveBodies puts braces in the place of the semicolon that ends a type with no body, and of the space after it.
func giveBodies(text, keyword []byte) {
	for at := 0; ; {
		i := bytes.Index(text[at:], keyword)
		if i < 0 {
			return
		}
		before := text[max(at+i-maxHead, 0) : at+i]
		before, at = before[bytes.LastIndexAny(before, "\n}")+1:], at+i+len(keyword)
		head := text[at:max(at, min(at+maxHead, len(text)-1))]
		end := bytes.IndexAny(head, "{;")
		if end > 0 && head[end] == ';' && text[at+end+1] <= ' ' && areModifiers(before) {
			copy(text[at+end:], "{}")
		}
	}
}

// areModifiers reports whether the start of a line has only attributes and modifiers, and ends between words.
func areModifiers(text []byte) bool {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		text = text[bytes.LastIndexByte(text, ']')+1:]
	}
	for word := range bytes.FieldsSeq(text) {
		switch string(word) {
		case "public", "internal", "protected", "private", "file", "static", "sealed", "abstract", "partial", "readonly", "ref", "unsafe", "new":
		default:
			return false
		}
	}
	return len(text) == 0 || text[len(text)-1] <= ' '
}
