package cfamily

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// maxStrangers bounds the files that are read for a name which no included file declares.
const maxStrangers = 32

// query is a name to look up. Its op is OpName, OpTag or OpWord.
type query struct {
	name  string
	space facts.Space
	op    int32
}

func namespace(dotted string) *resolve.Value {
	return &resolve.Value{Form: resolve.Package, Name: dotted}
}

func join(outer, name string) string {
	if outer == "" || name == "" {
		return outer + name
	}
	return outer + "." + name
}

// pathOf returns the dotted name of a namespace or a class, which is empty for a file.
func pathOf(s *resolve.Session, y resolve.Symbol) string {
	if y == y.Parent() {
		return ""
	}
	m := memoOf(s)
	dotted, ok := m.paths[y]
	if !ok {
		m.paths[y] = "" // what a cycle of owners sees
		dotted = join(holderPath(s, s.Note(y)), y.Decl().Name)
		m.paths[y] = dotted
	}
	return dotted
}

// holderPath returns the dotted name of the namespace or class that a declaration is a member of.
func holderPath(s *resolve.Session, y resolve.Symbol) string {
	switch owner := ownerOf(s, y); {
	case owner == nil:
		return pathOf(s, y.Parent())
	case owner.Form == resolve.Package:
		return owner.Name
	case owner.Form == resolve.Instance:
		return pathOf(s, owner.Symbol())
	}
	return join(pathOf(s, y.Parent()), y.Decl().Owner)
}

// homeOf returns the namespace in which a Shared declaration is found.
func homeOf(s *resolve.Session, y resolve.Symbol) string {
	holder := y.Parent()
	if s.Note(holder).Decl().Kind == domain.KindEnum {
		holder = holder.Parent()
	}
	return pathOf(s, holder)
}

// ownerOf returns the namespace, or an instance of the class, that qualifies a declaration's name. It is nil if none does.
func ownerOf(s *resolve.Session, y resolve.Symbol) *resolve.Value {
	d := y.Decl()
	if d.Owner == "" || d.Flags.Has(facts.Test) && d.Flags.Has(facts.Static) { // a test with no fixture
		return nil
	}
	m, key := memoOf(s), qualified{y.Parent(), d.Owner}
	owner := m.owners[key]
	if owner != nil {
		return owner
	}
	m.owners[key] = resolve.Unknown
	for name := range strings.SplitSeq(d.Owner, ".") {
		if q := (query{name, facts.Types, OpName}); owner == nil {
			owner = unqualified(s, y.Parent(), q)
		} else {
			owner = scoped(s, y, owner, q)
		}
	}
	if owner.Form != resolve.Package {
		owner = s.Instance(owner).Options()[0]
	}
	m.owners[key] = owner
	return owner
}

// surroundings returns the classes around a place, innermost first, and the namespace around them.
func surroundings(s *resolve.Session, from resolve.Symbol) (classes []*resolve.Value, space string) {
	const maxSteps = 64 // broken code can make a class its own owner
	y := from
	for range maxSteps {
		d := s.Note(y).Decl()
		if d.Kind == domain.KindFile || d.Kind == domain.KindModule {
			return classes, pathOf(s, y)
		}
		if d.Kind.IsType() && d.Kind != domain.KindAlias {
			classes = append(classes, resolve.InstanceOf(y, s.TypeParams(y)...))
		}
		switch owner := ownerOf(s, y); {
		case owner == nil:
			y = y.Parent()
		case owner.Form == resolve.Package:
			return classes, owner.Name
		case owner.Form == resolve.Instance:
			y = owner.Symbol()
		default:
			classes, y = append(classes, owner), y.Parent()
		}
	}
	return classes, ""
}

func this(s *resolve.Session, in *resolve.Value) *resolve.Value {
	if in.Form == resolve.Declared {
		if classes, _ := surroundings(s, in.Symbol()); len(classes) > 0 {
			return classes[0]
		}
	}
	return resolve.Unknown
}

