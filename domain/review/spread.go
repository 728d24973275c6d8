package review

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/domain/framework"
)

const (
	// maxReached bounds the symbols whose users are looked for.
	maxReached = 4000
	// maxDoubt is the distance beyond which what is only possible is counted and not listed.
	maxDoubt = 2
)

// verbs say how what is affected stands to what came before it, for code and for a key.
var verbs = map[bool]string{false: "uses ", true: "runs "}

// step is a symbol of the present graph that the change reaches.
type step struct {
	id       codegraph.ID
	line     int // of the use that leads to the change
	via      string
	distance int
	possible bool
	// unlisted is set on a stepping stone, which does not itself use what came before.
	unlisted bool
	// named is set when the use is not a sure call, so that running the user need not run the change.
	named bool
	// again is set when the symbol has been reached, and its possible users are still to be looked for.
	again bool
}

// wave goes breadth first from the changes to their users: by sure uses, and then by the rest.
type wave struct {
	*comparison
	*users
	sure, doubtful []step
	reached        map[codegraph.ID]bool
	tests          map[codegraph.ID]step
	requested      func() bool
}

func (c *comparison) spread() {
	w := wave{comparison: c, users: c.now.users, reached: map[codegraph.ID]bool{}, tests: map[codegraph.ID]step{}}
	w.requested = sync.OnceValue(w.testsRequest)
	w.seed()
	w.drain(&w.sure)
	for _, item := range c.Broken {
		w.follow(item.ID, step{distance: 1, possible: item.Possible, unlisted: true})
	}
	w.drain(&w.sure)
	w.drain(&w.doubtful)
	sorted(c.Affected)
	c.listTests(w.tests)
}

func (w *wave) push(s step) {
	switch {
	case w.reached[s.id]:
	case s.possible:
		w.doubtful = append(w.doubtful, s)
	default:
		w.sure = append(w.sure, s)
	}
}

// drain visits a queue, and what the visits add to it, the nearest first.
func (w *wave) drain(queue *[]step) {
	for distance := 0; len(*queue) > 0 && !w.Cut; distance++ {
		var farther []step
		for i := 0; i < len(*queue) && !w.Cut; i++ {
			if s := (*queue)[i]; s.distance > distance {
				farther = append(farther, s)
			} else if s.again {
				w.pushUsers(s, w.possible(s.id), true)
			} else {
				w.visit(s)
			}
		}
		*queue = farther
	}
}

// follow takes a step to a symbol, if it still exists.
func (w *wave) follow(symbol domain.SymbolID, s step) {
	if id := w.graph.Find(symbol); id != codegraph.None {
		s.id = w.whole(id)
		w.push(s)
	}
}

// seed starts from what changed, and from what used a symbol that is gone or may no longer be what those uses mean.
func (w *wave) seed() {
	for _, ch := range w.changes {
		if ch.now != nil {
			w.follow(ch.now.symbol(), step{unlisted: true})
		}
	}
	// The steps to present users, which have their present lines, come first.
	for _, s := range slices.Clone(w.sure) {
		w.visit(s)
	}
	then := w.then.users
	for _, ch := range w.changes {
		if ch.now != nil && !ch.inSignature() {
			continue
		}
		old, via := then.graph.Find(ch.then.symbol()), ch.then.name()
		for i, uses := range [...][]codegraph.Use{then.bound(old), then.possible(old)} {
			for _, use := range uses {
				e, possible := then.graph.Edge(use), i > 0
				s := step{via: via, distance: 1, possible: possible, named: e.Kind != fragment.Call || possible}
				if !w.past.differs(then.graph.FileOf(use.From).Path) {
					s.line = int(e.Line)
				}
				if e.Kind != fragment.Import {
					w.follow(then.graph.Symbol(then.whole(use.From)), s)
				}
			}
		}
	}
}

func (w *wave) visit(s step) {
	if w.reached[s.id] {
		return
	}
	if w.Cut = w.Cut || len(w.reached) >= maxReached; w.Cut {
		return
	}
	w.reached[s.id] = true
	f, n := w.graph.At(s.id)
	switch {
	case n.Flags.Has(fragment.TestCase):
		w.tests[s.id] = s
		return
	case s.unlisted, f.Test:
	case s.possible && s.distance > maxDoubt:
		w.Remote++
	default:
		w.Affected = append(w.Affected, Item{
			ID: w.graph.Symbol(s.id), Path: f.Path, Line: cmp.Or(s.line, int(max(n.Line, 1))), Name: w.name(s.id),
			Detail: verbs[n.Kind == domain.KindKey] + s.via, Distance: s.distance, Possible: s.possible,
		})
	}
	used := false
	if !n.Flags.Has(fragment.Namespace) {
		used = w.pushUsers(s, w.bound(s.id), false)
		// Finding these can take the resolver, and a change that reaches far ends before their turn.
		again := s
		again.again = true
		w.doubtful = append(w.doubtful, again)
	}
	w.pushUnseen(s, used)
}

