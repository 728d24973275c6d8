// Package rename works out the edits that give a symbol another name.
//
// It gathers the declarations that have to share the name, and edits their sure references. It
// then links the edited texts again in memory: each use has to mean what it meant before. That one
// check finds the locals, imports and inherited members that would capture either name, in any
// language. Every other place where the name is written is listed, and left as it is.
//
// Blind spots: a name that is put together at run time or derived by a library, as the key of a
// serialised field is; users in other repositories; and a library's interface that a type meets by
// its shape alone, unless the prelude has it.
package rename

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/review"
	"jarvis/domain/xref"
)

// Repository is one state of a repository, with the means to read an edited one.
type Repository struct {
	World    review.World
	Resolver *resolve.Resolver
	Xrefs    *xref.Index
	Extract  func(path string, text []byte) *facts.File
	Rules    []*resolve.Rules
	Each     review.Each
}

// Result is a rename that has not been made.
type Result struct {
	Files []domain.Rewrite // sorted by path
	// LeftAlone are the places that may have to change too, code first.
	LeftAlone []Leftover
	// Prose are the files that have the name in a comment or a sentence.
	Prose []string
}

// Leftover is a place that keeps the old name.
type Leftover struct {
	Path   string
	Line   int // from 1
	Reason string
	Text   string // the line
}

// renaming is the work on one Result.
type renaming struct {
	Repository
	ctx      context.Context
	err      error // of the first read that failed
	old, new string
	subject  xref.Symbol
	language *convention.Language
	dialect  dialect

	// members are the declarations that share the name, and family their ids.
	members []xref.Symbol
	family  map[domain.SymbolID]bool
	files   map[string]*file
	// moved gives the new path of a file that is named after the symbol.
	moved map[string]string
	left  []leftover
}

// Plan works out the rename of a symbol. One that would change the meaning of code is Invalid.
func Plan(ctx context.Context, repo Repository, s *xref.Symbol, name string) (*Result, error) {
	r := &renaming{Repository: repo, ctx: ctx, family: map[domain.SymbolID]bool{}, files: map[string]*file{}, moved: map[string]string{}}
	var refusal error
	for _, step := range []func() error{
		func() error { return r.accept(*s, name) }, r.gather, r.refuseFixed, r.refuseCollisions, r.moveFiles, r.verify,
	} {
		if refusal = step(); refusal != nil {
			break
		}
	}
	result := &Result{}
	if refusal == nil {
		result.Prose = r.findLeftovers()
		result.Files, result.LeftAlone = r.rewrites(), r.leftovers()
	}
	if err := cmp.Or(r.err, r.Xrefs.Err(), refusal); err != nil {
		return nil, err
	}
	return result, nil
}

// accept takes in what was asked for, if a symbol of that kind can have such a name.
func (r *renaming) accept(s xref.Symbol, name string) error {
	switch {
	case s.Origin == xref.Library:
		return refuse("%s belongs to a library or to the language", s.Name)
	case s.Origin == xref.Unbound:
		return refuse("it is not known what this use of %s refers to: name the declaration", s.Name)
	case s.Outline == nil || s.Decl == 0 || s.Anonymous || s.Declaration().IsCallback():
		return refuse("%s is of the kind %q, and only a declaration with a name can be renamed", s.ID.Shown(), s.Kind())
	case s.Declaration().Flags.Has(facts.Embedded):
		return refuse("%s is an embedded field, which is named after its type: rename the type", s.Label())
	}
	if owner, ok := r.owner(&s); ok && s.Declaration().Kind == domain.KindConstructor && owner.Name == s.Name {
		s = owner
	}
	r.subject, r.language, r.dialect = s, convention.Of(s.Outline.Language), dialects[s.Outline.Family]
	r.old, r.new = r.bare(s.Name), r.bare(name)
	switch {
	case s.Declaration().Kind == domain.KindConstructor || s.IsRunByLanguage() || !r.dialect.isName(r.old):
		return refuse("the language fixes the name of %s", s.Label())
	case !r.dialect.isName(r.new):
		return refuse("%q is not a name in %s", domain.Clip(name, 60), s.Outline.Language)
	case isKeyword(s.Outline, r.new) && (!r.dialect.keywordMembers || !isMember(&s)):
		return refuse("%s is a keyword of %s", r.new, s.Outline.Language)
	case r.language.Names.Unread:
		return refuse("jarvis does not read the uses of names in %s", s.Outline.Language)
	case r.new == r.old:
		return refuse("%s has that name already", s.Label())
	}
	return nil
}

func refuse(format string, args ...any) error {
	return domain.Errorf(domain.Invalid, "cannot rename: "+format, args...)
}

// bare returns a name without the marks that its language puts around it, as in @total, total= and ~Cart.
func (r *renaming) bare(name string) string {
	return strings.TrimSuffix(strings.TrimLeft(name, "@#~"+r.dialect.sigils), "=")
}

// read makes one read of the repository, unless an earlier one has failed.
func read[T any](r *renaming, get func(string) (T, error), path string) (value T) {
	if r.err = cmp.Or(r.err, r.ctx.Err()); r.err == nil {
		value, r.err = get(path)
	}
	return value
}

// owner returns the type or module that declares a symbol.
func (r *renaming) owner(s *xref.Symbol) (xref.Symbol, bool) {
	id := r.Xrefs.Parent(s)
	if id == "" {
		return xref.Symbol{}, false
	}
	owner, ok := r.Xrefs.Symbol(id)
	return owner, ok && owner.Outline != nil
}

// holder is the declaration around a symbol's own, which may be hidden or the file.
func holder(s *xref.Symbol) *facts.Decl { return &s.Outline.Decls[s.Declaration().Parent] }

func isMember(s *xref.Symbol) bool {
	kind := holder(s).Kind
	return s.Declaration().Owner != "" || kind.IsType() || kind == domain.KindObject || kind == domain.KindExtension
}

func (r *renaming) anyMember(test func(*xref.Symbol) bool) bool {
	return slices.ContainsFunc(r.members, func(s xref.Symbol) bool { return test(&s) })
}
