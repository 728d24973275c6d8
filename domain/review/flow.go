package review

import (
	"cmp"
	"path"
	"slices"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
)

// A vertex is a node of the graph or, above their numbers, a junction.
type vertex = codegraph.ID

const nowhere vertex = codegraph.None

// doubt says how sure it is that one thing runs another.
type doubt uint8

const (
	certain doubt = iota
	possibly
	faintly // enough to select a test, and too little to call code affected
	doubts
)

func doubtIf(possible bool) doubt {
	if possible {
		return possibly
	}
	return certain
}

// An arc says that running one vertex may run another. For a type or a value, to run is to be put to use.
type arc struct {
	from vertex
	// guard is what must be run too, or nowhere: a call of x.save() runs the save of Cart only for a test that makes a Cart.
	guard vertex
	line  int32
	doubt doubt
	// implied is set where from does not name what it runs, as a class does not name its constructor.
	implied bool
}

func implied(from vertex, d doubt) arc {
	return arc{from: from, guard: nowhere, doubt: d, implied: true}
}

// A junction joins many arcs that many vertices share, which keeps their number linear.
type junction struct {
	find func() []arc
	// name is set where it stands for a symbol of the earlier state, and shown where it stands for a part of a node.
	name  string
	shown vertex
}

type junctionKey struct {
	purpose, name, family, folder string
	number                        int32
}

// flow is the ways in which running one thing runs another, in one state of a repository.
// It finds the arcs into a vertex when it is first asked for them, so a review pays only for what lies behind its change.
type flow struct {
	graph     *codegraph.Graph
	relatives *codegraph.Relatives
	arcs      [][]arc // by vertex; nil until found
	junctions []junction
	numbers   map[junctionKey]vertex
	// loose has the vertices that something unseen may run.
	loose map[vertex]bool
	// changed has the declarations that the review starts from.
	changed map[vertex]bool
	state   *side
	// exactMethods is how many more methods are worth the resolver's word on what they override,
	// and exactFills how many more functions on where they are put.
	exactMethods, exactFills int
	librarySubtypes          map[vertex]bool
	namers                   map[string][]arc
	requests                 *requests
	// looked counts the arcs and the uses that have been looked at.
	looked int
}

// resolverWork, divided by the size of the graph, is the number of methods that the resolver is asked about.
const resolverWork = 1 << 24

func newFlow(s *side) *flow {
	return &flow{
		state: s, changed: map[vertex]bool{}, graph: s.Graph, relatives: s.Graph.Relatives(s.Resolver), arcs: make([][]arc, s.Graph.Len()),
		exactMethods: resolverWork / (s.Graph.Len() + 1), exactFills: resolverWork / (s.Graph.Len() + 1),
		numbers: map[junctionKey]vertex{}, loose: map[vertex]bool{}, librarySubtypes: map[vertex]bool{},
	}
}

func (x *flow) isNode(v vertex) bool { return int(v) < x.graph.Len() }

func (x *flow) junctionAt(v vertex) *junction { return &x.junctions[int(v)-x.graph.Len()] }

// junction returns the one of a key, whose arcs find gives when they are needed.
func (x *flow) junction(key junctionKey, find func() []arc) vertex {
	v, known := x.numbers[key]
	if !known {
		v = vertex(len(x.arcs))
		x.numbers[key], x.arcs, x.junctions = v, append(x.arcs, nil), append(x.junctions, junction{find: find, shown: nowhere})
	}
	return v
}

// into returns the arcs that lead to a vertex.
func (x *flow) into(v vertex) []arc {
	if x.arcs[v] == nil {
		var arcs []arc
		if x.isNode(v) {
			arcs = x.intoNode(v)
		} else {
			arcs = x.junctionAt(v).find()
		}
		if x.looked += len(arcs); arcs == nil {
			arcs = []arc{}
		}
		x.arcs[v] = arcs
	}
	return x.arcs[v]
}

