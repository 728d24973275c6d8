package swift

import (
	"bytes"
	"regexp"

	"github.com/smacker/go-tree-sitter/swift"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

var grammar = tree.NewGrammar(swift.GetLanguage())

var (
	// hints are cheap signs that a line may have something to tidy.
	hints = bytes.Fields([]byte("# @ nonisolated throws( sending isolated ~ unsafe consume"))
	// unread matches, in a group, what the grammar lacks or takes only in some places, and what says nothing about names.
	unread = respell.New("", `^\s*(#(?:if|elseif|else|endif|error|warning)\b.*)|@\w+(\(\))\s*(?:$|[^-\s])|\bnonisolated(\(\w+\))|\bthrows(\([\w.<> ]+\))|(?:[:(,]|->)\s*(sending|isolated)\s+[\w(@\[]|`+
		`[:,&]\s*(~)(?:Copyable|Escapable)\b|(@(?:retroactive|unchecked|preconcurrency|isolated\(any\)))\s|(?:[=(]|\breturn|\btry|^)\s*(unsafe|consume) [a-zA-Z_]`, " ")
	macro = regexp.MustCompile(`(?:^|[^"#\\])(#)(\w+)`)
	// known matches the words after # that the grammar has rules for.
	known = regexp.MustCompile(`^(available|unavailable|selector|keyPath|file|fileID|filePath|line|column|function|dsohandle|\w+Literal|externalMacro)$`)
)

// tidy blanks what the grammar would trip over, and makes the use of a macro a call. It keeps every offset.
func tidy(text []byte) []byte {
	text = bytes.Clone(text)
	respell.TrailingCommas(text)
	for line := range bytes.Lines(text) {
		if fillEmptyTuples(line); !hinted(line) {
			continue
		}
		respell.Apply(line, unread)
		for _, match := range macro.FindAllSubmatchIndex(line, -1) {
			if !known.Match(line[match[4]:match[5]]) {
				line[match[2]] = '_'
			}
		}
	}
	return text
}

// emptyTuple is the name that stands for (), which the grammar takes for a type only.
const emptyTuple = "__"

func fillEmptyTuples(line []byte) {
	for at := 0; ; at += len("()") {
		n := bytes.Index(line[at:], []byte("()"))
		if n < 0 {
			return
		}
		at += n
		before, rest := bytes.TrimRight(line[:at], " "), bytes.TrimSpace(line[at+len("()"):])
		starts := len(before) > 0 && bytes.IndexByte([]byte("(,:={"), before[len(before)-1]) >= 0 || bytes.HasSuffix(before, []byte("return"))
		if starts && (len(rest) == 0 || bytes.IndexByte([]byte("),}"), rest[0]) >= 0) {
			copy(line[at:], emptyTuple)
		}
	}
}

func hinted(line []byte) bool {
	if bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")) {
		return false
	}
	for _, hint := range hints {
		if bytes.Contains(line, hint) {
			return true
		}
	}
	return false
}
