package csharp

import (
	"slices"
	"strings"
	"unicode"

	"jarvis/domain"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/dispatch"
)

// numbers each widen to the later ones, near enough to choose an overload.
var numbers = strings.Fields("Char Byte Int16 Int32 UInt32 Int64 UInt64 Single Double Decimal")

func rank(v *resolve.Value) int { return slices.IndexFunc(numbers, v.Is) }

func isBasic(v *resolve.Value) bool { return rank(v) >= 0 || v.Is("String") || v.Is("Boolean") }

// isNamed reports whether a library's value has the type that it names, and is no field or result.
func isNamed(v *resolve.Value) bool {
	return v.Form == resolve.External && v.Name != "" && !strings.Contains(v.Name, ".")
}

func (hooks) Fit(s *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	switch to, from := rank(param), rank(arg); {
	case arg.Form == resolve.External && arg.Name == Collection:
		return fitCollection(s, param, arg.Arg(0)), true
	case arg.Form == resolve.External && arg.Name == Anonymous && !param.IsParameter() && !param.Is("Object") && param != resolve.Unknown:
		return resolve.Never, true
	case arg.Form == resolve.External && arg.Literal && isNamed(param) && strings.HasPrefix(arg.Name, param.Name+"."):
		return resolve.Exactly, true // as an enum's member or TimeSpan.Zero is
	case to >= 0 && from > to:
		return resolve.Unlikely, true // but for a constant
	case to >= 0 && from >= 0:
		return resolve.Fit(to - from), true
	case isBasic(param) && isNamed(arg), isNamed(param) && isBasic(arg):
		return resolve.Unlikely, true
	case arg.Form == resolve.Func && isNamed(param) && isNoDelegate(param.Name):
		return resolve.Never, true
	case isNamed(param) && isNamed(arg) && implementsByName(arg.Name, param.Name):
		return 2, true
	case arg.IsParameter() && len(arg.Symbol().Decl().Bases) == 0 && !s.Undecided(arg) && (isBasic(param) || isNamed(param)):
		return resolve.Unlikely, true
	case arg.Form == resolve.Func && isNamed(param) && !isDelegateName(param.Name):
		return resolve.Unlikely, true
	case param.Form == resolve.Func && (arg.Form == resolve.Func || dispatch.Keep(arg, dispatch.IsFunction) != nil):
		return fitDelegate(s, param, arg), true
	case param.Is("Array") && arg.Is("Array") && isNamed(param.Arg(0)) && isNamed(arg.Arg(0)):
		return s.Fits(param.Arg(0), arg.Arg(0)), true
	case arg.Form == resolve.Func && param.Is("Array"), isNamed(param) && isNamed(arg) && param.Name == arg.Name && dispatch.Differ(param, arg):
		return resolve.Unlikely, true
	case param.Form == resolve.Func && (arg.Form == resolve.Instance && !arg.IsParameter()):
		return resolve.Never, true
	case param.IsParameter() && param.Symbol().Parent().Decl().Kind != domain.KindClass:
		return fitBounds(s, param, arg)
	case param.Form == resolve.Instance && len(param.Args) > 0 && differs(s, param, arg):
		return resolve.Unlikely, true // but for a contravariant parameter
	}
	return 0, false
}

func isInterfaceName(name string) bool {
	return len(name) > 2 && name[0] == 'I' && unicode.IsUpper(rune(name[1])) && unicode.IsLower(rune(name[2]))
}

// isNoDelegate knows by their names some of a library's types that take no lambda.
func isNoDelegate(name string) bool {
	return isInterfaceName(name) || slices.Contains([]string{"Token", "Span", "Time", "Guid", "Exception", "Options", "Context", "Info", "Stream", "Uri"}, lastWord(name))
}

func isDelegateName(name string) bool {
	return slices.Contains(strings.Fields("Action Callback Comparison Converter Delegate Evaluator Expression Factory Func Handler Invoker Start"), lastWord(name))
}

func lastWord(name string) string { return name[max(strings.LastIndexFunc(name, unicode.IsUpper), 0):] }

// fitDelegate judges a lambda, a delegate, or the methods of one name.
func fitDelegate(s *resolve.Session, param, arg *resolve.Value) resolve.Fit {
	if arg.Form == resolve.Declared {
		fit := resolve.Never
		for _, f := range arg.Symbols {
			method := s.Signature(dispatch.Keep(arg, func(y resolve.Symbol) bool { return y == f && dispatch.IsFunction(y) }))
			if method == nil || f.Builtin() {
				return resolve.Perhaps
			}
			if own := fitDelegate(s, param, method); own != resolve.Never && (fit == resolve.Never || own < fit) {
				fit = own
			}
		}
		return fit
	}
	isVoid := func(f *resolve.Value) bool { return f.Result.Name == Void }
	switch known := arg.Result != resolve.Unknown; {
	case len(param.Args) != len(arg.Args):
		return resolve.Never
	case known && isVoid(param) != isVoid(arg):
		return resolve.Unlikely // but for a lambda whose value is dropped
	case known && (!arg.Result.Is("Task") || lastWord(param.Result.Name) != "Task") && dispatch.IsUnfit(s.Fits(param.Result, arg.Result)):
		return resolve.Unlikely
	}
	for i, given := range param.Args {
		if !arg.Literal && !given.IsParameter() && dispatch.IsUnfit(s.Fits(arg.Args[i], given)) {
			return resolve.Unlikely
		}
	}
	return resolve.Exactly
}

// implementsByName reports whether a library's class has an interface, going by the
// convention that both names end in one word, as SqlConnection and IDbConnection do.
func implementsByName(class, iface string) bool {
	if !isInterfaceName(iface) || class == iface {
		return false
	}
	word := lastWord(iface)
	return len(word) > 2 && strings.HasSuffix(class, word)
}

// fitCollection judges a collection expression, which has no type but that of its place.
func fitCollection(s *resolve.Session, param, element *resolve.Value) resolve.Fit {
	switch {
	case param.Form == resolve.Func, param.IsParameter(), param.Is("Object"), isBasic(param):
		return resolve.Never
	case isNamed(param) && len(param.Args) == 0 && !strings.HasSuffix(param.Name, "Collection") && !strings.HasSuffix(param.Name, "List"):
		return resolve.Unlikely
	case (param.Name == "ReadOnlySpan" || param.Name == "Span") && s.Fits(param.Arg(0), element) != resolve.Never:
		return resolve.Exactly
	case param.Form != resolve.Instance:
		return resolve.Perhaps
	}
	wanted := s.Argument(param, "IEnumerable", 0)
	switch {
	case wanted == resolve.Unknown:
		return resolve.Unlikely
	case element != resolve.Unknown && s.Fits(wanted, element) == resolve.Never:
		return resolve.Unlikely
	}
	return 1
}

// differs reports whether an argument is a generic type of other classes than the parameter asks for.
func differs(s *resolve.Session, param, arg *resolve.Value) bool {
	seen := s.As(arg, param.Symbol())
	for i, want := range param.Args {
		if seen == nil || want.Form != resolve.Instance || want.IsParameter() {
			continue
		}
		if got := seen.Arg(i); got.Form == resolve.Instance && !got.IsParameter() && s.As(got, want.Symbol()) == nil {
			return true
		}
	}
	return false
}

// fitBounds rules out an argument that is surely outside a type parameter's constraints.
func fitBounds(s *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	for _, bound := range s.Ancestors(param)[1:] {
		if bound.Form == resolve.Instance && !bound.IsParameter() && s.Fits(bound, arg) == resolve.Never {
			return resolve.Never, true
		}
	}
	return 0, false
}
