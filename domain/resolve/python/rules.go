// Package python holds the resolution rules of Python.
//
// Any library may hand back an object of the repository's, as an ORM, a cache or
// a plugin loader does. So what comes out of a library is unknown, except for
// instances of its classes and for the modules that deal in plain data alone.
//
// Not handled: arguments that flow into parameters without annotations, changes
// to sys.path, metaclasses, and decorators that put another object in the place
// of a function.
package python

import (
	"path"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// The custom operations, on which the extractor and the rules agree.
const (
	// OpFrom is what X refers to or, failing that, the submodule Args[0].
	OpFrom = "from"
	// OpElement is what iterating over X gives.
	OpElement = "element"
	// OpUnpack is element N of X, counted from the end when negative.
	OpUnpack = "unpack"
	// OpIndex is X[Args[0]]. N is the index where that is a literal number, and else NoIndex.
	OpIndex = "index"
	// OpSlice is X[a:b].
	OpSlice = "slice"
	// OpEnter is what `with X` binds; N is 1 for `async with`.
	OpEnter = "enter"
	// OpAwait is `await X`.
	OpAwait = "await"
	// OpOperator is X with the special method that names Args[0] applied to it.
	OpOperator = "operator"
	// OpAssigned is a target of the type X after Args[0] has been assigned to it.
	OpAssigned = "assigned"
	// OpIs is X where it is known to be an instance of the classes Args[0]; N is 1 where it is known not to be.
	OpIs = "is"
	// OpGuard is Args[0] where the function X, which may be a type guard, has accepted it.
	OpGuard = "guard"
	// OpAttribute is what the class attribute X gives when read from Args[0], which differs if X is a descriptor.
	OpAttribute = "attribute"
	// OpField is a field that is assigned Args[0], and that the member X of a base may declare as well.
	OpField = "field"
	// OpMember is the member that names Args[0] if X is known to have it, and else nothing.
	OpMember = "member"
	// OpKeyword is the field that names Args[0] if X is a class whose constructor is made of its fields.
	OpKeyword = "keyword"
	// OpInherited is the type that the overridden method X gives to the parameter that names Args[0].
	OpInherited = "inherited"
	// OpFixture is the pytest fixture that names Args[0], as the function X sees it.
	OpFixture = "fixture"
	// OpDotted is the member that names Args[0] of X, or else the module Args[1], in a string such as "shop.views.index".
	// It is nothing unless the repository has X.
	OpDotted = "dotted"
	// OpOwn is the module X if the repository has it, and else nothing.
	OpOwn = "own"
	// OpProvided is the value that the fixture X passes to a test.
	OpProvided = "provided"
	// OpModel is the model that the text in Args[0] names, as the class X sees it.
	OpModel = "model"
	// OpRelated is a field that leads to the model X. N is One, Many or OneOrMany.
	OpRelated = "related"
)

// NoIndex is N of an OpIndex whose index is no literal number.
const NoIndex = 1 << 20

// Rules are the rules of Python.
var Rules = resolve.Rules{
	Family:      "python",
	Modules:     readProjects,
	Library:     resolve.Library{Globals: []string{"_", "_builtins"}, Root: "object"},
	Scoping:     resolve.Scoping{Visibility: resolve.SeeNamed, StarsImportFiles: true},
	Inheritance: resolve.Inheritance{InheritsConstructors: true, Shapes: true},
	Calls:       resolve.Calls{Overloads: resolve.FirstFit, Construction: resolve.CallsType, Subscripts: true},
	Hooks:       hooks{},
}

type hooks struct{ resolve.Defaults }

func (hooks) CallOperator(s *resolve.Session, instance *resolve.Value) *resolve.Value {
	return s.Find(instance, "__call__", 0)
}

func (hooks) Subscript(s *resolve.Session, x *resolve.Value, args []*resolve.Value) *resolve.Value {
	return callMethod(s, x, "__getitem__", args...)
}

func (hooks) IsOpaque(name string) bool { return plainData(name) }

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	switch e.Name {
	case OpFrom:
		return imported(s, in, e)
	case OpDotted:
		return dotted(s, in, e)
	case OpOwn:
		if module := s.Refer(in, e.X); isOurs(module) {
			return module
		}
		return resolve.Nothing
	case OpField:
		return field(s, s.Refer(in, e.X), s.Eval(in, e.Args[0]))
	case OpAssigned:
		return assigned(s, in, e)
	case OpIs:
		return narrowed(s, s.Eval(in, e.X), instancesOf(s, s.Eval(in, e.Args[0])), e.N == 1)
	case OpGuard:
		return guarded(s, s.Eval(in, e.X), s.Eval(in, e.Args[0]))
	case OpModel:
		return namedModel(s, s.Refer(in, e.X).Symbol(), in.Expr(e.Args[0]).Name)
	case OpFixture:
		return named(s, e.Name, s.Refer(in, e.X), in.Expr(e.Args[0]).Name)
	case OpMember, OpKeyword, OpInherited:
		return named(s, e.Name, s.Eval(in, e.X), in.Expr(e.Args[0]).Name)
	}
	return s.Eval(in, e.X).Each(func(x *resolve.Value) *resolve.Value {
		if x == resolve.Unknown || x == resolve.Nothing {
			return x
		}
		return operate(s, in, e, x)
	})
}

