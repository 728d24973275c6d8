package kotlin

import (
	"bytes"
	"regexp"
	"slices"

	"jarvis/adapters/syntax/respell"
)

// mends are tried on each line, and rewrite what the grammar cannot parse.
var mends = []respell.Rule{
	respell.New("fun interface", `\b(fun) interface`, " "),
	respell.New(".() ->", `((?:\w+\.)+)\w+\.\(\) ->`, " "),
	respell.New(" }", `^[^"/]*\b(?:class|object|interface) [^{"]*\{ [^/"]*[^ {;,]( )\}`, ";"),
	respell.New(" by ", `object ?: .*?( by [\w.]+(?:\([\w.]*\))?) \{`, " "),
	respell.New("$\"", `[\s(](\$\$+)"`, " "),
	respell.New("context(", `^\s*(context\(.*\))\s*$`, " "),
	respell.New(" in", `\b(i)n\d`, "_"),
	respell.New("0b", `\b0(b)[01]`, "x"),
	respell.New("->", `^\s*(!?in) .* ->`, " "),
	respell.New("open(", `\b(o)pen\(`, "_"),
	respell.New(").", `^\s*\w[\w.]*\([^=]*\)\.[\w.]+ (=) `, "-"),
	respell.New(" = ", `^\s*(?:(o)pen|(d)ata|(v)alue|(i)nner|(a)ctual|(e)xpect) = `, "_"),
}

// lateConstructor matches what leads from a class's name to a primary constructor on a later line.
var lateConstructor = regexp.MustCompile(`\bclass \w+(?:<[^\n{(]*>)?((?:\s+(?:@[\w.]+(?:\([^\n]*\))?|//[^\n]*|/\*(?s:.*?)\*/|private|internal|public|protected|actual))*\s+)constructor$`)

var bareClass = regexp.MustCompile(`^[\w ]*\bclass \w+\n`)

// maxHead bounds how far before a constructor its class is sought.
const maxHead = 1000

// mend returns the text as the grammar can read it, with every byte in its place.
func mend(text []byte) []byte {
	out := slices.Clone(text)
	at := 0
	for line := range bytes.Lines(out) {
		respell.Apply(line, mends...)
		if i := bytes.Index(line, []byte("constructor(")); i >= 0 {
			head := out[max(at-maxHead, 0) : at+i+len("constructor")]
			if found := lateConstructor.FindSubmatch(head); found != nil {
				copy(found[1], breaks.ReplaceAllFunc(found[1], func(gap []byte) []byte { return bytes.Repeat([]byte{' '}, len(gap)) }))
			}
		}
		// An annotated class that ends with its name is taken for an expression.
		if at += len(line); at < len(out) && out[at] == '\n' && bytes.Contains(line, []byte("class ")) && bareClass.Match(line) {
			line[len(line)-1] = ';'
		}
	}
	return out
}

var breaks = regexp.MustCompile(`[\r\n]|//[^\n]*|/\*(?s:.*?)\*/`)
