// Package cfamily holds the resolution rules of C and C++.
//
// There are no modules. Every declaration outside a class or a function is
// Shared, and a file sees those of the files that it includes, however
// indirectly. A use of a prototype goes to the definitions that belong to it,
// of which there may be one for each platform.
//
// A pointer, and so an array, is the library type Pointer with one argument. A
// reference is what it refers to, and const does not count.
//
// No macro is expanded and no template instantiated, so what a macro declares and
// what depends on a template's argument stay unknown. A primary template stands
// for its specializations. The order of declarations in a file is ignored, and
// operators, conversions and destructors that run unnamed are no uses.
package cfamily

import (
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// What the extractor and the rules agree on.
const (
	// Pointer is the name of the type of pointers and arrays.
	Pointer = "*"
	// Includes is bound, in each file, to a tuple of the files that it includes.
	Includes = "<includes>"
	// Usings is bound, in each file, to a tuple of pairs: a namespace, and one that it uses.
	Usings = "<usings>"
	// Nameless is the space of what no name finds: constructors, specializations, what a macro names.
	Nameless = facts.Methods
	// Explicit is among the Decorators of a constructor that converts nothing unasked.
	Explicit = "explicit"
	// Const is among the Decorators of a method that leaves its object as it is.
	Const = "const"
	// Opened starts the name of a hidden declaration for each namespace that a macro opens. What is in it is read as global.
	Opened = "<opened>"
	// Needs starts the one Decorator of a macro that is defined only under a condition, which follows it.
	Needs = "#if "
	// C is the name of the language that has no overloads.
	C = "c"
)

// The operations, which are the N of an OpCustom.
const (
	// OpName is Name as seen from the declaration X.
	OpName = iota
	// OpTag is OpName after struct, union or enum, where a typedef does not count.
	OpTag
	// OpWord is OpName for a word that may be no name at all, as in the body of a macro.
	OpWord
	// OpScoped is X::Name.
	OpScoped
	// OpNamespace is the namespace whose dotted path is Name.
	OpNamespace
	// OpThis is the object on which the function X runs.
	OpThis
	// OpTarget is *X.
	OpTarget
	// OpArrow is the object whose members X-> reaches.
	OpArrow
	// OpIndex is X[Args[0]].
	OpIndex
	// OpElement is what a loop over X yields.
	OpElement
	// OpBinding is the part of X that a structured binding gives the name at the position Name.
	OpBinding
	// OpField is the field of the struct X at the position Name.
	OpField
	// OpArithmetic is X and Args[0] joined by the operator Name.
	OpArithmetic
	// OpDefined is the type that the Forward declaration X announces.
	OpDefined
	// OpConstructor is the constructors of the class X that can take Args, or nothing.
	OpConstructor
	// OpEither is the type that X and Args[0] have in common, as the arms of a conditional.
	OpEither
	// OpCallee is OpName for what is called under the conditions that Args name.
	OpCallee
	// OpCast is X, in parentheses, if that makes a cast, and else nothing.
	OpCast
	// OpNoCast is X, in parentheses, if that makes no cast, and else nothing.
	OpNoCast
)

// Rules are the rules of C and C++.
var Rules = resolve.Rules{
	Family:  "c",
	Modules: func([]*facts.Outline) resolve.Modules { return headers{} },
	Scoping: resolve.Scoping{Members: resolve.MembersEverywhere, Includes: Includes, Usings: Usings},
	Calls:   resolve.Calls{Overloads: resolve.BestFit},
	Hooks:   hooks{},
	Split:   linkage{},
}

type hooks struct{ resolve.Defaults }

func (hooks) CallOperator(s *resolve.Session, instance *resolve.Value) *resolve.Value {
	return s.Find(instance, "operator()", 0)
}

func (hooks) Fit(s *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	return fits(s, param, arg, true), true
}

// memo is what one session has worked out.
type memo struct {
	views  map[resolve.Symbol]*view
	owners map[qualified]*resolve.Value
	paths  map[resolve.Symbol]string
	others map[resolve.Symbol][]resolve.Symbol
}

// qualified is a dotted name as written inside a declaration.
type qualified struct {
	in   resolve.Symbol
	name string
}

func memoOf(s *resolve.Session) *memo {
	m := resolve.Memo[memo](s)
	if m.views == nil {
		*m = memo{
			views: map[resolve.Symbol]*view{}, owners: map[qualified]*resolve.Value{},
			paths: map[resolve.Symbol]string{}, others: map[resolve.Symbol][]resolve.Symbol{},
		}
	}
	return m
}

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	switch e.N {
	case OpName, OpTag, OpWord:
		if from := s.Refer(in, e.X); from.Form == resolve.Declared {
			return unqualified(s, from.Symbol(), query{e.Name, e.Space, e.N})
		}
	case OpCallee:
		if from := s.Refer(in, e.X); from.Form == resolve.Declared {
			return unlessInDoubt(unqualified(s, from.Symbol(), query{e.Name, e.Space, OpName}), in, e.Args)
		}
	case OpCast, OpNoCast:
		return parenthesized(s.Refer(in, e.X), e.N == OpCast)
	case OpScoped:
		return scoped(s, in, s.Refer(in, e.X), query{e.Name, e.Space, OpName})
	case OpNamespace:
		return namespace(e.Name)
	case OpThis:
		return this(s, s.Refer(in, e.X))
	case OpTarget:
		return target(s, s.Eval(in, e.X))
	case OpArrow:
		return arrow(s, s.Eval(in, e.X), maxArrows)
	case OpIndex:
		return index(s, s.Eval(in, e.X), func() *resolve.Value { return s.Eval(in, e.Args[0]) })
	case OpElement:
		return element(s, s.Eval(in, e.X))
	case OpBinding:
		return binding(s, s.Eval(in, e.X), e.Name)
	case OpField:
		return field(s, s.Eval(in, e.X), e.Name)
	case OpArithmetic:
		return arithmetic(s, e.Name, s.Eval(in, e.X), s.Eval(in, e.Args[0]))
	case OpConstructor:
		return constructor(s, in, e)
	case OpEither:
		return either(s.Eval(in, e.X), s.Eval(in, e.Args[0]))
	case OpDefined:
		if y := s.Refer(in, e.X); y.Form == resolve.Declared {
			if definitions := counterparts(s, y.Symbol()); len(definitions) > 0 {
				return s.Instance(resolve.Declaration(definitions...))
			}
		}
	}
	return resolve.Unknown
}
