package csharp

import (
	"bytes"
	"slices"

	"jarvis/adapters/syntax/respell"
)

// mends are tried on each line. They rewrite what is newer than the grammar, and blank
// the directives that declare nothing, which it takes only between declarations.
var mends = []respell.Rule{
	respell.New("#", `^\s*(#\s*(?:pragma|region|endregion|nullable|line|warning|error|define|undef)\b[^\r\n]*)`, " "),
	respell.New(emptyCollection, `(?:^\s*|[=,?:>] |[(\[]|return )(\[\])`, "_"),
	respell.New("params ", `\b(params) [\w.]+<[^()]*?> \w`, " "),
}

// emptyCollection is parsed as a name.
const emptyCollection = "[]"

// mend returns the text as the grammar can read it.
func mend(text []byte) []byte {
	out := slices.Clone(text)
	for line := range bytes.Lines(out) {
		respell.Apply(line, mends...)
	}
	return out
}
