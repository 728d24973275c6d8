package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Structural typing: a type implements an interface by having its methods.
// Method sets are compared by name and by the types of parameters and results.
// Pointer and value receivers are not told apart. Where an interface embeds a
// library's that the prelude lacks, a match is only possible.

// requirement is what an interface asks of a type.
type requirement struct {
	methods  []Symbol
	complete bool
}

func (k *kin) requirementOf(iface Symbol) requirement {
	v := k.generic(iface)
	return requirement{
		methods:  k.methods(v),
		complete: !slices.ContainsFunc(k.Ancestors(v), func(a *Value) bool { return a.Form != Instance }),
	}
}

func (k *kin) meets(t *Value, req requirement) bool {
	for _, want := range req.methods {
		if !slices.ContainsFunc(k.Find(t, want.Decl().Name, 0).Options(), func(got *Value) bool { return k.provides(got, want) }) {
			return false
		}
	}
	return len(req.methods) > 0
}

func (k *kin) provides(got *Value, want Symbol) bool {
	if !got.isFunction() || len(got.Symbol().Decl().Params) != len(want.Decl().Params) {
		return false
	}
	if !want.Decl().Flags.Has(facts.Exported) && got.Symbol().unit.Package != want.unit.Package {
		return false
	}
	return sameType(k.Signature(got), k.Signature(declared(want)), maxNesting)
}

// implementers yields the concrete types that implement an interface.
func (k *kin) implementers(iface Symbol, yield func(t *Value, certain bool)) {
	if iface.Decl().Kind != domain.KindInterface {
		return
	}
	req := k.requirementOf(iface)
	if len(req.methods) == 0 {
		return
	}
	rarest := slices.MinFunc(req.methods, func(a, b Symbol) int { return k.providerCount(a) - k.providerCount(b) })
	name := rarest.Decl().Name
	var owners []Symbol
	for _, u := range k.holders(methodKey(name, false)) {
		for i := range u.Decls {
			if d := &u.Decls[i]; d.Name == name && d.Owner != "" && !u.prelude {
				owners = append(owners, k.ownersOf(Symbol{u, facts.DeclID(i)})...)
			}
		}
	}
	// A type also has the method by embedding an interface that declares it.
	owners = append(owners, k.requiring(name)...)
	for _, y := range k.withEmbedders(owners) {
		if t := k.generic(y); y.Decl().Kind != domain.KindInterface && !y.Builtin() && k.meets(t, req) {
			yield(t, req.complete)
		}
	}
}

func (k *kin) providerCount(method Symbol) int {
	paths, err := k.resolver.filesWith(methodKey(method.Decl().Name, false))
	k.fail(err)
	return len(paths)
}

// ownersOf returns the type of a method, or its twins.
func (k *kin) ownersOf(method Symbol) []Symbol {
	return k.inPackage(method.unit, method.unit.Package, "", method.Decl().Owner, 0)
}

// withEmbedders returns types together with all that embed them, at any depth, each once.
func (k *kin) withEmbedders(types []Symbol) []Symbol {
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
			embedding[name] = k.embedding(name)
		}
		for _, embedder := range embedding[name] {
			if !seen[embedder] && k.As(k.generic(embedder), y) != nil {
				types = append(types, embedder)
			}
		}
	}
	return all
}

// embedding returns the types that embed some type of this name.
func (k *kin) embedding(name string) []Symbol {
	var types []Symbol
	for _, u := range k.holders(embedsKey(name)) {
		for i := range u.Decls {
			if d := &u.Decls[i]; d.Name == name && d.Flags.Has(facts.Embedded) {
				types = append(types, Symbol{u, d.Parent})
			}
		}
	}
	return types
}

// requiring returns the interfaces that themselves declare a method of this name.
func (k *kin) requiring(name string) []Symbol {
	var ifaces []Symbol
	for _, u := range k.holders(methodKey(name, true)) {
		for i := range u.Decls {
			if d := &u.Decls[i]; d.Name == name && d.Kind == domain.KindMethod && u.Decls[d.Parent].Kind == domain.KindInterface {
				ifaces = append(ifaces, Symbol{u, d.Parent})
			}
		}
	}
	return ifaces
}

// implemented adds the named interfaces that a concrete type implements.
func (k *kin) implemented(y Symbol) {
	if y.Decl().Kind == domain.KindInterface {
		return
	}
	t := k.generic(y)
	seen := map[Symbol]bool{}
	for _, method := range k.methods(t) {
		// An interface that only embeds others declares no method to be found by.
		met := slices.DeleteFunc(k.requiring(method.Decl().Name), func(iface Symbol) bool {
			repeat := seen[iface]
			seen[iface] = true
			return repeat || !k.meets(t, k.requirementOf(iface))
		})
		for _, iface := range k.withEmbedders(met) {
			if d := iface.Decl(); d.Kind == domain.KindInterface && !d.Flags.Has(facts.Hidden) {
				if req := k.requirementOf(iface); k.meets(t, req) {
					k.add(iface.ID(), req.complete)
				}
			}
		}
	}
}

// satisfied adds the interface methods that a concrete method implements, for
// its own type or for one that has it by embedding.
func (k *kin) satisfied(method Symbol) {
	name := method.Decl().Name
	if method.Decl().Owner == "" {
		return
	}
	var types []*Value
	for _, iface := range k.requiring(name) {
		want := iface.unit.symbols(k.entry(iface, name).decls, 0)
		if len(want) == 0 || !k.provides(declared(method), want[0]) {
			continue
		}
		if types == nil {
			types = k.having(method)
		}
		if req := k.requirementOf(iface); slices.ContainsFunc(types, func(t *Value) bool { return k.meets(t, req) }) {
			k.addAll(want, req.complete)
		}
	}
}

// having returns the types whose method of that name is this one.
func (k *kin) having(method Symbol) []*Value {
	types := []*Value{}
	for _, y := range k.withEmbedders(k.ownersOf(method)) {
		t := k.generic(y)
		if got := k.Find(t, method.Decl().Name, 0); got != nil && slices.Contains(got.Symbols, method) {
			types = append(types, t)
		}
	}
	return types
}
