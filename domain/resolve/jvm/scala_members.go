package jvm

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/dispatch"
)

// How the extractor of Scala tells of the members that a value has from elsewhere.
// The name of each extension, export and member of an implicit class is Shared, so that one question rules them all out.
const (
	// Passed is the namespace of a type's hidden fields. One that is named for a member
	// exports it: from the field's value, in which it has the name of the field's one decorator.
	Passed facts.Space = 1 << 5
	// Exports names the fields whose values have all their members exported.
	Exports = "<exports>"
	// Givens names the fields whose values are the type's givens.
	Givens = "<givens>"
	// Implicit is among the Decorators of an implicit class.
	Implicit = "implicit"
)

// maxExports bounds a chain of exports.
const maxExports = 3

func isShared(s *resolve.Session, name string) (shared bool) {
	s.Shared("", name, func(string) bool { shared = true; return false })
	return shared
}

func scalaMembers(at *dispatch.Site, receiver *resolve.Value) *resolve.Value {
	if receiver == resolve.Unknown {
		return nil
	}
	if v := cmp.Or(at.Find(receiver, at.Name, at.Space), arithmetic(at, receiver)); v != nil {
		return v
	}
	if inner := represented(at, receiver); inner != receiver {
		if v := cmp.Or(at.Find(inner, at.Name, at.Space), arithmetic(at, inner)); v != nil {
			return v
		}
	}
	if slices.Contains(tests, at.Name) && !at.Undecided(receiver) {
		return resolve.FuncOf(at.Builtin("boolean"))
	}
	return exported(at, receiver, at.Name, maxExports)
}

func scalaUnscoped(at *dispatch.Site, receiver *resolve.Value) *resolve.Value {
	companions := companionsOf(at.Session, receiver)
	return cmp.Or(companionExtensions(at, receiver, companions), converted(at, receiver, companions))
}

var (
	numeric     = strings.Fields("byte short char int long float double")
	operators   = strings.Fields("+ - * / % & | ^ << >> >>>")
	tests       = strings.Fields("== != && ||") // which give a Boolean, unless a type of the repository declares them
	comparisons = strings.Fields("< > <= >=")
)

// arithmetic gives an operator of a number, which no extension hides, unless its operand is a declared type's.
func arithmetic(at *dispatch.Site, receiver *resolve.Value) *resolve.Value {
	if receiver.Form != resolve.External || len(at.Args) != 1 || !slices.Contains(numeric, receiver.Name) {
		return nil
	}
	compares := slices.Contains(comparisons, at.Name)
	if !compares && !slices.Contains(operators, at.Name) {
		return nil
	}
	switch operand := represented(at, at.Eval(at.In, at.Args[0])); {
	case operand.Form == resolve.Instance && !operand.Symbol().Builtin():
		return nil
	case compares:
		return resolve.FuncOf(at.Builtin("boolean"))
	case operand.Form == resolve.External && slices.Index(numeric, operand.Name) > slices.Index(numeric, receiver.Name):
		return resolve.FuncOf(operand)
	}
	return resolve.FuncOf(receiver)
}

func isOpaque(v *resolve.Value) bool {
	return v.Form == resolve.Instance && v.Symbol().Decl().Kind == domain.KindType
}

// represented gives a value of an opaque type the type that it stands for, where the use can see that:
// in what declares it or, for one at the top of a file, in its companion and outside any other type.
func represented(at *dispatch.Site, v *resolve.Value) *resolve.Value {
	if !isOpaque(v) || v.Symbol().File() != at.In.File() {
		return v
	}
	opaque, y := v.Symbol(), at.From()
	for y.Parent() != opaque.Parent() && y != y.Parent() {
		y = at.Note(y.Parent())
	}
	atTop := opaque.Parent() == opaque.File()
	if y.Parent() != opaque.Parent() || atTop && y.Decl().Kind.IsType() && y.Decl().Name != opaque.Decl().Name {
		return v
	}
	return at.Eval(opaque, opaque.Decl().Value)
}

// fitOpaque lets an opaque type and what it stands for take each other's place in the file that declares it.
func fitOpaque(s *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	if isOpaque(param) == isOpaque(arg) {
		return 0, false
	}
	opaque, other := param, arg
	if isOpaque(arg) {
		opaque, other = arg, param
	}
	y := opaque.Symbol()
	home, _ := s.Home()
	return resolve.Converted, y.File() == home && resolve.SameClass(s.Eval(y, y.Decl().Value), other)
}

