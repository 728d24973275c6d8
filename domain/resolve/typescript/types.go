package typescript

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

func isLiteral(v *resolve.Value) bool {
	return v.Form == resolve.External && strings.HasPrefix(v.Name, Literal)
}

// isDeferred reports whether a type waits for type parameters to be replaced.
func isDeferred(v *resolve.Value) bool {
	return v.Form == resolve.External && len(v.Args) > 0 && (v.Name == Index || v.Name == Awaited || v.Name == Settled || v.Name == Conditional)
}

func isGeneric(v *resolve.Value) bool {
	return slices.ContainsFunc(v.Options(), func(option *resolve.Value) bool { return option.IsParameter() || isDeferred(option) })
}

func (hooks) ReduceType(s *resolve.Session, v *resolve.Value) *resolve.Value {
	switch {
	case !isDeferred(v):
		return nil
	case v.Name == Awaited && !v.Arg(0).IsParameter():
		return awaited(s, v.Arg(0), maxPromises)
	case isGeneric(v.Arg(0)):
		return nil
	case v.Name == Settled:
		return settled(s, v.Arg(0))
	case v.Name == Conditional:
		return conditional(s, v.Arg(0), v.Arg(1), v.Arg(2), v.Arg(3))
	}
	found := index(s, v.Arg(0), v.Arg(1))
	if found == resolve.Unknown && isGeneric(v.Arg(1)) {
		return nil
	}
	return found
}

// forced is what can be said of a deferred type from the bounds of its type parameters.
func forced(s *resolve.Session, v *resolve.Value) *resolve.Value {
	return v.Each(func(v *resolve.Value) *resolve.Value {
		switch {
		case !isDeferred(v):
			return v
		case v.Name == Awaited:
			return awaited(s, v.Arg(0), maxPromises)
		case v.Name == Settled:
			return settled(s, v.Arg(0))
		case v.Name == Index:
			return index(s, forced(s, v.Arg(0)), v.Arg(1))
		}
		return forced(s, resolve.UnionOf(v.Arg(2), v.Arg(3)))
	})
}

// maxPromises bounds how many promises deep a value is awaited.
const maxPromises = 3

func awaited(s *resolve.Session, v *resolve.Value, depth int) *resolve.Value {
	return v.Each(func(v *resolve.Value) *resolve.Value {
		if promise := as(s, v, "PromiseLike"); promise != nil && depth > 0 {
			return awaited(s, promise.Arg(0), depth-1)
		}
		return v
	})
}

func settled(s *resolve.Session, array *resolve.Value) *resolve.Value {
	each := awaited(s, element(s, array, -1), maxPromises)
	if !array.Is(Tuple) {
		return s.Builtin("Array", each)
	}
	var elements []*resolve.Value
	for _, promise := range array.Arg(0).Args {
		elements = append(elements, awaited(s, promise, maxPromises))
	}
	return s.Builtin(Tuple, resolve.TupleOf(elements...), each)
}

// as returns a value seen as the prelude's type of a name, or nil.
func as(s *resolve.Session, v *resolve.Value, builtin string) *resolve.Value {
	if v.Form != resolve.Instance {
		return nil
	}
	return s.As(v, s.Builtin(builtin).Symbol())
}

func index(s *resolve.Session, object, key *resolve.Value) *resolve.Value {
	return known(object.Each(func(object *resolve.Value) *resolve.Value {
		if object == resolve.Nothing {
			return object
		}
		return key.Each(func(key *resolve.Value) *resolve.Value {
			if isLiteral(key) {
				if member := s.Find(object, key.Name[len(Literal):], facts.Values); member != nil {
					return s.Read(member)
				}
			}
			if entry := s.Find(object, Index, facts.Values); entry != nil {
				return s.Read(entry)
			}
			if isLiteral(key) && object.Form == resolve.Instance {
				if d := object.Symbol().Decl(); d.Kind == domain.KindObject && len(d.Bases) == 0 {
					return resolve.Nothing // all its members are known
				}
			}
			return s.Argument(object, "ArrayLike", 0)
		})
	}))
}

