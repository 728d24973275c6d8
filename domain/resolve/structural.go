package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Structural typing: a type implements an interface by having its members. The candidates are found by the
// interface's rarest method, and from the other side by the names of a type's own.
//
// With Inheritance.Structural, method sets are compared by name and by the types of parameters and results.
// Pointer and value receivers are not told apart. Where an interface embeds a library's that the prelude
// lacks, a match is only possible.
//
// With Inheritance.Shapes, fields count too, and a method fits unless its arity or a primitive type rules
// it out. An interface that requires no method describes data, and has no implementers.

// requirement is what an interface asks of a type.
type requirement struct {
	methods, fields []Symbol
	complete        bool
}

// isShape reports whether a type may be implemented by having its members.
func (q *relativeSearch) isShape(y Symbol) bool {
	kind := y.Decl().Kind
	return q.rules.Structural && kind == domain.KindInterface ||
		q.rules.Shapes && !y.Builtin() && (kind == domain.KindInterface || kind == domain.KindType)
}

// isConcrete reports whether a type may implement another by having its members.
// Of the unnamed ones with Shapes, those are the literals of which no type is expected.
func (q *relativeSearch) isConcrete(y Symbol) bool {
	d := y.Decl()
	return !y.Builtin() && !q.isShape(y) &&
		(q.rules.Structural || d.Kind == domain.KindClass || d.Kind == domain.KindObject && d.Space == facts.Values)
}

// isRequired reports whether a declaration is a method that its holder may ask of other types.
func isRequired(o *facts.Outline, d *facts.Decl) bool {
	holder := o.Decls[d.Parent].Kind
	return (holder == domain.KindInterface || holder == domain.KindType) && d.Owner == "" && (d.IsFunction() || d.Kind == domain.KindProperty)
}

// states reports whether a type names an interface among its ancestors, where it can.
func (q *relativeSearch) states(y, iface Symbol) bool {
	return q.rules.Shapes && q.As(q.generic(y), iface) != nil
}

// inheritsFit reports whether a type has an interface's members only as its base does, and so is no direct subtype.
func (q *relativeSearch) inheritsFit(t *Value, req requirement) bool {
	return q.rules.Shapes && slices.ContainsFunc(q.bases(t), func(base ancestor) bool {
		return base.Form == Instance && q.isConcrete(base.Symbol()) && q.meets(base.Value, req)
	})
}

func (q *relativeSearch) addFitting(symbols []Symbol, req requirement) {
	if q.rules.Structural {
		q.addAll(symbols, req.complete)
		return
	}
	for _, y := range symbols {
		if !y.Builtin() && (y.Decl().Kind == domain.KindObject || !y.Decl().Flags.Has(facts.Hidden)) {
			q.addUnstated(y)
		}
	}
}

// Children returns what is declared directly in a type, in order.
func (s *Session) Children(y Symbol) (children []Symbol) {
	s.entry(y, anyMember)
	for id := y.id + 1; int(id) < len(y.unit.Decls) && y.unit.Decls[id].Span.Start < y.Decl().Span.End; id++ {
		if y.unit.Decls[id].Parent == y.id {
			children = append(children, y.At(id))
		}
	}
	return children
}

// surface returns what the users of a type can reach on a value of it.
func (q *relativeSearch) surface(v *Value) (members []Symbol) {
	if q.rules.Structural {
		return q.methods(v)
	}
	for _, a := range q.lineage(v) {
		if a.Form == Instance && !a.Symbol().Builtin() {
			for _, part := range q.parts(a.Symbol()) {
				members = append(members, q.Children(part)...)
			}
		}
	}
	return slices.DeleteFunc(members, func(y Symbol) bool {
		d := y.Decl()
		return d.Flags.Has(facts.Hidden|facts.Private|facts.Local) || d.Kind.IsType() || d.Kind == domain.KindConstructor || d.Name == "__slots__"
	})
}

func (q *relativeSearch) requirementOf(iface Symbol) requirement {
	v := q.generic(iface)
	req := requirement{complete: !slices.ContainsFunc(q.Ancestors(v), func(a *Value) bool { return a.Form != Instance })}
	for _, y := range q.surface(v) {
		switch d := y.Decl(); {
		case d.Flags.Has(facts.Omissible):
		case d.IsFunction(), d.Kind == domain.KindProperty:
			req.methods = append(req.methods, y)
		default:
			req.fields = append(req.fields, y)
		}
	}
	return req
}

