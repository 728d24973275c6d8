package review

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// A type that implements an interface by having its methods may have done so by accident. It is
// surely broken only where code is seen to take the one for the other.

// lostInterfaces has, by type, the interfaces that it no longer implements, each with whether that is just possible.
// The interface is "" for a library's that is not known.
type lostInterfaces map[domain.SymbolID]map[domain.SymbolID]bool

func (l lostInterfaces) add(sub, super domain.SymbolID, possible bool) {
	if l[sub] == nil {
		l[sub] = map[domain.SymbolID]bool{}
	}
	l[sub][super] = possible
}

// checkImplicit looks at a type or an interface whose member has changed.
func (c *comparison) checkImplicit(owner domain.SymbolID, ch change, lapsed lostInterfaces) {
	// A type that is spelled anew may be the same one.
	retyped := ch.then != nil && ch.now != nil && ch.then.name() == ch.now.name() && len(ch.then.decl().Params) == len(ch.now.decl().Params)
	if s, ok := c.now.declared(owner); ok && ch.then != nil && ch.then.decl().Owner != "" && !retyped && ch.then.decl().Flags.Has(facts.Exported) {
		lapsed.add(owner, "", true)
		if dead := ch.then.conventions().Dead; dead != nil && dead.Protocols[ch.then.decl().Name] && len(c.then.inheritances(ch.then.symbol(), 1)) == 0 {
			c.mismatch(s, true, "no longer has "+ch.then.decl().Name+" as an interface may ask for it")
		}
	}
	if c.checked[owner] {
		return
	}
	c.checked[owner] = true
	now := map[inheritance]bool{}
	for _, k := range c.now.inheritances(owner, 1) {
		now[inheritance{sub: k.sub, super: k.super}] = true
	}
	for _, k := range c.then.inheritances(owner, 1) {
		sub, isType := c.now.declared(k.sub)
		super, exists := c.now.Symbol(k.super)
		_, library := k.super.Library()
		if isType && sub.Declaration().Kind != domain.KindInterface && !now[inheritance{sub: k.sub, super: k.super}] &&
			(library || exists && super.Declaration().Kind == domain.KindInterface) {
			lapsed.add(k.sub, k.super, k.possible || retyped)
			c.mismatch(sub, true, "no longer implements "+c.now.label(k.super))
		}
	}
}

// label names a type of ours or of a library.
func (s *side) label(id domain.SymbolID) string {
	if ours, ok := s.declared(id); ok {
		return placeOf(ours).name()
	}
	name, _ := id.Library()
	return name
}

// findConversions reports where a value is taken for an interface that its type no longer implements. It looks
// in the declarations that name the type, or name one that does.
func (c *comparison) findConversions(lapsed lostInterfaces) {
	var keys []domain.Key
	givers := map[domain.SymbolID]bool{}
	for sub := range lapsed {
		keys, givers[sub] = append(keys, domain.TargetKey(sub)), true
	}
	c.sourcesWith(slices.Clone(keys), nil, func(f *source) {
		for _, ref := range f.refs {
			if id := f.Symbol(facts.DeclID(ref.From)); len(lapsed[ref.Target]) > domain.OneIf(lapsed[ref.Target][""]) && !givers[id] {
				keys, givers[id] = append(keys, domain.TargetKey(id)), true
			}
		}
	})
	c.sourcesWith(keys, nil, func(f *source) {
		concerned := map[int32]bool{}
		for _, ref := range f.refs {
			concerned[ref.From] = concerned[ref.From] || givers[ref.Target]
		}
		report := func(ref *domain.Ref, verb string, sub, super domain.SymbolID, unsure bool) {
			possible, known := lapsed[sub][super]
			if known && super != "" || lapsed[sub][""] && f.Decls[ref.From].Name == "_" && super != "" && !isOurs(super) {
				c.addBroken(f.item(ref, "%s %s as %s, which it no longer implements", verb, c.now.label(sub), c.now.label(super)), possible || unsure || !known)
			}
		}
		for i := range f.refs {
			ref := &f.refs[i]
			if !givers[ref.Target] && (ref.Role != domain.RoleCall || !concerned[ref.From]) {
				continue
			}
			why := f.inspect(ref)
			library, _ := ref.Target.Library()
			for n, pair := range why.Passed {
				if takes := f.conventions().Calls.Takes[library]; n < len(takes) && takes[n] != "" {
					pair[1] = domain.LibraryID(takes[n])
				}
				report(ref, "passes", pair[0], pair[1], false)
			}
			if lapsed[why.Type] != nil {
				super, unsure := f.wantedAt(ref, ref.Target == why.Type, why.Results)
				report(ref, "gives", why.Type, super, unsure)
			}
		}
	})
}

// wantedAt returns the type of the result, the variable or the field that is given the value of a reference to a function, a variable or a type.
func (f *source) wantedAt(ref *domain.Ref, isType bool, results []domain.SymbolID) (wanted domain.SymbolID, unsure bool) {
	l, at := f.tokenOf(ref)
	start, end := l.qualified(at), at+1
	if l.is(start-1, "*") && l.is(start-2, "(") || l.is(start-1, "(") && l.is(start-2, "new") {
		start, end, isType = start-2, end+1, false
	}
	if l.is(end, "(") || isType && l.is(end, "{") {
		end, isType = l.edge(end, 1)+1, false
	}
	start -= domain.OneIf(l.is(start-1, "&"))
	switch {
	case isType, l.is(end, ".", "[", "(", "=", "!"):
	case l.is(start-1, "=") && l.is(start-2, "error"):
		return domain.LibraryID("error"), false
	case l.is(start-1, "=") && !l.is(end, ","), l.is(start-1, ":") && l.is(start-3, "{", ","):
		if n, ok := slices.BinarySearchFunc(f.refs, l.starts[max(start-2, 0)], func(r domain.Ref, at int32) int { return int(r.Span.Start - at) }); ok {
			return f.inspect(&f.refs[n]).Type, false
		}
	case l.is(start-1, "return", ","):
		n := 0
		for _, i := range l.level(start, -1) {
			if n += domain.OneIf(l.is(i, ",")); l.is(i, "=", ":") || n >= len(results) {
				break
			} else if l.is(i, "return") { // which may be that of a function literal
				first, _ := slices.BinarySearch(l.starts[:i], f.Decls[ref.From].NameSpan.Start)
				return results[n], slices.Contains(l.tokens[first:i], "func")
			}
		}
	}
	return "", false
}
