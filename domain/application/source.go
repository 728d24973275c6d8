package application

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/resolve/nearby"
)

// file is a file's wiring, with the tables that evaluation needs.
type file struct {
	*facts.Outline
	domain.Wiring
	refs   []domain.Ref // read them by allRefs or refsTo, which note what the join rests on
	sought sought
	table  *framework.Table // nil where its family has no rows

	values      []*value // of each term, where no parameter is bound
	ids         map[string]int32
	children    map[child]int32
	sites       map[domain.TermID]*domain.Site
	about       map[int32][]*domain.Site           // the decorations and derivations of each declaration
	naming      map[domain.SymbolID][]*domain.Site // the sites that call or assign each symbol
	targets     map[domain.SymbolID][]*domain.Ref  // the references of each symbol
	starts      []int32                            // of the sites, sorted
	invoking    map[int32][]*domain.Site           // the sites that call each function literal, by a local name
	applied     map[domain.TermID]domain.TermID    // for a decorator that is applied by hand, its subject
	followers   map[domain.TermID]domain.TermID    // the call that is made on each call's result
	initialised map[domain.TermID]int32            // the variable that each call initialises
}

type child struct {
	parent      int32
	owner, name string
}

// symbol is a declaration or a file. The zero value is none.
type symbol struct {
	file *file
	decl int32
}

func (y symbol) ok() bool            { return y.file != nil }
func (y symbol) get() *facts.Decl    { return &y.file.Decls[y.decl] }
func (y symbol) id() domain.SymbolID { return y.file.Symbol(facts.DeclID(y.decl)) }
func (y symbol) parent() symbol      { return symbol{y.file, int32(y.get().Parent)} }
func (y symbol) qualified() string   { return y.file.QualifiedName(facts.DeclID(y.decl)) }
func (y symbol) isType() bool        { return y.get().Kind.IsType() }

// shown is the nearest declaration, from y outwards, that users know.
func (y symbol) shown() symbol {
	for y.get().Flags.Has(facts.Hidden) {
		y = y.parent()
	}
	return y
}

func (y symbol) site() Site { return Site{y.file.Path, y.get().NameSpan, max(y.get().Line, 1)} }

// definition is the term of a variable's value or a function's result, or 0.
func (y symbol) definition() domain.TermID {
	i, found := slices.BinarySearchFunc(y.file.Definitions, y.decl, func(d domain.Definition, decl int32) int { return cmp.Compare(d.Decl, decl) })
	if !found {
		return 0
	}
	return y.file.Definitions[i].Term
}

func (f *file) index() {
	f.values = make([]*value, len(f.Terms))
	f.sites, f.about = make(map[domain.TermID]*domain.Site, len(f.Sites)), map[int32][]*domain.Site{}
	f.naming, f.applied = map[domain.SymbolID][]*domain.Site{}, map[domain.TermID]domain.TermID{}
	f.invoking = map[int32][]*domain.Site{}
	for i := range f.Sites {
		s := &f.Sites[i]
		call := &f.Terms[s.Term]
		if f.sites[s.Term] = s; s.Subject != 0 {
			f.about[s.Subject] = append(f.about[s.Subject], s)
		}
		switch callee := &f.Terms[call.X]; {
		case callee.Op == domain.TermDecl:
			id := f.Symbol(facts.DeclID(callee.N))
			f.naming[id] = append(f.naming[id], s)
		case callee.Op == domain.TermLambda:
			f.invoking[callee.N] = append(f.invoking[callee.N], s)
		case callee.Op == domain.TermCall && len(call.Args) == 1:
			f.applied[call.X] = call.Args[0]
		case callee.Op == domain.TermEither: // twins for different builds
			for _, twin := range callee.Args {
				f.naming[f.Terms[twin].Symbol] = append(f.naming[f.Terms[twin].Symbol], s)
			}
		case callee.Symbol != "":
			f.naming[callee.Symbol] = append(f.naming[callee.Symbol], s)
		}
	}
}

func (f *file) indexDecls() {
	if f.ids != nil {
		return
	}
	f.ids, f.children = make(map[string]int32, len(f.Decls)), make(map[child]int32, len(f.Decls))
	for i := range f.Decls { // of namesakes the last counts, as it has the body
		d := &f.Decls[i]
		if f.ids[d.ID] = int32(i); i == 0 {
			continue
		}
		f.children[child{int32(d.Parent), d.Owner, d.Name}] = int32(i)
		if d.Kind == domain.KindConstructor {
			f.children[child{parent: int32(d.Parent), name: constructor}] = int32(i)
		}
	}
}

// constructor is the name under which a type's constructor is also listed.
const constructor = "<new>"

// child returns what a declaration holds under a name, in its own file.
func (y symbol) child(name string) symbol {
	y.file.indexDecls()
	id, ok := y.file.children[child{parent: y.decl, name: name}]
	if !ok && y.decl != 0 {
		id, ok = y.file.children[child{owner: y.get().Name, name: name}]
	}
	if !ok {
		return symbol{}
	}
	return symbol{y.file, id}
}

// typeName is the bare name of a declared type, or "".
func (f *file) typeName(t facts.ExprID) string {
	e := &f.Exprs[t]
	for e.Name == "" && e.X != 0 {
		e = &f.Exprs[e.X]
	}
	if e.Name == "" && e.Op.RefersToDecl() {
		return f.Decls[e.N].Name
	}
	return e.Name
}

// fields returns those of a type, in order.
func (y symbol) fields() []symbol {
	var fields []symbol
	for i := y.decl + 1; int(i) < len(y.file.Decls) && y.get().Span.Contains(y.file.Decls[i].Span); i++ {
		if d := &y.file.Decls[i]; int32(d.Parent) == y.decl && d.Kind == domain.KindField {
			fields = append(fields, symbol{y.file, i})
		}
	}
	return fields
}

