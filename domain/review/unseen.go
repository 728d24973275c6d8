package review

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/fragment"
)

// This file has the arcs of what runs although nothing names it: a file as it is loaded, the set-up
// of tests, the members that the language or a library calls, and what is registered in an unknown way.

func holdsTests(f *codegraph.File) bool { return f.Traits.Has(fragment.HasTestCases | fragment.Suite) }

// intoFile finds what loads a file, or renders it. Importing a module runs it, but may not depend on what it does.
func (x *flow) intoFile(f *codegraph.File) (arcs []arc) {
	linked := f.Conventions.Loading.WholePackages
	for _, use := range x.graph.Uses(f.First) {
		if e := x.graph.Edge(use); e.Kind == fragment.Import || e.Flags.Has(fragment.Framework) || f.Conventions.Template {
			if a, ok := x.arcOf(use); ok {
				if e.Kind == fragment.Import {
					a.doubt = possibly
				}
				arcs = append(arcs, a)
			}
		}
	}
	switch {
	case linked && f.Constraint != "":
		return append(arcs, x.testsOfPackage(f))
	case f.Conventions.Tests.Shared.Name(f.Path):
		return append(arcs, x.testsUnder(f))
	case f.Test && holdsTests(f):
		return x.withCases(f.First, arcs)
	}
	x.loose[f.First] = len(arcs) == 0
	return arcs
}

// testsIn is the arc from the tests in some files.
func (x *flow) testsIn(purpose, folder string, files func(string) []*codegraph.File) arc {
	return implied(x.junction(junctionKey{purpose: purpose, folder: folder}, func() (arcs []arc) {
		for _, f := range files(folder) {
			if f.Test && holdsTests(f) {
				arcs = append(arcs, implied(f.First, certain))
			}
		}
		return arcs
	}), certain)
}

func (x *flow) testsOfPackage(f *codegraph.File) arc {
	return x.testsIn("package", path.Dir(f.Path), x.graph.Package)
}

func (x *flow) testsUnder(f *codegraph.File) arc {
	return x.testsIn("under", path.Dir(f.Path), x.graph.Under)
}

// inside calls do for the declarations that are written in a node.
func (x *flow) inside(id vertex, do func(vertex, *fragment.Node)) {
	f := x.graph.FileOf(id)
	for at, i := id-f.First, id-f.First+1; int(i) < len(f.Nodes) && f.Nodes[i].Kind != domain.KindKey; i++ {
		if n := &f.Nodes[i]; n.Parent >= at {
			do(f.First+i, n)
		} else if !n.Flags.Has(fragment.Repeat) {
			return
		}
	}
}

// withCases adds the tests that are written in a node, since each of them runs its set-up.
func (x *flow) withCases(id vertex, arcs []arc) []arc {
	if x.graph.FileOf(id).Traits.Has(fragment.HasTestCases) {
		x.inside(id, func(inner vertex, n *fragment.Node) {
			if n.Flags.Has(fragment.TestCase) {
				arcs = append(arcs, implied(inner, certain))
			}
		})
	}
	return arcs
}

// handedOver stands for a file's top level where it names something and does not call it, as to register it.
// What is handed over may be run by the tests of the file itself, and by those who use the values that the top level touches.
func (x *flow) handedOver(f *codegraph.File) vertex {
	v := x.junction(junctionKey{purpose: "handed over", number: f.First}, func() []arc {
		return x.withRegistries(f.First, -1, true, x.withOwnTests(f, nil))
	})
	x.junctionAt(v).shown = f.First
	return v
}

// withOwnTests adds the tests that import a file.
func (x *flow) withOwnTests(f *codegraph.File, arcs []arc) []arc {
	return append(arcs, implied(x.junction(junctionKey{purpose: "own tests", number: f.First}, func() (arcs []arc) {
		for _, use := range x.graph.Uses(f.First) {
			if x.graph.Edge(use).Kind == fragment.Import && x.inTest(use.From) {
				arcs = append(arcs, arc{from: x.whole(use.From), guard: nowhere, doubt: possibly})
			}
		}
		return arcs
	}), possibly))
}

// withRegistries adds the variables that a node names, up to a line unless that is negative: it may be stored
// in any of them. With deep, so are those that the functions which it calls there name.
// A function may also be hung on a type that its decorator names, as a listener of a model is.
func (x *flow) withRegistries(id vertex, until int32, deep bool, arcs []arc) []arc {
	f := x.graph.FileOf(id)
	for _, e := range f.EdgesOf(id - f.First) {
		to := f.Target(&e)
		if x.looked++; to == nowhere || to == id || e.Kind != fragment.Refers && e.Kind != fragment.Call || until >= 0 && e.Line > until {
			continue
		}
		switch n := x.graph.Node(to); {
		case n.Life.Has(fragment.State), n.Kind.IsType() && e.Line < until && !x.graph.Node(id).Kind.IsType():
			arcs = append(arcs, implied(x.whole(to), faintly))
		case deep && e.Kind == fragment.Call && n.Flags.Has(fragment.Function):
			arcs = append(arcs, implied(x.junction(junctionKey{purpose: "registries", number: to}, func() []arc {
				return x.withRegistries(to, -1, false, nil)
			}), faintly))
		}
	}
	return arcs
}

