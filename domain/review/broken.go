package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// findBroken runs every check for what the changes break.
func (c *comparison) findBroken() {
	c.findMisfits()
	c.findLostUses()
	c.findStrayPrototypes()
	c.findMismatches()
	c.Broken = slices.CompactFunc(sorted(c.Broken), func(a, b Item) bool {
		return a.Path == b.Path && a.Line == b.Line && a.Name == b.Name && a.Detail == b.Detail
	})
}

// spot finds a use again after the lines around it have changed.
type spot struct{ name, line string }

// spotsIn returns the function that gives the spots of a text's references, which it takes in order.
func spotsIn(source []byte) func(*domain.Ref) spot {
	text, number, line := string(source), int32(-1), ""
	return func(ref *domain.Ref) spot {
		if ref.Line != number {
			around := lineAround(text, ref.Span)
			number, line = ref.Line, strings.Join(strings.Fields(text[around.Start:around.End]), "")
		}
		return spot{ref.Name, line}
	}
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
		c.addBroken(item)
	}
}

func (c *comparison) addBroken(item Item) {
	c.Broken, c.broken[fileLine{item.Path, item.Line}] = append(c.Broken, item), true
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
		if c.now.outline(path) != nil {
			c.lostUsesIn(path, removed)
		}
	}
}

func (c *comparison) lostUsesIn(path string, removed map[string]domain.SymbolID) {
	was, gone := map[spot]domain.SymbolID{}, map[string]domain.SymbolID{}
	names := convention.Of(c.now.outline(path).Language).Names
	suspect := map[string]bool{} // the names that are not ours somewhere in the file
	for _, ref := range c.now.refs(path) {
		if names.Prototypes || !isOurs(ref.Target) {
			suspect[ref.Name] = true
		}
	}
	spotOf := spotsIn(c.then.text(path))
	for _, ref := range c.then.refs(path) {
		if !suspect[ref.Name] {
			continue
		}
		if at := spotOf(&ref); ref.Via != domain.Implied && !isOurs(was[at]) {
			if was[at] = ref.Target; isOurs(ref.Target) && !c.exists(ref.Target) {
				gone[ref.Name] = ref.Target
			}
		}
	}
	spotOf = spotsIn(c.now.text(path))
	bound := map[domain.Span]bool{} // a use may have several meanings, of which one is unknown
	for _, ref := range c.now.refs(path) {
		if suspect[ref.Name] && isOurs(ref.Target) && ref.Via != domain.Implied {
			bound[ref.Span] = true
		}
	}
	for _, ref := range c.now.refs(path) {
		if isOurs(ref.Target) && !names.Prototypes || ref.Via == domain.Implied || !isOurs(ref.Target) && bound[ref.Span] && c.exists(was[spotOf(&ref)]) {
			continue
		}
		old, known := was[spotOf(&ref)]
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
		case ref.Role == domain.RoleCall && c.hasNewSignature(old) && !c.broken[fileLine{path, int(ref.Line)}]:
			c.breaks(path, &ref, true, "calls %s, which it no longer finds under its new signature", ref.Name)
		case ref.Role == domain.RoleImport && ref.Target == "":
			c.breaks(path, &ref, false, "imports %s, which that module no longer offers", ref.Name)
		}
	}
}

// hasNewSignature reports whether the signature of a function of the earlier state has changed.
func (c *comparison) hasNewSignature(id domain.SymbolID) bool {
	ch := c.changeOf[id]
	return ch.inSignature() && ch.then.decl().IsFunction()
}

func isForward(in *side, id domain.SymbolID) bool {
	s, ok := in.Symbol(id)
	return ok && s.Outline != nil && s.Declaration().Flags.Has(facts.Forward)
}

func (c *comparison) exists(id domain.SymbolID) bool {
	if c.now.Graph != nil { // which is quicker than an outline
		if _, local, _ := id.Declaration(); local != "" {
			return c.now.Graph.Find(id) != codegraph.None
		}
	}
	_, exists := c.now.Symbol(id)
	return exists
}

func (c *comparison) isUnparsed(id domain.SymbolID) bool {
	path, _, _ := id.Declaration()
	return slices.Contains(c.Unparsed, path)
}

func (c *comparison) whereabouts(id domain.SymbolID) string {
	if ch := c.changeOf[id]; ch.now != nil && ch.then.name() != ch.now.name() {
		return "which was renamed to " + ch.now.name()
	}
	if path, local, _ := id.Declaration(); local != "" {
		return "which is no longer in " + path
	}
	return "which is gone"
}
