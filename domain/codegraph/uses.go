package codegraph

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"path"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/domain/resolve"
)

// nameIndex chains the declarations whose names share a slot. Its numbers are ids plus 1.
type nameIndex struct {
	seed  maphash.Seed
	first []ID
	links []nameLink
}

// nameLink has the name's hash, which is wide enough to stand for it. To read the name itself would cost three misses of the cache.
type nameLink struct {
	next ID
	hash [2]uint32
}

func (x *nameIndex) chain(name string) (first *ID, hash [2]uint32) {
	whole := maphash.String(x.seed, name)
	return &x.first[whole&uint64(len(x.first)-1)], [...]uint32{uint32(whole >> 32), uint32(whole)}
}

func (g *Graph) indexNames() *nameIndex {
	x := &nameIndex{seed: maphash.MakeSeed(), first: make([]ID, 1<<bits.Len(uint(g.Len()))), links: make([]nameLink, g.Len())}
	for _, f := range slices.Backward(g.Sources) {
		for i := len(f.Nodes) - 1; i > 0; i-- {
			if n := &f.Nodes[i]; !n.Flags.Has(fragment.Hidden|fragment.Repeat) && n.Kind != domain.KindKey {
				id := f.First + ID(i)
				first, hash := x.chain(f.Name(n))
				x.links[id], *first = nameLink{*first, hash}, id+1
			}
		}
	}
	return x
}

// Named yields the visible declarations of a name, in order.
func (g *Graph) Named(name string) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		x := g.byName()
		first, hash := x.chain(name)
		for id := *first - 1; id != None; id = x.links[id].next - 1 {
			if x.links[id].hash == hash && !yield(id) {
				return
			}
		}
	}
}

// FirstNamed returns the first that Named yields, or None. It can stand for the name.
func (g *Graph) FirstNamed(name string) ID {
	for id := range g.Named(name) {
		return id
	}
	return None
}

// Use is an edge, as its target sees it.
type Use struct {
	From ID
	edge int32 // among those of its node
}

// Edge returns the edge of a use.
func (g *Graph) Edge(u Use) *fragment.Edge {
	f, n := g.At(u.From)
	return &f.Edges[n.FirstEdge+u.edge]
}

// useIndex is the graph reversed.
type useIndex struct {
	start     []int32 // for each node and one more, where its uses start in all
	all       []Use
	unbound   map[string][]Use
	libraries map[domain.Key][]Use
	// libraryNames are the names of the libraries' members that are used.
	libraryNames map[string]bool
}

func (g *Graph) indexUses() *useIndex {
	x := &useIndex{start: make([]int32, g.Len()+2), unbound: map[string][]Use{}, libraries: map[domain.Key][]Use{}, libraryNames: map[string]bool{}}
	for _, f := range g.Sources {
		for i := range f.Edges {
			if to := f.Target(&f.Edges[i]); to != None && f.Edges[i].Kind.IsUse() {
				x.start[to+2]++
			}
		}
	}
	for i := 2; i < len(x.start); i++ {
		x.start[i] += x.start[i-1]
	}
	x.all = make([]Use, x.start[len(x.start)-1])
	for _, f := range g.Sources {
		for node := range int32(len(f.Nodes)) {
			edges := f.EdgesOf(node)
			for i := range edges {
				switch e, use := &edges[i], (Use{f.First + node, int32(i)}); {
				case !e.Kind.IsUse():
				case e.Flags.Has(fragment.Unbound):
					x.unbound[f.NameOf(e)] = append(x.unbound[f.NameOf(e)], use)
				case e.Flags.Has(fragment.Library):
					key := f.Names[e.To].Library
					x.libraries[key], x.libraryNames[f.NameOf(e)] = append(x.libraries[key], use), true
				case f.Target(e) != None:
					next := &x.start[f.Target(e)+1]
					x.all[*next] = use
					*next++
				}
			}
		}
	}
	return x
}

// Uses returns the uses that are bound to a node, in order.
func (g *Graph) Uses(id ID) []Use {
	x := g.uses()
	return x.all[x.start[id]:x.start[id+1]:x.start[id+1]]
}

// UsesOf is Uses for a symbol, which may be a library's member.
func (g *Graph) UsesOf(symbol domain.SymbolID) []Use {
	if id := g.Find(symbol); id != None {
		return g.Uses(id)
	}
	return slices.Clip(g.uses().libraries[domain.TargetKey(symbol)])
}

// UsesLibraryMember reports whether some code uses a library's member of a name.
func (g *Graph) UsesLibraryMember(name string) bool { return g.uses().libraryNames[name] }

// UnboundUses returns the uses of a name that are bound to nothing, in order.
func (g *Graph) UnboundUses(name string) []Use { return slices.Clip(g.uses().unbound[name]) }

// MayMean reports whether an unbound edge of a file could mean a node of its name.
func (g *Graph) MayMean(user *File, e *fragment.Edge, id ID) bool {
	home := g.FileOf(id)
	if id == home.First {
		return user.Family == home.Family && e.Kind == fragment.Import && home.Package == ""
	}
	if !g.InReach(user, e.Flags.Has(fragment.Member), id) {
		return false
	}
	labels := user.Names[e.To].Labels
	return labels == 0 || resolve.MayTake(&facts.Decl{Kind: g.Node(id).Kind, Params: home.Detail(id - home.First).Params}, labels)
}

// InReach reports whether a name in a file, on an unknown receiver or bare, could mean a declaration.
func (g *Graph) InReach(user *File, member bool, id ID) bool {
	home, n := g.At(id)
	form := fragment.AsBareName
	if member {
		form = fragment.AsMember
	}
	return user.Family == home.Family && n.Flags.Has(form) && (!n.Flags.Has(fragment.FolderOnly) || folderOf(user) == folderOf(home))
}

func folderOf(f *File) string {
	dir, _ := path.Split(f.Path)
	return dir
}
