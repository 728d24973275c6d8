package facts

import (
	"strings"

	"jarvis/domain"
)

// Wiring is a file's wiring before its names are bound.
type Wiring struct {
	domain.Wiring
	// Types has, for each term, the expression that gives its type or its meaning.
	Types []ExprID
}

// draftValue is the value of a draft, such as the text of a string. Its Expr says only what type it has.
type draftValue struct {
	op   domain.TermOp
	n    int32
	x    ExprID
	name string
	args []ExprID
}

// draftSite is a site whose Term is still a draft.
type draftSite struct {
	domain.Site
	call ExprID
}

type draftLambda struct {
	domain.Lambda
	result ExprID
	named  bool
}

// maxText bounds the strings that are kept. A longer one is prose or data, and no key.
const maxText = 200

// withValue returns a copy of the expression typed that also has a value. The resolver sees only typed, which may be 0.
// So does each method below whose comment says "is typed, known to be".
func (b *Builder) withValue(typed ExprID, s draftValue) ExprID {
	b.values = append(b.values, s)
	d := b.drafts[typed]
	d.value = int32(len(b.values))
	b.drafts = append(b.drafts, d)
	return ExprID(len(b.drafts) - 1)
}

// Text is typed, known to be this string. A number is its digits, and a boolean "true" or "false".
func (b *Builder) Text(typed ExprID, text string) ExprID { return b.Naming(typed, text, 0) }

// Atom is Text for a name that is a literal of its own, as Ruby's :show is.
func (b *Builder) Atom(typed ExprID, name string) ExprID {
	return b.withValue(typed, draftValue{op: domain.TermText, n: 1, name: name})
}

// Naming is Text for a string that may name a symbol, as a dotted path does.
func (b *Builder) Naming(typed ExprID, text string, symbol ExprID) ExprID {
	if len(text) > maxText || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return typed
	}
	return b.withValue(typed, draftValue{op: domain.TermText, name: text, x: symbol})
}

// Joined is typed, known to be some strings or lists one after the other. A part that is 0 is a hole.
func (b *Builder) Joined(typed ExprID, parts ...ExprID) ExprID {
	return b.withValue(typed, draftValue{op: domain.TermJoin, args: parts})
}

// maxElements bounds the lists that are kept. A longer one is data.
const maxElements = 1000

// List is typed, known to have these elements. Named ones are the fields of a record, and a Spread stands for many.
func (b *Builder) List(typed ExprID, elements ...ExprID) ExprID {
	if len(elements) > maxElements {
		return typed
	}
	return b.withValue(typed, draftValue{op: domain.TermList, args: elements})
}

// Element is typed, known to be each element of a list in turn. That of a record is a list of a key and its value.
func (b *Builder) Element(typed, list ExprID) ExprID {
	return b.withValue(typed, draftValue{op: domain.TermElement, x: list})
}

// Index is typed, known to be x[key].
func (b *Builder) Index(typed, x, key ExprID) ExprID {
	return b.withValue(typed, draftValue{op: domain.TermIndex, x: x, args: []ExprID{key}})
}

// Selection is typed, known to be x.name, for a member that the family's rules look up.
func (b *Builder) Selection(typed, x ExprID, name string) ExprID {
	return b.withValue(typed, draftValue{op: domain.TermMember, x: x, name: name})
}

// OwnMember is Selection for a method of the receiver at hand, which may be 0. Where neither the repository nor a library's base is
// known to have the method, as in a mixin or a block, it is the library's symbol self.NAME.
func (b *Builder) OwnMember(typed, self ExprID, name string) ExprID {
	return b.withValue(typed, draftValue{op: domain.TermMember, n: 1, x: self, name: name})
}

// Like is typed, with the value of another expression: for `await x`, a cast, or a variable with a declared type.
func (b *Builder) Like(typed, value ExprID) ExprID {
	if value == 0 {
		return typed
	}
	return b.withValue(typed, draftValue{op: domain.TermFirst, args: []ExprID{value}})
}

// Library is a symbol of a library that the code does not import, for use as a value alone.
func (b *Builder) Library(name string) ExprID {
	return b.withValue(0, draftValue{op: domain.TermSymbol, name: name})
}

// Parameter is typed, known to be parameter n, counted without the receiver, of the function at hand: the
// open function literal, or else the current declaration. Fallback is its default, or 0.
func (b *Builder) Parameter(typed ExprID, n int, name string, fallback ExprID) ExprID {
	s := draftValue{op: domain.TermParam, n: int32(n), name: name, x: b.function()}
	if fallback != 0 {
		s.args = []ExprID{fallback}
	}
	return b.withValue(typed, s)
}

// Rest is Parameter for one that gathers the arguments from n on, or those that are named.
func (b *Builder) Rest(typed ExprID, n int, named bool) ExprID {
	s := draftValue{op: domain.TermRest, n: int32(n), x: b.function()}
	if named {
		s.name = "named"
	}
	return b.withValue(typed, s)
}

// Itself is typed, known to be the receiver of the current method, which is declared apart from its type.
func (b *Builder) Itself(typed ExprID) ExprID {
	return b.withValue(typed, draftValue{op: domain.TermSelf, n: int32(b.current), x: typed})
}

