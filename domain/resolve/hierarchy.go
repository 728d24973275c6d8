package resolve

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Relative is a direct supertype or subtype, or a method that overrides another or is overridden by it.
type Relative struct {
	ID         domain.SymbolID
	Confidence domain.Confidence
	// Unstated is set where the language lets one stand in for the other although no declaration relates
	// them: a class has an interface's members, or a function is put in a field. That is only possible.
	Unstated bool
	// Filled is set on the second kind, which may also be a class in a field.
	Filled bool
}

// Linked gives the links of files, from which subtypes are found.
type Linked interface {
	Links(path string) (*domain.Links, error)
}

// kin gathers the answer to one question about a symbol.
type kin struct {
	*Session
	links Linked
	found []Relative
}

type relativesQuery struct {
	id       domain.SymbolID
	relation string
}

// relatives answers once per symbol and relation. The result is shared.
func (r *Resolver) relatives(query relativesQuery, links Linked, gather func(*kin, Symbol)) ([]Relative, error) {
	return remember(r, &r.kin, query, func() ([]Relative, int, error) {
		found, err := r.gatherRelatives(query.id, links, gather)
		return slices.Clip(found), 1 + len(found)/4, err
	})
}

func (r *Resolver) gatherRelatives(id domain.SymbolID, links Linked, gather func(*kin, Symbol)) ([]Relative, error) {
	path, local, ok := id.Declaration()
	if !ok || local == "" {
		return nil, nil
	}
	u, err := r.unit(path)
	if u == nil || r.families[u.Family] == nil {
		return nil, err
	}
	k := &kin{Session: r.session(r.families[u.Family]), links: links}
	k.units[path] = u
	for _, decl := range u.Find(local) {
		for _, y := range k.withForwards(Symbol{u, decl}) {
			gather(k, y)
		}
	}
	found := slices.DeleteFunc(k.found, func(rel Relative) bool { return rel.ID == id })
	slices.SortFunc(found, func(a, b Relative) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(b.Confidence, a.Confidence))
	})
	return slices.CompactFunc(found, func(a, b Relative) bool { return a.ID == b.ID }), k.err
}

// Supertypes returns, sorted, what a type directly extends or implements, or
// the nearest methods that a method overrides or implements. The list is shared.
func (r *Resolver) Supertypes(id domain.SymbolID) ([]Relative, error) {
	return r.relatives(relativesQuery{id, "super"}, nil, func(k *kin, y Symbol) {
		if y.Decl().Kind.IsType() {
			k.supertypes(y)
		} else if overridable(y) {
			k.overridden(y)
		}
		if isCalled(y.Decl()) {
			k.filled(y, true)
		}
	})
}

// Subtypes is the inverse of Supertypes, for a symbol of the repository's. An
// unnamed subtype is given as the declaration around it.
func (r *Resolver) Subtypes(id domain.SymbolID, links Linked) ([]Relative, error) {
	if _, library := id.Library(); library {
		return r.librarySubtypes(id, links)
	}
	return r.relatives(relativesQuery{id, "sub"}, links, func(k *kin, y Symbol) {
		if y.Decl().Kind.IsType() {
			k.subtypes(y)
			return
		}
		if overridable(y) {
			k.overriders(y)
		}
		if y.Decl().Kind.IsValue() || holdsMembers(y.Parent().Decl().Kind) && k.rules.Shapes {
			k.filled(y, false)
		}
	})
}

// Twins returns, sorted, a symbol and the other declarations of it that its
// package has for other builds, or that are its prototypes and definitions.
func (r *Resolver) Twins(id domain.SymbolID) ([]domain.SymbolID, error) {
	others, err := r.relatives(relativesQuery{id, "twin"}, nil, func(k *kin, y Symbol) {
		if k.rules.Split != nil {
			k.counterparts(y)
		}
		d := y.Decl()
		if !k.rules.Structural || y.unit.Constraint == "" || d.Flags.Has(facts.Local) {
			return
		}
		top := y
		if d.Parent != 0 {
			top = y.Parent()
		}
		for _, twin := range k.inPackage(nil, y.unit.Package, top.Decl().Owner, top.Decl().Name, 0) {
			if twin.unit != y.unit && twin.unit.Constraint != y.unit.Constraint {
				k.addAll(twin.unit.symbols(twin.unit.Find(d.ID), 0), true)
			}
		}
	})
	twins := []domain.SymbolID{id}
	for _, other := range others {
		twins = append(twins, other.ID)
	}
	slices.Sort(twins)
	return twins, err
}

