// Package swift holds the resolution rules of Swift.
//
// All files are of one package, and what a file sees of it follows from the
// targets of Package.swift and its imports. Files outside any target, as those
// of an Xcode project are, see each other.
//
// Labels choose among functions first, and then the types of the arguments. An
// optional is the type that it wraps. The type of a call's result, async, and an
// extension's demand for a protocol choose nothing, so overloads that differ only in
// those stay possible. Operators and subscripts are no uses.
package swift

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// What the extractor and the rules agree on.
const (
	// Package is that of every file.
	Package = "swift"
	// Imported, with a module's name after it, is bound in each file that imports that module.
	Imported = "<import>"
	// Passed, with a module's name after it, is a hidden declaration in each file that re-exports that module.
	Passed = "<exported>"
	// Literal is the type of an argument that is written out. Its one argument is the type that it has by default.
	Literal = "<literal>"
	// Implicit, with a name after it, is the type of an argument that starts with a dot and that name.
	Implicit = "<implicit>"
	// KeyPath is the type of an argument that starts with a backslash.
	KeyPath = "<keypath>"
	// Init is the name of initializers.
	Init = "init"
	// Subscript is the name of subscripts.
	Subscript = "subscript"
)

// The operations, which are the N of an OpCustom.
const (
	// OpName is the value Name, as seen from the declaration X.
	OpName = iota
	// OpMember is the value X.Name.
	OpMember
	// OpFunction is what Name(Args) calls, as seen from the declaration X.
	OpFunction
	// OpMethod is what X.Name(Args) calls.
	OpMethod
	// OpExpected is a value of the type that X takes as the argument at the position Name, of the labels Args.
	OpExpected
	// OpSure is the result of the call X, unless that is one of several.
	OpSure
	// OpParam is what the closure X receives at the position Name. With Args it has more parameters than one.
	OpParam
	// OpOurs is X, unless all that is known of it is that it is a library's.
	OpOurs
)

// Rules are the rules of Swift.
var Rules = resolve.Rules{
	Family:      "swift",
	Modules:     newTargets,
	Library:     resolve.Library{Globals: []string{"Swift", "_"}},
	Scoping:     resolve.Scoping{Members: resolve.MembersEverywhere},
	Inheritance: resolve.Inheritance{Extensions: resolve.Reopens},
	Calls:       resolve.Calls{Overloads: resolve.BestFit, Labelled: true},
	Hooks:       hooks{},
}

type hooks struct{ resolve.Defaults }

func (hooks) CallOperator(s *resolve.Session, instance *resolve.Value) *resolve.Value {
	return s.Find(instance, "callAsFunction", 0)
}

func (hooks) SameParams(s *resolve.Session, pair resolve.Override) bool {
	return sameParams(s, pair.Method, pair.Inherited)
}

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	switch e.N {
	case OpName, OpMember:
		return placeOf(s, in, e).value(e.Name)
	case OpFunction, OpMethod:
		return placeOf(s, in, e).callee(e.Name, e.Args)
	case OpExpected:
		return expected(s, in, e)
	case OpParam:
		return param(s, s.Eval(in, e.X), position(e), len(e.Args) > 0)
	case OpOurs:
		if v := s.Eval(in, e.X); v.Form != resolve.External || isLibraryType(v) {
			return v
		}
	case OpSure:
		return sure(s, in, e.X)
	}
	return resolve.Unknown
}

// sure is the result of a call. That of a library's type is a value of it, so that its extensions apply.
func sure(s *resolve.Session, in resolve.Symbol, call facts.ExprID) *resolve.Value {
	v := s.Eval(in, call)
	if v.Form == resolve.Union {
		return resolve.Unknown
	}
	if v.Form == resolve.External && v.Name == "" {
		if callee := s.Eval(in, in.Expr(call).X); isLibraryType(callee) {
			return callee
		}
	}
	return v
}

// Capitalized reports whether a name is written as a type's is.
func Capitalized(name string) bool {
	name = strings.TrimLeft(name, "_")
	return name != "" && 'A' <= name[0] && name[0] <= 'Z'
}

func isLibraryType(v *resolve.Value) bool {
	return v.Form == resolve.External && Capitalized(v.Name[strings.LastIndexByte(v.Name, '.')+1:])
}

// singletons are the customary names of the instance that a library's type keeps of itself.
var singletons = []string{"default", "shared", "main", "standard", "current"}

// Undeclared takes a name that nothing declares for a library's, unless a type that is not fully known may have it.
func (hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	switch {
	case from.Builtin(), space == facts.Macros:
	case name == "Swift":
		return s.Library(name)
	case targetsOf(s).dirs[name] != "":
		return &resolve.Value{Form: resolve.Package, Name: Imported + name}
	case s.Declares(Package, name), !Capitalized(name) && from.Decl().Kind != domain.KindFile && isAdded(s, name):
		return resolve.Unknown
	default:
		for y := from; y != y.Parent(); y = s.Note(y.Parent()) {
			if d := y.Decl(); d.Kind == domain.KindExtension && (slices.Contains(d.Decorators, Conditional) && !Capitalized(name) || slices.Contains(elements, name)) {
				return resolve.Unknown
			}
		}
	}
	return &resolve.Value{Form: resolve.External, Name: name}
}

// Conditional is among the Decorators of an extension with a where clause, whose Params are what that asks of each name.
const Conditional = "where"

// Convenience is among the Decorators of an initializer with that modifier.
const Convenience = "convenience"

// elements are the names of the type parameters of the library's types, which their extensions can use.
var elements = []string{"Element", "Wrapped", "Key", "Value", "Success", "Failure", "Output", "Base"}

// isAdded reports whether any extension in the repository has a member of this name.
func isAdded(s *resolve.Session, name string) bool {
	added := false
	s.Shared("", name, func(string) bool { added = true; return false })
	return added
}

// MissingMember leaves a member unknown that an extension of some library's protocol or superclass may have added.
func (hooks) MissingMember(s *resolve.Session, _ *facts.Outline, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	if module, ok := strings.CutPrefix(receiver.Name, Imported); ok {
		all := s.Find(&resolve.Value{Form: resolve.Package, Name: Package}, name, space)
		if all == nil {
			return resolve.Unknown
		}
		return with(all, keep(all.Symbols, func(y resolve.Symbol) bool { return targetsOf(s).of(y.Outline().Path) == module }))
	}
	if isLibraryType(receiver) && slices.Contains(singletons, name) {
		return receiver
	}
	if receiver.Form == resolve.Tuple || receiver.IsParameter() || name != Init && isAdded(s, name) {
		return resolve.Unknown
	}
	return nil
}
