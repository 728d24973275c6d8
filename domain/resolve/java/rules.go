// Package java holds the resolution rules of Java.
//
// A primitive is a library's type named by its keyword, and an array is the
// prelude's type Array. A bounded wildcard is its bound. Overloads are told apart
// by their erased parameters, in the three phases of the language: as they are,
// with boxing, with variable arity.
//
// No class file is read. What a library's type extends or returns is known only
// as far as the prelude says, so overloads that differ in that alone stay
// possible, and a name that an inner class inherits from a library is taken for
// its outer class's where that has one.
package java

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// What the extractor and the rules agree on.
const (
	// Array is the prelude's type of arrays.
	Array = "$Array"
	// Starred is bound, in each file, to a tuple of the packages and types that it imports on demand.
	Starred = "<starred>"
	// Unnamed is the Outline.Package of files that declare none.
	Unnamed = "<unnamed>"

	// OpPromote is arithmetic on X and Args[0]. N is 1 for a sum, which may be of text.
	OpPromote = "promote"
	// OpEither is a value of the type that Args have in common.
	OpEither = "either"
	// OpLabel is a case of a switch on X: the enum's member Args[0], or the constant Args[1].
	OpLabel = "label"
	// OpComponent is component N of the record X.
	OpComponent = "component"
	// OpWildcards is the instance X, in which each argument Object stands for the bound of its parameter.
	OpWildcards = "wildcards"
	// OpAim is the method or type X, with the type arguments that follow from its result going to Args[0].
	OpAim = "aim"
	// OpResult is a value of the type that the functional interface X returns.
	OpResult = "result"
	// OpValued is the lambda X, which cannot stand for a method that returns nothing.
	OpValued = "valued"
	// OpMethod is the overload of X that Args[0]::name refers to as a value of the type Args[1].
	OpMethod = "method"
	// OpFunction is OpMethod as a function.
	OpFunction = "function"
	// OpConstructor is the constructor that X::new refers to as a value of the type Args[0].
	OpConstructor = "constructor"
)

// Rules are the rules of Java.
var Rules = resolve.Rules{
	Family:  "jvm",
	Modules: readBuilds,
	Library: resolve.Library{Globals: []string{"java.lang"}, Root: "Object", VariadicArray: Array},
	Scoping: resolve.Scoping{Members: resolve.MembersEverywhere},
	Calls:   resolve.Calls{Overloads: resolve.BestFit, MustFit: true, FunctionalInterfaces: true},
	Hooks:   Hooks{},
}

// Hooks are the hooks of Java, on which those of Kotlin and Scala build.
type Hooks struct{ resolve.Defaults }

// Undeclared finds what a library brings into scope: by an import on demand, or as the base of an enclosing type.
func (Hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	if name == Starred {
		return nil
	}
	isType := space == facts.Types || space&facts.Types != 0 && isTypeName(name)
	var found []*resolve.Value
	for _, source := range s.Lookup(from.File(), Starred, 0).Args {
		if source.Form == resolve.Package && space&facts.Types == 0 {
			continue
		}
		switch v := s.Member(source, name, space); {
		case v.Form == resolve.Declared:
			return v
		case source.Form == resolve.Package && s.Declares(source.Name, name):
			return resolve.Unknown
		case v.Form == resolve.External && (source.Form == resolve.Package) == isType:
			found = append(found, v)
		}
	}
	if isType && s.Declares(from.Outline().Package, name) {
		return resolve.Unknown // ours, in a build that cannot be told
	}
	if len(found) == 0 || !isType {
		if v := inheritedFromLibrary(s, from, name, space); v != nil {
			found = append(found, v)
		}
	}
	switch len(found) {
	case 0:
		return nil
	case 1:
		return found[0]
	}
	if i := slices.IndexFunc(found, func(v *resolve.Value) bool { return s.HasRows(v.Name) }); i >= 0 {
		return found[i]
	}
	return &resolve.Value{Form: resolve.External, Name: name, Args: found[len(found)-1].Args}
}

func inheritedFromLibrary(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	for y := from; y != y.Parent(); y = y.Parent() {
		if len(y.Decl().Bases) == 0 {
			continue
		}
		if v := s.Member(resolve.InstanceOf(y), name, space); v.Form == resolve.External {
			return v
		}
	}
	return nil
}

