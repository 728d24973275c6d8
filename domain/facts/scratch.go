package facts

import "sync"

// scratch is the room in which one file's facts are drafted. It is several times
// the size of the result, so the next file takes it over.
type scratch struct {
	drafts []draft
	uses   []Use
}

var spareScratch = sync.Pool{New: func() any { return new(scratch) }}

// withScratch gives a new Builder its room.
func (b *Builder) withScratch() *Builder {
	s, _ := spareScratch.Get().(*scratch)
	b.drafts, b.uses = append(s.drafts[:0], draft{}), s.uses[:0]
	return b
}

func (b *Builder) releaseScratch() {
	spareScratch.Put(&scratch{b.drafts, b.uses})
	b.drafts, b.uses = nil, nil
}