func (b *Builder) function() ExprID {
	if b.lambda != 0 && DeclID(b.lambdas[b.lambda-1].Decl) == b.current {
		return b.withValue(0, draftValue{op: domain.TermLambda, n: b.lambda})
	}
	return b.Ref(b.current)
}

// OpenLambda starts a function literal or a block, until CloseLambda. With a name it is also
// declared and entered, and so is a symbol and the caller of what it calls: see CallbackName.
func (b *Builder) OpenLambda(span domain.Span, name string) {
	if name != "" {
		b.Enter(b.Declare(Decl{Kind: domain.KindFunction, Flags: Local, Span: span, NameSpan: domain.Span{Start: span.Start, End: span.Start}}))
		d := b.Decl(b.current) // named only now, since no code can refer to it
		d.Name, d.Signature = name, name
	}
	b.lambdas = append(b.lambdas, draftLambda{Lambda: domain.Lambda{Span: span, Decl: int32(b.current), In: b.lambda}, named: name != ""})
	b.lambda = int32(len(b.lambdas))
}

// CloseLambda ends a function literal that returns result. It gives typed, known to be that function.
func (b *Builder) CloseLambda(typed, result ExprID) ExprID {
	n, l := b.lambda, &b.lambdas[b.lambda-1]
	if l.result, b.lambda = result, l.In; l.named {
		b.Leave()
	}
	return b.withValue(typed, draftValue{op: domain.TermLambda, n: n})
}

// CallbackName names a function literal that is passed to callee after args, as in `post /items`, if
// the call or one that it is chained to is given a path. Any other literal gets "", and stays a part of the code around it.
func (b *Builder) CallbackName(callee ExprID, args []ExprID) string {
	member := b.peekValue(callee)
	for range 4 {
		if len(args) > 0 {
			if text := b.spelling(args[0], 4); strings.HasPrefix(text, "/") || strings.Contains(text, " /") && strings.Count(text, " ") == 1 {
				return strings.TrimSpace(member.name + " " + text)
			}
		}
		chained := b.peekValue(b.peekValue(callee).x)
		if chained.op != domain.TermCall {
			break
		}
		callee, args = chained.x, chained.args
	}
	return ""
}

// peekValue is the form of a draft as a value, as far as that shows before scope is applied.
func (b *Builder) peekValue(id ExprID) draftValue {
	switch d := &b.drafts[id]; {
	case d.value != 0 && b.values[d.value-1].op == domain.TermFirst:
		return b.peekValue(b.values[d.value-1].args[0])
	case d.value != 0:
		return b.values[d.value-1]
	case d.Op.IsCall():
		return draftValue{op: domain.TermCall, x: d.X, args: d.Args}
	case d.Op == OpApply:
		return b.peekValue(d.X)
	default:
		return draftValue{x: d.X, name: d.Name}
	}
}

// spelling is the literal parts of a string.
func (b *Builder) spelling(id ExprID, depth int) (text string) {
	switch s := b.peekValue(id); {
	case s.op == domain.TermText:
		return s.name
	case s.op == domain.TermJoin && depth > 0:
		for _, part := range s.args {
			text += b.spelling(part, depth-1)
		}
	}
	return text
}

// Decorate records that a decorator, an annotation or an attribute is on a declaration.
// It is the Call or New that was built last for it, or for one without brackets its name.
func (b *Builder) Decorate(id DeclID, decorator ExprID) {
	if !b.drafts[decorator].Op.IsCall() {
		b.site(domain.BareDecoration, b.Add(Expr{Op: OpCall, X: decorator}), decorator).Subject = int32(id)
		return
	}
	for i := len(b.sites) - 1; i >= 0 && b.sites[i].call >= decorator; i-- {
		if b.sites[i].call == decorator {
			b.sites[i].Form, b.sites[i].Subject = domain.Decoration, int32(id)
			return
		}
	}
	b.site(domain.Decoration, decorator, b.drafts[decorator].X).Subject = int32(id)
}

// Store records that a variable or a field is given a value apart from its declaration, or that a list gains the elements of one.
func (b *Builder) Store(target, value ExprID) {
	if target != 0 && value != 0 {
		b.site(domain.Assignment, b.Add(Expr{Op: OpCall, X: target, Args: []ExprID{value}}), target)
	}
}

// Invocation records what is a call only as a value, as Python's x[key] or a template's tag is. It makes no use.
func (b *Builder) Invocation(span domain.Span, callee ExprID, args ...ExprID) ExprID {
	call := b.Add(Expr{Op: OpCall, X: callee, Args: args})
	b.site(domain.Invocation, call, 0).Span = span
	return call
}

// site adds a site at the use that named stands for, or else at the last use.
func (b *Builder) site(form domain.SiteForm, call, named ExprID) *draftSite {
	s := draftSite{domain.Site{Form: form, From: int32(b.current), In: b.lambda}, call}
	if use := b.useOf(named); use != nil {
		s.Span = use.Span
	} else if len(b.uses) > 0 {
		s.Span = b.uses[len(b.uses)-1].Span
	}
	b.sites = append(b.sites, s)
	return &b.sites[len(b.sites)-1]
}
