package mention

import (
	"cmp"
	"slices"
	"sort"

	"jarvis/domain"
)

// spans is a set of offsets, as sorted runs that do not overlap.
type spans []domain.Span

func spansOf[T any](items []T, span func(*T) (domain.Span, bool)) spans {
	all := make(spans, 0, len(items))
	for i := range items {
		if s, ok := span(&items[i]); ok && s.Start < s.End {
			all = append(all, s)
		}
	}
	slices.SortFunc(all, func(a, b domain.Span) int { return cmp.Compare(a.Start, b.Start) })
	merged := all[:0]
	for _, s := range all {
		if last := len(merged) - 1; last >= 0 && s.Start < merged[last].End {
			merged[last].End = max(merged[last].End, s.End)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// meets reports whether the set has any offset from start up to end.
func (s spans) meets(start, end int) bool {
	at := sort.Search(len(s), func(i int) bool { return int(s[i].End) > start })
	return at < len(s) && int(s[at].Start) < end
}

func (s spans) has(offset int) bool { return s.meets(offset, offset+1) }
