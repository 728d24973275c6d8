package reach

import (
	"path"
	"slices"

	"jarvis/domain/fragment"
)

// mark records how a unit was reached: from which other unit, and why.
type mark struct {
	by      id
	reason  int32 // among the reasons; 0 is a plain use
	opened  bool  // all that it offers has been reached
	handed  bool  // the public API may give it to its callers
	doubted bool  // a mention has put it in doubt, so that more of them add nothing
	gating  bool  // some offer waits for it
}

// The ways of being reached that say nothing by themselves.
const (
	holdsIt    = "holds it"
	byItsName  = "possibly, by its name"
	inItsPlace = "may run in its place"
)

// offer is a way to a unit that is put off, until a later wave or until another unit is reached.
type offer struct {
	to, by id
	reason string
	doubt  bool
}

// marking is the state of the waves.
type marking struct {
	wave       Verdict
	verdicts   []Verdict // apart from the marks, since every edge reads one and they fit in the processor's cache
	marks      []mark
	reasons    []string
	numbers    map[string]int32 // of the reasons
	queue      []id
	pending    []offer          // doubts, until their wave
	mentioning []id             // the units whose mentions wait for that wave
	forTests   []offer          // to test code, which is no part of a program
	waiting    map[id][]offer   // until that unit is reached
	asked      map[nameUse][]id // the declarations that a use has not led to yet
	undoubted  map[id][]id      // by the first declaration of their name, the dead units that no mention has put in doubt yet
	followed   map[mentionKind]bool
	functions  map[string][]id      // by family, sorted by name, when first needed
	patterns   map[string][]*source // what filesMatching has found
	picked     map[choice]bool      // the computed names that have been followed
	picksAny   map[string]bool      // the families in which a computed name may pick any function
	loaders    []*source            // the files that may load any other
	linked     map[string]bool      // the packages that are loaded
	exposed    map[string]uint8     // by family, the exposers that are in use
	publishing bool                 // what is being opened has callers who can use what it gives them
	testing    bool                 // the tests have been entered
}

// nameUse is a use that reaches declarations by their name.
type nameUse struct {
	family, name string
	member       bool
	// bound is set when the use has a target, and could go to a namesake only through a value of another type.
	bound bool
	// library is set when that target is a library's, which a subtype of ours may override.
	library bool
	// folder is set for the declarations that only their own folder can name.
	folder string
}

func (a *analysis) flood() {
	a.marking = marking{
		verdicts: make([]Verdict, len(a.links)), marks: make([]mark, len(a.links)),
		reasons: []string{""}, numbers: map[string]int32{}, waiting: map[id][]offer{}, undoubted: map[id][]id{},
		asked: map[nameUse][]id{}, patterns: map[string][]*source{}, picked: map[choice]bool{}, functions: map[string][]id{}, followed: map[mentionKind]bool{}, linked: map[string]bool{}, exposed: map[string]uint8{},
	}
	for i := range a.marks {
		a.marks[i].by = none
	}
	a.findUnknowns()
	a.run(Live, a.enterPrograms)
	a.run(Doubtful, a.enterDoubts)
	a.run(TestOnly, a.enterTests)
	a.run(Doubtful, a.enterTestDoubts)
}

func (a *analysis) run(wave Verdict, enter func()) {
	a.wave = wave
	pending := a.pending
	a.pending = nil
	for _, o := range pending {
		a.take(o)
	}
	if wave == Doubtful {
		a.followWaiting()
	}
	enter()
	for i := 0; i < len(a.queue); i++ { //nolint:intrange // the body adds to it
		a.visit(a.queue[i])
	}
	a.queue = a.queue[:0]
}

func (a *analysis) isDead(n id) bool { return a.verdicts[n] == Dead }

func (a *analysis) reach(n, by id, reason string) {
	if a.isDead(n) {
		a.mark(n, by, reason)
	}
}

func (a *analysis) mark(n, by id, reason string) {
	m := &a.marks[n]
	a.verdicts[n], m.by, a.queue = a.wave, by, append(a.queue, n)
	if reason == "" {
		return
	}
	if m.reason = a.numbers[reason]; m.reason == 0 {
		m.reason, a.reasons = int32(len(a.reasons)), append(a.reasons, reason)
		a.numbers[reason] = m.reason
	}
}

