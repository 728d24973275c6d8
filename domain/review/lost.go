package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/xref"
)

// familyName is a name among the languages that see each other's symbols.
type familyName struct{ family, name string }

// losses is what the changes took away, and what may make up for it.
type losses struct {
	*comparison
	// removed has the declarations whose names are gone from their place, and last the members of which no namesake is left.
	removed map[familyName][]*unit
	last    map[familyName]*unit
	added   map[familyName]bool
	// rebuilt is set if a manifest changed, so that a library or a generator may supply a module that is gone.
	rebuilt  bool
	replaced map[domain.SymbolID]bool // the answers of overrodeLibrary
	supplied map[string]bool          // and of mayBeSupplied
}

// findLostUses reports the names that were bound to a symbol and now are bound to nothing, or are only taken for a library's.
func (c *comparison) findLostUses() {
	l := losses{
		comparison: c, removed: map[familyName][]*unit{}, last: map[familyName]*unit{}, added: map[familyName]bool{},
		replaced: map[domain.SymbolID]bool{}, supplied: map[string]bool{},
	}
	for _, ch := range c.changes {
		if ch.then != nil && ch.now != nil && ch.now.name() == ch.then.name() {
			continue
		}
		if u := ch.now; u != nil {
			l.added[familyName{u.Family, u.decl().Name}] = true
		}
		if u := ch.then; u != nil && u.id != 0 {
			name := familyName{u.Family, u.decl().Name}
			l.removed[name] = append(l.removed[name], u)
		}
	}
	for _, file := range c.past.paths() {
		o := get(c.now, c.now.World.Outline, file)
		l.rebuilt = l.rebuilt || o != nil && o.Manifest != nil || path.Base(file) == ".gitignore"
	}
	c.sourcesWith(l.findLast(), c.rebound(), l.check)
}

// findLast fills in last, and returns the keys of the files that use those names on unknown receivers.
func (l *losses) findLast() (keys []domain.Key) {
	common := map[string]map[string]bool{}
	for name, units := range l.removed {
		u := units[0]
		if common[u.Family] == nil {
			common[u.Family] = l.now.Resolver.LibraryNames(u.Family)
		}
		if u.ownerName() == "" || u.decl().Flags.Has(facts.Test) || common[u.Family][name.name] || l.added[name] || l.lostOwner(u.symbol()) || l.overrodeLibrary(u.symbol()) {
			continue
		}
		if !slices.ContainsFunc(l.now.Named(name.name), func(s xref.Symbol) bool { return s.Outline != nil && s.Outline.Family == u.Family }) {
			l.last[name], keys = u, append(keys, domain.UnknownKey(name.name))
		}
	}
	return keys
}

// lostIn is the search for lost uses in one file.
type lostIn struct {
	*losses
	file, before *source
	// imports has the names that the file imports, with the item of each import that is broken.
	imports map[string]*Item
	// dropped has the names that it no longer imports, and starred is set if it has a new import that may bring in any name.
	dropped map[string]bool
	starred bool
	// unstarred is set if it has lost such an import.
	unstarred bool
}

func (l *losses) check(f *source) {
	in := lostIn{losses: l, file: f, before: l.then.source(f.Path), imports: map[string]*Item{}}
	if in.before != nil && l.past.differs(f.Path) {
		in.dropped = in.before.importedNames()
		for name := range f.importedNames() {
			in.starred = in.starred || !in.dropped[name] && f.conventions().Loading.WholePackages // a package's name need not be in its path
			delete(in.dropped, name)
		}
		stars := f.starCount() - in.before.starCount()
		in.starred, in.unstarred = in.starred || len(in.dropped) > 0 && stars > 0, stars < 0
		in.findUnscoped()
	}
	had := map[string]bool{} // the names that were ours somewhere in the file
	if in.before != nil {
		for _, ref := range in.before.refs {
			had[ref.Name] = had[ref.Name] || isOurs(ref.Target)
		}
	}
	in.addSilentUses(had)
	var next int
	for i := 0; i < len(f.refs); i = next {
		ref, bound := &f.refs[i], false // a use may have several meanings, of which one is unknown
		for next = i; next < len(f.refs) && f.refs[next].Span == ref.Span; next++ {
			bound = bound || isOurs(f.refs[next].Target)
		}
		if _, known := in.imports[ref.Name]; !known && ref.Role == domain.RoleImport {
			in.imports[ref.Name] = nil
		}
		switch {
		case bound && f.conventions().Names.Prototypes && ref.Role == domain.RoleCall && isForward(l.now, ref.Target):
			if old := in.before.earlier(f, i); old != nil && old.Target != ref.Target && isOurs(old.Target) && !isForward(l.then, old.Target) {
				l.addBroken(f.item(ref, "uses %s, whose prototype no longer has a definition", ref.Name), true)
			}
		case !bound && (had[ref.Name] || in.dropped[ref.Name] || l.removed[familyName{f.Family, ref.Name}] != nil):
			in.checkUnbound(ref, in.before.earlier(f, i))
		}
	}
}