func (x *flow) intoNode(id vertex) []arc {
	switch f, n := x.graph.At(id); {
	case n.Kind == domain.KindKey:
		return x.intoKey(id)
	case id == f.First:
		return x.intoFile(f)
	case n.Flags.Has(fragment.Namespace):
		return nil
	default:
		arcs, seen := x.named(id)
		if !x.changed[id] && !x.isErased(id) { // a type that names a class or a value depends on its shape, and runs none of it
			arcs = slices.DeleteFunc(arcs, func(a arc) bool { return x.isErased(a.from) })
		}
		return x.withUnseen(id, x.withDispatch(id, arcs, &seen), seen)
	}
}

// usesFound says what uses of a declaration have been found.
type usesFound struct {
	// bound and unbound are uses by the product, and inTests those of either kind by tests.
	bound, unbound, inTests bool
	// handler is set when a framework is known to run it.
	handler bool
}

func (s usesFound) inProduct() bool { return s.bound || s.unbound }
func (s usesFound) anywhere() bool  { return s.inProduct() || s.inTests }

// arcOf returns the arc of a use. Code at the top level that does not surely call what it names only hands it over.
func (x *flow) arcOf(use codegraph.Use) (a arc, ok bool) {
	x.looked++
	e := x.graph.Edge(use)
	a = arc{from: x.whole(use.From), guard: nowhere, line: e.Line}
	if e.Flags.Has(fragment.Possible) {
		a.doubt = possibly
	}
	switch f := x.graph.FileOf(a.from); {
	case a.from != f.First, f.Conventions.Template, e.Flags.Has(fragment.Framework):
	case f.Conventions.Loading.InertTop:
		return a, false
	case !f.Test && e.Kind != fragment.Import && (e.Kind != fragment.Call || a.doubt > certain):
		a.from = x.handedOver(f)
	}
	return a, true
}

// arcsOf returns the arcs of those of some uses that are wanted and are no imports.
func (x *flow) arcsOf(arcs []arc, uses []codegraph.Use, wanted func(*codegraph.File, *fragment.Edge) bool) []arc {
	for _, use := range uses {
		if e := x.graph.Edge(use); e.Kind != fragment.Import && wanted(x.graph.FileOf(use.From), e) {
			if a, ok := x.arcOf(use); ok {
				arcs = append(arcs, a)
			}
		}
	}
	return arcs
}

// named returns the arcs of the uses that are bound to a declaration.
// To register a handler is not to run it: those who ask for its key do that.
func (x *flow) named(id vertex) (arcs []arc, seen usesFound) {
	var registered map[string]bool
	for _, twin := range x.relatives.Twins(id) {
		uses := x.graph.Uses(twin)
		for _, use := range uses {
			if seen.handler = seen.handler || x.graph.Edge(use).Flags.Has(fragment.Framework); seen.handler {
				registered = x.registeredIn(id)
				break
			}
		}
		arcs = x.arcsOf(arcs, uses, func(user *codegraph.File, e *fragment.Edge) bool {
			return e.Kind != fragment.Refers || !registered[user.Path]
		})
	}
	f, n := x.graph.At(id)
	for i := range arcs {
		if a := &arcs[i]; x.isNode(a.from) && a.from != id {
			in, user := x.graph.At(a.from)
			a.implied = n.Kind.IsType() && in.Owner(user) == f.Name(n)
			seen.bound, seen.inTests = seen.bound || !in.Test && !a.implied, seen.inTests || in.Test && !a.implied
		}
	}
	return arcs, seen
}

// isErased reports whether a vertex is a type that is gone before the code runs, or a part of one.
func (x *flow) isErased(v vertex) bool {
	if !x.isNode(v) || !x.graph.FileOf(v).Conventions.Loading.ErasedTypes {
		return false
	}
	for ; v != nowhere; v = x.owner(v) {
		if kind := x.graph.Node(v).Kind; kind == domain.KindInterface || kind == domain.KindAlias {
			return true
		}
	}
	return false
}

