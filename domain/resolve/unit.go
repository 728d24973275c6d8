package resolve

import (
	"strings"
	"sync"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// unit is a file's facts with the tables that look-ups need. It never changes,
// and sessions share it.
type unit struct {
	*facts.File
	prelude    bool
	keys       []domain.Key   // of each declaration
	first      []facts.DeclID // the first of the declarations that each one merges with
	entries    map[slot]entry
	nameFilter []uint64                       // of each declaration, the nameBit of each name that it holds
	repeats    map[repeat]int                 // while the tables are made
	fills      func() map[string][]facts.Fill // by the names of their ends
	crowded    map[domain.Key]bool            // the declarations of which not all are listed
}

// slot is a name among the children of a declaration, or among the members of an owner.
type slot struct {
	in    facts.DeclID
	owner string
	name  string
}

type entry struct {
	decls    []facts.DeclID
	bindings []*facts.Binding
}

// extensionsOwner is the owner under which a unit lists its extension blocks.
const extensionsOwner = "<extension>"

func newUnit(f *facts.File) *unit {
	u := &unit{
		File:       f,
		keys:       declKeys(&f.Outline),
		first:      make([]facts.DeclID, len(f.Decls)),
		nameFilter: make([]uint64, len(f.Decls)),
		entries:    make(map[slot]entry, len(f.Decls)+len(f.Bindings)),
	}
	merged := map[string]facts.DeclID{}
	for i := 1; i < len(f.Decls); i++ {
		id, d := facts.DeclID(i), &f.Decls[i]
		u.first[i] = id
		if d.Flags.Has(facts.Merges) {
			if merged[d.ID] == 0 {
				merged[d.ID] = id
			}
			u.first[i] = merged[d.ID]
			u.list(slot{in: u.first[i], name: mergedDecls}, id)
		}
		if d.Flags.Has(facts.Shared) {
			u.list(sharedSlot(d.Owner, d.Name), id)
		}
		switch in := u.first[d.Parent]; {
		case d.Kind == domain.KindExtension:
			u.list(slot{owner: extensionsOwner, name: d.Name}, id)
		case d.Flags.Has(facts.Local), d.Name == "":
		case d.Kind == domain.KindConstructor:
			u.list(slot{in: in, name: constructors}, id)
			fallthrough
		default:
			u.list(slot{in, d.Owner, d.Name}, id)
			if d.Kind == domain.KindMethod {
				u.list(slot{in, d.Owner, anyMember}, id)
			}
		}
	}
	for i := range f.Bindings {
		b := &f.Bindings[i]
		at := slot{in: u.first[b.In], name: b.Name}
		u.entries[at] = entry{u.entries[at].decls, append(u.entries[at].bindings, b)}
		u.nameFilter[at.in] |= nameBit(at.name)
	}
	u.repeats, u.fills = nil, sync.OnceValue(func() map[string][]facts.Fill { return fillsByName(&f.Outline) })
	return u
}

// entry returns what a declaration holds under a name. Most look-ups find nothing, which the filter says sooner than the map.
func (u *unit) entry(in facts.DeclID, name string) entry {
	if u.nameFilter[in]&nameBit(name) == 0 {
		return entry{}
	}
	return u.entries[slot{in: in, name: name}]
}

func nameBit(name string) uint64 {
	if name == "" {
		return 1
	}
	return 1 << ((uint(len(name))*11 + uint(name[0])*5 + uint(name[len(name)-1])) % 64)
}

// mergedDecls is the name under which a unit lists the declarations of one symbol.
const mergedDecls = "<merged>"

func (u *unit) list(at slot, id facts.DeclID) {
	e := u.entries[at]
	if u.surplus(at, len(e.decls), id) {
		return
	}
	e.decls = append(e.decls, id)
	u.entries[at] = e
	u.nameFilter[at.in] |= nameBit(at.name)
}

func (u *unit) symbols(ids []facts.DeclID, space facts.Space) []Symbol {
	var out []Symbol
	for _, id := range ids {
		if u.Decls[id].Space.Meets(space) {
			out = append(out, Symbol{u, id})
		}
	}
	return out
}

func (u *unit) extensions(name string) []Symbol {
	return u.symbols(u.entries[slot{owner: extensionsOwner, name: name}].decls, 0)
}

// declKeys gives each declaration the key of its dotted name in its file.
func declKeys(o *facts.Outline) []domain.Key {
	keys := make([]domain.Key, len(o.Decls))
	for i := range o.Decls {
		if d := &o.Decls[i]; i == 0 {
			keys[i] = fileKey(o.Path)
		} else {
			keys[i] = within(within(keys[d.Parent], d.Owner), d.Name)
		}
	}
	return keys
}

func isModule(kind domain.Kind) bool { return kind == domain.KindFile || kind == domain.KindModule }

// Symbol is a declaration, or a file. Within one Session, equal symbols are ==.
type Symbol struct {
	unit *unit
	id   facts.DeclID
}

// Decl returns the declaration. A hook that reads one which no look-up gave it calls Session.Note.
func (y Symbol) Decl() *facts.Decl { return &y.unit.Decls[y.id] }

// Outline returns the symbol's file. A hook reads only its descriptive fields.
func (y Symbol) Outline() *facts.Outline { return &y.unit.Outline }

// Parent returns the enclosing declaration; a file is its own.
func (y Symbol) Parent() Symbol { return Symbol{y.unit, y.Decl().Parent} }

// File returns the symbol of the whole file.
func (y Symbol) File() Symbol { return Symbol{y.unit, 0} }

// At returns another declaration of the same file.
func (y Symbol) At(id facts.DeclID) Symbol { return Symbol{y.unit, id} }

// Expr returns an expression of the symbol's file.
func (y Symbol) Expr(id facts.ExprID) *facts.Expr { return y.unit.Expr(id) }

// Builtin reports whether the symbol is the prelude's.
func (y Symbol) Builtin() bool { return y.unit.prelude }

// ID returns the symbol's id, which for the prelude's is a library's.
func (y Symbol) ID() domain.SymbolID {
	if y.Builtin() {
		return domain.LibraryID(y.libraryName())
	}
	return y.unit.Symbol(y.id)
}

func (y Symbol) libraryName() string {
	if strings.HasPrefix(y.unit.Qualifier, "_") {
		return strings.Join(y.unit.Names(y.id), ".")
	}
	return y.unit.QualifiedName(y.id)
}

// canonical is the first of the declarations that the symbol merges with.
func (y Symbol) canonical() Symbol { return Symbol{y.unit, y.unit.first[y.id]} }

// parts are all the declarations that the symbol merges with.
func (y Symbol) parts() []Symbol {
	if !y.Decl().Flags.Has(facts.Merges) {
		return []Symbol{y}
	}
	return y.unit.symbols(y.unit.entries[slot{in: y.canonical().id, name: mergedDecls}].decls, 0)
}

// prelude is a family's stubs, indexed.
type prelude struct {
	modules    map[string]*unit
	types      map[string]Symbol // by bare name; the first module's wins
	unitsByKey map[domain.Key][]*unit
}

// preludes holds each *Rules' prelude, which no repository affects.
var preludes sync.Map

func preludeOf(rules *Rules) *prelude {
	if p, ok := preludes.Load(rules); ok {
		return p.(*prelude) //nolint:forcetypeassert // nothing else is stored
	}
	p := &prelude{modules: map[string]*unit{}, types: map[string]Symbol{}, unitsByKey: map[domain.Key][]*unit{}}
	if rules.Prelude != nil {
		for _, outline := range rules.Prelude() {
			p.add(outline)
		}
	}
	preludes.Store(rules, p)
	return p
}

func (p *prelude) add(outline *facts.Outline) {
	u := newUnit(&facts.File{Outline: *outline})
	u.prelude, u.Package = true, "<prelude>"+u.Qualifier
	p.modules[u.Qualifier] = u
	for _, key := range Keys(&u.Outline) {
		p.unitsByKey[key] = append(p.unitsByKey[key], u)
	}
	for i, d := range u.Decls {
		if _, taken := p.types[d.Name]; !taken && d.Parent == 0 && d.Kind.IsType() {
			p.types[d.Name] = Symbol{u, facts.DeclID(i)}
		}
	}
}