func overridable(y Symbol) bool {
	d := y.Decl()
	member := d.Owner != "" || holdsMembers(y.Parent().Decl().Kind) || y.Parent().Decl().Kind == domain.KindExtension ||
		len(y.Parent().Decl().Bases) > 0
	return member && d.Kind != domain.KindConstructor && !d.Flags.Has(facts.Private|facts.Local) &&
		(d.IsFunction() || d.Kind == domain.KindProperty)
}

func (k *kin) add(id domain.SymbolID, certain bool) {
	relative := Relative{ID: id}
	if certain {
		relative.Confidence = domain.Resolved
	}
	k.found = append(k.found, relative)
}

func (k *kin) addUnstated(y Symbol) {
	for y.Decl().Flags.Has(facts.Hidden) {
		y = y.Parent()
	}
	k.found = append(k.found, Relative{ID: y.ID(), Unstated: true})
}

func (k *kin) addAll(symbols []Symbol, certain bool) {
	for _, y := range k.defined(symbols) {
		for y.Decl().Flags.Has(facts.Hidden) {
			y = y.Parent()
		}
		k.add(y.ID(), certain)
	}
}

func (k *kin) generic(y Symbol) *Value { return InstanceOf(y, k.TypeParams(y)...) }

func (k *kin) supertypes(y Symbol) {
	for _, base := range k.bases(k.generic(y)) {
		switch {
		case base.bare:
		case base.Form == Instance && !base.Symbol().Decl().Flags.Has(facts.Hidden):
			k.addAll(base.Symbols, true)
		case base.Form == External && base.Name != "":
			k.add(domain.LibraryID(base.Name), true)
		}
	}
	if k.rules.Structural || k.rules.Shapes {
		k.implemented(y)
	}
}

func (k *kin) subtypes(y Symbol) {
	k.addAll(k.heirs(y.ID(), domain.TargetKey(y.ID())), true)
	k.implementers(y, func(t *Value, req requirement) {
		if !k.states(t.Symbol(), y) && !k.inheritsFit(t, req) {
			k.addFitting(t.Symbols, req)
		}
	})
}