// withDispatch adds the uses that may mean a declaration: of what it overrides, and of its name on an unknown receiver.
func (x *flow) withDispatch(id vertex, arcs []arc, seen *usesFound) []arc {
	f, n := x.graph.At(id)
	owner := x.owner(id)
	if f.Conventions.Dead == nil || f.Conventions.Dead.MissesUses { // too little is known of how its values are made
		owner = nowhere
	}
	d := possibly
	if f.Test { // a stand-in or a helper, which the test that has it names in a surer way
		d = faintly
	}
	add := func(uses, guard vertex) (inProduct bool) {
		callers := x.into(uses)
		if len(callers) == 0 {
			return false
		}
		arcs = append(arcs, arc{from: uses, guard: guard, doubt: d, implied: true})
		inProduct = !x.inTest(callers[0].from)
		seen.inTests = seen.inTests || !inProduct
		return inProduct
	}
	for _, uses := range x.overridden(id) {
		seen.bound = add(uses, owner) || seen.bound
	}
	calls, passers := x.filled(id)
	for _, uses := range calls {
		seen.bound = add(uses, passers) || seen.bound
	}
	if len(x.graph.UnboundUses(f.Name(n))) == 0 {
		return arcs
	}
	if n.Flags.Has(fragment.AsBareName) {
		seen.unbound = add(x.unbound(id, false), owner)
	}
	if n.Flags.Has(fragment.AsMember) {
		guard := owner
		if n.NameStart == 0 && f.Conventions.Names.ModuleValues {
			guard = x.moduleAsValue(f)
		}
		if guard == owner || len(x.into(guard)) > 0 {
			seen.unbound = add(x.unbound(id, true), guard) || seen.unbound
		}
	}
	return arcs
}

func (x *flow) inTest(v vertex) bool { return x.isNode(v) && x.graph.FileOf(v).Test }

// productFirst puts an arc from outside the tests, if there is one, at the start.
func (x *flow) productFirst(arcs []arc) []arc {
	for i := range arcs {
		if !x.inTest(arcs[i].from) {
			arcs[0], arcs[i] = arcs[i], arcs[0]
			break
		}
	}
	return arcs
}

// unbound is the junction of the uses of a declaration's name, on a receiver or bare, that are bound to nothing and could mean it.
func (x *flow) unbound(id vertex, member bool) vertex {
	f, n := x.graph.At(id)
	key := junctionKey{purpose: map[bool]string{false: "bare", true: "member"}[member], name: f.Name(n), family: f.Family}
	if n.Flags.Has(fragment.FolderOnly) {
		key.folder = path.Dir(f.Path)
	}
	if f.Conventions.Names.Labelled {
		key.number = id
	}
	return x.junction(key, func() []arc {
		return x.productFirst(slices.DeleteFunc(x.arcsOf(nil, x.graph.UnboundUses(key.name), func(user *codegraph.File, e *fragment.Edge) bool {
			return e.Flags.Has(fragment.Member) == member && x.graph.MayMean(user, e, id)
		}), func(a arc) bool { return x.isErased(a.from) }))
	})
}

// moduleAsValue is run by the code that hands on a file's module whole, which may then be an unknown receiver.
func (x *flow) moduleAsValue(f *codegraph.File) vertex {
	return x.junction(junctionKey{purpose: "module", number: f.First}, func() (arcs []arc) {
		for _, use := range x.graph.Uses(f.First) {
			if x.graph.Edge(use).Flags.Has(fragment.AsValue) {
				arcs = append(arcs, implied(x.whole(use.From), possibly))
			}
		}
		return arcs
	})
}

func mayOverride(n *fragment.Node) bool {
	return n.NameStart > 0 && !n.Kind.IsType() && n.Kind != domain.KindConstructor && n.Flags.Has(fragment.AsMember) && !n.Flags.Has(fragment.Private)
}

