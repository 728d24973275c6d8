package review

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// record is a type whose literals have to say something else than before.
type record struct {
	place
	// needed are the fields that a literal with keys must now have.
	needed []string
	// gone are those that it had. One that still has such a key is reported for that.
	gone []string
	// then and now count the fields.
	then, now int
}

// findIncompleteLiterals reports the literals that lack a field which has come to be needed. One with keys is found by the use of any of them.
func (c *comparison) findIncompleteLiterals() {
	records := map[domain.SymbolID]*record{} // by the type, and by each of its members
	var keys []domain.Key
	for _, ch := range c.changes {
		owner, calls := ch.either().place, &ch.either().conventions().Calls
		if kind := owner.decl().Kind; !kind.IsType() && kind != domain.KindEnumMember {
			owner = owner.parent()
		}
		old, existed := c.then.declared(owner.symbol())
		present, exists := c.now.declared(owner.symbol())
		if !existed || !exists {
			continue
		}
		r := records[owner.symbol()]
		if r == nil {
			r = &record{place: placeOf(present), then: placeOf(old).fieldCount(), now: placeOf(present).fieldCount()}
			records[owner.symbol()] = r
		}
		if ch.now == nil {
			r.gone = append(r.gone, ch.then.decl().Name)
		}
		if calls.NeedsField != nil && ch.now != nil && ch.now.place != owner && calls.NeedsField(ch.now.decl()) &&
			(ch.then == nil || !calls.NeedsField(ch.then.decl()) || ch.then.name() != ch.now.name()) {
			if r.needed = append(r.needed, ch.now.decl().Name); len(r.needed) == 1 {
				for _, member := range r.members() {
					records[member.symbol()], keys = r, append(keys, domain.TargetKey(member.symbol()))
				}
			}
		}
		if r.then != r.now && calls.Positional != "" {
			keys = append(keys, domain.TargetKey(r.symbol()))
		}
	}
	c.sourcesWith(keys, nil, func(f *source) {
		seen := map[int]bool{}
		for i := range f.refs {
			ref := &f.refs[i]
			if r := records[ref.Target]; r != nil && ref.Target == r.symbol() {
				c.checkPositional(f, ref, r)
			} else if r != nil {
				c.checkKeyed(f, ref, r, seen)
			}
		}
	})
}

func (p place) fieldCount() int {
	return len(slices.DeleteFunc(p.members(), func(member place) bool { return member.decl().Kind != domain.KindField }))
}

// checkKeyed looks at the literal, or the tag of a component, of which a reference may be a key. Seen has where those start that have been looked at.
func (c *comparison) checkKeyed(f *source, key *domain.Ref, r *record, seen map[int]bool) {
	if use := f.use(key); use == nil || key.Role == domain.RoleCall {
		return
	}
	l, at := f.tokenOf(key)
	for l.is(at-1, "ref", "mut") { // in a pattern of Rust's
		at--
	}
	// Where a type can be made from another, the keys of both are bound alike.
	structural := r.conventions().Calls.Lenient
	if l.is(at-1, ".") || !structural && !l.is(at-1, "{", ",") || structural && !f.isKey(key) {
		return
	}
	// In C# a member's bare name is also a value, and `Inner = { A = 1 }` makes no new one.
	if r.conventions().Names.ImplicitReceiver && (!l.is(at+1, "=") || l.is(at+2, "=", ">") || l.is(l.edge(at, -1)-1, "=", "with")) {
		return
	}
	before, expected := l.level(at, -1), f.inspect(key).Expected
	open := slices.IndexFunc(before, func(i int) bool { return l.is(i, "{", "(", "[") || !l.is(at-1, "{", ",") && l.is(i, "<") })
	if open < 0 || !l.is(before[open], "{", "<") || l.is(before[open], "{") != l.is(at-1, "{", ",") || seen[before[open]] {
		return
	}
	open = before[open]
	inside, tag := l.level(open, 1), l.is(open, "<")
	if end := slices.IndexFunc(inside, func(i int) bool { return l.is(i, ">") }); tag && end >= 0 {
		inside = inside[:end]
	}
	has := map[string]bool{"children": tag}
	for _, i := range inside {
		if l.is(i, ";") || l.is(i, ".") && l.is(i+1, ".") && l.is(i-1, "{", ",") || tag && l.is(i, "{") && l.is(i+1, ".") {
			return // it is a block, or has the rest from another value
		} else if !l.is(i-1, ":", ".", "=") {
			has[strings.Trim(l.token(i), `"`)] = true
		}
	}
	if slices.ContainsFunc(r.gone, func(name string) bool { return has[name] }) || structural && l.is(l.edge(open, 1)+1, "as") && !l.is(l.edge(open, 1)+2, "const") {
		return
	}
	possible := key.Confidence == domain.Possible || f.Language != r.Language || structural && expected != r.symbol() ||
		slices.ContainsFunc(r.members(), place.isConstructor) // which may set them
	if structural && possible && slices.ContainsFunc(r.members(), func(member place) bool {
		d := member.decl()
		return r.conventions().Calls.NeedsField(d) && !has[d.Name] && !slices.Contains(r.needed, d.Name)
	}) {
		return // it was partial before
	}
	seen[open] = true
	if missing := slices.DeleteFunc(slices.Clone(r.needed), func(name string) bool { return has[name] }); len(missing) > 0 {
		item := f.item(key, "leaves out %s of %s", domain.SomeOf(missing, 3), r.name())
		item.Line -= strings.Count(string(f.text(f.Path)[l.starts[open]:key.Span.Start]), "\n")
		c.addBroken(item, possible)
	}
}

// isKey tells the key of an object literal from the name in a pattern, which is the member itself.
func (f *source) isKey(ref *domain.Ref) bool {
	return f.facts.Expr(f.use(ref).Expr).Op == facts.OpCustom
}

// checkPositional counts the values after a type's name, or those of each element after []T.
func (c *comparison) checkPositional(f *source, ref *domain.Ref, r *record) {
	l, at := f.tokenOf(ref)
	if r.then == r.now || r.then == 0 || !l.is(at+1, r.conventions().Calls.Positional) {
		return
	}
	start, literals := l.qualified(at), []int{at + 1}
	if l.is(start-1, "*") {
		start--
	}
	for l.is(start-1, "]") {
		start, literals = l.edge(start-1, -1), slices.DeleteFunc(l.level(at+1, 1), func(i int) bool { return !l.is(i, "{") || !l.is(i-1, "{", ",", ":") })
	}
	if l.is(start-1, ")") && l.is(at+1, "{") {
		return // it is the result of a function, before the body
	}
	for _, open := range literals {
		inside, count := l.level(open, 1), 1
		for _, i := range inside {
			count += domain.OneIf(l.is(i, ","))
		}
		if len(inside) > 1 && count == r.then && !slices.ContainsFunc(inside, func(i int) bool {
			return l.is(i, ":") && !l.is(i-1, ":") && !l.is(i+1, ":") || l.is(i, ".") && l.is(i+1, ".") || l.is(i, "|", "<")
		}) {
			item := f.item(ref, "gives %s %s, and it has %s", r.name(), domain.Count(count, "value"), domain.Count(r.now, "field"))
			item.Line += strings.Count(string(f.text(f.Path)[ref.Span.Start:l.starts[open]]), "\n")
			c.addBroken(item, ref.Confidence == domain.Possible)
		}
	}
}