func (q *relativeSearch) meets(t *Value, req requirement) bool {
	lacks := func(want Symbol) bool {
		return !slices.ContainsFunc(q.Find(t, want.Decl().Name, 0).Options(), func(got *Value) bool { return q.provides(got, want) })
	}
	return len(req.methods) > 0 && !slices.ContainsFunc(req.methods, lacks) && !slices.ContainsFunc(req.fields, lacks)
}

func (q *relativeSearch) provides(got *Value, want Symbol) bool {
	if q.rules.Shapes {
		return got.Form == Declared && !got.Symbol().Decl().Flags.Has(facts.Private) &&
			slices.ContainsFunc(got.Symbols, func(y Symbol) bool { return q.mayServe(y, want) })
	}
	if !got.isFunction() || len(got.Symbol().Decl().Params) != len(want.Decl().Params) {
		return false
	}
	if !want.Decl().Flags.Has(facts.Exported) && got.Symbol().unit.Package != want.unit.Package {
		return false
	}
	return sameType(q.Signature(got), q.Signature(Declaration(want)), maxNesting)
}

// mayServe reports whether nothing that is known keeps a member from being used as the wanted one.
func (q *relativeSearch) mayServe(member, want Symbol) bool {
	own, wanted := q.Read(Declaration(member)), q.Read(Declaration(want))
	got, asked := q.Signature(own), q.Signature(wanted)
	if got == nil || asked == nil {
		return !q.clash(wanted, own) && (got == nil || !isPrimitive(wanted)) && (asked == nil || !isPrimitive(own))
	}
	if d := member.Decl(); d.Kind.IsCallable() && !isVariadic(want.Decl().Params) {
		tooFew := len(d.Params) < len(asked.Args) && !slices.ContainsFunc(d.Params, func(p facts.Param) bool { return p.Mode&facts.Variadic != 0 }) && !q.rules.IgnoresExtraArguments
		if tooFew || slices.ContainsFunc(d.Params[min(len(asked.Args), len(d.Params)):], func(p facts.Param) bool { return p.Mode&(facts.Optional|facts.Variadic) == 0 }) {
			return false
		}
	}
	for i := range min(len(got.Args), len(asked.Args)) {
		if q.clash(got.Args[i], asked.Args[i]) {
			return false
		}
	}
	return member.Decl().Type == 0 || !q.clash(asked.Result, got.Result)
}

func isPrimitive(v *Value) bool {
	return v.Form == Instance && v.Symbol().Builtin() && len(v.Args) == 0 && v.Symbol().Decl().Kind == domain.KindClass && v.Symbol().unit.Qualifier == "_"
}

// clash reports whether a value of one primitive type is given for an unrelated one.
func (q *relativeSearch) clash(param, arg *Value) bool {
	return isPrimitive(param) && isPrimitive(arg) && q.Fits(param, arg) == Never && q.Fits(arg, param) == Never
}

// implementers yields the concrete types that have the members of an interface.
func (q *relativeSearch) implementers(iface Symbol, yield func(t *Value, req requirement)) {
	if !q.isShape(iface) {
		return
	}
	req := q.requirementOf(iface)
	if len(req.methods) == 0 {
		return
	}
	rarest := slices.MinFunc(req.methods, func(a, b Symbol) int { return len(q.filesWith(q.providerKey(a))) - len(q.filesWith(q.providerKey(b))) })
	name := rarest.Decl().Name
	var owners []Symbol
	for _, u := range q.unitsWith(q.providerKey(rarest)) {
		for i := range u.Decls {
			if u.Decls[i].Name == name && !u.prelude {
				owners = append(owners, q.ownersOf(Symbol{u, facts.DeclID(i)})...)
			}
		}
	}
	// A type also has the method by embedding an interface that declares it.
	owners = append(owners, q.requiring(name)...)
	for _, y := range q.withEmbedders(owners) {
		if t := q.generic(y); q.isConcrete(y) && q.meets(t, req) {
			yield(t, req)
		}
	}
}

// providerKey is held by the files in which a type may have a namesake of a method.
func (q *relativeSearch) providerKey(method Symbol) domain.Key {
	if q.rules.Shapes {
		return domain.NameKey(method.Decl().Name)
	}
	return methodKey(method.Decl().Name, false)
}

// ownersOf returns the concrete type of a member, or its twins.
func (q *relativeSearch) ownersOf(member Symbol) []Symbol {
	switch owner := member.Decl().Owner; {
	case q.rules.Structural && owner != "":
		return q.inPackage(member.unit, member.unit.Package, "", owner, 0)
	case q.rules.Shapes && q.isConcrete(member.Parent()):
		return []Symbol{member.Parent()}
	}
	return nil
}