// holdsTerm reports whether one term is a part of another.
func (f *file) holdsTerm(whole, part domain.TermID, seen map[domain.TermID]bool) bool {
	if whole <= part || seen[whole] {
		return whole == part
	}
	seen[whole] = true
	inner := func(id domain.TermID) bool { return f.holdsTerm(id, part, seen) }
	return inner(f.Terms[whole].X) || slices.ContainsFunc(f.Terms[whole].Args, inner)
}

// holder returns the variable that a call initialises.
func (f *file) holder(call domain.TermID) symbol {
	if f.initialised == nil {
		f.initialised = map[domain.TermID]int32{}
		for _, d := range f.Definitions {
			if f.Decls[d.Decl].Kind.IsValue() {
				f.initialised[d.Term] = d.Decl
			}
		}
	}
	if decl, ok := f.initialised[call]; ok {
		return symbol{f, decl}
	}
	return symbol{}
}

func (j *joiner) symbol(id domain.SymbolID) symbol {
	path, local, ok := id.Declaration()
	if !ok {
		return symbol{}
	}
	f := j.file(path)
	f.indexDecls()
	if decl, ok := f.ids[local]; ok {
		return symbol{f, decl}
	}
	return symbol{}
}

// placed is a site with its file.
type placed struct {
	*domain.Site
	file *file
}

func (p placed) site() Site { return Site{p.file.Path, p.Span, p.Line} }

// rank is the number of the file's sites that come before this one.
func (p placed) rank() int {
	f := p.file
	if f.starts == nil {
		for i := range f.Sites {
			f.starts = append(f.starts, f.Sites[i].Span.Start)
		}
		slices.Sort(f.starts)
	}
	rank, _ := slices.BinarySearch(f.starts, p.Span.Start)
	return rank
}

// inTest reports whether a site is in a file of tests or, as Rust's may be, in a test or a module of tests within another file.
func (p placed) inTest() bool {
	if p.file.Test || p.Site == nil {
		return p.file.Test
	}
	for y := (symbol{p.file, p.From}); y.decl != 0; y = y.parent() {
		if d := y.get(); d.Flags.Has(facts.Test) || d.Kind == domain.KindModule && (d.Name == "tests" || d.Name == "test") {
			return true
		}
	}
	return false
}

// mentions returns the sites that call, assign or extend a symbol. A call that
// passes nothing of note has no site in the wiring, and is given as one with no Term.
func (j *joiner) mentions(y symbol) []placed {
	found, ok := j.mentioned[y]
	if ok {
		return found
	}
	id := y.id()
	keys := []domain.Key{domain.TargetKey(id)}
	if y.isExtension() { // on a value of an unknown type, only the wiring binds it
		keys = append(keys, domain.UnknownKey(y.get().Name))
	}
	files := j.filesWith(keys...)
	if len(files) == 0 && y.get().Parent == 0 { // a module that is itself a function is called without a name
		files = j.filesWith(domain.TargetKey(y.parent().id()))
	}
	if !slices.Contains(files, y.file) {
		files = append(files, y.file)
	}
	for _, f := range files {
		kept := map[domain.Span]bool{}
		for _, s := range f.naming[id] {
			found, kept[s.Span] = append(found, placed{s, f}), true
		}
		for _, ref := range f.refsTo(id) {
			if ref.Role == domain.RoleCall && ref.Via == domain.Direct && !kept[ref.Span] {
				found = append(found, placed{&domain.Site{Span: ref.Span, Line: ref.Line, From: ref.From}, f})
			}
		}
	}
	j.mentioned[y] = found
	return found
}

var dots = strings.NewReplacer("::", ".", `\`, ".", "/", ".", "#", ".", "@", ".", ":", ".")

// named returns the declarations and the files whose qualified name ends in a dotted name, the nearest to a file first.
func (j *joiner) named(dotted string, from *file) []symbol {
	dotted = strings.Trim(dots.Replace(dotted), ".")
	last := framework.LastWord(dotted)
	var found []symbol
	for _, f := range j.filesWith(domain.NameKey(last)) {
		for i := range f.Decls {
			y := symbol{f, int32(i)}
			if (i == 0 || y.get().Name == last && !y.get().Flags.Has(facts.Hidden|facts.Local)) &&
				strings.HasSuffix("."+dots.Replace(y.qualified()), "."+dotted) {
				found = append(found, y)
			}
		}
	}
	found = nearby.Best(found, func(y symbol) int { return domain.OneIf(len(y.qualified()) == len(dotted)) })
	return nearest(found, from.Path, func(y symbol) string { return y.file.Path })
}

// nearest keeps the items whose path shares the most folders with another.
func nearest[T any](items []T, from string, pathOf func(T) string) []T {
	return nearby.Best(items, func(item T) int { return nearby.Closeness(pathOf(item), from) })
}

// stores returns the assignments to a variable or a field. Of many, those in tests are left out.
func (j *joiner) stores(y symbol) []placed {
	found, ok := j.stored[y]
	if ok {
		return found
	}
	id := y.id()
	for _, f := range domain.AppendNew(j.filesWith(domain.StoreKey(id)), y.file) {
		for _, s := range f.naming[id] {
			if s.Form == domain.Assignment {
				found = append(found, placed{s, f})
			}
		}
	}
	if len(found) > maxStores {
		found = slices.DeleteFunc(found, placed.inTest)
	}
	j.stored[y] = found
	return found
}
