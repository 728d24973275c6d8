// Package nearby chooses among namesakes by where their files lie.
package nearby

import (
	"iter"
	"path"
)

// Folders counts the leading folders that two paths have in common.
func Folders(a, b string) int {
	n := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			n++
		}
	}
	return n
}

// Closeness is Folders, and one more for a file and itself.
func Closeness(a, b string) int {
	if a == b {
		return Folders(a, b) + 1
	}
	return Folders(a, b)
}

// Best keeps the items with the highest score, in their order.
func Best[T any](items []T, score func(T) int) []T {
	if len(items) < 2 {
		return items
	}
	var kept []T
	var top int
	for _, item := range items {
		switch n := score(item); {
		case len(kept) == 0 || n > top:
			kept, top = append(kept[:0], item), n
		case n == top:
			kept = append(kept, item)
		}
	}
	return kept
}

// Around yields the folders that hold a file, from its own up to the root.
func Around(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := path.Dir(file); yield(dir) && dir != "." && dir != "/"; {
			dir = path.Dir(dir)
		}
	}
}
