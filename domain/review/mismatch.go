package review

import (
	"fmt"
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

// inheritance pairs a type with a supertype, or a method with one that it overrides.
type inheritance struct {
	sub, super domain.SymbolID
	possible   bool
}

func (s *side) inheritances(id domain.SymbolID, depth int) []inheritance {
	symbol, ok := s.declared(id)
	if !ok || !symbol.CanHaveRelatives() {
		return nil
	}
	var all []inheritance
	for _, e := range s.Supertypes(symbol, depth).Edges {
		all = append(all, inheritance{id, e.Other, e.IsPossible()})
	}
	for _, e := range s.Subtypes(symbol, depth).Edges {
		all = append(all, inheritance{e.Other, id, e.IsPossible()})
	}
	return all
}

// findMismatches reports the implementations that matched what they implement, and no longer do.
func (c *comparison) findMismatches() {
	lapsed, newcomers := lostInterfaces{}, map[string]*unit{}
	for _, ch := range c.changes {
		if ch.then == nil && ch.now.decl().IsFunction() {
			newcomers[ch.now.likeness()] = ch.now
		}
	}
	for _, ch := range c.changes {
		u, state := ch.either(), c.now
		if ch.now == nil {
			state = c.then
		}
		switch d := u.decl(); {
		case ch.then != nil && ch.now != nil && !ch.inSignature():
		case d.Kind.IsType() && ch.inSignature():
			c.checkBases(ch)
		case u.ownerName() == "":
		case u.conventions().Calls.ImplicitInterfaces:
			if member, _ := state.Symbol(u.symbol()); d.IsFunction() || d.Flags.Has(facts.Embedded) {
				c.checkImplicit(state.Parent(&member), ch, lapsed)
			}
		case d.IsFunction() || u.conventions().Calls.StrictOverrides || u.isAbstract():
			c.checkMember(ch, newcomers)
		}
	}
	c.findConversions(lapsed)
}

// likeness is equal for the methods of one type that take the same parameters.
func (u *unit) likeness() string {
	return fmt.Sprint(u.Path, u.ownerName(), shape([]*facts.Decl{u.decl()}))
}

// checkMember looks at a member of a type that was added, removed or given another signature.
func (c *comparison) checkMember(ch change, newcomers map[string]*unit) {
	renamed := ch.then != nil && ch.now != nil && ch.then.name() != ch.now.name()
	if ch.now != nil && ch.now.isAbstract() && (ch.then == nil || renamed || !ch.then.isAbstract()) {
		c.checkProvided(ch.now.symbol())
	}
	if ch.then == nil {
		return
	}
	successor, underOurs := ch.now, false
	if ch.now == nil {
		successor = newcomers[ch.then.likeness()]
	}
	for _, k := range c.then.inheritances(ch.then.symbol(), 1) {
		c.checkOverride(k, successor)
		underOurs = underOurs || k.sub == ch.then.symbol() && isOurs(k.super)
	}
	if !underOurs && (ch.now == nil || renamed) {
		c.checkRequired(ch.then)
	}
	// What a library asks of an implementation is not known, but it asked for what there was.
	if !underOurs && ch.then.isImplementation() && (ch.now == nil || renamed || len(ch.then.decl().Params) != len(ch.now.decl().Params)) {
		if successor != nil && successor.isImplementation() && (ch.now != nil || successor.parent().decl().Kind == domain.KindExtension && successor.parent().decl().Signature == ch.then.parent().decl().Signature) &&
			!slices.ContainsFunc(c.now.inheritances(successor.symbol(), 1), func(k inheritance) bool { return isOurs(k.super) }) {
			c.addBroken(successor.item("no longer matches the "+ch.then.decl().Name+" that it implemented"), true)
		}
		if block, o := ch.then.parent().decl(), c.now.outline(ch.then.Path); (ch.now == nil || renamed) && block.Kind == domain.KindExtension && o != nil {
			if at := slices.IndexFunc(o.Decls, func(d facts.Decl) bool { return d.Kind == block.Kind && d.Signature == block.Signature }); at >= 0 {
				c.addBroken(place{o, facts.DeclID(at)}.item("no longer has "+ch.then.decl().Name+", which may be required"), true)
			}
		}
	}
	if renamed && ch.now.isImplementation() && underOurs && len(c.now.inheritances(ch.now.symbol(), 1)) == 0 {
		c.addBroken(ch.now.item("no longer overrides "+ch.then.decl().Name), true)
	}
}

// checkRequired reports a type that has lost a member which a library's interface asks of it.
func (c *comparison) checkRequired(member *unit) {
	old, _ := c.then.Symbol(member.symbol())
	owner, ok := c.now.declared(c.then.Parent(&old))
	if !ok || owner.Declaration().Kind == domain.KindInterface || owner.Declaration().Flags.Has(facts.Abstract) || member.parent().decl().Kind == domain.KindExtension ||
		slices.ContainsFunc(placeOf(owner).members(), func(p place) bool { return p.decl().Name == old.Name }) {
		return
	}
	above, known := c.now.Supertypes(owner, 1).Edges, member.conventions().Names.Bases
	for _, e := range above {
		if known[lastWord(e.Other)][old.Name] && !slices.ContainsFunc(above, func(other xref.Edge) bool {
			return other.Other != e.Other && (isOurs(other.Other) || known.MayHave(lastWord(other.Other), old.Name))
		}) {
			c.mismatch(owner, owner.Declaration().Flags.Has(facts.Merges) || len(owner.Declaration().Decorators) > 0 || !member.conventions().Calls.ImplicitSuper,
				"does not implement "+lastWord(e.Other)+"."+old.Name)
		}
	}
}

// isAbstract reports whether a member is left to the types below its own.
func (p place) isAbstract() bool {
	calls := &p.conventions().Calls
	return p.decl().Flags.Has(facts.Abstract) || calls.Lenient && p.parent().decl().Kind == domain.KindInterface && calls.NeedsField(p.decl())
}

// isImplementation reports whether a member must have one above it: it says so, or it is in a block that implements a trait.
func (p place) isImplementation() bool {
	block := p.parent().decl()
	return saysOverride(p.decl()) || p.conventions().Calls.StrictOverrides && block.Kind == domain.KindExtension && len(block.Bases) > 0
}

// checkBases looks at the overrides of a type whose bases may have changed.
func (c *comparison) checkBases(ch change) {
	for _, member := range ch.then.members() {
		if member.decl().IsFunction() && saysOverride(member.decl()) {
			for _, k := range c.then.inheritances(member.symbol(), 1) {
				sub, ok := c.now.declared(k.sub)
				if ok && k.sub == member.symbol() && saysOverride(sub.Declaration()) && len(c.now.Overridden(sub)) == 0 && isOurs(k.super) {
					c.mismatch(sub, k.possible || len(c.now.LibraryAncestors(sub)) > 0 || len(sub.Outline.Decls[sub.Declaration().Parent].Bases) > 0, "no longer overrides "+c.then.label(k.super))
				}
			}
		}
	}
}

func (c *comparison) mismatch(s *xref.Symbol, possible bool, detail string) {
	c.addBroken(placeOf(s).item(detail), possible)
}

// checkOverride looks at what has become of a method and the one that it overrode. A successor is what the changed one of the two may have become.
func (c *comparison) checkOverride(k inheritance, successor *unit) {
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
	case !hasSub || len(c.now.Overridden(sub)) > 0:
	case placeOf(sub).isImplementation():
		// The type above may have gone too, or the method may be a library's now.
		possible := k.possible || c.lostOwner(k.super) || len(c.now.LibraryAncestors(sub)) > len(c.then.LibraryAncestors(oldSub))
		c.mismatch(sub, possible, "overrides "+placeOf(oldSuper).name()+", which is gone")
	case successor != nil && successor.decl().Name != sub.Name:
		c.mismatch(sub, true, "overrode "+placeOf(oldSuper).name()+", which is now "+successor.name())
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
	for subtype, possible := range c.now.lacking(id) {
		if _, before := lacked[subtype]; !before {
			s, _ := c.now.declared(subtype)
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
		if namesake.Outline != nil && !placeOf(&namesake).isAbstract() {
			providers[placeOf(&namesake).ownerName()] = true
		}
	}
	found := map[domain.SymbolID]bool{}
	for _, e := range s.Subtypes(owner, lineageDepth).Edges {
		subtype, ok := s.declared(e.Other)
		if d := subtype.Declaration(); !ok || !d.Kind.IsType() || d.Kind == domain.KindInterface || d.Flags.Has(facts.Abstract) {
			continue
		}
		provided, possible, language := providers[subtype.Name], e.IsPossible(), placeOf(subtype).conventions()
		for _, above := range s.Supertypes(subtype, lineageDepth).Edges {
			ancestor, ours := s.declared(above.Other)
			provided = provided || ours && providers[ancestor.Name]
			possible = possible || !ours && !language.Calls.StrictOverrides && language.Names.Bases.MayHave(lastWord(above.Other), method.Name)
		}
		if !provided {
			found[e.Other] = possible
		}
	}
	return found
}