// withEmbedders returns types together with all that embed or extend them, at any depth, each once.
func (q *relativeSearch) withEmbedders(types []Symbol) []Symbol {
	var all []Symbol
	seen := map[Symbol]bool{}
	embedding := map[string][]Symbol{}
	for ; len(types) > 0; types = types[1:] {
		y := types[0]
		if seen[y] {
			continue
		}
		seen[y], all = true, append(all, y)
		name := y.Decl().Name
		if _, ok := embedding[name]; !ok {
			embedding[name] = q.embedding(name)
		}
		for _, embedder := range embedding[name] {
			if !seen[embedder] && q.As(q.generic(embedder), y) != nil {
				types = append(types, embedder)
			}
		}
	}
	return all
}

// baseNames returns the names by which a class or an interface gives its bases.
func baseNames(o *facts.Outline, d *facts.Decl) (names []string) {
	if d.Kind == domain.KindClass || d.Kind == domain.KindInterface {
		for _, base := range d.Bases {
			names = append(names, namesOf(o, base)...)
		}
	}
	return names
}

// embedding returns the types that embed or extend some type of this name.
func (q *relativeSearch) embedding(name string) []Symbol {
	var types []Symbol
	for _, u := range q.unitsWith(embedsKey(name)) {
		for i := range u.Decls {
			if d := &u.Decls[i]; d.Name == name && d.Flags.Has(facts.Embedded) {
				types = append(types, Symbol{u, d.Parent})
			} else if q.rules.Shapes && slices.Contains(baseNames(&u.Outline, d), name) {
				types = append(types, Symbol{u, facts.DeclID(i)})
			}
		}
	}
	return types
}

// requiring returns the interfaces that themselves declare a method of this name.
func (q *relativeSearch) requiring(name string) []Symbol {
	var ifaces []Symbol
	for _, u := range q.unitsWith(methodKey(name, true)) {
		for i := range u.Decls {
			if d := &u.Decls[i]; d.Name == name && isRequired(&u.Outline, d) && q.isShape(Symbol{u, d.Parent}) {
				ifaces = append(ifaces, Symbol{u, d.Parent})
			}
		}
	}
	return ifaces
}

// implemented adds the named interfaces that a concrete type has the members of.
func (q *relativeSearch) implemented(y Symbol) {
	if !q.isConcrete(y) {
		return
	}
	t := q.generic(y)
	seen := map[Symbol]bool{}
	for _, method := range q.surface(t) {
		// An interface that only embeds others declares no method to be found by.
		met := slices.DeleteFunc(q.requiring(method.Decl().Name), func(iface Symbol) bool {
			repeat := seen[iface]
			seen[iface] = true
			return repeat || !q.meets(t, q.requirementOf(iface))
		})
		for _, iface := range q.withEmbedders(met) {
			if q.isShape(iface) && !iface.Decl().Flags.Has(facts.Hidden) && !q.states(y, iface) {
				if req := q.requirementOf(iface); q.meets(t, req) && !q.inheritsFit(t, req) {
					q.addFitting([]Symbol{iface}, req)
				}
			}
		}
	}
}

// satisfied adds the interface methods that a concrete method implements, for
// its own type or for one that has it by embedding or inheritance.
func (q *relativeSearch) satisfied(method Symbol) {
	name := method.Decl().Name
	if len(q.ownersOf(method)) == 0 {
		return
	}
	var types []*Value
	for _, iface := range q.requiring(name) {
		want := iface.unit.symbols(q.entry(iface, name).decls, 0)
		if len(want) == 0 || q.states(method.Parent(), iface) || !q.provides(Declaration(method), want[0]) {
			continue
		}
		if types == nil {
			types = q.having(method)
		}
		if req := q.requirementOf(iface); slices.ContainsFunc(types, func(t *Value) bool { return q.meets(t, req) }) {
			q.addFitting(want, req)
		}
	}
}

// having returns the types whose method of that name is this one.
func (q *relativeSearch) having(method Symbol) []*Value {
	types := []*Value{}
	for _, y := range q.withEmbedders(q.ownersOf(method)) {
		t := q.generic(y)
		if got := q.Find(t, method.Decl().Name, 0); got != nil && slices.Contains(got.Symbols, method) {
			types = append(types, t)
		}
	}
	return types
}