// element is element n of what can be iterated, or any of its elements if n is negative.
func element(s *resolve.Session, v *resolve.Value, n int) *resolve.Value {
	return known(forced(s, v).Each(func(v *resolve.Value) *resolve.Value {
		if tuple := as(s, v, Tuple); tuple != nil && n >= 0 && tuple.Arg(0).Form == resolve.Tuple {
			return tuple.Arg(0).Arg(n)
		}
		if iterable := as(s, v, "Iterable"); iterable != nil {
			return iterable.Arg(0)
		}
		if iterator := s.Find(v, "[Symbol.iterator]", facts.Values); iterator != nil {
			return s.Argument(s.Call(iterator), "Iterable", 0)
		}
		return index(s, v, resolve.Unknown)
	}))
}

func conditional(s *resolve.Session, checked, pattern, then, otherwise *resolve.Value) *resolve.Value {
	return checked.Each(func(option *resolve.Value) *resolve.Value {
		matched := option
		if !then.Equal(checked) {
			matched = s.Specialize(then, pattern, option)
		}
		unmatched := option
		if !otherwise.Equal(checked) {
			unmatched = otherwise
		}
		switch f := s.Fits(pattern, option); {
		case option == resolve.Unknown:
			return option
		case pattern == resolve.Unknown:
			return matched
		case f == resolve.Never:
			return unmatched
		case f == resolve.Perhaps:
			return resolve.UnionOf(matched, unmatched)
		}
		return matched
	})
}

func isPrimitive(v *resolve.Value) bool {
	return v.Is("String") || v.Is("Number") || v.Is("Boolean") || isLiteral(v)
}

// Fit knows literals, and that any type but a class may be met by structure alone.
func (hooks) Fit(s *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	switch {
	case param.Form == resolve.Union || arg.Form == resolve.Union || param == resolve.Unknown || arg == resolve.Unknown,
		param.IsParameter() || isGeneric(arg) || arg == resolve.Nothing && param != resolve.Nothing:
		return 0, false
	case param == resolve.Nothing:
		return fitIf(arg == param), true
	case isLiteral(param) && isLiteral(arg):
		return fitIf(param.Name == arg.Name), true
	case isPrimitive(param) && isPrimitive(arg):
		if param.Is("Number") != arg.Is("Number") && !isLiteral(arg) || param.Is("Boolean") != arg.Is("Boolean") {
			return resolve.Never, true
		}
		if isLiteral(param) || isLiteral(arg) && !param.Is("String") {
			return resolve.Perhaps, true
		}
		return resolve.Exactly, true
	case isPrimitive(arg) && param.Form != resolve.External:
		return fitIf(param.Is("Object") || param.Is("Iterable") || isKind(param, domain.KindEnum)), true
	case param.Form == resolve.Func && arg.Form == resolve.Instance:
		return fitIf(s.Signature(arg) != nil), true
	case param.Form == resolve.Instance && arg.Form == resolve.Instance && s.As(arg, param.Symbol()) == nil:
		return fitsByShape(s, param, arg), true
	}
	return 0, false
}

func fitsByShape(s *resolve.Session, param, arg *resolve.Value) resolve.Fit {
	nominal := isKind(param, domain.KindClass) || param.Symbol().Builtin() && !param.Is("Record") && !param.Is("Iterable")
	if nominal && !slices.Contains(s.Ancestors(arg), resolve.Unknown) || arg.Symbol().Builtin() && !arg.Is("Record") && !arg.Is("Object") {
		return resolve.Never
	}
	return resolve.Perhaps
}

func fitIf(fits bool) resolve.Fit {
	if fits {
		return resolve.Exactly
	}
	return resolve.Never
}

func isKind(v *resolve.Value, kind domain.Kind) bool {
	return v.Form == resolve.Instance && v.Symbol().Decl().Kind == kind
}
