package respell

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"jarvis/domain"
)

// edit puts a text in the place of a span.
type edit struct {
	domain.Span
	put string
	at  int32 // where that stands afterwards
}

func replace(start, end int32, put string) edit {
	return edit{Span: domain.Span{Start: start, End: end}, put: put}
}

// draft is a text as it has been rewritten, with the edits of each round.
type draft struct {
	text   string
	rounds [][]edit
}

func (d draft) with(edits []edit) draft {
	if len(edits) == 0 {
		return d
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var out strings.Builder
	var done int32
	for i := range edits {
		e := &edits[i]
		e.Start, e.End = max(e.Start, done), max(e.End, done)
		out.WriteString(d.text[done:e.Start])
		e.at, done = int32(out.Len()), e.End
		out.WriteString(e.put)
	}
	return draft{out.String() + d.text[done:], append(slices.Clip(d.rounds), edits)}
}

// place gives the span in the file of one in the draft. All of what was put has the span that it replaced.
func (d draft) place(s domain.Span) domain.Span {
	for _, edits := range slices.Backward(d.rounds) {
		s.Start, s.End = before(edits, s.Start, s.Start+1), before(edits, s.End, s.End)
		s.End = max(s.Start, s.End)
	}
	return s
}

// before undoes, for an offset, the edits that stand ahead of a limit.
func before(edits []edit, offset, limit int32) int32 {
	i := sort.Search(len(edits), func(i int) bool { return edits[i].at >= limit })
	if i == 0 {
		return offset
	}
	e := &edits[i-1]
	if past := offset - e.at - int32(len(e.put)); past >= 0 {
		return e.End + past
	}
	return min(e.Start+offset-e.at, e.End)
}

// edits returns what the rules of a table make of a text.
func (s *source) edits(t *table) (edits []edit) {
	taken := map[int]bool{} // by twice the number of a token for the place before it, and one more for itself
	for _, m := range s.matches(t) {
		var wanted []int
		var made []edit
		for part := range len(m.bounds) / 2 {
			put := ""
			if part < len(m.puts) {
				put = m.puts[part]
			}
			places, edits := s.rewrite(m.rule, m.bounds[2*part], m.bounds[2*part+1], put)
			wanted, made = append(wanted, places...), append(made, edits...)
		}
		if !slices.ContainsFunc(wanted, func(place int) bool { return taken[place] }) {
			for _, place := range wanted {
				taken[place] = true
			}
			edits = append(edits, made...)
		}
	}
	return edits
}

// rewrite returns the edits that put a text for some tokens, and the places that those take.
func (s *source) rewrite(r *rule, from, to int, put string) (places []int, edits []edit) {
	start, end := s.tokens[from].start, s.tokens[max(to-1, 0)].end
	ahead, behind, kept := strings.Cut(put, Keep)
	switch {
	case put == Keep && from == to:
		return []int{2 * from}, nil
	case put == Keep:
		return []int{2*from + 1}, nil
	case from == to:
		return []int{2 * from}, []edit{replace(end, end, put)}
	case kept:
		return []int{2*from + 1}, []edit{replace(start, start, ahead), replace(end, end, behind)}
	case put == Join:
		for i := max(from, 1); i < to; i++ {
			if s.tokens[i].first {
				places, edits = append(places, 2*i), append(edits, replace(s.tokens[i-1].end, s.tokens[i].start, " "))
			}
		}
		return places, edits
	case r.inner != nil:
		for _, found := range r.inner.FindAllStringSubmatchIndex(s.text[start:end], -1) {
			edits = append(edits, replace(start+int32(found[2]), start+int32(found[3]), put))
		}
		return nil, edits
	}
	for place := 2*from + 1; place < 2*to; place++ {
		places = append(places, place)
	}
	if put == "" && (start == 0 || s.text[start-1] <= ' ') { // what follows keeps the line's indentation
		end = int32(len(s.text) - len(strings.TrimLeft(s.text[end:], " \t")))
	}
	return places, []edit{replace(start, end, put)}
}
