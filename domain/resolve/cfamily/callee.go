package cfamily

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// unlessInDoubt gives Unknown for macros that stand in for a library's function under other conditions than the call's.
func unlessInDoubt(v *resolve.Value, in resolve.Symbol, conditions []facts.ExprID) *resolve.Value {
	for _, option := range v.Options() {
		if option.Form != resolve.Declared {
			return v
		}
		d := option.Symbol().Decl()
		if d.Kind != domain.KindMacro || len(d.Decorators) == 0 ||
			slices.ContainsFunc(conditions, func(id facts.ExprID) bool { return Needs+in.Expr(id).Name == d.Decorators[0] }) {
			return v
		}
	}
	return resolve.Unknown
}

// parenthesized keeps those meanings of a name in parentheses that make a cast, or those that do not.
// A macro there takes no arguments, and so stands for a type, unless a function has its name.
func parenthesized(v *resolve.Value, cast bool) *resolve.Value {
	called := slices.DeleteFunc(slices.Clone(v.Options()), func(option *resolve.Value) bool {
		return option.Form == resolve.Declared && (option.Symbol().Decl().Kind.IsType() || option.Symbol().Decl().Kind == domain.KindMacro)
	})
	switch {
	case cast && len(called) == 0:
		return v
	case !cast && len(called) > 0:
		return resolve.UnionOf(called...)
	}
	return resolve.Nothing
}