func named(s *resolve.Session, op string, x *resolve.Value, name string) *resolve.Value {
	var found *resolve.Value
	switch op {
	case OpMember:
		found = s.Find(x, name, 0)
	case OpKeyword:
		found = x.Each(func(class *resolve.Value) *resolve.Value { return keywordField(s, class, name) })
	case OpFixture:
		if isOurs(x) {
			found = fixture(s, x.Symbol(), name)
		}
	default:
		return inheritedParam(s, x, name)
	}
	if found == nil {
		return resolve.Nothing
	}
	return found
}

func dotted(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	owner := s.Refer(in, e.X)
	if !isOurs(owner) && owner.Form != resolve.Package {
		return resolve.Nothing
	}
	name := in.Expr(e.Args[0]).Name
	if member := s.Find(owner, name, 0); member != nil {
		return member
	}
	if module := s.Refer(in, e.Args[1]); isOurs(module) || module.Form == resolve.Package {
		return module
	}
	// Texts such as "shop.add_item" and "shop.Item" name permissions and models. One with more dots is meant as a path.
	if e.N > 0 && isKind(owner, domain.KindFile) {
		return resolve.Unknown
	}
	return resolve.Nothing
}

func imported(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	member := s.Refer(in, e.X)
	if member != resolve.Unknown {
		return member
	}
	if module := s.Refer(in, e.Args[0]); module.Form != resolve.External {
		return module
	}
	return member
}

func (hooks) MissingMember(s *resolve.Session, _ *facts.Outline, receiver *resolve.Value, name string, _ facts.Space) *resolve.Value {
	switch {
	case receiver.Form == resolve.Package:
		return submodule(s, receiver.Name, name)
	case isKind(receiver, domain.KindFile) && !receiver.Symbol().Builtin():
		if file := receiver.Symbol().Outline().Path; isInit(file) {
			if module := s.Module(receiver.Symbol(), "."+name); module != resolve.Unknown {
				return module
			}
		}
		return nil
	case receiver.Form == resolve.Func:
		return resolve.Unknown // any callable object passes for a function
	}
	return libraryMember(s, receiver, name)
}

func submodule(s *resolve.Session, dir, name string) *resolve.Value {
	for _, suffix := range moduleSuffixes {
		if file := s.File(path.Join(dir, name) + suffix); file != resolve.Unknown {
			return file
		}
	}
	return resolve.Unknown
}

func isKind(v *resolve.Value, kinds ...domain.Kind) bool {
	return v.Form == resolve.Declared && slices.Contains(kinds, v.Symbol().Decl().Kind)
}

func isType(v *resolve.Value) bool {
	return v.Form == resolve.Declared && v.Symbol().Decl().Kind.IsType()
}

// isOurs reports whether a value is, or is an instance of, something that the repository declares.
func isOurs(v *resolve.Value) bool {
	return v != nil && len(v.Symbols) > 0 && !v.Symbol().Builtin() && v.Symbol().Decl().Kind != domain.KindTypeParameter
}

// Fit adds to the common rules that None is a type of its own.
func (hooks) Fit(_ *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	switch {
	case param == resolve.Nothing && arg == resolve.Nothing:
		return resolve.Exactly, true
	case param == resolve.Nothing && arg != resolve.Unknown:
		return resolve.Never, true
	case param.Is("float") && arg.Is("int"):
		return 1, true
	}
	return 0, false
}
