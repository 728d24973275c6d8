package reach

import (
	"path"
	"slices"

	"jarvis/domain"
	"jarvis/domain/xref"
)

// mark is a node's verdict, with the node and the way that led to it.
type mark struct {
	verdict Verdict
	by      id
	reason  string // empty for a plain use
}

// Two ways of being reached that say nothing by themselves.
const (
	holdsIt   = "holds it"
	byItsName = "possibly, by its name"
)

// offer is a way to a node that is taken when its time comes.
type offer struct {
	to, by id
	reason string
	doubt  bool
}

// marking is the state of the waves.
type marking struct {
	wave       Verdict
	marks      []mark
	queue      []id
	pending    []offer        // doubts, until their wave
	forTests   []offer        // to test code, which is no part of a program
	waiting    map[id][]offer // until that node is reached
	said       map[id][]mention
	dispatched map[slot]bool
	asked      map[question][]id // the declarations that a name has not led to yet
	opened     map[id]Verdict
	raised     []bool // a mention has put it in doubt, so that more of them add nothing
	handed     map[id]bool
	linked     map[string]bool // the Go packages that are loaded
	publishing bool            // what is being opened has callers who can use what it gives them
	testing    bool            // the tests have been entered
}

type question struct {
	family string
	nameUse
}

func (a *analysis) flood() {
	a.marking = marking{
		marks: make([]mark, len(a.nodes)), raised: make([]bool, len(a.nodes)), waiting: map[id][]offer{}, said: map[id][]mention{},
		dispatched: map[slot]bool{}, asked: map[question][]id{}, opened: map[id]Verdict{}, handed: map[id]bool{}, linked: map[string]bool{},
	}
	for i := range a.marks {
		a.marks[i].by = none
	}
	for _, s := range a.sources {
		for _, doubt := range s.doubts {
			a.waiting[doubt.by] = append(a.waiting[doubt.by], doubt)
		}
		for _, m := range s.mentions {
			a.said[m.from] = append(a.said[m.from], m)
		}
	}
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
	enter()
	for ; len(a.queue) > 0; a.queue = a.queue[1:] {
		a.visit(a.queue[0])
	}
}

func (a *analysis) reach(n, by id, reason string) {
	if a.marks[n].verdict == Dead {
		a.marks[n] = mark{a.wave, by, reason}
		a.queue = append(a.queue, n)
	}
}

// when takes an offer as soon as its gate, which may be none, is reached.
func (a *analysis) when(gate id, o offer) {
	if gate != none && a.marks[gate].verdict == Dead {
		a.waiting[gate] = append(a.waiting[gate], o)
	} else {
		a.take(o)
	}
}

func (a *analysis) take(o offer) {
	switch {
	case a.nodes[o.to].test && !a.testing:
		a.forTests = append(a.forTests, o)
	case !o.doubt:
		a.reach(o.to, o.by, o.reason)
	case a.wave != Doubtful:
		a.pending = append(a.pending, o)
	case a.marks[o.to].verdict == Dead || a.isModule(o.to):
		// Whatever holds it unseen can use all that it offers.
		a.open(o.to, o.by, o.reason)
	}
}

func (a *analysis) visit(at id) {
	n := &a.nodes[at]
	if n.owner != none {
		a.reach(n.owner, at, holdsIt)
		a.reach(n.file.first, at, holdsIt)
	} else if n.file.Family == python {
		a.loadPackage(n.file)
	}
	if n.file.Family == golang {
		a.linkPackages(at)
	}
	for _, used := range n.uses {
		a.reach(used, at, "")
	}
	for _, use := range n.names {
		a.byName(at, use)
	}
	if a.isMember(at) {
		a.dispatch(at)
	}
	for _, m := range n.members {
		a.hold(at, m)
	}
	for _, o := range a.waiting[at] {
		a.take(o)
	}
	for _, m := range a.said[at] {
		a.follow(m, n.file.Path, n.file)
	}
}

// linkPackages loads the Go packages that a file imports, and with a main function its own, which nothing imports.
func (a *analysis) linkPackages(by id) {
	var packages []string
	if n := &a.nodes[by]; n.decl == 0 {
		packages = n.file.packages
	} else if isMain(n.file, n.declaration()) {
		packages = []string{n.file.Package}
	}
	for _, name := range packages {
		if !a.linked[name] {
			a.linked[name] = true
			for _, file := range a.goPackages[name] {
				a.reach(file, by, "")
			}
		}
	}
}

// loadPackage runs the __init__.py that Python runs before a module.
func (a *analysis) loadPackage(s *source) {
	if parent := a.byPath[path.Join(path.Dir(moduleOf(s.Path)), "__init__.py")]; parent != nil {
		a.reach(parent.first, s.first, "its package")
	}
}

// hold gives a member what follows from its holder being reached.
func (a *analysis) hold(holder, member id) {
	if a.marks[member].verdict != Dead {
		return
	}
	if a.nodes[member].test && !a.nodes[holder].test && !a.testing {
		return
	}
	if reason := a.implicit(member); reason != "" {
		a.reach(member, holder, reason)
	} else if reason := a.suspicion(member); reason != "" {
		a.take(offer{to: member, by: holder, reason: reason, doubt: true})
	}
}

// byName follows a use to the declarations of its name that it could mean.
func (a *analysis) byName(from id, use nameUse) {
	user := a.nodes[from].file
	q := question{user.Family, use}
	left, ok := a.asked[q]
	if !ok {
		left = slices.Clone(a.named[use.name])
	} else if len(left) == 0 {
		return
	}
	ref := &domain.Ref{Member: use.member}
	a.asked[q] = slices.DeleteFunc(left, func(to id) bool {
		n := &a.nodes[to]
		switch {
		case a.marks[to].verdict != Dead, use.bound && !a.isMember(to):
		case !xref.Fits(ref, user.Outline, n.file.Outline, n.decl), user.Family == typescript && !a.isMember(to) && !a.offered(to) && n.file != user:
			return false
		case use.bound && (!use.library || a.libraryBase(n.owner) == ""):
			a.when(n.owner, offer{to: to, by: from, doubt: true, reason: "a namesake is used in " + user.Path + ", perhaps on this type"})
		case !use.member && user.Family == typescript: // a build tool may add the import
			a.take(offer{to: to, by: from, reason: byItsName})
		default:
			a.when(a.gate(to), offer{to: to, by: from, reason: byItsName})
		}
		return true
	})
}
