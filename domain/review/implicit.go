package review

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// A type that implements an interface by having its methods may have done so by accident. It is
// surely broken only where code is seen to take the one for the other.

// lapses has, by type, the interfaces that it no longer implements, each with whether that is just possible.
// The interface is "" for a library's that is not known.
type lapses map[domain.SymbolID]map[domain.SymbolID]bool

func (l lapses) add(sub, super domain.SymbolID, possible bool) {
	if l[sub] == nil {
		l[sub] = map[domain.SymbolID]bool{}
	}
	l[sub][super] = possible
}

// checkImplicit looks at a type or an interface whose member has changed.
func (c *comparison) checkImplicit(owner domain.SymbolID, ch change, lapsed lapses) {
	// A type that is spelled anew may be the same one.
	retyped := ch.then != nil && ch.now != nil && ch.then.name() == ch.now.name() && len(ch.then.decl().Params) == len(ch.now.decl().Params)
	if s, ok := c.now.declared(owner); ok && ch.then != nil && ch.then.decl().Owner != "" && !retyped && ch.then.decl().Flags.Has(facts.Exported) {
		lapsed.add(owner, "", true)
		if dead := ch.then.conventions().Dead; dead != nil && dead.Protocols[ch.then.decl().Name] && len(c.then.kinships(ch.then.symbol(), 1)) == 0 {
			c.mismatch(s, true, "no longer has "+ch.then.decl().Name+" as an interface may ask for it")
		}
	}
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
		super, exists := c.now.Symbol(k.super)
		_, library := k.super.Library()
		if isType && sub.Declaration().Kind != domain.KindInterface && !now[kinship{sub: k.sub, super: k.super}] &&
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

// findConversions reports where a type is taken for an interface that it no longer implements: as an
// argument, as the value of a variable, and possibly in a declaration that names both.
func (c *comparison) findConversions(lapsed lapses) {
	var keys []domain.Key
	interfaces, takers := map[domain.SymbolID]bool{}, map[domain.SymbolID]bool{}
	for sub, supers := range lapsed {
		keys = append(keys, domain.TargetKey(sub))
		for super := range supers {
			if interfaces[super] = true; isOurs(super) {
				keys = append(keys, domain.TargetKey(super))
			}
		}
	}
	var calls []domain.Key
	c.sourcesWith(keys, nil, func(f *source) {
		named := map[int32][]*domain.Ref{} // by declaration, the interfaces so far
		for i := range f.refs {
			ref := &f.refs[i]
			if _, library := ref.Target.Library(); interfaces[ref.Target] && ref.Target != "" || library && f.Decls[ref.From].Name == "_" {
				named[ref.From] = append(named[ref.From], ref)
				if id := f.Symbol(facts.DeclID(ref.From)); !takers[id] && f.Decls[ref.From].IsFunction() {
					takers[id], calls = true, append(calls, domain.TargetKey(id))
				}
			} else if lapsed[ref.Target] != nil {
				c.checkNamedTogether(f, ref, named[ref.From], lapsed[ref.Target])
			}
		}
	})
	c.sourcesWith(calls, nil, func(f *source) {
		for i := range f.refs {
			if ref := &f.refs[i]; ref.Role == domain.RoleCall && takers[ref.Target] {
				for _, pair := range f.inspect(ref).Passed {
					if possible, ok := lapsed[pair[0]][pair[1]]; ok {
						c.addBroken(f.item(ref, "passes %s as %s, which it no longer implements", c.now.label(pair[0]), c.now.label(pair[1])), possible)
					}
				}
			}
		}
	})
}

// assignment is what stands between the two types in `var _ Sink = &disk.File{}` and `var _ Sink = (*File)(nil)`.
var assignment = regexp.MustCompile(`^ *= *[(*&]*(\w+\.)?$`)

func (c *comparison) checkNamedTogether(f *source, sub *domain.Ref, supers []*domain.Ref, lapsed map[domain.SymbolID]bool) {
	for _, super := range slices.Backward(supers) {
		possible, known := lapsed[super.Target]
		if _, some := lapsed[""]; !known && (!some || isOurs(super.Target)) {
			continue
		}
		if f.code == "" {
			f.code = string(f.text(f.Path))
		}
		assigned := super.Line == sub.Line && super.Span.End <= sub.Span.Start && assignment.MatchString(f.code[super.Span.End:sub.Span.Start]) && !strings.Contains(f.code[sub.Span.End:lineAround(f.code, sub.Span).End], ".")
		if known || assigned {
			c.addBroken(f.item(sub, "takes %s for %s, which it no longer implements", sub.Name, c.now.label(super.Target)), possible || !known || !assigned)
		}
		return
	}
}
