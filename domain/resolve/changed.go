package resolve

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Changed returns, sorted, the keys of the questions whose answers an edit of
// one file may alter. Once Propagate has added to them, the files that hold any in Links.Asked
// have to be linked again; no others do. An edit that no other file can observe gives none.
// An outline is nil where the file did not exist or had no facts.
func Changed(path string, before, after *facts.Outline, existed, exists bool) []domain.Key {
	was, is := answers(before), answers(after)
	var keys []domain.Key
	if existed != exists || header(before) != header(after) {
		keys = append(keys, question(existsKey(path)))
	}
	for key, digest := range was {
		if is[key] != digest {
			keys = append(keys, question(key))
		}
	}
	for key := range is {
		if _, ok := was[key]; !ok {
			keys = append(keys, question(key))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// answers digests, for each key, all that a session can learn from the file by asking it.
func answers(o *facts.Outline) map[domain.Key]digest {
	if o == nil {
		return nil
	}
	var (
		out     = make(map[domain.Key]digest, 3*len(o.Decls))
		salt    = header(o)
		keys    = declKeys(o)
		exprs   = exprDigests(o)
		offered = offersOf(o)
	)
	add := func(d digest, under ...domain.Key) {
		for _, key := range under {
			out[key] = out[key].number(uint64(salt)).number(uint64(d))
		}
	}
	add(0, placeKeys(o)...)
	if o.Manifest != nil {
		add(manifestDigest(o.Manifest), ManifestKey(o.Family))
	}
	for i := 1; i < len(o.Decls); i++ {
		d := &o.Decls[i]
		sum := declDigest(o, d, exprs)
		add(sum, offered.add([]domain.Key{keys[i]}, d)...)
		if d.Flags.Has(facts.Local) || d.Name == "" {
			continue
		}
		add(sum, within(keys[d.Parent], anyMember))
		if d.Kind == domain.KindConstructor {
			add(sum, within(keys[d.Parent], constructors))
		}
		if listsNames(o.Decls[d.Parent].Kind) {
			add(sum, starredKey(d.Name))
		}
	}
	for _, b := range o.Bindings {
		sum := exprs[b.Value].text(o.Decls[b.In].ID).number(uint64(b.Reach))
		add(sum, within(keys[b.In], b.Name))
		if b.Name != facts.Star {
			add(sum, starredKey(b.Name))
		}
		if b.Name == facts.Star || strings.HasPrefix(b.Name, "<") { // as Scoping.Includes and Usings do
			add(sum, closureKey(o.Path))
		}
	}
	return out
}

// digest is a running 64-bit hash.
type digest uint64

func (d digest) number(n uint64) digest {
	d = (d ^ digest(n) + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	return d ^ d>>31
}

func (d digest) text(parts ...string) digest {
	for _, s := range parts {
		for i := range len(s) {
			d = (d ^ digest(s[i])) * 0x100000001b3
		}
		d = d.number(uint64(len(s)))
	}
	return d
}

func (d digest) flag(set bool) digest {
	if set {
		return d.number(1)
	}
	return d.number(0)
}

func (d digest) exprs(digests []digest, ids ...facts.ExprID) digest {
	for _, id := range ids {
		d = d.number(uint64(digests[id]))
	}
	return d.number(uint64(len(ids)))
}

func header(o *facts.Outline) digest {
	if o == nil {
		return 0
	}
	return digest(0).text(o.Language, o.Family, o.Package, o.Qualifier, o.Constraint).flag(o.Test)
}

// exprDigests digests each expression by its meaning, whatever its number.
func exprDigests(o *facts.Outline) []digest {
	digests := make([]digest, len(o.Exprs))
	for i := 1; i < len(o.Exprs); i++ {
		e := &o.Exprs[i]
		d := digest(e.Op).number(uint64(e.Space)).text(e.Name).exprs(digests, e.X).exprs(digests, e.Args...)
		if e.Op.RefersToDecl() {
			digests[i] = d.text(o.Decls[e.N].ID)
		} else {
			digests[i] = d.number(uint64(e.N))
		}
	}
	return digests
}

func declDigest(o *facts.Outline, d *facts.Decl, exprs []digest) digest {
	sum := digest(d.Kind).number(uint64(d.Space)).number(uint64(d.Flags)).
		text(d.ID, d.Owner, o.Decls[d.Parent].ID).text(d.Decorators...).
		exprs(exprs, d.Type, d.Value).exprs(exprs, d.TypeParams...).exprs(exprs, d.Bases...)
	for _, p := range d.Params {
		sum = sum.text(p.Name).number(uint64(p.Mode)).exprs(exprs, p.Type)
	}
	return sum
}

func manifestDigest(m *facts.Manifest) digest {
	sum := digest(0).text(m.Format, m.Name)
	for _, r := range m.Requires {
		sum = sum.text(r.Name, r.Alias, r.Dir).flag(r.Dev)
	}
	for _, s := range m.Settings {
		sum = sum.text(s.Key).text(s.Values...).number(uint64(len(s.Values)))
	}
	return sum
}
