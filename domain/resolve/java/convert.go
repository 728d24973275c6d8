package java

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/qualified"
)

// numbers are the numeric primitives, each of which widens to the later ones. A char widens as a short does.
var numbers = []string{"byte", "short", "int", "long", "float", "double"}

var boxes = map[string]string{
	"boolean": "Boolean", "char": "Character", "byte": "Byte", "short": "Short",
	"int": "Integer", "long": "Long", "float": "Float", "double": "Double",
}

// primitive returns the keyword of a primitive value, or "".
func primitive(v *resolve.Value) string {
	if v.Form == resolve.External && (boxes[v.Name] != "" || v.Name == "void") {
		return v.Name
	}
	return ""
}

// unboxed returns the keyword of a primitive value or of its box, or "".
func unboxed(v *resolve.Value) string {
	if v.Form != resolve.Instance || !v.Symbol().Builtin() {
		return primitive(v)
	}
	name := v.Symbol().Decl().Name
	for keyword, box := range boxes {
		if box == name {
			return keyword
		}
	}
	return ""
}

func boxed(s *resolve.Session, v *resolve.Value) *resolve.Value {
	if box := boxes[primitive(v)]; box != "" {
		return s.Builtin(box)
	}
	return v
}

func rank(keyword string) int {
	if keyword == "char" {
		keyword = "short"
	}
	return slices.Index(numbers, keyword)
}

func widens(to, from string) resolve.Fit {
	switch {
	case to == from:
		return resolve.Exactly
	case to == "char" || rank(from) < 0 || rank(to) <= rank(from):
		return resolve.Never
	}
	return resolve.Fit(rank(to) - rank(from))
}

// someValue is a value that is surely not of the repository's types.
var someValue = &resolve.Value{Form: resolve.External}

// promote is the type of arithmetic on two values or, if they may be joined as text, of their sum.
func promote(s *resolve.Session, a, b *resolve.Value, joins bool) *resolve.Value {
	x, y := unboxed(a), unboxed(b)
	switch {
	case a.Is("String") || b.Is("String"):
		return s.Builtin("String")
	case x == "boolean" || y == "boolean":
		return s.Builtin("boolean")
	case !joins && (x == "double" || y == "double"):
		return s.Builtin("double")
	case rank(x) < 0 || rank(y) < 0:
		return someValue
	}
	return s.Builtin(numbers[max(rank(x), rank(y), rank("int"))])
}

// either is the type of `c ? a : b`.
func either(s *resolve.Session, a, b *resolve.Value) *resolve.Value {
	switch x, y := unboxed(a), unboxed(b); {
	case a.Equal(b):
		return a
	case a == resolve.Nothing:
		return boxed(s, b)
	case b == resolve.Nothing:
		return boxed(s, a)
	case x != "" && x == y:
		return s.Builtin(x)
	case rank(x) >= 0 && rank(y) >= 0:
		return promote(s, a, b, false)
	case a.Form == resolve.Func:
		return a
	}
	return s.Common(boxed(s, a), boxed(s, b))
}

// isNamedType reports whether a library's value has the type that it names, and is no field or result.
func isNamedType(v *resolve.Value) bool {
	owner, name := qualified.Split(v.Name)
	_, ownerName := qualified.Split(owner)
	return isTypeName(name) && (strings.ToUpper(name) != name || owner != "" && !isTypeName(ownerName))
}

// isVague reports whether all that is known of a value is that it is a library's.
func isVague(v *resolve.Value) bool {
	return v.Form == resolve.External && primitive(v) == "" && !isNamedType(v)
}

func isOurs(t *resolve.Value) bool { return t.Form == resolve.Instance && !t.Symbol().Builtin() }

// isFinal reports whether no library's type can extend a type of the prelude.
func isFinal(t *resolve.Value) bool {
	return unboxed(t) != "" || t.Is("String") || t.Is("Class") || t.Is(Array) || t.Is("StringBuilder") || t.Is("Optional")
}

// The fits of what has no type of its own, and of what has one in common with everything.
const (
	suits    resolve.Fit = 1
	asObject resolve.Fit = 500
)

func fits(s *resolve.Session, param, arg *resolve.Value) resolve.Fit {
	switch {
	case param == resolve.Unknown || param.Form == resolve.Union:
		return resolve.Perhaps
	case arg.Form == resolve.Union:
		return fitsAll(s, param, arg.Args)
	case param.IsParameter():
		return fitsBounds(s, param, arg)
	case arg.Form == resolve.Func:
		return fitsFunction(s, param, arg)
	case arg == resolve.Nothing && primitive(param) == "":
		return suits
	case arg == resolve.Nothing:
		return resolve.Never
	case arg == resolve.Unknown || arg.Form == resolve.Declared || s.Undecided(arg):
		return resolve.Perhaps
	case isVague(arg) && isOurs(param) && len(arg.Args) == 0:
		return resolve.Unlikely
	case isVague(arg):
		return resolve.Perhaps
	case primitive(param) != "" && primitive(arg) != "":
		return widens(param.Name, arg.Name)
	case primitive(param) != "":
		return converted(fitsUnboxed(s, param, arg))
	case primitive(arg) != "":
		return converted(extends(s, param, boxed(s, arg)))
	}
	return extends(s, param, arg)
}

