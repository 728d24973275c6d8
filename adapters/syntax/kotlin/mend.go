package kotlin

import (
	"bytes"
	"regexp"
	"slices"
)

// mends rewrite what the grammar cannot parse. Each is tried on the lines that hold its word, and fills its group with a byte.
var mends = []struct {
	word    string
	pattern *regexp.Regexp
	fill    byte
}{
	{"fun interface", regexp.MustCompile(`\b(fun) interface`), ' '},
	{".() ->", regexp.MustCompile(`((?:\w+\.)+)\w+\.\(\) ->`), ' '},
	{" }", regexp.MustCompile(`^[^"/]*\b(?:class|object|interface) [^{"]*\{ [^/"]*[^ {;,]( )\}`), ';'},
	{" by ", regexp.MustCompile(`object ?: .*?( by [\w.]+(?:\([\w.]*\))?) \{`), ' '},
	{"$\"", regexp.MustCompile(`[\s(](\$\$+)"`), ' '},
	{"context(", regexp.MustCompile(`^\s*(context\(.*\))\s*$`), ' '},
	{" in", regexp.MustCompile(`\b(i)n\d`), '_'},
	{"0b", regexp.MustCompile(`\b0(b)[01]`), 'x'},
	{"->", regexp.MustCompile(`^\s*(!?in) .* ->`), ' '},
	{"open(", regexp.MustCompile(`\b(o)pen\(`), '_'},
	{").", regexp.MustCompile(`^\s*\w[\w.]*\([^=]*\)\.[\w.]+ (=) `), '-'},
	{" = ", regexp.MustCompile(`^\s*(?:(o)pen|(d)ata|(v)alue|(i)nner|(a)ctual|(e)xpect) = `), '_'},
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
		for _, m := range mends {
			if !bytes.Contains(line, []byte(m.word)) {
				continue
			}
			for found := m.pattern.FindSubmatchIndex(line); len(found) > 2; found = found[2:] {
				for i := found[2]; i < found[3]; i++ {
					line[i] = m.fill
				}
			}
		}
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
