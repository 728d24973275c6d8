// Package csharp holds the resolution rules of C#.
//
// A namespace is a library's value of its name, in which the repository's types
// are sought first. Types that differ in their number of type parameters are in
// different namespaces of names. Projects decide which global usings hold, which
// partial types are one, and between types of one full name. They hide no type.
//
// Not handled: operators and user-defined conversions, generated source, and dynamic.
package csharp

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/builds"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/nearby"
	"jarvis/domain/resolve/qualified"
)

// What the extractor and the rules agree on.
const (
	// Usings is bound, in each file, to a tuple of the namespaces that it uses.
	Usings = "<usings>"
	// GlobalUsings is the name of a Shared tuple of those that a file gives to its whole project.
	GlobalUsings = "<global usings>"
	// GlobalStatics is the same for the types of its `global using static`.
	GlobalStatics = "<global statics>"
	// UsingSetting lists those that a manifest gives to the files below it.
	UsingSetting = "using"
	// Format is that of a project's manifest.
	Format = "nuget"
	// OpAttribute is the type X if it is the repository's, and else Args[0].
	OpAttribute = "attribute"
	// Collection is the name of the type of a collection expression, whose argument is an element.
	Collection = "[]"
	// Anonymous is the name of the type of `new { }`.
	Anonymous = "{}"
	// OpByReference is the argument X, written after ref or out.
	OpByReference = "by reference"
	// Void is the name of the library's type of no value.
	Void = "void"
	// OpStatic is X, which is written as a member of the type Args[0]. A library's is marked as Literal.
	OpStatic = "static"
)

// Apart is the namespace of constructors and namespaces, which a look-up of a name must not find.
const Apart facts.Space = 1 << 7

// Arity is the namespace of the types with so many type parameters.
func Arity(n int) facts.Space {
	if n == 0 {
		return facts.Types
	}
	return facts.Macros << min(n, 3)
}

// Rules are the rules of C#.
var Rules = resolve.Rules{
	Family:  "dotnet",
	Modules: readProjects,
	Library: resolve.Library{Root: "Object", VariadicArray: "Array"},
	Scoping: resolve.Scoping{Members: resolve.MembersEverywhere},
	Calls:   resolve.Calls{Overloads: resolve.BestFit},
	Hooks:   hooks{},
	Split:   qualified.Merging(parts),
}

type hooks struct{ resolve.Defaults }

// projects are the repository's, with the manifests of each folder.
type projects struct {
	*builds.Graph
	in map[string][]*facts.Manifest
}

func readProjects(manifests []*facts.Outline) resolve.Modules {
	in := map[string][]*facts.Manifest{}
	for _, o := range manifests {
		in[path.Dir(o.Path)] = append(in[path.Dir(o.Path)], o.Manifest)
	}
	return projects{builds.Read(slices.DeleteFunc(slices.Clone(manifests), func(o *facts.Outline) bool { return o.Manifest.Format != Format })), in}
}

// project returns the folder of the project that holds a file, and the namespaces that manifests make it use.
func project(s *resolve.Session, file string) (root string, usings []string) {
	all, _ := s.Modules().(projects)
	for dir := range nearby.Around(file) {
		for _, m := range all.in[dir] {
			if usings = append(usings, m.Get(UsingSetting)...); m.Format == Format {
				root = cmp.Or(root, dir)
			}
		}
	}
	return root, usings
}

func inProjectOf(s *resolve.Session, file string, symbols []resolve.Symbol) []resolve.Symbol {
	root, _ := project(s, file)
	return slices.DeleteFunc(symbols, func(y resolve.Symbol) bool {
		other, _ := project(s, y.Outline().Path)
		return other != root
	})
}

// parts puts first the part in the file with the shortest name, as Form.cs is beside Form.Designer.cs.
func parts(s *resolve.Session, y resolve.Symbol) []resolve.Symbol {
	all := inProjectOf(s, y.Outline().Path, qualified.Find(s, qualified.Name(y), y.Decl().Space))
	slices.SortStableFunc(all, func(a, b resolve.Symbol) int { return len(a.Outline().Path) - len(b.Outline().Path) })
	return slices.DeleteFunc(all, func(part resolve.Symbol) bool { return !part.Decl().Flags.Has(facts.Merges) })
}

// scopes remembers the namespaces that each file, or namespace in a file, sees.
type scopes struct {
	seen    map[resolve.Symbol]*namespaces
	statics map[resolve.Symbol][]*resolve.Value
}

// statics lists the types whose members a file's project uses without a qualifier.
func statics(s *resolve.Session, from resolve.Symbol) []*resolve.Value {
	memo := resolve.Memo[scopes](s)
	types, ok := memo.statics[from.File()]
	if ok {
		return types
	}
	for _, y := range inProjectOf(s, from.Outline().Path, qualified.Namesakes(s, GlobalStatics, 0)) {
		for _, name := range s.Eval(y, y.Decl().Type).Args {
			if found := qualified.Find(s, name.Name, facts.Types); len(found) > 0 {
				types = append(types, one(s, from.Outline(), found))
			}
		}
	}
	if memo.statics == nil {
		memo.statics = map[resolve.Symbol][]*resolve.Value{}
	}
	memo.statics[from.File()] = types
	return types
}

