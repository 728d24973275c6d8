package review

const (
	laneBits = 64
	// laneWork bounds the words that one pass over the arcs combines. A graph too large for it gets one word for each vertex.
	laneWork = 1 << 21
	// maxPasses bounds the passes. Few are needed, since a vertex comes after those that run it, but for cycles.
	maxPasses = 64
)

// lanes is a rapid type analysis of many tests at once. Each vertex has a bit for each lane, set if a test of that
// lane may run it, and an arc with a guard carries only the bits that its guard has. Where the tests are more than
// the lanes, neighbours share one. That may keep a test which would have been dropped, and drops none wrongly.
type lanes struct {
	*flow
	order []vertex
	place []int32 // by vertex, its place in order plus 1; negative while it is being visited
	arcs  int
	words int
	bits  []uint64
}

// reaching reports, for each of some tests, whether it runs a vertex with all the guards on the way met.
func (x *flow) reaching(target vertex, tests []vertex) []bool {
	l := &lanes{flow: x}
	l.visit(target)
	l.words = min((len(tests)+laneBits-1)/laneBits, max(1, laneWork/(l.arcs+1)))
	l.bits = make([]uint64, l.words*len(l.order))
	lane := func(test int) (word int, bit uint64) {
		at := test * min(l.words*laneBits, len(tests)) / len(tests)
		return at / laneBits, 1 << (at % laneBits)
	}
	for i, test := range tests {
		word, bit := lane(i)
		l.of(test)[word] |= bit
	}
	settled, reaches := l.settle(), make([]bool, len(tests))
	for i := range tests {
		word, bit := lane(i)
		reaches[i] = !settled || l.of(target)[word]&bit != 0
	}
	return reaches
}

// visit orders all that lies behind a vertex, the guards too.
func (l *lanes) visit(v vertex) {
	if v == nowhere {
		return
	} else if int(v) >= len(l.place) {
		l.place = append(l.place, make([]int32, len(l.flow.arcs)-len(l.place))...)
	} else if l.place[v] != 0 {
		return
	}
	l.place[v] = -1
	for _, a := range l.into(v) {
		l.arcs++
		l.visit(a.from)
		l.visit(a.guard)
	}
	l.order = append(l.order, v)
	l.place[v] = int32(len(l.order))
}

func (l *lanes) of(v vertex) []uint64 { return l.bits[int(l.place[v]-1)*l.words:][:l.words] }

// settle carries the bits along the arcs, and reports whether they came to rest.
func (l *lanes) settle() bool {
	grewIn := make([]uint8, len(l.place)) // by vertex, the last pass in which it gained a bit
	for pass := uint8(1); pass <= maxPasses; pass++ {
		grew := false
		for _, v := range l.order {
			for _, a := range l.flow.arcs[v] {
				if (grewIn[a.from]+1 >= pass || a.guard != nowhere && grewIn[a.guard]+1 >= pass) && l.carry(a, l.of(v)) {
					grewIn[v], grew = pass, true
				}
			}
		}
		if !grew {
			return true
		}
	}
	return false
}

func (l *lanes) carry(a arc, to []uint64) (grew bool) {
	from := l.of(a.from)
	guard := from
	if a.guard != nowhere {
		guard = l.of(a.guard)
	}
	for i := range to {
		if more := from[i] & guard[i] &^ to[i]; more != 0 {
			to[i], grew = to[i]|more, true
		}
	}
	return grew
}
