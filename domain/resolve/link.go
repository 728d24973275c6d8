package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Link binds the uses of a file of the world. The caller owns the result.
func (r *Resolver) Link(f *facts.File) (*domain.Links, error) {
	rules := r.families[f.Family]
	if rules == nil || len(f.Uses)+len(f.Bindings) == 0 && f.Wiring == nil {
		return &domain.Links{}, nil
	}
	s := r.sessionAt(rules, f)
	l := linker{Session: s, refs: make([]domain.Ref, 0, len(f.Uses)), ids: map[Symbol]domain.SymbolID{}}
	for i := range f.Uses {
		l.link(&f.Uses[i])
	}
	wiring := l.wiring()
	return &domain.Links{Refs: l.refs, Asked: s.questions(), Wiring: wiring}, s.err
}

// sessionAt starts the resolution of a file.
func (r *Resolver) sessionAt(rules *family, f *facts.File) *Session {
	s := r.session(rules)
	s.home, s.homeValues = newUnit(f), make([]*Value, len(f.Exprs)+len(f.Body))
	s.units[f.Path] = s.home
	return s
}

// linker turns the values of uses into references.
type linker struct {
	*Session
	refs []domain.Ref
	ids  map[Symbol]domain.SymbolID

	// Of the use at hand:
	use   *facts.Use
	first int // of its references
	role  domain.Role
	super bool
	call  *facts.Expr // nil unless it is one
}

func (l *linker) link(use *facts.Use) {
	l.use, l.first, l.role, l.call = use, len(l.refs), use.Role, nil
	file, head, subscripted := Symbol{l.home, 0}, use.Expr, false
	if use.Role == domain.RoleCall && head != 0 && file.Expr(head).Op.IsCall() {
		l.call = file.Expr(head)
		for head = l.call.X; file.Expr(head).Op == facts.OpApply; head = file.Expr(head).X {
			subscripted = true
		}
	}
	l.super = head != 0 && file.Expr(head).X != 0 && file.Expr(file.Expr(head).X).Op == facts.OpSuper
	if file.Expr(head).Op == facts.OpHeld {
		l.addBehind(l.Refer(file, head))
		return
	}
	options := l.Refer(file, head).Options()
	ours := slices.ContainsFunc(options, func(v *Value) bool { return v.Form == Declared && !v.Symbol().Builtin() })
	for _, v := range options {
		switch {
		case v.Form == Declared && isCrowded(v.Symbols):
			l.add("", domain.Direct, false)
		case v.Form == Declared && subscripted && l.rules.Subscripts && v.Symbol().Decl().Kind.IsValue():
			l.role = domain.RoleReference // handlers[i]() calls an element
			l.addAll(v.Symbols, domain.Direct, true)
		case v.Form == Declared && v.Usage&Invoked != 0:
			l.role = domain.RoleCall
			chosen, certain := l.choose(v, v.given(nil))
			l.addAll(chosen, domain.Direct, certain)
		case v.Form == Declared && l.call != nil:
			l.called(v)
		case v.Form == Declared:
			overloaded := l.rules.Overloads == BestFit && v.isFunction() && use.Role != domain.RoleImport
			if overloaded {
				v = Declaration(l.withoutOverridden(v.Symbols, v.env)...)
			}
			l.addAll(v.Symbols, domain.Direct, !overloaded || len(v.Symbols) == 1)
			if use.Role != domain.RoleBase && standsIn(v.Symbol()) {
				l.addBehind(v)
			}
		case v.Form == Package && v.Dir != "" && use.Role == domain.RoleImport:
			l.add(domain.PackageID(v.Dir), domain.Direct, true)
		case v.Form == External && !ours:
			l.add(domain.LibraryID(v.Name), domain.Direct, true)
		case v == Unknown:
			l.add("", domain.Direct, false)
		}
	}
}

func (l *linker) called(v *Value) {
	args := l.arguments(Symbol{l.home, 0}, l.call.Args)
	switch {
	case v.isType() && (l.call.Op == facts.OpNew || !v.isFunction()):
		l.constructed(v, args)
	case v.isFunction():
		chosen, certain := l.choose(v, v.given(args))
		l.addAll(chosen, domain.Direct, certain)
	default:
		l.addAll(v.Symbols, domain.Direct, true)
		l.addBehind(v)
	}
}

