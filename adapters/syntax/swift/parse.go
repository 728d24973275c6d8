package swift

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/smacker/go-tree-sitter/swift"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

var grammar = tree.NewGrammar(swift.GetLanguage())

// lineRule is tried only on the lines that hold its word.
type lineRule struct {
	word string
	rule respell.Rule
}

// unread are the rules for what the grammar lacks or takes only in some places, and what says nothing about names.
var unread = sync.OnceValue(func() (rules []lineRule) {
	for _, r := range [...][3]string{
		{"nonisolated(unsafe)", `\b(nonisolated\(unsafe\)) (?:let|var) `, "final" + strings.Repeat(" ", 14)}, // a modifier that a local may have
		{`\ `, `(\\) +\r?$`, " "},
		{"nonisolated(", `\bnonisolated(\(\w+\))`, " "},
		{"do throws", `\bdo (throws(?:\([\w.<> ]+\))?)`, " "},
		{"throws(", `\bthrows(\([\w.<> ]+\))`, " "},
		{"sending ", `(?:[:(,]|->|\binout|\bconsuming|\bborrowing|\b__owned)\s*(sending)\s+[\w(@\[]`, " "},
		{"isolated ", `[:(,]\s*(isolated)\s+[\w(@\[]|\b(isolated) deinit\b`, " "},
		{"@isolated(", `(@isolated\(any\))`, " "},
		{"~", `[:,&]\s*(~)(?:Copyable|Escapable)\b`, " "},
		{"@retroactive", `(@retroactive)\s`, " "},
		{"@unchecked", `(@unchecked)\s`, " "},
		{"@preconcurrency", `(@preconcurrency)\s`, " "},
		{"unsafe ", `(?:[=(]|\breturn|\btry|^)\s*(unsafe) [a-zA-Z_]`, " "},
		{"consume ", `(?:[=(]|\breturn|\btry|^)\s*(consume) [a-zA-Z_]`, " "},
		{"_$", `_(\$)\w`, "_"},
		{`\.!`, `\\\.(!)`, "_"},
		{"??)", `\w\?(\?+)\)`, " "},
		{"??,", `\w\?(\?+),`, " "},
		{"; fallthrough", `(; fallthrough)\s*$`, " "},
		{" of ", `\[((?:\d+|_) of) [A-Z_\[(]`, " "},
		{"typealias ", `\btypealias [^/"]*=[^/"]*?( where [^/"]*)(?://|$)`, " "},
		{" in try ", `\bfor .* in (try) `, " "},
		{"< ", `^\s*(<) `, "/"},
		{"catch ", `\bcatch [\w. ]+(,[\w., ]+)\{`, " "},
		{"func `", "func `([^`]+)`", "_"},
		// A slash that starts no regular expression is an operator of the code's own.
		{"(/", `\((/)[A-Z]\w*(?:\.\w+)+[,)]`, " "},
		{": /", `: (/)[A-Z]\w*(?:\.\w+)+\s*(?:[,)\]]|$)`, " "},
		{`\.[`, `\\(\.)\[`, "_"},
	} {
		rules = append(rules, lineRule{r[0], respell.New("", r[1], r[2])})
	}
	return rules
})

// tidy blanks what the grammar would trip over, and makes the use of a macro a call. It keeps every offset.
func tidy(text []byte) []byte {
	text = bytes.Clone(text)
	respell.TrailingCommas(text)
	eachLine(text, "#", hashes)
	eachLine(text, "()", emptyBrackets)
	eachLine(text, " await ", triedAwaits)
	for _, r := range unread() {
		eachLine(text, r.word, func(line []byte) { respell.Apply(line, r.rule) })
	}
	return text
}

// eachLine visits the lines that hold a word, without their ends, but for those that are comments.
func eachLine(text []byte, word string, visit func(line []byte)) {
	for line := range respell.LinesWith(text, word) {
		if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")) {
			visit(bytes.TrimSuffix(line, []byte("\n")))
		}
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

var (
	directives = strings.Fields("if elseif else endif error warning")
	// known are the words after # that the grammar has rules for, beside its literals.
	known = strings.Fields("available unavailable selector keyPath file fileID filePath line column function dsohandle externalMacro")
)

// hashes blanks a directive, and makes the name of a macro a plain one.
func hashes(line []byte) {
	for at, c := range line {
		if c != '#' || at > 0 && strings.IndexByte(`"#\`, line[at-1]) >= 0 {
			continue
		}
		end := at + 1
		for end < len(line) && isWordByte(line[end]) {
			end++
		}
		switch word := string(line[at+1 : end]); {
		case slices.Contains(directives, word) && len(bytes.TrimSpace(line[:at])) == 0:
			respell.Blank(line)
		case word != "" && !slices.Contains(known, word) && !strings.HasSuffix(word, "Literal"):
			line[at] = '_'
		}
	}
}

// triedAwaits blanks an await after a try, with which the grammar takes the block of an if for a closure.
func triedAwaits(line []byte) {
	for {
		before, rest, found := bytes.Cut(line, []byte(" await "))
		if !found {
			return
		}
		if bytes.HasSuffix(bytes.TrimRight(before, "?!"), []byte("try")) {
			respell.Blank(line[len(before) : len(line)-len(rest)])
		}
		line = rest
	}
}

// emptyTuple is the name that stands for (), which the grammar takes for a type only.
const emptyTuple = "__"

// emptyBrackets names each empty tuple, and blanks an attribute's empty list of arguments.
func emptyBrackets(line []byte) {
	for at := 0; ; at += len("()") {
		n := bytes.Index(line[at:], []byte("()"))
		if n < 0 {
			return
		}
		at += n
		word := at
		for word > 0 && isWordByte(line[word-1]) {
			word--
		}
		before, rest := bytes.TrimRight(line[:at], " "), bytes.TrimSpace(line[at+len("()"):])
		starts := len(before) > 0 && bytes.IndexByte([]byte("(,:={"), before[len(before)-1]) >= 0 || bytes.HasSuffix(before, []byte("return"))
		switch {
		case starts && (len(rest) == 0 || bytes.IndexByte([]byte("),}"), rest[0]) >= 0):
			copy(line[at:], emptyTuple)
		case word > 0 && line[word-1] == '@' && !bytes.HasPrefix(rest, []byte("-")):
			respell.Blank(line[at : at+len("()")])
		}
	}
}
