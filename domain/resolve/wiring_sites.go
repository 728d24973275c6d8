package resolve

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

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
		v = b.Instance(Declaration(Symbol{b.home, facts.DeclID(b.in.Terms[t.X].N)}))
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
