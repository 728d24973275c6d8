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

func (b *binder) site(site domain.Site) {
	call := &b.in.Terms[site.Term]
	y, isOurs := ours(b.meaning(call.X))
	carried := func() bool {
		return slices.ContainsFunc(call.Args, func(arg domain.TermID) bool { return b.carries(arg, maxCarried) }) || b.isOnLiteral(call)
	}
	if site.Form == domain.Assignment {
		if !isOurs || !y.Decl().Kind.IsValue() || !carried() {
			return
		}
	} else if site.Candidate = b.mayAct(call.X, y, isOurs); !site.Candidate {
		known, _ := b.table.Knows(b.calleeName(call.X))
		decorates := site.Form != domain.Invocation && (known || isOurs)
		closure := b.in.Terms[call.X].Op == domain.TermLambda && carried()
		if !decorates && !closure && (!isOurs || !carried() && !takesReceiver(y) && (len(call.Args) > 0 || len(y.Decl().Params) == 0 && !y.Decl().Kind.IsType())) {
			return
		}
	}
	if site.Term = b.call(site.Term, true); site.Term == 0 {
		return
	}
	if site.Candidate {
		b.typeArguments(call, site.Term)
	}
	b.lambdas = b.lambdas || site.In != 0
	b.out.Sites = append(b.out.Sites, site)
}

// isOnLiteral reports whether a method is called on a record or a builder that is written out, or on each of a table of them.
func (b *binder) isOnLiteral(call *domain.Term) bool {
	callee := &b.in.Terms[call.X]
	receiver := &b.in.Terms[callee.X]
	if receiver.Op == domain.TermFirst {
		receiver = &b.in.Terms[receiver.Args[len(receiver.Args)-1]]
	}
	isConstruction := func() bool {
		y, ok := ours(b.meaning(receiver.X))
		return ok && (y.Decl().Kind == domain.KindStruct || y.Decl().Kind.IsType() && len(receiver.Args) > 0 || b.isOnLiteral(receiver))
	}
	return callee.Op == domain.TermMember && (receiver.Op == domain.TermElement || receiver.Op == domain.TermCall && isConstruction()) && b.carries(callee.X, maxCarried)
}

// mayAct reports whether a row may make an end of a call.
func (b *binder) mayAct(callee domain.TermID, y Symbol, isOurs bool) bool {
	if _, acts := b.table.Knows(b.calleeName(callee)); acts && b.mayHaveRows(callee, y, isOurs) {
		return true
	}
	switch op := b.in.Terms[callee].Op; {
	case op == domain.TermSuper, op == domain.TermMember && b.in.Terms[b.in.Terms[callee].X].Op == domain.TermSuper:
		return !isOurs // the constructor of a library's base
	case op == domain.TermIndex: // a member that is chosen by its name
		return true
	case op == domain.TermCall: // a decorator that is applied by hand
		_, acts := b.table.Knows(b.calleeName(b.in.Terms[callee].X))
		return acts
	case !isOurs:
		return false
	case y.Decl().Kind.IsType() && slices.ContainsFunc(y.Decl().Decorators, b.acts) && b.isAnnotation(y): // it is made of a library's
		return true
	case y.Decl().Kind.IsValue(): // it may hold a library's function
		held := b.Read(b.meaning(callee))
		return !y.Decl().Flags.Has(facts.Callable) && held.Form != Func && !b.holdsOwnFunction(b.meaning(callee)) && (held.Form != Instance || libraryName(held) != "" || b.derivesFromLibrary(held))
	}
	return y.Decl().Kind.IsType() && len(y.Decl().Bases) > 0 && slices.ContainsFunc(b.lineage(InstanceOf(y)), func(a ancestor) bool {
		_, acts := b.table.Knows(libraryName(a.Value))
		return acts
	})
}

func (b *binder) acts(name string) bool {
	_, acts := b.table.Knows(name)
	return acts
}

func (b *binder) isAnnotation(y Symbol) bool {
	return slices.ContainsFunc(y.Decl().Bases, func(base facts.ExprID) bool { return y.Expr(base).Name == "Annotation" })
}

func takesReceiver(y Symbol) bool {
	return len(y.Decl().Params) > 0 && y.Decl().Params[0].Mode&facts.Receiver != 0
}

// isChained reports whether a callee may be a link in a chain of calls on a type whose rows are about any member.
func (b *binder) isChained(callee domain.TermID) bool {
	t := &b.in.Terms[callee]
	if !b.table.IsFluent() || t.Op != domain.TermMember {
		return false
	}
	if name := libraryName(b.meaning(callee)); name != "" {
		return b.table.ForOthers(name) != nil
	}
	return b.in.Terms[t.X].Op == domain.TermCall && b.carries(t.X, 0)
}