// when takes an offer as soon as its gate, which may be none, is reached.
func (a *analysis) when(gate id, o offer) {
	if gate != none && a.isDead(gate) {
		a.waiting[gate], a.marks[gate].gating = append(a.waiting[gate], o), true
	} else {
		a.take(o)
	}
}

func (a *analysis) take(o offer) {
	switch {
	case !a.testing && a.isTest(o.to):
		a.forTests = append(a.forTests, o)
	case !o.doubt:
		a.reach(o.to, o.by, o.reason)
	case !a.isDead(o.to) && !a.isModule(o.to):
	case a.wave != Doubtful:
		a.pending = append(a.pending, o)
	default:
		// Whatever holds it unseen can use all that it offers.
		a.open(o.to, o.by, o.reason)
	}
}

func (a *analysis) doubt(to, by id, reason string) {
	a.take(offer{to: to, by: by, reason: reason, doubt: true})
}

func (a *analysis) visit(at id) {
	s, n := a.at(at)
	if at != s.First {
		a.reach(a.owner(at), at, holdsIt)
		a.reach(s.First, at, holdsIt)
	} else {
		a.loadFile(s)
	}
	if n.Flags.Has(fragment.Main) && s.loading().WholePackages {
		a.linkPackage(s.dir, s.Package, at) // which nothing imports
	}
	for e := range a.edges(at) {
		a.followEdge(s, at, e)
	}
	if twin := a.twins[at]; twin != 0 {
		a.reach(twin-1, at, "")
	}
	for e := range a.edges(at) {
		a.followName(s, at, e)
	}
	if a.isMember(at) {
		a.dispatch(at)
	}
	for m := range a.members(at) {
		a.hold(at, m)
	}
	if a.marks[at].gating {
		for _, o := range a.waiting[at] {
			a.take(o)
		}
	}
	a.followMentions(at)
}

// loadFile follows what happens when a file is loaded: its package's file runs first, and its libraries may call by reflection.
func (a *analysis) loadFile(s *source) {
	if name := s.loading().PackageFile; name != "" {
		if parent := a.graph.File(path.Join(path.Dir(s.module), name)); parent != nil && parent.First != none {
			a.reach(parent.First, s.First, "its package")
		}
	}
	fresh := s.Exposes &^ a.exposed[s.Family]
	if fresh == 0 {
		return
	}
	a.exposed[s.Family] |= fresh
	reason := "reflection at " + s.place(s.ExposesAt) + " may reach it"
	for _, other := range a.sources {
		for at, n := range other.units() {
			if n.Exposed&fresh != 0 && other.Family == s.Family && a.isDead(at) {
				a.when(a.gate(at), offer{to: at, by: s.First, reason: reason, doubt: true})
			}
		}
	}
}

// linkPackage loads all the files of a package in a folder, but its tests.
func (a *analysis) linkPackage(dir, name string, by id) {
	if a.linked[name] {
		return
	}
	a.linked[name] = true
	for _, f := range a.graph.Package(dir) {
		if f.Package == name && !f.Test {
			a.reach(f.First, by, "")
		}
	}
}

// followEdge reaches what an edge is bound to.
func (a *analysis) followEdge(s *source, from id, e *fragment.Edge) {
	to := s.Target(e)
	switch {
	case e.Kind == fragment.Import && e.Flags.Has(fragment.Package) && s.loading().WholePackages:
		a.linkPackage(s.NameOf(e), s.NameOf(e), from)
	case to == none || !e.Kind.IsUse():
	case e.Kind == fragment.Import:
		a.followImport(s, from, e, a.unitOf[to])
	default:
		unit := a.unitOf[to]
		if a.reach(unit, from, ""); e.Flags.Has(fragment.AsValue) && a.isModule(unit) {
			a.doubt(unit, from, "its module is used as a value at "+s.place(e.Line))
			a.doubtPackage(s, a.sourceOf(unit), from, e.Line)
		}
	}
}

// followImport loads a module. It is no use of what it names, or a list of re-exports would keep everything.
func (a *analysis) followImport(s *source, from id, e *fragment.Edge, to id) {
	module := a.sourceOf(to)
	if to == module.First || !s.rules.Linked {
		a.reach(module.First, from, "")
	}
	switch {
	case e.Flags.Has(fragment.Unused) && to != module.First && a.isDead(to):
		a.doubt(to, from, "imported at "+s.place(e.Line)+", with no use in sight")
	case e.Flags.Has(fragment.AsValue):
		a.reach(a.unitOf[module.First+module.Default], from, "")
		if !e.Flags.Has(fragment.Member) || module.Default == 0 {
			a.doubt(to, from, "its module is loaded as a value at "+s.place(e.Line))
		}
	}
}