// silent is the target of the references that addSilentUses makes.
var silent = domain.LibraryID("?")

// addSilentUses gives references to the uses of removed names that have none unless they are bound, as the key of
// an object literal. Such a use need be no fault, so it is taken for a library's, which is never sure.
func (in *lostIn) addSilentUses(had map[string]bool) {
	f, lost := in.file, map[string]bool{}
	for name, ours := range had {
		if ours && in.removed[familyName{f.Family, name}] != nil {
			lost[name] = true
		}
	}
	if len(lost) == 0 {
		return
	}
	if f.facts = get(f.side, f.World.Facts, f.Path); f.facts == nil {
		return
	}
	linked := map[domain.Span]bool{}
	for _, ref := range f.refs {
		linked[ref.Span] = true
	}
	f.refs = slices.Clone(f.refs)
	for _, use := range f.facts.Uses {
		if lost[use.Name] && !linked[use.Span] && use.Role != domain.RoleImport {
			f.refs = append(f.refs, domain.Ref{Span: use.Span, Line: use.Line, From: int32(use.From), Name: use.Name, Target: silent, Role: use.Role, Member: use.Member})
		}
	}
	slices.SortStableFunc(f.refs, func(a, b domain.Ref) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

// checkUnbound judges a use that is not bound to anything of ours. Old is what it was, or nil on a new line.
func (in *lostIn) checkUnbound(ref, old *domain.Ref) {
	f := in.file
	why := f.inspect(ref)
	if _, imported := in.imports[ref.Name]; ref.Member && f.conventions().Names.ImplicitReceiver && (imported || in.dropped[ref.Name]) {
		l, at := f.tokenOf(ref)
		ref = new(*ref)
		ref.Member = l.is(at-1, ".") // a bare name is taken for a member where there may be a receiver
	}
	brokenImport, imported := in.imports[ref.Name]
	if why.Offered && (ref.Member || ref.Role == domain.RoleImport || ref.Target != "" && (imported || old == nil || !isOurs(old.Target))) {
		return
	}
	var was domain.SymbolID
	if old != nil {
		was = old.Target
	} else if u := in.removedAt(ref, &why); u != nil {
		was = u.symbol()
	}
	switch last := in.last[familyName{f.Family, ref.Name}]; {
	case ref.Role == domain.RoleImport:
		in.checkImport(ref, was, &why)
	case imported && !ref.Member:
		if brokenImport != nil {
			in.addBroken(f.item(ref, "uses %s, %s", ref.Name, in.whereabouts(brokenImport.ID)), brokenImport.Possible)
		}
	case isOurs(was) && !in.exists(was):
		in.checkGone(ref, was, &why)
	case in.dropped[ref.Name] && !ref.Member:
		if ref.Target == "" && (old == nil || was != "") || old != nil && ref.Target != was && !in.starred {
			global := (!isOurs(was) || in.rebuilt) && !f.conventions().Loading.WholePackages && in.mayBeGlobal(ref.Name)
			// A class of PHP's is now sought in the file's own namespace alone.
			local := f.Qualifier != "" && ref.Target == domain.LibraryID(f.Qualifier+"."+ref.Name) && strings.ToLower(ref.Name) != ref.Name && strings.ToUpper(ref.Name) != ref.Name
			in.addBroken(f.item(ref, "uses %s, which is no longer imported", ref.Name), ref.Target != "" && !local || global || in.starred || in.isUnparsed(f.Symbol(0)))
		}
	case isOurs(was) && old != nil:
		in.checkOutOfReach(ref, old, &why)
	case last != nil && ref.Target == "" && (last.decl().IsFunction() || last.decl().Kind == domain.KindProperty || f.conventions().Template):
		if xref.Fits(ref, f.Outline, last.Outline, last.id) {
			in.addBroken(f.item(ref, "uses %s, %s", ref.Name, in.whereabouts(last.symbol())), true)
		}
	}
}

// removedAt returns the removed declaration that a use on a new line would have meant, or nil.
func (in *lostIn) removedAt(ref *domain.Ref, why *resolve.Inspection) *unit {
	for _, u := range in.removed[familyName{in.file.Family, ref.Name}] {
		if u.Path == in.file.Path && slices.ContainsFunc(in.file.Bindings, func(b facts.Binding) bool { return b.Name == ref.Name }) {
			continue // the import takes its place
		}
		old, _ := in.then.Symbol(u.symbol())
		holders := []domain.SymbolID{in.then.Parent(&old)}
		if holders[0] == "" {
			holders = []domain.SymbolID{u.Symbol(0), domain.PackageID(path.Dir(u.Path))}
		}
		if slices.ContainsFunc(why.Receivers, func(id domain.SymbolID) bool { return slices.Contains(holders, id) }) ||
			ref.Target == "" && !ref.Member && ref.Role != domain.RoleImport && u.ownerName() == "" && (u.Path == in.file.Path || u.Package != "" && u.Package == in.file.Package) {
			return u
		}
	}
	return nil
}

func (in *lostIn) checkImport(ref *domain.Ref, was domain.SymbolID, why *resolve.Inspection) {
	if !isOurs(was) || in.exists(was) && ref.Target != "" {
		return
	}
	item := in.file.item(ref, "uses %s, %s", ref.Name, in.whereabouts(was))
	if in.exists(was) {
		item.Detail = "imports " + ref.Name + ", which that module no longer offers"
	}
	// A module of ours that has a library's name to give may have it from an import of everything.
	file, _, _ := was.Declaration()
	_, moduleLeft := in.now.World.File(file)
	possible := in.isUnparsed(was) || why.Open && len(why.Receivers) > 0 || !moduleLeft && in.rebuilt || len(why.Receivers) == 0 && !in.past.differs(file) ||
		moduleLeft && ref.Target != "" && in.now.outline(file) != nil && in.now.outline(file).Package == ""
	in.addBroken(item, possible)
	in.imports[ref.Name] = &Item{ID: was, Possible: possible}
}

// checkGone is for a use of a declaration that no longer exists.
func (in *lostIn) checkGone(ref *domain.Ref, was domain.SymbolID, why *resolve.Inspection) {
	known := len(why.Receivers) > 0
	sure := isSurelyLost(ref, why)
	// The fault is where the type or the module is named, if that is gone as well.
	if ref.Member && !known && in.lostOwner(was) || !sure && in.overrodeLibrary(was) {
		return
	}
	in.addBroken(in.file.item(ref, "uses %s, %s", ref.Name, in.whereabouts(was)), !sure || in.mayBeSupplied(ref, was, why))
}

// isSurelyLost reports whether all is known in which a use could find its name. A library's name that it was given then is only a guess.
func isSurelyLost(ref *domain.Ref, why *resolve.Inspection) bool {
	if !ref.Member {
		return ref.Target == ""
	}
	return len(why.Receivers) > 0 && !why.Open && (ref.Target == "" || !why.InModule && ref.Target != silent)
}

// checkOutOfReach is for a use of a declaration that still exists, as when a base is removed.
func (in *lostIn) checkOutOfReach(ref, old *domain.Ref, why *resolve.Inspection) {
	f, ch := in.file, in.changeOf[old.Target]
	if in.broken[fileLine{f.Path, int(ref.Line)}] || ch.now != nil && ch.now.level > ch.then.level {
		return
	}
	same := len(why.Receivers) > 0 && slices.Contains(in.before.inspect(old).Receivers, why.Receivers[0])
	was, _ := in.then.Symbol(old.Target)
	extension := was.Outline != nil && was.Declaration().Space&dispatch.Extension != 0 && in.past.differs(f.Path)
	switch {
	case ref.Role == domain.RoleCall && ch.inSignature() && ch.then.decl().IsFunction():
		in.addBroken(f.item(ref, "calls %s, which it no longer finds under its new signature", ref.Name), true)
	case extension, ref.Member && len(why.Receivers) > 0 && (same || !why.Open), !ref.Member && (ref.Target == "" || same || len(in.dropped) > 0):
		sure := isSurelyLost(ref, why) && (same && !why.Open || in.unstarred && !ref.Member && !in.rebuilt) && !in.mayBeSupplied(ref, old.Target, why)
		in.addBroken(f.item(ref, "uses %s, %s", ref.Name, in.whereabouts(old.Target)), !sure)
	}
}

// mayBeSupplied reports whether something that the resolver does not see may stand in for a declaration.
func (in *lostIn) mayBeSupplied(ref *domain.Ref, was domain.SymbolID, why *resolve.Inspection) bool {
	key := fmt.Sprint(was, ref.Name, why.Open, why.Receivers)
	if _, known := in.supplied[key]; !known {
		in.supplied[key] = in.hasUnseenSource(ref, was, why)
	}
	return in.supplied[key]
}

func (in *lostIn) hasUnseenSource(ref *domain.Ref, was domain.SymbolID, why *resolve.Inspection) bool {
	old, declared := in.then.declared(was)
	if !declared {
		return in.rebuilt
	}
	p := placeOf(old)
	now := in.now.outline(p.Path)
	switch {
	case in.isUnparsed(was), now == nil && in.rebuilt:
		return true
	case p.ownerName() == "":
		return p.conventions().Names.Dynamic && in.added[familyName{p.Family, ref.Name}] // a global may have moved
	case len(p.parent().decl().Bases) > 0 && p.parent().decl().Kind == domain.KindExtension, now != nil && gainsDecorator(p.Outline, now):
		return true // it may now be derived or generated
	case !p.conventions().Names.Dynamic:
		return false
	}
	// Anyone may assign a field, and the value may be of a type further down.
	constant := p.decl().Kind == domain.KindConstant || p.decl().Kind == domain.KindEnumMember
	return why.Open || !p.decl().IsFunction() && !constant || in.added[familyName{p.Family, ref.Name}] || slices.ContainsFunc(in.now.Named(ref.Name), func(s xref.Symbol) bool {
		owner, ok := in.now.declared(in.now.Parent(&s))
		return ok && slices.ContainsFunc(in.now.Supertypes(owner, lineageDepth).Edges, func(e xref.Edge) bool { return slices.Contains(why.Receivers, e.Other) })
	})
}

// gainsDecorator reports whether a type or a field of a file has a decorator that none had.
func gainsDecorator(then, now *facts.Outline) bool {
	had := map[[2]string]bool{}
	for _, o := range []*facts.Outline{then, now} {
		for i := range o.Decls {
			for _, name := range o.Decls[i].Decorators {
				if key := [...]string{o.Decls[i].ID, name}; o == then {
					had[key] = true
				} else if !had[key] && !o.Decls[i].IsFunction() {
					return true
				}
			}
		}
	}
	return false
}

// lostOwner reports whether the type that had a member is gone, or for any other declaration its file.
func (c *comparison) lostOwner(id domain.SymbolID) bool {
	old, _ := c.then.Symbol(id)
	if owner := c.then.Parent(&old); owner != "" {
		return !c.exists(owner)
	}
	file, _, _ := id.Declaration()
	return !c.exists(domain.SymbolID(file))
}

// overrodeLibrary reports whether a member of the earlier state shows that a library has it too.
func (l *losses) overrodeLibrary(id domain.SymbolID) bool {
	if answer, known := l.replaced[id]; known {
		return answer
	}
	old, ok := l.then.declared(id)
	if !ok || placeOf(old).ownerName() == "" {
		return false
	}
	d, language := old.Declaration(), placeOf(old).conventions()
	l.replaced[id] = saysOverride(d) || language.Runs(old.Outline, d) || len(l.then.Overridden(old)) > 0 ||
		slices.ContainsFunc(l.then.refs(old.Outline.Path), func(ref domain.Ref) bool { return ref.Super && ref.Name == d.Name && d.Span.Contains(ref.Span) })
	return l.replaced[id]
}

func isForward(in *side, id domain.SymbolID) bool {
	s, ok := in.Symbol(id)
	return ok && s.Outline != nil && s.Declaration().Flags.Has(facts.Forward)
}

func (c *comparison) isUnparsed(id domain.SymbolID) bool {
	file, _, _ := id.Declaration()
	return slices.Contains(c.Unparsed, file)
}

func (c *comparison) whereabouts(id domain.SymbolID) string {
	file, local, _ := id.Declaration()
	switch ch := c.changeOf[id]; {
	case ch.now != nil && ch.then.name() != ch.now.name():
		return "which was renamed to " + ch.now.name()
	case c.exists(id):
		return "which it can no longer reach in " + file
	case local != "":
		return "which is no longer in " + file
	}
	return "which is gone"
}
