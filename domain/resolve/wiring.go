package resolve

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// binder binds the names in a file's wiring, and keeps the part that may matter to a
// framework: the calls that a row may be about, and the values that can get to them
// through the repository's own functions and variables. It reads no other file's wiring.
type binder struct {
	*linker
	table *framework.Table
	in    *facts.Wiring
	out   domain.Wiring
	bound []domain.TermID // by term of the facts: 0 if not yet seen, else 1 + the result
	// symbols has the term of each symbol, which is stored once.
	symbols map[domain.SymbolID]domain.TermID
	lambdas bool // whether any function literal is referred to
}

// wiring is nil where nothing may matter.
func (l *linker) wiring() *domain.Wiring {
	table := l.frameworks()
	if table == nil || isMinified(l.home.Wiring) {
		return nil
	}
	b := &binder{linker: l, table: table, in: l.home.Wiring, symbols: map[domain.SymbolID]domain.TermID{}}
	if b.in == nil {
		b.in = &facts.Wiring{}
	}
	b.bound, b.out.Terms = make([]domain.TermID, len(b.in.Terms)), make([]domain.Term, 1)
	for _, site := range b.in.Sites {
		b.site(site)
	}
	b.derivations()
	b.readings()
	for _, d := range b.in.Definitions {
		if b.carries(d.Term, maxCarried) {
			if d.Term = b.term(d.Term); d.Term != 0 {
				b.out.Definitions = append(b.out.Definitions, d)
			}
		}
	}
	if len(b.out.Sites)+len(b.out.Definitions) == 0 {
		return nil
	}
	if b.lambdas {
		for _, lambda := range b.in.Lambdas {
			lambda.Result = b.term(lambda.Result)
			b.out.Lambdas = append(b.out.Lambdas, lambda)
		}
	}
	return &b.out
}

// isMinified reports whether a file's calls are on lines that no person has written. Such a bundle only repeats its sources.
func isMinified(w *facts.Wiring) bool {
	const manyBytes, longLine = 20_000, 250
	return w != nil && slices.ContainsFunc(w.Sites[len(w.Sites)-min(len(w.Sites), 10):], func(s domain.Site) bool {
		return s.Span.Start > manyBytes && s.Span.Start/max(s.Line, 1) > longLine
	})
}

// meaning is what the expression of a term refers to.
func (b *binder) meaning(id domain.TermID) *Value { return b.refer(b.home, b.in.Types[id]) }

// ours returns the first of the repository's declarations that a value may be.
// A module comes last, since Rust's may have the name of a function in it.
func ours(v *Value) (first Symbol, ok bool) {
	if v.Form == Declared && len(v.Symbols) == 1 {
		return v.Symbol(), !v.Symbol().Builtin()
	}
	for _, option := range v.Options() {
		for _, y := range option.Symbols {
			if option.Form == Declared && !y.Builtin() && (!ok || isModule(first.Decl().Kind) && y.Decl().Kind.IsCallable()) {
				first, ok = y, true
			}
		}
	}
	return first, ok
}

// libraryName is the name of the library's symbol or type that a value may be, or "".
func libraryName(v *Value) string {
	switch {
	case v.Form == Union:
		for _, option := range v.Args {
			if name := libraryName(option); name != "" {
				return name
			}
		}
	case v.Form == External:
		return v.Name
	case len(v.Symbols) > 0 && v.Symbol().Builtin():
		return v.Symbol().libraryName()
	}
	return ""
}

func (b *binder) idOf(v *Value) domain.SymbolID {
	if y, ok := ours(v); ok {
		return b.id(y)
	}
	if name := libraryName(v); name != "" {
		return domain.LibraryID(name)
	}
	return ""
}

// calleeName is the name by which rows may know what a term calls.
func (b *binder) calleeName(callee domain.TermID) string {
	if t := &b.in.Terms[callee]; t.Name != "" && t.Op != domain.TermParam {
		return t.Name
	}
	v := b.meaning(callee)
	if y, ok := ours(v); ok {
		return y.Decl().Name
	}
	return libraryName(v)
}

func (b *binder) add(t domain.Term) domain.TermID {
	b.out.Terms = append(b.out.Terms, t)
	return domain.TermID(len(b.out.Terms) - 1)
}

func (b *binder) symbol(id domain.SymbolID) domain.TermID {
	if id != "" && b.symbols[id] == 0 {
		b.symbols[id] = b.add(domain.Term{Op: domain.TermSymbol, Symbol: id})
	}
	return b.symbols[id]
}

func (b *binder) term(id domain.TermID) domain.TermID {
	if id == 0 {
		return 0
	}
	if b.bound[id] == 0 {
		b.bound[id] = 1 + b.bind(id)
	}
	return b.bound[id] - 1
}

func (b *binder) terms(ids []domain.TermID) []domain.TermID {
	if len(ids) == 0 {
		return nil
	}
	bound := make([]domain.TermID, len(ids))
	for i, id := range ids {
		bound[i] = b.term(id)
	}
	return bound
}

func (b *binder) bind(id domain.TermID) domain.TermID {
	t := b.in.Terms[id]
	switch t.Op {
	case domain.TermSymbol:
		if t.Name != "" {
			return b.symbol(domain.LibraryID(t.Name))
		}
		return b.symbol(b.idOf(b.meaning(id)))
	case domain.TermInstance:
		if t.Symbol = b.typeOf(b.meaning(id)); t.Symbol == "" {
			return 0
		}
	case domain.TermMember:
		return b.member(id)
	case domain.TermCall:
		return b.call(id, false)
	case domain.TermLambda:
		b.lambdas = true
	default:
	}
	if t.X, t.Args = b.term(t.X), b.terms(t.Args); t.X == 0 && (t.Op == domain.TermElement || t.Op == domain.TermIndex) {
		return 0
	}
	return b.add(t)
}

