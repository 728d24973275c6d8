package domain

import (
	"fmt"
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
