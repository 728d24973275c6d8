// Package respell parses what a grammar alone cannot: syntax that is newer than it, and broken code.
//
// A language is a Dialect: how its comments and literals are written, and its grammar's gaps as rows, each of
// which rewrites some tokens into syntax that the grammar has. The tree is then moved back onto the file, so a
// node has the file's own span and text, and one that a row made up has none. An extractor tells respelled
// syntax by that text.
//
// A file that still has errors gets its brackets closed and its statements finished, and at last the parts
// with errors are parsed apart from the rest. Whatever was wrong is reported as a problem.
package respell

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// Dialect is a grammar with what it takes to read a language as it is written today.
type Dialect struct {
	Grammar *tree.Grammar
	// Forms are tried in their order.
	Forms []Form
	// Starts is the mark before which a file is no code, and Terminator that which every statement needs.
	Starts, Terminator string
	JSX                bool

	// Always has what the grammar parses as something else, or what most files have.
	Always Rows
	// Newer is for a file that does not parse without it, or that has one of Signs: expressions for the
	// little of it that is parsed as something else. They cost next to nothing if they start with plain text.
	Newer Rows
	Signs []string
	// Unfinished completes half-typed statements.
	Unfinished Rows
	// Apart matches the head of a part that can be parsed by itself, and puts a stand-in for it. The part
	// is what follows the head, as far as the indentation goes.
	Apart Rows

	once     sync.Once
	compiled tables
}

type tables struct {
	always, newer, unfinished, apart *table
	signs                            []*regexp.Regexp
}

func (d *Dialect) tables() *tables {
	d.once.Do(func() {
		d.compiled = tables{compile(d.Always), compile(d.Newer), compile(d.Unfinished), compile(d.Apart), nil}
		for _, sign := range d.Signs {
			d.compiled.signs = append(d.compiled.signs, regexp.MustCompile(sign))
		}
	})
	return &d.compiled
}

// reading is the best that has been made of a file so far.
type reading struct {
	*Dialect
	draft    draft
	tree     *tree.Tree
	problems []facts.Problem
}

// Parse reads a file and records its problems. The root is no node if the parser gave up.
func (d *Dialect) Parse(b *facts.Builder, text []byte) tree.Node {
	source := string(text)
	return d.ParseAs(b, source, source)
}

// ParseAs is Parse for a file of which some bytes have been overwritten in text.
func (d *Dialect) ParseAs(b *facts.Builder, file, text string) tree.Node {
	r, err := d.read(text)
	if err != nil {
		b.Problem(domain.Span{End: int32(len(file))}, err.Error())
		return tree.Node{}
	}
	r.recover()
	r.tree.Restore(file)
	for _, p := range r.problems {
		b.Problem(p.Span, p.Message)
	}
	r.tree.Report(b)
	slices.SortStableFunc(b.Header.Problems, func(p, q facts.Problem) int { return cmp.Compare(p.Span.Start, q.Span.Start) })
	return r.tree.Root()
}

// Snippet parses a piece of code, with no recovery from errors.
func (d *Dialect) Snippet(text string) (*tree.Tree, error) {
	r, err := d.read(text)
	if err == nil {
		r.tree.Restore(text)
	}
	return r.tree, err
}

func (d *Dialect) read(text string) (r *reading, err error) {
	r = &reading{Dialect: d, draft: draft{text: text}}
	if len(d.Always) > 0 {
		s := d.scan(text)
		if len(s.deep) > 0 {
			var edits []edit
			for _, span := range s.deep {
				edits, r.problems = append(edits, edit{Span: span, put: "0"}), append(r.problems, facts.Problem{Span: span, Message: "nested too deeply"})
			}
			r.draft = r.draft.with(edits)
			s = d.scan(r.draft.text)
		}
		r.draft = r.draft.with(s.edits(d.tables().always))
	}
	r.tree, err = d.parse(r.draft)
	if err == nil && (r.tree.Damaged() || slices.ContainsFunc(d.tables().signs, func(sign *regexp.Regexp) bool { return sign.MatchString(text) })) {
		r.attempt(r.draft.with(d.scan(r.draft.text).edits(d.tables().newer)), nil)
	}
	return r, err
}

func (d *Dialect) parse(from draft) (*tree.Tree, error) {
	t, err := d.Grammar.Parse([]byte(from.text))
	if err == nil && len(from.rounds) > 0 {
		t.Move(from.place)
	}
	return t, err
}

// slack is how many more bytes a rewritten text may leave unparsed, since to mend one error can bring out the next.
const slack = 400

// attempt takes a further draft, unless it does worse, as it may where the scanner has misread the text.
func (r *reading) attempt(next draft, problems []facts.Problem) bool {
	if len(next.rounds) == len(r.draft.rounds) {
		return false
	}
	t, err := r.parse(next)
	if err != nil || t.Damaged() && !r.tree.Damaged() || t.Unparsed() > r.tree.Unparsed()+slack {
		return false
	}
	r.draft, r.tree, r.problems = next, t, append(r.problems, problems...)
	return true
}

func (r *reading) recover() {
	if !r.tree.Damaged() {
		return
	}
	edits, problems := r.scan(r.draft.text).closers(r.Terminator)
	for i := range problems {
		problems[i].Span = r.draft.place(problems[i].Span)
	}
	closed := r.draft.with(edits)
	if edits = nil; len(r.Unfinished) > 0 {
		edits = r.scan(closed.text).edits(r.tables().unfinished)
	}
	for _, e := range edits {
		problems = append(problems, facts.Problem{Span: closed.place(e.Span), Message: "statement is not finished"})
	}
	if r.attempt(closed.with(edits), problems); !r.tree.Damaged() || len(r.Apart) == 0 {
		return
	}
	if parts, edits := r.setApart(r.draft, r.tree); r.attempt(r.draft.with(edits), nil) {
		r.tree.Graft(parts)
	}
}
