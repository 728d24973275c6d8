package scala

import (
	"slices"

	"jarvis/adapters/syntax/respell"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// mend returns the text as the grammar can read it, with every byte in its place.
func mend(b *facts.Builder, text []byte) []byte {
	out := shallow(b, text)
	respell.TrailingCommas(out)
	return out
}

// maxBrackets bounds how deep the brackets of one line are parsed, as the grammar's time grows with its square.
const maxBrackets = 500

// shallow blanks what is nested deeper than that.
func shallow(b *facts.Builder, text []byte) []byte {
	out, depth := slices.Clone(text), 0
	for i, c := range text {
		switch c {
		case '\n':
			depth = 0
		case '(', '{', '[':
			if depth++; depth == maxBrackets+1 && out[i-1] != ' ' {
				b.Problem(domain.Span{Start: int32(i), End: int32(i + 1)}, "nested too deeply")
			}
		}
		if depth > maxBrackets {
			out[i] = ' '
		}
		if c == ')' || c == '}' || c == ']' {
			depth--
		}
	}
	return out
}