// unqualified looks a name up in the classes and then the namespaces around a place.
func unqualified(s *resolve.Session, from resolve.Symbol, q query) *resolve.Value {
	switch {
	case q.name == "std" && q.space.Meets(facts.Types):
		return s.Library("std")
	case from.Builtin():
		return s.Lookup(from, q.name, q.space)
	}
	classes, space := surroundings(s, from)
	for _, class := range classes {
		if v := s.Find(class, q.name, q.space); v != nil && (q.op != OpTag || !isTypedef(v)) {
			return seenThrough(s, v)
		}
	}
	spaces := []string{space}
	for space != "" {
		space = space[:max(strings.LastIndexByte(space, '.'), 0)]
		spaces = append(spaces, space)
	}
	if v := inNamespaces(s, from, spaces, q); v != nil {
		return v
	}
	if q.space == facts.Types && isOpened(s, q.name) {
		return namespace("")
	}
	if q.op == OpWord {
		return resolve.Nothing
	}
	for _, class := range classes {
		if slices.ContainsFunc(s.Ancestors(class), func(a *resolve.Value) bool { return a == resolve.Unknown }) && q.space != facts.Types {
			return resolve.Unknown
		}
	}
	return &resolve.Value{Form: resolve.External, Name: q.name}
}

// isOpened reports whether a macro opens a namespace of this name.
func isOpened(s *resolve.Session, name string) (opened bool) {
	s.Shared("", Opened+name, func(string) bool { opened = true; return false })
	return opened
}

// isTag reports whether a name after struct, union or enum can mean a declaration.
func isTag(d *facts.Decl) bool {
	return d.Kind != domain.KindMacro && (d.Kind != domain.KindAlias || d.Flags.Has(facts.Forward))
}

func isTypedef(v *resolve.Value) bool {
	return v.Form == resolve.Declared && v.Symbol().Decl().Kind == domain.KindAlias && !v.Symbol().Decl().Flags.Has(facts.Hidden)
}

// scoped looks a name up in a namespace or a class.
func scoped(s *resolve.Session, from resolve.Symbol, scope *resolve.Value, q query) *resolve.Value {
	return scope.Each(func(scope *resolve.Value) *resolve.Value {
		if scope.Form != resolve.Package {
			return seenThrough(s, s.Member(scope, q.name, q.space))
		}
		if scope.Name == "" && q.name == "std" {
			return s.Library("std")
		}
		switch v := inNamespaces(s, from, []string{scope.Name}, q); {
		case v != nil:
			return v
		case q.space == facts.Types && isOpened(s, q.name):
			return namespace("")
		case scope.Name != "" && isOpened(s, scope.Name):
			return scoped(s, from, namespace(""), q)
		case scope.Name == "":
			return &resolve.Value{Form: resolve.External, Name: q.name}
		}
		return resolve.Unknown
	})
}

// inNamespaces returns the meaning of a name in the first of some namespaces that has it.
// It is Unknown if the repository has the name but not within reach, and nil if it has not.
func inNamespaces(s *resolve.Session, from resolve.Symbol, spaces []string, q query) *resolve.Value {
	v := viewOf(s, from)
	search := func(v *view, candidates []resolve.Symbol, libraries bool) *resolve.Value {
		for _, space := range spaces {
			if found := v.search(s, candidates, space, q, libraries, map[string]bool{}); found != nil {
				return found
			}
		}
		return nil
	}
	if found := search(v, v.visible(q.name), true); found != nil {
		return found
	}
	// A header may rest on what its includer has included before it, or name a type that is defined later.
	header := IsHeader(fileOf(from))
	if home, ok := s.Home(); ok && home != v.file {
		wider := viewOf(s, home)
		if found := search(wider, wider.visible(q.name), false); found != nil {
			return found
		}
	}
	files := 0
	strangers := slices.DeleteFunc(s.Shared("", q.name, func(string) bool { files++; return files <= maxStrangers }), func(y resolve.Symbol) bool {
		d := y.Decl()
		return !d.Space.Meets(q.space) && d.Space != Nameless || !d.Flags.Has(facts.Exported) && (!header || !d.Kind.IsType())
	})
	if len(strangers) == 0 && files <= maxStrangers {
		return nil
	}
	offered := slices.DeleteFunc(strangers, func(y resolve.Symbol) bool {
		kind := y.Decl().Kind
		isType := kind.IsType() || kind == domain.KindModule
		inReach := IsHeader(fileOf(y)) && (header || isType) || header && isType
		// In C, a struct's name with no keyword before it is more likely a variable's or a field's.
		return !inReach || q.op == OpWord && isType && kind != domain.KindAlias && y.Outline().Language == C
	})
	offered = nearest(prefer(offered, func(y resolve.Symbol) bool { return IsHeader(fileOf(y)) }), fileOf(from), fileOf)
	if found := search(v, offered, false); found != nil && found.Form != resolve.Union && (files <= maxStrangers || found.Form == resolve.Package) {
		return found
	}
	return resolve.Unknown
}

