// Package words reads code and questions as the same run of English word stems.
//
// Identifiers are split at underscores, digits and changes of case, so that
// parseHTTPHeaders, parse_http_header and "parsing an HTTP header" all meet.
// Letters outside ASCII are parts of words but have no case or stem, and a
// language written without spaces is not split.
package words

import (
	"iter"

	"jarvis/domain"
)

// Term is the hash of a stem.
type Term = domain.Key

// maxWord is the length beyond which a run of letters is data and not a word.
const maxWord = 32

func isLower(c byte) bool { return 'a' <= c && c <= 'z' || c >= 0x80 }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Split yields the words of a text as they are written. Digits stay with the letters before them.
func Split[T string | []byte](text T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < len(text); {
			start := i
			for i < len(text) && isUpper(text[i]) {
				i++
			}
			// In HTTPHeader the last capital starts the next word; in URLs it does not.
			if i-start > 1 && i < len(text) && isLower(text[i]) && (text[i] != 's' || i+1 < len(text) && isLower(text[i+1])) {
				i--
			} else {
				for i < len(text) && isLower(text[i]) {
					i++
				}
			}
			if i == start {
				i++
				continue
			}
			for i < len(text) && isDigit(text[i]) {
				i++
			}
			if i-start <= maxWord && !yield(text[start:i]) {
				return
			}
		}
	}
}

// Append appends the terms of a text, in order.
func Append[T string | []byte](terms []Term, text T) []Term {
	for word := range Split(text) {
		terms = append(terms, TermOf(word))
	}
	return terms
}
