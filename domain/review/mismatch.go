package review

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

// lineageDepth is more levels than a hierarchy of types has.
const lineageDepth = 32

func placeOf(s *xref.Symbol) place { return place{s.Outline, s.Decl} }

// declared returns a declaration of this state.
func (s *side) declared(id domain.SymbolID) (*xref.Symbol, bool) {
	symbol, ok := s.Symbol(id)
	return &symbol, ok && symbol.Outline != nil && symbol.Decl != 0
}

// kinship is a type or a method with one above it.
type kinship struct {
	sub, super domain.SymbolID
	possible   bool
}

func (s *side) kinships(id domain.SymbolID, depth int) []kinship {
	symbol, ok := s.declared(id)
	if !ok || !symbol.CanHaveRelatives() {
		return nil
	}
	var all []kinship
	for _, e := range s.Supertypes(symbol, depth).Edges {
		all = append(all, kinship{id, e.Other, e.IsPossible()})
	}
	for _, e := range s.Subtypes(symbol, depth).Edges {
		all = append(all, kinship{e.Other, id, e.IsPossible()})
	}
	return all
}

// findMismatches reports the implementations that matched what they implement, and no longer do.
func (c *comparison) findMismatches() {
	for _, ch := range c.changes {
		u, state := cmp.Or(ch.now, ch.then), c.now
		if ch.now == nil {
			state = c.then
		}
		if !u.decl().IsFunction() || u.ownerName() == "" || ch.then != nil && ch.now != nil && !ch.inSignature() {
			continue
		}
		method, _ := state.Symbol(u.symbol())
		if owner := state.Parent(&method); u.conventions().Calls.ImplicitInterfaces {
			c.checkImplicit(owner)
			continue
		}
		if ch.now != nil && u.decl().Flags.Has(facts.Abstract) && (ch.then == nil || ch.then.name() != u.name()) {
			c.checkProvided(u.symbol())
		}
		if ch.then != nil {
			for _, k := range c.then.kinships(ch.then.symbol(), 1) {
				c.checkOverride(k)
			}
		}
	}
}

// checkImplicit is for types that implement an interface by having its methods.
func (c *comparison) checkImplicit(owner domain.SymbolID) {
	if c.checked[owner] {
		return
	}
	c.checked[owner] = true
	now := map[kinship]bool{}
	for _, k := range c.now.kinships(owner, 1) {
		now[kinship{sub: k.sub, super: k.super}] = true
	}
	for _, k := range c.then.kinships(owner, 1) {
		sub, isType := c.now.declared(k.sub)
		super, isInterface := c.now.declared(k.super)
		if isType && isInterface && sub.Declaration().Kind != domain.KindInterface && super.Declaration().Kind == domain.KindInterface &&
			!now[kinship{sub: k.sub, super: k.super}] {
			c.mismatch(sub, k.possible, "no longer implements "+placeOf(super).name())
		}
	}
}

func (c *comparison) mismatch(s *xref.Symbol, possible bool, detail string) {
	item := placeOf(s).item(detail)
	item.Possible = possible
	c.addBroken(item)
}

// checkOverride looks at what has become of a method and the one that it overrode.
func (c *comparison) checkOverride(k kinship) {
	oldSub, hadSub := c.then.declared(k.sub)
	oldSuper, hadSuper := c.then.declared(k.super)
	if !hadSub || !hadSuper || oldSub.Declaration().Kind == domain.KindConstructor || oldSub.Name == placeOf(oldSub).conventions().Calls.Initialiser {
		return
	}
	sub, hasSub := c.now.declared(k.sub)
	super, hasSuper := c.now.declared(k.super)
	switch {
	case hasSub && hasSuper:
		lost := placeOf(sub).conventions().Calls.Overloads && !slices.Contains(c.now.Overridden(sub), k.super)
		if lost || standsIn(oldSub, oldSuper) && !standsIn(sub, super) {
			c.mismatch(sub, k.possible, "no longer matches "+placeOf(super).name()+": "+domain.Clip(super.Declaration().Signature, 160))
		}
	case hasSuper && super.Declaration().Flags.Has(facts.Abstract):
		c.checkProvided(k.super)
	case hasSub && len(c.now.Overridden(sub)) == 0 && (placeOf(sub).conventions().Calls.StrictOverrides || saysOverride(sub.Declaration())):
		c.mismatch(sub, k.possible, "overrides "+placeOf(oldSuper).name()+", which is gone")
	}
}

