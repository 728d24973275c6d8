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

// relativeSearch gathers the relatives of one symbol: its supertypes, its subtypes or its twins.
type relativeSearch struct {
	*Session
	links Linked
	found []Relative
}

type relativesQuery struct {
	id       domain.SymbolID
	relation string
}

// relatives answers once per symbol and relation. The result is shared.
func (r *Resolver) relatives(query relativesQuery, links Linked, gather func(*relativeSearch, Symbol)) ([]Relative, error) {
	return remember(r, &r.knownRelatives, query, func() ([]Relative, int, error) {
		found, err := r.gatherRelatives(query.id, links, gather)
		return slices.Clip(found), 1 + len(found)/4, err
	})
}

func (r *Resolver) gatherRelatives(id domain.SymbolID, links Linked, gather func(*relativeSearch, Symbol)) ([]Relative, error) {
	path, local, ok := id.Declaration()
	if !ok || local == "" {
		return nil, nil
	}
	u, err := r.unit(path)
	if u == nil || r.families[u.Family] == nil {
		return nil, err
	}
	k := &relativeSearch{Session: r.session(r.families[u.Family]), links: links}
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
	return r.relatives(relativesQuery{id, "super"}, nil, func(k *relativeSearch, y Symbol) {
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
	return r.relatives(relativesQuery{id, "sub"}, links, func(k *relativeSearch, y Symbol) {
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
	others, err := r.relatives(relativesQuery{id, "twin"}, nil, func(k *relativeSearch, y Symbol) {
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

func (q *relativeSearch) add(id domain.SymbolID, certain bool) {
	relative := Relative{ID: id}
	if certain {
		relative.Confidence = domain.Resolved
	}
	q.found = append(q.found, relative)
}

func (q *relativeSearch) addUnstated(y Symbol) {
	for y.Decl().Flags.Has(facts.Hidden) {
		y = y.Parent()
	}
	q.found = append(q.found, Relative{ID: y.ID(), Unstated: true})
}

func (q *relativeSearch) addAll(symbols []Symbol, certain bool) {
	for _, y := range q.defined(symbols) {
		for y.Decl().Flags.Has(facts.Hidden) {
			y = y.Parent()
		}
		q.add(y.ID(), certain)
	}
}

func (q *relativeSearch) generic(y Symbol) *Value { return InstanceOf(y, q.TypeParams(y)...) }

func (q *relativeSearch) supertypes(y Symbol) {
	for _, base := range q.bases(q.generic(y)) {
		switch {
		case base.bare:
		case base.Form == Instance && !base.Symbol().Decl().Flags.Has(facts.Hidden):
			q.addAll(base.Symbols, true)
		case base.Form == External && base.Name != "":
			q.add(domain.LibraryID(base.Name), true)
		}
	}
	if q.rules.Structural || q.rules.Shapes {
		q.implemented(y)
	}
}

func (q *relativeSearch) subtypes(y Symbol) {
	q.addAll(q.directSubtypes(y.ID(), domain.TargetKey(y.ID())), true)
	q.implementers(y, func(t *Value, req requirement) {
		if !q.states(t.Symbol(), y) && !q.inheritsFit(t, req) {
			q.addFitting(t.Symbols, req)
		}
	})
}

func (r *Resolver) librarySubtypes(id domain.SymbolID, links Linked) ([]Relative, error) {
	name, _ := id.Library()
	var found []Relative
	for _, rules := range r.families {
		k := &relativeSearch{Session: r.session(rules), links: links}
		if k.addAll(k.directSubtypes(id, domain.LibraryKey(name)), true); k.err != nil {
			return nil, k.err
		}
		found = append(found, k.found...)
	}
	slices.SortFunc(found, func(a, b Relative) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(found), nil
}

// directSubtypes returns the types that name a type as a base. For an extension block
// of a type that is not ours, it is the block.
func (q *relativeSearch) directSubtypes(id domain.SymbolID, key domain.Key) []Symbol {
	var subtypes []Symbol
	for _, holder := range q.naming(id, key) {
		if holder.Decl().Kind == domain.KindExtension {
			if t := q.Eval(holder, holder.Decl().Type); t.Form == Instance && !t.Symbol().Builtin() && !t.isVariable() {
				holder = t.Symbol()
			}
		}
		subtypes = append(subtypes, holder)
	}
	return subtypes
}

// naming returns the declarations that have a base of this id.
func (q *relativeSearch) naming(id domain.SymbolID, key domain.Key) []Symbol {
	paths, err := q.resolver.filesWith(key)
	q.fail(err)
	var holders []Symbol
	for _, path := range paths {
		u := q.unit(path)
		if u == nil || !slices.ContainsFunc(u.Decls, func(d facts.Decl) bool { return len(d.Bases) > 0 }) {
			continue
		}
		links, err := q.links.Links(path)
		if q.fail(err); links == nil {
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
func (q *relativeSearch) overridden(method Symbol) {
	if q.satisfied(method); q.rules.Structural {
		return
	}
	holder := method.Parent()
	bases := q.evalAll(holder.unit, holder.Decl().Bases)
	if holder.Decl().Kind != domain.KindExtension {
		bases = nil
		for _, base := range q.bases(q.generic(holder)) {
			bases = append(bases, base.Value)
		}
	}
	if holder.Decl().Kind == domain.KindExtension && q.rules.Extensions == Reopens {
		bases = q.reopened(q.Eval(holder, holder.Decl().Type))
	}
	for _, base := range bases {
		inherited := q.Find(base, method.Decl().Name, method.Decl().Space)
		if q.rules.SeparateStatics && method.Decl().Flags.Has(facts.Static) {
			inherited = q.Member(q.TypeOf(base), method.Decl().Name, method.Decl().Space)
		}
		for _, v := range inherited.Options() {
			if v.Form != Declared {
				continue
			}
			for _, y := range q.withoutOverridden(v.Symbols, v.env) {
				if overridable(y) && (q.isImplementation(holder) || q.overrides(method, y, v.env)) && !q.isDefault(y, v) {
					for _, definition := range q.defined([]Symbol{y}) {
						q.add(definition.ID(), true)
					}
				}
			}
		}
	}
}

// isImplementation reports whether the members of a holder are there for the sake of its bases alone.
func (q *relativeSearch) isImplementation(holder Symbol) bool {
	return holder.Decl().Kind == domain.KindExtension && q.rules.Extensions != Reopens
}

// isDefault reports whether one of some members only gives a body to another.
func (q *relativeSearch) isDefault(y Symbol, members *Value) bool {
	return q.rules.Extensions == Reopens && inExtension(y) && slices.ContainsFunc(members.Symbols, func(other Symbol) bool {
		return other.Decl().Flags.Has(facts.Abstract) && q.overrides(y, other, nil)
	})
}

// reopened returns what the members of a type's extension may override: its bases, or an interface itself.
func (q *relativeSearch) reopened(t *Value) []*Value {
	if t.Form == Instance && t.Symbol().Decl().Kind == domain.KindInterface {
		return []*Value{t}
	}
	var bases []*Value
	for _, a := range q.lineage(t) {
		if a.depth == 1 {
			bases = append(bases, a.Value)
		}
	}
	return bases
}

// membersOf returns what a type or a block declares under a method's name, with the type's extensions if they reopen it.
func (q *relativeSearch) membersOf(holder, method Symbol) []Symbol {
	d := method.Decl()
	if q.rules.Extensions != Reopens || holder.Decl().Kind == domain.KindExtension {
		return q.children(holder, d.Name, d.Space)
	}
	members, _ := q.declaredIn(nil, ancestor{Value: q.generic(holder)}, d.Name, d.Space)
	return members
}

// overriders adds the nearest method of the same name down each line of subtypes.
func (q *relativeSearch) overriders(method Symbol) {
	name, owner := method.Decl().Name, method.Parent()
	q.implementers(owner, func(t *Value, req requirement) {
		for _, v := range q.Find(t, name, 0).Options() {
			if v.Form == Declared && !q.states(v.Symbol().Parent(), owner) {
				q.addFitting(v.Symbols, req)
			}
		}
	})
	if q.rules.Structural {
		return
	}
	seen, subtypes := map[Symbol]bool{owner: true}, q.naming
	if q.rules.Extensions == Reopens {
		subtypes = q.directSubtypes
		if t := q.Eval(owner, owner.Decl().Type); inExtension(method) && t.Form == Instance {
			owner = t.Symbol()
		} else if method.Decl().Flags.Has(facts.Abstract) { // its defaults
			q.addAll(slices.DeleteFunc(q.membersOf(owner, method), func(y Symbol) bool { return !inExtension(y) || !q.overrides(y, method, nil) }), true)
		}
	}
	for queue := []Symbol{owner}; len(queue) > 0; queue = queue[1:] {
		for _, subtype := range subtypes(queue[0].ID(), domain.TargetKey(queue[0].ID())) {
			if seen[subtype] {
				continue
			}
			seen[subtype] = true
			own := slices.DeleteFunc(q.membersOf(subtype, method), func(y Symbol) bool {
				return !q.isImplementation(subtype) && !q.overrides(y, method, q.envIn(q.generic(subtype), owner))
			})
			if q.addAll(own, true); len(own) == 0 {
				queue = append(queue, subtype)
			}
		}
	}
}