func (r *Resolver) librarySubtypes(id domain.SymbolID, links Linked) ([]Relative, error) {
	name, _ := id.Library()
	var found []Relative
	for _, rules := range r.families {
		k := &kin{Session: r.session(rules), links: links}
		if k.addAll(k.heirs(id, domain.LibraryKey(name)), true); k.err != nil {
			return nil, k.err
		}
		found = append(found, k.found...)
	}
	slices.SortFunc(found, func(a, b Relative) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(found), nil
}

// heirs returns the types that name a type as a base. For an extension block
// of a type that is not ours, it is the block.
func (k *kin) heirs(id domain.SymbolID, key domain.Key) []Symbol {
	var heirs []Symbol
	for _, holder := range k.naming(id, key) {
		if holder.Decl().Kind == domain.KindExtension {
			if t := k.Eval(holder, holder.Decl().Type); t.Form == Instance && !t.Symbol().Builtin() && !t.isVariable() {
				holder = t.Symbol()
			}
		}
		heirs = append(heirs, holder)
	}
	return heirs
}

// naming returns the declarations that have a base of this id.
func (k *kin) naming(id domain.SymbolID, key domain.Key) []Symbol {
	paths, err := k.resolver.filesWith(key)
	k.fail(err)
	var holders []Symbol
	for _, path := range paths {
		u := k.unit(path)
		if u == nil || !slices.ContainsFunc(u.Decls, func(d facts.Decl) bool { return len(d.Bases) > 0 }) {
			continue
		}
		links, err := k.links.Links(path)
		if k.fail(err); links == nil {
			continue
		}
		for _, ref := range links.Refs {
			if ref.Role == domain.RoleBase && ref.Target == id && int(ref.From) < len(u.Decls) {
				holders = append(holders, Symbol{u, facts.DeclID(ref.From)})
			}
		}
	}
	return holders
}

// overridden adds the nearest method of the same name up each line of bases.
func (k *kin) overridden(method Symbol) {
	if k.satisfied(method); k.rules.Structural {
		return
	}
	holder := method.Parent()
	bases := k.evalAll(holder.unit, holder.Decl().Bases)
	if holder.Decl().Kind != domain.KindExtension {
		bases = nil
		for _, base := range k.bases(k.generic(holder)) {
			bases = append(bases, base.Value)
		}
	}
	if holder.Decl().Kind == domain.KindExtension && k.rules.Extensions == Reopens {
		bases = k.reopened(k.Eval(holder, holder.Decl().Type))
	}
	for _, base := range bases {
		inherited := k.Find(base, method.Decl().Name, method.Decl().Space)
		if k.rules.SeparateStatics && method.Decl().Flags.Has(facts.Static) {
			inherited = k.Member(k.TypeOf(base), method.Decl().Name, method.Decl().Space)
		}
		for _, v := range inherited.Options() {
			if v.Form != Declared {
				continue
			}
			for _, y := range k.withoutOverridden(v.Symbols, v.env) {
				if overridable(y) && (k.isImplementation(holder) || k.overrides(method, y, v.env)) && !k.isDefault(y, v) {
					for _, definition := range k.defined([]Symbol{y}) {
						k.add(definition.ID(), true)
					}
				}
			}
		}
	}
}

// isImplementation reports whether the members of a holder are there for the sake of its bases alone.
func (k *kin) isImplementation(holder Symbol) bool {
	return holder.Decl().Kind == domain.KindExtension && k.rules.Extensions != Reopens
}

// isDefault reports whether one of some members only gives a body to another.
func (k *kin) isDefault(y Symbol, members *Value) bool {
	return k.rules.Extensions == Reopens && inExtension(y) && slices.ContainsFunc(members.Symbols, func(other Symbol) bool {
		return other.Decl().Flags.Has(facts.Abstract) && k.overrides(y, other, nil)
	})
}

// reopened returns what the members of a type's extension may override: its bases, or an interface itself.
func (k *kin) reopened(t *Value) []*Value {
	if t.Form == Instance && t.Symbol().Decl().Kind == domain.KindInterface {
		return []*Value{t}
	}
	var bases []*Value
	for _, a := range k.lineage(t) {
		if a.depth == 1 {
			bases = append(bases, a.Value)
		}
	}
	return bases
}

// membersOf returns what a type or a block declares under a method's name, with the type's extensions if they reopen it.
func (k *kin) membersOf(holder, method Symbol) []Symbol {
	d := method.Decl()
	if k.rules.Extensions != Reopens || holder.Decl().Kind == domain.KindExtension {
		return k.children(holder, d.Name, d.Space)
	}
	members, _ := k.declaredIn(nil, ancestor{Value: k.generic(holder)}, d.Name, d.Space)
	return members
}

// overriders adds the nearest method of the same name down each line of heirs.
func (k *kin) overriders(method Symbol) {
	name, owner := method.Decl().Name, method.Parent()
	k.implementers(owner, func(t *Value, req requirement) {
		for _, v := range k.Find(t, name, 0).Options() {
			if v.Form == Declared && !k.states(v.Symbol().Parent(), owner) {
				k.addFitting(v.Symbols, req)
			}
		}
	})
	if k.rules.Structural {
		return
	}
	seen, heirs := map[Symbol]bool{owner: true}, k.naming
	if k.rules.Extensions == Reopens {
		heirs = k.heirs
		if t := k.Eval(owner, owner.Decl().Type); inExtension(method) && t.Form == Instance {
			owner = t.Symbol()
		} else if method.Decl().Flags.Has(facts.Abstract) { // its defaults
			k.addAll(slices.DeleteFunc(k.membersOf(owner, method), func(y Symbol) bool { return !inExtension(y) || !k.overrides(y, method, nil) }), true)
		}
	}
	for queue := []Symbol{owner}; len(queue) > 0; queue = queue[1:] {
		for _, heir := range heirs(queue[0].ID(), domain.TargetKey(queue[0].ID())) {
			if seen[heir] {
				continue
			}
			seen[heir] = true
			own := slices.DeleteFunc(k.membersOf(heir, method), func(y Symbol) bool {
				return !k.isImplementation(heir) && !k.overrides(y, method, k.envIn(k.generic(heir), owner))
			})
			if k.addAll(own, true); len(own) == 0 {
				queue = append(queue, heir)
			}
		}
	}
}