// mayHaveRows reports whether a callee whose last word is that of a row may be the row's symbol.
func (b *binder) mayHaveRows(callee domain.TermID, y Symbol, isOurs bool) bool {
	v, t := b.meaning(callee), &b.in.Terms[callee]
	// The declared type of a parameter may be an interface, which a library's object fits.
	passed := t.Op == domain.TermMember && b.in.Terms[t.X].Op == domain.TermParam
	switch name := libraryName(v); {
	case v.Form == Union:
		return true
	case b.isImplied(callee):
		return b.table.ActsOn("self."+t.Name, false)
	case !isOurs && t.Op == domain.TermMember && b.hasSeveralLibraries(t.X):
		return true
	case isOurs:
		return b.table.ActsOn(y.unit.QualifiedName(y.id), true) || b.table.ActsOn(string(b.id(y)), true) ||
			passed && y.Decl().Flags.Has(facts.Abstract) && len(y.Decl().Params) > 0 || y.Decl().Kind.IsValue() && y.Decl().Type == 0 && !b.holdsOwnFunction(v)
	case name != "":
		return b.table.ActsOn(name, false) || passed && v.Form == External
	}
	return true
}

// hasSeveralLibraries reports whether a term is a class, or an instance of one, whose members may be those of one library's base or another's.
func (b *binder) hasSeveralLibraries(id domain.TermID) bool {
	v := b.Read(b.meaning(id))
	if t := &b.in.Terms[id]; t.Op == domain.TermSelf || t.Op == domain.TermSuper {
		v = b.Instance(declared(Symbol{b.home, facts.DeclID(b.in.Terms[t.X].N)}))
	} else if v.isType() {
		v = b.Instance(v)
	}
	libraries := 0
	for _, a := range b.lineage(v) {
		if a.Form == External {
			libraries++
		}
	}
	return libraries > 1
}

// holdsOwnFunction reports whether a variable is another name for one of the repository's functions, which no row is about.
func (b *binder) holdsOwnFunction(variable *Value) bool {
	held := b.Read(variable)
	if held.Form != Declared || held.Symbol().Builtin() || !held.isFunction() {
		return false
	}
	y := held.Symbol()
	return !b.table.ActsOn(y.unit.QualifiedName(y.id), true) && !b.table.ActsOn(string(b.id(y)), true)
}

func (b *binder) derivesFromLibrary(instance *Value) bool {
	return slices.ContainsFunc(b.lineage(instance), func(a ancestor) bool { return a.Form == External })
}

// typeArguments notes the repository's types that a call's arguments have, since a type can be a key.
func (b *binder) typeArguments(call *domain.Term, bound domain.TermID) {
	for i, arg := range call.Args {
		if b.in.Types[arg] == 0 || i > 1 {
			continue
		}
		if v := b.Read(b.meaning(arg)); v.Form == Instance && !v.Symbol().Builtin() && v.Symbol().Decl().Kind.IsType() {
			args := b.out.Terms[bound].Args
			args[i] = b.add(domain.Term{Op: domain.TermInstance, X: args[i], Symbol: b.id(v.Symbol())})
		}
	}
}

// maxCarried bounds how deep in a value a key or a router is looked for.
const maxCarried = 6

// carries reports whether a term may be or hold a key, a router, a client or a handler.
func (b *binder) carries(id domain.TermID, depth int) bool {
	t := &b.in.Terms[id]
	inner := func(id domain.TermID) bool { return depth > 0 && b.carries(id, depth-1) }
	switch t.Op {
	case domain.TermUnknown, domain.TermNothing, domain.TermInstance:
		return false
	case domain.TermText:
		return strings.Count(t.Name, " ") < 8
	case domain.TermParam, domain.TermRest, domain.TermSelf, domain.TermLambda:
		return true
	case domain.TermJoin:
		return len(t.Args) == 0 || slices.ContainsFunc(t.Args, inner) // with no parts it is the empty text
	case domain.TermSymbol, domain.TermDecl, domain.TermMember, domain.TermCall:
		named := id
		if t.Op == domain.TermCall {
			named = t.X
		}
		if y, ok := ours(b.meaning(named)); ok {
			return !b.inert(y)
		}
		if known, _ := b.table.Knows(b.calleeName(named)); known || t.Op == domain.TermCall && b.isChained(named) {
			return true
		}
		if t.Op == domain.TermCall {
			return slices.ContainsFunc(t.Args, b.isFunction)
		}
	default:
	}
	return inner(t.X) || slices.ContainsFunc(t.Args, inner)
}

// inert reports whether a variable holds, or a function gives, a number or the like, by what its declaration says.
func (b *binder) inert(y Symbol) bool {
	d := y.Decl()
	if d.Kind == domain.KindFile { // it may be data, which has no expressions
		return false
	}
	e := y.Expr(max(d.Type, d.Value))
	return e.Op == facts.OpBuiltin && (strings.HasPrefix(e.Name, "int") || strings.HasPrefix(e.Name, "uint") || strings.HasPrefix(e.Name, "float"))
}

// isFunction reports whether a term may be a function or a class of the repository's, or a wrapper around one.
func (b *binder) isFunction(id domain.TermID) bool {
	switch t := &b.in.Terms[id]; t.Op {
	case domain.TermLambda:
		return true
	case domain.TermNamed:
		return b.isFunction(t.X)
	case domain.TermCall:
		return b.term(id) != 0
	default:
		y, ok := ours(b.meaning(id))
		return ok && (y.Decl().IsFunction() || y.Decl().Kind.IsType())
	}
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
			overload := b.out.Terms[t.X]
			overload.Symbol = b.id(chosen[len(chosen)-1])
			t.X = b.add(overload)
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