// namespaces are those in which a name is sought.
type namespaces struct {
	around []string       // a declaration, innermost first
	own    []string       // those, and then those that its file uses
	global map[string]int // those that its project uses, as they are written, with their order
}

// unseen is the rank of a namespace that is not among them.
const unseen = math.MaxInt

// rank gives the place of a namespace in the order of look-up.
func (n *namespaces) rank(namespace string) int {
	if i := slices.Index(n.own, namespace); i >= 0 {
		return i
	}
	best := unseen
	for i, outer := range n.around {
		written := strings.TrimPrefix(strings.TrimPrefix(namespace, outer), ".")
		if order, ok := n.global[written]; ok && qualified.Join(outer, written) == namespace {
			best = min(best, len(n.own)+order*len(n.around)+i)
		}
	}
	return best
}

// globalUsings gives, by the folder of each project, its namespaces.global.
func globalUsings(s *resolve.Session) map[string]map[string]int {
	all := map[string]map[string]int{}
	for _, y := range qualified.Namesakes(s, GlobalUsings, 0) {
		root, _ := project(s, y.Outline().Path)
		if all[root] == nil {
			all[root] = map[string]int{}
		}
		for _, namespace := range s.Eval(y, y.Decl().Type).Args {
			if _, listed := all[root][namespace.Name]; !listed {
				all[root][namespace.Name] = len(all[root])
			}
		}
	}
	return all
}

func visible(s *resolve.Session, from resolve.Symbol) *namespaces {
	for from != from.File() && from.Decl().Kind != domain.KindModule {
		from = from.Parent()
	}
	memo := resolve.Memo[scopes](s)
	if seen := memo.seen[from]; seen != nil {
		return seen
	}
	root, names := project(s, from.Outline().Path)
	seen := &namespaces{global: resolve.Cached(s, GlobalUsings, globalUsings)[root]}
	namespace, usings := qualified.Name(from), s.Lookup(from.File(), Usings, 0).Args
	if from.Outline().Language == "razor" {
		namespace, usings = razorScope(s, from.Outline().Path, usings)
	}
	for name := namespace; name != ""; name, _ = qualified.Split(name) {
		seen.around = append(seen.around, name)
	}
	seen.around = append(seen.around, "")
	for _, namespace := range usings {
		for _, outer := range seen.around {
			names = append(names, qualified.Join(outer, namespace.Name))
		}
	}
	seen.own = slices.Concat(seen.around, names)
	if memo.seen == nil {
		memo.seen = map[resolve.Symbol]*namespaces{}
	}
	memo.seen[from] = seen
	return seen
}

func (hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	switch {
	case name == Usings:
		return nil
	case space == dispatch.Extension:
		if found := extensions(s, from, name); len(found) > 0 {
			return resolve.Declaration(found...)
		}
		return resolve.Unknown
	}
	if v := inCodeBehind(s, from.Outline(), name, space); v != nil {
		return v
	}
	types := slices.DeleteFunc(qualified.Namesakes(s, name, space), dispatch.IsFunction)
	if len(types) > 0 {
		scopes := visible(s, from)
		rank := func(y resolve.Symbol) int { return scopes.rank(qualified.Name(y.Parent())) }
		first := rank(slices.MinFunc(types, func(a, b resolve.Symbol) int { return cmp.Compare(rank(a), rank(b)) }))
		if first != unseen {
			return one(s, from.Outline(), slices.DeleteFunc(types, func(y resolve.Symbol) bool { return rank(y) != first }))
		}
	}
	if space&(facts.Methods|facts.Values) != 0 {
		for _, class := range statics(s, from) {
			if v := s.Find(class, name, space); v != nil {
				return v
			}
		}
	}
	if v := s.Find(s.Library("System"), name, space); v != nil {
		return v
	}
	if space&facts.Types == 0 && space&(facts.Methods|facts.Values) != 0 {
		return inherited(s, from, name, space)
	}
	return &resolve.Value{Form: resolve.External, Name: name}
}

// inherited gives a name to the library that an enclosing type extends.
func inherited(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	for y := from; y != y.File(); y = y.Parent() {
		if y.Decl().Kind.IsType() {
			return s.Member(resolve.InstanceOf(y), name, space)
		}
	}
	return nil
}

// one picks among the types of one full name.
func one(s *resolve.Session, from *facts.Outline, types []resolve.Symbol) *resolve.Value {
	types = builds.Nearest(s, from, types)
	if types[0].Decl().Flags.Has(facts.Merges) {
		return resolve.Declaration(append(parts(s, types[0]), types[0])[0])
	}
	if !builds.InOneFile(types) {
		return resolve.Unknown
	}
	return resolve.Declaration(types[0])
}