// MissingMember implements resolve.Hooks.
func (Hooks) MissingMember(s *resolve.Session, _ *facts.Outline, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	switch {
	case receiver.Form == resolve.Package:
		return outsidePackage(s, receiver.Name, name, space)
	case s.Undecided(receiver), receiver.Is("Object"): // the type was not inferred as the compiler does
		return resolve.Unknown
	case receiver.Form == resolve.External && space == facts.Methods:
		return s.Find(s.Builtin("Object"), name, space)
	}
	return nil
}

// outsidePackage gives a meaning to a name that no file of a package declares.
// In a package of the repository's it is a generated type, of which nothing is known.
func outsidePackage(s *resolve.Session, pkg, name string, space facts.Space) *resolve.Value {
	switch inner := pkg + "." + name; {
	case s.Declares(inner, ""):
		return &resolve.Value{Form: resolve.Package, Name: inner}
	case s.Declares(pkg, ""):
		return resolve.Unknown
	}
	return s.Member(s.Library(pkg), name, space)
}

// isTypeName reports whether a name is a type's by convention: capitalised, and no constant of several words.
func isTypeName(name string) bool {
	return name != "" && strings.ToLower(name[:1]) != name[:1] && (strings.ToUpper(name) != name || !strings.Contains(name, "_"))
}

// EvalCustom implements resolve.Hooks.
func (Hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	x := s.Eval(in, e.X)
	operand := func(i int) *resolve.Value { return s.Eval(in, e.Args[i]) }
	switch e.Name {
	case OpPromote:
		return promote(s, x, operand(0), e.N == 1)
	case OpEither:
		common := operand(0)
		for i := 1; i < len(e.Args); i++ {
			common = either(s, common, operand(i))
		}
		return common
	case OpLabel:
		return label(s, in, x, e.Args[0], e.Args[1])
	case OpComponent:
		return component(s, x, int(e.N))
	case OpWildcards:
		return captured(s, x)
	case OpAim:
		return s.InferFromUse(x, func() *resolve.Value { return operand(0) })
	case OpResult:
		if signature := s.Signature(x); signature != nil {
			return signature.Result
		}
	case OpValued:
		lambda := *x
		lambda.Name = OpValued
		return &lambda
	case OpMethod:
		method, _ := referredMethod(s, x, operand(0), operand(1))
		return method
	case OpFunction:
		return asFunction(s, x, operand(0), operand(1))
	case OpConstructor:
		return referredConstructor(s, x, operand(0))
	}
	return resolve.Unknown
}

func captured(s *resolve.Session, t *resolve.Value) *resolve.Value {
	if t.Form != resolve.Instance {
		return t
	}
	args := slices.Clone(t.Args)
	for i, param := range s.TypeParams(t.Symbol()) {
		if !t.Arg(i).Is("Object") || !param.IsParameter() {
			continue
		}
		// The bound is not evaluated, as it may be the very type at hand.
		if y := param.Symbol(); y.Expr(y.Decl().Bases[0]).Op != facts.OpBuiltin {
			args[i] = param
		}
	}
	return resolve.InstanceOf(t.Symbol(), args...)
}

func label(s *resolve.Session, in resolve.Symbol, subject *resolve.Value, member, constant facts.ExprID) *resolve.Value {
	isEnum := subject.Form == resolve.Instance && subject.Symbol().Decl().Kind == domain.KindEnum
	if isEnum || subject.Form == resolve.External && isNamedType(subject) && primitive(subject) == "" {
		return s.Refer(in, member)
	}
	return s.Refer(in, constant)
}

// component takes the type from the canonical constructor, which is the one whose parameters name fields.
func component(s *resolve.Session, record *resolve.Value, n int) *resolve.Value {
	constructors := s.Constructors(record)
	if constructors == nil {
		return resolve.Unknown
	}
	var longest []facts.Param
	for _, constructor := range constructors.Symbols {
		params := constructor.Decl().Params
		if len(params) > len(longest) && !slices.ContainsFunc(params, func(p facts.Param) bool { return s.Find(record, p.Name, facts.Values) == nil }) {
			longest = params
		}
	}
	if n >= len(longest) {
		return resolve.Unknown
	}
	return s.Read(s.Member(record, longest[n].Name, facts.Values))
}