func converted(fit resolve.Fit) resolve.Fit {
	if fit == resolve.Never || fit >= resolve.Perhaps {
		return fit
	}
	return resolve.Converted + fit
}

func fitsUnboxed(s *resolve.Session, param, arg *resolve.Value) resolve.Fit {
	for _, a := range s.Ancestors(arg) {
		if keyword := unboxed(a); keyword != "" {
			return widens(param.Name, keyword)
		}
	}
	return resolve.Never
}

// fitsAll judges an argument that has one of several types.
func fitsAll(s *resolve.Session, param *resolve.Value, options []*resolve.Value) resolve.Fit {
	fit := fits(s, param, options[0])
	for _, option := range options[1:] {
		other := fits(s, param, option)
		if (other == resolve.Never) != (fit == resolve.Never) {
			return resolve.Perhaps
		}
		fit = max(fit, other)
	}
	return fit
}

func fitsBounds(s *resolve.Session, param, arg *resolve.Value) resolve.Fit {
	if arg.IsParameter() && arg.Symbol() == param.Symbol() {
		return resolve.Exactly
	}
	worst := suits
	for _, bound := range s.Ancestors(param) {
		if bound.IsParameter() || bound.Is("Object") && worst != suits {
			continue
		}
		fit := fits(s, bound, arg)
		switch {
		case fit == resolve.Never && arg.Form == resolve.Func && bound.Is("Object"):
			fit = resolve.Unlikely // unless the call's place makes the parameter a functional interface
		case fit == resolve.Never:
			return fit
		}
		worst = max(worst, fit)
	}
	return worst
}

// extends judges whether one reference type is a subtype of another, without their type arguments.
func extends(s *resolve.Session, param, arg *resolve.Value) resolve.Fit {
	switch {
	case param.Is(Array) && arg.Is(Array):
		return fitsElement(s, param.Arg(0), arg.Arg(0))
	case param.Is("Object") && !arg.Is("Object") && primitive(arg) == "":
		return asObject
	}
	fit := resolve.Never
	for i, a := range s.Ancestors(arg) {
		switch {
		case resolve.SameClass(a, param):
			return resolve.Fit(i)
		case a == resolve.Unknown && !isFinal(param), a.Form == resolve.External && primitive(a) == "" && mayExtend(a, param):
			fit = resolve.Perhaps
		}
	}
	return fit
}

// mayExtend reports whether a library's type, of which only the name is known, may be a subtype of t.
func mayExtend(library, t *resolve.Value) bool {
	if t.Form == resolve.External && strings.HasPrefix(library.Name, "java.") {
		return strings.HasPrefix(t.Name, "java.") || !strings.Contains(t.Name, ".")
	}
	return !isOurs(t) && !isFinal(t)
}

func fitsElement(s *resolve.Session, param, arg *resolve.Value) resolve.Fit {
	if known := param != resolve.Unknown && arg != resolve.Unknown && !isVague(arg); known && primitive(param) != primitive(arg) {
		return resolve.Never
	}
	return fits(s, param, arg)
}

// fitsFunction judges a lambda or a method reference. One that returns a value
// suits best the interface that returns it as it is, and least one that drops it.
func fitsFunction(s *resolve.Session, param, function *resolve.Value) resolve.Fit {
	signature := s.Signature(param)
	switch {
	case signature == nil && mayBeFunctional(param) && function.Literal && (len(function.Args) > 0 || function.Name == OpValued):
		return resolve.Unlikely // were it functional, a call that another overload takes too would be ambiguous
	case signature == nil && mayBeFunctional(param):
		return resolve.Perhaps
	case signature == nil, function.Literal && len(function.Args) != len(signature.Args):
		return resolve.Never
	}
	want, got := signature.Result, function.Result
	switch {
	case primitive(want) == "void" && function.Name == OpValued, primitive(want) != "void" && primitive(got) == "void":
		return resolve.Never
	case got == resolve.Unknown || isVague(got):
		if primitive(want) == "void" || want.IsParameter() || want.Is("Object") {
			return suits
		}
		return resolve.Perhaps
	case primitive(want) == "void":
		return suits + 2
	case primitive(want) != "" && primitive(got) != "" && want.Name != "boolean" && got.Name != "boolean":
		return suits // a constant may narrow
	case fits(s, want, got) == resolve.Never:
		return resolve.Unlikely
	case (primitive(want) == "") != (primitive(got) == ""):
		return suits + 1
	}
	return suits
}

// mayBeFunctional reports whether a type with no known abstract method may yet have one.
func mayBeFunctional(t *resolve.Value) bool {
	if t.Form == resolve.Instance {
		return t.Symbol().Decl().Kind == domain.KindInterface
	}
	return primitive(t) == ""
}