// exported finds a member that a type passes on from another value.
func exported(at *dispatch.Site, receiver *resolve.Value, name string, depth int) *resolve.Value {
	if depth == 0 || len(receiver.Symbols) == 0 || receiver.Symbol().Builtin() {
		return nil
	}
	for _, field := range [...]string{name, Exports} {
		if !isShared(at.Session, field) {
			continue
		}
		for _, y := range passed(at.Session, receiver, field) {
			source, original := at.Eval(y, y.Decl().Value), cmp.Or(strings.Join(y.Decl().Decorators, ""), name)
			if v := at.Find(source, original, at.Space); v != nil {
				return v
			}
			if v := exported(at, source, original, depth-1); v != nil {
				return v
			}
		}
	}
	return nil
}

func passed(s *resolve.Session, holder *resolve.Value, name string) []resolve.Symbol {
	if v := s.Find(holder, name, Passed); v != nil && v.Form == resolve.Declared {
		return v.Symbols
	}
	return nil
}

// companionsOf returns the objects that are searched for what a value can do with no import: the
// companions of its types, and the objects in which those are declared.
func companionsOf(s *resolve.Session, v *resolve.Value) []*resolve.Value {
	if v.Form != resolve.Instance {
		return nil
	}
	var all []*resolve.Value
	for _, a := range s.Ancestors(v) {
		if a.Form != resolve.Instance || a.Symbol().Builtin() || a.IsParameter() {
			continue
		}
		y := a.Symbol()
		holder := s.Note(y.Parent())
		if twin := dispatch.Keep(s.Find(resolve.Declaration(holder), y.Decl().Name, facts.Values), isObject); twin != nil {
			all = append(all, twin)
		}
		if isObject(holder) {
			all = append(all, resolve.Declaration(holder))
		}
	}
	return all
}

// companionExtensions finds those of the companions, and of their givens.
func companionExtensions(at *dispatch.Site, receiver *resolve.Value, companions []*resolve.Value) *resolve.Value {
	for _, companion := range companions {
		holders := []*resolve.Value{companion}
		for _, given := range passed(at.Session, companion, Givens) {
			holders = append(holders, at.Eval(given, given.Decl().Value))
		}
		for _, holder := range holders {
			found := dispatch.Keep(at.Find(holder, at.Name, dispatch.Extension), func(y resolve.Symbol) bool {
				return y.Decl().Space == dispatch.Extension
			})
			if found = dispatch.Keep(found, func(y resolve.Symbol) bool { return extends(at, found, y, receiver) }); found != nil {
				found.Receiver = receiver
				return found
			}
		}
	}
	return nil
}

// extends reports whether one of some functions surely takes a value as its first argument.
func extends(at *dispatch.Site, functions *resolve.Value, f resolve.Symbol, receiver *resolve.Value) bool {
	signature := at.Signature(dispatch.Keep(functions, func(y resolve.Symbol) bool { return y == f }))
	if signature == nil {
		return false
	}
	fit := at.Fits(signature.Arg(0), receiver)
	return fit != resolve.Never && fit < resolve.Perhaps
}

// converted finds a member of the one implicit class in scope that takes the receiver.
func converted(at *dispatch.Site, receiver *resolve.Value, companions []*resolve.Value) *resolve.Value {
	var classes []resolve.Symbol
	for _, y := range at.Shared("", at.Name, func(string) bool { return true }) {
		class := at.Note(y.Parent())
		if !slices.Contains(class.Decl().Decorators, Implicit) || slices.Contains(classes, class) {
			continue
		}
		constructors, name := at.Constructors(resolve.InstanceOf(class)), class.Decl().Name
		if constructors == nil || constructors.Form != resolve.Declared || !extends(at, constructors, constructors.Symbol(), receiver) {
			continue
		}
		names := func(v *resolve.Value) bool { return v != nil && slices.Contains(v.Symbols, class) }
		if names(at.Lookup(at.From(), name, facts.Types)) ||
			slices.ContainsFunc(companions, func(c *resolve.Value) bool { return names(at.Find(c, name, facts.Types)) }) {
			classes = append(classes, class)
		}
	}
	if len(classes) != 1 {
		return nil
	}
	return at.Find(resolve.InstanceOf(classes[0]), at.Name, at.Space)
}

// needsConversion reports whether an operator is none of a basic type's own, so that an implicit conversion brings it.
func needsConversion(receiver *resolve.Value, name string) bool {
	basic := receiver.Is("String") || receiver.Form == resolve.External && (receiver.Name == "boolean" || slices.Contains(numeric, receiver.Name))
	own := slices.Contains(comparisons, name) || slices.Contains(operators, strings.TrimSuffix(name, "=")) && (name != "/" || !receiver.Is("String"))
	return basic && !own && strings.Trim(name, "!#%&*+-/:<=>?@\\^|~") == "" && name != "->" && name != "++"
}
