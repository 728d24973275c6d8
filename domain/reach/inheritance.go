package reach

import (
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/fragment"
)

// inheritance is what relates declarations beyond their references.
type inheritance struct {
	supers    map[id][]id
	subtypes  map[id][]id
	libraries map[id][]string // the bases of each type that are not the repository's
	inherited map[id][]string // those that some subtype of a type has, where mixins make that matter
	// hierarchies leads each type that inherits or is inherited from towards the one that stands for all those connected with it.
	hierarchies map[id]id
	// slots has the members that a call of another could run, as far as none has been offered yet.
	slots map[slot][]id
	// twins leads each unit that has twins to the next, plus 1, in a ring.
	twins []id
}

// slot is what makes members stand in for each other: in one hierarchy, or with none in any type.
type slot struct {
	hierarchy    id
	family, name string
	params       uint8
}

func (a *analysis) relate() {
	a.inheritance = inheritance{supers: map[id][]id{}, subtypes: map[id][]id{}, libraries: map[id][]string{}, inherited: map[id][]string{}, hierarchies: map[id]id{}, slots: map[slot][]id{}}
	for _, s := range a.sources {
		for from, e := range s.AllEdges() {
			if e.Kind == fragment.Inherits {
				a.addBase(s, a.owningUnit(from), e)
			}
		}
	}
	a.pairTwins()
	for at, twin := range a.twins {
		if twin != 0 && a.graph.Node(id(at)).Kind.IsType() && a.sourceOf(id(at)).rules.MissesUses { // the parts of one type have each other's bases and members
			a.inherit(id(at), twin-1)
		}
	}
	for _, t := range slices.Sorted(maps.Keys(a.hierarchies)) {
		if libraries := a.ownLibraries(t); libraries != nil && a.supers[t] != nil {
			a.ancestors(t, func(t id) { a.inherited[t] = domain.AppendNew(a.inherited[t], libraries...) })
		}
		for m := range a.members(t) {
			if key := a.slotOf(m, a.hierarchy(t)); !a.isModule(t) {
				a.slots[key] = append(a.slots[key], m)
			}
		}
	}
}

func (a *analysis) addBase(s *source, subtype id, e *fragment.Edge) {
	to := s.Target(e)
	if to == none {
		if e.Flags.Has(fragment.Named) && !s.rules.PlainBases[s.NameOf(e)] {
			a.libraries[subtype] = append(a.libraries[subtype], s.NameOf(e))
		}
		return
	}
	a.inherit(subtype, a.unitOf[to])
}

func (a *analysis) inherit(subtype, super id) {
	a.subtypes[super] = append(a.subtypes[super], subtype)
	if a.supers[subtype] = append(a.supers[subtype], super); !a.sourceOf(subtype).Conventions.Calls.ImplicitInterfaces { // or else it only embeds
		top := a.hierarchy(super)
		a.hierarchies[a.hierarchy(subtype)], a.hierarchies[top] = top, top
	}
}

func (a *analysis) hierarchy(t id) id {
	top := t
	for up, ok := a.hierarchies[top]; ok && up != top; up, ok = a.hierarchies[top] {
		top = up
	}
	for t != top {
		t, a.hierarchies[t] = a.hierarchies[t], top
	}
	return top
}