// MissingMember looks in extension blocks, and for a type in what may be a namespace, or the end of one.
func (hooks) MissingMember(s *resolve.Session, from *facts.Outline, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	if v := inExtensionBlock(s, receiver, name, space); v != nil {
		return v
	}
	if receiver.Form == resolve.External && name == "ToString" {
		return s.Find(s.Builtin("Object"), name, space)
	}
	if receiver.Form == resolve.External && strings.Contains(receiver.Name, ".") && receiver.MayBeOurs() {
		return resolve.Unknown // a property of a library's generic type, as the Value of an AsyncLocal<Cart>
	}
	if receiver.Form != resolve.External && receiver.Form != resolve.Package || receiver.Name == "" || space&(facts.Types|^(Arity(1)-1)) == 0 {
		return nil
	}
	types := slices.DeleteFunc(qualified.Namesakes(s, name, space), func(y resolve.Symbol) bool {
		return dispatch.IsFunction(y) || !strings.HasSuffix("."+qualified.Name(y.Parent()), "."+receiver.Name)
	})
	if exact := qualified.Find(s, qualified.Join(receiver.Name, name), space); len(exact) > 0 {
		types = exact
	} else if receiver.Name == "System" || strings.HasPrefix(receiver.Name, "System.") {
		return s.Find(s.Library("System"), name, space)
	}
	if len(types) == 0 {
		return nil
	}
	return one(s, cmp.Or(from, &facts.Outline{}), types)
}

// Accessible leaves out a private method, unless the file holds a part of its class.
func (hooks) Accessible(s *resolve.Session, f resolve.Symbol) bool {
	home, linking := s.Home()
	return !linking || !f.Decl().Flags.Has(facts.Private) || f.File() == home ||
		f.Parent().Decl().Flags.Has(facts.Merges) && slices.ContainsFunc(parts(s, f.Parent()), func(part resolve.Symbol) bool { return part.File() == home })
}

// SameParams tells apart the overloads that the parts of a class, or several classes of extensions, declare.
func (h hooks) SameParams(s *resolve.Session, pair resolve.Override) bool {
	return h.Defaults.SameParams(s, pair) && !dispatch.ParamsDiffer(s, pair.Method, pair.Inherited)
}

func extensions(s *resolve.Session, from resolve.Symbol, name string) []resolve.Symbol {
	return slices.DeleteFunc(qualified.Namesakes(s, name, dispatch.Extension), func(y resolve.Symbol) bool {
		scopes := visible(s, from)
		return scopes.rank(qualified.Name(y.Parent().Parent())) == unseen && scopes.rank(qualified.Name(y.Parent())) == unseen
	})
}

// isExplicit reports whether a member is written with the name of its interface, through which alone it is reached.
func isExplicit(y resolve.Symbol) bool {
	head, _, _ := strings.Cut(y.Decl().Signature, "(")
	name := "." + y.Decl().Name
	return strings.HasSuffix(head, name) || strings.Contains(head, name+"<") && strings.HasSuffix(head, ">")
}

// passesAlike reports whether a method takes by reference just those of a call's positional arguments that are so written.
func passesAlike(at *dispatch.Site, f resolve.Symbol) bool {
	params := f.Decl().Params
	for i, id := range at.Args[:min(len(at.Args), len(params))] {
		byReference := id != 0 && at.In.Expr(id).Name == OpByReference
		if at.ArgName(i) == "" && byReference != (params[i].Mode&facts.ByReference != 0) {
			return false
		}
	}
	return true
}

var dialect = &dispatch.Dialect{
	Strict: true,
	Weigh:  weigh,
	Space:  func(bool) facts.Space { return facts.Methods | facts.Values },
	Members: func(at *dispatch.Site, receiver *resolve.Value) *resolve.Value {
		v := at.Find(receiver, at.Name, at.Space)
		if v != nil && len(v.Symbols) > 1 {
			v = cmp.Or(dispatch.Keep(v, func(y resolve.Symbol) bool { return !isExplicit(y) }), v)
			return cmp.Or(dispatch.Keep(v, func(y resolve.Symbol) bool { return passesAlike(at, y) }), v)
		}
		return v
	},
	Extensions: func(at *dispatch.Site) []resolve.Symbol {
		all := extensions(at.Session, at.In, at.Name)
		if linq := at.Find(at.Builtin("Enumerable"), at.Name, dispatch.Extension); linq != nil {
			all = append(all, linq.Symbols...)
		}
		return all
	},
}

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	if v := dialect.Eval(s, in, e); v != nil {
		return v
	}
	if e.Name == OpByReference {
		return s.Eval(in, e.X)
	}
	if e.Name == OpStatic {
		v := s.Eval(in, e.X)
		if v.Form == resolve.External && strings.HasPrefix(v.Name, in.Expr(e.Args[0]).Name+".") {
			return &resolve.Value{Form: resolve.External, Name: v.Name, Args: v.Args, Literal: true}
		}
		return v
	}
	if v := s.Refer(in, e.X); v.Form == resolve.Declared {
		return v
	}
	return s.Refer(in, e.Args[0])
}
