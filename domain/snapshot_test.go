package domain_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/domain"
)

func TestDiff(t *testing.T) {
	entry := func(path string, content byte) domain.Entry {
		return domain.Entry{Path: path, Hash: domain.Hash{content}}
	}
	files := []domain.File{{Entry: entry("a", 1)}, {Entry: entry("b", 1)}, {Entry: entry("d", 1)}, {Entry: entry("z", 1)}}
	entries := []domain.Entry{entry("b", 2), entry("c", 1), entry("d", 1)}
	assert.Equal(t, domain.Changes{Written: entries[:2], Removed: []string{"a", "z"}}, domain.Diff(files, entries))
	assert.Equal(t, domain.Changes{Written: entries}, domain.Diff(nil, entries))
}

func TestMergeFrom(t *testing.T) {
	const none = -1
	for _, c := range []struct {
		sizes    []int64
		keepBase bool
		from     int
	}{
		{[]int64{100}, false, none},
		{[]int64{100, 1, 1, 1}, false, none},
		{[]int64{100, 1, 1, 1, 1}, false, 1},
		{[]int64{100, 40, 1, 1, 1, 1}, false, 2},
		{[]int64{100, 4, 1, 1, 1, 1}, false, 1},
		{[]int64{100, 150}, false, none},
		{[]int64{100, 60, 60}, false, 0},
		{[]int64{100, 60, 60}, true, none},
		{[]int64{1, 1, 1, 1, 1}, true, 1},
	} {
		from, due := domain.MergeFrom(c.sizes, c.keepBase)
		if !due {
			from = none
		}
		assert.Equal(t, c.from, from, "%v, keepBase %v", c.sizes, c.keepBase)
	}
}

func TestMergingBoundsHeightAndRewriting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes, written, rewritten := []int64{1 << 20}, int64(0), int64(0)
	for range 10_000 {
		size := int64(1) << random.IntN(12)
		sizes, written = append(sizes, size), written+size
		if from, due := domain.MergeFrom(sizes, false); due {
			var merged int64
			for _, size := range sizes[from:] {
				merged += size
			}
			sizes, rewritten = append(sizes[:from], merged), rewritten+merged
		}
		assert.LessOrEqual(t, len(sizes), 16)
	}
	assert.Less(t, rewritten, 12*written)
}

func TestSlugs(t *testing.T) {
	for root, want := range map[string]string{
		"/src/My Shop (v2)":            "my-shop-v2",
		"/src/a_b.c-d":                 "a_b.c-d",
		"/src/größe":                   "gr-e",
		"/src/語":                       "repo",
		"/src/...":                     "repo",
		"/src/registry.db":             "repo",
		"/":                            "repo",
		"/" + strings.Repeat("x", 250): strings.Repeat("x", 91),
	} {
		slugs := domain.Slugs(root)
		assert.Equal(t, want, slugs[0])
		for _, slug := range slugs {
			assert.NoError(t, domain.CheckSlug(slug))
		}
	}
	assert.NotEqual(t, domain.Slugs("/one/api")[1], domain.Slugs("/two/api")[1])
}
