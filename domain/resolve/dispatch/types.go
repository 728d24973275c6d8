package dispatch

import (
	"slices"

	"jarvis/domain/resolve"
)

// maxNesting bounds how deep into type arguments two types are compared.
const maxNesting = 4

// Differ reports whether two types are surely not the same. What is unknown or a type parameter may be any.
func Differ(a, b *resolve.Value) bool { return differ(a, b, maxNesting) }

func differ(a, b *resolve.Value, depth int) bool {
	isOpen := func(v *resolve.Value) bool {
		return v.IsParameter() || v.Form == resolve.External && v.Name == "" || v.Form == resolve.Unsure || v.Form == resolve.Union
	}
	switch {
	case depth == 0 || isOpen(a) || isOpen(b):
		return false
	case a.Form != b.Form, a.Form == resolve.Func && differ(a.Result, b.Result, depth-1):
		return true
	case a.Form != resolve.Func && a.Form != resolve.Tuple && !resolve.SameClass(a, b):
		return true
	}
	return !slices.EqualFunc(a.Args, b.Args, func(a, b *resolve.Value) bool { return !differ(a, b, depth-1) })
}

// ParamsDiffer reports whether two functions with as many parameters surely take other types, be it only in their type arguments.
func ParamsDiffer(s *resolve.Session, f, g resolve.Symbol) bool {
	for i, p := range f.Decl().Params {
		if Differ(s.Eval(f, p.Type), s.Eval(g, g.Decl().Params[i].Type)) {
			return true
		}
	}
	return false
}