// typeOf is the id of an instance's type.
func (b *binder) typeOf(v *Value) domain.SymbolID {
	if v.Form == Instance && !v.Symbol().Builtin() {
		return b.id(v.Symbol())
	}
	return b.idOf(v)
}

// isImplied reports whether a term is a facts.Builder.OwnMember that no code is known to define.
func (b *binder) isImplied(id domain.TermID) bool {
	if t := &b.in.Terms[id]; t.Op != domain.TermMember || t.N == 0 {
		return false
	}
	if y, ok := ours(b.meaning(id)); ok { // what a mixin only demands
		return y.Decl().Flags.Has(facts.Abstract) && y.Parent().Decl().Kind == domain.KindInterface
	}
	return libraryName(b.meaning(id)) == ""
}

func (b *binder) member(id domain.TermID) domain.TermID {
	t, v := b.in.Terms[id], b.meaning(id)
	if b.isImplied(id) {
		return b.symbol(domain.LibraryID("self." + t.Name))
	}
	t.Symbol = b.idOf(v)
	if y, ok := ours(v); ok && y.Decl().Kind.IsValue() && !y.Decl().Flags.Has(facts.Mutable) && y.Decl().Type == 0 && y.Parent().Decl().Kind == domain.KindObject {
		if held := b.Read(v); held.isFunction() { // a record's field that only names a function
			t.Symbol = b.idOf(held)
		}
	}
	if y, ok := ours(v); ok && isModule(y.Parent().Decl().Kind) && y.Decl().Owner == "" {
		return b.symbol(t.Symbol)
	}
	if t.X = b.term(t.X); t.X == 0 && t.Symbol == "" {
		return 0
	}
	return b.add(t)
}

// call binds a call. One of a library that no row knows is left out, unless it is needed or may wrap a handler.
func (b *binder) call(id domain.TermID, needed bool) domain.TermID {
	if b.bound[id] > 1 {
		return b.bound[id] - 1
	}
	t := b.in.Terms[id]
	v := b.meaning(t.X)
	_, isOurs := ours(v)
	needed = needed || b.in.Terms[t.X].Op == domain.TermLambda
	if known, _ := b.table.Knows(b.calleeName(t.X)); !needed && !known && !isOurs && !b.isChained(t.X) && !slices.ContainsFunc(t.Args, b.isFunction) {
		return 0
	}
	t.X, t.Args = b.term(t.X), b.terms(t.Args)
	if e := b.home.Expr(b.in.Types[id]); isOurs && t.X != 0 && len(v.Symbols) > 1 && v.isFunction() && e.Op.IsCall() {
		if chosen, _ := b.choose(v, v.given(b.arguments(Symbol{b.home, 0}, e.Args))); len(chosen) > 0 {
			t.X = b.overload(t.X, chosen)
		}
	}
	b.bound[id] = 1 + b.add(t)
	return b.bound[id] - 1
}

// derivations adds a site for each base of each type.
func (b *binder) derivations() {
	for i := range b.home.Decls {
		d := &b.home.Decls[i]
		if !d.Kind.IsType() || d.Flags.Has(facts.Hidden) {
			continue
		}
		for _, base := range b.evalAll(b.home, d.Bases) {
			call := domain.Term{Op: domain.TermCall, N: int32(i), X: b.symbol(b.typeOf(base))}
			if call.X == 0 {
				continue
			}
			for _, arg := range base.Args {
				call.Args = append(call.Args, b.symbol(b.typeOf(arg)))
			}
			b.out.Sites = append(b.out.Sites, domain.Site{
				Form: domain.Derivation, Term: b.add(call), Span: d.NameSpan, Line: d.Line, From: int32(i), Subject: int32(i),
				Candidate: len(b.table.Extends) > 0 && slices.ContainsFunc(b.lineage(base), b.isExtended),
			})
		}
	}
}

func (b *binder) isExtended(a ancestor) bool {
	names := b.table.Lineage(libraryName(a.Value))
	if names[0] == "" && len(a.Symbols) > 0 {
		y := a.Symbol()
		names = []string{string(b.id(y)), y.Outline().QualifiedName(y.id)}
	}
	return slices.ContainsFunc(names, func(name string) bool { return b.table.Extends[name] != nil })
}

// readings adds a site for each use of a member of a value that a row Reads.
func (b *binder) readings() {
	for i := 0; i < len(b.refs) && len(b.table.Reads) > 0; i++ {
		ref := &b.refs[i]
		name, library := ref.Target.Library()
		if dot := strings.LastIndexByte(name, '.'); library && dot > 0 && ref.Role != domain.RoleCall && slices.ContainsFunc(b.table.Reads[name[:dot]], (*framework.Rule).Acts) {
			call := b.add(domain.Term{Op: domain.TermCall, N: ref.From, X: b.symbol(ref.Target)})
			b.out.Sites = append(b.out.Sites, domain.Site{Form: domain.Reading, Term: call, Span: ref.Span, Line: ref.Line, From: ref.From, Candidate: true})
		}
	}
}

// overload is a callee that is bound to the last of some declarations, which has the body. Of twins for different builds it is any.
func (b *binder) overload(callee domain.TermID, chosen []Symbol) domain.TermID {
	var options []domain.TermID
	for i, y := range chosen {
		if i+1 == len(chosen) || y.unit.Constraint != chosen[i+1].unit.Constraint {
			t := b.out.Terms[callee]
			t.Symbol = b.id(y)
			options = append(options, b.add(t))
		}
	}
	if len(options) == 1 {
		return options[0]
	}
	return b.add(domain.Term{Op: domain.TermEither, Args: options})
}