// pushUsers goes on to some users of a symbol. It reports whether one shows how it is
// run. For a method that a library may call, a test that calls it directly does not.
func (w *wave) pushUsers(s step, uses []codegraph.Use, possible bool) (used bool) {
	if len(uses) == 0 {
		return false
	}
	f, n := w.graph.At(s.id)
	forLibraries := !possible && !f.Test && (f.Conventions.Calls.ImplicitInterfaces || w.mayOverrideLibrary(s.id))
	via, registered := w.name(s.id), w.registeredIn(s.id)
	for _, use := range uses {
		e, user := w.graph.Edge(use), w.whole(use.From)
		in, holder := w.graph.At(user)
		// To register a handler, or to name its route, is not to run it. The requests do that.
		if e.Kind == fragment.Refers && (registered[in.Path] || n.Kind == domain.KindKey) {
			continue
		}
		// An import of a symbol does not carry the change on. An import of a module does if the module's top level
		// surely runs the change; if it may only have handed it to something, just its own tests are taken.
		if imports := e.Kind == fragment.Import; imports != (s.id == f.First) || imports && s.named && !in.Test || user == in.First && in.Conventions.Loading.InertTop {
			continue
		}
		used = used || (!forLibraries || !in.Test) && user != s.id
		next := step{id: user, line: int(e.Line), via: via, distance: s.distance + 1, possible: s.possible || possible}
		next.unlisted = n.Kind.IsType() && in.Owner(holder) == f.Name(n)
		next.named = e.Kind != fragment.Call || next.possible
		if s.id == f.First {
			next.via, next.named, next.possible = f.Path, s.named, true // importing a module runs it, but may not depend on what it does
		}
		w.push(next)
	}
	return used
}

// registeredIn returns the files that hand a symbol to a framework, for keys that tests are known to ask for.
// Where no test asks for any key of a kind, they may do so in a way that is not known.
func (w *wave) registeredIn(id codegraph.ID) (files map[string]bool) {
	app := w.graph.Application
	for _, e := range app.To(w.graph.Symbol(id)) {
		if key := app.Node(e.From); key != nil && (key.Kind != framework.Route || w.requested()) {
			if files == nil {
				files = map[string]bool{}
			}
			files[e.Site.Path] = true
		}
	}
	return files
}

// testsRequest reports whether any test's request is tied to a route.
func (w *wave) testsRequest() bool {
	app := w.graph.Application
	return slices.ContainsFunc(app.Edges, func(e application.Edge) bool {
		return e.Kind == application.Asks && app.Node(e.To).Kind == framework.Route && w.graph.File(e.Site.Path).Test
	})
}

// pushUnseen goes on from what runs although nothing names it: the set-up of
// tests, a package's initialisers, and the methods that the language or a library calls.
func (w *wave) pushUnseen(s step, used bool) {
	f, n := w.graph.At(s.id)
	isFile, owner, linked := s.id == f.First, w.owner(s.id), f.Conventions.Loading.WholePackages
	switch key := w.graph.Key(s.id); {
	case key != nil:
		for _, ask := range w.graph.Application.Doubts(key) {
			w.follow(ask.From, step{line: int(ask.Site.Line), via: key.Label(), distance: s.distance + 1, possible: true})
		}
	case linked && (isFile && s.distance == 0 && f.Constraint != "" || owner == codegraph.None && n.Flags.Has(fragment.Special|fragment.Test)):
		w.selectFiles(s, w.graph.Package(path.Dir(f.Path)))
	case linked && isFile:
	case (isFile || !used && n.Flags.Has(fragment.Test)) && f.Conventions.Tests.Shared.Name(f.Path):
		w.selectFiles(s, w.graph.Under(path.Dir(f.Path)))
	case f.Test && (isFile || !used && !linked && holdsTests(f) || f.Traits.Has(fragment.Suite)):
		w.selectFiles(s, []*codegraph.File{f})
	case owner == codegraph.None:
	case n.Kind == domain.KindConstructor, n.Kind.IsCallable() && n.Flags.Has(fragment.Main|fragment.Special),
		!used && (n.Flags.Has(fragment.Function) || n.Kind == domain.KindProperty || n.Kind == domain.KindField):
		w.push(step{id: owner, distance: s.distance, possible: true, unlisted: true})
	}
}

func holdsTests(f *codegraph.File) bool { return f.Traits.Has(fragment.HasTestCases | fragment.Suite) }

// selectFiles takes all the tests in some files.
func (w *wave) selectFiles(from step, files []*codegraph.File) {
	for _, f := range files {
		if _, selected := w.tests[f.First]; !selected && f.Test && holdsTests(f) {
			from.id = f.First
			w.tests[f.First] = from
		}
	}
}
