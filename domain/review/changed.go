package review

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
)

// change is a symbol in both states. One side is nil for what was added or removed.
type change struct{ then, now *unit }

// either returns the symbol as it is, or else as it was.
func (c change) either() *unit { return cmp.Or(c.now, c.then) }

func (c change) inSignature() bool {
	return c.then != nil && c.now != nil && c.then.signature != c.now.signature
}

// pairing matches the units of two states, by ever looser likenesses.
type pairing struct {
	then, now []*unit // those not yet matched
	pairs     []change
}

// by matches the units whose likeness is equal and not empty, in their order.
func (p *pairing) by(likeness func(*unit) string) {
	waiting, taken := map[string][]*unit{}, map[*unit]bool{}
	for _, u := range p.then {
		if like := likeness(u); like != "" {
			waiting[like] = append(waiting[like], u)
		}
	}
	for _, u := range p.now {
		if like := likeness(u); len(waiting[like]) > 0 {
			old := waiting[like][0]
			waiting[like], taken[old], taken[u] = waiting[like][1:], true, true
			p.pairs = append(p.pairs, change{old, u})
		}
	}
	isTaken := func(u *unit) bool { return taken[u] }
	p.then, p.now = slices.DeleteFunc(p.then, isTaken), slices.DeleteFunc(p.now, isTaken)
}

func (c *comparison) findChanges() {
	var p pairing
	for _, path := range c.past.paths() {
		then, now := c.then.units(path), c.now.units(path)
		p.then, p.now = append(p.then, then...), append(p.now, now...)
		if then == nil && now == nil {
			c.Changed = append(c.Changed, Item{ID: domain.SymbolID(path), Path: path, Line: 1, Name: wholeFile, Detail: c.fate(path)})
		} else if now != nil && len(now[0].Problems) > 0 {
			c.Unparsed = append(c.Unparsed, path)
		}
	}
	p.by(func(u *unit) string { return u.key() + "\x00" + u.body })
	p.by(func(u *unit) string { return u.key() + "\x00" + u.signature })
	p.by((*unit).key)
	p.by(func(u *unit) string { return u.name() + "\x00" + u.body }) // moved to another file
	p.by(bodyButName)
	markReordered(p.pairs)
	for _, pair := range p.pairs {
		if pair.then.body != pair.now.body || pair.inSignature() || pair.then.order != pair.now.order || pair.then.level != pair.now.level {
			c.changes = append(c.changes, pair)
		}
	}
	for _, u := range p.then {
		c.changes = append(c.changes, change{then: u})
	}
	for _, u := range p.now {
		c.changes = append(c.changes, change{now: u})
	}
	for _, ch := range c.changes {
		if ch.then != nil {
			c.changeOf[ch.then.symbol()] = ch
		}
	}
	c.listChanges()
}

// bodyButName is equal for a function and its renamed self.
func bodyButName(u *unit) string {
	if !u.decl().IsFunction() {
		return ""
	}
	return u.Path + "\x00" + u.ownerName() + "\x00" + strings.ReplaceAll(" "+u.body+" ", " "+u.decl().Name+" ", " ")
}

func (c *comparison) fate(path string) string {
	if _, exists := c.now.World.File(path); !exists {
		return "removed"
	} else if !c.past.earlier[path].Existed {
		return added
	}
	return "changed"
}

// listChanges leaves out the members of a type that came or went whole, and a file that has no code of its own.
func (c *comparison) listChanges() {
	alone, spokenOf := map[place]bool{}, map[string]bool{}
	for _, ch := range c.changes {
		if ch.then == nil || ch.now == nil {
			alone[cmp.Or(ch.now, ch.then).place] = true
		}
	}
	for _, ch := range c.changes {
		u := cmp.Or(ch.now, ch.then)
		if holder := u.parent().whole(); alone[u.place] && (u.id == 0 && u.body == "" || holder.id != 0 && alone[holder]) {
			continue
		}
		spokenOf[u.Path] = true
		c.Changed = append(c.Changed, u.item(ch.describe()))
	}
	for _, path := range c.past.paths() {
		if o := c.now.outline(path); o != nil && !spokenOf[path] && c.then.outline(path) != nil && c.now.imports(path) != c.then.imports(path) {
			c.Changed = append(c.Changed, place{o, 0}.item(importsChanged))
		}
	}
	slices.SortStableFunc(sorted(c.Changed), func(a, b Item) int { return harmlessness(&a) - harmlessness(&b) })
}

// harmlessness puts what existing code may depend on first, so that a short answer holds it.
func harmlessness(item *Item) int {
	switch {
	case !item.IsCode():
		return 2
	case item.Detail == added:
		return 1
	}
	return 0
}

// imports lists the words of a file's imports, in no order that the file chose.
func (s *side) imports(path string) string {
	text := string(s.text(path))
	var words []string
	for _, line := range s.importLines(path, text) {
		words = append(words, tokens(s.outline(path).Language, text[line.Start:line.End])...)
	}
	return strings.Join(union(slices.DeleteFunc(words, isFiller), nil), " ")
}

func (c change) describe() string {
	switch {
	case c.then == nil:
		return added
	case c.now == nil:
		return "removed"
	case c.then.name() != c.now.name():
		return "renamed from " + c.then.name()
	case c.inSignature():
		return "signature changed: " + domain.Clip(c.now.decl().Signature, 160)
	case c.then.body == c.now.body && c.then.level != c.now.level:
		return "access changed"
	case c.then.body == c.now.body:
		return "order changed"
	}
	return "body changed"
}
