// Package jvm adds Kotlin and Scala to the rules of Java, so that the three see
// each other's symbols. Their types are Java's: Int is int, and Any is Object.
//
// Not handled: Scala's implicit conversions but for implicit classes, Kotlin's operators and
// context receivers, and the receiver of a lambda that a library's function takes.
package jvm

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/builds"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/qualified"
)

// The languages, which also name their modules of the prelude.
const (
	Kotlin = "kotlin"
	Scala  = "scala"
)

// Apart is the namespace of what no name in code finds: package objects, constructors, the classes of files.
const Apart facts.Space = 1 << 4

// Rules are the rules of Java, Kotlin and Scala.
var Rules = func() resolve.Rules {
	r := java.Rules
	r.Hooks, r.Split = hooks{}, platforms{}
	return r
}()

type hooks struct{ java.Hooks }

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	var v *resolve.Value
	switch in.Outline().Language {
	case Kotlin:
		v = kotlinCustom(s, in, e)
	case Scala:
		v = scalaCustom(s, in, e)
	}
	if v != nil {
		return v
	}
	return java.Rules.EvalCustom(s, in, e)
}

func (hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	o := from.Outline()
	switch {
	case name == java.Starred:
		return nil
	case o.Language == Scala && from == from.File() && space == scalaTerms:
		return remembered(s, from, name)
	case o.Language == Kotlin || o.Language == Scala:
		return unscoped(s, from, name, space)
	case strings.HasSuffix(name, "Kt"):
		if v := facade(s, o.Package, name); v != nil {
			return v
		}
	}
	return java.Rules.Undeclared(s, from, name, space)
}

// unscoped is Undeclared for Kotlin and Scala.
func unscoped(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	o := from.Outline()
	if v := inCompanions(s, from, name, space); v != nil {
		return v
	}
	if v := packageObjectMember(s, o.Package, name, space); v != nil || space == dispatch.Extension {
		return v
	}
	v := java.Rules.Undeclared(s, from, name, space)
	if v != nil && v.Form == resolve.Declared {
		return v
	}
	if o.Language == Scala && name != "" && space.Meets(facts.Values) {
		v = cmp.Or(namedPackage(s, o.Package, name), v)
	}
	return cmp.Or(s.Find(s.Library(o.Language), name, space), v)
}

func (hooks) MissingMember(s *resolve.Session, from *facts.Outline, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	var v *resolve.Value
	switch {
	case receiver.Form == resolve.Package && strings.HasPrefix(strings.TrimPrefix(receiver.Name, "scala.")+".", "collection."):
		v = s.Find(s.Library(Scala), name, space)
	case receiver.Form == resolve.Package && space == facts.Methods:
		v = cmp.Or(s.Find(receiver, name, dispatch.Extension), accessed(s, receiver, name), packageObjectMember(s, receiver.Name, name, space))
	case receiver.Form == resolve.Package:
		v = cmp.Or(facade(s, receiver.Name, name), packageObjectMember(s, receiver.Name, name, space))
	case from != nil && (from.Language != "java" && isHeld(receiver) || from.Language == Scala && needsConversion(receiver, name)):
		return resolve.Unknown
	case isKotlin(s, receiver):
		v = kotlinFromJava(s, receiver, name, space)
	}
	if v != nil {
		return v
	}
	return java.Rules.MissingMember(s, from, receiver, name, space)
}

// isHeld reports whether a value is a property of a library's generic type that may hold one of ours, as that of a DynamicVariable[Cart].
func isHeld(v *resolve.Value) bool {
	_, name := qualified.Split(v.Name)
	return v.Form == resolve.External && v.MayBeOurs() && (name == "" || unicode.IsLower(rune(name[0])))
}

// SameParams tells apart the functions of a package by their type arguments too, since none overrides another.
func (h hooks) SameParams(s *resolve.Session, pair resolve.Override) bool {
	f, g := pair.Method, pair.Inherited
	return h.Hooks.SameParams(s, pair) && (f.Parent() != f.File() || len(f.Decl().TypeParams) == len(g.Decl().TypeParams) && !dispatch.ParamsDiffer(s, f, g))
}

// ChooseAmong keeps the functions of all a package's files, where Java keeps the type of one.
func (hooks) ChooseAmong(s *resolve.Session, from *facts.Outline, namesakes []resolve.Symbol) []resolve.Symbol {
	var functions, types, values []resolve.Symbol
	for _, y := range namesakes {
		switch d, o := y.Decl(), y.Outline(); {
		case o.Language == Kotlin && d.Flags.Has(facts.Private) && o.Path != from.Path:
		case len(d.Params) > 0 || d.Kind.IsCallable():
			if from.Test || !o.Test {
				functions = append(functions, y)
			}
		case d.Space == facts.Values:
			values = append(values, y)
		default:
			types = append(types, y)
		}
	}
	return slices.Concat(nearestFirst(s, from, functions), java.Rules.ChooseAmong(s, from, types), java.Rules.ChooseAmong(s, from, values))
}