func (l *linker) constructed(t *Value, args []argument) {
	if l.rules.Construction == Converts {
		l.role = domain.RoleReference
		l.addAll(t.Symbols, domain.Direct, true)
		return
	}
	instance := l.Instance(t)
	named := l.use.Name == t.Symbol().Decl().Name || !t.self
	if t.super {
		// The type is the base, and the name is a keyword.
		if ancestors := l.Ancestors(instance); len(ancestors) > 1 {
			instance, t = ancestors[1], l.TypeOf(ancestors[1])
		}
	}
	callee := l.rules.Initializers(l.Session, instance, Symbol{l.home, 0}, l.call.Args)
	switch {
	case t.Form == External:
		l.add(domain.LibraryID(t.Name), domain.Direct, true)
	case l.rules.Construction == CallsType && !named: // cls(): neither name is written
		l.addAll(t.Symbols, domain.Implied, true)
		if callee != nil && !callee.Symbol().Builtin() {
			l.addAll(callee.Symbols, domain.Implied, true)
		}
	case callee == nil || callee == Unknown || callee.Symbol().Builtin():
		l.addAll(t.Symbols, domain.Direct, true)
	case l.rules.Construction == CallsType:
		l.addAll(t.Symbols, domain.Direct, true)
		l.addAll(callee.Symbols, domain.Implied, true)
	default:
		chosen, certain := l.choose(callee, args)
		if certain && chosen[0].Decl().Flags.Has(facts.Hidden) { // a generated constructor
			chosen = t.Symbols
		}
		l.addAll(chosen, domain.Direct, certain)
		if named {
			l.addAll(t.Symbols, domain.Spelled, true)
		}
	}
}

func (l *linker) addAll(symbols []Symbol, via domain.Via, certain bool) {
	certain = certain || len(symbols) > 1 &&
		!slices.ContainsFunc(symbols, func(y Symbol) bool { return y.canonical() != symbols[0].canonical() })
	for _, y := range l.defined(symbols) {
		if y.Decl().IsCalledParameter() && via == domain.Direct {
			l.add(y.ID(), domain.Implied, certain)
		}
		if y.Decl().Flags.Has(facts.Hidden) {
			if d := y.Decl(); d.Kind == domain.KindMethod && len(d.Bases) > 0 { // a generated accessor
				l.addAll(l.Refer(y, d.Bases[0]).Symbols, via, certain)
			}
			continue
		}
		if l.trivial(y) {
			continue
		}
		l.add(l.id(y), via, certain)
	}
}

func (l *linker) id(y Symbol) domain.SymbolID {
	id, ok := l.ids[y]
	if !ok {
		id = y.ID()
		l.ids[y] = id
	}
	return id
}

// trivial reports whether a use is of a global such as `string`, or a call of one
// in the prelude's module "_", such as `len`. They are many, and nobody asks for them.
func (l *linker) trivial(y Symbol) bool {
	return y.Builtin() && (y.Decl().Parent == 0 || y.Decl().Kind == domain.KindEnumMember) &&
		slices.Contains(l.rules.Globals, y.unit.Qualifier) &&
		(l.role == domain.RoleReference || l.role == domain.RoleCall && y.unit.Qualifier == "_")
}

func (l *linker) add(target domain.SymbolID, via domain.Via, certain bool) {
	if slices.ContainsFunc(l.refs[l.first:], func(ref domain.Ref) bool { return ref.Target == target }) {
		return
	}
	ref := domain.Ref{
		Span: l.use.Span, Line: l.use.Line, From: int32(l.use.From), Name: l.use.Name, Member: l.use.Member,
		Target: target, Role: l.role, Via: via, Super: l.super,
	}
	if certain {
		ref.Confidence = domain.Resolved
	}
	if target == "" {
		ref.Labels = l.labels()
	}
	l.refs = append(l.refs, ref)
}
