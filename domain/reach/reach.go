// Package reach finds the code that no entry point leads to.
//
// It judges the units of the graph: files, and the declarations that can be deleted by
// themselves. What a function or a value holds is part of it. Marking runs in four waves,
// and a unit keeps the verdict of the first that comes to it: from the entry
// points, from all that may reach code in ways that references do not show,
// from the tests, and from the doubts that the tests raise. The rest is dead.
//
// A member needs two things to be reached by name or by dispatch: the name in
// use, and its type reached. Dispatch goes by name and number of parameters
// within a family of related types, and never asks the resolver for a hierarchy.
// That is cheap, and errs towards life.
//
// It knows no language. What one says of a declaration is a flag of its node, and
// what it says of a package comes from package convention.
//
// Blind spots: a name of which nothing is known, picked from a value of which nothing is, a caller in
// another repository of what no manifest publishes, and branches that never run.
package reach

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/domain/resolve"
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

// Options are what a caller adds to a graph.
type Options struct {
	// EntryPoints are the user's gitignore-style patterns. What such a file exports is live.
	EntryPoints []string
	// Absent is the project's code that the graph lacks. Whatever it could name is in doubt.
	Absent domain.Hidden
	// Ignored is the source that git ignores. Whatever its words name is in doubt.
	Ignored []Text
}

// Text is a file that is not indexed.
type Text struct{ Path, Content string }

// Finding is a file or a symbol with its verdict.
type Finding struct {
	ID      domain.SymbolID
	Name    string // the word by which code names it
	Path    string
	Line    int
	Kind    domain.Kind
	Verdict Verdict
	Reason  string // of a doubt; in a Trail, how this step is reached
}

// Result holds the verdicts on one graph. It never changes.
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
	// Partly names those of which only what is private to a file or a type is judged.
	Partly []string
	// Frameworks are those that the manifests show, sorted.
	Frameworks []string
	// Searched are the paths of the ignored source whose words were taken for names.
	Searched []string

	Verdicts
	marks   []mark
	reasons []string
}

// Verdicts is the verdict on each node of a graph, without the reasons.
type Verdicts struct {
	graph    *codegraph.Graph
	verdicts []Verdict
}

// Analyze judges every file and symbol of a graph. The resolver is that of
// the same state, and finds the modules that manifests name.
func Analyze(g *codegraph.Graph, resolver *resolve.Resolver, options Options) (*Result, error) {
	a := newAnalysis(g, resolver, options)
	a.relate()
	a.flood()
	if a.err != nil {
		return nil, a.err
	}
	return a.result(), nil
}

// On returns the same verdicts for another graph, which has the same files and fragments.
func (r *Verdicts) On(g *codegraph.Graph) *Verdicts { return &Verdicts{g, r.verdicts} }

// Verdict judges a file or a declaration. What lies in a function or a value has the verdict of that.
func (r *Verdicts) Verdict(symbol domain.SymbolID) Verdict {
	if n := r.unitOf(symbol); n != none {
		return r.verdicts[n]
	}
	return Unjudged
}

func (r *Verdicts) unitOf(symbol domain.SymbolID) id {
	n := r.graph.Find(symbol)
	if n == none {
		return none
	}
	return r.graph.Around(n, func(n *fragment.Node) bool { return n.Flags.Has(fragment.Unit) })
}

// Trail returns the steps that lead to a file or a declaration, from the entry point, the
// test or the doubt where they start. For a dead one it is that alone.
func (r *Result) Trail(symbol domain.SymbolID) []Finding {
	var trail []Finding
	for n := r.unitOf(symbol); n != none; n = r.marks[n].by {
		if !r.graph.Node(n).Flags.Has(fragment.Hidden) {
			trail = append(trail, r.finding(n))
		}
	}
	slices.Reverse(trail)
	return trail
}

func (r *Result) finding(at id) Finding {
	f, n := r.graph.At(at)
	return Finding{ID: r.graph.Symbol(at), Name: f.Name(n), Path: f.Path, Line: int(n.Line), Kind: n.Kind, Verdict: r.verdicts[at], Reason: r.reasons[r.marks[at].reason]}
}
