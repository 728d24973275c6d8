package rust

import (
	"bytes"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

// newer matches, in a group, syntax that the grammar lacks and that says nothing about names.
// The last is a parameter with several attributes.
var newer = respell.New("", `(unsafe)\s+extern\b|\b(safe)\s+(?:fn|static)\b|(\+\s*use\s*<[^<>]*>)|&(raw\s+(?:const|mut))\b|(async)\s+(?:move\s*)?\||(async)\s+Fn`+
	`|:expr(_2021)\b|[(,]\s*((?:#\[[^\[\]]*\]\s*){2,})(?:(?:mut\s+)?\w+|\w*\([^()]*\))\s*:[^:]`, " ")

// firstLine makes a comment of that of a script.
var firstLine = respell.New("#!", `\A(#!)\s*/`, "/")

// parse tries a file with errors again, with the newer syntax blanked out.
func parse(text []byte) (*tree.Tree, error) {
	parsed, err := grammar.Parse(text)
	if err != nil || !parsed.Damaged() {
		return parsed, err
	}
	if text = bytes.Clone(text); !respell.Apply(text, newer, firstLine) {
		return parsed, nil
	}
	return grammar.Parse(text)
}