// nearestFirst orders functions so that the one that a call means hides those with its
// parameters: an `expect` before its `actual`s, and then that of the nearest build.
// Copies with one signature are chosen among as types are.
func nearestFirst(s *resolve.Session, from *facts.Outline, functions []resolve.Symbol) []resolve.Symbol {
	if len(functions) < 2 || builds.InOneFile(functions) {
		return functions
	}
	copies := map[string][]resolve.Symbol{}
	for _, f := range functions {
		copies[f.Decl().Signature] = append(copies[f.Decl().Signature], f)
	}
	for signature, all := range copies {
		copies[signature] = java.Rules.ChooseAmong(s, from, all)
	}
	functions = slices.DeleteFunc(functions, func(f resolve.Symbol) bool { return !slices.Contains(copies[f.Decl().Signature], f) })
	standing := builds.Of(s).Proximity(from)
	slices.SortStableFunc(functions, func(a, b resolve.Symbol) int {
		return cmp.Or(cmp.Compare(b.Decl().Flags&facts.Abstract, a.Decl().Flags&facts.Abstract), cmp.Compare(standing(b), standing(a)))
	})
	return functions
}

// Fit adds function types and objects, which Java lacks.
func (hooks) Fit(s *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	if fit, ok := fitOpaque(s, param, arg); ok {
		return fit, true
	}
	switch {
	case param.Form == resolve.Func && arg.Form == resolve.Func && arg.Literal && len(param.Args) != len(arg.Args):
		return resolve.Unlikely, true // but for one that takes a tuple apart
	case param.Form == resolve.Func && arg.Form == resolve.Func:
		return 1, true
	case param.Form == resolve.Func && arg.Form == resolve.Instance && !mayBeFunction(s, arg):
		return resolve.Unlikely, true
	case arg.Form == resolve.Func && param.Form == resolve.Instance && param.Symbol().Outline().Language == Kotlin && param.Symbol().Decl().Kind == domain.KindClass:
		return resolve.Never, true // even if it declares invoke
	case param.Form == resolve.Func, param.Form == resolve.Tuple:
		return resolve.Perhaps, true
	case arg.Form == resolve.Func && arg.Name == OpLiteral && (param.Is("Object") || param.IsParameter()):
		return resolve.Converted, true
	case arg.Form == resolve.Declared && arg.Symbol().Decl().Flags.Has(facts.Static) && arg.Symbol().Outline().Language != "java" &&
		arg.Symbol().Decl().Kind.IsType():
		arg = s.Instance(arg)
	case arg.Form == resolve.Declared && arg.Symbol().Decl().Kind.IsType() && arg.Symbol().Outline().Language != Scala:
		if arg = companion(s, arg); arg == nil {
			return resolve.Unlikely, true
		}
		return s.Fits(param, arg), true
	}
	return java.Rules.Fit(s, param, arg)
}

// mayBeFunction reports whether an instance may extend a function type. To declare apply or invoke is not enough.
func mayBeFunction(s *resolve.Session, instance *resolve.Value) bool {
	return instance.IsParameter() || s.Signature(instance) != nil &&
		slices.ContainsFunc(s.Ancestors(instance), func(a *resolve.Value) bool {
			return a.Form == resolve.Func || a == resolve.Unknown || a.Is("Iterable") || strings.Contains(a.Name, "Function")
		})
}

// CallOperator finds Kotlin's invoke and Scala's apply.
func (hooks) CallOperator(s *resolve.Session, instance *resolve.Value) *resolve.Value {
	switch instance.Symbol().Outline().Language {
	case Kotlin:
		return s.Find(instance, "invoke", facts.Methods)
	case Scala:
		return s.Find(instance, "apply", facts.Methods)
	}
	return nil
}

// inCompanions looks a name up in the companions of the types around a declaration.
func inCompanions(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	for y := from; y != y.Parent() && name != Companion; y = y.Parent() {
		if v := inCompanionsOf(s, y, 0, name, space); v != nil {
			return v
		}
	}
	return nil
}

// inCompanionsOf looks in those of a Kotlin type and its ancestors, but for the first so many.
func inCompanionsOf(s *resolve.Session, class resolve.Symbol, skipped int, name string, space facts.Space) *resolve.Value {
	if class.Outline().Language != Kotlin || !class.Decl().Kind.IsType() {
		return nil
	}
	for _, a := range s.Ancestors(resolve.InstanceOf(class))[skipped:] {
		if c := companion(s, a); c != nil {
			if v := s.Find(c, name, space); v != nil {
				return v
			}
		}
	}
	return nil
}

// companion returns the companion object of a Kotlin type or instance, or nil.
func companion(s *resolve.Session, of *resolve.Value) *resolve.Value {
	if len(of.Symbols) == 0 || of.Symbol().Outline().Language != Kotlin || !of.Symbol().Decl().Kind.IsType() {
		return nil
	}
	if v := s.Find(of, Companion, facts.Types); v != nil {
		return s.Instance(v)
	}
	return nil
}