// search picks from candidates those of one namespace, or else of the namespaces that it uses.
func (v *view) search(s *resolve.Session, candidates []resolve.Symbol, space string, q query, libraries bool, seen map[string]bool) *resolve.Value {
	seen[space] = true
	var found []resolve.Symbol
	for _, y := range candidates {
		if d := y.Decl(); d.Space.Meets(q.space) && (q.op != OpTag || isTag(d)) && homeOf(s, y) == space {
			found = append(found, y)
		}
	}
	if len(found) > 0 {
		return meaning(s, v.file, found)
	}
	for _, used := range v.used(s, space) {
		var inUsed *resolve.Value
		switch {
		case used.Form == resolve.Package && !seen[used.Name]:
			inUsed = v.search(s, candidates, used.Name, q, libraries, seen)
		case used.Form == resolve.Declared && libraries && len(candidates) == 0:
			inUsed = s.Find(used, q.name, q.space)
		}
		if inUsed != nil {
			return inUsed
		}
	}
	return nil
}

// meaning makes one value of the declarations that a name has in one namespace.
func meaning(s *resolve.Session, from resolve.Symbol, found []resolve.Symbol) *resolve.Value {
	if first := found[0]; first.Decl().Kind == domain.KindModule {
		return namespace(pathOf(s, first))
	}
	// A function hides a struct of its name, and a type its own announcement.
	found = prefer(found, func(y resolve.Symbol) bool { return !y.Decl().Flags.Has(facts.Hidden) })
	found = prefer(found, func(y resolve.Symbol) bool { return y.Decl().Space != facts.Types })
	found = prefer(found, func(y resolve.Symbol) bool { return !y.Decl().Kind.IsType() || !y.Decl().Flags.Has(facts.Forward) })
	var functions, rest []resolve.Symbol
	for _, y := range found {
		if y.Decl().Kind == domain.KindFunction {
			functions = append(functions, y)
		} else {
			rest = append(rest, y)
		}
	}
	// Namesakes that are no overloads are for different builds, and each is meant.
	var options []*resolve.Value
	for _, y := range nearest(rest, fileOf(from), fileOf) {
		options = append(options, seenThrough(s, resolve.Declaration(y)))
	}
	if len(functions) > 0 {
		options = append(options, overloads(s, from, functions))
	}
	return resolve.UnionOf(options...)
}

// overloads keeps one declaration of each function: its prototype, which has the default arguments.
func overloads(s *resolve.Session, from resolve.Symbol, functions []resolve.Symbol) *resolve.Value {
	if len(functions) == 1 {
		return resolve.Declaration(functions...)
	}
	if from.Outline().Language == C {
		return resolve.Declaration(nearest(functions, fileOf(from), fileOf)[0])
	}
	var kept []resolve.Symbol
	for _, forward := range [...]bool{true, false} {
		for _, f := range functions {
			if f.Decl().Flags.Has(facts.Forward) == forward &&
				!slices.ContainsFunc(kept, func(k resolve.Symbol) bool { return k.Decl().Flags.Has(facts.Forward) && sameFunction(s, k, f) }) {
				kept = append(kept, f)
			}
		}
	}
	return resolve.Declaration(kept...)
}

// seenThrough follows what only passes a name on: a using-declaration, or an enumerator's name in the class around its enum.
func seenThrough(s *resolve.Session, v *resolve.Value) *resolve.Value {
	if v.Form != resolve.Declared {
		return v
	}
	own := prefer(v.Symbols, func(y resolve.Symbol) bool { return !y.Decl().Flags.Has(facts.Hidden) })
	if y := own[0]; y.Decl().Kind == domain.KindAlias && y.Decl().Flags.Has(facts.Hidden) && !y.Decl().Flags.Has(facts.Forward) {
		return s.Refer(y, y.Decl().Type)
	}
	shown := *v
	shown.Symbols = own
	return &shown
}

// prefer keeps the symbols that pass a test, or all if none does.
func prefer(symbols []resolve.Symbol, test func(resolve.Symbol) bool) []resolve.Symbol {
	if len(symbols) < 2 || !slices.ContainsFunc(symbols, test) {
		return symbols
	}
	return slices.DeleteFunc(slices.Clone(symbols), func(y resolve.Symbol) bool { return !test(y) })
}
