package chart

import (
	"cmp"
	"math"
	"slices"

	"jarvis/domain"
)

const (
	// A first view opens folders until it has enoughNodes, and none that would take it past mostNodes.
	// Beyond fewNodes it leaves tests closed, and folders with less than one part in minor of the lines.
	fewNodes    = 20
	enoughNodes = 70
	mostNodes   = 100
	minor       = 25
	// mostEdges bounds the edges of a scene.
	mostEdges = 20000
	// preview is how many symbols the box of a file lists until it is opened.
	preview = 8
)

// SceneOptions says which part of a chart is wanted.
type SceneOptions struct {
	// Open and Closed depart from the first view. Ids that name nothing are passed over.
	Open, Closed []domain.SymbolID
	// Boxes lists the most used symbols of files that are not open, and leaves out all edges but the selection's.
	Boxes bool
	// Layers starts from few folders, opens no file, and gives Arrows in place of all edges but the selection's.
	Layers bool
	// Only, unless it is nil, leaves out all else but the root's folders. The first of them matter most.
	Only     []Index
	Selected domain.SymbolID
}

// Scene is the nodes that are in view, and the uses between them.
type Scene struct {
	Shown []Shown // each before what it holds
	// Edges are the strongest of the EdgeTotal pairs that have uses.
	Edges     []Edge
	EdgeTotal int
	// Selected is the place in Shown of the selection or of what hides it, or -1. Focus is all the edges that leave or enter that.
	Selected int
	Focus    []Edge
	// Arrows join the parts of each open folder, by their places in Shown. Crowded are the folders with too many parts for that.
	Arrows  []Arrow
	Crowded []int

	places []int32 // for each node of the chart, the place in Shown of itself or of what hides it
}

// Shown is a node in view.
type Shown struct {
	*Node
	Index Index
	Above int // the place in Shown of its parent, or -1
	Open  bool
}

// Edge sums the uses from one place in Shown to another.
type Edge struct {
	From, To int
	Counts   [relations]int32
}

func (e *Edge) strength() (sum int32) {
	for _, n := range e.Counts {
		sum += n
	}
	return sum
}

// Scene shows the chart as it is framed.
func (c *Chart) Scene(f SceneOptions) *Scene {
	var open map[Index]bool
	var only excerpt
	switch {
	case f.Only != nil:
		only, open = c.excerpt(f.Only, f.Selected)
	case f.Layers:
		open = c.firstLayers()
	default:
		open = c.firstView()
	}
	for opened, ids := range [][]domain.SymbolID{f.Closed, f.Open} {
		for _, id := range ids {
			if at, found := c.Find(id); found && at != 0 {
				open[at] = opened == 1 && (!f.Layers || c.nodes[at].Level == Folder)
			}
		}
	}
	s := &Scene{Selected: -1, places: make([]int32, len(c.nodes))}
	c.show(s, 0, -1, open, f.Boxes, only)
	if f.Layers {
		c.addArrows(s)
	} else if !f.Boxes {
		s.Edges = c.edges(s, func(from, to int) (int, int, bool) { return from, to, true })
		s.EdgeTotal = len(s.Edges)
		s.Edges = s.Edges[:min(len(s.Edges), mostEdges)]
	}
	if at, found := c.Find(f.Selected); found {
		s.Selected = int(s.places[at])
		inside := func(place int) bool { return c.Holds(s.Shown[s.Selected].Index, s.Shown[place].Index) }
		s.Focus = c.edges(s, func(from, to int) (int, int, bool) {
			if inside(from) {
				return s.Selected, to, !inside(to)
			}
			return from, s.Selected, inside(to)
		})
	}
	return s
}

