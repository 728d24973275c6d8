package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// spot finds a use again after the lines around it have changed.
type spot struct{ name, line string }

func spotOf(text string, ref *domain.Ref) spot {
	line := lineAround(text, ref.Span)
	return spot{ref.Name, strings.Join(strings.Fields(text[line.Start:line.End]), "")}
}

func isOurs(id domain.SymbolID) bool {
	_, _, declared := id.Declaration()
	_, isPackage := id.Package()
	return declared || isPackage
}

func (c *comparison) breaks(path string, ref *domain.Ref, possible bool, format string, args ...any) {
	if o := c.now.outline(path); o != nil {
		item := place{o, facts.DeclID(ref.From)}.whole().item(fmt.Sprintf(format, args...))
		item.Line, item.Possible = int(ref.Line), possible
		c.Broken = append(c.Broken, item)
	}
}

// findLostUses reports the names that were bound to a symbol and now are bound to nothing.
func (c *comparison) findLostUses() {
	removed := map[string]domain.SymbolID{} // what a bare name could mean
	for _, ch := range c.changes {
		if u := ch.then; u != nil && u.id != 0 && u.ownerName() == "" && (ch.now == nil || ch.now.name() != u.name()) {
			removed[u.Family+" "+u.decl().Name] = u.symbol()
		}
	}
	for _, path := range union(slices.Collect(maps.Keys(c.past.links)), c.past.paths()) {
		if c.now.outline(path) != nil && (c.past.differs(path) || !slices.Equal(c.then.refs(path), c.now.refs(path))) {
			c.lostUsesIn(path, removed)
		}
	}
}

func (c *comparison) lostUsesIn(path string, removed map[string]domain.SymbolID) {
	was, gone := map[spot]domain.SymbolID{}, map[string]domain.SymbolID{}
	text := string(c.then.text(path))
	for _, ref := range c.then.refs(path) {
		if at := spotOf(text, &ref); ref.Via != domain.Implied && !isOurs(was[at]) {
			if was[at] = ref.Target; isOurs(ref.Target) && !c.exists(ref.Target) {
				gone[ref.Name] = ref.Target
			}
		}
	}
	text = string(c.now.text(path))
	names := convention.Of(c.now.outline(path).Language).Names
	bound := map[domain.Span]bool{} // a use may have several meanings, of which one is unknown
	for _, ref := range c.now.refs(path) {
		bound[ref.Span] = bound[ref.Span] || isOurs(ref.Target) && ref.Via != domain.Implied
	}
	for _, ref := range c.now.refs(path) {
		if isOurs(ref.Target) && !names.Prototypes || ref.Via == domain.Implied || !isOurs(ref.Target) && bound[ref.Span] && c.exists(was[spotOf(text, &ref)]) {
			continue
		}
		old, known := was[spotOf(text, &ref)]
		if isOurs(ref.Target) {
			if old != ref.Target && ref.Role == domain.RoleCall && isForward(c.now, ref.Target) && isOurs(old) && !isForward(c.then, old) {
				c.breaks(path, &ref, true, "uses %s, whose prototype no longer has a definition", ref.Name)
			}
			continue
		}
		unbound := ref.Target == "" || ref.Target == domain.LibraryID("")
		assumed := names.AssumesLibrary && !unbound && ref.Role != domain.RoleImport
		if !known && ref.Target == "" { // on a line that is new
			if old = gone[ref.Name]; old == "" && !ref.Member {
				old = removed[c.now.outline(path).Family+" "+ref.Name]
			}
		}
		switch {
		case !isOurs(old), !unbound && !assumed && ref.Role != domain.RoleImport:
		case !c.exists(old):
			c.breaks(path, &ref, assumed || !known && ref.Member || c.isUnparsed(old), "uses %s, %s", ref.Name, c.whereabouts(old))
		case ref.Role == domain.RoleCall && c.hasNewSignature(old) && !c.isBroken(path, ref.Line):
			c.breaks(path, &ref, true, "calls %s, which it no longer finds under its new signature", ref.Name)
		case ref.Role == domain.RoleImport && ref.Target == "":
			c.breaks(path, &ref, false, "imports %s, which that module no longer offers", ref.Name)
		}
	}
}

// hasNewSignature reports whether the signature of a function of the earlier state has changed.
func (c *comparison) hasNewSignature(id domain.SymbolID) bool {
	return slices.ContainsFunc(c.changes, func(ch change) bool { return ch.inSignature() && ch.then.decl().IsFunction() && ch.then.symbol() == id })
}

func (c *comparison) isBroken(path string, line int32) bool {
	return slices.ContainsFunc(c.Broken, func(item Item) bool { return item.Path == path && item.Line == int(line) })
}

func isForward(in *side, id domain.SymbolID) bool {
	s, ok := in.Symbol(id)
	return ok && s.Outline != nil && s.Declaration().Flags.Has(facts.Forward)
}

func (c *comparison) exists(id domain.SymbolID) bool {
	_, exists := c.now.Symbol(id)
	return exists
}

func (c *comparison) isUnparsed(id domain.SymbolID) bool {
	path, _, _ := id.Declaration()
	return slices.Contains(c.Unparsed, path)
}

func (c *comparison) whereabouts(id domain.SymbolID) string {
	for _, ch := range c.changes {
		if ch.then != nil && ch.now != nil && ch.then.symbol() == id && ch.then.name() != ch.now.name() {
			return "which was renamed to " + ch.now.name()
		}
	}
	if path, local, _ := id.Declaration(); local != "" {
		return "which is no longer in " + path
	}
	return "which is gone"
}
