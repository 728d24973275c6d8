package reach

import (
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// kinship is what relates declarations beyond their references.
type kinship struct {
	supers    map[id][]id
	libraries map[id]string // a base of each type that is not the repository's
	clans     map[id]id     // towards the one type that stands for all those that inheritance connects
	inherited map[id]string // a library's base that any type of a clan has, where mixins make that matter
	names     []string      // of all nodes, sorted when first needed
}

func (a *analysis) relate() {
	a.kinship = kinship{supers: map[id][]id{}, libraries: map[id]string{}, clans: map[id]id{}, inherited: map[id]string{}}
	for i := range a.nodes {
		if owner := a.nodes[i].owner; owner != none {
			a.nodes[owner].members = append(a.nodes[owner].members, id(i))
		}
	}
	for _, s := range a.sources {
		for _, b := range s.bases {
			switch {
			case b.node != none:
				a.supers[b.heir] = append(a.supers[b.heir], b.node)
				if heir, super := a.clan(b.heir), a.clan(b.node); heir != super {
					a.clans[heir] = super
				}
			case !s.rules.PlainBases[b.name]:
				a.libraries[b.heir] = b.name
			}
		}
	}
	for _, heir := range slices.Sorted(maps.Keys(a.supers)) {
		if library := a.libraryBase(heir); library != "" && a.nodes[heir].file.Family != golang {
			a.ancestors(heir, func(t id) { a.inherited[t] = library })
		}
	}
	a.pairTwins()
}

func (a *analysis) clan(t id) id {
	up, ok := a.clans[t]
	if !ok {
		return t
	}
	a.clans[t] = a.clan(up)
	return a.clans[t]
}

// ancestors visits a type and all that it inherits from, once each.
func (a *analysis) ancestors(t id, visit func(id)) {
	line := []id{t}
	for i := 0; i < len(line); i++ {
		visit(line[i])
		for _, super := range a.supers[line[i]] {
			if !slices.Contains(line, super) {
				line = append(line, super)
			}
		}
	}
}

// libraryBase names a library's type that a type inherits from or is mixed with, or is "".
func (a *analysis) libraryBase(t id) string {
	name := a.inherited[t]
	a.ancestors(t, func(t id) {
		if name == "" {
			name = a.libraries[t]
		}
	})
	return name
}

// registers reports whether a Python class can be found through one of its bases.
func (a *analysis) registers(class id) (found bool) {
	a.ancestors(class, func(t id) {
		n := &a.nodes[t]
		found = found || strings.Contains(n.declaration().Signature, "metaclass") && !strings.Contains(n.declaration().Signature, "ABCMeta") ||
			slices.ContainsFunc(n.members, func(m id) bool { return a.nodes[m].declaration().Name == "__init_subclass__" })
	})
	return found || a.listsSubclasses()
}

func (a *analysis) listsSubclasses() bool {
	holders, err := a.World.FilesWith(domain.UnknownKey("__subclasses__"), domain.LibraryKey("__subclasses__"))
	if err != nil {
		a.err = err
	}
	return len(holders) > 0
}

// overrides reports whether a method has a namesake in one of the repository's types above its own.
func (a *analysis) overrides(method id) (found bool) {
	n := &a.nodes[method]
	a.ancestors(n.owner, func(t id) {
		found = found || t != n.owner && slices.ContainsFunc(a.nodes[t].members, func(m id) bool { return a.sameSlot(method, m) })
	})
	return found
}

// sameSlot reports whether a call of one member could run another.
func (a *analysis) sameSlot(x, y id) bool {
	m, n := &a.nodes[x], &a.nodes[y]
	d, e, family := m.declaration(), n.declaration(), m.file.Family
	return d.Name == e.Name && family == n.file.Family && m.owner != n.owner &&
		(m.file.rules.Dynamic || len(d.Params) == len(e.Params))
}

// isMember reports whether a node belongs to a type.
func (a *analysis) isMember(n id) bool {
	owner := a.nodes[n].owner
	return owner != none && !a.isModule(owner)
}

// gate is what must be reached before a name can lead to a node.
func (a *analysis) gate(n id) id {
	if !a.isMember(n) && a.nodes[n].file.rules.Linked {
		return none
	}
	return a.nodes[n].owner
}

// dispatch offers life to what a use of a member may run instead, and to what that overrides.
func (a *analysis) dispatch(member id) {
	n := &a.nodes[member]
	d, family := n.declaration(), n.file.Family
	holder := n.file.Decls[d.Parent].Kind
	structural := holder == domain.KindInterface && n.file.rules.Structural
	if !structural && family == golang || d.Kind == domain.KindConstructor || family == java && d.Flags.Has(facts.Private) {
		return
	}
	if structural {
		slot := slot{family, d.Name, len(d.Params)}
		if a.dispatched[slot] {
			return
		}
		a.dispatched[slot] = true
	}
	for _, other := range a.named[d.Name] {
		owner := a.nodes[other].owner
		if a.marks[other].verdict == Dead && a.isMember(other) && a.sameSlot(member, other) && (structural || a.clan(owner) == a.clan(n.owner)) {
			a.when(owner, offer{to: other, by: member, reason: "may run in its place"})
		}
	}
}

// slot is what an interface's member asks of any type.
type slot struct {
	family, name string
	params       int
}

// pairTwins ties together the declarations of one name that stand in for each
// other: for different builds, in the branches of a condition, or in a stub.
func (a *analysis) pairTwins() {
	type key struct{ scope, owner, name string }
	last, variantOf := map[key]id{}, map[*source]string{}
	for _, s := range a.sources {
		for _, module := range s.variants {
			variantOf[a.nodes[module].file] = s.Path
		}
	}
	for i := range a.nodes {
		n := &a.nodes[i]
		d, s := n.declaration(), n.file
		k := key{s.Package, s.Decls[d.Parent].Name + d.Owner, d.Name}
		switch {
		case n.decl == 0, s.Family == java, s.Family == rust && variantOf[s] == "", s.Family == golang && (s.Constraint == "" || d.Name == "init"):
			continue
		case s.Family == rust:
			k.scope = variantOf[s]
		case s.Family != golang:
			k.scope = strings.TrimSuffix(strings.TrimSuffix(s.Path, path.Ext(s.Path)), ".d")
		}
		if d.Parent == 0 {
			k.owner = d.Owner
		}
		if twin, ok := last[k]; ok {
			n.uses, a.nodes[twin].uses = append(n.uses, twin), append(a.nodes[twin].uses, id(i))
		}
		last[k] = id(i)
	}
}

// namesFrom returns the names that start with a prefix.
func (a *analysis) namesFrom(prefix string) []string {
	if a.names == nil {
		a.names = slices.Sorted(maps.Keys(a.named))
	}
	start, _ := slices.BinarySearch(a.names, prefix)
	end := start
	for end < len(a.names) && strings.HasPrefix(a.names[end], prefix) {
		end++
	}
	return a.names[start:end]
}