func (c *Chart) show(s *Scene, at Index, above int, open map[Index]bool, boxes bool, only excerpt) {
	n, place := &c.nodes[at], len(s.Shown)
	s.Shown = append(s.Shown, Shown{Node: n, Index: at, Above: above, Open: open[at] && n.Children > 0})
	for inner := at; inner < n.end; inner++ {
		s.places[inner] = int32(place)
	}
	var children []Index
	switch {
	case open[at] && (only == nil || n.Level == File || only[at] == 0):
		children = c.Children(at)
	case only != nil && (open[at] || n.Level == File):
		children = c.excerpted(at, only)
	case boxes && n.Level == File:
		children = c.mostUsed(c.Children(at))
	}
	for _, child := range children {
		c.show(s, child, place, open, boxes, only)
	}
}

// mostUsed keeps a preview of some symbols, in their order. Functions and types come before values.
func (c *Chart) mostUsed(symbols []Index) []Index {
	if len(symbols) <= preview+1 { // one more takes no more room than saying so
		return symbols
	}
	slices.SortStableFunc(symbols, func(a, b Index) int {
		x, y := &c.nodes[a], &c.nodes[b]
		return cmp.Or(domain.FalseFirst(x.inGraph().Kind.IsValue(), y.inGraph().Kind.IsValue()), cmp.Compare(y.Dependents, x.Dependents))
	})
	return slices.Sorted(slices.Values(symbols[:preview]))
}

// edges sums the uses by the ends that join gives them, the strongest first. No edge leads to what holds it.
func (c *Chart) edges(s *Scene, join func(from, to int) (int, int, bool)) []Edge {
	var edges []Edge
	known := map[uint64]int{}
	for _, t := range c.uses {
		from, to := int(s.places[t.from]), int(s.places[t.to])
		if from == to {
			continue
		}
		from, to, wanted := join(from, to)
		if !wanted || c.Holds(s.Shown[from].Index, s.Shown[to].Index) || c.Holds(s.Shown[to].Index, s.Shown[from].Index) {
			continue
		}
		pair := uint64(from)<<32 | uint64(to)
		at, seen := known[pair]
		if !seen {
			at, edges = len(edges), append(edges, Edge{From: from, To: to})
			known[pair] = at
		}
		edges[at].Counts[t.relation] += t.count
	}
	slices.SortFunc(edges, func(a, b Edge) int { return cmp.Or(int(b.strength()-a.strength()), a.From-b.From, a.To-b.To) })
	return edges
}

// firstView opens the folders that matter most, for as long as the picture stays legible.
func (c *Chart) firstView() map[Index]bool {
	open, closed := map[Index]bool{0: true}, c.Children(0)
	for shown := len(closed); shown < enoughNodes; {
		best := Index(-1)
		for _, at := range closed {
			n := &c.nodes[at]
			if n.Level != Folder || open[at] || shown+int(n.Children) > mostNodes || shown >= fewNodes && (n.Test || n.Lines < c.nodes[0].Lines/minor) {
				continue
			}
			if best < 0 || c.weight(at) > c.weight(best) {
				best = at
			}
		}
		if best < 0 {
			break
		}
		open[best], closed, shown = true, append(closed, c.Children(best)...), shown+int(c.nodes[best].Children)
	}
	return open
}

// weight says how much a folder matters for the room that it takes. A newcomer wants breadth before depth.
func (c *Chart) weight(folder Index) float64 {
	n := &c.nodes[folder]
	weight := float64(n.Lines) * math.Sqrt(float64(n.Dependents+1)) / float64(n.Children+10)
	for at := n.Parent; at > 0; at = c.nodes[at].Parent {
		weight /= 4
	}
	if n.Test {
		return weight / 1000
	}
	return weight
}

// Tally counts, for each place in Shown, the nodes that are it or lie in it.
func (s *Scene) Tally(nodes []Index) []int {
	counts := make([]int, len(s.Shown))
	for _, at := range nodes {
		counts[s.places[at]]++
	}
	for place := len(s.Shown) - 1; place > 0; place-- {
		counts[s.Shown[place].Above] += counts[place]
	}
	return counts
}
