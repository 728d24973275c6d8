package tree

import (
	"sort"

	"jarvis/domain"
)

// Move gives each node the span that it has in another text, which Restore must then supply.
func (t *Tree) Move(place func(domain.Span) domain.Span) {
	for i := 1; i < len(t.records); i++ {
		r := &t.records[i]
		span := place(domain.Span{Start: r.start, End: r.end})
		r.start, r.end = span.Start, span.End
	}
}

// Restore gives the nodes the text of the file, where the parser got a rewritten one.
func (t *Tree) Restore(text string) { t.text = text }

// Unparsed counts the bytes in ERROR nodes.
func (t *Tree) Unparsed() (size int32) {
	var done int32
	for i := 1; i < len(t.records) && t.damaged; i++ {
		if n := (Node{t, int32(i)}); n.Kind() == "ERROR" && n.Span().Start >= done {
			size, done = size+n.Span().End-n.Span().Start, n.Span().End
		}
	}
	return size
}

// Around returns the innermost node that holds a span.
func (t *Tree) Around(span domain.Span) Node {
	n := Node{t, int32(max(sort.Search(len(t.records), func(i int) bool { return t.records[i].start > span.Start })-1, 1))}
	for n.index > 1 && !n.Span().Contains(span) {
		n = n.Parent()
	}
	return n
}

// Fit sets the span of the root.
func (t *Tree) Fit(span domain.Span) { t.records[1].start, t.records[1].end = span.Start, span.End }

// Graft puts the root of each part in the place of the outermost node that has its span.
func (t *Tree) Graft(parts []*Tree) {
	roots := map[domain.Span]Node{}
	for _, part := range parts {
		roots[part.Root().Span()], t.damaged = part.Root(), t.damaged || part.damaged
	}
	records := make([]record, 1, len(t.records))
	var add func(n Node, parent, prev int32) int32
	add = func(n Node, parent, prev int32) int32 {
		index, field := int32(len(records)), n.record().field
		if root, ok := roots[n.Span()]; ok && parent != 0 && n.tree == t {
			n = root
		}
		r := *n.record()
		r.parent, r.prev, r.next, r.field = parent, prev, 0, field
		if records = append(records, r); prev != 0 {
			records[prev].next = index
		}
		var last int32
		for c := range n.All() {
			last = add(c, index, last)
		}
		return index
	}
	add(t.Root(), 0, 0)
	t.records = records
}