// saysOverride reports whether a method is marked as an override, which is an error where it overrides nothing.
func saysOverride(d *facts.Decl) bool {
	return slices.ContainsFunc(slices.Concat(d.Decorators, tokens("", d.Signature)), func(word string) bool {
		return word != d.Name && strings.EqualFold(strings.TrimPrefix(word, `\`), "override")
	})
}

// standsIn reports whether a method takes as many arguments as the one above it may be given.
func standsIn(sub, super *xref.Symbol) bool {
	least, most := arity(sub.Declaration().Params)
	fewest, all := arity(super.Declaration().Params)
	if placeOf(sub).conventions().Calls.Lenient {
		return least <= all // it may ignore the rest
	}
	return least <= fewest && most >= all
}

func arity(params []facts.Param) (least, most int) {
	const unbounded = 1 << 16
	for _, p := range params {
		if p.Mode&(facts.Optional|facts.Variadic) == 0 {
			least++
		}
		if most++; p.Mode&facts.Variadic != 0 {
			most = unbounded
		}
	}
	return least, min(most, unbounded)
}

// checkProvided reports the concrete types that have come to lack an abstract method.
func (c *comparison) checkProvided(id domain.SymbolID) {
	method, _ := c.now.declared(id)
	if c.checked[id] || isOptional(method.Declaration()) {
		return
	}
	c.checked[id] = true
	lacked := c.then.lacking(id)
	for heir, possible := range c.now.lacking(id) {
		if _, before := lacked[heir]; !before {
			s, _ := c.now.declared(heir)
			c.mismatch(s, possible, "does not implement "+placeOf(method).name())
		}
	}
}

// isOptional tells TypeScript's `name?(): T`.
func isOptional(d *facts.Decl) bool {
	words := tokens("", d.Signature)
	at := slices.Index(words, d.Name)
	return at >= 0 && at+1 < len(words) && words[at+1] == "?"
}

// lacking returns the concrete types below a method's own that neither have nor
// inherit a body for it, each with whether a library's type may supply one.
func (s *side) lacking(id domain.SymbolID) map[domain.SymbolID]bool {
	method, ok := s.declared(id)
	if !ok {
		return nil
	}
	owner, ok := s.declared(s.Parent(method))
	if !ok {
		return nil
	}
	providers := map[string]bool{}
	for _, namesake := range s.Named(method.Name) {
		if namesake.Outline != nil && !namesake.Declaration().Flags.Has(facts.Abstract) {
			providers[placeOf(&namesake).ownerName()] = true
		}
	}
	found := map[domain.SymbolID]bool{}
	for _, e := range s.Subtypes(owner, lineageDepth).Edges {
		heir, ok := s.declared(e.Other)
		if d := heir.Declaration(); !ok || !d.Kind.IsType() || d.Kind == domain.KindInterface || d.Flags.Has(facts.Abstract) {
			continue
		}
		provided, possible, calls := providers[heir.Name], e.IsPossible(), &placeOf(heir).conventions().Calls
		for _, above := range s.Supertypes(heir, lineageDepth).Edges {
			ancestor, ours := s.declared(above.Other)
			provided = provided || ours && providers[ancestor.Name]
			possible = possible || !ours && !calls.StrictOverrides && !calls.EmptyBases[ancestor.Word()]
		}
		if !provided {
			found[e.Other] = possible
		}
	}
	return found
}
