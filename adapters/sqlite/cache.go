package sqlite

import (
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	cacheBudget = 24 << 20
	// After a pause the cache shrinks to idleBudget. It pays within a request or a quick run of them; an agent's
	// next question, seconds later, would gain a millisecond.
	idleBudget, cachePause = 2 << 20, 400 * time.Millisecond
	// entryCost is the memory that the cache itself spends on a value.
	entryCost = 160
)

// cacheKey names a blob of a layer's content, whichever snapshot reads it.
type cacheKey struct {
	content uint64
	blob    int64
}

type cached struct {
	value any
	size  int
}

// cache holds decoded blobs up to a number of bytes, and drops the least
// recently used. It shrinks once when it falls idle, and then sets no timer.
type cache struct {
	budget int

	mu      sync.Mutex
	entries *simplelru.LRU[cacheKey, cached]
	size    int
	used    bool // since the timer was set
	timer   *time.Timer
}

func newCache(budget int) *cache {
	c := &cache{budget: budget}
	// NewLRU fails only for a count under 1.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ cacheKey, e cached) { c.size -= e.size })
	return c
}

func (c *cache) get(key cacheKey) (any, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.used = true
	e, ok := c.entries.Get(key)
	return e.value, ok
}

func (c *cache) put(key cacheKey, value any, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if size += entryCost; size > c.budget || c.entries.Contains(key) {
		return
	}
	c.entries.Add(key, cached{value, size})
	c.size += size
	c.shrink(c.budget)
	if c.timer == nil && c.size > idleBudget {
		c.timer = time.AfterFunc(cachePause, c.shrinkIfIdle)
	}
}

func (c *cache) shrinkIfIdle() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.used && c.timer != nil {
		c.used = false
		c.timer.Reset(cachePause)
		return
	}
	c.timer = nil
	c.shrink(idleBudget)
}

func (c *cache) shrink(size int) {
	for c.size > size {
		c.entries.RemoveOldest()
	}
}

func (c *cache) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
	c.entries.Purge()
}