// withUnseen adds what runs a declaration without naming it.
func (x *flow) withUnseen(id vertex, arcs []arc, seen usesFound) []arc {
	f, n := x.graph.At(id)
	owner, linked := x.owner(id), f.Conventions.Loading.WholePackages
	if n.Kind.IsType() {
		arcs = x.withMakers(id, arcs, &seen)
	}
	if !f.Test && n.NameStart == 0 && f.Conventions.Dead != nil && f.Conventions.Dead.LoadsByName {
		namers := x.namedInStrings(path.Base(convention.ModulePath(f.Path)) + "." + f.Name(n))
		arcs, seen.unbound = append(arcs, namers...), seen.unbound || len(namers) > 0
	}
	switch {
	case n.Flags.Has(fragment.TestCase):
		return x.withCases(id, arcs)
	case linked && owner == nowhere && n.Flags.Has(fragment.Special|fragment.Test):
		return x.withRegistries(id, -1, true, append(arcs, x.testsOfPackage(f)))
	case n.Flags.Has(fragment.Test) && owner != nowhere && !n.Kind.IsType():
		return append(arcs, implied(owner, certain))
	case f.Test && f.Traits.Has(fragment.Suite):
		return append(arcs, implied(f.First, certain))
	case owner != nowhere:
		if d, runs := x.runsWithOwner(id, owner, seen); runs {
			arcs = append(arcs, implied(owner, d))
		}
		return arcs
	case seen.inProduct() || seen.inTests && (f.Test || !x.isDecorated(id)):
		return arcs
	case f.Test && !linked && (holdsTests(f) || n.Flags.Has(fragment.Test)):
		return append(arcs, implied(f.First, certain))
	default:
		return x.withGuesses(id, arcs)
	}
}

// withMakers adds what has a type made without naming it: its tests and those that it inherits, and its members that a framework runs.
// A type that no code names may be found by a scan, and handed to whoever asks for one of its bases.
func (x *flow) withMakers(id vertex, arcs []arc, seen *usesFound) []arc {
	f, named := x.graph.FileOf(id), len(arcs)
	if arcs = x.withCases(id, arcs); f.Test {
		for _, base := range x.lineage(id)[1:] {
			arcs = x.withCases(base, arcs)
		}
		seen.inTests = seen.inTests || len(arcs) > named
		return arcs
	}
	x.inside(id, func(member vertex, n *fragment.Node) {
		if n.Flags.Has(fragment.Function) && slices.ContainsFunc(x.graph.Uses(member), func(use codegraph.Use) bool { return !x.isCode(use.From) }) {
			arcs, seen.bound = append(arcs, implied(x.whole(member), faintly)), true
		}
	})
	if !f.Conventions.Loading.Static && (!seen.anywhere() || !seen.inProduct() && x.isDecorated(id)) {
		for _, base := range x.lineage(id)[1:] {
			arcs = append(arcs, implied(base, faintly))
		}
	}
	return arcs
}

func (x *flow) isCode(id vertex) bool { return x.graph.Node(id).Kind != domain.KindKey }

// runsWithOwner reports whether a member may be run by the language or a library once its owner is put to use.
func (x *flow) runsWithOwner(id, owner vertex, seen usesFound) (doubt, bool) {
	f, n := x.graph.At(id)
	switch name := f.Name(n); {
	case n.Kind == domain.KindConstructor, n.Kind.IsCallable() && n.Flags.Has(fragment.Main|fragment.Special):
		return possibly, true
	case n.Kind == domain.KindEnumMember:
		return faintly, !seen.anywhere()
	case !seen.anywhere():
		return possibly, x.graph.Node(owner).Kind != domain.KindInterface
	case n.Kind == domain.KindField: // it is made with its owner
		return faintly, true
	case n.Flags.Has(fragment.Callback):
		return possibly, !x.testsRequest()
	case seen.handler, n.Flags.Has(fragment.Private|fragment.Static) && !x.isDecorated(id):
		return possibly, false
	case !seen.bound && x.isDecorated(id), isHook(f.Conventions.Dead, name):
		return possibly, true
	case f.Conventions.Calls.ImplicitInterfaces:
		return possibly, !seen.inProduct() && !f.Test
	default:
		return possibly, x.looksLikeOverride(id, seen) && (x.extendsLibrary(owner) || x.extendsLibrary(x.graph.Parent(id)))
	}
}

// looksLikeOverride reports whether a method that has uses may yet be there for a library's base to call.
// A namesake in a library says so only where the method's uses are all guesses, or where types are declared.
func (x *flow) looksLikeOverride(id vertex, seen usesFound) bool {
	f, n := x.graph.At(id)
	dynamic := f.Conventions.Dead != nil && f.Conventions.Dead.Dynamic
	return !seen.inProduct() && !f.Test || x.callsSuper(id) ||
		n.Kind != domain.KindProperty && (!seen.bound || !dynamic) && x.graph.UsesLibraryMember(f.Name(n))
}

