// Package reach finds the code that no entry point leads to.
//
// Its nodes are files and the declarations that can be deleted by themselves;
// what a function or a value holds is part of it. Marking runs in four waves,
// and a node keeps the verdict of the first that comes to it: from the entry
// points, from all that may reach code in ways that references do not show,
// from the tests, and from the doubts that the tests raise. The rest is dead.
//
// A member needs two things to be reached by name or by dispatch: the name in
// use, and its type reached. Dispatch goes by name and number of parameters
// within a family of related types, and never asks the resolver for a hierarchy.
// That is cheap, and errs towards life.
//
// A Change is judged in both its states from one reading of the files that they
// share, and not at all where it can take no user from anything.
//
// Blind spots: a name that is computed with no literal prefix, a caller in
// another repository of what no manifest publishes, and branches that never run.
package reach

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/xref"
)

// Verdict says what leads to a symbol.
type Verdict uint8

// The verdicts.
const (
	Dead     Verdict = iota // nothing
	TestOnly                // tests or stories alone
	Doubtful                // perhaps something that references do not show
	Live                    // an entry point
	Unjudged                // its package has no entry point, or it is no code of its own
)

func (v Verdict) String() string {
	return [...]string{"dead", "test-only", "doubtful", "live", "unjudged"}[v]
}

// Options are what a caller adds to a snapshot.
type Options struct {
	// EntryPoints are the user's gitignore-style patterns. What such a file exports is live.
	EntryPoints []string
	// Each calls do for every number below n, in any order or at once, and
	// stops at the first error. Nil takes them in turn.
	Each func(n int, do func(i int) error) error
}

// Finding is a file or a symbol with its verdict.
type Finding struct {
	ID      domain.SymbolID
	Path    string
	Line    int
	Kind    domain.Kind
	Verdict Verdict
	Reason  string // of a doubt; in a Trail, how this step is reached
}

// Result holds the verdicts on one snapshot. It never changes.
type Result struct {
	// Findings are all that is not live, by verdict, path and line. What shares
	// the verdict of its file or type is not listed again.
	Findings []Finding
	// EntryPoints counts the files that hold one, without tests.
	EntryPoints int
	// Skipped names the packages that have no entry point, as "folder (language)". They have no findings.
	Skipped []string
	// Thin names the languages in which the evidence is too thin to call code dead. They have no findings.
	Thin []string
	// Frameworks are those that the manifests show, sorted.
	Frameworks []string

	files []placed // sorted by path
	marks []mark
}

// placed says which nodes a file's declarations belong to.
type placed struct {
	path   string
	first  id // the file's own node; the others follow it
	nodeOf []id
}

// State is a snapshot, or an earlier state of one, with its resolver.
type State struct {
	World    xref.World
	Resolver *resolve.Resolver
}

// Analyze judges every file and symbol of a state.
func Analyze(state State, options Options) (*Result, error) {
	a, files := newAnalysis(state, options), state.World.Files()
	sources, err := a.outlines(files, nil)
	if err != nil {
		return nil, err
	}
	a.number(files, sources)
	if err := a.readAll(a.read, a.readOther); err != nil {
		return nil, err
	}
	return a.judge()
}

func (a *analysis) judge() (*Result, error) {
	a.relate()
	a.flood()
	if a.err != nil {
		return nil, a.err
	}
	return a.result(), nil
}

func inTurn(n int, do func(int) error) error {
	for i := range n {
		if err := do(i); err != nil {
			return err
		}
	}
	return nil
}

// Verdict judges a declaration of the snapshot, or with 0 its file. What lies
// in a function or a value has the verdict of that.
func (r *Result) Verdict(path string, decl facts.DeclID) Verdict {
	if n := r.find(path, decl); n != none {
		return r.marks[n].verdict
	}
	return Unjudged
}

func (r *Result) find(path string, decl facts.DeclID) id {
	at, ok := slices.BinarySearchFunc(r.files, path, func(f placed, path string) int { return strings.Compare(f.path, path) })
	if !ok || int(decl) >= len(r.files[at].nodeOf) {
		return none
	}
	return r.files[at].nodeOf[decl]
}

// Trail returns the steps that lead to a declaration, from the entry point, the
// test or the doubt where they start. For a dead one it is that alone. The world is the one analysed.
func (r *Result) Trail(world resolve.World, path string, decl facts.DeclID) ([]Finding, error) {
	var trail []Finding
	for n := r.find(path, decl); n != none; n = r.marks[n].by {
		at, exact := slices.BinarySearchFunc(r.files, n, func(f placed, n id) int { return int(f.first - n) })
		if !exact {
			at--
		}
		outline, err := world.Outline(r.files[at].path)
		if outline == nil {
			return nil, err
		}
		if own := facts.DeclID(slices.Index(r.files[at].nodeOf, n)); !outline.Decls[own].Flags.Has(facts.Hidden) {
			trail = append(trail, finding(outline, own, r.marks[n]))
		}
	}
	slices.Reverse(trail)
	return trail, nil
}

func finding(o *facts.Outline, decl facts.DeclID, m mark) Finding {
	d := &o.Decls[decl]
	return Finding{ID: o.Symbol(decl), Path: o.Path, Line: int(d.Line), Kind: d.Kind, Verdict: m.verdict, Reason: m.reason}
}
