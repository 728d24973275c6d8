package review

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/fragment"
	"jarvis/domain/framework"
)

const (
	// maxAffected bounds the symbols that are listed as affected. The rest are counted.
	maxAffected = 4000
	// maxDoubt is the distance beyond which what is only possible is counted and not listed.
	maxDoubt = 2
)

// verbs say how what is affected stands to what came before it, for code and for a key.
var verbs = map[bool]string{false: "uses ", true: "runs "}

// step is the surest, and then the shortest, way from a vertex to the change.
type step struct {
	next           vertex
	line, distance int32
	doubt          doubt
	// found is set once there is a way, and final once it is the best.
	found, final bool
	// implied is that of its first arc, and guarded is set if any of its arcs has a guard.
	implied, guarded bool
}

// wave goes from the change to all that may run it: by sure arcs, and then by the rest, the nearest first.
type wave struct {
	*comparison
	*flow
	before *flow // of the earlier state, if that is needed
	// change is a junction, and seeds are its arcs.
	change vertex
	seeds  []arc
	// reads has a changed file for each vertex that reads one, and unread the changes that nothing is seen to depend on.
	reads  map[vertex]string
	unread []string

	steps  []step
	queues [doubts][][]vertex // by distance
	tests  []vertex
	// ends are the loose vertices that it has reached, and listed the nodes that it has taken for affected.
	ends   []vertex
	listed map[vertex]bool
	names  map[vertex]string
}

func (c *comparison) spread() error {
	w := &wave{comparison: c, flow: newFlow(c.now), reads: map[vertex]string{}, listed: map[vertex]bool{}, names: map[vertex]string{}}
	w.seed()
	w.change = w.junction(junctionKey{purpose: "change"}, func() []arc { return w.seeds })
	w.offer(w.change, step{next: nowhere, implied: true})
	for d := range doubts {
		for distance := 0; distance < len(w.queues[d]); distance++ { //nolint:intrange // the body adds to it
			for i := 0; i < len(w.queues[d][distance]); i++ { //nolint:intrange // the body adds to it
				w.visit(w.queues[d][distance][i])
			}
		}
	}
	sorted(c.Affected)
	sorted(c.Routes)
	dropped := w.narrow()
	w.listTests()
	w.findDoubts(dropped)
	if c.Looked += w.looked; w.before == nil {
		return w.relatives.Err
	}
	c.Looked += w.before.looked
	return cmp.Or(w.relatives.Err, w.before.relatives.Err)
}

// offer takes a way from a vertex, if it is better than the one that is known.
func (w *wave) offer(v vertex, s step) {
	if int(v) >= len(w.steps) {
		w.steps = append(w.steps, make([]step, len(w.arcs)-len(w.steps))...)
	}
	if known := &w.steps[v]; known.final || known.found && cmp.Or(cmp.Compare(s.doubt, known.doubt), cmp.Compare(s.distance, known.distance)) >= 0 {
		return
	}
	s.found = true
	w.steps[v] = s
	queue := &w.queues[s.doubt]
	for int(s.distance) >= len(*queue) {
		*queue = append(*queue, nil)
	}
	(*queue)[s.distance] = append((*queue)[s.distance], v)
}

func (w *wave) visit(v vertex) {
	s := w.steps[v]
	if s.final {
		return
	}
	w.steps[v].final = true
	if !w.isNode(v) {
		w.list(w.junctionAt(v).shown, s)
	} else if f, n := w.graph.At(v); n.Flags.Has(fragment.TestCase) || v == f.First && f.Test && holdsTests(f) {
		w.tests = append(w.tests, v)
	} else {
		w.list(v, s)
	}
	for _, a := range w.into(v) {
		next := step{next: v, line: a.line, distance: s.distance, doubt: max(s.doubt, a.doubt), implied: a.implied, guarded: s.guarded || a.guard != nowhere}
		if !a.implied {
			next.distance++
		}
		w.offer(a.from, next)
	}
	if w.loose[v] {
		w.ends = append(w.ends, v)
	}
}

// list takes a node for affected, unless it is a test's or does not itself use what leads to the change.
func (w *wave) list(id vertex, s step) {
	if id == nowhere || s.doubt == faintly || w.inTest(id) || w.listed[id] {
		return
	}
	f, n := w.graph.At(id)
	list := &w.Affected
	if key := w.graph.Key(id); key != nil && key.Kind == framework.Route {
		list = &w.Routes
	}
	switch w.listed[id] = true; {
	case s.implied, s.next == w.change && w.reads[id] == "":
	case s.doubt > certain && s.distance > maxDoubt, len(*list) == maxAffected:
		w.Remote++
	default:
		detail := "reads " + w.reads[id]
		if s.next != w.change {
			detail = verbs[n.Kind == domain.KindKey] + w.nameOf(w.firstNamed(s.next))
		}
		*list = append(*list, Item{
			ID: w.graph.Symbol(id), Path: f.Path, Line: int(cmp.Or(s.line, max(n.Line, 1))), Name: w.name(id),
			Detail: detail, Distance: int(s.distance), Possible: s.doubt > certain,
		})
	}
}

// nameOf is what a way calls a vertex: a file by its path, and most junctions nothing.
func (w *wave) nameOf(v vertex) string {
	switch {
	case v == nowhere:
		return ""
	case !w.isNode(v):
		return cmp.Or(w.junctionAt(v).name, w.nameOf(w.junctionAt(v).shown))
	case v == w.graph.FileOf(v).First:
		return w.graph.FileOf(v).Path
	case w.names[v] == "":
		w.names[v] = w.name(v)
	}
	return w.names[v]
}

// firstNamed returns the first vertex that has a name on the way from one to the change, or nowhere.
func (w *wave) firstNamed(v vertex) vertex {
	for v != nowhere && w.nameOf(v) == "" {
		v = w.steps[v].next
	}
	return v
}

// narrow drops the tests whose every way to the change needs a type that they do not make, and counts them.
func (w *wave) narrow() (dropped int) {
	var kept, doubtful []vertex
	slices.Sort(w.tests)
	for _, test := range w.tests {
		if w.steps[test].guarded {
			doubtful = append(doubtful, test)
		} else {
			kept = append(kept, test)
		}
	}
	if doubtful == nil {
		return 0
	}
	for i, reaches := range w.reaching(w.change, doubtful) {
		if reaches {
			kept = append(kept, doubtful[i])
		}
	}
	dropped, w.tests = len(w.tests)-len(kept), kept
	return dropped
}
