package chart

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
)

const (
	// The first view of the layers opens the folders that have one part in major of the product's lines, up to mostBoxes nodes.
	major     = 4
	mostBoxes = 48
	// mostParts bounds the parts of a folder that are ordered, since the work grows with their square.
	mostParts = 250
)

// Arrow sums the uses that one part of a folder makes of another. Routes count only where no code joins the two,
// and tests only for a folder that is mostly tests and that the product does not use. Neither closes a cycle.
type Arrow struct {
	From, To Index
	Uses     int32
	// Closes is set where stronger arrows lead back from To to From. Without those that close one there is no cycle.
	Closes bool
	// Implied is set where other arrows lead from From to To as well.
	Implied bool
}

// Use is a line on which one node uses another.
type Use struct {
	From, To Index
	Line     int
}

// firstLayers opens the folders that hold much of the code, in folders of their own.
func (c *Chart) firstLayers() map[Index]bool {
	lines := func(in Index) int32 { return c.nodes[in].Lines - c.nodes[in].tested }
	open, queue := map[Index]bool{0: true}, c.Children(0)
	for shown, least := len(queue), lines(0)/major; len(queue) > 0; queue = queue[1:] {
		children := c.Children(queue[0])
		folders := slices.DeleteFunc(slices.Clone(children), func(at Index) bool { return c.nodes[at].Level != Folder })
		alone, worth := shown == 1, len(folders) > 1 && shown+len(children) <= mostBoxes && lines(queue[0]) > least
		if c.nodes[queue[0]].Level == Folder && (alone || worth) {
			open[queue[0]], queue, shown = true, append(queue, folders...), shown+len(children)
		}
	}
	return open
}

func (c *Chart) filesIn(at Index) []Index {
	first, _ := slices.BinarySearch(c.files, at)
	end, _ := slices.BinarySearch(c.files, c.nodes[at].end)
	return c.files[first:end]
}

func (c *Chart) addArrows(s *Scene) {
	for place, shown := range s.Shown {
		if !shown.Open {
			continue
		} else if shown.Children > mostParts {
			s.Crowded = append(s.Crowded, place)
		}
		for _, a := range c.arrows(shown.Index) {
			a.From, a.To = s.places[a.From], s.places[a.To]
			s.Arrows = append(s.Arrows, a)
		}
	}
}

// arrows joins the parts of a folder, the strongest first.
func (c *Chart) arrows(folder Index) []Arrow {
	parts := c.Children(folder)
	if len(parts) > mostParts {
		return nil
	}
	partOf := func(at Index) Index {
		i, _ := slices.BinarySearch(parts, at+1)
		return Index(i - 1)
	}
	byCode, byRoutes, byTests := map[[2]Index]int32{}, map[[2]Index]int32{}, map[[2]Index]int32{}
	first, _ := slices.BinarySearchFunc(c.uses, folder, func(u use, at Index) int { return cmp.Compare(u.from, at) })
	used := make([]bool, len(parts)) // by the product's code
	for _, u := range c.uses[first:] {
		if !c.Holds(folder, u.from) {
			break
		}
		switch ends := [2]Index{partOf(u.from), partOf(u.to)}; {
		case !c.Holds(folder, u.to) || ends[0] == ends[1]:
		case c.nodes[u.from].Test:
			byTests[ends] += u.count
		case u.routed:
			byRoutes[ends] += u.count
		default:
			byCode[ends] += u.count
			used[ends[1]] = true
		}
	}
	maps.DeleteFunc(byRoutes, func(ends [2]Index, _ int32) bool { return byCode[ends] > 0 })
	maps.DeleteFunc(byTests, func(ends [2]Index, _ int32) bool {
		part := &c.nodes[parts[ends[0]]]
		return byCode[ends]+byRoutes[ends] > 0 || used[ends[0]] || 2*part.tested < part.Lines || part.Level == File && !c.nodes[folder].Test
	})
	arrows := slices.Concat(strongestFirst(byCode), strongestFirst(byRoutes), strongestFirst(byTests))
	classify(arrows, len(parts))
	arrows = slices.DeleteFunc(arrows, func(a Arrow) bool { return a.Closes && byCode[[2]Index{a.From, a.To}] == 0 })
	for i := range arrows {
		arrows[i].From, arrows[i].To = parts[arrows[i].From], parts[arrows[i].To]
	}
	return arrows
}

func strongestFirst(sums map[[2]Index]int32) (arrows []Arrow) {
	for ends, uses := range sums {
		arrows = append(arrows, Arrow{From: ends[0], To: ends[1], Uses: uses})
	}
	slices.SortFunc(arrows, func(a, b Arrow) int { return int(cmp.Or(b.Uses-a.Uses, a.From-b.From, a.To-b.To)) })
	return arrows
}

// classify takes the arrows between n numbered parts in order, and sets Closes and Implied.
func classify(arrows []Arrow, n int) {
	below, twoBelow := make([]big.Int, n), make([]big.Int, n) // for each part, the set of those that it leads to, and in two steps or more
	for i, a := range arrows {
		if arrows[i].Closes = below[a.To].Bit(int(a.From)) == 1; arrows[i].Closes {
			continue
		}
		for part := range below {
			if set := &below[part]; set.Bit(int(a.To)) == 0 && (Index(part) == a.From || set.Bit(int(a.From)) == 1) {
				set.SetBit(set.Or(set, &below[a.To]), int(a.To), 1)
			}
		}
	}
	for _, a := range arrows {
		if !a.Closes {
			twoBelow[a.From].Or(&twoBelow[a.From], &below[a.To])
		}
	}
	for i, a := range arrows {
		arrows[i].Implied = !a.Closes && twoBelow[a.From].Bit(int(a.To)) == 1
	}
}

// Closing lists the uses by which a folder or a file closes cycles with those beside it, one for each pair of symbols.
func (c *Chart) Closing(part Index) (uses []Use) {
	if part == 0 {
		return nil
	}
	closing := slices.DeleteFunc(c.arrows(c.nodes[part].Parent), func(a Arrow) bool { return !a.Closes || a.From != part })
	if len(closing) == 0 {
		return nil
	}
	seen := map[[2]Index]bool{}
	add := func(user, used codegraph.ID, line int32) {
		from, to := c.places[user], c.places[used]
		if !seen[[2]Index{from, to}] && !c.nodes[from].Test && slices.ContainsFunc(closing, func(a Arrow) bool { return c.Holds(a.To, to) }) {
			uses, seen[[2]Index{from, to}] = append(uses, Use{from, to, int(line)}), true
		}
	}
	for _, at := range c.filesIn(part) {
		f := c.nodes[at].file
		for from, e := range f.AllEdges() {
			if to := f.Target(e); e.Flags.Has(fragment.Primary) && to != codegraph.None && !c.isRoute(from) && !c.isRoute(to) {
				add(from, to, e.Line)
			}
		}
		for used, e := range c.graph.Dependencies(f) {
			add(f.First, used.First, e.Line)
		}
	}
	return uses
}
