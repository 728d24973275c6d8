package chart

import (
	"slices"

	"jarvis/domain"
)

// An excerpt opens folders while it has no more than excerptBoxes files and folders, and lists excerptRows symbols of a file.
const excerptBoxes, excerptRows = 24, 4

// excerpt has the nodes that a scene is about and all that holds them, each with its rank. The lower matters more, and 0 is none.
type excerpt map[Index]int

// excerpt ranks some nodes, and opens the folders around the first of them and around the selection.
func (c *Chart) excerpt(nodes []Index, selected domain.SymbolID) (only excerpt, open map[Index]bool) {
	only, open = excerpt{0: 1}, map[Index]bool{0: true}
	parts := map[Index]int{} // how many of its children each node has in the excerpt
	add := func(node Index) {
		for at := node; only[at] == 0; at = c.nodes[at].Parent {
			only[at] = len(only) + 1
			parts[c.nodes[at].Parent]++
		}
	}
	for _, at := range nodes {
		add(at)
	}
	boxes := parts[0]
	var reveal func(at Index, always bool) bool
	reveal = func(at Index, always bool) bool {
		folder := c.nodes[at].Parent
		if !open[folder] && reveal(folder, always) && (always || boxes+parts[folder] <= excerptBoxes) {
			open[folder], boxes = true, boxes+parts[folder]
		}
		return open[folder]
	}
	for _, at := range nodes {
		reveal(c.fileOf(at), false)
	}
	if at, found := c.Find(selected); found && c.nodes[at].Level != Folder {
		add(at)
		only[at] = -1
		reveal(c.fileOf(at), true)
	}
	return only, open
}

// excerpted returns the children that an excerpt shows of a node.
func (c *Chart) excerpted(of Index, only excerpt) []Index {
	children := slices.DeleteFunc(c.Children(of), func(at Index) bool { return only[at] == 0 && (of != 0 || c.nodes[at].Level != Folder) })
	if c.nodes[of].Level == File && len(children) > excerptRows {
		slices.SortFunc(children, func(a, b Index) int { return only[a] - only[b] })
		return slices.Sorted(slices.Values(children[:excerptRows]))
	}
	return children
}