func (a *analysis) slotOf(member, hierarchy id) slot {
	s, n := a.at(member)
	if s.rules.Dynamic || s.rules.MissesUses {
		return slot{hierarchy, s.Family, s.Name(n), 0}
	}
	return slot{hierarchy, s.Family, s.Name(n), n.Params}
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

// ownLibraries names the libraries' types that a type inherits from.
func (a *analysis) ownLibraries(t id) (names []string) {
	a.ancestors(t, func(t id) { names = domain.AppendNew(names, a.libraries[t]...) })
	return names
}

// libraryBases adds those that it is mixed with.
func (a *analysis) libraryBases(t id) []string {
	return domain.AppendNew(a.ownLibraries(t), a.inherited[t]...)
}

// overridden names a library's type that may call a member through its subtype, or is "".
func (a *analysis) overridden(member id) string {
	s, n := a.at(member)
	for _, base := range a.libraryBases(a.owner(member)) {
		if !slices.ContainsFunc(s.project.frameworks, func(f *convention.Framework) bool {
			calls, known := f.Calls[base]
			return known && !calls.Name(s.Name(n))
		}) {
			return base
		}
	}
	return ""
}

// inherits reports whether a type or one above it, or a member of those, is wanted.
func (a *analysis) inherits(t id, wanted func(id) bool) (found bool) {
	a.ancestors(t, func(t id) {
		found = found || wanted(t)
		for m := range a.members(t) {
			found = found || wanted(m)
		}
	})
	return found
}

// overrides reports whether a method has a namesake in one of the repository's types above its own.
func (a *analysis) overrides(method id) bool {
	own := a.slotOf(method, none)
	return a.inherits(a.owner(method), func(m id) bool { return a.owner(m) != a.owner(method) && a.slotOf(m, none) == own })
}

// dispatch makes offers to the members that a use of one member may run instead, and to those that they override.
func (a *analysis) dispatch(member id) {
	s, n := a.at(member)
	owner := a.owner(member)
	structural := s.rules.Structural && s.Nodes[n.Parent].Kind == domain.KindInterface
	if n.Kind == domain.KindConstructor || !structural && s.Conventions.Calls.ImplicitInterfaces || n.Flags.Has(fragment.Private) && !s.rules.Dynamic {
		return
	}
	key := a.slotOf(member, none)
	if !structural {
		key.hierarchy = a.hierarchy(owner)
	}
	left, listed := a.slots[key]
	if structural && !listed {
		left = slices.DeleteFunc(slices.Collect(a.named(key.name)), func(m id) bool { return !a.isMember(m) || a.slotOf(m, none) != key })
	} else if len(left) == 0 {
		return
	}
	a.slots[key] = slices.DeleteFunc(left, func(other id) bool {
		if a.isDead(other) && a.owner(other) != owner {
			a.when(a.owner(other), offer{to: other, by: member, reason: inItsPlace})
		}
		return !a.isDead(other) || a.owner(other) != owner
	})
}

// pairTwins ties together the declarations of one name that stand in for each
// other: for different builds or platforms, in the branches of a condition, or in a stub.
func (a *analysis) pairTwins() {
	a.twins = make([]id, len(a.links))
	scopes := map[string][]*source{}
	for _, s := range a.sources {
		if s.TwinScope != "" {
			scopes[s.TwinScope] = append(scopes[s.TwinScope], s)
		}
		for _, e := range s.EdgesOf(0) {
			if module := s.Target(&e); e.Kind == fragment.Variant && module != none && !slices.Contains(scopes[s.Path], a.sourceOf(module)) {
				scopes[s.Path] = append(scopes[s.Path], a.sourceOf(module))
			}
		}
	}
	first := map[string]id{}
	for _, files := range scopes {
		clear(first)
		platforms := slices.ContainsFunc(files, (*source).isForPlatform)
		for _, s := range files {
			for at, n := range s.units() {
				label := s.String(n.Label)
				switch {
				case at == s.First && platforms:
					label = ""
				case at == s.First, a.twins[at] != 0, n.Flags.Has(fragment.Special) && n.NameStart == 0:
					continue
				case platforms && at == s.First+s.Default:
					label = "default"
				}
				if twin, met := first[label]; !met {
					first[label] = at
				} else if a.twins[at], a.twins[twin] = a.twins[twin], at+1; a.twins[at] == 0 {
					a.twins[at] = twin + 1
				}
			}
		}
	}
}

// isForPlatform reports whether a bundler takes the file in place of another, as Button.web.ts for Button.ts.
func (s *source) isForPlatform() bool {
	return s.loading().Bundled && convention.WithoutPlatform(s.Path) != strings.TrimSuffix(s.Path, path.Ext(s.Path))
}
