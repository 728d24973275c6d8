package domain

import "slices"

// OneIf is 1 for true and 0 for false.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// FalseFirst compares two booleans for a sort.
func FalseFirst(a, b bool) int { return OneIf(a) - OneIf(b) }

// AppendNew appends the items that a short list does not have yet.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