// filled returns junctions of the calls of the fields that a function is put in, and one of the code that takes it as a value.
// That code leads to the function anyway, so only the functions that are met first are worth the resolver's word.
func (x *flow) filled(id vertex) (junctions []vertex, passers vertex) {
	if x.exactFills <= 0 || mayOverride(x.graph.Node(id)) || !x.graph.IsPassed(id) {
		return nil, nowhere
	}
	x.exactFills--
	of := func(kind fragment.Kind) func(*codegraph.File, *fragment.Edge) bool {
		return func(_ *codegraph.File, e *fragment.Edge) bool { return e.Kind == kind }
	}
	if junctions = x.through("filled", id, of(fragment.Call)); junctions == nil {
		return nil, nowhere
	}
	return junctions, x.junction(junctionKey{purpose: "passers", number: id}, func() []arc { return x.arcsOf(nil, x.graph.Uses(id), of(fragment.Refers)) })
}

// overridden returns junctions of the uses of what a member overrides or implements. The resolver says what
// that is for the members that are met first, which are the nearest. For the rest it is any namesake that could be.
func (x *flow) overridden(id vertex) []vertex {
	f, n := x.graph.At(id)
	if !mayOverride(n) {
		return nil
	}
	dispatches := func(user *codegraph.File, e *fragment.Edge) bool {
		return !e.Flags.Has(fragment.Super) || user.Conventions.Names.Mixins
	}
	if x.exactMethods--; x.exactMethods >= 0 {
		return x.through("overridden", id, dispatches)
	}
	key, implicit := junctionKey{purpose: "namesakes", name: f.Name(n), family: f.Family}, f.Conventions.Calls.ImplicitInterfaces
	if implicit {
		key.number = int32(n.Params)
	}
	return []vertex{x.junction(key, func() (arcs []arc) {
		for namesake := range x.graph.Named(key.name) {
			if in, m := x.graph.At(namesake); in.Family == key.family && m.NameStart > 0 &&
				(!implicit || m.Params == n.Params && in.Nodes[m.Parent].Kind == domain.KindInterface) {
				arcs = x.arcsOf(arcs, x.graph.Uses(namesake), dispatches)
			}
		}
		return x.productFirst(arcs)
	})}
}

// earlier returns a vertex that is run by what ran one of another flow, as far as that is still there.
// The lines of its arcs are dropped where they may have moved.
func (x *flow) earlier(then *flow, old vertex, moved func(path string) bool) vertex {
	present := func(v vertex) vertex {
		if v == nowhere || !then.isNode(v) {
			return nowhere
		} else if v = x.graph.Find(then.graph.Symbol(v)); v != nowhere {
			return x.whole(v)
		}
		return nowhere
	}
	v := x.junction(junctionKey{purpose: "earlier", number: old}, func() (arcs []arc) {
		for _, a := range then.into(old) {
			from := present(a.from)
			if from == nowhere {
				from = x.earlier(then, a.from, moved)
			} else if moved(x.graph.FileOf(from).Path) {
				a.line = 0
			}
			a.from, a.guard = from, present(a.guard)
			arcs = append(arcs, a)
		}
		return arcs
	})
	if j := x.junctionAt(v); then.isNode(old) {
		j.name = cmp.Or(j.name, then.name(old))
	} else {
		j.shown = present(then.junctionAt(old).shown)
	}
	return v
}

// through returns a junction for each member that a function may run in the place of, with the wanted uses of that.
func (x *flow) through(purpose string, id vertex, wanted func(*codegraph.File, *fragment.Edge) bool) (junctions []vertex) {
	for _, above := range x.relatives.Overridden(id) {
		if slot := x.graph.Find(above); slot != codegraph.None && x.graph.Node(slot).Flags.Has(fragment.Hidden) {
			continue // a parameter: those who pass the function are affected, and not all the callers of what takes it
		}
		junctions = append(junctions, x.junction(junctionKey{purpose: purpose, name: string(above)}, func() []arc {
			return x.productFirst(x.arcsOf(nil, x.graph.UsesOf(above), wanted))
		}))
	}
	return junctions
}
