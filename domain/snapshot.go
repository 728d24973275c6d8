package domain

import "time"

// LayerID names an immutable layer within one repository's store.
type LayerID int64

// Publication describes one published snapshot of a repository.
type Publication struct {
	Generation  int64
	GeneratedAt time.Time
	Commit      string // HEAD at index time, if any
	Extractor   string // the version of the facts and rules that built it
	Skipped     []Skip
	Compilers   []CompilerRun
}

// Freshness says how a snapshot stood to the working tree when it gave an answer.
type Freshness struct {
	Commit       string
	GeneratedAt  time.Time
	CheckedAt    time.Time
	Generation   int64
	State        FreshnessState
	PendingFiles int // changed files that a stale snapshot lacks
}

// FreshnessState is the verdict of a check against the working tree.
type FreshnessState string

// The verdicts.
const (
	Fresh     FreshnessState = "fresh"
	Stale     FreshnessState = "stale"
	Unchecked FreshnessState = "unknown"
)

// Same reports whether two publications are one publication. The time tells apart
// the first generations of a repository that was forgotten and indexed again.
func (e Publication) Same(other Publication) bool {
	return e.Generation == other.Generation && e.GeneratedAt.Equal(other.GeneratedAt)
}

// mergeWidth is the least number of deltas that are worth a merge.
const mergeWidth = 4

// MergeFrom takes the sizes of a stack of layers, base first, and returns the
// lowest layer that should be merged with all those above it, if any.
//
// A layer is rewritten only once those above it have together outgrown it. So
// the stack's height, and the number of times that a byte is rewritten, grow
// with the logarithm of its size. With keepBase the base is left alone, which
// bounds the cost of a merge by that of the edits.
func MergeFrom(sizes []int64, keepBase bool) (from int, due bool) {
	var above int64
	for i := len(sizes) - 1; i >= 0; i-- {
		wide := len(sizes)-i >= mergeWidth
		if i == 0 {
			wide = len(sizes) > 2 && !keepBase
		}
		if wide && sizes[i] <= above {
			from, due = i, true
		}
		above += sizes[i]
	}
	return from, due
}
