package domain

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"
)

// Clip cuts s to at most limit bytes, between characters, and marks the cut.
func Clip(s string, limit int) string {
	const mark = "…"
	if len(s) <= limit {
		return s
	}
	end := max(limit-len(mark), 0)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + mark
}

// SomeOf names the first few items and counts the rest.
func SomeOf[S ~string](items []S, few int) string {
	names := make([]string, min(len(items), few))
	for i := range names {
		names[i] = string(items[i])
	}
	if more := len(items) - len(names); more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), more)
	}
	return strings.Join(names, ", ")
}

// Count writes a number with its noun.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// WordSet returns the words of a text, which white space separates.
func WordSet(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

// IndexAfter returns the offset just after the first mark that starts at from or later, or the text's length if none does.
func IndexAfter(text string, from int, mark string) int {
	if i := strings.Index(text[from:], mark); i >= 0 {
		return from + i + len(mark)
	}
	return len(text)
}

// FileStem returns a file's name without its folder and its last extension.
func FileStem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