// isHook reports whether the language or a framework is known to call the members of a name.
func isHook(rules *convention.Liveness, name string) bool {
	return rules != nil && (rules.IsProtocol(name) || slices.ContainsFunc(rules.Frameworks, func(f convention.Framework) bool { return f.Hooks[name] }))
}

// callsSuper reports whether a method calls an inherited namesake that the repository does not declare.
func (x *flow) callsSuper(id vertex) bool {
	f, n := x.graph.At(id)
	return slices.ContainsFunc(f.EdgesOf(id-f.First), func(e fragment.Edge) bool {
		return e.Flags.Has(fragment.Super) && e.Flags.Has(fragment.Named) && f.NameOf(&e) == f.Name(n)
	})
}

// isDecorated reports whether a declaration has a decorator that may register it.
func (x *flow) isDecorated(id vertex) bool {
	f := x.graph.FileOf(id)
	return slices.ContainsFunc(f.Detail(id-f.First).Decorators, func(name string) bool {
		return !f.Conventions.Dead.PlainDecorators[name[strings.LastIndexAny(name, ".:")+1:]]
	})
}

// lineage returns a type and the repository's types above it, as far as is worth looking.
func (x *flow) lineage(id vertex) []vertex {
	types := []vertex{id}
	for i := 0; i < len(types) && len(types) < lineageDepth; i++ {
		f := x.graph.FileOf(types[i])
		for _, e := range f.EdgesOf(types[i] - f.First) {
			if base := f.Target(&e); e.Kind == fragment.Inherits && base != nowhere && !slices.Contains(types, base) {
				types = append(types, base)
			}
		}
	}
	return types
}

// extendsLibrary reports whether a type has a library's above it, whose members are not known. Where
// there are mixins, so has one whose subtype has.
func (x *flow) extendsLibrary(id vertex) bool {
	subtype, known := x.librarySubtypes[id]
	if known {
		return subtype
	}
	types := x.lineage(id)
	for _, use := range x.graph.Uses(id) {
		if x.graph.Edge(use).Kind == fragment.Inherits && x.graph.FileOf(id).Conventions.Names.Mixins {
			types = append(types, x.lineage(use.From)...)
		}
	}
	x.librarySubtypes[id] = slices.ContainsFunc(types, func(t vertex) bool {
		f := x.graph.FileOf(t)
		return slices.ContainsFunc(f.EdgesOf(t-f.First), func(e fragment.Edge) bool {
			return e.Kind == fragment.Inherits && e.Flags.Has(fragment.Named) && (f.Conventions.Dead == nil || !f.Conventions.Dead.PlainBases[f.NameOf(&e)])
		})
	})
	return x.librarySubtypes[id]
}

// withGuesses adds the tests that might run a top-level declaration which no code of the product is seen to run.
// It adds none for one that is plainly unused.
func (x *flow) withGuesses(id vertex, arcs []arc) []arc {
	f, n := x.graph.At(id)
	var namers []arc
	if !f.Conventions.Loading.Static {
		namers = x.namedInStrings(f.Name(n))
	}
	configures, found := len(x.given(id)) > 0, x.isDecorated(id) || n.Kind.IsType() && x.extendsLibrary(id)
	named := len(namers) > 0 || slices.ContainsFunc(arcs, func(a arc) bool { return !a.implied })
	if !named && !configures && !found && n.Doubt == 0 && !n.Flags.Has(fragment.Main) && f.Conventions.Dead != nil && !f.Conventions.Dead.MissesUses {
		return arcs
	}
	x.loose[id], arcs = true, append(arcs, namers...)
	if configures {
		arcs = append(arcs, implied(x.testRequests().all, faintly))
	}
	if found {
		arcs = append(x.withRegistries(id, n.Line, true, x.withOwnTests(f, arcs)), implied(x.testRequests().untied, faintly))
		for _, a := range x.namedInStrings(f.String(f.Nodes[0].Label)) { // as a test runs a command by the name of its file
			if x.inTest(a.from) {
				arcs = append(arcs, a)
			}
		}
	}
	return arcs
}

// namedInStrings returns arcs from the code whose strings have a word, or a dotted path that ends in two words.
// Tests have such paths in order to replace what they name, so theirs are left out.
func (x *flow) namedInStrings(name string) []arc {
	if x.namers == nil {
		x.namers = map[string][]arc{}
		for _, f := range x.graph.Sources {
			for i := 0; i < len(f.Mentions) && f.Conventions.Dead != nil; i++ {
				m := &f.Mentions[i]
				text := f.String(m.Text)
				if last := strings.LastIndexByte(text, '.'); last > 0 && !f.Test {
					text = text[strings.LastIndexByte(text[:last], '.')+1:]
				} else if !m.Forms.Has(fragment.InString) {
					continue
				}
				x.namers[text] = append(x.namers[text], arc{from: x.whole(f.First + m.Node), guard: nowhere, line: m.Line, doubt: faintly})
			}
		}
	}
	return slices.Clip(x.namers[name])
}