// followName reaches the declarations that a use may mean besides what it is bound to.
func (a *analysis) followName(s *source, from id, e *fragment.Edge) {
	member, implicit := e.Flags.Has(fragment.Member), s.Conventions.Calls.ImplicitInterfaces
	switch to := s.Target(e); {
	case !e.Kind.IsUse() || e.Kind == fragment.Import:
	case e.Flags.Has(fragment.Unbound), e.Flags.Has(fragment.Compiled) && member:
		a.byWrittenName(s, from, e, nameUse{member: member})
	case !member:
	case e.Flags.Has(fragment.Library):
		if s.rules.Dynamic || implicit {
			a.byWrittenName(s, from, e, nameUse{member: true, bound: true, library: true})
		}
	case to == none:
	case implicit && a.unitOf[to] != to: // a member of an unnamed or local interface, which any type may provide
		a.byName(s, from, e, nameUse{name: a.graph.Name(to), member: true})
	case s.rules.Dynamic:
		a.byName(s, from, e, nameUse{name: a.graph.Name(to), member: true, bound: true})
	}
}

// hold marks a member as far as that follows from its type, module or file being reached.
func (a *analysis) hold(holder, member id) {
	if !a.isDead(member) || !a.testing && a.isTest(member) && !a.isTest(holder) {
		return
	}
	if reason := a.implicit(member); reason != "" {
		a.reach(member, holder, reason)
	} else if reason := a.doubtReason(member); reason != "" {
		a.doubt(member, holder, reason)
	}
}

// byWrittenName is byName for an edge that leads to a name. A file uses most of its names many times, and once tells all.
func (a *analysis) byWrittenName(user *source, from id, e *fragment.Edge, use nameUse) {
	way := uint8(1)
	if use.library {
		way = 4
	} else if use.member {
		way = 2
	}
	if user.settled == nil {
		user.settled = make([]uint8, len(user.Names))
	}
	if user.settled[e.To]&way == 0 {
		user.settled[e.To] |= way
		use.name = user.NameOf(e)
		a.byName(user, from, e, use)
	}
}

// byName follows a use to the declarations of its name that it could mean.
func (a *analysis) byName(user *source, from id, e *fragment.Edge, use nameUse) {
	use.family = user.Family
	if _, asked := a.asked[use]; !asked {
		a.asked[use] = nil
		for to := range a.named(use.name) {
			if home, n := a.at(to); home.Family == use.family && a.graph.InReach(home.File, use.member, to) {
				key := use
				if n.Flags.Has(fragment.FolderOnly) {
					key.folder = home.dir
				}
				a.asked[key] = append(a.asked[key], to)
			}
		}
	}
	a.toNamesakes(user, from, e, use)
	use.folder = user.dir
	a.toNamesakes(user, from, e, use)
}

// toNamesakes leads a use to those of its declarations that no such use has led to yet.
func (a *analysis) toNamesakes(user *source, from id, e *fragment.Edge, use nameUse) {
	left := a.asked[use]
	if len(left) == 0 {
		return
	}
	bundled := user.loading().Bundled
	a.asked[use] = slices.DeleteFunc(left, func(to id) bool {
		switch {
		case !a.isDead(to), use.bound && !a.isMember(to):
		case bundled && !a.isMember(to) && !a.isOffered(to) && a.sourceOf(to) != user:
			return false
		case use.bound && (!use.library || a.libraryBases(a.owner(to)) == nil):
			a.when(a.owner(to), offer{to: to, by: from, doubt: true, reason: "a namesake is used at " + user.place(e.Line) + ", perhaps on this type"})
		case !use.member && bundled: // a build tool may add the import
			a.take(offer{to: to, by: from, reason: byItsName})
		default:
			a.when(a.gate(to), offer{to: to, by: from, reason: byItsName})
		}
		return true
	})
}

// gate is what must be reached before a name can lead to a unit.
func (a *analysis) gate(n id) id {
	// A static member may be an extension, whose uses do not name its type.
	if s, node := a.at(n); s.rules.Linked && (!a.isMember(n) || node.Flags.Has(fragment.Static) && s.Conventions.Calls.Overloads && s.rules.MissesUses) {
		return none
	}
	return a.owner(n)
}
